/* Converting a face: many blend channels, each moving in its own way. */
#include <math.h>
#include <stdlib.h>

#include "animation_fixture.h"
#include "rewrite_fixture.h"

enum { KEY_COUNT = 12, IN_BETWEEN = 1, STEPPED = 2 };

static void put_curve(FILE *file, int id, int channel)
{
    fprintf(file, "AnimationCurve: %d, \"AnimCurve::\", \"\" {\nKeyTime: 0", id);
    for (int key = 1; key < KEY_COUNT; key++)
        fprintf(file, ",%lld", key * 4618615800LL);
    fputs("\nKeyValueFloat: 50", file);
    for (int key = 1; key < KEY_COUNT; key++)
        fprintf(file, ",%d", 50 + (int)(45 * sin(key * (0.5 + 0.01 * channel))));
    fprintf(file, "\n" RUNS("%d", "0,0,0,0", "%d") "}\n", channel == STEPPED ? 2 : 264, KEY_COUNT);
}

static swv_scene *load_face(int channels)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    fputs(HEADER "Objects: {\n", file);
    fputs(OBJECT("Model", 1, "A", "Mesh", "") STACK(10, "Talk", "") ANIMATION_LAYER(11, ""), file);
    fputs(OBJECT("Geometry", 2, "G", "Mesh",
                 "Vertices: 1,0,0, 0,1,0, 0,0,1\nPolygonVertexIndex: 0,1,-3"),
          file);
    fputs(OBJECT("Deformer", 3, "B", "BlendShape", ""), file);
    fputs(OBJECT("Geometry", 4, "S", "Shape", "Indexes: 0\nVertices: 1,0,0"), file);
    fputs(OBJECT("Geometry", 5, "T", "Shape", "Indexes: 1\nVertices: 1,0,0"), file);
    for (int i = 0; i < channels; i++) {
        fprintf(file, "Deformer: %d, \"SubDeformer::C\", \"BlendShapeChannel\" { %s }\n", 1000 + i,
                i == IN_BETWEEN ? "FullWeights: 40,100" : "");
        fprintf(file, "AnimationCurveNode: %d, \"AnimCurveNode::N\", \"\" {}\n", 2000 + i);
        put_curve(file, 3000 + i, i);
    }
    fputs("}\nConnections: {\n" OO(11, 10) OO(2, 1) OO(3, 2), file);
    for (int i = 0; i < channels; i++)
        fprintf(file,
                "C: \"OO\",%d,3 C: \"OO\",4,%d C: \"OO\",%d,11\n"
                "C: \"OP\",%d,%d,\"DeformPercent\" C: \"OP\",%d,%d,\"d|DeformPercent\"\n",
                1000 + i, 1000 + i, 2000 + i, 2000 + i, 1000 + i, 3000 + i, 2000 + i);
    fprintf(file, "C: \"OO\",5,%d }\n", 1000 + IN_BETWEEN);
    fclose(file);
    swv_scene *scene = load_bytes(text, size);
    free(text);
    return scene;
}

static size_t converted_size(int channels)
{
    swv_scene *scene = load_face(channels);
    const rewritten out = rewrite_scene(scene, (swv_convert_options){0});
    ck_assert_int_eq(out.status, SWV_OK);
    free(out.bytes);
    swv_scene_free(scene);
    return out.size;
}

TEST(ten_times_the_channels_take_about_ten_times_the_bytes)
{
    ck_assert_uint_lt(converted_size(40), 25 * converted_size(4));
}

static const double *weights_at(swv_pose *pose, const swv_scene *scene, double time)
{
    const swv_pose_options options = {.animation = swv_scene_animation_at(scene, 0), .time = time};
    ck_assert_int_eq(swv_pose_evaluate_with(pose, &options, NULL), SWV_OK);
    return swv_pose_blend_weights(pose);
}

TEST(shared_times_keep_every_weight_within_its_tolerance)
{
    enum { CHANNELS = 8, FRAMES = 34 };
    const double tolerance = 1e-4 / 8 + 1e-6; /* and the rounding of float times */
    swv_scene *scene = load_face(CHANNELS);
    const rewritten out = rewrite_scene(scene, (swv_convert_options){0});
    swv_scene *copy = load_bytes(out.bytes, out.size);
    swv_pose *pose = NULL, *copy_pose = NULL;
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&copy_pose, copy), SWV_OK);
    for (int i = 0; i < FRAMES; i++) {
        const double time = i / 30.0 + 1e-12; /* past a step on the frame */
        const double *want = weights_at(pose, scene, time),
                     *got = weights_at(copy_pose, copy, time);
        for (int c = 0; c < CHANNELS; c++)
            if (c != IN_BETWEEN)
                REQUIRE(fabs(got[c + (c > IN_BETWEEN)] - want[c]) < tolerance, "%d at %g", c, time);
        const double w = want[IN_BETWEEN], halfway = w < 0.4 ? w / 0.4 : (1 - w) / 0.6;
        REQUIRE(fabs(got[IN_BETWEEN] - halfway) < tolerance / 0.4, "in-between at %g", time);
    }
    swv_pose_free(pose);
    swv_pose_free(copy_pose);
    swv_scene_free(copy);
    swv_scene_free(scene);
    free(out.bytes);
}
