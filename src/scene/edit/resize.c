/* A joint's limits and a stated inertia are in world units, so they must follow a change of scale.
 */
#include <swivel/bake.h>
#include <swivel/mass.h>
#include <swivel/mat3.h>
#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/edit/editor.h"
#include "scene/pose/within.h"

/* Along each of its own axes. */
static swv_vec3_d growth_of(const swv_mat4_d *before, const swv_mat4_d *after)
{
    double ratios[3];
    for (size_t i = 0; i < 3; i++) {
        ratios[i] = swv_vec3_length_d(vec3_at(after->m + 4 * i)) /
                    swv_vec3_length_d(vec3_at(before->m + 4 * i));
        if (!isnormal(ratios[i]) || fabs(ratios[i] - 1) < 1e-12)
            ratios[i] = 1;
    }
    return vec3_at(ratios);
}

/* A frame that the edit has mirrored is made right-handed again, by reversing its x. */
static void resize_joint(swvi_joint *joint, const swvi_joint *old, const swv_mat4_d *old_world,
                         const swv_mat4_d *world)
{
    const swv_mat4_d mirror = scaling_matrix((swv_vec3_d){-1, 1, 1});
    for (size_t i = 0; i < joint->end_count; i++) {
        swvi_joint_end *end = &joint->ends[i];
        const swv_mat4_d before = swv_mat4_mul_d(&old_world[old->ends[i].node], &end->frame),
                         after = swv_mat4_mul_d(&world[end->node], &end->frame);
        swv_vec3_d growth = growth_of(&before, &after);
        if (swv_bake_flips_winding_d(&before) != swv_bake_flips_winding_d(&after)) {
            end->frame = swv_mat4_mul_d(&end->frame, &mirror);
            growth.x = -growth.x;
        }
        const swv_mat4_d change = scaling_matrix(growth);
        if (i == 0)
            joint->axes = swv_mat4_mul_d(&change, &joint->axes);
    }
}

/* A plate gets a thickness that changes no moment. */
static double half_side(double along, double u, double v)
{
    return along > 0 ? sqrt(1.5 * fmax(u + v - along, 1e-24 * along)) : 0;
}

/* The moments are those of a box of the same mass, which is then stretched. An infinite one has no
 * such box, and takes the mean growth. */
static void resize_inertia(swvi_rigid_body *body, swv_vec3_d growth)
{
    const swv_vec3_d m = body->inertia;
    const swv_shape_d box = {.half_extents = {half_side(m.x, m.y, m.z), half_side(m.y, m.z, m.x),
                                              half_side(m.z, m.x, m.y)}};
    const swv_mat4_d stretch = scaling_matrix(growth),
                     axes = swv_trs_to_mat4_d(
                         &(swv_trs_d){.rotation = body->inertia_axes, .scale = {1, 1, 1}});
    const swv_mat4_d space = swv_mat4_mul_d(&stretch, &axes);
    const bool is_even = growth.x == growth.y && growth.y == growth.z;
    swv_mass_d mass;
    swv_rigid_d frame;
    if (!is_even && swv_shape_mass_d(&mass, &box, &space, 1) == SWV_OK && mass.mass > 0 &&
        swv_mass_axes_d(&frame, &body->inertia, &mass) == SWV_OK) {
        body->inertia = swv_vec3_scale_d(body->inertia, 1 / mass.mass);
        body->inertia_axes = frame.rotation;
    } else {
        body->inertia = swv_vec3_scale_d(m, swv_vec3_dot_d(growth, growth) / 3);
    }
    body->is_changed |= !is_even || growth.x != 1;
}

swv_status swvi_resize_physics(const swvi_editor *editor)
{
    swvi_build *build = editor->build;
    const swvi_physics *old = &editor->old->physics, *physics = &build->scene->physics;
    if (physics->joint_count + physics->body_count == 0)
        return SWV_OK;
    swv_pose *pose = NULL;
    SWVI_TRY(swvi_pose_within(&pose, &build->scratch, build->scene));
    SWVI_TRY(swv_pose_evaluate(pose, build->report.error));
    const swv_mat4_d *old_world = swv_pose_world(editor->rest), *world = swv_pose_world(pose);
    for (size_t i = 0; i < physics->joint_count; i++)
        resize_joint(&physics->joints[i], &old->joints[i], old_world, world);
    for (size_t i = 0; i < physics->body_count; i++) {
        swvi_rigid_body *body = &physics->bodies[i];
        if (body->has_inertia)
            resize_inertia(body, growth_of(&old_world[old->bodies[i].node], &world[body->node]));
        if (!vec3_is_finite(body->inertia))
            return swvi_refuse_node(editor, SWV_ERR_NOT_FINITE, old->bodies[i].node,
                                    "its inertia would overflow");
    }
    return SWV_OK;
}
