#include <swivel/pose.h>

#include <math.h>
#include <stdint.h>
#include <string.h>

#include <swivel/mat3.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/pose/excerpt.h"
#include "scene/pose/within.h"
#include "scene/scene.h"
#include "support/options.h"

/* The arrays start on a cache line, so that no matrix straddles a third one. */
enum { ALIGNMENT = 64 };

struct swv_pose {
    const swv_scene *scene;
    void *allocation; /* NULL in the caller's buffer */
    bool evaluated;
    swv_frame frame;
    swv_mat4_d *world, *geometry_world;
    swv_trs_d *local;
    swv_inherit_state_d *inherit_state;
    double *blend_weights;
    bool *visible;
};

static char *align(char *address)
{
    return address + (ALIGNMENT - (uintptr_t)address % ALIGNMENT) % ALIGNMENT;
}

size_t swv_pose_size(const swv_scene *scene)
{
    const size_t fixed =
        sizeof(swv_pose) + (size_t)2 * ALIGNMENT + scene->blend_channels.count * sizeof(double);
    const size_t each =
        2 * sizeof(swv_mat4_d) + sizeof(swv_trs_d) + sizeof(swv_inherit_state_d) + sizeof(bool);
    const size_t count = scene->nodes.count;
    return count > (SIZE_MAX - fixed) / each ? SIZE_MAX : fixed + count * each;
}

static swv_pose *lay_out(void *buffer, const swv_scene *scene)
{
    const size_t count = scene->nodes.count;
    swv_pose *pose = (swv_pose *)align(buffer);
    *pose = (swv_pose){
        .scene = scene, .frame = scene->frame, .world = (swv_mat4_d *)align((char *)(pose + 1))};
    pose->geometry_world = pose->world + count;
    pose->local = (swv_trs_d *)(pose->geometry_world + count);
    pose->inherit_state = (swv_inherit_state_d *)(pose->local + count);
    pose->blend_weights = (double *)(pose->inherit_state + count);
    pose->visible = (bool *)(pose->blend_weights + scene->blend_channels.count);
    return pose;
}

swv_status swv_pose_init(swv_pose **out, void *buffer, size_t size, const swv_scene *scene)
{
    if (!out || !buffer || !scene)
        return SWV_ERR_ARGUMENT;
    if (size < swv_pose_size(scene))
        return SWV_ERR_CAPACITY;
    *out = lay_out(buffer, scene);
    return SWV_OK;
}

swv_status swvi_pose_within(swv_pose **out, swvi_arena *arena, const swv_scene *scene)
{
    void *buffer = SWVI_ARENA_NEW(arena, char, swv_pose_size(scene));
    if (!buffer)
        return SWV_ERR_MEMORY;
    *out = lay_out(buffer, scene);
    return SWV_OK;
}

/* The scene's own heap keeps a count, which threads could not share. */
static swvi_heap pose_heap(const swv_scene *scene)
{
    return swvi_heap_make(scene->heap.allocator, UINT64_MAX);
}

swv_status swv_pose_create(swv_pose **out, const swv_scene *scene)
{
    if (!out || !scene)
        return SWV_ERR_ARGUMENT;
    swvi_heap heap = pose_heap(scene);
    void *allocation = swvi_heap_allocate(&heap, swv_pose_size(scene));
    if (!allocation)
        return SWV_ERR_MEMORY;
    *out = lay_out(allocation, scene);
    (*out)->allocation = allocation;
    return SWV_OK;
}

void swv_pose_free(swv_pose *pose)
{
    if (!pose || !pose->allocation)
        return;
    swvi_heap heap = pose_heap(pose->scene);
    swvi_heap_release(&heap, pose->allocation, swv_pose_size(pose->scene));
}

/* Fills local, and geometry_world with the geometric transform alone, for a run of nodes. */
static void collapse_stored(swv_pose *pose, size_t first, size_t count)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    swv_pivot_chain_to_trs_n_d(pose->local + first, sizeof *pose->local, nodes->chains + first,
                               sizeof *nodes->chains, count);
    swv_geometric_transform_to_mat4_n_d(pose->geometry_world + first, sizeof(swv_mat4_d),
                                        nodes->geometric + first, sizeof *nodes->geometric, count);
}

