#include <swivel/quat.h>

#include "math/quat/log_lanes.h"
#include "math/quat/measure_lanes.h"

KERNEL(swv_quat_inverse_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_quat(out, out_stride, at, quat_inverse(load_quat(q, q_stride, at))); });
}

KERNEL(swv_quat_log_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_quat(out, out_stride, at, quat_log(load_quat(q, q_stride, at))); });
}

KERNEL(swv_quat_exp_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_quat(out, out_stride, at, quat_exp(load_quat(q, q_stride, at))); });
}

KERNEL(swv_quat_angle_between_n)
(real *out, size_t out_stride, const quat_r *a, size_t a_stride, const quat_r *b, size_t b_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        store_real(out, out_stride, at,
                   quat_angle_between(load_quat(a, a_stride, at), load_quat(b, b_stride, at)));
    });
}
