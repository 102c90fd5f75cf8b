/* Everything is solved in the parent's space. Its matrix keeps lines and planes, and the sides of
 * them, so a solution there is one in the world too, whether it stretches or mirrors. */
#include <swivel/ik.h>

#include <swivel/mat4.h>
#include <swivel/quat_direction.h>
#include <swivel/relative.h>
#include <swivel/rotation.h>

#include "math/finite.h"
#include "math/trs/algebra_lanes.h"

typedef SWV_P(swv_limb) limb_r;

/* Sines below which two directions give no plane: as they were stated, and as a pose leaves them.
 */
#define IN_LINE (256 * REAL_EPSILON)
#define STRAIGHT ((real)1e-3)

static real sine_between(vec3_r a, vec3_r b)
{
    return vec3_length(vec3_cross(vec3_normalize(a), vec3_normalize(b)));
}

static swv_status check_joint(const trs_r *joint)
{
    if (!trs_is_finite(joint))
        return SWV_ERR_NOT_FINITE;
    return joint->scale.x == 0 || joint->scale.y == 0 || joint->scale.z == 0 ? SWV_ERR_SINGULAR
                                                                             : SWV_OK;
}

/* From a joint to a point in the world, in its parent's space. */
static swv_status find_way(vec3_r *way, const trs_r *joint, const mat4_r *parent_world,
                           vec3_r point)
{
    const swv_status status = SWV_P(swv_relative_point)(way, point, NULL, parent_world);
    if (status == SWV_OK)
        *way = vec3_sub(*way, joint->translation);
    return status;
}

/* The unit rotation, after the least turn that points `forward` along the way. */
static quat_r turned_least(quat_r rotation, vec3_r forward, vec3_r way)
{
    rotation = quat_ensure_unit(rotation);
    return quat_ensure_unit(
        quat_mul(SWV_P(swv_quat_shortest_arc)(quat_rotate(rotation, forward), way), rotation));
}

/* The same, with local_up towards `up` if that gives a plane. */
static quat_r aimed(quat_r rotation, vec3_r forward, vec3_r local_up, vec3_r way, vec3_r up)
{
    quat_r rolled;
    if (sine_between(way, up) > IN_LINE &&
        SWV_P(swv_quat_look_at)(&rolled, way, up, forward, local_up) == SWV_OK)
        return quat_on_side_of(rolled, rotation);
    return turned_least(rotation, forward, way);
}

swv_status SWV_P(swv_ik_aim)(trs_r *joint, const mat4_r *parent_world, vec3_r target,
                             vec3_r local_forward, const vec3_r *up, vec3_r local_up)
{
    vec3_r way, upward = {0, 0, 0};
    swv_status status = check_joint(joint);
    if (status == SWV_OK)
        status = find_way(&way, joint, parent_world, target);
    if (status == SWV_OK && up)
        status = SWV_P(swv_relative_direction)(&upward, *up, NULL, parent_world);
    if (status != SWV_OK)
        return status;
    if (!vec3_is_finite(local_forward) || (up && !vec3_is_finite(local_up)))
        return SWV_ERR_NOT_FINITE;
    if (vec3_length(local_forward) == 0 || (up && sine_between(local_forward, local_up) <= IN_LINE))
        return SWV_ERR_DEGENERATE;
    joint->rotation = aimed(joint->rotation, vec3_mul(local_forward, joint->scale),
                            vec3_mul(local_up, joint->scale), way, upward);
    return SWV_OK;
}

/* A limb in the space of its upper joint, before that one's scale. */
typedef struct {
    vec3_r thigh, shin, hinge; /* the hinge has unit length */
    vec3_r scale;
} bones;

/* With this, the shin bends towards `side`. Any side will do if that lies along the thigh. */
static vec3_r hinge_towards(vec3_r thigh, vec3_r side)
{
    if (sine_between(thigh, side) <= IN_LINE)
        return quat_vector(SWV_P(swv_quat_shortest_arc)(thigh, vec3_scale(thigh, -1)));
    return vec3_cross(vec3_normalize(thigh), vec3_normalize(side));
}

