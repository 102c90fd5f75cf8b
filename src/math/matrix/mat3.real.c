#include <swivel/mat3.h>

#include "math/matrix/mat_lanes.h"

real SWV_P(swv_mat3_determinant)(const mat3_r *m)
{
    return mat3_determinant(mat3_splat(m));
}

mat3_r SWV_P(swv_mat3_mul)(const mat3_r *a, const mat3_r *b)
{
    return mat3_value(mat3_mul(mat3_splat(a), mat3_splat(b)));
}
