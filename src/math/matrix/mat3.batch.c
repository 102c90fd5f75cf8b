#include <swivel/mat3.h>

#include "math/matrix/mat_lanes.h"

KERNEL(swv_mat3_mul_n)
(mat3_r *out, size_t out_stride, const mat3_r *a, size_t a_stride, const mat3_r *b, size_t b_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        store_mat3(out, out_stride, at,
                   mat3_mul(load_mat3(a, a_stride, at), load_mat3(b, b_stride, at)));
    });
}
