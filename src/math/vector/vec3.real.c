#include <swivel/vec3.h>

#include "math/vector/vec3_lanes.h"

real SWV_P(swv_vec3_length)(vec3_r v)
{
    return vec3_length(v);
}

vec3_r SWV_P(swv_vec3_normalize)(vec3_r v)
{
    return vec3_normalize(v);
}
