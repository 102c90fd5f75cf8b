#include <stdlib.h>
#include <string.h>

#include <swivel/swivel.h>

#include "support/test.h"

/* "a/b", moved and with a geometric offset, under a scaled "Root". */
static swv_scene *load_pair(const char *scale)
{
    char text[1024];
    snprintf(text, sizeof text,
             "; FBX 7.4.0\nObjects: {\n"
             "Model: 1, \"Model::Root\" { Properties70: { P: \"Lcl Scaling\", %s,1,1 } }\n"
             "Model: 2, \"Model::a/b\" { Properties70: { P: \"Lcl Translation\", 3,0,0\n"
             "P: \"GeometricTranslation\", 1,0,0 } } }\nConnections: { C: \"OO\",2,1 }",
             scale);
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_memory(&scene, text, strlen(text), NULL, NULL), SWV_OK);
    return scene;
}

TEST_LOOP(paths_are_cut_as_snprintf_cuts, 0, 12)
{
    swv_scene *scene = load_pair("2");
    char actual[16] = "???????????????";
    char expected[16] = "???????????????";
    ck_assert_uint_eq(swv_scene_node_path(actual, (size_t)_i, scene, 1), 9);
    snprintf(expected, (size_t)_i, "/Root/%s", swv_scene_node_name(scene, 1));
    ck_assert_mem_eq(actual, expected, sizeof actual);
    swv_scene_free(scene);
}

TEST(nodes_are_found_by_name_or_path)
{
    swv_scene *scene = load_pair("2");
    size_t node = 9;
    ck_assert_int_eq(swv_scene_find_node(&node, scene, "/a/b"), SWV_ERR_NOT_FOUND);
    ck_assert(swv_scene_find_node(&node, scene, "/Root/a/b") == SWV_OK && node == 1);
    ck_assert(swv_scene_find_node(&node, scene, "Root") == SWV_OK && node == 0);
    swv_scene_free(scene);
}

TEST(an_index_out_of_range_reads_nothing)
{
    swv_scene *scene = load_pair("2");
    ck_assert_ptr_null(swv_scene_node_name(scene, 2));
    ck_assert_ptr_null(swv_scene_node_chain(scene, 2));
    ck_assert_ptr_null(swv_scene_node_geometric_transform(scene, 2));
    ck_assert_ptr_null(swv_scene_warning_at(scene, 0));
    ck_assert_int_eq(swv_scene_node_parent(scene, 2), -1);
    ck_assert_uint_eq(swv_scene_node_path(NULL, 0, scene, 2), 0);
    swv_scene_free(scene);
}

TEST_LOOP(a_pose_fits_a_buffer_at_any_alignment, 0, 3)
{
    swv_scene *scene = load_pair("2");
    const size_t size = swv_pose_size(scene);
    char *buffer = malloc(size + (size_t)_i);
    swv_pose *pose = NULL;
    ck_assert_int_eq(swv_pose_init(&pose, buffer + _i, size - 1, scene), SWV_ERR_CAPACITY);
    ck_assert_int_eq(swv_pose_init(&pose, buffer + _i, size, scene), SWV_OK);
    ck_assert_ptr_null(swv_pose_world(pose));
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    ck_assert_double_eq(swv_pose_local(pose)[1].translation.x, 3);
    ck_assert_double_eq(swv_pose_world(pose)[1].m[12], 6);
    ck_assert_double_eq(swv_pose_geometry_world(pose)[1].m[12], 8);
    swv_pose_free(pose);
    free(buffer);
    swv_scene_free(scene);
}

TEST(overflow_names_the_node)
{
    swv_scene *scene = load_pair("1e308");
    swv_pose *pose = NULL;
    swv_error error = {0};
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate(pose, &error), SWV_ERR_NOT_FINITE);
    ck_assert_ptr_nonnull(strstr(error.message, "node \"a/b\""));
    ck_assert_ptr_null(swv_pose_world(pose));
    swv_pose_free(pose);
    swv_scene_free(scene);
}
