/* Lenses and lights. A missing property has the default of the FBX SDK. */
#include <math.h>

#include "io/fbx/document/value.h"
#include "io/fbx/look/look.h"

enum { FIT_NONE, FIT_VERTICAL, FIT_HORIZONTAL, FIT_FILL, FIT_OVERSCAN };
enum { STATES_BOTH_ANGLES, STATES_WIDTH, STATES_HEIGHT, STATES_FOCAL_LENGTH };
enum { ASPECT_FIXED_WIDTH = 3, ASPECT_FIXED_HEIGHT = 4 };

/* Maya's zoom of 1 shows 30 units. Blender's shows a metre, whatever the file's unit. */
static const double MILLIMETRES_PER_INCH = 25.4, UNITS_PER_ZOOM = 30;

static double radians(double degrees)
{
    return degrees / 180 * acos(-1);
}

static double positive(const fbx_lookup *in, const char *name, double otherwise)
{
    const double value = swvi_fbx_number(in, name, otherwise);
    return value > 1e-30 && value < 1e30 ? value : otherwise;
}

/* With one side fixed, the other is stated as a share of it. */
static double picture_aspect(const fbx_lookup *in, double otherwise)
{
    const double width = positive(in, "AspectWidth", positive(in, "AspectW", 0));
    const double height = positive(in, "AspectHeight", positive(in, "AspectH", 0));
    if (width == 0 || height == 0)
        return otherwise;
    const double mode = swvi_fbx_number(in, "AspectRatioMode", 0);
    return positive(in, "PixelAspectRatio", 1) * (mode == ASPECT_FIXED_WIDTH    ? 1 / height
                                                  : mode == ASPECT_FIXED_HEIGHT ? width
                                                                                : width / height);
}

static double half_tangent(const fbx_lookup *in, const char *name, double otherwise)
{
    return tan(radians(fmin(positive(in, name, otherwise), 179)) / 2);
}

static swv_scene_camera read_camera(const fbx_lookup *in)
{
    const double film_height = positive(in, "FilmHeight", 0.612);
    const double film_width =
        positive(in, "FilmWidth", 0.816) * positive(in, "FilmSqueezeRatio", 1);
    const double fit = swvi_fbx_number(in, "GateFit", FIT_NONE),
                 mode = swvi_fbx_number(in, "ApertureMode", STATES_HEIGHT);
    const bool fits = fit >= FIT_VERTICAL && fit <= FIT_OVERSCAN;
    const double aspect = fits || mode != STATES_FOCAL_LENGTH
                              ? picture_aspect(in, film_width / film_height)
                              : film_width / film_height;
    const bool is_wider = aspect > film_width / film_height;
    const bool by_width = fit == FIT_HORIZONTAL || (fit == FIT_FILL && is_wider) ||
                          (fit == FIT_OVERSCAN && !is_wider);
    swv_scene_camera camera = {.aspect_ratio = aspect,
                               .near_distance = positive(in, "NearPlane", 10),
                               .far_distance = positive(in, "FarPlane", 4000)};
    if (swvi_fbx_number(in, "CameraProjectionType", 0) == 1) {
        const fbx_file *file = in->document->file;
        const double zoom = swvi_fbx_is_from_blender(file)
                                ? 1 / file->build->scene->frame.unit_meters
                                : UNITS_PER_ZOOM;
        const double half = positive(in, "OrthoZoom", 1) * zoom / 2;
        camera.kind = SWV_CAMERA_ORTHOGRAPHIC;
        camera.aspect_ratio = 0;
        camera.half_height = by_width ? half / aspect : half;
        camera.half_width = camera.half_height * aspect;
        return camera;
    }
    double slope = half_tangent(in, "FieldOfView", 25.115) / (mode == STATES_WIDTH ? aspect : 1);
    if (mode == STATES_BOTH_ANGLES) {
        slope = half_tangent(in, "FieldOfViewY", 40);
        camera.aspect_ratio = half_tangent(in, "FieldOfViewX", 40) / slope;
    } else if (mode == STATES_FOCAL_LENGTH) {
        slope = (by_width ? film_width / aspect : film_height) * MILLIMETRES_PER_INCH / 2 /
                positive(in, "FocalLength", 34.893);
    }
    camera.vertical_fov = 2 * atan(slope);
    return camera;
}

