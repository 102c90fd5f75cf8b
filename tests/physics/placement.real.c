#include "shape_reference.h"

static const vec3_r tall = {1, 2, 1};

TEST_LOOP(an_offset_is_scaled_and_mirrored_by_its_node, 0, 6)
{
    const real sign = _i % 2 ? -1 : 1;
    const swv_shape_axis axis = _i / 2;
    const mat4_r node = {{0, 0, -2 * sign, 0, 0, 3, 0, 0, 4, 0, 0, 0, 10, 0, 0, 1}};
    const trs_r offset = {{1, 1, 0}, {0, 0, 1, 1}, {1, 1, 1}};
    mat4_r world;
    ck_assert_int_eq(SWV_P(swv_shapes_world_from_trs)(&world, &offset, &(int32_t){0}, 1, &node, 1),
                     SWV_OK);
    const placement_r box = placed(fitted(SWV_SHAPE_BOX, axis, (vec3_r){1, 2, 3}), world);
    const rigid_r pose = {{10, 3, -2 * sign}, {0.5F, 0.5F, 0.5F, 0.5F}};
    const solid expected = {{.half_extents = {1.5F, 2, 6}}, widen_rigid(pose)};
    ck_assert(box.exact && box.mirrored == (sign < 0));
    ASSERT_WITHIN(vec3_error(SWV_P(swv_shape_size)(&box.shape), (ref_vec3){3, 4, 12}),
                  EPSILONS(16));
    ASSERT_WITHIN(solid_distance(solid_of(box), expected, 200), EPSILONS(32));
    /* With another axis the mirror goes elsewhere, which gives the same box a half turn. */
    if (sign > 0 || axis == SWV_SHAPE_AXIS_Z)
        ASSERT_WITHIN(quat_error(box.pose.rotation, widen_quat(pose.rotation)), ROTATION_BOUND);
}

static const struct {
    ref_vec3 scale;
    long double degrees, distance[PRIMITIVES];
} known_errors[] = {
    {{2, -2, 2}, 0, {0, 0, 0, 0, 0}},
    {{1, 2, 1}, 0, {0, 0.5, 0.092, 0, 0}},
    {{1.1, 1, 1}, 0, {0, 0.05, 0.05, 0.05, 0.05}},
    {{1.1, 1, 1}, 45, {0.05, 0.026, 0.026, 0.05, 0.05}},
    {{2, 1, 1}, 45, {0.474, 0.291, 0.291, 0.474, 0.474}},
};

/* These matrices act within the XY plane, where the distance peaks on a crease that directions
 * spread over the sphere miss by up to 0.003. So that plane is searched as well. */
static long double searched_distance(solid a, solid b)
{
    enum { SPREAD = UNLESS_EMULATED(20000, 1000), IN_PLANE = 10000 };
    long double worst = solid_distance(a, b, SPREAD);
    for (int i = 0; i < IN_PLANE; i++) {
        const long double angle = 2 * REF_PI * i / IN_PLANE;
        const ref_vec3 direction = {cosl(angle), sinl(angle), 0};
        worst = fmaxl(worst, fabsl(solid_support(&a, direction) - solid_support(&b, direction)));
    }
    return worst;
}

TEST_LOOP(placements_have_the_known_errors, 0, COUNT_OF(known_errors))
{
    const ref_quat turn =
        ref_quat_from_axis_angle((ref_vec3){0, 0, 1}, ref_radians(known_errors[_i].degrees));
    const ref_mat4 world =
        ref_mat4_mul(ref_mat4_scaling(known_errors[_i].scale), ref_mat4_from_quat(turn));
    for (swv_shape_type type = 0; type < PRIMITIVES; type++) {
        const shape_r shape =
            fitted(type, SWV_SHAPE_AXIS_Y, type == SWV_SHAPE_SPHERE ? (vec3_r){1, 1, 1} : tall);
        const placement_r result = placed(shape, narrow_mat4(world));
        const long double expected = known_errors[_i].distance[type];
        const long double distance = searched_distance(solid_of(result), (solid){shape, world});
        ASSERT_WITHIN(fabsl(distance - expected), expected > 0 ? 0.0005L : EPSILONS(16));
        ASSERT_WITHIN(distance, result.error + EPSILONS(16));
        ck_assert(result.exact == (expected == 0) && result.approximate == (expected > 0));
    }
}

TEST_LOOP(the_error_covers_the_true_distance, 0, PRIMITIVES)
{
    rng random = {1};
    for (int i = 0; i < UNLESS_EMULATED(200, 20); i++) {
        const shape_r shape = random_shape(&random, _i);
        const mat4_r world = random_sheared(&random);
        const placement_r result = placed(shape, world);
        ASSERT_WITHIN(solid_distance(solid_of(result), (solid){shape, widen_mat4(world)}, 200),
                      result.error + EPSILONS(32));
    }
}

