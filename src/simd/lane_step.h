/* The loop over a batch, and loads and stores that own the packed, strided, repeated and tail
 * cases.
 */
#ifndef SWIVEL_SIMD_LANE_STEP_H
#define SWIVEL_SIMD_LANE_STEP_H

#include "simd/lane_packed.h"

/* One step of a batch: `live` items from `first` on. Only the last step has fewer than LANE_COUNT.
 * Its spare lanes repeat the last item, so they load nothing foreign and store nothing new. */
typedef struct {
    size_t first, live;
} lane_step;

static const lane_step WHOLE_STEP = {0, LANE_COUNT};

typedef struct {
    size_t first, end;
    bool whole; /* a constant: there is no short step */
} lane_range;

LANE_INLINE lane_range items_between(size_t first, size_t end)
{
    return (lane_range){first, end, false};
}

/* As many of `count` items as make whole steps. */
LANE_INLINE lane_range whole_steps(size_t count)
{
    return (lane_range){0, count - count % LANE_COUNT, true};
}

LANE_INLINE lane_step step_from(size_t first, lane_range items)
{
    const size_t left = items.end - first;
    return (lane_step){first, items.whole || left >= LANE_COUNT ? LANE_COUNT : left};
}

/* The plainer test for whole steps lets the compiler drop the counter. */
LANE_INLINE bool step_fits(lane_step at, lane_range items)
{
    return items.whole ? at.first < items.end : at.first + at.live <= items.end;
}

/* Runs the next statement for each step `at` of a range. The inner loop takes the whole steps and
 * then the tail, so one copy serves both, and still works out the items' offsets beforehand. */
#define FOR_LANES(at, items)                                                                       \
    for (lane_step at = step_from((items).first, items); at.first < (items).end;                   \
         at = step_from(at.first, items))                                                          \
        for (; step_fits(at, items); at.first += at.live)

/* For work that goes item by item. */
#define FOR_ITEMS(index, items)                                                                    \
    _Pragma("GCC unroll 2") for (size_t index = (items).first; index < (items).end; index++)

/* The address of the item in lane k. */
LANE_INLINE void *step_item(const void *base, size_t stride, lane_step at, size_t k)
{
    if (at.live == 0)
        __builtin_unreachable();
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
    return moves_packed(count) && stride == (size_t)count * sizeof(real) &&
           (LANE_MASKS_TAILS || at.live == LANE_COUNT);
}

/* Loads the first `count` reals of each item of the step, one lane for each. */
LANE_INLINE void lane_load_fields(lane *fields, int count, const void *base, size_t stride,
                                  lane_step at)
{
    if (step_is_packed(count, stride, at)) {
        packed_load(fields, count, item_at(base, (size_t)count * sizeof(real), at.first), at.live);
    } else {
        const lane_items items = step_items(base, stride, at);
        lane_gather(fields, count, &items);
    }
}

LANE_INLINE void lane_store_fields(void *base, size_t stride, lane_step at, const lane *fields,
                                   int count)
{
    if (step_is_packed(count, stride, at)) {
        packed_store(item_at(base, (size_t)count * sizeof(real), at.first), at.live, fields, count);
    } else {
        const lane_items items = step_items(base, stride, at);
        lane_scatter(&items, fields, count);
    }
}

/* For how many of the step's own items the mask holds. */
LANE_INLINE size_t count_items(lane_mask mask, lane_step at)
{
    return (size_t)__builtin_popcount(lane_mask_items(mask) & ((1U << at.live) - 1));
}

/* Items that the quick formula cannot do are redone one by one into `held`, before the step is
 * stored, since its output may be their input. This then puts those that are `marked` in place. */
LANE_COLD void put_back(void *out, size_t stride, lane_step at, unsigned marked, const void *held,
                        size_t size)
{
    for (size_t k = 0; k < at.live; k++) {
        if (marked >> k & 1)
            memcpy(step_item(out, stride, at, k), item_at(held, size, k), size);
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

typedef real real_r;
LANE_LOAD_AND_STORE(real, lane, real)

#endif
