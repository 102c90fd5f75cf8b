#include "support/matrix_reference.h"
#include "support/precision.h"
#include "support/refusal.h"

typedef SWV_P(swv_op) op_r;

static ref_vec3 triple(const real *values)
{
    return (ref_vec3){values[0], values[1], values[2]};
}

static ref_vec3 unit(ref_vec3 v)
{
    return ref_vec3_scale(v, 1 / ref_vec3_length(v));
}

static ref_mat4 literal_look_at(ref_vec3 eye, ref_vec3 target, ref_vec3 up)
{
    const ref_vec3 z = unit(ref_vec3_add(eye, ref_vec3_scale(target, -1)));
    const ref_vec3 x = unit(ref_vec3_cross(up, z)), y = ref_vec3_cross(z, x);
    return (ref_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, eye.x, eye.y, eye.z, 1}};
}

/* A step of each kind but the skew, with an inverse that is well behaved, and its matrix. */
static ref_mat4 draw_op(op_r *op, rng *random)
{
    *op = (op_r){.kind = (swv_op_kind)rng_below(random, SWV_OP_SKEW),
                 .order = (swv_euler_order)rng_below(random, ORDER_COUNT)};
    real *v = op->values;
    for (int i = 0; i < 16; i++)
        v[i] = (real)rng_magnitude(random, -1, 0);
    switch (op->kind) {
    case SWV_OP_TRANSLATE:
        return ref_mat4_translation(triple(v));
    case SWV_OP_SCALE:
        return ref_mat4_scaling(triple(v));
    case SWV_OP_EULER:
        *(vec3_r *)v = random_degrees(random);
        return ref_mat4_from_euler(ref_vec3_radians(triple(v)), order_letters(op->order));
    case SWV_OP_AXIS_ANGLE:
        v[3] = (real)rng_degrees(random);
        return ref_mat4_from_quat(ref_quat_from_axis_angle(triple(v), ref_radians(v[3])));
    case SWV_OP_QUAT:
        return ref_mat4_from_quat((ref_quat){v[0], v[1], v[2], v[3]});
    case SWV_OP_SHEAR:
        return ref_mat4_shear(triple(v));
    case SWV_OP_LOOK_AT:
        v[3] += 4;
        v[7] += 4;
        return literal_look_at(triple(v), triple(v + 3), triple(v + 6));
    default:
        for (int i = 0; i < 16; i++)
            v[i] = v[i] / 8 + (real)(i % 5 == 0);
        return widen_mat4(*(mat4_r *)v);
    }
}

TEST(a_stack_is_the_literal_product_of_its_steps)
{
    rng random = {1};
    for (int round = 0; round < SAMPLES; round++) {
        op_r ops[4];
        ref_mat4 expected = ref_mat4_identity();
        const size_t count = rng_below(&random, 5);
        for (size_t i = 0; i < count; i++) {
            const ref_mat4 step = draw_op(&ops[i], &random);
            ops[i].inverted = rng_below(&random, 3) == 0;
            expected =
                ref_mat4_mul(expected, ops[i].inverted ? ref_mat4_adjugate_inverse(step) : step);
        }
        mat4_r m;
        REQUIRE(SWV_P(swv_op_stack_to_mat4)(&m, ops, count) == SWV_OK, "refused");
        ASSERT_WITHIN(mat4_error(m, expected), EPSILONS(16));
    }
}

TEST(right_angles_about_a_pivot_are_exact)
{
    const op_r ops[] = {{SWV_OP_TRANSLATE, {5, 0, 0}},
                        {SWV_OP_EULER, {0, 0, 90}, SWV_EXTRINSIC_XYZ},
                        {SWV_OP_TRANSLATE, {5, 0, 0}, .inverted = true}};
    mat4_r m;
    ck_assert_int_eq(SWV_P(swv_op_stack_to_mat4)(&m, ops, 3), SWV_OK);
    ASSERT_WITHIN(mat4_error(m, (ref_mat4){{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, -5, 0, 1}}), 0);
}

/* The first axis turns towards the second, sliding along it. The second, and their normal, stay. */
TEST(a_skew_turns_its_first_axis_by_the_angle)
{
    rng random = {2};
    for (int round = 0; round < SAMPLES; round++) {
        const ref_quat frame = rng_quat(&random);
        const long double start = rng_uniform(&random, -1, 1), end = rng_uniform(&random, -1, 1);
        op_r op = {SWV_OP_SKEW, {(real)((end - start) * 180 / REF_PI)}};
        *(vec3_r *)(op.values + 1) =
            narrow_vec3(ref_quat_rotate(frame, (ref_vec3){tanl(start), 1, 0}));
        *(vec3_r *)(op.values + 4) = narrow_vec3(ref_quat_rotate(frame, (ref_vec3){3, 0, 0}));
        const ref_mat4 factors[] = {ref_mat4_from_quat(frame),
                                    ref_mat4_shear((ref_vec3){tanl(end) - tanl(start), 0, 0}),
                                    ref_mat4_from_quat(ref_quat_conjugate(frame))};
        mat4_r m;
        REQUIRE(SWV_P(swv_op_stack_to_mat4)(&m, &op, 1) == SWV_OK, "refused");
        ASSERT_WITHIN(mat4_error(m, ref_mat4_product(factors, 3)), EPSILONS(16));
    }
}

TEST(a_stack_refuses_bad_steps)
{
    const struct {
        op_r op;
        swv_status status;
    } cases[] = {{{.kind = 9}, SWV_ERR_ARGUMENT},
                 {{.kind = -1}, SWV_ERR_ARGUMENT},
                 {{SWV_OP_EULER, .order = 24}, SWV_ERR_ARGUMENT},
                 {{SWV_OP_SKEW, {[6] = REAL_NAN}}, SWV_ERR_NOT_FINITE},
                 {{SWV_OP_SCALE, {REAL_MAX, 1, 1}}, SWV_ERR_NOT_FINITE},
                 {{SWV_OP_SCALE, {1, 0, 1}, .inverted = true}, SWV_ERR_SINGULAR},
                 {{SWV_OP_LOOK_AT, {0, 1, 0, 0, 0, 0, 0, 1, 0}}, SWV_ERR_DEGENERATE},
                 {{SWV_OP_SKEW, {90, 0, 1, 0, 1, 0, 0}}, SWV_ERR_DEGENERATE},
                 {{SWV_OP_SKEW, {10, 1, 0, 0, 2, 0, 0}}, SWV_ERR_DEGENERATE}};
    mat4_r m = {{0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const op_r twice[] = {cases[i].op, cases[i].op};
        ASSERT_REFUSED(cases[i].status, m, SWV_P(swv_op_stack_to_mat4)(&m, twice, 2));
    }
}
