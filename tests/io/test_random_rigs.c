/* Random chains with every inherit mode, uneven, tiny and vanishing scales, pivots and all kinds of
 * key. Each is converted, and its world matrices are held against the source's at every frame. */
#include <math.h>
#include <stdlib.h>

#include <swivel/compare.h>

#include "animation_fixture.h"
#include "rewrite_fixture.h"
#include "support/random.h"

enum { BONES = 6, FRAMES = 21, TICKS_PER_FRAME = 1539538600, TRIALS = 150 };

static double random_value(rng *random, int property, bool is_wild)
{
    if (property < 2)
        return rng_uniform(random, -1, 1) * (property == 0 ? 30 : 200);
    static const double wild[] = {0, 1e-5, -1};
    return is_wild && rng_below(random, 4) == 0 ? wild[rng_below(random, COUNT_OF(wild))]
                                                : rng_uniform(random, 0.5, 1.5);
}

static void put_curve(FILE *file, rng *random, int id, int property, bool is_wild, int pop)
{
    static const int kinds[] = {4, 264, 2, 258}; /* linear, cubic, step, step to the next */
    const int step = pop >= 0 || rng_below(random, 2) ? 1 : 5, count = (FRAMES - 1) / step + 1;
    fprintf(file, "AnimationCurve: %d, \"AnimCurve::\", \"\" {\nKeyTime: 0", id);
    for (int key = 1; key < count; key++)
        fprintf(file, ",%lld", (long long)key * step * TICKS_PER_FRAME);
    fputs("\nKeyValueFloat: ", file);
    for (int key = 0; key < count; key++)
        fprintf(file, "%s%.9g", key > 0 ? "," : "",
                random_value(random, property, is_wild) + (key == pop ? 1 : 0));
    fprintf(file, "\n" RUNS("%d", "0,0,0,0", "%d") "}\n", kinds[rng_below(random, 4)], count);
}

static void put_bone(FILE *file, rng *random, int bone, bool is_wild)
{
    static const char *const names[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling",
                                        "RotationPivot"};
    fprintf(file,
            "Model: %d, \"Model::B%d\", \"LimbNode\" { Properties70: {\n" P("InheritType", "%d"),
            100 + bone, bone, (int)rng_below(random, 3));
    for (int i = 0; i < 3 + (rng_below(random, 3) == 0); i++) {
        fprintf(file, "P: \"%s\", \"\", \"\", \"\"", names[i]);
        for (int axis = 0; axis < 3; axis++)
            fprintf(file, ",%.9g", random_value(random, i % 3, is_wild && bone % 3 == 1));
        fputc('\n', file);
    }
    fputs("} }\n", file);
}

