/* Baked keys, played back by the test's own interpolation, against the scene's own poses at
 * the file's frames. */
#include <swivel/scene_mesh.h>
#include <swivel/swivel.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/frames.h"

#define SWV_REAL_BITS 64
#include "support/playback.h"

enum { PATH_SIZE = 4096, TIMES = 150 };

/* To a second in FBX. A key that a step follows holds for just its own tick. */
static const double TICKS = 46186158000;
static const swv_trs_tolerance WITHIN = {1e-3, 1e-4, 1e-4};

typedef struct baked_scene {
    const char *name;
    const swv_scene *scene;
    swv_baked_keys *keys;
    swv_pose *pose;
} baked_scene;

static ref_quat padded(swv_vec3_d v)
{
    return (ref_quat){v.x, v.y, v.z, 0};
}

static ref_vec3 column(ref_mat4 m, size_t index)
{
    return (ref_vec3){m.m[4 * index], m.m[4 * index + 1], m.m[4 * index + 2]};
}

/* The 3x3 part of parent^-1 * world, by Cramer's rule. False if the parent is all but flat. */
static bool plain_local(ref_vec3 local[3], ref_mat4 parent, ref_mat4 world)
{
    const ref_vec3 x = column(parent, 0), y = column(parent, 1), z = column(parent, 2);
    const long double volume = ref_vec3_dot(x, ref_vec3_cross(y, z));
    if (fabsl(volume) <= 1e-6L * ref_vec3_length(x) * ref_vec3_length(y) * ref_vec3_length(z))
        return false;
    for (size_t i = 0; i < 3; i++) {
        const ref_vec3 v = ref_vec3_scale(column(world, i), 1 / volume);
        local[i] =
            (ref_vec3){ref_vec3_dot(v, ref_vec3_cross(y, z)), ref_vec3_dot(v, ref_vec3_cross(z, x)),
                       ref_vec3_dot(v, ref_vec3_cross(x, y))};
    }
    return true;
}

static bool shears(const ref_vec3 local[3])
{
    bool found = false;
    for (size_t i = 0; i < 3; i++) {
        const ref_vec3 a = local[i], b = local[(i + 1) % 3];
        found |= fabsl(ref_vec3_dot(a, b)) > 1e-13L * ref_vec3_length(a) * ref_vec3_length(b);
    }
    return found;
}

static bool local_of(ref_vec3 local[3], const baked_scene *b, size_t node)
{
    const swv_mat4_d *world = swv_pose_world(b->pose);
    return plain_local(local, widen_mat4(world[swv_scene_node_parent(b->scene, node)]),
                       widen_mat4(world[node]));
}

static ref_mat4 played_matrix(const swv_baked_node *keys, double time)
{
    const ref_quat s = ref_play(&keys->scale, time);
    return ref_mat4_from_trs((ref_vec3){0, 0, 0}, ref_play(&keys->rotation, time),
                             (ref_vec3){s.x, s.y, s.z});
}

static void check_inheriting(const baked_scene *b, size_t node, double time)
{
    const swv_baked_node *keys = swv_baked_keys_node(b->keys, node);
    ref_vec3 local[3];
    if (keys->undefined || !local_of(local, b, node))
        return;
    const swv_baked_node *outer = swv_baked_keys_part(b->keys, node, SWV_BAKED_OUTER);
    const swv_baked_node *inner = swv_baked_keys_part(b->keys, node, SWV_BAKED_INNER);
    const ref_mat4 played =
        outer ? ref_mat4_mul(played_matrix(outer, time), played_matrix(inner, time))
              : played_matrix(keys, time);
    const long double size = ref_vec3_length((ref_vec3){
        ref_vec3_length(local[0]), ref_vec3_length(local[1]), ref_vec3_length(local[2])});
    for (size_t i = 0; i < 3; i++)
        REQUIRE(ref_vec3_distance(column(played, i), local[i]) <=
                    2 * (WITHIN.rotation * size + WITHIN.scale * fmaxl(1, size)),
                "%s: node %zu is off at %g", b->name, node, time);
}

