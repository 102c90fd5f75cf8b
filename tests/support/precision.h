/* For *.real.c tests: Swivel's types at the current precision, to and from the reference's, and
 * random values of them. */
#ifndef SWIVEL_TESTS_SUPPORT_PRECISION_H
#define SWIVEL_TESTS_SUPPORT_PRECISION_H

#include "simd/real.h"
#include "support/batch.h"
#include "support/bound.h"
#include "support/orders.h"
#include "support/random.h"
#include "support/reference.h"
#include "support/test.h"

#include <swivel/swivel.h>

#include <math.h>

#define EPSILONS(count) ((count) * (long double)REAL_EPSILON)

/* What conversions between rotations promise, in radians. */
#define ROTATION_BOUND REAL_PICK(1e-6L, 2e-15L)

/* Random cases in a property test; odd, so that a batch of them has a tail. */
enum { SAMPLES = UNLESS_EMULATED(2003, 151) };

/* For a TEST_LOOP that checks the single call and the batch alike. */
enum { SINGLE, BATCHED, FORM_COUNT };

/* Stands for two arguments of a batch: a packed array and its stride. */
#define PACKED(array) (array), sizeof *(array)

static inline ref_vec3 widen_vec3(vec3_r v)
{
    return (ref_vec3){v.x, v.y, v.z};
}

static inline ref_quat widen_quat(quat_r q)
{
    return (ref_quat){q.x, q.y, q.z, q.w};
}

static inline ref_mat4 widen_mat4(mat4_r m)
{
    ref_mat4 wide;
    for (int i = 0; i < 16; i++)
        wide.m[i] = m.m[i];
    return wide;
}

/* The matrix that a TRS stands for. */
static inline ref_mat4 widen_trs(trs_r trs)
{
    return ref_mat4_from_trs(widen_vec3(trs.translation), widen_quat(trs.rotation),
                             widen_vec3(trs.scale));
}

static inline ref_mat4 widen_rigid(rigid_r rigid)
{
    return widen_trs((trs_r){rigid.position, rigid.rotation, {1, 1, 1}});
}

static inline vec3_r narrow_vec3(ref_vec3 v)
{
    return (vec3_r){(real)v.x, (real)v.y, (real)v.z};
}

static inline quat_r scaled_quat(ref_quat q, long double factor)
{
    return (quat_r){(real)(q.x * factor), (real)(q.y * factor), (real)(q.z * factor),
                    (real)(q.w * factor)};
}

static inline quat_r narrow_quat(ref_quat q)
{
    return scaled_quat(q, 1);
}

static inline mat4_r narrow_mat4(ref_mat4 wide)
{
    mat4_r m;
    for (int i = 0; i < 16; i++)
        m.m[i] = (real)wide.m[i];
    return m;
}

static inline long double vec3_error(vec3_r actual, ref_vec3 expected)
{
    return ref_vec3_distance(widen_vec3(actual), expected);
}

/* The angle between the rotations, in radians. Length is for unit_error to judge. */
static inline long double quat_error(quat_r actual, ref_quat expected)
{
    return ref_rotation_error(expected, widen_quat(actual));
}

/* The distance as four-vectors, where sign and length count too. */
static inline long double quat_distance(quat_r actual, ref_quat expected)
{
    return ref_quat_length((ref_quat){actual.x - expected.x, actual.y - expected.y,
                                      actual.z - expected.z, actual.w - expected.w});
}

static inline long double unit_error(quat_r q)
{
    return fabsl(ref_quat_length(widen_quat(q)) - 1);
}

static inline long double mat4_error(mat4_r actual, ref_mat4 expected)
{
    return ref_mat4_error(widen_mat4(actual), expected);
}

static inline vec3_r random_triple(rng *random, double (*draw)(rng *))
{
    vec3_r v;
    v.x = (real)draw(random);
    v.y = (real)draw(random);
    v.z = (real)draw(random);
    return v;
}

static inline real random_real(rng *random)
{
    return (real)rng_uniform(random, -1, 1);
}

/* A power of two whose square would overflow or underflow as often as not. */
static inline long double random_extreme(rng *random)
{
    const double reach = REAL_PICK(120, 1000);
    return ldexpl(1, (int)rng_uniform(random, -reach, reach));
}

