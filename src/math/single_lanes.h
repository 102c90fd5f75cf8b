/* What a *.single.c file needs. There a lane holds the one item in every place, so that formulas
 * choose without branches. Where an item has several reals that are treated alike, they go side by
 * side in a column, whose parts are lanes, and the formula runs once for all of them. */
#ifndef SWIVEL_MATH_SINGLE_LANES_H
#define SWIVEL_MATH_SINGLE_LANES_H

#include "math/matrix/mat_lanes.h"
#include "math/quat/quat_lanes.h"
#include "simd/column_blend.h"

LANE_INLINE column column_of(real x, real y, real z, real w)
{
#if LANE_COUNT == 4
    return (column){{{x, y, z, w}}};
#else
    return (column){{{x, y}, {z, w}}};
#endif
}

/* With z again in the fourth row. */
LANE_INLINE column column_of_lanes(lane_vec3 v)
{
    const lane xy = SIMD(unpacklo)(v.x, v.y);
#if LANE_COUNT == 4
    return (column){{lane_blend(xy, v.z, (lane_bits)(LANE_INDEX >= 2))}};
#else
    return (column){{xy, v.z}};
#endif
}

/* c with the fourth row of `other`. */
LANE_INLINE column column_ending_as(column c, column other)
{
    const int end = COLUMN_PARTS - 1;
    c.part[end] =
        lane_blend(c.part[end], other.part[end], (lane_bits)(LANE_INDEX == LANE_COUNT - 1));
    return c;
}

/* In one store where a register holds both. The caller's copy of a result is quick only if none of
 * its loads spans two stores. */
LANE_INLINE void columns_store_pair(real *to, column first, column second)
{
#if SWV_REAL_BITS == 32 && SWV_LANE_BITS >= 256
    simde_mm256_storeu_ps(to, simde_mm256_set_m128(second.part[0], first.part[0]));
#else
    column_store(to, first);
    column_store(to + 4, second);
#endif
}

/* One entry in every place. */
LANE_INLINE lane column_spread(column c, int row)
{
    const lane part = c.part[row / LANE_COUNT];
    return lane_permute(part, part, LANE_INDEX * 0 + (real_bits)(row % LANE_COUNT));
}

LANE_INLINE lane_vec3 column_spread_vec3(column v)
{
    return (lane_vec3){column_spread(v, 0), column_spread(v, 1), column_spread(v, 2)};
}

LANE_INLINE lane_quat column_spread_quat(column q)
{
    return (lane_quat){column_spread(q, 0), column_spread(q, 1), column_spread(q, 2),
                       column_spread(q, 3)};
}

/* On x86-64 a quaternion arrives in two halves, and loading those from memory as one would stall.
 */
LANE_INLINE column column_of_quat(quat_r q)
{
#if SWV_REAL_BITS == 32 && defined(SWV_X86_64)
    double pairs[2];
    memcpy(pairs, &q, sizeof pairs);
    return (column){{chunk_of_pairs(pairs[0], pairs[1])}};
#elif LANE_BITS == 256
    chunk low = {q.x, q.y}, high = {q.z, q.w};
    __asm__("" : "+x"(low), "+x"(high));
    return (column){{lane_join((chunk[]){low, high})}};
#else
    return column_of(q.x, q.y, q.z, q.w);
#endif
}

/* With z again in the fourth row. */
LANE_INLINE column column_of_vec3(vec3_r v)
{
#if SWV_REAL_BITS == 32 && defined(SWV_X86_64)
    double xy;
    memcpy(&xy, &v, sizeof xy);
    return (column){{chunk_of_pairs(xy, simde_mm_castps_pd(lane_splat(v.z))[0])}};
#else
    return column_of(v.x, v.y, v.z, v.z);
#endif
}

/* The rows of a matrix that has m's first three columns, and then `last`. */
LANE_INLINE void load_rows(column rows[4], const mat4_r *m, const real *last)
{
#if SWV_REAL_BITS == 32
    lane lanes[4];
    lane_transpose(lanes, (lane[]){lane_load(m->m), lane_load(m->m + 4), lane_load(m->m + 8),
                                   lane_load(last)});
    LANE_UNROLL
    for (int i = 0; i < 4; i++)
        rows[i].part[0] = lanes[i];
#else
    LANE_UNROLL
    for (int i = 0; i < 4; i++)
        rows[i] = column_of(m->m[i], m->m[4 + i], m->m[8 + i], last[i]);
#endif
}

LANE_INLINE quat_r quat_of_column(column c)
{
    quat_r q;
    memcpy(&q, &c, sizeof q);
    return q;
}

LANE_INLINE quat_r quat_value(lane_quat q)
{
    return quat_of_column(column_of(q.x[0], q.y[0], q.z[0], q.w[0]));
}

LANE_INLINE vec3_r vec3_value(lane_vec3 v)
{
    return (vec3_r){v.x[0], v.y[0], v.z[0]};
}

#endif
