/* The listed shapes of KHR_implicit_shapes and OMI_physics_shape. */
#include "io/gltf/write/rewrite_shapes.h"

#include <math.h>

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/names.h"
#include "math/vector/packed.h"

static bool is_type(gltf_value shape, const char *name)
{
    const char *type = json_string_value(swvi_gltf_member(shape, "type").json);
    return type && name_is(type, name);
}

/* Where the x, y or z axis goes. */
static swv_vec3_d image(const swv_mat4_d *matrix, size_t axis)
{
    return vec3_at(matrix->m + 4 * axis);
}

static const double ROUNDING = 1e-9;

static bool is_along(swv_vec3_d v, double component)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z) <= (1 + ROUNDING) * fabs(component);
}

bool swvi_rewrite_shape_fits(gltf_value shape, const swv_mat4_d *matrix)
{
    if (is_type(shape, "convex") || is_type(shape, "trimesh"))
        return true;
    const double factor = swvi_rewrite_shape_factor(matrix);
    for (size_t i = 0; i < 3; i++) {
        const swv_vec3_d v = image(matrix, i);
        if (!is_along(v, vec3_largest_magnitude(v)) ||
            fabs(swv_vec3_length_d(v) - factor) > ROUNDING * factor)
            return false;
    }
    if (is_type(shape, "box") || is_type(shape, "sphere"))
        return true;
    const swv_vec3_d x = image(matrix, 0), y = image(matrix, 1);
    return is_along(y, y.y) && (!is_type(shape, "plane") || (y.y > 0 && is_along(x, x.x)));
}

double swvi_rewrite_shape_factor(const swv_mat4_d *matrix)
{
    return swv_vec3_length_d(image(matrix, 1));
}

static swv_status move_box(json_t *out, gltf_value parameters, const swv_mat4_d *matrix)
{
    swv_vec3_d size = {1, 1, 1};
    SWVI_TRY(swvi_gltf_vec3(&size, swvi_gltf_member(parameters, "size")));
    size = swv_mat4_transform_direction_d(matrix, size);
    SWVI_TRY(swvi_rewrite_check_finite(parameters, vec3_is_finite(size)));
    return swvi_rewrite_set_vec3(out, "size", vec3_absolute(size));
}

static swv_status move_round(json_t *out, gltf_value parameters, bool has_caps,
                             const gltf_dialect *dialect, const swv_mat4_d *matrix)
{
    const double factor = swvi_rewrite_shape_factor(matrix);
    const bool has_one_radius = swvi_gltf_member(parameters, "radius").json &&
                                !swvi_gltf_member(parameters, "radiusTop").json &&
                                !swvi_gltf_member(parameters, "radiusBottom").json;
    swvi_taper taper = {.has_caps = has_caps};
    SWVI_TRY(swvi_gltf_read_taper(&taper, dialect, parameters));
    const bool includes_caps = has_caps && has_one_radius && dialect->source == SWV_COLLIDER_OMI;
    SWVI_TRY(swvi_rewrite_scale_or(out, parameters, "height",
                                   includes_caps ? swvi_taper_size(&taper).y : taper.length,
                                   factor));
    SWVI_TRY(swvi_rewrite_scale(out, swvi_gltf_member(parameters, "radius"), factor));
    if (has_one_radius)
        return SWV_OK;
    SWVI_TRY(swvi_rewrite_check_finite(
        parameters, isfinite(fmax(taper.top_radius, taper.bottom_radius) * factor)));
    const bool upright = image(matrix, 1).y > 0;
    SWVI_TRY(swvi_rewrite_set(out, upright ? "radiusTop" : "radiusBottom",
                              json_real(taper.top_radius * factor)));
    return swvi_rewrite_set(out, upright ? "radiusBottom" : "radiusTop",
                            json_real(taper.bottom_radius * factor));
}

swv_status swvi_rewrite_shape(json_t *out, const gltf_shared *list, gltf_value source,
                              const gltf_space *space)
{
    const gltf_shape_context *context = list->user;
    const char *type = json_string_value(swvi_gltf_member(source, "type").json);
    if (!type)
        return SWV_OK;
    const gltf_value parameters = swvi_gltf_member(source, type);
    if (is_type(source, "convex") || is_type(source, "trimesh"))
        return swvi_rewrite_use(json_object_get(out, type), context->meshes,
                                swvi_gltf_member(parameters, "mesh"), space);
    if (space->is_identity)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_object(parameters));
    if (!parameters.json)
        SWVI_TRY(swvi_rewrite_set(out, type, json_object()));
    out = json_object_get(out, type);
    const double factor = swvi_rewrite_shape_factor(&space->matrix), sphere_radius = 0.5;
    if (is_type(source, "box"))
        return move_box(out, parameters, &space->matrix);
    if (is_type(source, "sphere"))
        return swvi_rewrite_scale_or(out, parameters, "radius", sphere_radius, factor);
    if (is_type(source, "capsule") || is_type(source, "cylinder"))
        return move_round(out, parameters, is_type(source, "capsule"), context->dialect,
                          &space->matrix);
    SWVI_TRY(swvi_rewrite_scale(out, swvi_gltf_member(parameters, "sizeX"), factor));
    return swvi_rewrite_scale(out, swvi_gltf_member(parameters, "sizeZ"), factor);
}
