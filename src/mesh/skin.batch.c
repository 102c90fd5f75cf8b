/* Skinning goes block by block. Each vertex first sums its joints, with registers running along
 * the matrix, since neighbours have different joints. The sums then move the vertices on lanes. */
#include "math/dual_quat_lanes.h"
#include "mesh/index_array.h"
#include "mesh/skin_kernels.h"
#include "mesh/vertex_lanes.h"
#include "simd/column_blend.h"
#include "simd/column_group.h"

enum { BLOCK = 32, MATRIX_LANES = 16 / LANE_COUNT };

/* The weighted sum of dual joints, as three columns. */
typedef struct {
    dual_quat_r motion;
    real unused;
    vec3_r scale;
} dual_sum;

typedef struct {
    _Alignas(lane) mat4_r matrices[BLOCK]; /* each still times its total */
    dual_sum duals[BLOCK];
    real totals[BLOCK];
    size_t first, count;
    uint32_t weightless; /* a bit for each vertex */
} vertex_block;

/* The influences of one vertex. */
typedef struct {
    const void *joints;
    const real *weights;
    size_t count;
} influence_run;

LANE_INLINE influence_run influences_of(const skin_r *skin, size_t vertex)
{
    if (!skin->starts)
        return (influence_run){item_at(skin->joints, skin->joints_stride, vertex),
                               item_at(skin->weights, skin->weights_stride, vertex),
                               skin->influences};
    const size_t first = skin->starts[vertex];
    return (influence_run){item_at(skin->joints, skin->joint_size, first),
                           item_at(skin->weights, sizeof(real), first),
                           skin->starts[vertex + 1] - first};
}

LANE_INLINE real sum_weights(influence_run run)
{
    real total = run.count > 0 ? run.weights[0] : 0;
    for (size_t k = 1; k < run.count; k++)
        total += run.weights[k];
    return total;
}

LANE_INLINE bool is_weightless(real total)
{
    return UNLIKELY(REAL_MATH(fabs)(total) < REAL_MIN);
}

LANE_INLINE void sum_matrices(mat4_r *out, const skin_r *skin, influence_run run)
{
    lane sum[MATRIX_LANES] = {0};
#pragma GCC unroll 4
    for (size_t k = 0; k < run.count; k++) {
        const real *matrix = skin->matrices[index_at(run.joints, skin->joint_size, k)].m;
        const lane weight = lane_splat(run.weights[k]);
        LANE_UNROLL
        for (size_t part = 0; part < MATRIX_LANES; part++) {
            lane entries;
            memcpy(&entries, matrix + part * LANE_COUNT, sizeof entries);
            if (k == 0)
                sum[part] = entries * weight;
            else
                sum[part] = lane_madd(entries, weight, sum[part]);
        }
    }
    LANE_UNROLL
    for (size_t part = 0; part < MATRIX_LANES; part++)
        memcpy(out->m + part * LANE_COUNT, &sum[part], sizeof(lane));
}

/* The run is not empty. */
LANE_INLINE void sum_dual_joints(dual_sum *out, const skin_r *skin, influence_run run)
{
    size_t heaviest = 0;
    real greatest = run.weights[0];
#pragma GCC unroll 4
    for (size_t k = 1; k < run.count; k++) {
        heaviest = run.weights[k] > greatest ? k : heaviest;
        greatest = run.weights[k] > greatest ? run.weights[k] : greatest;
    }
    const column pivot = column_load(
        (const real *)&skin->dual_joints[index_at(run.joints, skin->joint_size, heaviest)]);

    column rotation = {0}, dual = {0}, scale = {0};
#pragma GCC unroll 4
    for (size_t k = 0; k < run.count; k++) {
        const real *joint =
            (const real *)&skin->dual_joints[index_at(run.joints, skin->joint_size, k)];
        const column_part weight = column_side(column_load(joint), pivot, run.weights[k]);
        rotation = column_madd_spread(column_load(joint), weight, rotation);
        dual = column_madd_spread(column_load(joint + 4), weight, dual);
        scale = column_madd(column_load(joint + 7), run.weights[k], scale);
    }
    column_store((real *)out, rotation);
    column_store((real *)out + 4, dual);
    column_store((real *)out + 8, scale);
}

/* Whether the joints' matrices count for anything. */
LANE_INLINE bool has_linear_share(const skin_r *skin)
{
    return !skin->dual_joints || skin->dual_shares;
}

