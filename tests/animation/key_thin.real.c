#include "support/playback.h"

enum { FRAMES = 241 };

typedef struct keys {
    real times[FRAMES], values[4 * FRAMES];
    SWV_P(swv_track) track;
} keys;

static keys dense, thin;
static real residual;

static void fill(swv_track_kind kind, ref_quat (*formula)(long double time))
{
    const size_t width = swv_track_width(kind);
    dense.track = (SWV_P(swv_track)){dense.times, dense.values, FRAMES, kind, false};
    for (size_t i = 0; i < FRAMES; i++) {
        dense.times[i] = (real)i / (FRAMES - 1);
        const ref_quat q = formula(dense.times[i]);
        const long double parts[] = {q.x, q.y, q.z, q.w};
        for (size_t k = 0; k < width; k++)
            dense.values[i * width + k] = (real)parts[k];
    }
}

static swv_status try_thin(real tolerance)
{
    thin.track = (SWV_P(swv_track)){.times = thin.times, .values = thin.values};
    return SWV_P(swv_track_thin)(&thin.track, &dense.track, tolerance, &residual);
}

/* Holds playback and the residual against every key of the source, and returns how many are left.
 */
static size_t count_thinned(real tolerance)
{
    ck_assert_int_eq(try_thin(tolerance), SWV_OK);
    long double worst = 0;
    for (size_t i = 0; i < FRAMES; i++)
        worst = fmaxl(worst, ref_play_error(&thin.track, dense.times[i], ref_key(&dense.track, i)));
    ASSERT_WITHIN(worst, residual + EPSILONS(32));
    ASSERT_WITHIN(residual, tolerance + EPSILONS(32));
    return thin.track.count;
}

static ref_quat line(long double time)
{
    return (ref_quat){1 + time, 2 - time, 3, 0};
}

static ref_quat wave(long double time)
{
    return (ref_quat){1.5L + sinl(7 * time), cosl(3 * time), time * time, 0};
}

static ref_quat tremor(long double time)
{
    return (ref_quat){1 + 1e-4L * sinl(900 * time), 1, 1, 0};
}

static ref_quat stairs(long double time)
{
    return (ref_quat){floorl(3.5L * time), 0, 0, 0};
}

/* With the sign that makes w positive, as decomposed matrices have. */
static ref_quat two_turns(long double time)
{
    const ref_quat q = ref_quat_from_axis_angle((ref_vec3){0, 0.6L, 0.8L}, ref_radians(720 * time));
    return q.w < 0 ? (ref_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

static ref_quat tumble(long double time)
{
    return ref_quat_from_euler((ref_vec3){3 * time, sinl(5 * time), time}, "xyz");
}

TEST(thinning_leaves_a_line_two_keys_and_a_constant_one)
{
    fill(SWV_TRACK_TRANSLATION, line);
    ck_assert_uint_eq(count_thinned(0), 2);
    fill(SWV_TRACK_SCALE, tremor);
    ck_assert_uint_eq(count_thinned((real)1e-3), 1);
    ck_assert_uint_gt(count_thinned((real)1e-5), FRAMES / 2);
}

TEST_LOOP(thinning_keeps_to_the_tolerance_at_every_key, 0, 4)
{
    fill(_i, _i == SWV_TRACK_ROTATION ? tumble : wave);
    const size_t fine = count_thinned((real)1e-3), coarse = count_thinned((real)1e-2);
    ck_assert(2 < coarse && coarse < fine && fine < FRAMES / 2);
}

TEST(thinning_keeps_whole_turns)
{
    fill(SWV_TRACK_ROTATION, two_turns);
    ck_assert_uint_eq(count_thinned((real)1e-3), 6);
    for (size_t i = 1; i < thin.track.count; i++) {
        const ref_quat a = ref_key(&thin.track, i - 1), b = ref_key(&thin.track, i);
        ck_assert(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w > 0);
    }
}

TEST(thinning_keeps_a_key_for_each_step_and_works_in_place)
{
    fill(SWV_TRACK_WEIGHT, stairs);
    dense.track.stepped = true;
    ck_assert_uint_eq(count_thinned(0), 4);
    ck_assert(thin.track.stepped);
    ck_assert_int_eq(SWV_P(swv_track_thin)(&dense.track, &dense.track, 0, NULL), SWV_OK);
    ck_assert_uint_eq(dense.track.count, 4);
    ck_assert_mem_eq(dense.times, thin.times, 4 * sizeof(real));
}

TEST(thinning_refuses_what_is_no_track)
{
    fill(SWV_TRACK_TRANSLATION, line);
    ck_assert_int_eq(try_thin(-1), SWV_ERR_ARGUMENT);
    dense.times[9] = dense.times[8];
    ck_assert_int_eq(try_thin(1), SWV_ERR_UNSORTED);
    dense.values[20] = (real)NAN;
    ck_assert_int_eq(try_thin(1), SWV_ERR_NOT_FINITE);
    dense.track.count = 0;
    ck_assert_int_eq(try_thin(1), SWV_ERR_ARGUMENT);
    ck_assert_uint_eq(thin.track.count, 0);
}
