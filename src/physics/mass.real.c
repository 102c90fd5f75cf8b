/* A solid is worked on as the covariance of its points, which any matrix maps simply. Inertia comes
 * last, by sums alone, so a thin rod keeps its small moment. */
#include <swivel/mass.h>

#include <swivel/cast.h>
#include <swivel/mat3.h>
#include <swivel/mat4.h>
#include <swivel/quat.h>
#include <swivel/trs.h>
#include <swivel/vec3.h>

#include "math/finite.h"
#include "physics/shape_parts.h"

typedef SWV_P(swv_mass) mass_r;

#define WIDE(kind, value) REAL_PICK(swv_##kind##_cast_d(value), value)

static const double PI = 3.14159265358979323846;

typedef struct {
    double volume;
    swv_vec3_d center;
    swv_mat3_d covariance;
} solid;

static void add_outer_product(swv_mat3_d *sum, swv_vec3_d v, double weight)
{
    const double parts[] = {v.x, v.y, v.z};
    for (int k = 0; k < 9; k++)
        sum->m[k] += weight * (parts[k / 3] * parts[k % 3]);
}

static void add_inertia(mat3_r *inertia, const swv_mat3_d *covariance, double mass)
{
    const double *c = covariance->m;
    for (int k = 0; k < 9; k++)
        inertia->m[k] += (real)(mass * (k % 4 ? -c[k] / 2 - c[k % 3 * 3 + k / 3] / 2
                                              : c[(k + 4) % 12] + c[(k + 8) % 12]));
}

static solid moved(solid s, const mat4_r *affine)
{
    const swv_mat4_d m = REAL_PICK(swv_mat4_cast_d(affine), *affine);
    const swv_mat3_d linear = swv_mat3_from_mat4_d(&m), back = swv_mat3_transpose_d(&linear);
    const swv_mat3_d half_way = swv_mat3_mul_d(&linear, &s.covariance);
    return (solid){s.volume * fabs(swv_mat3_determinant_d(&linear)),
                   swv_mat4_transform_point_d(&m, s.center), swv_mat3_mul_d(&half_way, &back)};
}

static swv_status finish(mass_r *out, solid s, const mat4_r *affine, real density)
{
    if (density < 0)
        return SWV_ERR_ARGUMENT;
    if (affine)
        s = moved(s, affine);
    const double weight = s.volume * (double)density;
    mass_r mass = {(real)s.volume, (real)weight,
                   .center = REAL_PICK(swv_vec3_cast_f(s.center), s.center)};
    add_inertia(&mass.inertia, &s.covariance, weight);
    if (!isfinite(mass.volume) || !isfinite(mass.mass) || !vec3_is_finite(mass.center) ||
        !reals_are_finite(mass.inertia.m, 9))
        return SWV_ERR_NOT_FINITE;
    *out = mass;
    return SWV_OK;
}

static solid round_solid(swv_shape_axis axis, double volume, double center, double along,
                         double across)
{
    solid s = {.volume = volume,
               .center = {axis == 0 ? center : 0, axis == 1 ? center : 0, axis == 2 ? center : 0}};
    for (size_t i = 0; i < 3; i++)
        s.covariance.m[4 * i] = i == (size_t)axis ? along : across;
    return s;
}

/* A ball, cut in two and parted by a tube of that length. */
static solid capsule_solid(swv_shape_axis axis, double r, double length)
{
    const double ball = 4 * r / 3, share = ball > 0 ? ball / (ball + length) : 0;
    const double caps = r * r / 5 + length * (length / 4 + 3 * r / 8);
    return round_solid(axis, PI * r * r * (ball + length), 0,
                       share * caps + (1 - share) * length * length / 12,
                       r * r * (share / 5 + (1 - share) / 4));
}

static solid solid_of(const shape_r *shape)
{
    const double r = (double)shape->radius, h = (double)shape->height;
    const swv_vec3_d e = WIDE(vec3, shape->half_extents);
    switch (shape->type) {
    case SWV_SHAPE_BOX:
        return (solid){8 * e.x * e.y * e.z, .covariance = {{e.x * e.x / 3, 0, 0, 0, e.y * e.y / 3,
                                                            0, 0, 0, e.z * e.z / 3}}};
    case SWV_SHAPE_SPHERE:
        return capsule_solid(shape->axis, r, 0);
    case SWV_SHAPE_CAPSULE:
        return capsule_solid(shape->axis, r, h - 2 * r);
    case SWV_SHAPE_CYLINDER:
        return round_solid(shape->axis, PI * r * r * h, 0, h * h / 12, r * r / 4);
    case SWV_SHAPE_CONE:
        return round_solid(shape->axis, PI * r * r * h / 3, -h / 4, 3 * h * h / 80, 3 * r * r / 20);
    default:
        return (solid){0};
    }
}

