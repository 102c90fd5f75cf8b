#include "io/format.h"

#include "io/fbx/fbx.h"
#include "io/foreign.h"
#include "io/gltf/read/gltf.h"
#include "support/encoding.h"

static const swvi_format formats[] = {
    {false, swvi_fbx_is_binary, swvi_fbx_read_binary},
    {false, swvi_gltf_is_binary, swvi_gltf_read},
    {true, swvi_gltf_is_text, swvi_gltf_read},
    {true, swvi_fbx_is_text, swvi_fbx_read_text},
};

static const char *describe_unknown(swvi_text head, swvi_text decoded)
{
    const char *known = swvi_describe_foreign(head);
    if (!known)
        known = swvi_describe_foreign(decoded);
    if (known)
        return known;
    if (swvi_fbx_is_binary(decoded) || swvi_gltf_is_binary(decoded))
        return "a byte order mark stands before its binary signature; was it saved as text?";
    return "it starts with no binary signature, FBX section or JSON object";
}

swv_status swvi_format_recognise(const swvi_format **out, swvi_build *build, swvi_text head)
{
    if (head.size > SWVI_FORMAT_HEAD_SIZE)
        head.size = SWVI_FORMAT_HEAD_SIZE;
    swvi_text decoded = head;
    const swv_status status = swvi_decode_text(&decoded, &build->scratch);
    if (status == SWV_ERR_UNSUPPORTED)
        return swvi_fail(&build->report, status, NULL,
                         "the text is UTF-16, which this system cannot convert; save it as UTF-8");
    if (status == SWV_ERR_MEMORY)
        return status;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (formats[i].recognise(formats[i].is_text ? decoded : head)) {
            *out = &formats[i];
            return SWV_OK;
        }
    }
    return swvi_fail(&build->report, SWV_ERR_UNKNOWN_FORMAT, NULL, "not an FBX or glTF file: %s",
                     describe_unknown(head, decoded));
}

swv_status swvi_format_read(swvi_build *build, const swvi_format *format, swvi_text content)
{
    const swv_status status =
        format->is_text ? swvi_decode_text(&content, &build->scratch) : SWV_OK;
    build->report.source = content;
    build->report.source_is_text = format->is_text;
    if (status == SWV_ERR_FORMAT)
        return swvi_fail(&build->report, status, content.data + content.size,
                         "the UTF-16 text holds half a surrogate pair");
    SWVI_TRY(status);
    return format->read(build, content);
}
