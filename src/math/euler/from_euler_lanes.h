/* Euler angles to a quaternion: the product of three half-angle quaternions, multiplied out. */
#ifndef SWIVEL_MATH_EULER_FROM_EULER_LANES_H
#define SWIVEL_MATH_EULER_FROM_EULER_LANES_H

#include "math/euler/orders.h"
#include "math/quat/quat_lanes.h"
#include "simd/trig_lanes.h"

/* An order as four reals, so that each lane can have its own. The orders with three different axes
 * differ only in the sign of one term of x, y, z and w, and these are those signs. With a repeated
 * axis they are (outer axis, middle axis, sign of the third axis's term, 0). An invalid order has
 * NaN, which then spreads to the result. */
typedef lane_quat lane_order;

#define EULER_TURN(i, j, intrinsic) ((intrinsic) ? -EULER_PARITY(i, j) : EULER_PARITY(i, j))
#define EULER_SIGN(axis, i, j, intrinsic) (((axis) == (j) ? 1 : -1) * EULER_TURN(i, j, intrinsic))
#define EULER_CODE(name, i, j, k, intrinsic)                                                       \
    [name] = {(i) == (k) ? (i) : EULER_SIGN(0, i, j, intrinsic),                                   \
              (i) == (k) ? (j) : EULER_SIGN(1, i, j, intrinsic),                                   \
              (i) == (k) ? -EULER_TURN(i, j, intrinsic) : EULER_SIGN(2, i, j, intrinsic),          \
              (i) == (k) ? 0 : EULER_TURN(i, j, intrinsic)},

static const quat_r ORDER_CODES[] = {
    [SWV_EULER_ORDER_COUNT] = {REAL_NAN, REAL_NAN, REAL_NAN, REAL_NAN}, EULER_ORDERS(EULER_CODE)};

LANE_INLINE const quat_r *order_code(swv_euler_order order)
{
    return &ORDER_CODES[euler_order_is_valid(order) ? order : SWV_EULER_ORDER_COUNT];
}

LANE_INLINE lane_order order_splat(swv_euler_order order)
{
    return quat_splat(*order_code(order));
}

#if LANE_COUNT > 1
LANE_INLINE lane_order load_order(const swv_euler_order *base, size_t stride, lane_step at)
{
    lane_items codes;
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++) {
        const swv_euler_order *order = step_item(base, stride, at, k);
        codes.item[k] = (real *)order_code(*order);
    }
    quat_fields order;
    lane_gather(order.fields, 4, &codes);
    return order.value;
}
#endif

LANE_INLINE lane_quat three_axis_product(lane_sincos x, lane_sincos y, lane_sincos z,
                                         lane_order sign)
{
    const lane cc = y.cos * z.cos, cs = y.cos * z.sin, sc = y.sin * z.cos, ss = y.sin * z.sin;
    return (lane_quat){
        lane_madd(sign.x * x.cos, ss, x.sin * cc), lane_madd(sign.y * x.sin, cs, x.cos * sc),
        lane_madd(sign.z * x.sin, sc, x.cos * cs), lane_madd(sign.w * x.sin, ss, x.cos * cc)};
}

LANE_INLINE lane_quat repeated_axis_product(lane_sincos a, lane_sincos b, lane_sincos c,
                                            lane_order order)
{
    const lane cc = a.cos * c.cos, cs = a.cos * c.sin, sc = a.sin * c.cos, ss = a.sin * c.sin;
    const lane outer = b.cos * (sc + cs);
    const lane middle = b.sin * (cc + ss);
    const lane third = order.z * b.sin * (sc - cs);
    return (lane_quat){lane_select(order.x == 0, outer, lane_select(order.y == 0, middle, third)),
                       lane_select(order.x == 1, outer, lane_select(order.y == 1, middle, third)),
                       lane_select(order.x == 2, outer, lane_select(order.y == 2, middle, third)),
                       b.cos * (cc - ss)};
}

LANE_INLINE lane_quat half_angle_product(lane_sincos x, lane_sincos y, lane_sincos z,
                                         lane_order order)
{
    const lane_quat q = three_axis_product(x, y, z, order);
    const lane_mask repeated = order.w == 0;
    if (UNLIKELY(lane_any(repeated)))
        return quat_select(repeated, repeated_axis_product(x, y, z, order), q);
    return q;
}

LANE_INLINE lane_quat quat_from_euler(lane_vec3 angles, lane_order order)
{
    const lane_vec3 half = vec3_scale(angles, lane_splat((real)0.5));
    return half_angle_product(lane_sincos_rad(half.x), lane_sincos_rad(half.y),
                              lane_sincos_rad(half.z), order);
}

/* The quaternion at a length from 1 to the root of 8. Right angles give small whole numbers, so
 * products and matrices of these stay exact, and one normalisation serves a whole chain. */
LANE_INLINE lane_quat scaled_quat_from_euler_deg(lane_vec3 angles, lane_order order)
{
    if (UNLIKELY(lane_any(vec3_dot(angles, angles) > DEGREES_LIMIT * DEGREES_LIMIT))) {
        angles = (lane_vec3){lane_map(drop_double_turns, angles.x),
                             lane_map(drop_double_turns, angles.y),
                             lane_map(drop_double_turns, angles.z)};
    }
    return half_angle_product(lane_half_angle_ratio_deg(angles.x),
                              lane_half_angle_ratio_deg(angles.y),
                              lane_half_angle_ratio_deg(angles.z), order);
}

LANE_INLINE lane_quat quat_from_euler_deg(lane_vec3 angles, lane_order order)
{
    return quat_to_unit(scaled_quat_from_euler_deg(angles, order));
}

#endif
