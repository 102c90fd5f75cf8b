/* Products, inverses and paths of rigid transforms. */
#ifndef SWIVEL_MATH_TRS_RIGID_LANES_H
#define SWIVEL_MATH_TRS_RIGID_LANES_H

#include "math/quat/dual_quat_lanes.h"
#include "math/quat/rotation_lanes.h"
#include "math/quat/slerp_lanes.h"

#if LANE_COUNT == 1
typedef rigid_r lane_rigid;
#else
typedef struct {
    lane_vec3 position;
    lane_quat rotation;
} lane_rigid;

LANE_LOAD_AND_STORE(rigid, lane_rigid, rigid_r)
#endif

/* The kernels of swv_rigid_from_mat4_n and swv_dual_quat_from_mat4_n. */
void SWV_P(swvi_rigids_of)(rigid_r *out, size_t out_stride, const mat4_r *affine,
                           size_t affine_stride, size_t count);
void SWV_P(swvi_dual_quats_of)(dual_quat_r *out, size_t out_stride, const mat4_r *affine,
                               size_t affine_stride, size_t count);

LANE_INLINE lane_rigid rigid_mul(lane_rigid a, lane_rigid b)
{
    const lane_quat turn = quat_ensure_unit(a.rotation);
    return (lane_rigid){vec3_add(quat_rotate(turn, b.position), a.position),
                        quat_mul(turn, quat_ensure_unit(b.rotation))};
}

LANE_INLINE lane_rigid rigid_inverse(lane_rigid a)
{
    const lane_quat back = quat_conjugate(quat_ensure_unit(a.rotation));
    const lane_vec3 moved = quat_rotate(back, a.position);
    return (lane_rigid){{0 - moved.x, 0 - moved.y, 0 - moved.z}, back};
}

LANE_INLINE lane_rigid rigid_interpolate(lane_rigid a, lane_rigid b, lane t)
{
    return (lane_rigid){vec3_lerp(a.position, b.position, t),
                        quat_slerp(a.rotation, b.rotation, t)};
}

/* Along the axis the origin slides steadily. Across it, it runs on a circle: with h half the whole
 * turn, its chord so far is the whole chord turned by (t - 1) h, and times sin(t h) / sin(h). */
LANE_INLINE lane_rigid rigid_screw(lane_rigid a, lane_rigid b, lane t)
{
    a.rotation = quat_ensure_unit(a.rotation);
    b.rotation = quat_on_side_of(quat_ensure_unit(b.rotation), a.rotation);
    const lane_half_turn whole = half_turn_of(quat_world_step(a.rotation, b.rotation));
    const lane sine = whole.along.length;
    const lane_sincos part =
        lane_sincos_rad(t * lane_atan2_positive(sine, whole.cosine, IN_RADIANS));
    const lane ratio = lane_select(sine < SQUARE_MIN, t, part.sin / sine);
    const lane_vec3 axis = direction_of(whole.along), chord = vec3_sub(b.position, a.position);
    const lane_vec3 across = vec3_madd(axis, -vec3_dot(chord, axis), chord);
    const lane ahead = ratio * lane_madd(part.cos, whole.cosine, part.sin * sine) - t;
    const lane aside = ratio * lane_nmadd(part.cos, sine, part.sin * whole.cosine);
    const lane_vec3 bulge = vec3_madd(across, ahead, vec3_scale(vec3_cross(axis, chord), aside));
    const lane_vec3 position = vec3_add(vec3_madd(chord, t, bulge), a.position);
    const lane_quat rotation = quat_mul(quat_from_half_angle(axis, part), a.rotation);
    return (lane_rigid){vec3_select(t == 1, b.position, position),
                        quat_select(t == 1, b.rotation, rotation)};
}

LANE_INLINE lane_affine rigid_to_affine(lane_rigid a)
{
    return (lane_affine){quat_to_mat3(a.rotation), a.position};
}

#endif
