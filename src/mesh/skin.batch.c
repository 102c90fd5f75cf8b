/* Skinning goes block by block. Each vertex first sums its joints, and the sums then move the
 * vertices on lanes. Weights are not normalised: a vertex's share, 1 over their total, comes last.
 */
#include "math/block.h"
#include "mesh/skin_points.h"

/* Small, as callers skin in jobs that have little stack. */
enum { BLOCK = REAL_PICK(64, 32) };

typedef struct {
    size_t first, count;
    fours influences;    /* NULL unless the skin has four */
    const real *shares;  /* NULL where all are 1 */
    uint64_t weightless; /* a bit for each vertex */
    _Alignas(lane) mat4_r sums[BLOCK];
    dual_sum duals[BLOCK];
    real own_shares[BLOCK];
} vertex_block;

/* A weightless vertex gets the share 1. */
static void find_shares(vertex_block *restrict block, const skin_r *skin)
{
    const lane_range quick = whole_steps(block->influences.weights ? block->count : 0);
    lane least = lane_splat(1);
    FOR_LANES (at, quick) {
        const lane total = load_totals(block->influences, at);
        least = lane_least(lane_abs(total), least);
        lane_store(block->own_shares + at.first, 1 / total);
    }
    for (size_t i = lane_any(least < REAL_MIN) ? 0 : quick.end; i < block->count; i++) {
        const real total = sum_weights(influences_of(skin, block->first + i));
        block->weightless |= (uint64_t)is_weightless(total) << i;
        block->own_shares[i] = is_weightless(total) ? 1 : 1 / total;
    }
    block->shares = block->own_shares;
}

LANE_INLINE void store_sum(mat4_r *to, matrix_sum sum)
{
    LANE_UNROLL
    for (size_t i = 0; i < MATRIX_LANES; i++)
        lane_store(to->m + i * LANE_COUNT, sum.part[i]);
}

static void sum_linear(vertex_block *restrict block, const skin_r *skin)
{
    const fours influences = block->influences;
    if (influences.weights) {
        for (size_t i = 0; i < block->count; i++)
            store_sum(&block->sums[i], sum_four_matrices(skin->matrices, influences, i));
    } else {
        for (size_t i = 0; i < block->count; i++)
            store_sum(&block->sums[i], sum_matrices(skin, influences_of(skin, block->first + i)));
    }
}

static void sum_dual(vertex_block *restrict block, const skin_r *skin)
{
    const fours four = block->influences;
    for (size_t i = 0; i < block->count; i++) {
        const real sign = block->shares ? REAL_MATH(copysign)(1, block->shares[i]) : 1;
        if (UNLIKELY(block->weightless >> i & 1))
            block->duals[i] = (dual_sum){.motion.real.w = 1};
        else if (four.weights)
            sum_dual_joints(&block->duals[i], skin->dual_joints, sizeof *four.joints,
                            (influence_run){four.joints + 4 * i, four.weights + 4 * i, 4}, sign);
        else
            sum_dual_joints(&block->duals[i], skin->dual_joints, skin->joint_size,
                            influences_of(skin, block->first + i), sign);
    }
}

LANE_INLINE lane load_shares(const vertex_block *block, lane_step at)
{
    return block->shares ? load_real(block->shares, sizeof(real), at) : lane_splat(1);
}

LANE_INLINE lane_affine affine_scale(lane_affine a, lane factor)
{
    return (lane_affine){mat3_scale_columns(a.linear, (lane_vec3){factor, factor, factor}),
                         vec3_scale(a.translation, factor)};
}

/* (1 - b) * linear + b * dual; exactly linear where b is 0. */
LANE_INLINE lane_affine affine_mix(lane_affine linear, lane_affine dual, lane b)
{
    return (lane_affine){{vec3_lerp(linear.linear.x, dual.linear.x, b),
                          vec3_lerp(linear.linear.y, dual.linear.y, b),
                          vec3_lerp(linear.linear.z, dual.linear.z, b)},
                         vec3_lerp(linear.translation, dual.translation, b)};
}

