#include "io/gltf/read/parts.h"

#include <string.h>

#include "io/gltf/document/accessor.h"
#include "io/gltf/document/channel_target.h"

enum { KIND_COUNT = 4 };

/* A node's slots: one for each kind, and one that stands for any single weight. */
enum { SOME_WEIGHT = KIND_COUNT, SLOT_COUNT };

/* By swv_track_kind. */
static const gltf_type OUTPUT_TYPES[KIND_COUNT] = {GLTF_VEC3, GLTF_VEC4, GLTF_VEC3, GLTF_SCALAR};

/* An accessor is decoded and checked once, however many samplers use it. */
typedef struct decoded_accessor {
    double *numbers;
    size_t first_fall; /* the first that is less than the one before it, or 0 */
    bool is_bad, is_scanned, is_counted;
} decoded_accessor;

typedef struct animation_reader {
    gltf_document *document;
    const gltf_node_weights *weights;
    decoded_accessor *accessors;
    const swv_animation **last_drivers;        /* by the file's node, then by slot */
    const swv_animation **last_weight_drivers; /* of single weights, by blend channel */
    /* The animation in hand. */
    const swv_animation *animation;
    gltf_value parameters;
    gltf_collection samplers;
    swvi_plain_track *tracks;
    size_t other_room;
} animation_reader;

/* In 1.0 a sampler names one of the animation's parameters, which names the accessor. */
static swv_status find_accessor(gltf_accessor *out, const animation_reader *reader,
                                gltf_value reference, unsigned type)
{
    SWVI_TRY(swvi_gltf_require(reference));
    if (reader->document->version == 1 && reader->parameters.json) {
        swvi_text name = {0};
        SWVI_TRY(swvi_gltf_string(&name, reference));
        const char *key = swvi_arena_copy_text(&reader->document->build->scratch, name);
        if (!key)
            return SWV_ERR_MEMORY;
        const gltf_value parameter = swvi_gltf_member(reader->parameters, key);
        if (parameter.json)
            reference = parameter;
    }
    return swvi_gltf_accessor(out, reader->document, reference, type);
}

static swv_status decode(const double **out, animation_reader *reader,
                         const gltf_accessor *accessor)
{
    decoded_accessor *known = &reader->accessors[accessor->index];
    if (known->is_bad)
        return swvi_gltf_fail(accessor->use, SWV_ERR_FORMAT,
                              "it shares its accessor with an earlier one that is ignored");
    swv_status status = SWV_OK;
    if (!known->numbers)
        status = swvi_gltf_accessor_reals(&known->numbers, &reader->document->build->scene->arena,
                                          accessor);
    known->is_bad = status != SWV_OK;
    *out = known->numbers;
    return status;
}

static size_t find_fall(const double *times, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (times[i] < times[i - 1])
            return i;
    return 0;
}

static swv_status read_times(swv_sampler_d *out, animation_reader *reader, gltf_value reference)
{
    gltf_accessor input;
    SWVI_TRY(find_accessor(&input, reader, reference, GLTF_SCALAR));
    SWVI_TRY(decode(&out->times, reader, &input));
    out->count = input.count;
    decoded_accessor *known = &reader->accessors[input.index];
    if (!known->is_scanned)
        known->first_fall = find_fall(out->times, input.count);
    known->is_scanned = true;
    if (known->first_fall == 0)
        return SWV_OK;
    return swvi_gltf_fail(reference, SWV_ERR_FORMAT,
                          "key %zu is earlier than key %zu; times must rise", known->first_fall,
                          known->first_fall - 1);
}

/* For a sampler that has its kind, interpolation and times. A value is `run` elements long; for a
 * run of 0 it is as long as there is room for, and of any type. */
static swv_status read_values(swv_sampler_d *out, animation_reader *reader, gltf_value reference,
                              size_t run)
{
    gltf_accessor output;
    SWVI_TRY(
        find_accessor(&output, reader, reference, run ? OUTPUT_TYPES[out->kind] : GLTF_ANY_TYPE));
    const size_t parts = swvi_sampler_parts(out);
    if (run == 0)
        run = out->count > 0 && output.count >= parts * out->count
                  ? output.count / parts / out->count
                  : 1;
    const size_t each = run * parts;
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
    const gltf_value sampler = swvi_gltf_collected(&reader->samplers, index);
    SWVI_TRY(swvi_gltf_check_extensions(reader->document, sampler));
    SWVI_TRY(read_interpolation(&out->interpolation, swvi_gltf_member(sampler, "interpolation")));
    SWVI_TRY(read_times(out, reader, swvi_gltf_member(sampler, "input")));
    return read_values(out, reader, swvi_gltf_member(sampler, "output"), run);
}

