/* Node operations on a pivot chain, by way of the TRS that it collapses to. */
#include <swivel/node.h>

#include <swivel/quat.h>

#include "simd/real.h"

typedef SWV_P(swv_pivot_chain) pivot_chain_r;

swv_status SWV_P(swv_pivot_chain_translate)(pivot_chain_r *chain, const mat4_r *parent_world,
                                            vec3_r axis, real distance, swv_space space)
{
    if (!swv_euler_order_name(chain->order))
        return SWV_ERR_ARGUMENT;
    /* The pivots only add to the translation, so the same step moves both. */
    trs_r trs = SWV_P(swv_pivot_chain_to_trs)(chain);
    trs.translation = chain->translation;
    const swv_status status = SWV_P(swv_trs_translate)(&trs, parent_world, axis, distance, space);
    if (status == SWV_OK)
        chain->translation = trs.translation;
    return status;
}

/* The R for which Rpre * R * Rpost^-1 is `whole`. */
static quat_r own_rotation(const pivot_chain_r *chain, quat_r whole)
{
    const quat_r pre = SWV_P(swv_quat_from_euler_deg)(chain->pre_rotation_deg, SWV_EXTRINSIC_XYZ);
    const quat_r post = SWV_P(swv_quat_from_euler_deg)(chain->post_rotation_deg, SWV_EXTRINSIC_XYZ);
    return SWV_P(swv_quat_mul)(SWV_P(swv_quat_mul)(SWV_P(swv_quat_conjugate)(pre), whole), post);
}

swv_status SWV_P(swv_pivot_chain_rotate)(pivot_chain_r *chain, const mat4_r *parent_world,
                                         vec3_r axis, real angle, swv_space space, real *residual)
{
    if (!swv_euler_order_name(chain->order))
        return SWV_ERR_ARGUMENT;
    trs_r trs = SWV_P(swv_pivot_chain_to_trs)(chain);
    const swv_status status =
        SWV_P(swv_trs_rotate)(&trs, parent_world, axis, angle, space, residual);
    if (status == SWV_OK)
        chain->rotation_deg = SWV_P(swv_quat_to_euler_near_deg)(own_rotation(chain, trs.rotation),
                                                                chain->order, chain->rotation_deg);
    return status;
}
