/* The batch's formula runs once on four arrangements of the one matrix, with its columns in the
 * orders 0123, 1032, 2301 and 3210. With column k first, the first row of the inverse is row k of
 * the wanted one, so each place yields one row. */
#include <swivel/mat4.h>

#include "math/matrix/elimination.h"
#include "math/matrix/inverse_lanes.h"
#include "math/single_lanes.h"

/* A row of the matrix has an entry of each column. This is that of column `place` in each of the
 * arrangements of one part. */
LANE_INLINE lane arranged(column row, int place, int part)
{
    const lane from = row.part[(part ^ place / LANE_COUNT)];
    return lane_permute(from, from, LANE_INDEX ^ (real_bits)(place % LANE_COUNT));
}

LANE_INLINE lane_mat4 arrangements_of(const column rows[4], int part)
{
    lane_mat4 m;
    LANE_UNROLL
    for (int i = 0; i < 16; i++)
        m.m[i] = arranged(rows[i % 4], i / 4, part);
    return m;
}

/* As column_sizes_of the arrangements, with each sum taken once. */
LANE_INLINE column_sizes arranged_sizes(const column rows[4], int part)
{
    column top, last;
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++) {
        top.part[i] = top_size((lane[]){rows[0].part[i], rows[1].part[i], rows[2].part[i]});
        last.part[i] = lane_abs(rows[3].part[i]);
    }
    column_sizes sizes;
    LANE_UNROLL
    for (int i = 0; i < 4; i++) {
        sizes.top[i] = arranged(top, i, part);
        sizes.last[i] = arranged(last, i, part);
    }
    return sizes;
}

LANE_COLD bool is_regular(const mat4_r *m)
{
    lane_mat4 entries;
    for (int i = 0; i < 16; i++)
        entries.m[i] = lane_splat(m->m[i]);
    return lane_any(mat4_is_regular(&entries));
}

LANE_INLINE bool invert_by_cofactors(column out[4], const mat4_r *m)
{
    column rows[4];
    load_rows(rows, m, m->m + 12);
    bool plain = true;
    LANE_UNROLL
    for (int part = 0; part < COLUMN_PARTS; part++) {
        const lane_mat4 entries = arrangements_of(rows, part);
        lane determinant;
        const lane_mat4 inverse = cofactor_inverse(&entries, &determinant);
        LANE_UNROLL
        for (int i = 0; i < 4; i++)
            out[i].part[part] = inverse.m[4 * i];
        if (part == 0)
            plain = lane_mask_items(is_plainly_regular(arranged_sizes(rows, 0), determinant)) & 1;
    }
    return plain;
}

LANE_INLINE swv_status give(mat4_r *out, const column inverse[4])
{
    LANE_UNROLL
    for (int i = 0; i < 4; i++)
        column_store(out->m + 4 * i, inverse[i]);
    return SWV_OK;
}

LANE_COLD swv_status invert_doubtful(mat4_r *out, const mat4_r *m)
{
    if (!is_regular(m))
        return SWV_P(swvi_invert_by_elimination)(out->m, m->m, 4);
    column inverse[4];
    invert_by_cofactors(inverse, m);
    return give(out, inverse);
}

KERNEL_RETURNING(swv_status, swv_mat4_inverse, ARG(mat4_r *, out), ARG(const mat4_r *, m))
{
    column inverse[4];
    if (UNLIKELY(!invert_by_cofactors(inverse, m)))
        return invert_doubtful(out, m);
    return give(out, inverse);
}
