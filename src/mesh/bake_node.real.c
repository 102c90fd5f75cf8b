#include <swivel/bake.h>
#include <swivel/euler.h>
#include <swivel/trs.h>

#include "math/finite.h"
#include "transform/node_motion.h"

typedef SWV_P(swv_bake_mesh) bake_mesh_r;
typedef SWV_P(swv_node) node_r;

/* The child's transform once it has taken over its parent's. Raises *worst to its residual. */
static trs_r absorb(const trs_r *parent, const trs_r *child, real *worst)
{
    real residual;
    const trs_r product = SWV_P(swv_trs_mul)(parent, child, &residual);
    *worst = REAL_MATH(fmax)(*worst, residual);
    return product;
}

static bool can_absorb(const trs_r *parent, const trs_r *child)
{
    const trs_r product = SWV_P(swv_trs_mul)(parent, child, NULL);
    return trs_is_finite(child) && trs_is_finite(&product);
}

static swv_status bake_own_mesh(const trs_r *trs, const bake_mesh_r *mesh)
{
    if (!trs_is_finite(trs))
        return SWV_ERR_NOT_FINITE;
    const mat4_r affine = SWV_P(swv_trs_to_mat4)(trs);
    return mesh ? SWV_P(swv_bake_mesh_transform)(mesh, &affine) : SWV_OK;
}

swv_status SWV_P(swv_bake_trs)(trs_r *trs, const bake_mesh_r *mesh, trs_r *const *children,
                               size_t child_count, real *residual)
{
    for (size_t i = 0; i < child_count; i++)
        if (!can_absorb(trs, children[i]))
            return SWV_ERR_NOT_FINITE;
    const swv_status status = bake_own_mesh(trs, mesh);
    if (status != SWV_OK)
        return status;

    real worst = 0;
    for (size_t i = 0; i < child_count; i++)
        *children[i] = absorb(trs, children[i], &worst);
    *trs = SWV_P(swv_trs_identity)();
    if (residual)
        *residual = worst;
    return SWV_OK;
}

static void set_node(node_r *node, trs_r trs)
{
    const bool use_quat = node->use_quat;
    *node = SWV_P(swv_node_from_trs)(&trs);
    node->use_quat = use_quat;
    if (!use_quat)
        node->rotation = SWV_P(swv_quat_to_euler)(trs.rotation, NODE_ORDER);
}

swv_status SWV_P(swv_bake_node)(node_r *node, const bake_mesh_r *mesh, node_r *const *children,
                                size_t child_count, real *residual)
{
    const trs_r trs = SWV_P(swv_node_to_trs)(node);
    for (size_t i = 0; i < child_count; i++) {
        const trs_r child = SWV_P(swv_node_to_trs)(children[i]);
        if (!can_absorb(&trs, &child))
            return SWV_ERR_NOT_FINITE;
    }
    const swv_status status = bake_own_mesh(&trs, mesh);
    if (status != SWV_OK)
        return status;

    real worst = 0;
    for (size_t i = 0; i < child_count; i++) {
        const trs_r child = SWV_P(swv_node_to_trs)(children[i]);
        set_node(children[i], absorb(&trs, &child, &worst));
    }
    set_node(node, SWV_P(swv_trs_identity)());
    if (residual)
        *residual = worst;
    return SWV_OK;
}
