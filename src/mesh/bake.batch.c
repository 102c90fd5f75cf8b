#include <swivel/mat4.h>

#include "mesh/bake_kernels.h"

/* The usual interleaved vertex has its normal straight after its position. The two then load and
 * store as one item, with fewer shuffles and in one pass over memory. */
#define NORMAL_FOLLOWS_POSITION(v)                                                                 \
    ((v).positions && (v).normals == (v).positions + 1 &&                                          \
     (v).normals_stride == (v).positions_stride)

typedef struct {
    lane_vec3 position, normal;
} lane_oriented_point;

LANE_LOAD_AND_STORE(oriented_point, lane_oriented_point, vec3_r)

LANE_INLINE lane_oriented_point bake_point(lane_affine a, lane_mat3 normal_matrix,
                                           lane_oriented_point p)
{
    return (lane_oriented_point){affine_transform_point(a, p.position),
                                 normal_transform(normal_matrix, p.normal)};
}

static void bake_together(vertices_r to, const_vertices_r from, size_t count, const mat4_r *affine)
{
    const mat3_r normal_matrix = SWV_P(swv_mat4_normal_matrix)(affine);
    const lane_mat3 m = mat3_splat(&normal_matrix);
    const lane_affine a = affine_splat(affine);
    FOR_LANES_AHEAD(
        at, count, lane_oriented_point, baked,
        bake_point(a, m, load_oriented_point(from.positions, from.positions_stride, at)),
        { store_oriented_point(to.positions, to.positions_stride, at, baked); });
}

static void bake_apart(vertices_r to, const_vertices_r from, size_t count, const mat4_r *affine)
{
    if (to.positions && from.positions)
        SWV_P(swv_mat4_transform_points_n)
    (to.positions, to.positions_stride, from.positions, from.positions_stride, count, affine);
    if (to.normals && from.normals)
        SWV_P(swv_mat4_transform_normals_n)
    (to.normals, to.normals_stride, from.normals, from.normals_stride, count, affine);
}

KERNEL(swv_bake_vertices_n)
(const vertices_r *out, const const_vertices_r *in, size_t count, const mat4_r *affine)
{
    if (count == 0)
        return;
    const vertices_r to = *out;
    const const_vertices_r from = *in;
    if (NORMAL_FOLLOWS_POSITION(to) && NORMAL_FOLLOWS_POSITION(from))
        bake_together(to, from, count, affine);
    else
        bake_apart(to, from, count, affine);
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
