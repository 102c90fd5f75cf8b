/* What an FBX file asks for and does not get is said in a warning. */
#include <stdlib.h>
#include <string.h>

#include "animation_fixture.h"
#include "scene/scene.h"
#include "support/random.h"

/* Frees the scene. A NULL part stands for no warning. */
static void expect_one_warning(swv_scene *scene, const char *part)
{
    ck_assert_uint_eq(swv_scene_warning_count(scene), part ? 1 : 0);
    if (part)
        ck_assert_msg(strstr(swv_scene_warning_at(scene, 0), part), "%s",
                      swv_scene_warning_at(scene, 0));
    swv_scene_free(scene);
}

static swv_scene *load_scribble(int corner_count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    rng random = {1};
    fputs(HEADER "Objects: { Model: 1, \"Model::Scribble\", \"Mesh\" {\nVertices: ", stream);
    for (int i = 0; i < corner_count; i++)
        fprintf(stream, "%s%.6f,%.6f,0", i > 0 ? "," : "", rng_uniform(&random, 0, 1),
                rng_uniform(&random, 0, 1));
    fputs("\nPolygonVertexIndex: ", stream);
    for (int i = 0; i + 1 < corner_count; i++)
        fprintf(stream, "%d,", i);
    fprintf(stream, "%d\n} }\nConnections: {}\n", -corner_count);
    fclose(stream);
    swv_scene *scene = load_text(text);
    free(text);
    return scene;
}

TEST(a_polygon_that_is_left_to_a_fan_gives_a_warning)
{
    expect_one_warning(load_scribble(5000), "mesh \"Scribble\": triangles may overlap in 1 of");
    expect_one_warning(load_scribble(8), NULL);
}

// clang-format off
#define DEFINED(count) "Definitions: { ObjectType: \"Model\" { Count: " #count " } }\n"
#define NODE(id) OBJECT("Model", id, "N", "Null", "")
#define LINKED(definitions, objects, links) \
    HEADER definitions "Objects: {\n" objects "}\nConnections: {\n" links "}\n"
#define OLD(ending) \
    "FBXHeaderExtension: { FBXVersion: 6100 }\n" DEFINED(1) \
    "Objects: { Model: \"Model::A\", \"Null\" {} }\n" \
    "Connections: { Connect: \"OO\", \"Model::A\", \"Model::Scene\" }\n" ending
#define TAKE(model) "Takes: { Take: \"Walk\" { Model: \"Model::" model "\" {} } }\n"
#define SKINNED(cluster, objects, links) \
    LINKED("", NODE(1) OBJECT("Model", 2, "M", "Mesh", "") \
           OBJECT("Geometry", 3, "G", "Mesh", "Vertices: 0,0,0,1,0,0,0,1,0\nPolygonVertexIndex: 0,1,-3") \
           OBJECT("Deformer", 4, "S", "Skin", "") \
           OBJECT("Deformer", 5, "C", "Cluster", cluster "Transform: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1") \
           objects, OO(3, 2) OO(4, 3) OO(5, 4) OO(1, 5) links)
// clang-format on

