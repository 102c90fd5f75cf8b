/* glTF animation on hand-written files, against values worked out from the specification. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fixture.h"
#include "scene/scene.h"

enum { TEXT_SIZE = 8192 };

/* Floats, of which each accessor below takes a run. */
static const float NUMBERS[] = {1, 3,                      /* times */
                                0, 0,  0, 2, 4, 6,         /* vectors */
                                0, 0,  0, 1, 0, 0, -1, -1, /* no turn, and a quarter about z */
                                9, 9,  0, 1, 1, 0, 2,  0,  1, 0, 9, 9, /* two cubic weights */
                                3, 1,                                  /* falling times */
                                1, NAN};

#define ACCESSOR(offset, count, type)                                                              \
    "{'bufferView':0,'componentType':5126,'byteOffset':" #offset ",'count':" #count                \
    ",'type':'" #type "'}"
#define ACCESSORS                                                                                  \
    ACCESSOR(0, 2, SCALAR)                                                                         \
    "," ACCESSOR(8, 2, VEC3) "," ACCESSOR(32, 2, VEC4) "," ACCESSOR(64, 12, SCALAR) "," ACCESSOR(  \
        112, 2, SCALAR) "," ACCESSOR(120, 2, SCALAR) "," ACCESSOR(8, 3, VEC3)
#define CHANNEL(sampler, node, path)                                                               \
    "{'sampler':" #sampler ",'target':{'node':" #node ",'path':'" #path "'}}"
#define POINTER(sampler, pointer)                                                                  \
    "{'sampler':" #sampler ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"    \
    "{'pointer':'" pointer "'}}}}"
#define SAMPLER(input, output, how)                                                                \
    "{'input':" #input ",'output':" #output ",'interpolation':'" #how "'}"
#define ANIMATION(channels, samplers) "{'channels':[" channels "],'samplers':[" samplers "]}"

/* The child comes first in the file, so the scene numbers the nodes the other way round. */
static const char VERSION_2[] =
    "'asset':{'version':'2.0'},'extensionsRequired':['KHR_animation_pointer'],"
    "'nodes':[{'mesh':0,'translation':[1,0,0]},{'children':[0],'mesh':0},"
    "{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,5,0,0,1]}],"
    "'meshes':[{'weights':[0.25,0.5],'primitives':[{'attributes':{'POSITION':6},"
    "'targets':[{'POSITION':6},{'POSITION':6}]}]}],"
    "'bufferViews':[{'buffer':0,'byteLength':128}],'accessors':[" ACCESSORS "],'animations':[";

/* Joins the parts, with " for ', and with the numbers in base64 for @. */
static void spell(char *out, const char *head, const char *body, const char *tail)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char bytes[sizeof NUMBERS + 1] = {0};
    memcpy(bytes, NUMBERS, sizeof NUMBERS);
    char pattern[TEXT_SIZE];
    snprintf(pattern, sizeof pattern, "{%s%s%s}", head, body, tail);
    for (const char *c = pattern; *c; c++) {
        if (*c != '@') {
            *out++ = (char)(*c == '\'' ? '"' : *c);
            continue;
        }
        for (size_t i = 0; i < sizeof bytes; i += 3)
            for (int shift = 18; shift >= 0; shift -= 6)
                *out++ = DIGITS[(bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]) >> shift & 63];
    }
    *out = 0;
}

#define BUFFER "{'byteLength':129,'uri':'data:application/octet-stream;base64,@'}"

static swv_scene *load_with(const char *animations, uint32_t flags)
{
    char text[TEXT_SIZE];
    spell(text, VERSION_2, animations, "],'buffers':[" BUFFER "]");
    const swv_load_options options = {.flags = flags};
    swv_scene *scene = NULL;
    swv_error error = {0};
    ck_assert_msg(load_copy(&scene, text, strlen(text), &options, &error) == SWV_OK, "%s",
                  error.message);
    return scene;
}

static swv_pose *pose_at(const swv_scene *scene, const char *animation, double time)
{
    const swv_pose_options at = {.animation = swv_scene_find_animation(scene, animation),
                                 .time = time};
    swv_pose *pose = NULL;
    ck_assert_ptr_nonnull(at.animation);
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate_with(pose, &at, NULL), SWV_OK);
    return pose;
}

