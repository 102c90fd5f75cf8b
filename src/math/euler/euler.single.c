/* The three angles go through the trigonometry side by side. */
#include <swivel/euler.h>

#include "math/euler/from_euler_lanes.h"
#include "math/euler/to_euler_lanes.h"
#include "math/single_lanes.h"
#include "simd/column_pick.h"

LANE_INLINE lane_quat product_of(lane_sincos (*half_turn)(lane), column angles,
                                 swv_euler_order order)
{
    column sines, cosines;
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++) {
        const lane_sincos half = half_turn(angles.part[i]);
        sines.part[i] = half.sin;
        cosines.part[i] = half.cos;
    }
    return half_angle_product((lane_sincos){column_spread(sines, 0), column_spread(cosines, 0)},
                              (lane_sincos){column_spread(sines, 1), column_spread(cosines, 1)},
                              (lane_sincos){column_spread(sines, 2), column_spread(cosines, 2)},
                              order_splat(order));
}

LANE_INLINE bool is_huge(column angles)
{
    lane_mask beyond = lane_abs(angles.part[0]) > RADIANS_LIMIT;
    if (COLUMN_PARTS > 1)
        beyond = lane_either(beyond, lane_abs(angles.part[COLUMN_PARTS - 1]) > RADIANS_LIMIT);
    return lane_any(beyond);
}

LANE_COLD quat_r from_huge_radians(real x, real y, real z, swv_euler_order order)
{
    return quat_value(quat_from_euler(vec3_splat((vec3_r){x, y, z}), order_splat(order)));
}

KERNEL_RETURNING(quat_r, swv_quat_from_euler, ARG(vec3_r, angles), ARG(swv_euler_order, order))
{
    const column half = column_scale(column_of_vec3(angles), (real)0.5);
    if (UNLIKELY(is_huge(half)))
        return from_huge_radians(angles.x, angles.y, angles.z, order);
    return quat_value(product_of(sincos_in_range, half, order));
}

KERNEL_RETURNING(quat_r, swv_quat_from_euler_deg, ARG(vec3_r, angles), ARG(swv_euler_order, order))
{
    column degrees = column_of_vec3(angles);
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        degrees.part[i] = degrees_in_range(degrees.part[i]);
    return quat_value(quat_to_unit(product_of(lane_half_angle_ratio_deg, degrees, order)));
}

LANE_COLD vec3_r to_rare_angles(column q, swv_euler_order order, bool degrees)
{
    return vec3_value(quat_to_euler(column_spread_quat(q), euler_plan_of(order),
                                    degrees ? IN_DEGREES : IN_RADIANS));
}

LANE_INLINE column in_order(column c, const int rows[4])
{
    return column_pick((const real *)&c, column_order_of(rows[0], rows[1], rows[2], rows[3]));
}

LANE_INLINE vec3_r to_angles(column q, swv_euler_order order, bool degrees)
{
    const euler_plan plan = euler_plan_of(order);
    const lane_euler_phasors both =
        sorted_phasors(column_spread_quat(in_order(q, plan.axis)), plan);
    if (UNLIKELY(lane_any(
            lane_either(square_is_extreme(column_dot_spread(q, q)), phasors_are_locked(both)))))
        return to_rare_angles(q, order, degrees);

    const lane_turn_points points = turn_points(both.sum, both.difference, plan);
    const column x = column_of_lanes(points.x), y = column_of_lanes(points.y);
    column turns;
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        turns.part[i] = lane_atan2(y.part[i], x.part[i], degrees ? IN_DEGREES : IN_RADIANS);
    const column angles = in_order(column_mul(turns, column_of(1, 2, 1, 1)), plan.turn);
    return (vec3_r){column_entry(angles, 0), column_entry(angles, 1), column_entry(angles, 2)};
}

KERNEL_RETURNING(vec3_r, swv_quat_to_euler, ARG(quat_r, q), ARG(swv_euler_order, order))
{
    return to_angles(column_of_quat(q), order, false);
}

KERNEL_RETURNING(vec3_r, swv_quat_to_euler_deg, ARG(quat_r, q), ARG(swv_euler_order, order))
{
    return to_angles(column_of_quat(q), order, true);
}
