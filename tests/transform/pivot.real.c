#include "support/precision.h"

typedef SWV_P(swv_pivot_chain) chain_r;

static ref_mat4 shift(vec3_r offset, int sign)
{
    return ref_mat4_translation(ref_vec3_scale(widen_vec3(offset), sign));
}

static ref_mat4 turn(vec3_r degrees, const char *letters)
{
    return ref_mat4_from_euler(ref_vec3_radians(widen_vec3(degrees)), letters);
}

static ref_mat4 literal_product(const chain_r *chain)
{
    const ref_mat4 factors[11] = {
        shift(chain->translation, 1),
        shift(chain->rotation_offset, 1),
        shift(chain->rotation_pivot, 1),
        turn(chain->pre_rotation_deg, "xyz"),
        turn(chain->rotation_deg, order_letters(chain->order)),
        ref_mat4_transpose(turn(chain->post_rotation_deg, "xyz")),
        shift(chain->rotation_pivot, -1),
        shift(chain->scaling_offset, 1),
        shift(chain->scaling_pivot, 1),
        ref_mat4_scaling(widen_vec3(chain->scaling)),
        shift(chain->scaling_pivot, -1),
    };
    return ref_mat4_product(factors, COUNT_OF(factors));
}

/* Most real nodes leave most parts at zero, which a kernel may treat specially. */
static vec3_r often_zero(rng *random, vec3_r (*draw)(rng *))
{
    return rng_below(random, 3) ? draw(random) : (vec3_r){0, 0, 0};
}

static chain_r random_chain(rng *random)
{
    chain_r chain;
    chain.translation = often_zero(random, random_vec3);
    chain.rotation_offset = often_zero(random, random_vec3);
    chain.rotation_pivot = often_zero(random, random_vec3);
    chain.pre_rotation_deg = often_zero(random, random_degrees);
    chain.rotation_deg = often_zero(random, random_degrees);
    chain.post_rotation_deg = often_zero(random, random_degrees);
    chain.scaling_offset = often_zero(random, random_vec3);
    chain.scaling_pivot = often_zero(random, random_vec3);
    chain.scaling = random_triple(random, rng_scale);
    chain.order = (swv_euler_order)rng_below(random, ORDER_COUNT);
    return chain;
}

DEFINE_FILL(chain, chain_r)

static chain_r chains[SAMPLES];
static mat4_r matrices[SAMPLES];
static trs_r parts[SAMPLES];

static void collapse(int form, size_t count)
{
    if (form == BATCHED) {
        SWV_P(swv_pivot_chain_to_mat4_n)(PACKED(matrices), PACKED(chains), count);
        SWV_P(swv_pivot_chain_to_trs_n)(PACKED(parts), PACKED(chains), count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        matrices[i] = SWV_P(swv_pivot_chain_to_mat4)(&chains[i]);
        parts[i] = SWV_P(swv_pivot_chain_to_trs)(&chains[i]);
    }
}

static void assert_literal_products(int form, size_t count)
{
    collapse(form, count);
    for (size_t i = 0; i < count; i++) {
        const ref_mat4 expected = literal_product(&chains[i]);
        /* Nine turns are composed, and their error then acts on levers several units long. */
        ASSERT_WITHIN(mat4_error(matrices[i], expected), EPSILONS(16));
        ASSERT_WITHIN(ref_mat4_error(widen_trs(parts[i]), expected), EPSILONS(16));
        ASSERT_WITHIN(unit_error(parts[i].rotation), EPSILONS(6));
        ASSERT_WITHIN(vec3_error(parts[i].scale, widen_vec3(chains[i].scaling)), 0);
    }
}

TEST_LOOP(chains_of_mixed_orders_match_the_literal_product, SINGLE, FORM_COUNT)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++)
        chains[i] = random_chain(&random);
    assert_literal_products(_i, SAMPLES);
}

TEST_LOOP(chains_of_one_order_match_the_literal_product, 0, ORDER_COUNT)
{
    enum { COUNT = 67 };
    rng random = {2};
    for (size_t i = 0; i < COUNT; i++) {
        chains[i] = random_chain(&random);
        chains[i].order = _i;
    }
    assert_literal_products(BATCHED, COUNT);
}

TEST_LOOP(chains_of_many_turns_match_the_literal_product, SINGLE, FORM_COUNT)
{
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++) {
        chains[i] = random_chain(&random);
        vec3_r *rotations[] = {&chains[i].pre_rotation_deg, &chains[i].rotation_deg,
                               &chains[i].post_rotation_deg};
        rotations[i % 3]->y = (real)rng_magnitude(&random, 8, 100);
    }
    assert_literal_products(_i, SAMPLES);
}