static void check_node(const baked_scene *b, size_t node, double time)
{
    const swv_baked_node *keys = swv_baked_keys_node(b->keys, node);
    const swv_trs_d local = swv_pose_local(b->pose)[node];
    REQUIRE(ref_play_error(&keys->translation, time, padded(local.translation)) <=
                WITHIN.translation,
            "%s: node %zu is misplaced at %g", b->name, node, time);
    if (swv_scene_node_parent(b->scene, node) >= 0 &&
        swv_scene_node_inherit_mode(b->scene, node) != SWV_INHERIT_PLAIN) {
        check_inheriting(b, node, time);
        return;
    }
    REQUIRE((keys->residual == 0 || swv_scene_node_matrix(b->scene, node)) &&
                ref_play_error(&keys->rotation, time, widen_quat(local.rotation)) <=
                    WITHIN.rotation &&
                ref_play_error(&keys->scale, time, padded(local.scale)) <= WITHIN.scale,
            "%s: node %zu is off at %g", b->name, node, time);
}

static void check_animation(const char *name, const swv_scene *scene,
                            const swv_animation *animation, swv_frame frame)
{
    baked_scene b = {.name = name, .scene = scene};
    const swv_bake_keys_options options = {.frame = frame, .tolerance = WITHIN};
    swv_error error = {0};
    REQUIRE(swv_scene_bake_keys(&b.keys, scene, animation, &options, &error) == SWV_OK, "%s: %s",
            name, error.message);
    ck_assert_int_eq(swv_pose_create(&b.pose, scene), SWV_OK);
    swv_pose_options at = {.struct_size = sizeof at, .frame = frame, .animation = animation};
    const swv_span span = swv_animation_span(animation, NULL);
    const double rate = swv_scene_frame_rate(scene), first = ceil((span.start + span.delay) * rate);
    const double frames = floor((span.end + span.delay) * rate) - first;
    for (int i = 0; i < TIMES && i <= frames; i++) {
        const double time = (first + floor(i * fmax(1, frames / (TIMES - 1)))) / rate;
        at.time = round((time - span.delay) * TICKS) / TICKS;
        REQUIRE(swv_pose_evaluate_with(b.pose, &at, NULL) == SWV_OK, "%s: no pose", name);
        for (size_t node = 0; node < swv_scene_node_count(scene); node++)
            check_node(&b, node, time);
        for (size_t k = 0; k < swv_scene_blend_channel_count(scene); k++)
            REQUIRE(ref_play_error(swv_baked_keys_weight(b.keys, k), time,
                                   (ref_quat){swv_pose_blend_weights(b.pose)[k], 0, 0, 0}) <= 1e-4,
                    "%s: weight %zu is off at %g", name, k, at.time);
    }
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        const swv_baked_node *keys = swv_baked_keys_node(b.keys, node);
        if (keys->residual == 0 || swv_scene_node_matrix(scene, node))
            continue;
        at.time = keys->residual_time - span.delay;
        ref_vec3 local[3];
        REQUIRE(swv_pose_evaluate_with(b.pose, &at, NULL) == SWV_OK, "%s: no pose", name);
        REQUIRE(!local_of(local, &b, node) || shears(local) ||
                    (keys->undefined && ref_vec3_length(local[0]) + ref_vec3_length(local[1]) +
                                                ref_vec3_length(local[2]) >
                                            1e6L),
                "%s: node %zu reports an error for nothing", name, node);
    }
    swv_pose_free(b.pose);
    swv_baked_keys_free(b.keys);
}

enum { CORPUS_PARTS = 8 };

