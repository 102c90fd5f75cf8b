#include <swivel/rigid.h>
#include <swivel/trs.h>

#include "math/matrix/normal_lanes.h"
#include "math/trs/parts_lanes.h"
#include "math/trs/rigid_lanes.h"

BATCH_OF(swv_rigid_mul_n, rigid_mul, rigid, rigid, rigid)
BATCH_OF(swv_rigid_inverse_n, rigid_inverse, rigid, rigid)
LONG_BATCH_OF(swv_rigid_interpolate_n, rigid_interpolate, rigid, rigid, rigid, real)
LONG_BATCH_OF(swv_rigid_screw_n, rigid_screw, rigid, rigid, rigid, real)

BATCH(swv_rigid_to_mat4_n, OUT(mat4_r, out), IN(rigid_r, rigid), COUNT)
{
    FOR_LANES (at, items)
        store_composed(out, out_stride, rigid, rigid_stride, at,
                       rigid_to_affine(load_rigid(rigid, rigid_stride, at)));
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
    const lane_mask plain = mat3_is_rotation(m, 8 * REAL_EPSILON);
    const lane_quat q = scaled_quat_from_mat3(m);
    return LIKELY(lane_all(plain))
               ? q
               : quat_select(plain, q, decomposed_rotations(affine, stride, at));
}

BATCH(swvi_rigids_of, OUT(rigid_r, out), IN(mat4_r, affine), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_quat, q, scaled_rotations(affine, affine_stride, at), {
        store_decomposed_rigid(out, out_stride, affine, affine_stride, at, quat_to_upper_unit(*q));
    });
}

BATCH(swvi_dual_quats_of, OUT(dual_quat_r, out), IN(mat4_r, affine), COUNT)
{
    IN_STAGES(STAGED_STEPS, run, at, items, lane_quat, scaled,
              scaled_rotations(affine, affine_stride, at),
              FOR_NARROW_LANES_STAGED(at, run, lane_quat, q, quat_to_upper_unit(*scaled++), {
                  store_dual_quat(
                      out, out_stride, at,
                      dual_quat_from_unit(*q, load_affine(affine, affine_stride, at).translation));
              }));
}
