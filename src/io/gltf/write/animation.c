/* The animations. A track from the source keeps its channel, its sampler and what has not changed
 * of its keys. */
#include <math.h>

#include <swivel/quat.h>

#include "io/gltf/document/accessor.h"
#include "io/gltf/document/channel_target.h"
#include "io/gltf/write/mending.h"
#include "io/gltf/write/writer.h"
#include "scene/keys/morph_keys.h"
#include "scene/keys/timeline.h"
#include "scene/pose/reach.h"
#include "support/sort.h"

typedef struct sampler {
    uint32_t input, output, interpolation, source;
} sampler;

typedef struct channel {
    swvi_plain_track track; /* its target is its node, or GLTF_OUT_NONE */
    size_t rank, sampler;
    bool is_new_switch; /* of visibility */
} channel;

typedef struct recorder {
    gltf_writer *writer;
    swvi_reach reach;
    gltf_out_run run;
    swvi_array times;
    /* Of the animation in hand. */
    swvi_arena arena;
    const swv_animation *animation;
    gltf_value source;
    swvi_map sampler_numbers;
    sampler *samplers;
    channel *channels;
    size_t sampler_count, count;
} recorder;

static gltf_value source_channel(const recorder *self, swvi_origin origin)
{
    return swvi_gltf_item(swvi_gltf_member(self->source, "channels"),
                          swvi_gltf_origin_index(origin));
}

static gltf_value source_sampler(const recorder *self, uint32_t index)
{
    return swvi_gltf_item(swvi_gltf_member(self->source, "samplers"), index);
}

/* Times must still rise once they are floats. A jump has happened by its own time. */
static swv_status add_times(uint32_t *id, recorder *self, const swv_sampler_d *keys,
                            gltf_value replaces)
{
    if (!swvi_array_reserve(&self->times, keys->count))
        return SWV_ERR_MEMORY;
    double *times = self->times.items;
    SWVI_TRY(swvi_gltf_out_check_range(&self->writer->out, "key times", keys->times, keys->count));
    for (size_t i = keys->count; i-- > 0;)
        times[i] = fmin(swvi_float_time(keys->times[i]),
                        i + 1 < keys->count ? (double)nextafterf((float)times[i + 1], -INFINITY)
                                            : HUGE_VAL);
    for (size_t i = 0; i < keys->count; i++)
        times[i] = fmax(times[i], i > 0 ? (double)nextafterf((float)times[i - 1], INFINITY) : 0);
    const gltf_out_floats floats = {
        "key times",      times, 1, keys->count, .with_bounds = true, .replaces = replaces,
        .run = &self->run};
    return swvi_gltf_out_floats(id, &self->writer->out, &floats);
}

/* Weights are scalars. What a scene does not model keeps its type, and a switch stays a byte. */
static swv_status add_values(uint32_t *id, recorder *self, const channel *user, gltf_value replaces)
{
    const swv_sampler_d *keys = &user->track.sampler;
    gltf_out *out = &self->writer->out;
    gltf_accessor like = {.width = keys->kind == SWV_TRACK_WEIGHT ? 1 : swvi_sampler_width(keys)};
    if (replaces.json)
        SWVI_TRY(swvi_gltf_accessor(&like, out->source, replaces, GLTF_ANY_TYPE));
    const gltf_out_floats floats = {
        "keys",
        keys->values,
        like.width,
        keys->count * swvi_sampler_parts(keys) * swvi_sampler_width(keys) / like.width,
        .as_bytes = user->is_new_switch || (keys->kind == SWV_TRACK_WEIGHT &&
                                            like.component == GLTF_UINT8 && !like.normalized),
        .replaces = replaces,
        .run = &self->run};
    return swvi_gltf_out_floats(id, out, &floats);
}

static bool has_sloppy_times(gltf_out *out, const swv_sampler_d *keys, gltf_value reference)
{
    for (size_t i = 1; i < keys->count; i++)
        if (keys->times[i] <= keys->times[i - 1])
            return true;
    return swvi_gltf_has_wrong_bounds(out, reference, keys->times, 1, keys->count);
}

