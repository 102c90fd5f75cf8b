/* swivel draw. A panel is 480 by 360 pixels, and a scene reaches 190 or 140 from its centre. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swivel/swivel.h>

#include "cli/run.h"

/* In these texts ' stands for ". */
#define GLTF(members) "{'asset':{'version':'2.0'}," members "}"
#define SHAPE(members)                                                                             \
    GLTF("'nodes':[{'extensions':{'BLENDER_physics':{'collisionShapes':[{" members "}]}}}]")
#define FBX_NODE(properties)                                                                       \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"           \
    "Model: 1, 'Model::a', 'Null' {\nProperties70: {\n" properties "}\n}\n}\n"                     \
    "Connections: {\nC: 'OO',1,0\n}\n"
#define VECTOR(name, values) "P: '" name "', 'Vector3D', 'Vector', ''," values "\n"

static const char arm[] = ARM, rig[] = RIG;

static const char *draw_with(const char *const *arguments, const char *file)
{
    char *text = strdup(file);
    REQUIRE(text, "out of memory");
    for (char *at = strchr(text, '\''); at; at = strchr(at, '\''))
        *at = '"';
    const char *svg = run_text(arguments, text);
    free(text);
    REQUIRE(!strstr(svg, "nan") && !strstr(svg, "inf"), "not finite: %.2000s", svg);
    return svg;
}

static const char *draw(const char *file)
{
    return draw_with(ARGS("draw", "-", "-o", "-"), file);
}

