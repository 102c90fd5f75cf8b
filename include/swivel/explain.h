/** @file
 *  How one node's world matrix comes about, in the scene's own axes and unit. */
#ifndef SWIVEL_EXPLAIN_H
#define SWIVEL_EXPLAIN_H

#include <stddef.h>
#include <stdint.h>

#include "animation.h"
#include "base.h"
#include "error.h"
#include "scene.h"
#include "status.h"

SWV_BEGIN_DECLS

/** One factor of a node's transform. Later versions may append fields. */
typedef struct swv_explained_term {
    /** A field of swv_pivot_chain_d or swv_trs_d, "matrix", or "geometric_" and a field of
     *  swv_geometric_transform_d. */
    const char *name;
    const char *symbol; /**< As in the chain's formula, such as "Rpre"; "Gt", "Gr", "Gs"; or "M". */
    size_t count;       /**< 3 for a vector or degrees, 4 for a quaternion, 16 for a matrix. */
    double values[16];
    const char *order; /**< The name of the Euler order for degrees; else NULL. */
} swv_explained_term;

/** The part that one node plays. Later versions may append fields. */
typedef struct swv_explained_node {
    size_t node;
    /** The terms that are not the identity, from left to right, and then the geometric ones. */
    size_t term_count;
    const swv_explained_term *const *terms;
    swv_inherit_mode inherit_mode;
    swv_trs_d local; /**< The terms as one TRS, without the geometric ones. */
    /** From the parent's origin to this node's, in world space. The offsets of all the steps sum to
     *  the explained node's position. */
    swv_vec3_d offset;
    swv_mat4_d world, geometry_world;
} swv_explained_node;

/** The steps from a top-level node down to one node, from swv_scene_explain. */
typedef struct swv_explanation swv_explanation;

/** Explains a node at a time of an animation, in seconds, or with its stored values if that is
 *  NULL. The result comes from the scene's allocator. Fails with SWV_ERR_INDEX for a node out of
 *  range, with SWV_ERR_MEMORY, SWV_ERR_LIMIT past a limit that the scene was loaded with,
 *  SWV_ERR_ARGUMENT for a NULL pointer, or as swv_pose_evaluate_with(). */
SWV_IO_API swv_status swv_scene_explain(swv_explanation **out, const swv_scene *scene, size_t node,
                                        const swv_animation *animation, double time,
                                        swv_error *error);

/** Frees an explanation and its steps. NULL is allowed. */
SWV_IO_API void swv_explanation_free(swv_explanation *explanation);

/** The number of steps: one for the node, and one for each of its ancestors. */
SWV_IO_API size_t swv_explanation_step_count(const swv_explanation *explanation);

/** A step, from the top-level ancestor to the node itself, or NULL for an index out of range. */
SWV_IO_API const swv_explained_node *swv_explanation_step_at(const swv_explanation *explanation,
                                                             size_t index);

/** FBX's name for a mode: "RrSs", "RSrs", "Rrs", or "?" for any other value. Static. */
SWV_IO_API const char *swv_inherit_mode_name(swv_inherit_mode mode);

/** What a mode does, in plain words, or "?" for a value that is no mode. Static. */
SWV_IO_API const char *swv_inherit_mode_text(swv_inherit_mode mode);

SWV_END_DECLS

#endif
