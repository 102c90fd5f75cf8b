/** @file
 *  Frames: which way a scene's axes point, and how long its unit is; and the same things
 *  expressed in another frame.
 *
 *  With C the matrix from one frame to another, a point becomes C * p and a transform
 *  C * M * C^-1, so that no corrective root is needed. The swv_reframe functions only move numbers
 *  and change their signs, which is exact, and scale lengths. They never give -0, and give the same
 *  bits as single calls and as batches, on every SIMD target. */
#ifndef SWIVEL_FRAME_H
#define SWIVEL_FRAME_H

#include "bounds.h"
#include "dual_quat.h"
#include "euler.h"
#include "rigid.h"
#include "tangent.h"

SWV_BEGIN_DECLS

/** A signed coordinate axis. */
typedef int32_t swv_axis;
enum {
    SWV_AXIS_POS_X = 0,
    SWV_AXIS_NEG_X = 1,
    SWV_AXIS_POS_Y = 2,
    SWV_AXIS_NEG_Y = 3,
    SWV_AXIS_POS_Z = 4,
    SWV_AXIS_NEG_Z = 5
};

/** The axes as a viewer sees them who looks the model in the face, and the unit of length.
 *  front points towards that viewer; right x up = front in a right-handed frame. */
typedef struct swv_frame {
    swv_axis right, up, front;
    double unit_meters;
} swv_frame;

/** "+x" to "-z", or "?" for a value that is no axis. The text is static. */
SWV_API const char *swv_axis_name(swv_axis axis);

/** SWV_OK for any of the 48 axis systems with a positive unit. Otherwise SWV_ERR_DEGENERATE if an
 *  axis repeats, SWV_ERR_NOT_FINITE if the unit is infinite or NaN, or SWV_ERR_ARGUMENT. */
SWV_API swv_status swv_frame_check(swv_frame frame);

/** Whether right x up = front. False for axes that swv_frame_check refuses. */
SWV_API bool swv_frame_is_right_handed(swv_frame frame);

/** frame, with what it leaves at zero taken from fallback: the unit, the three axes, or both. */
SWV_API swv_frame swv_frame_or(swv_frame frame, swv_frame fallback);

/** The frame of a tool or format, such as "gltf", "blender", "unity" or "unreal-actor", in any case
 *  and with '-', '_' or ' ' between its parts. Every preset keeps the model's front. Fails with
 *  SWV_ERR_NOT_FOUND, or SWV_ERR_ARGUMENT for NULL. */
SWV_API swv_status swv_frame_preset(swv_frame *out, const char *name);

/** Lists the presets: a static name for each index from 0, and NULL after the last. */
SWV_API const char *swv_frame_preset_name(size_t index);

/** Sets the axes of frame from "right,up,front", such as "+x,+z,-y", and keeps its unit. Letters
 *  are in any case, and a missing sign is +. Fails with SWV_ERR_DEGENERATE if an axis repeats, with
 *  SWV_ERR_FORMAT for any other text and with SWV_ERR_ARGUMENT for NULL. */
SWV_API swv_status swv_frame_parse_axes(swv_frame *frame, const char *text);

/** Reads a unit as metres: "m", "cm", "mm", "km", "in", "ft" or "yd", their English names, in any
 *  case, or a number of metres such as "0.3" or "1e-3", whatever the locale. Fails with
 *  SWV_ERR_ARGUMENT for NULL or a number that is no positive length, else with SWV_ERR_FORMAT. */
SWV_API swv_status swv_unit_parse(double *unit_meters, const char *text);

/** A frame as FBX's GlobalSettings hold it. An axis is 0, 1 or 2 for x, y or z. */
typedef struct swv_fbx_settings {
    int32_t coord_axis, coord_axis_sign;
    int32_t up_axis, up_axis_sign;
    int32_t front_axis, front_axis_sign;
    double unit_scale_factor; /**< Centimetres per unit. */
} swv_fbx_settings;

/** The frame of these settings. A factor within a millionth of a power of ten, an inch, a foot or a
 *  yard is taken as that, since exporters round it to float. Fails as swv_frame_check does, and
 *  with SWV_ERR_ARGUMENT for a sign of 0. */
SWV_API swv_status swv_frame_from_fbx(swv_frame *out, const swv_fbx_settings *settings);

/** The settings of this frame. Fails as swv_frame_check does. */
SWV_API swv_status swv_frame_to_fbx(swv_fbx_settings *out, swv_frame frame);

/** The way from one frame to another. Make it with swv_frame_change_between.
 *  The ratio of the units is kept as a fraction, so that 35 cm become 0.35 m, where a factor of
 *  0.01 would give 0.35000000000000003. */
typedef struct swv_frame_change {
    swv_axis source[3];         /**< The old axis that becomes +x, +y and +z. */
    double multiplier, divisor; /**< A length becomes length * multiplier / divisor. */
} swv_frame_change;