/* The same for driven nodes with consecutive numbers, as many as make one batch. Returns how many.
 */
static size_t collapse_driven(swv_pose *pose, const swvi_driven *driven, size_t most,
                              swvi_moment moment)
{
    enum { BATCH = 16 };
    swvi_node_terms terms[BATCH];
    const size_t first = driven->target;
    size_t count = 0;
    for (; count < most && count < BATCH && driven[count].target == first + count; count++)
        terms[count] = swvi_driven_node_at(&driven[count], SWVI_ALL_TERMS, moment);
    swv_pivot_chain_to_trs_n_d(pose->local + first, sizeof *pose->local, &terms->chain,
                               sizeof *terms, count);
    swv_geometric_transform_to_mat4_n_d(pose->geometry_world + first, sizeof(swv_mat4_d),
                                        &terms->geometric, sizeof *terms, count);
    return count;
}

static void collapse_chains(swv_pose *pose, swvi_moment moment)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    const size_t driven_count = moment.animation ? moment.animation->node_count : 0;
    size_t done = 0;
    for (size_t i = 0; i < driven_count;) {
        const swvi_driven *driven = &moment.animation->nodes[i];
        collapse_stored(pose, done, driven->target - done);
        const size_t count = collapse_driven(pose, driven, driven_count - i, moment);
        done = driven->target + count;
        i += count;
    }
    if (done < nodes->count)
        collapse_stored(pose, done, nodes->count - done);
}

/* Fills local, and geometry_world with any geometric transforms. Chains come with those. */
static void find_locals(swv_pose *pose, swvi_moment moment)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    if (nodes->chains)
        collapse_chains(pose, moment);
    else if (nodes->geometric)
        swv_geometric_transform_to_mat4_n_d(pose->geometry_world, sizeof(swv_mat4_d),
                                            nodes->geometric, sizeof *nodes->geometric,
                                            nodes->count);
    for (size_t i = 0; nodes->trs && i < nodes->count; i++)
        if (nodes->forms[i] != SWV_NODE_FORM_CHAIN)
            pose->local[i] = nodes->trs[i];
    const swv_animation *animation = moment.animation;
    for (size_t i = 0; animation && animation->plain_track_count > 0 && i < animation->node_count;
         i++)
        swvi_apply_plain_tracks(&pose->local[animation->nodes[i].target], &animation->nodes[i],
                                moment.time);
}

/* Products of matrices, as a stored one may shear. */
static swv_status place_plain_nodes(swv_pose *pose, swvi_moment moment)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    swv_trs_to_mat4_n_d(pose->world, sizeof *pose->world, pose->local, sizeof *pose->local,
                        nodes->count);
    for (size_t i = 0; nodes->matrices && i < nodes->count; i++)
        if (swvi_matrix_in_force(pose->scene, i, moment))
            pose->world[i] = *nodes->matrices[i];
    return swv_hierarchy_world_from_mat4_d(pose->world, pose->world, nodes->parents, nodes->count);
}

static swv_status inherit_between(swv_pose *pose, size_t first, size_t end)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    return swv_hierarchy_world_inherit_range_d(pose->world, pose->inherit_state, pose->local,
                                               nodes->parents, nodes->inherit_modes, first,
                                               end - first);
}

/* A node with a matrix is a plain child, and has no scale for its own children to undo. */
static swv_status place_inheriting_nodes(swv_pose *pose, swvi_moment moment)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    size_t done = 0;
    for (size_t i = 0; nodes->matrices && i < nodes->count; i++) {
        const swv_mat4_d *matrix = swvi_matrix_in_force(pose->scene, i, moment);
        if (!matrix)
            continue;
        SWVI_TRY(inherit_between(pose, done, i));
        const int32_t parent = nodes->parents[i];
        pose->world[i] = parent < 0 ? *matrix : swv_mat4_mul_d(&pose->world[parent], matrix);
        pose->inherit_state[i] =
            (swv_inherit_state_d){swv_mat3_from_mat4_d(&pose->world[i]), {1, 1, 1}, {1, 1, 1}};
        done = i + 1;
    }
    return inherit_between(pose, done, nodes->count);
}

