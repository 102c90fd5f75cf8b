/* A cubic Bezier curve in its cumulative form: three turns, one after another, each taken in part.
 */
#include <swivel/spin.h>

#include "animation/key_search.h"
#include "math/quat/quat_lanes.h"

/* The velocity at a key, between a span and its neighbour, which may have no length. */
static vec3_r velocity_at_key(vec3_r own, real own_time, vec3_r other, real other_time)
{
    return other_time > 0 ? vec3_lerp(own, other, own_time / (own_time + other_time)) : own;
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
    const vec3_r arriving = velocity_at_key(mean[1], spans[1], mean[2], spans[2]);
    const real third = spans[1] / 3;
    const vec3_r between = SWV_P(swv_quat_angular_velocity)(
        SWV_P(swv_quat_integrate)(keys[first], leaving, third),
        SWV_P(swv_quat_integrate)(keys[second], arriving, -third), 1);

    const real t = (time - times[first]) / spans[1];
    quat_r q = SWV_P(swv_quat_integrate)(keys[first], leaving, third * t * (3 - t * (3 - t)));
    q = SWV_P(swv_quat_integrate)(q, between, t * t * (3 - 2 * t));
    return SWV_P(swv_quat_integrate)(q, arriving, third * t * t * t);
}
