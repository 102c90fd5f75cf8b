#include <swivel/mat3.h>
#include <swivel/mat4.h>
#include <swivel/rotation.h>
#include <swivel/vec3.h>

#include "math/finite.h"
#include "physics/rigid_split.h"

/* Leaves room for the rounding of the products down a deep hierarchy. */
#define EXACT_RESIDUAL (64 * REAL_EPSILON)

static mat3_r mat3_of_columns(const vec3_r c[3])
{
    return (mat3_r){{c[0].x, c[0].y, c[0].z, c[1].x, c[1].y, c[1].z, c[2].x, c[2].y, c[2].z}};
}

swv_status SWV_P(swvi_rigid_split)(rigid_split *out, const mat4_r *affine, swv_shape_axis axis)
{
    vec3_r unit[3];
    real length[3];
    for (size_t i = 0; i < 3; i++) {
        const vec3_r column = {affine->m[4 * i], affine->m[4 * i + 1], affine->m[4 * i + 2]};
        length[i] = SWV_P(swv_vec3_length)(column);
        unit[i] = SWV_P(swv_vec3_normalize)(column);
    }
    if (!mat4_is_finite(affine) || !reals_are_finite(length, 3))
        return SWV_ERR_NOT_FINITE;

    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const lane_upright axes = upright_of(unit[axis], unit[u], unit[v]);
    if (!is_upright(axes))
        return SWV_ERR_SINGULAR;
    unit[u] = axes.u;
    unit[v] = axes.v;

    const mat3_r rotation = mat3_of_columns(unit);
    const mat3_r inverse = SWV_P(swv_mat3_transpose)(&rotation);
    const mat3_r linear = SWV_P(swv_mat3_from_mat4)(affine);
    *out = (rigid_split){
        .pose = {SWV_P(swv_mat4_translation)(affine), SWV_P(swv_quat_from_mat3)(&rotation)},
        .stretch = SWV_P(swv_mat3_mul)(&inverse, &linear),
        .scale = {length[0], length[1], length[2]},
        .mirrored = axes.volume < 0,
    };
    return SWV_OK;
}

/* The scales that keep a primitive of its type: the larger one, where they must be equal. */
static vec3_r allowed_scale(const shape_r *shape, vec3_r scale)
{
    if (shape_has_extents(shape->type))
        return scale;
    if (shape->type == SWV_SHAPE_SPHERE) {
        const real largest = vec3_largest_magnitude(scale);
        return (vec3_r){largest, largest, largest};
    }
    const axial parts = axial_from_vec3(scale, shape->axis);
    const real across = REAL_MATH(fmax)(parts.u, parts.v);
    return axial_to_vec3((axial){parts.along, across, across}, shape->axis);
}

/* The largest distance of a primitive from its origin. */
static real reach_of(const shape_r *shape)
{
    switch (shape->type) {
    case SWV_SHAPE_BOX:
    case SWV_SHAPE_PLANE:
        return SWV_P(swv_vec3_length)(shape->half_extents);
    case SWV_SHAPE_SPHERE:
        return shape->radius;
    case SWV_SHAPE_CAPSULE:
        return shape->height / 2;
    default:
        return REAL_MATH(hypot)(shape->radius, shape->height / 2);
    }
}

/* The Frobenius distance from the stretch, without its mirror, to diag(scale). */
static real stretch_misfit(const rigid_split *split, swv_shape_axis axis, vec3_r scale)
{
    const real diagonal[3] = {scale.x, scale.y, scale.z};
    real misfit[3];
    for (int i = 0; i < 3; i++) {
        const real sign = split->mirrored && i == (axis + 2) % 3 ? -1 : 1;
        real column[3];
        for (int row = 0; row < 3; row++)
            column[row] = sign * split->stretch.m[3 * i + row] - (row == i ? diagonal[i] : 0);
        misfit[i] = SWV_P(swv_vec3_length)((vec3_r){column[0], column[1], column[2]});
    }
    return SWV_P(swv_vec3_length)((vec3_r){misfit[0], misfit[1], misfit[2]});
}

static swv_status size_primitive(placement_r *placed, const shape_r *shape,
                                 const rigid_split *split)
{
    const vec3_r scale = allowed_scale(shape, split->scale);
    const real reach = reach_of(shape);
    real misfit = stretch_misfit(split, shape->axis, scale);
    if (shape->type == SWV_SHAPE_CAPSULE && reach > 0) {
        /* The caps stay round, where the scale would make them oval. */
        const axial parts = axial_from_vec3(scale, shape->axis);
        misfit += shape->radius / reach * REAL_MATH(fabs)(parts.along - parts.u);
    }
    placed->error = misfit * reach;
    placed->residual = reach > 0 ? misfit / vec3_largest_magnitude(scale) : 0;
    const vec3_r size = SWV_P(swv_vec3_mul)(SWV_P(swv_shape_size)(shape), scale);
    return SWV_P(swv_shape_fit)(&placed->shape, shape->type, shape->axis, size);
}

/* A hull or mesh takes the whole stretch into its vertices, and only its box is left to find. */
static swv_status size_vertices(placement_r *placed, const shape_r *shape)
{
    const mat4_r stretch = SWV_P(swv_mat4_from_mat3)(&placed->stretch, (vec3_r){0, 0, 0});
    SWV_P(swv_bounds) box;
    const swv_status status = SWV_P(swv_shape_bounds)(&box, shape, &stretch);
    if (status == SWV_OK)
        placed->shape =
            (shape_r){.type = shape->type, .axis = shape->axis, .half_extents = box.max};
    return status;
}

/* Under shear, a plane faces across its own two columns, and not along the third. */
static mat4_r facing_across(mat4_r m, swv_shape_axis axis)
{
    const lane_mat3 linear = affine_splat(&m).linear;
    const vec3_r columns[] = {linear.x, linear.y, linear.z};
    const vec3_r u = columns[(axis + 1) % 3], v = columns[(axis + 2) % 3];
    const vec3_r normal = vec3_normalize(vec3_cross(vec3_normalize(u), vec3_normalize(v)));
    const real length = vec3_dot(normal, columns[axis]) < 0 ? -vec3_length(u) : vec3_length(u);
    real *column = &m.m[4 * (size_t)axis];
    column[0] = normal.x * length;
    column[1] = normal.y * length;
    column[2] = normal.z * length;
    return m;
}

swv_status SWV_P(swv_shape_place)(placement_r *out, const shape_r *shape, const mat4_r *shape_world)
{
    rigid_split split;
    swv_status status = SWV_P(swv_shape_check)(shape);
    if (status != SWV_OK)
        return status;
    const mat4_r world = shape->type == SWV_SHAPE_PLANE && mat4_is_finite(shape_world)
                             ? facing_across(*shape_world, shape->axis)
                             : *shape_world;
    status = SWV_P(swvi_rigid_split)(&split, &world, shape->axis);
    if (status != SWV_OK)
        return status;

    placement_r placed = {.pose = split.pose, .stretch = split.stretch, .mirrored = split.mirrored};
    status = shape_has_vertices(shape->type) ? size_vertices(&placed, shape)
                                             : size_primitive(&placed, shape, &split);
    if (status != SWV_OK)
        return status;
    if (!isfinite(placed.error))
        return SWV_ERR_NOT_FINITE;
    placed.exact = placed.residual <= EXACT_RESIDUAL;
    placed.approximate = placed.residual > (real)SWV_PLACEMENT_TOLERANCE;
    *out = placed;
    return SWV_OK;
}
