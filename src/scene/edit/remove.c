/* Removing nodes, and what only they used. */
#include <swivel/mat4.h>

#include "scene/edit/restate.h"
#include "support/catalog.h"

static bool is_gone(const swvi_editor *editor, size_t node)
{
    return editor->build->scene->nodes.roles[node] == SWVI_ROLE_REMOVED;
}

static swv_status refuse_joint(const swvi_editor *editor, size_t joint, size_t user)
{
    const char *const *names = editor->old->nodes.names;
    return swvi_fail(
        &editor->build->report, SWV_ERR_UNSUPPORTED, NULL,
        "node \"%.*s\": it moves the skin of \"%.*s\", so it can only be removed with that node",
        SWVI_SHOW_STRING(names[joint]), SWVI_SHOW_STRING(names[user]));
}

static bool loses_joints(const swvi_editor *editor, const swv_scene_skin *skin)
{
    for (size_t j = 0; j < skin->joint_count; j++)
        if (is_gone(editor, skin->joint_nodes[j]))
            return true;
    return false;
}

/* In a skin with a mesh, a joint that goes becomes a repeat of one that stays, so that the weights
 * can stand. Skins that shared their lists still do. */
static swv_status drop_joints(swv_scene_skin *skin, const swvi_editor *editor, swvi_catalog *made,
                              bool keeps_count)
{
    const uintptr_t key[] = {(uintptr_t)skin->joint_nodes, (uintptr_t)skin->inverse_binds,
                             keeps_count};
    bool is_new = false;
    swv_scene_skin *known = swvi_catalog_enter(&is_new, made, key, sizeof key);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new) {
        swvi_arena *arena = &editor->build->scene->arena;
        uint32_t *nodes = SWVI_ARENA_NEW(arena, uint32_t, skin->joint_count);
        swv_mat4_d *binds = SWVI_ARENA_NEW(arena, swv_mat4_d, skin->joint_count);
        if (!nodes || !binds)
            return SWV_ERR_MEMORY;
        size_t stand_in = 0;
        while (stand_in < skin->joint_count && is_gone(editor, skin->joint_nodes[stand_in]))
            stand_in++;
        *known = (swv_scene_skin){.joint_nodes = nodes, .inverse_binds = binds};
        for (size_t j = 0; j < skin->joint_count; j++) {
            const size_t from = is_gone(editor, skin->joint_nodes[j]) ? stand_in : j;
            const bool exists = from < skin->joint_count;
            nodes[known->joint_count] = exists ? skin->joint_nodes[from] : (uint32_t)skin->anchor;
            binds[known->joint_count] =
                exists && skin->inverse_binds ? skin->inverse_binds[from] : swv_mat4_identity_d();
            known->joint_count += keeps_count || from == j;
        }
    }
    *skin = (swv_scene_skin){known->joint_count, known->joint_nodes, known->inverse_binds,
                             skin->anchor};
    return SWV_OK;
}

static swv_status mend_skin(const swvi_editor *editor, swvi_catalog *made, size_t node)
{
    swv_mesh_instance *instance = &editor->build->scene->nodes.instances[node];
    const swv_scene_skin *skin = instance->skin;
    const swv_mesh_weights *weights = instance->mesh->weights;
    if (is_gone(editor, skin->anchor))
        return refuse_joint(editor, skin->anchor, node);
    if (!loses_joints(editor, skin))
        return SWV_OK;
    for (size_t i = 0; i < weights->starts[instance->mesh->point_count]; i++)
        if (weights->weights[i] != 0 && is_gone(editor, skin->joint_nodes[weights->joints[i]]))
            return refuse_joint(editor, skin->joint_nodes[weights->joints[i]], node);
    swv_scene_skin *copy = SWVI_ARENA_COPY(&editor->build->scene->arena, swv_scene_skin, skin, 1);
    instance->skin = copy;
    return copy ? drop_joints(copy, editor, made, true) : SWV_ERR_MEMORY;
}

