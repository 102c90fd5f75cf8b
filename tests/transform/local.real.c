#include "support/guarded.h"
#include "support/matrix_reference.h"
#include "support/precision.h"

enum { NODES = 150 };

static trs_r placed(ref_vec3 position, long double degrees, ref_vec3 scale)
{
    return (trs_r){narrow_vec3(position), narrow_quat(ref_turn_z(degrees)), narrow_vec3(scale)};
}

TEST(c15_reparenting_is_exact_or_flagged)
{
    const mat4_r parent =
        narrow_mat4(widen_trs(placed((ref_vec3){1, 0, 0}, 0, (ref_vec3){2, 1, 1})));
    trs_r node = placed((ref_vec3){5, 2, 0}, 90, (ref_vec3){1, 1, 1});
    real residual = -1;
    ck_assert_int_eq(SWV_P(swv_trs_reparent)(&node, &node, NULL, &parent, &residual), SWV_OK);
    ASSERT_WITHIN(vec3_error(node.translation, (ref_vec3){2, 2, 0}), 0);
    ASSERT_WITHIN(quat_distance(node.rotation, ref_turn_z(90)), EPSILONS(2));
    ASSERT_WITHIN(vec3_error(node.scale, (ref_vec3){1, 0.5L, 1}), EPSILONS(2));
    ASSERT_WITHIN(fabsl(residual), EPSILONS(2));

    node = placed((ref_vec3){5, 2, 0}, 45, (ref_vec3){1, 1, 1});
    mat4_r exact = narrow_mat4(widen_trs(node));
    ck_assert_int_eq(SWV_P(swv_trs_reparent)(&node, &node, NULL, &parent, &residual), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_mat4_reparent)(&exact, &exact, NULL, &parent), SWV_OK);
    const long double h = sqrtl(0.5L);
    ASSERT_WITHIN(
        mat4_error(exact, (ref_mat4){{h / 2, h, 0, 0, -h / 2, h, 0, 0, 0, 0, 1, 0, 2, 2, 0, 1}}),
        EPSILONS(2));
    /* An absolute error of 0.353553391, in a matrix of norm 1.5. */
    ASSERT_WITHIN(fabsl(residual - h / 2 / 1.5L), EPSILONS(4));
}

TEST(c11_inherit_modes_need_sheared_locals)
{
    const trs_r nodes[] = {placed((ref_vec3){0, 0, 0}, 90, (ref_vec3){2, 1, 1}),
                           placed((ref_vec3){1, 0, 0}, 30, (ref_vec3){1, 1, 1})};
    const int32_t parent[] = {-1, 0};
    const long double absolute[] = {[SWV_INHERIT_CHILD_AXES] = 0.430036634L,
                                    [SWV_INHERIT_PLAIN] = 0,
                                    [SWV_INHERIT_COMPENSATE] = 0.306186218L};
    for (swv_inherit_mode mode = 0; mode < 3; mode++) {
        mat4_r world[2];
        SWV_P(swv_inherit_state) state[2];
        trs_r local[2];
        real residuals[2];
        const swv_inherit_mode modes[] = {mode, mode};
        ck_assert_int_eq(SWV_P(swv_hierarchy_world_inherit)(world, state, nodes, parent, modes, 2),
                         SWV_OK);
        ck_assert_int_eq(SWV_P(swv_hierarchy_local)(local, world, parent, 2, NULL, residuals),
                         SWV_OK);
        /* The dropped part is perpendicular to what is kept, which gives the matrix's norm. */
        const long double norm =
            hypotl(ref_vec3_length(widen_vec3(local[1].scale)), absolute[mode]);
        ASSERT_WITHIN(fabsl(residuals[1] - absolute[mode] / norm), 1e-9L + EPSILONS(4));
    }
}

TEST(c22_far_from_the_origin)
{
    const swv_mat4_d parent = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7000000.1, 0, 0, 1}};
    swv_trs_d node = {{7000000.3, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    ck_assert_int_eq(swv_trs_reparent_d(&node, &node, NULL, &parent, NULL), SWV_OK);
    ASSERT_WITHIN(fabsl(node.translation.x - 0.2L), 1e-9L);
}

TEST(reparenting_between_far_neighbours_keeps_small_offsets)
{
    const ref_vec3 one = {1, 1, 1};
    const mat4_r from = narrow_mat4(widen_trs(placed((ref_vec3){7000001, 0, 0}, 0, one)));
    const mat4_r to =
        narrow_mat4(widen_trs(placed((ref_vec3){7000000, 0, 0}, 0, (ref_vec3){3, 3, 3})));
    trs_r node = placed((ref_vec3){0.2L, 0, 0}, 0, one);
    ck_assert_int_eq(SWV_P(swv_trs_reparent)(&node, &node, &from, &to, NULL), SWV_OK);
    ASSERT_WITHIN(vec3_error(node.translation, (ref_vec3){0.4L, 0, 0}), EPSILONS(2));
}

static trs_r random_similarity(rng *random)
{
    trs_r trs = random_trs(random);
    trs.scale.x = trs.scale.y = trs.scale.z = (real)rng_uniform(random, 0.8, 1.25);
    return trs;
}

TEST(reparenting_keeps_the_world_and_the_look_of_the_node)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const trs_r from = random_similarity(&random), to = random_similarity(&random),
                    node = random_trs(&random);
        const mat4_r old_world = narrow_mat4(widen_trs(from)),
                     new_world = narrow_mat4(widen_trs(to));
        const ref_mat4 world = ref_mat4_mul(widen_mat4(old_world), widen_trs(node));
        mat4_r matrix = narrow_mat4(widen_trs(node));
        trs_r moved;
        REQUIRE(SWV_P(swv_mat4_reparent)(&matrix, &matrix, &old_world, &new_world) == SWV_OK, "%d",
                i);
        REQUIRE(SWV_P(swv_trs_reparent)(&moved, &node, &old_world, &new_world, NULL) == SWV_OK,
                "%d", i);
        ASSERT_WITHIN(
            ref_mat4_error(ref_mat4_mul(widen_mat4(new_world), widen_mat4(matrix)), world),
            EPSILONS(16));
        ASSERT_WITHIN(ref_mat4_error(ref_mat4_mul(widen_mat4(new_world), widen_trs(moved)), world),
                      EPSILONS(16));
        ASSERT_WITHIN(
            ref_rotation_error(ref_quat_mul(widen_quat(to.rotation), widen_quat(moved.rotation)),
                               ref_quat_mul(widen_quat(from.rotation), widen_quat(node.rotation))),
            EPSILONS(16));
    }
}