swv_status SWV_P(swv_shape_mass)(mass_r *out, const shape_r *shape, const mat4_r *affine,
                                 real density)
{
    const swv_status status = SWV_P(swv_shape_check)(shape);
    if (status != SWV_OK)
        return status;
    return shape_has_vertices(shape->type) ? SWV_ERR_ARGUMENT
                                           : finish(out, solid_of(shape), affine, density);
}

static swv_vec3_d point_at(const vec3_r *points, size_t stride, uint32_t index)
{
    return WIDE(vec3, *(const vec3_r *)item_at(points, stride, index));
}

/* Each triangle makes a tetrahedron with one point of the mesh, and those outside it cancel. */
static solid enclosed(const vec3_r *points, size_t stride, const uint32_t *triangles, size_t count)
{
    const swv_vec3_d apex = point_at(points, stride, triangles[0]);
    solid sums = {0};
    for (const uint32_t *triangle = triangles; triangle < triangles + 3 * count; triangle += 3) {
        swv_vec3_d v[4] = {{0}};
        for (int i = 0; i < 3; i++) {
            v[i] = swv_vec3_sub_d(point_at(points, stride, triangle[i]), apex);
            v[3] = swv_vec3_add_d(v[3], v[i]);
        }
        const double volume = swv_vec3_dot_d(v[0], swv_vec3_cross_d(v[1], v[2])) / 6;
        sums.volume += volume;
        sums.center = swv_vec3_add_d(sums.center, swv_vec3_scale_d(v[3], volume / 4));
        for (int i = 0; i < 4; i++)
            add_outer_product(&sums.covariance, v[i], volume / 20);
    }
    if (sums.volume == 0)
        return (solid){.center = apex};
    const swv_vec3_d center = swv_vec3_scale_d(sums.center, 1 / sums.volume);
    for (int k = 0; k < 9; k++)
        sums.covariance.m[k] /= sums.volume;
    add_outer_product(&sums.covariance, center, -1);
    return (solid){fabs(sums.volume), swv_vec3_add_d(apex, center), sums.covariance};
}

swv_status SWV_P(swv_mesh_mass)(mass_r *out, const vec3_r *points, size_t points_stride,
                                size_t point_count, const uint32_t *triangles,
                                size_t triangle_count, const mat4_r *affine, real density)
{
    for (size_t i = 0; i < 3 * triangle_count; i++)
        if (triangles[i] >= point_count)
            return SWV_ERR_INDEX;
    return finish(out,
                  triangle_count > 0 ? enclosed(points, points_stride, triangles, triangle_count)
                                     : (solid){0},
                  affine, density);
}

mass_r SWV_P(swv_mass_add)(const mass_r *a, const mass_r *b)
{
    mass_r sum = b->mass > a->mass ? *b : *a;
    const mass_r *lighter = b->mass > a->mass ? a : b;
    sum.volume += lighter->volume;
    if (lighter->mass == 0)
        return sum;
    const real share = lighter->mass / (sum.mass + lighter->mass);
    const vec3_r gap = SWV_P(swv_vec3_sub)(lighter->center, sum.center);
    swv_mat3_d spread = {{0}};
    add_outer_product(&spread, WIDE(vec3, gap), 1);
    add_inertia(&sum.inertia, &spread, (double)(sum.mass * share));
    for (int k = 0; k < 9; k++)
        sum.inertia.m[k] += lighter->inertia.m[k];
    sum.center = SWV_P(swv_vec3_add)(sum.center, SWV_P(swv_vec3_scale)(gap, share));
    sum.mass += lighter->mass;
    return sum;
}

/* For a symmetric matrix, the singular values and vectors are the moments and axes. */
swv_status SWV_P(swv_mass_axes)(rigid_r *frame, vec3_r *moments, const mass_r *mass)
{
    mat3_r tensor = mass->inertia;
    /* Between equal moments, mere rounding would turn the axes far. */
    for (size_t k = 0; k < 9; k++) {
        const real least = REAL_MATH(fmin)(tensor.m[k / 3 * 4], tensor.m[k % 3 * 4]);
        if (REAL_MATH(fabs)(tensor.m[k]) < 16 * REAL_EPSILON * least)
            tensor.m[k] = 0;
    }
    const mat4_r matrix = SWV_P(swv_mat4_from_mat3)(&tensor, mass->center);
    trs_r outer, inner;
    const swv_status status = SWV_P(swv_mat4_to_trs_pair)(&outer, &inner, &matrix);
    if (status != SWV_OK)
        return status;
    *frame = (rigid_r){mass->center, SWV_P(swv_quat_conjugate)(inner.rotation)};
    *moments = vec3_absolute(outer.scale);
    return SWV_OK;
}
