/* swivel check, on planted faults and on clean files. */
#include <math.h>

#include "cli/planted.h"

#define TURN "'rotation':[0,0,0.38268343236508978,0.92387953251128674]"
/* /R/A/B/C */
#define CHAIN(a, b, c)                                                                             \
    GLTF_NODES("{'name':'R','children':[1]},{'name':'A','children':[2]," a                         \
               "},{'name':'B','children':[3]," b "},{'name':'C'," c "}")
#define MOVED "'translation':[1,2,3]"
#define COLLIDER(type)                                                                             \
    "'extensions':{'BLENDER_physics':{'collisionShapes':[{'shapeType':'" type                      \
    "','boundingBox':[1,1,1]}]}}"

/* At 0 and 1 s: no turn, then (0, 0, 0.6, 0.8) or its negative. */
#define SAME_SIGN "AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAACamRk/zcxMPw=="
#define OTHER_SIGN "AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAACamRm/zcxMvw=="
#define QUATERNION_KEYS(data, interpolation)                                                       \
    "{'asset':{'version':'2.0'},'nodes':[{'name':'A'}],'buffers':[{'byteLength':40,"               \
    "'uri':'data:application/octet-stream;base64," data "'}],"                                     \
    "'bufferViews':[{'buffer':0,'byteLength':40}],'accessors':["                                   \
    "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"                             \
    "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC4'}],"               \
    "'animations':[{'samplers':[{'input':0,'output':1,'interpolation':'" interpolation "'}],"      \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]}"
#define EULER_KEYS(values, flags) FBX_KEYED_PAIR("", "2", "Lcl Rotation", values, flags)
#define GROWING_PARENT(mode)                                                                       \
    FBX_KEYED_PAIR(FBX_VECTOR("Lcl Rotation", "0,0,30") FBX_ENUM("InheritType", mode), "1",        \
                   "Lcl Scaling", "1,2", "4")
#define SKINNED(x, weights)                                                                        \
    FBX_PAIR_WITH(                                                                                 \
        "", "",                                                                                    \
        "Model: 3, 'Model::M', 'Mesh' {\n}\nGeometry: 10, 'Geometry::', 'Mesh' {\n"                \
        "Vertices: *9 { a: 0,0,0," x ",0,0,0,1,0 }\nPolygonVertexIndex: *3 { a: 0,1,-3 }\n}\n"     \
        "Deformer: 20, 'Deformer::', 'Skin' {\n}\nDeformer: 21, 'SubDeformer::', 'Cluster' {\n"    \
        "Indexes: *3 { a: 0,1,2 }\nWeights: *3 { a: " weights " }\n"                               \
        "Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }\n"                                  \
        "TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }\n}\n",                          \
        "C: 'OO',3,0\nC: 'OO',10,3\nC: 'OO',20,10\nC: 'OO',21,20\nC: 'OO',2,21\n")

#define MESH(points, corners)                                                                      \
    FBX_FILE("Model: 3, 'Model::M', 'Mesh' {\nVertices: " points "\nPolygonVertexIndex: " corners  \
             "\n}\n",                                                                              \
             "C: 'OO',3,0\n")
/* A tetrahedron of volume 1, away from the origin. Point 4 repeats point 3. */
#define CORNERS "9,0,0, 10,0,0, 9,2,0, 9,0,3, 9,-0,3"
#define OUTWARDS "0,2,-2, 0,1,-4, 1,2,-4, 0,3,-3"
#define INWARDS_BUT_ONE "0,1,-3, 0,3,-2, 1,3,-3"

#define MODEL(id, name, subclass, properties)                                                      \
    "Model: " id ", 'Model::" name "', '" subclass "' {\nProperties70: {\n" properties "}\n}\n"
