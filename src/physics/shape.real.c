#include <swivel/mat4.h>
#include <swivel/vec3.h>

#include "math/finite.h"
#include "math/frame/axes.h"
#include "physics/shape_parts.h"

typedef SWV_P(swv_bounds) bounds_r;

swv_status SWV_P(swv_shape_check)(const shape_r *shape)
{
    const vec3_r half = shape->half_extents;
    if (shape->type < SWV_SHAPE_BOX || shape->type > SWV_SHAPE_PLANE ||
        shape->axis < SWV_SHAPE_AXIS_X || shape->axis > SWV_SHAPE_AXIS_Z)
        return SWV_ERR_ARGUMENT;
    if (!vec3_is_finite(half) || !isfinite(shape->radius) || !isfinite(shape->height))
        return SWV_ERR_NOT_FINITE;
    const real least_height = shape->type == SWV_SHAPE_CAPSULE ? 2 * shape->radius : 0;
    if (half.x < 0 || half.y < 0 || half.z < 0 || shape->radius < 0 || shape->height < least_height)
        return SWV_ERR_ARGUMENT;
    return SWV_OK;
}

swv_status SWV_P(swv_shape_fit)(shape_r *out, swv_shape_type type, swv_shape_axis axis, vec3_r size)
{
    if (!vec3_is_finite(size))
        return SWV_ERR_NOT_FINITE;
    const vec3_r lengths = vec3_absolute(size);
    const axial sides = axial_from_vec3(lengths, axis);
    shape_r shape = {.type = type, .axis = axis};
    if (type == SWV_SHAPE_PLANE) {
        shape.half_extents = axial_to_vec3((axial){0, sides.u / 2, sides.v / 2}, axis);
    } else if (shape_has_extents(type)) {
        shape.half_extents = SWV_P(swv_vec3_scale)(lengths, (real)0.5);
    } else if (type == SWV_SHAPE_SPHERE) {
        shape.radius = vec3_largest_magnitude(lengths) / 2;
    } else {
        shape.radius = REAL_MATH(fmax)(sides.u, sides.v) / 2;
        shape.height =
            REAL_MATH(fmax)(sides.along, type == SWV_SHAPE_CAPSULE ? 2 * shape.radius : 0);
    }
    const swv_status status = SWV_P(swv_shape_check)(&shape);
    if (status == SWV_OK)
        *out = shape;
    return status;
}

vec3_r SWV_P(swv_shape_size)(const shape_r *shape)
{
    if (shape_has_extents(shape->type))
        return SWV_P(swv_vec3_scale)(shape->half_extents, 2);
    const real width = 2 * shape->radius;
    const real length = shape->type == SWV_SHAPE_SPHERE ? width : shape->height;
    return axial_to_vec3((axial){length, width, width}, shape->axis);
}

swv_status SWV_P(swv_shape_box_of_points)(vec3_r *size, vec3_r *center, const vec3_r *points,
                                          size_t points_stride, size_t count, const mat4_r *affine)
{
    if (count == 0)
        return SWV_ERR_ARGUMENT;
    /* The bounds alone would pass over a NaN. */
    for (size_t i = 0; i < count; i++)
        if (!vec3_is_finite(*(const vec3_r *)item_at(points, points_stride, i)))
            return SWV_ERR_NOT_FINITE;
    const bounds_r box =
        affine ? SWV_P(swv_bounds_of_transformed_points)(points, points_stride, count, affine)
               : SWV_P(swv_bounds_of_points)(points, points_stride, count);
    const vec3_r sides = SWV_P(swv_vec3_sub)(box.max, box.min);
    if (!vec3_is_finite(sides))
        return SWV_ERR_NOT_FINITE;
    *size = sides;
    *center = SWV_P(swv_vec3_add)(box.min, SWV_P(swv_vec3_scale)(sides, (real)0.5));
    return SWV_OK;
}

/* The support function: the largest dot product of direction with a point of the shape. */
static real support(const shape_r *shape, vec3_r direction)
{
    if (shape_has_extents(shape->type))
        return SWV_P(swv_vec3_dot)(vec3_absolute(direction), shape->half_extents);
    const axial parts = axial_from_vec3(direction, shape->axis);
    const real half = shape->height / 2;
    if (shape->type == SWV_SHAPE_SPHERE || shape->type == SWV_SHAPE_CAPSULE) {
        const real cap_center = shape->type == SWV_SHAPE_CAPSULE ? half - shape->radius : 0;
        return REAL_MATH(fabs)(parts.along) * cap_center +
               shape->radius * SWV_P(swv_vec3_length)(direction);
    }
    const real rim = shape->radius * REAL_MATH(hypot)(parts.u, parts.v);
    const real top = parts.along * half;
    return shape->type == SWV_SHAPE_CONE ? REAL_MATH(fmax)(top, rim - top)
                                         : REAL_MATH(fabs)(top) + rim;
}

/* How far the transformed shape reaches along each world axis, on the side of sign. */
static vec3_r world_reach(const shape_r *shape, const mat4_r *world, real sign)
{
    real reach[3];
    for (int i = 0; i < 3; i++) {
        const vec3_r row = {world->m[i], world->m[4 + i], world->m[8 + i]};
        reach[i] = world->m[12 + i] + sign * support(shape, SWV_P(swv_vec3_scale)(row, sign));
    }
    return (vec3_r){reach[0], reach[1], reach[2]};
}

swv_status SWV_P(swv_shape_bounds)(bounds_r *out, const shape_r *shape, const mat4_r *shape_world)
{
    const swv_status status = SWV_P(swv_shape_check)(shape);
    if (status != SWV_OK)
        return status;
    const bounds_r box = {world_reach(shape, shape_world, -1), world_reach(shape, shape_world, 1)};
    if (!mat4_is_finite(shape_world) || !vec3_is_finite(box.min) || !vec3_is_finite(box.max))
        return SWV_ERR_NOT_FINITE;
    *out = box;
    return SWV_OK;
}

/* Applies first a half turn that reverses axis. Subtracting from 0 never gives -0. */
static void turn_over(mat4_r *m, swv_shape_axis axis)
{
    const int next = (axis + 1) % 3;
    for (int row = 0; row < 3; row++) {
        m->m[4 * axis + row] = 0 - m->m[4 * axis + row];
        m->m[4 * next + row] = 0 - m->m[4 * next + row];
    }
}

swv_status SWV_P(swv_reframe_shape)(shape_r *shape, mat4_r *offset, const swv_frame_change *change)
{
    swv_status status = SWV_P(swv_shape_check)(shape);
    if (status != SWV_OK)
        return status;
    const swv_axis axis = swv_reframe_axis(axis_from(shape->axis, 1), change);
    const shape_r changed = {
        .type = shape->type,
        .axis = axis_index(axis),
        .half_extents = vec3_absolute(SWV_P(swv_reframe_point)(shape->half_extents, change)),
        .radius = SWV_P(swv_reframe_length)(shape->radius, change),
        .height = SWV_P(swv_reframe_length)(shape->height, change),
    };
    status = SWV_P(swv_shape_check)(&changed);
    if (status != SWV_OK)
        return status;

    *shape = changed;
    *offset = SWV_P(swv_reframe_mat4)(offset, change);
    if ((changed.type == SWV_SHAPE_CONE || changed.type == SWV_SHAPE_PLANE) && axis_sign(axis) < 0)
        turn_over(offset, changed.axis);
    return SWV_OK;
}