static swv_status place_nodes(swv_pose *pose, swvi_moment moment)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    const size_t stride = sizeof(swv_mat4_d);
    find_locals(pose, moment);
    SWVI_TRY(nodes->inherit_modes ? place_inheriting_nodes(pose, moment)
                                  : place_plain_nodes(pose, moment));
    const swv_vec3_d offset = pose->scene->offset;
    for (size_t i = 0; vec3_largest_magnitude(offset) > 0 && i < nodes->count; i++)
        pose->world[i] = with_translation(
            pose->world[i], swv_vec3_add_d(swv_mat4_translation_d(&pose->world[i]), offset));
    if (nodes->geometric)
        swv_mat4_mul_n_d(pose->geometry_world, stride, pose->world, stride, pose->geometry_world,
                         stride, nodes->count);
    else
        memcpy(pose->geometry_world, pose->world, nodes->count * stride);
    return SWV_OK;
}

static void find_visible(swv_pose *pose, swvi_moment moment)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    for (size_t i = 0; i < nodes->count; i++)
        pose->visible[i] = !(nodes->flags[i] & SWVI_HIDDEN);
    for (size_t i = 0; moment.animation && i < moment.animation->other_track_count; i++) {
        const swvi_other_track *track = &moment.animation->other_tracks[i];
        double value = 0;
        if (!track->is_visibility)
            continue;
        swv_sampler_evaluate_d(&value, &track->keys.sampler, moment.time);
        pose->visible[track->keys.target] = value != 0;
    }
    for (size_t i = 0; i < nodes->count; i++) {
        const int32_t parent = nodes->parents[i];
        const bool is_top = parent < 0 || (nodes->flags[parent] & SWVI_OUTSIDE);
        pose->visible[i] &= !(nodes->flags[i] & SWVI_OUTSIDE) && (is_top || pose->visible[parent]);
    }
    for (size_t i = 0; i < nodes->count; i++)
        pose->visible[i] &= !(nodes->flags[i] & SWVI_HIDDEN_ALONE);
}

static swv_status weigh_channels(swv_pose *pose, swvi_moment moment, swvi_report *report)
{
    const swvi_blend_channels *channels = &pose->scene->blend_channels;
    for (size_t i = 0; i < channels->count; i++) {
        pose->blend_weights[i] = swvi_blend_weight_at(pose->scene, i, moment);
        if (!isfinite(pose->blend_weights[i]))
            return swvi_fail(report, SWV_ERR_NOT_FINITE, NULL,
                             "blend channel \"%.*s\": its weight overflows and is not finite",
                             SWVI_SHOW_STRING(channels->names[i]));
    }
    return SWV_OK;
}

static swv_status choose_moment(swvi_moment *out, const swv_scene *scene,
                                const swv_pose_options *options, swvi_report *report)
{
    if (!options || !options->animation)
        return SWV_OK;
    if (options->animation->scene != scene)
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "the animation is another scene's");
    if (!isfinite(options->time))
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "the time is not finite");
    *out = (swvi_moment){options->animation, options->time, SWV_CURVE_AT};
    return SWV_OK;
}

/* The results are reframed, not the chains, so that other axes add no rounding. */
static void reframe(swv_pose *pose, const swv_frame_change *change)
{
    const size_t count = pose->scene->nodes.count, stride = sizeof(swv_mat4_d);
    swv_reframe_trs_n_d(pose->local, sizeof *pose->local, pose->local, sizeof *pose->local, count,
                        change);
    swv_reframe_mat4_n_d(pose->world, stride, pose->world, stride, count, change);
    swv_reframe_mat4_n_d(pose->geometry_world, stride, pose->geometry_world, stride, count, change);
}