/* For a limb that names no hinge. A straight one bends so that it need not twist. */
static vec3_r natural_hinge(const limb_r *limb, bones b, vec3_r way, vec3_r to_pole)
{
    if (sine_between(b.thigh, b.shin) > STRAIGHT)
        return hinge_towards(b.thigh, b.shin);
    quat_r rotation = quat_ensure_unit(limb->upper.rotation);
    vec3_r side = way;
    if (sine_between(way, to_pole) > IN_LINE) {
        rotation = turned_least(rotation, vec3_mul(b.thigh, b.scale), way);
        side = vec3_scale(to_pole, -1);
    }
    side = quat_rotate(quat_conjugate(rotation), side);
    return hinge_towards(b.thigh,
                         (vec3_r){side.x / b.scale.x, side.y / b.scale.y, side.z / b.scale.z});
}

/* From the upper joint to the end, once the shin has turned. */
static vec3_r span_after(bones b, quat_r turn)
{
    return vec3_mul(vec3_add(b.thigh, quat_rotate(turn, b.shin)), b.scale);
}

/* The bend, from 0 to pi, at which an evenly scaled limb spans a distance: the law of cosines in
 * half angles, across the hinge. */
static real even_bend(bones b, real distance)
{
    const real size = vec3_length(b.thigh) + vec3_length(b.shin);
    const real thigh = vec3_length(vec3_cross(b.thigh, b.hinge)) / size;
    const real shin = vec3_length(vec3_cross(b.shin, b.hinge)) / size;
    const real along = vec3_dot(vec3_add(b.thigh, b.shin), b.hinge) / size;
    distance = lane_min(distance / lane_abs(b.scale.x) / size, 2);
    const real across = lane_sqrt(lane_max((distance - along) * (distance + along), 0));
    const real spare = (thigh + shin - across) * (thigh + shin + across);
    const real open = (across - (thigh - shin)) * (across + (thigh - shin));
    return 2 * REAL_MATH(atan2)(lane_sqrt(lane_max(spare, 0)), lane_sqrt(lane_max(open, 0)));
}

/* Under an uneven scale the span may shrink, grow and shrink again as the limb bends. */
typedef struct {
    bones bones;
    real distance, present; /* the bend that the limb has */
} bend_search;

static quat_r turn_to(const bend_search *s, real bend)
{
    return SWV_P(swv_quat_from_axis_angle)(s->bones.hinge, bend - s->present);
}

static real excess_at(const bend_search *s, real bend)
{
    return vec3_length(span_after(s->bones, turn_to(s, bend))) - s->distance;
}

static real growth_at(const bend_search *s, real bend)
{
    const bones b = s->bones;
    const quat_r turn = turn_to(s, bend);
    return vec3_dot(vec3_normalize(span_after(b, turn)),
                    vec3_mul(vec3_cross(b.hinge, quat_rotate(turn, b.shin)), b.scale));
}

/* The bend between two at which f changes sign. Without a change, the one at which f is smaller. */
static real find_zero(real (*f)(const bend_search *, real), const bend_search *s, real low,
                      real high)
{
    const real at_low = f(s, low), at_high = f(s, high);
    if ((at_low > 0) == (at_high > 0))
        return lane_abs(at_low) <= lane_abs(at_high) ? low : high;
    while (high - low > REAL_PI * REAL_EPSILON) {
        const real middle = (low + high) / 2;
        *((f(s, middle) > 0) == (at_low > 0) ? &low : &high) = middle;
    }
    return low;
}

/* Of the bends that span the distance best, the nearest to the present one. Each piece is split
 * where the span turns round, which leaves at most one such bend in each part. */
static real uneven_bend(bones b, real distance, real present)
{
    enum { PIECES = 16 };
    const bend_search s = {b, distance, present};
    const real rounding =
        16 * REAL_EPSILON * (vec3_length(b.thigh) + vec3_length(b.shin)) * vec3_length(b.scale);
    real best = 0, least = (real)INFINITY;
    for (int i = 0; i < PIECES; i++) {
        const real low = REAL_PI * (real)i / PIECES, high = REAL_PI * (real)(i + 1) / PIECES;
        const real ends[] = {low, find_zero(growth_at, &s, low, high), high};
        for (int part = 0; part < 2; part++) {
            const real bend = find_zero(excess_at, &s, ends[part], ends[part + 1]);
            const real miss = lane_max(lane_abs(excess_at(&s, bend)), rounding);
            if (miss < least ||
                (miss == least && lane_abs(bend - present) < lane_abs(best - present))) {
                best = bend;
                least = miss;
            }
        }
    }
    return best;
}