LANE_INLINE void sum_vertices(vertex_block *restrict block, skin_r skin)
{
    for (size_t i = 0; i < block->count; i++) {
        const influence_run run = influences_of(&skin, block->first + i);
        const real total = sum_weights(run);
        if (is_weightless(total)) {
            block->weightless |= (uint32_t)1 << i;
            block->totals[i] = 1;
            block->matrices[i] = *skin.fallback;
            block->duals[i] = (dual_sum){.motion.real.w = 1};
            continue;
        }
        block->totals[i] = total;
        if (has_linear_share(&skin))
            sum_matrices(&block->matrices[i], &skin, run);
        if (skin.dual_joints)
            sum_dual_joints(&block->duals[i], &skin, run);
    }
}

LANE_INLINE bool has_four_influences(const skin_r *skin)
{
    return !skin->starts && skin->influences == 4;
}

/* A copy of a skin of four influences, in which the compiler sees their layout. */
LANE_INLINE skin_r by_four(skin_r skin, uint32_t joint_size)
{
    skin.joint_size = joint_size;
    skin.influences = 4;
    skin.starts = NULL;
    return skin;
}

static void sum_block(vertex_block *block, const skin_r *skin)
{
    block->weightless = 0;
    if (!has_four_influences(skin))
        sum_vertices(block, *skin);
    else if (skin->joint_size == 1)
        sum_vertices(block, by_four(*skin, 1));
    else if (skin->joint_size == 2)
        sum_vertices(block, by_four(*skin, 2));
    else
        sum_vertices(block, by_four(*skin, 4));
}

/* (1 - b) * linear + b * dual; exactly linear where b is 0. */
LANE_INLINE lane_affine affine_mix(lane_affine linear, lane_affine dual, lane b)
{
    return (lane_affine){{vec3_lerp(linear.linear.x, dual.linear.x, b),
                          vec3_lerp(linear.linear.y, dual.linear.y, b),
                          vec3_lerp(linear.linear.z, dual.linear.z, b)},
                         vec3_lerp(linear.translation, dual.translation, b)};
}

/* A few steps of lanes are a short loop, so one body serves the tail too. */
LANE_INLINE lane_step block_step(const vertex_block *block, size_t first)
{
    const size_t left = block->count - first;
    return (lane_step){first, left < LANE_COUNT ? left : LANE_COUNT};
}

static void mix_in_dual(vertex_block *block, const skin_r *skin)
{
    const dual_sum *sums = block->duals;
    const real *shares = skin->dual_shares
                             ? item_at(skin->dual_shares, skin->dual_shares_stride, block->first)
                             : NULL;
    FOR_LANES(at, block->count, {
        lane_affine sum = dual_quat_to_affine(
            dual_quat_in_range(load_dual_quat(&sums->motion, sizeof *sums, at)));
        sum.linear = mat3_scale_columns(sum.linear, load_vec3(&sums->scale, sizeof *sums, at));
        sum.translation = vec3_scale(sum.translation, load_real(block->totals, sizeof(real), at));
        if (shares)
            sum = affine_mix(load_affine(block->matrices, sizeof(mat4_r), at), sum,
                             load_real(shares, skin->dual_shares_stride, at));
        store_affine(block->matrices, sizeof(mat4_r), at, sum);
    });
    for (uint32_t left = block->weightless; left; left &= left - 1)
        block->matrices[__builtin_ctz(left)] = *skin->fallback;
}

static void move_positions(vec3_r *out, size_t out_stride, const vec3_r *in, size_t in_stride,
                           const vertex_block *block)
{
    out = item_at(out, out_stride, block->first);
    in = item_at(in, in_stride, block->first);
    FOR_LANES(at, block->count, {
        const lane_affine sum = load_affine(block->matrices, sizeof(mat4_r), at);
        const lane_vec3 moved = affine_transform_point(sum, load_vec3(in, in_stride, at));
        store_vec3(out, out_stride, at,
                   vec3_scale(moved, 1 / load_real(block->totals, sizeof(real), at)));
    });
}

static void move_directions(const vertices_r *out, const const_vertices_r *in,
                            const vertex_block *block)
{
    for (size_t first = 0; first < block->count; first += LANE_COUNT) {
        const lane_step here = block_step(block, first);
        const lane_step at = {block->first + first, here.live};
        const lane share = 1 / load_real(block->totals, sizeof(real), here);
        const lane_mat3 m =
            mat3_scale_columns(load_affine(block->matrices, sizeof(mat4_r), here).linear,
                               (lane_vec3){share, share, share});
        if (out->normals)
            store_vec3(out->normals, out->normals_stride, at,
                       normal_transform(mat3_normal_matrix(m),
                                        load_vec3(in->normals, in->normals_stride, at)));
        if (out->tangents)
            store_tangent(out->tangents, out->tangents_stride, at,
                          tangent_transform(m, mat3_mirrors(m),
                                            load_tangent(in->tangents, in->tangents_stride, at)));
    }
}

