#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swivel/compare.h>
#include <swivel/io.h>

#include "support/test.h"

#define QUARTER_X "\"rotation\":[0.7071067811865476,0,0,0.7071067811865476],"
#define QUARTER_Z "\"rotation\":[0,0,0.7071067811865476,0.7071067811865476],"

/* /Root/Arm/Hand, with a lopsided tetrahedron on Hand, a moving Arm, and /Eye. The texts are
 * members of those nodes, and zero is the model as it should be. */
typedef struct model {
    const char *root, *arm, *hand, *eye, *hand_name, *animation, *interpolation;
    float point_scale[3], nudge, key_nudge, delay;
    bool inside_out, split, no_mesh, still;
} model;

typedef struct buffer {
    float points[13][3];
    uint32_t indices[12];
    float times[3], keys[3][3];
} buffer;

static buffer buffer_of(const model *m)
{
    static const float corners[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    static const uint32_t faces[12] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    buffer b = {.times = {0, 1 + m->delay, 2},
                .keys = {{0, 0, 0}, {1, m->key_nudge, 0}, {2, 0, 0}}};
    b.points[12][0] = m->split ? 1000 : 0; /* used by no triangle */
    for (uint32_t i = 0; i < 12; i++) {
        const uint32_t corner = faces[m->inside_out ? 11 - i : i];
        b.indices[i] = m->split ? 11 - i : corner;
        for (size_t axis = 0; axis < 3; axis++)
            b.points[b.indices[i]][axis] =
                corners[corner][axis] * (m->point_scale[0] != 0 ? m->point_scale[axis] : 1);
    }
    b.points[3][2] += m->nudge;
    return b;
}

static const char *text_or(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

static swv_scene *load(const char *text)
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    REQUIRE(swv_scene_load_memory(&scene, text, strlen(text), NULL, &error) == SWV_OK, "%s",
            error.message);
    return scene;
}

static swv_scene *build(const model *m)
{
    const buffer data = buffer_of(m);
    char bytes[3 * sizeof data + 1], animations[512], text[4096];
    for (size_t i = 0; i < sizeof data; i++)
        snprintf(bytes + 3 * i, 4, "%%%02X", ((const unsigned char *)&data)[i]);
    snprintf(animations, sizeof animations,
             "\"animations\":[{\"name\":\"%s\",\"channels\":[{\"sampler\":0,\"target\":{\"node\":1,"
             "\"path\":\"translation\"}}],\"samplers\":[{\"input\":2,\"output\":3,"
             "\"interpolation\":\"%s\"}]}],",
             text_or(m->animation, "Wave"), text_or(m->interpolation, "LINEAR"));
    snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},%s\"nodes\":[{%s\"name\":\"Root\",\"children\":[1]},"
        "{%s\"name\":\"Arm\",\"children\":[2]},{%s%s\"name\":\"%s\"},"
        "{%s\"name\":\"Eye\",\"camera\":0}],"
        "\"cameras\":[{\"type\":\"perspective\",\"perspective\":{\"yfov\":1,\"znear\":1}}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":13,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":156,\"componentType\":5125,\"count\":12,"
        "\"type\":\"SCALAR\"},{\"bufferView\":0,\"byteOffset\":204,\"componentType\":5126,"
        "\"count\":3,\"type\":\"SCALAR\"},{\"bufferView\":0,\"byteOffset\":216,"
        "\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":252}],"
        "\"buffers\":[{\"byteLength\":252,\"uri\":\"data:application/octet-stream,%s\"}]}",
        m->still ? "" : animations, text_or(m->root, ""), text_or(m->arm, ""), text_or(m->hand, ""),
        m->no_mesh ? "" : "\"mesh\":0,", text_or(m->hand_name, "Hand"), text_or(m->eye, ""), bytes);
    return load(text);
}

typedef struct outcome {
    swv_scene *scenes[2];
    swv_comparison *result;
} outcome;

static outcome compare(swv_scene *a, swv_scene *b)
{
    outcome o = {.scenes = {a, b}};
    ck_assert_int_eq(swv_scene_compare(&o.result, a, b, NULL, NULL), SWV_OK);
    return o;
}

static void release(outcome o)
{
    swv_comparison_free(o.result);
    swv_scene_free(o.scenes[0]);
    swv_scene_free(o.scenes[1]);
}

static size_t count_differences(swv_scene *a, swv_scene *b)
{
    const outcome o = compare(a, b);
    const size_t count = o.result->difference_count;
    release(o);
    return count;
}