/* At the frame `pop`, unless that is -2, the last bone is 1 cm elsewhere. */
static swv_scene *load_rig(uint64_t seed, int pop)
{
    static const char *const names[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
    char *text = NULL, *links = NULL;
    size_t size = 0, links_size = 0;
    FILE *file = open_memstream(&text, &size), *connections = open_memstream(&links, &links_size);
    rng random = {seed};
    const bool is_wild = seed % 3 == 0;
    fputs(HEADER "Objects: {\n" STACK(10, "Walk", "") ANIMATION_LAYER(11, ""), file);
    for (int bone = 0; bone < BONES; bone++) {
        put_bone(file, &random, bone, is_wild);
        fprintf(connections, "C: \"OO\",%d,%d\n", 100 + bone, bone > 0 ? 99 + bone : 0);
        for (int property = 0; property < 3; property++) {
            const int id = 1000 + 10 * bone + property;
            const bool pops = pop > -2 && bone == BONES - 1 && property == 0;
            if (rng_below(&random, 2) && !pops)
                continue;
            fprintf(file, "AnimationCurveNode: %d, \"AnimCurveNode::N\", \"\" {}\n", id);
            put_curve(file, &random, 1000 + id, property, is_wild && bone % 3 == 1,
                      pops ? (pop < 0 ? FRAMES : pop) : -1);
            fprintf(connections,
                    "C: \"OO\",%d,11 C: \"OP\",%d,%d,\"%s\" C: \"OP\",%d,%d,\"d|%c\"\n", id, id,
                    100 + bone, names[property], 1000 + id, id, "XYZ"[rng_below(&random, 3)]);
        }
    }
    fclose(connections);
    fprintf(file, "}\nConnections: {\n" OO(11, 10) "%s}\n", links);
    fclose(file);
    swv_scene *scene = load_bytes(text, size);
    free(text);
    free(links);
    return scene;
}

static swv_scene *converted(const swv_scene *scene)
{
    const rewritten out =
        rewrite_scene(scene, (swv_convert_options){.frame = swv_scene_frame(scene)});
    REQUIRE(out.status == SWV_OK, "%s", out.error.message);
    swv_scene *copy = load_bytes(out.bytes, out.size);
    free(out.bytes);
    return copy;
}

static swv_mat4_d world_of(const swv_scene *scene, const char *name, double time)
{
    const swv_pose_options options = {.animation = swv_scene_animation_at(scene, 0), .time = time};
    swv_pose *pose = NULL;
    REQUIRE(swv_pose_create(&pose, scene) == SWV_OK &&
                swv_pose_evaluate_with(pose, &options, NULL) == SWV_OK,
            "cannot pose");
    size_t node = 0;
    while (strcmp(swv_scene_node_name(scene, node), name) != 0)
        node++;
    const swv_mat4_d world = swv_pose_world(pose)[node];
    swv_pose_free(pose);
    return world;
}

static double largest_of(const double *numbers, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(numbers[i]));
    return largest;
}

TEST_LOOP(a_random_rig_is_true_at_every_frame, 0, TRIALS)
{
    swv_scene *scene = load_rig((uint64_t)_i, -2), *copy = converted(scene);
    for (int frame = 0; frame < FRAMES; frame++) {
        const double time = (double)frame * TICKS_PER_FRAME / 46186158000;
        for (size_t bone = 0; bone < BONES; bone++) {
            const char *name = swv_scene_node_name(scene, bone);
            const swv_mat4_d want = world_of(scene, name, time), got = world_of(copy, name, time);
            for (size_t i = 0; i < 15; i++) /* the rig is about 100 large */
                REQUIRE(fabs(got.m[i] - want.m[i]) <=
                            1e-4 * (i < 12 ? fmax(1, largest_of(want.m, 12)) : 100),
                        "bone %zu, frame %d, element %zu: %g for %g", bone, frame, i, got.m[i],
                        want.m[i]);
        }
    }
    swv_scene_free(scene);
    swv_scene_free(copy);
}

static size_t count_differences(const swv_scene *a, const swv_scene *b)
{
    swv_comparison *result = NULL;
    ck_assert_int_eq(swv_scene_compare(&result, a, b, NULL, NULL), SWV_OK);
    const size_t count = result->difference_count;
    swv_comparison_free(result);
    return count;
}

static swv_scene *in_metres(const swv_scene *scene)
{
    const rewritten out = rewrite_scene(scene, (swv_convert_options){0});
    swv_scene *copy = load_bytes(out.bytes, out.size);
    free(out.bytes);
    return copy;
}

TEST_LOOP(diff_finds_a_random_rig_equal_but_for_a_pop, 0, TRIALS)
{
    swv_scene *scene = load_rig((uint64_t)_i, -1), *popped = load_rig((uint64_t)_i, _i % FRAMES);
    swv_scene *copy = in_metres(scene);
    ck_assert_uint_eq(count_differences(scene, copy), 0);
    ck_assert_uint_eq(count_differences(copy, scene), 0);
    if (_i % 3 != 0) { /* no scale hides it */
        ck_assert_uint_eq(count_differences(scene, popped), 1);
        ck_assert_uint_eq(count_differences(popped, copy), 1);
    }
    swv_scene_free(scene);
    swv_scene_free(popped);
    swv_scene_free(copy);
}