static void check_origin(const swv_scene *scene, const char *animation, double time,
                         const char *name, swv_vec3_d wanted)
{
    size_t node = 0;
    ck_assert_int_eq(swv_scene_find_node(&node, scene, name), SWV_OK);
    swv_pose *pose = pose_at(scene, animation, time);
    const double *m = swv_pose_world(pose)[node].m;
    ck_assert_double_eq_tol(m[12], wanted.x, 1e-14);
    ck_assert_double_eq_tol(m[13], wanted.y, 1e-14);
    ck_assert_double_eq_tol(m[14], wanted.z, 1e-14);
    swv_pose_free(pose);
}

TEST(gltf_channels_move_a_parent_and_hold_at_the_ends)
{
    swv_scene *scene = load_with(
        ANIMATION(
            CHANNEL(0, 1, translation) "," CHANNEL(1, 1, rotation),
            SAMPLER(0, 1, LINEAR) ",{'input':0,'output':2}") "," ANIMATION(CHANNEL(0, 1, scale),
                                                                           SAMPLER(0, 1, STEP)),
        0);
    const swv_animation *first = swv_scene_animation_at(scene, 0);
    ck_assert(swv_animation_start(first) == 1 && swv_animation_end(first) == 3);
    const double angle = acos(-1) / 8;
    check_origin(scene, "#0", 1.5, "#0", (swv_vec3_d){0.5 + cos(angle), 1 + sin(angle), 1.5});
    check_origin(scene, "#0", -7, "#0", (swv_vec3_d){1, 0, 0});
    check_origin(scene, "#0", 7, "#0", (swv_vec3_d){2, 5, 6});
    check_origin(scene, "#1", 2.999, "#0", (swv_vec3_d){0, 0, 0});
    check_origin(scene, "#1", 3, "#0", (swv_vec3_d){2, 0, 0});
    swv_scene_free(scene);
}

/* Over two seconds the first weight leaves 0 at slope 1 and reaches 1 at slope 2, and the second
 * goes from 1 to 0 with flat ends. */
static double cubic_weight(size_t target, double time)
{
    const double t = (time - 1) / 2, rise = t * t * (3 - 2 * t);
    return target == 0 ? rise + 2 * t * (1 - t) * (1 - t) - 4 * t * t * (1 - t) : 1 - rise;
}

TEST_LOOP(gltf_weights_play_and_bake_with_or_without_meshes, 0, 2)
{
    swv_scene *scene = load_with(ANIMATION(CHANNEL(0, 0, weights), SAMPLER(0, 3, CUBICSPLINE)),
                                 _i ? SWV_LOAD_SKIP_MESHES : 0);
    ck_assert_uint_eq(swv_scene_blend_channel_count(scene), 4);
    swv_baked_keys *keys = NULL;
    ck_assert_int_eq(
        swv_scene_bake_keys(&keys, scene, swv_scene_animation_at(scene, 0), NULL, NULL), SWV_OK);
    const size_t first = swv_baked_keys_weight(keys, 0)->count > 1 ? 0 : 2;
    for (int step = 0; step <= 60; step++) {
        const double time = 1 + step / 30.0;
        swv_pose *pose = pose_at(scene, "#0", time);
        for (size_t i = 0; i < 4; i++) {
            const double stored = i % 2 ? 0.5 : 0.25;
            const double wanted = i / 2 == first / 2 ? cubic_weight(i % 2, time) : stored;
            double baked = NAN;
            swv_track_evaluate_d(&baked, swv_baked_keys_weight(keys, i), time);
            ck_assert_double_eq_tol(swv_pose_blend_weights(pose)[i], wanted, 1e-14);
            ck_assert_double_eq_tol(baked, wanted, 1e-4);
        }
        swv_pose_free(pose);
    }
    swv_baked_keys_free(keys);
    swv_scene_free(scene);
}

TEST(gltf_a_sheared_matrix_bakes_with_a_residual)
{
    swv_scene *scene = load_with("", 0);
    swv_baked_keys *keys = NULL;
    ck_assert_int_eq(swv_scene_bake_keys(&keys, scene, NULL, NULL, NULL), SWV_OK);
    ck_assert(swv_baked_keys_node(keys, 2)->residual > 0.1);
    ck_assert(swv_baked_keys_node(keys, 1)->residual == 0);
    ck_assert(swv_baked_node_evaluate(swv_baked_keys_node(keys, 2), 0).translation.x == 5);
    swv_baked_keys_free(keys);
    swv_scene_free(scene);
}

