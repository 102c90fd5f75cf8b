/* Curves, layers, stacks and takes in small FBX files with values worked out by hand. */
#include <string.h>

#include "animation_fixture.h"
#include "scene/scene.h"

// clang-format off
#define MOVED_BY(curve) \
    ANIMATED(P("Lcl Translation", "9,9,9"), CURVE_NODE(12, P("d|Y", "5")) CURVE(13, curve), \
             OO(12, 11) OP(12, 1, "Lcl Translation") OP(13, 12, "d|X"))
#define THREE_KEYS KEYS("0," AT_1S "," AT_3S, "0,2,8")
#define ALL_KEYS(flags, data) MOVED_BY(THREE_KEYS RUNS(flags, data, "3"))
#define TAKE(count, keys) \
    "FBXHeaderExtension: { FBXVersion: 6100 }\nObjects: { Model: \"Model::A\", \"Null\" {} }\n" \
    "Connections: {}\nTakes: { Take: \"Walk\" { LocalTime: 0," AT_1S "\n" \
    "Model: \"Model::A\" { Channel: \"Transform\" { Channel: \"T\" {\n" \
    "Channel: \"X\" { KeyCount: " #count "\nKey: " keys "\n}\n" \
    "Channel: \"Y\" { Default: 5 } } } } } }\n"
#define TAKE_KEYS(kind) TAKE(3, "0,0," kind "," AT_1S ",2," kind "," AT_3S ",8," kind)
#define RULE(side, type, cycles) \
    side "-Extrapolation: { Type: " type "\nRepetition: " #cycles " }\n"
#define EXTENDED(type, cycles) \
    MOVED_BY(THREE_KEYS RUNS("4", "0,0,0,0", "3") RULE("Pre", type, cycles) RULE("Post", type, cycles))
/* A second layer, 21, holds (y, 0, 0) over the first one's (x, 0, 0). */
#define LAYERED(property, x, y, list, objects, links) \
    ANIMATED("", CURVE_NODE(12, P("d|X", x)) ANIMATION_LAYER(21, list) CURVE_NODE(22, P("d|X", y)) objects, \
             OO(21, 10) OO(12, 11) OO(22, 21) OP(12, 1, property) OP(22, 1, property) links)
#define HALF_LAYER(property, x, y, list) LAYERED(property, x, y, P("Weight", "50") list, "", "")
// clang-format on

/* The bits of the floats 4 and -4. */
#define SLOPES "1082130432,-1065353216"

/* Halfway along a segment of length h, with slopes m and n and both weights w, a cubic is
 * 3 w h (m - n) / 8 above the chord. FBX's default weight, 0.333333, sets the tolerance. */
static const struct {
    const char *text;
    double at_half, at_two;
} segments[] = {
    {ALL_KEYS("2", "0,0,0,0"), 0, 2},                       /* constant */
    {ALL_KEYS("258", "0,0,0,0"), 2, 8},                     /* constant, next */
    {ALL_KEYS("4", "0,0,0,0"), 1, 5},                       /* linear */
    {ALL_KEYS("1032", SLOPES ",0,0"), 2, 7},                /* user */
    {ALL_KEYS("50332680", SLOPES ",327685000,0"), 2.5, 8},  /* weights of 0.5 */
    {ALL_KEYS("264", "0,0,0,0"), 0.9375, 4.875},            /* auto: 2, 2.5, 3 */
    {ALL_KEYS("8456", "0,0,0,0"), 11.0 / 12, 59.0 / 12},    /* time-independent: 8/3 */
    {ALL_KEYS("24840", "0,0,0,0"), 2.0 / 3, 17.0 / 3},      /* progressive: flat ends */
    {ALL_KEYS("520", "1056964608,0,0,0"), 0.96875, 4.9375}, /* tension 0.5: 1, 1.25, 1.5 */
    {MOVED_BY(THREE_KEYS RUNS("2,4", "0,0,0,0,0,0,0,0", "1,2")), 0, 5},
    {MOVED_BY(KEYS("0," AT_1S "," AT_3S, "0,2,2") RUNS("12552", "0,0,0,0", "3")), 1.25, 2},
    {TAKE_KEYS("C,s"), 0, 2},
    {TAKE_KEYS("C,n"), 2, 8},
    {TAKE_KEYS("L"), 1, 5},
    {TAKE_KEYS("U,s,4,-4,n"), 2, 7},
    {TAKE_KEYS("U,b,4,-4,a,0.5,0.5"), 2.5, 8},
    {TAKE_KEYS("U,a,n"), 2.0 / 3, 17.0 / 3},
};

