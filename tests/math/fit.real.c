#include "support/precision.h"
#include "support/refusal.h"

enum { POINTS = 5 };

static const vec3_r FROM[POINTS] = {
    {1, 0, 0.25F}, {0, 2, -0.5F}, {-1, 0.5F, 3}, {0.75F, -1.5F, 1}, {2, 2, 0}};
static const vec3_r TO[POINTS] = {
    {0.5F, 1, 0}, {-1.75F, 0.75F, 0.5F}, {0, -1.5F, 2.75F}, {1.75F, 0, 1}, {-1, 2.5F, 0.25F}};
static const real WEIGHTS[POINTS] = {1, 2, 0.5F, 1, 3};

static trs_r fit(swv_fit_kind kind, const vec3_r *from, const vec3_r *to, const real *weights,
                 size_t count, real *distance)
{
    trs_r best;
    REQUIRE(SWV_P(swv_fit_points)(&best, kind, PACKED(from), PACKED(to), PACKED(weights), count,
                                  distance) == SWV_OK,
            "refused");
    return best;
}

/* Recorded from Rotation.align_vectors of SciPy 1.10.1, the second on centred points. */
TEST(fits_agree_with_scipy)
{
    real distance;
    trs_r best = fit(SWV_FIT_ROTATION, FROM, TO, WEIGHTS, POINTS, &distance);
    ASSERT_WITHIN(ref_mat4_error(widen_trs(best), ref_mat4_from_quat((ref_quat){
                                                      0.1052062253049791L, 0.10009394509598638L,
                                                      0.5484256245861237L, 0.8234938898434643L})),
                  EPSILONS(8));
    ASSERT_WITHIN(fabsl(distance - 0.38324337898398103L), EPSILONS(64));
    best = fit(SWV_FIT_RIGID, FROM, TO, WEIGHTS, POINTS, &distance);
    ASSERT_WITHIN(quat_error(best.rotation, (ref_quat){0.08117109115759466L, 0.11422647826275413L,
                                                       0.5425395412162578L, 0.8282598697515331L}),
                  EPSILONS(8));
    ASSERT_WITHIN(
        vec3_error(best.translation,
                   (ref_vec3){0.02314591631477103L, -0.11538651888694429L, 0.1221263303454192L}),
        EPSILONS(8));
    ASSERT_WITHIN(fabsl(distance - 0.3617581247470899L), EPSILONS(64));
}

static long double distance_under(ref_mat4 m, const vec3_r *to)
{
    long double sum = 0, total = 0;
    for (int i = 0; i < POINTS; i++) {
        sum += WEIGHTS[i] * powl(vec3_error(to[i], ref_mat4_point(m, widen_vec3(FROM[i]))), 2);
        total += WEIGHTS[i];
    }
    return sqrtl(sum / total);
}

/* For any partners, mirror images too. */
TEST(no_similarity_nearby_fits_better)
{
    rng random = {1};
    for (int round = 0; round < SAMPLES / 10; round++) {
        vec3_r to[POINTS];
        for (int i = 0; i < POINTS; i++)
            to[i] = round == 0 ? (vec3_r){-FROM[i].x, FROM[i].y, FROM[i].z} : random_vec3(&random);
        real distance;
        const trs_r best = fit(SWV_FIT_SIMILARITY, FROM, to, WEIGHTS, POINTS, &distance);
        const long double least = distance_under(widen_trs(best), to);
        ASSERT_WITHIN(fabsl(distance - least), EPSILONS(8));
        REQUIRE(best.scale.x > 0 && best.scale.x == best.scale.z, "the scale");
        for (int trial = 0; trial < 20; trial++) {
            const long double scale = 1 + rng_uniform(&random, -0.01, 0.01);
            const ref_vec3 axis = rng_vec3(&random, 1);
            const ref_mat4 nudge =
                ref_mat4_from_trs(rng_vec3(&random, trial % 2 * 0.01),
                                  ref_quat_from_axis_angle(axis, trial % 3 * 0.005L),
                                  (ref_vec3){scale, scale, scale});
            ASSERT_WITHIN(least - distance_under(ref_mat4_mul(nudge, widen_trs(best)), to),
                          EPSILONS(1));
        }
    }
}

