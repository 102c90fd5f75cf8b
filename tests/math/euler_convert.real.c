/* Euler angles to and from matrices, axes and other orders. */
#include "support/conversions.h"

/* COUNT spans several of the blocks in which these batches work. */
enum { COUNT = 301, VARIANTS = ORDER_COUNT * FORM_COUNT };

static vec3_r angles[COUNT], results[COUNT];
static mat3_r small[COUNT];
static mat4_r large[COUNT];

typedef ref_quat rotation_reader(vec3_r, swv_euler_order);

static void draw_angles(vec3_r (*draw)(rng *), int seed)
{
    rng random = {(uint64_t)seed};
    for (size_t i = 0; i < COUNT; i++)
        angles[i] = draw(&random);
}

/* Checks both sizes, then makes them the correctly rounded matrices, for the way back. */
static void check_and_round_matrices(rotation_reader *rotation_of, swv_euler_order order)
{
    for (size_t i = 0; i < COUNT; i++) {
        const ref_mat4 expected = ref_mat4_from_quat(rotation_of(angles[i], order));
        ASSERT_WITHIN(linear_error(small[i], expected), ROTATION_BOUND);
        ASSERT_WITHIN(mat4_error(large[i], expected), ROTATION_BOUND);
        large[i] = narrow_mat4(expected);
        small[i] = SWV_P(swv_mat3_from_mat4)(&large[i]);
    }
}

static void assert_same_rotations(rotation_reader *rotation_of, swv_euler_order from,
                                  swv_euler_order to)
{
    for (size_t i = 0; i < COUNT; i++)
        ASSERT_WITHIN(ref_rotation_error(rotation_of(results[i], to), rotation_of(angles[i], from)),
                      ROTATION_BOUND);
}

TEST_LOOP(radians_to_matrices_and_back, 0, VARIANTS)
{
    const int order = _i % ORDER_COUNT, form = _i / ORDER_COUNT;
    draw_angles(random_radians, order);
    CONVERT_WITH(form, mat3_from_euler, small, angles, COUNT, order);
    CONVERT_WITH(form, mat4_from_euler, large, angles, COUNT, order);
    check_and_round_matrices(rotation_of_radians, order);
    CONVERT_MATRICES_WITH(form, mat3_to_euler, results, small, COUNT, order);
    assert_same_rotations(rotation_of_radians, order, order);
    CONVERT_MATRICES_WITH(form, mat4_to_euler, results, large, COUNT, order);
    assert_same_rotations(rotation_of_radians, order, order);
}

TEST_LOOP(degrees_to_matrices_and_back, 0, VARIANTS)
{
    const int order = _i % ORDER_COUNT, form = _i / ORDER_COUNT;
    draw_angles(random_degrees, order);
    CONVERT_WITH(form, mat3_from_euler_deg, small, angles, COUNT, order);
    CONVERT_WITH(form, mat4_from_euler_deg, large, angles, COUNT, order);
    check_and_round_matrices(rotation_of_degrees, order);
    CONVERT_MATRICES_WITH(form, mat3_to_euler_deg, results, small, COUNT, order);
    assert_same_rotations(rotation_of_degrees, order, order);
    CONVERT_MATRICES_WITH(form, mat4_to_euler_deg, results, large, COUNT, order);
    assert_same_rotations(rotation_of_degrees, order, order);
}

TEST_LOOP(reordering_keeps_the_rotation, 0, VARIANTS)
{
    const int from = _i % ORDER_COUNT, form = _i / ORDER_COUNT;
    for (int to = 0; to < ORDER_COUNT; to += 5) {
        draw_angles(random_radians, from * ORDER_COUNT + to);
        CONVERT_WITH(form, euler_reorder, results, angles, COUNT, from, to);
        assert_same_rotations(rotation_of_radians, from, to);
        draw_angles(random_degrees, from * ORDER_COUNT + to);
        CONVERT_WITH(form, euler_reorder_deg, results, angles, COUNT, from, to);
        assert_same_rotations(rotation_of_degrees, from, to);
    }
}

static void assert_right_angles(vec3_r degrees, swv_euler_order order, ref_mat4 expected)
{
    const ref_vec3 rest = {fmodl(degrees.x, 90), fmodl(degrees.y, 90), fmodl(degrees.z, 90)};
    ASSERT_WITHIN(ref_vec3_length(rest), 0);
    const ref_mat4 meant = ref_mat4_round(ref_mat4_from_quat(rotation_of_degrees(degrees, order)));
    ASSERT_WITHIN(ref_mat4_error(meant, expected), 0);
}