static bool has_long_rotations(const swv_sampler_d *keys)
{
    const size_t parts = swvi_sampler_parts(keys);
    return keys->kind == SWV_TRACK_ROTATION &&
           swvi_gltf_has_long_vectors(keys->values + parts / 2 * 4, 4 * parts, 4, keys->count);
}

/* Marks what the source has wrong as changed. Its accessors are looked at once. */
static swv_status mend(swvi_plain_track *track, recorder *self, gltf_value input, gltf_value output)
{
    gltf_out *out = &self->writer->out;
    swv_sampler_d *keys = &track->sampler;
    const size_t times = swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, input),
                 values = swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, output);
    uint8_t *verdicts = self->writer->meshes.verdicts;
    if (times == GLTF_NONE || values == GLTF_NONE)
        return SWV_OK;
    if (verdicts[times] == 0 && !(track->origin.marks & SWVI_RETIMED))
        verdicts[times] = 1 + has_sloppy_times(out, keys, input);
    if (verdicts[values] == 0 && keys->kind == SWV_TRACK_ROTATION)
        verdicts[values] = 1 + has_long_rotations(keys);
    if (verdicts[values] > 1 && keys->kind == SWV_TRACK_ROTATION) {
        const size_t parts = swvi_sampler_parts(keys);
        swv_quat_d *unit =
            SWVI_ARENA_COPY(&self->arena, swv_quat_d, keys->values, keys->count * parts);
        if (!unit)
            return SWV_ERR_MEMORY;
        for (size_t i = parts / 2; i < keys->count * parts; i += parts)
            unit[i] = swv_quat_normalize_d(unit[i]);
        keys->values = (const double *)unit;
        track->origin.marks |= SWVI_CHANGED;
    }
    track->origin.marks |= verdicts[times] > 1 ? SWVI_RETIMED : 0;
    return SWV_OK;
}

static swv_status add_sampler(recorder *self, channel *user)
{
    gltf_out *out = &self->writer->out;
    const swvi_plain_track *track = &user->track;
    const gltf_value reference = swvi_gltf_member(source_channel(self, track->origin), "sampler");
    sampler *added = &self->samplers[self->sampler_count];
    *added = (sampler){.interpolation = (uint32_t)track->sampler.interpolation,
                       .source = (uint32_t)swvi_gltf_number_or(reference, GLTF_OUT_NONE)};
    const gltf_value source = source_sampler(self, added->source);
    const gltf_value input = swvi_gltf_member(source, "input"),
                     output = swvi_gltf_member(source, "output");
    out->node_name =
        track->target != GLTF_OUT_NONE ? self->writer->scene->nodes.names[track->target] : "";
    SWVI_TRY(mend(&user->track, self, input, output));
    const uint32_t marks = reference.json ? track->origin.marks : SWVI_CHANGED | SWVI_RETIMED;
    if (marks & SWVI_RETIMED)
        SWVI_TRY(add_times(&added->input, self, &track->sampler, input));
    else
        added->input = swvi_gltf_keep_accessor(out, input);
    if (marks & SWVI_CHANGED)
        SWVI_TRY(add_values(&added->output, self, user, output));
    else
        added->output = swvi_gltf_keep_accessor(out, output);
    const swvi_text key = {(const char *)added, sizeof *added};
    self->sampler_count += swvi_map_insert(&self->sampler_numbers, key, self->sampler_count);
    user->sampler = swvi_map_find(&self->sampler_numbers, key);
    return SWV_OK;
}

