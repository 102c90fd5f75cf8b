#include "support/precision.h"

static vec3_r a[SAMPLES], b[SAMPLES];
static quat_r results[SAMPLES];

static const vec3_r MINUS_Z = {0, 0, -1}, PLUS_Y = {0, 1, 0};

static ref_vec3 direction_of(ref_vec3 v)
{
    return ref_vec3_scale(v, 1 / ref_vec3_length(v));
}

static ref_vec3 turned(quat_r q, vec3_r v)
{
    return direction_of(ref_quat_rotate(widen_quat(q), widen_vec3(v)));
}

static long double aim_error(quat_r q, vec3_r from, vec3_r to)
{
    return ref_vec3_distance(turned(q, from), direction_of(widen_vec3(to)));
}

/* Of any length. Every other pair is nearly equal or opposite, down to 2^closest radians. */
static void draw_vectors(int closest)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 from = rng_vec3(&random, 1);
        const ref_vec3 across = direction_of(ref_vec3_cross(from, rng_vec3(&random, 1)));
        const long double angle =
            i % 2 ? rng_magnitude(&random, closest, -1) : rng_uniform(&random, 0.1, 3);
        const ref_vec3 to = ref_quat_rotate(ref_quat_from_axis_angle(across, angle), from);
        const long double sign = rng_sign(&random);
        a[i] = narrow_vec3(ref_vec3_scale(from, random_extreme(&random)));
        b[i] = narrow_vec3(ref_vec3_scale(to, sign * (i % 3 ? 3 : random_extreme(&random))));
    }
}

static void run_arcs(int form, size_t count)
{
    if (form == BATCHED)
        SWV_P(swv_quat_shortest_arc_n)(PACKED(results), PACKED(a), PACKED(b), count);
    for (size_t i = 0; form == SINGLE && i < count; i++)
        results[i] = SWV_P(swv_quat_shortest_arc)(a[i], b[i]);
}

TEST_LOOP(shortest_arc_arrives_without_twist, 0, FORM_COUNT)
{
    draw_vectors(-60);
    run_arcs(_i, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 axis = {results[i].x, results[i].y, results[i].z};
        ASSERT_WITHIN(aim_error(results[i], a[i], b[i]), EPSILONS(4));
        ASSERT_WITHIN(fabsl(ref_vec3_dot(axis, direction_of(widen_vec3(a[i])))), EPSILONS(2));
        ASSERT_WITHIN(unit_error(results[i]), EPSILONS(2));
        REQUIRE(results[i].w >= 0, "w is negative");
    }
}

/* Down to the angle at which long double still knows the axis. */
TEST_LOOP(shortest_arc_finds_the_axis_of_nearly_opposite_vectors, 0, FORM_COUNT)
{
    draw_vectors(REAL_PICK(-20, -8));
    run_arcs(_i, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 axis = ref_vec3_cross(widen_vec3(a[i]), widen_vec3(b[i]));
        const long double angle =
            atan2l(ref_vec3_length(axis), ref_vec3_dot(widen_vec3(a[i]), widen_vec3(b[i])));
        ASSERT_WITHIN(quat_error(results[i], ref_quat_from_axis_angle(axis, angle)), EPSILONS(4));
    }
}

TEST_LOOP(shortest_arc_of_opposite_and_zero_vectors, 0, FORM_COUNT)
{
    const vec3_r from[] = {{1, 0, 0},
                           {0, 1, 0},
                           {0, 0, -1},
                           {1, 2, 3},
                           {REAL_MAX, REAL_MAX, 1},
                           {0, REAL_MIN * REAL_EPSILON, 0}};
    const size_t count = COUNT_OF(from);
    for (size_t i = 0; i < count; i++) {
        a[i] = from[i];
        b[i] = SWV_P(swv_vec3_scale)(from[i], -1);
    }
    b[count] = a[count + 1] = PLUS_Y;
    a[count] = b[count + 1] = (vec3_r){0, 0, 0};
    run_arcs(_i, count + 2);
    for (size_t i = 0; i < count; i++)
        ASSERT_WITHIN(aim_error(results[i], a[i], b[i]) + unit_error(results[i]), EPSILONS(3));
    for (size_t i = count; i < count + 2; i++)
        ASSERT_WITHIN(quat_distance(results[i], (ref_quat){0, 0, 0, 1}), 0);
}

