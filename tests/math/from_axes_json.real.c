/* Rotations from three axes against results recorded from Babylon.js. */
#include "support/conversions.h"
#include "support/json_vectors.h"

/* The recorded results have rounding errors of their own. */
#define RECORDED_BOUND (ROTATION_BOUND + 1e-15L)

static void check_case(const json_t *recorded)
{
    const vec3_r x = narrow_vec3(vectors_vec3(recorded, "x"));
    const vec3_r y = narrow_vec3(vectors_vec3(recorded, "y"));
    const vec3_r z = narrow_vec3(vectors_vec3(recorded, "z"));
    quat_r q;
    vec3_r angles;
    ck_assert_int_eq(SWV_P(swv_quat_from_axes)(&q, x, y, z, NULL), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_euler_from_axes)(&angles, x, y, z, SWV_INTRINSIC_YXZ, NULL), SWV_OK);

    /* Near gimbal lock Babylon.js snaps its angles, which moves the rotation. Ours must keep it. */
    const ref_quat expected = vectors_quat(recorded, "quat");
    ASSERT_WITHIN(quat_error(q, expected), RECORDED_BOUND);
    ASSERT_WITHIN(ref_rotation_error(rotation_of_radians(angles, SWV_INTRINSIC_YXZ), expected),
                  RECORDED_BOUND);
    if (json_object_get(recorded, "quirk"))
        return;

    /* Each angle too. Rounding in the outer ones grows as 1 / cos(pitch). */
    const ref_vec3 theirs = vectors_vec3(recorded, "euler");
    const ref_vec3 difference = {angles.x - theirs.x, remainderl(angles.y - theirs.y, 2 * REF_PI),
                                 remainderl(angles.z - theirs.z, 2 * REF_PI)};
    ASSERT_WITHIN(ref_vec3_length(difference) * cosl(theirs.x), RECORDED_BOUND);
}

TEST(axes_match_babylon_and_keep_the_rotation_at_its_euler_lock)
{
    json_t *root = vectors_load("rotation/babylon.json");
    if (!root)
        return;
    const json_t *cases = vectors_list(root, "from_axes");
    for (size_t i = 0; i < json_array_size(cases); i++)
        check_case(json_array_get(cases, i));
    json_decref(root);
}
