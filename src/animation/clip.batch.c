#include "animation/clip.h"

#include "animation/key_search.h"
#include "math/quat/quat_lanes.h"
#include "transform/block_lanes.h"

/* Where a time lies among some frames. */
typedef struct {
    size_t times; /* whose, as in a channel */
    size_t frame; /* the last at or before the time */
    size_t next;  /* 1, or 0 if there is none after it */
    lane share, bend;
} cursor;

/* Evenly spaced frames need no search, and the processor loads them while it checks the guess. */
LANE_INLINE size_t frame_before(const clip_channel *channel, const real *times, real time)
{
    const real place = time * channel->rate;
    const size_t guess = place < (real)0x1p30 ? (size_t)(int32_t)place : 0;
    if (LIKELY(guess + 1 < channel->count && times[guess] <= time && time < times[guess + 1]))
        return guess;
    return key_before(times, channel->count, time);
}

/* A straight blend of two rotations lags slerp before the middle and leads it after. Adding `bend`
 * times their squared distance to the share undoes that, up to the fifth power of the angle. */
LANE_INLINE cursor cursor_at(const clip_r *clip, const clip_channel *channel, real time, real slack)
{
    const real *times = item_at(clip, 1, channel->times);
    const size_t frame = frame_before(channel, times, time + slack);
    const size_t next = frame + 1 < channel->count;
    const real passed = time > times[frame] ? time - times[frame] : 0;
    const real share = next ? passed / (times[frame + 1] - times[frame]) : 0;
    const real bend = share * (1 - share) * (1 - 2 * share) * ((real)1 / 6);
    return (cursor){channel->times, frame, next, lane_splat(share), lane_splat(bend)};
}

LANE_INLINE void load_frame(lane *rows, int width, const real *frame)
{
    LANE_UNROLL
    for (int i = 0; i < width; i++)
        rows[i] = lane_load(frame + i * GROUP);
}

/* Three rows of a vector, or four of a rotation. */
LANE_INLINE void blend_frames(lane *rows, int width, const real *frame, cursor at)
{
    quat_fields from = {0}, to = {0};
    load_frame(from.fields, width, frame);
    load_frame(to.fields, width, frame + at.next * (size_t)width * GROUP);
    const lane_quat chord = quat_sub(to.value, from.value);
    const lane share = width == 4 ? lane_madd(quat_dot(chord, chord), at.bend, at.share) : at.share;
    quat_fields result = {quat_madd(chord, share, from.value)};
    if (width == 4)
        result.value = quat_to_unit(result.value);
    LANE_UNROLL
    for (int i = 0; i < width; i++)
        rows[i] = result.fields[i];
}

typedef struct {
    const clip_r *clip;
    real time, slack;
    cursor cursor; /* among the times of the last channel that moved */
} sampling;

/* Stores `width` rows of a group, from `first_row` on: a frame's own, or its blend with the next.
 */
LANE_INLINE void store_group(trs_block_r *pose, size_t count, int first_row, int width,
                             const real *frame, const cursor *between)
{
    LANE_UNROLL
    for (size_t slot = 0; slot < GROUP; slot += LANE_COUNT) {
        if (slot >= SWV_BLOCK_WIDTH && count <= SWV_BLOCK_WIDTH)
            break;
        lane rows[4];
        if (between)
            blend_frames(rows, width, frame + slot, *between);
        else
            load_frame(rows, width, frame + slot);
        store_rows_of(pose, (lane_step){slot, count}, first_row, rows, width);
    }
}

LANE_INLINE void sample_channel(trs_block_r *pose, size_t count, sampling *s,
                                const clip_channel *channel, int first_row, int width)
{
    const real *frames = item_at(s->clip, 1, channel->frames);
    if (channel->count == 1) {
        store_group(pose, count, first_row, width, frames, NULL);
        return;
    }
    if (UNLIKELY(channel->times != s->cursor.times))
        s->cursor = cursor_at(s->clip, channel, s->time, s->slack);
    store_group(pose, count, first_row, width, frames + s->cursor.frame * (size_t)width * GROUP,
                &s->cursor);
}

KERNEL(swvi_sample_joints, ARG(trs_block_r *, pose), ARG(const clip_r *, clip), ARG(real, time),
       ARG(real, slack), ARG(size_t, first), ARG(size_t, count))
{
    sampling s = {.clip = clip, .time = time, .slack = slack};
    const clip_channel *channels = &clip->channels[first / GROUP * CLIP_KINDS];
    for (size_t done = 0; done < count; done += GROUP, channels += CLIP_KINDS) {
        trs_block_r *blocks = pose + done / SWV_BLOCK_WIDTH;
        sample_channel(blocks, count - done, &s, &channels[SWV_TRACK_TRANSLATION], TRANSLATION_ROW,
                       3);
        sample_channel(blocks, count - done, &s, &channels[SWV_TRACK_ROTATION], ROTATION_ROW, 4);
        sample_channel(blocks, count - done, &s, &channels[SWV_TRACK_SCALE], SCALE_ROW, 3);
    }
}
