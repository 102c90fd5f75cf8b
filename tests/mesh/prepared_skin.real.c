#include "skin_rig.h"

#include <stdlib.h>
#include <string.h>

typedef SWV_P(swv_prepared_skin) prepared_r;

/* In exactly the memory that it asks for, and then moved. */
static prepared_r *prepare(const skin_r *skin, size_t count)
{
    const size_t size = SWV_P(swv_prepared_skin_size)(skin, count);
    ck_assert_uint_gt(size, 0);
    prepared_r *first = malloc(size), *moved = malloc(size);
    ck_assert_int_eq(SWV_P(swv_prepare_skin)(first, size - 1, skin, count), SWV_ERR_CAPACITY);
    ck_assert_int_eq(SWV_P(swv_prepare_skin)(first, size, skin, count), SWV_OK);
    memcpy(moved, first, size);
    free(first);
    return moved;
}

static void give_every_vertex_weight(rig *r)
{
    for (uint32_t k = 0; k < r->offsets[VERTICES]; k++)
        r->weights[k] += (real)0.25;
}

static swv_status skin_some(vertex *out, const rig *r, size_t first, size_t count,
                            const prepared_r *prepared, const skin_r *pose)
{
    return SWV_P(swv_prepared_skin_vertices)(&(vertices_r){INTERLEAVED(out)},
                                             &(const_vertices_r){INTERLEAVED(r->vertices)}, first,
                                             count, prepared, pose);
}

static swv_status skin_positions(vec3_r *points, size_t count, const prepared_r *prepared,
                                 const skin_r *pose)
{
    return SWV_P(swv_prepared_skin_vertices)(
        &(vertices_r){.positions = points, .positions_stride = sizeof *points},
        &(const_vertices_r){.positions = points, .positions_stride = sizeof *points}, 0, count,
        prepared, pose);
}

TEST_LOOP(prepared_skinning_matches_the_reference, 0, 2 * METHODS * (MOST + 1))
{
    const int method = _i / 2 % METHODS;
    const uint32_t influences = (uint32_t)(_i / 2 / METHODS);
    rig r;
    build_rig(&r, influences, _i % 3 == 0);
    if (_i % 2)
        give_every_vertex_weight(&r);
    const skin_r skin = skin_of(&r, influences);
    prepared_r *prepared = prepare(&skin, VERTICES);
    const skin_r pose = {.matrices = r.matrices,
                         .joint_count = JOINTS,
                         .fallback = &r.fallback,
                         .dual_joints = method == LINEAR ? NULL : r.duals,
                         .dual_shares = method == BLENDED ? r.shares : NULL,
                         .dual_shares_stride = sizeof(real)};
    vertex out[VERTICES];
    vec3_r alone[VERTICES];
    for (int i = 0; i < VERTICES; i++)
        alone[i] = r.vertices[i].position;
    ck_assert_int_eq(skin_some(out, &r, 0, VERTICES, prepared, &pose), SWV_OK);
    ck_assert_int_eq(skin_positions(alone, VERTICES, prepared, &pose), SWV_OK);
    for (int i = 0; i < VERTICES; i++) {
        const long double share = method == BLENDED ? r.shares[i] : (real)(method == DUAL);
        ASSERT_WITHIN(vertex_error(out[i], r.vertices[i], vertex_matrix(&r, i, share)),
                      EPSILONS(24));
        ck_assert_mem_eq(&alone[i], &out[i].position, sizeof *alone);
    }
    free(prepared);
}

TEST_LOOP(a_prepared_skin_may_be_split_anywhere, 0, 2)
{
    const uint32_t influences = _i ? MOST : 4;
    rig r;
    build_rig(&r, influences, false);
    give_every_vertex_weight(&r);
    const skin_r skin = skin_of(&r, influences);
    prepared_r *prepared = prepare(&skin, VERTICES);
    vertex whole[VERTICES] = {0};
    ck_assert_int_eq(skin_some(whole, &r, 0, VERTICES, prepared, &skin), SWV_OK);
    for (size_t cut = 0; cut <= VERTICES; cut++) {
        const vertex blank[VERTICES] = {0};
        vertex parts[VERTICES] = {0};
        ck_assert_int_eq(skin_some(parts, &r, cut, VERTICES - cut, prepared, &skin), SWV_OK);
        ck_assert_mem_eq(parts, blank, cut * sizeof *parts);
        ck_assert_int_eq(skin_some(parts, &r, 0, cut, prepared, &skin), SWV_OK);
        ck_assert_mem_eq(parts, whole, sizeof whole);
    }
    free(prepared);
}