static const struct {
    model fault;
    const char *kind, *node;
    double size, time, unit_factor, turn_deg; /* a size of 0 is not checked */
    bool mirrored;
} faults[] = {
    {{.root = "\"translation\":[0,0.5,0],"}, "position", "Root", .size = 0.5},
    {{.hand = "\"translation\":[0,0,0.001],"}, "position", "Hand", .size = 0.001},
    {{.root = "\"scale\":[100,100,100],"}, "axes", "Root", .unit_factor = 100},
    {{.root = "\"scale\":[2,2,2],"}, "axes", .node = "Root"},
    {{.root = QUARTER_X}, "axes", "Root", .turn_deg = 90},
    {{.root = QUARTER_X "\"scale\":[0.01,0.01,0.01],"}, "axes", "Root", 0, 0, 0.01, 90, false},
    {{.arm = "\"rotation\":[0,1,0,0],"}, "axes", "Arm", .turn_deg = 180},
    {{.arm = "\"scale\":[-1,1,1],"}, "axes", "Arm", .mirrored = true},
    {{.eye = QUARTER_X}, "aim", "Eye", .turn_deg = 90},
    {{.eye = QUARTER_Z}, "aim", "Eye", .turn_deg = 90},
    {{.nudge = 0.25F}, "vertices", "Hand", .size = 0.25},
    {{.point_scale = {2.54F, 2.54F, 2.54F}}, "vertices", "Hand", .unit_factor = 2.54},
    {{.point_scale = {1, 1, -1}}, "vertices", "Hand", .size = 3, .mirrored = true},
    {{.inside_out = true}, "winding", .node = "Hand"},
    {{.no_mesh = true}, "lone_mesh", .node = "Hand"},
    {{.key_nudge = 0.5F}, "position", "Arm", .size = 0.5, .time = 1},
    {{.still = true}, .kind = "lone_animation"},
};

TEST_LOOP(a_planted_fault_is_found_and_named, 0, COUNT_OF(faults))
{
    const outcome o = compare(build(&(model){0}), build(&faults[_i].fault));
    ck_assert_uint_eq(o.result->difference_count, 1);
    const swv_difference *d = o.result->differences[0];
    ck_assert_str_eq(swv_difference_kind_name(d->kind), faults[_i].kind);
    ck_assert_pstr_eq(swv_scene_node_name(o.scenes[0], (size_t)d->nodes[0]), faults[_i].node);
    if (faults[_i].size != 0)
        ck_assert_double_eq_tol(d->size, faults[_i].size, 1e-9);
    ck_assert_double_eq(d->times[0], faults[_i].time);
    ck_assert_double_eq(d->cause.unit_factor,
                        faults[_i].unit_factor != 0 ? faults[_i].unit_factor : 1);
    ck_assert_double_eq(d->cause.turn_deg, faults[_i].turn_deg);
    ck_assert(d->cause.mirrored == faults[_i].mirrored);
    ck_assert(!o.result->only_axes_differ);
    release(o);
}

static const model equal_pairs[][2] = {
    {{0}, {.split = true}},
    {{0}, {.animation = "Renamed"}},
    {{0}, {.nudge = 1e-4F}},
    {{0}, {.eye = "\"scale\":[5,5,5],"}},
    {{.hand_name = ""}, {.hand_name = "#7"}},
    {{.interpolation = "STEP"}, {.interpolation = "STEP", .delay = 1.2e-7F}},
};

TEST_LOOP(the_same_scene_in_another_form_is_equal, 0, 2 * COUNT_OF(equal_pairs))
{
    const model *pair = equal_pairs[_i / 2];
    ck_assert_uint_eq(count_differences(build(&pair[_i % 2]), build(&pair[1 - _i % 2])), 0);
}

TEST(differences_between_keys_are_found)
{
    const model step = {.interpolation = "STEP"}, late = {.interpolation = "STEP", .delay = 1e-4F};
    ck_assert_uint_eq(count_differences(build(&(model){0}), build(&step)), 1);
    ck_assert_uint_eq(count_differences(build(&step), build(&late)), 1);
}

TEST(a_renamed_node_is_lone_on_both_sides)
{
    const outcome o = compare(build(&(model){0}), build(&(model){.hand_name = "Paw"}));
    ck_assert_uint_eq(o.result->difference_count, 2);
    for (int side = 0; side < 2; side++) {
        ck_assert_int_eq(o.result->differences[side]->kind, SWV_DIFFERENCE_LONE_NODE);
        ck_assert_int_eq(o.result->differences[side]->side, side);
    }
    release(o);
}

TEST(an_applied_scale_changes_only_axes)
{
    const outcome o = compare(build(&(model){.hand = "\"scale\":[100,100,100],"}),
                              build(&(model){.point_scale = {100, 100, 100}}));
    ck_assert_uint_eq(o.result->difference_count, 1);
    ck_assert(o.result->only_axes_differ);
    release(o);
}

#define GLTF(nodes)                                                                                \
    "{\"asset\":{\"version\":\"2.0\"},\"cameras\":[{\"type\":\"perspective\",\"perspective\":"     \
    "{\"yfov\":1,\"znear\":1}}],\"nodes\":[" nodes "]}"
#define AT(name, xyz) "{\"name\":\"" name "\",\"translation\":[" xyz "]}"
#define FBX(objects, links)                                                                        \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n" objects   \
    "}\nConnections: {\n" links "}\n"
#define MODEL(id, name, type, property, xyz)                                                       \
    "Model: " id ", \"Model::" name "\", \"" type "\" {\nProperties70: {\nP: \"" property          \
    "\", \"\", \"\", \"A\"," xyz "\n}\n}\n"

