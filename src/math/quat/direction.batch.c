#include <swivel/quat_direction.h>

#include "math/quat/direction_kernels.h"
#include "math/quat/direction_lanes.h"

BATCH(swv_quat_shortest_arc_n, OUT(quat_r, out), IN(vec3_r, from), IN(vec3_r, to), COUNT)
{
    FOR_LANES_STAGED(
        at, items, lane_quat, q,
        scaled_shortest_arc(load_vec3(from, from_stride, at), load_vec3(to, to_stride, at)),
        { store_quat(out, out_stride, at, quat_to_unit(*q)); });
}

LONG_BATCH(swv_quat_swing_twist_n, OUT(quat_r, swing), OUT(quat_r, twist), IN(quat_r, q),
           IN(vec3_r, axis), COUNT)
{
    FOR_LANES (at, items) {
        const lane_swing_twist parts =
            quat_swing_twist(load_quat(q, q_stride, at), load_vec3(axis, axis_stride, at));
        store_quat(swing, swing_stride, at, parts.swing);
        store_quat(twist, twist_stride, at, parts.twist);
    }
}

BATCH(swvi_check_sights, ARG(bool *, usable), IN(vec3_r, direction), IN(vec3_r, up), COUNT)
{
    FOR_LANES (at, items) {
        if (!sights_are_usable(load_vec3(direction, direction_stride, at),
                               load_vec3(up, up_stride, at)))
            *usable = false;
    }
}

LONG_BATCH(swvi_look_at_n, OUT(quat_r, out), IN(vec3_r, direction), IN(vec3_r, up), COUNT,
           ARG(const mat3_r *, local_axes))
{
    const lane_mat3 local = mat3_splat(local_axes);
    FOR_LANES_STAGED(at, items, lane_mat3, world,
                     sight_axes(sight_along(load_vec3(direction, direction_stride, at),
                                            load_vec3(up, up_stride, at))),
                     { store_quat(out, out_stride, at, quat_look_at(*world, local)); });
}
