/* Each engine's constructors. docs/physics.md says which are run against their engine. */
#include "physics/engine_table.h"

/* clang-format off */
#define NUMBER(name, measure) {name, 1, {MEASURE_##measure}}
#define VECTOR(name, kind) {name, 3, {MEASURE_##kind##_X, MEASURE_##kind##_Y, MEASURE_##kind##_Z}}
#define RADIUS NUMBER("radius", RADIUS)
#define HEIGHT NUMBER("height", HEIGHT)
#define HALF_HEIGHT NUMBER("half_height", HALF_HEIGHT)
#define ON_X(name) {name, NULL, NULL}
#define ON_Y(name) {NULL, name, NULL}
#define ON_Z(name) {NULL, NULL, name}
#define ON_ANY(name) {name, name, name}

static const engine_class BULLET[] = {
    [SWV_SHAPE_BOX] = {{"btBoxShape"}, {VECTOR("half_extents", HALF)}},
    [SWV_SHAPE_SPHERE] = {{"btSphereShape"}, {RADIUS}},
    [SWV_SHAPE_CAPSULE] = {{"btCapsuleShapeX", "btCapsuleShape", "btCapsuleShapeZ"},
                           {RADIUS, NUMBER("height", STRAIGHT)}},
    [SWV_SHAPE_CYLINDER] = {{"btCylinderShapeX", "btCylinderShape", "btCylinderShapeZ"},
                            {VECTOR("half_extents", HALF)}},
    [SWV_SHAPE_CONE] = {{"btConeShapeX", "btConeShape", "btConeShapeZ"}, {RADIUS, HEIGHT}},
    [SWV_SHAPE_CONVEX_HULL] = {.names = {"btConvexHullShape"}},
    [SWV_SHAPE_MESH] = {.names = {"btBvhTriangleMeshShape"}},
    [SWV_SHAPE_PLANE] = {ON_ANY("btStaticPlaneShape"),
                         {VECTOR("plane_normal", AXIS), NUMBER("plane_constant", ZERO)}},
};

static const engine_class JOLT[] = {
    [SWV_SHAPE_BOX] = {{"BoxShape"}, {VECTOR("half_extent", HALF)}},
    [SWV_SHAPE_SPHERE] = {{"SphereShape"}, {RADIUS}},
    [SWV_SHAPE_CAPSULE] = {ON_Y("CapsuleShape"),
                           {NUMBER("half_height_of_cylinder", HALF_STRAIGHT), RADIUS}},
    [SWV_SHAPE_CYLINDER] = {ON_Y("CylinderShape"), {HALF_HEIGHT, RADIUS}},
    [SWV_SHAPE_CONE] = {ON_Y("TaperedCylinderShape"),
                        {HALF_HEIGHT, NUMBER("top_radius", ZERO), NUMBER("bottom_radius", RADIUS)}},
    [SWV_SHAPE_CONVEX_HULL] = {.names = {"ConvexHullShape"}},
    [SWV_SHAPE_MESH] = {.names = {"MeshShape"}},
    [SWV_SHAPE_PLANE] = {ON_ANY("PlaneShape"), {VECTOR("normal", AXIS), NUMBER("constant", ZERO)}},
};

static const engine_class PHYSX[] = {
    [SWV_SHAPE_BOX] = {{"PxBoxGeometry"}, {VECTOR("half_extents", HALF)}},
    [SWV_SHAPE_SPHERE] = {{"PxSphereGeometry"}, {RADIUS}},
    [SWV_SHAPE_CAPSULE] = {ON_X("PxCapsuleGeometry"),
                           {RADIUS, NUMBER("half_height", HALF_STRAIGHT)}},
    [SWV_SHAPE_CYLINDER] = {ON_X("PxConvexCore::Cylinder"), {HEIGHT, RADIUS}},
    [SWV_SHAPE_CONE] = {ON_X("PxConvexCore::Cone"), {HEIGHT, RADIUS}},
    [SWV_SHAPE_CONVEX_HULL] = {.names = {"PxConvexMeshGeometry"}},
    [SWV_SHAPE_MESH] = {.names = {"PxTriangleMeshGeometry"}},
    [SWV_SHAPE_PLANE] = {.names = ON_X("PxPlaneGeometry")},
};

