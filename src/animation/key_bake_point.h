/* Points on a motion, in a form that lets one fitter serve every kind of track. */
#ifndef SWIVEL_ANIMATION_KEY_BAKE_POINT_H
#define SWIVEL_ANIMATION_KEY_BAKE_POINT_H

#include <swivel/keys.h>
#include <swivel/quat.h>
#include <swivel/vec3.h>

#include "math/vector/magnitude.h"

typedef SWV_P(swv_track) track_r;
typedef SWV_P(swv_motion) motion_r;

typedef struct key_point {
    real time;
    union {
        real numbers[4]; /* those that a kind does not use are 0 */
        vec3_r vector;
        quat_r rotation;
    };
} key_point;

/* The way from one value to another, in a space where playback from `from` is a straight line.
 * For rotations that is the rotation vector, whose distances are never less than the angles. */
static inline vec3_r key_offset(swv_track_kind kind, const key_point *from, const key_point *to)
{
    if (kind != SWV_TRACK_ROTATION)
        return SWV_P(swv_vec3_sub)(to->vector, from->vector);
    const quat_r half = SWV_P(swv_quat_log)(
        SWV_P(swv_quat_mul)(SWV_P(swv_quat_conjugate)(from->rotation), to->rotation));
    return (vec3_r){2 * half.x, 2 * half.y, 2 * half.z};
}

/* The same rotation, on the side of its neighbour. */
static inline quat_r key_beside(quat_r q, quat_r neighbour)
{
    return SWV_P(swv_quat_dot)(q, neighbour) < 0 ? (quat_r){-q.x, -q.y, -q.z, -q.w} : q;
}

static inline real key_distance(vec3_r a, vec3_r b)
{
    return SWV_P(swv_vec3_length)(SWV_P(swv_vec3_sub)(a, b));
}

#endif
