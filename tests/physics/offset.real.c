#include "shape_reference.h"

TEST(shapes_follow_their_nodes)
{
    enum { NODES = 7, SHAPES = 131 };
    rng random = {6};
    mat4_r world[NODES], in_place[SHAPES], from_trs[SHAPES];
    trs_r offsets[SHAPES];
    int32_t nodes[SHAPES];
    for (int i = 0; i < NODES; i++)
        world[i] = random_affine(&random);
    for (int i = 0; i < SHAPES; i++) {
        offsets[i] = random_trs(&random);
        in_place[i] = narrow_mat4(widen_trs(offsets[i]));
        nodes[i] = (int32_t)rng_below(&random, NODES);
    }
    ck_assert_int_eq(SWV_P(swv_shapes_world)(in_place, in_place, nodes, SHAPES, world, NODES),
                     SWV_OK);
    ck_assert_int_eq(
        SWV_P(swv_shapes_world_from_trs)(from_trs, offsets, nodes, SHAPES, world, NODES), SWV_OK);
    nodes[SHAPES - 1] = -1;
    ck_assert_int_eq(SWV_P(swv_shapes_world)(in_place, in_place, nodes, SHAPES, world, NODES),
                     SWV_ERR_INDEX);
    nodes[SHAPES - 1] = NODES;
    ck_assert_int_eq(
        SWV_P(swv_shapes_world_from_trs)(from_trs, offsets, nodes, SHAPES, world, NODES),
        SWV_ERR_INDEX);
    for (int i = 0; i < SHAPES - 1; i++) {
        const ref_mat4 expected = ref_mat4_mul(widen_mat4(world[nodes[i]]), widen_trs(offsets[i]));
        ASSERT_WITHIN(mat4_error(in_place[i], expected), EPSILONS(8));
        ASSERT_WITHIN(mat4_error(from_trs[i], expected), EPSILONS(16));
    }
}

/* Each entry of the bottom row in turn is not that of an affine matrix. */
TEST_LOOP(products_keep_a_bottom_row_that_projects, 0, 4)
{
    rng random = {7};
    mat4_r pair[2], out[2];
    for (int i = 0; i < 2; i++)
        pair[i] = random_affine(&random);
    pair[1].m[4 * _i + 3] = (real)0.5;
    const ref_mat4 expected = ref_mat4_mul(widen_mat4(pair[0]), widen_mat4(pair[1]));
    ck_assert_int_eq(SWV_P(swv_shapes_world)(out, &pair[1], (int32_t[]){0}, 1, pair, 1), SWV_OK);
    ASSERT_WITHIN(mat4_error(out[0], expected), EPSILONS(8));
    ck_assert_int_eq(SWV_P(swv_hierarchy_world_from_mat4)(out, pair, (int32_t[]){-1, 0}, 2),
                     SWV_OK);
    ASSERT_WITHIN(mat4_error(out[1], expected), EPSILONS(8));
}

/* Between 4096 and 8192, half a unit in the last place is 2048 epsilon. */
TEST(a_far_origin_rounds_once)
{
    rng random = {8};
    for (int i = 0; i < 200; i++) {
        mat4_r pair[2], shape, world[2];
        for (int k = 0; k < 2; k++) {
            const trs_r trs = {random_vec3(&random), narrow_quat(rng_quat(&random)), {1, 1, 1}};
            pair[k] = narrow_mat4(widen_trs(trs));
        }
        pair[0].m[12] += 6000;
        const long double x = ref_mat4_mul(widen_mat4(pair[0]), widen_mat4(pair[1])).m[12];
        SWV_P(swv_shapes_world)(&shape, &pair[1], (int32_t[]){0}, 1, pair, 1);
        SWV_P(swv_hierarchy_world_from_mat4)(world, pair, (int32_t[]){-1, 0}, 2);
        ASSERT_WITHIN(fabsl(shape.m[12] - x), EPSILONS(2048 + 8));
        ASSERT_WITHIN(fabsl(world[1].m[12] - x), EPSILONS(2048 + 8));
    }
}

TEST(offsets_come_from_geometric_transforms_and_pivots)
{
    const SWV_P(swv_geometric_transform) geometric = {{1, 2, 3}, {0, 0, 90}, {2, 2, 2}};
    const mat4_r in_mesh = narrow_mat4(ref_mat4_translation((ref_vec3){1, 0, 0}));
    const mat4_r offset = SWV_P(swv_shape_offset_from_geometric)(&geometric, &in_mesh);
    const mat4_r moved = SWV_P(swv_shape_offset_from_pivot)((vec3_r){1, 1, 1}, &offset);
    const ref_mat4 expected = {{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 3, 2, 1}};
    ASSERT_WITHIN(mat4_error(moved, expected), 0);
}

TEST(baking_a_node_leaves_its_shapes_in_place)
{
    rng random = {7};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r baked = narrow_mat4(widen_trs(random_solid_trs(&random)));
        mat4_r offset = random_affine(&random), shared = offset;
        const mat4_r before = narrow_mat4(ref_mat4_mul(widen_mat4(baked), widen_mat4(offset)));
        SWV_P(swv_shape_offsets_bake)(&offset, sizeof offset, 1, &baked);
        ASSERT_WITHIN(mat4_error(before, widen_mat4(offset)), EPSILONS(8));
        REQUIRE(SWV_P(swv_shape_offset_bake_shared)(&shared, &baked) == SWV_OK, "not baked");
        ASSERT_WITHIN(mat4_error(before, ref_mat4_mul(widen_mat4(shared), widen_mat4(baked))),
                      EPSILONS(32));
    }
}

TEST(a_shared_offset_that_overflows_is_refused)
{
    const real huge = 4 * REAL_MATH(sqrt)(REAL_MAX);
    const mat4_r baked = {{[0] = huge, [5] = 1, [10] = 1, [15] = 1}};
    const mat4_r before = narrow_mat4(ref_mat4_translation((ref_vec3){huge, 0, 0}));
    mat4_r offset = before;
    ck_assert_int_eq(SWV_P(swv_shape_offset_bake_shared)(&offset, &baked), SWV_ERR_NOT_FINITE);
    ASSERT_WITHIN(mat4_error(offset, widen_mat4(before)), 0);
}