TEST_LOOP(even_scales_are_exact_whatever_their_signs_and_size, 0, PRIMITIVES)
{
    rng random = {2};
    for (int i = 0; i < 200; i++) {
        const shape_r shape = random_shape(&random, _i);
        const long double size = random_extreme(&random);
        const vec3_r scale =
            narrow_vec3(ref_vec3_scale(widen_vec3(random_triple(&random, rng_sign)), size));
        const ref_mat4 world = widen_trs((trs_r){{0, 0, 0}, random_quat(&random), scale});
        const placement_r result = placed(shape, narrow_mat4(world));
        REQUIRE(result.exact && !result.approximate, "sample %d is not exact", i);
        ASSERT_WITHIN(solid_distance(solid_of(result), (solid){shape, world}, 50) / size,
                      EPSILONS(16));
    }
}

TEST_LOOP(vertices_take_the_whole_stretch, SWV_SHAPE_CONVEX_HULL, SWV_SHAPE_MESH + 1)
{
    rng random = {3};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r world = random_sheared(&random);
        const placement_r result = placed(random_shape(&random, _i), world);
        const mat4_r stretch = SWV_P(swv_mat4_from_mat3)(&result.stretch, (vec3_r){0, 0, 0});
        ASSERT_WITHIN(
            mat4_error(world, ref_mat4_mul(widen_rigid(result.pose), widen_mat4(stretch))),
            EPSILONS(16));
        REQUIRE(result.exact && result.error == 0, "sample %d is not exact", i);
        REQUIRE(result.mirrored == (SWV_P(swv_mat4_determinant)(&world) < 0), "wrong winding");
    }
}

TEST(degenerate_placements_are_refused)
{
    const shape_r shape = fitted(SWV_SHAPE_CONE, SWV_SHAPE_AXIS_Y, tall);
    placement_r result = {.error = 7};
    mat4_r world = {{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 0, 0, 0, 1}};
    ck_assert_int_eq(SWV_P(swv_shape_place)(&result, &shape, &world), SWV_ERR_SINGULAR);
    world = narrow_mat4(ref_mat4_scaling((ref_vec3){1, 0, 1}));
    ck_assert_int_eq(SWV_P(swv_shape_place)(&result, &shape, &world), SWV_ERR_SINGULAR);
    world.m[13] = REAL_NAN;
    ck_assert_int_eq(SWV_P(swv_shape_place)(&result, &shape, &world), SWV_ERR_NOT_FINITE);
    ck_assert(result.error == 7);
}

TEST_LOOP(a_hull_lies_just_inside_the_true_shape, 0, 3 * PRIMITIVES)
{
    enum { SEGMENTS = 32, CAPACITY = 600, DIRECTIONS = 300 };
    const shape_r shape = fitted(_i / 3, _i % 3, (vec3_r){1, 3, 2});
    const mat4_r world = {{1, 0, 0, 0, 0.5F, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    const long double largest_stretch = 1.29L;
    const mat3_r stretch = SWV_P(swv_mat3_from_mat4)(&world);
    const size_t count = swv_shape_hull_count(shape.type, SEGMENTS);
    vec3_r points[CAPACITY] = {0};
    ck_assert_int_eq(SWV_P(swv_shape_hull)(points, count - 1, &shape, &stretch, SEGMENTS),
                     SWV_ERR_CAPACITY);
    ck_assert_int_eq(SWV_P(swv_shape_hull)(points, count, &shape, &stretch, SEGMENTS), SWV_OK);
    ck_assert(vec3_error(points[count - 1], (ref_vec3){0}) > 0);
    ck_assert(vec3_error(points[count], (ref_vec3){0}) == 0);

    const int circles = shape.type == SWV_SHAPE_SPHERE || shape.type == SWV_SHAPE_CAPSULE ? 2 : 1;
    const long double slack =
        circles * (1 - cosl(REF_PI / SEGMENTS)) * shape.radius * largest_stretch;
    const solid truth = {shape, widen_mat4(world)};
    for (int i = 0; i < DIRECTIONS; i++) {
        const ref_vec3 direction = spread_direction(i, DIRECTIONS);
        long double gap = solid_support(&truth, direction), reach = -INFINITY;
        for (size_t p = 0; p < count; p++)
            reach = fmaxl(reach, ref_vec3_dot(widen_vec3(points[p]), direction));
        gap -= reach;
        ASSERT_WITHIN(gap, slack + EPSILONS(8));
        ASSERT_WITHIN(-gap, EPSILONS(8));
    }
}
