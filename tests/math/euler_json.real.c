/* Euler conversions against vectors computed with mpmath at 40 digits. */
#include "support/conversions.h"
#include "support/json_vectors.h"

static void check_matrices(vec3_r angles, swv_euler_order order, ref_quat expected, int form)
{
    const mat4_r matrix = narrow_mat4(ref_mat4_from_quat(expected));
    mat4_r from_angles;
    vec3_r from_matrix;
    CONVERT_WITH(form, mat4_from_euler, &from_angles, &angles, 1, order);
    CONVERT_MATRICES_WITH(form, mat4_to_euler, &from_matrix, &matrix, 1, order);
    ASSERT_WITHIN(mat4_error(from_angles, ref_mat4_from_quat(expected)), ROTATION_BOUND);
    ASSERT_WITHIN(ref_rotation_error(rotation_of_radians(from_matrix, order), expected),
                  ROTATION_BOUND);
}

static void check_case(const json_t *recorded, int form)
{
    const char *letters = vectors_text(recorded, "order");
    const swv_euler_order order = order_from_letters(letters);
    long double listed[3];
    vectors_numbers(listed, COUNT_OF(listed), recorded, "angles");
    const vec3_r angles = narrow_vec3(ref_euler_from_listed(listed, letters));
    const ref_quat expected = vectors_quat(recorded, "quat");
    const quat_r q = narrow_quat(expected);

    quat_r from_angles = SWV_P(swv_quat_from_euler)(angles, order);
    vec3_r from_quat = SWV_P(swv_quat_to_euler)(q, order);
    if (form == BATCHED) {
        SWV_P(swv_quat_from_euler_n)(PACKED(&from_angles), PACKED(&angles), 1, order);
        SWV_P(swv_quat_to_euler_n)(PACKED(&from_quat), PACKED(&q), 1, order);
    }
    /* Against the recorded answer, so in float these include the rounding of the input. */
    ASSERT_WITHIN(quat_error(from_angles, expected), ROTATION_BOUND);
    ASSERT_WITHIN(ref_rotation_error(ref_quat_from_euler(widen_vec3(from_quat), letters), expected),
                  ROTATION_BOUND);
    ASSERT_WITHIN(unit_error(from_angles), EPSILONS(4));
    check_matrices(angles, order, expected, form);
}

TEST_LOOP(euler_matches_recorded_vectors_both_ways, SINGLE, FORM_COUNT)
{
    json_t *root = vectors_load("rotation/euler.json");
    if (!root)
        return;
    const json_t *cases = vectors_list(root, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++)
        check_case(json_array_get(cases, i), _i);
    json_decref(root);
}
