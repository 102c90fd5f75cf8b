#include <swivel/quat.h>

#include "math/quat/log_lanes.h"
#include "math/quat/measure_lanes.h"

quat_r SWV_P(swv_quat_inverse)(quat_r q)
{
    return quat_inverse(q);
}

quat_r SWV_P(swv_quat_log)(quat_r q)
{
    return quat_log(q);
}

quat_r SWV_P(swv_quat_exp)(quat_r q)
{
    return quat_exp(q);
}

real SWV_P(swv_quat_angle_between)(quat_r a, quat_r b)
{
    return quat_angle_between(a, b);
}
