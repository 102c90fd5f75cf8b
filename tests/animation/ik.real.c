#include "support/matrix_reference.h"
#include "support/precision.h"
#include "support/refusal.h"

typedef SWV_P(swv_limb) limb_r;

static ref_vec3 minus(ref_vec3 a, ref_vec3 b)
{
    return ref_vec3_add(a, ref_vec3_scale(b, -1));
}

static ref_vec3 unit(ref_vec3 v)
{
    return ref_vec3_scale(v, 1 / ref_vec3_length(v));
}

/* The direction of the part of v that is across the axis. */
static ref_vec3 across(ref_vec3 v, ref_vec3 axis)
{
    return unit(ref_vec3_cross(axis, ref_vec3_cross(v, axis)));
}

static ref_vec3 direction_through(ref_mat4 m, ref_vec3 v)
{
    return minus(ref_mat4_point(m, v), ref_mat4_point(m, (ref_vec3){0}));
}

/* Each scale has either sign. */
static trs_r draw_joint(rng *random, bool even)
{
    trs_r trs = random_trs(random);
    const double size = rng_uniform(random, 0.8, 1.25);
    for (real *scale = &trs.scale.x; scale <= &trs.scale.z; scale++)
        *scale = (real)((even ? size : rng_uniform(random, 0.8, 1.25)) *
                        (rng_below(random, 3) ? 1 : -1));
    return trs;
}

static mat4_r draw_parent(rng *random)
{
    const ref_mat4 outer = widen_trs(draw_joint(random, false));
    return narrow_mat4(ref_mat4_mul(outer, widen_trs(draw_joint(random, false))));
}

TEST_LOOP(a_joint_aims_under_any_parent, 0, 2)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = draw_parent(&random);
        const trs_r before = draw_joint(&random, false);
        const ref_vec3 origin = ref_mat4_point(widen_mat4(parent), widen_vec3(before.translation));
        const ref_quat frame = rng_quat(&random);
        const vec3_r target =
            narrow_vec3(ref_vec3_add(origin, ref_quat_rotate(frame, (ref_vec3){0, 0, 4})));
        const vec3_r up = narrow_vec3(ref_quat_rotate(frame, (ref_vec3){0, 2, 1})),
                     forward = {1, 2, 0}, top = {0, 1, 3};
        trs_r joint = before;
        REQUIRE(SWV_P(swv_ik_aim)(&joint, &parent, target, forward, _i ? &up : NULL, top) == SWV_OK,
                "refused");
        const ref_mat4 world = ref_mat4_mul(widen_mat4(parent), widen_trs(joint));
        const ref_vec3 sight = unit(minus(widen_vec3(target), origin));
        ASSERT_WITHIN(ref_vec3_distance(unit(direction_through(world, widen_vec3(forward))), sight),
                      EPSILONS(16));
        if (_i) {
            ASSERT_WITHIN(
                ref_vec3_distance(across(direction_through(world, widen_vec3(top)), sight),
                                  across(widen_vec3(up), sight)),
                EPSILONS(24));
            continue;
        }
        /* The least turn is as large as the angle that the axis has moved by. */
        const ref_vec3 was = unit(direction_through(widen_trs(before), widen_vec3(forward))),
                       is = unit(direction_through(widen_trs(joint), widen_vec3(forward)));
        ASSERT_WITHIN(
            fabsl(quat_error(joint.rotation, widen_quat(before.rotation)) -
                  atan2l(ref_vec3_length(ref_vec3_cross(was, is)), ref_vec3_dot(was, is))),
            EPSILONS(16));
    }
}