#define TURNED FBX_VECTOR("Lcl Rotation", "0,90,0")
#define MIRRORED FBX_VECTOR("Lcl Scaling", "-1,-1,-1")
#define DOUBLED FBX_VECTOR("Lcl Scaling", "2,2,2")
#define FAR_AND_FLAT FBX_VECTOR("Lcl Translation", "5e6,0,0") FBX_VECTOR("Lcl Scaling", "0,-2,1")
/* /A/B/C, each of a subclass and with properties. */
#define FBX_CHAIN(a, of_a, b, of_b, c, of_c)                                                       \
    FBX_FILE(MODEL("1", "A", a, of_a) MODEL("2", "B", b, of_b) MODEL("3", "C", c, of_c),           \
             "C: 'OO',1,0\nC: 'OO',2,1\nC: 'OO',3,2\n")
#define FBX_ROOTS(first, second, links) FBX_FILE(first second, "C: 'OO',1,0\nC: 'OO',2,0\n" links)
/* /P/C and /P/Nub are joints of one skin, and the second is mirrored. */
#define SKINNED_NUB(kept, given)                                                                   \
    FBX_PAIR_WITH(                                                                                 \
        "", "",                                                                                    \
        MODEL(                                                                                     \
            "4", "Nub", "LimbNode",                                                                \
            MIRRORED) "Model: 3, 'Model::M', 'Mesh' {\n}\nGeometry: 10, 'Geometry::', 'Mesh' {\n"  \
                      "Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }\nPolygonVertexIndex: *3 { a: 0,1,-3 " \
                      "}\n}\n"                                                                     \
                      "Deformer: 20, 'Deformer::', 'Skin' {\n}\n" CLUSTER("21", kept)              \
                          CLUSTER("22", given),                                                    \
        "C: 'OO',4,1\nC: 'OO',3,0\nC: 'OO',10,3\nC: 'OO',20,10\nC: 'OO',21,20\nC: 'OO',2,21\n"     \
        "C: 'OO',22,20\nC: 'OO',4,22\n")
#define CLUSTER(id, weights)                                                                       \
    "Deformer: " id ", 'SubDeformer::', 'Cluster' {\n"                                             \
    "Indexes: *3 { a: 0,1,2 }\nWeights: *3 { a: " weights " }\n"                                   \
    "Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }\n"                                      \
    "TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }\n}\n"
#define GLTF_WITH(nodes, members) "{'asset':{'version':'2.0'},'nodes':[" nodes "]," members "}"
/* A file of nothing but nodes and keys, which turn its second node. */
#define GLTF_CLIP(nodes)                                                                           \
    GLTF_WITH(nodes,                                                                               \
              "'buffers':[{'byteLength':40,'uri':'data:application/octet-stream;base64," SAME_SIGN \
              "'}],"                                                                               \
              "'bufferViews':[{'buffer':0,'byteLength':40}],'accessors':["                         \
              "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"                   \
              "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC4'}],"     \
              "'animations':[{'samplers':[{'input':0,'output':1}],"                                \
              "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]}]")

enum { AT_REST = -1 };