/* The skin of a mesh that cannot be read is among the spare ones. */
static swv_status mend_skins(const swvi_editor *editor)
{
    swv_scene *scene = editor->build->scene;
    swvi_meshes *meshes = &scene->meshes;
    swvi_catalog made = {.arena = &editor->build->scratch, .value_size = sizeof(swv_scene_skin)};
    const char *unreadable = NULL;
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const swv_mesh_instance *instance =
            is_gone(editor, node) ? NULL : swv_scene_node_mesh(scene, node);
        if (instance && instance->skin)
            SWVI_TRY(mend_skin(editor, &made, node));
        if (instance && instance->mesh->unavailable)
            unreadable = instance->mesh->unavailable;
    }
    size_t count = 0;
    for (size_t i = 0; i < meshes->spare_skin_count; i++) {
        swvi_spare_skin spare = meshes->spare_skins[i];
        if (loses_joints(editor, &spare.skin))
            SWVI_TRY(unreadable
                         ? swvi_fail(&editor->build->report, SWV_ERR_UNSUPPORTED, NULL,
                                     "a joint cannot be removed while a mesh is not read: %s",
                                     unreadable)
                         : drop_joints(&spare.skin, editor, &made, false));
        if (spare.skin.joint_count > 0)
            meshes->spare_skins[count++] = spare;
    }
    meshes->spare_skin_count = count;
    return SWV_OK;
}

typedef struct mesh_uses {
    bool by_gone, by_kept;
} mesh_uses;

static mesh_uses *uses_of(swvi_catalog *catalog, const swv_scene_mesh *mesh)
{
    bool is_new = false;
    return swvi_catalog_enter(&is_new, catalog, (const void *)&mesh, sizeof mesh);
}

static swv_status use(swvi_catalog *catalog, const swv_scene_mesh *mesh, bool by_gone)
{
    mesh_uses *uses = uses_of(catalog, mesh);
    if (uses)
        *(by_gone ? &uses->by_gone : &uses->by_kept) = true;
    return uses ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status drop_meshes(const swvi_editor *editor)
{
    swv_scene *scene = editor->build->scene;
    swvi_catalog catalog = {.arena = &editor->build->scratch, .value_size = sizeof(mesh_uses)};
    size_t *places = SWVI_ARENA_NEW(&editor->build->scratch, size_t, scene->meshes.count),
           count = 0;
    if (!places)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < scene->nodes.count; node++)
        if (swv_scene_node_mesh(scene, node))
            SWVI_TRY(use(&catalog, scene->nodes.instances[node].mesh, is_gone(editor, node)));
    for (size_t i = 0; i < scene->physics.count; i++) {
        const swv_collider *collider = &scene->physics.colliders[i].shown;
        SWVI_TRY(use(&catalog, collider->mesh, is_gone(editor, collider->node)));
    }
    for (size_t i = 0; i < scene->meshes.count; i++) {
        const mesh_uses *uses = uses_of(&catalog, scene->meshes.items[i]);
        if (!uses)
            return SWV_ERR_MEMORY;
        places[i] = count;
        if (uses->by_kept || !uses->by_gone)
            scene->meshes.items[count++] = scene->meshes.items[i];
    }
    scene->meshes.count = count;
    for (size_t node = 0; node < scene->nodes.count; node++)
        if (swv_scene_node_mesh(scene, node))
            scene->nodes.instances[node].mesh_index =
                places[scene->nodes.instances[node].mesh_index];
    return SWV_OK;
}

swv_status swvi_edit_remove(swvi_editor *editor)
{
    const swvi_nodes *nodes = &editor->build->scene->nodes;
    size_t followers = 0, first = 0;
    SWVI_TRY(swvi_restate_begin(editor));
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        if (!editor->is_chosen[node] && (parent < 0 || !is_gone(editor, (size_t)parent)))
            continue;
        nodes->roles[node] = SWVI_ROLE_REMOVED;
        editor->changes[node] = SWVI_CHANGED_WITHIN;
        if (!editor->is_chosen[node] && followers++ == 0)
            first = node;
    }
    if (followers > 0)
        SWVI_EDIT_NOTE(editor, SWV_CONVERT_CHANGED, "what lies below goes too: %zu %s \"%.*s\"",
                       followers, followers > 1 ? "nodes, the first of them" : "node,",
                       SWVI_SHOW_STRING(nodes->names[first]));
    SWVI_TRY(mend_skins(editor));
    SWVI_TRY(drop_meshes(editor));
    return swvi_restate_end(editor, NULL);
}
