#include <swivel/quat.h>

#include "math/quat/quat_lanes.h"

quat_r SWV_P(swv_quat_normalize)(quat_r q)
{
    return quat_normalize(q);
}
