#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/build/colliders.h"
#include "scene/convert/convert.h"

static const double NEGLIGIBLE = 1e-6;

static swv_status add_child(size_t *node, swvi_build *build, const char *name, const swv_trs_d *trs)
{
    SWVI_TRY(swvi_build_node(node, build, name, (int32_t)*node));
    return swvi_build_node_trs(build, *node, trs);
}

/* Moves *node to a new descendant that has the offset, which becomes the identity. */
static swv_status move_down(size_t *node, swv_mat4_d *offset, swvi_build *build, const char *name,
                            bool is_solid)
{
    double shear = 0;
    swv_trs_d trs = swv_mat4_to_trs_d(offset, SWV_MIRROR_NONE, &shear), outer;
    if (shear > NEGLIGIBLE) {
        SWVI_TRY(swv_mat4_to_trs_pair_d(&outer, &trs, offset));
        SWVI_TRY(add_child(node, build, "Shear", &outer));
    } else if (is_solid) {
        trs.scale.x = fabs(trs.scale.x); /* every solid is its own mirror image in x */
    }
    *offset = swv_mat4_identity_d();
    return add_child(node, build, name, &trs);
}

/* Under a negative y scale, a KHR reader turns the solid back. Returns whether it then stands
 * right, which it is made to if swapping its ends will do. */
static bool stands_turned_back(swvi_collider *collider)
{
    const swv_mat4_d back = scaling_matrix((swv_vec3_d){1, -1, 1});
    swvi_solid *solid = &collider->solid;
    if (is_identity(&collider->placement) && solid->type != SWVI_SOLID_PLANE) {
        *solid = (swvi_solid){solid->type, solid->size, solid->bottom_radius, solid->top_radius,
                              solid->length};
        collider->placement = back;
        collider->shown.mesh = NULL;
        collider->origin.marks |= SWVI_CHANGED;
    }
    return matrices_are_equal(&collider->placement, &back);
}

static swv_status offset_collider(swvi_collider *collider, swvi_build *build,
                                  swvi_conversion *conversion)
{
    const bool is_solid = collider->solid.type != SWVI_SOLID_NONE;
    const char *role = collider->is_trigger ? "trigger" : "collider";
    swv_mat4_d *offset = is_solid ? &collider->placement : &collider->shown.offset;
    const double scale = build->scene->nodes.trs[collider->shown.node].scale.y;
    if (!(swvi_drops_sign(collider, scale) ? stands_turned_back(collider) : is_identity(offset))) {
        SWVI_CONVERSION_NOTE(conversion, SWV_CONVERT_CHANGED, collider->shown.node,
                             "its %s is on a new child, as %s cannot turn or move a shape", role,
                             swv_collider_source_name(collider->shown.source));
        SWVI_TRY(move_down(&collider->shown.node, offset, build, role, is_solid));
    }
    return is_solid ? swvi_show_solid(collider, &build->scene->arena) : SWV_OK;
}

/* A joint takes no scale from its node. */
static bool only_scales(const swv_mat4_d *m)
{
    for (int i = 0; i < 12; i++)
        if (i % 5 == 0 ? m->m[i] <= 0 : fabs(m->m[i]) > NEGLIGIBLE * m->m[i / 4 * 5])
            return false;
    return vec3_largest_magnitude(swv_mat4_translation_d(m)) == 0;
}

static swv_status offset_joint(swvi_joint *joint, swvi_build *build, swvi_conversion *conversion)
{
    for (swvi_joint_end *end = joint->ends;
         !joint->is_broken && end < joint->ends + joint->end_count; end++) {
        if (only_scales(&end->frame))
            continue;
        SWVI_CONVERSION_NOTE(conversion, SWV_CONVERT_CHANGED, end->node,
                             "its end of a joint is on a new child, which keeps the joint's frame");
        SWVI_TRY(move_down(&end->node, &end->frame, build, "joint", false));
    }
    return SWV_OK;
}

swv_status swvi_offset_physics(swvi_build *build, swvi_conversion *conversion)
{
    const swvi_physics *physics = &build->scene->physics;
    for (swvi_collider *item = physics->colliders; item < physics->colliders + physics->count;
         item++)
        if (item->holder != 0 && item->shown.source != SWV_COLLIDER_BLENDER)
            SWVI_TRY(offset_collider(item, build, conversion));
    for (size_t i = 0; i < physics->joint_count; i++)
        SWVI_TRY(offset_joint(&physics->joints[i], build, conversion));
    return SWV_OK;
}
