/* Checking a step, and handing it on. */
#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/edit/editor.h"
#include "scene/pose/within.h"
#include "support/options.h"

static swv_status (*const STEPS[])(swvi_editor *) = {
    [SWV_EDIT_TRANSLATE] = swvi_edit_move, [SWV_EDIT_ROTATE] = swvi_edit_move,
    [SWV_EDIT_SCALE] = swvi_edit_move,     [SWV_EDIT_FREEZE] = swvi_edit_freeze,
    [SWV_EDIT_PIVOT] = swvi_edit_pivot,    [SWV_EDIT_PARENT] = swvi_edit_parent,
    [SWV_EDIT_REMOVE] = swvi_edit_remove,  [SWV_EDIT_ADD_CLIPS] = swvi_edit_add_clips,
    [SWV_EDIT_TRIM] = swvi_edit_trim,      [SWV_EDIT_RENAME] = swvi_edit_rename,
    [SWV_EDIT_DROP] = swvi_edit_drop,      [SWV_EDIT_IN_PLACE] = swvi_edit_in_place};

static const char *fault_of(const swv_edit *edit)
{
    const swv_vec3_d v = edit->vector;
    if (edit->kind < SWV_EDIT_TRANSLATE || edit->kind > SWV_EDIT_IN_PLACE)
        return "the step is of no known kind";
    if (edit->space != SWV_SPACE_LOCAL && edit->space != SWV_SPACE_WORLD)
        return "the space is neither local nor world";
    if (edit->pivot < SWV_PIVOT_POINT || edit->pivot > SWV_PIVOT_BOTTOM)
        return "the pivot is of no known kind";
    if (!vec3_is_finite(v) || !isfinite(edit->angle))
        return "a number of the step is not finite";
    if (edit->kind == SWV_EDIT_ROTATE && vec3_largest_magnitude(v) == 0)
        return "the axis of the turn is zero";
    if (edit->kind == SWV_EDIT_SCALE && (v.x == 0 || v.y == 0 || v.z == 0))
        return "a scale of zero would flatten the model for good";
    if (edit->kind == SWV_EDIT_TRIM &&
        !(isfinite(edit->end - edit->start) && edit->start <= edit->end))
        return "the range needs a finite start, and an end that is not before it";
    if (edit->kind == SWV_EDIT_RENAME && (!edit->name || *edit->name == '\0'))
        return "the new name is empty";
    if (edit->kind == SWV_EDIT_ADD_CLIPS)
        return edit->clips ? NULL : "the scene with the clips is NULL";
    return edit->items && edit->item_count > 0 ? NULL : "the step selects nothing";
}

static swv_status choose(swvi_editor *editor)
{
    const swv_edit *edit = editor->edit;
    const bool takes_nodes = edit->kind < SWV_EDIT_ADD_CLIPS;
    const size_t count = takes_nodes ? editor->old->nodes.count : editor->old->animations.count;
    editor->is_chosen = SWVI_ARENA_ZEROED(&editor->build->scratch, bool, count);
    if (!editor->is_chosen)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; edit->kind != SWV_EDIT_ADD_CLIPS && i < edit->item_count; i++) {
        if (edit->items[i] >= count)
            return swvi_fail(&editor->build->report, SWV_ERR_INDEX, NULL,
                             "there is no %s %zu; the scene has %zu",
                             takes_nodes ? "node" : "animation", edit->items[i], count);
        editor->is_chosen[edit->items[i]] = true;
    }
    return SWV_OK;
}

swv_status swvi_choose_topmost(swvi_editor *editor)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    bool *is_below = SWVI_ARENA_NEW(&editor->build->scratch, bool, nodes->count);
    for (size_t node = 0; is_below && node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        is_below[node] = parent >= 0 && (is_below[parent] || editor->is_chosen[parent]);
        editor->is_chosen[node] &= !is_below[node];
    }
    return is_below ? SWV_OK : SWV_ERR_MEMORY;
}

swv_mat4_d swvi_rest_world(const swvi_editor *editor, int32_t node)
{
    return node < 0 ? with_translation(swv_mat4_identity_d(), editor->old->offset)
                    : swv_pose_world(editor->rest)[node];
}

static swv_status run(swvi_editor *editor, swvi_edit_step *step)
{
    swvi_build *build = editor->build;
    const swv_edit *edit = editor->edit;
    swv_pose *rest = NULL;
    editor->matrices = (swvi_array){.heap = build->scratch.heap, .item_size = sizeof(swv_mat4_d)};
    editor->transforms = (swvi_array){.heap = build->scratch.heap, .item_size = sizeof(swv_trs_d)};
    SWVI_TRY(choose(editor));
    SWVI_TRY(swvi_pose_within(&rest, &build->scratch, editor->old));
    SWVI_TRY(swv_pose_evaluate(rest, build->report.error));
    editor->rest = rest;
    SWVI_TRY(swvi_paths_begin(&editor->paths, build,
                              edit->kind == SWV_EDIT_ADD_CLIPS ? edit->clips : editor->old,
                              edit->progress));
    for (size_t node = 0; edit->new_nodes && node < editor->old->nodes.count; node++)
        edit->new_nodes[node] = (int32_t)node;
    return step(editor);
}

swv_status swvi_edit_apply(swv_scene **out, const swv_scene *scene, const swv_edit *edit,
                           swvi_edit_step *step, void *user, swv_error *error)
{
    swvi_build build;
    swvi_editor editor = {&build,       scene,
                          edit,         .notes = {scene, .observer = edit->report},
                          .user = user, .new_nodes = edit->new_nodes};
    swv_status status = swvi_build_begin(&build, scene, NULL, error);
    if (status == SWV_OK)
        status = run(&editor, step);
    if (status == SWV_OK)
        swvi_notes_send(&editor.notes);
    swvi_paths_release(&editor.paths);
    swvi_array_release(&editor.matrices);
    swvi_array_release(&editor.transforms);
    return swvi_build_end(out, &build, status);
}

swv_status swv_scene_edit(swv_scene **out, const swv_scene *scene, const swv_edit *edit,
                          swv_error *error)
{
    swvi_report report = {.error = error};
    if (!out || !scene || !edit)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL,
                         "the output, the scene or the step is NULL");
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&report, swv_edit, edit));
    if (fault_of(edit))
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "%s", fault_of(edit));
    SWVI_TRY(swvi_check_timing(&edit->timing, &report));
    return swvi_edit_apply(out, scene, edit, STEPS[edit->kind], NULL, error);
}
