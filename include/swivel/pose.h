/** @file
 *  The evaluated transforms of every node of a scene, in double precision.
 *
 *  A pose belongs to the caller and to one scene, which must outlive it. Evaluating allocates
 *  nothing and only reads the scene, so each thread can evaluate a pose of its own.
 *
 *  The arrays that a pose gives are rewritten by its next evaluation. */
#ifndef SWIVEL_POSE_H
#define SWIVEL_POSE_H

#include <stdbool.h>
#include <stddef.h>

#include "animation.h"
#include "base.h"
#include "error.h"
#include "frame.h"
#include "mat4.h"
#include "scene.h"
#include "status.h"
#include "trs.h"

SWV_BEGIN_DECLS

/** The local and world transforms and blend weights of a scene, at one time and in one frame. */
typedef struct swv_pose swv_pose;

/** Makes a pose, not yet evaluated, with the allocator that loaded the scene. Fails with
 *  SWV_ERR_MEMORY, or SWV_ERR_ARGUMENT for a NULL pointer. */
SWV_IO_API swv_status swv_pose_create(swv_pose **out, const swv_scene *scene);

/** The bytes that swv_pose_init needs for this scene. */
SWV_IO_API size_t swv_pose_size(const swv_scene *scene);

/** Lays a pose, not yet evaluated, in the caller's buffer, which needs no alignment. Fails with
 *  SWV_ERR_CAPACITY if size is below swv_pose_size, or SWV_ERR_ARGUMENT for a NULL pointer. */
SWV_IO_API swv_status swv_pose_init(swv_pose **out, void *buffer, size_t size,
                                    const swv_scene *scene);

/** Frees a pose from swv_pose_create. Does nothing for NULL or a pose from swv_pose_init. */
SWV_IO_API void swv_pose_free(swv_pose *pose);

/** Evaluates the scene's stored values, in its own frame. If a matrix overflows, fails with
 *  SWV_ERR_NOT_FINITE and names the first such node; a NULL pose is SWV_ERR_ARGUMENT. After any
 *  failure the pose counts as not evaluated. */
SWV_IO_API swv_status swv_pose_evaluate(swv_pose *pose, swv_error *error);

/** How to evaluate. Zero is the default of every field. */
typedef struct swv_pose_options {
    uint32_t struct_size; /**< sizeof(swv_pose_options), or 0 for the fields of version 1. */
    /** The frame of the results. Axes that are all zero, and a unit of zero, are the scene's own.
     *  Transforms are only conjugated: no root is added, and cameras and lights are not turned. */
    swv_frame frame;
    /** One of the scene's animations, or NULL for the stored values, which need not match any
     *  time. What the animation does not drive keeps its stored value. */
    const swv_animation *animation;
    double time; /**< In seconds on the file's own clock, not from the animation's start. */
} swv_pose_options;

/** As swv_pose_evaluate, with options, which may be NULL. Also fails as swv_frame_change_between
 *  does, and with SWV_ERR_ARGUMENT for an animation that is another scene's or is played at a time
 *  that is not finite. */
SWV_IO_API swv_status swv_pose_evaluate_with(swv_pose *pose, const swv_pose_options *options,
                                             swv_error *error);

/** The frame of the last evaluation that succeeded; before that, the scene's. */
SWV_IO_API swv_frame swv_pose_frame(const swv_pose *pose);

/** Each node's TRS: its pivot chain collapsed, or the nearest one to its matrix. The rotations are
 *  unit quaternions, and inherit modes are not applied. NULL unless the pose is evaluated. */
SWV_IO_API const swv_trs_d *swv_pose_local(const swv_pose *pose);

/** For each node, the matrix from its space to the scene's, inherit modes applied. NULL unless the
 *  pose is evaluated. */
SWV_IO_API const swv_mat4_d *swv_pose_world(const swv_pose *pose);

/** For each node, the matrix from its geometry's space to the scene's: world times the geometric
 *  transform. NULL unless the pose is evaluated. */
SWV_IO_API const swv_mat4_d *swv_pose_geometry_world(const swv_pose *pose);

/** One weight per blend channel of the scene, where 1 is fully on. They are not clamped. NULL
 *  unless the pose is evaluated. */
SWV_IO_API const double *swv_pose_blend_weights(const swv_pose *pose);

/** For each node, whether it is shown: it is in the chosen scene, and neither it nor a node above
 *  it is hidden, as stored or by the animation. NULL unless the pose is evaluated. */
SWV_IO_API const bool *swv_pose_visible(const swv_pose *pose);

SWV_END_DECLS

#endif
