/* Convex shapes judged by their support functions, in long double. The Hausdorff distance of two
 * convex shapes is the largest difference of those over all unit directions. */
#ifndef SWIVEL_TESTS_PHYSICS_SHAPE_REFERENCE_H
#define SWIVEL_TESTS_PHYSICS_SHAPE_REFERENCE_H

#include "support/precision.h"

typedef SWV_P(swv_shape) shape_r;
typedef SWV_P(swv_rigid) rigid_r;
typedef SWV_P(swv_placement) placement_r;

enum { PRIMITIVES = SWV_SHAPE_CONE + 1 };

typedef struct {
    shape_r shape;
    ref_mat4 world;
} solid;

static inline shape_r fitted(swv_shape_type type, swv_shape_axis axis, vec3_r size)
{
    shape_r shape;
    REQUIRE(SWV_P(swv_shape_fit)(&shape, type, axis, size) == SWV_OK, "the fit failed");
    return shape;
}

static inline shape_r random_shape(rng *random, swv_shape_type type)
{
    const swv_shape_axis axis = (swv_shape_axis)rng_below(random, 3);
    return fitted(type, axis, random_vec3(random));
}

static inline placement_r placed(shape_r shape, mat4_r world)
{
    placement_r placement;
    REQUIRE(SWV_P(swv_shape_place)(&placement, &shape, &world) == SWV_OK, "the placement failed");
    return placement;
}

static inline solid solid_of(placement_r placement)
{
    return (solid){placement.shape, widen_rigid(placement.pose)};
}

/* Direction `index` of `count` on a Fibonacci spiral. */
static inline ref_vec3 spread_direction(int index, int count)
{
    const double z = 1 - (2.0 * index + 1) / count, turn = index * 2.399963229728653;
    const double across = sqrt(1 - z * z);
    return (ref_vec3){across * cos(turn), across * sin(turn), z};
}

static inline long double solid_support(const solid *s, ref_vec3 direction)
{
    long double d[4];
    for (size_t i = 0; i < 4; i++) {
        const long double *column = &s->world.m[4 * i];
        d[i] = ref_vec3_dot((ref_vec3){column[0], column[1], column[2]}, direction);
    }
    const int axis = s->shape.axis;
    const long double r = s->shape.radius, half = s->shape.height / 2, along = d[axis];
    const long double u = d[(axis + 1) % 3], v = d[(axis + 2) % 3];
    const long double across = sqrtl(u * u + v * v), length = sqrtl(along * along + u * u + v * v);
    const ref_vec3 magnitudes = {fabsl(d[0]), fabsl(d[1]), fabsl(d[2])};
    const long double by_type[PRIMITIVES] = {
        [SWV_SHAPE_BOX] = ref_vec3_dot(magnitudes, widen_vec3(s->shape.half_extents)),
        [SWV_SHAPE_SPHERE] = r * length,
        [SWV_SHAPE_CAPSULE] = r * length + (half - r) * fabsl(along),
        [SWV_SHAPE_CYLINDER] = r * across + half * fabsl(along),
        [SWV_SHAPE_CONE] = fmaxl(half * along, r * across - half * along),
    };
    return d[3] + by_type[s->shape.type];
}

static inline long double solid_distance(solid a, solid b, int directions)
{
    long double worst = 0;
    for (int i = 0; i < directions; i++) {
        const ref_vec3 direction = spread_direction(i, directions);
        const long double gap = fabsl(solid_support(&a, direction) - solid_support(&b, direction));
        REQUIRE(!isnan(gap), "a support is NaN");
        worst = fmaxl(worst, gap);
    }
    return worst;
}

/* Mirrored and uneven, but far from flat. */
static inline trs_r random_solid_trs(rng *random)
{
    trs_r trs = random_trs(random);
    trs.scale.x = (real)rng_magnitude(random, -1, 1);
    trs.scale.y = (real)rng_magnitude(random, -1, 1);
    trs.scale.z = (real)rng_magnitude(random, -1, 1);
    return trs;
}

static inline mat4_r random_sheared(rng *random)
{
    const ref_mat4 parent = widen_trs(random_solid_trs(random));
    return narrow_mat4(ref_mat4_mul(parent, widen_trs(random_solid_trs(random))));
}

#endif
