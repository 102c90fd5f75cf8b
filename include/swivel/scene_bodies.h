/** @file
 *  A scene's rigid bodies as a physics engine takes them, in the frame and at the time of a pose.
 *
 *  Later versions may append fields to the results: use them only through the pointers given. */
#ifndef SWIVEL_SCENE_BODIES_H
#define SWIVEL_SCENE_BODIES_H

#include "engine.h"
#include "mass.h"
#include "scene_physics.h"

SWV_BEGIN_DECLS

/** Where a file states no mass: that of water, in kilograms for each cubic metre. */
#define SWV_DEFAULT_DENSITY 1000.0

/** One shape of a body. */
typedef struct swv_body_part {
    const swv_collider *collider;
    size_t body; /**< For swv_bodies_at(). */
    swv_placed_collider placed;
    /** If it is degenerate, leave it out: class_name is then NULL. ODE cannot move a plane, so the
     *  parameters of that one are in world space. */
    swv_engine_shape_d engine;
    swv_rigid_d in_body; /**< The placement's pose, relative to the body's. */
    /** For a hull, a mesh, an approximate primitive and one that the engine lacks; otherwise none.
     *  The points belong at the placement's pose, and have its stretch, and any morph or skin. The
     *  triangles, three indices each, face outwards for the engine. A hull has only its corners. */
    size_t point_count, triangle_count;
    const swv_vec3_d *points;
    const uint32_t *triangles;
    /** In world space, at SWV_DEFAULT_DENSITY. A mesh that encloses nothing counts as its hull, and
     *  a flat shape as thick as the engine gets it. */
    swv_mass_d mass;
} swv_body_part;

/** The parts that move as one. What the file does not state follows from them. */
typedef struct swv_placed_body {
    size_t node;
    /** In world space: at the centre of mass, and along the principal axes. */
    swv_rigid_d pose;
    double volume;
    double mass;        /**< In kilograms. It may be infinite; so may each moment. */
    swv_vec3_d moments; /**< About the axes of pose. */
} swv_placed_body;

/** Zero is the default of every field, and a NULL pointer means all the defaults. */
typedef struct swv_bodies_options {
    uint32_t struct_size; /**< sizeof(swv_bodies_options), or 0. */
    swv_engine engine;
    bool skips_points; /**< Hulls and meshes then have no mass either. */
} swv_bodies_options;

/** What swv_scene_place_bodies makes. */
typedef struct swv_bodies swv_bodies;

/** Places the colliders of the file's chosen scene, and weighs their bodies. pose must be of this
 *  scene, which must outlive the result. Memory comes from the scene's allocator.
 *
 *  Fails as swv_scene_place_collider, with SWV_ERR_ARGUMENT for an unknown engine, with
 *  SWV_ERR_MEMORY, with SWV_ERR_LIMIT past a limit that the scene was loaded with, and with
 *  SWV_ERR_UNSUPPORTED if the file's collision filters need more than 32 groups. */
SWV_IO_API swv_status swv_scene_place_bodies(swv_bodies **out, const swv_scene *scene,
                                             const swv_pose *pose,
                                             const swv_bodies_options *options, swv_error *error);

/** NULL is allowed. */
SWV_IO_API void swv_bodies_free(swv_bodies *bodies);

/** The number of bodies. They are in the order of their first parts. */
SWV_IO_API size_t swv_bodies_count(const swv_bodies *bodies);

/** A body, or NULL for an index out of range. */
SWV_IO_API const swv_placed_body *swv_bodies_at(const swv_bodies *bodies, size_t index);

/** The number of parts of all the bodies. They are in the order of the scene's colliders. */
SWV_IO_API size_t swv_bodies_part_count(const swv_bodies *bodies);

/** A part, or NULL for an index out of range. */
SWV_IO_API const swv_body_part *swv_bodies_part(const swv_bodies *bodies, size_t index);

SWV_END_DECLS

#endif