/* Shallow, so that scales stay moderate. */
static void fill_tree(trs_r *local, int32_t *parent, size_t count, rng *random)
{
    for (size_t i = 0; i < count; i++) {
        parent[i] = (int32_t)rng_below(random, i + 1) - 1;
        local[i] = random_similarity(random);
        local[i].scale.y *= i % 7 == 3 ? -1 : 1;
    }
}

TEST(world_matrices_give_back_their_locals)
{
    trs_r local[NODES], found[NODES];
    mat4_r world[NODES];
    int32_t parent[NODES];
    swv_mirror mirrors[NODES];
    real residuals[NODES];
    rng random = {2};
    fill_tree(local, parent, NODES, &random);
    for (size_t i = 0; i < NODES; i++)
        mirrors[i] = i < 80 || local[i].scale.y < 0 ? SWV_MIRROR_Y : SWV_MIRROR_NONE;
    ck_assert_int_eq(SWV_P(swv_hierarchy_world)(world, local, parent, NODES), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_hierarchy_local)(found, world, parent, NODES, mirrors, residuals),
                     SWV_OK);
    for (size_t i = 0; i < NODES; i++) {
        ASSERT_WITHIN(mat4_error(narrow_mat4(widen_trs(found[i])), widen_trs(local[i])),
                      EPSILONS(16));
        ASSERT_WITHIN(vec3_error(found[i].scale, widen_vec3(local[i].scale)), EPSILONS(16));
        ASSERT_WITHIN(residuals[i], EPSILONS(16));
    }
}

TEST_LOOP(locals_replace_world_matrices_in_place, 0, BATCH_MAX_COUNT + 1)
{
    const size_t count = (size_t)_i;
    const guarded matrices = guarded_create(count * sizeof(mat4_r), 1),
                  indices = guarded_create(count * sizeof(int32_t), 1);
    mat4_r *world = guarded_tail(&matrices, count * sizeof *world);
    int32_t *parent = guarded_tail(&indices, count * sizeof *parent);
    trs_r local[BATCH_MAX_COUNT];
    rng random = {count};
    fill_tree(local, parent, count, &random);
    /* A tiny root sends its descendants down the careful path. */
    local[0].translation = (vec3_r){0, 0, 0};
    local[0].scale = narrow_vec3((ref_vec3){1e-15L, 1e-15L, 1e-15L});
    ck_assert_int_eq(SWV_P(swv_hierarchy_world)(world, local, parent, count), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_hierarchy_local_mat4)(world, world, parent, count), SWV_OK);
    for (size_t i = 0; i < count; i++)
        ASSERT_WITHIN(mat4_error(world[i], widen_trs(local[i])), EPSILONS(16));
    guarded_destroy(&matrices);
    guarded_destroy(&indices);
}

TEST(only_a_singular_parent_has_no_locals)
{
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    mat4_r world[] = {identity, {{[15] = 1}}, identity}, local[] = {identity, identity, identity};
    trs_r trs = SWV_P(swv_trs_identity)();
    ck_assert_int_eq(SWV_P(swv_hierarchy_local_mat4)(local, world, (int32_t[]){-1, 0, 1}, 3),
                     SWV_ERR_SINGULAR);
    ck_assert_int_eq(SWV_P(swv_hierarchy_local_mat4)(local, world, (int32_t[]){-1, 2, 0}, 3),
                     SWV_ERR_UNSORTED);
    ck_assert_int_eq(SWV_P(swv_trs_reparent)(&trs, &trs, NULL, &world[1], NULL), SWV_ERR_SINGULAR);
    ASSERT_WITHIN(mat4_error(local[1], ref_mat4_identity()), 0);
    ck_assert_int_eq(SWV_P(swv_hierarchy_local_mat4)(local, world, (int32_t[]){-1, 0, 0}, 3),
                     SWV_OK);
    world[2].m[13] = REAL_NAN;
    ck_assert_int_eq(SWV_P(swv_hierarchy_local_mat4)(local, world, (int32_t[]){-1, 0, 0}, 3),
                     SWV_ERR_NOT_FINITE);
}
