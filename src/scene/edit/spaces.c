/* The steps that move nothing in the world: they change a node's space, or its parent. */
#include <swivel/scene_bake.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "mesh/box.h"
#include "scene/edit/restate.h"
#include "scene/mesh/walk.h"

/* By node: the matrix from its old space to its new one, or NULL. */
typedef const swv_mat4_d **space_list;

static swv_status set_space(space_list spaces, swvi_editor *editor, size_t node,
                            const swv_mat4_d *space)
{
    const swv_scene *scene = editor->old;
    const swv_node_kind kind = scene->nodes.kinds[node];
    if (!is_identity(space) &&
        (kind == SWV_NODE_CAMERA || kind == SWV_NODE_LIGHT || swv_scene_node_camera(scene, node) ||
         swv_scene_node_light(scene, node) != SWV_LIGHT_NONE))
        return swvi_refuse_node(editor, SWV_ERR_UNSUPPORTED, node,
                                "a camera or light has no points to take its transform, and would "
                                "move; leave it out of the selection");
    if (!is_identity(space) && (scene->nodes.flags[node] & SWVI_PINNED)) {
        swvi_note(
            &editor->notes, (swv_convert_note){.kind = SWV_CONVERT_LEFT_OUT, .node = (int32_t)node},
            "it keeps its transform, as data that Swivel does not model may depend on its space");
        return SWV_OK;
    }
    for (size_t a = 0; scene->nodes.geometric && a < scene->animations.count; a++)
        if (swvi_sets_geometry(swvi_animation_find_node(&scene->animations.items[a], node)))
            return swvi_refuse_node(editor, SWV_ERR_UNSUPPORTED, node,
                                    "its geometric transform is animated; convert the file first");
    editor->changes[node] |= SWVI_CHANGED_WITHIN;
    spaces[node] = SWVI_ARENA_COPY(&editor->build->scratch, swv_mat4_d, space, 1);
    return spaces[node] ? SWV_OK : SWV_ERR_MEMORY;
}

/* A local matrix L becomes the parent's space * L * the inverse of the node's own. */
static swv_status change_spaces(swvi_editor *editor, space_list spaces)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    const swv_trs_d identity = swv_trs_identity_d();
    for (size_t node = 0; node < nodes->count; node++) {
        swvi_restatement how = swvi_restatement_of(editor->old, node);
        if (how.top >= 0 && spaces[how.top])
            how.before = *spaces[how.top];
        if (spaces[node] && swvi_undo(&how.after, spaces[node]) != SWV_OK)
            return swvi_refuse_node(editor, SWV_ERR_SINGULAR, node,
                                    "it has a scale of zero, which cannot be frozen");
        how.has_rest = spaces[node] && editor->edit->kind == SWV_EDIT_FREEZE;
        if (how.has_rest)
            SWVI_TRY(swvi_build_node_trs(editor->build, node, &identity));
        if (spaces[node] || !is_identity(&how.before))
            SWVI_TRY(swvi_restate(editor, &how));
    }
    return swvi_restate_end(editor, spaces);
}

/* The viewport cameras of a file's editor are never written. */
static bool is_chosen(const swvi_editor *editor, size_t node)
{
    return editor->is_chosen[node] && editor->old->nodes.roles[node] != SWVI_ROLE_VIEWPORT;
}

swv_status swvi_edit_freeze(swvi_editor *editor)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    space_list spaces =
        SWVI_ARENA_ZEROED(&editor->build->scratch, const swv_mat4_d *, nodes->count);
    SWVI_TRY(spaces ? swvi_restate_begin(editor) : SWV_ERR_MEMORY);
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        if (!is_chosen(editor, node))
            continue;
        swv_mat4_d space =
            swvi_path_matrix(&editor->paths, parent, (int32_t)node, (swvi_moment){0});
        if (parent >= 0 && spaces[parent])
            space = swv_mat4_mul_d(spaces[parent], &space);
        SWVI_TRY(set_space(spaces, editor, node, &space));
    }
    return change_spaces(editor, spaces);
}

/* By node: the box of its own mesh or, with none, of all the meshes below it. */
static swv_status find_boxes(swv_bounds_d **out, const swvi_editor *editor)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    swvi_arena *scratch = &editor->build->scratch;
    swv_mesh_extent *extents = SWVI_ARENA_NEW(scratch, swv_mesh_extent, nodes->count);
    swv_bounds_d *boxes = *out = SWVI_ARENA_NEW(scratch, swv_bounds_d, nodes->count);
    if (!extents || !boxes)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_extents_within(extents, scratch->heap, editor->old, editor->rest,
                                 editor->build->report.error));
    for (size_t node = 0; node < nodes->count; node++)
        boxes[node] = bounds_empty();
    for (size_t node = nodes->count; node-- > 0;) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(editor->old, node);
        const swv_bounds_d own = {extents[node].min, extents[node].max};
        const bool has_points = instance && instance->mesh->point_count > 0;
        if (has_points)
            bounds_join(&boxes[node], &own);
        if (nodes->parents[node] >= 0)
            bounds_join(&boxes[nodes->parents[node]], &boxes[node]);
        if (has_points)
            boxes[node] = own;
    }
    return SWV_OK;
}

