#include "support/matrix_reference.h"
#include "support/precision.h"
#include "support/ref_slerp.h"
#include "support/refusal.h"

#include <stdlib.h>

typedef SWV_P(swv_clip) clip_r;
typedef SWV_P(swv_clip_source) source_r;
typedef SWV_P(swv_joint_tracks) tracks_r;
typedef SWV_P(swv_track) track_r;
typedef SWV_P(swv_root) root_r;

enum { MOST = 19, KEYS = 9 };

static clip_r *prepare(const source_r *source)
{
    const size_t size = SWV_P(swv_clip_size)(source);
    clip_r *clip = malloc(size);
    ck_assert_int_eq(SWV_P(swv_prepare_clip)(clip, size, source), SWV_OK);
    return clip;
}

typedef struct {
    real times[KEYS], values[4 * KEYS];
} keys;

/* Empty, constant, stepped or linear. Times are eighths from -1/4 on, so they often repeat. */
static track_r draw_track(keys *k, size_t width, rng *random)
{
    const size_t count = rng_below(random, 3) ? rng_below(random, KEYS + 1) : 0;
    const bool constant = rng_below(random, 6) == 0;
    real time = -0.25F;
    for (size_t i = 0; i < count; i++) {
        k->times[i] = time += (real)rng_below(random, 5) / 8;
        const ref_vec3 axis = rng_vec3(random, 1);
        const quat_r q = scaled_quat(ref_quat_from_axis_angle(axis, rng_uniform(random, 0, 1.55)),
                                     rng_sign(random) * (i % 4 ? 1 : 2));
        memcpy(k->values + i * width, constant && i > 0 ? k->values : &q.x, width * sizeof(real));
    }
    return (track_r){k->times, k->values, count, .stepped = rng_below(random, 4) == 0};
}

static ref_quat key_value(const track_r *track, size_t width, size_t index)
{
    const real *v = track->values + index * width;
    return (ref_quat){v[0], v[1], v[2], width == 4 ? v[3] : 0};
}

static ref_quat play(const track_r *track, size_t width, real time, ref_quat rest)
{
    if (track->count == 0)
        return rest;
    size_t i = 0;
    while (i + 1 < track->count && track->times[i + 1] <= time)
        i++;
    if (track->stepped || i + 1 == track->count || time <= track->times[i])
        return key_value(track, width, i);
    const long double t =
        ((long double)time - track->times[i]) / (track->times[i + 1] - track->times[i]);
    const ref_quat a = key_value(track, width, i), b = key_value(track, width, i + 1);
    return width == 4 ? ref_quat_arc_point(a, b, t) : ref_quat_mix(a, 1 - t, b, t);
}

static ref_vec3 play_vector(const track_r *track, real time, vec3_r rest)
{
    const ref_quat v = play(track, 3, time, (ref_quat){rest.x, rest.y, rest.z, 0});
    return (ref_vec3){v.x, v.y, v.z};
}

/* At keys, just before them, and between. */
TEST_LOOP(a_clip_plays_as_its_tracks_do, 1, MOST + 1)
{
    static keys storage[MOST][3];
    rng random = {(uint64_t)_i};
    tracks_r tracks[MOST];
    trs_r rest[MOST];
    for (int j = 0; j < _i; j++) {
        tracks[j].translation = draw_track(&storage[j][0], 3, &random);
        tracks[j].rotation = draw_track(&storage[j][1], 4, &random);
        tracks[j].scale = draw_track(&storage[j][2], 3, &random);
        rest[j] = _i % 4 ? random_trs(&random) : SWV_P(swv_trs_identity)();
    }
    clip_r *clip = prepare(&(source_r){tracks, _i % 4 ? rest : NULL, (size_t)_i, 2});
    trs_block_r *pose = malloc(SWV_BLOCKS(_i) * sizeof *pose);
    for (int step = 0; step <= UNLESS_EMULATED(300, 60); step++) {
        const int eighths = step / 3 % 17;
        const real key = (real)eighths / 8;
        const real time = step % 3 == 0   ? key
                          : step % 3 == 1 ? REAL_MATH(nextafter)(key, 0)
                                          : (real)rng_uniform(&random, 0, 2);
        SWV_P(swv_clip_sample)(pose, clip, time, SWV_WRAP_CLAMP);
        for (int j = 0; j < _i; j++) {
            const trs_r got = SWV_P(swv_blocks_get)(pose, (size_t)j);
            ASSERT_WITHIN(vec3_error(got.translation, play_vector(&tracks[j].translation, time,
                                                                  rest[j].translation)),
                          EPSILONS(6));
            ASSERT_WITHIN(vec3_error(got.scale, play_vector(&tracks[j].scale, time, rest[j].scale)),
                          EPSILONS(6));
            ASSERT_WITHIN(quat_error(got.rotation, play(&tracks[j].rotation, 4, time,
                                                        widen_quat(rest[j].rotation))),
                          1e-5L);
            ASSERT_WITHIN(unit_error(got.rotation), EPSILONS(2));
        }
    }
    free(pose);
    free(clip);
}

