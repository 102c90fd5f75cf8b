/* Pieces of animated FBX text, and playing them. Times are in ticks. */
#ifndef SWIVEL_TESTS_IO_ANIMATION_FIXTURE_H
#define SWIVEL_TESTS_IO_ANIMATION_FIXTURE_H

#include "fixture.h"

#define AT_1S "46186158000"
#define AT_3S "138558474000"

// clang-format off
#define OBJECT(kind, id, name, subclass, body) \
    kind ": " #id ", \"" kind "::" name "\", \"" subclass "\" {\n" body "\n}\n"
#define PROPERTIES(list) "Properties70: {\n" list "}\n"
#define OO(source, target) "C: \"OO\", " #source ", " #target "\n"
#define OP(source, target, property) "C: \"OP\", " #source ", " #target ", \"" property "\"\n"
#define STACK(id, name, list) OBJECT("AnimationStack", id, name, "", PROPERTIES(list))
#define ANIMATION_LAYER(id, list) OBJECT("AnimationLayer", id, "L", "", PROPERTIES(list))
#define CURVE_NODE(id, list) OBJECT("AnimationCurveNode", id, "N", "", PROPERTIES(list))
#define CURVE(id, body) OBJECT("AnimationCurve", id, "", "", body)
#define KEYS(times, values) "KeyTime: " times "\nKeyValueFloat: " values "\n"
#define RUNS(flags, data, lengths) \
    "KeyAttrFlags: " flags "\nKeyAttrDataFloat: " data "\nKeyAttrRefCount: " lengths "\n"
/* From 0 to `last` in the first second. */
#define RAMP(last) KEYS("0," AT_1S, "0," last) RUNS("4", "0,0,0,0", "2")
/* Node "A" is 1. Stack "Walk" is 10, and its first layer 11. */
#define ANIMATED(list, objects, links) \
    HEADER "Objects: {\n" OBJECT("Model", 1, "A", "Mesh", PROPERTIES(list)) \
    STACK(10, "Walk", "") ANIMATION_LAYER(11, "") objects "}\n" \
    "Connections: {\n" OO(11, 10) links "}\n"
// clang-format on

/* The first node's geometry_world under the animation of this index. */
static inline swv_mat4_d play(const swv_scene *scene, size_t animation, double time)
{
    const swv_pose_options options = {.animation = swv_scene_animation_at(scene, animation),
                                      .time = time};
    swv_pose *pose = NULL;
    swv_error error = {0};
    REQUIRE(options.animation && swv_pose_create(&pose, scene) == SWV_OK &&
                swv_pose_evaluate_with(pose, &options, &error) == SWV_OK,
            "cannot play: %s", error.message);
    const swv_mat4_d matrix = swv_pose_geometry_world(pose)[0];
    swv_pose_free(pose);
    return matrix;
}

#endif
