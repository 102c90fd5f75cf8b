#include <swivel/mat4.h>

#include "math/matrix/mat4_columns.h"
#include "simd/dispatch.h"

#if SWV_REAL_BITS == 64 /* The float product is cglm's, in mat4_cglm.c. */
mat4_r SWV_P(swv_mat4_mul)(const mat4_r *a, const mat4_r *b)
{
    mat4_r product;
    mat4_mul(&product, a, b);
    return product;
}
#endif

void SWV_P(swv_mat4_transpose_n)(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                                 size_t count)
{
    DISPATCH(swv_mat4_transpose_n)(out, out_stride, m, m_stride, count);
}

void SWV_P(swv_mat4_mul_n)(mat4_r *out, size_t out_stride, const mat4_r *a, size_t a_stride,
                           const mat4_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_mat4_mul_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_mat4_transform_points_n)(vec3_r *out, size_t out_stride, const vec3_r *points,
                                        size_t points_stride, size_t count, const mat4_r *affine)
{
    DISPATCH(swv_mat4_transform_points_n)(out, out_stride, points, points_stride, count, affine);
}

void SWV_P(swv_mat4_transform_directions_n)(vec3_r *out, size_t out_stride,
                                            const vec3_r *directions, size_t directions_stride,
                                            size_t count, const mat4_r *affine)
{
    DISPATCH(swv_mat4_transform_directions_n)
    (out, out_stride, directions, directions_stride, count, affine);
}