/* Products of parts this unequal cancel only if their rounding errors are found exactly. */
TEST_LOOP(shortest_arc_of_opposite_vectors_with_unequal_parts, 0, FORM_COUNT)
{
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = random_vec3(&random);
        a[i].y = (real)rng_magnitude(&random, -40, -10);
        b[i] = SWV_P(swv_vec3_scale)(a[i], -1);
    }
    run_arcs(_i, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        ASSERT_WITHIN(aim_error(results[i], a[i], b[i]), EPSILONS(4));
        REQUIRE(results[i].w == 0, "not exactly a half turn");
    }
}

TEST_LOOP(look_at_aims_and_stays_upright, 0, 2 * FORM_COUNT)
{
    const vec3_r forward = _i < FORM_COUNT ? MINUS_Z : (vec3_r){2, 1, 0};
    const vec3_r up = _i < FORM_COUNT ? PLUS_Y : (vec3_r){1, 0, 3};
    const vec3_r side = SWV_P(swv_vec3_cross)(up, forward);
    draw_vectors(REAL_PICK(-18, -8));
    ck_assert_uint_eq(
        SWV_P(swv_quat_look_at_n)(PACKED(results), PACKED(a), PACKED(b), SAMPLES, forward, up), 0);
    for (size_t i = 0; i < SAMPLES; i++) {
        if (_i % FORM_COUNT == SINGLE)
            REQUIRE(SWV_P(swv_quat_look_at)(&results[i], a[i], b[i], forward, up) == SWV_OK,
                    "refused");
        const ref_vec3 level = direction_of(ref_vec3_cross(widen_vec3(b[i]), widen_vec3(a[i])));
        ASSERT_WITHIN(aim_error(results[i], forward, a[i]), EPSILONS(5));
        ASSERT_WITHIN(ref_vec3_distance(turned(results[i], side), level), EPSILONS(5));
        ASSERT_WITHIN(unit_error(results[i]), EPSILONS(2));
    }
}

TEST(look_at_refuses_degenerate_input)
{
    const vec3_r up = {(real)0.1, (real)0.7, (real)0.3};
    const struct {
        vec3_r direction;
        swv_status status;
    } cases[] = {{{0, 0, 0}, SWV_ERR_DEGENERATE},
                 {SWV_P(swv_vec3_scale)(up, -3), SWV_ERR_DEGENERATE},
                 {{1, REAL_NAN, 0}, SWV_ERR_NOT_FINITE},
                 {{(real)INFINITY, 1, 1}, SWV_ERR_NOT_FINITE}};
    quat_r out = {1, 2, 3, 4};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vec3_r bad = cases[i].direction, directions[] = {MINUS_Z, bad, MINUS_Z, bad, bad};
        ck_assert_int_eq(SWV_P(swv_quat_look_at)(&out, bad, up, MINUS_Z, up), cases[i].status);
        ck_assert_int_eq(SWV_P(swv_quat_look_at)(&out, MINUS_Z, up, up, bad), cases[i].status);

        ck_assert_uint_eq(
            SWV_P(swv_quat_look_at_n)(PACKED(results), PACKED(directions), &up, 0, 5, MINUS_Z, up),
            3);
        for (size_t k = 0; k < 5; k++)
            ASSERT_WITHIN(quat_distance(results[k], (ref_quat){0, 0, 0, k == 0 || k == 2}),
                          EPSILONS(2));
        ck_assert_uint_eq(
            SWV_P(swv_quat_look_at_n)(PACKED(results), &MINUS_Z, 0, &up, 0, 3, up, bad), 3);
        ASSERT_WITHIN(quat_distance(results[2], (ref_quat){0, 0, 0, 0}), 0);
    }
    ASSERT_WITHIN(quat_distance(out, (ref_quat){1, 2, 3, 4}), 0);
}

