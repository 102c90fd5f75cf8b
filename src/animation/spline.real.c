/* Between two keys, the rotation vector from the first is a Hermite cubic. */
#include <swivel/spin.h>

#include "animation/key_search.h"
#include "math/quat/quat_lanes.h"

/* The velocity at a key, between a span and its neighbour, which may have no length. */
static vec3_r velocity_at_key(vec3_r own, real own_time, vec3_r other, real other_time)
{
    return other_time > 0 ? vec3_lerp(own, other, own_time / (own_time + other_time)) : own;
}

/* How a rotation vector changes at an angular velocity: the inverse of its left Jacobian. */
static vec3_r rate_of_vector(vec3_r vector, vec3_r velocity)
{
    const real half = vec3_length(vector) / 2;
    if (half == 0)
        return velocity;
    const vec3_r axis = vec3_normalize(vector), across = vec3_cross(axis, velocity);
    return vec3_madd(vec3_cross(axis, across), 1 - half / REAL_MATH(tan)(half),
                     vec3_madd(across, -half, velocity));
}

quat_r SWV_P(swv_quat_spline)(const real *times, const quat_r *keys, size_t count, real time)
{
    if (count == 0)
        return (quat_r){0, 0, 0, 1};
    const size_t first = key_before(times, count, time), second = first + 1;
    if (second == count || !(time > times[first]))
        return quat_ensure_unit(keys[first]);

    const size_t ends[] = {first - (first > 0), first, second, second + (second + 1 < count)};
    real spans[3];
    vec3_r mean[3];
    for (int i = 0; i < 3; i++) {
        spans[i] = times[ends[i + 1]] - times[ends[i]];
        mean[i] = SWV_P(swv_quat_angular_velocity)(keys[ends[i]], keys[ends[i + 1]], spans[i]);
    }
    const vec3_r leaving = velocity_at_key(mean[1], spans[1], mean[0], spans[0]);
    const vec3_r arriving = rate_of_vector(vec3_scale(mean[1], spans[1]),
                                           velocity_at_key(mean[1], spans[1], mean[2], spans[2]));

    /* The mean velocity since the first key. */
    const real passed = time - times[first], t = passed / spans[1];
    vec3_r velocity = vec3_madd(vec3_sub(leaving, mean[1]), (1 - t) * (1 - t), mean[1]);
    velocity = vec3_madd(vec3_sub(arriving, mean[1]), t * (t - 1), velocity);
    return SWV_P(swv_quat_integrate)(keys[first], velocity, passed);
}