/* Checks every so many of the files that match. */
static void check_corpus(const char *pattern, size_t first, size_t step)
{
    char path[PATH_SIZE];
    if (!conformance_path(path, sizeof path, pattern))
        return;
    glob_t files;
    ck_assert_int_eq(glob(path, 0, NULL, &files), 0);
    size_t animations = 0;
    for (size_t i = first; i < files.gl_pathc; i += step) {
        const char *name = files.gl_pathv[i];
        swv_scene *scene = NULL;
        if (swv_scene_load_file(&scene, name, NULL, NULL) != SWV_OK)
            continue; /* the reader's tests say which files may be refused */
        const swv_frame frame =
            i % 3 ? swv_scene_frame(scene) : frame_at((int)(i % FRAME_COUNT), 0.02);
        check_animation(name, scene, NULL, frame);
        for (size_t k = 0; k < swv_scene_animation_count(scene); k++, animations++)
            check_animation(name, scene, swv_scene_animation_at(scene, k), frame);
        swv_scene_free(scene);
    }
    globfree(&files);
    ck_assert_uint_gt(animations, 0);
}

TEST_LOOP(corpus_keys_stay_within_tolerance, 0, CORPUS_PARTS)
{
    check_corpus("fbx/*.fbx", (size_t)_i, CORPUS_PARTS);
}

TEST(gltf_corpus_keys_stay_within_tolerance)
{
    check_corpus("gltf/*/*.gl*", 0, 1);
}

/* Parent (1) and Child (2) with these properties, and a curve (6) that goes linearly between two
 * values in a second. The links tie it, through its curve node (5), to a property. */
static swv_scene *load_keyed_pair(const char *parent, const char *child, int from, int to,
                                  const char *links)
{
    char text[PATH_SIZE];
    const int size = snprintf(
        text, sizeof text,
        "FBXHeaderExtension: { FBXVersion: 7400 }\n"
        "Objects: {\n"
        "Model: 1, \"Model::Parent\", \"Null\" { Properties70: {\n%s} }\n"
        "Model: 2, \"Model::Child\", \"Null\" { Properties70: {\n%s} }\n"
        "AnimationStack: 3, \"AnimStack::Move\", \"\" { }\n"
        "AnimationLayer: 4, \"AnimLayer::Base\", \"\" { }\n"
        "AnimationCurveNode: 5, \"AnimCurveNode::\", \"\" { }\n"
        "AnimationCurve: 6, \"AnimCurve::\", \"\" {\n"
        "KeyTime: *2 { a: 0,46186158000 }\nKeyValueFloat: *2 { a: %d,%d }\n"
        "KeyAttrFlags: *1 { a: 4 }\nKeyAttrDataFloat: *4 { a: 0,0,0,0 }\n"
        "KeyAttrRefCount: *1 { a: 2 }\n}\n}\n"
        "Connections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",4,3\nC: \"OO\",5,4\n%s}\n",
        parent, child, from, to, links);
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_memory(&scene, text, (size_t)size, NULL, NULL), SWV_OK);
    ck_assert_uint_eq(swv_scene_animation_count(scene), 1);
    return scene;
}

/* A child of an unevenly scaled parent, with pivots, of which one term goes from 1 to 4. */
static swv_scene *load_with_one_term_keyed(const char *term, int inherit_type)
{
    char child[PATH_SIZE / 4], links[PATH_SIZE / 4];
    snprintf(child, sizeof child,
             "P: \"InheritType\", \"\", \"\", \"\", %d\n"
             "P: \"RotationActive\", \"\", \"\", \"\", 1\n"
             "P: \"RotationPivot\", \"\", \"\", \"\", 1,2,3\n"
             "P: \"ScalingPivot\", \"\", \"\", \"\", 3,1,2\n"
             "P: \"Lcl Rotation\", \"\", \"\", \"\", 20,30,40\n"
             "P: \"Lcl Scaling\", \"\", \"\", \"\", 2,1,3\n",
             inherit_type);
    snprintf(links, sizeof links, "C: \"OP\",5,2,\"%s\"\nC: \"OP\",6,5,\"d|X\"\n", term);
    return load_keyed_pair("P: \"Lcl Scaling\", \"\", \"\", \"\", 1,1.01,1.02\n", child, 1, 4,
                           links);
}

static const char *const TERMS[] = {
    "RotationOrder",        "Lcl Translation",   "RotationOffset",  "RotationPivot", "PreRotation",
    "Lcl Rotation",         "PostRotation",      "ScalingOffset",   "ScalingPivot",  "Lcl Scaling",
    "GeometricTranslation", "GeometricRotation", "GeometricScaling"};

