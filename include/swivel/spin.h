/** @file
 *  Rotations over time: angular velocity, turning at a limited rate, joint limits and splines.
 *
 *  Quaternions are normalised here, and results have unit length. An angular velocity is the axis
 *  times the radians in a unit of time. It is in the space that the rotations lead to, as a physics
 *  engine's is in the world; for the body's own axes, rotate it by the conjugate. */
#ifndef SWIVEL_SPIN_H
#define SWIVEL_SPIN_H

#include "types.h"

SWV_BEGIN_DECLS

/** The steady angular velocity that turns `from` into `to` in a time, the shorter way round. Tiny
 *  turns keep their relative accuracy. A time of 0 gives zero. */
SWV_API swv_vec3_f swv_quat_angular_velocity_f(swv_quat_f from, swv_quat_f to, float time);
SWV_API swv_vec3_d swv_quat_angular_velocity_d(swv_quat_d from, swv_quat_d to, double time);
SWV_API void swv_quat_angular_velocity_n_f(swv_vec3_f *out, size_t out_stride,
                                           const swv_quat_f *from, size_t from_stride,
                                           const swv_quat_f *to, size_t to_stride, size_t count,
                                           float time);
SWV_API void swv_quat_angular_velocity_n_d(swv_vec3_d *out, size_t out_stride,
                                           const swv_quat_d *from, size_t from_stride,
                                           const swv_quat_d *to, size_t to_stride, size_t count,
                                           double time);

/** q after it has turned at a steady angular velocity for a time. It is exact for a step of any
 *  length, and its sign is continuous. */
SWV_API swv_quat_f swv_quat_integrate_f(swv_quat_f q, swv_vec3_f angular_velocity, float time);
SWV_API swv_quat_d swv_quat_integrate_d(swv_quat_d q, swv_vec3_d angular_velocity, double time);
SWV_API void swv_quat_integrate_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                                    size_t q_stride, const swv_vec3_f *angular_velocity,
                                    size_t angular_velocity_stride, size_t count, float time);
SWV_API void swv_quat_integrate_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                                    size_t q_stride, const swv_vec3_d *angular_velocity,
                                    size_t angular_velocity_stride, size_t count, double time);

/** Turns `from` towards `to` by at most max_angle, along the path of slerp. Once that is enough,
 *  the result is exactly `to` or its negative. A negative max_angle counts as 0. */
SWV_API swv_quat_f swv_quat_rotate_towards_f(swv_quat_f from, swv_quat_f to, float max_angle);
SWV_API swv_quat_d swv_quat_rotate_towards_d(swv_quat_d from, swv_quat_d to, double max_angle);
SWV_API void swv_quat_rotate_towards_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *from,
                                         size_t from_stride, const swv_quat_f *to, size_t to_stride,
                                         const float *max_angle, size_t max_angle_stride,
                                         size_t count);
SWV_API void swv_quat_rotate_towards_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *from,
                                         size_t from_stride, const swv_quat_d *to, size_t to_stride,
                                         const double *max_angle, size_t max_angle_stride,
                                         size_t count);

/** How far a joint may turn from its rest, split as swv_quat_swing_twist does it. */
typedef struct swv_swing_twist_limit_f {
    swv_vec3_f axis; /**< Along the bone, of any length. For a hinge, its axis. */
    float max_swing; /**< The half angle of a cone: 0 for a hinge, and pi or more for no limit. */
    float min_twist, max_twist; /**< In that order. They may pass a half turn, and a range of 2 pi
                                   is no limit. */
} swv_swing_twist_limit_f;

typedef struct swv_swing_twist_limit_d {
    swv_vec3_d axis;
    double max_swing;
    double min_twist, max_twist;
} swv_swing_twist_limit_d;

/** q with its swing and its twist each brought within the limit. A twist goes to the nearer end of
 *  the range, round the circle. A q that is within both stays as it is. q is the turn from the rest
 *  rotation: the joint has rest * q. */
SWV_API swv_quat_f swv_quat_limit_f(swv_quat_f q, const swv_swing_twist_limit_f *limit);
SWV_API swv_quat_d swv_quat_limit_d(swv_quat_d q, const swv_swing_twist_limit_d *limit);
SWV_API void swv_quat_limit_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                                size_t q_stride, const swv_swing_twist_limit_f *limit,
                                size_t limit_stride, size_t count);
SWV_API void swv_quat_limit_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                                size_t q_stride, const swv_swing_twist_limit_d *limit,
                                size_t limit_stride, size_t count);

/** The rotation at a time on a smooth curve through count keys, in O(log count). It passes through
 *  each key at its time, the shorter way from the one before, and its angular velocity never jumps.
 *  At a key that velocity is the slope of the parabola through the key
 *  and its neighbours, so a steady turn stays steady however the keys are spaced. At an end or a
 *  jump it is that of the one span.
 *
 *  Times never fall; two equal ones make a jump. The first and last keys hold beyond the ends, and
 *  no keys give the identity. */
SWV_API swv_quat_f swv_quat_spline_f(const float *times, const swv_quat_f *keys, size_t count,
                                     float time);
SWV_API swv_quat_d swv_quat_spline_d(const double *times, const swv_quat_d *keys, size_t count,
                                     double time);

SWV_END_DECLS

#endif
