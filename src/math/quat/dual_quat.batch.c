#include <swivel/dual_quat.h>

#include "math/quat/dual_quat_lanes.h"

KERNEL(swv_dual_quat_from_parts_n)
(dual_quat_r *out, size_t out_stride, const quat_r *rotation, size_t rotation_stride,
 const vec3_r *translation, size_t translation_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_dual_quat(out, out_stride, at,
                        dual_quat_from_parts(load_quat(rotation, rotation_stride, at),
                                             load_vec3(translation, translation_stride, at)));
    });
}

KERNEL(swv_dual_quat_translation_n)
(vec3_r *out, size_t out_stride, const dual_quat_r *dq, size_t dq_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at, dual_quat_translation(load_dual_quat(dq, dq_stride, at)));
    });
}

KERNEL(swv_dual_quat_to_mat4_n)
(mat4_r *out, size_t out_stride, const dual_quat_r *dq, size_t dq_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_affine(out, out_stride, at, dual_quat_to_affine(load_dual_quat(dq, dq_stride, at)));
    });
}

KERNEL(swv_dual_quat_mul_n)
(dual_quat_r *out, size_t out_stride, const dual_quat_r *a, size_t a_stride, const dual_quat_r *b,
 size_t b_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_dual_quat(
            out, out_stride, at,
            dual_quat_mul(load_dual_quat(a, a_stride, at), load_dual_quat(b, b_stride, at)));
    });
}

KERNEL(swv_dual_quat_inverse_n)
(dual_quat_r *out, size_t out_stride, const dual_quat_r *dq, size_t dq_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_dual_quat(out, out_stride, at, dual_quat_inverse(load_dual_quat(dq, dq_stride, at)));
    });
}

KERNEL(swv_dual_quat_normalize_n)
(dual_quat_r *out, size_t out_stride, const dual_quat_r *dq, size_t dq_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_dual_quat(out, out_stride, at,
                        dual_quat_normalize(load_dual_quat(dq, dq_stride, at)));
    });
}

KERNEL(swv_dual_quat_transform_point_n)
(vec3_r *out, size_t out_stride, const dual_quat_r *dq, size_t dq_stride, const vec3_r *points,
 size_t points_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   dual_quat_transform_point(load_dual_quat(dq, dq_stride, at),
                                             load_vec3(points, points_stride, at)));
    });
}

KERNEL(swv_dual_quat_nlerp_n)
(dual_quat_r *out, size_t out_stride, const dual_quat_r *a, size_t a_stride, const dual_quat_r *b,
 size_t b_stride, const real *t, size_t t_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_dual_quat(out, out_stride, at,
                        dual_quat_nlerp(load_dual_quat(a, a_stride, at),
                                        load_dual_quat(b, b_stride, at),
                                        load_real(t, t_stride, at)));
    });
}
