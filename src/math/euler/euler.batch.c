#include <swivel/euler.h>

#include "math/euler/from_euler_lanes.h"
#include "math/euler/to_euler_lanes.h"

BATCH(swv_quat_from_euler_n, OUT(quat_r, out), IN(vec3_r, angles), COUNT,
      ARG(swv_euler_order, order))
{
    const lane_order code = order_splat(order);
    FOR_LANES (at, items) {
        const lane_vec3 radians = load_vec3(angles, angles_stride, at);
        store_quat(out, out_stride, at, quat_from_euler(radians, code));
    }
}

LONG_BATCH(swv_quat_from_euler_deg_n, OUT(quat_r, out), IN(vec3_r, angles_deg), COUNT,
           ARG(swv_euler_order, order))
{
    const lane_order code = order_splat(order);
    FOR_LANES (at, items) {
        const lane_vec3 degrees = load_vec3(angles_deg, angles_deg_stride, at);
        store_quat(out, out_stride, at, quat_from_euler_deg(degrees, code));
    }
}

LANE_INLINE void to_euler(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                          lane_range items, euler_plan plan, angle_unit unit)
{
    FOR_LANES_STAGED(at, items, lane_euler_phasors, phasors,
                     euler_phasors(quat_in_range(load_quat(q, q_stride, at)), plan),
                     { store_vec3(out, out_stride, at, phasors_to_euler(*phasors, plan, unit)); });
}

BATCH(swv_quat_to_euler_n, OUT(vec3_r, out), IN(quat_r, q), COUNT, ARG(swv_euler_order, order))
{
    to_euler(out, out_stride, q, q_stride, items, euler_plan_of(order), IN_RADIANS);
}

LONG_BATCH(swv_quat_to_euler_deg_n, OUT(vec3_r, out), IN(quat_r, q), COUNT,
           ARG(swv_euler_order, order))
{
    to_euler(out, out_stride, q, q_stride, items, euler_plan_of(order), IN_DEGREES);
}
