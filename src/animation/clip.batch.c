#include "animation/clip.h"

#define MOST_LANES SWV_BLOCK_WIDTH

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

/* A straight blend of two rotations lags slerp before the middle and leads it after. Adding `bend`
 * times their squared distance to the share undoes that, up to the fifth power of the angle. */
LANE_INLINE cursor cursor_at(const clip_r *clip, const clip_channel *channel, real time)
{
    const real *times = item_at(clip, 1, channel->times);
    const size_t frame = key_before(times, channel->count, time);
    const size_t next = frame + 1 < channel->count;
    const real share = next ? (time - times[frame]) / (times[frame + 1] - times[frame]) : 0;
    const real bend = share * (1 - share) * (1 - 2 * share) * ((real)1 / 6);
    return (cursor){channel->times, frame, next, lane_splat(share), lane_splat(bend)};
}

LANE_INLINE void blend_vectors(block_row *out, const block_row *from, const block_row *to,
                               cursor at)
{
    LANE_UNROLL
    for (size_t slot = 0; slot < SWV_BLOCK_WIDTH; slot += LANE_COUNT) {
        const lane_vec3 start = rows_load(from, slot);
        rows_store(out, slot, vec3_madd(vec3_sub(rows_load(to, slot), start), at.share, start));
    }
}

LANE_INLINE void blend_rotations(block_row *out, const block_row *from, const block_row *to,
                                 cursor at)
{
    for (size_t slot = 0; slot < SWV_BLOCK_WIDTH; slot += LANE_COUNT) {
        const lane_quat start = quat_rows_load(from, slot);
        const lane_quat chord = quat_sub(quat_rows_load(to, slot), start);
        const lane share = lane_madd(quat_dot(chord, chord), at.bend, at.share);
        quat_rows_store(out, slot, quat_to_unit(quat_madd(chord, share, start)));
    }
}

LANE_INLINE void copy_rows(block_row *out, const block_row *rows, size_t count)
{
    LANE_UNROLL
    for (size_t i = 0; i < count * SWV_BLOCK_WIDTH; i += LANE_COUNT)
        lane_store((real *)out + i, lane_load((const real *)rows + i));
}

KERNEL(swvi_sample_blocks, ARG(trs_block_r *, pose), ARG(const clip_r *, clip), ARG(real, time),
       ARG(size_t, first), ARG(size_t, count))
{
    const size_t blocks = SWV_BLOCKS(clip->joint_count);
    cursor at = {0};
    LANE_UNROLL
    for (size_t kind = 0; kind < CLIP_KINDS; kind++) {
        const size_t width = kind == SWV_TRACK_ROTATION ? 4 : 3;
        const clip_channel *channel = &clip->channels[kind * blocks + first];
        for (trs_block_r *block = pose; block < pose + count; block++, channel++) {
            block_row *out = kind == SWV_TRACK_ROTATION ? block->rotation
                             : kind == SWV_TRACK_SCALE  ? block->scale
                                                        : block->translation;
            const block_row *rows = item_at(clip, 1, channel->frames);
            if (channel->count == 1) {
                copy_rows(out, rows, width);
                continue;
            }
            if (channel->times != at.times)
                at = cursor_at(clip, channel, time);
            rows += at.frame * width;
            if (kind == SWV_TRACK_ROTATION)
                blend_rotations(out, rows, rows + at.next * width, at);
            else
                blend_vectors(out, rows, rows + at.next * width, at);
        }
    }
}
