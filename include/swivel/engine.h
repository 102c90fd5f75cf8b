/** @file
 *  What a physics engine's constructor wants for a shape: the class, its arguments and the turn
 *  from the engine's height axis to the shape's. Swivel links to none of these engines. */
#ifndef SWIVEL_ENGINE_H
#define SWIVEL_ENGINE_H

#include <stdbool.h>
#include <stddef.h>

#include "base.h"
#include "shape.h"
#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** A physics engine. */
typedef int32_t swv_engine;
enum {
    SWV_ENGINE_BULLET = 0,
    SWV_ENGINE_JOLT = 1,
    SWV_ENGINE_PHYSX = 2, /**< With convex cores, which older versions lack. */
    SWV_ENGINE_ODE = 3,
    SWV_ENGINE_GODOT = 4, /**< Version 4. */
    SWV_ENGINE_RAPIER = 5
};

/** "bullet", "jolt", "physx", "ode", "godot" or "rapier". The text is static. NULL for any other
 *  value, so counting up from 0 lists the engines. */
SWV_API const char *swv_engine_name(swv_engine engine);

/** Reads an engine's name, in any case. Fails with SWV_ERR_NOT_FOUND, or SWV_ERR_ARGUMENT for NULL.
 */
SWV_API swv_status swv_engine_parse(swv_engine *out, const char *text);

enum { SWV_ENGINE_MAX_PARAMETERS = 3 };

/** One argument of a constructor: a number, or a vector of three. */
typedef struct swv_engine_parameter_f {
    const char *name; /**< The engine's word for it, in snake case. Static. */
    size_t count;     /**< 1 or 3. */
    float values[3];  /**< Zero past count. */
} swv_engine_parameter_f;
typedef struct swv_engine_parameter_d {
    const char *name;
    size_t count;
    double values[3];
} swv_engine_parameter_d;

/** A shape in one engine's terms. */
typedef struct swv_engine_shape_f {
    const char
        *class_name; /**< The class or function that makes it, such as "btConeShapeZ". Static. */
    /** In the constructor's order. Hulls and meshes have none: they take vertices. */
    swv_engine_parameter_f parameters[SWV_ENGINE_MAX_PARAMETERS];
    size_t parameter_count;
    /** A unit quaternion that takes the engine's height axis to the shape's, a cone's apex with it.
     *  Give the engine the pose's rotation times this. The identity where no turn is needed. */
    swv_quat_f correction;
    /** The engine has no such primitive. class_name is then its convex hull, to be made from the
     *  shape's points with no correction. */
    bool needs_hull;
} swv_engine_shape_f;
typedef struct swv_engine_shape_d {
    const char *class_name;
    swv_engine_parameter_d parameters[SWV_ENGINE_MAX_PARAMETERS];
    size_t parameter_count;
    swv_quat_d correction;
    bool needs_hull;
} swv_engine_shape_d;

/** Describes a shape, usually a placed one, to an engine. Collision margins are not subtracted.
 *
 *  The engine accepts the result. No dimension is under 1e-5 of the largest, a plane with edges is
 *  such a flat box, and in Jolt and PhysX a capsule that is as wide as it is long is a sphere.
 *
 *  Fails as swv_shape_check, with SWV_ERR_NOT_FINITE if a full side overflows, and with
 *  SWV_ERR_ARGUMENT for NULL or an unknown engine. */
SWV_API swv_status swv_shape_to_engine_f(swv_engine_shape_f *out, const swv_shape_f *shape,
                                         swv_engine engine);
SWV_API swv_status swv_shape_to_engine_d(swv_engine_shape_d *out, const swv_shape_d *shape,
                                         swv_engine engine);

SWV_END_DECLS

#endif
