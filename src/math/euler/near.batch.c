#include <swivel/euler.h>

#include "math/euler/near_lanes.h"

/* One loop serves both units: it is long, and they differ only in two constants. */
LANE_APART void convert_near(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                             const vec3_r *previous, size_t previous_stride, lane_range items,
                             euler_plan plan, angle_unit unit)
{
    FOR_LANES (at, items_between(items.first, items.end)) {
        const lane_quat rotation = load_quat(q, q_stride, at);
        const lane_vec3 target = load_vec3(previous, previous_stride, at);
        store_vec3(out, out_stride, at, quat_to_euler_near(rotation, target, plan, unit));
    }
}

LONG_BATCH(swv_quat_to_euler_near_n, OUT(vec3_r, out), IN(quat_r, q), IN(vec3_r, previous), COUNT,
           ARG(swv_euler_order, order))
{
    convert_near(out, out_stride, q, q_stride, previous, previous_stride, items,
                 euler_plan_of(order), IN_RADIANS);
}

LONG_BATCH(swv_quat_to_euler_near_deg_n, OUT(vec3_r, out), IN(quat_r, q), IN(vec3_r, previous_deg),
           COUNT, ARG(swv_euler_order, order))
{
    convert_near(out, out_stride, q, q_stride, previous_deg, previous_deg_stride, items,
                 euler_plan_of(order), IN_DEGREES);
}
