#include <swivel/quat.h>

#include "math/quat_lanes.h"

KERNEL(swv_quat_conjugate_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_quat(out, out_stride, at, quat_conjugate(load_quat(q, q_stride, at))); });
}

KERNEL(swv_quat_mul_n)
(quat_r *out, size_t out_stride, const quat_r *a, size_t a_stride, const quat_r *b, size_t b_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        store_quat(out, out_stride, at,
                   quat_mul(load_quat(a, a_stride, at), load_quat(b, b_stride, at)));
    });
}

KERNEL(swv_quat_rotate_n)
(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride, const vec3_r *v, size_t v_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   quat_rotate(load_quat(q, q_stride, at), load_vec3(v, v_stride, at)));
    });
}

KERNEL(swv_quat_normalize_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_quat(out, out_stride, at, quat_normalize(load_quat(q, q_stride, at))); });
}
