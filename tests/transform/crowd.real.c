#include "support/guarded.h"
#include "support/precision.h"
#include "support/same_bytes.h"

typedef SWV_P(swv_trs_block) trs_block_r;
typedef SWV_P(swv_affine_block) affine_block_r;

enum { NODES = 9, MAX_INSTANCES = 2 * SWV_CROWD_WIDTH + 2 };
static const int32_t PARENT[NODES] = {-1, 0, 1, 1, 0, -1, 5, 3, 4};

/* The array ends at a guard page, and lasts as long as the test's process. */
static void *guarded_array(size_t count, size_t item_size)
{
    const guarded memory = guarded_create(count * item_size, 1);
    return guarded_tail(&memory, count * item_size);
}

/* Rotations are not all of unit length, and scales may be zero or negative. */
static trs_r *random_crowd(size_t instances)
{
    rng random = {instances};
    trs_r *local = guarded_array(instances * NODES, sizeof *local);
    for (size_t i = 0; i < instances * NODES; i++) {
        local[i] = random_trs(&random);
        local[i].rotation = scaled_quat(widen_quat(local[i].rotation), i % 4 ? 1 : 3);
    }
    return local;
}

static mat4_r *pose(const trs_r *local, size_t instances)
{
    trs_block_r *packed = guarded_array(SWV_CROWD_BLOCKS(NODES, instances), sizeof *packed);
    affine_block_r *posed = guarded_array(SWV_CROWD_BLOCKS(NODES, instances), sizeof *posed);
    mat4_r *world = guarded_array(instances * NODES, sizeof *world);
    SWV_P(swv_crowd_pack)(packed, local, NODES, instances);
    ck_assert_int_eq(SWV_P(swv_crowd_world)(posed, packed, PARENT, NODES, instances), SWV_OK);
    SWV_P(swv_crowd_unpack)(world, posed, NODES, instances);
    return world;
}

TEST_LOOP(a_crowd_matches_the_literal_products, 1, MAX_INSTANCES + 1)
{
    const size_t instances = (size_t)_i;
    const trs_r *local = random_crowd(instances);
    const mat4_r *world = pose(local, instances);
    for (size_t first = 0; first < instances * NODES; first += NODES) {
        for (size_t node = 0; node < NODES; node++) {
            ref_mat4 expected = widen_trs(local[first + node]);
            if (PARENT[node] >= 0)
                expected = ref_mat4_mul(widen_mat4(world[first + (size_t)PARENT[node]]), expected);
            ASSERT_WITHIN(mat4_error(world[first + node], expected), EPSILONS(16));
        }
    }
}

TEST(an_instance_does_not_depend_on_its_place_or_neighbours)
{
    trs_r *local = random_crowd(MAX_INSTANCES);
    local[0].rotation.x = REAL_NAN;
    local[NODES].rotation = (quat_r){0, 0, 0, 0};
    const mat4_r *world = pose(local, MAX_INSTANCES);
    for (size_t i = 1; i < MAX_INSTANCES; i++)
        ck_assert(same_bytes(pose(local + i * NODES, 1), world + i * NODES, NODES * sizeof *world));
}

TEST(blocks_have_the_documented_layout)
{
    enum { INSTANCES = SWV_CROWD_WIDTH + 3, BLOCKS = SWV_CROWD_BLOCKS(NODES, INSTANCES) };
    const trs_r *local = random_crowd(INSTANCES);
    const mat4_r *world = pose(local, INSTANCES);
    trs_block_r packed[BLOCKS];
    affine_block_r posed[BLOCKS];
    SWV_P(swv_crowd_pack)(packed, local, NODES, INSTANCES);
    ck_assert_int_eq(SWV_P(swv_crowd_world)(posed, packed, PARENT, NODES, INSTANCES), SWV_OK);
    for (size_t block = 0; block < BLOCKS; block++) {
        for (size_t slot = 0; slot < SWV_CROWD_WIDTH; slot++) {
            const size_t instance = block / NODES * SWV_CROWD_WIDTH + slot;
            const size_t item =
                (instance < INSTANCES ? instance : INSTANCES - 1) * NODES + block % NODES;
            ck_assert(packed[block].translation[1][slot] == local[item].translation.y);
            ck_assert(packed[block].rotation[3][slot] == local[item].rotation.w);
            ck_assert(packed[block].scale[2][slot] == local[item].scale.z);
            for (size_t entry = 0; entry < 12; entry++)
                REQUIRE(posed[block].m[entry][slot] == world[item].m[entry / 3 * 4 + entry % 3],
                        "entry %zu of block %zu", entry, block);
        }
    }
}

TEST(an_empty_crowd_needs_no_arrays)
{
    ck_assert_int_eq(SWV_P(swv_crowd_world)(NULL, NULL, PARENT, NODES, 0), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_crowd_world)(NULL, NULL, NULL, 0, 3), SWV_OK);
    SWV_P(swv_crowd_pack)(NULL, NULL, NODES, 0);
    SWV_P(swv_crowd_pack)(NULL, NULL, 0, 3);
    SWV_P(swv_crowd_unpack)(NULL, NULL, NODES, 0);
    SWV_P(swv_crowd_unpack)(NULL, NULL, 0, 3);
}

TEST(a_crowd_with_bad_parents_is_refused_untouched)
{
    const trs_block_r local[2] = {0};
    const guarded memory = guarded_create(2 * sizeof(affine_block_r), 1);
    affine_block_r *world = guarded_tail(&memory, 2 * sizeof *world);
    ck_assert_int_eq(SWV_P(swv_crowd_world)(world, local, (int32_t[]){-1, 2}, 2, 1), SWV_ERR_INDEX);
    ck_assert_int_eq(SWV_P(swv_crowd_world)(world, local, (int32_t[]){1, -1}, 2, 1),
                     SWV_ERR_UNSORTED);
    ck_assert(guarded_is_blank(&memory));
    guarded_destroy(&memory);
}
