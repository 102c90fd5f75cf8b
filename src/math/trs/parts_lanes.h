/* Stores for conversions between matrices and parts: a TRS or a rigid transform, which both start
 * with their translation. That is a column already, so it goes straight from input to output,
 * unless the target stores such structs whole. It goes first, in case the output is the input. */
#ifndef SWIVEL_MATH_TRS_PARTS_LANES_H
#define SWIVEL_MATH_TRS_PARTS_LANES_H

#include "math/trs/rigid_lanes.h"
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

/* The rotation then overwrites the fourth row of each column. */
LANE_INLINE void copy_translations(void *out, size_t out_stride, const mat4_r *affine,
                                   size_t affine_stride, lane_step at)
{
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++)
        column_store(step_item(out, out_stride, at, k),
                     column_load(step_item(affine->m + 12, affine_stride, at, k)));
}

LANE_INLINE void store_decomposed(trs_r *out, size_t out_stride, const mat4_r *affine,
                                  size_t affine_stride, lane_step at, lane_quat rotation,
                                  lane_vec3 scale)
{
    const whole_trs_fields parts = {
        {load_affine(affine, affine_stride, at).translation, rotation, scale}};
    if (moves_packed(10)) {
        store_trs(out, out_stride, at, parts.value);
        return;
    }
    copy_translations(out, out_stride, affine, affine_stride, at);
    lane_store_fields(&out->rotation, out_stride, at, parts.fields + 3, 7);
}

LANE_INLINE void store_decomposed_rigid(rigid_r *out, size_t out_stride, const mat4_r *affine,
                                        size_t affine_stride, lane_step at, lane_quat rotation)
{
    if (moves_packed(7)) {
        store_rigid(out, out_stride, at,
                    (lane_rigid){load_affine(affine, affine_stride, at).translation, rotation});
        return;
    }
    copy_translations(out, out_stride, affine, affine_stride, at);
    store_quat(&out->rotation, out_stride, at, rotation);
}

#endif
