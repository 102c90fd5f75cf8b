#include <swivel/mat4.h>

#include "math/matrix/normal_lanes.h"

BATCH_OF(swv_mat4_normal_matrix_n, mat3_normal_matrix, mat3, linear)

BATCH(swv_mat4_transform_normals_n, OUT(vec3_r, out), IN(vec3_r, normals), COUNT,
      ARG(const mat4_r *, affine))
{
    const mat3_r normal_matrix = SWV_P(swv_mat4_normal_matrix)(affine);
    const lane_mat3 m = mat3_splat(&normal_matrix);
    FOR_LANES (at, items)
        store_vec3(out, out_stride, at,
                   normal_transform(m, load_vec3(normals, normals_stride, at)));
}
