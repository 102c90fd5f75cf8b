/* Skinning goes block by block. Each vertex first sums its joints, with registers running along
 * the matrix, since neighbours have different joints. The sums then move the vertices on lanes. */
#include "math/dual_quat_lanes.h"
#include "mesh/index_array.h"
#include "mesh/skin_kernels.h"
#include "mesh/vertex_lanes.h"
#include "simd/column.h"

enum { BLOCK = 32, MATRIX_LANES = 16 / LANE_COUNT };

typedef struct {
    size_t first, count;
    mat4_r matrices[BLOCK]; /* each still times its total */
    real totals[BLOCK];
    bool weightless[BLOCK];
} vertex_block;

/* The influences of one vertex. */
typedef struct {
    const void *joints;
    const real *weights;
    size_t count;
} influence_run;

LANE_INLINE influence_run influences_of(const skin_r *skin, size_t vertex)
{
    if (!skin->offsets)
        return (influence_run){item_at(skin->joints, skin->joints_stride, vertex),
                               item_at(skin->weights, skin->weights_stride, vertex),
                               skin->influences};
    const size_t first = skin->offsets[vertex];
    return (influence_run){item_at(skin->joints, skin->joint_size, first),
                           item_at(skin->weights, sizeof(real), first),
                           skin->offsets[vertex + 1] - first};
}

/* Writes the weighted sum of the joints' matrices, and returns the sum of the weights. */
LANE_INLINE real sum_matrices(mat4_r *out, const skin_r *skin, influence_run run)
{
    lane sum[MATRIX_LANES] = {0};
    real total = 0;
#pragma GCC unroll 4
    for (size_t k = 0; k < run.count; k++) {
        const real *matrix = skin->matrices[index_at(run.joints, skin->joint_size, k)].m;
        const real weight = run.weights[k];
        total = k == 0 ? weight : total + weight;
        LANE_UNROLL
        for (size_t part = 0; part < MATRIX_LANES; part++) {
            lane entries;
            memcpy(&entries, matrix + part * LANE_COUNT, sizeof entries);
            if (k == 0)
                sum[part] = entries * weight;
            else
                sum[part] = lane_madd(entries, lane_splat(weight), sum[part]);
        }
    }
    LANE_UNROLL
    for (size_t part = 0; part < MATRIX_LANES; part++)
        memcpy(out->m + part * LANE_COUNT, &sum[part], sizeof(lane));
    return total;
}

LANE_INLINE bool is_weightless(real total)
{
    return UNLIKELY(REAL_MATH(fabs)(total) < REAL_MIN);
}

static void sum_block(vertex_block *restrict block, const skin_r *skin)
{
    for (size_t i = 0; i < block->count; i++) {
        const real total =
            sum_matrices(&block->matrices[i], skin, influences_of(skin, block->first + i));
        block->weightless[i] = is_weightless(total);
        block->totals[i] = is_weightless(total) ? 1 : total;
        if (is_weightless(total))
            block->matrices[i] = *skin->fallback;
    }
}

LANE_INLINE void move_point(vec3_r *out, const vec3_r *point, const mat4_r *sum, real total)
{
    column moved = column_madd(column_load(sum->m), point->x, column_load(sum->m + 12));
    moved = column_madd(column_load(sum->m + 4), point->y, moved);
    moved = column_madd(column_load(sum->m + 8), point->z, moved);
    moved = column_scale(moved, 1 / total);
    *out = (vec3_r){moved.part[0][0], moved.part[0][1],
                    moved.part[2 / COLUMN_PART_SIZE][2 % COLUMN_PART_SIZE]};
}

/* The usual case: positions alone, by four influences. One point is too little work to repay
 * transposing its matrix onto lanes. The arithmetic is that of move_positions. */
