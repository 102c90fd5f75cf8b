#include "support/precision.h"
#include "support/ref_slerp.h"

typedef SWV_P(swv_swing_twist_limit) limit_r;

static quat_r from[SAMPLES], to[SAMPLES], results[SAMPLES];
static vec3_r velocities[SAMPLES];
static real angles[SAMPLES];

static ref_quat turn_by(ref_vec3 v)
{
    const long double angle = ref_vec3_length(v);
    return angle > 0 ? ref_quat_from_axis_angle(v, angle) : (ref_quat){0, 0, 0, 1};
}

/* The rotation vector of b / a. */
static ref_vec3 turn_between(ref_quat a, ref_quat b)
{
    const ref_quat step = ref_quat_mul(b, ref_quat_conjugate(a));
    const ref_vec3 axis = {step.x, step.y, step.z};
    const long double sine = ref_vec3_length(axis);
    return sine > 0 ? ref_vec3_scale(axis, 2 * atanl(sine / step.w) / sine) : axis;
}

/* Pairs from a thousandth of a radian to 3 apart, of either sign. */
static void draw_pairs(void)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        from[i] = random_quat(&random);
        const ref_quat turn =
            ref_quat_from_axis_angle(rng_vec3(&random, 1), 3 * rng_magnitude(&random, -11, 0));
        to[i] =
            scaled_quat(ref_quat_mul(turn, ref_quat_unit(widen_quat(from[i]))), rng_sign(&random));
        angles[i] = (real)rng_uniform(&random, -0.1, 1);
    }
}

TEST_LOOP(angular_velocity_keeps_its_relative_accuracy, 0, FORM_COUNT)
{
    draw_pairs();
    SWV_P(swv_quat_angular_velocity_n)
    (PACKED(velocities), PACKED(from), PACKED(to), SAMPLES, -0.25F);
    for (size_t i = 0; i < SAMPLES; i++) {
        const vec3_r got =
            _i == SINGLE ? SWV_P(swv_quat_angular_velocity)(from[i], to[i], -0.25F) : velocities[i];
        const ref_vec3 expected =
            ref_vec3_scale(turn_between(widen_quat(from[i]), widen_quat(to[i])), -4);
        ASSERT_WITHIN(vec3_error(got, expected),
                      EPSILONS(6) * ref_vec3_length(expected) + 16 * LDBL_EPSILON);
    }
    ASSERT_WITHIN(vec3_error(SWV_P(swv_quat_angular_velocity)(from[0], to[1], 0), (ref_vec3){0}),
                  0);
    ASSERT_WITHIN(vec3_error(SWV_P(swv_quat_angular_velocity)(from[0], from[0], 1), (ref_vec3){0}),
                  0);
}

TEST_LOOP(integration_is_exact_for_a_step_of_any_length, 0, FORM_COUNT)
{
    rng random = {2};
    draw_pairs();
    for (size_t i = 0; i < SAMPLES; i++)
        velocities[i] =
            narrow_vec3(rng_vec3(&random, i % 7 ? 16 * fabs(rng_magnitude(&random, -30, 0)) : 0));
    SWV_P(swv_quat_integrate_n)(PACKED(results), PACKED(from), PACKED(velocities), SAMPLES, 0.5F);
    for (size_t i = 0; i < SAMPLES; i++) {
        const quat_r got =
            _i == SINGLE ? SWV_P(swv_quat_integrate)(from[i], velocities[i], 0.5F) : results[i];
        const ref_vec3 turn = ref_vec3_scale(widen_vec3(velocities[i]), 0.5L);
        ASSERT_WITHIN(
            quat_distance(got, ref_quat_mul(turn_by(turn), ref_quat_unit(widen_quat(from[i])))),
            EPSILONS(4 + ref_vec3_length(turn)));
    }
}

TEST(many_small_steps_stay_of_unit_length)
{
    quat_r q = {0, 0, 0, 1};
    for (int step = 0; step < 20000; step++)
        q = SWV_P(swv_quat_integrate)(q, (vec3_r){1, 2, 3}, (real)1 / 64);
    ASSERT_WITHIN(unit_error(q), EPSILONS(3));
}

