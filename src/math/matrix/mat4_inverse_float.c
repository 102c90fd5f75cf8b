/* The single float 4x4 inverse. Four floats fill a baseline register, so the batch's formula runs
 * once on four arrangements of the one matrix, and each lane yields one row of the inverse. */
#define SWV_REAL_BITS 32
#define SWV_LANE_BITS 128

#include <swivel/mat4.h>

#include "math/matrix/elimination.h"
#include "math/matrix/inverse_lanes.h"
#include "simd/lane_transpose.h"

/* The lanes get the columns in the orders 0123, 1023, 2301 and 3201. With column k first, the first
 * row of the inverse is row k of the wanted one. These orders change only signs and the order of
 * factors, so the bits are those of the baseline batch. */
LANE_INLINE lane_mat4 arrangements_of(const mat4_r *m)
{
    lane columns[4], rows[4];
    memcpy(columns, m->m, sizeof columns);
    lane_transpose(rows, columns);
    lane_mat4 arranged;
    LANE_UNROLL
    for (int i = 0; i < 4; i++) {
        arranged.m[i] = rows[i];
        arranged.m[4 + i] = LANE_SHUFFLE(rows[i], 1, 0, rows[i], 3, 2);
        arranged.m[8 + i] = LANE_SHUFFLE(rows[i], 2, 2, rows[i], 0, 0);
        arranged.m[12 + i] = LANE_SHUFFLE(rows[i], 3, 3, rows[i], 1, 1);
    }
    return arranged;
}

swv_status swv_mat4_inverse_f(swv_mat4_f *out, const swv_mat4_f *m)
{
    lane_mask irregular;
    const lane_mat4 arranged = arrangements_of(m);
    const lane_mat4 inverse = regular_mat4_inverse(&arranged, &irregular);
    if (UNLIKELY(irregular[0]))
        return swvi_invert_by_elimination_f(out->m, m->m, 4);
    LANE_UNROLL
    for (int i = 0; i < 16; i += 4)
        lane_store(out->m + i, inverse.m[i]);
    return SWV_OK;
}