static real SLIDE_TIMES[] = {0, 2}, SLIDE_VALUES[] = {0, 0, 0, 2, 0, 0};
static const tracks_r SLIDE = {.translation = {SLIDE_TIMES, SLIDE_VALUES, 2}};

TEST(times_outside_a_clip_are_clamped_or_looped)
{
    static const double cases[][3] = {{-1.5, 0, 0.5},        {2, 2, 0},        {2.5, 2, 0.5},
                                      {1e9 + 0.25, 2, 0.25}, {-4, 0, 0},       {NAN, 0, 0},
                                      {INFINITY, 2, 0},      {-INFINITY, 0, 0}};
    clip_r *clip = prepare(&(source_r){.tracks = &SLIDE, .joint_count = 1});
    ck_assert(SWV_P(swv_clip_duration)(clip) == 2 && SWV_P(swv_clip_joint_count)(clip) == 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (swv_wrap wrap = SWV_WRAP_CLAMP; wrap <= SWV_WRAP_LOOP; wrap++) {
            trs_block_r pose;
            SWV_P(swv_clip_sample)(&pose, clip, cases[i][0], wrap);
            ASSERT_WITHIN(fabsl(pose.translation[0][0] - (long double)cases[i][1 + wrap]), 0);
        }
    }
    free(clip);
}

TEST_LOOP(steps_stay_on_their_frames_loop_after_loop, 7, 32)
{
    real times[32], values[3 * 32] = {0};
    for (size_t i = 0; i <= (size_t)_i; i++) {
        times[i] = (real)i / 30;
        values[3 * i] = (real)i;
    }
    const tracks_r steps = {.translation = {times, values, (size_t)_i + 1, .stepped = true}};
    clip_r *clip = prepare(&(source_r){.tracks = &steps, .joint_count = 1});
    for (int frame = -10 * _i; frame < 100 * _i; frame++) {
        trs_block_r pose;
        SWV_P(swv_clip_sample)(&pose, clip, frame / 30.0, SWV_WRAP_LOOP);
        REQUIRE(pose.translation[0][0] == (real)((frame + 10 * _i) % _i), "frame %d", frame);
    }
    free(clip);
}

TEST(a_clip_of_no_length_or_no_joints_plays)
{
    const tracks_r still = {0};
    for (size_t count = 0; count < 2; count++) {
        clip_r *clip = prepare(&(source_r){.tracks = &still, .joint_count = count});
        trs_block_r pose = {0};
        SWV_P(swv_clip_sample)(&pose, clip, 3, SWV_WRAP_LOOP);
        ck_assert(SWV_P(swv_clip_duration)(clip) == 0 && pose.scale[2][0] == (real)count);
        free(clip);
    }
}

TEST(constant_channels_are_stored_once_and_a_clip_can_be_copied)
{
    static real times[1000], values[3 * 1000];
    for (int i = 0; i < 1000; i++)
        times[i] = (real)i;
    const tracks_r keyed[] = {{.translation = {times, values, 1000}}, SLIDE},
                   bare[] = {{.scale.count = 0}, SLIDE};
    const source_r source = {keyed, NULL, 2, 999};
    const size_t size = SWV_P(swv_clip_size)(&source);
    ck_assert_uint_eq(size, SWV_P(swv_clip_size)(&(source_r){bare, NULL, 2, 999}));
    ck_assert_uint_lt(size, 4 * sizeof(trs_block_r));
    clip_r *clip = prepare(&source), *copy = memcpy(malloc(size), clip, size);
    free(clip);
    trs_block_r pose;
    SWV_P(swv_clip_sample)(&pose, copy, 1, SWV_WRAP_LOOP);
    ck_assert(pose.translation[0][1] == 1);
    free(copy);
}

