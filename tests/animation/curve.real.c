/* Curves, tangents and layers against values worked out by hand, or by de Casteljau's method. */
#include "support/precision.h"

typedef SWV_P(swv_curve) curve_r;
typedef SWV_P(swv_curve_key) key_r;

#define ASSERT_NEAR(actual, expected)                                                              \
    ASSERT_WITHIN(fabsl((actual) - (long double)(expected)), EPSILONS(32))

static key_r keys[3];

/* Through (0, 0), (1, 2) and (3, 3), so the chords' slopes are 2 and 1/2. */
static curve_r three_keys(swv_interpolation interpolation)
{
    const real third = (real)1 / 3;
    keys[0] = (key_r){0, 0, 0, 2, third, third, interpolation};
    keys[1] = (key_r){1, 2, 0, 0, third, third, interpolation};
    keys[2] = (key_r){3, 3, (real)0.5, 0, third, third, interpolation};
    return (curve_r){.keys = keys, .count = 3};
}

static real at(const curve_r *curve, double time)
{
    return SWV_P(swv_curve_evaluate)(curve, (real)time);
}

TEST(each_interpolation_has_its_value_between_and_at_keys)
{
    /* The Hermite midpoint is the mean of the ends, plus span * (m0 - m1) / 8. */
    const double halfway[] = {[SWV_INTERPOLATION_LINEAR] = 1,
                              [SWV_INTERPOLATION_STEP] = 0,
                              [SWV_INTERPOLATION_STEP_NEXT] = 2,
                              [SWV_INTERPOLATION_CUBIC] = 1.25};
    for (swv_interpolation kind = 0; kind <= SWV_INTERPOLATION_CUBIC; kind++) {
        const curve_r curve = three_keys(kind);
        ASSERT_NEAR(at(&curve, 0.5), halfway[kind]);
        for (int i = 0; i < 3; i++)
            ck_assert(at(&curve, keys[i].time) == keys[i].value);
    }
}

TEST(a_step_has_a_limit_on_each_side)
{
    curve_r curve = three_keys(SWV_INTERPOLATION_STEP);
    ASSERT_NEAR(SWV_P(swv_curve_limit)(&curve, 1, SWV_CURVE_BEFORE), 0);
    ASSERT_NEAR(SWV_P(swv_curve_limit)(&curve, 1, SWV_CURVE_AFTER), 2);
    curve = three_keys(SWV_INTERPOLATION_STEP_NEXT);
    ASSERT_NEAR(SWV_P(swv_curve_limit)(&curve, 1, SWV_CURVE_BEFORE), 2);
    ASSERT_NEAR(SWV_P(swv_curve_limit)(&curve, 1, SWV_CURVE_AFTER), 3);
}

static long double de_casteljau(long double p[4], long double s)
{
    for (int level = 3; level > 0; level--)
        for (int i = 0; i < level; i++)
            p[i] += s * (p[i + 1] - p[i]);
    return p[0];
}

TEST(a_weighted_segment_passes_through_the_points_of_its_bezier)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const curve_r curve = three_keys(SWV_INTERPOLATION_CUBIC);
        const long double out = keys[0].right_weight = (real)rng_uniform(&random, 0.1, 0.8);
        const long double in = keys[1].left_weight = (real)rng_uniform(&random, 0.1, 0.8);
        keys[1].left_slope = random_real(&random);
        const long double s = rng_uniform(&random, 0, 1);
        const long double time = de_casteljau((long double[]){0, out, 1 - in, 1}, s);
        const long double value =
            de_casteljau((long double[]){0, 2 * out, 2 - in * keys[1].left_slope, 2}, s);
        ASSERT_NEAR(at(&curve, (double)time), value);
    }
}

