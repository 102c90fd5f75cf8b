#include "support/precision.h"
#include "support/ref_slerp.h"

static quat_r a[SAMPLES], b[SAMPLES], results[SAMPLES];
static real t[SAMPLES];

/* Pairs at any angle, and ones that are equal, opposite or a half turn apart, or nearly so. */
static void draw_pairs(double least_t, double most_t)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double tiny = rng_magnitude(&random, -45, -2);
        const long double angles[] = {0, tiny, REF_PI - 1e-5L - fabsl(tiny),
                                      rng_uniform(&random, 0, 3)};
        const ref_quat step = ref_quat_from_axis_angle(rng_vec3(&random, 1), angles[i % 4]);
        a[i] = random_quat(&random);
        b[i] = scaled_quat(ref_quat_mul(widen_quat(a[i]), step), rng_sign(&random));
        t[i] = (real)rng_uniform(&random, least_t, most_t);
    }
}

static void give_any_length(void)
{
    rng random = {2};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = scaled_quat(widen_quat(a[i]), i % 3 ? 1.001L : random_extreme(&random));
        b[i] = scaled_quat(widen_quat(b[i]), i % 5 ? 0.3L : random_extreme(&random));
    }
}

static void run_slerp(int form)
{
    if (form == BATCHED)
        SWV_P(swv_quat_slerp_n)(PACKED(results), PACKED(a), PACKED(b), PACKED(t), SAMPLES);
    for (size_t i = 0; form == SINGLE && i < SAMPLES; i++)
        results[i] = SWV_P(swv_quat_slerp)(a[i], b[i], t[i]);
}

static ref_quat expected_slerp(size_t i)
{
    return ref_quat_arc_point(widen_quat(a[i]), widen_quat(b[i]), t[i]);
}

TEST_LOOP(slerp_follows_the_shorter_arc, 0, FORM_COUNT)
{
    draw_pairs(0, 1);
    run_slerp(_i);
    for (size_t i = 0; i < SAMPLES; i++) {
        ASSERT_WITHIN(quat_error(results[i], expected_slerp(i)), EPSILONS(4));
        ASSERT_WITHIN(quat_distance(results[i], expected_slerp(i)), EPSILONS(3));
    }
}

TEST_LOOP(slerp_normalises_its_ends, 0, FORM_COUNT)
{
    draw_pairs(0, 1);
    give_any_length();
    run_slerp(_i);
    for (size_t i = 0; i < SAMPLES; i++)
        ASSERT_WITHIN(quat_distance(results[i], expected_slerp(i)), EPSILONS(4));
}

TEST_LOOP(slerp_extrapolates, 0, 2 * FORM_COUNT)
{
    const double reach = _i < FORM_COUNT ? 2 : 1000;
    draw_pairs(-reach, reach);
    run_slerp(_i % FORM_COUNT);
    for (size_t i = 0; i < SAMPLES; i++) {
        ASSERT_WITHIN(quat_error(results[i], expected_slerp(i)) / (1 + fabsl(t[i])), EPSILONS(6));
        ASSERT_WITHIN(unit_error(results[i]), EPSILONS(4));
    }
}

TEST_LOOP(slerp_is_exact_at_its_ends, 0, 2 * FORM_COUNT)
{
    const int end = _i / FORM_COUNT;
    draw_pairs(end, end);
    run_slerp(_i % FORM_COUNT);
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double side = ref_quat_inner(widen_quat(a[i]), widen_quat(b[i])) < 0 ? -1 : 1;
        const ref_quat expected =
            ref_quat_mix(widen_quat(a[i]), 1 - end, widen_quat(b[i]), side * end);
        ASSERT_WITHIN(quat_distance(results[i], expected), 0);
    }
}

TEST(slerp_halves_an_exact_half_turn)
{
    const quat_r half =
        SWV_P(swv_quat_slerp)((quat_r){0, 0, 0, 1}, (quat_r){0, 1, 0, 0}, (real)0.5);
    ASSERT_WITHIN(quat_distance(half, (ref_quat){0, sqrtl(0.5L), 0, sqrtl(0.5L)}), EPSILONS(2));
}

