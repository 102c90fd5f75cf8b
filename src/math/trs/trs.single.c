#include <swivel/trs.h>

#include "math/single_lanes.h"
#include "math/trs/trs_lanes.h"

LANE_INLINE column scaled_axis(lane_vec3 axis, real scale)
{
    return column_with_last(column_scale(column_of_lanes(axis), scale), 0);
}

KERNEL_RETURNING(mat4_r, swv_trs_to_mat4, ARG(const trs_r *, trs))
{
    const lane_mat3 rotation = quat_to_mat3(column_spread_quat(column_load(&trs->rotation.x)));
    mat4_r m;
    columns_store_pair(m.m, scaled_axis(rotation.x, trs->scale.x),
                       scaled_axis(rotation.y, trs->scale.y));
    columns_store_pair(m.m + 8, scaled_axis(rotation.z, trs->scale.z),
                       column_with_last(column_load((const real *)trs), 1));
    return m;
}

LANE_APART trs_r decompose_fully(const mat4_r *affine, swv_mirror mirror, real *residual)
{
    const lane_affine a = affine_splat(affine);
    lane_mask irregular;
    const lane_trs quick = regular_affine_to_trs(a, mirror, &irregular);
    const trs_r trs = lane_any(irregular)
                          ? SWV_P(swvi_irregular_affine_to_trs)(affine, mirror)
                          : (trs_r){vec3_value(quick.translation), quat_value(quick.rotation),
                                    vec3_value(quick.scale)};
    if (residual) {
        const lane_trs spread = {a.translation, quat_splat(trs.rotation), vec3_splat(trs.scale)};
        *residual = trs_residual(a.linear, spread)[0];
    }
    return trs;
}

LANE_INLINE lane_vec3 part_of(const column rows[3], int part)
{
    return (lane_vec3){rows[0].part[part], rows[1].part[part], rows[2].part[part]};
}

/* The same three columns in the order y, z, x. */
LANE_INLINE void rotate_columns(column out[3], const column rows[3])
{
    LANE_UNROLL
    for (int i = 0; i < 3; i++)
        out[i] = column_of(column_entry(rows[i], 1), column_entry(rows[i], 2),
                           column_entry(rows[i], 0), column_entry(rows[i], 0));
}

/* Whether a matrix is well within what is regular, and does not mirror. This needs no root, so it
 * is out of the way before the roots arrive. */
LANE_INLINE bool is_plain(const column rows[3])
{
    const real limit = REAL_PICK(0x1p40F, 0x1p400);
    column next[3], last[3];
    rotate_columns(next, rows);
    rotate_columns(last, next);
    bool plain = true;
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++) {
        const lane_mat3 m = {part_of(rows, i), part_of(next, i), part_of(last, i)};
        const lane square = vec3_dot(m.x, m.x), lean = vec3_dot(m.x, m.y);
        const lane most =
            square * (PERPENDICULAR_COSINE * PERPENDICULAR_COSINE / 4) * vec3_dot(m.y, m.y);
        plain &= lane_all(lane_both(lane_both(mat3_determinant(m) > 0, lean * lean < most),
                                    lane_both(square > 1 / limit, square < limit)));
    }
    return plain;
}

KERNEL_RETURNING(trs_r, swv_mat4_to_trs, ARG(const mat4_r *, affine), ARG(swv_mirror, mirror),
                 ARG(real *, residual))
{
    column rows[4], x, y, z, length;
    load_rows(rows, affine, affine->m + 8);
    if (UNLIKELY(residual || hint_turns(mirror) || !is_plain(rows)))
        return decompose_fully(affine, mirror, residual);
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++) {
        const lane_vec3 unit = axis_of(part_of(rows, i), &length.part[i]);
        x.part[i] = unit.x;
        y.part[i] = unit.y;
        z.part[i] = unit.z;
    }
    const lane_quat q = scaled_quat_from_mat3(mat3_transpose(
        (lane_mat3){column_spread_vec3(x), column_spread_vec3(y), column_spread_vec3(z)}));
    /* In its final places already, so that little is left to do when the last root arrives. */
    const column turn =
        column_scale_spread(column_of(q.y[0], q.z[0], q.w[0], q.x[0]), upper_unit_factor(q));
    trs_r out;
    columns_store_pair((real *)&out, column_ending_as(column_load(affine->m + 12), turn),
                       column_with_last(turn, column_entry(length, 0)));
    typedef LOOSE_REALS(2) pair;
    *(pair *)&out.scale.y = (pair){column_entry(length, 1), column_entry(length, 2)};
    return out;
}
