#include "io/gltf/document/container.h"

#include <inttypes.h>

#include "io/gltf/document/binary.h"
#include "support/encoding.h"

bool swvi_gltf_is_binary(swvi_text head)
{
    return swvi_text_starts_with(head, "glTF");
}

bool swvi_gltf_is_text(swvi_text head)
{
    size_t i = 0;
    while (i < head.size && head.data[i] != '\0' && strchr(" \t\r\n", head.data[i]))
        i++;
    return i < head.size && head.data[i] == '{';
}

/* Takes a length, a four-byte type and that many bytes off the front of *rest. */
static swv_status take_chunk(swvi_text *data, swvi_text *type, swvi_text *rest, swvi_report *report)
{
    if (rest->size < GLTF_CHUNK_HEADER_SIZE ||
        gltf_load_u32(rest->data) > rest->size - GLTF_CHUNK_HEADER_SIZE)
        return swvi_fail(report, SWV_ERR_TRUNCATED, rest->data,
                         "a chunk runs past the end of the file");
    *type = (swvi_text){rest->data + 4, 4};
    *data = (swvi_text){rest->data + GLTF_CHUNK_HEADER_SIZE, gltf_load_u32(rest->data)};
    *rest = swvi_text_between(data->data + data->size, rest->data + rest->size);
    return SWV_OK;
}

static swv_status find_body(swvi_text *body, swvi_text rest, swvi_report *report)
{
    while (rest.size >= GLTF_CHUNK_HEADER_SIZE && !body->data) {
        swvi_text data = {0};
        swvi_text type = {0};
        SWVI_TRY(take_chunk(&data, &type, &rest, report));
        if (swvi_text_equal(type, (swvi_text){"BIN", 4}))
            *body = data;
    }
    return SWV_OK;
}

static swv_status split_glb(swvi_text *json, swvi_text *body, swvi_text content,
                            swvi_report *report)
{
    if (content.size < GLTF_GLB_HEADER_SIZE + GLTF_CHUNK_HEADER_SIZE)
        return swvi_fail(report, SWV_ERR_TRUNCATED, content.data + content.size,
                         "the file ends within its header");
    const uint32_t version = gltf_load_u32(content.data + 4),
                   length = gltf_load_u32(content.data + 8);
    if (version != 1 && version != 2)
        return swvi_fail(report, SWV_ERR_UNSUPPORTED, content.data + 4,
                         "binary glTF version %" PRIu32 " is not read; expected 1 or 2", version);
    if (length > content.size || length < GLTF_GLB_HEADER_SIZE)
        return swvi_fail(
            report, length > content.size ? SWV_ERR_TRUNCATED : SWV_ERR_FORMAT, content.data + 8,
            "the header states %" PRIu32 " bytes, but the file has %zu", length, content.size);

    swvi_text rest = {content.data + GLTF_GLB_HEADER_SIZE, length - GLTF_GLB_HEADER_SIZE};
    swvi_text type = {0};
    SWVI_TRY(take_chunk(json, &type, &rest, report));
    if (!swvi_text_equal(type, (swvi_text){version == 1 ? "\0\0\0" : "JSON", 4}))
        return swvi_fail(report, SWV_ERR_FORMAT, type.data, "the first chunk is not JSON");
    if (version == 2)
        return find_body(body, rest, report);
    *body = rest;
    return SWV_OK;
}

swv_status swvi_gltf_split(swvi_text *json, swvi_text *body, swvi_text content, swvi_report *report)
{
    *json = content;
    if (swvi_gltf_is_binary(content))
        SWVI_TRY(split_glb(json, body, content, report));
    if (swvi_text_starts_with(*json, "\xEF\xBB\xBF"))
        *json = (swvi_text){json->data + 3, json->size - 3};
    *json = swvi_trim_padding(*json);
    return SWV_OK;
}