TEST_LOOP(each_kind_of_key_gives_its_segment, 0, COUNT_OF(segments))
{
    swv_scene *scene = load_text(segments[_i].text);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    ck_assert_double_eq_tol(play(scene, 0, 0.5).m[12], segments[_i].at_half, 1e-5);
    ck_assert_double_eq_tol(play(scene, 0, 2).m[12], segments[_i].at_two, 1e-5);
    ck_assert_double_eq(play(scene, 0, 1).m[12], 2);
    ck_assert_double_eq(play(scene, 0, 1).m[13], 5);
    swv_scene_free(scene);
}

static const struct {
    const char *text;
    double before, after, much_later; /* at -0.5, 3.5 and 7 seconds */
} extrapolations[] = {
    {EXTENDED("C", -1), 0, 8, 8},     {EXTENDED("K", -1), -1, 9.5, 20},
    {EXTENDED("R", -1), 6.5, 1, 2},   {EXTENDED("M", -1), 1, 6.5, 2},
    {EXTENDED("A", -1), -1.5, 9, 18}, {EXTENDED("A", 1), -1.5, 9, 16},
    {EXTENDED("R", 0), 0, 8, 8},
};

TEST_LOOP(curves_extrapolate_by_their_rule, 0, COUNT_OF(extrapolations))
{
    swv_scene *scene = load_text(extrapolations[_i].text);
    ck_assert_double_eq_tol(play(scene, 0, -0.5).m[12], extrapolations[_i].before, 1e-13);
    ck_assert_double_eq_tol(play(scene, 0, 3.5).m[12], extrapolations[_i].after, 1e-13);
    ck_assert_double_eq_tol(play(scene, 0, 7).m[12], extrapolations[_i].much_later, 1e-13);
    swv_scene_free(scene);
}

static const struct {
    const char *text;
    size_t entry; /* of the matrix, at 0.25 seconds */
    double value;
} layers[] = {
    {HALF_LAYER("Lcl Translation", "2", "16", ""), 12, 10},
    {HALF_LAYER("Lcl Translation", "2", "16", P("BlendMode", "1")), 12, 16},
    {HALF_LAYER("Lcl Translation", "2", "16", P("BlendMode", "2")), 12, 9},
    {HALF_LAYER("Lcl Scaling", "2", "16", ""), 0, 8},
    {HALF_LAYER("Lcl Scaling", "2", "16", P("ScaleAccumulationMode", "1")), 0, 10},
    /* The sine of 60 - 30 degrees, by the short arc, and of 60 + 150. */
    {HALF_LAYER("Lcl Rotation", "60", "300", ""), 6, 0.5},
    {HALF_LAYER("Lcl Rotation", "60", "300", P("RotationAccumulationMode", "1")), 6, -0.5},
    {LAYERED("Lcl Translation", "2", "16", "", CURVE_NODE(23, "") CURVE(24, RAMP("100")),
             OO(23, 21) OP(23, 21, "Weight") OP(24, 23, "d|Weight")),
     12, 6},
};

TEST_LOOP(layers_blend_by_their_mode_and_weight, 0, COUNT_OF(layers))
{
    swv_scene *scene = load_text(layers[_i].text);
    ck_assert_double_eq_tol(play(scene, 0, 0.25).m[layers[_i].entry], layers[_i].value, 1e-13);
    swv_scene_free(scene);
}

// clang-format off
#define MUTE P("Mute", "1")
#define SOLO P("Solo", "1")
#define MAYA "SceneInfo: {\n" PROPERTIES(P("LastSaved|ApplicationName", "\"Maya\"")) "}\n"
#define HOLDING(layer, node, x, list) ANIMATION_LAYER(layer, list) CURVE_NODE(node, P("d|X", x))
#define STACKED(layer, node) OO(layer, 10) OO(node, layer) OP(node, 1, "Lcl Translation")
/* The stored x is 1, the base sets 20, and two more layers add 300 and 4000. */
#define SWITCHED(header, base, second, third) \
    "FBXHeaderExtension: { FBXVersion: 7400\n" header "}\nObjects: {\n" \
    OBJECT("Model", 1, "A", "Null", PROPERTIES(P("Lcl Translation", "1,0,0"))) STACK(10, "Walk", "") \
    HOLDING(11, 12, "20", base) HOLDING(21, 22, "300", second) HOLDING(31, 32, "4000", third) \
    "}\nConnections: {\n" STACKED(11, 12) STACKED(21, 22) STACKED(31, 32) "}\n"