TEST(aiming_straight_up_or_at_the_joint_itself_works)
{
    const vec3_r up = {0, 1, 0}, forward = {0, 0, 1};
    trs_r joint = SWV_P(swv_trs_identity)();
    ck_assert_int_eq(SWV_P(swv_ik_aim)(&joint, NULL, joint.translation, forward, &up, up), SWV_OK);
    ASSERT_WITHIN(quat_distance(joint.rotation, (ref_quat){0, 0, 0, 1}), 0);
    ck_assert_int_eq(SWV_P(swv_ik_aim)(&joint, NULL, up, forward, &up, up), SWV_OK);
    ASSERT_WITHIN(quat_error(joint.rotation, (ref_quat){-1, 0, 0, 1}), EPSILONS(2));

    const mat4_r flat = {{0}};
    ASSERT_REFUSED(SWV_ERR_DEGENERATE, joint, SWV_P(swv_ik_aim)(&joint, NULL, up, up, &up, up));
    ASSERT_REFUSED(SWV_ERR_DEGENERATE, joint,
                   SWV_P(swv_ik_aim)(&joint, NULL, up, (vec3_r){0}, NULL, up));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, joint,
                   SWV_P(swv_ik_aim)(&joint, NULL, up, (vec3_r){.x = REAL_NAN}, NULL, up));
    ASSERT_REFUSED(SWV_ERR_SINGULAR, joint,
                   SWV_P(swv_ik_aim)(&joint, &flat, up, forward, NULL, up));
}

typedef struct {
    ref_vec3 hip, knee, end;
} places;

static places places_of(const limb_r *limb, const mat4_r *parent)
{
    const ref_mat4 upper = ref_mat4_mul(widen_mat4(*parent), widen_trs(limb->upper));
    return (places){
        ref_mat4_point(upper, (ref_vec3){0}),
        ref_mat4_point(upper, widen_vec3(limb->lower.translation)),
        ref_mat4_point(ref_mat4_mul(upper, widen_trs(limb->lower)), widen_vec3(limb->end))};
}

/* The thigh is 1 long and the shin 0.7, in the upper joint's space, and both are across the hinge.
 */
static limb_r draw_limb(rng *random, bool even, long double bend)
{
    limb_r limb = {.upper = draw_joint(random, even)};
    limb.lower = draw_joint(random, false);
    const ref_quat plane = rng_quat(random),
                   knee = ref_quat_conjugate(widen_quat(limb.lower.rotation));
    const ref_vec3 shin = ref_quat_rotate(ref_quat_mul(knee, plane),
                                          (ref_vec3){0.7L * cosl(bend), 0.7L * sinl(bend), 0});
    const vec3_r s = limb.lower.scale;
    limb.lower.translation = narrow_vec3(ref_quat_rotate(plane, (ref_vec3){1, 0, 0}));
    limb.end = narrow_vec3((ref_vec3){shin.x / s.x, shin.y / s.y, shin.z / s.z});
    limb.hinge = narrow_vec3(ref_quat_rotate(ref_quat_mul(knee, plane), (ref_vec3){0, 0, 2}));
    return limb;
}

/* A point at a distance from the hip, as the parent measures it. */
static vec3_r away_from_hip(const limb_r *limb, const mat4_r *parent, ref_quat frame,
                            ref_vec3 offset)
{
    return narrow_vec3(
        ref_mat4_point(widen_mat4(*parent), ref_vec3_add(widen_vec3(limb->upper.translation),
                                                         ref_quat_rotate(frame, offset))));
}

enum { WITH_HINGE = 1, WITH_POLE = 2, EVEN = 4, STRAIGHT = 8, OPTIONS = 16 };

