#include "cli/posed.h"

#include <math.h>
#include <stdlib.h>

#include "support/test.h"

swv_posed_mesh pose_mesh(posed in, size_t node)
{
    const swv_scene_mesh *mesh = swv_scene_node_mesh(in.scene, node)->mesh;
    swv_posed_mesh out = {.positions = calloc(mesh->point_count + 1, sizeof(swv_vec3_d)),
                          .normals = calloc(mesh->corner_count + 1, sizeof(swv_vec3_d)),
                          .scratch_size = swv_scene_pose_mesh_scratch_size(in.scene, node)};
    out.scratch = malloc(out.scratch_size + 1);
    REQUIRE(swv_scene_pose_mesh(&out, in.scene, in.pose, node, NULL) == SWV_OK, "not posed");
    free(out.scratch);
    return out;
}

/* How far a collider reaches along a direction of the world. */
static double reach(const swv_scene *scene, const swv_pose *pose, size_t index,
                    swv_vec3_d direction)
{
    const swv_collider *collider = swv_scene_collider_at(scene, index);
    swv_frame_change change;
    swv_placed_collider placed = {0};
    ck_assert(swv_frame_change_between(&change, swv_scene_frame(scene), swv_pose_frame(pose)) ==
              SWV_OK);
    ck_assert(swv_scene_place_collider(&placed, scene, pose, index, NULL) == SWV_OK);
    const swv_mat4_d transposed = swv_mat4_transpose_d(&placed.world);
    const swv_vec3_d d = swv_mat4_transform_direction_d(&transposed, direction);
    const swv_vec3_d half = swv_vec3_scale_d(swv_shape_size_d(&placed.shape), 0.5);
    const int axis = placed.shape.axis;
    const double along = (double[]){d.x, d.y, d.z}[axis],
                 tip = (double[]){half.x, half.y, half.z}[axis];
    const double radius = axis == 0 ? half.y : half.x, length = swv_vec3_length_d(d);
    const double rim = radius * sqrt(fmax(0, length * length - along * along));
    const double by_type[] = {fabs(d.x) * half.x + fabs(d.y) * half.y + fabs(d.z) * half.z,
                              radius * length,
                              radius * length + (tip - radius) * fabs(along),
                              rim + tip * fabs(along),
                              fmax(tip * along, rim - tip * along),
                              -INFINITY,
                              -INFINITY,
                              fabs(d.x) * half.x + fabs(d.y) * half.y + fabs(d.z) * half.z +
                                  fmax(along, 0) / fmax(length, 1e-300)};
    double most = by_type[placed.shape.type];
    for (size_t i = 0; collider->mesh && i < collider->mesh->point_count; i++)
        most =
            fmax(most, swv_vec3_dot_d(d, swv_reframe_point_d(collider->mesh->points[i], &change)));
    /* A sampled hull is only close, and its samples need not be mirrored with it. */
    return (collider->is_sampled ? 0 : most) +
           swv_vec3_dot_d(direction, swv_mat4_translation_d(&placed.world));
}

swv_vec3_d reaches(posed in, size_t index)
{
    return (swv_vec3_d){reach(in.scene, in.pose, index, (swv_vec3_d){0.2, 0.9, 0.4}),
                        reach(in.scene, in.pose, index, (swv_vec3_d){-0.8, -0.3, 0.5}),
                        reach(in.scene, in.pose, index, (swv_vec3_d){0.5, 0.1, -0.9})};
}
