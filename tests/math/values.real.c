/* Casts, the plainest matrices, and approximate equality. */
#include "support/precision.h"
#include "support/same_bytes.h"

typedef REAL_PICK(double, float) other;

TEST(casts_round_each_number)
{
    other numbers[16];
    real expected[16];
    for (int i = 0; i < 16; i++) {
        numbers[i] = (other)(i == 2 ? -REAL_PICK(1e300, 1e30) : (i + 1) / 7.0);
        expected[i] = (real)numbers[i];
    }
    union {
        REAL_PICK(swv_vec3_d, swv_vec3_f) v;
        REAL_PICK(swv_quat_d, swv_quat_f) q;
        REAL_PICK(swv_trs_d, swv_trs_f) trs;
        REAL_PICK(swv_mat4_d, swv_mat4_f) m;
    } in;
    memcpy(&in, numbers, sizeof numbers);
    const vec3_r v = SWV_P(swv_vec3_cast)(in.v);
    const quat_r q = SWV_P(swv_quat_cast)(in.q);
    const trs_r trs = SWV_P(swv_trs_cast)(&in.trs);
    const mat4_r m = SWV_P(swv_mat4_cast)(&in.m);
    ck_assert(same_bytes(&v, expected, sizeof v) && same_bytes(&q, expected, sizeof q));
    ck_assert(same_bytes(&trs, expected, sizeof trs) && same_bytes(&m, expected, sizeof m));
}

/* Packed, with gaps, and with one item repeated. */
TEST_LOOP(a_batch_of_casts_touches_only_its_items, 0, 3)
{
    enum { ROOM = 512 };
    other in[ROOM];
    for (int i = 0; i < ROOM; i++)
        in[i] = (other)(i / 7.0);
    for (size_t width = 0; width <= 17; width++) {
        for (size_t count = 0; count <= 21; count++) {
            const size_t out_step = width + (_i == 1),
                         in_step = _i == 2 ? 0 : width + 2 * (size_t)_i;
            real out[ROOM] = {0}, expected[ROOM] = {0};
            for (size_t i = 0; i < count * width; i++)
                expected[i / width * out_step + i % width] =
                    (real)in[1 + i / width * in_step + i % width];
            SWV_P(swv_cast_n)
            (out, out_step * sizeof(real), in + 1, in_step * sizeof(other), count, width);
            REQUIRE(same_bytes(out, expected, sizeof out), "%zu of width %zu", count, width);
        }
    }
    SWV_P(swv_cast_n)(NULL, 0, NULL, 0, 0, 3);
}

TEST(translations_and_scales_as_matrices)
{
    ASSERT_WITHIN(mat4_error(SWV_P(swv_mat4_from_translation)((vec3_r){1, -2, 3}),
                             ref_mat4_translation((ref_vec3){1, -2, 3})),
                  0);
    ASSERT_WITHIN(mat4_error(SWV_P(swv_mat4_from_scale)((vec3_r){4, -2, 0}),
                             ref_mat4_scaling((ref_vec3){4, -2, 0})),
                  0);
}

TEST(nearness_is_a_distance_or_an_angle)
{
    const vec3_r a = {1, 2, 3}, b = {4, 6, 3}, bad = {REAL_NAN, 2, 3};
    ck_assert(SWV_P(swv_vec3_is_near)(a, b, 5) && !SWV_P(swv_vec3_is_near)(a, b, 4.99F));
    ck_assert(SWV_P(swv_vec3_is_near)(a, a, 0) && !SWV_P(swv_vec3_is_near)(bad, bad, INFINITY));

    const quat_r q = {0, 0, 0, 1},
                 turned = scaled_quat(ref_quat_from_axis_angle((ref_vec3){1, 2, 3}, 1e-4L), -8);
    ck_assert(SWV_P(swv_quat_is_near)(q, turned, 1.01e-4F) &&
              !SWV_P(swv_quat_is_near)(q, turned, 0.99e-4F));
    ck_assert(!SWV_P(swv_quat_is_near)(q, (quat_r){0, REAL_NAN, 0, 1}, 4));
}

TEST_LOOP(matrices_are_near_entry_by_entry, 0, 16)
{
    const mat4_r a = SWV_P(swv_mat4_identity)();
    mat4_r b = a;
    b.m[_i] -= 0.5F;
    ck_assert(SWV_P(swv_mat4_is_near)(&a, &b, 0.5F) && !SWV_P(swv_mat4_is_near)(&a, &b, 0.49F));
    b.m[_i] = REAL_NAN;
    ck_assert(!SWV_P(swv_mat4_is_near)(&a, &b, INFINITY));
}

TEST(two_ways_to_write_a_mirror_are_near)
{
    const trs_r x = {{1, 2, 3}, {0, 0, 0, 1}, {-2, 1, 1}},
                y = {{1, 2, 3}, {0, 0, 1, 0}, {2, -1, 1}},
                z = {{1, 2, 3}, {0, 0, 0, 1}, {2, -1, 1}};
    ck_assert(SWV_P(swv_trs_is_near)(&x, &y, 0) && !SWV_P(swv_trs_is_near)(&x, &z, 3));
}
