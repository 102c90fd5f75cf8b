/* A few keys can ask for any amount of work; swv_load_options.max_samples bounds it. */
#include <string.h>

#include "animation_fixture.h"

// clang-format off
/* Node "A" swings about a pivot, so that its translation is a circle. */
#define SWINGING(curve, objects, links) \
    ANIMATED(P("RotationPivot", "10,0,0"), CURVE_NODE(12, "") CURVE(13, curve) objects, \
             OO(12, 11) OP(12, 1, "Lcl Rotation") OP(13, 12, "d|Z") links)
#define ENDLESS "Post-Extrapolation: { Type: R\nRepetition: -1 }\n"

static const char twice[] = SWINGING(RAMP("90"), STACK(20, "Run", ""), OO(11, 20));
/* "Run" repeats a second's curve for 80 days. */
static const char endless[] =
    SWINGING(RAMP("90") ENDLESS, STACK(20, "Run", P("LocalStop", "319238724096000000")), OO(11, 20));
// clang-format on

static swv_scene *load_with(const char *text, uint64_t max_samples)
{
    swv_scene *scene = NULL;
    const swv_load_options options = {.max_samples = max_samples};
    ck_assert_int_eq(load_copy(&scene, text, strlen(text), &options, NULL), SWV_OK);
    return scene;
}

static swv_status bake(const swv_scene *scene, size_t animation, swv_error *error)
{
    swv_baked_keys *keys = NULL;
    const swv_status status =
        swv_scene_bake_keys(&keys, scene, swv_scene_animation_at(scene, animation), NULL, error);
    swv_baked_keys_free(keys);
    return status;
}

static bool discard(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return true;
}

static bool converts(const char *text, uint64_t max_samples)
{
    swv_scene *scene = load_with(text, max_samples);
    const swv_status status =
        swv_scene_write_gltf(&(swv_output){.write = discard}, scene, NULL, NULL);
    ck_assert(status == SWV_OK || status == SWV_ERR_LIMIT);
    swv_scene_free(scene);
    return status == SWV_OK;
}

TEST(baking_stops_at_the_sample_limit)
{
    swv_scene *scene = load_with(twice, 50);
    swv_error error = {0};
    ck_assert_int_eq(bake(scene, 0, &error), SWV_ERR_LIMIT);
    ck_assert_str_eq(error.message,
                     "node \"A\": baking its motion needs more than the sample limit of 50");
    swv_scene_free(scene);
}

static bool cancel_early(void *calls, uint64_t done, uint64_t total)
{
    ck_assert_uint_lt(done, total);
    return ++*(int *)calls < 2;
}

TEST(a_conversion_can_be_cancelled_within_one_track)
{
    swv_scene *scene = load_with(SWINGING(RAMP("1e7"), "", ""), 0);
    int calls = 0;
    const swv_convert_options options = {.progress = {cancel_early, &calls}};
    ck_assert_int_eq(swv_scene_write_gltf(&(swv_output){.write = discard}, scene, &options, NULL),
                     SWV_ERR_CANCELLED);
    ck_assert_int_eq(calls, 2);
    swv_scene_free(scene);
}

TEST(still_nodes_take_no_samples)
{
    swv_scene *scene = load_with(twice, 1);
    ck_assert_int_eq(bake(scene, SIZE_MAX, NULL), SWV_OK);
    swv_scene_free(scene);
}

TEST(a_conversion_has_one_limit_for_all_animations)
{
    static const char once[] = SWINGING(RAMP("90"), "", "");
    uint64_t enough = 64;
    while (!converts(once, enough))
        enough += enough / 2;
    ck_assert(!converts(twice, enough));
    ck_assert(converts(twice, 2 * enough));
}

TEST(endless_cycles_are_refused_or_thinned)
{
    swv_scene *scene = load_with(endless, 0);
    swv_error error = {0};
    ck_assert_int_eq(bake(scene, 0, NULL), SWV_OK);
    ck_assert_int_eq(bake(scene, 1, &error), SWV_ERR_LIMIT);
    ck_assert_ptr_nonnull(strstr(error.message, "the sample limit of 100000512"));

    swv_findings *findings = NULL;
    ck_assert_int_eq(swv_scene_check(&findings, scene, NULL), SWV_OK);
    ck_assert(swv_findings_are_thinned(findings));
    swv_findings_free(findings);
    swv_scene_free(scene);
}
