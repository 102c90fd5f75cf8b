#include "scene/build/respace_physics.h"

#include <swivel/bake.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/build/colliders.h"

static const double ROUNDING = 1e-9;

/* Those that are centred on the origin, with sides along the axes. */
static bool keeps_boxes(const swv_mat4_d *m)
{
    return keeps_axes(m) && vec3_largest_magnitude(swv_mat4_translation_d(m)) == 0;
}

static bool can_take(const swvi_solid *solid, const swv_mat4_d *m, double factor)
{
    if (!keeps_boxes(m))
        return false;
    if (solid->type == SWVI_SOLID_BOX)
        return true;
    for (size_t axis = 0; axis < 3; axis++)
        if (fabs(swv_vec3_length_d(vec3_at(m->m + 4 * axis)) - factor) > ROUNDING * factor)
            return false;
    if (solid->type == SWVI_SOLID_PLANE)
        return m->m[5] > factor / 2 && fabs(m->m[0]) > factor / 2;
    return solid->type == SWVI_SOLID_SPHERE || fabs(m->m[5]) > factor / 2;
}

swv_status swvi_respace_offset(swv_mat4_d *offset, const swv_mat4_d *space, const swv_mat4_d *taken)
{
    swv_mat4_d undo;
    *offset = swv_mat4_mul_d(space, offset);
    SWVI_TRY(swv_mat4_inverse_affine_d(&undo, taken));
    *offset =
        matrices_are_equal(offset, taken) ? swv_mat4_identity_d() : swv_mat4_mul_d(offset, &undo);
    return mat4_is_finite(offset) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

/* A solid takes all of a matrix, or else only a uniform scale. */
static swv_status move_solid(swv_mat4_d *taken, swvi_collider *collider, const swv_mat4_d *space)
{
    swvi_solid *solid = &collider->solid;
    *taken = swv_mat4_mul_d(space, &collider->placement);
    const double factor = swv_vec3_length_d(vec3_at(taken->m + 4));
    if (!can_take(solid, taken, factor))
        *taken = scaling_matrix((swv_vec3_d){factor, factor, factor});
    const bool is_upright = taken->m[5] >= 0;
    const double top = factor * solid->top_radius, bottom = factor * solid->bottom_radius;
    *solid =
        (swvi_solid){solid->type, vec3_absolute(swv_mat4_transform_direction_d(taken, solid->size)),
                     is_upright ? top : bottom, is_upright ? bottom : top, factor * solid->length};
    SWVI_TRY(swvi_respace_offset(&collider->placement, space, taken));
    return swvi_show_solid(collider, NULL);
}

static swv_status move_shape(swv_mat4_d *taken, swvi_collider *collider, const swv_mat4_d *space,
                             const swv_mat4_d *subtree_space, const swv_frame_change *change)
{
    swv_collider *shown = &collider->shown;
    const bool has_box = vec3_largest_magnitude(shown->bounding_box) > 0;
    swv_mat4_d offset = shown->offset;
    *taken = swv_frame_change_to_mat4_d(change);
    if (shown->mesh &&
        (collider->joins_subtree || (!matrices_are_equal(space, taken) && is_identity(&offset) &&
                                     (!has_box || keeps_boxes(space))))) {
        *taken = collider->joins_subtree ? *subtree_space : *space;
        shown->shape.half_extents =
            vec3_absolute(swv_mat4_transform_direction_d(taken, shown->shape.half_extents));
        SWVI_TRY(swvi_respace_offset(&offset, space, taken));
    } else {
        swv_mat4_d rest = swv_mat4_identity_d();
        SWVI_TRY(swv_reframe_shape_d(&shown->shape, &offset, change));
        SWVI_TRY(swvi_respace_offset(&rest, space, taken));
        offset = swv_mat4_mul_d(&rest, &offset);
    }
    shown->offset = offset;
    shown->bounding_box = vec3_absolute(swv_mat4_transform_direction_d(taken, shown->bounding_box));
    return SWV_OK;
}

swv_status swvi_respace_collider(swv_mat4_d *taken, swvi_collider *collider,
                                 const swv_mat4_d *space, const swv_mat4_d *subtree_space,
                                 const swv_frame_change *change)
{
    SWVI_TRY(collider->solid.type != SWVI_SOLID_NONE
                 ? move_solid(taken, collider, space)
                 : move_shape(taken, collider, space, subtree_space, change));
    collider->origin.marks |= SWVI_CHANGED;
    return mat4_is_finite(&collider->shown.offset) && vec3_is_finite(collider->shown.bounding_box)
               ? SWV_OK
               : SWV_ERR_NOT_FINITE;
}

static swv_vec3_d turned(const swv_mat4_d *turn, swv_vec3_d v, double factor)
{
    return swv_vec3_scale_d(swv_mat4_transform_direction_d(turn, v), factor);
}

/* Velocities and moments are along the node's axes, but its scale does not apply to them. A mirror
 * of a principal axis changes no moment. */
swv_status swvi_respace_body(swvi_rigid_body *body, const swv_mat4_d *space,
                             const swv_frame_change *change)
{
    const double unit = swv_reframe_length_d(1, change);
    const double hand = swv_bake_flips_winding_d(space) ? -1 : 1;
    const swv_trs_d unscaled = {.rotation =
                                    swv_mat4_to_trs_d(space, SWV_MIRROR_NONE, NULL).rotation,
                                .scale = {hand, 1, 1}};
    const swv_trs_d axes = {.rotation = body->inertia_axes, .scale = {1, 1, 1}};
    const swv_mat4_d turn = swv_trs_to_mat4_d(&unscaled), before = swv_trs_to_mat4_d(&axes);
    const swv_mat4_d after = swv_mat4_mul_d(&turn, &before);
    body->center_of_mass = swv_mat4_transform_point_d(space, body->center_of_mass);
    body->linear_velocity = turned(&turn, body->linear_velocity, unit);
    body->angular_velocity = turned(&turn, body->angular_velocity, hand);
    body->inertia = swv_vec3_scale_d(body->inertia, unit * unit);
    body->inertia_axes = swv_mat4_to_trs_d(&after, SWV_MIRROR_NONE, NULL).rotation;
    body->is_changed = true;
    return vec3_is_finite(body->center_of_mass) && vec3_is_finite(body->linear_velocity) &&
                   vec3_is_finite(body->angular_velocity) && vec3_is_finite(body->inertia)
               ? SWV_OK
               : SWV_ERR_NOT_FINITE;
}