static const engine_class ODE[] = {
    [SWV_SHAPE_BOX] = {{"dCreateBox"},
                       {NUMBER("lx", FULL_X), NUMBER("ly", FULL_Y), NUMBER("lz", FULL_Z)}},
    [SWV_SHAPE_SPHERE] = {{"dCreateSphere"}, {RADIUS}},
    [SWV_SHAPE_CAPSULE] = {ON_Z("dCreateCapsule"), {RADIUS, NUMBER("length", STRAIGHT)}},
    [SWV_SHAPE_CYLINDER] = {ON_Z("dCreateCylinder"), {RADIUS, NUMBER("length", HEIGHT)}},
    [SWV_SHAPE_CONVEX_HULL] = {.names = {"dCreateConvex"}},
    [SWV_SHAPE_MESH] = {.names = {"dCreateTriMesh"}},
    [SWV_SHAPE_PLANE] = {ON_ANY("dCreatePlane"), {VECTOR("abc", AXIS), NUMBER("d", ZERO)}},
};

static const engine_class GODOT[] = {
    [SWV_SHAPE_BOX] = {{"BoxShape3D"}, {VECTOR("size", FULL)}},
    [SWV_SHAPE_SPHERE] = {{"SphereShape3D"}, {RADIUS}},
    [SWV_SHAPE_CAPSULE] = {ON_Y("CapsuleShape3D"), {RADIUS, HEIGHT}},
    [SWV_SHAPE_CYLINDER] = {ON_Y("CylinderShape3D"), {RADIUS, HEIGHT}},
    [SWV_SHAPE_CONVEX_HULL] = {.names = {"ConvexPolygonShape3D"}},
    [SWV_SHAPE_MESH] = {.names = {"ConcavePolygonShape3D"}},
    [SWV_SHAPE_PLANE] = {.names = ON_Y("WorldBoundaryShape3D")},
};

static const engine_class RAPIER[] = {
    [SWV_SHAPE_BOX] = {{"cuboid"},
                       {NUMBER("hx", HALF_X), NUMBER("hy", HALF_Y), NUMBER("hz", HALF_Z)}},
    [SWV_SHAPE_SPHERE] = {{"ball"}, {RADIUS}},
    [SWV_SHAPE_CAPSULE] = {{"capsule_x", "capsule_y", "capsule_z"},
                           {NUMBER("half_height", HALF_STRAIGHT), RADIUS}},
    [SWV_SHAPE_CYLINDER] = {ON_Y("cylinder"), {HALF_HEIGHT, RADIUS}},
    [SWV_SHAPE_CONE] = {ON_Y("cone"), {HALF_HEIGHT, RADIUS}},
    [SWV_SHAPE_CONVEX_HULL] = {.names = {"convex_hull"}},
    [SWV_SHAPE_MESH] = {.names = {"trimesh"}},
    [SWV_SHAPE_PLANE] = {ON_ANY("halfspace"), {VECTOR("outward_normal", AXIS)}},
};
/* clang-format on */

const engine_class *swvi_engine_class(swv_engine engine, swv_shape_type type)
{
    static const engine_class *const ENGINES[] = {
        [SWV_ENGINE_BULLET] = BULLET, [SWV_ENGINE_JOLT] = JOLT,   [SWV_ENGINE_PHYSX] = PHYSX,
        [SWV_ENGINE_ODE] = ODE,       [SWV_ENGINE_GODOT] = GODOT, [SWV_ENGINE_RAPIER] = RAPIER,
    };
    return &ENGINES[engine][type];
}
