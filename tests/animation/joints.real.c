#include "support/matrix_reference.h"
#include "support/precision.h"
#include "support/ref_slerp.h"
#include "support/refusal.h"

#include <stdlib.h>

typedef SWV_P(swv_pose_layer) layer_r;
typedef SWV_P(swv_binding) binding_r;

enum { MOST = 43, LAYERS = 3 };

/* Its arrays have no room to spare, and its spare slots hold NaN. */
typedef struct {
    trs_r joints[MOST];
    trs_block_r *blocks;
    real *mask;
} pose;

/* Rotations are within 80 degrees of `around`, of either sign, and some of another length. */
static pose draw_pose(rng *random, size_t count, ref_quat around)
{
    pose p = {.blocks = malloc(SWV_BLOCKS(count) * sizeof *p.blocks),
              .mask = malloc(count * sizeof *p.mask)};
    memset(p.blocks, 0xff, SWV_BLOCKS(count) * sizeof *p.blocks);
    for (size_t j = 0; j < count; j++) {
        p.joints[j] = random_trs(random);
        const ref_vec3 axis = rng_vec3(random, 1);
        const ref_quat turn =
            ref_quat_mul(around, ref_quat_from_axis_angle(axis, rng_uniform(random, 0, 1.4)));
        p.joints[j].rotation = scaled_quat(turn, rng_sign(random) * (j % 5 ? 1 : 3));
        p.mask[j] = j % 3 ? (real)rng_uniform(random, -0.2, 1) : (real)(j % 2);
        SWV_P(swv_blocks_set)(p.blocks, j, &p.joints[j]);
    }
    return p;
}

static void release(pose *poses, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(poses[i].blocks);
        free(poses[i].mask);
    }
}

static long double weight_of(const layer_r *layer, size_t joint)
{
    return layer->weight * (layer->mask ? layer->mask[joint] : 1.0L);
}

static void assert_joint(trs_r got, ref_vec3 translation, ref_quat rotation, ref_vec3 scale)
{
    ASSERT_WITHIN(vec3_error(got.translation, translation), EPSILONS(8));
    ASSERT_WITHIN(quat_error(got.rotation, rotation), EPSILONS(16));
    ASSERT_WITHIN(unit_error(got.rotation), EPSILONS(3));
    ASSERT_WITHIN(vec3_error(got.scale, scale) / fmaxl(4, ref_vec3_length(scale)), EPSILONS(16));
}

TEST_LOOP(blocks_hold_each_number_in_its_row, 1, MOST + 1)
{
    rng random = {1};
    const size_t count = (size_t)_i;
    pose p = draw_pose(&random, count, (ref_quat){0, 0, 0, 1});
    trs_r back[MOST];
    SWV_P(swv_blocks_unpack)(back, p.blocks, count);
    ck_assert(same_bytes(back, p.joints, count * sizeof *back));
    SWV_P(swv_blocks_pack)(p.blocks, p.joints, count);
    for (size_t slot = 0; slot < SWV_BLOCKS(count) * SWV_BLOCK_WIDTH; slot++) {
        const trs_r *joint = &p.joints[slot < count ? slot : count - 1];
        const trs_block_r *block = &p.blocks[slot / 8];
        ck_assert(block->translation[1][slot % 8] == joint->translation.y &&
                  block->rotation[3][slot % 8] == joint->rotation.w &&
                  block->scale[2][slot % 8] == joint->scale.z);
    }
    release(&p, 1);
}

static void assert_mean(trs_r got, const pose *poses, const layer_r *layers, size_t layer_count,
                        size_t joint)
{
    long double weights[LAYERS + 1] = {0}, total = 0;
    for (size_t i = 0; i < layer_count; i++)
        total += weights[i + 1] = fmaxl(weight_of(&layers[i], joint), 0);
    weights[0] = fmaxl(1 - total, 0);
    ref_vec3 translation = {0}, scale = {0};
    ref_quat rotation = {0};
    for (size_t i = 0; i <= layer_count; i++) {
        const trs_r *trs = &poses[i].joints[joint];
        const long double share = weights[i] / fmaxl(total, 1);
        const ref_quat q = ref_quat_unit(widen_quat(trs->rotation));
        translation =
            ref_vec3_add(translation, ref_vec3_scale(widen_vec3(trs->translation), share));
        scale = ref_vec3_add(scale, ref_vec3_scale(widen_vec3(trs->scale), share));
        rotation = ref_quat_mix(
            rotation, 1, q,
            copysignl(share, ref_quat_inner(q, widen_quat(poses->joints[joint].rotation))));
    }
    assert_joint(got, translation, rotation, scale);
}

