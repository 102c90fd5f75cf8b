/* Seeded runs of edits on the examples and the corpus. A freeze, pivot or reparent must move
 * nothing, a move must match the core's operation, and the result must be written as it is. */
#include <math.h>
#include <stdlib.h>

#include "cli/corpus.h"
#include "cli/posed.h"
#include "cli/run.h"
#include "io/rewrite_fixture.h"
#include "support/random.h"

enum { STEPS = 6, TIMES = 5, MOST_POINTS = 20000 };

typedef struct trial {
    const char *path;
    rng random;
    int step;
    char steps[512]; /* for messages */
    swv_edit edit;
    size_t items[2];
    posed before, after;
} trial;

static swv_vec3_d random_vector(rng *random, double extent)
{
    return (swv_vec3_d){rng_uniform(random, -extent, extent), rng_uniform(random, -extent, extent),
                        rng_uniform(random, -extent, extent)};
}

static void draw_step(trial *t, double size)
{
    const size_t count = swv_scene_node_count(t->before.scene);
    rng *random = &t->random;
    t->items[0] = rng_below(random, count);
    t->items[1] = rng_below(random, count);
    t->edit = (swv_edit){.kind = SWV_EDIT_TRANSLATE + (int32_t)rng_below(random, 6),
                         .items = t->items,
                         .space = (swv_space)rng_below(random, 2),
                         .vector = random_vector(random, size / 2),
                         .angle = rng_uniform(random, -3, 3),
                         .parent = (int32_t)rng_below(random, count + 1) - 1,
                         .new_nodes = calloc(count, sizeof(int32_t))};
    t->edit.item_count = t->edit.kind >= SWV_EDIT_FREEZE ? 1 + rng_below(random, 2) : 1;
    if (t->edit.kind == SWV_EDIT_PIVOT) {
        t->edit.pivot = (swv_pivot_place)rng_below(random, 3);
        t->edit.space = SWV_SPACE_WORLD;
    }
    if (t->edit.kind == SWV_EDIT_SCALE) {
        const double s = rng_uniform(random, 0.5, 2);
        t->edit.vector = rng_below(random, 2) ? (swv_vec3_d){s, s, s}
                                              : (swv_vec3_d){s, 1.25 * rng_sign(random), 0.75};
    }
}

static void require_near(const trial *t, swv_vec3_d a, swv_vec3_d b, double size, const char *what,
                         double time)
{
    const double error = swv_vec3_length_d(swv_vec3_sub_d(a, b));
    REQUIRE(error <= 2e-5 * (size + swv_vec3_length_d(a)), "%s,%s, at %g s: %s is off by %g in %g",
            t->path, t->steps, time, what, error, size);
}

static void play(posed in, size_t animation, double time)
{
    const swv_pose_options options = {.animation = swv_scene_animation_at(in.scene, animation),
                                      .time = time};
    ck_assert_int_eq(swv_pose_evaluate_with(in.pose, &options, NULL), SWV_OK);
}

static bool is_item(const trial *t, size_t node)
{
    return node == t->items[0] || (t->edit.item_count > 1 && node == t->items[1]);
}

static void require_still(const trial *t, size_t animation, double time, double size)
{
    play(t->before, animation, time);
    play(t->after, animation, time);
    for (size_t node = 0; node < swv_scene_node_count(t->before.scene); node++) {
        const size_t now = (size_t)t->edit.new_nodes[node];
        const swv_mesh_instance *instance = swv_scene_node_mesh(t->before.scene, node);
        if (t->edit.new_nodes[node] < 0 &&
            strstr(swv_scene_node_name(t->before.scene, node), "_Shear"))
            continue;
        if (!is_item(t, node) || t->edit.kind == SWV_EDIT_PARENT)
            require_near(t, swv_mat4_translation_d(&swv_pose_world(t->before.pose)[node]),
                         swv_mat4_translation_d(&swv_pose_world(t->after.pose)[now]), size,
                         "a node", time);
        if (!instance)
            continue;
        const swv_posed_mesh a = pose_mesh(t->before, node), b = pose_mesh(t->after, now);
        for (size_t i = 0; i < instance->mesh->point_count; i++)
            require_near(t, a.positions[i], b.positions[i], size, "a point", time);
        free(a.positions), free(a.normals), free(b.positions), free(b.normals);
    }
    for (size_t i = 0; i < swv_scene_collider_count(t->before.scene); i++)
        require_near(t, reaches(t->before, i), reaches(t->after, i), size, "a collider", time);
}

/* Dense keys are a node's frames, so the file's frames between those are none. */
static bool is_between_dense_keys(const double *times, size_t stride, size_t count, double time)
{
    for (size_t i = 1; i < count; i++) {
        const double from = times[(i - 1) * stride], to = times[i * stride];
        if (to - from < 0.051 && from + 1e-6 < time && time < to - 1e-6)
            return true;
    }
    return false;
}

