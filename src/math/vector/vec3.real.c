#include <swivel/vec3.h>

#include "math/vector/vec3_lanes.h"
#include "simd/dispatch.h"

real SWV_P(swv_vec3_length)(vec3_r v)
{
    return vec3_length(v);
}

vec3_r SWV_P(swv_vec3_normalize)(vec3_r v)
{
    return vec3_normalize(v);
}

void SWV_P(swv_vec3_add_n)(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride,
                           const vec3_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_vec3_add_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_vec3_sub_n)(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride,
                           const vec3_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_vec3_sub_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_vec3_mul_n)(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride,
                           const vec3_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_vec3_mul_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_vec3_cross_n)(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride,
                             const vec3_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_vec3_cross_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_vec3_scale_n)(vec3_r *out, size_t out_stride, const vec3_r *v, size_t v_stride,
                             const real *factor, size_t factor_stride, size_t count)
{
    DISPATCH(swv_vec3_scale_n)(out, out_stride, v, v_stride, factor, factor_stride, count);
}

void SWV_P(swv_vec3_dot_n)(real *out, size_t out_stride, const vec3_r *a, size_t a_stride,
                           const vec3_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_vec3_dot_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_vec3_lerp_n)(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride,
                            const vec3_r *b, size_t b_stride, const real *t, size_t t_stride,
                            size_t count)
{
    DISPATCH(swv_vec3_lerp_n)(out, out_stride, a, a_stride, b, b_stride, t, t_stride, count);
}

void SWV_P(swv_vec3_length_n)(real *out, size_t out_stride, const vec3_r *v, size_t v_stride,
                              size_t count)
{
    DISPATCH(swv_vec3_length_n)(out, out_stride, v, v_stride, count);
}

void SWV_P(swv_vec3_normalize_n)(vec3_r *out, size_t out_stride, const vec3_r *v, size_t v_stride,
                                 size_t count)
{
    DISPATCH(swv_vec3_normalize_n)(out, out_stride, v, v_stride, count);
}
