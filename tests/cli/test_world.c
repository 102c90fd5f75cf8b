#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/run.h"

#define HEADER "; FBX 7.4.0 project file\nFBXHeaderExtension: { FBXVersion: 7400 }\n"
#define MODEL(id, name) "Model: " #id ", \"Model::" name "\", \"Null\" {\n}\n"
#define LINK(child, parent) "C: \"OO\"," #child "," #parent "\n"
#define SCENE(models, links) HEADER "Objects: {\n" models "}\nConnections: {\n" links "}\n"

#define COS30 0.86602540378443865
#define COS45 0.70710678118654752

static const char rig[] = RIG;

/* Worked out from the geometry of examples/rig.fbx: the images of x, y and z, then the origin. */
static const struct {
    const char *path;
    int parent;
    double columns[4][3];
} rig_nodes[] = {
    {"/Base", -1, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 10, 0}}},
    {"/Base/Shoulder", 0, {{COS30, 0.5, 0}, {-0.5, COS30, 0}, {0, 0, 1}, {0, 50, 0}}},
    {"/Base/Shoulder/Elbow", 1, {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {30 * COS30, 65, 0}}},
    {"/Base/Shoulder/Elbow/Hand", 2, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {30 * COS30, 85, 0}}},
    {"/Door", -1, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {60, 0, -40}}},
    {"/Reflection", -1, {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {20, 0, 50}}},
    {"/Stretched", -1, {{2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-100, 0, 0}}},
    {"/Stretched/Plain",
     6,
     {{2 * COS45, COS45, 0}, {-2 * COS45, COS45, 0}, {0, 0, 1}, {-80, 0, 0}}},
    {"/Stretched/ChildAxes",
     6,
     {{2 * COS45, 2 * COS45, 0}, {-COS45, COS45, 0}, {0, 0, 1}, {-80, 0, 0}}},
    {"/Stretched/Compensated", 6, {{COS45, COS45, 0}, {-COS45, COS45, 0}, {0, 0, 1}, {-80, 0, 0}}}};

static double entry(const json_t *node, const char *key, size_t index)
{
    const json_t *number = json_array_get(json_object_get(node, key), index);
    return json_is_number(number) ? json_number_value(number) : (double)NAN;
}

static json_int_t parent_of(const json_t *node)
{
    ck_assert(json_is_integer(json_object_get(node, "parent")));
    return json_integer_value(json_object_get(node, "parent"));
}

static json_t *world_nodes(const char *const *arguments, const char *input)
{
    return json_object_get(run_json(arguments, input), "nodes");
}

TEST_LOOP(json_has_the_rigs_matrices, 0, COUNT_OF(rig_nodes))
{
    const json_t *nodes = world_nodes(ARGS("world", rig, "--json"), NULL);
    ck_assert_uint_eq(json_array_size(nodes), COUNT_OF(rig_nodes));
    const json_t *node = json_array_get(nodes, (size_t)_i);
    ck_assert_str_eq(text_at(node, "path"), rig_nodes[_i].path);
    ck_assert_str_eq(text_at(node, "name"), strrchr(rig_nodes[_i].path, '/') + 1);
    ck_assert_int_eq(parent_of(node), rig_nodes[_i].parent);

    const bool is_hand = strcmp(text_at(node, "name"), "Hand") == 0;
    for (size_t i = 0; i < 16; i++) {
        const double expected = i % 4 < 3 ? rig_nodes[_i].columns[i / 4][i % 4] : i == 15;
        const double geometric_offset = is_hand && i == 14 ? -5 : 0;
        ck_assert_double_eq_tol(entry(node, "world", i), expected, 1e-13);
        ck_assert_double_eq_tol(entry(node, "geometry_world", i), expected + geometric_offset,
                                1e-13);
    }
}

/* Plain is diag(2, 1) * Rz(45): its nearest rotation is Rz(45), along which it scales by 1.5. */
TEST(the_tree_is_aligned_and_marked)
{
    const char *text = run_text(ARGS("world", rig), NULL);
    expect_contains(text, "rig.fbx: 10 nodes; right +x, up +y, front +z; 1 unit = 0.01 m\n");
    ck_assert_pstr_eq(
        strstr(text, "\n\n"),
        "\n\n"
        "node             position x   y    z    rotation x   y   z    scale x    y  z\n"
        "Base                      0  10    0             0   0   0          1    1  1\n"
        "  Shoulder                0  50    0             0   0  30          1    1  1\n"
        "    Elbow           25.9808  65    0             0   0  90          1    1  1\n"
        "      Hand          25.9808  85    0             0  90   0          1    1  1\n"
        "Door                     60   0  -40             0  90   0          1    1  1\n"
        "Reflection               20   0   50             0   0   0         -1    1  1"
        "   mirror\n"
        "Stretched              -100   0    0             0   0   0          2    1  1\n"
        "  Plain                 -80   0    0             0   0  45        1.5  1.5  1"
        "   shear\n"
        "  ChildAxes             -80   0    0             0   0  45          2    1  1\n"
        "  Compensated           -80   0    0             0   0  45          1    1  1\n");
}

