/* The usual case of skinning: positions alone, by four influences. One point is too little work to
 * repay transposing its matrix onto lanes, so it is moved on columns. */
#ifndef SWIVEL_MESH_SKIN_POINTS_H
#define SWIVEL_MESH_SKIN_POINTS_H

#include "math/block.h"
#include "math/matrix/mat4_columns.h"
#include "mesh/skin_influences.h"
#include "simd/column_blend.h"

LANE_INLINE column move_point(const mat4_r *matrix, const vec3_r *point)
{
    return columns_point(columns_load(matrix), point->x, point->y, point->z);
}

#if SWV_REAL_BITS == 64
LANE_INLINE size_t skin_points(vertices_r out, const_vertices_r in, size_t first, size_t end,
                               skin_r skin)
{
    for (; first < end; first++) {
        real *to = item_at(out.positions, out.positions_stride, first);
        const vec3_r *from = item_at(in.positions, in.positions_stride, first);
        const influence_run run = influences_of(&skin, first);
        mat4_r sum;
        sum_matrices(&sum, &skin, run);
        const real total = sum_weights(run);
        if (is_weightless(total))
            column_store_xyz(to, move_point(skin.fallback, from));
        else
            column_store_xyz(to, column_scale(move_point(&sum, from), 1 / total));
    }
    return first;
}
#else
/* In float, one loop moves a block of points and a second divides them by their totals, on lanes.
 * In a single loop, the wait for each division would hold up the next sums. */
enum { POINT_BLOCK = 64 };

/* Moves the points of a step, not yet divided by their total weights. Register k gets point k and,
 * in eight lanes, point k + 4. */
LANE_INLINE void move_step(lane out[4], const vec3_r *in, size_t in_stride, const skin_r *skin,
                           lane_step at)
{
#if LANE_COUNT == 8
    const lane_vec3 points = load_vec3(in, in_stride, at);
#endif
    LANE_UNROLL
    for (size_t k = 0; k < 4; k++) {
        mat4_r low;
        sum_matrices(&low, skin, influences_of(skin, at.first + k));
#if LANE_COUNT == 8
        mat4_r high;
        sum_matrices(&high, skin, influences_of(skin, at.first + k + 4));
        lane moved = column_pair(low.m, high.m, 3);
        moved = lane_madd(column_pair(low.m, high.m, 0), spread_in_halves(points.x, k), moved);
        moved = lane_madd(column_pair(low.m, high.m, 1), spread_in_halves(points.y, k), moved);
        out[k] = lane_madd(column_pair(low.m, high.m, 2), spread_in_halves(points.z, k), moved);
#else
        out[k] = move_point(&low, item_at(in, in_stride, at.first + k)).part[0];
#endif
    }
}

/* Whether every joint's last row is exactly 0, 0, 0, 1. The fourth row of a moved point is then the
 * total of its weights, at no cost. */
static bool last_rows_are_exact(const skin_r *skin)
{
    static const mat4_r exact = {.m[15] = 1};
    lane_mask differs[MATRIX_LANES] = {0};
    for (size_t joint = 0; joint < skin->joint_count; joint++) {
        LANE_UNROLL
        for (size_t part = 0; part < MATRIX_LANES; part++)
            differs[part] |= lane_load(skin->matrices[joint].m + part * LANE_COUNT) !=
                             lane_load(exact.m + part * LANE_COUNT);
    }
    for (size_t entry = 3; entry < 16; entry += 4)
        if (differs[entry / LANE_COUNT][entry % LANE_COUNT])
            return false;
    return true;
}

LANE_INLINE lane load_totals(const skin_r *skin, lane_step at)
{
    lane weights[4];
    lane_load_fields(weights, 4, skin->weights, skin->weights_stride, at);
    return weights[0] + weights[1] + weights[2] + weights[3];
}

typedef struct {
    real weights[POINT_BLOCK][4];
    uint32_t joints[POINT_BLOCK][4]; /* of any size, packed */
} influence_block;

/* The skin of some vertices from `first` on, with packed influences: copies, if need be. With
 * strides in them, the addresses of a step's influences would not fit in the registers. */
LANE_INLINE skin_r packed_skin(influence_block *copies, skin_r skin, size_t first, size_t count)
{
    const size_t joint_bytes = 4 * (size_t)skin.joint_size, weight_bytes = 4 * sizeof(real);
    skin.joints = item_at(skin.joints, skin.joints_stride, first);
    skin.weights = item_at(skin.weights, skin.weights_stride, first);
    if (skin.joints_stride != joint_bytes || skin.weights_stride != weight_bytes) {
        LANE_UNROLL
        for (size_t i = 0; i < count; i++) {
            const influence_run run = influences_of(&skin, i);
            memcpy(item_at(copies->joints, joint_bytes, i), run.joints, joint_bytes);
            memcpy(copies->weights[i], run.weights, weight_bytes);
        }
        skin.joints = copies->joints;
        skin.weights = (const real *)copies->weights;
    }
    skin.joints_stride = joint_bytes;
    skin.weights_stride = weight_bytes;
    return skin;
}

LANE_INLINE size_t skin_points(vertices_r out, const_vertices_r in, size_t first, size_t end,
                               skin_r whole)
{
    /* Only the first call looks, so that many weightless vertices do not repeat the cost. */
    const bool exact_rows = first == 0 && end > whole.joint_count && last_rows_are_exact(&whole);
    while (end - first >= LANE_COUNT) {
        const size_t steps = block_size(first, end, POINT_BLOCK) / LANE_COUNT;
        const vec3_r *points = item_at(in.positions, in.positions_stride, first);
        influence_block copies;
        const skin_r skin = packed_skin(&copies, whole, first, steps * LANE_COUNT);
        lane moved[POINT_BLOCK / LANE_COUNT][4];
#pragma GCC unroll 1
        for (size_t i = 0; i < steps; i++)
            move_step(moved[i], points, in.positions_stride, &skin,
                      (lane_step){i * LANE_COUNT, LANE_COUNT});
#pragma GCC unroll 1
        for (size_t i = 0; i < steps; i++, first += LANE_COUNT) {
            lane rows[4];
            lane_transpose(rows, moved[i]);
            const lane totals =
                exact_rows ? rows[3] : load_totals(&skin, (lane_step){i * LANE_COUNT, LANE_COUNT});
            if (UNLIKELY(lane_any(lane_not(lane_abs(totals) >= REAL_MIN))))
                return first;
            store_vec3(out.positions, out.positions_stride, (lane_step){first, LANE_COUNT},
                       vec3_scale((lane_vec3){rows[0], rows[1], rows[2]}, 1 / totals));
        }
    }
    return first;
}
#endif

/* Returns the first vertex that it has left undone. It may stop after the last whole step, or
 * before one in which a total is 0 or NaN. */
static size_t skin_points_by_four(const vertices_r *out, const const_vertices_r *in, size_t first,
                                  size_t end, const skin_r *skin)
{
    if (skin->joint_size == 1)
        return skin_points(*out, *in, first, end, by_four(*skin, 1));
    if (skin->joint_size == 2)
        return skin_points(*out, *in, first, end, by_four(*skin, 2));
    return skin_points(*out, *in, first, end, by_four(*skin, 4));
}

#endif