/* Each file has `count` findings, and this is the last. A size of 0 is not compared. */
static const struct {
    const char *file;
    size_t count;
    const char *kind, *path;
    double size, time;
} faults[] = {
    /* The stretch has 1.5 on its diagonal and 0.5 beside it: sqrt(0.5 / 6). */
    {CHAIN("'scale':[2,1,1]", TURN, TURN), 1, "shear", "/R/A/B", 0.288675135, AT_REST},
    {CHAIN("'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]", MOVED, MOVED), 1, "shear", "/R/A", 0,
     AT_REST},
    {CHAIN("'scale':[2,1,1]", TURN ",'scale':[1,3,1]", TURN), 2, "shear", "/R/A/B/C", 0, AT_REST},
    {GROWING_PARENT("1"), 1, "shear", "/P/C", 0, 1},
    {CHAIN("'scale':[0,1,0]", TURN, MOVED), 1, "zero_scale", "/R/A", 2, AT_REST},
    {FBX_KEYED_PAIR("", "2", "Lcl Scaling", "1,0", "4"), 1, "zero_scale", "/P/C", 1, 1},
    {CHAIN("'scale':[2,-2,2]", TURN, MOVED), 1, "negative_scale", "/R/A", -2, AT_REST},
    /* The polar residual of the local matrix, over its norm. */
    {FBX_INHERITING("0"), 3, "inherit_mode", "/P/C", 0.430036634 / 1.88745861, AT_REST},
    {FBX_INHERITING("2"), 3, "inherit_mode", "/P/C", 0.306186218 / 1.5, AT_REST},
    {GROWING_PARENT("2"), 1, "inherit_mode", "/P/C", 0.306186218 / 1.5, 1},
    {FBX_PAIR(FBX_VECTOR("Lcl Scaling", "0,0,0"), FBX_ENUM("InheritType", "2")), 2, "inherit_mode",
     "/P/C", 1, AT_REST},
    {FBX_PAIR(FBX_VECTOR("Lcl Scaling", "100,100,100"), ""), 1, "scaled_root", "/P", 100, AT_REST},
    {FBX_PAIR(FBX_VECTOR("Lcl Rotation", "-90,0,0"), ""), 1, "turned_root", "/P", 90, AT_REST},
    {FBX_CHAIN("Null", TURNED, "LimbNode", TURNED, "LimbNode", ""), 1, "turned_root", "/A", 90,
     AT_REST},
    {FBX_CHAIN("Null", TURNED, "Camera", "", "Mesh", ""), 1, "turned_root", "/A", 90, AT_REST},
    {FBX_CHAIN("LimbNode", "", "LimbNode", MIRRORED, "LimbNode", ""), 1, "negative_scale", "/A/B",
     -1, AT_REST},
    {FBX_CHAIN("LimbNode", "", "LimbNode", "", "Mesh", MIRRORED), 1, "negative_scale", "/A/B/C", -1,
     AT_REST},
    {SKINNED_NUB("1,1,0.5", "0,0,0.5"), 1, "negative_scale", "/P/Nub", -1, AT_REST},
    {GLTF_WITH("{'name':'A','children':[1]},{'name':'B','scale':[-1,1,1]," COLLIDER("BOX") "}",
               "'skins':[{'joints':[0,1]}]"),
     1, "negative_scale", "/A/B", -1, AT_REST},
    {SKINNED("1", "1,0.75,1.1"), 1, "weight_sum", "/M", 0.25, AT_REST},
    {QUATERNION_KEYS(OTHER_SIGN, "LINEAR"), 1, "quaternion_flip", "/A", 286.260205, 1},
    {EULER_KEYS("170,-170", "4"), 1, "euler_jump", "/P/C", 340, 1},
    {CHAIN("'translation':[0,-5e6,0]", MOVED, MOVED), 1, "large_coordinates", "/R/A", 5e6, AT_REST},
    {SKINNED("3e8", "1,1,1"), 1, "large_coordinates", "/M", 3e8, AT_REST},
    {FBX_KEYED_PAIR("", "1", "Lcl Translation", "0,2e6", "4"), 1, "large_coordinates", "/P", 2e6,
     1},
    {CHAIN("'scale':[2,1,1]", MOVED, COLLIDER("SPHERE")), 1, "inexact_collider", "/R/A/B/C", 0,
     AT_REST},
    {MESH(CORNERS, INWARDS_BUT_ONE ", 0,2,-4"), 1, "inside_out", "/M", 1, AT_REST},
    {MESH(CORNERS, INWARDS_BUT_ONE ", 0,2,-5"), 1, "inside_out", "/M", 1, AT_REST},
};

static json_t *output_of(run_result result, int status)
{
    ck_assert_msg(result.status == status, "status %d: %s%s", result.status, result.out,
                  result.err);
    return json_object_get(parse_output(result.out), "files");
}

