/* Uniform scale is done on lanes. A step with other items waits in `held` while the single calls
 * redo those, since its output may be the input that they read. */
#include "math/matrix/inverse_lanes.h"
#include "math/trs/algebra_kernels.h"
#include "math/trs/algebra_lanes.h"

static const lane_step WHOLE_STEP = {0, LANE_COUNT};

LANE_INLINE void clear_residuals(real *residuals, lane_step at)
{
    if (residuals)
        store_real(residuals, sizeof(real), at, lane_splat(0));
}

static void release(trs_r *out, size_t out_stride, lane_step at, const trs_r *held)
{
    for (size_t k = 0; k < at.live; k++)
        memcpy(step_item(out, out_stride, at, k), &held[k], sizeof *held);
}

LANE_COLD void redo_products(trs_r *held, unsigned marked, const trs_r *a, size_t a_stride,
                             const trs_r *b, size_t b_stride, lane_step at, real *residuals)
{
    for (size_t k = 0; k < at.live; k++) {
        if (marked >> k & 1)
            held[k] =
                SWV_P(swv_trs_mul)(step_item(a, a_stride, at, k), step_item(b, b_stride, at, k),
                                   residuals ? &residuals[at.first + k] : NULL);
    }
}

KERNEL(swv_trs_mul_n)
(trs_r *out, size_t out_stride, const trs_r *a, size_t a_stride, const trs_r *b, size_t b_stride,
 size_t count, real *residuals)
{
    trs_r held[LANE_COUNT];
    FOR_LANES(at, count, {
        const lane_trs left = load_trs(a, a_stride, at);
        const unsigned marked = lane_mask_items(lane_not(scale_is_uniform(left.scale)));
        const lane_trs product = trs_mul_parts(left, load_trs(b, b_stride, at));
        clear_residuals(residuals, at);
        if (UNLIKELY(marked)) {
            store_trs(held, sizeof *held, WHOLE_STEP, product);
            redo_products(held, marked, a, a_stride, b, b_stride, at, residuals);
            release(out, out_stride, at, held);
        } else {
            store_trs(out, out_stride, at, product);
        }
    });
}

/* Returns how many of the marked items have no inverse. */
LANE_COLD size_t redo_inverses(trs_r *held, unsigned marked, const trs_r *trs, size_t trs_stride,
                               lane_step at, real *residuals)
{
    size_t failures = 0;
    for (size_t k = 0; k < at.live; k++) {
        if (!(marked >> k & 1))
            continue;
        real residual = 1;
        held[k] = (trs_r){.rotation.w = 1};
        failures += SWV_P(swv_trs_inverse)(&held[k], step_item(trs, trs_stride, at, k),
                                           &residual) != SWV_OK;
        if (residuals)
            residuals[at.first + k] = residual;
    }
    return failures;
}

KERNEL(invert_trs)
(trs_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride, size_t count, real *residuals,
 size_t *failures)
{
    trs_r held[LANE_COUNT];
    FOR_LANES(at, count, {
        const lane_trs inverse = trs_inverse_parts(load_trs(trs, trs_stride, at));
        /* Any other number that is not finite shows in the translation. */
        const lane_mask regular = scale_is_uniform(inverse.scale) & (inverse.scale.x != 0) &
                                  vec3_sum_is_finite(inverse.translation);
        const unsigned marked = lane_mask_items(lane_not(regular));
        clear_residuals(residuals, at);
        if (UNLIKELY(marked)) {
            store_trs(held, sizeof *held, WHOLE_STEP, inverse);
            *failures += redo_inverses(held, marked, trs, trs_stride, at, residuals);
            release(out, out_stride, at, held);
        } else {
            store_trs(out, out_stride, at, inverse);
        }
    });
}

KERNEL(swv_trs_interpolate_n)
(trs_r *out, size_t out_stride, const trs_r *a, size_t a_stride, const trs_r *b, size_t b_stride,
 const real *t, size_t t_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_trs(out, out_stride, at,
                  trs_interpolate(load_trs(a, a_stride, at), load_trs(b, b_stride, at),
                                  load_real(t, t_stride, at)));
    });
}