TEST(nlerp_normalises_the_chord)
{
    draw_pairs(-1, 2);
    give_any_length();
    SWV_P(swv_quat_nlerp_n)(PACKED(results), PACKED(a), PACKED(b), PACKED(t), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_quat from = ref_quat_unit(widen_quat(a[i])), to = ref_quat_unit(widen_quat(b[i]));
        const long double weight = ref_quat_inner(from, to) < 0 ? -t[i] : t[i];
        const ref_quat expected = ref_quat_unit(ref_quat_mix(from, 1.0L - t[i], to, weight));
        ASSERT_WITHIN(quat_distance(results[i], expected), EPSILONS(4));
        ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_nlerp)(a[i], b[i], t[i]), expected),
                      EPSILONS(4));
    }
}

TEST(angle_between_is_accurate_when_tiny)
{
    static real angles[SAMPLES];
    draw_pairs(0, 1);
    SWV_P(swv_quat_angle_between_n)(PACKED(angles), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double expected = ref_rotation_error(widen_quat(a[i]), widen_quat(b[i]));
        /* The second term is the reference's own rounding. */
        const long double unit = EPSILONS(expected) + LDBL_EPSILON;
        ASSERT_WITHIN(fabsl(angles[i] - expected) / unit, 4);
        ASSERT_WITHIN(fabsl(SWV_P(swv_quat_angle_between)(a[i], b[i]) - expected) / unit, 4);
    }
}

TEST(angle_between_takes_any_length)
{
    draw_pairs(0, 1);
    give_any_length();
    for (size_t i = 0; i < SAMPLES; i++)
        ASSERT_WITHIN(
            fabsl(SWV_P(swv_quat_angle_between)(a[i], b[i]) - quat_error(a[i], widen_quat(b[i]))),
            ROTATION_BOUND);
}

static quat_r random_end(rng *random)
{
    const long double length = rng_below(random, 8) ? 1 : random_extreme(random);
    return scaled_quat(rng_quat(random), length);
}

DEFINE_FILL(end, quat_r)

#define TEST_INTERPOLATION_BATCH(name)                                                             \
    TEST_BATCH(                                                                                    \
        name, quat_r,                                                                              \
        ({sizeof(quat_r), fill_end}, {sizeof(quat_r), fill_end}, {sizeof(real), fill_real}),       \
        (BATCH_IN(call, 0), BATCH_IN(call, 1), BATCH_IN(call, 2), call->count))

TEST_INTERPOLATION_BATCH(quat_slerp_n)
TEST_INTERPOLATION_BATCH(quat_nlerp_n)
TEST_BINARY_BATCH(quat_angle_between_n, real, quat_r, fill_end, quat_r, fill_end)

TEST(every_blend_takes_the_same_way_round_a_half_turn)
{
    enum { COUNT = 3 * 360 };
    quat_r from[COUNT], to[COUNT], slerps[COUNT], nlerps[COUNT];
    const real half = (real)0.5;
    for (int i = 0; i < COUNT; i++) {
        real angles[3] = {0};
        angles[i / 360] = (real)(i % 360);
        from[i] = SWV_P(swv_quat_from_euler_deg)((vec3_r){angles[0], angles[1], angles[2]},
                                                 SWV_EXTRINSIC_XYZ);
        angles[i / 360] += 180;
        to[i] = SWV_P(swv_quat_from_euler_deg)((vec3_r){angles[0], angles[1], angles[2]},
                                               SWV_EXTRINSIC_XYZ);
    }
    SWV_P(swv_quat_slerp_n)(PACKED(slerps), PACKED(from), PACKED(to), &half, 0, COUNT);
    SWV_P(swv_quat_nlerp_n)(PACKED(nlerps), PACKED(from), PACKED(to), &half, 0, COUNT);
    for (int i = 0; i < COUNT; i++) {
        const ref_quat middle = widen_quat(SWV_P(swv_quat_slerp)(from[i], to[i], half));
        ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_nlerp)(from[i], to[i], half), middle),
                      EPSILONS(4));
        ASSERT_WITHIN(quat_distance(slerps[i], middle), EPSILONS(4));
        ASSERT_WITHIN(quat_distance(nlerps[i], middle), EPSILONS(4));
    }
}
