#include <swivel/quat.h>

#include "math/quat/slerp_lanes.h"

KERNEL(swv_quat_slerp_n)
(quat_r *out, size_t out_stride, const quat_r *a, size_t a_stride, const quat_r *b, size_t b_stride,
 const real *t, size_t t_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_quat(out, out_stride, at,
                   quat_slerp(load_quat(a, a_stride, at), load_quat(b, b_stride, at),
                              load_real(t, t_stride, at)));
    });
}

KERNEL(swv_quat_nlerp_n)
(quat_r *out, size_t out_stride, const quat_r *a, size_t a_stride, const quat_r *b, size_t b_stride,
 const real *t, size_t t_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_quat(out, out_stride, at,
                   quat_nlerp(load_quat(a, a_stride, at), load_quat(b, b_stride, at),
                              load_real(t, t_stride, at)));
    });
}
