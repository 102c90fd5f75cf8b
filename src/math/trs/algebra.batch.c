/* Uniform scale is done on lanes, and the single calls redo the other items. */
#include "math/trs/algebra_kernels.h"
#include "math/trs/algebra_lanes.h"
#include "math/vector/unordered_lanes.h"

LANE_INLINE void clear_residuals(real *residuals, lane_step at)
{
    if (residuals)
        store_real(residuals, sizeof(real), at, lane_splat(0));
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

BATCH(swv_trs_mul_n, OUT(trs_r, out), IN(trs_r, a), IN(trs_r, b), COUNT, ARG(real *, residuals))
{
    trs_r held[LANE_COUNT];
    FOR_LANES (at, items) {
        const lane_trs left = load_trs(a, a_stride, at);
        const unsigned marked = lane_mask_items(lane_not(scale_is_uniform(left.scale)));
        const lane_trs product = trs_mul_parts(left, load_trs(b, b_stride, at));
        clear_residuals(residuals, at);
        if (UNLIKELY(marked))
            redo_products(held, marked, a, a_stride, b, b_stride, at, residuals);
        store_trs(out, out_stride, at, product);
        if (UNLIKELY(marked))
            put_back(out, out_stride, at, marked, held, sizeof *held);
    }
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

BATCH(swvi_invert_trs, OUT(trs_r, out), IN(trs_r, trs), COUNT, ARG(real *, residuals),
      ARG(size_t *, failures))
{
    trs_r held[LANE_COUNT];
    FOR_LANES (at, items) {
        const lane_trs inverse = trs_inverse_parts(load_trs(trs, trs_stride, at));
        /* Any other number that is not finite shows in the translation. */
        const lane_mask regular =
            lane_both(lane_both(scale_is_uniform(inverse.scale), inverse.scale.x != 0),
                      vec3_sum_is_finite(inverse.translation));
        const unsigned marked = lane_mask_items(lane_not(regular));
        clear_residuals(residuals, at);
        if (UNLIKELY(marked))
            *failures += redo_inverses(held, marked, trs, trs_stride, at, residuals);
        store_trs(out, out_stride, at, inverse);
        if (UNLIKELY(marked))
            put_back(out, out_stride, at, marked, held, sizeof *held);
    }
}

LONG_BATCH_OF(swv_trs_interpolate_n, trs_interpolate, trs, trs, trs, real)

BATCH(swvi_untransform_points, OUT(vec3_r, out), IN(vec3_r, points), COUNT,
      ARG(const mat3_r *, back), ARG(vec3_r, origin))
{
    const lane_mat3 m = mat3_splat(back);
    FOR_LANES (at, items) {
        const lane_vec3 point = load_unordered(points, points_stride, at, is_flat(items));
        store_unordered(out, out_stride, at, is_flat(items),
                        untransform_point(m, vec3_splat(origin), point));
    }
}
