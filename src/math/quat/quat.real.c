#include <swivel/quat.h>

#include "math/quat/quat_lanes.h"
#include "simd/dispatch.h"

quat_r SWV_P(swv_quat_normalize)(quat_r q)
{
    return quat_normalize(q);
}

void SWV_P(swv_quat_conjugate_n)(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                                 size_t count)
{
    DISPATCH(swv_quat_conjugate_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_mul_n)(quat_r *out, size_t out_stride, const quat_r *a, size_t a_stride,
                           const quat_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_quat_mul_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_quat_rotate_n)(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                              const vec3_r *v, size_t v_stride, size_t count)
{
    DISPATCH(swv_quat_rotate_n)(out, out_stride, q, q_stride, v, v_stride, count);
}

void SWV_P(swv_quat_normalize_n)(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                                 size_t count)
{
    DISPATCH(swv_quat_normalize_n)(out, out_stride, q, q_stride, count);
}
