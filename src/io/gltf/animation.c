#include "io/gltf/animation.h"

#include <string.h>

#include "io/gltf/accessor.h"

enum { KIND_COUNT = 4, CUBIC_PARTS = 3 };

/* By swv_track_kind. */
static const char *const PATHS[KIND_COUNT] = {"translation", "rotation", "scale", "weights"};
static const gltf_type OUTPUT_TYPES[KIND_COUNT] = {GLTF_VEC3, GLTF_VEC4, GLTF_VEC3, GLTF_SCALAR};

/* An accessor is decoded and checked once, however many samplers use it. */
typedef struct decoded_accessor {
    double *numbers;
    bool is_sorted, is_counted;
} decoded_accessor;

typedef struct animation_reader {
    gltf_document *document;
    const gltf_node_weights *weights;
    decoded_accessor *accessors;
    const swv_animation **last_drivers; /* by the file's node, then by kind */
    /* The animation in hand. */
    const swv_animation *animation;
    gltf_value parameters;
    gltf_collection samplers;
} animation_reader;

typedef struct channel_target {
    size_t node; /* the file's; GLTF_NONE if the channel is to be skipped */
    swv_track_kind kind;
} channel_target;

/* In 1.0 a sampler names one of the animation's parameters, which names the accessor. */
static swv_status find_accessor(gltf_accessor *out, const animation_reader *reader,
                                gltf_value reference, gltf_type type)
{
    SWVI_TRY(swvi_gltf_require(reference));
    if (reader->document->version == 1 && reader->parameters.json) {
        swvi_text name = {0};
        SWVI_TRY(swvi_gltf_string(&name, reference));
        const gltf_value parameter = swvi_gltf_member(reader->parameters, name.data);
        if (parameter.json)
            reference = parameter;
    }
    return swvi_gltf_accessor(out, reader->document, reference, type);
}

static swv_status decode(const double **out, animation_reader *reader,
                         const gltf_accessor *accessor)
{
    double **numbers = &reader->accessors[accessor->index].numbers;
    if (!*numbers)
        SWVI_TRY(
            swvi_gltf_accessor_reals(numbers, &reader->document->build->scene->arena, accessor));
    *out = *numbers;
    return SWV_OK;
}

static swv_status read_times(swv_sampler_d *out, animation_reader *reader, gltf_value reference)
{
    gltf_accessor input;
    SWVI_TRY(find_accessor(&input, reader, reference, GLTF_SCALAR));
    SWVI_TRY(decode(&out->times, reader, &input));
    out->count = input.count;
    bool *is_sorted = &reader->accessors[input.index].is_sorted;
    for (size_t i = 1; !*is_sorted && i < input.count; i++)
        if (out->times[i] < out->times[i - 1])
            return swvi_gltf_fail(reference, SWV_ERR_FORMAT,
                                  "key %zu is earlier than key %zu; times must rise", i, i - 1);
    *is_sorted = true;
    return SWV_OK;
}

/* For a sampler that has its kind, interpolation and times. A value is `run` elements long. */
static swv_status read_values(swv_sampler_d *out, animation_reader *reader, gltf_value reference,
                              size_t run)
{
    gltf_accessor output;
    SWVI_TRY(find_accessor(&output, reader, reference, OUTPUT_TYPES[out->kind]));
    const size_t each = run * (out->interpolation == SWV_INTERPOLATION_CUBIC ? CUBIC_PARTS : 1);
    if (output.count % each != 0 || output.count / each != out->count)
        return swvi_gltf_fail(reference, SWV_ERR_FORMAT,
                              "has %zu elements, expected %zu for each of the %zu times",
                              output.count, each, out->count);
    if (!reader->accessors[output.index].is_counted)
        reader->document->build->stored_keys += out->count * run;
    reader->accessors[output.index].is_counted = true;
    out->values_stride = run * output.width * sizeof(double);
    return decode(&out->values, reader, &output);
}

static swv_status read_interpolation(swv_interpolation *out, gltf_value value)
{
    swvi_text name = {"LINEAR", strlen("LINEAR")};
    SWVI_TRY(swvi_gltf_string(&name, value));
    if (swvi_text_is(name, "LINEAR"))
        *out = SWV_INTERPOLATION_LINEAR;
    else if (swvi_text_is(name, "STEP"))
        *out = SWV_INTERPOLATION_STEP;
    else if (swvi_text_is(name, "CUBICSPLINE"))
        *out = SWV_INTERPOLATION_CUBIC;
    else
        return swvi_gltf_fail(value, SWV_ERR_FORMAT,
                              "is \"%.*s\", expected LINEAR, STEP or CUBICSPLINE", SWVI_SHOW(name));
    return SWV_OK;
}

static swv_status read_sampler(swv_sampler_d *out, animation_reader *reader, gltf_value reference,
                               size_t run)
{
    size_t index = GLTF_NONE;
    SWVI_TRY(swvi_gltf_require(reference));
    SWVI_TRY(swvi_gltf_find(&index, &reader->samplers, reference));
    const gltf_value sampler = reader->samplers.items[index];
    SWVI_TRY(swvi_gltf_check_extensions(reader->document, sampler));
    SWVI_TRY(read_interpolation(&out->interpolation, swvi_gltf_member(sampler, "interpolation")));
    SWVI_TRY(read_times(out, reader, swvi_gltf_member(sampler, "input")));
    return read_values(out, reader, swvi_gltf_member(sampler, "output"), run);
}

