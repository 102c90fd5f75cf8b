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

typedef struct {
    lane_mat3 axes;
    lane_mask usable;
} staged_sight;

LANE_INLINE staged_sight stage_sight(lane_vec3 direction, lane_vec3 up)
{
    const lane_sight sight = sight_along(direction, up);
    return (staged_sight){sight_axes(sight), sight.usable};
}

LONG_BATCH(swvi_look_at_n, OUT(quat_r, out), IN(vec3_r, direction), IN(vec3_r, up), COUNT,
           ARG(const mat3_r *, local_axes), ARG(size_t *, failures))
{
    const lane_mat3 local = mat3_splat(local_axes);
    FOR_LANES_STAGED(
        at, items, staged_sight, world,
        stage_sight(load_vec3(direction, direction_stride, at), load_vec3(up, up_stride, at)), {
            lane_quat q = quat_look_at(world->axes, local);
            if (UNLIKELY(!lane_all(world->usable))) {
                *failures += count_items(lane_not(world->usable), at);
                q = quat_select(world->usable, q, quat_splat((quat_r){0, 0, 0, 0}));
            }
            store_quat(out, out_stride, at, q);
        });
}
