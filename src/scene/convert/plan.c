#include "scene/convert/plan.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include <swivel/quat.h>

#include "math/frame/y_up.h"
#include "math/vector/packed.h"
#include "support/options.h"
#include "support/text/number.h"

/* Floats round by 1e-7 at each node of a chain. */
static const double FINEST_RELATIVE_TOLERANCE = 1e-6;

void swvi_plan_note(const swvi_plan *plan, swv_convert_note_kind kind, int32_t node,
                    const char *format, ...)
{
    const swv_convert_note note = {.kind = kind,
                                   .node = node < 0 ? -1 : (int32_t)plan->plain.source_of[node]};
    va_list arguments;
    va_start(arguments, format);
    swvi_note_with(plan->notes, note, format, arguments);
    va_end(arguments);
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

void swvi_plan_map_key(double *value, const swvi_plan *plan, size_t node, swv_track_kind kind)
{
    const swvi_key_map *map = &plan->nodes[node].keys;
    swvi_reframe_key(value, kind, &plan->change);
    if (kind == SWV_TRACK_ROTATION) {
        const swv_quat_d q = map_rotation(map, quat_at(value));
        memcpy(value, &q, sizeof q);
        return;
    }
    const swv_vec3_d v = swv_mat4_transform_direction_d(
        kind == SWV_TRACK_SCALE ? &map->scale : &map->translation, vec3_at(value));
    memcpy(value, &v, sizeof v);
}

static swv_status take_options(swvi_plan *plan, const swv_scene *scene,
                               const swv_convert_options *given)
{
    swv_convert_options *options = &plan->options;
    SWVI_TRY(SWVI_COPY_OPTIONS(options, &plan->report, swv_convert_options, given, timing));
    SWVI_TRY(swvi_check_timing(&options->timing, &plan->report));
    if (options->format != 0 && options->format != SWV_FORMAT_GLTF_BINARY &&
        options->format != SWV_FORMAT_GLTF_TEXT)
        return swvi_fail(&plan->report, SWV_ERR_ARGUMENT, NULL, "the format is not one of glTF's");
    if (!isfinite(options->tolerance) || options->tolerance < 0)
        return swvi_fail(&plan->report, SWV_ERR_ARGUMENT, NULL,
                         "the tolerance is not a positive number");
    options->frame = swv_frame_or(options->frame, frame_y_up(1));
    const swv_status status = swv_frame_change_between(&plan->change, scene->frame, options->frame);
    if (status != SWV_OK)
        return swvi_fail(&plan->report, status, NULL, "cannot change to that frame: %s",
                         swv_status_text(status));
    return SWV_OK;
}

static bool keeps_every_number(const swvi_plan *plan)
{
    for (size_t i = 0; i < plan->scene->nodes.count; i++)
        if (plan->plain.has_baked_keys || !plan->nodes[i].unchanged)
            return false;
    return true;
}

static void note_fine_tolerance(const swvi_plan *plan)
{
    const double finest = FINEST_RELATIVE_TOLERANCE * plan->plain.largest_size;
    if (plan->options.tolerance == 0 || plan->options.tolerance >= finest ||
        keeps_every_number(plan))
        return;
    char text[SWVI_NUMBER_SIZE];
    swvi_format_rounded(text, finest, 3);
    swvi_plan_note(plan, SWV_CONVERT_INEXACT, -1,
                   "the tolerance is finer than glTF's floats can keep to, which is about %s here",
                   text);
}

swv_status swvi_plan_make(swvi_plan *plan, const swv_scene *scene,
                          const swv_convert_options *options, swv_error *error)
{
    /* A copy of the heap goes on from the scene's count, which threads could not share. */
    *plan = (swvi_plan){.scene = &plan->plain.scene,
                        .report = {.error = error},
                        .heap = scene->heap,
                        .arena = {.heap = &plan->heap}};
    SWVI_TRY(take_options(plan, scene, options));
    plan->notes = SWVI_ARENA_ZEROED(&plan->arena, swvi_notes, 1);
    if (!plan->notes)
        return SWV_ERR_MEMORY;
    plan->notes->scene = scene;
    plan->notes->observer = plan->options.report;
    SWVI_TRY(swvi_plain_make(&plan->plain, &plan->arena, scene, &plan->options, plan->notes,
                             &plan->report));
    SWVI_TRY(swvi_plan_place_nodes(plan));
    note_fine_tolerance(plan);
    return SWV_OK;
}

void swvi_plan_release(swvi_plan *plan)
{
    if (plan->notes)
        swvi_notes_send(plan->notes);
    swvi_arena_release(&plan->arena);
}