static bool is_same_frame(swv_frame a, swv_frame b)
{
    return a.right == b.right && a.up == b.up && a.front == b.front &&
           a.unit_meters == b.unit_meters;
}

static swv_status check_finite(const swv_pose *pose, swvi_report *report)
{
    const swvi_nodes *nodes = &pose->scene->nodes;
    for (size_t i = 0; i < nodes->count; i++) {
        const bool placed =
            mat4_is_finite(&pose->world[i]) && mat4_is_finite(&pose->geometry_world[i]);
        if (!placed || !trs_is_finite(&pose->local[i]))
            return swvi_fail(report, SWV_ERR_NOT_FINITE, NULL,
                             "node \"%.*s\": its %s overflows and is not finite",
                             SWVI_SHOW_STRING(nodes->names[i]),
                             placed ? "local transform" : "world matrix");
    }
    return SWV_OK;
}

static const char *frame_fault(swv_status status)
{
    switch (status) {
    case SWV_ERR_DEGENERATE:
        return "it repeats an axis";
    case SWV_ERR_NOT_FINITE:
        return "its unit is too far from the scene's";
    default:
        return "it needs three signed axes and a positive unit";
    }
}

swv_status swv_pose_evaluate_with(swv_pose *pose, const swv_pose_options *options, swv_error *error)
{
    swvi_report report = {.error = error};
    if (!pose)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "the pose is NULL");
    pose->evaluated = false;
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&report, swv_pose_options, options));

    const swv_frame own = pose->scene->frame;
    const swv_frame frame = options ? swv_frame_or(options->frame, own) : own;
    swv_frame_change change;
    swv_status status = swv_frame_change_between(&change, own, frame);
    if (status != SWV_OK)
        return swvi_fail(&report, status, NULL, "cannot change to that frame: %s",
                         frame_fault(status));

    swvi_moment moment = {0};
    SWVI_TRY(choose_moment(&moment, pose->scene, options, &report));
    SWVI_TRY(weigh_channels(pose, moment, &report));
    find_visible(pose, moment);
    status = place_nodes(pose, moment);
    if (status != SWV_OK)
        return swvi_fail(&report, status, NULL, "%s", swv_status_text(status));
    if (!is_same_frame(frame, own))
        reframe(pose, &change);
    SWVI_TRY(check_finite(pose, &report));
    pose->frame = frame;
    pose->evaluated = true;
    return SWV_OK;
}

swv_status swv_pose_evaluate(swv_pose *pose, swv_error *error)
{
    return swv_pose_evaluate_with(pose, NULL, error);
}

void swvi_pose_scatter(swv_pose *whole, const swv_pose *part, swvi_indices nodes,
                       swvi_indices channels)
{
    for (size_t i = 0; i < nodes.count; i++) {
        whole->local[nodes.items[i]] = part->local[i];
        whole->world[nodes.items[i]] = part->world[i];
        whole->geometry_world[nodes.items[i]] = part->geometry_world[i];
    }
    for (size_t i = 0; i < channels.count; i++)
        whole->blend_weights[channels.items[i]] = part->blend_weights[i];
}

swv_frame swv_pose_frame(const swv_pose *pose)
{
    return pose->frame;
}

const swv_trs_d *swv_pose_local(const swv_pose *pose)
{
    return pose->evaluated ? pose->local : NULL;
}

const swv_mat4_d *swv_pose_world(const swv_pose *pose)
{
    return pose->evaluated ? pose->world : NULL;
}

const swv_mat4_d *swv_pose_geometry_world(const swv_pose *pose)
{
    return pose->evaluated ? pose->geometry_world : NULL;
}

const double *swv_pose_blend_weights(const swv_pose *pose)
{
    return pose->evaluated ? pose->blend_weights : NULL;
}

const bool *swv_pose_visible(const swv_pose *pose)
{
    return pose->evaluated ? pose->visible : NULL;
}
