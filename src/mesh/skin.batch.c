/* Skinning goes block by block. Each vertex first sums its joints, with registers running along
 * the matrix, since neighbours have different joints. The sums then move the vertices on lanes. */
#include "math/block.h"
#include "math/quat/dual_quat_lanes.h"
#include "mesh/skin_influences.h"
#include "mesh/skin_points.h"
#include "mesh/vertex_lanes.h"
#include "simd/column_blend.h"

enum { BLOCK = 32 };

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

static void mix_in_dual(vertex_block *block, const skin_r *skin)
{
    const dual_sum *sums = block->duals;
    const real *shares = skin->dual_shares
                             ? item_at(skin->dual_shares, skin->dual_shares_stride, block->first)
                             : NULL;
    FOR_LANES(at, block->count, {
        lane_affine sum = dual_quat_to_affine(load_dual_quat(&sums->motion, sizeof *sums, at));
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
        const lane_step here = step_from(first, block->count);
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
        block.count = block_size(block.first, end, BLOCK);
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

KERNEL(skin_checked)
(const vertices_r *out, const const_vertices_r *in, size_t count, const skin_r *skin)
{
    const bool points_only = out->positions && !out->normals && !out->tangents;
    if (!points_only || skin->dual_joints || !has_four_influences(skin)) {
        skin_by_blocks(out, in, 0, count, skin);
        return;
    }
    for (size_t first = 0; first < count; first += BLOCK) {
        first = skin_points_by_four(out, in, first, count, skin);
        skin_by_blocks(out, in, first, first + block_size(first, count, BLOCK), skin);
    }
}