TEST(namesakes_are_paired_by_position)
{
    ck_assert_uint_eq(count_differences(load(GLTF(AT("a", "1,0,0") "," AT("a", "2,0,0"))),
                                        load(GLTF(AT("a", "2,0,0") "," AT("a", "1,0,0")))),
                      0);
}

TEST(the_namesake_that_is_missing_is_the_one_named)
{
    const outcome o =
        compare(load(GLTF(AT("a", "1,0,0") "," AT("a", "2,0,0"))), load(GLTF(AT("a", "2,0,0"))));
    ck_assert_uint_eq(o.result->difference_count, 1);
    ck_assert_int_eq(o.result->differences[0]->nodes[0], 0);
    release(o);
}

#define OVER(name, child) "{\"name\":\"" name "\",\"children\":[" child "]},"

TEST(nodes_are_paired_through_wrappers)
{
    static const char bare[] = GLTF(AT("a", "1,0,0") "," AT("b", "2,0,0"));
    static const char wrapped[] =
        GLTF(OVER("RootNode", "1,3") OVER("Pivot", "2") AT("a", "1,0,0") "," AT("b", "2,0,0"));
    static const char rooted[] =
        GLTF(OVER("SkinRoot", "1,2") AT("a", "1,0,0") "," AT("b", "3,0,0"));
    ck_assert_uint_eq(count_differences(load(bare), load(wrapped)), 0);
    ck_assert_uint_eq(count_differences(load(wrapped), load(bare)), 0);
    const outcome o = compare(load(wrapped), load(rooted));
    ck_assert_uint_eq(o.result->difference_count, 1);
    ck_assert_str_eq(swv_scene_node_name(o.scenes[0], (size_t)o.result->differences[0]->nodes[0]),
                     "b");
    release(o);
}

TEST(a_renamed_group_is_no_wrapper)
{
    ck_assert_uint_eq(count_differences(load(GLTF(OVER("Old", "1") AT("a", "1,0,0"))),
                                        load(GLTF(OVER("New", "1") AT("a", "1,0,0")))),
                      2);
}

TEST(units_are_converted_and_names_repaired)
{
    static const char fbx[] =
        FBX(MODEL("1", "caf\xE9", "Null", "Lcl Translation", "100,200,0"), "");
    ck_assert_uint_eq(count_differences(load(fbx), load(GLTF(AT("caf\\uFFFD", "1,2,0")))), 0);
    ck_assert_uint_eq(count_differences(load(fbx), load(GLTF(AT("caf%E9", "1,2,0")))), 0);
    const outcome o = compare(load(fbx), load(GLTF(AT("caf\\uFFFD", "100,200,0"))));
    ck_assert_double_eq(o.result->differences[0]->cause.unit_factor, 100);
    release(o);
}

TEST(a_camera_is_compared_by_its_aim_and_its_child_by_pose)
{
    static const char fbx[] = FBX(MODEL("1", "Eye", "Camera", "Lcl Rotation", "0,0,30")
                                      MODEL("2", "Lens", "Null", "Lcl Translation", "200,0,0"),
                                  "C: \"OO\",2,1\n");
    static const char turned[] =
        GLTF("{\"name\":\"Eye\",\"camera\":0,\"children\":[1],"
             "\"rotation\":[0.183012702,-0.683012702,0.183012702,0.683012702]},{\"name\":\"Lens\","
             "\"translation\":[0,0,-2],\"rotation\":[0,0.707106781,0,0.707106781]}");
    static const char copied[] =
        GLTF("{\"name\":\"Eye\",\"camera\":0,\"children\":[1],"
             "\"rotation\":[0,0,0.258819045,0.965925826]}," AT("Lens", "2,0,0"));
    ck_assert_uint_eq(count_differences(load(fbx), load(turned)), 0);
    ck_assert_uint_eq(count_differences(load(turned), load(fbx)), 0);
    ck_assert_uint_eq(count_differences(load(fbx), load(copied)), 1);
}

static double size_of(swv_scene *scene)
{
    double size = 0;
    ck_assert_int_eq(swv_scene_size(&size, scene, NULL), SWV_OK);
    swv_scene_free(scene);
    return size;
}

TEST(a_size_spans_what_is_used_and_is_never_zero)
{
    ck_assert_double_eq_tol(size_of(build(&(model){.split = true})), sqrt(14), 1e-12);
    ck_assert_double_eq(size_of(load(GLTF(AT("a", "3,4,0")))), 5);
    ck_assert_double_eq(size_of(load(GLTF(AT("a", "0,0,0")))), 1);
    ck_assert_double_eq(size_of(load(FBX("", ""))), 100);
}

static bool refuse(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    return done > total;
}

TEST(a_comparison_refuses_bad_options_and_can_be_cancelled)
{
    swv_scene *scene = build(&(model){0});
    swv_comparison *result = NULL;
    const swv_compare_options negative = {.tolerance = -1}, cancel = {.progress.report = refuse};
    ck_assert_int_eq(swv_scene_compare(&result, scene, NULL, NULL, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_scene_compare(&result, scene, scene, &negative, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_scene_compare(&result, scene, scene, &cancel, NULL), SWV_ERR_CANCELLED);
    ck_assert_ptr_null(result);
    swv_scene_free(scene);
}