static double small_integer(rng *random)
{
    return (double)rng_below(random, 9) - 4;
}

static double right_angle(rng *random)
{
    return 90 * small_integer(random);
}

TEST_LOOP(chains_of_right_angles_are_exact, SINGLE, FORM_COUNT)
{
    rng random = {4};
    for (size_t i = 0; i < SAMPLES; i++) {
        chain_r *chain = &chains[i];
        vec3_r *lengths[] = {&chain->translation,    &chain->rotation_offset,
                             &chain->rotation_pivot, &chain->scaling_offset,
                             &chain->scaling_pivot,  &chain->scaling};
        for (size_t k = 0; k < COUNT_OF(lengths); k++)
            *lengths[k] = random_triple(&random, small_integer);
        chain->pre_rotation_deg = random_triple(&random, right_angle);
        chain->rotation_deg = random_triple(&random, right_angle);
        chain->post_rotation_deg = random_triple(&random, right_angle);
        chain->order = (swv_euler_order)rng_below(&random, ORDER_COUNT);
    }
    collapse(_i, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 expected = ref_mat4_round(literal_product(&chains[i]));
        ASSERT_WITHIN(mat4_error(matrices[i], expected), 0);
        ASSERT_WITHIN(mat4_error(SWV_P(swv_trs_to_mat4)(&parts[i]), expected), 0);
    }
}

TEST_LOOP(identity_chain_gives_the_identity, SINGLE, FORM_COUNT)
{
    chains[0] = SWV_P(swv_pivot_chain_identity)();
    ck_assert_int_eq(chains[0].order, SWV_EXTRINSIC_XYZ);
    collapse(_i, 1);
    ASSERT_WITHIN(mat4_error(matrices[0], ref_mat4_identity()), 0);
    ASSERT_WITHIN(ref_mat4_error(widen_trs(parts[0]), ref_mat4_identity()), 0);
}

TEST_LOOP(invalid_order_spoils_only_its_own_chain, SINGLE, FORM_COUNT)
{
    static const swv_euler_order invalid[] = {-1, ORDER_COUNT, 32, 256, INT32_MIN, INT32_MAX};
    enum { SPACING = 5, COUNT = SPACING * COUNT_OF(invalid) };
    rng random = {5};
    for (size_t i = 0; i < COUNT; i++) {
        chains[i] = random_chain(&random);
        if (i % SPACING == 0)
            chains[i].order = invalid[i / SPACING];
    }
    collapse(_i, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        if (i % SPACING == 0)
            ck_assert(isnan(matrices[i].m[0]) && isnan(parts[i].rotation.w));
        else
            ASSERT_WITHIN(mat4_error(matrices[i], literal_product(&chains[i])), EPSILONS(16));
    }
}

/* The answer was computed with NumPy and SciPy, to nine digits. */
TEST_LOOP(case_c8_uses_every_part_of_the_chain, SINGLE, FORM_COUNT)
{
    chains[0] = (chain_r){.translation = {1, 2, 3},
                          .rotation_offset = {0.5F, 0, 0},
                          .rotation_pivot = {0, 1, 0},
                          .pre_rotation_deg = {90, 0, 45},
                          .rotation_deg = {10, 20, 30},
                          .post_rotation_deg = {0, 30, 60},
                          .scaling_offset = {0, 0, 0.25F},
                          .scaling_pivot = {1, 0, 0},
                          .scaling = {2, 3, 4},
                          .order = SWV_EXTRINSIC_ZYX};
    const ref_vec3 translation = {0.479619916L, 2.04615498L, 2.66607761L};
    const ref_quat rotation = {0.677025246L, 0.498250533L, 0.0157536554L, 0.541419472L};
    const ref_vec3 scale = {2, 3, 4};
    const long double bound = REAL_PICK(1e-6L, 1e-8L);

    collapse(_i, 1);
    ASSERT_WITHIN(vec3_error(parts[0].translation, translation), bound);
    ASSERT_WITHIN(quat_error(parts[0].rotation, rotation), bound);
    ASSERT_WITHIN(vec3_error(parts[0].scale, scale), 0);
    ASSERT_WITHIN(mat4_error(matrices[0], ref_mat4_from_trs(translation, rotation, scale)), bound);
}

TEST_UNARY_BATCH(pivot_chain_to_mat4_n, mat4_r, chain_r, fill_chain)
TEST_UNARY_BATCH(pivot_chain_to_trs_n, trs_r, chain_r, fill_chain)