static void skin_by_blocks(const vertices_r *out, const const_vertices_r *in, size_t first,
                           size_t end, const skin_r *skin)
{
    vertex_block block;
    for (block.first = first; block.first < end; block.first += BLOCK) {
        block.count = end - block.first < BLOCK ? end - block.first : BLOCK;
        sum_block(&block, skin);
        if (skin->dual_joints)
            mix_in_dual(&block, skin);
        if (out->positions)
            move_positions(out->positions, out->positions_stride, in->positions,
                           in->positions_stride, &block);
        if (out->normals || out->tangents)
            move_directions(out, in, &block);
    }
}

/* The usual case is positions alone, by four influences. One point is too little work to repay
 * transposing its matrix onto lanes, so skin_points_by_four does the arithmetic of move_positions
 * on columns. It returns the first vertex that it has left undone. */
#if LANE_COUNT == 8
/* Points k and k + 4 of a step, in the halves of a register. */
LANE_INLINE lane move_point_pair(lane_vec3 points, size_t k, const skin_r *skin, size_t first)
{
    mat4_r low, high;
    sum_matrices(&low, skin, influences_of(skin, first + k));
    sum_matrices(&high, skin, influences_of(skin, first + k + 4));
    lane moved = column_pair(low.m, high.m, 3);
    moved = lane_madd(column_pair(low.m, high.m, 0), spread_in_halves(points.x, k), moved);
    moved = lane_madd(column_pair(low.m, high.m, 1), spread_in_halves(points.y, k), moved);
    return lane_madd(column_pair(low.m, high.m, 2), spread_in_halves(points.z, k), moved);
}

LANE_INLINE size_t skin_points_by_four(vertices_r out, const_vertices_r in, size_t first,
                                       size_t end, skin_r skin)
{
    for (; end - first >= LANE_COUNT; first += LANE_COUNT) {
        const lane_step at = {first, LANE_COUNT};
        lane weights[4], pairs[4], moved[4];
        lane_load_fields(weights, 4, skin.weights, skin.weights_stride, at);
        const lane total = weights[0] + weights[1] + weights[2] + weights[3];
        if (UNLIKELY(lane_any(lane_abs(total) < REAL_MIN)))
            break;
        const lane share = 1 / total;
        const lane_vec3 points = load_vec3(in.positions, in.positions_stride, at);
        LANE_UNROLL
        for (size_t k = 0; k < 4; k++)
            pairs[k] = move_point_pair(points, k, &skin, first);
        lane_transpose(moved, pairs);
        store_vec3(out.positions, out.positions_stride, at,
                   vec3_scale((lane_vec3){moved[0], moved[1], moved[2]}, share));
    }
    return first;
}
#else
LANE_INLINE void move_point(vec3_r *out, const vec3_r *point, const mat4_r *sum, real total)
{
    column moved = column_madd(column_load(sum->m), point->x, column_load(sum->m + 12));
    moved = column_madd(column_load(sum->m + 4), point->y, moved);
    moved = column_madd(column_load(sum->m + 8), point->z, moved);
    column_store_xyz(&out->x, column_scale(moved, 1 / total));
}

LANE_INLINE size_t skin_points_by_four(vertices_r out, const_vertices_r in, size_t first,
                                       size_t end, skin_r skin)
{
    for (; first < end; first++) {
        vec3_r *to = item_at(out.positions, out.positions_stride, first);
        const vec3_r *from = item_at(in.positions, in.positions_stride, first);
        const influence_run run = influences_of(&skin, first);
        mat4_r sum;
        sum_matrices(&sum, &skin, run);
        const real total = sum_weights(run);
        if (is_weightless(total))
            move_point(to, from, skin.fallback, 1);
        else
            move_point(to, from, &sum, total);
    }
    return first;
}
#endif

KERNEL(skin_checked)
(const vertices_r *out, const const_vertices_r *in, size_t count, const skin_r *skin)
{
    const bool points_only = out->positions && !out->normals && !out->tangents;
    if (!points_only || skin->dual_joints || !has_four_influences(skin)) {
        skin_by_blocks(out, in, 0, count, skin);
        return;
    }
    for (size_t first = 0; first < count; first += BLOCK) {
        if (skin->joint_size == 1)
            first = skin_points_by_four(*out, *in, first, count, by_four(*skin, 1));
        else if (skin->joint_size == 2)
            first = skin_points_by_four(*out, *in, first, count, by_four(*skin, 2));
        else
            first = skin_points_by_four(*out, *in, first, count, by_four(*skin, 4));
        skin_by_blocks(out, in, first, count - first < BLOCK ? count : first + BLOCK, skin);
    }
}
