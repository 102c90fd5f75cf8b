/* Cameras and lights. The plan has turned their nodes to point along -z. */
#include <math.h>

#include "io/gltf/write/scene.h"

/* For a camera whose projection the scene does not hold. Lengths are in metres. */
static const double DEFAULT_FOV = 0.7, DEFAULT_NEAR = 0.1, DEFAULT_DEPTH = 1000;
static const double HALF_TURN = 3.14159265358979323846;

static double length_of(const gltf_writer *writer, double length)
{
    return swv_reframe_length_d(length, &writer->plan->change);
}

static double meters(const gltf_writer *writer, double length)
{
    return length / writer->plan->options.frame.unit_meters;
}

/* glTF 1.0 allowed values that 2.0 does not, such as a near plane at 0. */
static double positive_or(double value, double otherwise)
{
    return value > 0 && isfinite(value) ? value : otherwise;
}

static void write_perspective(swvi_json *json, const gltf_writer *writer,
                              const swv_scene_camera *camera)
{
    const double fov = camera->vertical_fov < HALF_TURN ? camera->vertical_fov : 0;
    const double near =
        positive_or(length_of(writer, camera->near_distance), meters(writer, DEFAULT_NEAR));
    const double far = length_of(writer, camera->far_distance);
    swvi_json_double(json, "yfov", positive_or(fov, DEFAULT_FOV));
    if (camera->aspect_ratio > 0)
        swvi_json_double(json, "aspectRatio", camera->aspect_ratio);
    swvi_json_double(json, "znear", near);
    if (far > near && isfinite(far))
        swvi_json_double(json, "zfar", far);
}

static void write_orthographic(swvi_json *json, const gltf_writer *writer,
                               const swv_scene_camera *camera)
{
    const double near = positive_or(length_of(writer, camera->near_distance), 0);
    const double far = length_of(writer, camera->far_distance);
    swvi_json_double(json, "xmag", positive_or(length_of(writer, fabs(camera->half_width)), 1));
    swvi_json_double(json, "ymag", positive_or(length_of(writer, fabs(camera->half_height)), 1));
    swvi_json_double(json, "znear", near);
    swvi_json_double(json, "zfar",
                     far > near && isfinite(far) ? far : 2 * near + meters(writer, DEFAULT_DEPTH));
}

uint32_t swvi_gltf_out_camera(gltf_writer *writer, size_t node)
{
    static const swv_scene_camera unknown = {.kind = SWV_CAMERA_PERSPECTIVE};
    const swv_scene_camera *camera = swv_scene_node_camera(writer->scene, node);
    uint32_t index = GLTF_OUT_NONE;
    if (!camera && swv_scene_node_kind(writer->scene, node) != SWV_NODE_CAMERA)
        return index;
    if (!camera) {
        camera = &unknown;
        swvi_plan_note(writer->plan, SWV_CONVERT_LEFT_OUT, (int32_t)node,
                       "the camera keeps its place and direction, but gets a default lens");
    }
    const bool is_perspective = camera->kind == SWV_CAMERA_PERSPECTIVE;
    const char *type = is_perspective ? "perspective" : "orthographic";
    swvi_json *json = swvi_gltf_out_item(&index, &writer->out, GLTF_OUT_CAMERAS);
    swvi_gltf_out_name(json, camera->name);
    swvi_json_string(json, "type", type);
    swvi_json_begin_object(json, type);
    (is_perspective ? write_perspective : write_orthographic)(json, writer, camera);
    swvi_json_end_object(json);
    swvi_json_end_object(json);
    return index;
}

uint32_t swvi_gltf_out_light(gltf_writer *writer, size_t node)
{
    const swv_light_kind kind = swv_scene_node_light(writer->scene, node);
    uint32_t index = GLTF_OUT_NONE;
    if (kind == SWV_LIGHT_NONE && swv_scene_node_kind(writer->scene, node) != SWV_NODE_LIGHT)
        return index;
    const char *type = kind == SWV_LIGHT_DIRECTIONAL ? "directional" : "point";
    swvi_json *json = swvi_gltf_out_item(&index, &writer->out, GLTF_OUT_LIGHTS);
    if (kind == SWV_LIGHT_SPOT) {
        type = "spot";
        swvi_json_begin_object(json, type);
        swvi_json_end_object(json);
    }
    swvi_json_string(json, "type", type);
    swvi_json_end_object(json);
    swvi_plan_note(writer->plan, SWV_CONVERT_LEFT_OUT, (int32_t)node,
                   "the light keeps its place and direction, but becomes a default %s light", type);
    return index;
}
