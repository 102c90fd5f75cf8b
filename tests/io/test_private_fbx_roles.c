/* What the FBX reader notes for the passes: the frame rate, and the nodes that are no part of the
 * model. */
#include <string.h>

#include "animation_fixture.h"
#include "scene/scene.h"

// clang-format off
#define TIMED(list) HEADER "GlobalSettings: {\n" PROPERTIES(list) "}\nObjects: {}\nConnections: {}\n"
#define MODE(number) TIMED(P("TimeMode", #number) P("CustomFrameRate", "-1"))
#define CUSTOM(rate) TIMED(P("TimeMode", "14") P("CustomFrameRate", rate))
#define OLD(objects, links, ending) \
    "FBXHeaderExtension: { FBXVersion: 6100 }\nObjects: {\n" objects "}\n" \
    "Connections: {\n" links "}\nTakes: {}\n" ending
#define OLD_MODE(number) \
    "GlobalSettings: { Properties60: { Property: \"TimeMode\", \"enum\", \"\"," #number " } }\n"
#define VERSION5(rate) "Version5: { Settings: { FrameRate: " rate " } }\n"
// clang-format on

static const struct {
    const char *text;
    double rate;
} rates[] = {
    {MODE(0), 0},
    {MODE(1), 120},
    {MODE(2), 100},
    {MODE(3), 60},
    {MODE(4), 50},
    {MODE(5), 48},
    {MODE(6), 30},
    {MODE(7), 30},
    {MODE(8), 30000.0 / 1001},
    {MODE(9), 30000.0 / 1001},
    {MODE(10), 25},
    {MODE(11), 24},
    {MODE(12), 1000},
    {MODE(13), 24000.0 / 1001},
    {MODE(14), 0},
    {MODE(15), 96},
    {MODE(16), 72},
    {MODE(17), 60000.0 / 1001},
    {MODE(18), 120000.0 / 1001},
    {MODE(19), 0},
    {MODE(-1), 0},
    {MODE(6.5), 0},
    {MODE("fast"), 0},
    {TIMED(P("CustomFrameRate", "12")), 0},
    {CUSTOM("12.5"), 12.5},
    {CUSTOM("24"), 24},
    {CUSTOM("29.97"), 30000.0 / 1001},
    {CUSTOM("nan"), 0},
    {CUSTOM("1e30"), 0},
    {ONE_NODE(""), 0},
    {OLD(OLD_MODE(11), "", VERSION5("\"30\"")), 24},
    {OLD(OLD_MODE(0), "", VERSION5("\"25\"")), 25},
    {OLD("", "", VERSION5("\"23.976\"")), 24000.0 / 1001},
    {OLD("", "", VERSION5("60")), 60},
    {OLD("", "", VERSION5("\"fast\"")), 0},
};

TEST_LOOP(the_frame_rate_is_the_stated_one, 0, COUNT_OF(rates))
{
    swv_scene *scene = load_text(rates[_i].text);
    ck_assert_double_eq(scene->animations.frames_per_second, rates[_i].rate);
    swv_scene_free(scene);
}

// clang-format off
#define SCENE(objects, links) HEADER "Objects: {\n" objects "}\nConnections: {\n" links "}\n"
#define MODEL(id, name, subclass) OBJECT("Model", id, name, subclass, "")
#define TOP MODEL(1, "Producer Top", "Camera")
#define AIMED(owner, target, property) \
    SCENE(MODEL(1, "A", owner) MODEL(2, "B", target), OP(2, 1, property))
#define PAIR(owner) MODEL(1, "Sky", owner) MODEL(2, "Sky.Target", "Null")
#define OLD_PAIR(body) \
    "Model: \"Model::A\", \"Camera\" {\n" body "}\nModel: \"Model::B\", \"Marker\" {}\n"
// clang-format on

static const struct {
    const char *text, *roles; /* a letter for each node: viewport, target, stand-in or none */
} casts[] = {
    {SCENE(TOP MODEL(2, "Take:Rig:Producer Left", "Camera") MODEL(3, "S", "CameraSwitcher"), ""),
     "vvv"},
    {SCENE(MODEL(1, "Producer Top", "Mesh") MODEL(2, "My Producer Top", "Camera"), ""), "--"},
    {SCENE(TOP MODEL(2, "Child", "Null"), OO(2, 1)), "--"},
    {SCENE(TOP MODEL(2, "Parent", "Null"), OO(1, 2)), "-v"},
    {SCENE(TOP OBJECT("Geometry", 2, "G", "Mesh", ""), OO(2, 1)), "-"},
    {SCENE(TOP OBJECT("Deformer", 2, "C", "Cluster", ""), OO(1, 2)), "-"},
    {SCENE(TOP MODEL(2, "Spot", "Light"), OP(1, 2, "LookAtProperty")), "--"},
    {AIMED("Camera", "Null", "LookAtProperty"), "-t"},
    {AIMED("Light", "Marker", "UpVectorProperty"), "-t"},
    {AIMED("Camera", "LimbNode", "LookAtProperty"), "--"},
    {AIMED("Mesh", "Null", "LookAtProperty"), "--"},
    {SCENE(PAIR("Light"), ""), "-t"},
    {SCENE(PAIR("Null"), ""), "st"},
    {SCENE(PAIR("Mesh"), ""), "--"},
    {SCENE(PAIR("Null") MODEL(3, "Child", "Null"), OO(3, 2)), "---"},
    {SCENE(MODEL(1, "Sky.Target", "Null"), ""), "-"},
    {OLD(OLD_PAIR(""), "Connect: \"OP\", \"Model::B\", \"Model::A\", \"LookAtProperty\"\n", ""),
     "-t"},
    {OLD(OLD_PAIR("LookAtModel: \"Model::B\"\n"), "", ""), "-t"},
};

static void check_roles(swv_scene *scene, const char *expected)
{
    char roles[8] = "";
    ck_assert_uint_lt(scene->nodes.count, sizeof roles);
    for (size_t i = 0; i < scene->nodes.count; i++)
        roles[i] = "-vts"[scene->nodes.roles[i]];
    ck_assert_str_eq(roles, expected);
    swv_scene_free(scene);
}

TEST_LOOP(viewports_and_targets_are_marked_unless_they_are_used, 0, COUNT_OF(casts))
{
    check_roles(load_text(casts[_i].text), casts[_i].roles);
}

TEST_LOOP(production_clips_have_their_rate_and_roles, 0, 2)
{
    char path[4096];
    if (!conformance_path(path, sizeof path, _i ? "production/jog.fbx" : "production/walk.fbx"))
        return;
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, path, NULL, NULL), SWV_OK);
    size_t counts[SWVI_ROLE_STAND_IN + 1] = {0};
    for (size_t i = 0; i < scene->nodes.count; i++)
        counts[scene->nodes.roles[i]]++;
    ck_assert_double_eq(scene->animations.frames_per_second, 30);
    ck_assert_uint_eq(counts[SWVI_ROLE_VIEWPORT], 8);
    ck_assert_uint_eq(counts[SWVI_ROLE_TARGET], 4);
    ck_assert_uint_eq(counts[SWVI_ROLE_STAND_IN], _i ? 4 : 1);
    swv_scene_free(scene);
}
