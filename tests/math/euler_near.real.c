/* The lock report, the nearest angles and the track filters. */
#include "support/conversions.h"

enum { COUNT = 301, VARIANTS = ORDER_COUNT * FORM_COUNT };

/* Angles of up to two turns are themselves rounded four times as coarsely as canonical ones. */
#define WOUND_BOUND (2 * ROTATION_BOUND)
#define IN_DEGREES(radians) ((radians)*180 / REF_PI)

static quat_r quats[COUNT];
static vec3_r previous[COUNT], angles[COUNT];

static bool has_repeated_axis(swv_euler_order order)
{
    return order_letters(order)[0] == order_letters(order)[2];
}

static vec3_r stored_angles(swv_euler_order order, long double first, long double middle,
                            long double last)
{
    const long double listed[] = {first, middle, last};
    return narrow_vec3(ref_euler_from_listed(listed, order_letters(order)));
}

static real angle_of_letter(swv_euler_order order, vec3_r stored, int position)
{
    const real parts[] = {stored.x, stored.y, stored.z};
    return parts[ref_euler_slot(order_letters(order), position)];
}

/* The middle angle, in degrees, of the lower (0) or the upper (1) lock. */
static long double pole_of(swv_euler_order order, size_t which)
{
    return (has_repeated_axis(order) ? 0 : -90) + 180 * (long double)which;
}

static vec3_r random_with_middle(rng *random, swv_euler_order order, long double middle)
{
    const long double first = rng_uniform(random, -180, 180);
    return stored_angles(order, first, middle, rng_uniform(random, -180, 180));
}

static vec3_r to_radians(vec3_r degrees)
{
    return narrow_vec3(ref_vec3_scale(widen_vec3(degrees), REF_PI / 180));
}

TEST_LOOP(lock_is_reported_for_rotations_made_there, 0, ORDER_COUNT)
{
    rng random = {(uint64_t)_i};
    for (size_t i = 0; i < COUNT; i++) {
        const long double pole = pole_of(_i, i % 2);
        const vec3_r given = to_radians(random_with_middle(&random, _i, pole));
        const quat_r q = SWV_P(swv_quat_from_euler)(given, _i);
        bool in_radians = false, in_degrees = false;
        const vec3_r radians = SWV_P(swv_quat_to_euler_lock)(q, _i, &in_radians);
        const vec3_r degrees = SWV_P(swv_quat_to_euler_lock_deg)(q, _i, &in_degrees);
        REQUIRE(in_radians && in_degrees, "sample %zu is not locked", i);
        ASSERT_WITHIN(quat_error(q, rotation_of_radians(radians, _i)), ROTATION_BOUND);
        ASSERT_WITHIN(quat_error(q, rotation_of_degrees(degrees, _i)), ROTATION_BOUND);
        ASSERT_WITHIN(fabsl(angle_of_letter(_i, degrees, 0)), 180);
        ASSERT_WITHIN(fabsl(angle_of_letter(_i, degrees, 1) - pole), 0);
        ASSERT_WITHIN(fabsl(angle_of_letter(_i, radians, 2)), 0);
    }
}

TEST_LOOP(lock_report_keeps_the_rotation_beside_the_lock, 0, ORDER_COUNT)
{
    rng random = {(uint64_t)_i};
    for (size_t i = 0; i < COUNT; i++) {
        const long double distance = EPSILONS(rng_uniform(&random, -16, 16));
        const long double listed[] = {random_real(&random) * REF_PI,
                                      ref_radians(pole_of(_i, i % 2)) + distance, (long double)i};
        const char *letters = order_letters(_i);
        const quat_r q =
            narrow_quat(ref_quat_from_euler(ref_euler_from_listed(listed, letters), letters));
        bool locked = false;
        const vec3_r radians = SWV_P(swv_quat_to_euler_lock)(q, _i, &locked);
        ASSERT_WITHIN(quat_error(q, rotation_of_radians(radians, _i)), ROTATION_BOUND);
        REQUIRE(!locked || fabsl(distance) < EPSILONS(8), "sample %zu is locked", i);
    }
}

TEST(c17_gimbal_lock_at_both_poles)
{
    const ref_quat poles[] = {{-0.122787804, 0.69636424, 0.122787804, 0.69636424},
                              {0.241844763, -0.664463024, 0.241844763, 0.664463024}};
    const ref_vec3 expected[] = {{-20, 90, 0}, {40, -90, 0}};
    for (size_t i = 0; i < COUNT_OF(poles); i++) {
        bool locked = false;
        const vec3_r degrees =
            SWV_P(swv_quat_to_euler_lock_deg)(narrow_quat(poles[i]), SWV_EXTRINSIC_XYZ, &locked);
        ck_assert(locked);
        ASSERT_WITHIN(vec3_error(degrees, expected[i]),
                      IN_DEGREES(2e-9L + ROTATION_BOUND)); /* nine digits */
    }
}

