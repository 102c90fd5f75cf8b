#include <swivel/body.h>

#include "math/quat/rotation_lanes.h"
#include "math/trs/rigid_lanes.h"
#include "physics/kernels.h"
#include "physics/rigid_split.h"
#include "simd/batch.h"

LONG_BATCH(swvi_body_pose_n, OUT(rigid_r, out), IN(mat4_r, world), COUNT, ARG(size_t *, failures))
{
    FOR_LANES (at, items) {
        const lane_affine m = load_affine(world, world_stride, at);
        const lane_vec3 y = vec3_normalize(m.linear.y);
        const lane_upright axes =
            upright_of(y, vec3_normalize(m.linear.z), vec3_normalize(m.linear.x));
        lane_rigid pose = {m.translation, quat_from_mat3((lane_mat3){axes.v, y, axes.u})};
        const lane_mask usable =
            lane_both(is_upright(axes),
                      vec3_sum_is_finite(vec3_scale(m.translation, lane_splat((real)0.25))));
        if (UNLIKELY(!lane_all(usable))) {
            *failures += count_items(lane_not(usable), at);
            pose.position = vec3_select(usable, pose.position, vec3_splat((vec3_r){0, 0, 0}));
            pose.rotation = quat_select(usable, pose.rotation, quat_splat((quat_r){0, 0, 0, 0}));
        }
        store_rigid(out, out_stride, at, pose);
    }
}

LONG_BATCH(swv_body_to_world_n, OUT(mat4_r, out), IN(rigid_r, pose), IN(rigid_r, rest_pose),
           IN(mat4_r, rest_world), COUNT)
{
    FOR_LANES (at, items) {
        const lane_rigid now = load_rigid(pose, pose_stride, at),
                         rest = load_rigid(rest_pose, rest_pose_stride, at);
        const lane_mat3 turn = quat_to_mat3(
            quat_mul(quat_in_range(now.rotation), quat_conjugate(quat_in_range(rest.rotation))));
        const lane_affine world = load_affine(rest_world, rest_world_stride, at);
        const lane_vec3 arm = mat3_transform(turn, vec3_sub(world.translation, rest.position));
        store_affine(out, out_stride, at,
                     (lane_affine){mat3_mul(turn, world.linear), vec3_add(now.position, arm)});
    }
}
