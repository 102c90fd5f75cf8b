/* Baked keys as glTF takes them: floats, at strictly rising times from 0 up. */
#include <float.h>
#include <math.h>
#include <string.h>

#include <swivel/vec3.h>

#include "math/in_double.h"
#include "scene/convert_parts.h"

enum { WIDEST_VALUE = 4 };
/* The key fitter ends a jump within this part of the track's latest time. */
static const double JUMP_WIDTH = 1e-13;
/* In seconds. Near time 0, neighbouring floats are too close to divide by. */
static const float SHORTEST_SPAN = 1e-9F;

/* Rounds down, so that a jump has happened by the time that the source gives for it. A jump just
 * after a time that float can hold stays after it. */
static float key_time(double time, double jump_width)
{
    float below = (float)time;
    if ((double)below > time)
        below = nextafterf(below, 0);
    const double lost = time - (double)below;
    return lost > 0 && lost < jump_width ? nextafterf(below, INFINITY) : below;
}

/* Keys that rounding has brought together move earlier, or else later where 0 is in the way. */
static void separate(float *times, size_t count)
{
    for (size_t i = count - 1; i-- > 0;)
        times[i] = fminf(times[i], nextafterf(times[i + 1], 0));
    for (size_t i = 1; i < count; i++)
        times[i] = fmaxf(times[i],
                         fmaxf(nextafterf(times[i - 1], INFINITY), times[i - 1] + SHORTEST_SPAN));
}

/* Keys this close are one instant to float. */
static double time_blur(double time)
{
    enum { MOST_ROUNDINGS = 8 };
    return MOST_ROUNDINGS * (double)FLT_EPSILON * fmax(time, 1);
}

bool swvi_plan_is_crowded(const swv_track_f *copy, const swv_track_d *baked, double delay)
{
    for (size_t i = 0; i < copy->count; i++) {
        const double time = baked->times[i] + delay;
        if (time - (double)copy->times[i] > time_blur(time))
            return true;
    }
    return false;
}

swv_vec3_d swvi_plan_cut_corner(const swv_track_f *copy, const swv_track_d *path, size_t key,
                                double delay)
{
    const double *times = path->times, time = times[key] + delay;
    if (path->stepped || key == 0 || key + 1 == path->count ||
        fmin(times[key] - times[key - 1], times[key + 1] - times[key]) <= time_blur(time))
        return (swv_vec3_d){0};
    const double start = (double)copy->times[key];
    const double part = (time - start) / ((double)copy->times[key + 1] - start);
    const float *v = copy->values + 3 * key;
    const swv_vec3_d from = {(double)v[0], (double)v[1], (double)v[2]},
                     to = {(double)v[3], (double)v[4], (double)v[5]};
    return swv_vec3_sub_d(swv_vec3_lerp_d(from, to, part), vec3_at(path->values + 3 * key));
}

/* A key that rounding has moved back takes the value that belongs to its new time, if that is at
 * most `reach` before its own. */
static void copy_value(float *out, const swv_track_d *baked, size_t key, double time, double reach)
{
    const size_t width = swv_track_width(baked->kind);
    double value[WIDEST_VALUE] = {0};
    memcpy(value, baked->values + key * width, width * sizeof *value);
    const bool is_inner = key > 0 && key + 1 < baked->count;
    if (!baked->stepped && is_inner && time > baked->times[key] - reach && time < baked->times[key])
        swv_track_evaluate_d(value, baked, time);
    for (size_t i = 0; i < width; i++)
        out[i] = (float)value[i];
}

swv_status swvi_plan_copy_track(swv_track_f *out, swvi_plan *plan, const swv_track_d *baked,
                                double delay)
{
    const size_t count = baked->count, width = swv_track_width(baked->kind);
    *out = (swv_track_f){SWVI_ARENA_NEW(&plan->arena, float, count + 1),
                         SWVI_ARENA_NEW(&plan->arena, float, (count + 1) * width), count,
                         baked->kind, baked->stepped};
    if (!out->times || !out->values)
        return SWV_ERR_MEMORY;
    const double jump_width = JUMP_WIDTH * (fabs(baked->times[count - 1]) + delay);
    for (size_t i = 0; i < count; i++)
        out->times[i] = key_time(fmax(0, baked->times[i] + delay), jump_width);
    separate(out->times, count);
    /* Only a key's own span is safe, as the end of a jump must keep its value. Crowded keys have
     * moved much further, and would start their motion early. */
    const bool crowded = swvi_plan_is_crowded(out, baked, delay);
    for (size_t i = 0; i < count; i++) {
        const double span = i > 0 ? baked->times[i] - baked->times[i - 1] - jump_width : 0;
        copy_value(out->values + i * width, baked, i, (double)out->times[i] - delay,
                   crowded && span > 0 ? HUGE_VAL : span);
    }
    return SWV_OK;
}

