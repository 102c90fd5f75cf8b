#include <swivel/mat3.h>

#include "math/matrix/mat_lanes.h"

BATCH_OF(swv_mat3_mul_n, mat3_mul, mat3, mat3, mat3)
