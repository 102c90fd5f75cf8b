/* Buffers, from a .glb's body or a URI, and images from side files. */
#include "io/gltf/document/document.h"
#include "io/gltf/document/uri.h"

static bool is_body(const gltf_document *document, gltf_value buffer)
{
    if (!document->file.body.data)
        return false;
    if (buffer.key)
        return strcmp(buffer.key, "binary_glTF") == 0 || strcmp(buffer.key, "KHR_binary_glTF") == 0;
    return buffer.index == 0 && !swvi_gltf_member(buffer, "uri").json;
}

static swv_status load_buffer(swvi_text *out, const gltf_document *document, gltf_value buffer)
{
    SWVI_TRY(swvi_gltf_check_extensions(document, buffer));
    const gltf_value byte_length = swvi_gltf_member(buffer, "byteLength");
    size_t length = 0;
    if (document->version == 2)
        SWVI_TRY(swvi_gltf_require(byte_length));
    SWVI_TRY(swvi_gltf_size(&length, byte_length));
    /* 1.0 lets the length default to 0, for all that there is. */
    const bool stated = document->version == 2 || length > 0;

    swvi_text bytes = document->file.body;
    if (!is_body(document, buffer))
        SWVI_TRY(swvi_gltf_read_uri(&bytes, swvi_gltf_member(buffer, "uri"),
                                    stated ? length : SIZE_MAX));
    if (bytes.size < length)
        return swvi_gltf_fail(byte_length, SWV_ERR_TRUNCATED,
                              "%zu bytes are stated, but the data has only %zu", length,
                              bytes.size);
    *out = (swvi_text){bytes.data, stated ? length : bytes.size};
    return SWV_OK;
}

swv_status swvi_gltf_buffer(swvi_text *out, gltf_document *document, size_t buffer)
{
    swvi_text *kept = &document->file.buffers[buffer];
    /* A buffer that cannot be loaded is no flaw of the part that happens to ask for it first. */
    swvi_report *report = &document->build->report;
    swvi_flaw *flaw = report->flaw;
    report->flaw = NULL;
    const swv_status status =
        kept->data ? SWV_OK
                   : load_buffer(kept, document, swvi_gltf_at(document, GLTF_BUFFERS, buffer));
    report->flaw = flaw;
    *out = *kept;
    return status;
}

swv_status swvi_gltf_buffer_range(swvi_text *out, gltf_document *document, gltf_value view)
{
    const gltf_value reference = swvi_gltf_member(view, "buffer");
    size_t index = GLTF_NONE, offset = 0;
    swvi_text buffer;
    SWVI_TRY(swvi_gltf_require(reference));
    SWVI_TRY(swvi_gltf_reference(&index, document, GLTF_BUFFERS, reference));
    SWVI_TRY(swvi_gltf_size(&offset, swvi_gltf_member(view, "byteOffset")));
    SWVI_TRY(swvi_gltf_buffer(&buffer, document, index));
    size_t length = offset < buffer.size ? buffer.size - offset : 0;
    SWVI_TRY(swvi_gltf_size(&length, swvi_gltf_member(view, "byteLength")));
    if (offset > buffer.size || length > buffer.size - offset)
        return swvi_gltf_fail(view, SWV_ERR_INDEX,
                              "%zu bytes at offset %zu are out of range for a buffer of %zu bytes",
                              length, offset, buffer.size);
    *out = (swvi_text){buffer.data + offset, length};
    return SWV_OK;
}

swv_status swvi_gltf_side_image(swvi_text *out, gltf_document *document, size_t image)
{
    const gltf_value uri =
        swvi_gltf_member(swvi_gltf_item(swvi_gltf_member(document->root, "images"), image), "uri");
    swvi_text *kept = &document->file.images[image], text = {0};
    if (swvi_gltf_type(uri) != GLTF_STRING)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_string(&text, uri));
    if (swvi_gltf_is_data_uri(text.data))
        return SWV_OK;
    if (!kept->data)
        SWVI_TRY(swvi_gltf_read_uri(kept, uri, SIZE_MAX));
    *out = *kept;
    return SWV_OK;
}

swv_status swvi_gltf_load_side_files(gltf_document *document)
{
    swvi_report *report = &document->build->report;
    swv_error *error = report->error;
    const size_t buffers = swvi_gltf_count(document, GLTF_BUFFERS);
    const size_t images = swvi_gltf_length(swvi_gltf_member(document->root, "images"), GLTF_ARRAY);
    swv_status status = SWV_OK;
    swvi_text bytes;
    report->error = NULL;
    for (size_t i = 0; i < buffers + images && status != SWV_ERR_MEMORY; i++)
        status = i < buffers ? swvi_gltf_buffer(&bytes, document, i)
                             : swvi_gltf_side_image(&bytes, document, i - buffers);
    report->error = error;
    return status == SWV_ERR_MEMORY ? status : SWV_OK;
}
