#include <swivel/quat_direction.h>

#include "math/quat/direction_kernels.h"
#include "math/quat/direction_lanes.h"

KERNEL(swv_quat_shortest_arc_n)
(quat_r *out, size_t out_stride, const vec3_r *from, size_t from_stride, const vec3_r *to,
 size_t to_stride, size_t count)
{
    FOR_LANES(at, count, {
        store_quat(
            out, out_stride, at,
            quat_shortest_arc(load_vec3(from, from_stride, at), load_vec3(to, to_stride, at)));
    });
}

KERNEL(swv_quat_swing_twist_n)
(quat_r *swing, size_t swing_stride, quat_r *twist, size_t twist_stride, const quat_r *q,
 size_t q_stride, const vec3_r *axis, size_t axis_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_swing_twist parts =
            quat_swing_twist(load_quat(q, q_stride, at), load_vec3(axis, axis_stride, at));
        store_quat(swing, swing_stride, at, parts.swing);
        store_quat(twist, twist_stride, at, parts.twist);
    });
}

KERNEL(swvi_sights_usable_n)
(bool *usable, const vec3_r *direction, size_t direction_stride, const vec3_r *up, size_t up_stride,
 size_t count)
{
    *usable = true;
    FOR_LANES(at, count, {
        const lane_sight sight =
            sight_along(load_vec3(direction, direction_stride, at), load_vec3(up, up_stride, at));
        if (lane_any(lane_not(sight.usable)))
            *usable = false;
    });
}

KERNEL(swvi_look_at_n)
(quat_r *out, size_t out_stride, const vec3_r *direction, size_t direction_stride, const vec3_r *up,
 size_t up_stride, size_t count, const mat3_r *local_axes)
{
    const lane_mat3 axes = mat3_splat(local_axes);
    FOR_LANES(at, count, {
        const lane_sight sight =
            sight_along(load_vec3(direction, direction_stride, at), load_vec3(up, up_stride, at));
        store_quat(out, out_stride, at, quat_look_at(sight, axes));
    });
}