static void draw_layers(pose *poses, layer_r *layers, rng *random, size_t count, double low,
                        double high)
{
    const ref_quat around = rng_quat(random);
    for (size_t i = 0; i <= LAYERS; i++)
        poses[i] = draw_pose(random, count, around);
    for (size_t i = 0; i < LAYERS; i++) {
        layers[i] = (layer_r){poses[i + 1].blocks, (real)rng_uniform(random, low, high),
                              rng_below(random, 2) ? poses[i + 1].mask : NULL};
        if (rng_below(random, 5) == 0)
            layers[i] = (layer_r){NULL, 0, NULL};
    }
}

/* The output is each of the inputs in turn. */
TEST_LOOP(a_blend_is_the_weighted_mean, 1, MOST + 1)
{
    rng random = {(uint64_t)_i};
    for (size_t layer_count = 0; layer_count <= LAYERS; layer_count++) {
        pose poses[LAYERS + 1];
        layer_r layers[LAYERS];
        draw_layers(poses, layers, &random, (size_t)_i, -0.1, 1);
        trs_block_r *out = poses[rng_below(&random, LAYERS + 1)].blocks;
        SWV_P(swv_joints_blend)(out, poses->blocks, layers, layer_count, (size_t)_i);
        for (size_t j = 0; j < (size_t)_i; j++)
            assert_mean(SWV_P(swv_blocks_get)(out, j), poses, layers, layer_count, j);
        release(poses, LAYERS + 1);
    }
}

/* Joints that the mask leaves, that it replaces, and that are equal in both poses. */
TEST(a_blend_keeps_what_it_need_not_change)
{
    rng random = {2};
    trs_r base[MOST], layer[MOST], out[MOST];
    trs_block_r blocks[2][SWV_BLOCKS(MOST)];
    real mask[MOST];
    for (size_t j = 0; j < MOST; j++) {
        base[j] = random_trs(&random);
        layer[j] = j % 3 == 2 ? base[j] : random_trs(&random);
        mask[j] = j % 3 == 2 ? (real)0.3 : (real)(j % 3);
    }
    SWV_P(swv_blocks_pack)(blocks[0], base, MOST);
    SWV_P(swv_blocks_pack)(blocks[1], layer, MOST);
    SWV_P(swv_joints_blend)(blocks[0], blocks[0], &(layer_r){blocks[1], 1, mask}, 1, MOST);
    SWV_P(swv_blocks_unpack)(out, blocks[0], MOST);
    for (size_t j = 0; j < MOST; j++)
        ASSERT_WITHIN(ref_mat4_error(widen_trs(out[j]), widen_trs(j % 3 == 1 ? layer[j] : base[j])),
                      0);
}

TEST(a_mask_of_ones_changes_no_bit)
{
    static const real weights[] = {-1, (real)0.25, (real)0.5, (real)0.7, 1, 3};
    rng random = {3};
    pose poses[2];
    for (int i = 0; i < 2; i++)
        poses[i] = draw_pose(&random, MOST, rng_quat(&random));
    for (size_t j = 0; j < MOST; j++)
        poses->mask[j] = 1;
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        trs_r out[2][MOST];
        for (int masked = 0; masked < 2; masked++) {
            trs_block_r blocks[SWV_BLOCKS(MOST)];
            const layer_r layer = {poses[1].blocks, weights[i], masked ? poses->mask : NULL};
            SWV_P(swv_joints_blend)(blocks, poses->blocks, &layer, 1, MOST);
            SWV_P(swv_blocks_unpack)(out[masked], blocks, MOST);
        }
        ck_assert_mem_eq(out[0], out[1], sizeof out[0]);
    }
    release(poses, 2);
}

