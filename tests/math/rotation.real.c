/* Quaternions to and from matrices, axis and angle, rotation vectors and three axes. */
#include "support/conversions.h"

typedef SWV_P(swv_axis_angle) axis_angle_r;

static quat_r quats[SAMPLES], results[SAMPLES];
static vec3_r vectors[SAMPLES];

/* Every third is very long or very short. */
static long double random_length(rng *random)
{
    return rng_below(random, 3) ? 1 : random_extreme(random);
}

static void draw_quats(rng *random)
{
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double length = random_length(random);
        quats[i] = scaled_quat(rng_quat(random), length);
    }
}

TEST_LOOP(quaternion_of_any_length_gives_its_matrix, SINGLE, FORM_COUNT)
{
    static mat3_r small[SAMPLES];
    static mat4_r large[SAMPLES];
    draw_quats(&(rng){1});
    CONVERT(_i, quat_to_mat3, small, quats, SAMPLES);
    CONVERT(_i, quat_to_mat4, large, quats, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 expected = ref_mat4_from_quat(widen_quat(quats[i]));
        ASSERT_WITHIN(linear_error(small[i], expected), EPSILONS(3));
        ASSERT_WITHIN(mat4_error(large[i], expected), EPSILONS(3));
    }
}

static void assert_results_are_the_quats(void)
{
    for (size_t i = 0; i < SAMPLES; i++) {
        ASSERT_WITHIN(quat_error(results[i], widen_quat(quats[i])), ROTATION_BOUND);
        ASSERT_WITHIN(unit_error(results[i]), EPSILONS(2));
        REQUIRE(results[i].w >= 0, "w of sample %zu is negative", i);
    }
}

TEST_LOOP(matrix_with_any_positive_scale_gives_its_quaternion, SINGLE, FORM_COUNT)
{
    static mat3_r small[SAMPLES];
    static mat4_r large[SAMPLES];
    rng random = {2};
    draw_quats(&random);
    for (size_t i = 0; i < SAMPLES; i++) {
        ref_vec3 scale = {1, 1, 1};
        scale.x = random_length(&random);
        scale.z += i % 2 ? rng_magnitude(&random, -52, -1) : 0;
        large[i] = narrow_mat4(ref_mat4_from_trs((ref_vec3){1, 2, 3}, widen_quat(quats[i]), scale));
        small[i] = SWV_P(swv_mat3_from_mat4)(&large[i]);
    }
    CONVERT_MATRICES(_i, quat_from_mat3, results, small, SAMPLES);
    assert_results_are_the_quats();
    CONVERT_MATRICES(_i, quat_from_mat4, results, large, SAMPLES);
    assert_results_are_the_quats();
}

TEST(matrix_that_is_no_rotation_gives_a_unit_quaternion)
{
    static const mat3_r matrices[] = {
        {{0}}, {{-1, 0, 0, 0, -1, 0, 0, 0, -1}}, {{1, 1, 1, 1, 1, 1, 1, 1, 1}}};
    for (size_t i = 0; i < COUNT_OF(matrices); i++)
        ASSERT_WITHIN(unit_error(SWV_P(swv_quat_from_mat3)(&matrices[i])), EPSILONS(2));
}

TEST_LOOP(axis_of_any_length_and_angle_give_their_quaternion, SINGLE, FORM_COUNT)
{
    static real radians[SAMPLES], degrees[SAMPLES];
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double length = random_length(&random);
        vectors[i] = narrow_vec3(ref_vec3_scale(rng_vec3(&random, 1), length));
        degrees[i] = (real)(i % 50 ? rng_degrees(&random) : rng_magnitude(&random, 8, 120));
        radians[i] = (real)(degrees[i] * REF_PI / 180);
    }
    SWV_P(swv_quat_from_axis_angle_n)(PACKED(quats), PACKED(vectors), PACKED(radians), SAMPLES);
    SWV_P(swv_quat_from_axis_angle_deg_n)
    (PACKED(results), PACKED(vectors), PACKED(degrees), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        if (_i == SINGLE) {
            quats[i] = SWV_P(swv_quat_from_axis_angle)(vectors[i], radians[i]);
            results[i] = SWV_P(swv_quat_from_axis_angle_deg)(vectors[i], degrees[i]);
        }
        const ref_vec3 axis = widen_vec3(vectors[i]);
        const ref_quat by_radians = ref_quat_from_axis_angle(axis, radians[i]);
        const ref_quat by_degrees = ref_quat_from_axis_angle(axis, ref_radians(degrees[i]));
        ASSERT_WITHIN(quat_error(quats[i], by_radians), ROTATION_BOUND);
        ASSERT_WITHIN(quat_error(results[i], by_degrees), ROTATION_BOUND);
        ASSERT_WITHIN(quat_distance(quats[i], by_radians), EPSILONS(3));
        ASSERT_WITHIN(quat_distance(results[i], by_degrees), EPSILONS(3));
    }
}

