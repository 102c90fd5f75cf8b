/* Each of many animations costs what it moves, and not the whole scene. */
#include <stdlib.h>
#include <string.h>

#include <swivel/check.h>
#include <swivel/compare.h>

#include "gltf_fixture.h"
#include "large_file.h"
#include "rewrite_fixture.h"
#include "scene/pose/excerpt.h"

static void *allocate_counting(void *total, size_t size)
{
    *(size_t *)total += size;
    return malloc(size);
}

static void release(void *total, void *block, size_t size)
{
    (void)total;
    (void)size;
    free(block);
}

static swv_scene *load_clips(size_t count, double last_end, void *total_bytes)
{
    FILE *stream = tmpfile();
    ck_assert_ptr_nonnull(stream);
    write_many_clips(stream, count, last_end);
    ck_assert_int_eq(fseek(stream, 0, SEEK_SET), 0);
    swv_load_options options = {0};
    if (total_bytes)
        options.allocator = (swv_allocator){allocate_counting, release, total_bytes};
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_stream(&scene, stream, &options, NULL), SWV_OK);
    fclose(stream);
    ck_assert_uint_eq(swv_scene_animation_count(scene), count);
    return scene;
}

static swv_scene *convert(const swv_scene *scene)
{
    const rewritten out = rewrite_scene(scene, (swv_convert_options){0});
    REQUIRE(out.status == SWV_OK, "%s", out.error.message);
    swv_scene *copy = load_bytes(out.bytes, out.size);
    free(out.bytes);
    return copy;
}

static swv_comparison *compare(const swv_scene *a, const swv_scene *b)
{
    swv_comparison *result = NULL;
    ck_assert_int_eq(swv_scene_compare(&result, a, b, NULL, NULL), SWV_OK);
    return result;
}

/* Every byte that is ever allocated stands for the work. */
static size_t bytes_to_convert(size_t count)
{
    size_t total = 0;
    swv_scene *scene = load_clips(count, 1, &total);
    total = 0;
    swv_scene *copy = convert(scene);
    const size_t spent = total;
    swv_comparison *result = compare(scene, copy);
    ck_assert_uint_eq(result->difference_count, 0);
    ck_assert_uint_eq(result->animation_count, count);
    swv_comparison_free(result);
    swv_scene_free(copy);
    swv_scene_free(scene);
    return spent;
}

TEST(converting_ten_times_the_clips_allocates_ten_times_as_much)
{
    const size_t few = bytes_to_convert(40), many = bytes_to_convert(400);
    ck_assert_uint_lt(many, 12 * few);
}

enum { MANY = 1500 };

TEST(diff_samples_many_clips_fully_and_finds_the_one_that_differs)
{
    swv_scene *a = load_clips(MANY, 1, NULL), *b = load_clips(MANY, 3, NULL);
    swv_comparison *result = compare(a, b);
    ck_assert(!result->thinned);
    ck_assert_uint_eq(result->difference_count, 1);
    ck_assert_ptr_eq(result->differences[0]->animations[1], swv_scene_animation_at(b, MANY - 1));
    swv_comparison_free(result);
    swv_scene_free(a);
    swv_scene_free(b);
}

TEST(check_samples_many_clips_fully_and_finds_the_one_at_fault)
{
    swv_scene *scene = load_clips(MANY, 1e7, NULL);
    swv_findings *findings = NULL;
    ck_assert_int_eq(swv_scene_check(&findings, scene, NULL), SWV_OK);
    ck_assert(!swv_findings_are_thinned(findings));
    ck_assert_uint_eq(swv_findings_count(findings), 1);
    ck_assert_int_eq(swv_findings_at(findings, 0)->kind, SWV_FINDING_LARGE_COORDINATES);
    ck_assert_ptr_eq(swv_findings_at(findings, 0)->animation,
                     swv_scene_animation_at(scene, MANY - 1));
    swv_findings_free(findings);
    swv_scene_free(scene);
}

enum { SHARED_KEYS = 1 << 16 };

/* Each clip plays the same keys, whose times are all 0, on the parent of two nodes. */
static swv_scene *load_shared_keys(int clips, uint64_t max_items)
{
    FILE *stream = tmpfile();
    fprintf(stream,
            "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"children\":[1,2]},{},{}],"
            "\"accessors\":[{\"componentType\":5126,\"type\":\"SCALAR\",\"count\":%d},"
            "{\"componentType\":5126,\"type\":\"VEC3\",\"count\":%d}],\"animations\":[",
            SHARED_KEYS, SHARED_KEYS);
    for (int i = 0; i < clips; i++)
        fprintf(stream,
                "%s{\"samplers\":[{\"input\":0,\"output\":1}],\"channels\":"
                "[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}",
                i > 0 ? "," : "");
    fputs("]}", stream);
    ck_assert_int_eq(fseek(stream, 0, SEEK_SET), 0);
    swv_scene *scene = NULL;
    const swv_load_options options = {.max_items = max_items};
    ck_assert_int_eq(swv_scene_load_stream(&scene, stream, &options, NULL), SWV_OK);
    fclose(stream);
    return scene;
}

