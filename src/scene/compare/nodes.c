/* The world poses of paired nodes, at one moment. */
#include <float.h>
#include <math.h>

#include <swivel/aim.h>
#include <swivel/vec3.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/compare/state.h"
#include "scene/pose/gaze.h"

/* The most that a node is taken to turn in a few blurs, in radians for each second of blur. */
static const double fastest_turn = 1e4;
/* A scale below this hides a node, and says nothing of its usual size. */
static const double hiding_scale = 1e-6;

swv_status swvi_compare_pose(comparer *c, compare_moment moment)
{
    c->moment = moment;
    for (int side = 0; side < 2; side++) {
        const swv_pose_options options = {.frame = c->sides[0].scene->frame,
                                          .animation = moment.animations[side],
                                          .time = compare_held_time(&moment, side)};
        SWVI_TRY(swv_pose_evaluate_with(c->sides[side].pose, &options, c->report->error));
    }
    return SWV_OK;
}

/* A difference at rest is the simplest to act on, so the animation does not replace it. */
void swvi_compare_note(comparer *c, compare_finding *finding, swv_difference_kind kind, double size)
{
    if (c->playing_alone) {
        c->lone_animation_matters = true;
        return;
    }
    c->more_than_axes |= kind != SWV_DIFFERENCE_AXES;
    if (!finding->found || (finding->moment.animations[0] && size > finding->size))
        *finding = (compare_finding){true, kind, c->moment, size, 0};
}

static swv_vec3_d column(const swv_mat3_d *m, size_t index)
{
    return (swv_vec3_d){m->m[3 * index], m->m[3 * index + 1], m->m[3 * index + 2]};
}

static double longest_column(const swv_mat3_d *m)
{
    return fmax(swv_vec3_length_d(column(m, 0)),
                fmax(swv_vec3_length_d(column(m, 1)), swv_vec3_length_d(column(m, 2))));
}

static bool is_far(const comparer *c, int side, size_t node)
{
    const compare_side *own = &c->sides[side];
    const size_t index = compare_node_on(c, side, node);
    const compare_mesh *mesh = swvi_compare_mesh_of(own, index);
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(swvi_node_geometric(&own->scene->nodes, index));
    swv_vec3_d centre;
    return mesh && !swvi_is_gltf(own->scene) &&
           swvi_find_far_centre(&centre, mesh->box, &geometric, 0);
}

swv_status swvi_compare_prepare_nodes(comparer *c)
{
    const compare_side *side = &c->sides[0];
    const swvi_nodes *nodes = &side->scene->nodes;
    c->nodes = SWVI_ARENA_NEW(c->scratch, compare_node, nodes->count);
    c->watched.items = SWVI_ARENA_NEW(c->scratch, uint32_t, nodes->count);
    if (!c->nodes || !c->watched.items)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        const double scale = longest_axis(&swv_pose_world(side->pose)[node]);
        c->nodes[node] = (compare_node){
            .above = parent < 0 || side->partners[parent] >= 0 ? parent : c->nodes[parent].above,
            .rest_scale = scale > hiding_scale ? scale : 1};
        if (side->partners[node] < 0)
            continue;
        c->watched.items[c->watched.count++] = (uint32_t)node;
        c->nodes[node].is_far = is_far(c, 0, node) != is_far(c, 1, node);
    }
    return SWV_OK;
}

double swvi_compare_tolerance(const comparer *c, double size, double reach)
{
    const double rounding =
        fmin(4 * (double)FLT_EPSILON * reach, SWVI_FREE_ROUNDING * c->sizes.metre);
    return c->distance > 0 ? c->distance : SWV_DEFAULT_RELATIVE_TOLERANCE * size + rounding;
}

double swvi_compare_node_size(const comparer *c, size_t node)
{
    return c->sizes.nodes[node].size > 0 ? c->sizes.nodes[node].size : c->sizes.metre;
}

/* A tolerance that was given is for the sum of all that is off. */
static double drift_at(const comparer *c, const compare_drift *drift, double distance)
{
    return c->distance > 0 && !drift->is_loose
               ? 0
               : fmin(drift->shift + drift->angle * distance, drift->most);
}

