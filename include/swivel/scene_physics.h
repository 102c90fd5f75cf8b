/** @file
 *  The colliders and gravity of a scene, the same for every file format.
 *
 *  The scene owns its colliders, and later versions may append fields: use them only through the
 *  pointers that the scene gives. Their values are in the file's own axes and unit. */
#ifndef SWIVEL_SCENE_PHYSICS_H
#define SWIVEL_SCENE_PHYSICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "body.h"
#include "error.h"
#include "placement.h"
#include "pose.h"
#include "scene.h"
#include "scene_mesh.h"
#include "shape.h"
#include "status.h"

SWV_BEGIN_DECLS

/** The glTF extension that a collider came from, or the engine whose rule for names did. */
typedef int32_t swv_collider_source;
enum {
    SWV_COLLIDER_BLENDER = 0,
    SWV_COLLIDER_KHR = 1,
    SWV_COLLIDER_OMI = 2,
    SWV_COLLIDER_UNREAL = 3,
    SWV_COLLIDER_GODOT = 4
};

/** "BLENDER_physics", "KHR", "OMI", "Unreal", "Godot", or "?" for any other value. */
SWV_IO_API const char *swv_collider_source_name(swv_collider_source source);

/** What a file says of a body's mass. */
typedef int32_t swv_mass_kind;
enum {
    SWV_MASS_STATED = 0,   /**< Or its format has a default. */
    SWV_MASS_UNSTATED = 1, /**< It follows from the volume. The body's mass is a placeholder, 1. */
    SWV_MASS_INFINITE = 2  /**< The body's mass is 0. */
};

/** One shape on one node. */
typedef struct swv_collider {
    swv_collider_source source;
    size_t node;
    /** The node whose rigid body this is a part of: node itself or an ancestor. Colliders with the
     *  same body_node are one compound. */
    size_t body_node;
    swv_body_d body;   /**< The settings of that body, with this collider's own filter. */
    bool is_kinematic; /**< Static for the simulation, but meant to be moved by the application. */
    swv_shape_d shape;
    swv_mat4_d offset; /**< From the shape's space to the node's. */
    /** Full side lengths: the box that the shape was fitted to, or else the least one around it.
     *  Zero for a KHR or OMI hull or mesh that is made from the file's meshes. */
    swv_vec3_d bounding_box;
    /** The points and triangles of a hull or mesh, in the shape's space, to be used as stored.
     *  Those of a KHR geometry.node have its stored morphs and skin. NULL for a primitive, and
     *  where SWV_LOAD_SKIP_MESHES left them out. */
    const swv_scene_mesh *mesh;
    /** The hull's points were sampled from a capsule or cylinder with unequal radii. */
    bool is_sampled;
    bool is_double_sided; /**< A plane stops what comes from behind it too. */
    swv_mass_kind mass_kind;
    bool has_center_of_mass;   /**< Without one, it follows from the shapes. */
    swv_vec3_d center_of_mass; /**< In the space of body_node. */
} swv_collider;

/** The number of colliders; 0 if the scene was loaded with SWV_LOAD_SKIP_PHYSICS. They are in the
 *  file's order of nodes, and then of shapes. Last come those that a node's name makes, which
 *  SWV_LOAD_SKIP_MESHES leaves out. Triggers are not among them. */
SWV_IO_API size_t swv_scene_collider_count(const swv_scene *scene);

/** A collider, or NULL for an index out of range. */
SWV_IO_API const swv_collider *swv_scene_collider_at(const swv_scene *scene, size_t index);

/** Gravity along the up axis, in metres per second squared; SWV_DEFAULT_GRAVITY unless the file
 *  gives one. */
SWV_IO_API double swv_scene_gravity(const swv_scene *scene);

/** All of it, as a file may let it pull any way, in the axes and unit of a frame. Fails as
 *  swv_gravity_vector. */
SWV_IO_API swv_status swv_scene_gravity_vector(swv_vec3_d *out, const swv_scene *scene,
                                               swv_frame frame);

/** A collider in the frame and at the time of a pose. */
typedef struct swv_placed_collider {
    uint32_t struct_size; /**< sizeof(swv_placed_collider), or 0 for the fields of version 1. */
    /** world flattens the shape. The placement then has a position, a type and an axis only: no
     *  turn, dimensions of 0, and it is not exact. */
    bool degenerate;
    /** The collider's own, in the pose's frame. The points of its mesh get there by
     *  swv_reframe_points_n. */
    swv_shape_d shape;
    swv_mat4_d offset;
    swv_vec3_d bounding_box;
    swv_mat4_d world; /**< The node's world matrix times offset. */
    swv_placement_d placement;
} swv_placed_collider;

/** Places a collider. pose must be of this scene. Allocates nothing and only reads the scene and
 *  the pose. Fails with:
 *
 *  SWV_ERR_INDEX       there is no such collider
 *  SWV_ERR_ARGUMENT    a required pointer is NULL, or the pose is not evaluated
 *  SWV_ERR_NOT_FINITE  its matrix or dimensions overflow */
SWV_IO_API swv_status swv_scene_place_collider(swv_placed_collider *out, const swv_scene *scene,
                                               const swv_pose *pose, size_t index,
                                               swv_error *error);

SWV_END_DECLS

#endif
