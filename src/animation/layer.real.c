/* Blending one animation layer over those below it. */
#include <swivel/curve.h>
#include <swivel/quat.h>
#include <swivel/vec3.h>

#include "simd/real.h"

static bool overrides(swv_layer_mode mode)
{
    return mode != SWV_LAYER_ADDITIVE && mode != SWV_LAYER_PASSTHROUGH;
}

static real clamped(real weight)
{
    return weight < 0 ? 0 : REAL_MATH(fmin)(weight, 1);
}

vec3_r SWV_P(swv_layer_blend)(vec3_r x, vec3_r y, real weight, swv_layer_mode mode)
{
    if (overrides(mode))
        return y;
    if (mode == SWV_LAYER_ADDITIVE)
        return SWV_P(swv_vec3_add)(x, SWV_P(swv_vec3_scale)(y, clamped(weight)));
    return SWV_P(swv_vec3_lerp)(x, y, clamped(weight));
}

static real signed_power(real base, real exponent)
{
    if (exponent == 0)
        return 1;
    return REAL_MATH(copysign)(REAL_MATH(pow)(REAL_MATH(fabs)(base), exponent), base);
}

static real blend_factor(real x, real y, real weight, swv_layer_mode mode)
{
    if (mode == SWV_LAYER_ADDITIVE)
        return x * signed_power(y, weight);
    return x == y ? x : signed_power(x, 1 - weight) * signed_power(y, weight);
}

vec3_r SWV_P(swv_layer_blend_scale)(vec3_r x, vec3_r y, real weight, swv_layer_mode mode)
{
    if (overrides(mode))
        return y;
    const real w = clamped(weight);
    return (vec3_r){blend_factor(x.x, y.x, w, mode), blend_factor(x.y, y.y, w, mode),
                    blend_factor(x.z, y.z, w, mode)};
}

vec3_r SWV_P(swv_layer_blend_euler_deg)(vec3_r x, vec3_r y, real weight, swv_layer_mode mode,
                                        swv_euler_order order)
{
    if (overrides(mode))
        return y;
    if (mode == SWV_LAYER_PASSTHROUGH && x.x == y.x && x.y == y.y && x.z == y.z)
        return x;
    const quat_r below = SWV_P(swv_quat_from_euler_deg)(x, order);
    const quat_r layer = SWV_P(swv_quat_from_euler_deg)(y, order);
    const bool adds = mode == SWV_LAYER_ADDITIVE;
    const quat_r turn =
        SWV_P(swv_quat_slerp)(adds ? SWV_P(swv_quat_identity)() : below, layer, clamped(weight));
    return SWV_P(swv_quat_to_euler_deg)(adds ? SWV_P(swv_quat_mul)(below, turn) : turn, order);
}
