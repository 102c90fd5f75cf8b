/* The influences of one vertex. */
#ifndef SWIVEL_MESH_SKIN_INFLUENCES_H
#define SWIVEL_MESH_SKIN_INFLUENCES_H

#include "mesh/index_array.h"
#include "mesh/skin_kernels.h"

/* The quick way with four influences takes joints of 16 bits. */
enum { FOUR_JOINT_LIMIT = UINT16_MAX + 1 };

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

#endif
