#include "transform/node_motion.h"

#include <swivel/mat3.h>
#include <swivel/rotation.h>

#include "math/finite.h"
#include "math/matrix/normal_lanes.h"
#include "math/trs/trs_lanes.h"

/* What it takes to go between a parent's space and the world. */
typedef struct {
    lane_mat3 to_world, from_world;
    vec3_r origin;
} parent_space;

static bool space_is_valid(swv_space space)
{
    return space == SWV_SPACE_LOCAL || space == SWV_SPACE_WORLD;
}

static swv_status find_parent_space(parent_space *out, const mat4_r *parent_world)
{
    if (!parent_world) {
        const lane_mat3 identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        *out = (parent_space){identity, identity, {0, 0, 0}};
        return SWV_OK;
    }
    const lane_affine parent = affine_splat(parent_world);
    if (!vec3_is_finite(parent.translation))
        return SWV_ERR_NOT_FINITE;
    const mat3_r linear = mat3_value(parent.linear);
    mat3_r inverse;
    const swv_status status = SWV_P(swv_mat3_inverse)(&inverse, &linear);
    if (status == SWV_OK)
        *out = (parent_space){parent.linear, mat3_splat(&inverse), parent.translation};
    return status;
}

/* Only results that are finite are kept, which also catches whatever made them otherwise. */
static swv_status store_position(vec3_r *out, vec3_r position)
{
    if (!vec3_is_finite(position))
        return SWV_ERR_NOT_FINITE;
    *out = position;
    return SWV_OK;
}

vec3_r SWV_P(swvi_trs_local_offset)(const trs_r *trs, vec3_r offset)
{
    return mat3_transform(trs_to_affine(*trs).linear, offset);
}

swv_status SWV_P(swvi_trs_get_position_local)(vec3_r *out, const trs_r *trs)
{
    if (!trs_is_finite(trs))
        return SWV_ERR_NOT_FINITE;
    const vec3_r s = trs->scale;
    if (s.x == 0 || s.y == 0 || s.z == 0)
        return SWV_ERR_SINGULAR;
    const vec3_r v = mat3_transform(mat3_transpose(quat_to_mat3(trs->rotation)), trs->translation);
    return store_position(out, (vec3_r){v.x / s.x, v.y / s.y, v.z / s.z});
}

swv_status SWV_P(swv_trs_translate)(trs_r *trs, const mat4_r *parent_world, vec3_r axis,
                                    real distance, swv_space space)
{
    if (!space_is_valid(space))
        return SWV_ERR_ARGUMENT;
    if (!trs_is_finite(trs))
        return SWV_ERR_NOT_FINITE;
    vec3_r step = vec3_scale(axis, distance);
    if (space == SWV_SPACE_LOCAL) {
        step = SWV_P(swvi_trs_local_offset)(trs, step);
    } else {
        parent_space parent;
        const swv_status status = find_parent_space(&parent, parent_world);
        if (status != SWV_OK)
            return status;
        step = mat3_transform(parent.from_world, step);
    }
    return store_position(&trs->translation, vec3_add(trs->translation, step));
}

swv_status SWV_P(swvi_point_from_world)(vec3_r *out, const mat4_r *parent_world, vec3_r position)
{
    parent_space parent;
    const swv_status status = find_parent_space(&parent, parent_world);
    if (status != SWV_OK)
        return status;
    /* Subtracting first keeps the digits of a node near a parent that is far from the origin. */
    return store_position(out,
                          mat3_transform(parent.from_world, vec3_sub(position, parent.origin)));
}

static swv_status check_turn(const trs_r *trs, vec3_r axis, real angle)
{
    if (!trs_is_finite(trs) || !vec3_is_finite(axis) || !isfinite(angle))
        return SWV_ERR_NOT_FINITE;
    return vec3_length(axis) == 0 ? SWV_ERR_DEGENERATE : SWV_OK;
}

/* A world turn as the parent sees it. Seen in a mirror, it goes the other way. */
static quat_r turn_within(const parent_space *parent, vec3_r axis, real angle)
{
    return SWV_P(swv_quat_from_axis_angle)(mat3_transform(parent->from_world, vec3_normalize(axis)),
                                           mat3_mirrors(parent->to_world) ? -angle : angle);
}

static void turn_in_world(trs_r *trs, const parent_space *parent, vec3_r axis, real angle,
                          real *residual)
{
    const trs_r old = *trs;
    trs->rotation =
        quat_to_unit(quat_mul(turn_within(parent, axis, angle), quat_in_range(old.rotation)));
    if (!residual)
        return;
    const lane_mat3 turn = quat_to_mat3(SWV_P(swv_quat_from_axis_angle)(axis, angle));
    const lane_mat3 before = mat3_mul(parent->to_world, trs_to_affine(old).linear);
    const lane_mat3 after = mat3_mul(parent->to_world, trs_to_affine(*trs).linear);
    *residual = mat3_relative_error(after, mat3_mul(turn, before));
}

