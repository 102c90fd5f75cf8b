/* Cameras and lights. The conversion has turned their nodes to point along -z. */
#include <math.h>

#include "io/gltf/write/writer.h"

/* For a camera whose projection the scene does not hold. Lengths are in metres. */
static const double DEFAULT_FOV = 0.7, DEFAULT_NEAR = 0.1, DEFAULT_DEPTH = 1000;
static const double HALF_TURN = 3.14159265358979323846;

static double meters(const gltf_writer *writer, double length)
{
    return length / writer->scene->frame.unit_meters;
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
    const double near = positive_or(camera->near_distance, meters(writer, DEFAULT_NEAR));
    const double far = camera->far_distance;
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
    const double near = positive_or(camera->near_distance, 0);
    const double far = camera->far_distance;
    swvi_json_double(json, "xmag", positive_or(fabs(camera->half_width), 1));
    swvi_json_double(json, "ymag", positive_or(fabs(camera->half_height), 1));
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
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, node,
                  "the camera keeps its place and direction, but gets a default lens");
    }
    const bool is_perspective = camera->kind == SWV_CAMERA_PERSPECTIVE;
    const char *type = is_perspective ? "perspective" : "orthographic";
    index = swvi_gltf_out_claim(&writer->out, GLTF_OUT_CAMERAS, GLTF_NONE);
    swvi_json *json = swvi_gltf_out_open(&writer->out, GLTF_OUT_CAMERAS, index);
    swvi_gltf_out_name(json, camera->name);
    swvi_json_string(json, "type", type);
    swvi_json_begin_object(json, type);
    (is_perspective ? write_perspective : write_orthographic)(json, writer, camera);
    swvi_json_end_object(json);
    swvi_gltf_out_close(&writer->out, GLTF_OUT_CAMERAS);
    return index;
}

/* glTF keeps a colour between 0 and 1. */
static void write_glow(swvi_json *json, const swvi_beam *beam)
{
    const swv_vec3_d c = beam->color;
    const double strength = fmax(fmax(c.x, c.y), fmax(c.z, 1));
    swvi_gltf_out_vector(
        json, "color",
        (swv_vec3_d){fmax(c.x, 0) / strength, fmax(c.y, 0) / strength, fmax(c.z, 0) / strength});
    swvi_json_double(json, "intensity", positive_or(beam->intensity * strength, 0));
}

/* glTF wants the inner cone strictly inside the outer one. */
static void write_cone(swvi_json *json, const swvi_beam *beam)
{
    swvi_json_begin_object(json, "spot");
    if (beam) {
        const double outer = fmin(beam->outer_cone, HALF_TURN / 2);
        swvi_json_double(json, "innerConeAngle",
                         fmin(fmax(beam->inner_cone, 0), outer * (1 - 1e-6)));
        swvi_json_double(json, "outerConeAngle", outer);
    }
    swvi_json_end_object(json);
}

uint32_t swvi_gltf_out_light(gltf_writer *writer, size_t node)
{
    const swv_light_kind kind = swv_scene_node_light(writer->scene, node);
    uint32_t index = GLTF_OUT_NONE;
    if (kind == SWV_LIGHT_NONE && swv_scene_node_kind(writer->scene, node) != SWV_NODE_LIGHT)
        return index;
    const swvi_beam *beam = writer->scene->nodes.beams ? writer->scene->nodes.beams[node] : NULL;
    const char *type = kind == SWV_LIGHT_DIRECTIONAL ? "directional"
                       : kind == SWV_LIGHT_SPOT      ? "spot"
                                                     : "point";
    index = swvi_gltf_out_claim(&writer->out, GLTF_OUT_LIGHTS, GLTF_NONE);
    swvi_json *json = swvi_gltf_out_open(&writer->out, GLTF_OUT_LIGHTS, index);
    swvi_gltf_out_name(json, writer->scene->nodes.names[node]);
    swvi_json_string(json, "type", type);
    if (beam)
        write_glow(json, beam);
    if (beam && kind != SWV_LIGHT_DIRECTIONAL &&
        positive_or(beam->range * writer->out.length_factor, 0) > 0)
        swvi_json_double(json, "range", beam->range * writer->out.length_factor);
    if (kind == SWV_LIGHT_SPOT)
        write_cone(json, beam);
    swvi_gltf_out_close(&writer->out, GLTF_OUT_LIGHTS);
    if (!beam)
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, node,
                  "the light keeps its place and direction, but becomes a default %s light", type);
    else if (kind == SWV_LIGHT_OTHER)
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, node,
                  "glTF has no area or volume lights, so it becomes a point light");
    return index;
}

static swv_status carry_lengths(swvi_json *json, gltf_value object, double factor)
{
    static const char *const lengths[] = {"znear", "zfar", "xmag", "ymag", "range"};
    swvi_gltf_carry(json, object, lengths, sizeof lengths / sizeof *lengths);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        const gltf_value stated = swvi_gltf_member(object, lengths[i]);
        double length = 0;
        SWVI_TRY(swvi_gltf_number(&length, stated));
        if (!isfinite(length * factor))
            return swvi_gltf_fail(stated, SWV_ERR_NOT_FINITE, "overflows in the new unit");
        if (stated.json)
            swvi_json_double(json, lengths[i], length * factor);
    }
    return SWV_OK;
}

swv_status swvi_gltf_out_lengths(gltf_writer *writer)
{
    static const char *const kinds[] = {"perspective", "orthographic"};
    gltf_out *out = &writer->out;
    const double factor = writer->scene->source.length_factor;
    for (size_t i = 0; factor != 1 && i < swvi_gltf_source_count(out, GLTF_OUT_CAMERAS); i++) {
        const gltf_value camera = swvi_gltf_source_item(out, GLTF_OUT_CAMERAS, i);
        swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_CAMERAS,
                                             swvi_gltf_out_claim(out, GLTF_OUT_CAMERAS, i));
        swvi_gltf_carry(json, camera, kinds, 2);
        for (size_t k = 0; k < 2; k++) {
            if (!swvi_gltf_member(camera, kinds[k]).json)
                continue;
            swvi_json_begin_object(json, kinds[k]);
            SWVI_TRY(carry_lengths(json, swvi_gltf_member(camera, kinds[k]), factor));
            swvi_json_end_object(json);
        }
        swvi_gltf_out_close(out, GLTF_OUT_CAMERAS);
    }
    for (size_t i = 0; factor != 1 && i < swvi_gltf_source_count(out, GLTF_OUT_LIGHTS); i++) {
        swvi_json *json =
            swvi_gltf_out_open(out, GLTF_OUT_LIGHTS, swvi_gltf_out_claim(out, GLTF_OUT_LIGHTS, i));
        SWVI_TRY(carry_lengths(json, swvi_gltf_source_item(out, GLTF_OUT_LIGHTS, i), factor));
        swvi_gltf_out_close(out, GLTF_OUT_LIGHTS);
    }
    for (size_t i = 0; i < swvi_gltf_source_count(out, GLTF_OUT_MATERIALS); i++)
        if (!swvi_gltf_out_is_claimed(out, GLTF_OUT_MATERIALS, i))
            SWVI_TRY(swvi_gltf_carry_material(&(uint32_t){0}, &writer->meshes.looks, i, factor));
    return SWV_OK;
}
