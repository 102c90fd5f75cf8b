/* The local transforms of Maya, Blender, BVH, URDF and USD, from the numbers that each stores. */
#ifndef OTHER_FORMATS_H
#define OTHER_FORMATS_H

#include <swivel/swivel.h>

/* Angles are in degrees. */
typedef struct maya_joint {
    swv_vec3_d translate, joint_orient, rotate, rotate_axis, shear, scale;
    int rotate_order;         /* 0 to 5: xyz, yzx, zxy, xzy, yxz, zyx */
    swv_vec3_d inverse_scale; /* the parent's scale; 1, 1, 1 if segmentScaleCompensate is off */
} maya_joint;

swv_status maya_joint_matrix(swv_mat4_d *out, const maya_joint *joint);

/* parent_inverse is as Python prints it: rows. */
swv_mat4_d blender_local_matrix(const double parent_inverse[4][4], const swv_trs_d *basis);

/* channels are as the file names them, such as "Zrotation". There are at most six. */
swv_status bvh_joint_matrix(swv_mat4_d *out, swv_vec3_d offset, const char *const *channels,
                            const double *values, size_t count);

typedef struct urdf_joint {
    swv_vec3_d xyz, rpy, axis;
    bool slides; /* prismatic, and else revolute */
} urdf_joint;

/* position is in radians or metres. */
swv_rigid_d urdf_joint_pose(const urdf_joint *joint, double position);

/* The stack of UsdGeomXformCommonAPI. */
swv_status usd_common_matrix(swv_mat4_d *out, swv_vec3_d translate, swv_vec3_d pivot,
                             swv_vec3_d rotate_xyz, swv_vec3_d scale);

#endif