/* Within the unit cube. */
static inline vec3_r random_vec3(rng *random)
{
    return narrow_vec3(rng_vec3(random, 1));
}

static inline vec3_r random_degrees(rng *random)
{
    return random_triple(random, rng_degrees);
}

static inline vec3_r random_radians(rng *random)
{
    return narrow_vec3(ref_vec3_radians(widen_vec3(random_degrees(random))));
}

static inline quat_r random_quat(rng *random)
{
    return narrow_quat(rng_quat(random));
}

static inline trs_r random_trs(rng *random)
{
    trs_r trs;
    trs.translation = random_vec3(random);
    trs.rotation = random_quat(random);
    trs.scale = random_triple(random, rng_scale);
    return trs;
}

static inline rigid_r random_rigid(rng *random)
{
    rigid_r rigid;
    rigid.position = random_vec3(random);
    rigid.rotation = random_quat(random);
    return rigid;
}

/* All 16 entries within 1 of zero, the last row too. */
static inline mat4_r random_mat4(rng *random)
{
    mat4_r m;
    for (int i = 0; i < 16; i++)
        m.m[i] = random_real(random);
    return m;
}

/* Sheared and mirrored ones too. */
static inline mat4_r random_affine(rng *random)
{
    mat4_r m = random_mat4(random);
    m.m[3] = m.m[7] = m.m[11] = 0;
    m.m[15] = 1;
    return m;
}

/* Each of the triples of multiples of 90 degrees within a half turn, by its index. */
enum { RIGHT_ANGLE_TRIPLES = 5 * 5 * 5 };

static inline vec3_r right_angle_triple(int index)
{
    const int quarters[] = {index % 5 - 2, index / 5 % 5 - 2, index / 25 - 2};
    return (vec3_r){(real)(90 * quarters[0]), (real)(90 * quarters[1]), (real)(90 * quarters[2])};
}

/* Defines fill_NAME, a batch_input's filler, from random_NAME. */
#define DEFINE_FILL(name, type)                                                                    \
    static inline void fill_##name(void *item, rng *random)                                        \
    {                                                                                              \
        *(type *)item = random_##name(random);                                                     \
    }

DEFINE_FILL(real, real)
DEFINE_FILL(vec3, vec3_r)
DEFINE_FILL(degrees, vec3_r)
DEFINE_FILL(radians, vec3_r)
DEFINE_FILL(quat, quat_r)
DEFINE_FILL(trs, trs_r)
DEFINE_FILL(rigid, rigid_r)
DEFINE_FILL(mat4, mat4_r)
DEFINE_FILL(affine, mat4_r)

/* Defines the contract test of swv_NAME. `inputs` and `arguments` are lists in parentheses: of
 * batch_input values, and of what follows the output in a call, written in terms of `call`. */
#define TEST_BATCH(name, out_type, inputs, arguments)                                              \
    static void run_##name(const batch_call *call)                                                 \
    {                                                                                              \
        SWV_P(swv_##name)(BATCH_OUT(call, 0), UNWRAP arguments);                                   \
    }                                                                                              \
    TEST(name##_keeps_the_batch_contract)                                                          \
    {                                                                                              \
        check_batch_contract(&(batch_spec){.run = run_##name,                                      \
                                           .scalar_size = sizeof(real),                            \
                                           .out_size = {sizeof(out_type)},                         \
                                           .in = {UNWRAP inputs}});                                \
    }
#define UNWRAP(...) __VA_ARGS__

#define TEST_UNARY_BATCH(name, out_type, in_type, fill)                                            \
    TEST_BATCH(name, out_type, ({sizeof(in_type), fill}), (BATCH_IN(call, 0), call->count))

/* The last arguments are those that follow the count. */
#define TEST_UNARY_BATCH_WITH(name, out_type, in_type, fill, ...)                                  \
    TEST_BATCH(name, out_type, ({sizeof(in_type), fill}),                                          \
               (BATCH_IN(call, 0), call->count, __VA_ARGS__))

#define TEST_BINARY_BATCH(name, out_type, a_type, fill_a, b_type, fill_b)                          \
    TEST_BATCH(name, out_type, ({sizeof(a_type), fill_a}, {sizeof(b_type), fill_b}),               \
               (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count))

#endif
