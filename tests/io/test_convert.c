/* Scenes are converted in memory, loaded again, and compared with their sources. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "animation_fixture.h"
#include "rewrite_fixture.h"

// clang-format off
#define MODEL(id, name, subclass, list) OBJECT("Model", id, name, subclass, PROPERTIES(list))
#define SCENE(objects, links) \
    HEADER "GlobalSettings: {" PROPERTIES(P("UnitScaleFactor", "100")) "}\n" \
    "Objects: {\n" objects "}\nConnections: {\n" links "}\n"
#define TRIANGLE(id) OBJECT("Geometry", id, "G", "Mesh", \
    "Vertices: 1,0,0, 0,2,0, 0,0,3\nPolygonVertexIndex: 0,1,-3")
#define WALK(curve) \
    STACK(10, "Walk", "") ANIMATION_LAYER(11, "") CURVE_NODE(12, "") CURVE(13, curve)
#define DRIVES(node, property, part) OO(11, 10) OO(12, 11) OP(12, node, property) OP(13, 12, part)
/* A mesh below a root that has these properties. */
#define ROOTED(list, objects, links) SCENE( \
    MODEL(1, "Root", "Null", list) \
    MODEL(2, "Part", "Mesh", P("Lcl Translation", "1,2,3") P("Lcl Rotation", "10,20,30") \
                             P("InheritType", "1")) \
    TRIANGLE(3) objects, OO(2, 1) OO(3, 2) links)
#define BLENDER_ROOT P("Lcl Rotation", "-90,0,0") P("Lcl Scaling", "100,100,100")

static const char aimed[] = SCENE(
    MODEL(1, "Camera", "Camera", P("Lcl Rotation", "0,0,30"))
    MODEL(2, "Child", "Null", P("Lcl Translation", "2,0,0"))
    MODEL(3, "Spot", "Light", P("Lcl Rotation", "0,0,30"))
    OBJECT("NodeAttribute", 4, "", "Camera", "") OBJECT("NodeAttribute", 5, "", "Light", "")
    WALK(RAMP("60")),
    OO(2, 1) OO(4, 1) OO(5, 3) DRIVES(1, "Lcl Rotation", "d|Z"));

static const char *const rooted[] = {
    ROOTED(BLENDER_ROOT, "", ""),
    ROOTED(BLENDER_ROOT, WALK(RAMP("200")), DRIVES(1, "Lcl Rotation", "d|Y")),
    ROOTED(P("Lcl Rotation", "-70,15,40") P("Lcl Scaling", "2,-2,2"),
           WALK(RAMP("200")), DRIVES(2, "Lcl Rotation", "d|Y")),
    /* These two cannot be folded in whole. */
    ROOTED(BLENDER_ROOT, WALK(RAMP("300")), DRIVES(1, "Lcl Scaling", "d|Y")),
    ROOTED(P("Lcl Rotation", "-70,15,40") P("Lcl Scaling", "100,200,300"),
           WALK(RAMP("200")), DRIVES(2, "Lcl Rotation", "d|Y"))};
enum { WHOLLY_FOLDED = 3 };

/* "Mid" ignores its parent's scale, which is uneven and along other axes. */
static const char sheared[] = SCENE(
    MODEL(1, "Root", "Null", P("Lcl Scaling", "3,1,1"))
    MODEL(2, "Mid", "Null", P("Lcl Rotation", "0,0,30") P("InheritType", "2"))
    MODEL(3, "Part", "Mesh", P("Lcl Rotation", "40,10,0") P("InheritType", "1"))
    TRIANGLE(4) WALK(RAMP("5")),
    OO(2, 1) OO(3, 2) OO(4, 3) DRIVES(3, "Lcl Translation", "d|X"));

static const char early[] = SCENE(
    MODEL(1, "A", "Null", "") WALK(KEYS("-" AT_1S "," AT_1S, "0,4") RUNS("4", "0,0,0,0", "2")),
    DRIVES(1, "Lcl Translation", "d|X"));

/* Holds 0 for a second, jumps to 5, and rises to 7. */
static const char jumping[] = SCENE(
    MODEL(1, "A", "Null", "")
    WALK(KEYS("0," AT_1S "," AT_3S, "0,5,7") RUNS("2,4", "0,0,0,0,0,0,0,0", "1,2")),
    DRIVES(1, "Lcl Translation", "d|X"));

/* Is 0 before 1 s, 1 at that instant and 2 after it, and then rises for a long time. */
static const char twice_jumping[] = SCENE(
    MODEL(1, "A", "Null", "")
    WALK(KEYS("0," AT_1S "," AT_3S "," AT_1S "0000", "0,1,2,3")
         RUNS("2,258,4", "0,0,0,0,0,0,0,0,0,0,0,0", "1,1,2")),
    DRIVES(1, "Lcl Translation", "d|X"));