static const swv_animation **slots_of(const animation_reader *reader, gltf_channel_target target)
{
    return &reader->last_drivers[target.node * SLOT_COUNT];
}

static size_t first_blend_channel(const animation_reader *reader, gltf_channel_target target)
{
    return reader->weights[target.node].first + (target.weight != GLTF_NONE ? target.weight : 0);
}

static bool is_taken(const animation_reader *reader, gltf_channel_target target)
{
    const swv_animation **slots = slots_of(reader, target);
    if (slots[target.kind] == reader->animation)
        return true;
    if (target.weight != GLTF_NONE)
        return reader->last_weight_drivers[first_blend_channel(reader, target)] ==
               reader->animation;
    return target.kind == SWV_TRACK_WEIGHT && slots[SOME_WEIGHT] == reader->animation;
}

static void take(const animation_reader *reader, gltf_channel_target target)
{
    const bool is_single = target.weight != GLTF_NONE;
    slots_of(reader, target)[is_single ? SOME_WEIGHT : target.kind] = reader->animation;
    if (is_single)
        reader->last_weight_drivers[first_blend_channel(reader, target)] = reader->animation;
}

/* Why a channel with a node cannot be played, or NULL. */
static const char *obstacle(const animation_reader *reader, gltf_channel_target target)
{
    if (target.kind == SWV_TRACK_WEIGHT && reader->weights[target.node].count == 0)
        return "its node has no morph targets";
    if (target.weight != GLTF_NONE && target.weight >= reader->weights[target.node].count)
        return "its node has no such morph target";
    return is_taken(reader, target) ? "an earlier one has the same target" : NULL;
}

static swv_status read_track(swvi_plain_track *out, animation_reader *reader, gltf_value channel,
                             gltf_channel_target target)
{
    const gltf_document *document = reader->document;
    const gltf_value sampler = swvi_gltf_member(channel, "sampler");
    out->sampler.kind = target.kind;
    if (target.kind == SWV_TRACK_WEIGHT) {
        out->target = first_blend_channel(reader, target);
        return read_sampler(&out->sampler, reader, sampler,
                            target.weight != GLTF_NONE ? 1 : reader->weights[target.node].count);
    }
    out->target = (size_t)document->scene_nodes[target.node];
    SWVI_TRY(read_sampler(&out->sampler, reader, sampler, 1));
    if (!swv_scene_node_matrix(document->build->scene, out->target))
        return SWV_OK;
    return swvi_gltf_warn(channel, "its node has a matrix, which plays as the nearest TRS");
}

/* Sets *target as soon as it is known, for the warning if this fails. */
static swv_status decode_channel(swvi_plain_track *out, gltf_channel_target *target,
                                 animation_reader *reader, gltf_value channel)
{
    const gltf_document *document = reader->document;
    SWVI_TRY(swvi_gltf_object(channel));
    SWVI_TRY(swvi_gltf_check_extensions(document, channel));
    SWVI_TRY(swvi_gltf_read_channel_target(target, document, swvi_gltf_member(channel, "target")));
    if (target->node == GLTF_NONE) {
        out->sampler.kind = SWV_TRACK_WEIGHT;
        document->build->report.flaw->is_lenient = true;
        return document->kept || target->is_visibility
                   ? read_sampler(&out->sampler, reader, swvi_gltf_member(channel, "sampler"), 0)
                   : SWV_OK;
    }
    const char *reason = obstacle(reader, *target);
    if (reason)
        return swvi_fail(&document->build->report, SWV_ERR_FORMAT, NULL, "%s", reason);
    SWVI_TRY(read_track(out, reader, channel, *target));
    take(reader, *target);
    return SWV_OK;
}

static swv_status warn_of_channel(const gltf_document *document, gltf_value channel,
                                  gltf_channel_target target, const char *cause)
{
    swv_scene *scene = document->build->scene;
    scene->animations.lost_curves = true;
    if (target.node == GLTF_NONE)
        return swvi_gltf_warn(channel, "the channel is ignored: %s", cause);
    const char *node = scene->nodes.names[document->scene_nodes[target.node]];
    return swvi_gltf_warn(channel, "the channel of \"%.*s\" is ignored: %s", SWVI_SHOW_STRING(node),
                          cause);
}