static bool is_frame(const swv_animation *animation, double time)
{
    swv_curve_track track;
    for (size_t i = 0; i < swv_animation_sampler_count(animation); i++) {
        const swv_sampler_d *keys = swv_animation_sampler_at(NULL, animation, i);
        if (is_between_dense_keys(keys->times, 1, keys->count, time))
            return false;
    }
    for (size_t i = 0; swv_animation_curve_track_at(&track, animation, i / 3) == SWV_OK; i++) {
        const swv_curve_d *curve = &track.axes[i % 3].curve;
        if (is_between_dense_keys((const double *)curve->keys, sizeof *curve->keys / sizeof(double),
                                  curve->count, time))
            return false;
    }
    return true;
}

static void require_always_still(trial *t, double size)
{
    const size_t count = swv_scene_animation_count(t->before.scene);
    const double rate = swv_scene_frame_rate(t->before.scene);
    require_still(t, count, 0, size);
    for (int i = 0; count > 0 && i < TIMES; i++) {
        const size_t index = rng_below(&t->random, count);
        const swv_animation *animation = swv_scene_animation_at(t->before.scene, index);
        const double start = swv_animation_start(animation), end = swv_animation_end(animation);
        const bool is_off_grid = swv_scene_format_version(t->before.scene) > 2 &&
                                 fabs(remainder(start * rate, 1)) > 1e-9;
        const double origin = is_off_grid ? start : 0;
        const double frame =
            origin + round((rng_uniform(&t->random, start, end) - origin) * rate) / rate;
        const double time = fmin(fmax(frame, start), end);
        if (is_frame(animation, time))
            require_still(t, index, time, size);
    }
}

/* The node's local matrix, after the core's operation on a node or a chain. */
static swv_mat4_d moved_by_core(const trial *t, const swv_mat4_d *above)
{
    const swv_edit *e = &t->edit;
    const swv_pivot_chain_d *stored = swv_scene_node_chain(t->before.scene, *t->items);
    swv_pivot_chain_d chain = stored ? *stored : swv_pivot_chain_identity_d();
    swv_node_d node = swv_node_from_trs_d(&swv_pose_local(t->before.pose)[*t->items]);
    if (e->kind == SWV_EDIT_TRANSLATE) {
        ck_assert_int_eq(swv_node_translate_d(&node, above, e->vector, 1, e->space), SWV_OK);
        ck_assert_int_eq(swv_pivot_chain_translate_d(&chain, above, e->vector, 1, e->space),
                         SWV_OK);
    } else if (e->kind == SWV_EDIT_ROTATE) {
        ck_assert_int_eq(swv_node_rotate_d(&node, above, e->vector, e->angle, e->space, NULL),
                         SWV_OK);
        ck_assert_int_eq(
            swv_pivot_chain_rotate_d(&chain, above, e->vector, e->angle, e->space, NULL), SWV_OK);
    } else {
        node.scale = swv_vec3_mul_d(node.scale, e->vector);
        chain.scaling = swv_vec3_mul_d(chain.scaling, e->vector);
    }
    return stored ? swv_pivot_chain_to_mat4_d(&chain) : swv_node_world_d(&node, NULL);
}

static void require_core_move(const trial *t, double size)
{
    const size_t node = *t->items, now = (size_t)t->edit.new_nodes[node];
    const int32_t parent = swv_scene_node_parent(t->before.scene, node);
    play(t->before, SIZE_MAX, 0);
    play(t->after, SIZE_MAX, 0);
    const swv_mat4_d *old = swv_pose_world(t->before.pose),
                     *world = &swv_pose_world(t->after.pose)[now];
    const bool stretches = t->edit.kind == SWV_EDIT_SCALE && t->edit.space == SWV_SPACE_WORLD &&
                           t->edit.vector.z == 0.75;
    if (!stretches && swv_scene_node_matrix(t->before.scene, node))
        return;
    const swv_mat4_d wanted =
        stretches ? old[node] : moved_by_core(t, parent < 0 ? NULL : &old[parent]);
    const swv_mat4_d found =
        stretches ? *world : swv_trs_to_mat4_d(&swv_pose_local(t->after.pose)[now]);
    for (size_t i = 0; i < (stretches ? 12U : 16U); i += 4) {
        const swv_vec3_d column = {wanted.m[i], wanted.m[i + 1], wanted.m[i + 2]};
        require_near(t, stretches ? swv_vec3_mul_d(t->edit.vector, column) : column,
                     (swv_vec3_d){found.m[i], found.m[i + 1], found.m[i + 2]},
                     i == 12 ? size : 1e-6, "the move", 0);
    }
}