TEST_LOOP(each_term_reaches_the_keys_that_depend_on_it, 0, (int)(sizeof TERMS / sizeof *TERMS))
{
    for (int inherit_type = 0; inherit_type < 3; inherit_type++) {
        swv_scene *scene = load_with_one_term_keyed(TERMS[_i], inherit_type);
        const swv_animation *animation = swv_scene_animation_at(scene, 0);
        ck_assert(swv_animation_drives_node(animation, 1));
        check_animation(TERMS[_i], scene, animation, swv_scene_frame(scene));

        swv_baked_keys *keys = NULL;
        ck_assert_int_eq(swv_scene_bake_keys(&keys, scene, animation, NULL, NULL), SWV_OK);
        const swv_baked_node *child = swv_baked_keys_node(keys, 1);
        ck_assert(child->geometry_moves == (TERMS[_i][0] == 'G'));
        ck_assert(child->geometry_moves ==
                  (swv_baked_keys_part(keys, 1, SWV_BAKED_GEOMETRY) != NULL));
        ck_assert((swv_baked_keys_part(keys, 1, SWV_BAKED_OUTER) != NULL) ==
                  (inherit_type != SWV_INHERIT_PLAIN));
        swv_baked_keys_free(keys);
        swv_scene_free(scene);
    }
}

/* A parent whose uniform scale goes linearly from `from` to 2 in a second, and an unkeyed child
 * that compensates for it. */
static swv_scene *load_compensated(int from)
{
    return load_keyed_pair("",
                           "P: \"InheritType\", \"\", \"\", \"\", 2\n"
                           "P: \"Lcl Translation\", \"\", \"\", \"\", 1,0,0\n",
                           from, 2,
                           "C: \"OP\",5,1,\"Lcl Scaling\"\n"
                           "C: \"OP\",6,5,\"d|X\"\nC: \"OP\",6,5,\"d|Y\"\nC: \"OP\",6,5,\"d|Z\"\n");
}

static swv_baked_keys *bake_compensated(int from)
{
    swv_scene *scene = load_compensated(from);
    swv_baked_keys *keys = NULL;
    ck_assert_int_eq(
        swv_scene_bake_keys(&keys, scene, swv_scene_animation_at(scene, 0), NULL, NULL), SWV_OK);
    swv_scene_free(scene);
    return keys;
}

TEST(c12_an_unkeyed_child_undoes_its_parents_growth)
{
    swv_baked_keys *keys = bake_compensated(1);
    const swv_baked_node *child = swv_baked_keys_node(keys, 1);
    ck_assert(child->residual == 0 && child->translation.count == 1 && child->rotation.count == 1);
    for (int i = 0; i <= 30; i++) {
        const double time = i / 30.0, scale = 1 / (1 + time);
        const swv_trs_d trs = swv_baked_node_evaluate(child, time);
        ASSERT_WITHIN(vec3_error(trs.scale, (ref_vec3){scale, scale, scale}), 1e-4);
        ASSERT_WITHIN(vec3_error(trs.translation, (ref_vec3){1, 0, 0}), 0);
    }
    ck_assert_ptr_null(swv_baked_keys_node(keys, 2));
    swv_baked_keys_free(keys);
}

TEST_LOOP(undoing_a_scale_that_reaches_zero_is_undefined, 0, 2)
{
    swv_baked_keys *keys = bake_compensated(-_i);
    const swv_baked_node *child = swv_baked_keys_node(keys, 1);
    ck_assert(child->undefined && !swv_baked_keys_node(keys, 0)->undefined);
    ck_assert_double_eq_tol(child->residual_time, _i / 3.0, 1e-6);
    swv_baked_keys_free(keys);
}

