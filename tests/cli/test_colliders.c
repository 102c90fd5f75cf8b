/* swivel colliders, on files given on standard input. */
#include "cli/physics.h"

static const char STACK[] = SWIVEL_SOURCE_DIR "/examples/stack.gltf";

typedef struct example {
    const char *file, *expected;
} example;

static const example readings[] = {
    {SHAPE(BOX), "{'type':'box','axis':'y','mass':1,'static':false,'groups':1,'masks':1}"},
    {SHAPE(BOX ",'shapeType':'cone','primaryAxis':'x'"), "{'type':'cone','radius':1.5,'height':1}"},
    {SHAPE(BOX ",'shapeType':'convex_hull'"), "{'type':'box','half_extents':[0.5,1,1.5]}"},
    {SHAPE("'boundingBox':[-1,2,-3]"), "{'bounding_box':[1,2,3]}"},
    {BOX_BODY("'collisionGroups':-1,'collisionMasks':2147483648"),
     "{'groups':4294967295,'masks':2147483648}"},
    {KHR("'type':'box'"), "{'source':'KHR','half_extents':[0.5,0.5,0.5],'static':true}"},
    {KHR(LISTED("box", "'size':[1,2,3]")), "{'half_extents':[0.5,1,1.5]}"},
    {KHR("'type':'sphere'"), "{'type':'sphere','radius':0.5}"},
    {KHR("'type':'capsule'"), "{'type':'capsule','axis':'y','radius':0.25,'height':1}"},
    {KHR("'type':'cylinder'"), "{'type':'cylinder','radius':0.25,'height':0.5}"},
    {KHR(LISTED("cylinder", "'radiusTop':0,'height':3")),
     "{'type':'cone','radius':0.25,'height':3,'world':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}"},
    {KHR(LISTED("cylinder", "'radiusBottom':0")),
     "{'type':'cone','radius':0.25,'world':[1,0,0,0,0,-1,0,0,0,0,-1,0,0,0,0,1]}"},
    {KHR(LISTED("cylinder", "'radiusTop':1")), "{'type':'convex_hull','bounding_box':[2,0.5,2]}"},
    {KHR(LISTED("capsule", "'radiusTop':0")), "{'type':'convex_hull','sampled':true}"},
    {KHR_WITH("'type':'box'", "'motion':{'mass':3},'collider':{'geometry':{'shape':0}}"),
     "{'mass':3,'static':false,'kinematic':false}"},
    {OMI("'type':'box'"), "{'source':'OMI','half_extents':[0.5,0.5,0.5]}"},
    {OMI("'type':'sphere'"), "{'radius':0.5}"},
    {OMI("'type':'capsule'"), "{'radius':0.5,'height':2}"},
    {OMI("'type':'cylinder'"), "{'radius':0.5,'height':2}"},
    {OMI(LISTED("capsule", "'height':3,'radiusTop':1,'radiusBottom':1")), "{'height':5}"},
    {OMI(LISTED("capsule", "'height':3,'radius':1")), "{'radius':1,'height':3}"},
    {OMI(LISTED("cylinder", "'height':3,'radius':1")), "{'radius':1,'height':3}"},
    {OMI_WITH("'type':'box'", "'motion':{'type':'kinematic'},'collider':{'shape':0}"),
     "{'static':true,'kinematic':true}"},
    {GLTF("'extensions':{'OMI_physics_shape':{'shapes':[{'type':'box'}]}},'nodes':["
          "{'name':'c','extensions':{'OMI_physics_body':{'collider':{'shape':0}}}},"
          "{'name':'b','children':[0]},{'name':'a','children':[1],"
          "'extensions':{'OMI_physics_body':{'motion':{'type':'dynamic','mass':7}}}}]"),
     "{'path':'/a/b/c','body':'/a','mass':7,'static':false}"},
    {GLTF("'buffers':[{'uri':'absent.bin','byteLength':36}],"
          "'bufferViews':[{'buffer':0,'byteLength':36}],"
          "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
          "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0,"
          "'extensions':{'BLENDER_physics':{'collisionShapes':[{'shapeType':'MESH'," BOX "}]}}}]"),
     "{'type':'mesh'}"},
};

TEST_LOOP(shapes_and_bodies_are_read, 0, COUNT_OF(readings))
{
    expect_members(collider_at(result_of(readings[_i].file), 0), readings[_i].expected);
}

static const example placements[] = {
    {SHAPE_ON("'translation':[1,0,0],'scale':[2,3,4],", BOX ",'offsetTranslation':[1,1,1]"),
     "{'position':[3,3,4],'rotation':[0,0,0,1],'half_extents':[1,3,6],'exact':true,'error':0}"},
    {SHAPE_ON("'scale':[1,2,1],", "'shapeType':'SPHERE','boundingBox':[1,1,1]"),
     "{'radius':1,'exact':false,'approximate':true,'error':0.7071067811865476}"},
    {SHAPE_ON("'scale':[1,0,1],", BOX), "{'degenerate':true,'exact':false,'error':null}"},
};

TEST_LOOP(shapes_are_placed, 0, COUNT_OF(placements))
{
    const json_t *collider = collider_at(result_of(placements[_i].file), 0);
    expect_members(json_object_get(collider, "placed"), placements[_i].expected);
}