TEST_LOOP(check_finds_a_planted_fault_once, 0, COUNT_OF(faults))
{
    const json_t *files =
        output_of(run_swivel(ARGS("check", "-", "--json"), planted(faults[_i].file)), 1);
    const json_t *findings = json_object_get(json_array_get(files, 0), "findings");
    ck_assert_uint_eq(json_array_size(findings), faults[_i].count);
    const json_t *last = json_array_get(findings, faults[_i].count - 1);
    ck_assert_str_eq(text_at(last, "kind"), faults[_i].kind);
    ck_assert_str_eq(text_at(last, "path"), faults[_i].path);
    ck_assert_uint_gt(strlen(text_at(last, "remedy")), 1);
    const double size = json_number_value(json_object_get(last, "size"));
    if (faults[_i].size != 0)
        ck_assert_double_eq_tol(size, faults[_i].size, 1e-6 * fabs(faults[_i].size));
    const json_t *time = json_object_get(last, "time");
    ck_assert_double_eq(time ? json_number_value(time) : AT_REST, faults[_i].time);
}

static const char *const clean[] = {
    GLTF_NODES(""),
    CHAIN("'scale':[2,2,2]", TURN, COLLIDER("SPHERE")),
    CHAIN(TURN, "'scale':[2,1,1]", COLLIDER("BOX")),
    CHAIN("'scale':[2,1,1]", "'rotation':[0,0,0.70710677,0.70710683]", MOVED),
    QUATERNION_KEYS(SAME_SIGN, "LINEAR"),
    QUATERNION_KEYS(OTHER_SIGN, "STEP"),
    EULER_KEYS("0,360", "4"),
    EULER_KEYS("0,270", "4"),
    EULER_KEYS("170,-170", "2"),
    SKINNED("1", "1,0.9999,1"),
    MESH(CORNERS, OUTWARDS),
    MESH(CORNERS, INWARDS_BUT_ONE),      /* open */
    MESH(CORNERS, "0,1,2,-4, 3,2,1,-1"), /* a bent quad with two sides */
    MESH(CORNERS, "3,2,1,-1, 1,2,3,-1"),
    MESH(CORNERS ", 9.1,0.1,0.1, 9.2,0.1,0.1, 9.1,0.2,0.1, 9.1,0.1,0.2",
         OUTWARDS ", 5,6,-8, 5,8,-7, 6,8,-8, 5,7,-9"), /* with a cavity */
    FBX_PAIR(FBX_VECTOR("Lcl Translation", "500000,0,0"), ""),
    /* Turned hips, and mirrored end bones. */
    FBX_CHAIN("LimbNode", TURNED, "LimbNode", "", "LimbNode", MIRRORED),
    FBX_CHAIN("Root", TURNED, "LimbNode", "", "Null", MIRRORED),
    SKINNED_NUB("1,1,1", "0,0,0"),
    GLTF_WITH("{'children':[1]," TURN "},{'scale':[-1,1,1]},{" TURN "}",
              "'skins':[{'joints':[0,1]}]"),
    GLTF_CLIP("{'scale':[-1,1,1]},{'children':[0]," TURN "}"),
    /* A mount, a marker, and what is no part of the model. */
    FBX_CHAIN("Null", TURNED, "Null", "", "Light", ""),
    FBX_ROOTS(MODEL("1", "Spawn", "Null", TURNED), MODEL("2", "M", "Mesh", ""), ""),
    FBX_ROOTS(MODEL("1", "Eye", "Camera", ""), MODEL("2", "Aim", "Null", TURNED FAR_AND_FLAT),
              "C: 'OP',2,1,'LookAtProperty'\n"),
    FBX_ROOTS(MODEL("1", "Sky", "Null", TURNED DOUBLED), MODEL("2", "Sky.Target", "Null", TURNED),
              ""),
    FBX_ROOTS(MODEL("1", "Producer Top", "Camera", FAR_AND_FLAT),
              MODEL("2", "Switcher", "CameraSwitcher", TURNED), ""),
};

TEST_LOOP(check_is_silent_on_a_clean_file, 0, COUNT_OF(clean))
{
    ck_assert_str_eq(run_text(ARGS("check", "-"), planted(clean[_i])),
                     "standard input: 0 findings\n");
}

