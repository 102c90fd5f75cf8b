#include "vertex_reference.h"

typedef SWV_P(swv_bake_mesh) bake_mesh_r;
typedef SWV_P(swv_morph_target) morph_target_r;
typedef SWV_P(swv_node) node_r;

static const mat4_r mirror_and_stretch = {{-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
static const mat4_r sheared_mirror = {{1, 1, 0, 0, 2, -1, 0, 0, 0, 1, 2, 0, 1, 2, 3, 1}};

static bake_mesh_r mesh_of(vertex *vertices, size_t count)
{
    return (bake_mesh_r){.struct_size = sizeof(bake_mesh_r),
                         .vertices = {INTERLEAVED(vertices)},
                         .vertex_count = count};
}

TEST(a_mirror_with_a_stretch_bakes_completely)
{
    vertex v[3] = {{{1, 0, 0}, {1, 1, 1}, {1, -1, 0, 1}}};
    uint16_t indices[] = {0, 1, 2};
    bake_mesh_r mesh = mesh_of(v, 3);
    mesh.indices = indices;
    mesh.index_size = sizeof *indices;
    mesh.polygon_count = 1;
    ck_assert_int_eq(SWV_P(swv_bake_mesh_transform)(&mesh, &mirror_and_stretch), SWV_OK);
    ASSERT_WITHIN(vec3_error(v->normal, (ref_vec3){-1.0L / 3, 2.0L / 3, 2.0L / 3}), EPSILONS(2));
    ASSERT_WITHIN(
        vec3_error(tangent_direction(v->tangent), (ref_vec3){-0.894427191L, -0.447213595L, 0}),
        WORKED_BOUND);
    ck_assert(v->tangent.w == -1);
    ck_assert_mem_eq(indices, ((uint16_t[]){0, 2, 1}), sizeof indices);
}

TEST(a_tiny_mirror_still_flips)
{
    const long double tiny = REAL_PICK(1e-30L, 1e-200L);
    const mat4_r m = narrow_mat4(ref_mat4_scaling((ref_vec3){tiny, -tiny, tiny}));
    ck_assert(SWV_P(swv_bake_flips_winding)(&m));
}

TEST(polygons_and_their_corner_values_flip_alike)
{
    const uint32_t starts[] = {0, 4, 4, 6, 11};
    uint32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    const bake_mesh_r mesh = {.struct_size = sizeof mesh,
                              .vertex_count = 11,
                              .indices = indices,
                              .starts = starts,
                              .polygon_count = 4};
    ck_assert_int_eq(SWV_P(swv_bake_mesh_transform)(&mesh, &mirror_and_stretch), SWV_OK);
    ck_assert_mem_eq(indices, ((uint32_t[]){0, 3, 2, 1, 4, 5, 6, 10, 9, 8, 7}), sizeof indices);
    char values[] = "aaabbbcccddd";
    ck_assert_int_eq(swv_winding_flip(values, 3, starts, 1), SWV_OK);
    ck_assert_str_eq(values, "aaadddcccbbb");
}

TEST(morph_deltas_match_the_worked_values)
{
    vertex v = {.position = {1, 0, 0}, .normal = {(real)0.6, (real)0.8, 0}};
    vertex delta = {.position = {(real)0.5, 1, 0}, .normal = {(real)-0.6, (real)0.2, 0}};
    bake_mesh_r mesh = mesh_of(&v, 1);
    mesh.targets = &(morph_target_r){PACKED(&delta.position), PACKED(&delta.normal), .count = 1};
    mesh.target_count = 1;
    const mat4_r m = {{2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1}};
    ck_assert_int_eq(SWV_P(swv_bake_mesh_transform)(&mesh, &m), SWV_OK);
    ASSERT_WITHIN(vec3_error(v.position, (ref_vec3){2, 0, 5}), 0);
    ASSERT_WITHIN(vec3_error(delta.position, (ref_vec3){1, 1, 0}), 0);
    ASSERT_WITHIN(vec3_error(v.normal, (ref_vec3){0.351123442L, 0.936329178L, 0}), WORKED_BOUND);
    ASSERT_WITHIN(vec3_error(delta.normal, (ref_vec3){-0.351123442L, 0.234082294L, 0}),
                  WORKED_BOUND);
}

static vertex morphed(vertex v, const vec3_r delta[3])
{
    v.position = SWV_P(swv_vec3_add)(v.position, delta[0]);
    v.normal = SWV_P(swv_vec3_normalize)(SWV_P(swv_vec3_add)(v.normal, delta[1]));
    const vec3_r t =
        SWV_P(swv_vec3_normalize)(SWV_P(swv_vec3_add)(tangent_direction(v.tangent), delta[2]));
    v.tangent = (tangent_r){t.x, t.y, t.z, v.tangent.w};
    return v;
}

TEST_LOOP(baking_and_morphing_commute, 0, 2)
{
    enum { COUNT = 131 };
    rng random = {42};
    vertex v[COUNT], expected[COUNT];
    vec3_r deltas[COUNT][3];
    uint32_t indices[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        indices[i] = _i ? COUNT - 1 - i : i;
        v[indices[i]] = random_vertex(&random);
        for (int kind = 0; kind < 3; kind++)
            deltas[i][kind] = narrow_vec3(rng_vec3(&random, 0.1));
        expected[i] = morphed(v[indices[i]], deltas[i]);
    }
    bake_mesh_r mesh = mesh_of(v, COUNT);
    mesh.targets =
        &(morph_target_r){&deltas[0][0], sizeof *deltas, &deltas[0][1],       sizeof *deltas,
                          &deltas[0][2], sizeof *deltas, _i ? indices : NULL, COUNT};
    mesh.target_count = 1;
    ck_assert_int_eq(SWV_P(swv_bake_mesh_transform)(&mesh, &sheared_mirror), SWV_OK);
    for (int i = 0; i < COUNT; i++)
        ASSERT_WITHIN(vertex_error(morphed(v[indices[i]], deltas[i]), expected[i],
                                   widen_mat4(sheared_mirror)),
                      EPSILONS(16));
}

TEST_LOOP(a_bad_mesh_stays_as_it_is, 0, 4)
{
    const swv_status expected[] = {SWV_ERR_INDEX, SWV_ERR_INDEX, SWV_ERR_UNSORTED,
                                   SWV_ERR_NOT_FINITE};
    vertex v = {.position = {1, 2, 3}};
    bake_mesh_r mesh = mesh_of(&v, 1);
    mesh.indices = (uint32_t[]){0, 0, _i == 0};
    mesh.starts = (uint32_t[]){_i == 2 ? 4 : 0, 3};
    mesh.targets = &(morph_target_r){.indices = &(uint32_t){_i == 1}, .count = 1};
    mesh.polygon_count = mesh.target_count = 1;
    mat4_r m = sheared_mirror;
    m.m[12] = _i == 3 ? REAL_NAN : 0;
    ck_assert_int_eq(SWV_P(swv_bake_mesh_transform)(&mesh, &m), expected[_i]);
    ASSERT_WITHIN(vec3_error(v.position, (ref_vec3){1, 2, 3}), 0);
}

TEST(instances_of_a_mesh_bake_their_own_geometric_transforms)
{
    const ref_mat4 world =
        ref_mat4_from_trs((ref_vec3){10, 0, 0}, ref_turn_z(90), (ref_vec3){1, 1, 1});
    const ref_mat4 geometric[] = {
        ref_mat4_from_trs((ref_vec3){0, 0, -1.5L}, ref_turn_z(0), (ref_vec3){2, 2, 2}),
        ref_mat4_translation((ref_vec3){0, 0, 5})};
    const ref_vec3 expected[] = {{10, 2, -1.5L}, {10, 1, 5}};
    const const_vertices_r shared = {.positions = &(vec3_r){1, 0, 0}};
    for (int i = 0; i < 2; i++) {
        const mat4_r m = narrow_mat4(ref_mat4_mul(world, geometric[i]));
        vec3_r out;
        SWV_P(swv_bake_vertices_n)
        (&(vertices_r){.positions = &out, .positions_stride = sizeof out}, &shared, 1, &m);
        ASSERT_WITHIN(vec3_error(out, expected[i]), EPSILONS(10));
    }
}

TEST_LOOP(a_baked_node_leaves_mesh_and_child_in_place, 0, 2)
{
    node_r node = {.position = {1, 2, 3}, .rotation = {1, 2, -1}, .scale = {-2, 2, 2}};
    node_r child = {{0, 1, 0}, {1, 0, 2}, {0, 1, 0, 1}, {1, 2, 3}, _i};
    const mat4_r world = SWV_P(swv_node_world)(&node, NULL);
    const mat4_r child_world = SWV_P(swv_node_world)(&child, &world);
    const vertex before = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1, 1}};
    vertex v = before;
    const bake_mesh_r mesh = mesh_of(&v, 1);
    real residual = 1;
    ck_assert_int_eq(SWV_P(swv_bake_node)(&node, &mesh, (node_r *[]){&child}, 1, &residual),
                     SWV_OK);
    ASSERT_WITHIN(residual, EPSILONS(8));
    ASSERT_WITHIN(vertex_error(v, before, widen_mat4(world)), EPSILONS(8));
    ASSERT_WITHIN(mat4_error(SWV_P(swv_node_world)(&node, NULL), ref_mat4_identity()), 0);
    ASSERT_WITHIN(mat4_error(SWV_P(swv_node_world)(&child, NULL), widen_mat4(child_world)),
                  EPSILONS(16));
    ck_assert(!node.use_quat && child.use_quat == _i);
}