/* Every other swing is a half turn, or within 2^-60 to 1/2 radians of one. */
TEST_LOOP(swing_and_twist_rebuild_the_rotation, 0, FORM_COUNT)
{
    static quat_r q[SAMPLES], swings[SAMPLES], twists[SAMPLES];
    rng random = {2};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = random_vec3(&random);
        const ref_vec3 across = ref_vec3_cross(widen_vec3(a[i]), rng_vec3(&random, 1));
        const long double angle =
            i % 2 ? REF_PI + rng_magnitude(&random, -60, -1) : rng_uniform(&random, 0, 3);
        const ref_quat twist =
            ref_quat_from_axis_angle(widen_vec3(a[i]), rng_uniform(&random, -6, 6));
        q[i] = narrow_quat(ref_quat_mul(ref_quat_from_axis_angle(across, angle), twist));
    }
    SWV_P(swv_quat_swing_twist_n)(PACKED(swings), PACKED(twists), PACKED(q), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        if (_i == SINGLE)
            SWV_P(swv_quat_swing_twist)(&swings[i], &twists[i], q[i], a[i]);
        const ref_quat swing = widen_quat(swings[i]);
        const ref_vec3 swing_axis = {swing.x, swing.y, swing.z};
        ASSERT_WITHIN(quat_distance(q[i], ref_quat_mul(swing, widen_quat(twists[i]))), EPSILONS(4));
        ASSERT_WITHIN(aim_error(twists[i], a[i], a[i]), EPSILONS(3));
        ASSERT_WITHIN(fabsl(ref_vec3_dot(swing_axis, direction_of(widen_vec3(a[i])))), EPSILONS(3));
        REQUIRE(swing.w >= 0, "w is negative");
    }
}

TEST(a_half_turn_across_the_axis_is_all_swing)
{
    quat_r swing, twist;
    SWV_P(swv_quat_swing_twist)(&swing, &twist, (quat_r){2, 0, 0, 0}, PLUS_Y);
    ASSERT_WITHIN(quat_distance(swing, (ref_quat){1, 0, 0, 0}), 0);
    ASSERT_WITHIN(quat_distance(twist, (ref_quat){0, 0, 0, 1}), 0);
}

static void run_swing_twist(const batch_call *call)
{
    SWV_P(swv_quat_swing_twist_n)
    (BATCH_OUT(call, 0), BATCH_OUT(call, 1), BATCH_IN(call, 0), BATCH_IN(call, 1), call->count);
}

/* Often zero or along an axis, so that pairs take the rare paths. */
static vec3_r random_aim(rng *random)
{
    return rng_below(random, 2) ? random_vec3(random)
                                : (vec3_r){0, (real)rng_below(random, 3) - 1, 0};
}

DEFINE_FILL(aim, vec3_r)

TEST(quat_swing_twist_n_keeps_the_batch_contract)
{
    check_batch_contract(
        &(batch_spec){.run = run_swing_twist,
                      .scalar_size = sizeof(real),
                      .out_size = {sizeof(quat_r), sizeof(quat_r)},
                      .in = {{sizeof(quat_r), fill_quat}, {sizeof(vec3_r), fill_aim}}});
}

TEST_BINARY_BATCH(quat_shortest_arc_n, quat_r, vec3_r, fill_aim, vec3_r, fill_aim)
TEST_BATCH(quat_look_at_n, quat_r, ({sizeof(vec3_r), fill_aim}, {sizeof(vec3_r), fill_aim}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count, MINUS_Z, PLUS_Y))
