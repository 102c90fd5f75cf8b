#include <swivel/rotation.h>

#include "math/matrix/mat_lanes.h"
#include "math/quat/rotation_lanes.h"

KERNEL(swv_quat_to_mat3_n)
(mat3_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_mat3(out, out_stride, at, quat_to_mat3(load_quat(q, q_stride, at))); });
}

KERNEL(swv_quat_to_mat4_n)
(mat4_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_affine(out, out_stride, at, quat_to_affine(load_quat(q, q_stride, at))); });
}

KERNEL(swv_quat_from_mat3_n)
(quat_r *out, size_t out_stride, const mat3_r *m, size_t m_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_quat(out, out_stride, at, quat_from_scaled_mat3(load_mat3(m, m_stride, at)));
    });
}

KERNEL(swv_quat_from_mat4_n)
(quat_r *out, size_t out_stride, const mat4_r *m, size_t m_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_quat(out, out_stride, at, quat_from_scaled_mat3(load_affine(m, m_stride, at).linear));
    });
}

KERNEL(swv_quat_from_axis_angle_n)
(quat_r *out, size_t out_stride, const vec3_r *axis, size_t axis_stride, const real *angle,
 size_t angle_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_vec3 about = load_vec3(axis, axis_stride, at);
        const lane by = load_real(angle, angle_stride, at);
        store_quat(out, out_stride, at, quat_from_axis_angle(about, by));
    });
}

KERNEL(swv_quat_from_axis_angle_deg_n)
(quat_r *out, size_t out_stride, const vec3_r *axis, size_t axis_stride, const real *angle_deg,
 size_t angle_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_vec3 about = load_vec3(axis, axis_stride, at);
        const lane by = load_real(angle_deg, angle_stride, at);
        store_quat(out, out_stride, at, quat_from_axis_angle_deg(about, by));
    });
}

KERNEL(swv_quat_to_axis_angle_n)
(axis_angle_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_quat rotation = load_quat(q, q_stride, at);
        store_axis_angle(out, out_stride, at, quat_to_axis_angle(rotation, IN_RADIANS));
    });
}

KERNEL(swv_quat_to_axis_angle_deg_n)
(axis_angle_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_quat rotation = load_quat(q, q_stride, at);
        store_axis_angle(out, out_stride, at, quat_to_axis_angle(rotation, IN_DEGREES));
    });
}

KERNEL(swv_quat_from_rotation_vector_n)
(quat_r *out, size_t out_stride, const vec3_r *v, size_t v_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_quat(out, out_stride, at, quat_from_rotation_vector(load_vec3(v, v_stride, at)));
    });
}

KERNEL(swv_quat_to_rotation_vector_n)
(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at, quat_to_rotation_vector(load_quat(q, q_stride, at)));
    });
}