TEST(a_child_that_would_shear_is_reported)
{
    trs_r trs = {{1, 0, 0}, {0, 0, 0, 1}, {2, 1, 1}};
    trs_r child = {{1, 1, 0}, narrow_quat(ref_turn_z(45)), {1, 1, 1}};
    const ref_mat4 wanted = ref_mat4_mul(widen_trs(trs), widen_trs(child));
    real residual = 0;
    ck_assert_int_eq(SWV_P(swv_bake_trs)(&trs, NULL, (trs_r *[]){&child}, 1, &residual), SWV_OK);
    ck_assert(residual > (real)0.1);
    ASSERT_WITHIN(fabsl(residual - ref_linear_residual(widen_trs(child), wanted)), EPSILONS(8));
    ASSERT_WITHIN(vec3_error(child.translation, (ref_vec3){3, 1, 0}), 0);
    ASSERT_WITHIN(ref_mat4_error(widen_trs(trs), ref_mat4_identity()), 0);
}

static void run_bake(const batch_call *call)
{
    const int attribute = *(const int *)call->context;
    SWV_P(swv_bake_vertices_n)
    (&(vertices_r){ONLY(attribute, call->out[0])},
     &(const_vertices_r){ONLY(attribute, call->in[0])}, call->count, &sheared_mirror);
}