static const example faults[] = {
    {SHAPE(""), ON_SHAPE "boundingBox"},
    {SHAPE("'boundingBox':[1,2]"), ON_SHAPE "boundingBox"},
    {SHAPE(BOX ",'shapeType':'TORUS'"), ON_SHAPE "shapeType: unknown value \"TORUS\""},
    {SHAPE(BOX ",'shapeType':3"), ON_SHAPE "shapeType"},
    {SHAPE(BOX ",'primaryAxis':'W'"), ON_SHAPE "primaryAxis"},
    {SHAPE(BOX ",'shapeType':'MESH','mesh':0"), ON_SHAPE "mesh"},
    {SHAPE(BOX ",'offsetMatrix':[1]"), ON_SHAPE "offsetMatrix"},
    {BODY("'collisionShape':'BOX','dimensions':[1,1,1]"), ON_BODY "collisionShapes: missing"},
    {BODY("'collisionShapes':[]"), ON_BODY "collisionShapes: is empty"},
    {BOX_BODY("'mass':'heavy'"), ON_BODY "mass"},
    {BOX_BODY("'static':1"), ON_BODY "static"},
    {BOX_BODY("'collisionGroups':4294967296"), ON_BODY "collisionGroups"},
    {BOX_BODY("'collisionMasks':-2147483649"), ON_BODY "collisionMasks"},
    {BOX_BODY("'collisionMasks':1.5"), ON_BODY "collisionMasks"},
    {GLTF("'scenes':[{'extensions':{'BLENDER_physics':{'gravity':[0,-9,0]}}}]"),
     "scenes[0].extensions.BLENDER_physics.gravity"},
    {KHR("'type':5"), "extensions.KHR_implicit_shapes.shapes[0].type"},
    {KHR_WITH("'type':'box'", "'collider':{'geometry':{'shape':0},'collisionFilter':0}"),
     "collider.collisionFilter"},
    {KHR_WITH("'type':'box'", "'collider':{'geometry':{'shape':1}}"), "collider.geometry.shape"},
    {KHR_WITH("'type':'box'", "'collider':{'geometry':{'node':0}}"), "have no mesh"},
    {OMI(LISTED("convex", "'mesh':2")), "shapes[0].convex.mesh"},
    {OMI_WITH("'type':'box'", "'collider':{'shape':-2}"), "OMI_physics_body.collider.shape"},
};

TEST_LOOP(a_fault_has_its_path_and_does_not_stop_world, 0, COUNT_OF(faults))
{
    expect_error(run_swivel(ARGS("colliders", "-"), quoted(faults[_i].file)), faults[_i].expected);
    ck_assert_int_eq(run_swivel(ARGS("world", "-"), quoted(faults[_i].file)).status, 0);
}

static const char *first_warning(const json_t *result)
{
    const char *text = json_string_value(json_array_get(json_object_get(result, "warnings"), 0));
    return text ? text : "";
}

TEST(triggers_and_groups_are_left_out)
{
    ck_assert_ptr_null(
        collider_at(result_of(OMI_WITH("'type':'box'", "'trigger':{'shape':0}")), 0));
    ck_assert_ptr_null(
        collider_at(result_of(OMI_WITH("'type':'box'", "'collider':{'shape':-1}")), 0));
}

TEST(an_offset_matrix_alone_counts)
{
    const json_t *result = result_of(
        SHAPE(BOX ",'offsetScale':[9,9,9],'offsetMatrix':[1,0,0,0,0,1,0,0,0,0,1,0,4,5,6,1]"));
    expect_members(collider_at(result, 0), "{'world':[1,0,0,0,0,1,0,0,0,0,1,0,4,5,6,1]}");
    expect_contains(first_warning(result), ON_SHAPE "offsetMatrix");
}

TEST(a_frame_carries_sizes_axes_and_gravity)
{
    const json_t *result = run_json(
        ARGS("colliders", "-", "--json", "--axes", "+x,+z,-y", "--unit", "cm"),
        quoted(SHAPE("'shapeType':'CYLINDER','boundingBox':[1,4,2],'offsetTranslation':[1,2,3]")));
    expect_members(result, "{'gravity':-980,'gravity_vector':[0,0,-980]}");
    expect_members(collider_at(result, 0),
                   "{'axis':'z','radius':100,'height':400,'bounding_box':[100,200,400],"
                   "'world':[1,0,0,0,0,1,0,0,0,0,1,0,100,-300,200,1]}");
}

TEST(an_engine_gets_its_own_arguments)
{
    const json_t *result = run_json(ARGS("colliders", STACK, "--json", "--engine", "Bullet"), NULL);
    expect_members(json_object_get(collider_at(result, 4), "engine"),
                   "{'class':'btCapsuleShapeX'}");
    expect_contains(run_text(ARGS("colliders", STACK, "--engine", "ode"), NULL), "needs a hull");
    expect_error(run_swivel(ARGS("colliders", STACK, "--engine", "havok"), NULL), "\"havok\"");
}

TEST(the_table_marks_what_is_not_exact)
{
    const char *text = run_text(ARGS("colliders", STACK), NULL);
    expect_contains(text, "20 x 1 x 20");
    expect_contains(text, "approximate: within 0.075");
    expect_contains(run_text(ARGS("colliders", "-"), quoted(SHAPE_ON("'scale':[0,0,0],", BOX))),
                    "degenerate");
}

TEST(ordinary_names_make_no_colliders)
{
    const json_t *colliders =
        json_object_get(run_json(ARGS("colliders", RIG, "--json"), NULL), "colliders");
    ck_assert(json_is_array(colliders) && json_array_size(colliders) == 0);
    expect_contains(run_text(ARGS("colliders", RIG), NULL), "No colliders.");
}
