/* Posing a node's mesh in one call. */
#ifndef SWIVEL_TESTS_IO_MESH_FIXTURE_H
#define SWIVEL_TESTS_IO_MESH_FIXTURE_H

#include <math.h>
#include <stdlib.h>

#include "fixture.h"

/* With heap buffers of exactly the sizes asked for; the scratch is misaligned. */
static inline swv_posed_mesh pose_node_mesh(const swv_scene *scene, size_t node,
                                            const swv_pose_options *options)
{
    const swv_scene_mesh *mesh = swv_scene_node_mesh(scene, node)->mesh;
    const size_t size = swv_scene_pose_mesh_scratch_size(scene, node);
    char *scratch = malloc(size + 1);
    swv_posed_mesh posed = {.positions = malloc(mesh->point_count * sizeof(swv_vec3_d) + 1),
                            .normals = malloc(mesh->corner_count * sizeof(swv_vec3_d) + 1),
                            .scratch = scratch + 1,
                            .scratch_size = size};
    swv_pose *pose = NULL;
    swv_error error = {0};
    REQUIRE(swv_pose_create(&pose, scene) == SWV_OK &&
                swv_pose_evaluate_with(pose, options, &error) == SWV_OK &&
                swv_scene_pose_mesh(&posed, scene, pose, node, &error) == SWV_OK,
            "%s", error.message);
    swv_pose_free(pose);
    free(scratch);
    posed.scratch = NULL;
    return posed;
}

static inline void free_posed_mesh(swv_posed_mesh posed)
{
    free(posed.positions);
    free(posed.normals);
}

#endif
