/* Each engine's classes, arguments and corrections, against values worked out from its manual. */
#include "support/precision.h"

#include <stdio.h>
#include <stdlib.h>

typedef SWV_P(swv_shape) shape_r;
typedef SWV_P(swv_engine_shape) engine_shape_r;

enum { X, Y, Z, ENGINES = 6, TYPES = 7 };

static const swv_shape_type ALL_TYPES[TYPES] = {
    SWV_SHAPE_BOX,  SWV_SHAPE_SPHERE,      SWV_SHAPE_CAPSULE, SWV_SHAPE_CYLINDER,
    SWV_SHAPE_CONE, SWV_SHAPE_CONVEX_HULL, SWV_SHAPE_MESH};

static shape_r sample(swv_shape_type type, int axis)
{
    return (shape_r){
        .type = type, .axis = axis, .half_extents = {1, 3, 4}, .radius = 2, .height = 14};
}

static engine_shape_r convert(shape_r shape, swv_engine engine)
{
    engine_shape_r result;
    ck_assert_int_eq(SWV_P(swv_shape_to_engine)(&result, &shape, engine), SWV_OK);
    return result;
}

static void check_call(shape_r shape, swv_engine engine, const char *expected)
{
    const engine_shape_r made = convert(shape, engine);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    ck_assert_ptr_nonnull(stream);
    fprintf(stream, "%s%s", made.class_name, made.needs_hull ? " instead" : "");
    for (size_t i = 0; i < made.parameter_count; i++) {
        fprintf(stream, " %s", made.parameters[i].name);
        for (size_t k = 0; k < made.parameters[i].count; k++)
            fprintf(stream, " %.17g", (double)made.parameters[i].values[k]);
    }
    fclose(stream);
    ck_assert_str_eq(text, expected);
    free(text);
}

TEST_LOOP(engines_get_their_classes_and_arguments, 0, ENGINES)
{
    static const char *const expected[ENGINES][TYPES] = {
        {"btBoxShape half_extents 1 3 4", "btSphereShape radius 2",
         "btCapsuleShape radius 2 height 10", "btCylinderShape half_extents 2 7 2",
         "btConeShape radius 2 height 14", "btConvexHullShape", "btBvhTriangleMeshShape"},
        {"BoxShape half_extent 1 3 4", "SphereShape radius 2",
         "CapsuleShape half_height_of_cylinder 5 radius 2", "CylinderShape half_height 7 radius 2",
         "TaperedCylinderShape half_height 7 top_radius 0 bottom_radius 2", "ConvexHullShape",
         "MeshShape"},
        {"PxBoxGeometry half_extents 1 3 4", "PxSphereGeometry radius 2",
         "PxCapsuleGeometry radius 2 half_height 5", "PxConvexCore::Cylinder height 14 radius 2",
         "PxConvexCore::Cone height 14 radius 2", "PxConvexMeshGeometry", "PxTriangleMeshGeometry"},
        {"dCreateBox lx 2 ly 6 lz 8", "dCreateSphere radius 2", "dCreateCapsule radius 2 length 10",
         "dCreateCylinder radius 2 length 14", "dCreateConvex instead", "dCreateConvex",
         "dCreateTriMesh"},
        {"BoxShape3D size 2 6 8", "SphereShape3D radius 2", "CapsuleShape3D radius 2 height 14",
         "CylinderShape3D radius 2 height 14", "ConvexPolygonShape3D instead",
         "ConvexPolygonShape3D", "ConcavePolygonShape3D"},
        {"cuboid hx 1 hy 3 hz 4", "ball radius 2", "capsule_y half_height 5 radius 2",
         "cylinder half_height 7 radius 2", "cone half_height 7 radius 2", "convex_hull",
         "trimesh"},
    };
    for (int type = 0; type < TYPES; type++)
        check_call(sample(ALL_TYPES[type], Y), _i, expected[_i][type]);
}

TEST(engines_with_a_class_per_axis_use_it)
{
    const swv_engine bullet = SWV_ENGINE_BULLET, rapier = SWV_ENGINE_RAPIER;
    check_call(sample(SWV_SHAPE_CAPSULE, X), bullet, "btCapsuleShapeX radius 2 height 10");
    check_call(sample(SWV_SHAPE_CYLINDER, X), bullet, "btCylinderShapeX half_extents 7 2 2");
    check_call(sample(SWV_SHAPE_CYLINDER, Z), bullet, "btCylinderShapeZ half_extents 2 2 7");
    check_call(sample(SWV_SHAPE_CONE, Z), bullet, "btConeShapeZ radius 2 height 14");
    check_call(sample(SWV_SHAPE_CAPSULE, X), rapier, "capsule_x half_height 5 radius 2");
    check_call(sample(SWV_SHAPE_CAPSULE, Z), rapier, "capsule_z half_height 5 radius 2");
}

TEST_LOOP(corrections_take_the_engines_axis_to_the_shapes, 0, ENGINES)
{
    /* The height axis of each type in the engine, or '-' where nothing needs turning. */
    static const char *const native[ENGINES] = {"-------", "--YYY--", "--XXX--",
                                                "--ZZ---", "--YY---", "---YY--"};
    static const vec3_r axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3 * TYPES; i++) {
        const int type = i / 3, axis = i % 3, from = native[_i][type] - 'X';
        const quat_r q = convert(sample(ALL_TYPES[type], axis), _i).correction;
        if (from < 0 || from == axis) {
            ck_assert(q.x == 0 && q.y == 0 && q.z == 0 && q.w == 1);
            continue;
        }
        const vec3_r turned = SWV_P(swv_quat_rotate)(q, axes[from]);
        ck_assert_ldouble_le(vec3_error(turned, widen_vec3(axes[axis])), EPSILONS(2));
        ck_assert_ldouble_le(unit_error(q), EPSILONS(1));
    }
}

static void check_refused(shape_r shape, swv_engine engine, swv_status expected)
{
    engine_shape_r out = {.parameter_count = 99};
    ck_assert_int_eq(SWV_P(swv_shape_to_engine)(&out, &shape, engine), expected);
    ck_assert_uint_eq(out.parameter_count, 99);
}

TEST(engines_refuse_bad_shapes)
{
    shape_r capsule = sample(SWV_SHAPE_CAPSULE, Y);
    check_refused(capsule, -1, SWV_ERR_ARGUMENT);
    check_refused(capsule, ENGINES, SWV_ERR_ARGUMENT);
    check_refused(sample(99, Y), SWV_ENGINE_JOLT, SWV_ERR_ARGUMENT);
    check_refused(sample(SWV_SHAPE_CONE, 3), SWV_ENGINE_JOLT, SWV_ERR_ARGUMENT);
    capsule.height = 3;
    check_refused(capsule, SWV_ENGINE_JOLT, SWV_ERR_ARGUMENT);
    capsule.height = REAL_NAN;
    check_refused(capsule, SWV_ENGINE_JOLT, SWV_ERR_NOT_FINITE);
    shape_r box = sample(SWV_SHAPE_BOX, Y);
    box.half_extents.z = REAL_MAX;
    check_refused(box, SWV_ENGINE_ODE, SWV_ERR_NOT_FINITE);
}
