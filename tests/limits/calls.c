#include "limits/calls.h"

#include <stdlib.h>

#include "support/test.h"

/* It mirrors, turns and scales, so that a conversion has to touch everything. */
static const swv_frame other_frame = {SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, SWV_AXIS_NEG_X, 0.3};

static swv_status measure_meshes(const subject *on, swv_error *error)
{
    swv_mesh_extent *extents = calloc(swv_scene_node_count(on->scene) + 1, sizeof *extents);
    const swv_status status = swv_scene_mesh_extents(extents, on->scene, on->pose, NULL, error);
    free(extents);
    return status;
}

static swv_status measure_size(const subject *on, swv_error *error)
{
    double size = 0;
    return swv_scene_size(&size, on->scene, error);
}

static swv_status bake_keys(const subject *on, swv_error *error)
{
    swv_baked_keys *keys = NULL;
    const swv_status status =
        swv_scene_bake_keys(&keys, on->scene, swv_scene_animation_at(on->scene, 0), NULL, error);
    REQUIRE(!keys == (status != SWV_OK), "keys and status disagree");
    swv_baked_keys_free(keys);
    return status;
}

static swv_status compare_with(const subject *on, const swv_scene *other, swv_error *error)
{
    swv_comparison *comparison = NULL;
    const swv_status status = swv_scene_compare(&comparison, on->scene, other, NULL, error);
    REQUIRE(!comparison == (status != SWV_OK), "comparison and status disagree");
    swv_comparison_free(comparison);
    return status;
}

static swv_status compare_with_itself(const subject *on, swv_error *error)
{
    return compare_with(on, on->scene, error);
}

static swv_status compare_with_other(const subject *on, swv_error *error)
{
    return compare_with(on, on->other, error);
}

static swv_status check(const subject *on, swv_error *error)
{
    swv_findings *findings = NULL;
    const swv_status status = swv_scene_check(&findings, on->scene, error);
    REQUIRE(!findings == (status != SWV_OK), "findings and status disagree");
    swv_findings_free(findings);
    return status;
}

static swv_status place_bodies(const subject *on, swv_error *error)
{
    swv_bodies *bodies = NULL;
    const swv_status status = swv_scene_place_bodies(
        &bodies, on->scene, on->pose, &(swv_bodies_options){.engine = SWV_ENGINE_ODE}, error);
    REQUIRE(!bodies == (status != SWV_OK), "bodies and status disagree");
    swv_bodies_free(bodies);
    return status;
}

static swv_status explain(const subject *on, swv_error *error)
{
    swv_explanation *explanation = NULL;
    const swv_status status =
        swv_scene_explain(&explanation, on->scene, swv_scene_node_count(on->scene) - 1,
                          swv_scene_animation_at(on->scene, 0), 0.5, error);
    REQUIRE(!explanation == (status != SWV_OK), "explanation and status disagree");
    swv_explanation_free(explanation);
    return status;
}

static swv_status draw(const subject *on, swv_error *error)
{
    return swv_scene_write_svg(&on->output, on->scene, on->pose, NULL, error);
}

static swv_status write_obj(const subject *on, swv_error *error)
{
    return swv_scene_write_obj(&on->output, on->scene, on->pose, NULL, error);
}

static swv_status write_posed_gltf(const subject *on, swv_error *error)
{
    return swv_scene_write_posed_gltf(&on->output, SWV_FORMAT_GLTF_BINARY, on->scene, on->pose,
                                      NULL, error);
}

static swv_status convert(const subject *on, swv_error *error)
{
    return swv_scene_write_gltf(&on->output, on->scene, NULL, error);
}

static swv_status convert_everything(const subject *on, swv_error *error)
{
    const swv_convert_options options = {
        .format = SWV_FORMAT_GLTF_TEXT, .frame = other_frame, .apply_root = true};
    return swv_scene_write_gltf(&on->output, on->scene, &options, error);
}

static swv_status make_plain(const subject *on, swv_error *error)
{
    swv_scene *plain = NULL;
    const swv_status status = swv_scene_convert(&plain, on->scene, NULL, error);
    REQUIRE(!plain == (status != SWV_OK), "scene and status disagree");
    swv_scene_free(plain);
    return status;
}

static bool does_not_apply(swv_status status)
{
    return status == SWV_ERR_UNSUPPORTED || status == SWV_ERR_NOT_FOUND ||
           status == SWV_ERR_INDEX || status == SWV_ERR_SINGULAR || status == SWV_ERR_CYCLE ||
           status == SWV_ERR_ARGUMENT;
}

