/* Baked keys as a clip of the core's, in either precision. */
#include <swivel/cast.h>

#include <math.h>

#include "scene/keys/baked_keys.h"
#include "support/report.h"

static swv_status gather_tracks(swv_clip_source_d *source, swvi_arena *arena,
                                const swv_baked_keys *keys, const uint32_t *nodes,
                                swvi_report *report)
{
    swv_joint_tracks_d *tracks = SWVI_ARENA_NEW(arena, swv_joint_tracks_d, source->joint_count);
    if (!tracks)
        return SWV_ERR_MEMORY;
    for (size_t joint = 0; joint < source->joint_count; joint++) {
        const size_t index = nodes ? nodes[joint] : joint;
        const swv_baked_node *node = swv_baked_keys_node(keys, index);
        if (!node)
            return swvi_fail(report, SWV_ERR_INDEX, NULL, "joint %zu: there is no node %zu", joint,
                             index);
        if (swv_baked_keys_part(keys, index, SWV_BAKED_OUTER))
            return swvi_fail(report, SWV_ERR_UNSUPPORTED, NULL,
                             "node %zu shears, which one joint cannot: bake the result of "
                             "swv_scene_convert, which adds a helper node",
                             index);
        tracks[joint] = (swv_joint_tracks_d){node->translation, node->rotation, node->scale};
    }
    source->tracks = tracks;
    return SWV_OK;
}

static double distance_from_frame(const swv_baked_keys *keys, double time)
{
    return fabs(remainder((time - keys->frame_origin) * keys->frame_rate, 1));
}

/* Of two keys at one time the later plays, so a jump just after a frame must not round onto it. */
static void round_times(float *out, const swv_track_d *track, const swv_baked_keys *keys)
{
    const double *times = track->times;
    swv_cast_n_f(out, 0, times, 0, 1, track->count);
    for (size_t i = 1; i < track->count; i++) {
        if (out[i] > out[i - 1])
            continue;
        const bool is_late =
            distance_from_frame(keys, times[i]) > distance_from_frame(keys, times[i - 1]);
        out[i] = is_late ? nextafterf(out[i - 1], INFINITY) : out[i - 1];
    }
}

static bool round_track(swv_track_f *out, swvi_arena *arena, const swv_track_d *track,
                        const swv_baked_keys *keys)
{
    const size_t numbers = track->count * swv_track_width(track->kind);
    *out = (swv_track_f){SWVI_ARENA_NEW(arena, float, track->count),
                         SWVI_ARENA_NEW(arena, float, numbers), track->count, track->kind,
                         track->stepped};
    if (!out->times || !out->values)
        return false;
    round_times(out->times, track, keys);
    swv_cast_n_f(out->values, 0, track->values, 0, 1, numbers);
    return true;
}

static swv_status prepare_floats(void *out, size_t *size, const swv_clip_source_d *exact,
                                 swvi_arena *arena, const swv_baked_keys *keys)
{
    swv_joint_tracks_f *tracks = SWVI_ARENA_NEW(arena, swv_joint_tracks_f, exact->joint_count);
    if (!tracks)
        return SWV_ERR_MEMORY;
    for (size_t joint = 0; joint < exact->joint_count; joint++) {
        const swv_joint_tracks_d *from = &exact->tracks[joint];
        if (!round_track(&tracks[joint].translation, arena, &from->translation, keys) ||
            !round_track(&tracks[joint].rotation, arena, &from->rotation, keys) ||
            !round_track(&tracks[joint].scale, arena, &from->scale, keys))
            return SWV_ERR_MEMORY;
    }
    const swv_clip_source_f source = {tracks, NULL, exact->joint_count, (float)exact->duration};
    const size_t room = *size;
    *size = swv_clip_size_f(&source);
    return out || *size == 0 ? swv_prepare_clip_f(out, room, &source) : SWV_OK;
}

static swv_status prepare_doubles(void *out, size_t *size, const swv_clip_source_d *source,
                                  swvi_arena *arena, const swv_baked_keys *keys)
{
    (void)arena;
    (void)keys;
    const size_t room = *size;
    *size = swv_clip_size_d(source);
    return out || *size == 0 ? swv_prepare_clip_d(out, room, source) : SWV_OK;
}

static swv_status make_clip(__typeof__(prepare_floats) *prepare, void *out, size_t *size,
                            const swv_baked_keys *keys, const uint32_t *nodes, size_t joint_count,
                            swv_error *error)
{
    swvi_report report = {.error = error};
    if (!size || !keys)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "the size or the keys are NULL");
    swvi_heap heap = keys->heap;
    swvi_arena arena = {.heap = &heap};
    swv_clip_source_d source = {.joint_count = joint_count, .duration = keys->duration};
    size_t needed = out ? *size : 0;
    swv_status status = gather_tracks(&source, &arena, keys, nodes, &report);
    if (status == SWV_OK) {
        status = prepare(out, &needed, &source, &arena, keys);
        if (status != SWV_OK && status != SWV_ERR_MEMORY)
            (void)swvi_fail(&report, status, NULL, "cannot prepare the clip: %s",
                            swv_status_text(status));
    }
    swvi_arena_release(&arena);
    if (status == SWV_OK || status == SWV_ERR_CAPACITY)
        *size = needed;
    return status == SWV_ERR_MEMORY ? swvi_heap_fail(&heap, &report) : status;
}

swv_status swv_baked_keys_clip_f(swv_clip_f *out, size_t *size, const swv_baked_keys *keys,
                                 const uint32_t *nodes, size_t joint_count, swv_error *error)
{
    return make_clip(prepare_floats, out, size, keys, nodes, joint_count, error);
}

swv_status swv_baked_keys_clip_d(swv_clip_d *out, size_t *size, const swv_baked_keys *keys,
                                 const uint32_t *nodes, size_t joint_count, swv_error *error)
{
    return make_clip(prepare_doubles, out, size, keys, nodes, joint_count, error);
}
