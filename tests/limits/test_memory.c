/* Whichever allocation fails and wherever the memory limit lies, each call on each sample gives a
 * clean error, leaks nothing and leaves no output. */
#include <string.h>

#include "cli/folder.h"
#include "cli/run.h"
#include "limits/calls.h"
#include "limits/samples.h"
#include "limits/watch.h"
#include "scene/scene.h"

#define OUTPUT_PATH "output"

typedef struct trial {
    const sample *from;
    const char *name;
    size_t step;
} trial;

static void require_clean(trial t, swv_status status, const swv_error *error, swv_status expected,
                          size_t held)
{
    const char *cause = expected == SWV_ERR_MEMORY ? "out of memory" : "memory limit";
    REQUIRE(status == expected && error->status == status && strstr(error->message, cause),
            "%s, %s, at %zu: status %d, \"%s\"", t.from->name, t.name, t.step, status,
            error->message);
    REQUIRE(watched.live_bytes == held, "%s, %s, at %zu: a leak", t.from->name, t.name, t.step);
}

static swv_status load_and_free(swv_load_options options, swv_error *error)
{
    swv_scene *scene = NULL;
    options = watch(options);
    options.flags = SWV_LOAD_KEEP_SOURCE;
    const swv_status status = swv_scene_load_file(&scene, SAMPLE_PATH, &options, error);
    REQUIRE(!scene == (status != SWV_OK), "scene and status disagree");
    swv_scene_free(scene);
    return status;
}

static void fail_each_allocation_of_load(sample *from)
{
    for (trial t = {from, "load", 1};; t.step++) {
        swv_error error = {0};
        watch_anew(t.step);
        const swv_status status = load_and_free((swv_load_options){0}, &error);
        if (watched.calls < watched.failing_call) {
            REQUIRE(status == SWV_OK && watched.live_bytes == 0, "%s: %s", from->name,
                    error.message);
            return;
        }
        require_clean(t, status, &error, SWV_ERR_MEMORY, 0);
    }
}

TEST_LOOP(a_load_survives_each_failed_allocation, 0, SAMPLE_FORM_COUNT)
{
    for_each_sample((sample_form)_i, fail_each_allocation_of_load);
}

static size_t next_size(size_t bytes)
{
    return bytes + 64 + bytes / 32;
}

static void raise_limit_of_load(sample *from)
{
    for (trial t = {from, "load", 1};; t.step = next_size(t.step)) {
        swv_error error = {0};
        watch_anew(0);
        const swv_status status =
            load_and_free((swv_load_options){.max_memory_bytes = t.step}, &error);
        REQUIRE(watched.peak_bytes <= t.step, "%s: %zu bytes under a limit of %zu", from->name,
                watched.peak_bytes, t.step);
        if (status == SWV_OK)
            return;
        require_clean(t, status, &error, SWV_ERR_LIMIT, 0);
    }
}

TEST_LOOP(a_load_keeps_within_any_memory_limit, 0, SAMPLE_FORM_COUNT)
{
    for_each_sample((sample_form)_i, raise_limit_of_load);
}

static void raise_capacity_of_libraries(sample *from)
{
    for (trial t = {from, "load", 1};; t.step = next_size(t.step)) {
        swv_error error = {0};
        watched_capacity = t.step;
        const swv_status status = load_and_free((swv_load_options){0}, &error);
        if (status == SWV_OK)
            return;
        require_clean(t, status, &error, SWV_ERR_MEMORY, 0);
    }
}

TEST_LOOP(a_load_survives_a_full_heap_in_libdeflate, FBX_AS_BINARY, FBX_AS_BINARY + 1)
{
    for_each_sample((sample_form)_i, raise_capacity_of_libraries);
}

typedef void call_test(trial t, const call *tested, swv_scene *scene, const subject *on);

/* A conversion takes another way if the source was kept. */
static void test_each_call(sample *from, call_test *test)
{
    for (int keeps = 0; keeps <= (from->form >= GLTF_AS_TEXT); keeps++) {
        const swv_load_options options =
            watch((swv_load_options){.flags = keeps ? SWV_LOAD_KEEP_SOURCE : 0});
        swv_scene *scene = NULL;
        watch_anew(0);
        ck_assert_int_eq(swv_scene_load_file(&scene, SAMPLE_PATH, &options, NULL), SWV_OK);
        subject on = subject_open(scene, (swv_output){.path = OUTPUT_PATH});
        for (const call *tested = calls; tested->name; tested++) {
            put_file(OUTPUT_PATH, "as it was");
            test((trial){from, tested->name, 1}, tested, scene, &on);
        }
        subject_close(&on);
        swv_scene_free(scene);
        REQUIRE(watched.live_bytes == 0, "%s: a leak", from->name);
    }
    ck_assert_int_eq(remove(OUTPUT_PATH), 0);
}