double swvi_compare_excuse(const comparer *c, size_t node)
{
    const double stretch = longest_axis(&swv_pose_world(c->sides[0].pose)[node]);
    return drift_at(c, &c->nodes[node].drift, c->sizes.nodes[node].radius * stretch);
}

/* SWV_NODE_CAMERA, SWV_NODE_LIGHT or SWV_NODE_EMPTY, whatever else the node carries. */
static swv_node_kind aimed_kind(const comparer *c, int side, size_t node)
{
    const swv_scene *scene = c->sides[side].scene;
    const size_t own = compare_node_on(c, side, node);
    const swv_node_kind kind = scene->nodes.kinds[own];
    if (kind == SWV_NODE_CAMERA || swv_scene_node_camera(scene, own))
        return SWV_NODE_CAMERA;
    const bool is_light =
        kind == SWV_NODE_LIGHT || swv_scene_node_light(scene, own) != SWV_LIGHT_NONE;
    return is_light ? SWV_NODE_LIGHT : SWV_NODE_EMPTY;
}

static bool is_camera(const comparer *c, size_t node)
{
    return aimed_kind(c, 0, node) == SWV_NODE_CAMERA || aimed_kind(c, 1, node) == SWV_NODE_CAMERA;
}

static swv_vec3_d world_direction(const compare_side *side, const swv_mat3_d *axes, swv_axis own)
{
    const swv_axis axis = swv_reframe_axis(own, &side->change);
    return swv_vec3_scale_d(column(axes, (size_t)axis / 2), axis % 2 == 0 ? 1 : -1);
}

swv_mat3_d swvi_compare_basis(const comparer *c, int side, size_t node, bool by_aim)
{
    const compare_side *own = &c->sides[side];
    const swv_mat4_d world =
        swvi_aimed_world(own->scene, own->pose, compare_node_on(c, side, node));
    const swv_mat3_d axes = swv_mat3_from_mat4_d(&world);
    if (!by_aim)
        return axes;
    const swv_aim aim = swvi_node_aim(own->scene, is_camera(c, node));
    const swv_vec3_d look = swv_vec3_normalize_d(world_direction(own, &axes, aim.look));
    const swv_vec3_d up = swv_vec3_normalize_d(world_direction(own, &axes, aim.up));
    const swv_vec3_d right = swv_vec3_cross_d(look, up);
    return (swv_mat3_d){{look.x, look.y, look.z, up.x, up.y, up.z, right.x, right.y, right.z}};
}

/* How far apart two sets of axes are: as a share of the longest, and for what they carry, of each
 * one's own length. */
typedef struct axes_gap {
    double turn, carried;
} axes_gap;

static axes_gap gap_between(const comparer *c, size_t node, swv_mat3_d a, swv_mat3_d b, bool by_aim)
{
    const double longest = by_aim ? 1 : fmax(longest_column(&a), c->nodes[node].rest_scale);
    /* A light may roll about its beam, but a camera may not. */
    const size_t judged = !by_aim ? 3 : 1 + (size_t)is_camera(c, node);
    axes_gap gap = {0, 0};
    for (size_t i = 0; i < 3; i++) {
        const double off = swv_vec3_length_d(swv_vec3_sub_d(column(&a, i), column(&b, i)));
        if (i < judged)
            gap.turn = larger_of(gap.turn, off / longest);
        if (off > 0)
            gap.carried = larger_of(gap.carried, 2 * off / swv_vec3_length_d(column(&a, i)));
    }
    gap.carried = fmin(gap.carried, (double)FLT_MAX);
    return gap;
}

