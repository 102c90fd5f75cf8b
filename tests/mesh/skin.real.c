#include "skin_rig.h"

#include <string.h>

TEST_LOOP(skinning_matches_the_reference, 0, 2 * METHODS * (MOST + 1))
{
    const int method = _i / 2 % METHODS;
    const uint32_t influences = (uint32_t)(_i / 2 / METHODS);
    rig r;
    build_rig(&r, influences, _i % 2);
    skin_r skin = skin_of(&r, influences);
    skin.dual_joints = method == LINEAR ? NULL : r.duals;
    skin.dual_shares = method == BLENDED ? r.shares : NULL;
    skin.dual_shares_stride = sizeof(real);
    vertex out[VERTICES];
    ck_assert_int_eq(SWV_P(swv_skin_vertices)(&(vertices_r){INTERLEAVED(out)},
                                              &(const_vertices_r){INTERLEAVED(r.vertices)},
                                              VERTICES, &skin),
                     SWV_OK);
    for (int i = 0; i < VERTICES; i++) {
        const long double share = method == BLENDED ? r.shares[i] : (real)(method == DUAL);
        ASSERT_WITHIN(vertex_error(out[i], r.vertices[i], vertex_matrix(&r, i, share)),
                      EPSILONS(24));
    }
}

TEST(narrow_joints_give_the_same_points)
{
    rig r;
    build_rig(&r, 4, false);
    uint8_t bytes[4 * VERTICES];
    uint16_t padded[VERTICES][6];
    memset(padded, 0xff, sizeof padded);
    for (int k = 0; k < 4 * VERTICES; k++)
        padded[k / 4][k % 4] = bytes[k] = (uint8_t)r.joints[k];
    const struct {
        const void *joints;
        uint32_t size, stride;
    } forms[] = {{r.joints, 4, 16}, {bytes, 1, 4}, {padded, 2, 12}};
    vec3_r out[3][VERTICES];
    for (int i = 0; i < 3; i++) {
        skin_r skin = skin_of(&r, 4);
        skin.joints = forms[i].joints;
        skin.joint_size = forms[i].size;
        skin.joints_stride = forms[i].stride;
        ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(out[i]), &r.vertices->position,
                                                sizeof(vertex), VERTICES, &skin),
                         SWV_OK);
        ck_assert_mem_eq(out[i], out[0], sizeof *out);
    }
    for (int i = 0; i < VERTICES; i++) {
        const ref_vec3 expected =
            ref_mat4_point(vertex_matrix(&r, i, 0), widen_vec3(r.vertices[i].position));
        ASSERT_WITHIN(vec3_error(out[0][i], expected), EPSILONS(8));
    }
}

TEST_LOOP(points_alone_are_those_of_whole_vertices, 0, VERTICES)
{
    rig r;
    build_rig(&r, 4, false);
    for (int k = 0; k < 4 * VERTICES; k++)
        r.weights[k] = k / 4 == _i ? 0 : r.weights[k] + 1;
    const skin_r skin = skin_of(&r, 4);
    vertex whole[VERTICES];
    vec3_r alone[VERTICES];
    ck_assert_int_eq(SWV_P(swv_skin_vertices)(&(vertices_r){INTERLEAVED(whole)},
                                              &(const_vertices_r){INTERLEAVED(r.vertices)},
                                              VERTICES, &skin),
                     SWV_OK);
    ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(alone), &r.vertices->position, sizeof(vertex),
                                            VERTICES, &skin),
                     SWV_OK);
    for (int i = 0; i < VERTICES; i++)
        ck_assert_mem_eq(&alone[i], &whole[i].position, sizeof *alone);
}

TEST_LOOP(the_last_row_of_a_joint_plays_no_part, 0, 4 * JOINTS)
{
    rig r;
    build_rig(&r, 4, false);
    for (int k = 0; k < 4 * VERTICES; k++)
        r.weights[k] += 1;
    const skin_r skin = skin_of(&r, 4);
    vec3_r out[2][VERTICES];
    for (int spoilt = 0; spoilt < 2; spoilt++) {
        r.matrices[_i / 4].m[_i % 4 * 4 + 3] += (real)spoilt;
        ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(out[spoilt]), &r.vertices->position,
                                                sizeof(vertex), VERTICES, &skin),
                         SWV_OK);
    }
    ck_assert_mem_eq(out[1], out[0], sizeof *out);
}

