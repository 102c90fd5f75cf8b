#include "support/precision.h"

enum { COUNT = 501 };

typedef struct angle_unit {
    long double half_turn;
    vec3_r (*draw)(rng *);
    quat_r (*to_quat)(vec3_r, swv_euler_order);
    void (*to_quat_n)(quat_r *, size_t, const vec3_r *, size_t, size_t, swv_euler_order);
    vec3_r (*to_angles)(quat_r, swv_euler_order);
    void (*to_angles_n)(vec3_r *, size_t, const quat_r *, size_t, size_t, swv_euler_order);
} angle_unit;

static const angle_unit radians = {REF_PI,
                                   random_radians,
                                   SWV_P(swv_quat_from_euler),
                                   SWV_P(swv_quat_from_euler_n),
                                   SWV_P(swv_quat_to_euler),
                                   SWV_P(swv_quat_to_euler_n)};
static const angle_unit degrees = {180,
                                   random_degrees,
                                   SWV_P(swv_quat_from_euler_deg),
                                   SWV_P(swv_quat_from_euler_deg_n),
                                   SWV_P(swv_quat_to_euler_deg),
                                   SWV_P(swv_quat_to_euler_deg_n)};

/* One way to convert. A test loops over all of them. */
typedef struct variant {
    swv_euler_order order;
    const angle_unit *unit;
    int form;
} variant;

enum { DEGREE_VARIANTS = ORDER_COUNT * FORM_COUNT, VARIANTS = 2 * DEGREE_VARIANTS };

static variant variant_at(int index)
{
    return (variant){index % ORDER_COUNT, index < DEGREE_VARIANTS ? &degrees : &radians,
                     index / ORDER_COUNT % FORM_COUNT};
}

static vec3_r angles[COUNT];
static quat_r quats[COUNT];

static void convert_to_quats(variant v, size_t count)
{
    if (v.form == BATCHED)
        v.unit->to_quat_n(PACKED(quats), PACKED(angles), count, v.order);
    else
        for (size_t i = 0; i < count; i++)
            quats[i] = v.unit->to_quat(angles[i], v.order);
}

static void convert_to_angles(variant v, size_t count)
{
    if (v.form == BATCHED)
        v.unit->to_angles_n(PACKED(angles), PACKED(quats), count, v.order);
    else
        for (size_t i = 0; i < count; i++)
            angles[i] = v.unit->to_angles(quats[i], v.order);
}

static ref_quat rotation_of(variant v, vec3_r stored)
{
    const ref_vec3 wide = widen_vec3(stored);
    return ref_quat_from_euler(v.unit == &degrees ? ref_vec3_radians(wide) : wide,
                               order_letters(v.order));
}

static real angle_of_letter(variant v, vec3_r stored, int position)
{
    const real parts[] = {stored.x, stored.y, stored.z};
    return parts[ref_euler_slot(order_letters(v.order), position)];
}

/* The middle angle's range is half a turn from here, with gimbal lock at both ends. */
static long double lowest_middle(swv_euler_order order, long double half_turn)
{
    const char *letters = order_letters(order);
    return letters[0] == letters[2] ? 0 : -half_turn / 2;
}

static ref_quat random_near_lock(rng *random, swv_euler_order order)
{
    long double listed[3];
    for (int i = 0; i < 3; i++)
        listed[i] = ref_radians(rng_degrees(random));
    listed[1] = lowest_middle(order, REF_PI) + REF_PI * (long double)rng_below(random, 2);
    if (rng_below(random, 8))
        listed[1] += rng_magnitude(random, -56, -2);
    const char *letters = order_letters(order);
    return ref_quat_from_euler(ref_euler_from_listed(listed, letters), letters);
}

TEST_LOOP(angles_give_the_product_of_three_turns, 0, VARIANTS)
{
    const variant v = variant_at(_i);
    rng random = {(uint64_t)v.order};
    for (size_t i = 0; i < COUNT; i++) {
        angles[i] = v.unit->draw(&random);
        if (i % 50 == 0)
            angles[i].z = (real)rng_magnitude(&random, 8, 120);
    }
    convert_to_quats(v, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const ref_quat expected = rotation_of(v, angles[i]);
        ASSERT_WITHIN(quat_error(quats[i], expected), ROTATION_BOUND);
        ASSERT_WITHIN(quat_distance(quats[i], expected), EPSILONS(4)); /* sign and length too */
    }
}

static void assert_canonical(variant v, vec3_r stored)
{
    const real half_turn = (real)v.unit->half_turn;
    const real lowest = (real)lowest_middle(v.order, v.unit->half_turn);
    const real middle = angle_of_letter(v, stored, 1);
    REQUIRE(middle >= lowest && middle <= lowest + half_turn, "middle angle %.17g", (double)middle);
    for (int position = 0; position < 3; position += 2) {
        const real outer = angle_of_letter(v, stored, position);
        REQUIRE(outer >= -half_turn && outer <= half_turn, "outer angle %.17g", (double)outer);
    }
}