/** Prepares a change. Fails as swv_frame_check does, and with SWV_ERR_NOT_FINITE if the ratio of
 *  the units is beyond the range of double. */
SWV_API swv_status swv_frame_change_between(swv_frame_change *out, swv_frame from, swv_frame to);

/** The change that undoes this one. */
SWV_API swv_frame_change swv_frame_change_inverse(const swv_frame_change *change);

/** Whether the change swaps handedness. Each face must then have its corners reversed, as in
 *  (0, 2, 1), to keep its side under the same rule of winding. */
SWV_API bool swv_frame_change_flips_winding(const swv_frame_change *change);

/** The matrix C. */
SWV_API swv_mat4_f swv_frame_change_to_mat4_f(const swv_frame_change *change);
SWV_API swv_mat4_d swv_frame_change_to_mat4_d(const swv_frame_change *change);

/** The signed axis that an old one becomes. A value that is no axis is returned as it is. */
SWV_API swv_axis swv_reframe_axis(swv_axis axis, const swv_frame_change *change);

/** A length in the new unit: a radius, a range, a clipping distance. */
SWV_API float swv_reframe_length_f(float length, const swv_frame_change *change);
SWV_API double swv_reframe_length_d(double length, const swv_frame_change *change);

/** A point, or any vector measured in the unit: an offset, a morph delta, a velocity. */
SWV_API swv_vec3_f swv_reframe_point_f(swv_vec3_f point, const swv_frame_change *change);
SWV_API swv_vec3_d swv_reframe_point_d(swv_vec3_d point, const swv_frame_change *change);
SWV_API void swv_reframe_points_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *points,
                                    size_t points_stride, size_t count,
                                    const swv_frame_change *change);
SWV_API void swv_reframe_points_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *points,
                                    size_t points_stride, size_t count,
                                    const swv_frame_change *change);

/** A direction or a surface normal, which a change of frame treats alike. Its length is kept. */
SWV_API swv_vec3_f swv_reframe_direction_f(swv_vec3_f direction, const swv_frame_change *change);
SWV_API swv_vec3_d swv_reframe_direction_d(swv_vec3_d direction, const swv_frame_change *change);
SWV_API void swv_reframe_directions_n_f(swv_vec3_f *out, size_t out_stride,
                                        const swv_vec3_f *directions, size_t directions_stride,
                                        size_t count, const swv_frame_change *change);
SWV_API void swv_reframe_directions_n_d(swv_vec3_d *out, size_t out_stride,
                                        const swv_vec3_d *directions, size_t directions_stride,
                                        size_t count, const swv_frame_change *change);

/** An axis of turning: a hinge's, a rotation vector or an angular velocity. Its length is kept.
 *  Unlike a direction, it is also reversed where the change swaps handedness. */
SWV_API swv_vec3_f swv_reframe_axial_f(swv_vec3_f axial, const swv_frame_change *change);
SWV_API swv_vec3_d swv_reframe_axial_d(swv_vec3_d axial, const swv_frame_change *change);
SWV_API void swv_reframe_axials_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *axials,
                                    size_t axials_stride, size_t count,
                                    const swv_frame_change *change);
SWV_API void swv_reframe_axials_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *axials,
                                    size_t axials_stride, size_t count,
                                    const swv_frame_change *change);

/** Scale factors along x, y and z. They change places and keep their signs. */
SWV_API swv_vec3_f swv_reframe_scale_f(swv_vec3_f scale, const swv_frame_change *change);
SWV_API swv_vec3_d swv_reframe_scale_d(swv_vec3_d scale, const swv_frame_change *change);
SWV_API void swv_reframe_scales_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *scales,
                                    size_t scales_stride, size_t count,
                                    const swv_frame_change *change);
SWV_API void swv_reframe_scales_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *scales,
                                    size_t scales_stride, size_t count,
                                    const swv_frame_change *change);

/** A tangent. w is negated where the change flips winding. */
SWV_API swv_tangent_f swv_reframe_tangent_f(swv_tangent_f tangent, const swv_frame_change *change);
SWV_API swv_tangent_d swv_reframe_tangent_d(swv_tangent_d tangent, const swv_frame_change *change);
SWV_API void swv_reframe_tangents_n_f(swv_tangent_f *out, size_t out_stride,
                                      const swv_tangent_f *tangents, size_t tangents_stride,
                                      size_t count, const swv_frame_change *change);
SWV_API void swv_reframe_tangents_n_d(swv_tangent_d *out, size_t out_stride,
                                      const swv_tangent_d *tangents, size_t tangents_stride,
                                      size_t count, const swv_frame_change *change);

/** A rotation. q is not normalised and w is kept, so a track stays continuous, and the tangents of
 *  a cubic one can go through too. */
