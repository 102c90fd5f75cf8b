#include "support/precision.h"

TEST_BATCH(morph_add_n, vec3_r, ({sizeof(vec3_r), fill_vec3}, {sizeof(vec3_r), fill_vec3}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count, (real)0.3))

TEST(dense_and_sparse_deltas_add_up)
{
    vec3_r points[] = {{1, 2, 3}, {4, 5, 6}};
    const vec3_r deltas[] = {{1, 0, -1}, {0, 2, 0}};
    SWV_P(swv_morph_add_n)(PACKED(points), PACKED(points), PACKED(deltas), 2, 2);
    ck_assert_int_eq(
        SWV_P(swv_morph_add_sparse)(PACKED(points), 2, (uint32_t[]){1, 1}, PACKED(deltas), 2, -1),
        SWV_OK);
    ck_assert_int_eq(
        SWV_P(swv_morph_add_sparse)(PACKED(points), 2, (uint32_t[]){0, 2}, PACKED(deltas), 2, 1),
        SWV_ERR_INDEX);
    ASSERT_WITHIN(vec3_error(points[0], (ref_vec3){3, 2, 1}), 0);
    ASSERT_WITHIN(vec3_error(points[1], (ref_vec3){3, 7, 7}), 0);
}

static const struct {
    real full_values[2], value, weights[2];
} channels[] = {
    {{100, 50}, 0, {0, 0}},        {{100, 50}, 25, {0, 0.5F}},     {{100, 50}, 50, {0, 1}},
    {{100, 50}, 75, {0.5F, 0.5F}}, {{100, 50}, 100, {1, 0}},       {{100, 50}, 150, {2, -1}},
    {{100, 50}, -50, {0, -1}},     {{-50, 100}, -25, {0.5F, 0}},   {{-50, 100}, -100, {2, 0}},
    {{100, 100}, 50, {0, 0.5F}},   {{0, 100}, 25, {0.75F, 0.25F}}, {{0, 0}, 25, {0, 0}},
};

TEST_LOOP(in_betweens_share_the_weight, 0, (int)COUNT_OF(channels))
{
    real weights[] = {9, 9};
    ck_assert_int_eq(SWV_P(swv_morph_in_between_weights)(weights, channels[_i].full_values, 2,
                                                         channels[_i].value),
                     SWV_OK);
    ck_assert(weights[0] == channels[_i].weights[0] && weights[1] == channels[_i].weights[1]);
    ck_assert_int_eq(
        SWV_P(swv_morph_in_between_weights)(weights, channels[_i].full_values, 2, REAL_NAN),
        SWV_ERR_NOT_FINITE);
}
