#include <swivel/dual_quat.h>
#include <swivel/trs.h>

#include "math/matrix/normal_lanes.h"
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
                     { store_dual_quat(out, out_stride, at, dual_quat_normalize(*sum)); });
}

LANE_APART lane_quat decomposed_rotations(const mat4_r *affine, size_t stride, lane_step at)
{
    trs_r parts[LANE_COUNT];
    SWV_P(swv_mat4_to_trs_n)
    (parts, sizeof *parts, item_at(affine, stride, at.first), stride, at.live, SWV_MIRROR_X, NULL);
    return load_quat(&parts->rotation, sizeof *parts, (lane_step){0, at.live});
}

/* At a length that is in range. A matrix that is a rotation but for rounding needs no decomposing.
 */
LANE_INLINE lane_quat scaled_rotations(const mat4_r *affine, size_t stride, lane_step at)
{
    const lane_mat3 m = load_linear(affine, stride, at);
    const lane_mask plain = lane_both(mat3_is_rigid(m, 8 * REAL_EPSILON), mat3_determinant(m) > 0);
    const lane_quat q = scaled_quat_from_mat3(m);
    return LIKELY(lane_all(plain))
               ? q
               : quat_select(plain, q, decomposed_rotations(affine, stride, at));
}

BATCH(swvi_dual_quats_of, OUT(dual_quat_r, out), IN(mat4_r, affine), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_quat, q, scaled_rotations(affine, affine_stride, at), {
        store_dual_quat(out, out_stride, at,
                        dual_quat_from_unit(quat_to_upper_unit(*q),
                                            load_affine(affine, affine_stride, at).translation));
    });
}
