#include <math.h>

#include "scene/compare/state.h"
#include "scene/pose/within.h"
#include "support/options.h"
#include "support/result.h"

const char *swv_difference_kind_name(swv_difference_kind kind)
{
    static const char *const names[] = {
        "position",  "axes",           "aim",         "vertices",     "winding",  "lone_node",
        "lone_mesh", "lone_animation", "blend_shape", "skin_weights", "collider", "lone_collider",
        "body"};
    return kind >= 0 && (size_t)kind < sizeof names / sizeof *names ? names[kind] : "?";
}

static swv_status prepare(comparer *c)
{
    swv_comparison *result = c->result;
    SWVI_TRY(swvi_scene_size_within(&result->scene_size, c->scratch->heap, c->sides[0].scene,
                                    c->report->error));
    for (compare_side *side = c->sides; side < c->sides + 2; side++)
        SWVI_TRY(swvi_pose_within(&side->pose, c->scratch, side->scene));
    SWVI_TRY(swvi_compare_pose(c, (compare_moment){0}));
    SWVI_TRY(swvi_measure_sizes(&c->sizes, c->scratch, c->sides[0].scene, c->sides[0].pose));
    result->tolerance =
        swvi_compare_tolerance(c, c->sizes.largest > 0 ? c->sizes.largest : c->sizes.metre, 0);
    for (compare_side *side = c->sides; side < c->sides + 2; side++) {
        SWVI_TRY(
            swv_frame_change_between(&side->change, side->scene->frame, c->sides[0].scene->frame));
        SWVI_TRY(swvi_compare_prepare_meshes(c, side));
    }
    SWVI_TRY(swvi_compare_pair(c));
    return swvi_compare_prepare_nodes(c);
}

static swv_status keep_differences(const comparer *c)
{
    swvi_arena *arena = swvi_result_arena(c->result);
    const size_t count = c->differences.count;
    swv_difference *items = SWVI_ARENA_NEW(arena, swv_difference, count);
    const swv_difference **pointers = SWVI_ARENA_NEW(arena, const swv_difference *, count);
    if (!items || !pointers)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        items[i] = ((const swv_difference *)c->differences.items)[i];
        pointers[i] = &items[i];
    }
    c->result->difference_count = count;
    c->result->differences = pointers;
    c->result->only_axes_differ = count > 0 && !c->more_than_axes;
    return SWV_OK;
}

static swv_status compare(comparer *c)
{
    SWVI_TRY(prepare(c));
    c->progress.total = 1 + swvi_compare_animation_work(c);
    swvi_compare_nodes(c);
    SWVI_TRY(swvi_compare_meshes(c, true));
    SWVI_TRY(swvi_compare_colliders(c));
    SWVI_TRY(swvi_compare_deformers(c));
    SWVI_TRY(swvi_compare_animations(c));
    SWVI_TRY(swvi_compare_list(c));
    SWVI_TRY(swvi_compare_find_causes(c));
    SWVI_TRY(keep_differences(c));
    return swvi_progress_add(&c->progress, c->progress.total - c->progress.done, c->report);
}

swv_status swv_scene_compare(swv_comparison **out, const swv_scene *a, const swv_scene *b,
                             const swv_compare_options *options, swv_error *error)
{
    static const swv_compare_options defaults = {0};
    swvi_report report = {.error = error};
    if (!options)
        options = &defaults;
    if (!out || !a || !b)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "two scenes and an output are needed");
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&report, swv_compare_options, options));
    if (!isfinite(options->tolerance) || options->tolerance < 0)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL,
                         "the tolerance is negative or not finite");

    swvi_heap heap = a->heap; /* a copy, as other threads may be reading the scene */
    swvi_arena scratch = {.heap = &heap};
    comparer c = {.sides = {{.scene = a}, {.scene = b}},
                  .differences = {.heap = &heap, .item_size = sizeof(swv_difference)},
                  .result = SWVI_RESULT_NEW(&heap, swv_comparison),
                  .distance = options->tolerance,
                  .scratch = &scratch,
                  .report = &report,
                  .progress.observer = options->progress};
    const swv_status status = c.result ? compare(&c) : SWV_ERR_MEMORY;
    for (int side = 0; side < 2; side++) {
        swvi_mesh_walk_end(&c.sides[side].walk, SWV_OK);
        swvi_excerpt_release(&c.sides[side].excerpt);
    }
    swvi_array_release(&c.differences);
    swvi_arena_release(&scratch);
    SWVI_TRY(swvi_result_finish(c.result, status, &heap, &report));
    *out = swvi_result_detach(c.result);
    return SWV_OK;
}

void swv_comparison_free(swv_comparison *comparison)
{
    swvi_result_free(comparison);
}