TEST_LOOP(shared_keys_earn_no_more_work_than_their_one_copy, 0, 2)
{
    const bool is_past = _i == 1; /* 2^20 reads and 4 for each key are 20 clips */
    swv_scene *scene = load_shared_keys(20 + is_past, 0);
    ck_assert_uint_eq(scene->animations.max_samples, 100000000 + UINT64_C(256) * SHARED_KEYS);
    swv_findings *findings = NULL;
    ck_assert_int_eq(swv_scene_check(&findings, scene, NULL), SWV_OK);
    ck_assert(swv_findings_are_thinned(findings) == is_past);
    swv_comparison *result = compare(scene, scene);
    ck_assert(result->thinned == is_past);
    swv_comparison_free(result);
    swv_findings_free(findings);
    swv_scene_free(scene);
}

TEST_LOOP(diff_counts_the_nodes_of_every_animation_as_items, 0, 2)
{
    swv_scene *scene = load_shared_keys(2, (uint64_t)(2 * 3 * 32 - _i));
    swv_comparison *result = NULL;
    ck_assert_int_eq(swv_scene_compare(&result, scene, scene, NULL, NULL),
                     _i ? SWV_ERR_LIMIT : SWV_OK);
    swv_comparison_free(result);
    swv_scene_free(scene);
}

static void check_same_pose(const swv_pose *a, const swv_pose *b, const swv_scene *scene)
{
    const size_t count = swv_scene_node_count(scene);
    ck_assert_mem_eq(swv_pose_world(a), swv_pose_world(b), count * sizeof(swv_mat4_d));
    ck_assert_mem_eq(swv_pose_geometry_world(a), swv_pose_geometry_world(b),
                     count * sizeof(swv_mat4_d));
    ck_assert_mem_eq(swv_pose_local(a), swv_pose_local(b), count * sizeof(swv_trs_d));
    ck_assert_mem_eq(swv_pose_blend_weights(a), swv_pose_blend_weights(b),
                     swv_scene_blend_channel_count(scene) * sizeof(double));
}

/* Plays each animation on its excerpt, in another frame, beside a plain evaluation. Writes the
 * nodes in reach of the last one, and frees the scene. */
static void play_excerpts(char *names, size_t capacity, swv_scene *scene)
{
    swvi_heap heap = scene->heap;
    swvi_arena arena = {.heap = &heap};
    swv_pose *kept = NULL, *plain = NULL;
    swv_pose_options options = {.frame = {SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, SWV_AXIS_POS_X, 3}};
    ck_assert_int_eq(swv_pose_create(&kept, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&plain, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate_with(kept, &options, NULL), SWV_OK);
    swvi_excerpt excerpt;
    ck_assert_int_eq(swvi_excerpt_begin(&excerpt, &arena, scene, kept, SWVI_ALL_DEFORMERS), SWV_OK);
    for (size_t i = 0; i < swv_scene_animation_count(scene); i++) {
        options.animation = swv_scene_animation_at(scene, i);
        options.time = 0.02;
        ck_assert_int_eq(swvi_excerpt_choose(&excerpt, options.animation, NULL), SWV_OK);
        ck_assert_int_eq(swvi_excerpt_play(&excerpt, options.time, NULL), SWV_OK);
        ck_assert_int_eq(swv_pose_evaluate_with(plain, &options, NULL), SWV_OK);
        check_same_pose(kept, plain, scene);
    }
    for (size_t i = 0, length = 0; i < excerpt.reach.nodes.count; i++, length = strlen(names))
        snprintf(names + length, capacity - length, "%s ",
                 swv_scene_node_name(scene, excerpt.reach.nodes.items[i]));
    swvi_excerpt_release(&excerpt);
    swvi_arena_release(&arena);
    swv_pose_free(kept);
    swv_pose_free(plain);
    swv_scene_free(scene);
}

TEST(an_excerpt_gives_the_whole_scenes_pose)
{
    char names[64] = "";
    play_excerpts(names, sizeof names, load_clips(30, 1, NULL));
    ck_assert_str_eq(names, "object0 object1 object7 object29 ");
}

#define RIG(target)                                                                                \
    V2("'buffers':[{'byteLength':3,'uri':'data:;base64,AQID'}],'bufferViews':[{'buffer':0}],"      \
       "'accessors':[{'bufferView':0,'componentType':5121,'type':'VEC3','count':1},"               \
       "{'bufferView':0,'componentType':5121,'type':'SCALAR','count':1},"                          \
       "{'componentType':5121,'type':'VEC4','count':1},"                                           \
       "{'bufferView':0,'componentType':5121,'type':'SCALAR','count':2}],"                         \
       "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':2,"               \
       "'WEIGHTS_0':2}}]},{'primitives':[{'mode':0,'attributes':{'POSITION':0},"                   \
       "'targets':[{'POSITION':0},{'POSITION':0}]}]}],'skins':[{'joints':[1,2]}],"                 \
       "'nodes':[{'name':'Root','children':[1,2]},{'name':'Left'},{'name':'Right'},"               \
       "{'name':'Skin','mesh':0,'skin':0},{'name':'Still','mesh':1},{'name':'Face','mesh':1},"     \
       "{},{},{},{}],'animations':[{'samplers':[{'input':1,'output':0},{'input':1,'output':3}],"   \
       "'channels':[" target "]}]")

TEST(an_animation_reaches_the_meshes_that_its_joints_and_weights_deform)
{
    char names[64] = "";
    play_excerpts(names, sizeof names,
                  load_gltf(RIG("{'sampler':0,'target':{'node':2,'path':'scale'}}")));
    ck_assert_str_eq(names, "Root Right Skin ");
    play_excerpts(names, sizeof names,
                  load_gltf(RIG("{'sampler':1,'target':{'node':5,'path':'weights'}}")));
    ck_assert_str_eq(names, "Face ");
}