LANE_INLINE void skin_points_by_four(vertices_r out, const_vertices_r in, size_t count, skin_r skin,
                                     uint32_t joint_size)
{
    skin.joint_size = joint_size;
    skin.influences = 4;
    skin.offsets = NULL;
    for (size_t i = 0; i < count; i++) {
        vec3_r *to = item_at(out.positions, out.positions_stride, i);
        const vec3_r *from = item_at(in.positions, in.positions_stride, i);
        mat4_r sum;
        const real total = sum_matrices(&sum, &skin, influences_of(&skin, i));
        if (is_weightless(total))
            move_point(to, from, skin.fallback, 1);
        else
            move_point(to, from, &sum, total);
    }
}

/* The weighted sum of dual joints, as three columns. */
typedef struct {
    dual_quat_r motion;
    real unused;
    vec3_r scale;
} dual_sum;

static void sum_dual_joints(dual_sum *out, const skin_r *skin, influence_run run)
{
    size_t heaviest = 0;
    for (size_t k = 1; k < run.count; k++)
        heaviest = run.weights[k] > run.weights[heaviest] ? k : heaviest;

    column rotation = {0}, dual = {0}, scale = {0};
    for (size_t k = 0; k < run.count; k++) {
        const dual_joint_r *joint = &skin->dual_joints[index_at(run.joints, skin->joint_size, k)];
        const quat_r p =
            skin->dual_joints[index_at(run.joints, skin->joint_size, heaviest)].motion.real;
        const quat_r q = joint->motion.real;
        /* Adding 0 turns -0 into 0, which is on the same side. */
        const real side =
            REAL_MATH(copysign)(1, (p.x * q.x + p.y * q.y) + (p.z * q.z + p.w * q.w) + 0);
        const real *reals = (const real *)joint;
        rotation = column_madd(column_load(reals), side * run.weights[k], rotation);
        dual = column_madd(column_load(reals + 4), side * run.weights[k], dual);
        scale = column_madd(column_load(reals + 7), run.weights[k], scale);
    }
    column_store((real *)out, rotation);
    column_store((real *)out + 4, dual);
    column_store((real *)out + 8, scale);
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
    dual_sum sums[BLOCK];
    real shares[BLOCK];
    for (size_t i = 0; i < block->count; i++) {
        const size_t vertex = block->first + i;
        sum_dual_joints(&sums[i], skin, influences_of(skin, vertex));
        shares[i] = skin->dual_shares ? *(const real *)item_at(skin->dual_shares,
                                                               skin->dual_shares_stride, vertex)
                                      : 1;
        if (block->weightless[i])
            shares[i] = 0;
    }
    FOR_LANES(at, block->count, {
        lane_affine dual = dual_quat_to_affine(
            dual_quat_in_range(load_dual_quat(&sums->motion, sizeof *sums, at)));
        dual.linear = mat3_scale_columns(dual.linear, load_vec3(&sums->scale, sizeof *sums, at));
        dual.translation = vec3_scale(dual.translation, load_real(block->totals, sizeof(real), at));
        const lane_affine linear = load_affine(block->matrices, sizeof(mat4_r), at);
        store_affine(block->matrices, sizeof(mat4_r), at,
                     affine_mix(linear, dual, load_real(shares, sizeof(real), at)));
    });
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

static void skin_by_blocks(const vertices_r *out, const const_vertices_r *in, size_t count,
                           const skin_r *skin)
{
    vertex_block block;
    for (block.first = 0; block.first < count; block.first += BLOCK) {
        block.count = count - block.first < BLOCK ? count - block.first : BLOCK;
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
    if (!points_only || skin->dual_joints || skin->offsets || skin->influences != 4)
        skin_by_blocks(out, in, count, skin);
    else if (skin->joint_size == 1)
        skin_points_by_four(*out, *in, count, *skin, 1);
    else if (skin->joint_size == 2)
        skin_points_by_four(*out, *in, count, *skin, 2);
    else
        skin_points_by_four(*out, *in, count, *skin, 4);
}