TEST_LOOP(right_angles_are_exact_in_matrices_and_every_other_order, 0, VARIANTS)
{
    enum { TRIPLES = RIGHT_ANGLE_TRIPLES };
    const int order = _i % ORDER_COUNT, form = _i / ORDER_COUNT;
    static ref_mat4 expected[TRIPLES];
    static vec3_r from_large[TRIPLES];
    for (int i = 0; i < TRIPLES; i++) {
        angles[i] = right_angle_triple(i);
        expected[i] = ref_mat4_round(ref_mat4_from_quat(rotation_of_degrees(angles[i], order)));
    }
    CONVERT_WITH(form, mat3_from_euler_deg, small, angles, TRIPLES, order);
    CONVERT_WITH(form, mat4_from_euler_deg, large, angles, TRIPLES, order);
    CONVERT_MATRICES_WITH(form, mat3_to_euler_deg, results, small, TRIPLES, order);
    CONVERT_MATRICES_WITH(form, mat4_to_euler_deg, from_large, large, TRIPLES, order);
    for (int i = 0; i < TRIPLES; i++) {
        ASSERT_WITHIN(linear_error(small[i], expected[i]) + mat4_error(large[i], expected[i]), 0);
        assert_right_angles(results[i], order, expected[i]);
        assert_right_angles(from_large[i], order, expected[i]);
    }
    for (int to = 0; to < ORDER_COUNT; to++) {
        CONVERT_WITH(form, euler_reorder_deg, results, angles, TRIPLES, order, to);
        for (int i = 0; i < TRIPLES; i++)
            assert_right_angles(results[i], to, expected[i]);
    }
}

TEST(axes_give_exact_degrees_in_a_valid_order)
{
    const vec3_r x = {0, 0, -7}, y = {0, 49, 0}, z = {3, 0, 0};
    vec3_r degrees = {1, 2, 3};
    ck_assert_int_eq(SWV_P(swv_euler_from_axes_deg)(&degrees, x, y, z, ORDER_COUNT, NULL),
                     SWV_ERR_ARGUMENT);
    ASSERT_WITHIN(vec3_error(degrees, (ref_vec3){1, 2, 3}), 0);
    ck_assert_int_eq(SWV_P(swv_euler_from_axes_deg)(&degrees, x, y, z, SWV_INTRINSIC_YXZ, NULL),
                     SWV_OK);
    ASSERT_WITHIN(vec3_error(degrees, (ref_vec3){0, 90, 0}), 0);
}

TEST(c16_one_name_means_two_conventions)
{
    static const struct {
        const char *name;
        ref_quat expected;
    } cases[] = {
        {"fbx-xyz", {0.0381345765, 0.189307857, 0.239298338, 0.951548525}},
        {"three-xyz", {0.127679441, 0.144878125, 0.268535823, 0.943714364}},
        {"babylon-yxz", {0.127679441, 0.144878125, 0.239298338, 0.951548525}},
        {"fbx-zxy", {0.127679441, 0.144878125, 0.239298338, 0.951548525}},
        {"intrinsic-zxz", {0.171010072, -0.0301536896, 0.336824089, 0.925416578}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        swv_euler_order order = -1;
        ck_assert_int_eq(swv_euler_order_parse(&order, cases[i].name), SWV_OK);
        const quat_r q = SWV_P(swv_quat_from_euler_deg)((vec3_r){10, 20, 30}, order);
        ASSERT_WITHIN(quat_distance(q, cases[i].expected), 1e-9L + EPSILONS(2)); /* nine digits */
    }
}

TEST_UNARY_BATCH_WITH(euler_reorder_n, vec3_r, vec3_r, fill_radians, SWV_EXTRINSIC_XYZ,
                      SWV_INTRINSIC_ZXZ)
TEST_UNARY_BATCH_WITH(euler_reorder_deg_n, vec3_r, vec3_r, fill_degrees, SWV_EXTRINSIC_YZY,
                      SWV_INTRINSIC_YXZ)
TEST_UNARY_BATCH_WITH(mat3_from_euler_n, mat3_r, vec3_r, fill_radians, SWV_EXTRINSIC_XYZ)
TEST_UNARY_BATCH_WITH(mat3_from_euler_deg_n, mat3_r, vec3_r, fill_degrees, SWV_INTRINSIC_ZXZ)
TEST_UNARY_BATCH_WITH(mat4_from_euler_n, mat4_r, vec3_r, fill_radians, SWV_INTRINSIC_YXZ)
TEST_UNARY_BATCH_WITH(mat4_from_euler_deg_n, mat4_r, vec3_r, fill_degrees, SWV_EXTRINSIC_ZYX)
TEST_UNARY_BATCH_WITH(mat3_to_euler_n, vec3_r, mat3_r, fill_rotation_mat3, SWV_EXTRINSIC_XYZ)
TEST_UNARY_BATCH_WITH(mat3_to_euler_deg_n, vec3_r, mat3_r, fill_rotation_mat3, SWV_INTRINSIC_ZXZ)
TEST_UNARY_BATCH_WITH(mat4_to_euler_n, vec3_r, mat4_r, fill_rotation_mat4, SWV_INTRINSIC_YXZ)
TEST_UNARY_BATCH_WITH(mat4_to_euler_deg_n, vec3_r, mat4_r, fill_rotation_mat4, SWV_EXTRINSIC_ZYX)
