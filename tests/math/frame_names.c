#include "support/frames.h"

#include <math.h>
#include <stdio.h>

static const char *axes_text(swv_frame frame)
{
    static char text[16];
    snprintf(text, sizeof text, "%s,%s,%s", swv_axis_name(frame.right), swv_axis_name(frame.up),
             swv_axis_name(frame.front));
    return text;
}

static const struct {
    const char *name, *axes;
    double meters;
    bool right_handed;
} tools[] = {{"glTF", "+x,+y,+z", 1, true},        {"FBX", "+x,+y,+z", 0.01, true},
             {"Maya", "+x,+y,+z", 0.01, true},     {"3ds Max", "+x,+z,-y", 0.0254, true},
             {"Blender", "+x,+z,-y", 1, true},     {"UNITY", "-x,+y,+z", 1, false},
             {"Unreal", "+x,+z,+y", 0.01, false},  {"unreal_actor", "-y,+z,+x", 0.01, false},
             {"Godot", "+x,+y,+z", 1, true},       {"Rebel Engine", "+x,+y,+z", 1, true},
             {"Babylon.js", "-x,+y,+z", 1, false}, {"three.js", "+x,+y,+z", 1, true},
             {"OpenGL", "+x,+y,+z", 1, true},      {"DirectX", "+x,+y,-z", 1, false},
             {"ROS", "+y,+z,+x", 1, true},         {"USD", "+x,+y,+z", 0.01, true},
             {"usd-z-up", "+x,+z,-y", 0.01, true}};

TEST_LOOP(presets_are_listed_and_have_their_tools_frames, 0, COUNT_OF(tools))
{
    const char *const names[] = {tools[_i].name, swv_frame_preset_name((size_t)_i)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        swv_frame frame;
        ck_assert_int_eq(swv_frame_preset(&frame, names[i]), SWV_OK);
        ck_assert_str_eq(axes_text(frame), tools[_i].axes);
        ck_assert_double_eq(frame.unit_meters, tools[_i].meters);
        ck_assert(swv_frame_is_right_handed(frame) == tools[_i].right_handed);
    }
    ck_assert_ptr_null(swv_frame_preset_name(COUNT_OF(tools)));
}

TEST(exactly_48_triples_of_axes_are_frames)
{
    int valid = 0;
    for (int i = 0; i < 6 * 6 * 6; i++) {
        const swv_frame frame = {i % 6, i / 6 % 6, i / 36, 0.0254};
        swv_frame parsed = {.unit_meters = 0.0254}, read;
        swv_fbx_settings settings;
        const swv_status status = swv_frame_check(frame);
        ck_assert(status == SWV_OK || status == SWV_ERR_DEGENERATE);
        ck_assert_int_eq(swv_frame_parse_axes(&parsed, axes_text(frame)), status);
        ck_assert_int_eq(swv_frame_to_fbx(&settings, frame), status);
        if (status != SWV_OK)
            continue;
        valid++;
        ck_assert_double_eq(settings.unit_scale_factor, 2.54);
        ck_assert_int_eq(swv_frame_from_fbx(&read, &settings), SWV_OK);
        ck_assert(parsed.right == frame.right && parsed.up == frame.up &&
                  parsed.front == frame.front);
        ck_assert(read.right == frame.right && read.up == frame.up && read.front == frame.front);
        ck_assert(parsed.unit_meters == 0.0254 && read.unit_meters == 0.0254);
    }
    ck_assert_int_eq(valid, FRAME_COUNT);
}

TEST(fbx_numbers_name_axes_and_shed_float_rounding)
{
    swv_fbx_settings settings = {0, 1, 2, 1, 1, -1, (double)2.54F};
    swv_frame frame;
    ck_assert_int_eq(swv_frame_from_fbx(&frame, &settings), SWV_OK);
    ck_assert_str_eq(axes_text(frame), "+x,+z,-y");
    ck_assert_double_eq(frame.unit_meters, 0.0254);
    settings.unit_scale_factor = 99.9999977;
    ck_assert_int_eq(swv_frame_from_fbx(&frame, &settings), SWV_OK);
    ck_assert_double_eq(frame.unit_meters, 1);
    settings.up_axis = 3;
    ck_assert_int_eq(swv_frame_from_fbx(&frame, &settings), SWV_ERR_ARGUMENT);
}

TEST(axes_are_read_loosely_and_nothing_else_is)
{
    static const char *const bad[] = {"",      "x,y", "x,y,",    "x,y,z,",
                                      "x,y,w", "xyz", "--x,y,z", "x,y,zz"};
    swv_frame frame = {0};
    ck_assert_int_eq(swv_frame_parse_axes(&frame, " X, z ,-Y"), SWV_OK);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(swv_frame_parse_axes(&frame, bad[i]), SWV_ERR_FORMAT);
    ck_assert_int_eq(swv_frame_preset(&frame, "unity3"), SWV_ERR_NOT_FOUND);
    ck_assert_str_eq(axes_text(frame), "+x,+z,-y");
}

static const struct {
    const char *text;
    swv_status status;
    double meters;
} unit_texts[] = {{"m", SWV_OK, 1},
                  {"CM", SWV_OK, 0.01},
                  {"mm", SWV_OK, 0.001},
                  {"km", SWV_OK, 1000},
                  {"in", SWV_OK, 0.0254},
                  {"Feet", SWV_OK, 0.3048},
                  {"yd", SWV_OK, 0.9144},
                  {"0.3", SWV_OK, 0.3},
                  {".5", SWV_OK, 0.5},
                  {"+2.", SWV_OK, 2},
                  {"2.54E-2", SWV_OK, 0.0254},
                  {"0.30000000000000004", SWV_OK, 0.30000000000000004},
                  {"0", SWV_ERR_ARGUMENT, 7},
                  {"-1", SWV_ERR_ARGUMENT, 7},
                  {"1e99999999999", SWV_ERR_ARGUMENT, 7},
                  {"", SWV_ERR_FORMAT, 7},
                  {".", SWV_ERR_FORMAT, 7},
                  {"0,3", SWV_ERR_FORMAT, 7},
                  {"1e", SWV_ERR_FORMAT, 7},
                  {"nan", SWV_ERR_FORMAT, 7},
                  {"inf", SWV_ERR_FORMAT, 7},
                  {"1x", SWV_ERR_FORMAT, 7}};

TEST_LOOP(units_are_names_or_positive_numbers, 0, COUNT_OF(unit_texts))
{
    double meters = 7;
    ck_assert_int_eq(swv_unit_parse(&meters, unit_texts[_i].text), unit_texts[_i].status);
    ck_assert_double_eq(meters, unit_texts[_i].meters);
}

TEST(a_change_needs_two_lengths_with_a_ratio)
{
    swv_frame_change change;
    ck_assert_int_eq(swv_frame_change_between(&change, frame_at(0, 0), frame_at(0, 1)),
                     SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_frame_change_between(&change, frame_at(0, 1), frame_at(0, (double)NAN)),
                     SWV_ERR_NOT_FINITE);
    ck_assert_int_eq(swv_frame_change_between(&change, frame_at(0, 1e300), frame_at(0, 1e-300)),
                     SWV_ERR_NOT_FINITE);
}
