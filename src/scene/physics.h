/* A scene's colliders and rigid bodies, with what only a writer needs of them. */
#ifndef SWIVEL_SCENE_PHYSICS_DATA_H
#define SWIVEL_SCENE_PHYSICS_DATA_H

#include <swivel/scene_physics.h>

#include "scene/origin.h"

enum {
    SWVI_SOLID_NONE,
    SWVI_SOLID_BOX,
    SWVI_SOLID_SPHERE,
    SWVI_SOLID_CAPSULE,
    SWVI_SOLID_CYLINDER,
    SWVI_SOLID_PLANE
};

/* A primitive as KHR and OMI state it: it has no offset, and stands on y. */
typedef struct swvi_solid {
    int64_t type;
    swv_vec3_d size;                  /* of a box or a plane, for which 0 is endless */
    double top_radius, bottom_radius; /* a sphere's are equal */
    double length;                    /* between the centres of its ends */
} swvi_solid;

typedef struct swvi_collider {
    swv_collider shown; /* of a solid, it follows from that and the placement */
    swvi_solid solid;
    swv_mat4_d placement;            /* from the solid's space to the node's */
    swv_collider_source body_source; /* of its body: for one by name, BLENDER stands for its own */
    bool is_trigger;
    bool joins_subtree; /* its mesh is those of geometry_node and all below it, in its space */
    size_t geometry_node;
    swvi_origin origin; /* of its shape */
    uint32_t holder;    /* the origin's number of the node that stated it, or 0 */
} swvi_collider;

/* Triggers are kept for the writer alone. */
static inline bool swvi_is_shown(const swvi_collider *collider)
{
    return !collider->is_trigger;
}

static inline bool swvi_is_named(swv_collider_source source)
{
    return source > SWV_COLLIDER_OMI;
}

/* Whether KHR's rule, which drops the sign of a node's scale, makes any difference to it. */
static inline bool swvi_drops_sign(const swvi_collider *collider, double node_scale_y)
{
    const swvi_solid *solid = &collider->solid;
    return collider->shown.source == SWV_COLLIDER_KHR && node_scale_y < 0 &&
           (solid->type == SWVI_SOLID_PLANE || solid->top_radius != solid->bottom_radius);
}

static inline swv_mass_kind swvi_mass_kind(double stated)
{
    return stated > 0 ? SWV_MASS_STATED : SWV_MASS_INFINITE;
}

/* A node that moves the KHR or OMI colliders on and below it. Vectors are along its axes. */
typedef struct swvi_rigid_body {
    swv_collider_source source;
    size_t node;
    double mass;
    swv_mass_kind mass_kind;
    bool is_static, is_kinematic, is_changed;
    bool has_center, has_inertia; /* a moment of 0 is infinite */
    swv_vec3_d center_of_mass, linear_velocity, angular_velocity, inertia;
    swv_quat_d inertia_axes;
} swvi_rigid_body;

typedef struct swvi_joint_end {
    size_t node;
    swv_mat4_d frame; /* from the joint's space to the node's */
} swvi_joint_end;

/* A KHR or OMI joint, for the writer alone. Its limits and drives stay in the source. */
typedef struct swvi_joint {
    swv_collider_source source;
    uint32_t holder;        /* as in a collider */
    size_t end_count;       /* OMI's first draft has one */
    swvi_joint_end ends[2]; /* on the node that states it, and on the one that it connects */
    swv_mat4_d axes;        /* from those of the source's limits; it only swaps and scales them */
    bool is_broken;         /* the connected node is gone */
} swvi_joint;

typedef struct swvi_physics {
    swvi_collider *colliders; /* the shown ones come first */
    size_t count, collider_count;
    swvi_rigid_body *bodies;
    size_t body_count;
    swvi_joint *joints;
    size_t joint_count;
    bool has_gravity, has_pull;
    double gravity;  /* along the up axis, in metres per second squared */
    swv_vec3_d pull; /* OMI's gravity, in the scene's axes and unit; it comes first */
    bool has_too_many_groups, has_plain_filter;
    swv_collision_filter plain_filter; /* for a collider with no filter, where others have one */
} swvi_physics;

#endif