TEST(gltf_odd_channels_are_skipped_or_warned_of)
{
    swv_scene *scene = load_with(
        ANIMATION(CHANNEL(0, 0, pointer) ",{'sampler':0,'target':{'path':'scale'}}," CHANNEL(
                      0, 2, weights) "," CHANNEL(0, 2, translation) "," CHANNEL(1, 2, translation),
                  SAMPLER(0, 1, LINEAR) "," SAMPLER(0, 1, STEP)),
        0);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 2);
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0), "animations[0].channels[2]"));
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0), "(and 1 more like it)"));
    check_origin(scene, "#0", 2, "#2", (swv_vec3_d){1, 2, 3});
    check_origin(scene, "#0", 2, "#0", (swv_vec3_d){1, 0, 0});
    swv_scene_free(scene);
}

/* The second channel, with sampler 0, is sound: it moves the parent, "#1". */
#define BESIDE_A_SOUND_ONE(channel, sampler)                                                       \
    ANIMATION(channel "," CHANNEL(0, 1, translation), SAMPLER(0, 1, LINEAR) "," sampler)
#define BAD_SAMPLER(path, input, output, how)                                                      \
    BESIDE_A_SOUND_ONE(CHANNEL(1, 0, path), SAMPLER(input, output, how))
#define BAD_CHANNEL(channel) BESIDE_A_SOUND_ONE(channel, SAMPLER(0, 1, STEP))

static const struct {
    const char *animation, *cause;
    bool names_node;
} FAULTS[] = {
    {BAD_SAMPLER(scale, 4, 1, LINEAR), "samplers[1].input: key 1", true},
    {BAD_SAMPLER(scale, 5, 1, LINEAR), "accessors[5]", true},
    {BAD_SAMPLER(scale, 0, 6, LINEAR), "samplers[1].output", true},
    {BAD_SAMPLER(scale, 0, 2, LINEAR), "samplers[1].output", true},
    {BAD_SAMPLER(scale, 0, 1, CUBICSPLINE), "expected 3 for", true},
    {BAD_SAMPLER(weights, 0, 3, STEP), "expected 2 for", true},
    {BAD_SAMPLER(scale, 0, 1, SMOOTH), "interpolation", true},
    {BAD_SAMPLER(scale, 9, 1, STEP), "samplers[1].input", true},
    {BAD_CHANNEL(CHANNEL(2, 0, scale)), "channels[0].sampler", true},
    {BAD_CHANNEL(CHANNEL(0, 9, scale)), "target.node", false},
    {BAD_CHANNEL("{'sampler':0}"), "channels[0].target", false},
    {BAD_CHANNEL("7"), "expected an object", false},
    {BAD_CHANNEL(POINTER(0, "/nodes/3/scale")), "names no node", false},
    {BAD_CHANNEL(POINTER(0, "/nodes/18446744073709551616/scale")), "names no node", false},
    {BAD_CHANNEL(POINTER(0, "/nodes/0/matrix")), "cannot be animated", true},
    {BAD_CHANNEL(POINTER(0, "/nodes/0/scale/1")), "cannot be animated", true},
    {BAD_CHANNEL(POINTER(0, "/nodes/0/weights/")), "cannot be animated", true},
    {BAD_CHANNEL(POINTER(0, "/nodes/0/weights/2")), "no such morph target", true},
};

TEST_LOOP(gltf_a_bad_channel_costs_only_itself, 0, COUNT_OF(FAULTS))
{
    swv_scene *scene = load_with(FAULTS[_i].animation, 0);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 1);
    const char *warning = swv_scene_warning_at(scene, 0);
    ck_assert_msg(strstr(warning, "animations[0].channels[0]: the channel ") == warning &&
                      strstr(warning, FAULTS[_i].cause) &&
                      (strstr(warning, "of \"#0\"") != NULL) == FAULTS[_i].names_node,
                  "%s", warning);
    check_origin(scene, "#0", 2, "#0", (swv_vec3_d){2, 2, 3});
    const swv_animation *animation = swv_scene_animation_at(scene, 0);
    ck_assert_uint_eq(animation->node_count + animation->blend_channel_count, 1);
    ck_assert(animation->plain_track_count == 1 && animation->plain_tracks->origin.number == 2);
    ck_assert(scene->animations.lost_curves);
    swv_scene_free(scene);
}

