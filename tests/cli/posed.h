/* Where a posed scene's meshes and colliders are, whatever nodes hold them. */
#ifndef SWIVEL_TESTS_CLI_POSED_H
#define SWIVEL_TESTS_CLI_POSED_H

#include <swivel/swivel.h>

typedef struct posed {
    swv_scene *scene;
    swv_pose *pose;
} posed;

/* Its positions and normals are for free(). */
swv_posed_mesh pose_mesh(posed in, size_t node);

/* How far a collider reaches along three directions of the world. */
swv_vec3_d reaches(posed in, size_t index);

#endif
