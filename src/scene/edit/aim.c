#include "scene/edit/aim.h"

#include "scene/edit/restate.h"

static swv_status find_sources(const uint32_t **out, swv_scene *scene, const int32_t *new_nodes)
{
    uint32_t *sources = SWVI_ARENA_ZEROED(&scene->arena, uint32_t, scene->nodes.count);
    for (uint32_t node = 0; sources && node < scene->base->nodes.count; node++)
        if (scene->nodes.parents[new_nodes[node]] >= 0)
            sources[scene->nodes.parents[new_nodes[node]]] = node;
    for (uint32_t node = 0; sources && node < scene->base->nodes.count; node++)
        sources[new_nodes[node]] = node;
    *out = sources;
    return sources ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status aim(swvi_editor *editor)
{
    const swv_scene *old = editor->old;
    editor->new_nodes = SWVI_ARENA_NEW(&editor->build->scratch, int32_t, old->nodes.count);
    SWVI_TRY(editor->new_nodes ? swvi_restate_begin(editor) : SWV_ERR_MEMORY);
    for (size_t node = 0; node < old->nodes.count; node++) {
        swvi_restatement how = swvi_restatement_of(old, node);
        how.aims = swv_scene_node_target(old, node) >= 0 ||
                   swv_scene_node_target(old, (size_t)how.top) >= 0;
        if (how.aims && old->nodes.roles[node] != SWVI_ROLE_VIEWPORT)
            SWVI_TRY(swvi_restate(editor, &how));
    }
    editor->build->scene->nodes.gazes = NULL;
    SWVI_TRY(swvi_restate_end(editor, NULL));
    return find_sources((const uint32_t **)editor->user, editor->build->scene, editor->new_nodes);
}

swv_status swvi_aim_at_targets(swv_scene **out, const uint32_t **sources, const swv_scene *scene,
                               swv_convert_report report, swv_error *error)
{
    const swv_edit edit = {.kind = SWV_EDIT_ROTATE, .report = report};
    return swvi_edit_apply(out, scene, &edit, aim, (void *)sources, error);
}
