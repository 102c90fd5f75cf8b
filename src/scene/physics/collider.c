#include <swivel/scene_physics.h>

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "scene/scene.h"
#include "support/options.h"

const char *swv_collider_source_name(swv_collider_source source)
{
    static const char *const names[] = {"BLENDER_physics", "KHR", "OMI", "Unreal", "Godot"};
    return source >= SWV_COLLIDER_BLENDER && source <= SWV_COLLIDER_GODOT ? names[source] : "?";
}

size_t swv_scene_collider_count(const swv_scene *scene)
{
    return scene->physics.collider_count;
}

const swv_collider *swv_scene_collider_at(const swv_scene *scene, size_t index)
{
    return index < scene->physics.collider_count ? &scene->physics.colliders[index].shown : NULL;
}

double swv_scene_gravity(const swv_scene *scene)
{
    const swvi_physics *physics = &scene->physics;
    swv_vec3_d up = {0, 0, 0};
    if (!physics->has_pull)
        return physics->has_gravity ? physics->gravity : SWV_DEFAULT_GRAVITY;
    (void)swv_gravity_vector_d(&up, scene->frame.unit_meters, scene->frame);
    return swv_vec3_dot_d(physics->pull, up) * scene->frame.unit_meters;
}

swv_status swv_scene_gravity_vector(swv_vec3_d *out, const swv_scene *scene, swv_frame frame)
{
    if (!scene->physics.has_pull)
        return swv_gravity_vector_d(out, swv_scene_gravity(scene), frame);
    swv_frame_change change;
    SWVI_TRY(swv_frame_change_between(&change, scene->frame, frame));
    const swv_vec3_d pull = swv_reframe_point_d(scene->physics.pull, &change);
    if (!vec3_is_finite(pull))
        return SWV_ERR_NOT_FINITE;
    *out = pull;
    return SWV_OK;
}

static swv_status reframe_collider(swv_placed_collider *placed, swv_frame from, swv_frame to)
{
    swv_frame_change change;
    SWVI_TRY(swv_frame_change_between(&change, from, to));
    SWVI_TRY(swv_reframe_shape_d(&placed->shape, &placed->offset, &change));
    swv_shape_d box;
    swv_mat4_d unused = swv_mat4_identity_d();
    SWVI_TRY(swv_shape_fit_d(&box, SWV_SHAPE_BOX, SWV_SHAPE_AXIS_Y, placed->bounding_box));
    SWVI_TRY(swv_reframe_shape_d(&box, &unused, &change));
    placed->bounding_box = swv_shape_size_d(&box);
    return SWV_OK;
}

static swv_status place(swv_placed_collider *placed, const swv_mat4_d *node_world)
{
    placed->world = swv_mat4_mul_d(node_world, &placed->offset);
    const swv_status status = swv_shape_place_d(&placed->placement, &placed->shape, &placed->world);
    if (status != SWV_ERR_SINGULAR)
        return status;
    placed->degenerate = true;
    placed->placement = (swv_placement_d){
        .pose = {.position = swv_mat4_translation_d(&placed->world), .rotation = {0, 0, 0, 1}},
        .shape = {.type = placed->shape.type, .axis = placed->shape.axis}};
    return SWV_OK;
}

swv_status swv_scene_place_collider(swv_placed_collider *out, const swv_scene *scene,
                                    const swv_pose *pose, size_t index, swv_error *error)
{
    swvi_report report = {.error = error};
    if (!out || !scene || !pose || !swv_pose_world(pose))
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL,
                         "a pointer is NULL, or the pose is not evaluated");
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&report, swv_placed_collider, out));
    const swv_collider *collider = swv_scene_collider_at(scene, index);
    if (!collider)
        return swvi_fail(&report, SWV_ERR_INDEX, NULL, "there is no collider %zu", index);

    swv_placed_collider placed = {.struct_size = out->struct_size,
                                  .shape = collider->shape,
                                  .offset = collider->offset,
                                  .bounding_box = collider->bounding_box};
    swv_status status = reframe_collider(&placed, scene->frame, swv_pose_frame(pose));
    if (status == SWV_OK)
        status = place(&placed, &swv_pose_world(pose)[collider->node]);
    if (status != SWV_OK)
        return swvi_fail(&report, status, NULL, "node \"%.*s\": its %s cannot be placed: %s",
                         SWVI_SHOW_STRING(scene->nodes.names[collider->node]),
                         swv_shape_type_name(collider->shape.type), swv_status_text(status));
    *out = placed;
    return SWV_OK;
}
