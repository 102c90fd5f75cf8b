#include "scene/convert_plan.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <swivel/compare.h>
#include <swivel/quat.h>

#include "math/in_double.h"
#include "scene/convert_parts.h"
#include "scene/options.h"
#include "scene/within.h"
#include "text/number.h"

/* An error of this part of the tolerance is let pass, as several may add up along a chain. */
static const double NEGLIGIBLE_SHARE = 0.125, MOST_NEGLIGIBLE = 0.01;
/* Floats round by 1e-7 at each node of a chain, so more keys than this asks for gain nothing. */
static const double FINEST_RELATIVE_TOLERANCE = 1e-6;

static void send_note(const swvi_plan *plan, swv_convert_note note, const char *text)
{
    const swv_convert_report observer = plan->options.report;
    if (!observer.note)
        return;
    swv_error line = {0};
    swvi_report report = {.error = &line};
    if (note.node < 0)
        (void)swvi_fail(&report, SWV_OK, NULL, "%s", text);
    else
        (void)swvi_fail(&report, SWV_OK, NULL, "node \"%.*s\": %s",
                        SWVI_SHOW_STRING(plan->scene->nodes.names[note.node]), text);
    note.message = line.message;
    observer.note(observer.user, &note);
}

void swvi_plan_note(const swvi_plan *plan, swv_convert_note_kind kind, int32_t node,
                    const char *format, ...)
{
    char text[SWV_ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    send_note(plan, (swv_convert_note){.kind = kind, .node = node}, text);
}

void swvi_plan_report_inexact(const swvi_plan *plan, swv_convert_note note, const char *cause,
                              const char *effect)
{
    char error[SWVI_NUMBER_SIZE], time[SWVI_NUMBER_SIZE], when[160] = "";
    char text[SWV_ERROR_MESSAGE_SIZE];
    swvi_format_rounded(error, 100 * note.error, 3);
    swvi_format_rounded(time, note.time, 6);
    if (note.animation)
        (void)snprintf(when, sizeof when, " at %s s of animation \"%.*s\"", time,
                       SWVI_SHOW_STRING(note.animation->name));
    (void)snprintf(text, sizeof text, "%s: off by %s%%%s%s", cause, error, when, effect);
    send_note(plan, note, text);
}

static swv_quat_d map_rotation(const swvi_key_map *map, swv_quat_d q)
{
    return swv_quat_mul_d(swv_quat_mul_d(map->before, q), map->after);
}

swv_trs_d swvi_key_map_trs(const swvi_key_map *map, const swv_trs_d *trs)
{
    return (swv_trs_d){swv_mat4_transform_direction_d(&map->translation, trs->translation),
                       map_rotation(map, trs->rotation),
                       swv_mat4_transform_direction_d(&map->scale, trs->scale)};
}

void swvi_key_map_apply(double *value, const swvi_key_map *map, swv_track_kind kind)
{
    if (kind == SWV_TRACK_ROTATION) {
        const swv_quat_d q = map_rotation(map, quat_at(value));
        memcpy(value, &q, sizeof q);
        return;
    }
    const swv_vec3_d v = swv_mat4_transform_direction_d(
        kind == SWV_TRACK_SCALE ? &map->scale : &map->translation, vec3_at(value));
    memcpy(value, &v, sizeof v);
}

void swvi_plan_map_key(double *value, const swvi_plan *plan, size_t node, swv_track_kind kind)
{
    if (kind == SWV_TRACK_ROTATION) {
        const swv_quat_d q = swv_reframe_quat_d(quat_at(value), &plan->change);
        memcpy(value, &q, sizeof q);
    } else {
        swv_vec3_d v = {value[0], value[1], value[2]};
        v = kind == SWV_TRACK_SCALE ? swv_reframe_scale_d(v, &plan->change)
                                    : swv_reframe_point_d(v, &plan->change);
        memcpy(value, &v, sizeof v);
    }
    swvi_key_map_apply(value, &plan->nodes[node].keys, kind);
}

swv_status swvi_plan_pose_stored(const swvi_planner *planner)
{
    const swv_pose_options options = {.frame = planner->plan->options.frame};
    return swv_pose_evaluate_with(planner->pose, &options, planner->plan->report.error);
}

static swv_status take_options(swvi_plan *plan, const swv_convert_options *given)
{
    swv_convert_options *options = &plan->options;
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&plan->report, swv_convert_options, given));
    if (given)
        *options = *given;
    if (options->format != 0 && options->format != SWV_FORMAT_GLTF_BINARY &&
        options->format != SWV_FORMAT_GLTF_TEXT)
        return swvi_fail(&plan->report, SWV_ERR_ARGUMENT, NULL, "the format is not one of glTF's");
    if (!isfinite(options->tolerance) || options->tolerance < 0)
        return swvi_fail(&plan->report, SWV_ERR_ARGUMENT, NULL,
                         "the tolerance is not a positive number");
    options->frame = swv_frame_or(options->frame, frame_y_up(1));
    const swv_status status =
        swv_frame_change_between(&plan->change, plan->scene->frame, options->frame);
    if (status != SWV_OK)
        return swvi_fail(&plan->report, status, NULL, "cannot change to that frame: %s",
                         swv_status_text(status));
    return SWV_OK;
}

