/** @file
 *  The size of a scene, and where the poses of two scenes differ. */
#ifndef SWIVEL_COMPARE_H
#define SWIVEL_COMPARE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "animation.h"
#include "base.h"
#include "error.h"
#include "output.h"
#include "scene.h"
#include "status.h"

SWV_BEGIN_DECLS

/** The default tolerance, as a share of the size of the bones, meshes and colliders that a node
 *  moves. A node that moves none counts as a metre large. */
#define SWV_DEFAULT_RELATIVE_TOLERANCE 1e-4

/** The diagonal of the box around a scene's nodes and posed meshes at its stored values, in its own
 *  unit. Unavailable meshes, and points that no polygon uses, are left out. It is never zero: a
 *  scene that is a single point has that point's distance from the origin, or else one metre.
 *
 *  Fails with SWV_ERR_ARGUMENT for a NULL pointer, SWV_ERR_MEMORY, SWV_ERR_NOT_FINITE where a
 *  position overflows, or SWV_ERR_LIMIT as swv_scene_mesh_extents does. */
SWV_IO_API swv_status swv_scene_size(double *out, const swv_scene *scene, swv_error *error);

/** How two scenes differ at a node or an animation. */
typedef int32_t swv_difference_kind;
enum {
    SWV_DIFFERENCE_POSITION = 0,  /**< The node is elsewhere; its axes agree. */
    SWV_DIFFERENCE_AXES = 1,      /**< It is turned, scaled or sheared, and may be elsewhere. */
    SWV_DIFFERENCE_AIM = 2,       /**< A camera or light points elsewhere, or a camera rolls. */
    SWV_DIFFERENCE_VERTICES = 3,  /**< The node agrees, but its posed mesh does not. */
    SWV_DIFFERENCE_WINDING = 4,   /**< The vertices agree, but the mesh is inside out. */
    SWV_DIFFERENCE_LONE_NODE = 5, /**< Only one scene has the node. */
    SWV_DIFFERENCE_LONE_MESH = 6, /**< Only one scene has a mesh on the node. */
    SWV_DIFFERENCE_LONE_ANIMATION = 7, /**< Only one scene has the animation. */
    SWV_DIFFERENCE_BLEND_SHAPE = 8,  /**< The mesh agrees until one of its shapes is switched on. */
    SWV_DIFFERENCE_SKIN_WEIGHTS = 9, /**< It agrees until its joints are moved. */
    SWV_DIFFERENCE_COLLIDER = 10,    /**< A collider of the node has another shape or place. */
    SWV_DIFFERENCE_LONE_COLLIDER = 11, /**< One scene has more colliders on the node. */
    /** Its colliders agree, but their body moves in only one scene, or has another stated mass or
     *  centre of mass. Filters, inertia and joints are not compared. */
    SWV_DIFFERENCE_BODY = 12
};

/** "position", "axes", "aim", "vertices", "winding", "lone_node", "lone_mesh", "lone_animation",
 *  "blend_shape", "skin_weights", "collider", "lone_collider", "body", or "?" for any other
 *  value. */
SWV_IO_API const char *swv_difference_kind_name(swv_difference_kind kind);

/** What would make the second scene of the first. All zero, with a unit_factor of 1, if nothing
 *  usual explains the difference. */
typedef struct swv_difference_cause {
    double unit_factor; /**< A ratio of common units, such as 100 or 1 / 2.54; or 1. */
    double turn_deg;    /**< 90, 180 or 0. */
    swv_vec3_d axis;    /**< Of unit length: that of the turn, or the normal of a mirror plane. */
    bool mirrored;      /**< axis is zero if there is a turn as well as the mirror. */
} swv_difference_cause;

/** One place where two scenes differ. Pairs hold the first scene's value, then the second's.
 *  Lengths and directions are in the first scene's frame. Only a comparison makes one, and later
 *  versions may append fields. */
typedef struct swv_difference {
    swv_difference_kind kind;
    int32_t nodes[2]; /**< -1 where the scene lacks the node, and for a lone animation. */
    int32_t side;     /**< For the lone kinds, the scene that has it: 0 or 1. */
    /** NULL if the stored values differ. Otherwise, where the difference is largest. */
    const swv_animation *animations[2];
    double times[2]; /**< A scene whose animation has ended by then holds its last pose. */
    /** A distance. An error of axes, as a share of their length, is multiplied by the size of what
     *  the node moves. For vertices it is the farthest that one is from all of the other mesh's, to
     *  0.1%; for skin weights, with each joint moved by 5% of its size. It is 0 for winding and the
     *  lone kinds. */
    double size;
    size_t follower_count; /**< Descendants and skinned meshes that differ with it, unlisted. */
    swv_difference_cause cause; /**< Sought for the first 16 differences only. */
} swv_difference;

/** The result of swv_scene_compare, which alone makes one. Later versions may append fields. */
typedef struct swv_comparison {
    /** In the first scene's unit. If no tolerance was given, it is the largest of any node. */
    double scene_size, tolerance;
    size_t difference_count;                  /**< 0 if the scenes are equal. */
    const swv_difference *const *differences; /**< The highest node first. */
    /** There are differences, but all in the axes and scale of nodes: every position, vertex and
     *  aim agrees, as when a root's turn and scale have been applied. */
    bool only_axes_differ;
    bool thinned; /**< The animation was too large to compare at every frame. */
    size_t node_count, mesh_count, animation_count, time_count; /**< What was compared. */
    size_t unavailable_mesh_count; /**< Left out, as one side's data could not be read. */
} swv_comparison;

/** How to compare. Zero is the default of every field. */
typedef struct swv_compare_options {
    uint32_t struct_size; /**< sizeof(swv_compare_options), or 0 for the fields of version 1. */
    /** In the first scene's unit. By default each node has SWV_DEFAULT_RELATIVE_TOLERANCE. */
    double tolerance;
    swv_progress progress;
} swv_compare_options;

/** Compares world poses, posed meshes, blend shapes, skin weights and colliders in a's frame, at
 *  the stored values and at the frames of every animation. The result refers to both scenes, which
 *  must outlive it. options and error may be NULL. Memory comes from a's allocator, within what its
 *  limit has left.
 *
 *  Nodes are paired by path, looking through wrappers and helpers that only one scene has; siblings
 *  of one name by position, else by order. Animations are paired by name, else by order, and the
 *  start of a take meets time 0 of a glTF animation. Viewport cameras are left out.
 *
 *  Fails with SWV_ERR_ARGUMENT for a NULL pointer or a tolerance that is negative or not finite,
 *  with SWV_ERR_CANCELLED, with SWV_ERR_LIMIT if one pose of each animation comes to more than
 *  swv_load_options.max_items in all, and as swv_scene_size does. */
SWV_IO_API swv_status swv_scene_compare(swv_comparison **out, const swv_scene *a,
                                        const swv_scene *b, const swv_compare_options *options,
                                        swv_error *error);

/** Frees a comparison and its differences. NULL is allowed. */
SWV_IO_API void swv_comparison_free(swv_comparison *comparison);

SWV_END_DECLS

#endif
