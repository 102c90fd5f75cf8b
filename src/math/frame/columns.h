/* Quaternions, tangents, TRS and matrices through a change of frame, four reals at a time.
 * Spreading these over lanes would cost more than the work. Each `out` may be its input. */
#ifndef SWIVEL_MATH_FRAME_COLUMNS_H
#define SWIVEL_MATH_FRAME_COLUMNS_H

#include "math/frame/frame_lanes.h"
#include "simd/column_pick.h"

typedef SWV_P(swv_tangent) tangent_r;
typedef SWV_P(swv_dual_quat) dual_quat_r;

typedef struct {
    column_order order;
    column factor, divisor;
} column_map;

/* The first three rows follow `map`, and the last stays in its place. */
LANE_INLINE column_map column_map_of(axis_map map, real last_factor)
{
    const real factor[] = {map.factor[0], map.factor[1], map.factor[2], last_factor};
    const real divisor[] = {map.divisor, map.divisor, map.divisor, 1};
    return (column_map){column_order_of(map.source[0], map.source[1], map.source[2], 3),
                        column_load(factor), column_load(divisor)};
}

/* As map_numbers does it. Only lengths pay for the division. */
LANE_INLINE column map_column(const real *from, const column_map *map, bool is_length)
{
    column c = column_pick(from, map->order);
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++) {
        c.part[i] *= map->factor.part[i];
        if (is_length)
            c.part[i] /= map->divisor.part[i];
        c.part[i] += 0;
    }
    return c;
}

LANE_INLINE column_map quat_map(const swv_frame_change *change)
{
    return column_map_of(turn_map(change), 1);
}

LANE_INLINE column_map tangent_map(const swv_frame_change *change)
{
    return column_map_of(direction_map(change), (real)change_determinant(change));
}

LANE_INLINE void map_xyzw(void *out, const void *in, const column_map *map)
{
    column_store(out, map_column(in, map, false));
}

/* The ten reals of a TRS are three columns that overlap: the translation's ends with the rotation's
 * x, and the scale's starts with its w. */
enum { ROTATION_COLUMN = 3, SCALE_COLUMN = 6 };

typedef struct {
    column_map translation, rotation, scale;
} trs_map;

LANE_INLINE trs_map trs_map_of(const swv_frame_change *change)
{
    const axis_map scale = scale_map(change);
    trs_map map = {column_map_of(point_map(change), 1), quat_map(change), column_map_of(scale, 1)};
    map.scale.order =
        column_order_of(0, scale.source[0] + 1, scale.source[1] + 1, scale.source[2] + 1);
    return map;
}

LANE_INLINE void map_trs(trs_r *out, const trs_r *trs, const trs_map *map)
{
    const real *from = (const real *)trs;
    const column translation = map_column(from, &map->translation, true);
    const column rotation = map_column(from + ROTATION_COLUMN, &map->rotation, false);
    const column scale = map_column(from + SCALE_COLUMN, &map->scale, false);
    column_store((real *)out, translation);
    column_store((real *)out + SCALE_COLUMN, scale);
    column_store((real *)out + ROTATION_COLUMN, rotation);
}

/* A rigid transform is the start of a TRS. */
LANE_INLINE void map_rigid(rigid_r *out, const rigid_r *rigid, const trs_map *map)
{
    const column position = map_column((const real *)rigid, &map->translation, true);
    const column rotation =
        map_column((const real *)rigid + ROTATION_COLUMN, &map->rotation, false);
    column_store((real *)out, position);
    column_store((real *)out + ROTATION_COLUMN, rotation);
}

typedef struct {
    column_map real_part, dual_part;
} dual_quat_map;

/* The dual part is all lengths: a point, and a number that changes sign with the handedness. */
LANE_INLINE dual_quat_map dual_quat_map_of(const swv_frame_change *change)
{
    const real divisor = (real)change->divisor;
    column_map dual =
        column_map_of(point_map(change), (real)(change_determinant(change) * change->multiplier));
    dual.divisor = column_load((const real[]){divisor, divisor, divisor, divisor});
    return (dual_quat_map){quat_map(change), dual};
}

LANE_INLINE void map_dual_quat(dual_quat_r *out, const dual_quat_r *dq, const dual_quat_map *map)
{
    map_xyzw(out, dq, &map->real_part);
    column_store((real *)out + 4, map_column((const real *)dq + 4, &map->dual_part, true));
}

typedef struct {
    size_t source[4]; /* where each column's old entries start */
    column_map columns[4];
} mat4_map;

LANE_INLINE mat4_map mat4_map_of(const swv_frame_change *change)
{
    const axis_map axes = direction_map(change);
    const real per_length = (real)(change->divisor / change->multiplier);
    mat4_map map;
    LANE_UNROLL
    for (int i = 0; i < 3; i++) {
        const real sign = axes.factor[i];
        map.source[i] = 4 * (size_t)axes.source[i];
        map.columns[i] = column_map_of(signed_map(change, sign, 1), sign * per_length);
    }
    map.source[3] = 12;
    map.columns[3] = column_map_of(point_map(change), 1);
    return map;
}

LANE_INLINE void map_mat4(mat4_r *out, const mat4_r *m, const mat4_map *map)
{
    column columns[4];
    LANE_UNROLL
    for (size_t i = 0; i < 4; i++)
        columns[i] = map_column(m->m + map->source[i], &map->columns[i], i == 3);
    LANE_UNROLL
    for (size_t i = 0; i < 4; i++)
        column_store(out->m + 4 * i, columns[i]);
}

#endif