static posed with_pose(swv_scene *scene)
{
    posed out = {scene, NULL};
    ck_assert_int_eq(swv_pose_create(&out.pose, scene), SWV_OK);
    return out;
}

static void release(posed in)
{
    swv_pose_free(in.pose);
    swv_scene_free(in.scene);
}

/* A few files of the corpus play for days. */
static bool is_too_long(const trial *t, swv_status status)
{
    const swv_animation *first = swv_scene_animation_at(t->before.scene, 0);
    return status == SWV_ERR_LIMIT && first &&
           swv_animation_end(first) - swv_animation_start(first) > 86400;
}

static void take_step(trial *t)
{
    double size = 0;
    swv_scene *scene = NULL;
    swv_error error = {0};
    ck_assert_int_eq(swv_scene_size(&size, t->before.scene, NULL), SWV_OK);
    size = size > 0 ? size : 1;
    draw_step(t, size);
    const swv_status status = swv_scene_edit(&scene, t->before.scene, &t->edit, &error);
    REQUIRE(status == SWV_OK || status == SWV_ERR_CYCLE || status == SWV_ERR_SINGULAR ||
                status == SWV_ERR_NOT_FOUND || status == SWV_ERR_UNSUPPORTED ||
                is_too_long(t, status),
            "%s: %s", t->path, error.message);
    if (status == SWV_OK) {
        const size_t used = strlen(t->steps);
        snprintf(t->steps + used, sizeof t->steps - used, " %d/%d on %.30s", t->edit.kind,
                 t->edit.space, swv_scene_node_name(t->before.scene, *t->items));
        t->after = with_pose(scene);
        if (t->edit.kind >= SWV_EDIT_FREEZE)
            require_always_still(t, size);
        else
            require_core_move(t, size);
        release(t->before);
        t->before = t->after;
    }
    free(t->edit.new_nodes);
}

static void require_written_alike(const trial *t)
{
    rewritten out = rewrite_scene(t->before.scene, (swv_convert_options){0});
    swv_scene *copy = NULL;
    swv_comparison *comparison = NULL;
    if (is_too_long(t, out.status)) {
        free(out.bytes);
        return;
    }
    REQUIRE(out.status == SWV_OK, "%s: %s", t->path, out.error.message);
    ck_assert_int_eq(swv_scene_load_memory(&copy, out.bytes, out.size, NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_compare(&comparison, t->before.scene, copy, NULL, NULL), SWV_OK);
    const swv_difference *first =
        comparison->difference_count > 0 ? *comparison->differences : NULL;
    REQUIRE(!first || out.is_inexact,
            "%s,%s: written with a difference of kind %s at \"%s\", by %g at %g s", t->path,
            t->steps, swv_difference_kind_name(first->kind),
            first->nodes[0] >= 0 ? swv_scene_node_name(t->before.scene, (size_t)first->nodes[0])
                                 : swv_scene_node_name(copy, (size_t)first->nodes[1]),
            first->size, first->animations[0] ? first->times[0] : -1);
    swv_comparison_free(comparison);
    swv_scene_free(copy);
    free(out.bytes);
}

static bool is_light(const swv_scene *scene)
{
    size_t points = 0;
    for (size_t i = 0; i < swv_scene_mesh_count(scene); i++)
        points += swv_scene_mesh_at(scene, i)->unavailable
                      ? MOST_POINTS
                      : swv_scene_mesh_at(scene, i)->point_count;
    return swv_scene_node_count(scene) > 0 && points < MOST_POINTS;
}

static void edit_at_random(const char *path, uint64_t seed)
{
    swv_scene *scene = NULL;
    const swv_load_options limits = {.max_memory_bytes = 256 << 20};
    ck_assert_int_eq(swv_scene_load_file(&scene, path, &limits, NULL), SWV_OK);
    trial t = {.path = path, .random = {seed}, .before = with_pose(scene)};
    for (const char *at = strrchr(path, '/'); *at; at++)
        t.random.state = 31 * t.random.state + (unsigned char)*at;
    for (; t.step < STEPS && is_light(t.before.scene); t.step++)
        take_step(&t);
    if (t.step > 0)
        require_written_alike(&t);
    release(t.before);
}

TEST_LOOP(random_edits_hold_on_the_examples, 0, 3)
{
    static const char *const paths[] = {RIG, ARM, SWIVEL_SOURCE_DIR "/examples/stack.gltf"};
    for (uint64_t seed = 0; seed < 60; seed++)
        edit_at_random(paths[_i], seed);
}

static void check_file(const json_t *expected, const char *path)
{
    (void)expected;
    edit_at_random(path, 1);
}

TEST_LOOP(random_edits_hold_on_the_corpus, 0, 2 * CORPUS_PARTS)
{
    if (skips_sweep())
        return;
    (_i % 2 ? corpus_for_each : corpus_for_each_gltf)(_i / 2, check_file);
}
