#include <swivel/mat4.h>

#include "math/matrix/normal_lanes.h"

KERNEL(swv_mat4_normal_matrix_n)
(mat3_r *out, size_t out_stride, const mat4_r *affine, size_t affine_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_mat3 linear = load_affine(affine, affine_stride, at).linear;
        store_mat3(out, out_stride, at, mat3_normal_matrix(linear));
    });
}

KERNEL(swv_mat4_transform_normals_n)
(vec3_r *out, size_t out_stride, const vec3_r *normals, size_t normals_stride, size_t count,
 const mat4_r *affine)
{
    if (count == 0)
        return;
    const mat3_r normal_matrix = SWV_P(swv_mat4_normal_matrix)(affine);
    const lane_mat3 m = mat3_splat(&normal_matrix);
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   normal_transform(m, load_vec3(normals, normals_stride, at)));
    });
}
