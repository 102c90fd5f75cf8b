#include <swivel/euler.h>

#include "math/euler/from_euler_lanes.h"
#include "math/euler/to_euler_lanes.h"
#include "simd/dispatch.h"

quat_r SWV_P(swv_quat_from_euler)(vec3_r angles, swv_euler_order order)
{
    return quat_from_euler(angles, order_splat(order));
}

quat_r SWV_P(swv_quat_from_euler_deg)(vec3_r angles_deg, swv_euler_order order)
{
    return quat_from_euler_deg(angles_deg, order_splat(order));
}

vec3_r SWV_P(swv_quat_to_euler)(quat_r q, swv_euler_order order)
{
    return quat_to_euler(q, euler_plan_of(order), IN_RADIANS);
}

vec3_r SWV_P(swv_quat_to_euler_deg)(quat_r q, swv_euler_order order)
{
    return quat_to_euler(q, euler_plan_of(order), IN_DEGREES);
}

void SWV_P(swv_quat_from_euler_n)(quat_r *out, size_t out_stride, const vec3_r *angles,
                                  size_t angles_stride, size_t count, swv_euler_order order)
{
    DISPATCH(swv_quat_from_euler_n)(out, out_stride, angles, angles_stride, count, order);
}

void SWV_P(swv_quat_from_euler_deg_n)(quat_r *out, size_t out_stride, const vec3_r *angles_deg,
                                      size_t angles_stride, size_t count, swv_euler_order order)
{
    DISPATCH(swv_quat_from_euler_deg_n)(out, out_stride, angles_deg, angles_stride, count, order);
}

void SWV_P(swv_quat_to_euler_n)(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                                size_t count, swv_euler_order order)
{
    DISPATCH(swv_quat_to_euler_n)(out, out_stride, q, q_stride, count, order);
}

void SWV_P(swv_quat_to_euler_deg_n)(vec3_r *out, size_t out_stride, const quat_r *q,
                                    size_t q_stride, size_t count, swv_euler_order order)
{
    DISPATCH(swv_quat_to_euler_deg_n)(out, out_stride, q, q_stride, count, order);
}
