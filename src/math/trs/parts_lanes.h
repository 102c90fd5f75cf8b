/* Stores for conversions between matrices and parts: a TRS or a rigid transform, which both start
 * with their translation. That is a column already, so it goes straight from input to output,
 * unless the target stores such structs whole. It goes first, in case the output is the input. */
#ifndef SWIVEL_MATH_TRS_PARTS_LANES_H
#define SWIVEL_MATH_TRS_PARTS_LANES_H

#include "math/matrix/mat_lanes.h"
#include "simd/column.h"

LANE_INLINE void store_composed(mat4_r *out, size_t out_stride, const void *parts,
                                size_t parts_stride, lane_step at, lane_affine a)
{
    if (moves_packed(16)) {
        store_affine(out, out_stride, at, a);
        return;
    }
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++) {
        const column translation = column_load(step_item(parts, parts_stride, at, k));
        column_store(step_item(out->m + 12, out_stride, at, k), column_with_last(translation, 1));
    }
    lane_store_fields(out, out_stride, at, (lane[]){AFFINE_ENTRIES(a)}, 12);
}

enum { RIGID_FIELDS = sizeof(rigid_r) / sizeof(real), TRS_FIELDS = sizeof(trs_r) / sizeof(real) };

/* The first `count` fields of `trs`, one of those numbers, with the matrix's translation. The
 * rotation overwrites the fourth row of that column. */
LANE_INLINE void store_decomposed(void *out, size_t out_stride, const mat4_r *affine,
                                  size_t affine_stride, lane_step at, lane_trs trs, int count)
{
    whole_trs_fields parts = {trs};
    if (moves_packed(count)) {
        parts.value.translation = load_affine(affine, affine_stride, at).translation;
        lane_store_fields(out, out_stride, at, parts.fields, count);
        return;
    }
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++)
        column_store(step_item(out, out_stride, at, k),
                     column_load(step_item(affine->m + 12, affine_stride, at, k)));
    lane_store_fields((real *)out + 3, out_stride, at, parts.fields + 3, count - 3);
}

#endif
