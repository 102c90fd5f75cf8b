/* Cameras and KHR_lights_punctual lights. */
#include <math.h>

#include "io/gltf/read/parts.h"

/* Nothing is placed by a projection, so a gap in one does not stop the load. */
static swv_status read_parameter(double *out, gltf_value projection, const char *key)
{
    const gltf_value value = swvi_gltf_member(projection, key);
    if (projection.json && !value.json)
        return swvi_gltf_warn(value, "missing; taken as 0");
    return swvi_gltf_number(out, value);
}

static swv_status read_camera(swv_scene_camera *camera, gltf_value source)
{
    const gltf_value type = swvi_gltf_member(source, "type");
    swvi_text name = {0};
    *camera = (swv_scene_camera){.far_distance = (double)INFINITY};
    SWVI_TRY(swvi_gltf_name(&camera->name, source));
    SWVI_TRY(swvi_gltf_require(type));
    SWVI_TRY(swvi_gltf_string(&name, type));
    const gltf_value projection = swvi_gltf_member(
        source, swvi_text_is(name, "perspective") ? "perspective" : "orthographic");
    if (swvi_text_is(name, "perspective")) {
        SWVI_TRY(read_parameter(&camera->vertical_fov, projection, "yfov"));
        SWVI_TRY(
            swvi_gltf_number(&camera->aspect_ratio, swvi_gltf_member(projection, "aspectRatio")));
    } else if (swvi_text_is(name, "orthographic")) {
        camera->kind = SWV_CAMERA_ORTHOGRAPHIC;
        SWVI_TRY(read_parameter(&camera->half_width, projection, "xmag"));
        SWVI_TRY(read_parameter(&camera->half_height, projection, "ymag"));
    } else {
        return swvi_gltf_fail(type, SWV_ERR_FORMAT,
                              "\"%.*s\" is neither perspective nor orthographic", SWVI_SHOW(name));
    }
    SWVI_TRY(projection.json ? swvi_gltf_object(projection)
                             : swvi_gltf_warn(projection, "missing; its numbers are taken as 0"));
    SWVI_TRY(read_parameter(&camera->near_distance, projection, "znear"));
    return swvi_gltf_number(&camera->far_distance, swvi_gltf_member(projection, "zfar"));
}

/* A node that carries several things is a mesh first, then a camera, a light and a bone. */
static void claim_kind(swv_node_kind *kind, swv_node_kind claim)
{
    if (*kind == SWV_NODE_EMPTY || *kind == SWV_NODE_BONE)
        *kind = claim;
}

swv_status swvi_gltf_read_cameras(const gltf_document *document)
{
    swv_scene *scene = document->build->scene;
    swvi_nodes *nodes = &scene->nodes;
    const size_t count = swvi_gltf_count(document, GLTF_CAMERAS);
    swv_scene_camera *cameras = SWVI_ARENA_NEW(&scene->arena, swv_scene_camera, count);
    SWVI_TRY(cameras ? swvi_build_columns(document->build, SWVI_CAMERAS) : SWV_ERR_MEMORY);
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(read_camera(&cameras[i], swvi_gltf_at(document, GLTF_CAMERAS, i)));
    for (size_t i = 0; i < nodes->count; i++) {
        const int32_t node = document->scene_nodes[i];
        size_t camera = GLTF_NONE;
        SWVI_TRY(
            swvi_gltf_reference(&camera, document, GLTF_CAMERAS,
                                swvi_gltf_member(swvi_gltf_at(document, GLTF_NODES, i), "camera")));
        nodes->cameras[node] = camera == GLTF_NONE ? NULL : &cameras[camera];
        if (nodes->cameras[node])
            claim_kind(&nodes->kinds[node], SWV_NODE_CAMERA);
    }
    return SWV_OK;
}

static swv_status read_light(swv_light_kind *kind, const gltf_collection *lights, gltf_value node)
{
    gltf_value extension;
    size_t light = GLTF_NONE;
    *kind = SWV_LIGHT_NONE;
    SWVI_TRY(swvi_gltf_extension(&extension, node, GLTF_LIGHTS));
    SWVI_TRY(swvi_gltf_find(&light, lights, swvi_gltf_member(extension, "light")));
    if (light == GLTF_NONE)
        return SWV_OK;
    swvi_text type = {0};
    SWVI_TRY(swvi_gltf_string(&type, swvi_gltf_member(swvi_gltf_collected(lights, light), "type")));
    if (swvi_text_is(type, "directional"))
        *kind = SWV_LIGHT_DIRECTIONAL;
    else if (swvi_text_is(type, "point"))
        *kind = SWV_LIGHT_POINT;
    else
        *kind = swvi_text_is(type, "spot") ? SWV_LIGHT_SPOT : SWV_LIGHT_OTHER;
    return SWV_OK;
}

swv_status swvi_gltf_read_lights(const gltf_document *document)
{
    swvi_nodes *nodes = &document->build->scene->nodes;
    gltf_value extension;
    gltf_collection lights;
    SWVI_TRY(swvi_gltf_extension(&extension, document->root, GLTF_LIGHTS));
    SWVI_TRY(swvi_gltf_collect(&lights, swvi_gltf_member(extension, "lights")));
    SWVI_TRY(swvi_build_columns(document->build, SWVI_LIGHTS));
    for (size_t i = 0; i < nodes->count; i++) {
        const int32_t node = document->scene_nodes[i];
        SWVI_TRY(read_light(&nodes->lights[node], &lights, swvi_gltf_at(document, GLTF_NODES, i)));
        if (nodes->lights[node] != SWV_LIGHT_NONE)
            claim_kind(&nodes->kinds[node], SWV_NODE_LIGHT);
    }
    return SWV_OK;
}