TEST_LOOP(turning_towards_stops_at_the_limit_or_the_goal, 0, FORM_COUNT)
{
    draw_pairs();
    SWV_P(swv_quat_rotate_towards_n)
    (PACKED(results), PACKED(from), PACKED(to), PACKED(angles), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const quat_r got =
            _i == SINGLE ? SWV_P(swv_quat_rotate_towards)(from[i], to[i], angles[i]) : results[i];
        const ref_quat a = widen_quat(from[i]), b = widen_quat(to[i]);
        const long double share = fmaxl(angles[i], 0) / ref_rotation_error(a, b);
        ASSERT_WITHIN(quat_error(got, ref_quat_arc_point(a, b, fminl(share, 1))),
                      share > 1.01L ? 8 * LDBL_EPSILON : EPSILONS(8));
    }
}

static limit_r random_limit(rng *random)
{
    limit_r limit = {.axis = random_vec3(random)};
    limit.max_swing = rng_below(random, 4) ? (real)rng_uniform(random, 0, 4) : 0;
    limit.min_twist = (real)rng_uniform(random, -4, 2);
    limit.max_twist = limit.min_twist + (real)rng_uniform(random, 0, 7);
    return limit;
}

DEFINE_FILL(limit, limit_r)

static long double nearest_in_range(long double angle, long double min, long double max)
{
    long double best = min, least = INFINITY;
    for (int turns = -2; turns <= 2; turns++) {
        const long double same = angle + 2 * REF_PI * turns, kept = fminl(fmaxl(same, min), max);
        if (fabsl(kept - same) < least) {
            least = fabsl(kept - same);
            best = kept;
        }
    }
    return best;
}

TEST_LOOP(a_limit_clamps_the_swing_and_the_twist, 0, FORM_COUNT)
{
    static limit_r limits[SAMPLES];
    static ref_quat expected[SAMPLES];
    static bool within[SAMPLES];
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++) {
        const limit_r limit = limits[i] = random_limit(&random);
        const ref_vec3 axis = widen_vec3(limit.axis),
                       across = ref_vec3_cross(axis, rng_vec3(&random, 1));
        const long double swing = rng_uniform(&random, 0.1, 2.8),
                          twist = rng_uniform(&random, -6, 6);
        const long double kept = nearest_in_range(twist, limit.min_twist, limit.max_twist);
        from[i] = narrow_quat(ref_quat_mul(ref_quat_from_axis_angle(across, swing),
                                           ref_quat_from_axis_angle(axis, twist)));
        expected[i] = ref_quat_mul(ref_quat_from_axis_angle(across, fminl(swing, limit.max_swing)),
                                   ref_quat_from_axis_angle(axis, kept));
        within[i] = swing < limit.max_swing && fabsl(remainderl(kept - twist, 2 * REF_PI)) < 1e-12L;
    }
    SWV_P(swv_quat_limit_n)(PACKED(results), PACKED(from), PACKED(limits), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const quat_r got = _i == SINGLE ? SWV_P(swv_quat_limit)(from[i], &limits[i]) : results[i];
        ASSERT_WITHIN(quat_error(got, expected[i]), EPSILONS(24));
        ASSERT_WITHIN(unit_error(got), EPSILONS(4));
        if (within[i])
            ASSERT_WITHIN(quat_distance(got, widen_quat(from[i])), 0);
    }
}

TEST(a_limit_takes_half_turns_and_endless_ranges)
{
    const quat_r flipped = {0, 0, 1, 0}, twisted = {1, 0, 0, 0};
    const limit_r cone = {{1, 0, 0}, 1, -(real)INFINITY, (real)INFINITY},
                  none = {{1, 0, 0}, (real)INFINITY, -4, 4};
    ASSERT_WITHIN(quat_error(SWV_P(swv_quat_limit)(flipped, &cone),
                             ref_quat_from_axis_angle((ref_vec3){0, 0, 1}, 1)),
                  EPSILONS(2));
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_limit)(twisted, &cone), widen_quat(twisted)), 0);
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_limit)(flipped, &none), widen_quat(flipped)), 0);
}

enum { KEYS = 6 };
static const real TIMES[KEYS] = {-1, 0, 0.25F, 1, 3, 3.5F};

