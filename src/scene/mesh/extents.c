#include <swivel/bounds.h>
#include <swivel/scene_bake.h>
#include <swivel/vec3.h>

#include "mesh/box.h"
#include "scene/mesh/walk.h"
#include "scene/scene.h"

static swv_mesh_extent extent_of(const swv_vec3_d *points, size_t count)
{
    if (count == 0)
        return (swv_mesh_extent){0};
    /* Offsets from the first point keep their digits far from the origin, and are scaled before
     * they are summed so that nothing overflows: to half, as two points can be twice the largest
     * number apart. */
    const double share = 0.5 / (double)count;
    const swv_vec3_d first = swv_vec3_scale_d(points[0], share);
    swv_vec3_d offset = {0, 0, 0};
    for (size_t i = 1; i < count; i++)
        offset = swv_vec3_add_d(offset, swv_vec3_sub_d(swv_vec3_scale_d(points[i], share), first));
    const swv_bounds_d bounds = swv_bounds_of_points_d(points, sizeof *points, count);
    const swv_vec3_d mean =
        swv_vec3_scale_d(swv_vec3_add_d(swv_vec3_scale_d(points[0], 0.5), offset), 2);
    return (swv_mesh_extent){bounds.min, bounds.max, bounds_nearest(&bounds, mean)};
}

static swv_status measure_copies(swv_mesh_extent *out, swvi_mesh_walk *walk, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(walk->scene, node);
    for (size_t copy = 0; copy < swvi_copy_count(instance); copy++) {
        SWVI_TRY(swvi_mesh_walk_pose(walk, node, copy));
        swv_mesh_extent own = extent_of(walk->posed.positions, instance->mesh->point_count);
        swv_bounds_d box = {own.min, own.max};
        if (copy > 0) {
            bounds_join(&box, &(swv_bounds_d){out->min, out->max});
            own.centroid = bounds_nearest(
                &box, swv_vec3_lerp_d(out->centroid, own.centroid, 1 / (double)(copy + 1)));
        }
        *out = (swv_mesh_extent){box.min, box.max, own.centroid};
        SWVI_TRY(swvi_mesh_walk_advance(walk, instance->mesh->point_count +
                                                  instance->mesh->corner_count));
    }
    return SWV_OK;
}

static swv_status measure_all(swv_mesh_extent *out, swvi_mesh_walk *walk,
                              const swv_scene_bake_options *options)
{
    SWVI_TRY(swvi_mesh_walk_begin(walk, options, false));
    const size_t node_count = swv_scene_node_count(walk->scene);
    if (!out && node_count > 0)
        return swvi_fail(&walk->report, SWV_ERR_ARGUMENT, NULL, "the output is NULL");
    for (size_t node = 0; node < node_count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(walk->scene, node);
        out[node] = (swv_mesh_extent){0};
        if (instance &&
            (swv_scene_node_is_chosen(walk->scene, node) || !instance->mesh->unavailable))
            SWVI_TRY(measure_copies(&out[node], walk, node));
    }
    return SWV_OK;
}

swv_status swv_scene_mesh_extents(swv_mesh_extent *out, const swv_scene *scene,
                                  const swv_pose *pose, const swv_scene_bake_options *options,
                                  swv_error *error)
{
    swvi_mesh_walk walk = {.scene = scene, .pose = pose, .report = {.error = error}};
    return swvi_mesh_walk_end(&walk, measure_all(out, &walk, options));
}

swv_status swvi_extents_within(swv_mesh_extent *out, swvi_heap *heap, const swv_scene *scene,
                               const swv_pose *pose, swv_error *error)
{
    swvi_mesh_walk walk = {
        .scene = scene, .pose = pose, .arena = {.heap = heap}, .report = {.error = error}};
    return swvi_mesh_walk_end(&walk, measure_all(out, &walk, NULL));
}
