/* The usual case of skinning: positions alone, by four influences. One point is too little work to
 * repay transposing its matrix onto lanes, so one loop moves the points of a block on columns. A
 * second divides them by their totals; in the first, each division would hold up the next sums. */
#ifndef SWIVEL_MESH_SKIN_POINTS_H
#define SWIVEL_MESH_SKIN_POINTS_H

#include "math/matrix/mat4_columns.h"
#include "mesh/skin_sums.h"

#if SWV_REAL_BITS == 32
/* Register k gets the points k, k + 4 and so on, a column for each. */
typedef struct {
    lane rows[4];
} moved_step;

/* The sums for the points of register k, one after the other. */
typedef struct {
    lane part[GROUP_COLUMNS * MATRIX_LANES];
} group_sums;

LANE_INLINE group_sums sum_group(const mat4_r *matrices, fours influences, lane_step at, size_t k)
{
    group_sums sums;
    LANE_UNROLL
    for (size_t i = 0; i < GROUP_COLUMNS; i++) {
        const matrix_sum sum = sum_four_matrices(matrices, influences, at.first + k + 4 * i);
        LANE_UNROLL
        for (size_t part = 0; part < MATRIX_LANES; part++)
            sums.part[i * MATRIX_LANES + part] = sum.part[part];
    }
    return sums;
}

LANE_INLINE lane move_group(const group_sums *sums, lane_vec3 points, size_t k)
{
    lane columns[4];
    LANE_UNROLL
    for (int i = 0; i < 4; i++)
        columns[i] = lane_runs(sums->part + i / GROUP_COLUMNS, MATRIX_LANES, 4, i % GROUP_COLUMNS);
    lane row = lane_madd(columns[0], spread_in_columns(points.x, k), columns[3]);
    row = lane_madd(columns[1], spread_in_columns(points.y, k), row);
    return lane_madd(columns[2], spread_in_columns(points.z, k), row);
}

/* AVX2 is held up by the length of the chain, so there each group's sums start a turn early.
 * The empty statement keeps the compiler to that order. */
LANE_INLINE void move_step(moved_step *moved, const vec3_r *in, const mat4_r *matrices,
                           fours influences, lane_step at)
{
    const size_t lead = LANE_BITS == 256;
    const lane_vec3 points = load_vec3(in, sizeof *in, at);
    group_sums sums[4];
    LANE_UNROLL
    for (size_t k = 0; k < 4 + lead; k++) {
        if (k < 4)
            sums[k] = sum_group(matrices, influences, at, k);
        if (k >= lead)
            moved->rows[k - lead] = move_group(&sums[k - lead], points, k - lead);
        if (lead)
            __asm__ volatile("");
    }
}

LANE_INLINE lane_quat load_moved(const moved_step *moved)
{
    quat_fields xyzw;
    lane_transpose(xyzw.fields, moved->rows);
    return xyzw.value;
}
#else
typedef struct {
    _Alignas(lane) quat_r points[LANE_COUNT];
} moved_step;

LANE_INLINE column column_in(matrix_sum sum, int k)
{
#if LANE_COUNT == 8
    const lane pair = sum.part[k / 2];
    const int at = k % 2 * 4;
    return (column){{{pair[at], pair[at + 1], pair[at + 2], pair[at + 3]}}};
#elif LANE_COUNT == 4
    return (column){{sum.part[k]}};
#else
    return (column){{sum.part[2 * k], sum.part[2 * k + 1]}};
#endif
}

LANE_INLINE void move_step(moved_step *moved, const vec3_r *in, const mat4_r *matrices,
                           fours influences, lane_step at)
{
#pragma GCC unroll 2
    for (size_t k = 0; k < LANE_COUNT; k++) {
        const vec3_r p = in[at.first + k];
        const matrix_sum sum = sum_four_matrices(matrices, influences, at.first + k);
        column_store((real *)&moved->points[k],
                     columns_point((mat4_columns){column_in(sum, 0), column_in(sum, 1),
                                                  column_in(sum, 2), column_in(sum, 3)},
                                   p.x, p.y, p.z));
    }
}

LANE_INLINE lane_quat load_moved(const moved_step *moved)
{
    return load_quat(moved->points, sizeof(quat_r), WHOLE_STEP);
}
#endif

LANE_APART void move_points(moved_step *restrict moved, const vec3_r *in, const mat4_r *matrices,
                            fours influences, size_t count)
{
    for (size_t first = 0; first < count; first += LANE_COUNT)
        move_step(moved++, in, matrices, influences, (lane_step){first, LANE_COUNT});
}

/* Whether every joint's last row is exactly 0, 0, 0, 1. The fourth row of a moved point is then the
 * total of its weights, at no cost. */
static bool last_rows_are_exact(const skin_r *skin)
{
    static const mat4_r exact = {.m[15] = 1};
    lane_bits differs[MATRIX_LANES] = {0};
    for (size_t joint = 0; joint < skin->joint_count; joint++) {
        LANE_UNROLL
        for (size_t part = 0; part < MATRIX_LANES; part++)
            differs[part] |= lane_to_bits(lane_load(skin->matrices[joint].m + part * LANE_COUNT)) ^
                             lane_to_bits(lane_load(exact.m + part * LANE_COUNT));
    }
    for (size_t entry = 3; entry < 16; entry += 4)
        if (differs[entry / LANE_COUNT][entry % LANE_COUNT])
            return false;
    return true;
}

typedef enum { TOTALS_ARE_ONE, TOTALS_IN_LAST_ROW, TOTALS_OF_WEIGHTS } totals_source;

/* Stops before a step that has a weightless vertex. Returns how many points it wrote. */
LANE_INLINE size_t store_points(vec3_r *out, size_t stride, const moved_step *moved,
                                fours influences, totals_source source, size_t count)
{
    for (lane_step at = WHOLE_STEP; at.first < count; at.first += LANE_COUNT) {
        const lane_quat xyzw = load_moved(moved++);
        lane_vec3 point = quat_vector(xyzw);
        if (source != TOTALS_ARE_ONE) {
            const lane totals = source == TOTALS_IN_LAST_ROW ? xyzw.w : load_totals(influences, at);
            if (UNLIKELY(!lane_all(lane_abs(totals) >= REAL_MIN)))
                return at.first;
            point = vec3_scale(point, 1 / totals);
        }
        store_vec3(out, stride, at, point);
    }
    return count;
}

enum { POINT_BLOCK = REAL_PICK(256, 128) };

/* For whole steps: up to POINT_BLOCK packed points, or COPIED_VERTICES others. Returns how many
 * points it wrote. */
LANE_APART size_t skin_points(vec3_r *out, size_t out_stride, const vec3_r *in, size_t in_stride,
                              const mat4_r *matrices, fours influences, totals_source source,
                              size_t count)
{
    moved_step moved[POINT_BLOCK / LANE_COUNT];
    vec3_r packed[COPIED_VERTICES];
    if (count == 0)
        return 0;
    if (in_stride != sizeof *in) {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            packed[i] = *(const vec3_r *)item_at(in, in_stride, i);
        in = packed;
    }
    move_points(moved, in, matrices, influences, count);
    return out_stride == sizeof *out
               ? store_points(out, sizeof *out, moved, influences, source, count)
               : store_points(out, out_stride, moved, influences, source, count);
}

#endif
