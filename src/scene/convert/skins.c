/* What engines need of a skin: few enough weights, and a mirror that they can see. */
#include <swivel/bake.h>

#include "math/matrix/axes.h"
#include "scene/build/mesh.h"
#include "scene/build/mesh_transform.h"
#include "scene/convert/convert.h"
#include "scene/drawable/drawable.h"

static swv_status limit_weights(swv_scene_mesh **mesh, swvi_arena *arena, size_t most)
{
    swv_mesh_weights *weights = SWVI_ARENA_NEW(arena, swv_mesh_weights, 1);
    SWVI_TRY(weights ? swvi_heaviest_weights(weights, arena, *mesh, most) : SWV_ERR_MEMORY);
    *mesh = swvi_new_mesh(arena, *mesh);
    if (!*mesh)
        return SWV_ERR_MEMORY;
    (*mesh)->weights = weights;
    ((swvi_mesh *)*mesh)->origin.marks |= SWVI_REWEIGHED;
    return SWV_OK;
}

static swv_status limit_all(swv_scene *scene, swvi_conversion *conversion)
{
    const size_t most = conversion->options.max_weights;
    swv_scene_mesh **meshes = scene->meshes.items;
    for (size_t i = 0; i < scene->meshes.count; i++)
        if (meshes[i]->weights && swvi_most_weights(meshes[i]) > most)
            SWVI_TRY(limit_weights(&meshes[i], &scene->arena, most));
    for (size_t node = 0; scene->nodes.instances && node < scene->nodes.count; node++) {
        swv_mesh_instance *instance = &scene->nodes.instances[node];
        if (!instance->mesh || instance->mesh == meshes[instance->mesh_index])
            continue;
        instance->mesh = meshes[instance->mesh_index];
        SWVI_CONVERSION_NOTE(conversion, SWV_CONVERT_INEXACT, node,
                             "its points keep their %zu heaviest weights", most);
    }
    return SWV_OK;
}

/* Engines take a skin's front from the sign of its node, which has no other effect on it. */
static bool shows_inside(const swv_mesh_instance *instance, size_t node, const bool *is_mirrored)
{
    const swv_scene_skin *skin = instance->skin;
    const swv_scene_mesh *mesh = instance->mesh;
    double vote = 0;
    bool differs = false;
    for (size_t j = 0; j < skin->joint_count; j++)
        differs |= (is_mirrored[skin->joint_nodes[j]] !=
                    swv_bake_flips_winding_d(&skin->inverse_binds[j])) != is_mirrored[node];
    for (size_t point = 0; differs && point < mesh->point_count; point++) {
        if (swvi_is_weightless(mesh->weights, point))
            return false;
        for (size_t i = mesh->weights->starts[point]; i < mesh->weights->starts[point + 1]; i++) {
            const uint32_t j = mesh->weights->joints[i];
            const bool mirrors = is_mirrored[skin->joint_nodes[j]] !=
                                 swv_bake_flips_winding_d(&skin->inverse_binds[j]);
            vote += (mirrors != is_mirrored[node] ? 1 : -1) * mesh->weights->weights[i];
        }
    }
    return vote > 0;
}

/* The mesh and its binds are both mirrored, so no point moves. */
static swv_status mirror_skin(swv_mesh_instance *instance, swvi_build *build,
                              swvi_mesh_mover *mover)
{
    const swv_mat4_d mirror = scaling_matrix((swv_vec3_d){-1, 1, 1});
    swv_scene_skin *skin = SWVI_ARENA_COPY(mover->arena, swv_scene_skin, instance->skin, 1);
    swv_mat4_d *binds = SWVI_ARENA_NEW(mover->arena, swv_mat4_d, instance->skin->joint_count);
    swv_scene_mesh *mesh = NULL;
    SWVI_TRY(skin && binds ? swvi_transform_mesh(&mesh, mover, instance->mesh, &mirror)
                           : SWV_ERR_MEMORY);
    swv_mat4_mul_n_d(binds, sizeof *binds, skin->inverse_binds, sizeof *binds, &mirror, 0,
                     skin->joint_count);
    skin->inverse_binds = binds;
    instance->skin = skin;
    instance->mesh = mesh;
    instance->mesh_index = build->scene->meshes.count;
    return swvi_build_list_mesh(build, mesh);
}

swv_status swvi_fit_skins(swvi_build *build, swvi_conversion *conversion)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    swvi_mesh_mover mover = {&build->scene->arena, {.arena = &build->scratch}};
    bool *is_mirrored = SWVI_ARENA_NEW(&build->scratch, bool, nodes->count);
    if (!is_mirrored)
        return SWV_ERR_MEMORY;
    if (conversion->options.max_weights > 0)
        SWVI_TRY(limit_all(build->scene, conversion));
    for (size_t node = 0; node < nodes->count; node++) {
        const swv_vec3_d s = nodes->trs[node].scale;
        is_mirrored[node] = ((s.x < 0) ^ (s.y < 0) ^ (s.z < 0)) !=
                            (nodes->parents[node] >= 0 && is_mirrored[nodes->parents[node]]);
    }
    for (size_t node = 0; nodes->instances && node < nodes->count; node++) {
        swv_mesh_instance *instance = &nodes->instances[node];
        if (instance->skin && swvi_mesh_origin(instance->mesh).number == 0 &&
            shows_inside(instance, node, is_mirrored))
            SWVI_TRY(mirror_skin(instance, build, &mover));
    }
    return SWV_OK;
}
