#include <swivel/mat4.h>

#include "mesh/bake_kernels.h"

typedef struct {
    lane_vec3 position, normal;
} lane_oriented_point;

LANE_LOAD_AND_STORE(oriented_point, lane_oriented_point, oriented_point_r)

LANE_INLINE lane_oriented_point bake_point(lane_affine a, lane_mat3 normal_matrix,
                                           lane_oriented_point p)
{
    return (lane_oriented_point){affine_transform_point(a, p.position),
                                 normal_transform(normal_matrix, p.normal)};
}

BATCH(swvi_bake_oriented_points, OUT(oriented_point_r, out), IN(oriented_point_r, points), COUNT,
      ARG(const mat4_r *, affine))
{
    const mat3_r normal_matrix = SWV_P(swv_mat4_normal_matrix)(affine);
    const lane_mat3 m = mat3_splat(&normal_matrix);
    const lane_affine a = affine_splat(affine);
    FOR_LANES (at, items)
        store_oriented_point(out, out_stride, at,
                             bake_point(a, m, load_oriented_point(points, points_stride, at)));
}

LONG_BATCH(swvi_bake_tangents, OUT(tangent_r, out), IN(tangent_r, tangents), COUNT,
           ARG(const mat4_r *, affine))
{
    const lane_mat3 m = affine_splat(affine).linear;
    const lane_mask mirrors = lane_splat(SWV_P(swv_bake_flips_winding)(affine) ? 1 : 0) > 0;
    FOR_LANES (at, items)
        store_tangent(out, out_stride, at,
                      tangent_transform(m, mirrors, load_tangent(tangents, tangents_stride, at)));
}

LONG_BATCH(swvi_bake_direction_deltas, OUT(vec3_r, deltas), IN(vec3_r, bases), COUNT,
           ARG(const mat3_r *, m))
{
    const lane_mat3 linear = mat3_splat(m);
    FOR_LANES (at, items) {
        const lane length = vec3_length(mat3_transform(linear, load_vec3(bases, bases_stride, at)));
        const lane_vec3 delta = mat3_transform(linear, load_vec3(deltas, deltas_stride, at));
        store_vec3(deltas, deltas_stride, at,
                   vec3_scale(delta, 1 / lane_select(length < REAL_MIN, lane_splat(1), length)));
    }
}
