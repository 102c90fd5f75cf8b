#include <swivel/euler.h>

#include "math/from_euler_lanes.h"
#include "math/to_euler_lanes.h"

KERNEL(swv_quat_from_euler_n)
(quat_r *out, size_t out_stride, const vec3_r *angles, size_t angles_stride, size_t count,
 swv_euler_order order)
{
    const lane_order code = order_splat(order);
    FOR_LANES(at, count, {
        const lane_vec3 radians = load_vec3(angles, angles_stride, at);
        store_quat(out, out_stride, at, quat_from_euler(radians, code));
    });
}

KERNEL(swv_quat_from_euler_deg_n)
(quat_r *out, size_t out_stride, const vec3_r *angles_deg, size_t angles_stride, size_t count,
 swv_euler_order order)
{
    const lane_order code = order_splat(order);
    FOR_LANES(at, count, {
        const lane_vec3 degrees = load_vec3(angles_deg, angles_stride, at);
        store_quat(out, out_stride, at, quat_from_euler_deg(degrees, code));
    });
}

KERNEL(swv_quat_to_euler_n)
(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count,
 swv_euler_order order)
{
    const euler_plan plan = euler_plan_of(order);
    FOR_LANES(at, count, {
        const lane_quat rotation = load_quat(q, q_stride, at);
        store_vec3(out, out_stride, at, quat_to_euler(rotation, plan, IN_RADIANS));
    });
}

KERNEL(swv_quat_to_euler_deg_n)
(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count,
 swv_euler_order order)
{
    const euler_plan plan = euler_plan_of(order);
    FOR_LANES(at, count, {
        const lane_quat rotation = load_quat(q, q_stride, at);
        store_vec3(out, out_stride, at, quat_to_euler(rotation, plan, IN_DEGREES));
    });
}