/* Two points, a flat three, and more; at any size. */
TEST_LOOP(an_exact_similarity_is_found, 2, POINTS + 1)
{
    rng random = {2};
    for (int round = 0; round < SAMPLES / 10; round++) {
        const long double size = random_extreme(&random), scale = rng_uniform(&random, 0.5, 2);
        const ref_vec3 offset = ref_vec3_scale(rng_vec3(&random, 2), size);
        const ref_mat4 m =
            ref_mat4_from_trs(offset, rng_quat(&random), (ref_vec3){scale, scale, scale});
        vec3_r from[POINTS], to[POINTS];
        for (int i = 0; i < _i; i++) {
            from[i] = narrow_vec3(ref_vec3_scale(widen_vec3(FROM[i]), size));
            to[i] = narrow_vec3(ref_mat4_point(m, widen_vec3(from[i])));
        }
        real distance;
        const trs_r best = fit(SWV_FIT_SIMILARITY, from, to, NULL, (size_t)_i, &distance);
        for (int i = 0; i < _i; i++)
            ASSERT_WITHIN(vec3_error(to[i], ref_mat4_point(widen_trs(best), widen_vec3(from[i]))) /
                              size,
                          EPSILONS(48));
        ASSERT_WITHIN(distance / size, EPSILONS(48));
    }
}

TEST_LOOP(points_on_a_line_turn_by_the_least_angle, 2, POINTS + 1)
{
    rng random = {3};
    for (int round = 0; round < SAMPLES / 10; round++) {
        const ref_vec3 a = rng_vec3(&random, 1), b = rng_vec3(&random, 1);
        const ref_vec3 start = rng_vec3(&random, 3), end = rng_vec3(&random, 3);
        vec3_r from[POINTS], to[POINTS];
        for (int i = 0; i < _i; i++) {
            from[i] = narrow_vec3(ref_vec3_add(start, ref_vec3_scale(a, i)));
            to[i] = narrow_vec3(ref_vec3_add(end, ref_vec3_scale(b, i)));
        }
        const ref_vec3 axis = ref_vec3_cross(a, b);
        const long double sine = ref_vec3_length(axis);
        ASSERT_WITHIN(quat_error(fit(SWV_FIT_RIGID, from, to, NULL, (size_t)_i, NULL).rotation,
                                 ref_quat_from_axis_angle(axis, atan2l(sine, ref_vec3_dot(a, b)))),
                      EPSILONS(32) / sine);
    }
}

TEST(one_point_only_moves)
{
    const real weights[POINTS] = {0, 0, 5};
    const trs_r best = fit(SWV_FIT_SIMILARITY, FROM, TO, weights, POINTS, NULL);
    ASSERT_WITHIN(ref_mat4_error(widen_trs(best), ref_mat4_translation((ref_vec3){1, -2, -0.25L})),
                  0);
}

TEST(fits_refuse_bad_input)
{
    const real negative = -1, zero = 0;
    const vec3_r bad = {0, REAL_NAN, 0};
    trs_r out = {0};
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, out,
                   SWV_P(swv_fit_points)(&out, 3, PACKED(FROM), PACKED(TO), NULL, 0, 2, NULL));
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, out,
                   SWV_P(swv_fit_points)(&out, 1, PACKED(FROM), PACKED(TO), &negative, 0, 2, NULL));
    ASSERT_REFUSED(SWV_ERR_DEGENERATE, out,
                   SWV_P(swv_fit_points)(&out, 1, PACKED(FROM), PACKED(TO), &zero, 0, 2, NULL));
    ASSERT_REFUSED(SWV_ERR_DEGENERATE, out,
                   SWV_P(swv_fit_points)(&out, 1, NULL, 0, NULL, 0, NULL, 0, 0, NULL));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, out,
                   SWV_P(swv_fit_points)(&out, 1, PACKED(FROM), &bad, 0, NULL, 0, 2, NULL));
}
