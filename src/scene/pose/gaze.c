#include "scene/pose/gaze.h"

#include <swivel/quat.h>
#include <swivel/quat_direction.h>
#include <swivel/rotation.h>

#include "math/frame/axes.h"
#include "math/in_double.h"
#include "math/vector/packed.h"

/* Nearer than this to the line of sight, in radians, an up direction says nothing. */
static const double STEEPEST = 1e-6;

static swv_vec3_d direction_of(swv_axis axis)
{
    double v[3] = {0};
    v[axis_index(axis)] = axis_sign(axis);
    return vec3_at(v);
}

swv_mat4_d swvi_gaze_matrix(const swv_scene *scene, size_t node, const swv_mat4_d worlds[3])
{
    const swvi_gaze *gaze = &scene->nodes.gazes[node];
    const swv_aim aim = swvi_node_aim(scene, scene->nodes.kinds[node] == SWV_NODE_CAMERA);
    swv_trs_d own = swv_mat4_to_trs_d(&worlds[0], SWV_MIRROR_NONE, NULL);
    const swv_vec3_d look =
        swv_vec3_normalize_d(swv_vec3_sub_d(swv_mat4_translation_d(&worlds[1]), own.translation));
    swv_vec3_d up = gaze->up >= 0 ? swv_vec3_normalize_d(swv_vec3_sub_d(
                                        swv_mat4_translation_d(&worlds[2]), own.translation))
                                  : direction_of(scene->frame.up);
    if (swv_vec3_length_d(swv_vec3_cross_d(look, up)) < STEEPEST)
        up = swv_quat_rotate_d(own.rotation, direction_of(aim.up));
    if (swv_quat_look_at_d(&own.rotation, look, up, direction_of(aim.look), direction_of(aim.up)) !=
        SWV_OK)
        return worlds[0];
    own.rotation = swv_quat_mul_d(swv_quat_from_axis_angle_d(look, gaze->roll), own.rotation);
    own.scale = vec3_absolute(own.scale);
    return swv_trs_to_mat4_d(&own);
}

swv_mat4_d swvi_aimed_world(const swv_scene *scene, const swv_pose *pose, size_t node)
{
    swv_frame_change there, back;
    swv_mat4_d worlds[3];
    if (swv_scene_node_target(scene, node) < 0 ||
        swv_frame_change_between(&there, swv_pose_frame(pose), scene->frame) != SWV_OK ||
        swv_frame_change_between(&back, scene->frame, swv_pose_frame(pose)) != SWV_OK)
        return swv_pose_world(pose)[node];
    for (size_t i = 0; i < 3; i++)
        worlds[i] =
            swv_reframe_mat4_d(&swv_pose_world(pose)[swvi_gaze_member(scene, node, i)], &there);
    const swv_mat4_d aimed = swvi_gaze_matrix(scene, node, worlds);
    return swv_reframe_mat4_d(&aimed, &back);
}