/* In the node's own space. */
static swv_status find_pivot(swv_vec3_d *out, const swvi_editor *editor, size_t node,
                             const swv_bounds_d *box)
{
    *out = editor->edit->vector;
    if (!box && editor->edit->space == SWV_SPACE_LOCAL)
        return SWV_OK;
    if (box && bounds_is_empty(box))
        return swvi_refuse_node(editor, SWV_ERR_NOT_FOUND, node,
                                "there is no mesh on or below it to find the pivot in");
    if (box)
        *out = swv_vec3_scale_d(swv_vec3_add_d(box->min, box->max), 0.5);
    if (box && editor->edit->pivot == SWV_PIVOT_BOTTOM)
        *out = swv_vec3_sub_d(
            *out, swv_vec3_mul_d(swv_vec3_sub_d(box->max, *out), swvi_up_of(editor->old)));
    swv_mat4_d undo;
    if (swvi_undo(&undo, &swv_pose_world(editor->rest)[node]) != SWV_OK)
        return swvi_refuse_node(
            editor, SWV_ERR_SINGULAR, node,
            "it has a scale of zero, so no point of the world lies in its space");
    *out = swv_mat4_transform_point_d(&undo, *out);
    return vec3_is_finite(*out)
               ? SWV_OK
               : swvi_refuse_node(editor, SWV_ERR_NOT_FINITE, node, "its pivot overflows");
}

swv_status swvi_edit_pivot(swvi_editor *editor)
{
    const size_t count = editor->old->nodes.count;
    space_list spaces = SWVI_ARENA_ZEROED(&editor->build->scratch, const swv_mat4_d *, count);
    swv_bounds_d *boxes = NULL;
    SWVI_TRY(spaces ? swvi_restate_begin(editor) : SWV_ERR_MEMORY);
    if (editor->edit->pivot != SWV_PIVOT_POINT)
        SWVI_TRY(find_boxes(&boxes, editor));
    for (size_t node = 0; node < count; node++) {
        swv_vec3_d pivot;
        if (!is_chosen(editor, node))
            continue;
        SWVI_TRY(find_pivot(&pivot, editor, node, boxes ? &boxes[node] : NULL));
        const swv_mat4_d space =
            with_translation(swv_mat4_identity_d(), swv_vec3_scale_d(pivot, -1));
        SWVI_TRY(set_space(spaces, editor, node, &space));
    }
    return change_spaces(editor, spaces);
}

/* Parents have lower numbers than their children. -1 is above all. */
static int32_t common_ancestor(const int32_t *parents, int32_t a, int32_t b)
{
    while (a != b) {
        int32_t *lower = a > b ? &a : &b;
        *lower = parents[*lower];
    }
    return a;
}

/* The helpers that the nodes have left behind, unless something else uses them. */
static swv_status remove_idle_helpers(const swvi_editor *editor)
{
    const swv_scene *scene = editor->build->scene;
    const swvi_nodes *nodes = &scene->nodes;
    bool *is_used = SWVI_ARENA_ZEROED(&editor->build->scratch, bool, nodes->count);
    if (!is_used)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < nodes->count; node++) {
        const swv_scene_skin *skin = nodes->instances ? nodes->instances[node].skin : NULL;
        for (size_t j = 0; skin && j < skin->joint_count; j++)
            is_used[skin->joint_nodes[j]] = true;
        if (nodes->parents[node] >= 0)
            is_used[nodes->parents[node]] = true;
    }
    for (size_t i = 0; i < scene->physics.count; i++)
        is_used[scene->physics.colliders[i].shown.node] = true;
    for (size_t i = 0; i < scene->physics.joint_count; i++)
        for (size_t end = 0; end < scene->physics.joints[i].end_count; end++)
            is_used[scene->physics.joints[i].ends[end].node] = true;
    for (size_t node = 0; node < editor->old->nodes.count; node++) {
        const int32_t left = editor->old->nodes.parents[node];
        if (left >= 0 && !is_used[left] && !editor->is_chosen[left] &&
            swvi_is_shear_helper(nodes, (size_t)left))
            nodes->roles[left] = SWVI_ROLE_REMOVED;
    }
    return SWV_OK;
}

/* A KHR or OMI collider belongs to the nearest body above it. */
static void note_new_bodies(swvi_editor *editor)
{
    const swv_scene *old = editor->old, *now = editor->build->scene;
    for (size_t i = 0; i < now->physics.collider_count; i++) {
        const swv_collider *before = &old->physics.colliders[i].shown,
                           *after = &now->physics.colliders[i].shown;
        if (strcmp(old->nodes.names[before->body_node], now->nodes.names[after->body_node]) != 0)
            SWVI_EDIT_NOTE(editor, SWV_CONVERT_CHANGED,
                           "node \"%.*s\": its collider now belongs to %s",
                           SWVI_SHOW_STRING(old->nodes.names[before->node]),
                           after->body.is_static ? "a static body" : "another body");
    }
}

swv_status swvi_edit_parent(swvi_editor *editor)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    const int32_t parent = editor->edit->parent;
    if (parent < -1 || (parent >= 0 && (size_t)parent >= nodes->count))
        return swvi_fail(&editor->build->report, SWV_ERR_INDEX, NULL,
                         "the new parent does not exist");
    SWVI_TRY(swvi_restate_begin(editor));
    SWVI_TRY(swvi_choose_topmost(editor));
    for (size_t node = 0; node < nodes->count; node++) {
        if (!editor->is_chosen[node] || nodes->parents[node] == parent)
            continue;
        swvi_restatement how = swvi_restatement_of(editor->old, node);
        how.top = common_ancestor(nodes->parents, how.from, parent);
        how.against = parent;
        if (how.top == how.from)
            return swvi_refuse_node(editor, SWV_ERR_CYCLE, node,
                                    "it cannot go under itself, or under a node that is below it");
        editor->build->scene->nodes.parents[node] = parent;
        SWVI_TRY(swvi_restate(editor, &how));
    }
    if (parent >= 0)
        editor->changes[parent] |= SWVI_CHANGED_WITHIN;
    SWVI_TRY(remove_idle_helpers(editor));
    SWVI_TRY(swvi_restate_end(editor, NULL));
    note_new_bodies(editor);
    return SWV_OK;
}