static void turn_locally(trs_r *trs, vec3_r axis, real angle, real *residual)
{
    const quat_r turn = SWV_P(swv_quat_from_axis_angle)(axis, angle);
    trs->rotation = quat_to_unit(quat_mul(quat_in_range(trs->rotation), turn));
    if (residual)
        *residual = 0;
}

swv_status SWV_P(swv_trs_rotate)(trs_r *trs, const mat4_r *parent_world, vec3_r axis, real angle,
                                 swv_space space, real *residual)
{
    swv_status status = space_is_valid(space) ? check_turn(trs, axis, angle) : SWV_ERR_ARGUMENT;
    if (status != SWV_OK)
        return status;
    if (space == SWV_SPACE_LOCAL) {
        turn_locally(trs, axis, angle, residual);
        return SWV_OK;
    }
    parent_space parent;
    status = find_parent_space(&parent, parent_world);
    if (status == SWV_OK)
        turn_in_world(trs, &parent, axis, angle, residual);
    return status;
}

swv_status SWV_P(swvi_trs_rotate_around)(trs_r *trs, const mat4_r *parent_world, vec3_r point,
                                         vec3_r axis, real angle, real *residual)
{
    parent_space parent;
    swv_status status = check_turn(trs, axis, angle);
    if (status == SWV_OK)
        status = find_parent_space(&parent, parent_world);
    if (status != SWV_OK)
        return status;

    const vec3_r arm =
        vec3_add(mat3_transform(parent.to_world, trs->translation), vec3_sub(parent.origin, point));
    const vec3_r chord =
        vec3_sub(quat_rotate(SWV_P(swv_quat_from_axis_angle)(axis, angle), arm), arm);
    status = store_position(&trs->translation,
                            vec3_add(trs->translation, mat3_transform(parent.from_world, chord)));
    if (status == SWV_OK)
        turn_in_world(trs, &parent, axis, angle, residual);
    return status;
}

/* A parent is Q * H * F: its nearest rotation, a symmetric stretch, and the reversal of x if it
 * mirrors. The rotation nearest to P * R * F is then Q * (F * R * F), whatever the stretch. */
typedef struct {
    quat_r rotation;
    bool mirrored;
} parent_attitude;

static parent_attitude find_attitude(const mat4_r *parent_world)
{
    if (!parent_world)
        return (parent_attitude){{0, 0, 0, 1}, false};
    const trs_r parts = SWV_P(swv_mat4_to_trs)(parent_world, SWV_MIRROR_NONE, NULL);
    return (parent_attitude){parts.rotation, parts.scale.x < 0};
}

/* F * q * F, which is its own reverse. */
static quat_r through_mirror(parent_attitude parent, quat_r q)
{
    return parent.mirrored ? (quat_r){q.x, -q.y, -q.z, q.w} : q;
}

quat_r SWV_P(swv_trs_world_rotation)(const trs_r *trs, const mat4_r *parent_world)
{
    const parent_attitude parent = find_attitude(parent_world);
    return quat_to_unit(
        quat_mul(parent.rotation, through_mirror(parent, quat_in_range(trs->rotation))));
}

/* The part of the columns of `axes` that is not along those of `rotation`. */
static real skew_from(lane_mat3 axes, quat_r rotation)
{
    const lane_mat3 r = quat_to_mat3(rotation);
    const vec3_r along = {vec3_dot(r.x, axes.x), vec3_dot(r.y, axes.y), vec3_dot(r.z, axes.z)};
    return mat3_relative_error(mat3_scale_columns(r, along), axes);
}

swv_status SWV_P(swv_trs_set_world_rotation)(trs_r *trs, const mat4_r *parent_world,
                                             quat_r rotation, real *residual)
{
    if (!quat_is_finite(rotation))
        return SWV_ERR_NOT_FINITE;
    if (quat_is_zero(rotation))
        return SWV_ERR_DEGENERATE;
    parent_space parent;
    const swv_status status = find_parent_space(&parent, parent_world);
    if (status != SWV_OK)
        return status;

    const parent_attitude attitude = find_attitude(parent_world);
    const quat_r relative = quat_mul(quat_conjugate(attitude.rotation), quat_in_range(rotation));
    trs->rotation = through_mirror(attitude, quat_to_unit(relative));
    if (residual)
        *residual = skew_from(mat3_mul(parent.to_world, quat_to_mat3(trs->rotation)), rotation);
    return SWV_OK;
}