static void assert_turn_is(quat_r q, vec3_r axis, long double radians)
{
    ASSERT_WITHIN(fabsl(ref_vec3_length(widen_vec3(axis)) - 1), EPSILONS(2));
    ASSERT_WITHIN(quat_error(q, ref_quat_from_axis_angle(widen_vec3(axis), radians)),
                  ROTATION_BOUND);
}

TEST_LOOP(quaternion_gives_a_unit_axis_and_at_most_a_half_turn, SINGLE, FORM_COUNT)
{
    static axis_angle_r radians[SAMPLES], degrees[SAMPLES];
    draw_quats(&(rng){4});
    CONVERT(_i, quat_to_axis_angle, radians, quats, SAMPLES);
    CONVERT(_i, quat_to_axis_angle_deg, degrees, quats, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        assert_turn_is(quats[i], radians[i].axis, radians[i].angle);
        assert_turn_is(quats[i], degrees[i].axis, ref_radians(degrees[i].angle));
        REQUIRE(radians[i].angle >= 0 && radians[i].angle <= REAL_PI, "sample %zu", i);
        REQUIRE(degrees[i].angle >= 0 && degrees[i].angle <= 180, "sample %zu", i);
    }
}

TEST_LOOP(rotation_vector_round_trips, SINGLE, FORM_COUNT)
{
    draw_quats(&(rng){5});
    CONVERT(_i, quat_to_rotation_vector, vectors, quats, SAMPLES);
    CONVERT(_i, quat_from_rotation_vector, results, vectors, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 v = widen_vec3(vectors[i]);
        const long double angle = ref_vec3_length(v);
        const ref_quat meant =
            angle > 0 ? ref_quat_from_axis_angle(v, angle) : (ref_quat){0, 0, 0, 1};
        ASSERT_WITHIN(angle - REF_PI, EPSILONS(8));
        ASSERT_WITHIN(quat_error(quats[i], meant), ROTATION_BOUND);
        ASSERT_WITHIN(quat_error(results[i], meant), ROTATION_BOUND);
        ASSERT_WITHIN(unit_error(results[i]), EPSILONS(3));
    }
}

TEST_LOOP(tiny_turns_keep_their_relative_accuracy, SINGLE, FORM_COUNT)
{
    static vec3_r back[SAMPLES];
    rng random = {6};
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double size = rng_magnitude(&random, REAL_PICK(-110, -1000), -1);
        vectors[i] = narrow_vec3(ref_vec3_scale(rng_vec3(&random, 1), size));
    }
    CONVERT(_i, quat_from_rotation_vector, quats, vectors, SAMPLES);
    CONVERT(_i, quat_to_rotation_vector, back, quats, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 v = widen_vec3(vectors[i]);
        ASSERT_WITHIN(vec3_error(back[i], v) / ref_vec3_length(v), EPSILONS(4));
    }
}

