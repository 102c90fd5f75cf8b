#include <swivel/quat.h>

#include "math/quat/quat_lanes.h"
#include "simd/column.h"

/* Packed float quaternions are whole chunks, so whole registers of them transpose as they lie in
 * memory. That deals the items to the lanes in another order, which is harmless where every operand
 * is such an array. */
enum { QUAT_IS_CHUNK = CHUNK == 4 };

LANE_INLINE lane_quat load_dealt(const quat_r *q)
{
    lane rows[4];
    LANE_UNROLL
    for (int i = 0; i < 4; i++)
        rows[i] = lane_load((const real *)q + i * LANE_COUNT);
    quat_fields dealt = {0};
    lane_transpose(dealt.fields, rows);
    return dealt.value;
}

LANE_INLINE void store_dealt(quat_r *out, lane_quat q)
{
    const quat_fields dealt = {q};
    lane rows[4] = {0};
    lane_transpose(rows, dealt.fields);
    LANE_UNROLL
    for (int i = 0; i < 4; i++)
        lane_store((real *)out + i * LANE_COUNT, rows[i]);
}

BATCH(swv_quat_conjugate_n, OUT(quat_r, out), IN(quat_r, q), COUNT)
{
    /* Whole steps need no transposing, and other items take one column each. */
    static const real signs[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, -1, -1, 1, -1, -1, -1, 1};
    if (!items.whole) {
        FOR_ITEMS (i, items)
            column_store(item_at(out, out_stride, i),
                         column_mul(column_load(item_at(q, q_stride, i)), column_load(signs)));
        return;
    }
    FOR_LANES (at, items) {
        LANE_UNROLL
        for (int i = 0; i < 4 * LANE_COUNT; i += LANE_COUNT)
            lane_store((real *)(out + at.first) + i,
                       lane_load((const real *)(q + at.first) + i) * lane_load(signs + i % 4));
    }
}

BATCH(swv_quat_mul_n, OUT(quat_r, out), IN(quat_r, a), IN(quat_r, b), COUNT)
{
    FOR_LANES (at, items) {
        if (QUAT_IS_CHUNK && items.whole)
            store_dealt(out + at.first,
                        quat_mul(load_dealt(a + at.first), load_dealt(b + at.first)));
        else
            store_quat(out, out_stride, at,
                       quat_mul(load_quat(a, a_stride, at), load_quat(b, b_stride, at)));
    }
}

BATCH_OF(swv_quat_rotate_n, quat_rotate, vec3, quat, vec3)
BATCH_OF(swv_quat_normalize_n, quat_normalize, quat, quat)
