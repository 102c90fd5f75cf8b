#include <swivel/quat.h>

#include "math/quat/slerp_lanes.h"
#include "math/single_lanes.h"

LANE_APART quat_r slerp_any(column a, column b, real t)
{
    return quat_value(quat_slerp(column_spread_quat(a), column_spread_quat(b), lane_splat(t)));
}

/* The squared lengths of a and b, in turn. */
LANE_INLINE lane squares_of(column a, column b)
{
    lane a2 = a.part[0] * a.part[0], b2 = b.part[0] * b.part[0];
    if (COLUMN_PARTS > 1) {
        a2 += a.part[COLUMN_PARTS - 1] * a.part[COLUMN_PARTS - 1];
        b2 += b.part[COLUMN_PARTS - 1] * b.part[COLUMN_PARTS - 1];
    }
    const lane_bits in_turn =
        LANE_INDEX / CHUNK * CHUNK + LANE_INDEX % CHUNK / 2 + LANE_INDEX % 2 * LANE_COUNT;
    const lane sums = lane_permute(a2, b2, in_turn) + lane_permute(a2, b2, in_turn + CHUNK / 2);
    if (COLUMN_PARTS > 1)
        return sums;
    return sums + lane_permute(sums, sums, (LANE_INDEX + 2) % LANE_COUNT);
}

KERNEL_RETURNING(quat_r, swv_quat_slerp, ARG(quat_r, a), ARG(quat_r, b), ARG(real, t))
{
    const column from = column_of_quat(a), to = column_of_quat(b);
    const lane share = lane_splat(t);
    if (UNLIKELY(lane_any(
            lane_either(square_is_off_unit(squares_of(from, to)), lane_min(share, 1 - share) < 0))))
        return slerp_any(from, to, t);
    const lane dot = column_dot_spread(from, to);
    const lane_weights weights = slerp_weights(lane_abs(dot), share);
    if (UNLIKELY(lane_any(may_be_equal(dot))))
        return slerp_any(from, to, t);
    column sum = from;
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        sum.part[i] =
            lane_madd(lane_negate_if(dot < 0, to.part[i]), weights.b, from.part[i] * weights.a);
    return quat_of_column(sum);
}

KERNEL_RETURNING(quat_r, swv_quat_nlerp, ARG(quat_r, a), ARG(quat_r, b), ARG(real, t))
{
    return quat_value(
        quat_settle(scaled_nlerp(column_spread_quat(column_of_quat(a)),
                                 column_spread_quat(column_of_quat(b)), lane_splat(t))));
}