static void write_sampler(swvi_json *json, const recorder *self, const sampler *item)
{
    const gltf_value source = source_sampler(self, item->source);
    swvi_json_begin_object(json, NULL);
    GLTF_CARRY_BUT(json, source, "input", "output", "interpolation");
    swvi_gltf_out_refer(json, "input", GLTF_OUT_ACCESSORS, item->input);
    swvi_gltf_out_refer(json, "output", GLTF_OUT_ACCESSORS, item->output);
    if (item->interpolation != SWV_INTERPOLATION_LINEAR ||
        swvi_gltf_member(source, "interpolation").json)
        swvi_json_string(json, "interpolation",
                         item->interpolation == SWV_INTERPOLATION_LINEAR ? "LINEAR"
                         : item->interpolation == SWV_INTERPOLATION_STEP ? "STEP"
                                                                         : "CUBICSPLINE");
    swvi_json_end_object(json);
}

static void write_pointer(swvi_json *json, gltf_out *out, uint32_t node)
{
    swvi_json_string(json, "path", "pointer");
    swvi_json_begin_object(json, "extensions");
    swvi_json_begin_object(json, swvi_gltf_out_use(out, "KHR_animation_pointer"));
    swvi_json_begin_value(json, "pointer");
    swvi_sink_text(json->sink, "\"/nodes/");
    swvi_gltf_out_number(json->sink, GLTF_OUT_NODES, node);
    swvi_sink_text(json->sink, GLTF_VISIBILITY_POINTER "\"");
    swvi_json_end_object(json);
    swvi_json_end_object(json);
}

static void write_channel(swvi_json *json, const recorder *self, const channel *item)
{
    const gltf_value source = source_channel(self, item->track.origin),
                     target = swvi_gltf_member(source, "target");
    swvi_json_begin_object(json, NULL);
    GLTF_CARRY_BUT(json, source, "sampler", "target");
    swvi_json_integer(json, "sampler", (int64_t)item->sampler);
    swvi_json_begin_object(json, "target");
    GLTF_CARRY_BUT(json, target, "node");
    if (item->is_new_switch)
        write_pointer(json, &self->writer->out, self->writer->nodes[item->track.target].id);
    else if (item->track.target != GLTF_OUT_NONE &&
             (!source.json || swvi_gltf_member(target, "node").json))
        swvi_gltf_out_refer(json, "node", GLTF_OUT_NODES,
                            self->writer->nodes[item->track.target].id);
    if (!source.json && !item->is_new_switch)
        swvi_json_string(json, "path", swvi_gltf_path_name(item->track.sampler.kind));
    swvi_json_end_object(json);
    swvi_json_end_object(json);
}

static void write_animation(const recorder *self)
{
    gltf_out *out = &self->writer->out;
    const swvi_origin origin = self->animation->origin;
    const bool is_renamed = !self->source.json || (origin.marks & SWVI_CHANGED);
    swvi_json *json = swvi_gltf_out_open(
        out, GLTF_OUT_ANIMATIONS,
        swvi_gltf_out_claim(out, GLTF_OUT_ANIMATIONS, swvi_gltf_origin_index(origin)));
    GLTF_CARRY_BUT(json, self->source, "samplers", "channels", is_renamed ? "name" : NULL);
    swvi_gltf_out_name(json, is_renamed ? self->animation->name : NULL);
    swvi_json_begin_array(json, "samplers");
    for (size_t s = 0; s < self->sampler_count; s++)
        write_sampler(json, self, &self->samplers[s]);
    swvi_json_end_array(json);
    swvi_json_begin_array(json, "channels");
    for (size_t c = 0; c < self->count; c++)
        write_channel(json, self, &self->channels[c]);
    swvi_json_end_array(json);
    swvi_gltf_out_close(out, GLTF_OUT_ANIMATIONS);
}

/* The source's channels keep their order, and come first. */
static void list(recorder *self, swvi_plain_track track)
{
    const size_t later =
        swvi_gltf_length(swvi_gltf_member(self->source, "channels"), GLTF_ARRAY) + 1;
    self->channels[self->count] = (channel){
        track, .rank = track.origin.number > 0 ? track.origin.number : later + self->count};
    self->count++;
}

