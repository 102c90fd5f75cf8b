#include "math/matrix/mat4_columns.h"
#include "physics/offset_kernels.h"
#include "simd/batch.h"

KERNEL(world_from_offsets)
(mat4_r *out, const mat4_r *offsets, const int32_t *nodes, size_t count, const mat4_r *node_world)
{
    for (size_t i = 0; i < count; i++)
        mat4_mul(&out[i], &node_world[nodes[i]], &offsets[i]);
}
