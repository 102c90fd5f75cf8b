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

const call calls[] = {{"mesh extents", measure_meshes, true},
                      {"size", measure_size, true},
                      {"compare with itself", compare_with_itself, true},
                      {"compare with another", compare_with_other, true},
                      {"draw", draw, true},
                      {"write OBJ", write_obj, true},
                      {"write posed glTF", write_posed_gltf, true},
                      {"bake keys", bake_keys, false},
                      {"check", check, false},
                      {"explain", explain, false},
                      {"convert", convert, false},
                      {"convert everything", convert_everything, false},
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
