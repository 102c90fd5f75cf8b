#include <swivel/rotation.h>

#include "math/matrix/mat_lanes.h"
#include "math/quat/rotation_lanes.h"

BATCH_OF(swv_quat_to_mat3_n, quat_to_mat3, mat3, quat)
BATCH_OF(swv_quat_to_mat4_n, quat_to_affine, affine, quat)
LONG_BATCH_OF(swv_quat_from_axis_angle_n, quat_from_axis_angle, quat, vec3, real)
LONG_BATCH_OF(swv_quat_from_axis_angle_deg_n, quat_from_axis_angle_deg, quat, vec3, real)
LONG_BATCH_OF(swv_quat_from_rotation_vector_n, quat_from_rotation_vector, quat, vec3)

BATCH(swv_quat_from_mat3_n, OUT(quat_r, out), IN(mat3_r, m), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_quat, q,
                     scaled_quat_from_mat3(mat3_without_scale(load_mat3(m, m_stride, at))),
                     { store_quat(out, out_stride, at, quat_to_upper_unit(*q)); });
}

BATCH(swv_quat_from_mat4_n, OUT(quat_r, out), IN(mat4_r, m), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_quat, q,
                     scaled_quat_from_mat3(mat3_without_scale(load_linear(m, m_stride, at))),
                     { store_quat(out, out_stride, at, quat_to_upper_unit(*q)); });
}

LANE_INLINE void to_axis_angles(axis_angle_r *out, size_t out_stride, const quat_r *q,
                                size_t q_stride, lane_range items, angle_unit unit)
{
    STORE_STAGED(store_axis_angle, at, items, lane_half_turn, half,
                 half_turn_of(load_quat(q, q_stride, at)), to_axis_angle(*half, unit));
}

LONG_BATCH(swv_quat_to_axis_angle_n, OUT(axis_angle_r, out), IN(quat_r, q), COUNT)
{
    to_axis_angles(out, out_stride, q, q_stride, items, IN_RADIANS);
}

LONG_BATCH(swv_quat_to_axis_angle_deg_n, OUT(axis_angle_r, out), IN(quat_r, q), COUNT)
{
    to_axis_angles(out, out_stride, q, q_stride, items, IN_DEGREES);
}

LONG_BATCH(swv_quat_to_rotation_vector_n, OUT(vec3_r, out), IN(quat_r, q), COUNT)
{
    STORE_STAGED(store_vec3, at, items, lane_half_turn, half,
                 half_turn_of(load_quat(q, q_stride, at)), to_rotation_vector(*half));
}
