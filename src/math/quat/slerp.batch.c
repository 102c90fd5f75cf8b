#include <swivel/quat.h>

#include "math/quat/slerp_lanes.h"

BATCH_OF(swv_quat_slerp_n, quat_slerp, quat, quat, quat, real)
BATCH_OF(swv_quat_nlerp_n, quat_nlerp, quat, quat, quat, real)