TEST(each_extrapolation_has_its_value)
{
    static const struct {
        swv_extrapolation rule;
        double time, value;
    } cases[] = {
        {{SWV_EXTRAPOLATION_HOLD, 0}, -1, 0},        {{SWV_EXTRAPOLATION_HOLD, 0}, 9, 3},
        {{SWV_EXTRAPOLATION_SLOPE, 0}, -1, -2},      {{SWV_EXTRAPOLATION_SLOPE, 0}, 5, 4},
        {{SWV_EXTRAPOLATION_REPEAT, 0}, -1, 2.5},    {{SWV_EXTRAPOLATION_REPEAT, 0}, 6.5, 1},
        {{SWV_EXTRAPOLATION_MIRROR, 0}, -0.5, 1},    {{SWV_EXTRAPOLATION_MIRROR, 0}, 4, 2.5},
        {{SWV_EXTRAPOLATION_MIRROR, 0}, 6.5, 1},     {{SWV_EXTRAPOLATION_ACCUMULATE, 0}, -1, -0.5},
        {{SWV_EXTRAPOLATION_ACCUMULATE, 0}, 6.5, 7}, {{SWV_EXTRAPOLATION_ACCUMULATE, 2}, 100, 9},
        {{SWV_EXTRAPOLATION_REPEAT, 1}, 100, 3},     {{SWV_EXTRAPOLATION_MIRROR, 1}, 100, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        curve_r curve = three_keys(SWV_INTERPOLATION_LINEAR);
        curve.before = curve.after = cases[i].rule;
        ASSERT_NEAR(at(&curve, cases[i].time), cases[i].value);
    }
}

TEST(a_batch_of_times_in_any_order_gives_the_single_values)
{
    curve_r curve = three_keys(SWV_INTERPOLATION_CUBIC);
    curve.after.mode = SWV_EXTRAPOLATION_MIRROR;
    const real times[] = {-1, 0, (real)0.5, 1, 2, 3, 5, (real)0.25, (real)2.5, 1, 0};
    enum { COUNT = sizeof times / sizeof *times };
    real values[COUNT];
    SWV_P(swv_curve_evaluate_n)(PACKED(values), PACKED(times), COUNT, &curve);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert(values[i] == at(&curve, times[i]));
}

/* Even, uneven, with a time twice, and further apart than the largest number. */
TEST_LOOP(the_right_key_is_found_however_keys_are_spaced, 0, 4)
{
    enum { COUNT = 5 };
    const real far = REAL_MAX / 4 * 3;
    const real spacings[][COUNT] = {
        {1, 2, 3, 4, 5}, {1, 2, 3, 50, 51}, {1, 3, 3, 4, 5}, {-far, -1, 0, far / 2, far}};
    const real *times = spacings[_i];
    key_r steps[COUNT];
    for (int i = 0; i < COUNT; i++)
        steps[i] = (key_r){times[i], (real)i, .interpolation = SWV_INTERPOLATION_STEP};
    const curve_r curve = {.keys = steps, .count = COUNT};
    for (int i = 0; i + 1 < COUNT; i++) {
        const real last_moment = REAL_MATH(nextafter)(times[i + 1], times[i]);
        if (times[i] < times[i + 1])
            ck_assert(at(&curve, times[i]) == i && at(&curve, last_moment) == i);
    }
}

static const key_r CONTRACT_KEYS[] = {{.time = -1, .value = 3}, {.value = 1}, {.time = 1}};
static const curve_r CONTRACT_CURVE = {.keys = CONTRACT_KEYS, .count = 3};
TEST_UNARY_BATCH_WITH(curve_evaluate_n, real, real, fill_real, &CONTRACT_CURVE)

TEST(tcb_slopes_mix_the_two_chords)
{
    three_keys(SWV_INTERPOLATION_CUBIC);
    SWV_P(swv_curve_set_tcb_slopes)(keys, 3, 1, (real)0.5, (real)0.5, (real)-0.5);
    ASSERT_NEAR(keys[1].left_slope, 0.40625);
    ASSERT_NEAR(keys[1].right_slope, 0.46875);
    SWV_P(swv_curve_set_tcb_slopes)(keys, 3, 0, (real)0.5, 0, 0);
    ASSERT_NEAR(keys[0].right_slope, 1);
}

static real auto_slope(size_t index, swv_auto_tangent_flags flags, real bias)
{
    SWV_P(swv_curve_set_auto_slopes)(keys, 3, index, flags, bias, bias);
    ck_assert(keys[index].left_slope == keys[index].right_slope);
    return keys[index].right_slope;
}

TEST(automatic_slopes_follow_their_options)
{
    three_keys(SWV_INTERPOLATION_CUBIC);
    ASSERT_NEAR(auto_slope(1, 0, 0), 1.25);
    ASSERT_NEAR(auto_slope(1, 0, 1), 0.5);
    ASSERT_NEAR(auto_slope(1, 0, -1), 2);
    ASSERT_NEAR(auto_slope(1, SWV_AUTO_TANGENT_TIME_INDEPENDENT, 0), 1);
    ASSERT_NEAR(auto_slope(0, 0, 0), 2);
    ASSERT_NEAR(auto_slope(0, SWV_AUTO_TANGENT_PROGRESSIVE, 0), 0);
    keys[1].right_weight = 1;
    ASSERT_NEAR(auto_slope(1, SWV_AUTO_TANGENT_PROGRESSIVE, 0), 0.5);
    keys[2].value = keys[1].value;
    ASSERT_NEAR(auto_slope(1, SWV_AUTO_TANGENT_CLAMP, 0), 0);
}

TEST(a_check_names_the_faulty_key)
{
    const curve_r curve = three_keys(SWV_INTERPOLATION_CUBIC);
    size_t bad = 0;
    ck_assert_int_eq(SWV_P(swv_curve_check)(&curve, &bad), SWV_OK);
    keys[2].time = (real)0.5;
    ck_assert_int_eq(SWV_P(swv_curve_check)(&curve, &bad), SWV_ERR_UNSORTED);
    ck_assert_uint_eq(bad, 2);
    keys[1].left_weight = 2;
    ck_assert_int_eq(SWV_P(swv_curve_check)(&curve, &bad), SWV_ERR_ARGUMENT);
    keys[0].value = REAL_NAN;
    ck_assert_int_eq(SWV_P(swv_curve_check)(&curve, &bad), SWV_ERR_NOT_FINITE);
    ck_assert_uint_eq(bad, 0);
}

TEST_LOOP(each_layer_mode_blends_at_half_weight, SWV_LAYER_ADDITIVE, SWV_LAYER_PASSTHROUGH + 1)
{
    static const ref_vec3 plain[] = {{8.5, -7, 1.5}, {9, -16, 1}, {6.5, -7.5, 1}};
    static const ref_vec3 scales[] = {{12, -4, 1}, {9, -16, 1}, {6, -4, 1}};
    static const long double degrees[] = {60, 80, 50};
    const vec3_r x = {4, 1, 1}, y = {9, -16, 1};
    const real half = (real)0.5;
    ASSERT_NEAR(vec3_error(SWV_P(swv_layer_blend)(x, y, half, _i), plain[_i]), 0);
    ASSERT_NEAR(vec3_error(SWV_P(swv_layer_blend_scale)(x, y, half, _i), scales[_i]), 0);
    const vec3_r turned = SWV_P(swv_layer_blend_euler_deg)((vec3_r){0, 0, 20}, (vec3_r){0, 0, 80},
                                                           half, _i, SWV_EXTRINSIC_XYZ);
    ASSERT_WITHIN(ref_radians(vec3_error(turned, (ref_vec3){0, 0, degrees[_i]})), ROTATION_BOUND);
}

TEST(a_repeating_curve_has_a_limit_on_each_side_of_every_seam)
{
    curve_r curve = three_keys(SWV_INTERPOLATION_LINEAR);
    curve.before.mode = curve.after.mode = SWV_EXTRAPOLATION_REPEAT;
    for (int seam = -9; seam <= 9; seam += 3) {
        ASSERT_NEAR(SWV_P(swv_curve_limit)(&curve, (real)seam, SWV_CURVE_BEFORE), 3);
        ASSERT_NEAR(SWV_P(swv_curve_limit)(&curve, (real)seam, SWV_CURVE_AFTER), 0);
    }
    /* A time that only rounding has carried past the end is the end. */
    ck_assert(SWV_P(swv_curve_evaluate)(&curve, REAL_MATH(nextafter)(3, 4)) == 3);

    curve.before.mode = curve.after.mode = SWV_EXTRAPOLATION_ACCUMULATE;
    for (int seam = -9; seam <= 9; seam += 3)
        for (swv_curve_side side = SWV_CURVE_BEFORE; side <= SWV_CURVE_AFTER; side++)
            ASSERT_NEAR(SWV_P(swv_curve_limit)(&curve, (real)seam, side), seam);
}

/* An hour into a take, or a thousand cycles on, these times are still exact in float. */
TEST_LOOP(a_curve_that_starts_late_repeats_as_any_other, 0, 3)
{
    const int start = (int[]){1000, 3600, -3600}[_i];
    const key_r ramp[] = {{.time = (real)start}, {.time = (real)start + 1, .value = 1}};
    curve_r curve = {.keys = ramp, .count = 2};
    for (int cycle = -1000; cycle <= 1000; cycle++) {
        const double time = start + cycle + 0.25;
        curve.before.mode = curve.after.mode = SWV_EXTRAPOLATION_REPEAT;
        ASSERT_NEAR(at(&curve, time), 0.25);
        curve.before.mode = curve.after.mode = SWV_EXTRAPOLATION_MIRROR;
        ASSERT_NEAR(at(&curve, time), cycle % 2 ? 0.75 : 0.25);
        curve.before.mode = curve.after.mode = SWV_EXTRAPOLATION_ACCUMULATE;
        ASSERT_NEAR(at(&curve, time), cycle + 0.25);
    }
}

TEST(a_long_dense_loop_stays_smooth_after_many_cycles)
{
    enum { RATE = 32, SECONDS = 60, COUNT = RATE * SECONDS + 1, START = 1000 };
    static key_r frames[COUNT];
    for (int i = 0; i < COUNT; i++)
        frames[i] = (key_r){.time = START + (real)i / RATE, .value = (real)i};
    const curve_r curve = {.keys = frames, .count = COUNT, .after.mode = SWV_EXTRAPOLATION_REPEAT};
    for (int cycle = 0; cycle <= 60; cycle++)
        for (int eighths = 1; eighths < 8 * 12; eighths++)
            ASSERT_NEAR(at(&curve, START + cycle * SECONDS + eighths / 8.0 / RATE), eighths / 8.0);
}

TEST(missing_keys_and_times_have_their_stated_results)
{
    curve_r curve = three_keys(SWV_INTERPOLATION_CUBIC);
    ck_assert(SWV_P(swv_curve_limit)(&(curve_r){0}, 1, SWV_CURVE_AT) == 0);
    ck_assert(isnan(SWV_P(swv_curve_limit)(&curve, REAL_NAN, SWV_CURVE_AT)));

    SWV_P(swv_curve_set_tcb_slopes)(keys, 2, 2, 0, 0, 0);
    SWV_P(swv_curve_set_auto_slopes)(keys, 2, 2, 0, 0, 0);
    ck_assert(keys[2].left_slope == (real)0.5 && keys[2].right_slope == 0);

    curve.after.mode = SWV_EXTRAPOLATION_ACCUMULATE + 1;
    ck_assert_int_eq(SWV_P(swv_curve_check)(&curve, NULL), SWV_ERR_ARGUMENT);
}

TEST(a_scale_layer_without_weight_does_not_mirror)
{
    const vec3_r below = {2, -3, 4}, layer = {-5, 0, 7};
    const ref_vec3 kept = widen_vec3(below), replaced = widen_vec3(layer);
    ASSERT_WITHIN(
        vec3_error(SWV_P(swv_layer_blend_scale)(below, layer, 0, SWV_LAYER_ADDITIVE), kept), 0);
    ASSERT_WITHIN(
        vec3_error(SWV_P(swv_layer_blend_scale)(below, layer, 1, SWV_LAYER_PASSTHROUGH), replaced),
        0);
}
