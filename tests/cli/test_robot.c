/* The sample character: binary FBX from Blender's exporter. The expected values are those that
 * examples/robot/make.py gives Blender. */
#include <math.h>

#include "cli/document.h"
#include "cli/folder.h"

static const char robot[] = SWIVEL_SOURCE_DIR "/examples/robot/robot.fbx";
static const char walk[] = SWIVEL_SOURCE_DIR "/examples/robot/walk.fbx";

static void expect_at(const char *file, const char *clip, const char *time, const char *node,
                      const double place[3])
{
    const json_t *world = json_at(run_json(ARGS("world", file, "--animation", clip, "--time", time,
                                                "--node", node, "--to", "blender", "--json"),
                                           NULL),
                                  "nodes/0/world");
    for (size_t i = 0; i < 3; i++)
        ck_assert_double_eq_tol(json_number_value(json_array_get(world, 12 + i)), place[i], 2e-4);
}

TEST(the_robot_has_its_size_its_skin_and_its_capsule)
{
    const json_t *body =
        json_at(run_json(ARGS("bake", robot, "--to", "blender", "--json"), NULL), "meshes/0");
    expect_json(body, "path", "'/Body'");
    expect_json(body, "min", "[-0.375,-0.19,0]");
    expect_json(body, "max", "[0.375,0.16,1.7]");
    const json_t *placed =
        json_at(run_json(ARGS("colliders", robot, "--to", "blender", "--json"), NULL),
                "colliders/0/placed");
    expect_json(placed, "type", "'capsule'");
    expect_json(placed, "radius", "0.38");
    expect_json(placed, "height", "1.7");
    expect_json(placed, "position", "[0,0,0.85]");
}

TEST(the_robot_converts_exactly_and_with_its_texture)
{
    enter_folder();
    expect_json(run_json(ARGS("convert", robot, "-o", "out.gltf", "--json"), NULL), "exact",
                "true");
    const json_t *out = written_by(ARGS("convert", robot, "-o", "out.gltf"));
    expect_json(out, "images/0/mimeType", "'image/png'");
    expect_json(out, "materials/0/pbrMetallicRoughness/baseColorTexture/index", "0");
    expect_json(out, "animations/0/name", "'Wave'");
    expect_json(out, "meshes/1/primitives/0/material", "1");
    expect_json(out, "materials/1/alphaMode", "'MASK'");
    expect_json(out, "materials/1/pbrMetallicRoughness/baseColorFactor/3", "0");
    expect_contains(run_text(ARGS("diff", robot, "out.gltf"), NULL), "equal");
    leave_folder(ARGS("out.gltf"));
}

TEST_LOOP(the_robot_waves_and_walks_with_a_clip_from_another_file, 0, 2)
{
    /* The right arm is 0.27 long, and raised by 110 degrees. */
    const double raised = 110 * M_PI / 180;
    const double elbow[] = {-0.31 - 0.27 * sin(raised), 0, 1.25 - 0.27 * cos(raised)};
    enter_folder();
    run_text(ARGS("edit", robot, "-o", "out.glb", "--add-clip", walk, _i ? "--in-place" : NULL),
             NULL);
    expect_at("out.glb", "Wave", "0.3", "Forearm.R", elbow);
    expect_at("out.glb", "Walk", "0.5", "Hips", (double[]){0, _i ? 0 : -0.65, 0.8});
    leave_folder(ARGS("out.glb"));
}

/* Bit 0 folds the character's root, and bit 1 the clip's. */
TEST_LOOP(a_clip_fits_whichever_file_has_had_its_root_applied, 0, 4)
{
    enter_folder();
    run_text(ARGS("convert", robot, "-o", "robot.glb", _i & 1 ? "--apply-root" : NULL), NULL);
    run_text(ARGS("convert", walk, "-o", "walk.glb", _i & 2 ? "--apply-root" : NULL), NULL);
    run_text(ARGS("edit", "robot.glb", "-o", "out.glb", "--add-clip", _i ? "walk.glb" : walk),
             NULL);
    run_text(
        ARGS("edit", robot, "-o", "right.glb", "--add-clip", walk, _i & 1 ? "--apply-root" : NULL),
        NULL);
    expect_at("out.glb", "Walk", "0.5", "Hips", (double[]){0, -0.65, 0.8});
    expect_contains(run_text(ARGS("diff", "right.glb", "out.glb"), NULL), "equal");
    leave_folder(ARGS("robot.glb", "walk.glb", "right.glb", "out.glb"));
}
