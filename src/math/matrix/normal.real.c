#include <swivel/mat4.h>

#include "math/matrix/normal_lanes.h"
#include "simd/dispatch.h"

mat3_r SWV_P(swv_mat4_normal_matrix)(const mat4_r *affine)
{
    return mat3_value(mat3_normal_matrix(affine_splat(affine).linear));
}

vec3_r SWV_P(swv_mat4_transform_normal)(const mat4_r *affine, vec3_r normal)
{
    const mat3_r normal_matrix = SWV_P(swv_mat4_normal_matrix)(affine);
    return normal_transform(mat3_splat(&normal_matrix), normal);
}

void SWV_P(swv_mat4_normal_matrix_n)(mat3_r *out, size_t out_stride, const mat4_r *affine,
                                     size_t affine_stride, size_t count)
{
    DISPATCH(swv_mat4_normal_matrix_n)(out, out_stride, affine, affine_stride, count);
}

void SWV_P(swv_mat4_transform_normals_n)(vec3_r *out, size_t out_stride, const vec3_r *normals,
                                         size_t normals_stride, size_t count, const mat4_r *affine)
{
    DISPATCH(swv_mat4_transform_normals_n)(out, out_stride, normals, normals_stride, count, affine);
}
