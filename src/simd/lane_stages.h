/* Loops for a formula that waits on itself. A processor overlaps only so many operations, so
 * several short chains beat one long one. These run each part over a few steps before the next.
 * `prepare` is evaluated once for each step, in order, so it may move through an earlier stage. */
#ifndef SWIVEL_SIMD_LANE_STAGES_H
#define SWIVEL_SIMD_LANE_STAGES_H

#include "simd/lane_step.h"

enum { STAGED_STEPS = LANE_BITS == 128 ? 16 : 8 };

LANE_INLINE lane_range stage_from(size_t first, lane_range items, int steps)
{
    const size_t most = first + (size_t)steps * LANE_COUNT;
    return (lane_range){first, most < items.end ? most : items.end, items.whole};
}

/* For each `stage` of a range, which has up to so many steps: keeps `*value++ = prepare` for each
 * step `at`, and then runs the last argument with `value` back at the first. That may be another of
 * these loops. */
#define IN_STAGES(steps, stage, at, items, type, value, prepare, ...)                              \
    for (lane_range stage = stage_from((items).first, items, steps); stage.first < (items).end;    \
         stage = stage_from(stage.end, items, steps)) {                                            \
        type value##_kept[STAGED_STEPS], *value = value##_kept;                                    \
        FOR_LANES (at, stage)                                                                      \
            *value++ = prepare;                                                                    \
        value = value##_kept;                                                                      \
        __VA_ARGS__                                                                                \
    }

/* FOR_LANES in two loops: one that keeps `*value = prepare`, and one for the body. */
#define FOR_LANES_STAGED(...) FOR_LANES_STAGED_BY(STAGED_STEPS, __VA_ARGS__)
#define FOR_LANES_STAGED_BY(steps, at, items, type, value, prepare, ...)                           \
    IN_STAGES(                                                                                     \
        steps, stage, at, items, type, value, prepare, FOR_LANES (at, stage) {                     \
            __VA_ARGS__                                                                            \
            value++;                                                                               \
        })

/* The same for a cut that is known to pay only below 512 bits. */
#if LANE_BITS < 512
#define FOR_NARROW_LANES_STAGED FOR_LANES_STAGED
#else
#define FOR_NARROW_LANES_STAGED(at, items, type, value, prepare, ...)                              \
    FOR_LANES (at, items) {                                                                        \
        const type value##_now = prepare, *value = &value##_now;                                   \
        __VA_ARGS__                                                                                \
    }
#endif

/* FOR_LANES_STAGED where the body is `store(out, out_stride, at, finish)`, with the batch's own
 * `out`. With 128 bits `finish` gets a loop of its own, in which two steps fill each other's waits.
 * It should have no branch. */
#if LANE_BITS == 128
#define STORE_STAGED(store, at, items, type, value, prepare, finish)                               \
    IN_STAGES(STAGED_STEPS, stage, at, items, type, value, prepare, {                              \
        const size_t steps = (stage.end - stage.first + LANE_COUNT - 1) / LANE_COUNT;              \
        if (steps % 2 != 0)                                                                        \
            value[steps] = value[steps - 1];                                                       \
        __typeof__(finish) finished[STAGED_STEPS], *result = finished;                             \
        for (; result < finished + steps; value++) {                                               \
            *result++ = finish;                                                                    \
            value++;                                                                               \
            *result++ = finish;                                                                    \
        }                                                                                          \
        result = finished;                                                                         \
        FOR_LANES (at, stage)                                                                      \
            store(out, out_stride, at, *result++);                                                 \
    })
#else
#define STORE_STAGED(store, at, items, type, value, prepare, finish)                               \
    FOR_LANES_STAGED(at, items, type, value, prepare, store(out, out_stride, at, finish);)
#endif

#endif
