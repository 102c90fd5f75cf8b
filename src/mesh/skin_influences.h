/* The influences of one vertex, and the sum of its joints' matrices. */
#ifndef SWIVEL_MESH_SKIN_INFLUENCES_H
#define SWIVEL_MESH_SKIN_INFLUENCES_H

#include "mesh/index_array.h"
#include "mesh/skin_kernels.h"

enum { MATRIX_LANES = 16 / LANE_COUNT };

typedef struct {
    const void *joints;
    const real *weights;
    size_t count;
} influence_run;

LANE_INLINE influence_run influences_of(const skin_r *skin, size_t vertex)
{
    if (!skin->starts)
        return (influence_run){item_at(skin->joints, skin->joints_stride, vertex),
                               item_at(skin->weights, skin->weights_stride, vertex),
                               skin->influences};
    const size_t first = skin->starts[vertex];
    return (influence_run){item_at(skin->joints, skin->joint_size, first),
                           item_at(skin->weights, sizeof(real), first),
                           skin->starts[vertex + 1] - first};
}

LANE_INLINE real sum_weights(influence_run run)
{
    real total = run.count > 0 ? run.weights[0] : 0;
    for (size_t k = 1; k < run.count; k++)
        total += run.weights[k];
    return total;
}

LANE_INLINE bool is_weightless(real total)
{
    return UNLIKELY(REAL_MATH(fabs)(total) < REAL_MIN);
}

LANE_INLINE void sum_matrices(mat4_r *out, const skin_r *skin, influence_run run)
{
    lane sum[MATRIX_LANES] = {0};
#pragma GCC unroll 4
    for (size_t k = 0; k < run.count; k++) {
        const real *matrix = skin->matrices[index_at(run.joints, skin->joint_size, k)].m;
        const lane weight = lane_splat(run.weights[k]);
        LANE_UNROLL
        for (size_t part = 0; part < MATRIX_LANES; part++) {
            lane entries;
            memcpy(&entries, matrix + part * LANE_COUNT, sizeof entries);
            if (k == 0)
                sum[part] = entries * weight;
            else
                sum[part] = lane_madd(entries, weight, sum[part]);
        }
    }
    LANE_UNROLL
    for (size_t part = 0; part < MATRIX_LANES; part++)
        memcpy(out->m + part * LANE_COUNT, &sum[part], sizeof(lane));
}

LANE_INLINE bool has_four_influences(const skin_r *skin)
{
    return !skin->starts && skin->influences == 4;
}

/* A copy of a skin of four influences, in which the compiler sees their layout. */
LANE_INLINE skin_r by_four(skin_r skin, uint32_t joint_size)
{
    skin.joint_size = joint_size;
    skin.influences = 4;
    skin.starts = NULL;
    return skin;
}

#endif
