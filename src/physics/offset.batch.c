#include "math/matrix/mat4_columns.h"
#include "physics/kernels.h"
#include "simd/batch.h"

KERNEL(swvi_world_from_offsets, ARG(mat4_r *, out), ARG(const mat4_r *, offsets),
       ARG(const int32_t *, nodes), ARG(size_t, count), ARG(const mat4_r *, node_world))
{
    for (size_t i = 0; i < count; i++)
        mat4_mul_mostly_affine(&out[i], &node_world[nodes[i]], &offsets[i]);
}
