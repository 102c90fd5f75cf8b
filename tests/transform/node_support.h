/* What the node tests share. */
#ifndef SWIVEL_TESTS_TRANSFORM_NODE_SUPPORT_H
#define SWIVEL_TESTS_TRANSFORM_NODE_SUPPORT_H

#include "support/precision.h"

typedef SWV_P(swv_node) node_r;

#define REQUIRE_OK(call) REQUIRE((call) == SWV_OK, "%s failed", #call)

static inline ref_quat node_rotation(const node_r *node)
{
    return node->use_quat ? widen_quat(node->quat)
                          : ref_quat_from_euler(widen_vec3(node->rotation), "YXZ");
}

static inline ref_mat4 under(const mat4_r *parent, ref_mat4 local)
{
    return parent ? ref_mat4_mul(widen_mat4(*parent), local) : local;
}

static inline ref_mat4 node_world(const node_r *node, const mat4_r *parent)
{
    return under(parent, ref_mat4_from_trs(widen_vec3(node->position), node_rotation(node),
                                           widen_vec3(node->scale)));
}

static inline ref_vec3 origin_of(ref_mat4 m)
{
    return (ref_vec3){m.m[12], m.m[13], m.m[14]};
}

/* m turned rigidly about a line through `point`. */
static inline ref_mat4 turned_about(ref_mat4 m, ref_vec3 point, vec3_r axis, real angle)
{
    const ref_mat4 factors[] = {
        ref_mat4_translation(point),
        ref_mat4_from_quat(ref_quat_from_axis_angle(widen_vec3(axis), angle)),
        ref_mat4_translation(ref_vec3_scale(point, -1)), m};
    return ref_mat4_product(factors, COUNT_OF(factors));
}

/* |actual - wanted| / |wanted| of the 3x3 parts, in the Frobenius norm. */
static inline long double linear_residual(ref_mat4 actual, ref_mat4 wanted)
{
    long double error = 0, size = 0;
    for (int i = 0; i < 12; i++) {
        error += (actual.m[i] - wanted.m[i]) * (actual.m[i] - wanted.m[i]);
        size += wanted.m[i] * wanted.m[i];
    }
    return size == 0 ? 0 : sqrtl(error / size);
}

/* Turned, moved, and scaled by 1/2 to 2. Each axis is as often mirrored as not. */
static inline mat4_r random_parent(rng *random, bool uniform)
{
    trs_r trs = random_trs(random);
    const double size = rng_uniform(random, 0.5, 2);
    trs.scale = random_triple(random, rng_sign);
    trs.scale.x *= (real)size;
    trs.scale.y *= (real)(uniform ? size : rng_uniform(random, 0.5, 2));
    trs.scale.z *= (real)(uniform ? size : rng_uniform(random, 0.5, 2));
    return narrow_mat4(widen_trs(trs));
}

#endif