/* More of them than a scene keeps warnings for, and then a sound one for the same target. */
TEST(gltf_a_bad_accessor_is_bad_for_each_channel_and_takes_no_target)
{
    char animation[TEXT_SIZE] = "{'channels':[";
    size_t size = strlen(animation);
    for (int i = 0; i < 70; i++)
        size += (size_t)sprintf(animation + size, CHANNEL(0, 0, translation) ",");
    sprintf(animation + size, CHANNEL(1, 0, translation) "],'samplers':[" SAMPLER(
                                  5, 1, STEP) "," SAMPLER(0, 1, LINEAR) "]}");
    swv_scene *scene = load_with(animation, 0);
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0), "(and 69 more like it)"));
    check_origin(scene, "#0", 2, "#0", (swv_vec3_d){1, 2, 3});
    swv_scene_free(scene);
}

static const refusal BUFFERS[] = {
    {"],'buffers':[{'byteLength':129,'uri':'data:;base64,!!!!'}]", SWV_ERR_FORMAT, "buffers[0]"},
    {"],'buffers':[{'byteLength':129,'uri':'absent.bin'}]", SWV_ERR_IO, "absent.bin"},
};

TEST_LOOP(gltf_a_buffer_that_cannot_be_loaded_is_still_an_error, 0, COUNT_OF(BUFFERS))
{
    char text[TEXT_SIZE];
    spell(text, VERSION_2, ANIMATION(CHANNEL(0, 0, scale), SAMPLER(0, 1, STEP)), BUFFERS[_i].text);
    check_refused(text, strlen(text), NULL, BUFFERS[_i].status, BUFFERS[_i].message);
}

TEST(gltf_pointers_move_a_node_as_its_channels_do)
{
    // clang-format off
    swv_scene *scene = load_with(
        ANIMATION(POINTER(0, "/nodes/1/translation") "," POINTER(1, "/nodes/1/rotation") ","
                  POINTER(0, "/nodes/1/scale") "," POINTER(0, "/materials/0/emissiveFactor") ","
                  POINTER(0, "/nodes/1/extras/glow"),
                  SAMPLER(0, 1, LINEAR) "," SAMPLER(0, 2, LINEAR)), 0);
    // clang-format on
    const double angle = acos(-1) / 8;
    check_origin(scene, "#0", 1.5, "#0",
                 (swv_vec3_d){0.5 + cos(angle) / 2, 1 + sin(angle) / 2, 1.5});
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    ck_assert(!scene->animations.lost_curves);
    swv_scene_free(scene);
}

/* At 1.5 s sampler 0 gives 1.5, sampler 1 gives 2.5, and sampler 2 the two cubic weights. */
#define WEIGHING(channels)                                                                         \
    ANIMATION(channels,                                                                            \
              SAMPLER(0, 0, LINEAR) "," SAMPLER(0, 4, LINEAR) "," SAMPLER(0, 3, CUBICSPLINE))
#define WEIGHT(sampler, rest) POINTER(sampler, "/nodes/0/weights" rest)

static const struct {
    const char *animation;
    double weights[2];
    size_t warnings;
} WEIGHTS[] = {
    {WEIGHING(WEIGHT(2, "")), {0.25, 0.84375}, 0},
    {WEIGHING(WEIGHT(0, "/1")), {0.25, 1.5}, 0},
    {WEIGHING(WEIGHT(0, "/0")), {1.5, 0.5}, 0},
    {WEIGHING(WEIGHT(0, "/1") "," WEIGHT(1, "/0")), {2.5, 1.5}, 0},
    {WEIGHING(WEIGHT(0, "/1") "," WEIGHT(1, "/1")), {0.25, 1.5}, 1},
    {WEIGHING(WEIGHT(0, "/1") "," CHANNEL(2, 0, weights)), {0.25, 1.5}, 1},
    {WEIGHING(CHANNEL(2, 0, weights) "," WEIGHT(0, "/1")), {0.25, 0.84375}, 1},
};