SWV_API swv_quat_f swv_reframe_quat_f(swv_quat_f q, const swv_frame_change *change);
SWV_API swv_quat_d swv_reframe_quat_d(swv_quat_d q, const swv_frame_change *change);
SWV_API void swv_reframe_quat_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                                  size_t q_stride, size_t count, const swv_frame_change *change);
SWV_API void swv_reframe_quat_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                                  size_t q_stride, size_t count, const swv_frame_change *change);

/** The order of angles that went through swv_reframe_euler. An invalid one is returned as it is. */
SWV_API swv_euler_order swv_reframe_euler_order(swv_euler_order order,
                                                const swv_frame_change *change);

/** Euler angles, in radians or degrees, given in order. The result is in the order that
 *  swv_reframe_euler_order gives. Whole turns are kept, so it need not be canonical. An invalid
 *  order gives NaN. */
SWV_API swv_vec3_f swv_reframe_euler_f(swv_vec3_f angles, swv_euler_order order,
                                       const swv_frame_change *change);
SWV_API swv_vec3_d swv_reframe_euler_d(swv_vec3_d angles, swv_euler_order order,
                                       const swv_frame_change *change);
SWV_API void swv_reframe_euler_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *angles,
                                   size_t angles_stride, size_t count, swv_euler_order order,
                                   const swv_frame_change *change);
SWV_API void swv_reframe_euler_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *angles,
                                   size_t angles_stride, size_t count, swv_euler_order order,
                                   const swv_frame_change *change);

/** A local or world transform. The rotation is not normalised. */
SWV_API swv_trs_f swv_reframe_trs_f(const swv_trs_f *trs, const swv_frame_change *change);
SWV_API swv_trs_d swv_reframe_trs_d(const swv_trs_d *trs, const swv_frame_change *change);
SWV_API void swv_reframe_trs_n_f(swv_trs_f *out, size_t out_stride, const swv_trs_f *trs,
                                 size_t trs_stride, size_t count, const swv_frame_change *change);
SWV_API void swv_reframe_trs_n_d(swv_trs_d *out, size_t out_stride, const swv_trs_d *trs,
                                 size_t trs_stride, size_t count, const swv_frame_change *change);

/** A rigid transform. The rotation is not normalised. */
SWV_API swv_rigid_f swv_reframe_rigid_f(const swv_rigid_f *rigid, const swv_frame_change *change);
SWV_API swv_rigid_d swv_reframe_rigid_d(const swv_rigid_d *rigid, const swv_frame_change *change);
SWV_API void swv_reframe_rigid_n_f(swv_rigid_f *out, size_t out_stride, const swv_rigid_f *rigid,
                                   size_t rigid_stride, size_t count,
                                   const swv_frame_change *change);
SWV_API void swv_reframe_rigid_n_d(swv_rigid_d *out, size_t out_stride, const swv_rigid_d *rigid,
                                   size_t rigid_stride, size_t count,
                                   const swv_frame_change *change);

/** A dual quaternion, which is not normalised. */
SWV_API swv_dual_quat_f swv_reframe_dual_quat_f(swv_dual_quat_f dq, const swv_frame_change *change);
SWV_API swv_dual_quat_d swv_reframe_dual_quat_d(swv_dual_quat_d dq, const swv_frame_change *change);
SWV_API void swv_reframe_dual_quat_n_f(swv_dual_quat_f *out, size_t out_stride,
                                       const swv_dual_quat_f *dq, size_t dq_stride, size_t count,
                                       const swv_frame_change *change);
SWV_API void swv_reframe_dual_quat_n_d(swv_dual_quat_d *out, size_t out_stride,
                                       const swv_dual_quat_d *dq, size_t dq_stride, size_t count,
                                       const swv_frame_change *change);

/** A box. Empty stays empty. */
SWV_API swv_bounds_f swv_reframe_bounds_f(const swv_bounds_f *bounds,
                                          const swv_frame_change *change);
SWV_API swv_bounds_d swv_reframe_bounds_d(const swv_bounds_d *bounds,
                                          const swv_frame_change *change);

/** C * m * C^-1 for any matrix: a local, world or inverse bind matrix, or a projective one. */
SWV_API swv_mat4_f swv_reframe_mat4_f(const swv_mat4_f *m, const swv_frame_change *change);
SWV_API swv_mat4_d swv_reframe_mat4_d(const swv_mat4_d *m, const swv_frame_change *change);
SWV_API void swv_reframe_mat4_n_f(swv_mat4_f *out, size_t out_stride, const swv_mat4_f *m,
                                  size_t m_stride, size_t count, const swv_frame_change *change);
SWV_API void swv_reframe_mat4_n_d(swv_mat4_d *out, size_t out_stride, const swv_mat4_d *m,
                                  size_t m_stride, size_t count, const swv_frame_change *change);

SWV_END_DECLS

#endif
