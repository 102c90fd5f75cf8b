#include "support/matrix_reference.h"
#include "support/precision.h"
#include "support/ref_slerp.h"

static rigid_r a[SAMPLES], b[SAMPLES], results[SAMPLES];
static mat4_r matrices[SAMPLES];
static real shares[SAMPLES];

/* Some rotations are not of unit length. */
static rigid_r random_loose(rng *random)
{
    rigid_r rigid = random_rigid(random);
    if (rng_below(random, 4) == 0)
        rigid.rotation = scaled_quat(widen_quat(rigid.rotation), random_extreme(random));
    return rigid;
}

DEFINE_FILL(loose, rigid_r)

static void draw(void)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = random_loose(&random);
        b[i] = random_loose(&random);
        shares[i] = (real)rng_uniform(&random, -0.5, 1.5);
    }
}

TEST_LOOP(rigid_products_and_inverses_are_those_of_matrices, 0, FORM_COUNT)
{
    draw();
    SWV_P(swv_rigid_mul_n)(PACKED(results), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const rigid_r product = _i == SINGLE ? SWV_P(swv_rigid_mul)(&a[i], &b[i]) : results[i];
        ASSERT_WITHIN(ref_mat4_error(widen_rigid(product),
                                     ref_mat4_mul(widen_rigid(a[i]), widen_rigid(b[i]))),
                      EPSILONS(8));
        ASSERT_WITHIN(vec3_error(SWV_P(swv_rigid_transform_point)(&a[i], b[i].position),
                                 ref_mat4_point(widen_rigid(a[i]), widen_vec3(b[i].position))),
                      EPSILONS(12));
    }
    SWV_P(swv_rigid_inverse_n)(PACKED(results), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const rigid_r inverse = _i == SINGLE ? SWV_P(swv_rigid_inverse)(&a[i]) : results[i];
        ASSERT_WITHIN(
            ref_mat4_error(widen_rigid(inverse), ref_mat4_adjugate_inverse(widen_rigid(a[i]))),
            EPSILONS(8));
    }
    ASSERT_WITHIN(ref_mat4_error(widen_rigid(SWV_P(swv_rigid_identity)()), ref_mat4_identity()), 0);
}

TEST_LOOP(rigids_go_to_matrices_and_back, 0, FORM_COUNT)
{
    draw();
    SWV_P(swv_rigid_to_mat4_n)(PACKED(matrices), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        ASSERT_WITHIN(mat4_error(_i == SINGLE ? SWV_P(swv_rigid_to_mat4)(&a[i]) : matrices[i],
                                 widen_rigid(a[i])),
                      EPSILONS(4));
        matrices[i] = narrow_mat4(
            ref_mat4_mul(widen_rigid(a[i]), ref_mat4_scaling((ref_vec3){1, 1, 1 + i % 2 * 3})));
    }
    SWV_P(swv_rigid_from_mat4_n)(PACKED(results), PACKED(matrices), SAMPLES, shares);
    for (size_t i = 0; i < SAMPLES; i++) {
        if (_i == SINGLE)
            results[i] = SWV_P(swv_rigid_from_mat4)(&matrices[i], &shares[i]);
        ASSERT_WITHIN(ref_mat4_error(widen_rigid(results[i]), widen_rigid(a[i])), EPSILONS(6));
        ASSERT_WITHIN(fabsl(shares[i] - (i % 2 ? sqrtl(3) : 0)), EPSILONS(8));
        REQUIRE(results[i].rotation.w >= 0, "w is negative");
    }
}

/* Up to a few epsilon, the batch takes such a matrix for a rotation. */
TEST_LOOP(a_slight_scale_leaves_the_rotation_alone, 0, 3)
{
    static mat4_r matrices[SAMPLES];
    static rigid_r found[SAMPLES];
    static ref_quat rotations[SAMPLES];
    rng random = {9};
    for (size_t i = 0; i < SAMPLES; i++) {
        long double scale[] = {1, 1, 1};
        scale[_i] += EPSILONS(rng_uniform(&random, -12, 12));
        rotations[i] = rng_quat(&random);
        matrices[i] = narrow_mat4(ref_mat4_from_trs((ref_vec3){0}, rotations[i],
                                                    (ref_vec3){scale[0], scale[1], scale[2]}));
    }
    SWV_P(swv_rigid_from_mat4_n)(PACKED(found), PACKED(matrices), SAMPLES, NULL);
    for (size_t i = 0; i < SAMPLES; i++)
        ASSERT_WITHIN(quat_error(found[i].rotation, rotations[i]), ROTATION_BOUND);
}

