#include "math/quat/spin_lanes.h"

LONG_BATCH(swv_quat_angular_velocity_n, OUT(vec3_r, out), IN(quat_r, from), IN(quat_r, to), COUNT,
           ARG(real, time))
{
    STORE_STAGED(store_vec3, at, items, lane_half_turn, step,
                 half_turn_of(quat_world_step(load_quat(from, from_stride, at),
                                              load_quat(to, to_stride, at))),
                 velocity_of(*step, time));
}

LONG_BATCH(swv_quat_integrate_n, OUT(quat_r, out), IN(quat_r, q), IN(vec3_r, velocity), COUNT,
           ARG(real, time))
{
    FOR_LANES (at, items)
        store_quat(out, out_stride, at,
                   quat_integrate(load_quat(q, q_stride, at),
                                  load_vec3(velocity, velocity_stride, at), time));
}

LONG_BATCH_OF(swv_quat_rotate_towards_n, quat_rotate_towards, quat, quat, quat, real)
LONG_BATCH_OF(swv_quat_limit_n, quat_limit, quat, quat, limit)
