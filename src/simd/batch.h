/* What every *.batch.c file needs: the loop over a batch, and loads and stores that own the packed,
 * strided, broadcast and tail cases, so that a kernel is only its mathematics. */
#ifndef SWIVEL_SIMD_BATCH_H
#define SWIVEL_SIMD_BATCH_H

#include "simd/dispatch.h"
#include "simd/lane_transpose.h"

/* One step of a batch: `live` items from `first` on. Only the last step has fewer than LANE_COUNT.
 * Its spare lanes repeat the last item, so they load nothing foreign and store nothing new. */
typedef struct {
    size_t first, live;
} lane_step;

/* The step that starts at `first`, for a loop in which one body serves the tail too. */
LANE_INLINE lane_step step_from(size_t first, size_t count)
{
    return (lane_step){first, count - first < LANE_COUNT ? count - first : LANE_COUNT};
}

/* Runs the body for each step `at` of a batch. The tail gets its own copy of the body, so that the
 * main loop knows that its steps are full. */
#define FOR_LANES(at, count, ...)                                                                  \
    do {                                                                                           \
        const size_t tail_first = (count) - (count) % LANE_COUNT;                                  \
        for (size_t step_first = 0; step_first < tail_first; step_first += LANE_COUNT) {           \
            const lane_step at = {step_first, LANE_COUNT};                                         \
            __VA_ARGS__                                                                            \
        }                                                                                          \
        if (tail_first < (count)) {                                                                \
            const lane_step at = {tail_first, (count) % LANE_COUNT};                               \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

/* The same with `value = prepare` ahead of the body, and evaluated one step early. Where `prepare`
 * is one long chain of dependent operations, the processor then has the body to do meanwhile. */
#define FOR_LANES_AHEAD(at, count, type, value, prepare, ...)                                      \
    do {                                                                                           \
        const size_t tail_first = (count) - (count) % LANE_COUNT;                                  \
        if (tail_first > 0) {                                                                      \
            lane_step at = {0, LANE_COUNT};                                                        \
            type value = prepare;                                                                  \
            for (size_t step_first = 0; step_first < tail_first; step_first += LANE_COUNT) {       \
                at.first =                                                                         \
                    step_first + LANE_COUNT < tail_first ? step_first + LANE_COUNT : step_first;   \
                const type next_value = prepare;                                                   \
                at.first = step_first;                                                             \
                __VA_ARGS__                                                                        \
                value = next_value;                                                                \
            }                                                                                      \
        }                                                                                          \
        if (tail_first < (count)) {                                                                \
            const lane_step at = {tail_first, (count) % LANE_COUNT};                               \
            const type value = prepare;                                                            \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

/* The address of the item in lane k. */
LANE_INLINE void *step_item(const void *base, size_t stride, lane_step at, size_t k)
{
    return item_at(item_at(base, stride, at.first), stride, k < at.live ? k : at.live - 1);
}

LANE_INLINE lane_items step_items(const void *base, size_t stride, lane_step at)
{
    lane_items items;
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++)
        items.item[k] = step_item(base, stride, at, k);
    return items;
}

LANE_INLINE bool step_is_packed(int count, size_t stride, lane_step at)
{
    return at.live == LANE_COUNT && __builtin_expect(stride == (size_t)count * sizeof(real), 1);
}

/* Loads the first `count` reals of each item of the step, one lane for each. */
LANE_INLINE void lane_load_fields(lane *fields, int count, const void *base, size_t stride,
                                  lane_step at)
{
    if (count == 1 && step_is_packed(1, stride, at)) {
        memcpy(fields, step_item(base, sizeof(real), at, 0), sizeof(lane));
    } else if (count == 3 && step_is_packed(3, stride, at)) {
        gather_packed_triples(fields, step_item(base, 3 * sizeof(real), at, 0));
    } else {
        const lane_items items = step_items(base, stride, at);
        lane_gather(fields, count, &items);
    }
}

LANE_INLINE void lane_store_fields(void *base, size_t stride, lane_step at, const lane *fields,
                                   int count)
{
    if (count == 1 && step_is_packed(1, stride, at)) {
        memcpy(step_item(base, sizeof(real), at, 0), fields, sizeof(lane));
    } else if (count == 3 && step_is_packed(3, stride, at)) {
        scatter_packed_triples(step_item(base, 3 * sizeof(real), at, 0), fields);
    } else {
        const lane_items items = step_items(base, stride, at);
        lane_scatter(&items, fields, count);
    }
}

/* Defines load_NAME and store_NAME between arrays of `item_type` and `lane_type`, a struct that
 * has a lane for each of its leading reals. */
#define LANE_LOAD_AND_STORE(name, lane_type, item_type)                                            \
    typedef union {                                                                                \
        lane_type value;                                                                           \
        lane fields[sizeof(lane_type) / sizeof(lane)];                                             \
    } name##_fields;                                                                               \
    LANE_INLINE lane_type load_##name(const item_type *base, size_t stride, lane_step at)          \
    {                                                                                              \
        name##_fields both;                                                                        \
        lane_load_fields(both.fields, sizeof both / sizeof(lane), base, stride, at);               \
        return both.value;                                                                         \
    }                                                                                              \
    LANE_INLINE void store_##name(item_type *base, size_t stride, lane_step at, lane_type value)   \
    {                                                                                              \
        const name##_fields both = {value};                                                        \
        lane_store_fields(base, stride, at, both.fields, sizeof both / sizeof(lane));              \
    }

LANE_LOAD_AND_STORE(real, lane, real)

#endif
