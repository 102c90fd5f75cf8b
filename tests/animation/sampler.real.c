/* Samplers against the formulas of the glTF 2.0 specification, appendix C, in long double. */
#include <swivel/sampler.h>

#include "support/precision.h"
#include "support/ref_slerp.h"

typedef SWV_P(swv_sampler) sampler_r;

enum { KEYS = 4, ROW = 5, KINDS = 4, STEPS = 64 };

static const real TIMES[KEYS] = {-1, 0, (real)0.5, 3};

static ref_quat row_of(const sampler_r *sampler, size_t row)
{
    long double v[4] = {0};
    for (size_t i = 0; i < swv_track_width(sampler->kind); i++)
        v[i] = sampler->values[row * ROW + i];
    return (ref_quat){v[0], v[1], v[2], v[3]};
}

static ref_quat specified(const sampler_r *sampler, long double time)
{
    const bool cubic = sampler->interpolation == SWV_INTERPOLATION_CUBIC;
    size_t k = 0;
    while (k + 1 < KEYS && TIMES[k + 1] <= time)
        k++;
    const ref_quat a = row_of(sampler, cubic ? 3 * k + 1 : k);
    if (k + 1 == KEYS || time <= TIMES[k] || sampler->interpolation == SWV_INTERPOLATION_STEP)
        return a;
    const ref_quat b = row_of(sampler, cubic ? 3 * k + 4 : k + 1);
    const long double span = TIMES[k + 1] - TIMES[k], t = (time - TIMES[k]) / span;
    if (sampler->interpolation == SWV_INTERPOLATION_STEP_NEXT)
        return b;
    if (!cubic)
        return sampler->kind == SWV_TRACK_ROTATION ? ref_quat_arc_point(a, b, t)
                                                   : ref_quat_mix(a, 1 - t, b, t);
    const long double t2 = t * t, t3 = t2 * t;
    return ref_quat_mix(ref_quat_mix(a, 2 * t3 - 3 * t2 + 1, b, 3 * t2 - 2 * t3), 1,
                        ref_quat_mix(row_of(sampler, 3 * k + 2), t3 - 2 * t2 + t,
                                     row_of(sampler, 3 * k + 3), t3 - t2),
                        span);
}

TEST_LOOP(samplers_follow_the_gltf_formulas, 0, 4 * KINDS)
{
    rng random = {5};
    real values[3 * KEYS * ROW];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = (real)rng_uniform(&random, -1, 1);
    const sampler_r sampler = {TIMES, values, ROW * sizeof(real), KEYS, _i % KINDS, _i / KINDS};
    for (int step = -2 * STEPS; step <= 4 * STEPS; step++) {
        const real time = (real)step / STEPS;
        real got[ROW] = {0};
        SWV_P(swv_sampler_evaluate)(got, &sampler, time);
        ref_quat wanted = specified(&sampler, time);
        if (sampler.kind == SWV_TRACK_ROTATION)
            wanted = ref_quat_unit(wanted);
        const long double error = ref_quat_length(
            ref_quat_mix((ref_quat){got[0], got[1], got[2], got[3]}, 1, wanted, -1));
        REQUIRE(error <= 32 * REAL_EPSILON && got[4] == 0, "off by %Lg at step %d", error, step);
    }
}

TEST(equal_times_make_a_jump_and_no_keys_write_nothing)
{
    const real times[] = {0, 1, 1, 2}, values[] = {0, 2, 10, 20};
    sampler_r sampler = {times, values,           sizeof(real),
                         4,     SWV_TRACK_WEIGHT, SWV_INTERPOLATION_LINEAR};
    const real wanted[] = {0, 1, 10, 15, 20};
    real got = 0;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        SWV_P(swv_sampler_evaluate)(&got, &sampler, (real)i / 2);
        ck_assert(got == wanted[i]);
    }
    sampler.count = 0;
    SWV_P(swv_sampler_evaluate)(&got, &sampler, 0);
    ck_assert(got == 20);
}