/* As swv_dual_joint has it. */
LANE_INLINE lane_mat3 stretch_of(lane_vec3 scale, lane_vec3 shear)
{
    return (lane_mat3){{scale.x, lane_flip_by(shear.x, scale.x), lane_flip_by(shear.y, scale.x)},
                       {shear.x, scale.y, shear.z},
                       {shear.y, shear.z, scale.z}};
}

/* Leaves the sums normalised. */
static void mix_in_dual(vertex_block *block, const skin_r *skin)
{
    const dual_sum *duals = block->duals;
    mat4_r *matrices = block->sums;
    const size_t stride = skin->dual_shares_stride;
    FOR_LANES (at, items_between(0, block->count)) {
        const lane share = load_shares(block, at);
        lane_affine sum = dual_quat_to_affine(load_dual_quat(&duals->motion, sizeof *duals, at));
        const lane_mat3 stretch =
            stretch_of(vec3_scale(load_vec3(&duals->scale, sizeof *duals, at), share),
                       vec3_scale(load_vec3(&duals->shear, sizeof *duals, at), share));
        sum.linear = mat3_mul(sum.linear, stretch);
        if (skin->dual_shares)
            sum =
                affine_mix(affine_scale(load_affine(matrices, sizeof *matrices, at), share), sum,
                           load_real(item_at(skin->dual_shares, stride, block->first), stride, at));
        store_affine(matrices, sizeof *matrices, at, sum);
    }
    block->shares = NULL;
}

LANE_APART void move_tangents(const vertices_r *out, const const_vertices_r *in,
                              const vertex_block *block)
{
    FOR_LANES (here, items_between(0, block->count)) {
        const lane_step at = {block->first + here.first, here.live};
        const lane_mat3 m =
            affine_scale(load_affine(block->sums, sizeof(mat4_r), here), load_shares(block, here))
                .linear;
        store_tangent(out->tangents, out->tangents_stride, at,
                      tangent_transform(m, mat3_mirrors(m),
                                        load_tangent(in->tangents, in->tangents_stride, at)));
    }
}

LANE_APART lane_vec3 move_normals_with_care(const const_vertices_r *in, const vertex_block *block,
                                            lane_step here)
{
    const lane_step at = {block->first + here.first, here.live};
    const lane_mat3 m =
        affine_scale(load_affine(block->sums, sizeof(mat4_r), here), load_shares(block, here))
            .linear;
    return normal_transform(mat3_normal_matrix(m), load_vec3(in->normals, in->normals_stride, at));
}

LANE_INLINE void move_positions(vec3_r *out, size_t out_stride, const vec3_r *in, size_t in_stride,
                                const vertex_block *block, lane_step here, lane_affine sum)
{
    const lane_step at = {block->first + here.first, here.live};
    const lane_vec3 moved = affine_transform_point(sum, load_vec3(in, in_stride, at));
    store_vec3(out, out_stride, at, vec3_scale(moved, load_shares(block, here)));
}

LANE_INLINE void move_normals(vec3_r *out, size_t out_stride, const const_vertices_r *in,
                              size_t in_stride, const vertex_block *block, lane_step here,
                              lane_mat3 sum)
{
    const lane_step at = {block->first + here.first, here.live};
    lane_mask irregular;
    lane_vec3 normal = regular_normal(sum, load_shares(block, here),
                                      load_vec3(in->normals, in_stride, at), &irregular);
    if (UNLIKELY(lane_any(irregular)))
        normal = vec3_select(irregular, move_normals_with_care(in, block, here), normal);
    store_vec3(out, out_stride, at, normal);
}

