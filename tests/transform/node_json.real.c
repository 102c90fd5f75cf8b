/* Node operations against steps recorded from Babylon.js 9.35.0. Where a step is marked as a quirk
 * of Babylon's, the geometrically right result is required instead. */
#include <string.h>

#include "support/json_vectors.h"
#include "transform/node_support.h"

/* Relative to the larger of 1 and the value. The recording itself is good to 5e-13. */
#define RECORDED_BOUND REAL_PICK(1e-5L, 1e-12L)

typedef struct {
    const json_t *recorded;
    const mat4_r *parent;
    node_r before, after;
    vec3_r result;
    real residual;
    swv_status status;
} step;

static bool text_is(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static vec3_r vec3_at(const json_t *object, const char *key)
{
    return narrow_vec3(vectors_vec3(object, key));
}

static real real_at(const json_t *object, const char *key)
{
    return (real)vectors_number(object, key);
}

static node_r node_at(const json_t *object, const char *key)
{
    const json_t *state = json_object_get(object, key);
    node_r node = {.position = vec3_at(state, "position"),
                   .rotation = vec3_at(state, "rotation"),
                   .scale = vec3_at(state, "scale"),
                   .use_quat = json_is_array(json_object_get(state, "quat"))};
    if (node.use_quat)
        node.quat = narrow_quat(vectors_quat(state, "quat"));
    return node;
}

static swv_status perform(step *s)
{
    const json_t *r = s->recorded;
    const swv_space space = text_is(r, "space", "world") ? SWV_SPACE_WORLD : SWV_SPACE_LOCAL;
    if (text_is(r, "op", "translate"))
        return SWV_P(swv_node_translate)(&s->after, s->parent, vec3_at(r, "axis"),
                                         real_at(r, "distance"), space);
    if (text_is(r, "op", "rotate"))
        return SWV_P(swv_node_rotate)(&s->after, s->parent, vec3_at(r, "axis"), real_at(r, "angle"),
                                      space, &s->residual);
    if (text_is(r, "op", "rotate_around"))
        return SWV_P(swv_node_rotate_around)(&s->after, s->parent, vec3_at(r, "point"),
                                             vec3_at(r, "axis"), real_at(r, "angle"), &s->residual);
    if (text_is(r, "op", "set_world_position"))
        return SWV_P(swv_node_set_world_position)(&s->after, s->parent, vec3_at(r, "v"));
    if (text_is(r, "op", "get_position_local"))
        return SWV_P(swv_node_position_local)(&s->result, &s->after);
    if (text_is(r, "op", "set_position_local"))
        SWV_P(swv_node_set_position_local)(&s->after, vec3_at(r, "v"));
    else if (text_is(r, "op", "locally_translate"))
        SWV_P(swv_node_locally_translate)(&s->after, vec3_at(r, "v"));
    else if (text_is(r, "op", "add_rotation"))
        SWV_P(swv_node_add_rotation)(&s->after, vec3_at(r, "v"));
    else
        ck_abort_msg("unknown operation %s", vectors_text(r, "op"));
    return SWV_OK;
}

static long double relative_miss(ref_vec3 actual, ref_vec3 expected)
{
    return ref_vec3_distance(actual, expected) / fmaxl(1, ref_vec3_length(expected));
}

static void matches_babylon(const step *s)
{
    const node_r expected = node_at(s->recorded, "after");
    REQUIRE_OK(s->status);
    REQUIRE(s->after.use_quat == expected.use_quat, "the rotation is in the wrong form");
    ASSERT_WITHIN(relative_miss(widen_vec3(s->after.position), widen_vec3(expected.position)),
                  RECORDED_BOUND);
    ASSERT_WITHIN(ref_rotation_error(node_rotation(&s->after), node_rotation(&expected)),
                  RECORDED_BOUND);
    ASSERT_WITHIN(vec3_error(s->after.scale, widen_vec3(expected.scale)), 0);
    ASSERT_WITHIN(
        mat4_error(SWV_P(swv_node_world)(&s->after, s->parent), vectors_mat4(s->recorded, "world")),
        RECORDED_BOUND);
    if (expected.use_quat)
        ASSERT_WITHIN(vec3_error(s->after.rotation, widen_vec3(expected.rotation)), 0);
    if (text_is(s->recorded, "op", "get_position_local"))
        ASSERT_WITHIN(relative_miss(widen_vec3(s->result), vectors_vec3(s->recorded, "result")),
                      RECORDED_BOUND);
}

static ref_mat4 rigidly_turned(const step *s, ref_vec3 point)
{
    return turned_about(node_world(&s->before, s->parent), point, vec3_at(s->recorded, "axis"),
                        real_at(s->recorded, "angle"));
}

static void reports_its_error(const step *s)
{
    const ref_mat4 wanted = rigidly_turned(s, (ref_vec3){0, 0, 0});
    REQUIRE_OK(s->status);
    ASSERT_WITHIN(fabsl(s->residual - linear_residual(node_world(&s->after, s->parent), wanted)),
                  RECORDED_BOUND);
}

static void circles_the_world_point(const step *s)
{
    const ref_mat4 wanted = rigidly_turned(s, vectors_vec3(s->recorded, "point"));
    ASSERT_WITHIN(relative_miss(origin_of(node_world(&s->after, s->parent)), origin_of(wanted)),
                  RECORDED_BOUND);
    reports_its_error(s);
}

static void keeps_the_rotation(const step *s)
{
    const ref_quat added = ref_quat_from_euler(widen_vec3(vec3_at(s->recorded, "v")), "YXZ");
    ASSERT_WITHIN(ref_rotation_error(node_rotation(&s->after),
                                     ref_quat_mul(node_rotation(&s->before), added)),
                  2 * ROTATION_BOUND);
}

static void uses_the_current_axes(const step *s)
{
    const ref_mat4 local = node_world(&s->before, NULL);
    const ref_vec3 old = origin_of(local), position = widen_vec3(s->after.position);
    REQUIRE_OK(s->status);
    if (text_is(s->recorded, "op", "translate")) {
        const ref_vec3 move = ref_vec3_scale(vectors_vec3(s->recorded, "axis"),
                                             vectors_number(s->recorded, "distance"));
        ASSERT_WITHIN(relative_miss(position, ref_mat4_point(local, move)), RECORDED_BOUND);
        return;
    }
    const bool sets = text_is(s->recorded, "op", "set_position_local");
    const ref_vec3 own = sets ? vectors_vec3(s->recorded, "v") : widen_vec3(s->result);
    ASSERT_WITHIN(relative_miss(ref_vec3_add(position, old), ref_mat4_point(local, own)),
                  RECORDED_BOUND);
}

static void fails_unless_it_needs_no_inverse(const step *s)
{
    if (text_is(s->recorded, "space", "local")) {
        uses_the_current_axes(s);
        return;
    }
    ck_assert_int_eq(s->status, SWV_ERR_SINGULAR);
    ASSERT_WITHIN(vec3_error(s->after.position, widen_vec3(s->before.position)), 0);
}

static const struct {
    const char *quirk;
    void (*check)(const step *);
} kinds[] = {
    {NULL, matches_babylon},
    {"local_includes_scale", matches_babylon},
    {"world_rotate_non_uniform", reports_its_error},
    {"around_in_parent_space", circles_the_world_point},
    {"euler_lock", keeps_the_rotation},
    {"stale_matrix", uses_the_current_axes},
    {"singular_inverse", fails_unless_it_needs_no_inverse},
};

/* Returns how many steps have the quirk. Each starts from the recorded state before it. */
static size_t check_steps(const json_t *recorded, const char *quirk, void (*check)(const step *))
{
    const bool has_parent = json_is_array(json_object_get(recorded, "parent_world"));
    const mat4_r parent =
        narrow_mat4(has_parent ? vectors_mat4(recorded, "parent_world") : ref_mat4_identity());
    const json_t *steps = vectors_list(recorded, "steps");
    node_r node = node_at(recorded, "start");
    size_t checked = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        step s = {.recorded = json_array_get(steps, i),
                  .parent = has_parent ? &parent : NULL,
                  .before = node,
                  .after = node};
        if (quirk ? text_is(s.recorded, "quirk", quirk) : !json_object_get(s.recorded, "quirk")) {
            s.status = perform(&s);
            check(&s);
            checked++;
        }
        node = node_at(s.recorded, "after");
    }
    return checked;
}

TEST_LOOP(node_steps_recorded_from_babylon, 0, COUNT_OF(kinds))
{
    json_t *root = vectors_load("rotation/babylon.json");
    if (!root)
        return;
    const json_t *nodes = vectors_list(root, "nodes");
    size_t checked = 0;
    for (size_t i = 0; i < json_array_size(nodes); i++)
        checked += check_steps(json_array_get(nodes, i), kinds[_i].quirk, kinds[_i].check);
    ck_assert_uint_gt(checked, 0);
    json_decref(root);
}
