/* glTF animation on hand-written files, against values worked out from the specification. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fixture.h"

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
#define SAMPLER(input, output, how)                                                                \
    "{'input':" #input ",'output':" #output ",'interpolation':'" #how "'}"
#define ANIMATION(channels, samplers) "{'channels':[" channels "],'samplers':[" samplers "]}"

/* The child comes first in the file, so the scene numbers the nodes the other way round. */
static const char VERSION_2[] =
    "'asset':{'version':'2.0'},"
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
    for (int step = 0; step <= 50; step++) {
        const double time = 1 + step / 25.0;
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
    ck_assert_uint_eq(swv_scene_warning_count(scene), 3);
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0), "animations[0].channels[2]"));
    check_origin(scene, "#0", 2, "#2", (swv_vec3_d){1, 2, 3});
    check_origin(scene, "#0", 2, "#0", (swv_vec3_d){1, 0, 0});
    swv_scene_free(scene);
}

static const struct {
    const char *animation, *message;
    swv_status status;
} FAULTS[] = {
    {ANIMATION(CHANNEL(0, 0, scale), SAMPLER(4, 1, LINEAR)), "samplers[0].input: key 1",
     SWV_ERR_FORMAT},
    {ANIMATION(CHANNEL(0, 0, scale), SAMPLER(5, 1, LINEAR)), "accessors[5]", SWV_ERR_NOT_FINITE},
    {ANIMATION(CHANNEL(0, 0, scale), SAMPLER(0, 6, LINEAR)), "samplers[0].output", SWV_ERR_FORMAT},
    {ANIMATION(CHANNEL(0, 0, scale), SAMPLER(0, 2, LINEAR)), "samplers[0].output", SWV_ERR_FORMAT},
    {ANIMATION(CHANNEL(0, 0, scale), SAMPLER(0, 1, CUBICSPLINE)), "expected 3 for", SWV_ERR_FORMAT},
    {ANIMATION(CHANNEL(0, 0, weights), SAMPLER(0, 3, STEP)), "expected 2 for", SWV_ERR_FORMAT},
    {ANIMATION(CHANNEL(0, 0, scale), SAMPLER(0, 1, SMOOTH)), "interpolation", SWV_ERR_FORMAT},
    {ANIMATION(CHANNEL(0, 0, scale), SAMPLER(9, 1, STEP)), "samplers[0].input", SWV_ERR_INDEX},
    {ANIMATION(CHANNEL(1, 0, scale), SAMPLER(0, 1, STEP)), "channels[0].sampler", SWV_ERR_INDEX},
    {ANIMATION(CHANNEL(0, 9, scale), SAMPLER(0, 1, STEP)), "target.node", SWV_ERR_INDEX},
    {ANIMATION("{'sampler':0}", SAMPLER(0, 1, STEP)), "channels[0].target", SWV_ERR_FORMAT},
};

TEST_LOOP(gltf_animation_faults_name_their_path, 0, COUNT_OF(FAULTS))
{
    char text[TEXT_SIZE];
    spell(text, VERSION_2, FAULTS[_i].animation, "],'buffers':[" BUFFER "]");
    check_refused(text, strlen(text), NULL, FAULTS[_i].status, FAULTS[_i].message);
    swv_scene_free(load_with(FAULTS[_i].animation, SWV_LOAD_SKIP_ANIMATION));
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

TEST(gltf_1_samplers_go_through_parameters)
{
    char text[TEXT_SIZE];
    spell(text,
          "'asset':{'version':'1.0'},'nodes':{'box':{}},"
          "'bufferViews':{'v':{'buffer':'b','byteOffset':0,'byteLength':128}},'accessors':{"
          "'t':{'bufferView':'v','byteOffset':0,'componentType':5126,'count':2,'type':'SCALAR'},"
          "'p':{'bufferView':'v','byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'}},",
          "'animations':{'slide':{'parameters':{'TIME':'t','t':'p'},"
          "'channels':[{'sampler':'s','target':{'id':'box','path':'translation'}}],"
          "'samplers':{'s':{'input':'TIME','output':'t'}}}},",
          "'buffers':{'b':" BUFFER "}");
    swv_scene *scene = load_text(text);
    check_origin(scene, "slide", 2, "box", (swv_vec3_d){1, 2, 3});
    swv_scene_free(scene);
}
