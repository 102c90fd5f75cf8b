/* Dual quaternion formulas. To skin, sum the joints with dual_quat_accumulate, and pass the sum to
 * dual_quat_transform_point. */
#ifndef SWIVEL_MATH_QUAT_DUAL_QUAT_LANES_H
#define SWIVEL_MATH_QUAT_DUAL_QUAT_LANES_H

#include <swivel/dual_quat.h>

#include "math/matrix/mat_lanes.h"
#include "math/quat/measure_lanes.h"

typedef SWV_P(swv_dual_quat) dual_quat_r;

#if LANE_COUNT == 1
typedef dual_quat_r lane_dual_quat;
#else
typedef struct {
    lane_quat real, dual;
} lane_dual_quat;

LANE_LOAD_AND_STORE(dual_quat, lane_dual_quat, dual_quat_r)
#endif

LANE_INLINE lane_dual_quat dual_quat_scale(lane_dual_quat dq, lane factor)
{
    return (lane_dual_quat){quat_scale(dq.real, factor), quat_scale(dq.dual, factor)};
}

/* The same transform, with a real part whose square is safe to compute. */
LANE_INLINE lane_dual_quat dual_quat_in_range(lane_dual_quat dq)
{
    const lane square = quat_dot(dq.real, dq.real);
    if (UNLIKELY(any_square_is_extreme(square)))
        return (lane_dual_quat){quat_rescue(dq.real, square),
                                quat_scale(dq.dual, quat_rescue_factor(dq.real, square))};
    return dq;
}

LANE_INLINE lane_dual_quat dual_quat_from_unit(lane_quat r, lane_vec3 translation)
{
    const lane_vec3 half = vec3_scale(translation, lane_splat((real)0.5));
    const lane_vec3 xyz = vec3_cross_add(half, quat_vector(r), vec3_scale(half, r.w));
    return (lane_dual_quat){r, {xyz.x, xyz.y, xyz.z, -vec3_dot(half, quat_vector(r))}};
}

LANE_INLINE lane_dual_quat dual_quat_from_parts(lane_quat rotation, lane_vec3 translation)
{
    return dual_quat_from_unit(quat_ensure_unit(rotation), translation);
}

/* 2 dual / real. Its scalar part is what normalising would remove. */
LANE_INLINE lane_vec3 dual_quat_translation(lane_dual_quat dq)
{
    dq = dual_quat_in_range(dq);
    const lane_vec3 u = quat_vector(dq.real), d = quat_vector(dq.dual);
    return vec3_scale(vec3_cross_add(u, d, vec3_madd(u, -dq.dual.w, vec3_scale(d, dq.real.w))),
                      2 / quat_dot(dq.real, dq.real));
}

LANE_INLINE lane_affine dual_quat_to_affine(lane_dual_quat dq)
{
    return (lane_affine){quat_to_mat3(dq.real), dual_quat_translation(dq)};
}

LANE_INLINE lane_dual_quat dual_quat_mul(lane_dual_quat a, lane_dual_quat b)
{
    return (lane_dual_quat){
        quat_mul(a.real, b.real),
        quat_madd(quat_mul(a.real, b.dual), lane_splat(1), quat_mul(a.dual, b.real))};
}

/* The dual part, -real^-1 dual real^-1, needs no product: it is
 * (conj(dual) - 2 (real . dual) real^-1) / |real|^2. */
LANE_INLINE lane_dual_quat in_range_dual_quat_inverse(lane_dual_quat dq)
{
    const lane factor = 1 / quat_dot(dq.real, dq.real);
    const lane_quat along = quat_madd(dq.real, -2 * factor * quat_dot(dq.real, dq.dual), dq.dual);
    const lane minus = -factor;
    return (lane_dual_quat){
        {dq.real.x * minus, dq.real.y * minus, dq.real.z * minus, dq.real.w * factor},
        {along.x * minus, along.y * minus, along.z * minus, along.w * factor}};
}

LANE_INLINE lane_dual_quat dual_quat_inverse(lane_dual_quat dq)
{
    const lane square = quat_dot(dq.real, dq.real);
    if (UNLIKELY(any_square_is_extreme(square)))
        return dual_quat_scale(in_range_dual_quat_inverse(dual_quat_in_range(dq)),
                               quat_rescue_factor(dq.real, square));
    return in_range_dual_quat_inverse(dq);
}

LANE_INLINE lane_dual_quat dual_quat_normalize(lane_dual_quat dq)
{
    dq = dual_quat_in_range(dq);
    dq = dual_quat_scale(dq, lane_sqrt(1 / quat_dot(dq.real, dq.real)));
    return (lane_dual_quat){dq.real, quat_madd(dq.real, -quat_dot(dq.real, dq.dual), dq.dual)};
}

/* With real = (u, w) and dual = (d, s), the point moves by 2 (u x (u x p + w p + d) + w d - s u)
 * over |real|^2. That needs no root, so dq may be a plain weighted sum. */
LANE_INLINE lane_vec3 dual_quat_transform_point(lane_dual_quat dq, lane_vec3 p)
{
    dq = dual_quat_in_range(dq);
    const lane_vec3 u = quat_vector(dq.real);
    const lane_vec3 d = quat_vector(dq.dual);
    const lane_vec3 inner = vec3_cross_add(u, p, vec3_madd(p, dq.real.w, d));
    const lane_vec3 move =
        vec3_cross_add(u, inner, vec3_madd(u, -dq.dual.w, vec3_scale(d, dq.real.w)));
    return vec3_madd(move, 2 / quat_dot(dq.real, dq.real), p);
}

/* sum + weight * dq, taking the sign of dq whose rotation is nearer to `pivot`. */
LANE_INLINE lane_dual_quat dual_quat_accumulate(lane_dual_quat sum, lane_dual_quat dq, lane weight,
                                                lane_quat pivot)
{
    weight = lane_negate_if(quat_side(dq.real, pivot) < 0, weight);
    return (lane_dual_quat){quat_madd(dq.real, weight, sum.real),
                            quat_madd(dq.dual, weight, sum.dual)};
}

/* Before it is normalised. */
LANE_INLINE lane_dual_quat scaled_dual_nlerp(lane_dual_quat a, lane_dual_quat b, lane t)
{
    const lane_mask away = quat_side(a.real, b.real) < 0;
    return (lane_dual_quat){quat_madd(quat_sub(quat_negate_if(away, b.real), a.real), t, a.real),
                            quat_madd(quat_sub(quat_negate_if(away, b.dual), a.dual), t, a.dual)};
}

/* Normalises the result of a blend, unless it is a unit one up to rounding. */
LANE_INLINE lane_dual_quat dual_quat_settle(lane_dual_quat dq)
{
    const lane_dual_quat unit = dual_quat_normalize(dq);
    const lane_mask long_enough = lane_abs(quat_dot(dq.real, dq.real) - 1) <= UNIT_SQUARE_REACH;
    if (LIKELY(!lane_any(long_enough)))
        return unit;
    const lane lean = quat_dot(dq.real, dq.dual);
    const lane most = quat_dot(dq.dual, dq.dual) * (UNIT_SQUARE_REACH * UNIT_SQUARE_REACH);
    const lane_mask kept = lane_both(long_enough, lean * lean <= most);
    return (lane_dual_quat){quat_select(kept, dq.real, unit.real),
                            quat_select(kept, dq.dual, unit.dual)};
}

#endif
