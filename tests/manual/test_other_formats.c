/* The importer guide's recipes, against each format's own definition or program. */
#define SWV_REAL_BITS 64
#include "support/precision.h"

#include "other_formats.h"

static ref_mat4 degrees(swv_vec3_d angles, const char *letters)
{
    return ref_mat4_from_euler(ref_vec3_radians(widen_vec3(angles)), letters);
}

/* Maya states S * SH * RA * R * JO * IS * T, for rows. */
TEST_LOOP(a_maya_joint_is_its_documented_product, 0, 6)
{
    static const char *const orders[] = {"xyz", "yzx", "zxy", "xzy", "yxz", "zyx"};
    maya_joint joint = {{1, 2, 3},  {10, 20, 30}, {-40, 50, 60}, {5, -15, 25}, {0.5, -0.25, 1},
                        {2, 3, -4}, _i,           {2, 4, 0.5}};
    const ref_mat4 factors[] = {ref_mat4_scaling(widen_vec3(joint.scale)),
                                ref_mat4_shear(widen_vec3(joint.shear)),
                                degrees(joint.rotate_axis, "xyz"),
                                degrees(joint.rotate, orders[_i]),
                                degrees(joint.joint_orient, "xyz"),
                                ref_mat4_scaling((ref_vec3){0.5L, 0.25L, 2}),
                                ref_mat4_translation(widen_vec3(joint.translate))};
    ref_mat4 rows = ref_mat4_identity();
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        rows = ref_mat4_mul(rows, ref_mat4_transpose(factors[i]));
    swv_mat4_d m;
    ck_assert_int_eq(maya_joint_matrix(&m, &joint), SWV_OK);
    ASSERT_WITHIN(mat4_error(m, ref_mat4_transpose(rows)), EPSILONS(8));
    joint.rotate_order = 6;
    ck_assert_int_eq(maya_joint_matrix(&m, &joint), SWV_ERR_ARGUMENT);
}

/* Recorded from Blender 3.4.1, which works in float: matrix_parent_inverse and matrix_local. */
TEST(a_blender_child_has_its_parent_inverse)
{
    const double parent_inverse[4][4] = {{0.48445621, 0.12370197, 0, -0.73186022},
                                         {-0.2171174, 0.85030061, 0.47942555, -2.9217603},
                                         {0.23722357, -0.92904276, 1.7551652, -3.6446335},
                                         {0, 0, 0, 1}};
    const ref_mat4 local = {{0, 0.47942555, 1.7551652, 0, -1.4533687, 0.65135217, -0.7116707, 0,
                             -0.12370197, -0.85030061, 0.92904282, 0, 1.0822625, -3.6816792,
                             1.7436334, 1}};
    const swv_trs_d basis = {{4, -1, 2}, {0.5, -0.5, 0.5, 0.5}, {1, 3, 1}};
    ASSERT_WITHIN(mat4_error(blender_local_matrix(parent_inverse, &basis), local), 1e-6L);
}

/* The places are those that Blender 3.4.1's BVH importer gives. */
TEST(bvh_channels_apply_in_their_own_order)
{
    const char *const hips[] = {"Xposition", "Yposition", "Zposition",
                                "Zrotation", "Xrotation", "Yrotation"};
    const char *const knee[] = {"Yrotation", "Zrotation", "Xrotation"};
    const double frame[] = {10, 20, 30, 15, -40, 70, 25, 60, -35};
    swv_mat4_d upper, lower;
    ck_assert_int_eq(bvh_joint_matrix(&upper, (swv_vec3_d){1, 2, 3}, hips, frame, 6), SWV_OK);
    ck_assert_int_eq(bvh_joint_matrix(&lower, (swv_vec3_d){0.5, -4, 1}, knee, frame + 6, 3),
                     SWV_OK);
    const ref_mat4 world = ref_mat4_mul(widen_mat4(upper), widen_mat4(lower));
    ASSERT_WITHIN(ref_vec3_distance(ref_mat4_point(world, (ref_vec3){0}),
                                    (ref_vec3){11.8871908L, 17.2483387L, 32.4732361L}),
                  1e-5L);
    ASSERT_WITHIN(ref_vec3_distance(ref_mat4_point(world, (ref_vec3){1, -3, 2}),
                                    (ref_vec3){15.2596254L, 17.0406685L, 30.8658924L}),
                  1e-5L);
    ck_assert_int_eq(
        bvh_joint_matrix(&upper, (swv_vec3_d){0}, (const char *[]){"Wrotation"}, frame, 1),
        SWV_ERR_ARGUMENT);
}

/* The origin's rotation is SciPy 1.10.1's Rotation.from_euler("xyz", rpy). */
TEST_LOOP(a_urdf_joint_moves_after_its_origin, 0, 2)
{
    const urdf_joint joint = {{1, 2, 3}, {0.25, -0.5, 1.25}, {0, 3, 4}, _i};
    const ref_quat rpy = {0.24158940324832484L, -0.1283909560366379L, 0.5874989864688414L,
                          0.7615742009444652L};
    const ref_mat4 motion =
        _i ? ref_mat4_translation((ref_vec3){0, 0.3L, 0.4L})
           : ref_mat4_from_quat(ref_quat_from_axis_angle((ref_vec3){0, 3, 4}, 0.5L));
    const ref_mat4 origin = ref_mat4_from_trs((ref_vec3){1, 2, 3}, rpy, (ref_vec3){1, 1, 1});
    ASSERT_WITHIN(
        ref_mat4_error(widen_rigid(urdf_joint_pose(&joint, 0.5)), ref_mat4_mul(origin, motion)),
        EPSILONS(4));
}

TEST(a_usd_prim_turns_and_scales_about_its_pivot)
{
    const swv_vec3_d angles = {10, 20, 30}, pivot = {4, 5, 6};
    swv_mat4_d m;
    ck_assert_int_eq(
        usd_common_matrix(&m, (swv_vec3_d){1, 2, 3}, pivot, angles, (swv_vec3_d){2, 1, 1}), SWV_OK);
    const ref_vec3 arm = ref_mat4_point(degrees(angles, "xyz"), (ref_vec3){2, 1, 0});
    ASSERT_WITHIN(ref_vec3_distance(ref_mat4_point(widen_mat4(m), (ref_vec3){5, 6, 6}),
                                    ref_vec3_add((ref_vec3){5, 7, 9}, arm)),
                  EPSILONS(32));
}
