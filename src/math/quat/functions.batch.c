#include <swivel/quat.h>

#include "math/quat/log_lanes.h"
#include "math/quat/measure_lanes.h"

BATCH_OF(swv_quat_inverse_n, quat_inverse, quat, quat)
LONG_BATCH_OF(swv_quat_log_n, quat_log, quat, quat)
LONG_BATCH_OF(swv_quat_exp_n, quat_exp, quat, quat)

BATCH(swv_quat_angle_between_n, OUT(real, out), IN(quat_r, a), IN(quat_r, b), COUNT)
{
    IN_STAGES(STAGED_STEPS, run, at, items, lane_quat, step,
              quat_local_step(load_quat(a, a_stride, at), load_quat(b, b_stride, at)),
              STORE_STAGED(store_real, at, run, lane_sincos, half, half_of_step(*step++),
                           angle_of_half(*half)));
}