/* Adds its track to one of the animation's two lists, unless it is skipped or ignored. */
static swv_status read_channel(swv_animation *out, animation_reader *reader, gltf_value channel)
{
    swvi_report *report = &reader->document->build->report;
    gltf_channel_target target = {.node = GLTF_NONE};
    swvi_plain_track track = {.origin = swvi_gltf_origin(reader->document, channel.index)};
    swvi_flaw flaw;
    swvi_catch_flaw(report, &flaw);
    SWVI_TRY(swvi_end_catch(report, decode_channel(&track, &target, reader, channel)));
    if (flaw.is_found)
        return warn_of_channel(reader->document, channel, target, flaw.cause);
    if (track.sampler.count == 0)
        return SWV_OK;
    if (target.node != GLTF_NONE) {
        reader->tracks[out->plain_track_count++] = track;
        return SWV_OK;
    }
    swvi_other_track *others =
        swvi_arena_grow(&reader->document->build->scene->arena, out->other_tracks,
                        out->other_track_count, &reader->other_room, sizeof *others);
    if (!others)
        return SWV_ERR_MEMORY;
    target.is_visibility &= swvi_sampler_width(&track.sampler) == 1;
    track.target = target.is_visibility ? (size_t)reader->document->scene_nodes[target.owner] : 0;
    others[out->other_track_count++] =
        (swvi_other_track){track, target.is_length, target.is_visibility};
    out->other_tracks = others;
    return SWV_OK;
}

static swv_status read_animation(swv_animation *out, animation_reader *reader, gltf_value object)
{
    swv_scene *scene = reader->document->build->scene;
    *out = (swv_animation){.scene = scene,
                           .plays_from_zero = true,
                           .origin = swvi_gltf_origin(reader->document, object.index)};
    reader->animation = out;
    reader->parameters = swvi_gltf_member(object, "parameters");
    SWVI_TRY(swvi_gltf_name(&out->name, object));
    SWVI_TRY(swvi_gltf_collect(&reader->samplers, swvi_gltf_member(object, "samplers")));

    const gltf_value channels = swvi_gltf_member(object, "channels");
    size_t count = 0;
    SWVI_TRY(swvi_gltf_array(&count, channels));
    reader->other_room = 0;
    reader->tracks = SWVI_ARENA_NEW(&scene->arena, swvi_plain_track, count);
    if (!reader->tracks)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(read_channel(out, reader, swvi_gltf_item(channels, i)));
    SWVI_TRY(swvi_animation_set_plain_tracks(out, &scene->arena, reader->tracks,
                                             out->plain_track_count));
    swvi_animation_fit_range(out);
    return SWV_OK;
}

swv_status swvi_gltf_read_animations(gltf_document *document, const gltf_node_weights *weights)
{
    swvi_build *build = document->build;
    const size_t count = swvi_gltf_count(document, GLTF_ANIMATIONS);
    if (count == 0 || (build->options.flags & SWV_LOAD_SKIP_ANIMATION))
        return SWV_OK;
    const size_t slot_count = SLOT_COUNT * swvi_gltf_count(document, GLTF_NODES);
    animation_reader reader = {
        .document = document,
        .weights = weights,
        .accessors = SWVI_ARENA_ZEROED(&build->scratch, decoded_accessor,
                                       swvi_gltf_count(document, GLTF_ACCESSORS)),
        .last_drivers = SWVI_ARENA_ZEROED(&build->scratch, const swv_animation *, slot_count),
        .last_weight_drivers = SWVI_ARENA_ZEROED(&build->scratch, const swv_animation *,
                                                 build->scene->blend_channels.count)};
    swv_animation *items = SWVI_ARENA_NEW(&build->scene->arena, swv_animation, count);
    if (!reader.accessors || !reader.last_drivers || !reader.last_weight_drivers || !items)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(read_animation(&items[i], &reader, swvi_gltf_at(document, GLTF_ANIMATIONS, i)));
    build->scene->animations.count = count;
    build->scene->animations.items = items;
    return document->version == 1 && count > 1 ? swvi_gltf_join_animations(build) : SWV_OK;
}