/* An edit may not apply to a sample. */
static bool has_finished(swv_status status)
{
    return status == SWV_OK || status == SWV_ERR_UNSUPPORTED;
}

static void fail_each_allocation(trial t, const call *tested, swv_scene *scene, const subject *on)
{
    (void)scene;
    const size_t held = watched.live_bytes;
    for (;; t.step++) {
        swv_error error = {0};
        watch_anew(t.step);
        const swv_status status = tested->run(on, &error);
        if (watched.calls < watched.failing_call) {
            REQUIRE(has_finished(status), "%s, %s: %s", t.from->name, t.name, error.message);
            return;
        }
        require_clean(t, status, &error, SWV_ERR_MEMORY, held);
        expect_file(OUTPUT_PATH, "as it was");
    }
}

static void fail_each_allocation_of_calls(sample *from)
{
    test_each_call(from, fail_each_allocation);
}

/* The calls do not tell the other forms from these. */
static const sample_form forms_for_calls[] = {FBX_AS_TEXT, GLTF_AS_TEXT};

TEST_LOOP(a_call_survives_each_failed_allocation, 0, COUNT_OF(forms_for_calls))
{
    for_each_sample(forms_for_calls[_i], fail_each_allocation_of_calls);
}

/* The limit is set from within, as a load under a low one would fail before the call. */
static void raise_limit(trial t, const call *tested, swv_scene *scene, const subject *on)
{
    const size_t held = watched.live_bytes;
    for (;; t.step = next_size(t.step)) {
        swv_error error = {0};
        scene->heap.budget = scene->heap.used + t.step;
        watch_anew(0);
        const swv_status status = tested->run(on, &error);
        REQUIRE(watched.peak_bytes - held <= t.step, "%s, %s: %zu bytes where %zu were left",
                t.from->name, t.name, watched.peak_bytes - held, t.step);
        if (has_finished(status))
            return;
        require_clean(t, status, &error, SWV_ERR_LIMIT, held);
        expect_file(OUTPUT_PATH, "as it was");
    }
}

static void raise_limit_of_calls(sample *from)
{
    test_each_call(from, raise_limit);
}

TEST_LOOP(a_call_keeps_within_any_memory_limit, 0, COUNT_OF(forms_for_calls))
{
    for_each_sample(forms_for_calls[_i], raise_limit_of_calls);
}

TEST(a_pose_survives_a_failed_allocation)
{
    const swv_load_options options = watch((swv_load_options){0});
    swv_scene *scene = NULL;
    swv_pose *pose = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, ARM, &options, NULL), SWV_OK);
    watch_anew(1);
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_ERR_MEMORY);
    ck_assert_ptr_null(pose);
    swv_scene_free(scene);
    ck_assert_uint_eq(watched.live_bytes, 0);
}

static void pose_and_place(sample *from)
{
    static swv_vec3_d positions[256], normals[256];
    static char scratch[1 << 16];
    const swv_load_options options = watch((swv_load_options){0});
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, SAMPLE_PATH, &options, NULL), SWV_OK);
    subject on = subject_open(scene, (swv_output){0});
    watch_anew(0);
    ck_assert_int_eq(swv_pose_evaluate(on.pose, NULL), SWV_OK);
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        swv_posed_mesh posed = {.positions = positions,
                                .normals = normals,
                                .scratch = scratch,
                                .scratch_size = sizeof scratch};
        REQUIRE(!instance ||
                    (instance->mesh->point_count <= COUNT_OF(positions) &&
                     instance->mesh->corner_count <= COUNT_OF(normals) &&
                     has_finished(swv_scene_pose_mesh(&posed, scene, on.pose, node, NULL))),
                "%s: node %zu", from->name, node);
    }
    for (size_t i = 0; i < swv_scene_collider_count(scene); i++)
        ck_assert_int_eq(
            swv_scene_place_collider(&(swv_placed_collider){0}, scene, on.pose, i, NULL), SWV_OK);
    REQUIRE(watched.calls == 0, "%s: posing allocates", from->name);
    subject_close(&on);
    swv_scene_free(scene);
}

TEST_LOOP(posing_nodes_meshes_and_colliders_allocates_nothing, 0, COUNT_OF(forms_for_calls))
{
    for_each_sample(forms_for_calls[_i], pose_and_place);
}
