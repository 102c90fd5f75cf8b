#include "support/playback.h"

enum { CAPACITY = 4096 };

typedef ref_quat (*formula)(long double time);
typedef struct baked {
    real times[CAPACITY], values[4 * CAPACITY], residual;
    SWV_P(swv_track) track;
    formula exact;
} baked;

static const real ENDS[] = {0, 1}, HALVES[] = {0, (real)0.5, 1};
static baked keys;

static void sample_formula(real *value, real time, void *user)
{
    const baked *b = user;
    const ref_quat q = b->exact(time);
    const long double parts[] = {q.x, q.y, q.z, q.w};
    for (size_t i = 0; i < swv_track_width(b->track.kind); i++)
        value[i] = (real)parts[i];
}

static swv_status try_bake(swv_track_kind kind, formula exact, const real *times, size_t count,
                           real tolerance)
{
    keys.track = (SWV_P(swv_track)){.times = keys.times, .values = keys.values, .kind = kind};
    keys.exact = exact;
    const SWV_P(swv_motion) motion = {sample_formula, &keys, times, count};
    return SWV_P(swv_track_bake)(&keys.track, CAPACITY, &motion, tolerance, &keys.residual);
}

/* Checks the tolerance and Swivel's own playback, and returns the number of spans. */
static size_t bake(swv_track_kind kind, formula exact, const real *times, size_t count,
                   real tolerance)
{
    ck_assert_int_eq(try_bake(kind, exact, times, count, tolerance), SWV_OK);
    ck_assert(keys.residual == 0);
    for (int i = 0; i <= 2000; i++) {
        const real time = (real)i / 2000;
        ASSERT_WITHIN(ref_play_error(&keys.track, time, exact(time)), tolerance);
        real v[4] = {0};
        SWV_P(swv_track_evaluate)(v, &keys.track, time);
        ASSERT_WITHIN(ref_play_error(&keys.track, time, (ref_quat){v[0], v[1], v[2], v[3]}),
                      EPSILONS(16));
    }
    for (size_t i = 1; i < keys.track.count; i++) {
        const ref_quat a = ref_key(&keys.track, i - 1), b = ref_key(&keys.track, i);
        REQUIRE(keys.times[i] > keys.times[i - 1], "key %zu is out of order", i);
        REQUIRE(kind != SWV_TRACK_ROTATION || a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w > 0.01L,
                "key %zu turns half way or flips", i);
    }
    return keys.track.count - 1;
}

static ref_quat about_pivot(long double t)
{
    return (ref_quat){1 - cosl(ref_radians(90 * t)), -sinl(ref_radians(90 * t)), 0, 0};
}

TEST(c9_a_turn_about_a_pivot_takes_18_spans)
{
    ck_assert_uint_eq(bake(SWV_TRACK_TRANSLATION, about_pivot, ENDS, 2, (real)0.001), 18);
}

static int turns;

static ref_quat spin(long double t)
{
    return ref_quat_from_axis_angle((ref_vec3){0, 0, 1}, ref_radians(360 * turns * t));
}

TEST_LOOP(c19_whole_turns_are_kept, 1, 25)
{
    turns = _i;
    const size_t spans = bake(SWV_TRACK_ROTATION, spin, ENDS, 2, _i % 2 ? (real)0.2 : (real)0.01);
    ck_assert_uint_gt(spans, 2 * (size_t)turns);
    ck_assert_uint_le(spans, 2 * (size_t)turns + 1 + (size_t)turns / 4);
}

static ref_quat two_axes(long double t)
{
    const long double angle = ref_radians(90 * t);
    return ref_quat_mul(ref_quat_from_axis_angle((ref_vec3){0, 1, 0}, angle),
                        ref_quat_from_axis_angle((ref_vec3){1, 0, 0}, angle));
}

TEST(c19_a_turn_about_two_axes_gains_keys)
{
    ck_assert_uint_gt(bake(SWV_TRACK_ROTATION, two_axes, ENDS, 2, (real)1e-3), 1);
    ASSERT_WITHIN(
        ref_play_error(&keys.track, (real)0.5,
                       (ref_quat){0.353553391L, 0.353553391L, -0.146446609L, 0.853553391L}),
        1e-3L);
}

static ref_quat line(long double t)
{
    return (ref_quat){3 * t, -t, 1, 0};
}

static ref_quat still(long double t)
{
    return (ref_quat){0, 0, 0, t < 0.3L ? 1 : -2};
}

TEST(needless_keys_go)
{
    real times[501];
    for (size_t i = 0; i < COUNT_OF(times); i++)
        times[i] = (real)i / 500;
    ck_assert_uint_eq(bake(SWV_TRACK_SCALE, line, times, COUNT_OF(times), (real)1e-3), 1);
    ck_assert_uint_eq(bake(SWV_TRACK_ROTATION, still, times, COUNT_OF(times), (real)1e-3), 0);
}

