#include "support/precision.h"

enum { RADIANS, DEGREES, UNIT_COUNT };

static real angles[SAMPLES], sines[SAMPLES], cosines[SAMPLES];

static void run_sincos(const batch_call *call)
{
    const int *unit = call->context;
    (*unit == DEGREES ? SWV_P(swv_sincos_deg_n) : SWV_P(swv_sincos_n))(
        BATCH_OUT(call, 0), BATCH_OUT(call, 1), BATCH_IN(call, 0), call->count);
}

static void evaluate(int unit)
{
    run_sincos(&(batch_call){.out = {{PACKED(sines)}, {PACKED(cosines)}},
                             .in = {{PACKED(angles)}},
                             .count = SAMPLES,
                             .context = &unit});
}

static void assert_accurate(int unit)
{
    evaluate(unit);
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double radians = unit == DEGREES ? ref_radians(angles[i]) : angles[i];
        ASSERT_WITHIN(fabsl(sines[i] - sinl(radians)), EPSILONS(2));
        ASSERT_WITHIN(fabsl(cosines[i] - cosl(radians)), EPSILONS(2));
    }
}

static real random_angle(rng *random)
{
    const int top_exponents[] = {4, 4, 4, 12, 30, 64, REAL_PICK(FLT_MAX_EXP, DBL_MAX_EXP) - 1};
    return (real)rng_magnitude(random, -4,
                               top_exponents[rng_below(random, COUNT_OF(top_exponents))]);
}

DEFINE_FILL(angle, real)

TEST_LOOP(sincos_is_accurate_at_every_size, RADIANS, UNIT_COUNT)
{
    rng random = {1};
    for (int round = 0; round < 20; round++) {
        for (size_t i = 0; i < SAMPLES; i++)
            angles[i] = random_angle(&random);
        assert_accurate(_i);
    }
}

/* One size at a time, so that no huge neighbour sends a whole register down the slow path. */
TEST_LOOP(sincos_is_accurate_around_the_limits_of_fast_reduction, RADIANS, UNIT_COUNT)
{
    rng random = {2};
    for (int exponent = 0; exponent < 56; exponent++) {
        for (size_t i = 0; i < SAMPLES; i++)
            angles[i] = (real)rng_magnitude(&random, exponent, exponent + 1);
        assert_accurate(_i);
    }
}

TEST_LOOP(sincos_is_accurate_where_quadrants_meet, RADIANS, UNIT_COUNT)
{
    const long double eighth_turn = _i == DEGREES ? 45 : REF_PI / 4;
    for (int nudge = -1; nudge <= 1; nudge++) {
        for (int i = 0; i < SAMPLES; i++)
            angles[i] = (real)((i - SAMPLES / 2.0L + 0.5L) * eighth_turn * (1 + EPSILONS(nudge)));
        angles[0] = REAL_MAX;
        angles[1] = -REAL_MAX;
        assert_accurate(_i);
    }
}

TEST_LOOP(sine_of_a_tiny_angle_keeps_its_digits, RADIANS, UNIT_COUNT)
{
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++)
        angles[i] = (real)rng_magnitude(&random, -100, -1);
    evaluate(_i);
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double expected = sinl(_i == DEGREES ? ref_radians(angles[i]) : angles[i]);
        ASSERT_WITHIN(fabsl(sines[i] / expected - 1), EPSILONS(2));
    }
}

TEST(sincos_of_multiples_of_90_is_exact)
{
    for (int exponent = 0; exponent < 100; exponent += exponent < 4 ? 1 : 7) {
        for (int i = 0; i < SAMPLES; i++)
            angles[i] = (real)ldexp(90 * (37 * i - 37000), exponent);
        evaluate(DEGREES);
        for (size_t i = 0; i < SAMPLES; i++) {
            ASSERT_WITHIN(fabsl(sines[i] - roundl(sinl(ref_radians(angles[i])))), 0);
            ASSERT_WITHIN(fabsl(cosines[i] - roundl(cosl(ref_radians(angles[i])))), 0);
        }
    }
}

TEST_LOOP(angle_that_is_not_finite_spoils_only_its_own_result, RADIANS, UNIT_COUNT)
{
    const real cycle[] = {(real)INFINITY, 0, -(real)INFINITY, 0, REAL_NAN};
    for (size_t i = 0; i < SAMPLES; i++)
        angles[i] = cycle[i % COUNT_OF(cycle)];
    evaluate(_i);
    for (size_t i = 0; i < SAMPLES; i++)
        REQUIRE(angles[i] == 0 ? sines[i] == 0 && cosines[i] == 1
                               : isnan(sines[i]) && isnan(cosines[i]),
                "item %zu gives %g and %g", i, (double)sines[i], (double)cosines[i]);
}

TEST_LOOP(sincos_keeps_the_batch_contract, RADIANS, UNIT_COUNT)
{
    check_batch_contract(&(batch_spec){.run = run_sincos,
                                       .scalar_size = sizeof(real),
                                       .out_size = {sizeof(real), sizeof(real)},
                                       .in = {{sizeof(real), fill_angle}},
                                       .context = &_i});
}