/* Posing every mesh takes a while, so the size is measured only where it is needed. */
static swv_status take_tolerance(swvi_planner *planner)
{
    swvi_plan *plan = planner->plan;
    const double given = plan->options.tolerance;
    double size = 1;
    if (given > 0 || swvi_plan_bakes_keys(plan))
        SWVI_TRY(swvi_scene_rough_size_within(&size, &plan->heap, plan->scene, plan->report.error));
    const double asked = given > 0 ? given / size : SWV_DEFAULT_RELATIVE_TOLERANCE;
    plan->relative_tolerance = fmax(asked, FINEST_RELATIVE_TOLERANCE);
    planner->raised_tolerance =
        asked < plan->relative_tolerance ? plan->relative_tolerance * size : 0;
    planner->size = swv_reframe_length_d(size, &plan->change);
    planner->negligible = fmin(NEGLIGIBLE_SHARE * plan->relative_tolerance, MOST_NEGLIGIBLE);
    return SWV_OK;
}

static bool keeps_every_number(const swvi_plan *plan)
{
    for (size_t i = 0; i < plan->scene->nodes.count; i++)
        if (!plan->scene->source.content.data || !plan->nodes[i].unchanged)
            return false;
    return true;
}

static void report_raised_tolerance(const swvi_planner *planner)
{
    const swvi_plan *plan = planner->plan;
    if (planner->raised_tolerance == 0 || keeps_every_number(plan))
        return;
    char used[SWVI_NUMBER_SIZE];
    swvi_format_rounded(used, planner->raised_tolerance, 3);
    swvi_plan_note(plan, SWV_CONVERT_INEXACT, -1,
                   "the tolerance is finer than glTF's floats can keep to; %s is used instead",
                   used);
}

static swv_status run_steps(swvi_planner *planner)
{
    swvi_plan *plan = planner->plan;
    const size_t count = plan->scene->nodes.count;
    plan->nodes = SWVI_ARENA_NEW(&plan->arena, swvi_plan_node, count);
    planner->facts = SWVI_ARENA_NEW(&planner->scratch, swvi_node_facts, count);
    if (!plan->nodes || !planner->facts)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_pose_within(&planner->pose, &planner->scratch, plan->scene));
    SWVI_TRY(take_tolerance(planner));
    SWVI_TRY(swvi_plan_survey(planner));
    SWVI_TRY(swvi_plan_place_nodes(planner));
    report_raised_tolerance(planner);
    return swvi_plan_finish_tracks(planner);
}

swv_status swvi_plan_make(swvi_plan *plan, const swv_scene *scene,
                          const swv_convert_options *options, swv_error *error)
{
    /* A copy of the heap goes on from the scene's count, which threads could not share. */
    *plan = (swvi_plan){.scene = scene,
                        .report = {.error = error},
                        .heap = scene->heap,
                        .arena = {.heap = &plan->heap}};
    SWVI_TRY(take_options(plan, options));
    swvi_planner planner = {.plan = plan, .scratch = {.heap = &plan->heap}};
    const swv_status status = run_steps(&planner);
    swvi_arena_release(&planner.scratch);
    return status;
}

void swvi_plan_release(swvi_plan *plan)
{
    swvi_arena_release(&plan->arena);
}
