#include <swivel/trs.h>

#include "math/trs/trs_lanes.h"
#include "simd/column.h"

/* A step writes its matrices column by column, across several cache lines at once, which hides the
 * order of the lines from the processor's own prefetcher. Only large batches need this one. */
enum { PREFETCH_AHEAD = 64, PREFETCH_FROM = 16384 };

LANE_INLINE void prefetch_ahead(const void *items, size_t stride, size_t size, lane_step at,
                                size_t count)
{
    if (at.first + PREFETCH_AHEAD + LANE_COUNT > count)
        return;
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++) {
        const char *ahead = item_at(items, stride, at.first + PREFETCH_AHEAD + k);
        LANE_UNROLL
        for (size_t offset = 0; offset < size; offset += 64)
            __builtin_prefetch(ahead + offset);
    }
}

LANE_INLINE void compose(mat4_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride,
                         size_t count, bool prefetch)
{
    FOR_LANES_AHEAD(
        at, count, lane_mat3, linear, trs_to_affine(load_trs(trs, trs_stride, at)).linear, {
            if (prefetch) {
                prefetch_ahead(out, out_stride, sizeof *out, at, count);
                prefetch_ahead(trs, trs_stride, sizeof *trs, at, count);
            }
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

KERNEL(swv_trs_to_mat4_n)
(mat4_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride, size_t count)
{
    /* Two copies of the loop: a branch within it would slow the small batches down. */
    if (count < PREFETCH_FROM)
        compose(out, out_stride, trs, trs_stride, count, false);
    else
        compose(out, out_stride, trs, trs_stride, count, true);
}

/* One step with all that the quick loop leaves out: irregular items, which are decomposed again one
 * by one, and residuals. */
static __attribute__((noinline)) void decompose_fully(trs_r *out, size_t out_stride,
                                                      const mat4_r *affine, size_t affine_stride,
                                                      lane_step at, swv_mirror mirror,
                                                      real *residuals)
{
    const lane_affine a = load_affine(affine, affine_stride, at);
    lane_mask irregular;
    lane_trs trs = regular_affine_to_trs(a, mirror, &irregular);
    if (lane_any(irregular)) {
        const lane_step own = {0, at.live};
        trs_r items[LANE_COUNT];
        store_trs(items, sizeof *items, own, trs);
        for (size_t k = 0; k < at.live; k++) {
            if (irregular[k])
                items[k] = SWV_P(swvi_irregular_affine_to_trs)(
                    step_item(affine, affine_stride, at, k), mirror);
        }
        trs = load_trs(items, sizeof *items, own);
    }
    if (residuals)
        store_real(residuals, sizeof(real), at, trs_residual(a.linear, trs));
    store_trs(out, out_stride, at, trs);
}

/* Takes the translation straight from the matrix, as a column whose fourth row the rotation then
 * overwrites. */
LANE_INLINE void store_decomposed(trs_r *out, size_t out_stride, const mat4_r *affine,
                                  size_t affine_stride, lane_step at, lane_trs trs)
{
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++)
        column_store(step_item(out, out_stride, at, k),
                     column_load(step_item(affine->m + 12, affine_stride, at, k)));
    const whole_trs_fields parts = {trs};
    lane_store_fields(&out->rotation, out_stride, at, parts.fields + 3, 7);
}

KERNEL(swv_mat4_to_trs_n)
(trs_r *out, size_t out_stride, const mat4_r *affine, size_t affine_stride, size_t count,
 swv_mirror mirror, real *residuals)
{
    if (residuals) {
        FOR_LANES(at, count, {
            decompose_fully(out, out_stride, affine, affine_stride, at, mirror, residuals);
        });
        return;
    }
    FOR_LANES_AHEAD(
        at, count, lane_axes, axes, axes_of(load_affine(affine, affine_stride, at).linear), {
            lane_mask irregular;
            const lane_trs trs = regular_axes_to_trs(axes, (lane_vec3){0}, mirror, &irregular);
            if (UNLIKELY(lane_any(irregular)))
                decompose_fully(out, out_stride, affine, affine_stride, at, mirror, NULL);
            else
                store_decomposed(out, out_stride, affine, affine_stride, at, trs);
        });
}