TEST(a_prepared_vertex_ignores_joints_without_weight)
{
    const mat4_r matrices[] = {{{REAL_NAN}}, {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1}}};
    const skin_r skin = {.joints = (uint32_t[]){0, 1, 0, 0, 0, 0},
                         .weights = (real[]){0, 49, 0, 0, 0, 0},
                         .influences = 6,
                         .matrices = matrices,
                         .joint_count = 2};
    prepared_r *prepared = prepare(&skin, 1);
    vec3_r point = {10, 20, 30};
    ck_assert_int_eq(skin_positions(&point, 1, prepared, &skin), SWV_OK);
    ASSERT_WITHIN(vec3_error(point, (ref_vec3){11, 22, 33}), 0);
    free(prepared);
}

TEST_LOOP(joints_past_16_bits_keep_their_numbers, 0, 2)
{
    enum { COUNT = 40, MANY = 70000 };
    mat4_r *matrices = calloc(MANY, sizeof *matrices);
    matrices[MANY - 1] = (mat4_r){{[12] = 1, 2, 3, 1}};
    const skin_r skin = {.joints = (uint32_t[]){MANY - 1, 0, 0, 0},
                         .weights = (real[]){1, 0, 0, 0},
                         .influences = 4,
                         .matrices = matrices,
                         .joint_count = MANY};
    prepared_r *prepared = prepare(&skin, COUNT);
    vec3_r points[COUNT] = {0};
    ck_assert_int_eq(_i ? skin_positions(points, COUNT, prepared, &skin)
                        : SWV_P(swv_skin_points)(PACKED(points), PACKED(points), COUNT, &skin),
                     SWV_OK);
    for (int i = 0; i < COUNT; i++)
        ASSERT_WITHIN(vec3_error(points[i], (ref_vec3){1, 2, 3}), 0);
    free(prepared);
    free(matrices);
}

TEST(a_skin_without_joints_is_prepared_for_its_fallback)
{
    const skin_r skin = {.fallback = &(mat4_r){{[12] = 1, 2, 3, 1}}};
    prepared_r *prepared = prepare(&skin, 1);
    vec3_r point = {0};
    ck_assert_int_eq(skin_positions(&point, 1, prepared, &skin), SWV_OK);
    ASSERT_WITHIN(vec3_error(point, (ref_vec3){1, 2, 3}), 0);
    free(prepared);
}

TEST_LOOP(a_bad_skin_is_not_prepared, 0, 4)
{
    const swv_status expected[] = {SWV_ERR_INDEX, SWV_ERR_NOT_FINITE, SWV_ERR_NOT_FINITE,
                                   SWV_ERR_ARGUMENT};
    rig r;
    build_rig(&r, 4, false);
    skin_r skin = skin_of(&r, 4);
    r.joints[4 * VERTICES - 1] = _i == 0 ? JOINTS : 0;
    r.weights[40] = _i == 1 ? REAL_NAN : REAL_MAX;
    r.weights[41] = _i == 2 ? REAL_MAX : 0;
    skin.weights = _i == 3 ? NULL : r.weights;
    ck_assert_uint_eq(SWV_P(swv_prepared_skin_size)(&skin, VERTICES), 0);
    ck_assert_int_eq(SWV_P(swv_prepare_skin)(NULL, 0, &skin, VERTICES), expected[_i]);
}

TEST(a_prepared_skin_refuses_what_it_was_not_made_for)
{
    rig r;
    build_rig(&r, 4, false);
    skin_r skin = skin_of(&r, 4);
    prepared_r *prepared = prepare(&skin, VERTICES);
    const vertex blank[VERTICES] = {0};
    vertex out[VERTICES] = {0};
    ck_assert_int_eq(skin_some(out, &r, 1, VERTICES, prepared, &skin), SWV_ERR_INDEX);
    ck_assert_int_eq(skin_some(out, &r, SIZE_MAX, 2, prepared, &skin), SWV_ERR_INDEX);
    ck_assert_int_eq(skin_some(out, &r, 0, 1, NULL, &skin), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_prepare_skin)(NULL, SIZE_MAX, &skin, 1), SWV_ERR_ARGUMENT);
    skin.joint_count = JOINTS - 1;
    ck_assert_int_eq(skin_some(out, &r, 0, VERTICES, prepared, &skin), SWV_ERR_INDEX);
    skin = (skin_r){.joint_count = JOINTS};
    ck_assert_int_eq(skin_some(out, &r, 0, VERTICES, prepared, &skin), SWV_ERR_ARGUMENT);
    ck_assert_mem_eq(out, blank, sizeof out);
    free(prepared);
}