TEST_LOOP(a_bad_joint_is_found_in_any_interleaved_vertex, 0, 3)
{
    enum { COUNT = 600, STRIDE = 20 };
    rig r;
    build_rig(&r, 4, false);
    uint32_t joints[COUNT][STRIDE / sizeof(uint32_t)] = {{0}};
    vec3_r points[COUNT] = {{0}};
    skin_r skin = skin_of(&r, 4);
    skin.joints = joints;
    skin.joint_size = 1U << _i;
    skin.joints_stride = STRIDE;
    skin.weights_stride = 0;
    for (size_t i = 0; i < COUNT; i++) {
        uint8_t *joint = (uint8_t *)joints[i] + i % 4 * skin.joint_size;
        *joint = JOINTS;
        ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(points), PACKED(points), COUNT, &skin),
                         SWV_ERR_INDEX);
        *joint = 0;
    }
    ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(points), PACKED(points), COUNT, &skin), SWV_OK);
}

TEST_LOOP(a_bad_skin_writes_nothing, 0, 5)
{
    const swv_status expected[] = {SWV_ERR_INDEX, SWV_ERR_INDEX, SWV_ERR_UNSORTED, SWV_ERR_ARGUMENT,
                                   SWV_ERR_ARGUMENT};
    const uint32_t influences = _i == 0 ? 4 : 0;
    rig r;
    build_rig(&r, influences, false);
    skin_r skin = skin_of(&r, influences);
    r.joints[r.offsets[VERTICES] - 1] = _i < 2 ? JOINTS : 0;
    r.offsets[40] = _i == 2 ? 0 : r.offsets[40];
    skin.joint_size = _i == 3 ? 3 : 0;
    skin.weights = _i == 4 ? NULL : r.weights;
    vec3_r out[VERTICES] = {0};
    const vec3_r zeros[VERTICES] = {0};
    ck_assert_int_eq(
        SWV_P(swv_skin_points)(PACKED(out), &r.vertices->position, sizeof(vertex), VERTICES, &skin),
        expected[_i]);
    ck_assert_mem_eq(out, zeros, sizeof out);
}

static void skin_by_one_dual_joint(vec3_r *points, size_t count, const mat4_r *matrix)
{
    dual_joint_r dual;
    SWV_P(swv_dual_joint_from_mat4_n)(PACKED(&dual), PACKED(matrix), 1);
    const skin_r skin = {.struct_size = sizeof skin,
                         .joints = &(uint32_t){0},
                         .weights = &(real){1},
                         .influences = 1,
                         .matrices = matrix,
                         .joint_count = 1,
                         .dual_joints = &dual};
    ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(points), PACKED(points), count, &skin), SWV_OK);
}

TEST(a_joint_of_zero_scale_collapses_its_vertices)
{
    const mat4_r matrix = {{[12] = 1, 2, 3, 1}};
    vec3_r point = {4, 5, 6};
    skin_by_one_dual_joint(&point, 1, &matrix);
    ASSERT_WITHIN(vec3_error(point, (ref_vec3){1, 2, 3}), 0);
}

TEST(a_joint_stretched_along_a_slanted_bone_keeps_its_width)
{
    const ref_mat4 bind = ref_mat4_from_quat(ref_turn_z(45));
    const mat4_r matrix = narrow_mat4(ref_mat4_mul(
        ref_mat4_mul(bind, ref_mat4_scaling((ref_vec3){2, 1, 1})), ref_mat4_transpose(bind)));
    const real half = (real)sqrtl(0.5L);
    vec3_r points[] = {{half, half, 0}, {-half, half, 0}};
    skin_by_one_dual_joint(points, 2, &matrix);
    ASSERT_WITHIN(vec3_error(points[0], (ref_vec3){2 * half, 2 * half, 0}), EPSILONS(8));
    ASSERT_WITHIN(vec3_error(points[1], (ref_vec3){-half, half, 0}), EPSILONS(8));
}

/* Sheared, mirrored and flat ones too. */
TEST(one_dual_joint_is_its_matrix)
{
    rng random = {7};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r matrix =
            i % 2 ? random_affine(&random)
                  : narrow_mat4(ref_mat4_mul(widen_trs(random_trs(&random)),
                                             ref_mat4_from_quat(rng_quat(&random))));
        vec3_r point = random_vec3(&random);
        const ref_vec3 expected = ref_mat4_point(widen_mat4(matrix), widen_vec3(point));
        skin_by_one_dual_joint(&point, 1, &matrix);
        ASSERT_WITHIN(vec3_error(point, expected), EPSILONS(i % 2 ? 24 : 96));
    }
}