TEST(c18_angles_stay_continuous_past_the_pole)
{
    const real turns[] = {80, 100, 170, 190};
    vec3_r degrees = {0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        const quat_r q =
            narrow_quat(ref_quat_from_axis_angle((ref_vec3){0, 1, 0}, ref_radians(turns[i])));
        degrees = SWV_P(swv_quat_to_euler_near_deg)(q, SWV_EXTRINSIC_XYZ, degrees);
        ASSERT_WITHIN(vec3_error(degrees, (ref_vec3){0, turns[i], 0}), IN_DEGREES(ROTATION_BOUND));
    }
}

/* The angles that made each rotation are one candidate, so the answer is never further away. They
 * cover both solutions, full turns and, being often multiples of 90, the lock. */
TEST_LOOP(nearest_angles_are_no_further_than_those_that_made_the_rotation, 0, VARIANTS)
{
    const int order = _i % ORDER_COUNT, form = _i / ORDER_COUNT;
    static vec3_r made[COUNT], previous_radians[COUNT], radians[COUNT];
    rng random = {(uint64_t)order};
    for (size_t i = 0; i < COUNT; i++) {
        /* Just beside the lock, rounding decides the outer angles, so stay on it or a degree off.
         */
        const long double middle = pole_of(order, rng_below(&random, 4)) - 360 +
                                   (i % 3 ? rng_uniform(&random, 1, 179) : 0);
        made[i] = random_with_middle(&random, order, middle);
        quats[i] = narrow_quat(rotation_of_degrees(made[i], order));
        previous[i] =
            narrow_vec3(ref_vec3_add(widen_vec3(made[i]), rng_vec3(&random, i % 2 ? 5 : 180)));
        previous_radians[i] = to_radians(previous[i]);
    }
    IN_FORM(form, COUNT,
            SWV_P(swv_quat_to_euler_near_deg_n)(PACKED(angles), PACKED(quats), PACKED(previous),
                                                COUNT, order),
            angles[item] = SWV_P(swv_quat_to_euler_near_deg)(quats[item], order, previous[item]));
    IN_FORM(form, COUNT,
            SWV_P(swv_quat_to_euler_near_n)(PACKED(radians), PACKED(quats),
                                            PACKED(previous_radians), COUNT, order),
            radians[item] =
                SWV_P(swv_quat_to_euler_near)(quats[item], order, previous_radians[item]));
    for (size_t i = 0; i < COUNT; i++) {
        ASSERT_WITHIN(quat_error(quats[i], rotation_of_degrees(angles[i], order)), WOUND_BOUND);
        ASSERT_WITHIN(quat_error(quats[i], rotation_of_radians(radians[i], order)), WOUND_BOUND);
        /* A degree from the lock, the outer angles are 57 times as uncertain as the rotation. */
        const long double limit =
            vec3_error(made[i], widen_vec3(previous[i])) + IN_DEGREES(57 * ROTATION_BOUND);
        ASSERT_WITHIN(vec3_error(angles[i], widen_vec3(previous[i])) - limit, 0);
        ASSERT_WITHIN(IN_DEGREES(vec3_error(radians[i], widen_vec3(previous_radians[i]))) - limit,
                      0);
    }
}

TEST(outer_angles_share_the_change_at_the_lock)
{
    const quat_r q = SWV_P(swv_quat_from_euler_deg)((vec3_r){0, 90, 90}, SWV_EXTRINSIC_XYZ);
    const vec3_r nearest =
        SWV_P(swv_quat_to_euler_near_deg)(q, SWV_EXTRINSIC_XYZ, (vec3_r){380, 440, 90});
    ASSERT_WITHIN(vec3_error(nearest, (ref_vec3){370, 450, 100}), 0);
}

/* Winds through several turns about each axis, passing both poles. */
static vec3_r smooth_key(size_t index)
{
    const real step = (real)index;
    return (vec3_r){(real)10.25 + 4 * step, (real)20.25 + 5 * step, (real)30.25 - 3 * step};
}

TEST_LOOP(euler_filter_recovers_a_smooth_track, 0, ORDER_COUNT)
{
    static vec3_r radians[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        angles[i] = i ? SWV_P(swv_euler_reorder_deg)(smooth_key(i), _i, _i) : smooth_key(0);
        radians[i] = to_radians(angles[i]);
        previous[i] = smooth_key(i);
    }
    SWV_P(swv_euler_filter_track_deg)(PACKED(angles), PACKED(angles), COUNT, _i);
    SWV_P(swv_euler_filter_track)(PACKED(radians), PACKED(radians), COUNT, _i);
    SWV_P(swv_euler_filter_track_deg)(PACKED(previous), PACKED(previous), COUNT, _i);
    for (size_t i = 0; i < COUNT; i++) {
        /* Keys come within a quarter of a degree, or 1/229 rad, of the lock. */
        const ref_vec3 expected = widen_vec3(smooth_key(i));
        ASSERT_WITHIN(vec3_error(angles[i], expected), IN_DEGREES(229 * ROTATION_BOUND));
        ASSERT_WITHIN(vec3_error(radians[i], ref_vec3_scale(expected, REF_PI / 180)),
                      229 * ROTATION_BOUND);
        ASSERT_WITHIN(vec3_error(previous[i], expected), 0);
    }
}

