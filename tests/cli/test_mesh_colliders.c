/* Colliders that are made of meshes, or fitted to them. */
#include "cli/folder.h"
#include "cli/physics.h"

static void expect_named_colliders(const char *path, const char *text)
{
    static const char *const types[] = {"box", "sphere", "convex_hull", "mesh"};
    const json_t *result = run_json(ARGS("colliders", path, "--json", "--to", "gltf"), text);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        ck_assert_str_eq(text_at(collider_at(result, i), "type"), types[i]);
    ck_assert_ptr_null(collider_at(result, 4));
    ck_assert_double_eq_tol(
        json_number_value(json_object_get(member_of(result, 1, "placed"), "radius")), 0.3, 1e-6);
    const json_t *nodes = json_object_get(run_json(ARGS("world", path, "--json"), text), "nodes");
    for (size_t i = 0; i < 5; i++)
        ck_assert(json_is_true(json_object_get(json_array_get(nodes, i), "visible")) == (i == 0));
}

TEST(names_make_hidden_colliders_that_convert_keeps)
{
    char path[] = "/tmp/swivel-physics-XXXXXX.gltf";
    close(mkstemps(path, 5));
    const char *file = PHYSICS_CASE("named_colliders.fbx");
    expect_named_colliders(file, NULL);
    ck_assert_int_eq(run_swivel(ARGS("convert", file, "-o", path), NULL).status, 0);
    expect_contains(text_of(path), "BLENDER_physics");
    expect_named_colliders("-", text_of(path));
    remove(path);
}

/* A triangle from (0, 0, 0) to (1, 0, 0) and (0, 1, 0), with a child that shows it too. */
#define NAMED(name)                                                                                \
    GLTF("'buffers':[{'byteLength':36,'uri':'data:application/"                                    \
         "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"                \
         "'bufferViews':[{'buffer':0,'byteLength':36}],'accessors':[{'bufferView':0,'"             \
         "componentType':5126,'count':3,'type':'VEC3'}],"                                          \
         "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'name':'" name       \
         "','mesh':0,'children':[1]},{'name':'child','mesh':0}]")

static const struct {
    const char *file, *type;
    bool is_visible;
} names[] = {{NAMED("UCP_Post_01"), "capsule", false},
             {NAMED("props:UBX_Crate"), "box", false},
             {NAMED("Floor-col"), "mesh", true},
             {NAMED("Rock-ConvCol.001"), "convex_hull", true},
             {NAMED("Rock_convcolonly"), "convex_hull", false},
             {NAMED("Wall$colonly"), "mesh", false},
             {NAMED("Protocol"), "", true},
             {NAMED("UCX Chair"), "", true},
             {NAMED("Wall-color"), "", true}};

TEST_LOOP(a_name_is_read_as_its_engine_reads_it, 0, 2 * COUNT_OF(names))
{
    const char *text = quoted(names[_i / 2].file);
    text = _i % 2 ? rewritten(text, "convert", ARGS(NULL)) : text;
    const json_t *result = listed_from(text, "gltf");
    ck_assert_str_eq(text_at(collider_at(result, 0), "type"), names[_i / 2].type);
    ck_assert_ptr_null(collider_at(result, 1));
    if (_i / 2 < 2)
        expect_members(member_of(result, 0, "placed"), "{'position':[0.5,0.5,0]}");
    size_t triangles = 0;
    text = _i % 2 ? text : quoted(names[_i / 2].file);
    for (const char *at = run_text(ARGS("bake", "-", "-o", "-"), text); (at = strstr(at, "\nf "));
         at++)
        triangles++;
    ck_assert_uint_eq(triangles, 1 + names[_i / 2].is_visible);
}

/* Mesh 0 is a unit cube, 1 is that inside out, 2 has both sides, and 3 is morphed to 3 times the
 * size. */