TEST(check_goes_on_after_a_bad_file)
{
    static const char rig[] = RIG, arm[] = ARM;
    const run_result result = run_swivel(ARGS("check", rig, "missing.fbx", arm, "--json"), NULL);
    expect_contains(result.err, "missing.fbx");
    const json_t *files = output_of(result, 2);
    ck_assert_str_eq(text_at(json_array_get(files, 0), "status"), "found");
    ck_assert_str_eq(text_at(json_array_get(files, 1), "status"), "error");
    expect_contains(text_at(json_array_get(files, 1), "error"), "missing.fbx: cannot open");
    ck_assert_str_eq(text_at(json_array_get(files, 2), "status"), "clean");
}

TEST(check_of_several_files_ends_with_a_tally)
{
    static const char rig[] = RIG, arm[] = ARM;
    const run_result result =
        run_swivel(ARGS("check", rig, arm, "missing.fbx", arm, rig, arm), NULL);
    expect_contains(result.out, "\nFiles: 3 clean, 2 with findings, 1 not checked\n");
}

TEST(check_tells_people_the_node_size_time_and_remedy)
{
    const run_result result = run_swivel(ARGS("check", "-"), planted(EULER_KEYS("170,-170", "4")));
    ck_assert_int_eq(result.status, 1);
    expect_contains(result.out, "/P/C: degrees 340, at 1 s of \"Take\"\n    Remedy: Run an Euler");
}

TEST(check_names_the_command_that_removes_a_mirrored_root)
{
    const char *mirrored = planted(GLTF_NODES("{'scale':[-1,1,1]}"));
    expect_contains(run_swivel(ARGS("check", "-"), mirrored).out, "swivel convert --apply-root");
}

TEST(check_warns_that_an_uneven_root_may_outlast_its_remedy)
{
    const char *uneven = planted(GLTF_NODES("{'scale':[2,1,1],'children':[1]},{}"));
    expect_contains(run_swivel(ARGS("check", "-"), uneven).out, "may leave an uneven scale");
}

static const char *const rigs[] = {
    FBX_CHAIN("Null", TURNED FBX_VECTOR("Lcl Scaling", "-2,2,2"), "LimbNode", "", "LimbNode", ""),
    FBX_CHAIN("LimbNode", DOUBLED, "LimbNode", MIRRORED, "LimbNode", ""),
    /* The option would also fold the turn of the hips. */
    FBX_ROOTS(MODEL("1", "Prop", "Mesh", TURNED), MODEL("2", "Hips", "LimbNode", TURNED), ""),
    GLTF_WITH("{'children':[1]," TURN "},{}", "'skins':[{'joints':[1]}]"),
    GLTF_CLIP("{'children':[1],'scale':[2,2,2]," TURN "},{}"),
};

TEST_LOOP(check_never_tells_a_rig_to_apply_its_root, 0, 2 * COUNT_OF(rigs))
{
    const run_result result =
        run_swivel(ARGS("check", "-", _i % 2 ? "--json" : NULL), planted(rigs[_i / 2]));
    ck_assert_int_eq(result.status, 1);
    expect_contains(result.out, "every clip that shares it");
    ck_assert_ptr_null(strstr(result.out, "--apply-root"));
}

TEST_LOOP(check_is_silent_on_production_files, 0, 3)
{
    static const char *const names[] = {"production/jog.fbx", "production/walk.fbx",
                                        "production/sword_1handed.fbx"};
    char path[1024];
    if (conformance_path(path, sizeof path, names[_i]))
        expect_contains(run_text(ARGS("check", path), NULL), ": 0 findings");
}

TEST(check_finds_only_the_fifth_weights_of_a_production_character)
{
    char path[1024];
    if (!conformance_path(path, sizeof path, "production/arnaud.fbx"))
        return;
    const run_result result = run_swivel(ARGS("check", path), NULL);
    expect_contains(result.out, ": 1 finding");
    expect_contains(result.out, "many_weights");
}

TEST(check_takes_no_restart_of_a_cycle_for_a_jump)
{
    char path[1024];
    if (conformance_path(path, sizeof path, "fbx/maya_extrapolate_cube_7700_ascii.fbx"))
        expect_contains(run_text(ARGS("check", path), NULL), ": 0 findings");
}