TEST(fbx_percentages_bake_to_weights)
{
    static const char text[] =
        "FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\n"
        "Model: 1, \"Model::Face\", \"Mesh\" { }\n"
        "Geometry: 2, \"Geometry::\", \"Mesh\" {\nVertices: *9 { a: 0,0,0,1,0,0,0,1,0 }\n"
        "PolygonVertexIndex: *3 { a: 0,1,-3 }\n}\n"
        "Deformer: 3, \"Deformer::\", \"BlendShape\" { }\n"
        "Deformer: 4, \"SubDeformer::Smile\", \"BlendShapeChannel\" { }\n"
        "Geometry: 5, \"Geometry::Smile\", \"Shape\" {\nIndexes: *1 { a: 0 }\n"
        "Vertices: *3 { a: 0,0,1 }\n}\n"
        "AnimationStack: 6, \"AnimStack::Grin\", \"\" { }\n"
        "AnimationLayer: 7, \"AnimLayer::Base\", \"\" { }\n"
        "AnimationCurveNode: 8, \"AnimCurveNode::DeformPercent\", \"\" { }\n"
        "AnimationCurve: 9, \"AnimCurve::\", \"\" {\n"
        "KeyTime: *2 { a: 0,46186158000 }\nKeyValueFloat: *2 { a: 20,100 }\n"
        "KeyAttrFlags: *1 { a: 4 }\nKeyAttrDataFloat: *4 { a: 0,0,0,0 }\n"
        "KeyAttrRefCount: *1 { a: 2 }\n}\n}\n"
        "Connections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,2\nC: \"OO\",4,3\n"
        "C: \"OO\",5,4\nC: \"OO\",7,6\nC: \"OO\",8,7\nC: \"OP\",8,4,\"DeformPercent\"\n"
        "C: \"OP\",9,8,\"d|DeformPercent\"\n}\n";
    swv_scene *scene = NULL;
    swv_baked_keys *keys = NULL;
    ck_assert_int_eq(swv_scene_load_memory(&scene, text, sizeof text - 1, NULL, NULL), SWV_OK);
    ck_assert_int_eq(
        swv_scene_bake_keys(&keys, scene, swv_scene_animation_at(scene, 0), NULL, NULL), SWV_OK);
    const swv_track_d *weight = swv_baked_keys_weight(keys, 0);
    ck_assert(weight && weight->count == 2);
    ASSERT_WITHIN(ref_play_error(weight, 0.25, (ref_quat){0.4L, 0, 0, 0}), 1e-15);
    swv_baked_keys_free(keys);
    swv_scene_free(scene);
}

TEST(a_timing_chooses_the_span_and_the_rate)
{
    swv_scene *scene = load_compensated(1);
    swv_baked_keys *keys = NULL;
    swv_bake_keys_options options = {.struct_size = sizeof options,
                                     .timing = {10, SWV_RANGE_GIVEN, 0.25, 0.75}};
    const swv_animation *animation = swv_scene_animation_at(scene, 0);
    ck_assert_int_eq(swv_scene_bake_keys(&keys, scene, animation, &options, NULL), SWV_OK);
    const swv_track_d *scale = &swv_baked_keys_node(keys, 1)->scale;
    ck_assert_uint_eq(scale->count, 6);
    for (size_t i = 0; i < scale->count; i++) {
        ASSERT_WITHIN(fabs(scale->times[i] - 0.1 * (double)i), 1e-15);
        ASSERT_WITHIN(fabs(scale->values[3 * i] - 1 / (1.25 + scale->times[i])), 1e-15);
    }
    swv_baked_keys_free(keys);
    options.timing.end = 0;
    ck_assert_int_eq(swv_scene_bake_keys(&keys, scene, animation, &options, NULL),
                     SWV_ERR_ARGUMENT);
    swv_scene_free(scene);
}

TEST(a_negative_tolerance_is_refused)
{
    swv_scene *scene = load_compensated(1);
    swv_baked_keys *keys = NULL;
    const swv_trs_tolerance each[] = {{0, 0, 0}, {0, -1, 0}};
    const swv_bake_keys_options options = {.node_tolerances = each};
    swv_error error = {0};
    ck_assert_int_eq(swv_scene_bake_keys(&keys, scene, NULL, &options, &error), SWV_ERR_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(error.message, "Child"));
    ck_assert_ptr_null(keys);
    swv_scene_free(scene);
}