static ref_vec3 times(ref_vec3 a, ref_vec3 b)
{
    return (ref_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

TEST_LOOP(additive_layers_go_on_in_turn, 1, MOST + 1)
{
    rng random = {(uint64_t)_i};
    pose poses[LAYERS + 1];
    layer_r layers[LAYERS];
    draw_layers(poses, layers, &random, (size_t)_i, -0.5, 1.5);
    SWV_P(swv_joints_add)(poses->blocks, poses->blocks, layers, LAYERS, (size_t)_i);
    for (size_t j = 0; j < (size_t)_i; j++) {
        ref_vec3 translation = widen_vec3(poses->joints[j].translation),
                 scale = widen_vec3(poses->joints[j].scale);
        ref_quat rotation = widen_quat(poses->joints[j].rotation);
        for (size_t i = 0; i < LAYERS; i++) {
            const trs_r *change = &poses[i + 1].joints[j];
            const long double w = weight_of(&layers[i], j);
            translation =
                ref_vec3_add(translation, ref_vec3_scale(widen_vec3(change->translation), w));
            rotation = ref_quat_mul(rotation, ref_quat_arc_point((ref_quat){0, 0, 0, 1},
                                                                 widen_quat(change->rotation), w));
            scale = times(scale, ref_vec3_add((ref_vec3){1 - w, 1 - w, 1 - w},
                                              ref_vec3_scale(widen_vec3(change->scale), w)));
        }
        assert_joint(SWV_P(swv_blocks_get)(poses->blocks, j), translation, rotation, scale);
    }
    release(poses, LAYERS + 1);
}

TEST_LOOP(an_additive_pose_takes_its_reference_to_the_pose, 1, MOST + 1)
{
    rng random = {(uint64_t)_i};
    pose poses[2];
    for (int i = 0; i < 2; i++)
        poses[i] = draw_pose(&random, (size_t)_i, rng_quat(&random));
    const pose *goal = &poses[0], *reference = &poses[1];
    SWV_P(swv_joints_make_additive)(goal->blocks, goal->blocks, reference->blocks, (size_t)_i);
    SWV_P(swv_joints_add)
    (goal->blocks, reference->blocks, &(layer_r){goal->blocks, 1, NULL}, 1, (size_t)_i);
    for (size_t j = 0; j < (size_t)_i; j++) {
        const vec3_r s = reference->joints[j].scale;
        assert_joint(
            SWV_P(swv_blocks_get)(goal->blocks, j), widen_vec3(goal->joints[j].translation),
            widen_quat(goal->joints[j].rotation),
            times(widen_vec3(goal->joints[j].scale), (ref_vec3){s.x != 0, s.y != 0, s.z != 0}));
    }
    release(poses, 2);
}

/* The product of a reference's scales may vanish or overflow where none of them does. */
TEST(an_additive_scale_is_one_only_over_zero)
{
    const real tiny = REAL_PICK(0x1p-100F, 0x1p-800), huge = 1 / tiny;
    const vec3_r references[] = {{tiny, tiny, 2}, {huge, huge, 0}, {0, 4, -2}, {4, 0, huge}};
    const ref_vec3 wanted[] = {{8.0L * huge, 8.0L * huge, 4},
                               {8.0L * tiny, 8.0L * tiny, 1},
                               {1, 2, -4},
                               {2, 1, 8.0L * tiny}};
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        trs_block_r goal, reference;
        SWV_P(swv_blocks_pack)(&goal, &(trs_r){.rotation.w = 1, .scale = {8, 8, 8}}, 1);
        SWV_P(swv_blocks_pack)(&reference, &(trs_r){.rotation.w = 1, .scale = references[i]}, 1);
        SWV_P(swv_joints_make_additive)(&reference, &goal, &reference, 1);
        ASSERT_WITHIN(vec3_error(SWV_P(swv_blocks_get)(&reference, 0).scale, wanted[i]), 0);
    }
}

/* Under a root that shears, or none. */
TEST_LOOP(world_matrices_are_the_literal_products, 1, MOST + 1)
{
    rng random = {(uint64_t)_i};
    pose p = draw_pose(&random, (size_t)_i, rng_quat(&random));
    const mat4_r root = random_affine(&random);
    int32_t parent[MOST];
    mat4_r *world = malloc((size_t)_i * sizeof *world);
    for (int j = 0; j < _i; j++)
        parent[j] = (int32_t)rng_below(&random, (size_t)j + 1) - 1;
    ck_assert_int_eq(
        SWV_P(swv_joints_world)(world, p.blocks, parent, (size_t)_i, _i % 3 ? &root : NULL),
        SWV_OK);
    for (int j = 0; j < _i; j++) {
        const ref_mat4 top = _i % 3 ? widen_mat4(root) : ref_mat4_identity();
        const ref_mat4 above = parent[j] < 0 ? top : widen_mat4(world[parent[j]]);
        ASSERT_WITHIN(mat4_error(world[j], ref_mat4_mul(above, widen_trs(p.joints[j]))),
                      EPSILONS(12));
    }
    parent[_i - 1] = _i - 1;
    ASSERT_REFUSED(SWV_ERR_UNSORTED, *world,
                   SWV_P(swv_joints_world)(world, p.blocks, parent, (size_t)_i, NULL));
    free(world);
    release(&p, 1);
}

/* In the skeleton's order, or in another. Every other inverse bind scales by 2. */
TEST_LOOP(a_palette_has_three_forms, 0, 2)
{
    rng random = {3};
    mat4_r world[MOST], binds[MOST], columns[MOST];
    SWV_P(swv_mat3x4) rows[MOST];
    SWV_P(swv_dual_quat) duals[MOST];
    real residuals[MOST];
    uint32_t joints[MOST];
    for (size_t j = 0; j < MOST; j++) {
        const long double scale = 1 + j % 2;
        world[j] = narrow_mat4(widen_rigid(random_rigid(&random)));
        binds[j] = narrow_mat4(ref_mat4_mul(widen_rigid(random_rigid(&random)),
                                            ref_mat4_scaling((ref_vec3){scale, scale, scale})));
        joints[j] = (uint32_t)(_i ? j * 7 % MOST : j);
    }
    const binding_r binding = {binds, _i ? joints : NULL, MOST};
    ck_assert_int_eq(SWV_P(swv_palette_mat4)(columns, world, MOST, &binding), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_palette_mat3x4)(rows, world, MOST, &binding), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_palette_dual_quat)(duals, world, MOST, &binding, residuals), SWV_OK);
    for (size_t j = 0; j < MOST; j++) {
        const ref_mat4 expected = ref_mat4_mul(widen_mat4(world[joints[j]]), widen_mat4(binds[j]));
        const long double shrink = j % 2 ? 0.5L : 1;
        ASSERT_WITHIN(mat4_error(columns[j], expected), EPSILONS(3));
        for (int k = 0; k < 12; k++)
            REQUIRE(rows[j].m[k] == columns[j].m[k % 4 * 4 + k / 4], "entry %d", k);
        ASSERT_WITHIN(mat4_error(SWV_P(swv_dual_quat_to_mat4)(duals[j]),
                                 ref_mat4_mul(expected, ref_mat4_scaling(
                                                            (ref_vec3){shrink, shrink, shrink}))),
                      EPSILONS(12));
        ASSERT_WITHIN(fabsl(residuals[j] - (long double)(j % 2)), EPSILONS(8));
    }
    ASSERT_REFUSED(SWV_ERR_INDEX, columns,
                   SWV_P(swv_palette_mat4)(columns, world, MOST - 1, &binding));
    ASSERT_REFUSED(SWV_ERR_INDEX, rows, SWV_P(swv_palette_mat3x4)(rows, world, MOST - 1, &binding));
    ASSERT_REFUSED(SWV_ERR_INDEX, duals,
                   SWV_P(swv_palette_dual_quat)(duals, world, MOST - 1, &binding, NULL));
}

TEST(no_joints_need_no_arrays)
{
    SWV_P(swv_joints_blend)(NULL, NULL, NULL, 0, 0);
    SWV_P(swv_joints_add)(NULL, NULL, NULL, 0, 0);
    SWV_P(swv_joints_make_additive)(NULL, NULL, NULL, 0);
    ck_assert_int_eq(SWV_P(swv_joints_world)(NULL, NULL, NULL, 0, NULL), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_palette_dual_quat)(NULL, NULL, 0, &(binding_r){0}, NULL), SWV_OK);
}
