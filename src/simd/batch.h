/* The definition of a batch, so that a kernel is only its mathematics:
 *
 *     BATCH(swv_quat_normalize_n, OUT(quat_r, out), IN(quat_r, q), COUNT)
 *     {
 *         FOR_LANES (at, items)
 *             store_quat(out, out_stride, at, quat_normalize(load_quat(q, q_stride, at)));
 *     }
 *
 * OUT and IN are an array and its stride, and ARG is any other parameter. In place of the count the
 * body has `items`, a lane_range that is never empty. It is built twice: for the whole steps of
 * packed arrays, with constant strides, and for everything else. */
#ifndef SWIVEL_SIMD_BATCH_H
#define SWIVEL_SIMD_BATCH_H

#include "simd/kernel.h"
#include "simd/lane_stages.h"

#define OUT(type, name) (ARRAY, type, name)
#define IN(type, name) (ARRAY, const type, name)
#define COUNT (ITEMS, size_t, count)

#define DECLARE_ARRAY(type, name) type *name, size_t name##_stride
#define DECLARE_ITEMS DECLARE_VALUE
#define PASS_ARRAY(type, name) name, name##_stride
#define PASS_ITEMS PASS_VALUE

#define BODY_VALUE DECLARE_VALUE
#define BODY_ARRAY DECLARE_ARRAY
#define BODY_ITEMS(type, name) lane_range items

/* The body's arguments, as they are or known to be packed. */
#define STRIDED_VALUE PASS_VALUE
#define STRIDED_ARRAY PASS_ARRAY
#define STRIDED_ITEMS(type, name) items
#define PACKED_VALUE PASS_VALUE
#define PACKED_ARRAY(type, name) name, ((void)name##_stride, sizeof *name)
#define PACKED_ITEMS STRIDED_ITEMS

#define SPACING_VALUE(type, name)                                                                  \
    {                                                                                              \
        0, 0                                                                                       \
    }
#define SPACING_ARRAY(type, name)                                                                  \
    {                                                                                              \
        sizeof *name, name##_stride                                                                \
    }
#define SPACING_ITEMS SPACING_VALUE

typedef struct {
    size_t size, stride;
} array_spacing;

typedef struct {
    bool packed;
    size_t item_bytes; /* over all arrays */
} batch_layout;

LANE_INLINE batch_layout layout_of(const array_spacing arrays[8])
{
    size_t gaps = 0, bytes = 0;
    LANE_UNROLL
    for (int i = 0; i < 8; i++) {
        gaps |= arrays[i].stride ^ arrays[i].size;
        bytes += arrays[i].size;
    }
    return (batch_layout){gaps == 0, bytes};
}

/* Whether lanes of half the width would be as quick: to them, half a step is a whole one. */
LANE_INLINE bool is_short(size_t count)
{
    return count <= LANE_COUNT / 2 ||
           (count < 6 * LANE_COUNT && count % LANE_COUNT == LANE_COUNT / 2);
}

/* The same for work that is mostly item by item. */
LANE_INLINE bool is_short_run(size_t count)
{
    return count < 48 || is_short(count);
}

/* The widest lanes gain little on strided arrays and nothing on short ones, so they hand those on.
 * What is left is packed, and only the lightest work needs a copy that knows of no tail. */
#if LANE_MASKS_TAILS
#define HAND_ON_IF(condition, name, ...)                                                           \
    do {                                                                                           \
        if (condition) {                                                                           \
            BUILD_OF(SWV_NARROW_TARGET, name)(__VA_ARGS__);                                        \
            return;                                                                                \
        }                                                                                          \
    } while (0)
#define BATCH_REST PACKED
#define WHOLE_STEPS_APART (layout.item_bytes <= 12 * sizeof(real))
#else
#define HAND_ON_IF(condition, name, ...) (void)0
#define BATCH_REST STRIDED
#define WHOLE_STEPS_APART layout.packed
#endif

/* Whether a body has packed arrays, in steps that move as whole registers. */
LANE_INLINE bool is_flat(lane_range items)
{
    return items.whole || LANE_MASKS_TAILS;
}

/* The rest has a function of its own, so that whole steps do not pay for its stack frame. */
#define BATCH_WITH(has_own_loop, name, ...)                                                        \
    LANE_INLINE void name##_body(LIST(BODY, __VA_ARGS__));                                         \
    LANE_APART void name##_rest(LIST(DECLARE, __VA_ARGS__), size_t first)                          \
    {                                                                                              \
        const lane_range items = items_between(first, count);                                      \
        name##_body(LIST(BATCH_REST, __VA_ARGS__));                                                \
    }                                                                                              \
    KERNEL(name, __VA_ARGS__)                                                                      \
    {                                                                                              \
        const batch_layout layout =                                                                \
            layout_of((const array_spacing[8]){LIST(SPACING, __VA_ARGS__)});                       \
        HAND_ON_IF(!layout.packed || is_short(count), name, LIST(PASS, __VA_ARGS__));              \
        const lane_range items = whole_steps(has_own_loop && WHOLE_STEPS_APART ? count : 0);       \
        if (items.end > 0)                                                                         \
            name##_body(LIST(PACKED, __VA_ARGS__));                                                \
        if (items.end < count)                                                                     \
            name##_rest(LIST(PASS, __VA_ARGS__), items.end);                                       \
    }                                                                                              \
    LANE_INLINE void name##_body(LIST(BODY, __VA_ARGS__))

#define BATCH(...) BATCH_WITH(true, __VA_ARGS__)

/* For a formula so long that its loads hardly count. It is built once, for any layout. */
#define LONG_BATCH(...) BATCH_WITH(false, __VA_ARGS__)

/* The whole batch for `to = formula(x...)`, with up to three arguments. Each of `to` and `x` is a
 * kind such as quat, which has a type quat_r, a load_quat and a store_quat. */
#define BATCH_OF(...) BATCH_PICK(__VA_ARGS__, 3, 2, 1, )(BATCH, __VA_ARGS__)
#define LONG_BATCH_OF(...) BATCH_PICK(__VA_ARGS__, 3, 2, 1, )(LONG_BATCH, __VA_ARGS__)
#define BATCH_PICK(name, formula, to, x, y, z, count, ...) BATCH_OF_##count

#define BATCH_OF_1(batch, name, formula, to, x)                                                    \
    batch(name, OUT(to##_r, out), IN(x##_r, a), COUNT)                                             \
        BATCH_LOOP(to, formula(load_##x(a, a_stride, at)))
#define BATCH_OF_2(batch, name, formula, to, x, y)                                                 \
    batch(name, OUT(to##_r, out), IN(x##_r, a), IN(y##_r, b), COUNT)                               \
        BATCH_LOOP(to, formula(load_##x(a, a_stride, at), load_##y(b, b_stride, at)))
#define BATCH_OF_3(batch, name, formula, to, x, y, z)                                              \
    batch(name, OUT(to##_r, out), IN(x##_r, a), IN(y##_r, b), IN(z##_r, c), COUNT)                 \
        BATCH_LOOP(to, formula(load_##x(a, a_stride, at), load_##y(b, b_stride, at),               \
                               load_##z(c, c_stride, at)))
#define BATCH_LOOP(to, value)                                                                      \
    {                                                                                              \
        FOR_LANES (at, items)                                                                      \
            store_##to(out, out_stride, at, value);                                                \
    }

#endif