TEST_LOOP(rigid_interpolation_runs_straight_and_turns_steadily, 0, FORM_COUNT)
{
    draw();
    SWV_P(swv_rigid_interpolate_n)(PACKED(results), PACKED(a), PACKED(b), PACKED(shares), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const rigid_r got =
            _i == SINGLE ? SWV_P(swv_rigid_interpolate)(&a[i], &b[i], shares[i]) : results[i];
        const ref_quat from = ref_quat_unit(widen_quat(a[i].rotation)),
                       to = ref_quat_unit(widen_quat(b[i].rotation));
        ASSERT_WITHIN(
            vec3_error(got.position,
                       ref_vec3_add(ref_vec3_scale(widen_vec3(a[i].position), 1.0L - shares[i]),
                                    ref_vec3_scale(widen_vec3(b[i].position), shares[i]))),
            EPSILONS(4));
        if (fabsl(ref_quat_inner(from, to)) > EPSILONS(4))
            ASSERT_WITHIN(quat_error(got.rotation, ref_quat_arc_point(from, to, shares[i])),
                          EPSILONS(12));
    }
}

/* A turn about a line, and a slide along it. */
static ref_mat4 screw(ref_vec3 point, ref_vec3 axis, long double angle, long double slide)
{
    const ref_mat4 factors[] = {
        ref_mat4_translation(ref_vec3_add(point, ref_vec3_scale(axis, slide))),
        ref_mat4_from_quat(ref_quat_from_axis_angle(axis, angle)),
        ref_mat4_translation(ref_vec3_scale(point, -1))};
    return ref_mat4_product(factors, 3);
}

/* Every other turn is tiny, or none. */
TEST_LOOP(a_screw_turns_about_one_line, 0, FORM_COUNT)
{
    static ref_mat4 expected[SAMPLES];
    rng random = {2};
    draw();
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 point = rng_vec3(&random, 1), axis = rng_vec3(&random, 1);
        const long double slide = random_real(&random);
        const long double angle =
            i % 2 ? rng_uniform(&random, -3.1, 3.1) : rng_magnitude(&random, -140, 0);
        const ref_quat turned = ref_quat_mul(ref_quat_from_axis_angle(axis, angle),
                                             ref_quat_unit(widen_quat(a[i].rotation)));
        b[i] = (rigid_r){narrow_vec3(ref_mat4_point(screw(point, axis, angle, slide),
                                                    widen_vec3(a[i].position))),
                         scaled_quat(turned, rng_sign(&random))};
        expected[i] = ref_mat4_mul(screw(point, axis, angle * shares[i], slide * shares[i]),
                                   widen_rigid(a[i]));
    }
    SWV_P(swv_rigid_screw_n)(PACKED(results), PACKED(a), PACKED(b), PACKED(shares), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const rigid_r got =
            _i == SINGLE ? SWV_P(swv_rigid_screw)(&a[i], &b[i], shares[i]) : results[i];
        ASSERT_WITHIN(ref_mat4_error(widen_rigid(got), expected[i]), EPSILONS(16));
        ASSERT_WITHIN(
            vec3_error(SWV_P(swv_rigid_screw)(&a[i], &b[i], 0).position, widen_vec3(a[i].position)),
            0);
        ASSERT_WITHIN(
            vec3_error(SWV_P(swv_rigid_screw)(&a[i], &b[i], 1).position, widen_vec3(b[i].position)),
            0);
    }
}

#define TEST_BLEND_BATCH(name)                                                                     \
    TEST_BATCH(                                                                                    \
        name, rigid_r,                                                                             \
        ({sizeof(rigid_r), fill_loose}, {sizeof(rigid_r), fill_loose}, {sizeof(real), fill_real}), \
        (BATCH_IN(call, 0), BATCH_IN(call, 1), BATCH_IN(call, 2), call->count))

TEST_BINARY_BATCH(rigid_mul_n, rigid_r, rigid_r, fill_loose, rigid_r, fill_loose)
TEST_UNARY_BATCH(rigid_inverse_n, rigid_r, rigid_r, fill_loose)
TEST_UNARY_BATCH(rigid_to_mat4_n, mat4_r, rigid_r, fill_loose)
TEST_UNARY_BATCH_WITH(rigid_from_mat4_n, rigid_r, mat4_r, fill_affine, NULL)
TEST_BLEND_BATCH(rigid_interpolate_n)
TEST_BLEND_BATCH(rigid_screw_n)