static void move_vertices(const vertices_r *out, const const_vertices_r *in,
                          vertex_block *restrict block)
{
    const size_t size = sizeof(vec3_r);
    const bool usual = out->positions && out->normals && out->positions_stride == size &&
                       out->normals_stride == size && in->positions_stride == size &&
                       in->normals_stride == size;
    const lane_range packed = whole_steps(usual ? block->count : 0);
    FOR_LANES (here, packed) {
        const lane_affine sum = load_affine(block->sums, sizeof(mat4_r), here);
        move_positions(out->positions, size, in->positions, size, block, here, sum);
        move_normals(out->normals, size, in, size, block, here, sum.linear);
    }
    /* With a sum for each spare lane, a short step loads them as a whole one does. */
    for (size_t i = block->count; i % LANE_COUNT != 0; i++)
        block->sums[i] = block->sums[i - 1];
    FOR_LANES (here, items_between(packed.end, block->count)) {
        const lane_affine sum = load_affine(&block->sums[here.first], sizeof(mat4_r), WHOLE_STEP);
        if (out->positions)
            move_positions(out->positions, out->positions_stride, in->positions,
                           in->positions_stride, block, here, sum);
        if (out->normals)
            move_normals(out->normals, out->normals_stride, in, in->normals_stride, block, here,
                         sum.linear);
    }
}

/* Returns how many vertices it did. */
LANE_APART size_t skin_block(const vertices_r *out, const const_vertices_r *in, size_t first,
                             size_t end, const skin_r *skin, fours influences, bool normalised)
{
    vertex_block vertices, *block = &vertices;
    block->first = first;
    block->count = block_size(first, end, BLOCK);
    block->influences = influences;
    block->shares = NULL;
    block->weightless = 0;
    if (!normalised)
        find_shares(block, skin);
    if (!skin->dual_joints || skin->dual_shares)
        sum_linear(block, skin);
    if (skin->dual_joints) {
        sum_dual(block, skin);
        mix_in_dual(block, skin);
    }
    for (uint64_t left = block->weightless; left; left &= left - 1)
        block->sums[__builtin_ctzll(left)] = *skin->fallback;
    move_vertices(out, in, block);
    if (out->tangents)
        move_tangents(out, in, block);
    return block->count;
}

KERNEL(swvi_skin_checked, ARG(const vertices_r *, out), ARG(const const_vertices_r *, in),
       ARG(size_t, first), ARG(size_t, end), ARG(const skin_r *, skin), ARG(bool, normalised))
{
    HAND_ON_IF(is_short_run(end - first), swvi_skin_checked, out, in, first, end, skin, normalised);
    const bool has_fours = !skin->starts && skin->influences == 4 &&
                           (skin->joint_size <= 2 || skin->joint_count <= FOUR_JOINT_LIMIT);
    const bool moves_points =
        has_fours && out->positions && !out->normals && !out->tangents && !skin->dual_joints;
    totals_source source = normalised ? TOTALS_ARE_ONE : TOTALS_OF_WEIGHTS;
    if (moves_points && !normalised && end - first > skin->joint_count && last_rows_are_exact(skin))
        source = TOTALS_IN_LAST_ROW;
    const bool copies_nothing =
        moves_points && fours_are_packed(skin) && in->positions_stride == sizeof(vec3_r);
    four_copies copies;
    while (first < end) {
        const size_t count = block_size(first, end,
                                        copies_nothing ? POINT_BLOCK
                                        : moves_points ? COPIED_VERTICES
                                                       : BLOCK);
        const fours influences = has_fours ? find_fours(&copies, skin, first, count) : (fours){0};
        size_t done = 0;
        if (moves_points)
            done = skin_points(
                item_at(out->positions, out->positions_stride, first), out->positions_stride,
                item_at(in->positions, in->positions_stride, first), in->positions_stride,
                skin->matrices, influences, source, whole_steps(count).end);
        first += done > 0 ? done : skin_block(out, in, first, end, skin, influences, normalised);
    }
}
