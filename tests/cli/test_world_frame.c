#include <stdio.h>

#include "cli/run.h"

static const char rig[] = RIG;

/* The rig's door is at (60, 0, -40) in +x,+y,+z centimetres. */
static const struct {
    const char *options[4];
    const char *axes;
    double unit, door[3];
} frames[] = {
    {{"--to", "gltf"}, "+x,+y,+z", 1, {0.6, 0, -0.4}},
    {{"--to=Unity"}, "-x,+y,+z", 1, {-0.6, 0, -0.4}},
    {{"--to", "UNREAL"}, "+x,+z,+y", 0.01, {60, -40, 0}},
    {{"--to", "blender", "--unit", "mm"}, "+x,+z,-y", 0.001, {600, 400, 0}},
    {{"--to", "y,z,x"}, "+y,+z,+x", 0.01, {-40, 60, 0}},
    {{"--axes", "-x,+y,-z"}, "-x,+y,-z", 0.01, {-60, 0, 40}},
    {{"--axes=-Y,Z,X", "--unit=0.2"}, "-y,+z,+x", 0.2, {-2, -3, 0}},
    {{"--unit", "M"}, "+x,+y,+z", 1, {0.6, 0, -0.4}},
};

TEST_LOOP(json_is_in_the_frame_that_it_states, 0, COUNT_OF(frames))
{
    const char *const *words = frames[_i].options;
    const json_t *top = run_json(
        ARGS("world", rig, "--json", "--node", "Door", words[0], words[1], words[2], words[3]),
        NULL);
    const json_t *axes = json_object_get(top, "axes");
    char text[16];
    snprintf(text, sizeof text, "%s,%s,%s", text_at(axes, "right"), text_at(axes, "up"),
             text_at(axes, "front"));
    ck_assert_str_eq(text, frames[_i].axes);
    ck_assert_double_eq(json_number_value(json_object_get(top, "unit_meters")), frames[_i].unit);
    const json_t *world =
        json_object_get(json_array_get(json_object_get(top, "nodes"), 0), "world");
    for (size_t i = 0; i < 3; i++)
        ck_assert_double_eq(json_number_value(json_array_get(world, 12 + i)), frames[_i].door[i]);
}

TEST(the_heading_states_the_frame_asked_for)
{
    expect_contains(run_text(ARGS("world", rig, "--to", "max"), NULL),
                    "right +x, up +z, front -y; 1 unit = 0.0254 m");
}

static const struct {
    const char *options[4];
    const char *reason;
} mistakes[] = {
    {{"--axes", "+x,-x,+z"}, "repeats the x axis"},
    {{"--axes", "z,y,Z"}, "repeats the z axis"},
    {{"--axes", "+x,+y"}, "is not three signed axes"},
    {{"--to", "untiy"}, "did you mean unity?"},
    {{"--to", "nowhere"}, "the presets are gltf, fbx"},
    {{"--unit", "0"}, "is not a unit"},
    {{"--unit", "-1"}, "is not a unit"},
    {{"--unit", "parsec"}, "is not a unit"},
    {{"--unit", "1e307"}, "too far from the scene's"},
    {{"--to", "unity", "--axes", "x,y,z"}, "give one of them"},
};

TEST_LOOP(a_bad_frame_is_refused_with_the_reason, 0, COUNT_OF(mistakes))
{
    const char *const *words = mistakes[_i].options;
    expect_error(run_swivel(ARGS("world", rig, words[0], words[1], words[2], words[3]), NULL),
                 mistakes[_i].reason);
}
