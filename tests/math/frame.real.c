#include "support/frames.h"
#include "support/precision.h"

#include <string.h>

typedef SWV_P(swv_tangent) tangent_r;

/* A ratio of 1 or a power of two adds no rounding. */
static const struct {
    double from, to;
    int epsilons;
} units[] = {{1, 1, 0}, {2, 0.5, 0}, {0.01, 1, 2}, {0.0254, 0.01, 2}, {0.123456789, 0.7, 2}};

static const ref_quat q0 = {0.0381345765L, 0.189307857L, 0.239298338L, 0.951548525L};
#define CASE_BOUND REAL_PICK(1e-6L, 1e-8L)

static const swv_frame z_up_cm = {SWV_AXIS_POS_X, SWV_AXIS_POS_Z, SWV_AXIS_NEG_Y, 0.01};
static const swv_frame y_up_m = {SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, 1};

static void require_same(const void *a, const void *b, size_t size)
{
    REQUIRE(memcmp(a, b, size) == 0, "the bits differ");
}

/* The single call's result, once the batch has given the same bits. */
#define BOTH_FORMS(result, single, batch, argument, item, ...)                                     \
    do {                                                                                           \
        __typeof__(result) batched;                                                                \
        (result) = SWV_P(swv_reframe_##single)(argument, __VA_ARGS__);                             \
        SWV_P(swv_reframe_##batch##_n)(&batched, sizeof batched, &(item), 0, 1, __VA_ARGS__);      \
        require_same(&(result), &batched, sizeof batched);                                         \
    } while (0)

TEST_LOOP(vectors_follow_the_literal_matrix_between_all_frames, 0, COUNT_OF(units))
{
    rng random = {1};
    for (int pair = 0; pair < FRAME_PAIRS; pair++) {
        const frame_case c = frame_pair(pair, units[_i].from, units[_i].to);
        const long double bound = EPSILONS(units[_i].epsilons);
        const vec3_r v = random_vec3(&random);
        const ref_vec3 expected = ref_mat4_point(c.there, widen_vec3(v));
        vec3_r result;
        BOTH_FORMS(result, point, points, v, v, &c.change);
        ASSERT_WITHIN(vec3_error(result, expected), bound * ref_vec3_length(expected));
        BOTH_FORMS(result, direction, directions, v, v, &c.change);
        ASSERT_WITHIN(vec3_error(result, ref_mat4_point(c.axes, widen_vec3(v))), 0);
        BOTH_FORMS(result, scale, scales, v, v, &c.change);
        ASSERT_WITHIN(ref_mat4_error(ref_mat4_scaling(widen_vec3(result)),
                                     conjugated(&c, ref_mat4_scaling(widen_vec3(v)))),
                      bound / 100);
        ASSERT_WITHIN(mat4_error(SWV_P(swv_frame_change_to_mat4)(&c.change), c.there), bound);

        const swv_frame_change inverse = swv_frame_change_inverse(&c.change);
        ASSERT_WITHIN(mat4_error(SWV_P(swv_frame_change_to_mat4)(&inverse), c.back), bound);
    }
}

TEST_LOOP(transforms_are_conjugated_between_all_frames, 0, COUNT_OF(units))
{
    rng random = {2};
    for (int pair = 0; pair < FRAME_PAIRS; pair++) {
        const frame_case c = frame_pair(pair, units[_i].from, units[_i].to);
        const long double bound = EPSILONS(units[_i].epsilons);
        const long double reference_noise = 16 * LDBL_EPSILON;
        const mat4_r m = random_mat4(&random);
        const trs_r trs = random_trs(&random);
        mat4_r new_m;
        trs_r new_trs;
        quat_r new_q;
        BOTH_FORMS(new_m, mat4, mat4, &m, m, &c.change);
        BOTH_FORMS(new_trs, trs, trs, &trs, trs, &c.change);
        BOTH_FORMS(new_q, quat, quat, trs.rotation, trs.rotation, &c.change);
        ASSERT_WITHIN(mat4_error(new_m, conjugated(&c, widen_mat4(m))), bound);
        ASSERT_WITHIN(ref_mat4_error(widen_trs(new_trs), conjugated(&c, widen_trs(trs))),
                      bound + reference_noise);
        require_same(&new_q, &new_trs.rotation, sizeof new_q);
        REQUIRE(new_q.w == trs.rotation.w, "w changed");
    }
}

static ref_mat4 widen_dual_quat(SWV_P(swv_dual_quat) dq)
{
    const ref_quat real_part = widen_quat(dq.real);
    const ref_quat half = ref_quat_mul(widen_quat(dq.dual), ref_quat_conjugate(real_part));
    ASSERT_WITHIN(fabsl(half.w), EPSILONS(2) * ref_quat_length(half));
    return ref_mat4_from_trs((ref_vec3){2 * half.x, 2 * half.y, 2 * half.z}, real_part,
                             (ref_vec3){1, 1, 1});
}

TEST_LOOP(motions_and_boxes_are_carried_between_all_frames, 0, COUNT_OF(units))
{
    rng random = {3};
    for (int pair = 0; pair < FRAME_PAIRS; pair += UNLESS_EMULATED(1, 11)) {
        const frame_case c = frame_pair(pair, units[_i].from, units[_i].to);
        const long double bound = EPSILONS(2 * units[_i].epsilons) + 32 * LDBL_EPSILON;
        const vec3_r axis = random_vec3(&random);
        vec3_r new_axis;
        BOTH_FORMS(new_axis, axial, axials, axis, axis, &c.change);
        const ref_mat4 turn = ref_mat4_from_quat(ref_quat_from_axis_angle(widen_vec3(axis), 1));
        ASSERT_WITHIN(
            ref_mat4_error(ref_mat4_from_quat(ref_quat_from_axis_angle(widen_vec3(new_axis), 1)),
                           conjugated(&c, turn)),
            32 * LDBL_EPSILON);
        ASSERT_WITHIN(
            fabsl(ref_vec3_length(widen_vec3(new_axis)) - ref_vec3_length(widen_vec3(axis))),
            4 * LDBL_EPSILON);

        const rigid_r rigid = {random_vec3(&random), random_quat(&random)};
        rigid_r new_rigid;
        BOTH_FORMS(new_rigid, rigid, rigid, &rigid, rigid, &c.change);
        ASSERT_WITHIN(ref_mat4_error(widen_rigid(new_rigid), conjugated(&c, widen_rigid(rigid))),
                      bound);

        const SWV_P(swv_dual_quat) dq =
            SWV_P(swv_dual_quat_from_parts)(rigid.rotation, rigid.position);
        SWV_P(swv_dual_quat) new_dq;
        BOTH_FORMS(new_dq, dual_quat, dual_quat, dq, dq, &c.change);
        ASSERT_WITHIN(ref_mat4_error(widen_dual_quat(new_dq), conjugated(&c, widen_dual_quat(dq))),
                      bound);

        vec3_r corners[] = {random_vec3(&random), random_vec3(&random)};
        for (size_t count = 0; count <= 2; count += 2) {
            const SWV_P(swv_bounds) box = SWV_P(swv_bounds_of_points)(PACKED(corners), count);
            SWV_P(swv_reframe_points_n)(PACKED(corners), PACKED(corners), count, &c.change);
            const SWV_P(swv_bounds) expected = SWV_P(swv_bounds_of_points)(PACKED(corners), count);
            const SWV_P(swv_bounds) carried = SWV_P(swv_reframe_bounds)(&box, &c.change);
            require_same(&carried, &expected, sizeof expected);
        }
    }
}

static ref_vec3 bitangent(ref_vec3 normal, tangent_r t)
{
    return ref_vec3_scale(ref_vec3_cross(normal, (ref_vec3){t.x, t.y, t.z}), t.w);
}

TEST(bitangents_and_faces_keep_their_side_between_all_frames)
{
    const ref_vec3 normal = {2, -3, 6};
    const tangent_r tangent = {3, 4, 1, -1};
    for (int pair = 0; pair < FRAME_PAIRS; pair++) {
        const frame_case c = frame_pair(pair, 0.01, 1);
        tangent_r result;
        BOTH_FORMS(result, tangent, tangents, tangent, tangent, &c.change);
        ASSERT_WITHIN(ref_vec3_distance(bitangent(ref_mat4_point(c.axes, normal), result),
                                        ref_mat4_point(c.axes, bitangent(normal, tangent))),
                      0);

        const ref_vec3 face = ref_vec3_cross(ref_mat4_point(c.axes, (ref_vec3){1, 0, 0}),
                                             ref_mat4_point(c.axes, (ref_vec3){0, 1, 0}));
        const bool flipped = ref_vec3_dot(face, ref_mat4_point(c.axes, (ref_vec3){0, 0, 1})) < 0;
        REQUIRE(swv_frame_change_flips_winding(&c.change) == flipped, "pair %d", pair);
    }
}

/* One start and every end are all 48 changes of axes. */
TEST_LOOP(euler_angles_keep_their_rotation_and_their_whole_turns, 0, ORDER_COUNT)
{
    const vec3_r angles = {0.25F, -7, 20};
    const ref_mat4 rotation = ref_mat4_from_euler(widen_vec3(angles), order_letters(_i));
    for (int pair = 0; pair < FRAME_COUNT; pair++) {
        const frame_case c = frame_pair(pair, 1, 1);
        vec3_r result;
        BOTH_FORMS(result, euler, euler, angles, angles, _i, &c.change);
        const char *letters = order_letters(swv_reframe_euler_order(_i, &c.change));
        ASSERT_WITHIN(ref_mat4_error(ref_mat4_from_euler(widen_vec3(result), letters),
                                     conjugated(&c, rotation)),
                      16 * LDBL_EPSILON);
        ASSERT_WITHIN(fabsl(fabsl(result.x * result.y * result.z) - 35), 0);
    }
}

TEST(an_invalid_order_gives_nan)
{
    const vec3_r result = SWV_P(swv_reframe_euler)((vec3_r){1, 2, 3}, 24, &awkward_change);
    ck_assert(isnan(result.x) && isnan(result.y) && isnan(result.z));
    ck_assert_int_eq(swv_reframe_euler_order(-1, &awkward_change), -1);
}

TEST(the_identity_keeps_its_bits)
{
    const mat4_r matrix = SWV_P(swv_mat4_identity)();
    const trs_r trs = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (int pair = 0; pair < FRAME_COUNT; pair++) {
        const frame_case c = frame_pair(pair, 0.0254, 1);
        mat4_r new_matrix;
        trs_r new_trs;
        BOTH_FORMS(new_matrix, mat4, mat4, &matrix, matrix, &c.change);
        BOTH_FORMS(new_trs, trs, trs, &trs, trs, &c.change);
        require_same(&new_matrix, &matrix, sizeof matrix);
        require_same(&new_trs, &trs, sizeof trs);
    }
}

TEST(whole_lengths_are_rounded_once)
{
    const frame_case cm_to_m = preset_pair("maya", "gltf"), in_to_cm = preset_pair("max", "maya");
    for (int i = 0; i <= 10000; i++) {
        REQUIRE(SWV_P(swv_reframe_length)((real)i, &cm_to_m.change) == (real)i / 100, "%d cm", i);
        REQUIRE(SWV_P(swv_reframe_length)((real)i, &in_to_cm.change) == (real)(254 * i) / 100,
                "%d in", i);
    }
}

TEST(case_c1_axes_and_unit_need_no_corrective_root)
{
    const frame_case c = frame_case_between(z_up_cm, y_up_m);
    const trs_r node =
        SWV_P(swv_reframe_trs)(&(trs_r){{100, 200, 300}, narrow_quat(q0), {1, 2, 3}}, &c.change);
    ASSERT_WITHIN(vec3_error(node.translation, (ref_vec3){1, 3, -2}), 0);
    ASSERT_WITHIN(quat_distance(node.rotation, (ref_quat){q0.x, q0.z, -q0.y, q0.w}), CASE_BOUND);
    ASSERT_WITHIN(vec3_error(node.scale, (ref_vec3){1, 3, 2}), 0);
    ck_assert(!swv_frame_change_flips_winding(&c.change));
}

TEST(case_c2_handedness_negates_x_and_flips_winding)
{
    const frame_case c = preset_pair("gltf", "unity");
    const trs_r node =
        SWV_P(swv_reframe_trs)(&(trs_r){{1, 2, 3}, narrow_quat(q0), {1, 1, 1}}, &c.change);
    ASSERT_WITHIN(vec3_error(node.translation, (ref_vec3){-1, 2, 3}), 0);
    ASSERT_WITHIN(quat_distance(node.rotation, (ref_quat){q0.x, -q0.y, -q0.z, q0.w}), CASE_BOUND);
    ASSERT_WITHIN(vec3_error(node.scale, (ref_vec3){1, 1, 1}), 0);
    ck_assert(swv_frame_change_flips_winding(&c.change));
    ck_assert(SWV_P(swv_reframe_tangent)((tangent_r){1, 0, 0, 1}, &c.change).w == -1);
}

TEST(case_c3_a_skin_survives_a_change_of_frame)
{
    const frame_case c = frame_case_between(z_up_cm, y_up_m);
    const mat4_r bind = {{0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, -100, 1}};
    const mat4_r posed = narrow_mat4(
        ref_mat4_mul(ref_mat4_translation((ref_vec3){0, 0, 100}),
                     ref_mat4_from_euler(ref_vec3_radians((ref_vec3){30, 0, 90}), "xyz")));
    const mat4_r new_bind = SWV_P(swv_reframe_mat4)(&bind, &c.change);
    const ref_mat4 expected = {{0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1}};
    ASSERT_WITHIN(mat4_error(new_bind, expected), 0);

    const mat4_r new_posed = SWV_P(swv_reframe_mat4)(&posed, &c.change);
    const mat4_r skin = SWV_P(swv_mat4_mul)(&new_posed, &new_bind);
    const vec3_r vertex = SWV_P(swv_reframe_point)((vec3_r){10, 0, 150}, &c.change);
    ASSERT_WITHIN(vec3_error(SWV_P(swv_mat4_transform_point)(&skin, vertex),
                             (ref_vec3){0.33660254L, 1.3830127L, 0}),
                  CASE_BOUND);
}

TEST_UNARY_BATCH_WITH(reframe_points_n, vec3_r, vec3_r, fill_vec3, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_directions_n, vec3_r, vec3_r, fill_vec3, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_scales_n, vec3_r, vec3_r, fill_vec3, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_euler_n, vec3_r, vec3_r, fill_degrees, SWV_INTRINSIC_ZXZ,
                      &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_tangents_n, tangent_r, tangent_r, fill_quat, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_quat_n, quat_r, quat_r, fill_quat, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_trs_n, trs_r, trs_r, fill_trs, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_mat4_n, mat4_r, mat4_r, fill_mat4, &awkward_change)

static void fill_dual_quat(void *item, rng *random)
{
    *(SWV_P(swv_dual_quat) *)item =
        (SWV_P(swv_dual_quat)){random_quat(random), random_quat(random)};
}

TEST_UNARY_BATCH_WITH(reframe_axials_n, vec3_r, vec3_r, fill_vec3, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_rigid_n, rigid_r, rigid_r, fill_rigid, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_dual_quat_n, SWV_P(swv_dual_quat), SWV_P(swv_dual_quat),
                      fill_dual_quat, &awkward_change)