static ref_quat stairs(long double t)
{
    return (ref_quat){floorl(2 * t), 0, 0, 0};
}

static ref_quat late_stairs(long double t)
{
    return (ref_quat){ceill(2 * t), 0, 0, 0};
}

static ref_quat saw(long double t)
{
    return (ref_quat){t - floorl(2 * t), 0, 0, 0};
}

TEST(jumps_are_kept)
{
    ck_assert_uint_eq(bake(SWV_TRACK_WEIGHT, stairs, HALVES, 3, (real)1e-3), 2);
    ck_assert(keys.track.stepped && keys.times[1] == HALVES[1]);
    ck_assert_uint_eq(bake(SWV_TRACK_WEIGHT, late_stairs, HALVES, 3, (real)1e-3), 2);
    ck_assert(keys.track.stepped);
    ck_assert_uint_eq(bake(SWV_TRACK_WEIGHT, saw, HALVES, 3, (real)1e-3), 4);
    ck_assert(!keys.track.stepped);
}

static ref_quat noise(long double t)
{
    return (ref_quat){sin(1e9 * (double)t), 0, 0, 0};
}

static ref_quat pole(long double t)
{
    return (ref_quat){1 / t, 0, 0, 0};
}

TEST(bad_motions_are_refused)
{
    const real backwards[] = {1, 0};
    ck_assert_int_eq(try_bake(SWV_TRACK_WEIGHT, saw, backwards, 2, 1), SWV_ERR_UNSORTED);
    ck_assert_int_eq(try_bake(SWV_TRACK_WEIGHT, saw, ENDS, 0, 1), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(try_bake(SWV_TRACK_WEIGHT, saw, ENDS, 2, 0), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(try_bake(-1, saw, ENDS, 2, 1), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(try_bake(SWV_TRACK_WEIGHT, pole, ENDS, 2, 1), SWV_ERR_NOT_FINITE);
    ck_assert_int_eq(try_bake(SWV_TRACK_WEIGHT, noise, ENDS, 2, (real)1e-3), SWV_ERR_LIMIT);
    turns = 2500;
    ck_assert_int_eq(try_bake(SWV_TRACK_ROTATION, spin, ENDS, 2, 1), SWV_ERR_CAPACITY);
    ck_assert_uint_gt(keys.track.count, 5000);
}

TEST(c11_shear_is_reported)
{
    const trs_r child = {
        {1, 0, 0},
        narrow_quat(ref_quat_from_axis_angle((ref_vec3){0, 0, 1}, ref_radians(30))),
        {1, 1, 1}};
    /* The polar residuals, over the norms of the local matrices. */
    const long double residuals[] = {0.430036634L / sqrtl(3.5625L), 0, 0.306186218L / 1.5L};
    for (swv_inherit_mode mode = 0; mode < 3; mode++) {
        real residual = -1;
        SWV_P(swv_trs_without_inherit)
        (&child, mode, (vec3_r){2, 1, 1}, (vec3_r){1, 1, 1}, &residual);
        ASSERT_WITHIN(fabsl(residual - residuals[mode]), 1e-6L);
    }
}

TEST(a_plain_child_has_the_same_world_matrix_unless_it_says_otherwise)
{
    static const int32_t parents[] = {-1, 0, 1};
    rng random = {4};
    int exact = 0;
    for (int i = 0; i < SAMPLES; i++) {
        trs_r local[] = {random_trs(&random), random_trs(&random), random_trs(&random)};
        if (i % 2)
            local[2].rotation =
                SWV_P(swv_quat_from_euler_deg)(right_angle_triple(i % RIGHT_ANGLE_TRIPLES), 0);
        const swv_inherit_mode modes[] = {1, i / 2 % 3, i / 6 % 3};
        mat4_r world[3];
        SWV_P(swv_inherit_state) state[3];
        SWV_P(swv_hierarchy_world_inherit)(world, state, local, parents, modes, 3);
        real residual = -1;
        const trs_r plain = SWV_P(swv_trs_without_inherit)(&local[2], modes[2], state[1].scale,
                                                           state[1].inherited_scale, &residual);
        REQUIRE(residual >= 0 && residual <= 1, "case %d has no residual", i);
        if (residual > EPSILONS(32))
            continue;
        exact++;
        ASSERT_WITHIN(mat4_error(world[2], ref_mat4_mul(widen_mat4(world[1]), widen_trs(plain))),
                      REAL_PICK(1e-3L, 1e-11L));
    }
    ck_assert_int_gt(exact, SAMPLES / 2);
}