/* Eases through three keys 1/300 s apart, where floats are 1/128 s apart: from 1e5 s on. */
static const char crowded[] = SCENE(
    MODEL(1, "A", "Null", "")
    WALK(KEYS("0," AT_1S "00000,4618615953953860,4618616107907720," AT_3S "00000", "0,0,1,2,2")
         RUNS("1032", "0,0,0,0", "5")),
    DRIVES(1, "Lcl Translation", "d|X"));
// clang-format on

typedef struct result {
    char *bytes;
    size_t size;
    swv_scene *source, *scene;
    size_t note_counts[SWV_CONVERT_INEXACT + 1];
    swv_convert_note inexact; /* the last one, without its message */
} result;

static bool append(void *user, const void *bytes, size_t size)
{
    result *out = user;
    char *grown = realloc(out->bytes, out->size + size);
    if (!grown)
        return false;
    memcpy(grown + out->size, bytes, size);
    out->bytes = grown;
    out->size += size;
    return true;
}

static void count_note(void *user, const swv_convert_note *note)
{
    result *out = user;
    out->note_counts[note->kind]++;
    if (note->kind == SWV_CONVERT_INEXACT)
        out->inexact = *note;
}

static result convert(const char *text, swv_convert_options options)
{
    result out = {.source = load_text(text)};
    swv_error error = {0};
    options.report = (swv_convert_report){count_note, &out};
    REQUIRE(swv_scene_write_gltf(&(swv_output){.write = append, .user = &out}, out.source, &options,
                                 &error) == SWV_OK,
            "%s", error.message);
    out.scene = load_bytes(out.bytes, out.size);
    free(out.bytes);
    out.bytes = NULL;
    ck_assert_uint_le(swv_scene_node_count(out.scene),
                      swv_scene_node_count(out.source) + out.note_counts[SWV_CONVERT_CHANGED]);
    return out;
}

static void release(const result *out)
{
    swv_scene_free(out->source);
    swv_scene_free(out->scene);
}

/* At the stored values for a negative time. */
static swv_pose *pose_at(const swv_scene *scene, swv_frame frame, double time)
{
    const swv_pose_options options = {.frame = frame,
                                      .animation =
                                          time < 0 ? NULL : swv_scene_animation_at(scene, 0),
                                      .time = time};
    swv_pose *pose = NULL;
    REQUIRE(swv_pose_create(&pose, scene) == SWV_OK &&
                swv_pose_evaluate_with(pose, &options, NULL) == SWV_OK,
            "cannot pose");
    return pose;
}

static void expect_near(swv_vec3_d actual, swv_vec3_d expected, double tolerance)
{
    REQUIRE(swv_vec3_length_d(swv_vec3_sub_d(actual, expected)) <= tolerance,
            "(%g, %g, %g) is not (%g, %g, %g)", actual.x, actual.y, actual.z, expected.x,
            expected.y, expected.z);
}

static void expect_rotation(const swv_scene *scene, size_t node, swv_quat_d expected)
{
    const swv_trs_d *local = swv_scene_node_trs(scene, node);
    ck_assert_double_le(swv_quat_angle_between_d(local->rotation, expected), 1e-6);
}

static void pose_triangle(swv_vec3_d *points, const swv_scene *scene, swv_frame frame, double time)
{
    const size_t node = swv_scene_node_count(scene) - 1;
    swv_pose *pose = pose_at(scene, frame, time);
    swv_posed_mesh posed = {0};
    posed.positions = points;
    ck_assert_uint_eq(swv_scene_node_mesh(scene, node)->mesh->point_count, 3);
    ck_assert_int_eq(swv_scene_pose_mesh(&posed, scene, pose, node, NULL), SWV_OK);
    swv_pose_free(pose);
}

/* The last node's triangle, whatever the order of its points. */
static void expect_triangle_in_place(const result *out, swv_frame frame)
{
    double size = 0;
    ck_assert_int_eq(swv_scene_size(&size, out->source, NULL), SWV_OK);
    size /= swv_frame_or(frame, swv_scene_frame(out->source)).unit_meters;
    for (int step = -1; step <= 30; step++) {
        swv_vec3_d before[3], after[3];
        pose_triangle(before, out->source, frame, step / 30.0);
        pose_triangle(after, out->scene, (swv_frame){0}, step / 30.0);
        for (size_t i = 0; i < 3; i++) {
            double nearest = HUGE_VAL;
            for (size_t k = 0; k < 3; k++)
                nearest = fmin(nearest, swv_vec3_length_d(swv_vec3_sub_d(before[i], after[k])));
            REQUIRE(nearest <= 1e-4 * size, "off by %g of %g at step %d", nearest, size, step);
        }
    }
}