/* Each kind of step in turn, on the first node or animation. */
static swv_status edit(const subject *on, swv_error *error)
{
    const size_t first = 0;
    swv_edit step = {.items = &first,
                     .item_count = 1,
                     .space = SWV_SPACE_WORLD,
                     .vector = {1, 2, 3},
                     .angle = 1,
                     .pivot = SWV_PIVOT_CENTER,
                     .parent = (int32_t)swv_scene_node_count(on->scene) - 1,
                     .clips = on->scene,
                     .end = 0.5,
                     .name = "New"};
    for (step.kind = SWV_EDIT_TRANSLATE; step.kind <= SWV_EDIT_IN_PLACE; step.kind++) {
        swv_scene *edited = NULL;
        const swv_status status = swv_scene_edit(&edited, on->scene, &step, error);
        REQUIRE(!edited == (status != SWV_OK), "scene and status disagree");
        swv_scene_free(edited);
        if (status != SWV_OK && !does_not_apply(status))
            return status;
    }
    return SWV_OK;
}

static swv_status build(const subject *on, swv_error *error)
{
    static const swv_vec3_d points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    static const uint32_t corners[] = {0, 1, 2}, joints[3] = {0};
    static const double ones[] = {1, 1, 1};
    const swv_morph_data morph = {"Morph", .position_deltas = points};
    const swv_mesh_data mesh = {.point_count = 3,
                                .points = points,
                                .corner_count = 3,
                                .corner_points = corners,
                                .influence_count = 1,
                                .joints = joints,
                                .weights = ones,
                                .morph_count = 1,
                                .morphs = &morph};
    swv_builder *builder = NULL;
    swv_scene *built = NULL;
    swv_status status = swv_builder_create_from(&builder, on->scene, error);
    if (status != SWV_OK)
        return status;
    const size_t node = swv_builder_add_node(builder, "New", -1, SWV_NODE_EMPTY);
    swv_builder_attach(builder, node, swv_builder_add_mesh(builder, &mesh),
                       &(swv_attachment){.joint_count = 1, .joint_nodes = &node});
    swv_builder_add_keys(builder, swv_builder_add_animation(builder, "New"), node,
                         &(swv_sampler_d){ones, ones, .count = 1, .kind = SWV_TRACK_SCALE});
    swv_builder_add_collider(
        builder, node, &(swv_collider_data){.shape = {.type = SWV_SHAPE_SPHERE, .radius = 1}});
    status = swv_builder_finish(&built, builder, error);
    REQUIRE(!built == (status != SWV_OK), "scene and status disagree");
    swv_scene_free(built);
    return status;
}

const call calls[] = {{"mesh extents", measure_meshes, true},
                      {"size", measure_size, true},
                      {"compare with itself", compare_with_itself, true},
                      {"compare with another", compare_with_other, true},
                      {"draw", draw, true},
                      {"write OBJ", write_obj, true},
                      {"write posed glTF", write_posed_gltf, true},
                      {"bake keys", bake_keys, false},
                      {"check", check, false},
                      {"place bodies", place_bodies, false},
                      {"explain", explain, false},
                      {"convert", convert, false},
                      {"convert everything", convert_everything, false},
                      {"make plain", make_plain, false},
                      {"edit", edit, true},
                      {"build", build, false},
                      {0}};

subject subject_open(const swv_scene *scene, swv_output output)
{
    subject on = {.scene = scene, .output = output};
    const swv_pose_options moment = {.animation = swv_scene_animation_at(scene, 0), .time = 0.5};
    swv_error error = {0};
    REQUIRE(swv_pose_create(&on.pose, scene) == SWV_OK &&
                swv_pose_evaluate_with(on.pose, &moment, &error) == SWV_OK &&
                swv_scene_load_file(&on.other, SWIVEL_SOURCE_DIR "/examples/arm.fbx", NULL,
                                    &error) == SWV_OK,
            "%s", error.message);
    return on;
}

void subject_close(subject *on)
{
    swv_pose_free(on->pose);
    swv_scene_free(on->other);
}

static bool fold(void *user, const void *bytes, size_t size)
{
    uint64_t *digest = user;
    for (size_t i = 0; i < size; i++)
        *digest = (*digest + 1 + ((const unsigned char *)bytes)[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return true;
}

swv_output digest_output(uint64_t *digest)
{
    return (swv_output){.write = fold, .user = digest};
}