/* Beside a vector part that is in range, one that is huge, and one that is tiny. */
TEST_LOOP(a_huge_w_leaves_the_axis_alone, SINGLE, FORM_COUNT)
{
    enum { ITEMS = 33 };
    const real huge = REAL_PICK(0x1p66F, 0x1p520);
    const real sizes[] = {REAL_PICK(0x1p-45F, 0x1p-440), huge, REAL_PICK(0x1p-55F, 0x1p-460)};
    axis_angle_r turns[ITEMS];
    for (size_t i = 0; i < ITEMS; i++)
        quats[i] = (quat_r){0, sizes[i % 3], 0, -huge};
    CONVERT(_i, quat_to_axis_angle, turns, quats, ITEMS);
    for (size_t i = 0; i < ITEMS; i++) {
        const long double angle = 2 * atan2l(sizes[i % 3], huge);
        ASSERT_WITHIN(vec3_error(turns[i].axis, (ref_vec3){0, -1, 0}), 0);
        ASSERT_WITHIN(fabsl(turns[i].angle - angle) / angle, EPSILONS(2));
    }
}

/* A whole step is checked for unit length at once, by the bits of the squares. So one item at a
 * time is off, by each power of two. */
TEST(one_length_that_is_off_is_found_among_unit_ones)
{
    enum { ITEMS = 32 };
    const ref_quat third = {0.5L, 0.5L, 0.5L, 0.5L};
    for (int power = 2 - REAL_PICK(FLT_MANT_DIG, DBL_MANT_DIG), i = 0; power < 8; power++) {
        for (int shorter = 0; shorter < 2; shorter++, i = (i + 1) % ITEMS) {
            const long double factor = powl(1 + ldexpl(1, power), shorter ? -1 : 1);
            rigid_r rigids[ITEMS];
            mat3_r matrices[ITEMS];
            for (int k = 0; k < ITEMS; k++) {
                rigids[k] = (rigid_r){.rotation = scaled_quat(third, k == i ? factor : 1)};
                matrices[k] = (mat3_r){{0, 1, 0, 0, 0, 1, 1, 0, 0}};
            }
            matrices[i].m[(int[]){1, 5, 6}[i % 3]] = (real)factor;
            SWV_P(swv_rigid_inverse_n)(PACKED(rigids), PACKED(rigids), ITEMS);
            SWV_P(swv_quat_from_mat3_n)(PACKED(results), PACKED(matrices), ITEMS);
            ASSERT_WITHIN(unit_error(rigids[i].rotation), EPSILONS(3));
            ASSERT_WITHIN(quat_error(results[i], third), ROTATION_BOUND);
        }
    }
}

TEST(zeros_are_the_identity)
{
    const ref_quat identity = {0, 0, 0, 1};
    const vec3_r zero = {0, 0, 0};
    const quat_r none = {0, 0, 0, 0};
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_from_axis_angle)(zero, 2), identity), 0);
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_from_axis_angle_deg)(zero, 180), identity), 0);
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_from_rotation_vector)(zero), identity), 0);
    ASSERT_WITHIN(mat4_error(SWV_P(swv_quat_to_mat4)(none), ref_mat4_identity()), 0);
    const axis_angle_r turn = SWV_P(swv_quat_to_axis_angle)(none);
    ASSERT_WITHIN(vec3_error(turn.axis, (ref_vec3){1, 0, 0}) + fabsl(turn.angle), 0);
}

TEST(right_angles_about_a_main_axis_are_exact)
{
    const quat_r q = SWV_P(swv_quat_from_axis_angle_deg)((vec3_r){0, 49, 0}, -90);
    const real root_half = (real)sqrtl(0.5L);
    ASSERT_WITHIN(quat_distance(q, (ref_quat){0, -root_half, 0, root_half}), 0);
    const axis_angle_r turn = SWV_P(swv_quat_to_axis_angle_deg)(q);
    ASSERT_WITHIN(vec3_error(turn.axis, (ref_vec3){0, -1, 0}) + fabsl(turn.angle - 90), 0);
}

TEST(axes_of_any_length_give_their_rotation)
{
    rng random = {7};
    draw_quats(&random);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_quat q = widen_quat(quats[i]);
        const vec3_r x = narrow_vec3(ref_quat_rotate(q, (ref_vec3){random_length(&random), 0, 0}));
        const vec3_r y = narrow_vec3(ref_quat_rotate(q, (ref_vec3){0, random_length(&random), 0}));
        const vec3_r z = narrow_vec3(ref_quat_rotate(q, (ref_vec3){0, 0, 3}));
        real residual = 1;
        REQUIRE(SWV_P(swv_quat_from_axes)(&results[i], x, y, z, &residual) == SWV_OK, "sample %zu",
                i);
        ASSERT_WITHIN(residual, EPSILONS(4));
    }
    assert_results_are_the_quats();
}

