/* The weighted sums of a vertex's joints. Registers run along a joint here, not across vertices,
 * since neighbours have different joints. */
#ifndef SWIVEL_MESH_SKIN_SUMS_H
#define SWIVEL_MESH_SKIN_SUMS_H

#include "math/quat/dual_quat_lanes.h"
#include "mesh/skin_influences.h"
#include "simd/column_blend.h"
#include "simd/column_group.h"

enum { SKIN_BLOCK = 64, MATRIX_LANES = 16 / LANE_COUNT };

typedef union {
    lane part[MATRIX_LANES];
    mat4_r matrix;
} matrix_sum;

LANE_INLINE matrix_sum add_matrix(matrix_sum sum, const mat4_r *matrix, lane weight, bool is_first)
{
    LANE_UNROLL
    for (size_t i = 0; i < MATRIX_LANES; i++) {
        const lane entries = lane_load(matrix->m + i * LANE_COUNT);
        sum.part[i] = is_first ? (lane)(entries * weight) : lane_madd(entries, weight, sum.part[i]);
    }
    return sum;
}

LANE_INLINE matrix_sum sum_matrices(const skin_r *skin, influence_run run)
{
    matrix_sum sum = {0};
    for (size_t k = 0; k < run.count; k++)
        sum = add_matrix(sum, &skin->matrices[index_at(run.joints, skin->joint_size, k)],
                         lane_splat(run.weights[k]), k == 0);
    return sum;
}

/* Four influences for each vertex, packed. */
typedef struct {
    const uint16_t *joints;
    const real *weights;
} fours;

LANE_INLINE lane load_totals(fours influences, lane_step at)
{
    lane weights[4];
    lane_load_fields(weights, 4, influences.weights, 4 * sizeof(real), at);
    return weights[0] + weights[1] + weights[2] + weights[3];
}

/* As sum_matrices. Loads are what limits it, so the weights come in one. */
LANE_INLINE matrix_sum sum_four_matrices(const mat4_r *matrices, fours influences, size_t vertex)
{
    const real *weights = influences.weights + 4 * vertex;
    matrix_sum sum = {0};
    LANE_UNROLL
    for (size_t k = 0; k < 4; k++) {
#if GROUPS_ARE_LANES
        const lane weight = spread_in_columns(group_repeat(weights), k);
#elif !defined(EXP)
        const chunk pair = chunk_load(weights + k / 2 * 2);
        const lane pairs = lane_join((chunk[]){pair, pair});
        const lane weight = lane_permute(pairs, pairs, LANE_INDEX / 2 * 2 + k % 2);
#else
        const lane weight = lane_splat(weights[k]);
#endif
        sum = add_matrix(sum, &matrices[influences.joints[4 * vertex + k]], weight, k == 0);
    }
    return sum;
}

/* The weighted sum of dual joints, as three columns. */
typedef struct {
    dual_quat_r motion;
    real unused;
    vec3_r scale;
} dual_sum;

/* The run is not empty. */
LANE_INLINE void sum_dual_joints(dual_sum *out, const dual_joint_r *joints, size_t joint_size,
                                 influence_run run)
{
    size_t heaviest = 0;
    real greatest = run.weights[0];
#pragma GCC unroll 4
    for (size_t k = 1; k < run.count; k++) {
        heaviest = run.weights[k] > greatest ? k : heaviest;
        greatest = run.weights[k] > greatest ? run.weights[k] : greatest;
    }
    const column pivot =
        column_load((const real *)&joints[index_at(run.joints, joint_size, heaviest)]);

    column rotation = {0}, dual = {0}, scale = {0};
#pragma GCC unroll 4
    for (size_t k = 0; k < run.count; k++) {
        const real *joint = (const real *)&joints[index_at(run.joints, joint_size, k)];
        const column_part weight = column_side(column_load(joint), pivot, run.weights[k]);
        rotation = column_madd_spread(column_load(joint), weight, rotation);
        dual = column_madd_spread(column_load(joint + 4), weight, dual);
        scale = column_madd(column_load(joint + 7), run.weights[k], scale);
    }
    column_store((real *)out, rotation);
    column_store((real *)out + 4, dual);
    column_store((real *)out + 8, scale);
}

#endif
