/* Bad input gets the status that names its cause, and the output stays as it was. */
#include "support/precision.h"
#include "support/refusal.h"

typedef SWV_P(swv_bake_mesh) mesh_r;
typedef SWV_P(swv_node) node_r;

TEST(a_bad_mesh_leaves_its_node_unbaked)
{
    vec3_r points[] = {{1, 2, 3}};
    const mesh_r good = {
        .struct_size = sizeof good, .vertices = {PACKED(points)}, .vertex_count = 1};
    const SWV_P(swv_morph_target) bends_normals = {.normal_deltas = points, .count = 1};
    mesh_r bad[] = {good, good, good};
    bad[0].index_size = 3;
    bad[1].target_count = bad[2].target_count = 1;
    bad[2].targets = &bends_normals;

    trs_r trs = {{4, 5, 6}, {0, 0, 0, 1}, {1, 1, 1}};
    node_r node = SWV_P(swv_node_from_trs)(&trs);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ASSERT_REFUSED(SWV_ERR_ARGUMENT, trs, SWV_P(swv_bake_trs)(&trs, &bad[i], NULL, 0, NULL));
        ASSERT_REFUSED(SWV_ERR_ARGUMENT, node, SWV_P(swv_bake_node)(&node, &bad[i], NULL, 0, NULL));
    }
    ASSERT_WITHIN(vec3_error(points[0], (ref_vec3){1, 2, 3}), 0);
}

TEST(a_child_that_would_overflow_stops_the_bake)
{
    trs_r trs = {{0, 0, 0}, {0, 0, 0, 1}, {4, 4, 4}};
    trs_r child = {{REAL_MAX / 2, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    node_r node = SWV_P(swv_node_from_trs)(&trs), child_node = SWV_P(swv_node_from_trs)(&child);
    trs_r *const children[] = {&child};
    node_r *const child_nodes[] = {&child_node};
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, child, SWV_P(swv_bake_trs)(&trs, NULL, children, 1, NULL));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, child_node,
                   SWV_P(swv_bake_node)(&node, NULL, child_nodes, 1, NULL));
    trs.scale.y = REAL_NAN;
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, trs, SWV_P(swv_bake_trs)(&trs, NULL, NULL, 0, NULL));
}

TEST(bad_polygons_and_options_are_refused)
{
    uint32_t corners[] = {0, 1, 2};
    ASSERT_REFUSED(SWV_ERR_UNSORTED, corners,
                   swv_winding_flip(PACKED(corners), (const uint32_t[]){0, 3, 2}, 2));

    const vec3_r points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const uint32_t starts[] = {0, 3};
    const swv_polygons triangle = {corners, starts, 1, 3}, too_few_points = {corners, starts, 1, 2};
    const swv_normals_options negative_angle = {.sharp_angle = -1};
    vec3_r normals[3] = {{1, 2, 3}};
    ASSERT_REFUSED(SWV_ERR_INDEX, normals,
                   SWV_P(swv_polygons_normals)(PACKED(normals), PACKED(points), &too_few_points,
                                               NULL, NULL, 0));
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, normals,
                   SWV_P(swv_polygons_normals)(PACKED(normals), PACKED(points), &triangle,
                                               &negative_angle, NULL, 0));
}

TEST(every_struct_size_follows_one_rule)
{
    const uint32_t corners[] = {0, 1, 2}, starts[] = {0, 3};
    const swv_polygons triangle = {corners, starts, 1, 3};
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    vec3_r points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, out[3];
    int32_t values[3];

    enum { TOO_SMALL = 4, LATER = 256 };
    const struct {
        uint32_t size;
        unsigned char new_field;
        swv_status status;
    } cases[] = {{0, 0, SWV_OK},
                 {TOO_SMALL, 0, SWV_ERR_ARGUMENT},
                 {LATER, 0, SWV_OK},
                 {LATER, 1, SWV_ERR_ARGUMENT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        union {
            unsigned char bytes[LATER];
            uint32_t size;
            mesh_r mesh;
            SWV_P(swv_skin) skin;
            swv_normals_options normals;
            swv_attribute_layout layout;
        } given = {{[LATER - 1] = cases[i].new_field}};
        given.size = cases[i].size;
        const swv_status results[] = {
            SWV_P(swv_bake_mesh_transform)(&given.mesh, &identity),
            SWV_P(swv_skin_points)(PACKED(out), PACKED(points), 3, &given.skin),
            SWV_P(swv_polygons_normals)(PACKED(out), PACKED(points), &triangle, &given.normals,
                                        NULL, 0),
            swv_attribute_resolve(values, &triangle, &given.layout, NULL, 0, NULL)};
        for (size_t k = 0; k < COUNT_OF(results); k++)
            REQUIRE(results[k] == cases[i].status, "case %zu, call %zu", i, k);
    }
}