TEST_LOOP(a_limb_reaches_its_target_with_the_knee_towards_the_pole, 0, OPTIONS)
{
    rng random = {2};
    for (int i = 0; i < SAMPLES / 4; i++) {
        const mat4_r parent = draw_parent(&random);
        limb_r limb =
            draw_limb(&random, _i & EVEN, _i & STRAIGHT ? 0 : rng_uniform(&random, -3, 3));
        const ref_vec3 hinge =
            ref_quat_rotate(widen_quat(limb.lower.rotation), widen_vec3(limb.hinge));
        limb.hinge = _i & WITH_HINGE ? limb.hinge : (vec3_r){0, 0, 0};
        const ref_quat frame = rng_quat(&random);
        const vec3_r target =
            away_from_hip(&limb, &parent, frame, (ref_vec3){rng_uniform(&random, 0.5, 1.3), 0, 0});
        const vec3_r pole = away_from_hip(&limb, &parent, frame, (ref_vec3){1, 2, 0});
        real miss;
        REQUIRE(SWV_P(swv_ik_two_bone)(&limb, &parent, target, _i & WITH_POLE ? &pole : NULL,
                                       &miss) == SWV_OK,
                "refused");
        const places p = places_of(&limb, &parent);
        ASSERT_WITHIN(vec3_error(target, p.end), EPSILONS(32));
        ASSERT_WITHIN(miss, EPSILONS(32));
        const ref_vec3 line = minus(p.end, p.hip);
        if (_i & WITH_POLE)
            ASSERT_WITHIN(ref_vec3_distance(across(minus(p.knee, p.hip), line),
                                            across(minus(widen_vec3(pole), p.hip), line)),
                          REAL_PICK(1e-4L, 1e-12L));
        const ref_vec3 shin = direction_through(widen_trs(limb.lower), widen_vec3(limb.end));
        if (_i & WITH_HINGE)
            ASSERT_WITHIN(
                ref_vec3_distance(unit(ref_vec3_cross(widen_vec3(limb.lower.translation), shin)),
                                  unit(hinge)),
                EPSILONS(32));
    }
}

/* Exactly at full stretch, beyond it, and nearer than the limb can fold. */
TEST_LOOP(a_limb_points_at_a_target_that_it_cannot_pass, 0, 3)
{
    static const long double distances[] = {1.7L, 5, 0.1L}, spans[] = {1.7L, 1.7L, 0.3L};
    rng random = {3};
    for (int i = 0; i < SAMPLES / 4; i++) {
        const mat4_r parent = draw_parent(&random);
        limb_r limb = draw_limb(&random, true, i % 2 ? 0 : rng_uniform(&random, -3, 3));
        const long double size = fabsl(limb.upper.scale.x);
        const ref_quat frame = rng_quat(&random);
        const vec3_r target =
            away_from_hip(&limb, &parent, frame, (ref_vec3){distances[_i] * size, 0, 0});
        const vec3_r expected =
            away_from_hip(&limb, &parent, frame, (ref_vec3){spans[_i] * size, 0, 0});
        const vec3_r pole = away_from_hip(&limb, &parent, frame, (ref_vec3){1, 2, 0});
        limb_r bent = limb;
        real miss;
        REQUIRE(SWV_P(swv_ik_two_bone)(&limb, &parent, target, &pole, &miss) == SWV_OK, "refused");
        ASSERT_WITHIN(vec3_error(expected, places_of(&limb, &parent).end), EPSILONS(48));
        ASSERT_WITHIN(fabsl(miss - vec3_error(target, widen_vec3(expected))), EPSILONS(48));

        /* The knee faces the pole at full stretch too, so the thigh does not flip on the way there.
         */
        const vec3_r nearly = away_from_hip(&limb, &parent, frame, (ref_vec3){1.699L * size, 0, 0});
        REQUIRE(SWV_P(swv_ik_two_bone)(&bent, &parent, nearly, &pole, NULL) == SWV_OK, "refused");
        if (_i < 2)
            ASSERT_WITHIN(quat_error(limb.upper.rotation, widen_quat(bent.upper.rotation)), 0.05L);
    }
}

TEST(a_limb_that_is_there_already_stays)
{
    rng random = {4};
    for (int i = 0; i < SAMPLES / 4; i++) {
        const mat4_r parent = draw_parent(&random);
        limb_r limb = draw_limb(&random, true, rng_uniform(&random, 0.5, 2.5));
        limb.lower.translation.x +=
            (real)(i % 2) / 16; /* so that the thigh is not across the hinge */
        const limb_r before = limb;
        REQUIRE(SWV_P(swv_ik_two_bone)(&limb, &parent, narrow_vec3(places_of(&limb, &parent).end),
                                       NULL, NULL) == SWV_OK,
                "refused");
        ASSERT_WITHIN(quat_distance(limb.upper.rotation, widen_quat(before.upper.rotation)),
                      EPSILONS(64));
        ASSERT_WITHIN(quat_distance(limb.lower.rotation, widen_quat(before.lower.rotation)),
                      EPSILONS(64));
    }
}

