/* Blending one animation layer over those below it. */
#include <swivel/curve.h>
#include <swivel/quat.h>

#include "simd/real.h"

static bool overrides(swv_layer_mode mode)
{
    return mode != SWV_LAYER_ADDITIVE && mode != SWV_LAYER_PASSTHROUGH;
}

static real clamped(real weight)
{
    return weight < 0 ? 0 : REAL_MATH(fmin)(weight, 1);
}

/* The share that the layers below keep. */
static real kept(real weight, swv_layer_mode mode)
{
    return mode == SWV_LAYER_ADDITIVE ? 1 : 1 - weight;
}

vec3_r SWV_P(swv_layer_blend)(vec3_r x, vec3_r y, real weight, swv_layer_mode mode)
{
    if (overrides(mode))
        return y;
    const real w = clamped(weight), k = kept(w, mode);
    return (vec3_r){k * x.x + w * y.x, k * x.y + w * y.y, k * x.z + w * y.z};
}

static real signed_power(real base, real exponent)
{
    if (exponent == 0)
        return 1;
    return REAL_MATH(copysign)(REAL_MATH(pow)(REAL_MATH(fabs)(base), exponent), base);
}

vec3_r SWV_P(swv_layer_blend_scale)(vec3_r x, vec3_r y, real weight, swv_layer_mode mode)
{
    if (overrides(mode))
        return y;
    const real w = clamped(weight), k = kept(w, mode);
    return (vec3_r){signed_power(x.x, k) * signed_power(y.x, w),
                    signed_power(x.y, k) * signed_power(y.y, w),
                    signed_power(x.z, k) * signed_power(y.z, w)};
}

vec3_r SWV_P(swv_layer_blend_euler_deg)(vec3_r x, vec3_r y, real weight, swv_layer_mode mode,
                                        swv_euler_order order)
{
    if (overrides(mode))
        return y;
    const quat_r below = SWV_P(swv_quat_from_euler_deg)(x, order);
    const quat_r layer = SWV_P(swv_quat_from_euler_deg)(y, order);
    const bool adds = mode == SWV_LAYER_ADDITIVE;
    const quat_r turn =
        SWV_P(swv_quat_slerp)(adds ? SWV_P(swv_quat_identity)() : below, layer, clamped(weight));
    return SWV_P(swv_quat_to_euler_deg)(adds ? SWV_P(swv_quat_mul)(below, turn) : turn, order);
}