static void assert_angles_rebuild_the_quats(variant v)
{
    convert_to_angles(v, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        ASSERT_WITHIN(quat_error(quats[i], rotation_of(v, angles[i])), ROTATION_BOUND);
        assert_canonical(v, angles[i]);
    }
}

TEST_LOOP(angles_rebuild_any_rotation_at_gimbal_lock_too, 0, VARIANTS)
{
    const variant v = variant_at(_i);
    rng random = {(uint64_t)v.order};
    for (size_t i = 0; i < COUNT; i++)
        quats[i] = narrow_quat(i % 2 ? rng_quat(&random) : random_near_lock(&random, v.order));
    assert_angles_rebuild_the_quats(v);
}

TEST_LOOP(angles_come_from_a_quaternion_of_any_length, 0, VARIANTS)
{
    const variant v = variant_at(_i);
    rng random = {(uint64_t)v.order};
    for (size_t i = 0; i < COUNT; i++) {
        const long double length = i % 2 ? rng_magnitude(&random, -4, 4) : random_extreme(&random);
        quats[i] = scaled_quat(rng_quat(&random), length);
    }
    assert_angles_rebuild_the_quats(v);

    quats[0] = (quat_r){0, 0, 0, 0};
    convert_to_angles(v, 1);
    ASSERT_WITHIN(vec3_error(angles[0], (ref_vec3){0, 0, 0}), 0);
}

static bool is_right_angle_component(real component)
{
    const long double size = fabsl(component);
    return size == 0 || size == 0.5L || size == 1 || size == (real)sqrtl(0.5L);
}

TEST_LOOP(right_angles_are_exact_both_ways, 0, DEGREE_VARIANTS)
{
    const variant v = variant_at(_i);
    for (int i = 0; i < RIGHT_ANGLE_TRIPLES; i++)
        angles[i] = right_angle_triple(i);
    convert_to_quats(v, RIGHT_ANGLE_TRIPLES);
    convert_to_angles(v, RIGHT_ANGLE_TRIPLES);
    const real lowest = (real)lowest_middle(v.order, 180);
    for (int i = 0; i < RIGHT_ANGLE_TRIPLES; i++) {
        const quat_r q = quats[i];
        const real components[] = {q.x, q.y, q.z, q.w};
        for (size_t k = 0; k < COUNT_OF(components); k++)
            REQUIRE(is_right_angle_component(components[k]), "triple %d has the component %.17g", i,
                    (double)components[k]);
        const ref_quat expected = rotation_of(v, right_angle_triple(i));
        ASSERT_WITHIN(quat_distance(q, expected), EPSILONS(1));

        for (int position = 0; position < 3; position++)
            ASSERT_WITHIN(fabsl(fmodl(angle_of_letter(v, angles[i], position), 90)), 0);
        ASSERT_WITHIN(ref_rotation_error(rotation_of(v, angles[i]), expected), ROTATION_BOUND);
        const real middle = angle_of_letter(v, angles[i], 1);
        if (middle == lowest || middle == lowest + 180)
            ASSERT_WITHIN(fabsl(angle_of_letter(v, angles[i], 2)), 0);
    }
}

TEST_LOOP(invalid_order_gives_nan, 0, 2 * FORM_COUNT)
{
    static const swv_euler_order invalid[] = {-1, ORDER_COUNT, 256, INT32_MIN, INT32_MAX};
    variant v = variant_at(_i * ORDER_COUNT);
    for (size_t k = 0; k < COUNT_OF(invalid); k++) {
        v.order = invalid[k];
        for (size_t i = 0; i < COUNT; i++)
            angles[i] = (vec3_r){1, 2, 3};
        convert_to_quats(v, COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            const quat_r q = quats[i];
            REQUIRE(isnan(q.x) && isnan(q.y) && isnan(q.z) && isnan(q.w), "order %d", v.order);
            quats[i] = (quat_r){0, 0, 0, 1};
        }
        convert_to_angles(v, COUNT);
        for (size_t i = 0; i < COUNT; i++)
            REQUIRE(isnan(angles[i].x) && isnan(angles[i].y) && isnan(angles[i].z), "order %d",
                    v.order);
    }
}

TEST_UNARY_BATCH_WITH(quat_from_euler_n, quat_r, vec3_r, fill_radians, SWV_INTRINSIC_YXZ)
TEST_UNARY_BATCH_WITH(quat_from_euler_deg_n, quat_r, vec3_r, fill_degrees, SWV_EXTRINSIC_ZXZ)
TEST_UNARY_BATCH_WITH(quat_to_euler_n, vec3_r, quat_r, fill_quat, SWV_EXTRINSIC_XYZ)
TEST_UNARY_BATCH_WITH(quat_to_euler_deg_n, vec3_r, quat_r, fill_quat, SWV_INTRINSIC_YXY)