TEST_LOOP(baking_keeps_the_batch_contract, 0, ATTRIBUTES)
{
    check_batch_contract(&(batch_spec){.run = run_bake,
                                       .scalar_size = sizeof(real),
                                       .out_size = {input_of(_i).size},
                                       .in = {input_of(_i)},
                                       .context = &_i});
}

/* A position with its normal straight after it. */
static void fill_oriented_point(void *item, rng *random)
{
    const vec3_r normal = rng_below(random, 8) ? random_vec3(random) : (vec3_r){0, 0, 0};
    memcpy(item, (vec3_r[]){random_vec3(random), normal}, 2 * sizeof normal);
}

static void bake_oriented_points(vec3_r *out, size_t out_stride, const vec3_r *in, size_t in_stride,
                                 size_t count)
{
    const vertices_r to = {out, out_stride, out ? out + 1 : NULL, out_stride, NULL, 0};
    const const_vertices_r from = {in, in_stride, in ? in + 1 : NULL, in_stride, NULL, 0};
    SWV_P(swv_bake_vertices_n)(&to, &from, count, &sheared_mirror);
}

static void run_bake_interleaved(const batch_call *call)
{
    bake_oriented_points(BATCH_OUT(call, 0), BATCH_IN(call, 0), call->count);
}

TEST(interleaved_baking_keeps_the_batch_contract)
{
    check_batch_contract(&(batch_spec){.run = run_bake_interleaved,
                                       .scalar_size = sizeof(real),
                                       .out_size = {2 * sizeof(vec3_r)},
                                       .in = {{2 * sizeof(vec3_r), fill_oriented_point}}});
}

TEST(interleaved_baking_has_the_bits_of_separate_attributes)
{
    rng random = {7};
    for (int i = 0; i < 200; i++) {
        vec3_r in[2], together[2], apart[2];
        fill_oriented_point(in, &random);
        bake_oriented_points(together, sizeof together, in, sizeof in, 1);
        SWV_P(swv_mat4_transform_points_n)(PACKED(apart), PACKED(in), 1, &sheared_mirror);
        SWV_P(swv_mat4_transform_normals_n)(PACKED(apart + 1), PACKED(in + 1), 1, &sheared_mirror);
        ck_assert_mem_eq(together, apart, sizeof apart);
    }
}
