/** @file
 *  What in a scene will go wrong in an engine that holds a float TRS per node. */
#ifndef SWIVEL_CHECK_H
#define SWIVEL_CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "animation.h"
#include "base.h"
#include "error.h"
#include "scene.h"
#include "status.h"

SWV_BEGIN_DECLS

/** A kind of fault. Each comment ends with what a finding's size is. Relative faults count from
 *  1e-4, which is above the noise of exporters that work in float. */
typedef int32_t swv_finding_kind;
enum {
    /** The world matrix, or a stored one, shears: the residual of swv_mat4_to_trs_d(). */
    SWV_FINDING_SHEAR = 0,
    /** The node's own or geometric scale is within 1e-10 of zero: the number of such axes. */
    SWV_FINDING_ZERO_SCALE = 1,
    /** The node's own or geometric scale is negative, and it is no end bone that holds nothing: the
     *  lowest factor. */
    SWV_FINDING_NEGATIVE_SCALE = 2,
    /** No TRS under the parent gives what the inherit mode does: the residual of the local matrix
     *  that would, or 1 where none would. */
    SWV_FINDING_INHERIT_MODE = 3,
    /** A top-level node's stored scale is not 1: the factor that is furthest from it. */
    SWV_FINDING_SCALED_ROOT = 4,
    /** A top-level node's stored rotation turns: the degrees. Bones, cameras, lights and empties
     *  that only mark or aim something are meant to turn. */
    SWV_FINDING_TURNED_ROOT = 5,
    /** A point's skin weights do not sum to within 0.001 of 1: the largest difference. */
    SWV_FINDING_WEIGHT_SUM = 6,
    /** Blended quaternion keys have opposite signs: the degrees of the long way round. */
    SWV_FINDING_QUATERNION_FLIP = 7,
    /** Blended Euler keys travel over 180 degrees more than the rotation between them: the degrees
     *  travelled. A whole turn or more that takes over 0.1 s is a spin, and no fault. */
    SWV_FINDING_EULER_JUMP = 8,
    /** An origin or a mesh's box lies beyond 10 km, where floats are about 1 mm apart: the largest
     *  coordinate, in the scene's unit. */
    SWV_FINDING_LARGE_COORDINATES = 9,
    /** A collider's matrix deforms it into another shape: the residual of its placement, or 1 if it
     *  is flattened. */
    SWV_FINDING_INEXACT_COLLIDER = 10,
    /** A closed mesh has its front faces on the inside: the volume that it encloses, in its own
     *  space and the scene's unit. */
    SWV_FINDING_INSIDE_OUT = 11,
    /** A skinned point has more than the four weights that most engines read: the most on one. */
    SWV_FINDING_MANY_WEIGHTS = 12,
    /** A glTF node's rotation is stored with a length that is not 1: always 1. */
    SWV_FINDING_LONG_QUATERNION = 13,
    /** The box around a node's primitive colliders is not that of its mesh: the largest gap between
     *  their sides, over the mesh's longest side. It counts from 0.25. */
    SWV_FINDING_MISFIT_COLLIDER = 14,
    /** The same, from 0.1, where the colliders would fit after a quarter turn about an axis. */
    SWV_FINDING_TURNED_COLLIDER = 15
};

/** A name that never changes, such as "zero_scale", or "?" for a value that is no kind. Static. */
SWV_IO_API const char *swv_finding_kind_name(swv_finding_kind kind);

/** A phrase for what is wrong, or "?" for a value that is no kind. Static. */
SWV_IO_API const char *swv_finding_kind_problem(swv_finding_kind kind);

/** A phrase for what a finding's size measures, or "?" for a value that is no kind. Static. */
SWV_IO_API const char *swv_finding_kind_measure(swv_finding_kind kind);

/** What to do in any scene, or "?" for a value that is no kind. Static. A finding's own remedy may
 *  offer more. */
SWV_IO_API const char *swv_finding_kind_remedy(swv_finding_kind kind);

/** The worst case of one kind on one node. Later versions may append fields. */
typedef struct swv_finding {
    swv_finding_kind kind;
    size_t node;
    double size;
    const swv_animation *animation; /**< NULL where the stored values are as bad as any time. */
    double time;                    /**< In seconds; for a flip or jump, that of the later key. */
    /** What to do in this scene; the same for all its findings of one kind. It names `--apply-root`
     *  only if the scene has no rig, as that would break the clips that share one. Static. */
    const char *remedy;
} swv_finding;

/** The list that swv_scene_check makes. */
typedef struct swv_findings swv_findings;

/** Checks the stored values and every animation. A fault that descendants only inherit is reported
 *  at its highest node, and that of a shared mesh at its first. Viewport cameras and the targets of
 *  cameras and lights have no findings. The scene must outlive the findings, which come from its
 *  allocator. The work is n log n in the nodes, points and played keys.
 *
 *  Fails with SWV_ERR_MEMORY, SWV_ERR_LIMIT past a limit that the scene was loaded with,
 *  SWV_ERR_ARGUMENT for a NULL pointer, or as swv_pose_evaluate(). */
SWV_IO_API swv_status swv_scene_check(swv_findings **out, const swv_scene *scene, swv_error *error);

/** Frees the list and its findings. NULL is allowed. */
SWV_IO_API void swv_findings_free(swv_findings *findings);

/** The number of findings; 0 for a clean scene. */
SWV_IO_API size_t swv_findings_count(const swv_findings *findings);

/** A finding, in order of node and then of kind, or NULL for an index out of range. */
SWV_IO_API const swv_finding *swv_findings_at(const swv_findings *findings, size_t index);

/** World poses are checked at each key and at two times between keys. This is true if some of those
 *  were left out to bound the work, as when a few nodes of a large scene have very many keys. */
SWV_IO_API bool swv_findings_are_thinned(const swv_findings *findings);

SWV_END_DECLS

#endif
