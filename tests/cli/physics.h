/* Small physics files, and what swivel colliders says of them. */
#ifndef SWIVEL_TESTS_CLI_PHYSICS_H
#define SWIVEL_TESTS_CLI_PHYSICS_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/run.h"

#define PHYSICS_CASE(name) SWIVEL_SOURCE_DIR "/tests/cases/physics/" name

/* In these texts ' stands for ". */
#define GLTF(members) "{'asset':{'version':'2.0'}," members "}"
#define BODY_ON(node, members)                                                                     \
    GLTF("'nodes':[{" node "'extensions':{'BLENDER_physics':{" members "}}}]")
#define BODY(members) BODY_ON("", members)
#define SHAPE_ON(node, members) BODY_ON(node, "'collisionShapes':[{" members "}]")
#define SHAPE(members) SHAPE_ON("", members)
#define BOX "'boundingBox':[1,2,3]"
#define BOX_BODY(members) BODY("'collisionShapes':[{" BOX "}]," members)
#define KHR_WITH(shape, body)                                                                      \
    GLTF("'extensions':{'KHR_implicit_shapes':{'shapes':[{" shape "}]}},"                          \
         "'nodes':[{'extensions':{'KHR_physics_rigid_bodies':{" body "}}}]")
#define KHR(shape) KHR_WITH(shape, "'collider':{'geometry':{'shape':0}}")
#define OMI_WITH(shape, body)                                                                      \
    GLTF("'extensions':{'OMI_physics_shape':{'shapes':[{" shape "}]}},"                            \
         "'nodes':[{'extensions':{'OMI_physics_body':{" body "}}}]")
#define OMI(shape) OMI_WITH(shape, "'collider':{'shape':0}")
#define LISTED(type, parameters) "'type':'" type "','" type "':{" parameters "}"
#define ON_BODY "nodes[0].extensions.BLENDER_physics."
#define ON_SHAPE ON_BODY "collisionShapes[0]."

/* Lasts until the next call. */
static inline const char *quoted(const char *text)
{
    static char copy[8192];
    ck_assert_uint_lt(strlen(text), sizeof copy);
    snprintf(copy, sizeof copy, "%s", text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return copy;
}

static inline json_t *result_of(const char *file)
{
    return run_json(ARGS("colliders", "-", "--json"), quoted(file));
}

static inline json_t *collider_at(const json_t *result, size_t index)
{
    return json_array_get(json_object_get(result, "colliders"), index);
}

static inline bool matches(const json_t *actual, const json_t *expected)
{
    if (json_is_array(expected))
        return relative_error(actual, expected) <= 1e-12;
    if (json_is_number(expected))
        return json_is_number(actual) &&
               fabs(json_number_value(actual) - json_number_value(expected)) <= 1e-12;
    return json_equal(actual, expected);
}

static inline void expect_members(const json_t *actual, const char *members)
{
    json_t *expected = json_loads(quoted(members), 0, NULL), *value;
    const char *key;
    ck_assert_ptr_nonnull(expected);
    json_object_foreach(expected, key, value)
    {
        REQUIRE(matches(json_object_get(actual, key), value), "wrong %s in %s", key,
                json_dumps(actual, 0));
    }
    json_decref(expected);
}

static inline const json_t *member_of(const json_t *result, size_t collider, const char *key)
{
    return json_object_get(collider_at(result, collider), key);
}

static inline const json_t *body_at(const json_t *result, size_t index)
{
    return json_array_get(json_object_get(result, "bodies"), index);
}

static inline bool collide(const json_t *result, size_t a, size_t b)
{
    return (json_integer_value(member_of(result, a, "groups")) &
            json_integer_value(member_of(result, b, "masks"))) &&
           (json_integer_value(member_of(result, b, "groups")) &
            json_integer_value(member_of(result, a, "masks")));
}

/* Runs convert or edit on a text, and returns the glTF that it writes, until the next call. */
static inline const char *rewritten(const char *text, const char *command,
                                    const char *const *options)
{
    static char *written;
    char path[] = "/tmp/swivel-physics-XXXXXX.gltf";
    const char *arguments[24] = {command, "-", "-o", path};
    for (size_t i = 0; options[i]; i++)
        arguments[4 + i] = options[i];
    close(mkstemps(path, 5));
    const run_result run = run_swivel(arguments, text);
    REQUIRE(run.status == 0, "%s", run.err);
    free(written);
    written = read_whole_file(path);
    remove(path);
    return written;
}

static inline const char *text_of(const char *path)
{
    static char *text;
    free(text);
    return text = read_whole_file(path);
}

static inline json_t *listed_from(const char *text, const char *frame)
{
    return run_json(ARGS("colliders", "-", "--json", "--from", frame, "--to", "gltf"), text);
}

static inline const char *findings_of(const char *text)
{
    return run_swivel(ARGS("check", "-"), text).out;
}

#endif