TEST(a_clip_refuses_bad_keys)
{
    static real falling[] = {1, 0}, bad[] = {0, REAL_NAN, 0, 0, 0, 0};
    const trs_r bad_rest = {.scale.y = (real)INFINITY};
    const struct {
        source_r source;
        swv_status status;
    } cases[] = {{{&(tracks_r){.scale = {falling, SLIDE_VALUES, 2}}, NULL, 1, 0}, SWV_ERR_UNSORTED},
                 {{&(tracks_r){.scale = {bad, SLIDE_VALUES, 2}}, NULL, 1, 0}, SWV_ERR_NOT_FINITE},
                 {{&(tracks_r){.rotation = {SLIDE_TIMES, bad, 1}}, NULL, 1, 0}, SWV_ERR_NOT_FINITE},
                 {{&(tracks_r){.scale = {SLIDE_TIMES, NULL, 2}}, NULL, 1, 0}, SWV_ERR_ARGUMENT},
                 {{&SLIDE, &bad_rest, 1, 0}, SWV_ERR_NOT_FINITE},
                 {{&SLIDE, NULL, 1, REAL_NAN}, SWV_ERR_NOT_FINITE},
                 {{&SLIDE, NULL, 1, -1}, SWV_ERR_ARGUMENT},
                 {{NULL, NULL, 1, 0}, SWV_ERR_ARGUMENT}};
    double room[512] = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_uint_eq(SWV_P(swv_clip_size)(&cases[i].source), 0);
        ASSERT_REFUSED(cases[i].status, room,
                       SWV_P(swv_prepare_clip)((clip_r *)room, sizeof room, &cases[i].source));
    }
    const source_r good = {&SLIDE, NULL, 1, 0};
    ASSERT_REFUSED(SWV_ERR_CAPACITY, room,
                   SWV_P(swv_prepare_clip)((clip_r *)room, SWV_P(swv_clip_size)(&good) - 1, &good));
    ck_assert_int_eq(SWV_P(swv_prepare_clip)(NULL, sizeof room, &good), SWV_ERR_ARGUMENT);
}

/* In one second, the hips go a quarter of the way round a circle about y. They rise, bob and lean
 * as they go, and they rest turned. Their parent is as Blender exports one, or mirrors as well. */
enum { HIPS = 9, FRAMES = 9 };

static ref_mat4 ground_at(long double time, bool with_height)
{
    const ref_mat4 turn =
        ref_mat4_from_quat(ref_quat_from_axis_angle((ref_vec3){0, 1, 0}, time * REF_PI / 2));
    return ref_mat4_mul(turn, ref_mat4_translation((ref_vec3){3, with_height ? time : 0, 1}));
}

static ref_mat4 hips_over_ground(long double time, bool with_height)
{
    const ref_quat lean =
        ref_quat_from_axis_angle((ref_vec3){1, 0, 2}, sinl(time * 2 * REF_PI) / 3);
    return ref_mat4_from_trs((ref_vec3){0, with_height ? 1 + time : 1, 0},
                             ref_quat_mul(lean, (ref_quat){1, 2, 3, 4}), (ref_vec3){1, 1, 1});
}

static clip_r *prepare_walk(ref_mat4 parent, swv_mirror mirror)
{
    real times[FRAMES];
    vec3_r translations[FRAMES], scale = {0};
    quat_r rotations[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        times[i] = (real)i / (FRAMES - 1);
        const ref_mat4 factors[] = {ref_mat4_adjugate_inverse(parent), ground_at(times[i], true),
                                    hips_over_ground(times[i], false)};
        const mat4_r local = narrow_mat4(ref_mat4_product(factors, 3));
        const trs_r trs = SWV_P(swv_mat4_to_trs)(&local, mirror, NULL);
        translations[i] = trs.translation;
        rotations[i] = trs.rotation;
        scale = trs.scale;
    }
    const tracks_r tracks[HIPS + 1] = {[HIPS] = {{times, &translations->x, FRAMES},
                                                 {times, &rotations->x, FRAMES},
                                                 {times, &scale.x, 1}}};
    return prepare(&(source_r){tracks, NULL, HIPS + 1, 0});
}