#define CUBES(nodes)                                                                               \
    GLTF("'buffers':[{'byteLength':168,'uri':'data:;base64,AAAAvwAAAL8AAAC/AAAAPwAAAL8AAAC/"       \
         "AAAAvwAAAD8AAAC/AAAAPwAAAD8AAAC/AAAAvwAAAL8AAAA/AAAAPwAAAL8AAAA/AAAAvwAAAD8AAAA/"        \
         "AAAAPwAAAD8AAAA/"                                                                        \
         "AAIDAAMBBAUHBAcGAAEFAAUEAgYHAgcDAAQGAAYCAQMHAQcFBQcBBwMBAgYABgQAAwcCBwYCBAUABQEABgcEBwU" \
         "EAQMAAwIA'}],"                                                                           \
         "'bufferViews':[{'buffer':0,'byteLength':168}],'accessors':["                             \
         "{'bufferView':0,'componentType':5126,'count':8,'type':'VEC3'},"                          \
         "{'bufferView':0,'byteOffset':96,'componentType':5121,'count':36,'type':'SCALAR'},"       \
         "{'bufferView':0,'byteOffset':132,'componentType':5121,'count':36,'type':'SCALAR'},"      \
         "{'bufferView':0,'byteOffset':96,'componentType':5121,'count':72,'type':'SCALAR'}],"      \
         "'meshes':[" CUBE(1, "") "}," CUBE(2, "") "}," CUBE(3, "") "}," CUBE(                     \
             1,                                                                                    \
             ",'targets':[{'POSITION':0}]") ",'weights':[2]}],"                                    \
                                            "'extensions':{'KHR_implicit_shapes':{'shapes':["      \
                                            "{" LISTED("box", "'size':[1,1,1]") "},{" LISTED(      \
                                                "box",                                             \
                                                "'size':[1,0.25,4]") "},{" LISTED("box",           \
                                                                                  "'size':[1,3,"   \
                                                                                  "1]") "}]},"     \
                                                                                        "'KHR_"    \
                                                                                        "physics_" \
                                                                                        "rigid_"   \
                                                                                        "bodies':" \
                                                                                        "{'"       \
                                                                                        "collisio" \
                                                                                        "nFilters" \
                                                                                        "':[{'"    \
                                                                                        "collisio" \
                                                                                        "nSystems" \
                                                                                        "':['a']," \
                                                                                        "'notColl" \
                                                                                        "ideWithS" \
                                                                                        "ystems':" \
                                                                                        "['a']}]}" \
                                                                                        "},"       \
                                                                                        "'nodes':" \
                                                                                        "[" nodes  \
                                                                                        "]")
#define CUBE(indices, more)                                                                        \
    "{'primitives':[{'attributes':{'POSITION':0},'indices':" #indices more "}]"
#define RIGID(members) "'extensions':{'KHR_physics_rigid_bodies':{" members "}}"
#define COLLIDER(geometry) "'collider':{'geometry':{" geometry "}}"

static const struct {
    const char *file, *body, *placed;
    size_t count;
} cubes[] = {
    {CUBES("{'name':'UCP_Post_0','mesh':0,'scale':[1,1,3]}"), "{}",
     "{'radius':0.5,'height':3,'exact':true}", 1},
    {CUBES("{'name':'Ramp-col','mesh':3}"), "{'volume':27,'mass':27000}", "{}", 1},
    {CUBES("{'name':'UBX_Ramp','mesh':3}"), "{'volume':27}", "{'half_extents':[1.5,1.5,1.5]}", 1},
    {CUBES("{'name':'Crate-col','mesh':2,'translation':[1,2,3]}"),
     "{'volume':1,'center_of_mass':[1,2,3]}", "{}", 1},
    {CUBES("{'mesh':0,'children':[1]," RIGID(
         COLLIDER("'node':0")) "},{'mesh':1,'translation':[3,0,0]}"),
     "{'volume':2,'center_of_mass':[1.5,0,0]}", "{}", 1},
    {CUBES("{'mesh':0,'children':[1]," RIGID(
         COLLIDER("'node':0")) "},{'mesh':1,'scale':[0.5,0.5,0.5]}"),
     "{'volume':0.875}", "{}", 1},
    {CUBES("{'children':[1]," RIGID("'motion':{'mass':5}") "},{'name':'UCX_Crate','mesh':0}"),
     "{'mass':5,'volume':1}", "{}", 1},
    {CUBES("{'children':[1]," RIGID(COLLIDER("'node':1")) "},{'name':'UCX_Crate','mesh':0}"),
     "{'volume':1}", "{}", 1},
    {CUBES("{'name':'Zone-col','mesh':0," RIGID("'trigger':{'geometry':{'shape':0}}") "}"), "{}",
     "{}", 0},
    {CUBES("{'name':'USP_Slide','mesh':0},{'name':'UCP_Camo','mesh':0}"), "{}", "{}", 0},
    {CUBES("{'name':'USP_Ball','mesh':0},{'name':'Ball','mesh':0}"), "{}", "{'radius':0.5}", 1}};

