#include <swivel/rotation.h>

#include "math/matrix/mat_lanes.h"
#include "math/quat/rotation_lanes.h"
#include "simd/dispatch.h"

mat3_r SWV_P(swv_quat_to_mat3)(quat_r q)
{
    return mat3_value(quat_to_mat3(q));
}

mat4_r SWV_P(swv_quat_to_mat4)(quat_r q)
{
    return affine_value(quat_to_affine(q));
}

quat_r SWV_P(swv_quat_from_mat3)(const mat3_r *m)
{
    return quat_from_scaled_mat3(mat3_splat(m));
}

quat_r SWV_P(swv_quat_from_mat4)(const mat4_r *m)
{
    return quat_from_scaled_mat3(affine_splat(m).linear);
}

quat_r SWV_P(swv_quat_from_axis_angle)(vec3_r axis, real angle)
{
    return quat_from_axis_angle(axis, angle);
}

quat_r SWV_P(swv_quat_from_axis_angle_deg)(vec3_r axis, real angle_deg)
{
    return quat_from_axis_angle_deg(axis, angle_deg);
}

axis_angle_r SWV_P(swv_quat_to_axis_angle)(quat_r q)
{
    return quat_to_axis_angle(q, IN_RADIANS);
}

axis_angle_r SWV_P(swv_quat_to_axis_angle_deg)(quat_r q)
{
    return quat_to_axis_angle(q, IN_DEGREES);
}

quat_r SWV_P(swv_quat_from_rotation_vector)(vec3_r v)
{
    return quat_from_rotation_vector(v);
}

vec3_r SWV_P(swv_quat_to_rotation_vector)(quat_r q)
{
    return quat_to_rotation_vector(q);
}

void SWV_P(swv_quat_to_mat3_n)(mat3_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                               size_t count)
{
    DISPATCH(swv_quat_to_mat3_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_to_mat4_n)(mat4_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                               size_t count)
{
    DISPATCH(swv_quat_to_mat4_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_from_mat3_n)(quat_r *out, size_t out_stride, const mat3_r *m, size_t m_stride,
                                 size_t count)
{
    DISPATCH(swv_quat_from_mat3_n)(out, out_stride, m, m_stride, count);
}

void SWV_P(swv_quat_from_mat4_n)(quat_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                                 size_t count)
{
    DISPATCH(swv_quat_from_mat4_n)(out, out_stride, m, m_stride, count);
}

void SWV_P(swv_quat_from_axis_angle_n)(quat_r *out, size_t out_stride, const vec3_r *axis,
                                       size_t axis_stride, const real *angle, size_t angle_stride,
                                       size_t count)
{
    DISPATCH(swv_quat_from_axis_angle_n)
    (out, out_stride, axis, axis_stride, angle, angle_stride, count);
}

void SWV_P(swv_quat_from_axis_angle_deg_n)(quat_r *out, size_t out_stride, const vec3_r *axis,
                                           size_t axis_stride, const real *angle_deg,
                                           size_t angle_stride, size_t count)
{
    DISPATCH(swv_quat_from_axis_angle_deg_n)
    (out, out_stride, axis, axis_stride, angle_deg, angle_stride, count);
}

void SWV_P(swv_quat_to_axis_angle_n)(axis_angle_r *out, size_t out_stride, const quat_r *q,
                                     size_t q_stride, size_t count)
{
    DISPATCH(swv_quat_to_axis_angle_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_to_axis_angle_deg_n)(axis_angle_r *out, size_t out_stride, const quat_r *q,
                                         size_t q_stride, size_t count)
{
    DISPATCH(swv_quat_to_axis_angle_deg_n)(out, out_stride, q, q_stride, count);
}

void SWV_P(swv_quat_from_rotation_vector_n)(quat_r *out, size_t out_stride, const vec3_r *v,
                                            size_t v_stride, size_t count)
{
    DISPATCH(swv_quat_from_rotation_vector_n)(out, out_stride, v, v_stride, count);
}

void SWV_P(swv_quat_to_rotation_vector_n)(vec3_r *out, size_t out_stride, const quat_r *q,
                                          size_t q_stride, size_t count)
{
    DISPATCH(swv_quat_to_rotation_vector_n)(out, out_stride, q, q_stride, count);
}
