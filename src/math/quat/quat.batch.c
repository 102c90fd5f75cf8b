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

KERNEL(swv_quat_conjugate_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    /* One vector operation for each item, with nothing to transpose. */
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) column_store(
        item_at(out, out_stride, i), column_mul(column_load(item_at(q, q_stride, i)),
                                                column_load((const real[]){-1, -1, -1, 1})));
}

KERNEL(swv_quat_mul_n)
(quat_r *out, size_t out_stride, const quat_r *a, size_t a_stride, const quat_r *b, size_t b_stride,
 size_t count)
{
    size_t done = 0;
    if (QUAT_IS_CHUNK && out_stride == sizeof *out && a_stride == sizeof *a &&
        b_stride == sizeof *b) {
        for (; done + LANE_COUNT <= count; done += LANE_COUNT)
            store_dealt(out + done, quat_mul(load_dealt(a + done), load_dealt(b + done)));
    }
    FOR_LANES(rest, count - done, {
        const lane_step at = {done + rest.first, rest.live};
        store_quat(out, out_stride, at,
                   quat_mul(load_quat(a, a_stride, at), load_quat(b, b_stride, at)));
    });
}

KERNEL(swv_quat_rotate_n)
(vec3_r *out, size_t out_stride, const quat_r *q, size_t q_stride, const vec3_r *v, size_t v_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   quat_rotate(load_quat(q, q_stride, at), load_vec3(v, v_stride, at)));
    });
}

KERNEL(swv_quat_normalize_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_quat(out, out_stride, at, quat_normalize(load_quat(q, q_stride, at))); });
}