TEST_LOOP(gltf_pointers_set_all_weights_or_one, 0, COUNT_OF(WEIGHTS))
{
    swv_scene *scene = load_with(WEIGHTS[_i].animation, 0);
    ck_assert_uint_eq(swv_scene_warning_count(scene), WEIGHTS[_i].warnings);
    swv_pose *pose = pose_at(scene, "#0", 1.5);
    const double *weights = swv_pose_blend_weights(pose);
    for (size_t i = 0; i < 2; i++)
        ck_assert_double_eq_tol(weights[i], WEIGHTS[_i].weights[i], 1e-14);
    ck_assert(weights[2] == 0.25 && weights[3] == 0.5);
    swv_pose_free(pose);
    swv_scene_free(scene);
}

TEST(gltf_skipping_animation_needs_no_buffer)
{
    char text[TEXT_SIZE];
    spell(text, VERSION_2, ANIMATION(CHANNEL(0, 0, scale), SAMPLER(0, 1, STEP)),
          "],'buffers':[{'byteLength':129,'uri':'absent.bin'}]");
    const swv_load_options options = {.flags = SWV_LOAD_SKIP_ANIMATION | SWV_LOAD_SKIP_MESHES};
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, text, strlen(text), &options, NULL), SWV_OK);
    ck_assert_uint_eq(swv_scene_animation_count(scene), 0);
    swv_scene_free(scene);
}

static swv_scene *load_version_1(const char *animations)
{
    char text[TEXT_SIZE];
    spell(text,
          "'asset':{'version':'1.0'},'nodes':{'box':{'children':['lid']},'lid':{}},"
          "'bufferViews':{'v':{'buffer':'b','byteOffset':0,'byteLength':128}},'accessors':{"
          "'t':{'bufferView':'v','byteOffset':0,'componentType':5126,'count':2,'type':'SCALAR'},"
          "'p':{'bufferView':'v','byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'}},"
          "'animations':{",
          animations, "},'buffers':{'b':" BUFFER "}");
    return load_text(text);
}

/* A sampler's output is the parameter 't', not the accessor of that name. */
#define OLD(name, node, how)                                                                       \
    "'" #name "':{'parameters':{'TIME':'t','t':'p'},"                                              \
    "'channels':[{'sampler':'s','target':{'id':'" #node "','path':'translation'}}],"               \
    "'samplers':{'s':{'input':'TIME','output':'t','interpolation':'" #how "'}}}"

TEST(gltf_1_samplers_go_through_parameters)
{
    swv_scene *scene = load_version_1(OLD(slide, box, LINEAR));
    ck_assert_str_eq(swv_animation_name(swv_scene_animation_at(scene, 0)), "slide");
    check_origin(scene, "slide", 2, "box", (swv_vec3_d){1, 2, 3});
    swv_scene_free(scene);
}

TEST(gltf_1_animations_play_together_or_alone_by_name)
{
    swv_scene *scene = load_version_1(OLD(slide, box, LINEAR) ",'none':{}," OLD(lift, lid, LINEAR));
    ck_assert_uint_eq(swv_scene_animation_count(scene), 1);
    check_origin(scene, "all", 2, "lid", (swv_vec3_d){2, 4, 6});
    check_origin(scene, "lift", 2, "lid", (swv_vec3_d){1, 2, 3});
    check_origin(scene, "lift", 2, "box", (swv_vec3_d){0, 0, 0});
    swv_scene_free(scene);
}

TEST(gltf_1_animations_of_one_target_are_separate_takes)
{
    swv_scene *scene = load_version_1(OLD(slide, box, LINEAR) "," OLD(jump, box, STEP) "," OLD(
        lift, lid, LINEAR) "," OLD(pop, lid, STEP) "," OLD(last, lid, LINEAR));
    ck_assert_uint_eq(swv_scene_animation_count(scene), 3);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    check_origin(scene, "slide+1", 2, "lid", (swv_vec3_d){2, 4, 6});
    check_origin(scene, "jump+1", 2, "lid", (swv_vec3_d){0, 0, 0});
    check_origin(scene, "jump+1", 3, "lid", (swv_vec3_d){4, 8, 12});
    ck_assert_str_eq(swv_animation_name(swv_scene_animation_at(scene, 2)), "last");
    swv_scene_free(scene);
}