static swv_status read_target(channel_target *out, const gltf_document *document, gltf_value target)
{
    SWVI_TRY(swvi_gltf_require(target));
    SWVI_TRY(swvi_gltf_object(target));
    SWVI_TRY(swvi_gltf_check_extensions(document, target));
    const gltf_value path = swvi_gltf_member(target, "path");
    swvi_text name = {0};
    SWVI_TRY(swvi_gltf_require(path));
    SWVI_TRY(swvi_gltf_string(&name, path));
    *out = (channel_target){.node = GLTF_NONE};
    while (out->kind < KIND_COUNT && !swvi_text_is(name, PATHS[out->kind]))
        out->kind++;
    if (out->kind == KIND_COUNT)
        return SWV_OK;
    return swvi_gltf_reference(&out->node, document, GLTF_NODES,
                               swvi_gltf_member(target, document->version == 1 ? "id" : "node"));
}

/* Why a channel with a node cannot be played, or NULL. */
static const char *obstacle(const animation_reader *reader, channel_target target)
{
    if (target.kind == SWV_TRACK_WEIGHT && reader->weights[target.node].count == 0)
        return "its node has no morph targets";
    if (reader->last_drivers[target.node * KIND_COUNT + (size_t)target.kind] == reader->animation)
        return "an earlier one has the same target";
    return NULL;
}

/* A channel that is skipped gives a track with no keys. */
static swv_status read_channel(swvi_plain_track *out, animation_reader *reader, gltf_value channel)
{
    const gltf_document *document = reader->document;
    channel_target target;
    *out = (swvi_plain_track){0};
    SWVI_TRY(swvi_gltf_object(channel));
    SWVI_TRY(swvi_gltf_check_extensions(document, channel));
    SWVI_TRY(read_target(&target, document, swvi_gltf_member(channel, "target")));
    if (target.node == GLTF_NONE)
        return SWV_OK;
    const char *reason = obstacle(reader, target);
    if (reason)
        return swvi_gltf_warn(channel, "the channel is ignored: %s", reason);
    reader->last_drivers[target.node * KIND_COUNT + (size_t)target.kind] = reader->animation;

    const gltf_value sampler = swvi_gltf_member(channel, "sampler");
    out->sampler.kind = target.kind;
    if (target.kind == SWV_TRACK_WEIGHT) {
        out->target = reader->weights[target.node].first;
        return read_sampler(&out->sampler, reader, sampler, reader->weights[target.node].count);
    }
    out->target = (size_t)document->scene_nodes[target.node];
    if (document->build->scene->nodes.matrices[out->target])
        SWVI_TRY(swvi_gltf_warn(channel, "its node has a matrix, which plays as the nearest TRS"));
    return read_sampler(&out->sampler, reader, sampler, 1);
}

static swv_status read_animation(swv_animation *out, animation_reader *reader, gltf_value object)
{
    swv_scene *scene = reader->document->build->scene;
    *out = (swv_animation){.scene = scene};
    reader->animation = out;
    reader->parameters = swvi_gltf_member(object, "parameters");
    SWVI_TRY(swvi_gltf_name(&out->name, object));
    SWVI_TRY(swvi_gltf_collect(&reader->samplers, swvi_gltf_member(object, "samplers")));

    const gltf_value channels = swvi_gltf_member(object, "channels");
    size_t count = 0, kept = 0;
    SWVI_TRY(swvi_gltf_array(&count, channels));
    swvi_plain_track *tracks = SWVI_ARENA_NEW(&scene->arena, swvi_plain_track, count);
    if (!tracks)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        SWVI_TRY(read_channel(&tracks[kept], reader, swvi_gltf_item(channels, i)));
        kept += tracks[kept].sampler.count != 0;
    }
    return swvi_animation_set_plain_tracks(out, &scene->arena, tracks, kept);
}

swv_status swvi_gltf_read_animations(gltf_document *document, const gltf_node_weights *weights)
{
    swvi_build *build = document->build;
    const size_t count = swvi_gltf_count(document, GLTF_ANIMATIONS);
    if (count == 0 || (build->options.flags & SWV_LOAD_SKIP_ANIMATION))
        return SWV_OK;
    animation_reader reader = {
        .document = document,
        .weights = weights,
        .accessors = SWVI_ARENA_ZEROED(&build->scratch, decoded_accessor,
                                       swvi_gltf_count(document, GLTF_ACCESSORS)),
        .last_drivers = SWVI_ARENA_ZEROED(&build->scratch, const swv_animation *,
                                          KIND_COUNT *swvi_gltf_count(document, GLTF_NODES))};
    swv_animation *items = SWVI_ARENA_NEW(&build->scene->arena, swv_animation, count);
    if (!reader.accessors || !reader.last_drivers || !items)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(read_animation(&items[i], &reader, swvi_gltf_at(document, GLTF_ANIMATIONS, i)));
    build->scene->animations = (swvi_animations){.count = count, .items = items};
    return SWV_OK;
}
