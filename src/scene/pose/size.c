/* The size of a whole scene. */
#include <math.h>

#include <swivel/bounds.h>
#include <swivel/compare.h>
#include <swivel/vec3.h>

#include "mesh/box.h"
#include "scene/mesh/walk.h"
#include "scene/pose/within.h"
#include "scene/scene.h"

/* A length below this share of a metre, or of the distance from the origin, is rounding. */
static const double negligible = 1e-9;

static double size_of(const swv_bounds_d *box, double metre)
{
    if (box->min.x > box->max.x)
        return metre;
    const double diagonal = swv_vec3_length_d(swv_vec3_sub_d(box->max, box->min));
    const double distance = swv_vec3_length_d(box->max);
    if (diagonal > negligible * fmax(distance, metre))
        return diagonal;
    return distance > negligible * metre ? distance : metre;
}

static swv_status measure(double *out, swvi_mesh_walk *walk)
{
    SWVI_TRY(swvi_mesh_walk_begin(walk, NULL, false));
    swv_bounds_d box = swv_bounds_of_points_d(NULL, 0, 0);
    for (size_t node = 0; node < swv_scene_node_count(walk->scene); node++) {
        bounds_include(&box, swv_mat4_translation_d(&swv_pose_world(walk->pose)[node]));
        const swv_mesh_instance *instance = swv_scene_node_mesh(walk->scene, node);
        if (!instance || instance->mesh->unavailable)
            continue;
        for (size_t copy = 0; copy < swvi_copy_count(instance); copy++) {
            SWVI_TRY(swvi_mesh_walk_pose(walk, node, copy));
            for (size_t corner = 0; corner < instance->mesh->corner_count; corner++)
                bounds_include(&box, walk->posed.positions[instance->mesh->corner_points[corner]]);
        }
    }
    const double size = size_of(&box, 1 / swv_scene_frame(walk->scene).unit_meters);
    if (!isfinite(size))
        return swvi_fail(&walk->report, SWV_ERR_NOT_FINITE, NULL, "the scene's size overflows");
    *out = size;
    return SWV_OK;
}

swv_status swvi_scene_size_within(double *out, swvi_heap *heap, const swv_scene *scene,
                                  swv_error *error)
{
    swvi_mesh_walk walk = {.scene = scene, .report = {.error = error}, .arena.heap = heap};
    swv_pose *pose = NULL;
    swv_status status = swvi_pose_within(&pose, &walk.arena, scene);
    if (status == SWV_OK)
        status = swv_pose_evaluate(pose, error);
    walk.pose = pose;
    if (status == SWV_OK)
        status = measure(out, &walk);
    return swvi_mesh_walk_end(&walk, status);
}

swv_status swv_scene_size(double *out, const swv_scene *scene, swv_error *error)
{
    if (!out || !scene)
        return swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                         "a scene and an output are needed");
    swvi_heap heap = scene->heap; /* a copy, as other threads may be reading the scene */
    return swvi_scene_size_within(out, &heap, scene, error);
}
