/* The faults of each animation: those of each node's own keys, then those of sampled poses. */
#include <math.h>

#include <swivel/quat.h>
#include <swivel/vec3.h>

#include "math/vector/packed.h"
#include "scene/check/check.h"

/* Keys half a turn apart have a dot product of zero, and noise of either sign. */
static const double FLIP_DOT = -1e-6;
static const double HALF_TURN_DEG = 180.001, WHOLE_TURN_DEG = 359.999;
static const double SHORTEST_SPIN_SECONDS = 0.1;
/* Above the rounding in the times of repeated keys. */
static const double INSET_SECONDS = 1e-10;

/* Where poses are sampled from a key to the next. A half turn has no shear at its middle. */
static const double SHARES[] = {0, 0.3, 0.5};
enum { SAMPLES_PER_KEY = sizeof SHARES / sizeof *SHARES };

/* How many nodes may be posed: so many for a scene, and so many more for each key. */
enum { BASE_WORK = 1 << 20, WORK_PER_KEY = 32 };

static double time_at(const swvi_array *times, size_t index)
{
    return ((const swvi_key_time *)times->items)[index].time;
}

/* Adds the range's ends and the played keys of driven, and sorts. */
static swv_status add_played_times(swvi_checker *checker, swvi_array *times,
                                   const swvi_driven *driven)
{
    const swv_animation *animation = checker->moment.animation;
    SWVI_TRY(swvi_key_times_add(times, animation->start, false));
    SWVI_TRY(swvi_key_times_add(times, animation->end, false));
    const size_t before = times->count;
    const swv_status status =
        swvi_add_key_times(times, animation, driven, animation->start, animation->end);
    if (status != SWV_ERR_LIMIT)
        return status;
    times->count = before;
    checker->thinned = true;
    return SWV_OK;
}

static swv_quat_d key_rotation(const swv_sampler_d *sampler, size_t key)
{
    const size_t value = sampler->interpolation == SWV_INTERPOLATION_CUBIC ? 3 * key + 1 : key;
    const double *q = sampler->values + value * (sampler->values_stride / sizeof *q);
    return swv_quat_normalize_d(quat_at(q));
}

static void check_quaternion_keys(swvi_checker *checker, const swvi_plain_track *track)
{
    const swv_sampler_d *sampler = &track->sampler;
    if (sampler->kind != SWV_TRACK_ROTATION || sampler->interpolation == SWV_INTERPOLATION_STEP)
        return;
    for (size_t key = 1; key < sampler->count; key++) {
        const swv_quat_d from = key_rotation(sampler, key - 1), to = key_rotation(sampler, key);
        if (swv_quat_dot_d(from, to) >= FLIP_DOT || sampler->times[key] == sampler->times[key - 1])
            continue;
        checker->moment.time = sampler->times[key];
        swvi_check_note(checker, SWV_FINDING_QUATERNION_FLIP, track->target,
                        360 - swv_quat_angle_between_d(from, to) * SWVI_DEGREES_PER_RADIAN);
    }
}

/* Looks just inside the span: a step or the restart of a cycle blends nothing, and is no fault. */
static void check_euler_span(swvi_checker *checker, const swvi_driven *driven, double start,
                             double end)
{
    if (end - start <= 2 * INSET_SECONDS)
        return;
    const swvi_moment first = {checker->moment.animation, start + INSET_SECONDS, SWV_CURVE_AT};
    const swvi_moment last = {checker->moment.animation, end - INSET_SECONDS, SWV_CURVE_AT};
    const swv_pivot_chain_d from = swvi_driven_node_at(driven, SWVI_ALL_TERMS, first).chain;
    const swv_pivot_chain_d to = swvi_driven_node_at(driven, SWVI_ALL_TERMS, last).chain;
    const double travel = swv_vec3_length_d(swv_vec3_sub_d(to.rotation_deg, from.rotation_deg));
    if (travel <= HALF_TURN_DEG ||
        (travel >= WHOLE_TURN_DEG && end - start > SHORTEST_SPIN_SECONDS))
        return;
    const double turn =
        swv_quat_angle_between_d(swv_quat_from_euler_deg_d(from.rotation_deg, from.order),
                                 swv_quat_from_euler_deg_d(to.rotation_deg, to.order));
    checker->moment.time = end;
    if (travel - turn * SWVI_DEGREES_PER_RADIAN > HALF_TURN_DEG)
        swvi_check_note(checker, SWV_FINDING_EULER_JUMP, driven->target, travel);
}

static swv_status check_euler_keys(swvi_checker *checker, swvi_array *times,
                                   const swvi_track *track)
{
    if (track->term != SWV_TERM_ROTATION)
        return SWV_OK;
    const swvi_driven alone = {.target = track->target, .tracks = track, .track_count = 1};
    times->count = 0;
    SWVI_TRY(add_played_times(checker, times, &alone));
    for (size_t i = 1; i < times->count; i++)
        check_euler_span(checker, &alone, time_at(times, i - 1), time_at(times, i));
    return SWV_OK;
}

