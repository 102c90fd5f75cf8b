#include <swivel/body.h>

#include "math/matrix/normal_lanes.h"
#include "math/trs/rigid_lanes.h"
#include "physics/kernels.h"
#include "physics/rigid_split.h"
#include "simd/batch.h"

/* The rotation before it is normalised, and whether the columns have one. */
typedef struct {
    lane_quat scaled;
    lane_mask upright;
} body_turn;

LANE_INLINE body_turn turn_of(lane_mat3 unit)
{
    const lane_upright axes = upright_of(unit.y, unit.z, unit.x);
    return (body_turn){scaled_quat_from_mat3((lane_mat3){axes.v, unit.y, axes.u}),
                       is_upright(axes)};
}

LANE_INLINE lane_rigid pose_of(body_turn turn, lane_vec3 position, lane_step at, size_t *failures)
{
    lane_rigid pose = {position, quat_to_upper_unit(turn.scaled)};
    const lane_mask usable =
        lane_both(turn.upright, vec3_sum_is_finite(vec3_scale(position, lane_splat((real)0.25))));
    if (UNLIKELY(!lane_all(usable))) {
        *failures += count_items(lane_not(usable), at);
        pose.position = vec3_select(usable, pose.position, vec3_splat((vec3_r){0, 0, 0}));
        pose.rotation = quat_select(usable, pose.rotation, quat_splat((quat_r){0, 0, 0, 0}));
    }
    return pose;
}

LONG_BATCH(swvi_body_pose_n, OUT(rigid_r, out), IN(mat4_r, world), COUNT, ARG(size_t *, failures))
{
    FOR_NARROW_LANES_STAGED(
        at, items, body_turn, turn,
        turn_of(mat3_unit_columns(load_linear(world, world_stride, at))), {
            store_rigid(
                out, out_stride, at,
                pose_of(*turn, load_affine(world, world_stride, at).translation, at, failures));
        });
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