TEST(skewed_axes_give_the_nearest_rotation_and_a_residual)
{
    /* x and y are 45 degrees apart, so each gives way by 22.5. */
    quat_r q;
    real residual = 0;
    ck_assert_int_eq(SWV_P(swv_quat_from_axes)(&q, (vec3_r){1, 0, 0}, (vec3_r){5, 5, 0},
                                               (vec3_r){0, 0, 1}, &residual),
                     SWV_OK);
    ASSERT_WITHIN(quat_error(q, ref_quat_from_axis_angle((ref_vec3){0, 0, 1}, -REF_PI / 8)),
                  ROTATION_BOUND);
    ASSERT_WITHIN(fabsl(residual - 2 * sinl(REF_PI / 16)), EPSILONS(4));
}

TEST(bad_axes_are_refused_with_their_cause)
{
    static const struct {
        vec3_r x, y, z;
        swv_status status;
    } cases[] = {
        {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}, SWV_ERR_DEGENERATE},
        {{0, 0, 1}, {0, 0, 0}, {0, 1, 0}, SWV_ERR_DEGENERATE},
        {{0, 1, 0}, {0, 0, 1}, {0, 0, 0}, SWV_ERR_DEGENERATE},
        {{1, 2, 3}, {-7, -14, -21}, {0, 0, 1}, SWV_ERR_DEGENERATE},
        {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, SWV_ERR_DEGENERATE},
        {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, SWV_ERR_MIRRORED},
        {{1, 0, 0}, {0, NAN, 0}, {0, 0, 1}, SWV_ERR_NOT_FINITE},
        {{1, 0, 0}, {0, 1, 0}, {0, 0, INFINITY}, SWV_ERR_NOT_FINITE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        quat_r q = {1, 2, 3, 4};
        vec3_r angles = {1, 2, 3};
        real residual = 5;
        ck_assert_int_eq(
            SWV_P(swv_quat_from_axes)(&q, cases[i].x, cases[i].y, cases[i].z, &residual),
            cases[i].status);
        ck_assert_int_eq(SWV_P(swv_euler_from_axes)(&angles, cases[i].x, cases[i].y, cases[i].z,
                                                    SWV_INTRINSIC_YXZ, &residual),
                         cases[i].status);
        ASSERT_WITHIN(quat_distance(q, (ref_quat){1, 2, 3, 4}), 0);
        ASSERT_WITHIN(vec3_error(angles, (ref_vec3){1, 2, 3}) + fabsl(residual - 5), 0);
    }
}

TEST_UNARY_BATCH(quat_to_mat3_n, mat3_r, quat_r, fill_quat)
TEST_UNARY_BATCH(quat_to_mat4_n, mat4_r, quat_r, fill_quat)
TEST_UNARY_BATCH(quat_from_mat3_n, quat_r, mat3_r, fill_rotation_mat3)
TEST_UNARY_BATCH(quat_from_mat4_n, quat_r, mat4_r, fill_rotation_mat4)
TEST_BINARY_BATCH(quat_from_axis_angle_n, quat_r, vec3_r, fill_degrees, real, fill_real)
TEST_BINARY_BATCH(quat_from_axis_angle_deg_n, quat_r, vec3_r, fill_degrees, real, fill_real)
TEST_UNARY_BATCH(quat_to_axis_angle_n, axis_angle_r, quat_r, fill_quat)
TEST_UNARY_BATCH(quat_to_axis_angle_deg_n, axis_angle_r, quat_r, fill_quat)
TEST_UNARY_BATCH(quat_from_rotation_vector_n, quat_r, vec3_r, fill_radians)
TEST_UNARY_BATCH(quat_to_rotation_vector_n, vec3_r, quat_r, fill_quat)