TEST(convert_turns_cameras_and_lights_and_leaves_their_children)
{
    const result out = convert(aimed, (swv_convert_options){0});
    expect_rotation(out.scene, 0,
                    (swv_quat_d){0.183012702, -0.683012702, 0.183012702, 0.683012702});
    expect_rotation(out.scene, 1, (swv_quat_d){0, 0.707106781, 0, 0.707106781});
    expect_near(swv_scene_node_trs(out.scene, 1)->translation, (swv_vec3_d){0, 0, -2}, 1e-6);
    expect_rotation(out.scene, 2,
                    (swv_quat_d){-0.683012702, -0.183012702, 0.183012702, 0.683012702});
    release(&out);
}

TEST_LOOP(convert_aims_cameras_in_every_frame, 0, 4)
{
    static const char *const presets[] = {"gltf", "blender", "unity", "unreal"};
    swv_frame frame;
    swv_frame_change change;
    ck_assert_int_eq(swv_frame_preset(&frame, presets[_i]), SWV_OK);
    const result out = convert(aimed, (swv_convert_options){.frame = frame});
    ck_assert_int_eq(swv_frame_change_between(&change, swv_scene_frame(out.source), frame), SWV_OK);

    swv_pose *pose = pose_at(out.scene, (swv_frame){0}, 1);
    const swv_mat4_d *world = swv_pose_world(pose);
    const swv_vec3_d ahead = {0, 0, -1}, look = {0.5, sqrt(0.75), 0}, up = {-sqrt(0.75), 0.5, 0};
    expect_near(swv_mat4_transform_direction_d(&world[0], ahead),
                swv_reframe_direction_d(look, &change), 1e-6);
    expect_near(swv_mat4_transform_direction_d(&world[0], (swv_vec3_d){0, 1, 0}),
                swv_reframe_direction_d(up, &change), 1e-6);
    expect_near(swv_mat4_translation_d(&world[1]),
                swv_reframe_point_d(swv_vec3_scale_d(look, 2), &change), 1e-6 / frame.unit_meters);
    expect_near(swv_mat4_transform_direction_d(&world[2], ahead),
                swv_reframe_direction_d((swv_vec3_d){0.5, -sqrt(0.75), 0}, &change), 1e-6);
    swv_pose_free(pose);
    release(&out);
}

TEST_LOOP(convert_applies_the_root_and_moves_nothing, 0, 2 * COUNT_OF(rooted))
{
    swv_frame frame;
    ck_assert_int_eq(swv_frame_preset(&frame, _i % 2 ? "unreal" : "gltf"), SWV_OK);
    const result out =
        convert(rooted[_i / 2], (swv_convert_options){.frame = frame, .apply_root = true});
    expect_triangle_in_place(&out, frame);
    ck_assert_uint_eq(out.note_counts[SWV_CONVERT_INEXACT], 0);
    const swv_vec3_d one = {1, 1, 1};
    expect_near(swv_scene_node_trs(out.scene, 1)->scale, one, 1e-6);
    if (_i / 2 < WHOLLY_FOLDED) {
        expect_rotation(out.scene, 0, swv_quat_identity_d());
        expect_near(swv_scene_node_trs(out.scene, 0)->scale, one, 1e-6);
    } else {
        ck_assert_double_lt(swv_vec3_length_d(swv_scene_node_trs(out.scene, 0)->scale), 2);
    }
    release(&out);
}

TEST(convert_keeps_the_root_unless_asked)
{
    const result out = convert(rooted[1], (swv_convert_options){0});
    expect_triangle_in_place(&out, (swv_frame){0});
    expect_near(swv_scene_node_trs(out.scene, 0)->scale, (swv_vec3_d){100, 100, 100}, 1e-6);
    release(&out);
}

TEST(convert_holds_shear_with_one_helper)
{
    const result out = convert(sheared, (swv_convert_options){0});
    ck_assert_uint_eq(out.note_counts[SWV_CONVERT_INEXACT], 0);
    ck_assert_uint_eq(swv_scene_node_count(out.scene), 4);
    ck_assert_str_eq(swv_scene_node_name(out.scene, 1), "Mid_Shear");
    expect_triangle_in_place(&out, (swv_frame){0});
    release(&out);
}