/* FBX states the whole angle of a cone. */
static swvi_beam read_beam(swv_light_kind *kind, const fbx_lookup *in)
{
    const double type = swvi_fbx_number(in, "LightType", 0);
    *kind = type == 0   ? SWV_LIGHT_POINT
            : type == 1 ? SWV_LIGHT_DIRECTIONAL
            : type == 2 ? SWV_LIGHT_SPOT
                        : SWV_LIGHT_OTHER;
    const bool is_on =
        swvi_fbx_number(in, "CastLightOnObject", swvi_fbx_number(in, "CastLight", 1)) != 0;
    const bool fades = swvi_fbx_number(in, "EnableFarAttenuation", 0) != 0;
    return (swvi_beam){
        swvi_fbx_triple(in, "Color", (swv_vec3_d){1, 1, 1}),
        is_on ? swvi_fbx_number(in, "Intensity", 100) / 100 : 0,
        radians(swvi_fbx_number(in, "InnerAngle", swvi_fbx_number(in, "HotSpot", 0))) / 2,
        radians(positive(in, "OuterAngle", positive(in, "Cone angle", 45))) / 2,
        fades ? positive(in, "FarAttenuationEnd", 0) : 0};
}

/* In 6100 a Model is its own attribute. */
static const fbx_object *attribute_of(const fbx_object *model)
{
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming)
        if (fbx_has_class(link->source, "NodeAttribute"))
            return link->source;
    return model;
}

/* Early 6100 exporters name a target in a record of the camera, and give no link. */
static int32_t linked_node(const fbx_document *document, const fbx_object *model,
                           const char *property, const char *record)
{
    const fbx_object *found = NULL;
    for (const fbx_link *link = model->incoming; link && !found; link = link->next_incoming)
        found =
            link->source->is_model && swvi_text_is(link->property, property) ? link->source : NULL;
    const fbx_record *named =
        found || fbx_is_7x00(document->file) ? NULL : swvi_fbx_child(model->record, record);
    const size_t index = named ? swvi_map_find(&document->by_identity,
                                               swvi_fbx_first_value(document->file, named).text)
                               : SWVI_MAP_ABSENT;
    found = index != SWVI_MAP_ABSENT ? &document->objects[index] : found;
    return found && found->is_model && found != model ? found->scene_index : -1;
}

static swv_status read_node(const fbx_document *document, const fbx_object *model, bool is_camera)
{
    swvi_build *build = document->file->build;
    swvi_arena *arena = &build->scene->arena;
    const swvi_nodes *nodes = &build->scene->nodes;
    const int32_t node = model->scene_index;
    const fbx_lookup in = {document, attribute_of(model), ""};
    const swvi_gaze gaze = {linked_node(document, model, "LookAtProperty", "LookAtModel"),
                            linked_node(document, model, "UpVectorProperty", "UpVectorModel"),
                            is_camera ? radians(swvi_fbx_number(&in, "Roll", 0)) : 0};
    SWVI_TRY(swvi_build_columns(build, (is_camera ? SWVI_CAMERAS : SWVI_LIGHTS | SWVI_BEAMS) |
                                           (gaze.target >= 0 || gaze.up >= 0 ? SWVI_GAZES : 0)));
    if (nodes->gazes)
        nodes->gazes[node] = gaze;
    if (is_camera) {
        swv_scene_camera camera = read_camera(&in);
        camera.name = nodes->names[node];
        if (swvi_fbx_number(&in, "FilmOffsetX", 0) != 0 ||
            swvi_fbx_number(&in, "FilmOffsetY", 0) != 0)
            build->scene->source.lacks |= SWVI_LACKS_LENS_SHIFT;
        nodes->cameras[node] = SWVI_ARENA_COPY(arena, swv_scene_camera, &camera, 1);
        return nodes->cameras[node] ? SWV_OK : SWV_ERR_MEMORY;
    }
    const swvi_beam beam = read_beam(&nodes->lights[node], &in);
    nodes->beams[node] = SWVI_ARENA_COPY(arena, swvi_beam, &beam, 1);
    return nodes->beams[node] ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_fbx_read_optics(const fbx_document *document)
{
    const swvi_nodes *nodes = &document->file->build->scene->nodes;
    for (const fbx_object *model = document->objects;
         model < document->objects + document->object_count; model++) {
        const swv_node_kind kind =
            model->is_model ? nodes->kinds[model->scene_index] : SWV_NODE_EMPTY;
        if (kind == SWV_NODE_CAMERA || kind == SWV_NODE_LIGHT)
            SWVI_TRY(read_node(document, model, kind == SWV_NODE_CAMERA));
    }
    return SWV_OK;
}