TEST_LOOP(a_collider_of_a_mesh_has_its_size_and_its_body, 0, 2 * COUNT_OF(cubes))
{
    const char *text = quoted(cubes[_i / 2].file);
    const json_t *result =
        listed_from(_i % 2 ? rewritten(text, "convert", ARGS(NULL)) : text, "gltf");
    ck_assert_uint_eq(json_array_size(json_object_get(result, "colliders")), cubes[_i / 2].count);
    expect_members(body_at(result, 0), cubes[_i / 2].body);
    expect_members(member_of(result, 0, "placed"), cubes[_i / 2].placed);
}

TEST_LOOP(a_floor_by_name_stops_bodies_that_have_filters, 0, 2)
{
    const char *text =
        quoted(CUBES("{" RIGID("'motion':{},'collider':{'geometry':{'shape':0},'collisionFilter':"
                               "0}") "},{'name':'Floor-col','mesh':0}"));
    const json_t *result = listed_from(_i ? rewritten(text, "convert", ARGS(NULL)) : text, "gltf");
    ck_assert(collide(result, 0, 1) && !collide(result, 0, 0));
}

TEST(a_collider_of_several_meshes_follows_those_that_move_or_go)
{
    static const char file[] = CUBES("{'mesh':0,'children':[1]," RIGID(
        COLLIDER("'node':0")) "},{'name':'H','mesh':0,'translation':[3,0,0]}");
    const char *moved =
        rewritten(quoted(file), "edit", ARGS("--node", "H", "--translate", "7,0,0"));
    expect_members(body_at(listed_from(moved, "gltf"), 0), "{'volume':2,'center_of_mass':[5,0,0]}");
    const char *less = rewritten(quoted(file), "edit", ARGS("--node", "H", "--remove"));
    expect_members(body_at(listed_from(less, "gltf"), 0), "{'volume':1,'center_of_mass':[0,0,0]}");
}

static const char *const fits[][2] = {
    {CUBES("{'mesh':0,'children':[1]," RIGID(COLLIDER("'shape':2")) "},{'mesh':0,'scale':[1,3,1]}"),
     "0 findings"},
    {CUBES("{'children':[1,2]," RIGID("'motion':{}") "},{'mesh':0," RIGID(
         COLLIDER("'shape':1")) "},{" RIGID(COLLIDER("'shape':0")) "}"),
     "0 findings"},
    {CUBES("{'mesh':0," RIGID(COLLIDER("'shape':2")) "}"), "misfit_collider"}};

TEST_LOOP(check_knows_what_a_collider_covers, 0, COUNT_OF(fits))
{
    expect_contains(findings_of(quoted(fits[_i][0])), fits[_i][1]);
}

/* Freezing makes the cube a post. The collider on its child then lies across it. */
TEST_LOOP(check_finds_a_turned_collider_on_a_child, 0, 3)
{
    static const char *const files[] = {
        CUBES("{'name':'P','mesh':0,'scale':[1,4,1],'children':[1]},{'scale':[1,0.25,4]," RIGID(
            COLLIDER("'shape':0")) "}"),
        CUBES("{'name':'P','mesh':0,'scale':[1,4,1],'children':[1]},{'scale':[1,0.25,4]," RIGID(
            COLLIDER("'mesh':1,'convexHull':true")) "}"),
        CUBES("{'name':'P','mesh':0,'scale':[1,4,1],'children':[1]},{'scale':[1,0.25,4],'name':'"
              "UBX_P','mesh':1}")};
    expect_contains(
        findings_of(rewritten(quoted(files[_i]), "edit", ARGS("--node", "P", "--freeze"))),
        "turned_collider");
}

TEST_LOOP(diff_tells_bodies_apart, 0, 4)
{
#define MOVING(motion) CUBES("{" RIGID("'motion':{" motion "}," COLLIDER("'shape':0")) "}")
    static const char *const others[] = {
        MOVING("'mass':2,'centerOfMass':[0,0,0]"), MOVING("'mass':500,'centerOfMass':[0,0,0]"),
        MOVING("'mass':2,'centerOfMass':[0,1,0]"), MOVING("'isKinematic':true")};
    enter_folder();
    put_file("a.gltf", quoted(others[0]));
    const run_result run = run_swivel(ARGS("diff", "a.gltf", "-"), quoted(others[_i]));
    ck_assert_int_eq(run.status, _i > 0);
    expect_contains(run.out, _i > 0 ? "its body has another" : "equal");
    leave_folder(ARGS("a.gltf"));
}