/* Its span first grows as it bends, and so has two bends for some distances. */
TEST(a_limb_under_a_very_uneven_scale_keeps_its_bend)
{
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    for (int step = 1; step < 30; step++) {
        const quat_r knee =
            narrow_quat(ref_quat_from_axis_angle((ref_vec3){1, 0, 0}, step / 10.0L));
        limb_r limb = {{{0, 0, 0}, {0, 0, 0, 1}, {2, 1, 2}},
                       {{0, -1, 0}, knee, {1, 1, 1}},
                       {0, -1, 0},
                       {1, 0, 0}};
        const vec3_r target = narrow_vec3(places_of(&limb, &identity).end);
        ck_assert_int_eq(SWV_P(swv_ik_two_bone)(&limb, NULL, target, NULL, NULL), SWV_OK);
        ASSERT_WITHIN(vec3_error(target, places_of(&limb, &identity).end), EPSILONS(32));
        ASSERT_WITHIN(quat_error(limb.lower.rotation, widen_quat(knee)), EPSILONS(256));

        /* The longest span is where the bend's cosine is 1/3. */
        real miss;
        ck_assert_int_eq(SWV_P(swv_ik_two_bone)(&limb, NULL, (vec3_r){0, -3, 0}, NULL, &miss),
                         SWV_OK);
        ASSERT_WITHIN(fabsl(miss - (3 - sqrtl(16 / 3.0L))), EPSILONS(16));
    }
}

TEST(a_straight_limb_folds_along_its_own_line)
{
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    const limb_r leg = {
        SWV_P(swv_trs_identity)(), {{0, -1, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {0, -1, 0}, {0, 0, 0}};
    const vec3_r targets[] = {{0, -1, 0}, {0, 1, 0}, {0, 0, 0}}, pole = {0, -5, 0};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        limb_r limb = leg;
        ck_assert_int_eq(SWV_P(swv_ik_two_bone)(&limb, NULL, targets[i], &pole, NULL), SWV_OK);
        ASSERT_WITHIN(vec3_error(targets[i], places_of(&limb, &identity).end), EPSILONS(8));
    }

    limb_r bad[] = {leg, leg, leg, leg, leg};
    const swv_status expected[] = {SWV_ERR_DEGENERATE, SWV_ERR_DEGENERATE, SWV_ERR_DEGENERATE,
                                   SWV_ERR_SINGULAR, SWV_ERR_NOT_FINITE};
    bad[0].end.y = bad[1].lower.translation.y = bad[3].upper.scale.z = 0;
    bad[2].hinge.y = 1;
    bad[4].hinge.x = REAL_NAN;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ASSERT_REFUSED(expected[i], bad[i],
                       SWV_P(swv_ik_two_bone)(&bad[i], NULL, pole, NULL, NULL));
}

TEST(a_trs_takes_a_world_rotation_under_a_mirror)
{
    rng random = {5};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = narrow_mat4(widen_trs(draw_joint(&random, true)));
        const quat_r wanted = random_quat(&random);
        trs_r trs = {random_vec3(&random), {0, 0, 0, 1}, {1, 1, 1}};
        REQUIRE(SWV_P(swv_trs_set_world_rotation)(&trs, &parent, wanted, NULL) == SWV_OK,
                "refused");
        const ref_mat4 world = ref_mat4_mul(widen_mat4(parent), widen_trs(trs));
        ASSERT_WITHIN(
            ref_vec3_distance(unit(direction_through(world, (ref_vec3){0, 1, 2})),
                              unit(ref_quat_rotate(widen_quat(wanted), (ref_vec3){0, 1, 2}))),
            EPSILONS(8));
        ASSERT_WITHIN(quat_error(SWV_P(swv_trs_world_rotation)(&trs, &parent), widen_quat(wanted)),
                      EPSILONS(8));
    }
}
