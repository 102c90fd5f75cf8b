/* Translating, turning and scaling nodes. The core's operation changes the stored pose, and the
 * same change, as a matrix, goes to the node's keys. */
#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/edit/restate.h"

/* A turn that is further than this from a rigid one gets a note. */
static const double RIGID_ENOUGH = 1e-4;

static bool is_even(swv_vec3_d v)
{
    return v.x == v.y && v.y == v.z;
}

/* linear, placed so that it takes one point to another. */
static swv_mat4_d taking(swv_mat4_d linear, swv_vec3_d from, swv_vec3_d to)
{
    return with_translation(linear,
                            swv_vec3_sub_d(to, swv_mat4_transform_direction_d(&linear, from)));
}

/* Changes the chain if there is one, and the TRS in any case. */
static swv_status operate(swv_trs_d *trs, swv_pivot_chain_d *chain, double *residual,
                          const swv_mat4_d *above, const swv_edit *edit)
{
    const swv_vec3_d v = edit->vector;
    swv_vec3_d *scale = chain ? &chain->scaling : &trs->scale;
    if (edit->kind == SWV_EDIT_TRANSLATE)
        SWVI_TRY(chain ? swv_pivot_chain_translate_d(chain, above, v, 1, edit->space)
                       : swv_trs_translate_d(trs, above, v, 1, edit->space));
    else if (edit->kind == SWV_EDIT_ROTATE)
        SWVI_TRY(chain
                     ? swv_pivot_chain_rotate_d(chain, above, v, edit->angle, edit->space, residual)
                     : swv_trs_rotate_d(trs, above, v, edit->angle, edit->space, residual));
    else
        *scale = swv_vec3_mul_d(*scale, v);
    if (chain)
        *trs = swv_pivot_chain_to_trs_d(chain);
    return trs_is_finite(trs) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

static swv_status move(swvi_restatement *how, swvi_editor *editor)
{
    const swv_edit *edit = editor->edit;
    const swvi_nodes *nodes = &editor->build->scene->nodes;
    const size_t node = (size_t)how->from;
    const swv_mat4_d above = swvi_rest_world(editor, how->top);
    const swv_trs_d old = swvi_node_local_at(editor->old, node, (swvi_moment){0});
    swv_pivot_chain_d *chain =
        nodes->forms[node] == SWV_NODE_FORM_CHAIN ? &nodes->chains[node] : NULL;
    swv_trs_d now = old, change = swv_trs_identity_d();
    double residual = 0;
    swv_mat4_d unused;
    if (edit->space == SWV_SPACE_WORLD && edit->kind != SWV_EDIT_SCALE)
        SWVI_TRY(swvi_undo(&unused, &above));
    SWVI_TRY(operate(&now, chain, &residual, &above, edit));
    if (residual > RIGID_ENOUGH)
        swvi_note(&editor->notes, (swv_convert_note){.kind = SWV_CONVERT_INEXACT, .node = -1},
                  "node \"%.*s\": its parent's scale is not uniform, so the turn changes its shape",
                  SWVI_SHOW_STRING(nodes->names[node]));
    if (edit->kind == SWV_EDIT_ROTATE)
        change.rotation = swv_quat_mul_d(now.rotation, swv_quat_conjugate_d(old.rotation));
    if (edit->kind == SWV_EDIT_SCALE)
        how->signs = change.scale = edit->vector;
    const swv_vec3_d pivot = chain ? chain->scaling_pivot : (swv_vec3_d){0, 0, 0};
    if (is_even(change.scale))
        how->before = taking(swv_trs_to_mat4_d(&change), old.translation, now.translation);
    else
        how->after = taking(swv_trs_to_mat4_d(&change), pivot, pivot);
    how->keeps_mode = true;
    how->has_rest = nodes->forms[node] != SWV_NODE_FORM_MATRIX;
    return nodes->forms[node] == SWV_NODE_FORM_TRS ? swvi_build_node_trs(editor->build, node, &now)
                                                   : SWV_OK;
}

/* It may shear the node. */
static swv_status stretch_in_world(swvi_restatement *how, const swvi_editor *editor)
{
    const swv_mat4_d above = swvi_rest_world(editor, how->top),
                     world = swvi_rest_world(editor, how->from);
    const swv_vec3_d pivot = swv_scene_node_chain(editor->old, (size_t)how->from)
                                 ? editor->old->nodes.chains[how->from].scaling_pivot
                                 : (swv_vec3_d){0, 0, 0};
    const swv_vec3_d center = swv_mat4_transform_point_d(&world, pivot);
    swv_mat4_d stretch = taking(scaling_matrix(editor->edit->vector), center, center), undo;
    SWVI_TRY(swvi_undo(&undo, &above));
    stretch = swv_mat4_mul_d(&stretch, &above);
    how->before = swv_mat4_mul_d(&undo, &stretch);
    how->signs = editor->edit->vector;
    return SWV_OK;
}

/* Users will pick the mesh, but a skin follows its bones alone. */
static void note_still_skin(swvi_editor *editor, size_t node)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    const swv_mesh_instance *instance = swv_scene_node_mesh(editor->old, node);
    if (!instance || !instance->skin || instance->skin->joint_count == 0)
        return;
    size_t root = instance->skin->joint_nodes[0];
    for (int32_t above = (int32_t)root; above >= 0; above = nodes->parents[above]) {
        if (editor->is_chosen[above])
            return;
        root = nodes->kinds[above] == SWV_NODE_BONE ? (size_t)above : root;
    }
    SWVI_EDIT_NOTE(
        editor, SWV_CONVERT_LEFT_OUT,
        "node \"%.*s\": its mesh is skinned, and stays with its bones; select \"%.*s\" to move it",
        SWVI_SHOW_STRING(nodes->names[node]), SWVI_SHOW_STRING(nodes->names[root]));
}

swv_status swvi_edit_move(swvi_editor *editor)
{
    const swv_edit *edit = editor->edit;
    const bool stretches =
        edit->kind == SWV_EDIT_SCALE && edit->space == SWV_SPACE_WORLD && !is_even(edit->vector);
    SWVI_TRY(swvi_restate_begin(editor));
    if (edit->space == SWV_SPACE_WORLD)
        SWVI_TRY(swvi_choose_topmost(editor));
    for (size_t node = 0; node < editor->old->nodes.count; node++) {
        if (!editor->is_chosen[node])
            continue;
        swvi_restatement how = swvi_restatement_of(editor->old, node);
        const swv_status status = stretches ? stretch_in_world(&how, editor) : move(&how, editor);
        if (status == SWV_ERR_MEMORY)
            return status;
        if (status != SWV_OK)
            return swvi_refuse_node(
                editor, status, node,
                status == SWV_ERR_SINGULAR
                    ? "its parent has a scale of zero, so it cannot move in world space"
                    : "its transform would overflow");
        note_still_skin(editor, node);
        SWVI_TRY(swvi_restate(editor, &how));
    }
    SWVI_TRY(swvi_restate_end(editor, NULL));
    return edit->kind == SWV_EDIT_SCALE ? swvi_resize_physics(editor) : SWV_OK;
}