/* About one axis the curve is the cubic with the parabolas' slopes. */
TEST(a_spline_about_one_axis_is_a_hermite_spline)
{
    const ref_vec3 axis = {1, -2, 3};
    const long double angle[KEYS] = {0, 0.5L, 0.25L, 1.5L, 4, 4.5L};
    quat_r keys[KEYS];
    long double mean[KEYS - 1], slope[KEYS];
    for (int i = 0; i < KEYS; i++)
        keys[i] = scaled_quat(ref_quat_from_axis_angle(axis, angle[i]), i % 2 ? -1 : 3);
    for (int i = 0; i < KEYS - 1; i++)
        slope[i] = slope[i + 1] = mean[i] = (angle[i + 1] - angle[i]) / (TIMES[i + 1] - TIMES[i]);
    for (int i = 1; i < KEYS - 1; i++)
        slope[i] = mean[i - 1] + (mean[i] - mean[i - 1]) / (TIMES[i + 1] - TIMES[i - 1]) *
                                     (TIMES[i] - TIMES[i - 1]);
    for (int step = 0; step < 16 * (KEYS - 1); step++) {
        const int i = step / 16;
        const long double t = step % 16 / 16.0L, span = TIMES[i + 1] - TIMES[i];
        const long double expected = (1 + 2 * t) * (1 - t) * (1 - t) * angle[i] +
                                     t * t * (3 - 2 * t) * angle[i + 1] +
                                     span * t * (1 - t) * ((1 - t) * slope[i] - t * slope[i + 1]);
        const quat_r got = SWV_P(swv_quat_spline)(TIMES, keys, KEYS, (real)(TIMES[i] + span * t));
        ASSERT_WITHIN(quat_error(got, ref_quat_from_axis_angle(axis, expected)), EPSILONS(12));
    }
}

TEST(quick_neighbours_add_no_whole_turn_to_a_slow_span)
{
    const ref_vec3 axis = {0, 0, 1};
    const real times[] = {0, 0.125F, 1.125F, 1.25F};
    const long double angles[] = {0, 0.75L, 0.875L, 1.625L};
    quat_r keys[4];
    for (int i = 0; i < 4; i++)
        keys[i] = narrow_quat(ref_quat_from_axis_angle(axis, angles[i]));
    ASSERT_WITHIN(quat_error(SWV_P(swv_quat_spline)(times, keys, 4, 0.625F),
                             ref_quat_from_axis_angle(axis, 0.8125L)),
                  EPSILONS(12));
}

TEST(a_spline_passes_its_keys_with_no_jump_in_velocity)
{
    rng random = {4};
    const real nudge = REAL_PICK(0x1p-11F, 0x1p-26);
    for (int round = 0; round < SAMPLES / 10; round++) {
        quat_r keys[KEYS];
        for (int i = 0; i < KEYS; i++)
            keys[i] = narrow_quat(turn_by(rng_vec3(&random, 0.8)));
        for (int i = 1; i < KEYS - 1; i++) {
            ref_quat near_key[3];
            for (int side = 0; side < 3; side++)
                near_key[side] = widen_quat(
                    SWV_P(swv_quat_spline)(TIMES, keys, KEYS, TIMES[i] + (real)(side - 1) * nudge));
            ASSERT_WITHIN(quat_distance(keys[i], near_key[1]), 0);
            /* A corner would be of the size of the nudge. */
            ASSERT_WITHIN(ref_vec3_distance(turn_between(near_key[0], near_key[1]),
                                            turn_between(near_key[1], near_key[2])),
                          200 * nudge * nudge);
        }
    }
}

TEST(a_spline_holds_its_ends_and_jumps_at_equal_times)
{
    const quat_r keys[] = {{0, 0, 0, 1}, {0, 0, 0, 1}, {1, 0, 0, 0}, {1, 0, 0, 0}};
    const real times[] = {0, 1, 1, 2}, probes[] = {-5, REAL_NAN, 0.5F, 1, 1.5F, 9};
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_spline)(times, keys, 4, probes[i]),
                                    widen_quat(keys[i < 3 ? 0 : 3])),
                      0);
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_spline)(NULL, NULL, 0, 1), (ref_quat){0, 0, 0, 1}),
                  0);
}

TEST_BATCH(quat_angular_velocity_n, vec3_r,
           ({sizeof(quat_r), fill_quat}, {sizeof(quat_r), fill_quat}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count, 3))
TEST_BATCH(quat_integrate_n, quat_r, ({sizeof(quat_r), fill_quat}, {sizeof(vec3_r), fill_radians}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count, 3))
TEST_BATCH(quat_rotate_towards_n, quat_r,
           ({sizeof(quat_r), fill_quat}, {sizeof(quat_r), fill_quat}, {sizeof(real), fill_real}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), BATCH_IN(call, 2), call->count))
TEST_BINARY_BATCH(quat_limit_n, quat_r, quat_r, fill_quat, limit_r, fill_limit)
