#include <swivel/quat.h>

#include "math/quat/log_lanes.h"
#include "math/quat/measure_lanes.h"
#include "simd/dispatch.h"

quat_r SWV_P(swv_quat_inverse)(quat_r q)
{
    return quat_inverse(q);
}

quat_r SWV_P(swv_quat_log)(quat_r q)
{
    return quat_log(q);
}

quat_r SWV_P(swv_quat_exp)(quat_r q)
{
    return quat_exp(q);
}

real SWV_P(swv_quat_angle_between)(quat_r a, quat_r b)
{
    return quat_angle_between(a, b);
}

void SWV_P(swv_quat_inverse_n)(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                               size_t count)
{
    DISPATCH(swv_quat_inverse_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_log_n)(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                           size_t count)
{
    DISPATCH(swv_quat_log_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_exp_n)(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                           size_t count)
{
    DISPATCH(swv_quat_exp_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_angle_between_n)(real *out, size_t out_stride, const quat_r *a, size_t a_stride,
                                     const quat_r *b, size_t b_stride, size_t count)
{
    DISPATCH(swv_quat_angle_between_n)(out, out_stride, a, a_stride, b, b_stride, count);
}