static const struct {
    const char *text, *warning;
} LOSSES[] = {
    {LINKED(DEFINED(2), NODE(1) NODE(2), OO(1, 0) OO(2, 1) OO(8, 9) "C: \"PP\", 1, \"a\"\n"), NULL},
    {LINKED(DEFINED(2), NODE(1), OO(1, 0)), "Definitions counts 2 Models, but Objects has 1"},
    {LINKED(DEFINED(2), NODE(1) NODE(2), ""), "the Connections section is empty"},
    {LINKED("", NODE(1), OO(1, 7) OO(8, 1)), "line 8: a connection names a missing object"},
    {LINKED("", NODE(1) NODE(2), "C: \"00\", 2, 1\n"), "of no known kind (1 left out)"},
    {SKINNED("", "", OO(7, 3)), "names a missing object"},
    {SKINNED("", "", OO(7, 4)), "names a missing object"},
    {ANIMATED("", "", OO(77, 10)), "names a missing object"},
    {ANIMATED("", ANIMATION_LAYER(12, ""), OO(12, 10) OO(77, 12)), "names a missing object"},
    {LINKED("", OBJECT("Material", 1, "M", "", ""), OO(7, 1)), NULL},
    {OLD(TAKE("A")), NULL},
    {OLD("Version5: {}\n"), NULL},
    {OLD(TAKE("B")), "a take moves \"B\", but the file has no such node"},
    {ANIMATED("", ANIMATION_LAYER(12, P("Mute", "0") P("Solo", "0")), OO(12, 10)), NULL},
    {ANIMATED("", ANIMATION_LAYER(12, P("Mute", "1")), OO(12, 10)), NULL},
    {ANIMATED("", ANIMATION_LAYER(12, P("Solo", "1")), OO(12, 10)), NULL},
    {ANIMATED("", ANIMATION_LAYER(12, P("Mute", "\"no\"")), OO(12, 10)), NULL},
    {SKINNED("", "", OO(4, 3)), NULL},
    {SKINNED("Mode: \"Total1\"\n", "", ""), NULL},
    {SKINNED("Mode: \"Additive\"\n", "", ""), "additive clusters"},
    {SKINNED("", OBJECT("Deformer", 6, "T", "Skin", ""), OO(6, 3)), NULL},
    {LINKED("", NODE(1), OP(7, 1, "lockInfluenceWeights")), NULL},
    {LINKED("", NODE(1), OP(7, 1, "Lcl Rotation")), "names a missing object"},
};

TEST_LOOP(what_is_lost_or_not_played_gives_a_warning, 0, COUNT_OF(LOSSES))
{
    expect_one_warning(load_text(LOSSES[_i].text), LOSSES[_i].warning);
}

static const struct {
    const char *text;
    bool is_lost;
} MOTIONS[] = {
    {ANIMATED("", "", OO(77, 11)), true},
    {ANIMATED("", CURVE_NODE(12, ""), OO(12, 11) OP(12, 1, "InheritType")), true},
    {OLD(TAKE("B")), true},
    {ANIMATED("", CURVE_NODE(12, ""), OO(12, 11) OP(12, 77, "Lcl Scaling")), false},
    {ANIMATED("", "", OP(77, 1, "lockInfluenceWeights")), false},
};

TEST_LOOP(only_lost_motion_counts_as_lost_curves, 0, COUNT_OF(MOTIONS))
{
    swv_scene *scene = load_text(MOTIONS[_i].text);
    ck_assert(scene->animations.lost_curves == MOTIONS[_i].is_lost);
    swv_scene_free(scene);
}

TEST(a_cut_before_the_takes_is_suspected_even_if_animation_is_skipped)
{
    static const char text[] = OLD("");
    const swv_load_options options = {.flags = SWV_LOAD_SKIP_ANIMATION};
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, text, strlen(text), &options, NULL), SWV_OK);
    expect_one_warning(scene, "ends with no Takes section");
}

TEST(a_second_takes_section_is_read_too)
{
    swv_scene *scene = load_text(OLD(TAKE("A") TAKE("A")));
    ck_assert_uint_eq(swv_scene_animation_count(scene), 2);
    expect_one_warning(scene, NULL);
}

TEST(an_empty_local_range_gives_way_to_the_reference_range)
{
    swv_scene *scene = load_text(LINKED(
        "", STACK(10, "Walk", P("LocalStart", "0") P("LocalStop", "0") P("ReferenceStop", AT_3S)),
        ""));
    ck_assert(swv_animation_end(swv_scene_animation_at(scene, 0)) == 3);
    expect_one_warning(scene, NULL);
}

TEST(a_range_of_one_frame_keeps_its_time)
{
    swv_scene *scene = load_text(LINKED(
        "", STACK(10, "Pose", P("LocalStart", AT_3S) P("LocalStop", AT_3S) P("ReferenceStop", "5")),
        ""));
    const swv_animation *animation = swv_scene_animation_at(scene, 0);
    ck_assert(swv_animation_start(animation) == 3 && swv_animation_end(animation) == 3);
    expect_one_warning(scene, NULL);
}

TEST(a_binary_file_without_takes_is_not_taken_for_cut)
{
    binary_file file;
    binary_begin(&file, 6100, false);
    binary_open(&file, "Definitions", "");
    binary_close(&file);
    binary_open(&file, "Objects", "");
    binary_close(&file);
    binary_close(&file);
    expect_one_warning(load_bytes(file.bytes, file.size), NULL);
}