TEST_LOOP(root_motion_carries_a_character_round_any_number_of_loops, 0, 6)
{
    const ref_mat4 parent =
        _i / 2 == 0 ? ref_mat4_identity()
                    : ref_mat4_from_trs((ref_vec3){0, 0.5L, 1}, (ref_quat){1, 0, 0, 1},
                                        (ref_vec3){0.01L, _i / 2 == 1 ? 0.01L : -0.01L, 0.01L});
    const mat4_r parent_matrix = narrow_mat4(parent);
    const root_r root = {
        HIPS, {0, 5, 0}, _i / 2 == 0 ? NULL : &parent_matrix, .takes_height = _i % 2};
    clip_r *clip = prepare_walk(parent, SWV_MIRROR_Z);
    rng random = {1};
    for (int round = 0; round < 100; round++) {
        const double from = ((double)rng_below(&random, 80) - 40) / 8,
                     to = ((double)rng_below(&random, 80) - 40) / 8;
        trs_block_r pose[SWV_BLOCKS(HIPS + 1)];
        rigid_r step;
        SWV_P(swv_clip_sample)(pose, clip, to, SWV_WRAP_LOOP);
        REQUIRE(SWV_P(swv_clip_root_motion)(&step, pose, clip, &root, from, to, SWV_WRAP_LOOP) ==
                    SWV_OK,
                "refused");
        const ref_mat4 expected =
            ref_mat4_mul(ref_mat4_adjugate_inverse(ground_at(from, root.takes_height)),
                         ground_at(to, root.takes_height));
        ASSERT_WITHIN(ref_mat4_error(widen_rigid(step), expected),
                      EPSILONS(32 * (2 + fabs(to - from))));
        const ref_mat4 hips = ref_mat4_mul(parent, widen_trs(SWV_P(swv_blocks_get)(pose, HIPS)));
        ASSERT_WITHIN(ref_mat4_error(hips, hips_over_ground(to - floor(to), !root.takes_height)),
                      EPSILONS(24));
    }
    free(clip);
}

TEST(root_motion_can_leave_the_turn_and_stops_at_a_clamped_end)
{
    clip_r *clip = prepare_walk(ref_mat4_identity(), SWV_MIRROR_NONE);
    trs_block_r pose[SWV_BLOCKS(HIPS + 1)];
    SWV_P(swv_clip_sample)(pose, clip, 7, SWV_WRAP_CLAMP);
    const trs_r before = SWV_P(swv_blocks_get)(pose, HIPS);
    rigid_r step;
    ck_assert_int_eq(SWV_P(swv_clip_root_motion)(&step, pose, clip,
                                                 &(root_r){HIPS, {0, 1, 0}, .leaves_turn = true},
                                                 -3, 7, SWV_WRAP_CLAMP),
                     SWV_OK);
    ASSERT_WITHIN(ref_mat4_error(widen_rigid(step), ref_mat4_translation((ref_vec3){-2, 0, -4})),
                  EPSILONS(4));
    const trs_r after = SWV_P(swv_blocks_get)(pose, HIPS);
    ASSERT_WITHIN(vec3_error(after.translation, (ref_vec3){0, 2, 0}), EPSILONS(4));
    ASSERT_WITHIN(quat_distance(after.rotation, widen_quat(before.rotation)), 0);

    const mat4_r flat = {{0}};
    ASSERT_REFUSED(
        SWV_ERR_INDEX, step,
        SWV_P(swv_clip_root_motion)(&step, NULL, clip, &(root_r){HIPS + 1, .up.y = 1}, 0, 1, 1));
    ASSERT_REFUSED(
        SWV_ERR_DEGENERATE, step,
        SWV_P(swv_clip_root_motion)(&step, NULL, clip, &(root_r){.joint = HIPS}, 0, 1, 1));
    ASSERT_REFUSED(
        SWV_ERR_NOT_FINITE, step,
        SWV_P(swv_clip_root_motion)(&step, NULL, clip, &(root_r){HIPS, .up.y = 1}, 0, NAN, 0));
    ASSERT_REFUSED(
        SWV_ERR_NOT_FINITE, step,
        SWV_P(swv_clip_root_motion)(&step, NULL, clip, &(root_r){HIPS, .up.y = 1}, 0, 1e300, 1));
    ASSERT_REFUSED(SWV_ERR_SINGULAR, pose,
                   SWV_P(swv_clip_root_motion)(
                       &step, pose, clip, &(root_r){HIPS, .up.y = 1, .parent = &flat}, 0, 1, 1));
    free(clip);
}