TEST(children_follow_their_parent_whatever_the_files_order)
{
    const char *text = run_text(ARGS("world", "-"), SCENE(MODEL(1, "a") MODEL(2, "b") MODEL(3, "c"),
                                                          LINK(1, 0) LINK(2, 0) LINK(3, 1)));
    expect_contains(text, "\na ");
    expect_contains(strstr(text, "\na "), "\n  c ");
    expect_contains(strstr(text, "\n  c "), "\nb ");
}

/* Each node found is given as name:parent. */
static const struct {
    const char *glob, *found;
} globs[] = {{"Elbow", "Elbow:-1 "},
             {"S*", "Shoulder:-1 Stretched:-1 "},
             {"*o*o*", "Door:-1 "},
             {"????", "Base:-1 Hand:-1 Door:-1 "},
             {"[D-E]*", "Elbow:-1 Door:-1 "},
             {"[!A-R]*d", "Stretched:-1 "},
             {"\\Doo[]r]", "Door:-1 "},
             {"/Base", "Base:-1 "},
             {"*/Shoulder/*", "Elbow:-1 Hand:0 "},
             {"/Stretched*", "Stretched:-1 Plain:0 ChildAxes:0 Compensated:0 "}};

TEST_LOOP(a_glob_selects_nodes_and_renumbers_parents, 0, COUNT_OF(globs))
{
    const json_t *nodes = world_nodes(ARGS("world", "--node", globs[_i].glob, "--json", rig), NULL);
    char found[512] = "";
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s:%d ",
                 text_at(node, "name"), (int)parent_of(node));
    }
    ck_assert_str_eq(found, globs[_i].found);
}

TEST(a_selection_shows_paths_and_keeps_world_values)
{
    const char *text = run_text(ARGS("world", rig, "--node=Elbow"), NULL);
    expect_contains(text, "\n/Base/Shoulder/Elbow       25.9808  65  0 ");
    ck_assert_ptr_null(strstr(text, "Hand"));
}

TEST(a_glob_takes_whole_characters_and_literal_names)
{
    static const char scene[] = SCENE(MODEL(1, "骨") MODEL(2, "b[1]"), LINK(1, 0) LINK(2, 0));
    expect_contains(run_text(ARGS("world", "-", "--node=?"), scene), "\n/骨 ");
    expect_contains(run_text(ARGS("world", "-", "--node=b[1]"), scene), "\n/b[1] ");
    expect_contains(run_text(ARGS("world", "-", "--node=b[*"), scene), "\n/b[1] ");
}

TEST(odd_names_stay_text)
{
    static const char scene[] = SCENE(MODEL(1, "&quot;\\&lf;\x1b[2J\xff"), LINK(1, 0));
    const json_t *nodes = world_nodes(ARGS("world", "-", "--json"), scene);
    ck_assert_str_eq(text_at(json_array_get(nodes, 0), "name"), "\"\\\n\x1b[2J%FF");
    expect_contains(run_text(ARGS("world", "-"), scene), "\n\"\\\\x0a\\x1b[2J\\xff ");
}

TEST(an_empty_scene_gives_empty_lists)
{
    ck_assert_str_eq(run_text(ARGS("world", "-", "--json"), SCENE("", "")),
                     "{\n  \"axes\": {\n    \"right\": \"+x\",\n    \"up\": \"+y\",\n"
                     "    \"front\": \"+z\"\n  },\n  \"unit_meters\": 0.01,\n"
                     "  \"warnings\": [],\n  \"nodes\": []\n}\n");
    expect_contains(run_text(ARGS("world", "-"), SCENE("", "")), "standard input: 0 nodes;");
}

TEST(a_bad_scene_is_an_error)
{
    expect_error(run_swivel(ARGS("world", "-", "--json"),
                            SCENE(MODEL(1, "Hen") MODEL(2, "Hen"), LINK(1, 2) LINK(2, 1))),
                 "\"Hen\"");
    expect_error(run_swivel(ARGS("world", "-"), HEADER "Objects: {\n" MODEL(1, "a")),
                 "standard input: line ");
}

TEST(a_deep_tree_keeps_its_lines_short)
{
    enum { DEPTH = 4096 };
    char *scene = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&scene, &size);
    fputs(HEADER "Objects: {\n", file);
    for (int i = 1; i <= DEPTH; i++)
        fprintf(file, "Model: %d, \"Model::n%d\", \"Null\" {\n}\n", i, i);
    fputs("}\nConnections: {\n", file);
    for (int i = 1; i <= DEPTH; i++)
        fprintf(file, "C: \"OO\",%d,%d\n", i, i - 1);
    fputs("}\n", file);
    fclose(file);

    const char *text = run_text(ARGS("world", "-"), scene);
    free(scene);
    expect_contains(text, " [4095] n4096 ");
    ck_assert_uint_lt(strlen(text), (size_t)DEPTH * 120);
}

TEST(mesh_arrays_are_not_decoded)
{
    static const char damaged[] =
        HEADER "Objects: { Model: 1, \"Model::Box\", \"Mesh\" { }\n"
               "Geometry: 2, \"Geometry::\", \"Mesh\" { Vertices: *3 { a: 0,oops,0 } } }\n"
               "Connections: { C: \"OO\",2,1 }\n";
    expect_contains(run_text(ARGS("world", "-"), damaged), "Box");
    expect_error(run_swivel(ARGS("bake", "-", "-o", "-"), damaged), "not a number");
}
