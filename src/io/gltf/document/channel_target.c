#include "io/gltf/document/channel_target.h"

enum { KIND_COUNT = 4 };

/* By swv_track_kind. */
static const char *const PATHS[KIND_COUNT] = {"translation", "rotation", "scale", "weights"};

const char *swvi_gltf_path_name(swv_track_kind kind)
{
    return PATHS[kind];
}

/* KIND_COUNT for any other path. */
static swv_track_kind find_kind(swvi_text path)
{
    swv_track_kind kind = 0;
    while (kind < KIND_COUNT && !swvi_text_is(path, PATHS[kind]))
        kind++;
    return kind;
}

/* Takes "/step" from the front of a JSON pointer. Empty if it does not start so. */
static swvi_text take_step(swvi_text *rest)
{
    if (!swvi_text_starts_with(*rest, "/"))
        return swvi_text_of("");
    size_t end = 1;
    while (end < rest->size && rest->data[end] != '/')
        end++;
    const swvi_text step = {rest->data + 1, end - 1};
    *rest = (swvi_text){rest->data + end, rest->size - end};
    return step;
}

/* GLTF_NONE for what is no index, or is too long for one. */
static size_t to_index(swvi_text step)
{
    enum { MOST_DIGITS = 9 };
    if (step.size == 0 || step.size > MOST_DIGITS)
        return GLTF_NONE;
    size_t index = 0;
    for (size_t i = 0; i < step.size; i++) {
        if (step.data[i] < '0' || step.data[i] > '9')
            return GLTF_NONE;
        index = 10 * index + (size_t)(step.data[i] - '0');
    }
    return index;
}

static bool names_length(swvi_text pointer)
{
    static const char *const lengths[] = {
        "znear", "zfar", "xmag", "ymag", "range", "thicknessFactor", "attenuationDistance"};
    swvi_text last = {0};
    while (swvi_text_starts_with(pointer, "/"))
        last = take_step(&pointer);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        if (swvi_text_is(last, lengths[i]))
            return true;
    return false;
}

/* "/nodes/3/scale" or "/nodes/3/weights/1". Materials, cameras and the like move nothing. */
static swv_status follow_pointer(gltf_channel_target *out, const gltf_document *document,
                                 gltf_value value)
{
    swvi_text pointer = swvi_text_of("");
    SWVI_TRY(swvi_gltf_string(&pointer, value));
    swvi_text rest = pointer;
    out->is_length = names_length(pointer);
    const swvi_text list = take_step(&rest);
    const size_t node = to_index(take_step(&rest));
    if (swvi_text_is(list, "materials") &&
        swvi_text_is(rest, "/extensions/KHR_materials_volume/thicknessFactor"))
        out->thickens = node;
    if (!swvi_text_is(list, "nodes"))
        return SWV_OK;
    if (node < swvi_gltf_count(document, GLTF_NODES))
        out->owner = node;
    out->is_visibility = out->owner != GLTF_NONE && swvi_text_is(rest, GLTF_VISIBILITY_POINTER);
    const swvi_text property = take_step(&rest);
    out->kind = find_kind(property);
    if (out->kind == KIND_COUNT && !swvi_text_is(property, "matrix"))
        return SWV_OK;
    if (node >= swvi_gltf_count(document, GLTF_NODES))
        return swvi_gltf_fail(value, SWV_ERR_INDEX, "\"%.*s\" names no node", SWVI_SHOW(pointer));
    out->node = node;

    const bool is_single = out->kind == SWV_TRACK_WEIGHT && rest.size != 0;
    if (is_single)
        out->weight = to_index(take_step(&rest));
    if (out->kind == KIND_COUNT || rest.size != 0 || (is_single && out->weight == GLTF_NONE))
        return swvi_gltf_fail(value, SWV_ERR_FORMAT, "\"%.*s\" cannot be animated",
                              SWVI_SHOW(pointer));
    return SWV_OK;
}

swv_status swvi_gltf_read_channel_target(gltf_channel_target *out, const gltf_document *document,
                                         gltf_value target)
{
    *out = (gltf_channel_target){
        .node = GLTF_NONE, .weight = GLTF_NONE, .owner = GLTF_NONE, .thickens = GLTF_NONE};
    SWVI_TRY(swvi_gltf_require(target));
    SWVI_TRY(swvi_gltf_object(target));
    SWVI_TRY(swvi_gltf_check_extensions(document, target));
    const gltf_value path = swvi_gltf_member(target, "path");
    swvi_text name = {0};
    SWVI_TRY(swvi_gltf_require(path));
    SWVI_TRY(swvi_gltf_string(&name, path));
    out->kind = find_kind(name);
    if (out->kind != KIND_COUNT) {
        const gltf_value node = swvi_gltf_member(target, document->version == 1 ? "id" : "node");
        SWVI_TRY(swvi_gltf_reference(&out->node, document, GLTF_NODES, node));
        out->owner = out->node;
        return SWV_OK;
    }
    gltf_value extension;
    SWVI_TRY(swvi_gltf_extension(&extension, target, "KHR_animation_pointer"));
    return follow_pointer(out, document, swvi_gltf_member(extension, "pointer"));
}
