/* Making a clip. The same walk over the keys first counts a channel's frames, and then writes them.
 */
#include <swivel/quat.h>
#include <swivel/trs.h>

#include "animation/clip.h"
#include "animation/key_bake_point.h"
#include "animation/key_search.h"
#include "math/finite.h"
#include "math/quat/quat_lanes.h"

typedef SWV_P(swv_clip_source) source_r;

enum { LINE = 64 };

/* The values of a group's joints at one time. */
typedef struct {
    key_point joints[GROUP];
} frame;

typedef struct {
    swv_track_kind kind;
    track_r tracks[GROUP]; /* with no keys where the value is constant */
    frame constants, last;
    real *frames, *times; /* NULL while counting */
    size_t count;
    real end; /* the time of the last frame */
} channel_walk;

static track_r track_of(const source_r *source, size_t joint, swv_track_kind kind)
{
    const SWV_P(swv_joint_tracks) *all = &source->tracks[joint];
    track_r track = kind == SWV_TRACK_ROTATION ? all->rotation
                    : kind == SWV_TRACK_SCALE  ? all->scale
                                               : all->translation;
    track.kind = kind;
    return track;
}

static key_point rest_of(const source_r *source, size_t joint, swv_track_kind kind)
{
    const trs_r rest = source->rest && joint < source->joint_count ? source->rest[joint]
                                                                   : SWV_P(swv_trs_identity)();
    if (kind == SWV_TRACK_ROTATION)
        return (key_point){.rotation = rest.rotation};
    return (key_point){.vector = kind == SWV_TRACK_SCALE ? rest.scale : rest.translation};
}

static key_point key_of(const track_r *track, size_t index)
{
    const size_t width = swv_track_width(track->kind);
    key_point key = {.rotation = {0, 0, 0, 0}};
    memcpy(key.numbers, track->values + index * width, width * sizeof(real));
    return key;
}

static bool are_equal(const key_point *a, const key_point *b, swv_track_kind kind)
{
    if (kind == SWV_TRACK_ROTATION)
        return quat_equals(quat_on_side_of(a->rotation, b->rotation), b->rotation);
    return a->vector.x == b->vector.x && a->vector.y == b->vector.y && a->vector.z == b->vector.z;
}

static bool is_constant(const track_r *track)
{
    for (size_t i = 1; i < track->count; i++) {
        const key_point first = key_of(track, 0), key = key_of(track, i);
        if (!are_equal(&first, &key, track->kind))
            return false;
    }
    return true;
}

static channel_walk begin_walk(const source_r *source, size_t group, swv_track_kind kind)
{
    channel_walk walk = {.kind = kind};
    for (size_t slot = 0; slot < GROUP; slot++) {
        const size_t joint = group * GROUP + slot;
        const track_r track =
            joint < source->joint_count ? track_of(source, joint, kind) : (track_r){0};
        walk.constants.joints[slot] =
            track.count > 0 ? key_of(&track, 0) : rest_of(source, joint, kind);
        if (!is_constant(&track))
            walk.tracks[slot] = track;
    }
    return walk;
}

/* What a track comes to as the time is approached, before any jump there. */
static void evaluate_before(key_point *value, const track_r *track, real time)
{
    const size_t before =
        key_before(track->times, track->count, REAL_MATH(nextafter)(time, -REAL_MAX));
    const size_t first = before + (track->times[before] < time);
    if (first < track->count && track->times[first] == time)
        *value = key_of(track, track->stepped ? before : first);
    else
        SWV_P(swv_track_evaluate)(value->numbers, track, time);
}

static frame frame_at(const channel_walk *walk, real time, bool before_jump)
{
    frame values = walk->constants;
    for (size_t slot = 0; slot < GROUP; slot++) {
        const track_r *track = &walk->tracks[slot];
        key_point *value = &values.joints[slot];
        if (before_jump && track->count > 0)
            evaluate_before(value, track, time);
        else
            SWV_P(swv_track_evaluate)(value->numbers, track, time);
        if (walk->kind == SWV_TRACK_ROTATION)
            value->rotation = quat_ensure_unit(value->rotation);
    }
    return values;
}

static void add_frame(channel_walk *walk, real time, frame values)
{
    const size_t width = swv_track_width(walk->kind);
    for (size_t slot = 0; slot < GROUP; slot++) {
        key_point *value = &values.joints[slot];
        if (walk->kind == SWV_TRACK_ROTATION)
            value->rotation = quat_on_side_of(value->rotation, walk->last.joints[slot].rotation);
        for (size_t row = 0; walk->frames && row < width; row++)
            walk->frames[(walk->count * width + row) * GROUP + slot] = value->numbers[row];
    }
    if (walk->times)
        walk->times[walk->count] = time;
    walk->last = values;
    walk->end = time;
    walk->count++;
}

/* The first key after the time in any track, or infinity. */
static real next_key(const channel_walk *walk, real time)
{
    real next = (real)INFINITY;
    for (const track_r *track = walk->tracks; track < walk->tracks + GROUP; track++) {
        if (track->count == 0)
            continue;
        size_t index = key_before(track->times, track->count, time);
        index += track->times[index] <= time;
        if (index < track->count)
            next = lane_min(next, track->times[index]);
    }
    return next;
}

/* Into how many parts the way from the last frame must be cut. */
static int parts_up_to(const channel_walk *walk, const frame *end)
{
    real angle = 0;
    for (size_t slot = 0; walk->kind == SWV_TRACK_ROTATION && slot < GROUP; slot++)
        angle = lane_max(angle, SWV_P(swv_quat_angle_between)(walk->last.joints[slot].rotation,
                                                              end->joints[slot].rotation));
    return 1 + (int)(angle / LONGEST_CLIP_TURN);
}