TEST(a_skin_survives_a_change_of_frame)
{
    /* From z up in centimetres to y up in metres. */
    const ref_mat4 change = {{0.01L, 0, 0, 0, 0, 0, -0.01L, 0, 0, 0.01L, 0, 0, 0, 0, 0, 1}};
    const ref_mat4 back = ref_mat4_adjugate_inverse(change);
    const ref_mat4 bind =
        ref_mat4_from_trs((ref_vec3){0, 0, 100}, ref_turn_z(90), (ref_vec3){1, 1, 1});
    const ref_mat4 bend = ref_mat4_from_euler((ref_vec3){REF_PI / 6, 0, 0}, "xyz");
    const mat4_r world = narrow_mat4(ref_mat4_product((ref_mat4[]){change, bind, bend, back}, 4));
    const mat4_r inverse_bind = {{0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1}};
    const mat4_r matrix = SWV_P(swv_mat4_mul)(&world, &inverse_bind);
    const skin_r skin = {.struct_size = sizeof skin,
                         .joints = &(uint32_t){0},
                         .weights = &(real){1},
                         .influences = 1,
                         .matrices = &matrix,
                         .joint_count = 1};
    vec3_r point = narrow_vec3(ref_mat4_point(change, (ref_vec3){10, 0, 150}));
    ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(&point), PACKED(&point), 1, &skin), SWV_OK);
    ASSERT_WITHIN(vec3_error(point, (ref_vec3){0.33660254L, 1.3830127L, 0}), WORKED_BOUND);
}

typedef struct {
    skin_r skin;
    int attribute;
} skin_trial;

static void run_skin(const batch_call *call)
{
    skin_trial trial = *(const skin_trial *)call->context;
    trial.skin.weights = call->in[1].data;
    trial.skin.weights_stride = call->in[1].stride;
    const vertices_r out = {ONLY(trial.attribute, call->out[0])};
    const const_vertices_r in = {ONLY(trial.attribute, call->in[0])};
    if (SWV_P(swv_skin_vertices)(&out, &in, call->count, &trial.skin) != SWV_OK)
        ck_abort_msg("a valid skin is refused");
}

TEST_LOOP(skinning_keeps_the_batch_contract, 0, 2 * ATTRIBUTES)
{
    rig r;
    build_rig(&r, 4, false);
    skin_trial trial = {skin_of(&r, 4), _i / 2};
    trial.skin.joints_stride = 0;
    trial.skin.dual_joints = _i % 2 ? r.duals : NULL;
    const batch_input input = input_of(trial.attribute);
    check_batch_contract(&(batch_spec){.run = run_skin,
                                       .scalar_size = sizeof(real),
                                       .out_size = {input.size},
                                       .in = {input, {sizeof(quat_r), fill_quat}},
                                       .context = &trial});
}

/* Four weights, now and then all zero. */
static void fill_weights(void *item, rng *random)
{
    const bool weightless = random_real(random) < -(real)0.5;
    real weights[4];
    for (int k = 0; k < 4; k++)
        weights[k] = weightless ? 0 : (real)rng_uniform(random, 0, 1);
    memcpy(item, weights, sizeof weights);
}

/* Small enough to be valid joints when read as 1, 2 or 4 bytes each. */
static void fill_joints(void *item, rng *random)
{
    uint32_t joints[4];
    for (int k = 0; k < 4; k++)
        joints[k] = (uint32_t)rng_uniform(random, 0, JOINTS);
    memcpy(item, joints, sizeof joints);
}

static void run_four_weights(const batch_call *call)
{
    skin_r skin = *(const skin_r *)call->context;
    skin.weights = call->in[1].data;
    skin.weights_stride = call->in[1].stride;
    skin.joints = call->in[2].data;
    skin.joints_stride = call->in[2].stride;
    if (SWV_P(swv_skin_points)(BATCH_OUT(call, 0), BATCH_IN(call, 0), call->count, &skin) != SWV_OK)
        ck_abort_msg("a valid skin is refused");
}

