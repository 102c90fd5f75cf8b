#include <swivel/mat4.h>

#include "math/matrix/normal_lanes.h"

mat3_r SWV_P(swv_mat4_normal_matrix)(const mat4_r *affine)
{
    return mat3_value(mat3_normal_matrix(affine_splat(affine).linear));
}

vec3_r SWV_P(swv_mat4_transform_normal)(const mat4_r *affine, vec3_r normal)
{
    const mat3_r normal_matrix = SWV_P(swv_mat4_normal_matrix)(affine);
    return normal_transform(mat3_splat(&normal_matrix), normal);
}
