/* Playing a clip, and its root motion. */
#include "animation/clip.h"

#include <swivel/mat4.h>
#include <swivel/node.h>
#include <swivel/quat.h>
#include <swivel/quat_direction.h>
#include <swivel/relative.h>

#include "math/finite.h"
#include "math/quat/quat_lanes.h"

typedef SWV_P(swv_root) root_r;

real SWV_P(swv_clip_duration)(const clip_r *clip)
{
    return clip->duration;
}

size_t SWV_P(swv_clip_joint_count)(const clip_r *clip)
{
    return clip->joint_count;
}

void SWV_P(swv_clip_sample)(trs_block_r *pose, const clip_r *clip, double time, swv_wrap wrap)
{
    const clip_moment at = moment_in(clip, time, wrap);
    SWV_P(swvi_sample_joints)(pose, clip, at.time, at.slack, 0, clip->joint_count);
}

typedef struct {
    const clip_r *clip;
    root_r root;   /* with a unit `up` */
    rigid_r start; /* the joint at time 0, in the character's space */
} path;

static vec3_r in_character_space(const root_r *root, vec3_r point)
{
    return root->parent ? SWV_P(swv_mat4_transform_point)(root->parent, point) : point;
}

static rigid_r joint_at(const path *p, clip_moment at)
{
    trs_block_r group[SWV_BLOCKS(GROUP)];
    const size_t place = p->root.joint % GROUP;
    SWV_P(swvi_sample_joints)(group, p->clip, at.time, at.slack, p->root.joint - place, place + 1);
    const trs_r local = SWV_P(swv_blocks_get)(group, place);
    return (rigid_r){in_character_space(&p->root, local.translation),
                     SWV_P(swv_trs_world_rotation)(&local, p->root.parent)};
}

/* The place that the character would have under that joint, and its heading. */
static rigid_r ground_under(const path *p, rigid_r joint)
{
    const vec3_r up = p->root.up;
    const real height = vec3_dot(p->root.takes_height ? p->start.position : joint.position, up);
    rigid_r ground = {vec3_madd(up, -height, joint.position), {0, 0, 0, 1}};
    quat_r lean;
    if (!p->root.leaves_turn)
        SWV_P(swv_quat_swing_twist)
    (&lean, &ground.rotation, quat_mul(joint.rotation, quat_conjugate(p->start.rotation)), up);
    return ground;
}

static rigid_r ground_at(const path *p, clip_moment at)
{
    return ground_under(p, joint_at(p, at));
}

/* Where whole loops, of either sign, take the ground of the clip's start. */
static rigid_r after_loops(const path *p, double loops)
{
    const rigid_r start = ground_under(p, p->start),
                  end = ground_at(p, (clip_moment){.time = p->clip->duration});
    const rigid_r back = SWV_P(swv_rigid_inverse)(loops < 0 ? &end : &start);
    rigid_r power = SWV_P(swv_rigid_mul)(loops < 0 ? &start : &end, &back);
    rigid_r product = SWV_P(swv_rigid_identity)();
    for (uint64_t left = (uint64_t)fabs(loops); left > 0; left /= 2) {
        if (left % 2)
            product = SWV_P(swv_rigid_mul)(&product, &power);
        power = SWV_P(swv_rigid_mul)(&power, &power);
    }
    return product;
}

static swv_status take_out(trs_r *local, const root_r *root, const rigid_r *ground)
{
    const rigid_r back = SWV_P(swv_rigid_inverse)(ground);
    const vec3_r position = quat_rotate(
        back.rotation, vec3_sub(in_character_space(root, local->translation), ground->position));
    const quat_r rotation =
        quat_mul(back.rotation, SWV_P(swv_trs_world_rotation)(local, root->parent));
    const swv_status status =
        SWV_P(swv_relative_point)(&local->translation, position, NULL, root->parent);
    if (status != SWV_OK || root->leaves_turn)
        return status;
    return SWV_P(swv_trs_set_world_rotation)(local, root->parent, rotation, NULL);
}

swv_status SWV_P(swv_clip_root_motion)(rigid_r *step, trs_block_r *pose, const clip_r *clip,
                                       const root_r *root, double from_time, double to_time,
                                       swv_wrap wrap)
{
    if (root->joint >= clip->joint_count)
        return SWV_ERR_INDEX;
    const clip_moment from = moment_in(clip, from_time, wrap), to = moment_in(clip, to_time, wrap);
    if (!isfinite(from_time) || !isfinite(to_time) || !(fabs(to.loops - from.loops) < 0x1p63) ||
        !vec3_is_finite(root->up))
        return SWV_ERR_NOT_FINITE;
    if (vec3_length(root->up) == 0)
        return SWV_ERR_DEGENERATE;
    path p = {clip, *root, SWV_P(swv_rigid_identity)()};
    p.root.up = vec3_normalize(root->up);
    p.start = joint_at(&p, (clip_moment){0});

    const rigid_r before = ground_at(&p, from), after = ground_at(&p, to);
    rigid_r moved = SWV_P(swv_rigid_inverse)(&before);
    if (to.loops != from.loops) {
        const rigid_r loops = after_loops(&p, to.loops - from.loops);
        moved = SWV_P(swv_rigid_mul)(&moved, &loops);
    }
    moved = SWV_P(swv_rigid_mul)(&moved, &after);

    /* Without a pose this still checks the parent. */
    trs_r local = pose ? SWV_P(swv_blocks_get)(pose, root->joint) : (trs_r){.rotation.w = 1};
    const swv_status status = take_out(&local, root, &after);
    if (status != SWV_OK)
        return status;
    if (!vec3_is_finite(moved.position))
        return SWV_ERR_NOT_FINITE;
    if (pose)
        SWV_P(swv_blocks_set)(pose, root->joint, &local);
    *step = moved;
    return SWV_OK;
}