static void map_track(swv_track_f *keys, const swvi_key_map *map)
{
    const size_t width = swv_track_width(keys->kind);
    for (float *key = keys->values; key < keys->values + keys->count * width; key += width) {
        double value[WIDEST_VALUE] = {0};
        for (size_t i = 0; i < width; i++)
            value[i] = (double)key[i];
        swvi_key_map_apply(value, map, keys->kind);
        for (size_t i = 0; i < width; i++)
            key[i] = (float)value[i];
    }
}

static swv_status check_finite(swvi_plan *plan, const swv_track_f *keys, const char *what,
                               const char *name)
{
    bool finite = isfinite(keys->times[keys->count - 1]);
    for (size_t i = 0; i < keys->count * swv_track_width(keys->kind); i++)
        finite = finite && isfinite(keys->values[i]);
    return finite ? SWV_OK
                  : swvi_fail(&plan->report, SWV_ERR_NOT_FINITE, NULL,
                              "%s \"%.*s\": a key is too large for glTF's floats", what,
                              SWVI_SHOW_STRING(name));
}

/* glTF has no animation without a track, so the first node is told to stay where it is. */
static swv_status add_still_track(swvi_plan *plan, swvi_plan_animation *animation)
{
    const swv_vec3_d at = plan->nodes[0].local.translation;
    double time = animation->source->start, value[] = {at.x, at.y, at.z};
    const swv_track_d still = {&time, value, 1, SWV_TRACK_TRANSLATION, false};
    animation->tracks = SWVI_ARENA_NEW(&plan->arena, swvi_plan_track, 1);
    if (!animation->tracks)
        return SWV_ERR_MEMORY;
    animation->track_count = 1;
    animation->tracks->target = 0;
    return swvi_plan_copy_track(&animation->tracks->keys, plan, &still, animation->delay);
}

/* A glTF animation lasts until its last key. */
static void hold_until(swv_track_f *keys, float end)
{
    const size_t width = swv_track_width(keys->kind);
    if (keys->times[keys->count - 1] >= end)
        return;
    float *next = keys->values + keys->count * width;
    memcpy(next, next - width, width * sizeof *next);
    keys->times[keys->count++] = end;
}

static swv_status finish_animation(swvi_plan *plan, swvi_plan_animation *animation)
{
    const swv_scene *scene = plan->scene;
    for (size_t i = 0; i < animation->track_count; i++) {
        swvi_plan_track *track = &animation->tracks[i];
        map_track(&track->keys, &plan->nodes[track->target].keys);
        SWVI_TRY(check_finite(plan, &track->keys, "node", scene->nodes.names[track->target]));
    }
    for (size_t i = 0; i < animation->weight_count; i++) {
        const swvi_plan_track *track = &animation->weights[i];
        SWVI_TRY(check_finite(plan, &track->keys, "blend channel",
                              scene->blend_channels.names[track->target]));
    }
    if (scene->nodes.count == 0)
        return SWV_OK;
    if (animation->track_count == 0)
        SWVI_TRY(add_still_track(plan, animation));
    hold_until(
        &animation->tracks->keys,
        key_time(fmin(fmax(0, animation->source->end + animation->delay), (double)FLT_MAX), 0));
    return SWV_OK;
}

swv_status swvi_plan_finish_tracks(const swvi_planner *planner)
{
    swvi_plan *plan = planner->plan;
    for (size_t i = 0; i < plan->animation_count; i++)
        SWVI_TRY(finish_animation(plan, &plan->animations[i]));
    return SWV_OK;
}