TEST(convert_puts_a_moving_geometric_transform_on_a_child)
{
    const result out = convert(ROOTED("", WALK(RAMP("200")), DRIVES(2, "GeometricRotation", "d|Y")),
                               (swv_convert_options){0});
    ck_assert_str_eq(swv_scene_node_name(out.scene, 2), "Part_Geometry");
    expect_triangle_in_place(&out, (swv_frame){0});
    release(&out);
}

TEST(convert_keeps_the_small_motion_of_parts_that_lie_far_apart)
{
    const result out = convert(
        ROOTED("", MODEL(4, "Far", "Mesh", P("Lcl Translation", "20000,0,0")) WALK(RAMP("0.1")),
               OO(4, 1) OO(3, 4) DRIVES(1, "Lcl Translation", "d|Y")),
        (swv_convert_options){0});
    ck_assert_double_eq_tol(play(out.scene, 0, 1).m[13], 0.1, 1e-7);
    release(&out);
}

TEST(convert_delays_an_animation_that_starts_before_zero)
{
    const result out = convert(early, (swv_convert_options){0});
    ck_assert_uint_eq(out.note_counts[SWV_CONVERT_CHANGED], 1);
    ck_assert_double_eq(swv_animation_end(swv_scene_animation_at(out.scene, 0)), 2);
    ck_assert_double_eq_tol(play(out.scene, 0, 0.5).m[12], 1, 1e-6);
    release(&out);
}

TEST(convert_keeps_a_jump_at_its_time)
{
    const result out = convert(jumping, (swv_convert_options){0});
    ck_assert_double_eq_tol(play(out.scene, 0, 1 - 1e-6).m[12], 0, 1e-6);
    ck_assert_double_eq_tol(play(out.scene, 0, 1).m[12], 5, 1e-6);
    ck_assert_double_eq_tol(play(out.scene, 0, 2).m[12], 6, 1e-6);
    release(&out);
}

TEST(convert_keeps_both_ends_of_a_jump_through_a_key)
{
    const result out = convert(twice_jumping, (swv_convert_options){0});
    ck_assert_double_eq_tol(play(out.scene, 0, 1 - 1e-6).m[12], 0, 1e-6);
    ck_assert_double_eq_tol(play(out.scene, 0, 1 + 1e-6).m[12], 2, 1e-6);
    release(&out);
}

TEST(convert_starts_no_motion_early_where_keys_are_crowded)
{
    const result out = convert(crowded, (swv_convert_options){.tolerance = 1e-5});
    ck_assert_uint_gt(out.note_counts[SWV_CONVERT_INEXACT], 0);
    ck_assert_double_eq_tol(play(out.scene, 0, 1e5 - 0.02).m[12], 0, 1e-4);
    ck_assert_double_eq_tol(play(out.scene, 0, 1e5 + 0.1).m[12], 2, 1e-4);
    release(&out);
}

TEST(convert_reports_keys_that_outrun_float)
{
    const result out =
        convert(ROOTED("", WALK(RAMP("1234569")), DRIVES(1, "Lcl Translation", "d|X")),
                (swv_convert_options){.frame = {.unit_meters = 0.0254}});
    ck_assert_uint_eq(out.note_counts[SWV_CONVERT_INEXACT], 1);
    ck_assert_int_eq(out.inexact.node, 0);
    ck_assert_double_eq(out.inexact.time, 1);
    release(&out);
}

/* The node circles a pivot 10 m away. Its chords are 14 mm inside the arc. */
TEST_LOOP(convert_keeps_a_pivot_within_the_tolerance, 0, 5)
{
    const double tolerance = pow(10, -_i);
    const result out =
        convert(SCENE(MODEL(1, "A", "Null", P("RotationPivot", "10,0,0")) WALK(RAMP("180")),
                      DRIVES(1, "Lcl Rotation", "d|Z")),
                (swv_convert_options){.tolerance = tolerance});
    double worst = 0;
    for (int frame = 0; frame <= 30; frame++) {
        const double time = frame / 30.0, angle = M_PI * time;
        const swv_mat4_d world = play(out.scene, 0, time);
        worst =
            fmax(worst, hypot(world.m[12] - 10 + 10 * cos(angle), world.m[13] + 10 * sin(angle)));
    }
    ck_assert_double_le(worst, tolerance);
    ck_assert(_i > 0 || worst > 0.014);
    release(&out);
}

/* The angle that the first node has turned about z, counting whole turns. */
static double degrees_turned(const swv_scene *scene, double until)
{
    double total = 0, last = 0;
    for (int step = 1; step <= 5000; step++) {
        const swv_mat4_d world = play(scene, 0, until * step / 5000);
        const double angle = atan2(world.m[1], world.m[0]);
        total += remainder(angle - last, 2 * M_PI);
        last = angle;
    }
    return total * 180 / M_PI;
}