/* Leaves the node's key times in times. */
static swv_status check_own_keys(swvi_checker *checker, swvi_array *times,
                                 const swvi_driven *driven)
{
    for (size_t i = 0; i < driven->plain_track_count; i++)
        check_quaternion_keys(checker, &driven->plain_tracks[i]);
    for (size_t i = 0; i < driven->track_count; i++)
        SWVI_TRY(check_euler_keys(checker, times, &driven->tracks[i]));
    times->count = 0;
    SWVI_TRY(add_played_times(checker, times, driven));
    for (size_t i = 0; i < times->count; i++) {
        checker->moment.time = time_at(times, i);
        swvi_check_own_scale(checker, driven->target);
    }
    return SWV_OK;
}

static swv_status check_sample(swvi_checker *checker, const swvi_array *times, size_t sample)
{
    const size_t key = sample / SAMPLES_PER_KEY;
    const double share = SHARES[sample % SAMPLES_PER_KEY];
    checker->moment.time = time_at(times, key);
    if (share > 0)
        checker->moment.time += share * (time_at(times, key + 1) - time_at(times, key));
    SWVI_TRY(swvi_excerpt_play(&checker->excerpt, checker->moment.time, checker->error));
    return swvi_check_pose(checker);
}

/* Turns the excerpt to the animation, unless not even one pose is affordable. */
static swv_status afford_samples(size_t *count, swvi_checker *checker, size_t key_count)
{
    const swv_animation *animation = checker->moment.animation;
    swvi_excerpt *excerpt = &checker->excerpt;
    const size_t earned = WORK_PER_KEY * key_count;
    const size_t work = earned < checker->work_left ? earned : checker->work_left;
    checker->work_left -= work;
    SWVI_TRY(swvi_excerpt_choose(excerpt, NULL, checker->error));
    if (checker->base_samples == 0 && !swvi_reach_find(&excerpt->reach, animation, work))
        return SWV_OK;
    SWVI_TRY(swvi_excerpt_choose(excerpt, animation, checker->error));
    *count = checker->base_samples + work / excerpt->reach.found.count;
    return SWV_OK;
}

static swv_status check_keys_and_poses(swvi_checker *checker, swvi_array *own, swvi_array *all)
{
    const swv_animation *animation = checker->moment.animation;
    for (size_t i = 0; i < animation->node_count; i++) {
        if (!swvi_afford_keys(&checker->keys_left, animation, &animation->nodes[i])) {
            checker->thinned = true;
            continue;
        }
        SWVI_TRY(check_own_keys(checker, own, &animation->nodes[i]));
        for (size_t key = 0; key < own->count; key++)
            SWVI_TRY(swvi_key_times_add(all, time_at(own, key), false));
    }
    size_t affordable = 0;
    SWVI_TRY(afford_samples(&affordable, checker, all->count));
    SWVI_TRY(add_played_times(checker, all, &(swvi_driven){0}));

    const size_t wanted = (all->count - 1) * SAMPLES_PER_KEY + 1;
    const size_t taken = wanted < affordable ? wanted : affordable;
    checker->thinned |= taken < wanted;
    for (size_t i = 0; i < taken; i++) {
        const double step = (double)wanted / (double)taken;
        SWVI_TRY(check_sample(checker, all, (size_t)(((double)i + 0.5) * step)));
    }
    return SWV_OK;
}

static swv_status check_animation(swvi_checker *checker, const swv_animation *animation)
{
    if (animation->node_count == 0)
        return SWV_OK;
    checker->moment = (swvi_moment){.animation = animation};
    swvi_array own = {.heap = checker->scratch.heap, .item_size = sizeof(swvi_key_time)}, all = own;
    const swv_status status = check_keys_and_poses(checker, &own, &all);
    swvi_array_release(&own);
    swvi_array_release(&all);
    return status;
}

swv_status swvi_check_animations(swvi_checker *checker)
{
    const swvi_animations *animations = &checker->scene->animations;
    const uint64_t cost = swvi_reach_total_cost(&checker->excerpt.reach, BASE_WORK).things;
    checker->base_samples = cost > 0 ? (size_t)(BASE_WORK / cost) : 0;
    /* Keys that are shared or repeated earn work only up to this. */
    checker->work_left = BASE_WORK + (size_t)animations->key_count * 2 * WORK_PER_KEY;
    checker->keys_left = animations->most_key_reads;
    for (size_t i = 0; i < animations->count; i++)
        SWVI_TRY(check_animation(checker, &animations->items[i]));
    return SWV_OK;
}