static int by_rank(const void *left, const void *right)
{
    const channel *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Its keys have the new unit, and need the scale of the material's mesh instead. */
static swv_status scale_thickness(swvi_plain_track *track, recorder *self, size_t material)
{
    const gltf_writer *writer = self->writer;
    swv_sampler_d *keys = &track->sampler;
    const double scale = material < swvi_gltf_source_count(&writer->out, GLTF_OUT_MATERIALS)
                             ? writer->meshes.looks.scales[material]
                             : 0;
    if (scale == 0 || scale == writer->out.length_factor)
        return SWV_OK;
    const size_t count = keys->count * swvi_sampler_parts(keys) * swvi_sampler_width(keys);
    double *values = SWVI_ARENA_NEW(&self->arena, double, count);
    for (size_t i = 0; values && i < count; i++)
        values[i] = keys->values[i] * scale / writer->out.length_factor;
    keys->values = values;
    track->origin.marks |= SWVI_CHANGED;
    return values ? SWV_OK : SWV_ERR_MEMORY;
}

/* For a track that drives no node's transform. It goes with the node that its channel names. */
static swv_status list_by_channel(recorder *self, swvi_plain_track track)
{
    const gltf_writer *writer = self->writer;
    gltf_channel_target target;
    SWVI_TRY(swvi_gltf_read_channel_target(
        &target, writer->out.source,
        swvi_gltf_member(source_channel(self, track.origin), "target")));
    SWVI_TRY(scale_thickness(&track, self, target.thickens));
    track.target = target.owner != GLTF_NONE ? writer->node_of[target.owner] : GLTF_OUT_NONE;
    if (target.owner == GLTF_NONE || track.target != GLTF_OUT_NONE)
        list(self, track);
    return SWV_OK;
}

/* In glTF, a weight belongs to each node whose mesh it changes. */
static swv_status list_joined_weights(recorder *self)
{
    const gltf_writer *writer = self->writer;
    for (size_t i = 0; i < self->reach.nodes.count; i++) {
        swvi_plain_track track = {.target = self->reach.nodes.items[i]};
        if (writer->nodes[track.target].mesh == GLTF_OUT_NONE)
            continue;
        const swv_status status = swvi_morph_keys(&track.sampler, &self->arena, self->animation,
                                                  swv_scene_node_mesh(writer->scene, track.target),
                                                  writer->conversion->weight_tolerance);
        if (status == SWV_ERR_NOT_FINITE)
            return swvi_fail(writer->out.report, status, NULL,
                             "node \"%.*s\": a morph weight is too large for a float",
                             SWVI_SHOW_STRING(writer->scene->nodes.names[track.target]));
        SWVI_TRY(status);
        if (track.sampler.count > 0)
            list(self, track);
    }
    return SWV_OK;
}

static swv_status list_channels(recorder *self)
{
    const swv_animation *animation = self->animation;
    for (size_t i = 0; i < animation->plain_track_count; i++) {
        const swvi_plain_track *track = &animation->plain_tracks[i];
        if (!swvi_sets_weights(track))
            list(self, *track);
        else if (track->origin.number != 0)
            SWVI_TRY(list_by_channel(self, *track));
    }
    for (size_t i = 0; i < animation->other_track_count; i++) {
        const swvi_plain_track *track = &animation->other_tracks[i].keys;
        if (track->origin.number != 0) {
            SWVI_TRY(list_by_channel(self, *track));
        } else {
            list(self, *track);
            self->channels[self->count - 1].is_new_switch = true;
        }
    }
    SWVI_TRY(list_joined_weights(self));
    if (self->count == 0 &&
        animation->scene->nodes.count > 0) /* glTF has no animation without a track */
        list(self, (swvi_plain_track){
                       .sampler = {&animation->start,
                                   (const double *)&animation->scene->nodes.trs->translation,
                                   sizeof(swv_vec3_d), 1, SWV_TRACK_TRANSLATION,
                                   SWV_INTERPOLATION_LINEAR}});
    swvi_sort(self->channels, self->count, sizeof *self->channels, by_rank);
    return SWV_OK;
}

/* glTF ends an animation with its last key. So if no track lasts, the first gets one more. */
static swv_status reach_the_end(recorder *self)
{
    for (size_t c = 0; c < self->count; c++) {
        const swv_sampler_d *keys = &self->channels[c].track.sampler;
        if (keys->times[keys->count - 1] >= self->animation->end - 2 * SWVI_SAME_TIME)
            return SWV_OK;
    }
    swv_sampler_d *keys = &self->channels->track.sampler;
    const size_t width = swvi_sampler_width(keys), parts = swvi_sampler_parts(keys),
                 count = keys->count;
    const size_t last = (count * parts - 1 - parts / 2) * width;
    double *times = swvi_arena_copy(&self->arena, keys->times, count, count + 1, sizeof *times);
    double *values = swvi_arena_zeroed(&self->arena, count + 1, parts * keys->values_stride);
    if (!times || !values)
        return SWV_ERR_MEMORY;
    times[count] = self->animation->end;
    memcpy(values, keys->values, (last + width) * sizeof *values);
    memcpy(values + last + parts * width, values + last, keys->values_stride);
    *keys = (swv_sampler_d){times,     values,     keys->values_stride,
                            count + 1, keys->kind, keys->interpolation};
    self->channels->track.origin.marks |= SWVI_CHANGED | SWVI_RETIMED;
    return SWV_OK;
}

static swv_status record(recorder *self, const swv_animation *animation)
{
    const bool joins_weights = animation->blend_channel_count > 0 &&
                               animation->blend_channels->plain_tracks->origin.number == 0;
    (void)swvi_reach_find(&self->reach, joins_weights ? animation : NULL, SIZE_MAX);
    const size_t room =
        animation->plain_track_count + animation->other_track_count + self->reach.nodes.count + 1;
    self->animation = animation;
    self->source = swvi_gltf_source_item(&self->writer->out, GLTF_OUT_ANIMATIONS,
                                         swvi_gltf_origin_index(animation->origin));
    self->count = self->sampler_count = 0;
    self->channels = SWVI_ARENA_NEW(&self->arena, channel, room);
    self->samplers = SWVI_ARENA_NEW(&self->arena, sampler, room);
    if (!self->channels || !self->samplers ||
        !swvi_map_init(&self->sampler_numbers, &self->arena, room))
        return SWV_ERR_MEMORY;
    SWVI_TRY(list_channels(self));
    if (self->count == 0)
        return SWV_OK;
    SWVI_TRY(reach_the_end(self));
    for (size_t c = 0; c < self->count; c++)
        SWVI_TRY(add_sampler(self, &self->channels[c]));
    write_animation(self);
    return SWV_OK;
}

static swv_status record_all(recorder *self, swvi_progress *progress)
{
    gltf_out *out = &self->writer->out;
    const swvi_animations *animations = &self->writer->scene->animations;
    SWVI_TRY(swvi_reach_init(&self->reach, &out->arena, self->writer->scene, SWVI_ALL_DEFORMERS));
    for (size_t i = 0; i < animations->count; i++) {
        swvi_arena_release(&self->arena);
        SWVI_TRY(record(self, &animations->items[i]));
        SWVI_TRY(swvi_progress_add(progress, GLTF_NODE_WORK, out->report));
    }
    swvi_gltf_out_end_run(out, &self->run);
    return SWV_OK;
}

swv_status swvi_gltf_out_animations(gltf_writer *writer, swvi_progress *progress)
{
    swvi_heap *heap = writer->out.arena.heap;
    recorder self = {.writer = writer,
                     .times = {.heap = heap, .item_size = sizeof(double)},
                     .arena = {.heap = heap}};
    const swv_status status =
        writer->scene->animations.count > 0 ? record_all(&self, progress) : SWV_OK;
    swvi_array_release(&self.times);
    swvi_arena_release(&self.arena);
    return status;
}
