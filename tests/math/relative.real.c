#include "support/precision.h"

/* Sheared and mirrored, and far from singular. */
static mat4_r random_world(rng *random)
{
    mat4_r m = random_affine(random);
    for (size_t i = 0; i < 3; i++)
        m.m[5 * i] += (real)(4 * rng_sign(random));
    return m;
}

static ref_mat4 without_translation(ref_mat4 m)
{
    m.m[12] = m.m[13] = m.m[14] = 0;
    return m;
}

TEST(what_is_expressed_in_another_node_stays_put_in_the_world)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r from = random_world(&random), to = random_world(&random);
        const mat4_r *from_world = i % 3 ? &from : NULL, *to_world = i % 5 ? &to : NULL;
        const ref_mat4 a = from_world ? widen_mat4(from) : ref_mat4_identity();
        const ref_mat4 b = to_world ? widen_mat4(to) : ref_mat4_identity();
        const mat4_r local = random_affine(&random);
        const vec3_r v = random_vec3(&random);
        mat4_r between, transform;
        vec3_r point, direction;
        REQUIRE(SWV_P(swv_relative_mat4)(&between, from_world, to_world) == SWV_OK &&
                    SWV_P(swv_mat4_reparent)(&transform, &local, from_world, to_world) == SWV_OK &&
                    SWV_P(swv_relative_point)(&point, v, from_world, to_world) == SWV_OK &&
                    SWV_P(swv_relative_direction)(&direction, v, from_world, to_world) == SWV_OK,
                "sample %d is refused", i);
        ASSERT_WITHIN(ref_mat4_error(ref_mat4_mul(b, widen_mat4(between)), a), EPSILONS(8));
        ASSERT_WITHIN(ref_mat4_error(ref_mat4_mul(b, widen_mat4(transform)),
                                     ref_mat4_mul(a, widen_mat4(local))),
                      EPSILONS(8));
        ASSERT_WITHIN(ref_vec3_distance(ref_mat4_point(b, widen_vec3(point)),
                                        ref_mat4_point(a, widen_vec3(v))),
                      EPSILONS(32));
        ASSERT_WITHIN(
            ref_vec3_distance(ref_mat4_point(without_translation(b), widen_vec3(direction)),
                              ref_mat4_point(without_translation(a), widen_vec3(v))),
            EPSILONS(32));
    }
}

TEST(neighbours_far_from_the_origin_lose_nothing)
{
    const mat4_r from = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7000003, 0, 0, 1}};
    const mat4_r to = {{3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 3, 0, 7000000, 0, 0, 1}};
    vec3_r point;
    ck_assert_int_eq(SWV_P(swv_relative_point)(&point, (vec3_r){0.125F, 0, 0}, &from, &to), SWV_OK);
    ASSERT_WITHIN(vec3_error(point, (ref_vec3){3.125L / 3, 0, 0}), EPSILONS(2));
}

TEST(a_flat_or_infinite_space_is_refused)
{
    const mat4_r flat = {{1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    vec3_r point = {7, 7, 7};
    ck_assert_int_eq(SWV_P(swv_relative_point)(&point, point, NULL, &flat), SWV_ERR_SINGULAR);
    ck_assert_int_eq(SWV_P(swv_relative_point)(&point, (vec3_r){REAL_NAN, 0, 0}, NULL, NULL),
                     SWV_ERR_NOT_FINITE);
    ASSERT_WITHIN(vec3_error(point, (ref_vec3){7, 7, 7}), 0);
}
