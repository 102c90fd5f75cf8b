/* Scenes from a caller's own data: what they hold, how they are written, and what is refused. */
#include <math.h>
#include <stdlib.h>

#include <swivel/swivel.h>

#include "io/rewrite_fixture.h"

#define ARM SWIVEL_SOURCE_DIR "/examples/arm.fbx"
#define STACK SWIVEL_SOURCE_DIR "/examples/stack.gltf"

static const swv_vec3_d POINTS[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
static const uint32_t CORNERS[] = {0, 1, 2, 3}, STARTS[] = {0, 4};
static const double TIMES[] = {0, 2};

static swv_mesh_data quad(void)
{
    return (swv_mesh_data){.name = "Quad",
                           .point_count = 4,
                           .points = POINTS,
                           .corner_count = 4,
                           .corner_points = CORNERS,
                           .polygon_count = 1,
                           .polygon_starts = STARTS};
}

static swv_trs_d placed(double x, double y, double z)
{
    return (swv_trs_d){{x, y, z}, swv_quat_identity_d(), {1, 1, 1}};
}

static swv_sampler_d slide(void)
{
    static const double places[] = {0, 0, 0, 0, 0, 4};
    return (swv_sampler_d){TIMES, places, .count = 2, .kind = SWV_TRACK_TRANSLATION};
}

static swv_builder *begin(const swv_load_options *options)
{
    swv_builder *builder = NULL;
    ck_assert_int_eq(swv_builder_create(&builder, options, NULL), SWV_OK);
    return builder;
}

static swv_scene *finish(swv_builder *builder)
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    REQUIRE(swv_builder_finish(&scene, builder, &error) == SWV_OK, "%s", error.message);
    return scene;
}

static swv_scene *load(const char *path)
{
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, path, NULL, NULL), SWV_OK);
    return scene;
}

static size_t find(const swv_scene *scene, const char *name)
{
    size_t node = 0;
    ck_assert_int_eq(swv_scene_find_node(&node, scene, name), SWV_OK);
    return node;
}

static void expect_near(swv_vec3_d found, swv_vec3_d wanted)
{
    REQUIRE(swv_vec3_length_d(swv_vec3_sub_d(found, wanted)) < 1e-5, "%g %g %g is not %g %g %g",
            found.x, found.y, found.z, wanted.x, wanted.y, wanted.z);
}

static swv_pose *play(const swv_scene *scene, size_t animation, double time)
{
    swv_pose *pose = NULL;
    const swv_pose_options options = {.animation = swv_scene_animation_at(scene, animation),
                                      .time = time};
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate_with(pose, &options, NULL), SWV_OK);
    return pose;
}

/* Where a point of the node's space is in the world. */
static swv_vec3_d world_point(const swv_scene *scene, const char *name, swv_vec3_d point,
                              double time)
{
    swv_pose *pose = play(scene, 0, time);
    const swv_vec3_d out =
        swv_mat4_transform_point_d(&swv_pose_world(pose)[find(scene, name)], point);
    swv_pose_free(pose);
    return out;
}

static swv_vec3_d far_corner(const swv_scene *scene, const char *name, double time)
{
    swv_pose *pose = play(scene, 0, time);
    swv_mesh_extent extents[8];
    ck_assert_int_eq(swv_scene_mesh_extents(extents, scene, pose, NULL, NULL), SWV_OK);
    swv_pose_free(pose);
    return extents[find(scene, name)].max;
}

