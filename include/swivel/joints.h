/** @file
 *  The pose of a skeleton's joints: blending, additive layers, world matrices and skinning
 *  palettes.
 *
 *  A pose is the local transforms of joint_count joints, in SWV_BLOCKS(joint_count) blocks. Whole
 *  blocks are read and written; their spare slots may hold anything and affect no joint. An output
 *  pose may be any of the input poses. Rotations are normalised, and numbers are not checked. */
#ifndef SWIVEL_JOINTS_H
#define SWIVEL_JOINTS_H

#include "block.h"
#include "dual_quat.h"
#include "status.h"

SWV_BEGIN_DECLS

/** A pose, and how much of it to take. Joint j gets weight * mask[j]. */
typedef struct swv_pose_layer_f {
    const swv_trs_block_f *pose; /**< Not read if weight is 0, so it need not be sampled then. */
    float weight;
    const float *mask; /**< One number for each joint. NULL means 1 for all. */
} swv_pose_layer_f;

typedef struct swv_pose_layer_d {
    const swv_trs_block_d *pose;
    double weight;
    const double *mask;
} swv_pose_layer_d;

/** The weighted mean of the layers and of base, which gets what their weights leave of 1.
 *
 *  So one layer of weight t fades from base to it, and one with a mask replaces only some joints.
 *  Where the weights pass 1 they are divided by their sum, and base has no weight, though it must
 *  still hold numbers. A negative weight counts as 0. Rotations blend as in swv_quat_nlerp, each
 *  the shorter way from the mean of those before it. A joint that has one value in all the poses
 *  that count keeps it exactly. */
SWV_API void swv_joints_blend_f(swv_trs_block_f *out, const swv_trs_block_f *base,
                                const swv_pose_layer_f *layers, size_t layer_count,
                                size_t joint_count);
SWV_API void swv_joints_blend_d(swv_trs_block_d *out, const swv_trs_block_d *base,
                                const swv_pose_layer_d *layers, size_t layer_count,
                                size_t joint_count);

/** The additive pose that takes reference to pose: for each joint the difference of the
 *  translations, the turn about the joint's own axes, and the ratio of the scales. Where a scale of
 *  reference is 0, the ratio is 1. */
SWV_API void swv_joints_make_additive_f(swv_trs_block_f *out, const swv_trs_block_f *pose,
                                        const swv_trs_block_f *reference, size_t joint_count);
SWV_API void swv_joints_make_additive_d(swv_trs_block_d *out, const swv_trs_block_d *pose,
                                        const swv_trs_block_d *reference, size_t joint_count);

/** base with each additive layer on top of it, in turn. A weight is the share of the offset, of the
 *  angle, and of the way from 1 to the ratio. It may be above 1, or negative. */
SWV_API void swv_joints_add_f(swv_trs_block_f *out, const swv_trs_block_f *base,
                              const swv_pose_layer_f *layers, size_t layer_count,
                              size_t joint_count);
SWV_API void swv_joints_add_d(swv_trs_block_d *out, const swv_trs_block_d *base,
                              const swv_pose_layer_d *layers, size_t layer_count,
                              size_t joint_count);

/** swv_hierarchy_world_f() for a pose, with the same rules and failures for parent. Joints without
 *  a parent hang under the affine matrix root, which places the character. It may be NULL, and must
 *  not lie in world. */
SWV_API swv_status swv_joints_world_f(swv_mat4_f *world, const swv_trs_block_f *pose,
                                      const int32_t *parent, size_t joint_count,
                                      const swv_mat4_f *root);
SWV_API swv_status swv_joints_world_d(swv_mat4_d *world, const swv_trs_block_d *pose,
                                      const int32_t *parent, size_t joint_count,
                                      const swv_mat4_d *root);

/** How a mesh is bound to a skeleton. Entry i of its palette is world[joints[i]] *
 *  inverse_binds[i]. */
typedef struct swv_binding_f {
    const swv_mat4_f *inverse_binds; /**< Affine. */
    const uint32_t *joints;          /**< NULL if entry i belongs to joint i. */
    size_t count;
} swv_binding_f;

typedef struct swv_binding_d {
    const swv_mat4_d *inverse_binds;
    const uint32_t *joints;
    size_t count;
} swv_binding_d;

/** The first three rows of an affine matrix, as shaders take them: m[4 * row + column]. */
typedef struct swv_mat3x4_f {
    float m[12];
} swv_mat3x4_f;

typedef struct swv_mat3x4_d {
    double m[12];
} swv_mat3x4_d;

/** Writes the binding's palette, for a swv_skin_f or a shader. world has joint_count
 *  matrices, and must not overlap palette. Fails with SWV_ERR_INDEX for a joint past those. */
SWV_API swv_status swv_palette_mat4_f(swv_mat4_f *palette, const swv_mat4_f *world,
                                      size_t joint_count, const swv_binding_f *binding);
SWV_API swv_status swv_palette_mat4_d(swv_mat4_d *palette, const swv_mat4_d *world,
                                      size_t joint_count, const swv_binding_d *binding);

/** The same as rows. */
SWV_API swv_status swv_palette_mat3x4_f(swv_mat3x4_f *palette, const swv_mat4_f *world,
                                        size_t joint_count, const swv_binding_f *binding);
SWV_API swv_status swv_palette_mat3x4_d(swv_mat3x4_d *palette, const swv_mat4_d *world,
                                        size_t joint_count, const swv_binding_d *binding);

/** The same as unit dual quaternions, for a shader. They hold no scale, so leave the character's
 *  own out of world. residuals, unless NULL, gets what each entry lost, as in
 *  swv_dual_quat_from_mat4. */
SWV_API swv_status swv_palette_dual_quat_f(swv_dual_quat_f *palette, const swv_mat4_f *world,
                                           size_t joint_count, const swv_binding_f *binding,
                                           float *residuals);
SWV_API swv_status swv_palette_dual_quat_d(swv_dual_quat_d *palette, const swv_mat4_d *world,
                                           size_t joint_count, const swv_binding_d *binding,
                                           double *residuals);

SWV_END_DECLS

#endif