/* The turn about the hinge after which the limb spans a distance, as nearly as it can. */
static quat_r bend_for(bones b, real distance)
{
    const vec3_r from = vec3_normalize(vec3_cross(b.hinge, b.thigh));
    const vec3_r to = vec3_normalize(vec3_cross(b.hinge, b.shin));
    const real present =
        REAL_MATH(atan2)(vec3_dot(vec3_cross(from, to), b.hinge), vec3_dot(from, to));
    const bool even =
        scale_is_uniform((vec3_r){lane_abs(b.scale.x), lane_abs(b.scale.y), lane_abs(b.scale.z)});
    const real wanted = even ? even_bend(b, distance) : uneven_bend(b, distance, present);
    return SWV_P(swv_quat_from_axis_angle)(b.hinge, wanted - present);
}

static swv_status find_bones(bones *b, const limb_r *limb, vec3_r way, vec3_r to_pole)
{
    if (!vec3_is_finite(limb->end) || !vec3_is_finite(limb->hinge))
        return SWV_ERR_NOT_FINITE;
    const quat_r knee = quat_ensure_unit(limb->lower.rotation);
    *b = (bones){limb->lower.translation, quat_rotate(knee, vec3_mul(limb->end, limb->lower.scale)),
                 quat_rotate(knee, limb->hinge), limb->upper.scale};
    b->hinge = vec3_normalize(vec3_length(b->hinge) > 0 ? b->hinge
                                                        : natural_hinge(limb, *b, way, to_pole));
    return sine_between(b->thigh, b->hinge) > IN_LINE && sine_between(b->shin, b->hinge) > IN_LINE
               ? SWV_OK
               : SWV_ERR_DEGENERATE;
}

/* The way that the knee points: across the span, in the plane that the limb bends in. */
static vec3_r knee_direction(bones b, vec3_r span)
{
    const vec3_r s = vec3_normalize(b.scale);
    const vec3_r normal = vec3_mul(b.hinge, (vec3_r){s.y * s.z, s.z * s.x, s.x * s.y});
    return vec3_cross(vec3_normalize(span), vec3_normalize(normal));
}

swv_status SWV_P(swv_ik_two_bone)(limb_r *limb, const mat4_r *parent_world, vec3_r target,
                                  const vec3_r *pole, real *miss)
{
    vec3_r way, to_pole = {0, 0, 0};
    bones b;
    swv_status status = check_joint(&limb->upper);
    if (status == SWV_OK)
        status = check_joint(&limb->lower);
    if (status == SWV_OK)
        status = find_way(&way, &limb->upper, parent_world, target);
    if (status == SWV_OK && pole)
        status = find_way(&to_pole, &limb->upper, parent_world, *pole);
    if (status == SWV_OK)
        status = find_bones(&b, limb, way, to_pole);
    if (status != SWV_OK)
        return status;

    const quat_r bend = bend_for(b, vec3_length(way));
    const vec3_r span = span_after(b, bend);
    const quat_r upper = aimed(limb->upper.rotation, span, knee_direction(b, span), way, to_pole);
    const quat_r lower = quat_ensure_unit(quat_mul(bend, quat_ensure_unit(limb->lower.rotation)));
    if (!quat_is_finite(upper) || !quat_is_finite(lower))
        return SWV_ERR_NOT_FINITE;
    limb->upper.rotation = upper;
    limb->lower.rotation = quat_on_side_of(lower, limb->lower.rotation);
    if (miss) {
        const vec3_r left = vec3_sub(quat_rotate(upper, span), way);
        *miss = vec3_length(parent_world ? SWV_P(swv_mat4_transform_direction)(parent_world, left)
                                         : left);
    }
    return SWV_OK;
}
