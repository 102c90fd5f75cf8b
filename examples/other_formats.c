#include "other_formats.h"

#include <string.h>

static swv_op_d step(swv_op_kind kind, swv_vec3_d v)
{
    return (swv_op_d){.kind = kind, .values = {v.x, v.y, v.z}, .order = SWV_EXTRINSIC_XYZ};
}

swv_status maya_joint_matrix(swv_mat4_d *out, const maya_joint *joint)
{
    static const swv_euler_order orders[] = {SWV_EXTRINSIC_XYZ, SWV_EXTRINSIC_YZX,
                                             SWV_EXTRINSIC_ZXY, SWV_EXTRINSIC_XZY,
                                             SWV_EXTRINSIC_YXZ, SWV_EXTRINSIC_ZYX};
    if (joint->rotate_order < 0 || joint->rotate_order > 5)
        return SWV_ERR_ARGUMENT;
    swv_op_d ops[] = {
        step(SWV_OP_TRANSLATE, joint->translate), step(SWV_OP_SCALE, joint->inverse_scale),
        step(SWV_OP_EULER, joint->joint_orient),  step(SWV_OP_EULER, joint->rotate),
        step(SWV_OP_EULER, joint->rotate_axis),   step(SWV_OP_SHEAR, joint->shear),
        step(SWV_OP_SCALE, joint->scale)};
    ops[1].inverted = true;
    ops[3].order = orders[joint->rotate_order];
    return swv_op_stack_to_mat4_d(out, ops, 7);
}

swv_mat4_d blender_local_matrix(const double parent_inverse[4][4], const swv_trs_d *basis)
{
    swv_mat4_d rows;
    memcpy(rows.m, parent_inverse, sizeof rows.m);
    const swv_mat4_d inverse = swv_mat4_transpose_d(&rows), own = swv_trs_to_mat4_d(basis);
    return swv_mat4_mul_d(&inverse, &own);
}

swv_status bvh_joint_matrix(swv_mat4_d *out, swv_vec3_d offset, const char *const *channels,
                            const double *values, size_t count)
{
    swv_op_d ops[7] = {step(SWV_OP_TRANSLATE, offset)};
    size_t used = 1;
    for (size_t i = 0; i < count; i++) {
        const int axis = channels[i][0] - 'X';
        if (i >= 6 || axis < 0 || axis > 2)
            return SWV_ERR_ARGUMENT;
        if (strcmp(channels[i] + 1, "position") == 0) {
            ops[0].values[axis] = values[i];
        } else {
            ops[used] = (swv_op_d){.kind = SWV_OP_AXIS_ANGLE, .values[3] = values[i]};
            ops[used++].values[axis] = 1;
        }
    }
    return swv_op_stack_to_mat4_d(out, ops, used);
}

swv_rigid_d urdf_joint_pose(const urdf_joint *joint, double position)
{
    const swv_rigid_d origin = {joint->xyz, swv_quat_from_euler_d(joint->rpy, SWV_EXTRINSIC_XYZ)};
    swv_rigid_d motion = swv_rigid_identity_d();
    if (joint->slides)
        motion.position = swv_vec3_scale_d(swv_vec3_normalize_d(joint->axis), position);
    else
        motion.rotation = swv_quat_from_axis_angle_d(joint->axis, position);
    return swv_rigid_mul_d(&origin, &motion);
}

swv_status usd_common_matrix(swv_mat4_d *out, swv_vec3_d translate, swv_vec3_d pivot,
                             swv_vec3_d rotate_xyz, swv_vec3_d scale)
{
    swv_op_d ops[] = {step(SWV_OP_TRANSLATE, translate), step(SWV_OP_TRANSLATE, pivot),
                      step(SWV_OP_EULER, rotate_xyz), step(SWV_OP_SCALE, scale),
                      step(SWV_OP_TRANSLATE, pivot)};
    ops[4].inverted = true;
    return swv_op_stack_to_mat4_d(out, ops, 5);
}