/* The text of one view. It lasts until the next call. */
static const char *view(const char *svg, const char *name)
{
    static char *copy;
    char id[32];
    snprintf(id, sizeof id, "<g id='%s'", name);
    const char *start = strstr(svg, id), *end = start ? strstr(start + 1, "<g id=") : NULL;
    REQUIRE(end, "no %s view", name);
    free(copy);
    copy = strndup(start, (size_t)(end - start));
    REQUIRE(copy, "out of memory");
    return copy;
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

typedef struct lines {
    size_t count;
    double left, top, right, bottom;
} lines;

static lines lines_of(const char *text, const char *class_name)
{
    lines found = {0, HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (const char *at = strstr(text, class_name); at; at = strstr(at, class_name)) {
        at = strstr(at, " d='");
        REQUIRE(at, "a path has no data");
        for (at += 4; *at == 'M' || *at == 'L';) {
            char *end = NULL;
            const double x = strtod(at + 1, &end), y = strtod(end, &end);
            found = (lines){found.count + (*at == 'M'), fmin(found.left, x), fmin(found.top, y),
                            fmax(found.right, x), fmax(found.bottom, y)};
            at = end;
        }
    }
    return found;
}

static void expect_span(lines found, double half_width, double half_height)
{
    ck_assert_double_eq_tol(found.left, 240 - half_width, 0.06);
    ck_assert_double_eq_tol(found.right, 240 + half_width, 0.06);
    ck_assert_double_eq_tol(found.top, 180 - half_height, 0.06);
    ck_assert_double_eq_tol(found.bottom, 180 + half_height, 0.06);
}

#define PAIR_AT(place)                                                                             \
    GLTF("'nodes':[{'name':'a','children':[1],'translation':[" place "]},"                         \
         "{'name':'b','translation':[2,4,1]}]")

/* 4 m fill 280 pixels, wherever the scene is and in whatever frame. */
TEST_LOOP(views_put_nodes_at_known_pixels, 0, 8)
{
    static const char *const frames[] = {"gltf", "blender", "unity", "unreal"};
    const char *svg = draw_with(ARGS("draw", "-", "-o", "-", "--to", frames[_i / 2]),
                                _i % 2 ? PAIR_AT("1e9,-1e9,1e9") : PAIR_AT("0,0,0"));
    expect_contains(svg, "2 m wide, 4 m high, 1 m deep");
    expect_contains(view(svg, "front"), "cx='170' cy='320'><title>a<");
    expect_contains(view(svg, "front"), "M170 320L310 40");
    expect_contains(view(svg, "side"), "M275 320L205 40");
    expect_contains(view(svg, "top"), "M170 145L310 215");
    expect_contains(view(svg, "front"), "M398 348L468 348");
    expect_contains(view(svg, "front"), ">1 m<");
}

TEST(axes_turn_with_the_node)
{
    const char *svg =
        draw(GLTF("'nodes':[{'rotation':[0,0,0.7071067811865476,0.7071067811865476]}]"));
    expect_contains(view(svg, "front"),
                    "stroke='#d62f2f' stroke-width='1.6' fill='none' d='M240 180L240 158'");
    expect_contains(view(svg, "front"),
                    "stroke='#1f9d45' stroke-width='1.6' fill='none' d='M240 180L218 180'");
}

/* A quarter turn about (10, 0, 0) takes the origin to (10, -10, 0), and the scaling pivot to
 * (10, -10, 4). The scale must not move the rotation pivot. */
TEST(pivots_are_where_the_chain_turns_and_scales)
{
    const char *svg = draw(FBX_NODE(VECTOR("RotationPivot", "10,0,0") VECTOR(
        "ScalingPivot", "0,0,4") VECTOR("Lcl Rotation", "0,0,90") VECTOR("Lcl Scaling", "2,2,1")));
    expect_contains(svg, "centred 0.1 m right, -0.05 m up");
    expect_contains(view(svg, "front"), "#b02bc4' stroke-width='1.4' cx='240' cy='40'");
    expect_contains(view(svg, "side"), "#0a9ba8' stroke-width='1.4' cx='184' cy='320'");
}

TEST_LOOP(primitives_have_their_dimensions, 0, 5)
{
    static const struct {
        const char *file;
        double half_width, half_height;
    } cases[] = {
        {SHAPE("'shapeType':'BOX','boundingBox':[1,4,2]"), 35, 140},
        {SHAPE("'shapeType':'SPHERE','boundingBox':[2,2,2]"), 140, 140},
        {SHAPE("'shapeType':'CAPSULE','boundingBox':[4,1,1],'primaryAxis':'X'"), 190, 47.5},
        {SHAPE("'shapeType':'CYLINDER','boundingBox':[2,4,2]"), 70, 140},
        {SHAPE("'shapeType':'CONE','boundingBox':[2,4,2]"), 70, 140}};
    const char *svg = draw(cases[_i].file);
    expect_span(lines_of(view(svg, "front"), "'collider'"), cases[_i].half_width,
                cases[_i].half_height);
    const lines seen = lines_of(view(svg, "perspective"), "'collider'");
    ck_assert(seen.left >= 50 && seen.right <= 430 && seen.top >= 40 && seen.bottom <= 320);
    ck_assert(seen.right - seen.left > 50 && seen.bottom - seen.top > 50);
}

TEST(a_cone_points_up_its_axis)
{
    expect_contains(view(draw(SHAPE("'shapeType':'CONE','boundingBox':[2,4,2]")), "front"),
                    "M170 320L240 40");
}

/* The corners are (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
#define TRIANGLE                                                                                   \
    "'buffers':[{'byteLength':36,'uri':'data:application/octet-stream;base64,"                     \
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"                                         \
    "'bufferViews':[{'buffer':0,'byteLength':36}],"                                                \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"                 \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
#define OMI_MESH(type)                                                                             \
    GLTF(                                                                                          \
        TRIANGLE                                                                                   \
        "'extensions':{'OMI_physics_shape':{'shapes':[{'type':'" type "','" type                   \
        "':{'mesh':0}}]}},'nodes':[{'extensions':{'OMI_physics_body':{'collider':{'shape':0}}}}]")

TEST_LOOP(flat_meshes_and_mesh_colliders_keep_their_edges, 0, 3)
{
    static const char *const files[] = {GLTF(TRIANGLE "'nodes':[{'mesh':0}]"), OMI_MESH("trimesh"),
                                        OMI_MESH("convex")};
    const char *svg = draw_with(ARGS("draw", "-", "-o", "-", "--to", "unreal"), files[_i]);
    const char *class_name = _i == 0 ? "'mesh'" : "'collider'";
    ck_assert_uint_eq(lines_of(view(svg, "front"), class_name).count, 3);
    expect_contains(view(svg, "front"), "M100 320L380 320");
    expect_contains(view(svg, "front"), "M380 320L100 40");
    expect_span(lines_of(view(svg, "top"), class_name), 140, 0);
    ck_assert_ptr_null(strstr(svg, "thinned"));
}

#define LIGHTS "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
#define LIGHT "'extensions':{'KHR_lights_punctual':{'light':0}}"
#define BESIDE_TRIANGLE(nodes) GLTF(TRIANGLE LIGHTS "'nodes':[{'mesh':0}," nodes "]")

TEST_LOOP(far_nodes_do_not_set_the_scale, 0, 9)
{
    static const struct {
        const char *file, *extent, *note;
    } cases[] = {
        {BESIDE_TRIANGLE("{'translation':[2000,0,0]},{'translation':[0,9,0]}"),
         ">1 m wide, 1 m high", "Far nodes left out: 2."},
        {BESIDE_TRIANGLE("{'translation':[3,0,0]," LIGHT "}"), ">1 m wide",
         "Far nodes left out: 1."},
        {BESIDE_TRIANGLE("{'translation':[3,0,0],'children':[2]},{" LIGHT "}"), ">1 m wide",
         "Far nodes left out: 2."},
        {BESIDE_TRIANGLE("{'translation':[3,0,0]},{'translation':[0,1.5,0]," LIGHT "}"),
         ">3 m wide, 1.5 m high", NULL},
        {BESIDE_TRIANGLE("{'translation':[2000,0,0],'mesh':0}"), ">2001 m wide", NULL},
        {GLTF(TRIANGLE "'nodes':[{'children':[1]},{'mesh':0,'translation':[500,0,0]}]"),
         ">1 m wide", "Far nodes left out: 1."},
        {GLTF("'nodes':[{'children':[1]},{'translation':[1,0,0]},{'translation':[90,0,0]}],'skins':"
              "[{'joints':[0,1]}]"),
         ">1 m wide", "Far nodes left out: 1."},
        {GLTF("'nodes':[{},{'translation':[1,0,0]},{'translation':[2000,0,0]}]"), ">1 m wide",
         "Far nodes left out: 1."},
        {GLTF(LIGHTS "'nodes':[{},{'translation':[50,0,0]," LIGHT "}]"), ">50 m wide", NULL}};
    const char *svg = draw(cases[_i].file);
    expect_contains(svg, cases[_i].extent);
    if (cases[_i].note)
        expect_contains(svg, cases[_i].note);
    else
        ck_assert_ptr_null(strstr(svg, "left out"));
    const lines links = lines_of(view(svg, "front"), "'link'");
    ck_assert(links.left >= 50 && links.right <= 430);
}

TEST(viewport_cameras_are_drawn_only_by_name)
{
    static const char file[] =
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
        "Model: 1, 'Model::a', 'Null' {\n}\nModel: 2, 'Model::Producer Right', 'Camera' {\n"
        "Properties70: {\n" VECTOR("Lcl Translation",
                                   "15000,0,0") "}\n}\n}\n"
                                                "Connections: {\nC: 'OO',1,0\nC: 'OO',2,0\n}\n";
    const char *svg = draw(file);
    expect_contains(svg, ">1 of 2 nodes");
    expect_contains(svg, ">0 m wide");
    ck_assert_ptr_null(strstr(svg, "Producer"));
    expect_contains(draw_with(ARGS("draw", "-", "-o", "-", "--node", "*"), file), ">150 m wide");
}

TEST(a_production_clip_fills_its_picture)
{
    char path[1024];
    if (!conformance_path(path, sizeof path, "production/jog.fbx"))
        return;
    const char *svg = run_text(ARGS("draw", path, "-o", "-"), NULL);
    const lines bones = lines_of(view(svg, "front"), "'link'");
    ck_assert_double_gt(bones.bottom - bones.top, 250);
}

#define PARTS                                                                                      \
    GLTF(TRIANGLE                                                                                  \
         "'nodes':[{'name':'Top','children':[1],'mesh':0},"                                        \
         "{'name':'Part','translation':[100,0,0],'children':[2]},{'name':'Leaf','mesh':0},"        \
         "{'name':'Ball','extensions':{'BLENDER_physics':{'collisionShapes':[{'shapeType':'"       \
         "SPHERE','boundingBox':[8,8,8]}]}}}]")

TEST_LOOP(node_frames_a_part, 0, 5)
{
    static const struct {
        const char *glob, *contents, *extent;
        size_t marks, edges;
    } cases[] = {{"Part", ">2 of 4 nodes, 1 mesh, 0 colliders", ">1 m wide", 2, 3},
                 {"*/Part/*", ">1 of 4 nodes, 1 mesh, 0 colliders", "centred 100.5 m right", 1, 3},
                 {"Top", ">3 of 4 nodes, 2 meshes, 0 colliders", ">101 m wide", 3, 6},
                 {"Ball", ">1 of 4 nodes, 0 meshes, 1 collider", ">8 m wide", 1, 0},
                 {"[BL]*", ">2 of 4 nodes, 1 mesh, 1 collider", ">105 m wide", 2, 3}};
    const char *svg = draw_with(ARGS("draw", "-", "-o", "-", "--node", cases[_i].glob), PARTS);
    expect_contains(svg, cases[_i].contents);
    expect_contains(svg, cases[_i].extent);
    ck_assert_uint_eq(count_of(view(svg, "front"), "class='node'"), cases[_i].marks);
    ck_assert_uint_eq(lines_of(view(svg, "front"), "'mesh'").count, cases[_i].edges);
    ck_assert_double_ge(lines_of(view(svg, "front"), "'link'").left, 50);
}

TEST(node_must_match)
{
    expect_error(run_swivel(ARGS("draw", rig, "-o", "-", "--node", "Elbo"), NULL),
                 "did you mean \"Elbow\"");
}

TEST(empty_and_extreme_scenes_are_drawn)
{
    expect_contains(draw(GLTF("'nodes':[]")), "The scene is empty.");
    expect_contains(
        view(draw(GLTF("'nodes':[{'translation':[1e300,0,0],'scale':[0,0,0]}]")), "top"),
        "cx='240' cy='180'");
    expect_contains(
        view(draw(GLTF("'nodes':[{'translation':[1e300,0,0]},{'translation':[-1e300,0,0]}]")),
             "top"),
        "cx='430' cy='180'");
    expect_contains(view(draw(GLTF("'nodes':[{'translation':[1e-200,0,0]},{}]")), "top"),
                    "cx='430' cy='180'");
}

TEST(a_mesh_that_cannot_be_read_is_counted)
{
    const run_result result =
        run_swivel(ARGS("draw", "-", "-o", "-"),
                   "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"
                   "\"extensionsRequired\":[\"X_packed\"],"
                   "\"accessors\":[{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
                   "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},"
                   "\"extensions\":{\"X_packed\":{}}}]}]}");
    ck_assert_msg(result.status == 0, "%s", result.err);
    expect_contains(result.out, "Meshes that could not be read: 1.");
}

TEST(names_stay_text)
{
    const char *svg = draw(GLTF("'nodes':[{'name':'<b>&]]>\\u0001\\uffff\\u00e9'}]"));
    expect_contains(svg, ">&lt;b&gt;&amp;]]&gt;\\x01&#xFFFD;\xc3\xa9</text>");
    ck_assert_ptr_null(strstr(svg, "<b>"));
    expect_contains(draw(GLTF("'nodes':[{'name':'abcdefghijklmnopqrstuvwxyz'}]")),
                    ">abcdefghijklmnopqrst&#x2026;</text>");

    char file[] = FBX_NODE("");
    strstr(file, "::a")[2] = '\xff';
    expect_contains(draw(file), ">\\xff</text>");
}

TEST(labels_do_not_pile_up)
{
    const char *svg = draw(GLTF("'nodes':[{},{},{},{},{},{},{},{},{}]"));
    ck_assert_uint_eq(count_of(view(svg, "front"), "class='node'"), 9);
    ck_assert_uint_eq(count_of(view(svg, "front"), "class='label'"), 4);
}

TEST(nodes_are_thinned_and_the_picture_says_so)
{
    const char *svg = run_text(ARGS("draw", rig, "-o", "-", "--max-nodes", "4"), NULL);
    ck_assert_uint_eq(count_of(view(svg, "front"), "class='node'"), 4);
    expect_contains(svg, "10 nodes");
    expect_contains(svg, "Nodes thinned to 4.");
}

/* 10,000 triangles in a square, 199 m wide. */
TEST(a_large_scene_keeps_its_outline_in_a_bounded_file)
{
    enum { SIDE = 100 };
    static char file[SIDE * SIDE * 48];
    size_t size = (size_t)sprintf(file, "{'asset':{'version':'2.0'}," TRIANGLE "'nodes':[{}");
    for (int i = 0; i < SIDE * SIDE; i++)
        size += (size_t)sprintf(file + size, ",{'mesh':0,'translation':[%d,%d,0]}", i % SIDE * 2,
                                i / SIDE * 2);
    sprintf(file + size, "]}");
    const char *svg = draw(file);
    const lines found = lines_of(view(svg, "front"), "'mesh'");
    ck_assert(found.count > 3000 && found.count <= 12000);
    /* A point moves within its cell, and a grid of 32 by 32 has fewer edges than the limit. */
    const double cell = 280.0 / 32;
    ck_assert(found.left < 100 + cell && found.right > 380 - cell);
    ck_assert(found.top < 40 + cell && found.bottom > 320 - cell);
    expect_contains(svg, "Nodes thinned to 500. Mesh edges thinned to ");
    ck_assert_uint_lt(strlen(svg), 2000000);
}

TEST(one_edge_is_the_least_limit)
{
    const char *svg =
        draw_with(ARGS("draw", "-", "-o", "-", "--max-edges", "1"), SHAPE("'boundingBox':[1,2,3]"));
    ck_assert_uint_eq(lines_of(view(svg, "front"), "'collider'").count, 1);
    expect_contains(svg, "Collider edges thinned to 1.");
}

TEST(time_moves_the_picture)
{
    const lines rest =
        lines_of(view(run_text(ARGS("draw", arm, "-o", "-"), NULL), "front"), "'mesh'");
    const char *svg = run_text(ARGS("draw", arm, "-o", "-", "--time", "0.5"), NULL);
    expect_contains(svg, ">arm.fbx at 0.5 s<");
    const lines bent = lines_of(view(svg, "front"), "'mesh'");
    ck_assert_double_gt(fabs(bent.top - rest.top) + fabs(bent.left - rest.left), 10);
}

TEST(draw_needs_an_svg_output)
{
    expect_error(run_swivel(ARGS("draw", arm), NULL), "draw needs -o");
    expect_error(run_swivel(ARGS("draw", arm, "-o", "a.png"), NULL), "ends in .svg");
}

static bool discard(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return true;
}

static bool cancel_at_the_end(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    ck_assert_uint_le(done, total);
    return done < total;
}

TEST(the_library_call_checks_its_arguments_and_limits)
{
    const swv_output output = {.write = discard};
    swv_scene *scene = NULL;
    swv_pose *pose = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, arm, NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_scene_write_svg(&output, scene, pose, NULL, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_write_svg(NULL, scene, pose, NULL, NULL), SWV_ERR_ARGUMENT);
    enum { NOW = sizeof(swv_draw_options), FIRST = offsetof(swv_draw_options, nodes) };
    static const size_t nodes[] = {1, 999};
    static const struct {
        swv_draw_options options;
        swv_status status;
    } cases[] = {{{.max_edges = UINT64_MAX, .max_nodes = UINT64_MAX}, SWV_OK},
                 {{.struct_size = 4}, SWV_ERR_ARGUMENT},
                 {{.struct_size = NOW, .nodes = nodes, .node_count = 1}, SWV_OK},
                 {{.struct_size = NOW, .nodes = nodes, .node_count = 2}, SWV_ERR_ARGUMENT},
                 {{.struct_size = NOW, .node_count = 1}, SWV_ERR_ARGUMENT},
                 {{.struct_size = FIRST, .node_count = 1}, SWV_OK},
                 {{.struct_size = NOW,
                   .nodes = nodes,
                   .node_count = 1,
                   .progress = {.report = cancel_at_the_end}},
                  SWV_ERR_CANCELLED},
                 {{.max_items = 1}, SWV_ERR_LIMIT},
                 {{.progress = {.report = cancel_at_the_end}}, SWV_ERR_CANCELLED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_int_eq(swv_scene_write_svg(&output, scene, pose, &cases[i].options, NULL),
                         cases[i].status);
    swv_pose_free(pose);
    swv_scene_free(scene);
}
