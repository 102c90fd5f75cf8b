#include <swivel/trs.h>

#include "math/trs/parts_lanes.h"
#include "math/trs/trs_lanes.h"

/* A step moves its matrices column by column, across several cache lines at once, which hides the
 * order of the lines from the processor's own prefetcher. Only large batches need this one. */
enum { PREFETCH_AHEAD = REAL_PICK(64, 32), PREFETCH_FROM = 16384 };

LANE_INLINE void prefetch_step(const void *base, size_t size, size_t first, lane_range items)
{
    if (LIKELY(items.end < PREFETCH_FROM) || first + LANE_COUNT > items.end)
        return;
    LANE_UNROLL
    for (size_t offset = 0; offset < size * LANE_COUNT; offset += 64)
        __builtin_prefetch((const char *)item_at(base, size, first) + offset);
}

BATCH(swv_trs_to_mat4_n, OUT(mat4_r, out), IN(trs_r, trs), COUNT)
{
    /* With two lanes, the loop below would only run out of registers. */
    if (!is_flat(items) || LANE_COUNT == 2) {
        FOR_LANES (at, items)
            store_composed(out, out_stride, trs, trs_stride, at,
                           trs_to_affine(load_trs(trs, trs_stride, at)));
        return;
    }
    /* Each step is stored only once the next is under way, which hides the wait for its division.
     */
    lane_step waiting = step_from(items.first, items);
    lane_affine composed = trs_to_affine(load_trs(trs, trs_stride, waiting));
    for (size_t first = waiting.live; waiting.first < items.end; first += LANE_COUNT) {
        const lane_step at = first < items.end ? step_from(first, items) : waiting;
        const lane_affine next = trs_to_affine(load_trs(trs, trs_stride, at));
        prefetch_step(out, sizeof *out, at.first + PREFETCH_AHEAD, items);
        prefetch_step(trs, sizeof *trs, at.first + PREFETCH_AHEAD, items);
        store_composed(out, out_stride, trs, trs_stride, waiting, composed);
        composed = next;
        waiting = (lane_step){first, at.live};
    }
}

/* One step with all that the quick loop leaves out: irregular items, which are decomposed again one
 * by one, and residuals. */
LANE_APART void decompose_fully(trs_r *out, size_t out_stride, const mat4_r *affine,
                                size_t affine_stride, lane_step at, swv_mirror mirror,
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

/* regular_affine_to_trs, up to where it normalises the rotation. */
typedef struct {
    lane_quat scaled;
    lane_vec3 scale;
    bool irregular; /* in any lane */
} rough_trs;

LANE_INLINE rough_trs rough_trs_of(lane_axes axes, swv_mirror mirror)
{
    const bool irregular = lane_any(axes_are_irregular(axes));
    axes = signed_axes(axes, mirror);
    return (rough_trs){scaled_quat_from_mat3(axes.unit), axes.length, irregular};
}

LANE_INLINE void prefetch_decomposing(const trs_r *out, const mat4_r *affine, lane_step at,
                                      lane_range items)
{
    if (is_flat(items)) {
        prefetch_step(out, sizeof *out, at.first + PREFETCH_AHEAD, items);
        prefetch_step(affine, sizeof *affine, at.first + STAGED_STEPS * LANE_COUNT, items);
    }
}

LANE_INLINE void finish_step(trs_r *out, size_t out_stride, const mat4_r *affine,
                             size_t affine_stride, lane_step at, swv_mirror mirror,
                             const rough_trs *rough)
{
    if (UNLIKELY(rough->irregular))
        decompose_fully(out, out_stride, affine, affine_stride, at, mirror, NULL);
    else
        store_decomposed(out, out_stride, affine, affine_stride, at,
                         quat_to_upper_unit(rough->scaled), rough->scale);
}

BATCH(swv_mat4_to_trs_n, OUT(trs_r, out), IN(mat4_r, affine), COUNT, ARG(swv_mirror, mirror),
      ARG(real *, residuals))
{
    if (residuals) {
        FOR_LANES (at, items)
            decompose_fully(out, out_stride, affine, affine_stride, at, mirror, residuals);

        return;
    }
    IN_STAGES(STAGED_STEPS, run, at, items, lane_axes, axes,
              axes_of(load_linear(affine, affine_stride, at)),
              FOR_NARROW_LANES_STAGED(
                  at, run, rough_trs, rough,
                  (prefetch_decomposing(out, affine, at, items), rough_trs_of(*axes++, mirror)),
                  finish_step(out, out_stride, affine, affine_stride, at, mirror, rough);));
}
