#include <swivel/mat4.h>

#include "mesh/bake_kernels.h"

KERNEL(swv_bake_vertices_n)
(const vertices_r *out, const const_vertices_r *in, size_t count, const mat4_r *affine)
{
    if (count == 0)
        return;
    const vertices_r to = *out;
    const const_vertices_r from = *in;
    if (to.positions && from.positions)
        SWV_P(swv_mat4_transform_points_n)
    (to.positions, to.positions_stride, from.positions, from.positions_stride, count, affine);
    if (to.normals && from.normals)
        SWV_P(swv_mat4_transform_normals_n)
    (to.normals, to.normals_stride, from.normals, from.normals_stride, count, affine);
    if (!to.tangents || !from.tangents)
        return;
    const lane_mat3 m = affine_splat(affine).linear;
    const lane_mask mirrors = lane_splat(SWV_P(swv_bake_flips_winding)(affine) ? 1 : 0) > 0;
    FOR_LANES(at, count, {
        const lane_tangent tangent = load_tangent(from.tangents, from.tangents_stride, at);
        store_tangent(to.tangents, to.tangents_stride, at, tangent_transform(m, mirrors, tangent));
    });
}

KERNEL(bake_direction_deltas)
(vec3_r *deltas, size_t deltas_stride, const vec3_r *bases, size_t bases_stride, size_t count,
 const mat3_r *m)
{
    const lane_mat3 linear = mat3_splat(m);
    FOR_LANES(at, count, {
        const lane length = vec3_length(mat3_transform(linear, load_vec3(bases, bases_stride, at)));
        const lane_vec3 delta = mat3_transform(linear, load_vec3(deltas, deltas_stride, at));
        store_vec3(deltas, deltas_stride, at,
                   vec3_scale(delta, 1 / lane_select(length < REAL_MIN, lane_splat(1), length)));
    });
}
