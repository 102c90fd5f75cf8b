#include "shape_reference.h"

TEST(shapes_best_fill_their_box)
{
    static const shape_r expected[] = {
        {SWV_SHAPE_BOX, SWV_SHAPE_AXIS_Y, {1, 2, 3}, 0, 0},
        {SWV_SHAPE_SPHERE, SWV_SHAPE_AXIS_Y, {0, 0, 0}, 3, 0},
        {SWV_SHAPE_CAPSULE, SWV_SHAPE_AXIS_X, {0, 0, 0}, 3, 6},
        {SWV_SHAPE_CAPSULE, SWV_SHAPE_AXIS_Z, {0, 0, 0}, 2, 6},
        {SWV_SHAPE_CYLINDER, SWV_SHAPE_AXIS_X, {0, 0, 0}, 3, 2},
        {SWV_SHAPE_CONE, SWV_SHAPE_AXIS_Y, {0, 0, 0}, 3, 4},
        {SWV_SHAPE_CONVEX_HULL, SWV_SHAPE_AXIS_Z, {1, 2, 3}, 0, 0},
        {SWV_SHAPE_MESH, SWV_SHAPE_AXIS_X, {1, 2, 3}, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        swv_shape_type type = -1;
        ck_assert_int_eq(swv_shape_type_parse(&type, swv_shape_type_name(expected[i].type)),
                         SWV_OK);
        const shape_r shape = fitted(type, expected[i].axis, (vec3_r){2, -4, 6});
        ck_assert_mem_eq(&shape, &expected[i], sizeof shape);
    }
}

TEST(bad_shapes_are_refused)
{
    shape_r shape = {.type = SWV_SHAPE_CAPSULE, .radius = 1, .height = 1};
    ck_assert_int_eq(SWV_P(swv_shape_fit)(&shape, 8, 0, (vec3_r){1, 1, 1}), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_shape_fit)(&shape, 0, 3, (vec3_r){1, 1, 1}), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_shape_fit)(&shape, 1, 0, (vec3_r){1, REAL_NAN, 1}),
                     SWV_ERR_NOT_FINITE);
    ck_assert_int_eq(SWV_P(swv_shape_check)(&shape), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_shape_type_parse(&shape.type, "torus"), SWV_ERR_NOT_FOUND);
}

TEST(a_fitted_box_follows_the_import_scale)
{
    vec3_r points[] = {{-0.5F, 0, -0.25F}, {0, 1, 0}, {0.5F, 2, 0.25F}}, size, center;
    const mat4_r import = narrow_mat4(ref_mat4_scaling((ref_vec3){0.1L, 0.1L, 0.1L}));
    ck_assert_int_eq(SWV_P(swv_shape_box_of_points)(&size, &center, PACKED(points), 3, &import),
                     SWV_OK);
    ASSERT_WITHIN(vec3_error(size, (ref_vec3){0.1L, 0.2L, 0.05L}), EPSILONS(1));
    ASSERT_WITHIN(vec3_error(center, (ref_vec3){0, 0.1L, 0}), EPSILONS(1));
    ck_assert_int_eq(SWV_P(swv_shape_box_of_points)(&size, &center, NULL, 0, 0, NULL),
                     SWV_ERR_ARGUMENT);
    points[1].x = REAL_NAN;
    ck_assert_int_eq(SWV_P(swv_shape_box_of_points)(&size, &center, PACKED(points), 3, NULL),
                     SWV_ERR_NOT_FINITE);
}

TEST_LOOP(bounds_touch_the_true_shape, 0, PRIMITIVES)
{
    rng random = {4};
    for (int i = 0; i < 200; i++) {
        const mat4_r world = random_affine(&random);
        const solid s = {random_shape(&random, _i), widen_mat4(world)};
        SWV_P(swv_bounds) box;
        REQUIRE(SWV_P(swv_shape_bounds)(&box, &s.shape, &world) == SWV_OK, "no bounds");
        for (int sign = -1; sign <= 1; sign += 2) {
            const ref_vec3 reach = {solid_support(&s, (ref_vec3){sign, 0, 0}),
                                    solid_support(&s, (ref_vec3){0, sign, 0}),
                                    solid_support(&s, (ref_vec3){0, 0, sign})};
            ASSERT_WITHIN(vec3_error(sign < 0 ? box.min : box.max, ref_vec3_scale(reach, sign)),
                          EPSILONS(8));
        }
    }
}

TEST_LOOP(a_shape_is_the_same_solid_in_every_frame, 0, PRIMITIVES)
{
    rng random = {5};
    const swv_frame from = {SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, 1};
    int frames = 0;
    for (int i = 0; i < 6 * 6 * 6; i++) {
        swv_frame_change change;
        if (swv_frame_change_between(&change, from, (swv_frame){i % 6, i / 6 % 6, i / 36, 0.3}) !=
            SWV_OK)
            continue;
        frames++;
        shape_r shape = random_shape(&random, _i);
        mat4_r offset = random_affine(&random);
        const ref_mat4 c = widen_mat4(SWV_P(swv_frame_change_to_mat4)(&change));
        const solid expected = {shape, ref_mat4_mul(c, widen_mat4(offset))};
        ck_assert_int_eq(SWV_P(swv_reframe_shape)(&shape, &offset, &change), SWV_OK);
        ASSERT_WITHIN(solid_distance((solid){shape, widen_mat4(offset)}, expected, 50),
                      EPSILONS(32));
    }
    ck_assert_int_eq(frames, 48);
}

TEST(a_shape_name_needs_a_place_for_its_type)
{
    ck_assert_int_eq(swv_shape_type_parse(NULL, "box"), SWV_ERR_ARGUMENT);
}