#define TURNING(curve)                                                                             \
    SCENE(MODEL(1, "A", "Null", "") WALK(curve), DRIVES(1, "Lcl Rotation", "d|Z"))

TEST_LOOP(convert_keeps_whole_turns_at_any_rate, 0, 3)
{
    const swv_convert_options options = {.struct_size = sizeof options, .timing = {_i * _i * 2}};
    const result slow = convert(TURNING(RAMP("720")), options);
    const result fast = convert(TURNING(RAMP("10800")), options); /* a turn in each frame */
    ck_assert_double_eq_tol(degrees_turned(slow.scene, 1), 720, 1e-3);
    ck_assert_double_eq_tol(degrees_turned(fast.scene, 1), 10800, 1e-3);
    release(&slow);
    release(&fast);
}

TEST(convert_takes_baked_angles_the_short_way_past_half_a_turn)
{
    const result out = convert(TURNING(KEYS("0,1539538600,3079077200,4618615800", "0,100,-160,-60")
                                           RUNS("4", "0,0,0,0", "4")),
                               (swv_convert_options){0});
    ck_assert_double_eq_tol(degrees_turned(out.scene, 0.1), 300, 1e-3);
    release(&out);
}

TEST(convert_says_that_floats_cannot_meet_a_tolerance)
{
    const char *const texts[] = {rooted[0], rooted[1]}; /* still, and turning */
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const result fine = convert(texts[i], (swv_convert_options){.tolerance = 1e-30});
        double size = 0;
        ck_assert_int_eq(swv_scene_size(&size, fine.source, NULL), SWV_OK);
        ck_assert_uint_eq(fine.note_counts[SWV_CONVERT_INEXACT], 1);
        ck_assert_int_eq(fine.inexact.node, -1);

        const swv_compare_options within = {.tolerance = 1.0001e-6 * size};
        swv_comparison *comparison = NULL;
        ck_assert_int_eq(swv_scene_compare(&comparison, fine.source, fine.scene, &within, NULL),
                         SWV_OK);
        ck_assert_uint_eq(comparison->difference_count, 0);
        swv_comparison_free(comparison);

        const result met = convert(texts[i], (swv_convert_options){.tolerance = within.tolerance});
        ck_assert_uint_eq(met.note_counts[SWV_CONVERT_INEXACT], 0);
        release(&met);
        release(&fine);
    }
}

/* The node turns back at 1000.00003 s, where floats are 6e-5 s apart, at 10 m/s in a scene of 1 m.
 */
TEST(convert_makes_up_for_a_time_that_floats_round)
{
    static const char darting[] =
        SCENE(MODEL(1, "A", "Null", "") WALK(KEYS("0,46181539384200,46186159385585,46190776615800",
                                                  "0,0,1,0") RUNS("4", "0,0,0,0", "4")),
              DRIVES(1, "Lcl Translation", "d|X"));
    const result out = convert(darting, (swv_convert_options){0});
    ck_assert_uint_eq(out.note_counts[SWV_CONVERT_INEXACT], 0);
    ck_assert_double_eq_tol(play(out.scene, 0, 1000.00003).m[12], 1, 1e-6);
    release(&out);
}

TEST(convert_refuses_bad_options_before_it_writes)
{
    const swv_convert_options bad[] = {{.struct_size = 4},
                                       {.format = SWV_FORMAT_FBX_TEXT},
                                       {.tolerance = -1},
                                       {.tolerance = (double)NAN},
                                       {.frame = {.unit_meters = -1}}};
    result out = {.source = load_text(early)};
    const swv_output output = {.write = append, .user = &out};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(swv_scene_write_gltf(&output, out.source, &bad[i], NULL),
                         SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_scene_write_gltf(&output, NULL, NULL, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_scene_write_gltf(NULL, out.source, NULL, NULL), SWV_ERR_ARGUMENT);
    ck_assert_uint_eq(out.size, 0);
    release(&out);
}

TEST(convert_names_a_node_that_is_beyond_float)
{
    result out = {.source = load_text(ONE_NODE(P("Lcl Translation", "1e60,0,0")))};
    swv_error error = {0};
    ck_assert_int_eq(swv_scene_write_gltf(&(swv_output){.write = append, .user = &out}, out.source,
                                          NULL, &error),
                     SWV_ERR_NOT_FINITE);
    ck_assert_ptr_nonnull(strstr(error.message, "node \"A\""));
    release(&out);
}