// clang-format on

static const struct {
    const char *text;
    double x;
} switches[] = {
    {SWITCHED("", "", P("Mute", "0") P("Solo", "0"), ""), 4320},
    {SWITCHED("", "", MUTE, ""), 4020},
    {SWITCHED("", MUTE, "", ""), 4301},
    {SWITCHED("", MUTE, MUTE, MUTE), 1},
    {SWITCHED("", SOLO, "", ""), 20},
    {SWITCHED("", "", SOLO, ""), 301},
    {SWITCHED("", "", SOLO P("Weight", "50"), SOLO), 4151},
    {SWITCHED("", "", SOLO P("BlendMode", "1"), ""), 300},
    {SWITCHED("", "", SOLO MUTE, ""), 4020},
    {SWITCHED(MAYA, "", SOLO, ""), 320},
    {SWITCHED(MAYA, MUTE, SOLO, ""), 301},
};

TEST_LOOP(muted_and_solo_layers_are_honoured, 0, COUNT_OF(switches))
{
    swv_scene *scene = load_text(switches[_i].text);
    ck_assert_double_eq(play(scene, 0, 0).m[12], switches[_i].x);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    ck_assert(!scene->animations.lost_curves);
    swv_scene_free(scene);
}

TEST(each_stack_has_its_own_curves_and_range)
{
    // clang-format off
    swv_scene *scene = load_text(ANIMATED(P("Lcl Translation", "9,9,9"),
        STACK(20, "Run", P("LocalStart", AT_1S) P("LocalStop", AT_3S)) ANIMATION_LAYER(21, "")
        CURVE_NODE(22, "") CURVE(23, RAMP("4")),
        OO(21, 20) OO(22, 21) OP(22, 1, "Lcl Translation") OP(23, 22, "d|Z")));
    // clang-format on
    const swv_animation *run = swv_scene_find_animation(scene, "Run");
    ck_assert_uint_eq(swv_scene_animation_count(scene), 2);
    ck_assert_double_eq(swv_animation_start(run), 1);
    ck_assert_double_eq(swv_animation_end(run), 3);
    ck_assert_double_eq(play(scene, 0, 0.5).m[14], 9);
    ck_assert_double_eq(play(scene, 1, 0.5).m[14], 2);
    ck_assert_double_eq(play(scene, 1, 0.5).m[12], 9);
    swv_scene_free(scene);
}

TEST_LOOP(unsorted_keys_are_dropped_with_a_warning, 0, 2)
{
    swv_scene *scene =
        load_text(_i ? TAKE(3, "0,0,L," AT_3S ",6,L," AT_1S ",50,L")
                     : MOVED_BY(KEYS("0," AT_3S "," AT_1S, "0,6,50") RUNS("4", "0,0,0,0", "3")));
    ck_assert_uint_eq(swv_scene_warning_count(scene), 1);
    ck_assert_ptr_nonnull(
        strstr(swv_scene_warning_at(scene, 0), "Lcl Translation of \"A\" has unsorted keys"));
    ck_assert_double_eq_tol(play(scene, 0, 1).m[12], 2, 1e-13);
    ck_assert(scene->animations.lost_curves);
    swv_scene_free(scene);
}

// clang-format off
#define BAD_LAYER(list) \
    ANIMATED(P("Lcl Translation", "9,9,9"), CURVE_NODE(12, P("d|X", "2") P("d|Y", "5")) \
             ANIMATION_LAYER(21, list) CURVE_NODE(22, P("d|X", "7") P("d|Y", "0")) CURVE(23, RAMP("inf")), \
             OO(21, 10) OO(12, 11) OO(22, 21) OP(12, 1, "Lcl Translation") \
             OP(22, 1, "Lcl Translation") OP(23, 22, "d|X"))
#define CURVE_NODE_ALONE(list) \
    ANIMATED(P("Lcl Translation", "9,9,9"), CURVE_NODE(12, list), OO(12, 11) OP(12, 1, "Lcl Translation"))
// clang-format on

