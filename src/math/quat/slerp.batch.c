#include <swivel/quat.h>

#include "math/quat/slerp_lanes.h"

BATCH_OF(swv_quat_slerp_n, quat_slerp, quat, quat, quat, real)

BATCH(swv_quat_nlerp_n, OUT(quat_r, out), IN(quat_r, a), IN(quat_r, b), IN(real, t), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_quat, q,
                     scaled_nlerp(load_quat(a, a_stride, at), load_quat(b, b_stride, at),
                                  load_real(t, t_stride, at)),
                     { store_quat(out, out_stride, at, quat_settle(*q)); });
}