TEST(euler_filter_passes_over_a_missing_key_and_takes_strides)
{
    const struct {
        real time;
        vec3_r value;
    } keys[] = {{0, {0, 0, 170}}, {1, {NAN, 0, 0}}, {2, {0, 0, -170}}};
    SWV_P(swv_euler_filter_track_deg)
    (PACKED(angles), &keys->value, sizeof *keys, COUNT_OF(keys), SWV_EXTRINSIC_XYZ);
    ck_assert(isnan(angles[1].x));
    ASSERT_WITHIN(vec3_error(angles[2], (ref_vec3){0, 0, 190}), 0);
    SWV_P(swv_euler_filter_track)(NULL, 0, NULL, 0, 0, SWV_EXTRINSIC_XYZ);
}

static bool is_all_nan(vec3_r v)
{
    return isnan(v.x) && isnan(v.y) && isnan(v.z);
}

TEST(invalid_order_gives_nan_in_every_conversion)
{
    const quat_r q = {0, 0, 0, 1};
    const vec3_r zero = {0, 0, 0};
    const mat3_r identity = SWV_P(swv_mat3_identity)();
    SWV_P(swv_euler_filter_track)(PACKED(angles), &zero, 0, 1, -1);
    ck_assert(is_all_nan(angles[0]));
    ck_assert(is_all_nan(SWV_P(swv_quat_to_euler_near)(q, ORDER_COUNT, zero)));
    ck_assert(is_all_nan(SWV_P(swv_quat_to_euler_lock)(q, ORDER_COUNT, NULL)));
    ck_assert(is_all_nan(SWV_P(swv_euler_reorder)(zero, -1, SWV_EXTRINSIC_XYZ)));
    ck_assert(is_all_nan(SWV_P(swv_euler_reorder)(zero, SWV_EXTRINSIC_XYZ, -1)));
    ck_assert(is_all_nan(SWV_P(swv_mat3_to_euler)(&identity, -1)));
    ck_assert(isnan(SWV_P(swv_mat3_from_euler)(zero, -1).m[0]));
}

TEST(quaternion_filter_undoes_sign_flips_and_passes_over_missing_keys)
{
    enum { ZERO_KEY = 100, NAN_KEY = 200 };
    static quat_r smooth[COUNT];
    rng random = {1};
    for (size_t i = 0; i < COUNT; i++) {
        smooth[i] = narrow_quat(ref_quat_from_axis_angle((ref_vec3){2, -3, 6}, (long double)i));
        quats[i] = scaled_quat(widen_quat(smooth[i]), i ? rng_sign(&random) : 1);
    }
    quats[ZERO_KEY] = smooth[ZERO_KEY] = (quat_r){0, 0, 0, 0};
    quats[NAN_KEY].w = REAL_NAN;
    SWV_P(swv_quat_filter_track)(PACKED(quats), PACKED(quats), COUNT);
    ck_assert(isnan(quats[NAN_KEY].w));
    for (size_t i = 0; i < COUNT; i++) {
        if (i != NAN_KEY)
            ASSERT_WITHIN(quat_distance(quats[i], widen_quat(smooth[i])), 0);
    }
}

TEST(quat_filter_takes_keys_of_any_length)
{
    quat_r keys[] = {{0, 0, 0, 1}, {0, 0, 0, -REAL_MAX}, {0, 0, 0, -REAL_MIN}, {0, 0, 0, -1}};
    SWV_P(swv_quat_filter_track)(PACKED(keys), PACKED(keys), COUNT_OF(keys));
    ck_assert(keys[1].w == REAL_MAX && keys[2].w == REAL_MIN && keys[3].w == 1);
}

/* Often at the lock, which is the rare path. */
static void fill_quat_of_degrees(void *item, rng *random)
{
    *(quat_r *)item = narrow_quat(rotation_of_degrees(random_degrees(random), SWV_INTRINSIC_YXZ));
}

TEST_BATCH(quat_to_euler_near_n, vec3_r,
           ({sizeof(quat_r), fill_quat_of_degrees}, {sizeof(vec3_r), fill_radians}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count, SWV_INTRINSIC_YXZ))
TEST_BATCH(quat_to_euler_near_deg_n, vec3_r,
           ({sizeof(quat_r), fill_quat}, {sizeof(vec3_r), fill_degrees}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count, SWV_EXTRINSIC_ZXZ))
