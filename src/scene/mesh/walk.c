#include "scene/mesh/walk.h"

#include <inttypes.h>

#include "scene/scene.h"
#include "support/options.h"

/* In proportion to the time that posing and writing an instance takes. */
static uint64_t item_count(const swv_mesh_instance *instance)
{
    const swv_scene_mesh *mesh = instance->mesh;
    uint64_t count = (uint64_t)mesh->point_count + mesh->corner_count + mesh->morph_count;
    if (mesh->uv_set_count > 0 && mesh->uv_sets[0]->value_count > mesh->corner_count)
        count += mesh->uv_sets[0]->value_count - mesh->corner_count; /* unused, but written */
    if (instance->skin)
        count += instance->skin->joint_count + mesh->weights->starts[mesh->point_count];
    for (size_t m = 0; m < mesh->morph_count; m++)
        for (size_t s = 0; s < mesh->morphs[m]->shape_count; s++)
            count += 1 + mesh->morphs[m]->shapes[s]->count;
    return count;
}

static void keep_larger(size_t *largest, size_t value)
{
    if (value > *largest)
        *largest = value;
}

static swv_status measure(swvi_mesh_walk *walk)
{
    uint64_t items = 0;
    for (size_t node = 0; node < swv_scene_node_count(walk->scene); node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(walk->scene, node);
        if (!instance)
            continue;
        const uint64_t each = item_count(instance) + (swvi_copy_count(instance) > 1),
                       copies = swvi_copy_count(instance);
        items += copies > 0 && each > UINT64_MAX / 4 / copies ? UINT64_MAX / 4 : each * copies;
        if (items > walk->max_items)
            return swvi_fail(&walk->report, SWV_ERR_LIMIT, NULL,
                             "node \"%.*s\": counting every instance, the meshes pass the limit of "
                             "%" PRIu64 " points, corners, weights and offsets",
                             SWVI_SHOW_STRING(swv_scene_node_name(walk->scene, node)),
                             walk->max_items);
        walk->progress.total +=
            copies * (instance->mesh->point_count + instance->mesh->corner_count);
        keep_larger(&walk->max_points, instance->mesh->point_count);
        keep_larger(&walk->max_corners, instance->mesh->corner_count);
        keep_larger(&walk->posed.scratch_size, swv_scene_pose_mesh_scratch_size(walk->scene, node));
    }
    return SWV_OK;
}

static swv_status allocate_buffers(swvi_mesh_walk *walk, bool with_normals)
{
    swv_posed_mesh *posed = &walk->posed;
    walk->heap = walk->scene->heap; /* a copy, as other threads may be reading the scene */
    if (!walk->arena.heap)
        walk->arena.heap = &walk->heap;
    posed->positions = SWVI_ARENA_NEW(&walk->arena, swv_vec3_d, walk->max_points);
    posed->scratch = SWVI_ARENA_NEW(&walk->arena, char, posed->scratch_size);
    if (with_normals)
        posed->normals = SWVI_ARENA_NEW(&walk->arena, swv_vec3_d, walk->max_corners);
    return posed->positions && posed->scratch && (posed->normals || !with_normals) ? SWV_OK
                                                                                   : SWV_ERR_MEMORY;
}

swv_status swvi_mesh_walk_begin(swvi_mesh_walk *walk, const swv_scene_bake_options *options,
                                bool with_normals)
{
    swv_scene_bake_options own;
    if (!walk->scene || !walk->pose || !swv_pose_world(walk->pose))
        return swvi_fail(&walk->report, SWV_ERR_ARGUMENT, NULL,
                         "a scene and an evaluated pose are needed");
    SWVI_TRY(SWVI_COPY_OPTIONS(&own, &walk->report, swv_scene_bake_options, options, report));
    walk->progress.observer = own.progress;
    walk->max_items = own.max_items != 0 ? own.max_items : walk->scene->options.max_items;
    SWVI_TRY(measure(walk));
    return allocate_buffers(walk, with_normals);
}

swv_status swvi_mesh_walk_end(swvi_mesh_walk *walk, swv_status status)
{
    if (status == SWV_ERR_MEMORY)
        status = swvi_heap_fail(walk->arena.heap, &walk->report);
    swvi_arena_release(&walk->arena);
    return status;
}
