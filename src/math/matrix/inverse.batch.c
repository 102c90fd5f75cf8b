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

/* Writes a step whose quick results wait in `held`, with the marked items done again one by one.
 * Returns how many of those have no inverse. */
LANE_COLD size_t finish_irregular(void *out, size_t out_stride, const void *m, size_t m_stride,
                                  lane_step at, mat4_r *held, unsigned marked, fallback single)
{
    size_t failures = 0;
    for (size_t k = 0; k < at.live; k++) {
        if (marked >> k & 1 && single.invert(&held[k], step_item(m, m_stride, at, k)) != SWV_OK) {
            held[k] = (mat4_r){{0}};
            failures++;
        }
        memcpy(step_item(out, out_stride, at, k), &held[k], single.size);
    }
    return failures;
}

/* The body of a kernel. `quick` is the result for the step `at`, and sets `irregular`. A step with
 * irregular items is held back, since its output may be the input that they still need. */
#define INVERT_EACH(lane_type, quick, store, single)                                               \
    mat4_r held[LANE_COUNT];                                                                       \
    FOR_LANES(at, count, {                                                                         \
        lane_mask irregular;                                                                       \
        const lane_type inverse = quick;                                                           \
        const unsigned marked = lane_mask_items(irregular);                                        \
        if (UNLIKELY(marked)) {                                                                    \
            store((void *)held, sizeof *held, (lane_step){0, LANE_COUNT}, inverse);                \
            *failures += finish_irregular(out, out_stride, m, m_stride, at, held, marked,          \
                                          (fallback){single, sizeof *out});                        \
        } else {                                                                                   \
            store(out, out_stride, at, inverse);                                                   \
        }                                                                                          \
    })

KERNEL(invert_mat3)
(mat3_r *out, size_t out_stride, const mat3_r *m, size_t m_stride, size_t count, size_t *failures)
{
    INVERT_EACH(lane_mat3, regular_mat3_inverse(load_mat3(m, m_stride, at), &irregular), store_mat3,
                single_mat3);
}

LANE_INLINE lane_mat4 inverse_of(lane_mat4 m, lane_mask *irregular)
{
    return regular_mat4_inverse(&m, irregular);
}

KERNEL(invert_mat4)
(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride, size_t count, size_t *failures)
{
    INVERT_EACH(lane_mat4, inverse_of(load_mat4(m, m_stride, at), &irregular), store_mat4,
                single_mat4);
}

KERNEL(invert_affine)
(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride, size_t count, size_t *failures)
{
    INVERT_EACH(lane_affine, regular_affine_inverse(load_affine(m, m_stride, at), &irregular),
                store_affine, single_affine);
}

KERNEL(invert_rigid)
(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride, size_t count, size_t *failures)
{
    INVERT_EACH(lane_affine, regular_rigid_inverse(load_affine(m, m_stride, at), &irregular),
                store_affine, single_affine);
}
