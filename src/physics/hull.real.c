#include <swivel/mat3.h>
#include <swivel/trig.h>
#include <swivel/vec3.h>

#include "math/finite.h"
#include "physics/hull_layout.h"
#include "physics/shape_parts.h"

typedef struct {
    real sine, cosine;
} bearing;

/* Step `step` of the `steps` that make up arc_deg. Right angles are exact. */
static bearing bearing_at(real arc_deg, size_t step, size_t steps)
{
    const real degrees = arc_deg * (real)step / (real)steps;
    bearing result;
    SWV_P(swv_sincos_deg_n)
    (&result.sine, sizeof(real), &result.cosine, sizeof(real), &degrees, 0, 1);
    return result;
}

typedef struct {
    vec3_r *next;
    swv_shape_axis axis;
    size_t segments;
} hull_writer;

static void put_pole(hull_writer *hull, real along)
{
    *hull->next++ = axial_to_vec3((axial){along, 0, 0}, hull->axis);
}

static void put_ring(hull_writer *hull, real along, real radius)
{
    for (size_t i = 0; i < hull->segments; i++) {
        const bearing at = bearing_at(360, i, hull->segments);
        *hull->next++ =
            axial_to_vec3((axial){along, radius * at.cosine, radius * at.sine}, hull->axis);
    }
}

/* Both hemispheres, about centres at plus and minus center, without their equators. */
static void put_caps(hull_writer *hull, real center, real radius)
{
    const size_t steps = hull_cap_steps(hull->segments);
    for (size_t i = 1; i < steps; i++) {
        const bearing at = bearing_at(90, i, steps);
        put_ring(hull, center + radius * at.sine, radius * at.cosine);
        put_ring(hull, -center - radius * at.sine, radius * at.cosine);
    }
    put_pole(hull, center + radius);
    put_pole(hull, -center - radius);
}

static void put_corners(hull_writer *hull, vec3_r half)
{
    for (int i = 0; i < HULL_BOX_CORNERS; i++)
        *hull->next++ =
            SWV_P(swv_vec3_mul)(half, (vec3_r){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
}

static void put_shape(hull_writer *hull, const shape_r *shape)
{
    const real radius = shape->radius, half = shape->height / 2;
    switch (shape->type) {
    case SWV_SHAPE_SPHERE:
        put_ring(hull, 0, radius);
        put_caps(hull, 0, radius);
        break;
    case SWV_SHAPE_CAPSULE:
        put_ring(hull, half - radius, radius);
        put_ring(hull, radius - half, radius);
        put_caps(hull, half - radius, radius);
        break;
    case SWV_SHAPE_CYLINDER:
        put_ring(hull, half, radius);
        put_ring(hull, -half, radius);
        break;
    case SWV_SHAPE_CONE:
        put_pole(hull, half);
        put_ring(hull, -half, radius);
        break;
    default:
        put_corners(hull, shape->half_extents);
    }
}

swv_status SWV_P(swv_shape_hull)(vec3_r *points, size_t capacity, const shape_r *shape,
                                 const mat3_r *stretch, size_t segments)
{
    const swv_status status = SWV_P(swv_shape_check)(shape);
    if (status != SWV_OK)
        return status;
    const size_t count = swv_shape_hull_count(shape->type, segments);
    if (count == 0)
        return SWV_ERR_ARGUMENT;
    if (stretch && !reals_are_finite(stretch->m, 9))
        return SWV_ERR_NOT_FINITE;
    if (capacity < count)
        return SWV_ERR_CAPACITY;

    put_shape(&(hull_writer){points, shape->axis, segments}, shape);
    for (size_t i = 0; stretch && i < count; i++)
        points[i] = SWV_P(swv_mat3_transform)(stretch, points[i]);
    return SWV_OK;
}
