#include <swivel/quat.h>

#include "math/quat/slerp_lanes.h"
#include "simd/dispatch.h"

quat_r SWV_P(swv_quat_slerp)(quat_r a, quat_r b, real t)
{
    return quat_slerp(a, b, t);
}

quat_r SWV_P(swv_quat_nlerp)(quat_r a, quat_r b, real t)
{
    return quat_nlerp(a, b, t);
}

void SWV_P(swv_quat_slerp_n)(quat_r *out, size_t out_stride, const quat_r *a, size_t a_stride,
                             const quat_r *b, size_t b_stride, const real *t, size_t t_stride,
                             size_t count)
{
    DISPATCH(swv_quat_slerp_n)(out, out_stride, a, a_stride, b, b_stride, t, t_stride, count);
}

void SWV_P(swv_quat_nlerp_n)(quat_r *out, size_t out_stride, const quat_r *a, size_t a_stride,
                             const quat_r *b, size_t b_stride, const real *t, size_t t_stride,
                             size_t count)
{
    DISPATCH(swv_quat_nlerp_n)(out, out_stride, a, a_stride, b, b_stride, t, t_stride, count);
}
