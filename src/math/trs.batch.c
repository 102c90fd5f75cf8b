#include <swivel/trs.h>

#include "math/trs_lanes.h"
#include "simd/column.h"

LANE_INLINE lane_mat3 load_linear_part(const trs_r *trs, size_t stride, lane_step at)
{
    lane_trs loaded = load_trs(trs, stride, at);
    /* Loaded by itself, the rotation needs fewer shuffles. */
    loaded.rotation = load_quat(&trs->rotation, stride, at);
    return trs_to_affine(loaded).linear;
}

KERNEL(swv_trs_to_mat4_n)
(mat4_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride, size_t count)
{
    FOR_LANES_AHEAD(at, count, lane_mat3, linear, load_linear_part(trs, trs_stride, at), {
        /* A translation is a column already. It goes first, in case out is trs itself. */
        LANE_UNROLL
        for (size_t k = 0; k < LANE_COUNT; k++) {
            const column translation = column_load(step_item(trs, trs_stride, at, k));
            column_store(step_item(out->m + 12, out_stride, at, k),
                         column_with_last(translation, 1));
        }
        const lane columns[] = {COLUMN_ENTRIES(linear.x, 0), COLUMN_ENTRIES(linear.y, 0),
                                COLUMN_ENTRIES(linear.z, 0)};
        lane_store_fields(out, out_stride, at, columns, 12);
    });
}

/* Decomposes the marked items of a step again, one by one, in place of their results in `trs`. */
LANE_COLD lane_trs redo_irregular(lane_trs trs, unsigned marked, const mat4_r *affine,
                                  size_t affine_stride, lane_step at, swv_mirror mirror)
{
    const lane_step all = {0, LANE_COUNT};
    trs_r items[LANE_COUNT];
    store_trs(items, sizeof *items, all, trs);
    for (size_t k = 0; k < LANE_COUNT; k++) {
        if (k >= at.live)
            items[k] = items[k - 1];
        else if (marked >> k & 1)
            items[k] = SWV_P(swvi_irregular_affine_to_trs)(step_item(affine, affine_stride, at, k),
                                                           mirror);
    }
    return load_trs(items, sizeof *items, all);
}

KERNEL(swv_mat4_to_trs_n)
(trs_r *out, size_t out_stride, const mat4_r *affine, size_t affine_stride, size_t count,
 swv_mirror mirror, real *residuals)
{
    FOR_LANES(at, count, {
        lane_mask irregular;
        lane_trs trs =
            regular_affine_to_trs(load_affine(affine, affine_stride, at), mirror, &irregular);
        if (UNLIKELY(lane_any(irregular)))
            trs =
                redo_irregular(trs, lane_mask_items(irregular), affine, affine_stride, at, mirror);
        if (UNLIKELY(residuals)) {
            const lane_mat3 linear = load_affine(affine, affine_stride, at).linear;
            store_real(residuals, sizeof(real), at, trs_residual(linear, trs));
        }
        store_trs(out, out_stride, at, trs);
    });
}