static axes_gap gap_of_axes(const comparer *c, size_t node, bool by_aim)
{
    swv_mat3_d axes[2];
    bool is_pinned = !by_aim;
    for (int side = 0; side < 2; side++) {
        axes[side] = swvi_compare_basis(c, side, node, by_aim);
        is_pinned &=
            (c->sides[side].scene->nodes.flags[compare_node_on(c, side, node)] & SWVI_PINNED) != 0;
    }
    const axes_gap gap = gap_between(c, node, axes[0], axes[1], by_aim);
    if (!is_pinned)
        return gap;
    /* Such a node keeps its own axes through a change of frame. */
    const swv_mat4_d change = swv_frame_change_to_mat4_d(&c->sides[1].change);
    const swv_mat3_d undone = swv_mat3_from_mat4_d(&change);
    const axes_gap kept = gap_between(c, node, axes[0], swv_mat3_mul_d(&axes[1], &undone), false);
    return kept.turn < gap.turn ? kept : gap;
}

static axes_gap gap_of_node(bool *aims, const comparer *c, size_t node)
{
    const bool first_aims = aimed_kind(c, 0, node) != SWV_NODE_EMPTY;
    const bool second_aims = aimed_kind(c, 1, node) != SWV_NODE_EMPTY;
    *aims = first_aims || second_aims;
    const axes_gap gap = gap_of_axes(c, node, *aims);
    if (first_aims == second_aims)
        return gap;
    /* An exporter that drops a camera may or may not turn its node. */
    const axes_gap plain = gap_of_axes(c, node, false);
    return plain.turn < gap.turn ? plain : gap;
}

static bool has_moved_on(compare_truth own, compare_truth other)
{
    return own == COMPARE_PAST_FRAME || (own == COMPARE_AFTER_JUMP && other == COMPARE_BETWEEN);
}

/* A node is held to its own tolerance, beyond what the node above it has been found to be off by.
 */
static void compare_node_pose(comparer *c, size_t node)
{
    compare_node *own = &c->nodes[node];
    const compare_drift above = own->above < 0 ? (compare_drift){0} : c->nodes[own->above].drift;
    const swv_vec3_d position = compare_position(&c->sides[0], node);
    const double link = swv_vec3_length_d(
        own->above < 0
            ? position
            : swv_vec3_sub_d(position, compare_position(&c->sides[0], (size_t)own->above)));
    const double shift =
        own->is_far ? 0
                    : swv_vec3_length_d(swv_vec3_sub_d(
                          position, compare_position(&c->sides[1], compare_node_on(c, 1, node))));
    bool aims = false;
    const axes_gap gap = gap_of_node(&aims, c, node);
    own->drift = (compare_drift){shift, gap.carried, HUGE_VAL, true};
    if (!swvi_compare_can_judge_node(c, node))
        return;

    const double size = swvi_compare_node_size(c, node);
    const double growth = longest_axis(&swv_pose_world(c->sides[0].pose)[node]) / own->rest_scale;
    const bool is_late = has_moved_on(own->truths[0], own->truths[1]) ||
                         has_moved_on(own->truths[1], own->truths[0]);
    const double lateness = is_late ? fastest_turn * c->blur : 0;
    const double tolerance =
        swvi_compare_tolerance(c, size * fmax(growth, 1), link) + lateness * (size + link);
    const double most_turn = swvi_compare_tolerance(c, size, 0) / size + above.angle + lateness;
    const bool turns = gap.turn > most_turn, shifts = shift > tolerance + drift_at(c, &above, link);
    own->drift.is_loose = above.is_loose || is_late;
    if (!above.is_loose || turns || shifts) {
        own->drift.angle = turns && compare_is_at_rest(c) ? 0 : fmin(gap.carried, 2 * most_turn);
        own->drift.most = tolerance + drift_at(c, &above, link + size);
    }
    if (turns) {
        swvi_compare_note(c, &own->pose, aims ? SWV_DIFFERENCE_AIM : SWV_DIFFERENCE_AXES,
                          fmax(gap.turn * size, shift));
        c->more_than_axes |= shifts && !c->playing_alone;
    } else if (shifts) {
        swvi_compare_note(c, &own->pose, SWV_DIFFERENCE_POSITION, shift);
    }
}

void swvi_compare_nodes(comparer *c)
{
    for (size_t i = 0; i < c->watched.count; i++)
        compare_node_pose(c, c->watched.items[i]);
}
