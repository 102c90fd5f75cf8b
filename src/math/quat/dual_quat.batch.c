#include <swivel/dual_quat.h>

#include "math/quat/dual_quat_lanes.h"

BATCH_OF(swv_dual_quat_from_parts_n, dual_quat_from_parts, dual_quat, quat, vec3)
BATCH_OF(swv_dual_quat_translation_n, dual_quat_translation, vec3, dual_quat)
LONG_BATCH_OF(swv_dual_quat_to_mat4_n, dual_quat_to_affine, affine, dual_quat)
BATCH_OF(swv_dual_quat_mul_n, dual_quat_mul, dual_quat, dual_quat, dual_quat)
BATCH_OF(swv_dual_quat_inverse_n, dual_quat_inverse, dual_quat, dual_quat)
BATCH_OF(swv_dual_quat_normalize_n, dual_quat_normalize, dual_quat, dual_quat)
BATCH_OF(swv_dual_quat_transform_point_n, dual_quat_transform_point, vec3, dual_quat, vec3)

LONG_BATCH(swv_dual_quat_nlerp_n, OUT(dual_quat_r, out), IN(dual_quat_r, a), IN(dual_quat_r, b),
           IN(real, t), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_dual_quat, sum,
                     scaled_dual_nlerp(load_dual_quat(a, a_stride, at),
                                       load_dual_quat(b, b_stride, at), load_real(t, t_stride, at)),
                     { store_dual_quat(out, out_stride, at, dual_quat_settle(*sum)); });
}
