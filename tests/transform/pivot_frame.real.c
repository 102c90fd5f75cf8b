#include "support/frames.h"
#include "support/precision.h"

#include <string.h>

typedef SWV_P(swv_pivot_chain) chain_r;
typedef SWV_P(swv_geometric_transform) geometric_r;

/* Often about one or two axes only, where the angles can be kept. */
static vec3_r sparse_degrees(rng *random)
{
    const vec3_r v = random_degrees(random);
    const size_t used = rng_below(random, 8);
    return (vec3_r){used & 1 ? v.x : 0, used & 2 ? v.y : 0, used & 4 ? v.z : 0};
}

static void fill_chain(void *item, rng *random)
{
    chain_r *chain = memset(item, 0, sizeof *chain);
    vec3_r *const lengths[] = {&chain->translation, &chain->rotation_offset, &chain->rotation_pivot,
                               &chain->scaling_offset, &chain->scaling_pivot};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        *lengths[i] = random_vec3(random);
    chain->pre_rotation_deg = sparse_degrees(random);
    chain->rotation_deg = random_degrees(random);
    chain->post_rotation_deg = sparse_degrees(random);
    chain->scaling = random_triple(random, rng_scale);
    chain->order = (swv_euler_order)rng_below(random, ORDER_COUNT);
}

static void fill_geometric(void *item, rng *random)
{
    geometric_r *geometric = item;
    geometric->translation = random_vec3(random);
    geometric->rotation_deg = sparse_degrees(random);
    geometric->scaling = random_triple(random, rng_scale);
}

static ref_mat4 chain_matrix(chain_r chain)
{
    return widen_mat4(SWV_P(swv_pivot_chain_to_mat4)(&chain));
}

static ref_mat4 geometric_matrix(geometric_r geometric)
{
    return widen_mat4(SWV_P(swv_geometric_transform_to_mat4)(&geometric));
}

TEST(chains_and_geometric_transforms_are_conjugated_between_all_frames)
{
    rng random = {1};
    for (int pair = 0; pair < FRAME_PAIRS; pair++) {
        const frame_case c = frame_pair(pair, 0.01, 0.0254);
        chain_r chain;
        geometric_r geometric;
        fill_chain(&chain, &random);
        fill_geometric(&geometric, &random);
        ASSERT_WITHIN(
            ref_mat4_error(chain_matrix(SWV_P(swv_reframe_pivot_chain)(&chain, &c.change)),
                           conjugated(&c, chain_matrix(chain))),
            EPSILONS(24));
        ASSERT_WITHIN(ref_mat4_error(geometric_matrix(SWV_P(swv_reframe_geometric_transform)(
                                         &geometric, &c.change)),
                                     conjugated(&c, geometric_matrix(geometric))),
                      EPSILONS(16));
    }
}

static ref_quat fixed_rotation(vec3_r degrees)
{
    return ref_quat_from_euler(ref_vec3_radians(widen_vec3(degrees)), "xyz");
}

TEST_LOOP(long_batches_keep_each_fixed_rotation, 0, FRAME_COUNT)
{
    enum { COUNT = 201 };
    static chain_r chains[COUNT], reframed[COUNT];
    const frame_case c = frame_pair(_i, 1, 1);
    const int sense = swv_frame_change_flips_winding(&c.change) ? -1 : 1;
    rng random = {(uint64_t)_i};
    for (size_t i = 0; i < COUNT; i++)
        fill_chain(&chains[i], &random);
    SWV_P(swv_reframe_pivot_chain_n)(PACKED(reframed), PACKED(chains), COUNT, &c.change);
    for (size_t i = 0; i < COUNT; i++) {
        const ref_quat q = fixed_rotation(chains[i].pre_rotation_deg);
        const ref_vec3 axis = ref_mat4_point(c.axes, (ref_vec3){q.x, q.y, q.z});
        ASSERT_WITHIN(ref_rotation_error(fixed_rotation(reframed[i].pre_rotation_deg),
                                         (ref_quat){axis.x, axis.y, axis.z, sense * q.w}),
                      2 * ROTATION_BOUND);
    }
}

TEST(right_angles_stay_exact)
{
    for (int pair = 0; pair < FRAME_COUNT; pair++) {
        const frame_case c = frame_pair(pair, 1, 1);
        for (int i = 0; i < RIGHT_ANGLE_TRIPLES; i++) {
            const geometric_r old = {{1, 2, 3}, right_angle_triple(i), {2, -3, 4}};
            const geometric_r result = SWV_P(swv_reframe_geometric_transform)(&old, &c.change);
            ASSERT_WITHIN(
                ref_mat4_error(geometric_matrix(result), conjugated(&c, geometric_matrix(old))), 0);
        }
    }
}

TEST(angles_are_kept_where_their_order_is)
{
    const frame_case c = preset_pair("blender", "gltf");
    const chain_r old = {.pre_rotation_deg = {0, 0, 270},
                         .rotation_deg = {10, 720, 30},
                         .post_rotation_deg = {200, 100, 0},
                         .order = SWV_EXTRINSIC_XYZ};
    const chain_r result = SWV_P(swv_reframe_pivot_chain)(&old, &c.change);
    ck_assert_int_eq(result.order, SWV_EXTRINSIC_XZY);
    ASSERT_WITHIN(vec3_error(result.rotation_deg, (ref_vec3){10, 30, -720}), 0);
    ASSERT_WITHIN(vec3_error(result.pre_rotation_deg, (ref_vec3){0, 270, 0}), 0);
    ASSERT_WITHIN(vec3_error(result.post_rotation_deg, (ref_vec3){200, 0, -100}), 0);
}

TEST_UNARY_BATCH_WITH(reframe_pivot_chain_n, chain_r, chain_r, fill_chain, &awkward_change)
TEST_UNARY_BATCH_WITH(reframe_geometric_transform_n, geometric_r, geometric_r, fill_geometric,
                      &awkward_change)