/* Frees the scene, and gives it as it is read back from a GLB, which must be equal. */
static swv_scene *through_a_file(swv_scene *scene)
{
    rewritten out = rewrite_scene(scene, (swv_convert_options){0});
    swv_scene *copy = NULL;
    swv_comparison *comparison = NULL;
    REQUIRE(out.status == SWV_OK && !out.is_inexact, "%s%s", out.error.message, out.notes);
    ck_assert_int_eq(swv_scene_load_memory(&copy, out.bytes, out.size, NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_compare(&comparison, scene, copy, NULL, NULL), SWV_OK);
    ck_assert_uint_eq(comparison->difference_count, 0);
    swv_comparison_free(comparison);
    swv_scene_free(scene);
    free(out.bytes);
    return copy;
}

TEST(an_empty_builder_gives_an_empty_scene)
{
    swv_scene *scene = through_a_file(finish(begin(NULL)));
    ck_assert_uint_eq(swv_scene_node_count(scene), 0);
    swv_scene_free(scene);
}

TEST(a_builder_takes_each_form_of_node_in_any_order)
{
    swv_builder *builder = begin(NULL);
    const swv_mat4_d lean = {{1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1}};
    const swv_trs_d lift = placed(0, 2, 0);
    swv_pivot_chain_d hinge = swv_pivot_chain_identity_d();
    hinge.rotation_pivot.x = 1;
    hinge.rotation_deg.z = 90;
    swv_builder_set_chain(builder, swv_builder_add_node(builder, "Hinge", 2, SWV_NODE_EMPTY),
                          &hinge);
    swv_builder_set_trs(builder, swv_builder_add_node(builder, "Lift", -1, SWV_NODE_EMPTY), &lift);
    swv_builder_set_matrix(builder, swv_builder_add_node(builder, "Lean", 1, SWV_NODE_EMPTY),
                           &lean);
    swv_scene *scene = finish(builder);
    ck_assert_int_eq(swv_scene_node_form(scene, find(scene, "Hinge")), SWV_NODE_FORM_CHAIN);
    ck_assert_int_eq(swv_scene_node_form(scene, find(scene, "Lean")), SWV_NODE_FORM_MATRIX);
    ck_assert_uint_eq(find(scene, "/Lift/Lean/Hinge"), 2);
    /* The hinge takes (3, 0, 0) to (1, 2, 0), which leans to (3, 2, 5). */
    expect_near(world_point(scene, "Hinge", (swv_vec3_d){3, 0, 0}, 0), (swv_vec3_d){3, 4, 5});
    scene = through_a_file(scene);
    expect_near(world_point(scene, "Hinge", (swv_vec3_d){3, 0, 0}, 0), (swv_vec3_d){3, 4, 5});
    swv_scene_free(scene);
}

TEST(a_built_scene_is_written_in_metres_and_y_up)
{
    const swv_load_options z_up = {.struct_size = sizeof z_up,
                                   .frame = {SWV_AXIS_POS_X, SWV_AXIS_POS_Z, SWV_AXIS_NEG_Y, 0.01}};
    swv_builder *builder = begin(&z_up);
    const swv_trs_d place = placed(100, 200, 300);
    swv_builder_set_trs(builder, swv_builder_add_node(builder, "A", -1, SWV_NODE_EMPTY), &place);
    swv_scene *scene = through_a_file(finish(builder));
    expect_near(swv_scene_node_trs(scene, 0)->translation, (swv_vec3_d){1, 3, -2});
    swv_scene_free(scene);
}

TEST(a_skin_with_no_matrices_is_bound_as_it_stands)
{
    static const uint32_t joints[] = {0, 0, 0, 0};
    static const double weights[] = {2, 2, 2, 2};
    swv_builder *builder = begin(NULL);
    swv_mesh_data data = quad();
    data.influence_count = 1;
    data.joints = joints;
    data.weights = weights;
    const size_t bone = swv_builder_add_node(builder, "Bone", -1, SWV_NODE_EMPTY);
    const size_t body = swv_builder_add_node(builder, "Body", -1, SWV_NODE_EMPTY);
    const swv_trs_d aside = placed(10, 0, 0), ahead = placed(0, 0, 1);
    const swv_sampler_d keys = slide();
    swv_builder_attach(builder, body, swv_builder_add_mesh(builder, &data),
                       &(swv_attachment){.joint_count = 1, .joint_nodes = &bone});
    swv_builder_set_trs(builder, body, &aside);
    swv_builder_set_trs(builder, bone, &ahead);
    swv_builder_add_keys(builder, swv_builder_add_animation(builder, "Slide"), bone, &keys);
    swv_scene *scene = through_a_file(finish(builder));
    ck_assert_int_eq(swv_scene_node_kind(scene, bone), SWV_NODE_BONE);
    expect_near(far_corner(scene, "Body", 1.5), (swv_vec3_d){11, 1, 2});
    swv_scene_free(scene);
}

TEST(nodes_that_share_a_built_mesh_morph_it_apart)
{
    static const swv_vec3_d up = {0, 2, 0}, out = {4, 0, 0};
    static const uint32_t corner = 2;
    static const double rising[] = {0, 0, 1, 0.5}, halves[] = {0.5, 0};
    const swv_morph_data morphs[] = {{"Up", 1, &corner, &up, NULL},
                                     {"Out", 1, &corner, &out, NULL}};
    const swv_sampler_d keys = {TIMES, rising, .count = 2, .kind = SWV_TRACK_WEIGHT};
    swv_builder *builder = begin(NULL);
    swv_mesh_data data = quad();
    data.morph_count = 2;
    data.morphs = morphs;
    const size_t mesh = swv_builder_add_mesh(builder, &data);
    swv_builder_attach(builder, swv_builder_add_node(builder, "A", -1, SWV_NODE_EMPTY), mesh, NULL);
    swv_builder_attach(builder, swv_builder_add_node(builder, "B", -1, SWV_NODE_EMPTY), mesh,
                       &(swv_attachment){.morph_weights = halves});
    swv_builder_add_keys(builder, swv_builder_add_animation(builder, "Rise"), 0, &keys);
    swv_scene *scene = through_a_file(finish(builder));
    expect_near(far_corner(scene, "A", 2), (swv_vec3_d){3, 3, 0});
    expect_near(far_corner(scene, "B", 2), (swv_vec3_d){1, 2, 0});
    swv_scene_free(scene);
}

TEST(built_curves_play_and_are_read_back_as_stored)
{
    const swv_curve_key_d keys[] = {{.time = 0, .value = 0}, {.time = 2, .value = 720}};
    const swv_curve_d curves[3] = {[2] = {keys, .count = 2}};
    swv_pivot_chain_d chain = swv_pivot_chain_identity_d();
    chain.rotation_deg.x = 180;
    swv_builder *builder = begin(NULL);
    swv_builder_set_chain(builder, swv_builder_add_node(builder, "Wheel", -1, SWV_NODE_EMPTY),
                          &chain);
    swv_builder_add_curves(builder, swv_builder_add_animation(builder, "Spin"), 0,
                           SWV_TERM_ROTATION, curves);
    swv_scene *scene = finish(builder);
    const swv_animation *spin = swv_scene_animation_at(scene, 0);
    swv_curve_track track;
    ck_assert_uint_eq(swv_animation_curve_track_count(spin), 1);
    ck_assert_int_eq(swv_animation_curve_track_at(&track, spin, 1), SWV_ERR_INDEX);
    ck_assert_int_eq(swv_animation_curve_track_at(&track, spin, 0), SWV_OK);
    ck_assert(track.term == SWV_TERM_ROTATION && track.is_base && track.axes[0].constant == 180);
    ck_assert(track.axes[2].curve.count == 2 && track.axes[2].curve.keys[1].value == 720);
    scene = through_a_file(scene);
    expect_near(world_point(scene, "Wheel", (swv_vec3_d){0, 1, 0}, 1.25), (swv_vec3_d){1, 0, 0});
    swv_scene_free(scene);
}

TEST(a_file_s_keys_are_read_as_stored)
{
    swv_scene *scene = load(ARM);
    swv_curve_track track;
    ck_assert_int_eq(swv_animation_curve_track_at(&track, swv_scene_animation_at(scene, 1), 0),
                     SWV_OK);
    ck_assert(track.target == find(scene, "Elbow") && track.axes[1].curve.count == 0);
    ck_assert(track.axes[0].curve.keys[1].time == 1 && track.axes[0].curve.keys[1].value == 90);
    scene = through_a_file(scene);
    size_t node = 0;
    const swv_animation *twist = swv_scene_animation_at(scene, 1);
    const swv_sampler_d *keys = swv_animation_sampler_at(&node, twist, 0);
    ck_assert(swv_animation_sampler_count(twist) == 1 && !swv_animation_sampler_at(NULL, twist, 1));
    ck_assert(node == find(scene, "Elbow") && keys->kind == SWV_TRACK_ROTATION && keys->count == 2);
    ck_assert_double_eq_tol(keys->values[4], sqrt(0.5), 1e-6);
    swv_scene_free(scene);
}

TEST(built_colliders_are_written)
{
    swv_builder *builder = begin(NULL);
    const swv_mesh_data data = quad();
    swv_body_d body = swv_body_default_d();
    body.mass = 7;
    const size_t node = swv_builder_add_node(builder, "Crate", -1, SWV_NODE_EMPTY);
    swv_builder_add_collider(
        builder, node,
        &(swv_collider_data){.shape = {.type = SWV_SHAPE_BOX, .half_extents = {1, 2, 3}},
                             .body = &body});
    swv_builder_add_collider(builder, node,
                             &(swv_collider_data){.shape = {.type = SWV_SHAPE_MESH},
                                                  .mesh = swv_builder_add_mesh(builder, &data)});
    swv_scene *scene = through_a_file(finish(builder));
    ck_assert_uint_eq(swv_scene_collider_count(scene), 2);
    expect_near(swv_scene_collider_at(scene, 0)->shape.half_extents, (swv_vec3_d){1, 2, 3});
    ck_assert(swv_scene_collider_at(scene, 1)->body.mass == 7);
    ck_assert_uint_eq(swv_scene_collider_at(scene, 1)->mesh->triangle_count, 2);
    swv_scene_free(scene);
}

TEST_LOOP(a_builder_adds_to_a_scene_and_leaves_that_alone, 0, 2)
{
    swv_scene *source = load(_i ? STACK : ARM);
    const size_t count = swv_scene_node_count(source), colliders = swv_scene_collider_count(source);
    const swv_mesh_data data = quad();
    const swv_trs_d place = placed(1, 0, 0);
    swv_builder *builder = NULL;
    ck_assert_int_eq(swv_builder_create_from(&builder, source, NULL), SWV_OK);
    const size_t node = swv_builder_add_node(builder, "Socket", 1, SWV_NODE_EMPTY);
    swv_builder_set_trs(builder, node, &place);
    swv_builder_attach(builder, node, swv_builder_add_mesh(builder, &data), NULL);
    ck_assert_uint_eq(swv_scene_node_count(source), count);
    swv_scene_free(source);
    swv_scene *scene = through_a_file(finish(builder));
    ck_assert_uint_eq(swv_scene_collider_count(scene), colliders);
    expect_near(world_point(scene, "Socket", (swv_vec3_d){0, 0, 0}, 1),
                _i ? (swv_vec3_d){2, 1, 0} : (swv_vec3_d){0.1, 0.01, 0});
    swv_scene_free(scene);
}

/* Each is given node 0, "A", and animation 0, "Go". */

static void own_ancestor(swv_builder *b)
{
    swv_builder_add_node(b, "Loop", 1, SWV_NODE_EMPTY);
}

static void absent_parent(swv_builder *b)
{
    swv_builder_add_node(b, "Orphan", 9, SWV_NODE_EMPTY);
}

static void absent_node(swv_builder *b)
{
    swv_builder_set_inherit_mode(b, 5, SWV_INHERIT_PLAIN);
}

static void infinite_place(swv_builder *b)
{
    const swv_trs_d trs = placed(HUGE_VAL, 0, 0);
    swv_builder_set_trs(b, 0, &trs);
}

static void corner_out_of_range(swv_builder *b)
{
    swv_mesh_data data = quad();
    data.point_count = 3;
    swv_builder_add_mesh(b, &data);
}

static void loose_corner(swv_builder *b)
{
    swv_mesh_data data = quad();
    data.polygon_starts = NULL;
    swv_builder_add_mesh(b, &data);
}

static void second_mesh(swv_builder *b)
{
    const swv_mesh_data data = quad();
    swv_builder_attach(b, 0, swv_builder_add_mesh(b, &data), NULL);
    swv_builder_attach(b, 0, 0, NULL);
}

static void joint_out_of_range(swv_builder *b)
{
    swv_mesh_data data = quad();
    data.influence_count = 1;
    data.joints = CORNERS;
    data.weights = (const double[]){1, 1, 1, 1};
    swv_builder_attach(b, 0, swv_builder_add_mesh(b, &data),
                       &(swv_attachment){.joint_count = 1, .joint_nodes = (const size_t[]){0}});
}

static void falling_times(swv_builder *b)
{
    swv_sampler_d keys = slide();
    keys.times = (const double[]){1, 0};
    swv_builder_add_keys(b, 0, 0, &keys);
}

static void keys_twice(swv_builder *b)
{
    const swv_sampler_d keys = slide();
    swv_builder_add_keys(b, 0, 0, &keys);
    swv_builder_add_keys(b, 0, 0, &keys);
}

static void keys_on_a_matrix(swv_builder *b)
{
    const swv_sampler_d keys = slide();
    const swv_mat4_d matrix = swv_mat4_identity_d();
    swv_builder_add_keys(b, 0, 0, &keys);
    swv_builder_set_matrix(b, 0, &matrix);
}

static void weights_with_no_morph(swv_builder *b)
{
    swv_builder_add_keys(b, 0, 0,
                         &(swv_sampler_d){TIMES, TIMES, .count = 2, .kind = SWV_TRACK_WEIGHT});
}

static void negative_radius(swv_builder *b)
{
    swv_builder_add_collider(
        b, 0, &(swv_collider_data){.shape = {.type = SWV_SHAPE_SPHERE, .radius = -1}});
}

static const struct {
    void (*spoil)(swv_builder *);
    swv_status status;
    const char *item;
} faults[] = {{own_ancestor, SWV_ERR_CYCLE, "\"Loop\""},
              {absent_parent, SWV_ERR_INDEX, "\"Orphan\""},
              {absent_node, SWV_ERR_INDEX, "node 5"},
              {infinite_place, SWV_ERR_NOT_FINITE, "node \"A\""},
              {corner_out_of_range, SWV_ERR_INDEX, "mesh \"Quad\""},
              {loose_corner, SWV_ERR_ARGUMENT, "mesh \"Quad\""},
              {second_mesh, SWV_ERR_ARGUMENT, "node \"A\""},
              {joint_out_of_range, SWV_ERR_INDEX, "node \"A\": its mesh uses joint 1"},
              {falling_times, SWV_ERR_UNSORTED, "\"Go\", key 1"},
              {keys_twice, SWV_ERR_ARGUMENT, "node \"A\": in animation \"Go\""},
              {keys_on_a_matrix, SWV_ERR_ARGUMENT, "node \"A\": in animation \"Go\""},
              {weights_with_no_morph, SWV_ERR_ARGUMENT, "no mesh with morphs"},
              {negative_radius, SWV_ERR_ARGUMENT, "node \"A\""}};

TEST_LOOP(finishing_names_the_first_item_at_fault, 0, COUNT_OF(faults))
{
    swv_builder *builder = begin(NULL);
    swv_builder_add_node(builder, "A", -1, SWV_NODE_EMPTY);
    swv_builder_add_animation(builder, "Go");
    faults[_i].spoil(builder);
    swv_builder_add_node(builder, "Later", -1, SWV_NODE_EMPTY);
    swv_scene *scene = NULL;
    swv_error error = {0};
    const swv_status status = swv_builder_finish(&scene, builder, &error);
    REQUIRE(!scene && status == faults[_i].status && strstr(error.message, faults[_i].item),
            "status %d: %s", status, error.message);
}
