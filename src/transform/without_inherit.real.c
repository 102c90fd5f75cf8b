/* With a the parent's scale, c the inherited one, and R and s the node's own rotation and scale,
 * the plain local matrix is diag(a)^-1 * R * diag(c * s). */
#include <swivel/hierarchy.h>

#include "math/finite.h"
#include "math/trs/refit.h"
#include "math/trs/trs_lanes.h"

#define ROUNDING (32 * REAL_EPSILON)

static real sign_of(real x)
{
    return x < 0 ? -1 : 1;
}

/* One entry of diag(a)^-1 * R * diag(c), in size. Equal scales cancel, even zeros. */
static real undone(real entry, real a, real c)
{
    return a == c || a == 0 ? entry : entry * REAL_MATH(fabs)(c / a);
}

static vec3_r undone_column(vec3_r column, vec3_r a, real c)
{
    return (vec3_r){undone(column.x, a.x, c), undone(column.y, a.y, c), undone(column.z, a.z, c)};
}

/* Whether an axis of the node has extent in a direction that the parent flattens. */
static bool leaves_flat_parent(vec3_r column, vec3_r a, real scale)
{
    return scale != 0 && ((a.x == 0 && REAL_MATH(fabs)(column.x) > ROUNDING) ||
                          (a.y == 0 && REAL_MATH(fabs)(column.y) > ROUNDING) ||
                          (a.z == 0 && REAL_MATH(fabs)(column.z) > ROUNDING));
}

static trs_r decompose(lane_mat3 m, vec3_r translation, vec3_r signs)
{
    const mat4_r affine = {{m.x.x, m.x.y, m.x.z, 0, m.y.x, m.y.y, m.y.z, 0, m.z.x, m.z.y, m.z.z, 0,
                            translation.x, translation.y, translation.z, 1}};
    return SWV_P(swv_mat4_to_trs)(&affine, mirror_of_scale(signs), NULL);
}

static trs_r undo_scale(trs_r local, vec3_r a, vec3_r c, real *residual)
{
    /* With D the signs of a, D R D is a rotation, and what remains of D joins the scale. */
    const vec3_r d = {sign_of(a.x), sign_of(a.y), sign_of(a.z)};
    const quat_r q = local.rotation;
    local.rotation = (quat_r){q.x * d.y * d.z, q.y * d.z * d.x, q.z * d.x * d.y, q.w};
    const vec3_r signs = vec3_mul(d, (vec3_r){sign_of(c.x), sign_of(c.y), sign_of(c.z)});
    const vec3_r s = vec3_mul(signs, local.scale);

    const lane_mat3 r = quat_to_mat3(local.rotation);
    const lane_mat3 unscaled = {undone_column(r.x, a, c.x), undone_column(r.y, a, c.y),
                                undone_column(r.z, a, c.z)};
    const lane_mat3 wanted = mat3_scale_columns(unscaled, s);

    /* Where the rotation can stay, it does: a zero scale would hide it from a decomposition. */
    local.scale = vec3_mul(s, (vec3_r){vec3_length(unscaled.x) / vec3_length(r.x),
                                       vec3_length(unscaled.y) / vec3_length(r.y),
                                       vec3_length(unscaled.z) / vec3_length(r.z)});
    *residual = trs_residual(wanted, local);
    if (*residual > ROUNDING) {
        local = decompose(wanted, local.translation, s);
        *residual = trs_residual(wanted, local);
    }
    if (leaves_flat_parent(r.x, a, c.x * s.x) || leaves_flat_parent(r.y, a, c.y * s.y) ||
        leaves_flat_parent(r.z, a, c.z * s.z))
        *residual = 1;
    return local;
}

trs_r SWV_P(swv_trs_without_inherit)(const trs_r *local, swv_inherit_mode mode, vec3_r parent_scale,
                                     vec3_r parent_inherited_scale, real *residual)
{
    trs_r plain = *local;
    plain.rotation = quat_normalize(plain.rotation);
    const bool uniform = parent_scale.x == parent_scale.y && parent_scale.y == parent_scale.z;
    real error = 0;
    if (mode == SWV_INHERIT_COMPENSATE)
        plain = undo_scale(plain, parent_scale, parent_inherited_scale, &error);
    else if (mode == SWV_INHERIT_CHILD_AXES && !uniform)
        plain = undo_scale(plain, parent_scale, parent_scale, &error);
    if (residual)
        *residual = error;
    return plain;
}

swv_status SWV_P(swv_trs_pair_without_inherit)(trs_r *outer, trs_r *inner, const trs_r *local,
                                               swv_inherit_mode mode, vec3_r parent_scale,
                                               vec3_r parent_inherited_scale)
{
    trs_r helper = SWV_P(swv_trs_identity)(), child = *local;
    if (mode == SWV_INHERIT_COMPENSATE || mode == SWV_INHERIT_CHILD_AXES) {
        const vec3_r a = parent_scale;
        const vec3_r c = mode == SWV_INHERIT_COMPENSATE ? parent_inherited_scale : a;
        helper.scale = (vec3_r){1 / a.x, 1 / a.y, 1 / a.z};
        if (!vec3_is_finite(helper.scale))
            return SWV_ERR_SINGULAR;
        child.translation = vec3_mul(a, child.translation);
        child.scale = vec3_mul(c, child.scale);
    }
    *outer = helper;
    *inner = child;
    return SWV_OK;
}
