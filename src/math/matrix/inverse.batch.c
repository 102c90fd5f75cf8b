#include <swivel/mat3.h>
#include <swivel/mat4.h>

#include "math/matrix/inverse_kernels.h"
#include "math/matrix/inverse_lanes.h"

/* The single call for an irregular item, and the size of its result. */
typedef struct {
    swv_status (*invert)(void *out, const void *m);
    size_t size;
} fallback;

static swv_status single_mat3(void *out, const void *m)
{
    return SWV_P(swv_mat3_inverse)(out, m);
}

static swv_status single_mat4(void *out, const void *m)
{
    return SWV_P(swv_mat4_inverse)(out, m);
}

static swv_status single_affine(void *out, const void *m)
{
    return SWV_P(swv_mat4_inverse_affine)(out, m);
}

/* Returns how many of the marked items have no inverse. */
LANE_COLD size_t redo_inverses(void *held, unsigned marked, const void *m, size_t m_stride,
                               lane_step at, fallback single)
{
    size_t failures = 0;
    for (size_t k = 0; k < at.live; k++) {
        void *inverse = item_at(held, single.size, k);
        if (marked >> k & 1 && single.invert(inverse, step_item(m, m_stride, at, k)) != SWV_OK) {
            memset(inverse, 0, single.size);
            failures++;
        }
    }
    return failures;
}

/* `quick` gives the results of a step, and marks those that are irregular. */
#define INVERSE_BATCH(name, kind, quick, single)                                                   \
    BATCH(name, OUT(kind##_r, out), IN(kind##_r, m), COUNT, ARG(size_t *, failures))               \
    {                                                                                              \
        kind##_r held[LANE_COUNT];                                                                 \
        FOR_LANES (at, items) {                                                                    \
            unsigned marked;                                                                       \
            const lane_##kind inverse = quick(m, m_stride, at, &marked);                           \
            if (UNLIKELY(marked))                                                                  \
                *failures +=                                                                       \
                    redo_inverses(held, marked, m, m_stride, at, (fallback){single, sizeof *out}); \
            store_##kind(out, out_stride, at, inverse);                                            \
            if (UNLIKELY(marked))                                                                  \
                put_back(out, out_stride, at, marked, held, sizeof *held);                         \
        }                                                                                          \
    }

#define QUICK_INVERSE(name, kind, formula)                                                         \
    LANE_INLINE lane_##kind name(const kind##_r *m, size_t stride, lane_step at, unsigned *marked) \
    {                                                                                              \
        lane_mask irregular;                                                                       \
        const lane_##kind inverse = formula(load_##kind(m, stride, at), &irregular);               \
        *marked = lane_mask_items(irregular);                                                      \
        return inverse;                                                                            \
    }

QUICK_INVERSE(quick_mat3, mat3, regular_mat3_inverse)
QUICK_INVERSE(quick_affine, affine, regular_affine_inverse)
QUICK_INVERSE(quick_rigid, affine, regular_rigid_inverse)

LANE_APART unsigned irregular_mat4s(const mat4_r *m, size_t stride, lane_step at)
{
    const lane_mat4 entries = load_mat4(m, stride, at);
    return lane_mask_items(lane_not(mat4_is_regular(&entries)));
}

LANE_INLINE lane_mat4 quick_mat4(const mat4_r *m, size_t stride, lane_step at, unsigned *marked)
{
    const lane_mat4 entries = load_mat4(m, stride, at);
    lane determinant;
    const lane_mat4 inverse = cofactor_inverse(&entries, &determinant);
    *marked = lane_mask_items(lane_not(is_plainly_regular(column_sizes_of(&entries), determinant)));
    if (UNLIKELY(*marked))
        *marked &= irregular_mat4s(m, stride, at);
    return inverse;
}

INVERSE_BATCH(swvi_invert_mat3, mat3, quick_mat3, single_mat3)
INVERSE_BATCH(swvi_invert_mat4, mat4, quick_mat4, single_mat4)
INVERSE_BATCH(swvi_invert_affine, affine, quick_affine, single_affine)
INVERSE_BATCH(swvi_invert_rigid, affine, quick_rigid, single_affine)
