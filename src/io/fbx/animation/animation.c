#include "io/fbx/animation/animation.h"

#include "io/fbx/document/value.h"

static double tick_rate(const fbx_file *file)
{
    enum { FIRST_HEADER_WITH_CHOICE = 1004, OLD_RATE_CODE = 127 };
    const fbx_record *header = swvi_fbx_child(&file->root, "FBXHeaderExtension");
    const fbx_record *version = swvi_fbx_child(header, "FBXHeaderVersion");
    const fbx_record *code = swvi_fbx_child(swvi_fbx_child(header, "OtherFlags"), "TCDefinition");
    const bool is_new = swvi_fbx_first_value(file, version).integer >= FIRST_HEADER_WITH_CHOICE &&
                        code && swvi_fbx_first_value(file, code).integer != OLD_RATE_CODE;
    return is_new ? 141120000.0 : 46186158000.0;
}

swv_status swvi_fbx_read_animations(const fbx_document *document, const fbx_channels *channels)
{
    const fbx_file *file = document->file;
    if (file->build->options.flags & SWV_LOAD_SKIP_ANIMATION)
        return SWV_OK;
    fbx_animation_reader reader = {
        .document = document,
        .channels = channels,
        .ticks_per_second = tick_rate(file),
        .tracks = {.heap = file->build->scratch.heap, .item_size = sizeof(swvi_track)}};
    reader.switches = reader.tracks;
    const swv_status status =
        fbx_is_7x00(file) ? swvi_fbx_read_stacks(&reader) : swvi_fbx_read_takes(&reader);
    swvi_array_release(&reader.tracks);
    swvi_array_release(&reader.switches);
    return status;
}
