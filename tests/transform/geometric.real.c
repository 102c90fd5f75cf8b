#include "support/precision.h"

typedef SWV_P(swv_geometric_transform) geometric_r;

static geometric_r random_geometric(rng *random)
{
    geometric_r geometric;
    geometric.translation = random_vec3(random);
    geometric.rotation_deg = random_degrees(random);
    geometric.scaling = random_triple(random, rng_scale);
    return geometric;
}

DEFINE_FILL(geometric, geometric_r)

static ref_mat4 literal_product(geometric_r geometric)
{
    const ref_mat4 factors[] = {
        ref_mat4_translation(widen_vec3(geometric.translation)),
        ref_mat4_from_euler(ref_vec3_radians(widen_vec3(geometric.rotation_deg)), "xyz"),
        ref_mat4_scaling(widen_vec3(geometric.scaling)),
    };
    return ref_mat4_product(factors, COUNT_OF(factors));
}

TEST(geometric_transform_is_the_literal_product_and_exact_on_right_angles)
{
    static geometric_r items[SAMPLES];
    static mat4_r batched[SAMPLES];
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++)
        items[i] = i < RIGHT_ANGLE_TRIPLES
                       ? (geometric_r){{1, 2, 3}, right_angle_triple(i), {3, -7, 100}}
                       : random_geometric(&random);
    SWV_P(swv_geometric_transform_to_mat4_n)(PACKED(batched), PACKED(items), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const bool exact = i < RIGHT_ANGLE_TRIPLES;
        const ref_mat4 product = literal_product(items[i]);
        const ref_mat4 expected = exact ? ref_mat4_round(product) : product;
        const mat4_r single = SWV_P(swv_geometric_transform_to_mat4)(&items[i]);
        ASSERT_WITHIN(mat4_error(single, expected), EPSILONS(exact ? 0 : 6));
        ASSERT_WITHIN(mat4_error(batched[i], expected), EPSILONS(exact ? 0 : 6));
    }
}

TEST(case_c10_geometric_transform_moves_the_mesh_and_no_child)
{
    const quat_r quarter_turn =
        SWV_P(swv_quat_from_euler_deg)((vec3_r){0, 0, 90}, SWV_EXTRINSIC_XYZ);
    const trs_r owner = {{10, 0, 0}, quarter_turn, {1, 1, 1}};
    const trs_r local[] = {owner, owner, {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    const int32_t parent[] = {-1, -1, 0};
    const geometric_r geometric[] = {{{0, 0, -1.5F}, {0, 0, 0}, {2, 2, 2}},
                                     {{0, 0, 5}, {0, 0, 0}, {1, 1, 1}}};
    const ref_vec3 expected[] = {{10, 2, -1.5L}, {10, 1, 5}};

    mat4_r world[COUNT_OF(local)];
    ck_assert_int_eq(SWV_P(swv_hierarchy_world)(world, local, parent, COUNT_OF(local)), SWV_OK);
    for (size_t i = 0; i < COUNT_OF(geometric); i++) {
        const mat4_r offset = SWV_P(swv_geometric_transform_to_mat4)(&geometric[i]);
        const mat4_r placement = SWV_P(swv_mat4_mul)(&world[i], &offset);
        const vec3_r vertex = SWV_P(swv_mat4_transform_point)(&placement, (vec3_r){1, 0, 0});
        ASSERT_WITHIN(vec3_error(vertex, expected[i]), 0);
    }
    ASSERT_WITHIN(vec3_error(SWV_P(swv_mat4_translation)(&world[2]), (ref_vec3){9, 0, 0}), 0);
}

TEST_UNARY_BATCH(geometric_transform_to_mat4_n, mat4_r, geometric_r, fill_geometric)