/* Each has a bad curve for x. */
static const struct {
    const char *text, *cause;
    double x, y;
} faults[] = {
    {MOVED_BY(KEYS("0,1", "0") RUNS("4", "0,0,0,0", "2")), "KeyTime and", 9, 5},
    {MOVED_BY(THREE_KEYS RUNS("4", "0,0,0", "3")), "the lengths of", 9, 5},
    {MOVED_BY(THREE_KEYS RUNS("4", "0,0,0,0", "1,2")), "the lengths of", 9, 5},
    {MOVED_BY(THREE_KEYS RUNS("4", "0,0,0,0", "-3")), "KeyAttrRefCount", 9, 5},
    {MOVED_BY(RAMP("nan")), "a time, value or slope", 9, 5},
    {MOVED_BY(KEYS("0,nan", "0,1") RUNS("4", "0,0,0,0", "2")), "item 1 is not an integer", 9, 5},
    {MOVED_BY(KEYS("*3 { a: 0,1 }", "0,1") RUNS("4", "0,0,0,0", "2")), "states 3 items", 9, 5},
    {CURVE_NODE_ALONE(P("d|X", "nan") P("d|Y", "5")), "d|X is not finite", 9, 5},
    {CURVE_NODE_ALONE(P("d|X", "2,5") P("d|Y", "5")), "too many numbers", 9, 5},
    {BAD_LAYER(""), "a time, value or slope", 2, 5},
    {BAD_LAYER(P("BlendMode", "1")), "a time, value or slope", 9, 0},
    {TAKE(2, "0,0.000000,L"), "Key does not hold", 0, 5},
    {TAKE(1, "0,7,L,1,1,L"), "Key does not hold", 0, 5},
    {TAKE(4000000000, "0,7,L"), "Key does not hold", 0, 5},
    {TAKE(1, "0,nan,L"), "a time, value or slope", 0, 5},
    {TAKE(0, "\nDefault: nan"), "Default is not", 0, 5},
    {TAKE_KEYS("Q"), "Key does not hold", 0, 5},
};

TEST_LOOP(a_bad_curve_costs_only_itself, 0, COUNT_OF(faults))
{
    swv_scene *scene = load_text(faults[_i].text);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 1);
    const char *warning = swv_scene_warning_at(scene, 0);
    ck_assert_msg(strncmp(warning, "line ", 5) == 0 &&
                      strstr(warning, "Lcl Translation of \"A\" is ignored: ") &&
                      strstr(warning, faults[_i].cause),
                  "%s", warning);
    ck_assert_double_eq(play(scene, 0, 0.5).m[12], faults[_i].x);
    ck_assert_double_eq(play(scene, 0, 0.5).m[13], faults[_i].y);
    ck_assert(scene->animations.lost_curves);
    swv_scene_free(scene);
}

TEST_LOOP(a_bad_curve_is_not_met_if_animation_is_skipped, 0, COUNT_OF(faults))
{
    const char *text = faults[_i].text;
    const swv_load_options options = {.flags = SWV_LOAD_SKIP_ANIMATION};
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, text, strlen(text), &options, NULL), SWV_OK);
    ck_assert_uint_eq(swv_scene_animation_count(scene) + swv_scene_warning_count(scene), 0);
    swv_scene_free(scene);
}

TEST(a_bad_weight_curve_leaves_the_layer_its_own_weight)
{
    swv_scene *scene = load_text(LAYERED("Lcl Translation", "2", "16", P("Weight", "50"),
                                         CURVE_NODE(23, "") CURVE(24, RAMP("nan")),
                                         OO(23, 21) OP(23, 21, "Weight") OP(24, 23, "d|Weight")));
    ck_assert_uint_eq(swv_scene_warning_count(scene), 1);
    ck_assert_double_eq(play(scene, 0, 0.25).m[12], 10);
    swv_scene_free(scene);
}

TEST(a_shared_bad_curve_is_counted_for_each_node)
{
    swv_scene *scene = load_text(
        ANIMATED("", OBJECT("Model", 2, "B", "Null", "") CURVE_NODE(12, "") CURVE(13, RAMP("nan")),
                 OO(12, 11) OP(12, 1, "Lcl Scaling") OP(12, 2, "Lcl Scaling") OP(13, 12, "d|X")));
    ck_assert_uint_eq(swv_scene_warning_count(scene), 1);
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0), "(and 1 more like it)"));
    ck_assert_double_eq(play(scene, 0, 0.25).m[0], 1);
    swv_scene_free(scene);
}

TEST(a_null_animation_has_an_empty_name_and_range)
{
    ck_assert_str_eq(swv_animation_name(NULL), "");
    ck_assert_double_eq(swv_animation_start(NULL), 0);
    ck_assert_double_eq(swv_animation_end(NULL), 0);
    ck_assert(!swv_animation_drives_node(NULL, 0));
}