static bool frames_are_equal(const frame *a, const frame *b, swv_track_kind kind)
{
    for (size_t slot = 0; slot < GROUP; slot++) {
        if (!are_equal(&a->joints[slot], &b->joints[slot], kind))
            return false;
    }
    return true;
}

static void walk_keys(channel_walk *walk, real duration)
{
    walk->count = 0;
    walk->last = walk->constants;
    add_frame(walk, 0, frame_at(walk, 0, false));
    real time = 0;
    while (time < duration && isfinite(next_key(walk, time))) {
        const real end = lane_min(next_key(walk, time), duration);
        const frame arrival = frame_at(walk, end, true), departure = frame_at(walk, end, false);
        const int parts = parts_up_to(walk, &arrival);
        for (int part = 1; part < parts; part++) {
            const real within = time + (end - time) / (real)parts * (real)part;
            if (within < end)
                add_frame(walk, within, frame_at(walk, within, false));
        }
        add_frame(walk, end, arrival);
        if (!frames_are_equal(&arrival, &departure, walk->kind))
            add_frame(walk, end, departure);
        time = end;
    }
}

static swv_status check_track(const track_r *track, const key_point *rest)
{
    const size_t width = swv_track_width(track->kind);
    if (track->count == 0)
        return reals_are_finite(rest->numbers, width) ? SWV_OK : SWV_ERR_NOT_FINITE;
    if (!track->times || !track->values)
        return SWV_ERR_ARGUMENT;
    if (!reals_are_finite(track->times, track->count) ||
        !reals_are_finite(track->values, width * track->count))
        return SWV_ERR_NOT_FINITE;
    for (size_t i = 1; i < track->count; i++) {
        if (track->times[i] < track->times[i - 1])
            return SWV_ERR_UNSORTED;
    }
    return SWV_OK;
}

static swv_status find_duration(real *duration, const source_r *source)
{
    if (!source || (source->joint_count > 0 && !source->tracks) || source->duration < 0)
        return SWV_ERR_ARGUMENT;
    if (!isfinite(source->duration))
        return SWV_ERR_NOT_FINITE;
    real last = 0;
    for (size_t joint = 0; joint < source->joint_count; joint++) {
        for (swv_track_kind kind = 0; kind < CLIP_KINDS; kind++) {
            const track_r track = track_of(source, joint, kind);
            const key_point rest = rest_of(source, joint, kind);
            const swv_status status = check_track(&track, &rest);
            if (status != SWV_OK)
                return status;
            last = track.count > 0 ? lane_max(last, track.times[track.count - 1]) : last;
        }
    }
    *duration = source->duration > 0 ? source->duration : last;
    return SWV_OK;
}

static uint64_t whole_lines(uint64_t bytes)
{
    return (bytes + LINE - 1) / LINE * LINE;
}

/* With the times of the last channel that moves, a channel saves the search among them. */
static void share_times(clip_r *clip, clip_channel *channel, const clip_channel **moving)
{
    if (channel->count == 1)
        return;
    if (*moving && (*moving)->count == channel->count &&
        memcmp(item_at(clip, 1, (*moving)->times), item_at(clip, 1, channel->times),
               channel->count * sizeof(real)) == 0)
        channel->times = (*moving)->times;
    *moving = channel;
}

/* Returns the clip's size, and writes its channels unless it is NULL. */
static uint64_t lay_out(clip_r *clip, const source_r *source, real duration)
{
    const size_t groups = groups_of(source->joint_count);
    uint64_t size =
        whole_lines(sizeof *clip + (uint64_t)CLIP_KINDS * groups * sizeof(clip_channel));
    const clip_channel *moving = NULL;
    for (size_t i = 0; i < CLIP_KINDS * groups; i++) {
        channel_walk walk = begin_walk(source, i / CLIP_KINDS, (swv_track_kind)(i % CLIP_KINDS));
        walk_keys(&walk, duration);
        const uint64_t times_size = (uint64_t)walk.count * sizeof(real);
        const uint64_t frames_size = times_size * swv_track_width(walk.kind) * GROUP;
        if (clip) {
            clip->channels[i] =
                (clip_channel){(size_t)size, (size_t)(size + frames_size), walk.count,
                               walk.count > 1 ? (real)(walk.count - 1) / walk.end : 0};
            walk.frames = item_at(clip, 1, clip->channels[i].frames);
            walk.times = item_at(clip, 1, clip->channels[i].times);
            walk_keys(&walk, duration);
            share_times(clip, &clip->channels[i], &moving);
        }
        size += whole_lines(frames_size + times_size);
    }
    return size;
}

static swv_status measure(size_t *size, real *duration, const source_r *source)
{
    const swv_status status = find_duration(duration, source);
    if (status != SWV_OK)
        return status;
    const uint64_t needed = lay_out(NULL, source, *duration);
    *size = (size_t)needed;
    return *size == needed ? SWV_OK : SWV_ERR_LIMIT;
}

size_t SWV_P(swv_clip_size)(const source_r *source)
{
    size_t size = 0;
    real duration = 0;
    return measure(&size, &duration, source) == SWV_OK ? size : 0;
}

swv_status SWV_P(swv_prepare_clip)(clip_r *out, size_t size, const source_r *source)
{
    size_t needed = 0;
    real duration = 0;
    const swv_status status = measure(&needed, &duration, source);
    if (status != SWV_OK)
        return status;
    if (!out)
        return SWV_ERR_ARGUMENT;
    if (size < needed)
        return SWV_ERR_CAPACITY;
    memset(out, 0, needed);
    out->joint_count = source->joint_count;
    out->duration = duration;
    (void)lay_out(out, source, duration);
    return SWV_OK;
}
