/* The weighted sums of a vertex's joints. Registers run along a joint here, not across vertices,
 * since neighbours have different joints. */
#ifndef SWIVEL_MESH_SKIN_SUMS_H
#define SWIVEL_MESH_SKIN_SUMS_H

#include "math/quat/dual_quat_lanes.h"
#include "mesh/skin_influences.h"
#include "simd/column_blend.h"
#include "simd/column_group.h"

enum { MATRIX_LANES = 16 / LANE_COUNT };

typedef struct {
    lane part[MATRIX_LANES];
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

enum { COPIED_VERTICES = 64 };

typedef struct {
    real weights[4 * COPIED_VERTICES];
    uint16_t joints[4 * COPIED_VERTICES];
} four_copies;

LANE_INLINE const uint16_t *copy_joints(uint16_t *restrict to, const void *from, size_t stride,
                                        size_t size, size_t count)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint16_t four[4];
        LANE_UNROLL
        for (size_t k = 0; k < 4; k++)
            four[k] = (uint16_t)index_at(item_at(from, stride, i), size, k);
        memcpy(to + 4 * i, size == 2 ? item_at(from, stride, i) : four, sizeof four);
    }
    return to;
}

LANE_INLINE bool fours_are_packed(const skin_r *skin)
{
    return skin->joint_size == 2 && skin->joints_stride == 4 * sizeof(uint16_t) &&
           skin->weights_stride == 4 * sizeof(real);
}

/* They are copied if they are not packed: with strides in them,
 * the addresses of a step's influences would not fit in the registers. */
static fours find_fours(four_copies *restrict copies, const skin_r *skin, size_t first,
                        size_t count)
{
    const influence_run run = influences_of(skin, first);
    const size_t stride = skin->joints_stride, weights_stride = skin->weights_stride;
    fours found = {run.joints, run.weights};
    if (skin->joint_size == 1)
        found.joints = copy_joints(copies->joints, run.joints, stride, 1, count);
    else if (skin->joint_size == 4)
        found.joints = copy_joints(copies->joints, run.joints, stride, 4, count);
    else if (stride != 4 * sizeof(uint16_t))
        found.joints = copy_joints(copies->joints, run.joints, stride, 2, count);
    if (weights_stride == 4 * sizeof(real))
        return found;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        column_store(copies->weights + 4 * i, column_load(item_at(run.weights, weights_stride, i)));
    return (fours){found.joints, copies->weights};
}

LANE_INLINE lane load_totals(fours influences, lane_step at)
{
    lane weights[4];
    lane_load_fields(weights, 4, influences.weights, 4 * sizeof(real), at);
    return weights[0] + weights[1] + weights[2] + weights[3];
}

/* As sum_matrices. Loads are what limits it, so the weights come in one, and the joints too. */
LANE_INLINE matrix_sum sum_four_matrices(const mat4_r *matrices, fours influences, size_t vertex)
{
    const real *weights = influences.weights + 4 * vertex;
    uint64_t joints;
    memcpy(&joints, influences.joints + 4 * vertex, sizeof joints);
    matrix_sum sum = {0};
    LANE_UNROLL
    for (size_t k = 0; k < 4; k++) {
        const size_t shift = 16 * (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? k : 3 - k);
        const lane weight = spread_in_chunks(chunk_repeat(weights + k / CHUNK * CHUNK), k % CHUNK);
        sum = add_matrix(sum, &matrices[joints >> shift & UINT16_MAX], weight, k == 0);
    }
    return sum;
}

/* The weighted sum of dual joints, as four columns. */
typedef struct {
    dual_quat_r motion;
    real before_scale;
    vec3_r scale;
    real before_shear;
    vec3_r shear;
} dual_sum;

/* The run is not empty, and `sign` is that of its total. */
LANE_INLINE void sum_dual_joints(dual_sum *out, const dual_joint_r *joints, size_t joint_size,
                                 influence_run run, real sign)
{
    size_t heaviest = 0;
    real greatest = run.weights[0] * sign;
#pragma GCC unroll 4
    for (size_t k = 1; k < run.count; k++) {
        const real weight = run.weights[k] * sign;
        heaviest = weight > greatest ? k : heaviest;
        greatest = weight > greatest ? weight : greatest;
    }
    const column pivot =
        column_load((const real *)&joints[index_at(run.joints, joint_size, heaviest)]);

    column rotation = {0}, dual = {0}, scale = {0}, shear = {0};
#pragma GCC unroll 4
    for (size_t k = 0; k < run.count; k++) {
        const real *joint = (const real *)&joints[index_at(run.joints, joint_size, k)];
        const column_part weight = column_side(column_load(joint), pivot, run.weights[k]);
        rotation = column_madd_spread(column_load(joint), weight, rotation);
        dual = column_madd_spread(column_load(joint + 4), weight, dual);
        scale = column_madd(column_load(joint + 7), run.weights[k], scale);
        shear = column_madd(column_load(joint + 10), run.weights[k], shear);
    }
    column_store((real *)out, rotation);
    column_store((real *)out + 4, dual);
    column_store((real *)out + 8, scale);
    column_store((real *)out + 12, shear);
}

#endif