TEST_LOOP(points_by_four_weights_keep_the_batch_contract, 0, 3)
{
    rig r;
    build_rig(&r, 4, false);
    skin_r skin = skin_of(&r, 4);
    skin.joint_size = 1U << _i;
    check_batch_contract(&(batch_spec){.run = run_four_weights,
                                       .scalar_size = sizeof(real),
                                       .out_size = {sizeof(vec3_r)},
                                       .in = {{sizeof(vec3_r), fill_vec3},
                                              {4 * sizeof(real), fill_weights},
                                              {4 * sizeof(uint32_t), fill_joints}},
                                       .context = &skin});
}

TEST_LOOP(normals_survive_joints_of_any_size, 0, 4)
{
    const int exponents[] = {REAL_PICK(-40, -400), REAL_PICK(-16, -200), REAL_PICK(16, 200),
                             REAL_PICK(40, 400)};
    rig r;
    build_rig(&r, 4, true);
    const skin_r skin = skin_of(&r, 4);
    vertex out[2][VERTICES];
    for (int scaled = 0; scaled < 2; scaled++) {
        for (int entry = 0; entry < 12 * JOINTS; entry++)
            r.matrices[entry / 12].m[entry % 12] *= (real)ldexp(1, scaled * exponents[_i]);
        ck_assert_int_eq(SWV_P(swv_skin_vertices)(&(vertices_r){INTERLEAVED(out[scaled])},
                                                  &(const_vertices_r){INTERLEAVED(r.vertices)},
                                                  VERTICES, &skin),
                         SWV_OK);
    }
    for (int i = 0; i < VERTICES; i++)
        ASSERT_WITHIN(vec3_error(out[1][i].normal, widen_vec3(out[0][i].normal)), EPSILONS(8));
}

TEST_LOOP(negated_weights_give_the_same_vertices, 0, 2)
{
    rig r;
    build_rig(&r, 4, false);
    rng random = {7};
    for (int j = 0; j < JOINTS; j++)
        r.duals[j].motion =
            SWV_P(swv_dual_quat_from_parts)(random_quat(&random), random_vec3(&random));
    skin_r skin = skin_of(&r, 4);
    skin.dual_joints = _i ? r.duals : NULL;
    vertex out[2][VERTICES];
    for (int side = 0; side < 2; side++) {
        for (int k = 0; k < 4 * VERTICES; k++)
            r.weights[k] = -r.weights[k];
        ck_assert_int_eq(SWV_P(swv_skin_vertices)(&(vertices_r){INTERLEAVED(out[side])},
                                                  &(const_vertices_r){INTERLEAVED(r.vertices)},
                                                  VERTICES, &skin),
                         SWV_OK);
    }
    for (int i = 0; i < VERTICES; i++) {
        ASSERT_WITHIN(vec3_error(out[0][i].position, widen_vec3(out[1][i].position)), 0);
        ASSERT_WITHIN(vec3_error(out[0][i].normal, widen_vec3(out[1][i].normal)), 0);
    }
}

TEST(long_packed_runs_give_the_points_of_short_ones)
{
    enum { COUNT = 700 };
    rig r;
    build_rig(&r, 4, false);
    uint16_t joints[4 * COUNT];
    real weights[4 * COUNT];
    vec3_r points[COUNT], whole[COUNT];
    for (int k = 0; k < 4 * COUNT; k++) {
        joints[k] = (uint16_t)r.joints[k % (4 * VERTICES)];
        weights[k] = k / 4 == 401 ? 0 : r.weights[k % (4 * VERTICES)] + 1;
        points[k / 4] = r.vertices[k / 4 % VERTICES].position;
    }
    skin_r skin = skin_of(&r, 4);
    skin.joint_size = sizeof *joints;
    skin.joints_stride = 4 * sizeof *joints;
    skin.joints = joints;
    skin.weights = weights;
    ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(whole), PACKED(points), COUNT, &skin), SWV_OK);
    for (int i = 0; i < COUNT; i++) {
        skin.joints = joints + 4 * i;
        skin.weights = weights + 4 * i;
        ck_assert_int_eq(SWV_P(swv_skin_points)(PACKED(points + i), PACKED(points + i), 1, &skin),
                         SWV_OK);
    }
    ck_assert_mem_eq(points, whole, sizeof whole);
    test_record_bits(whole, sizeof whole);
}
