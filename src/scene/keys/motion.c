#include "scene/keys/motion.h"

#include <inttypes.h>

enum { BLOCK = 64, TRACKS_PER_SAMPLE = 8 };

swv_status swvi_walker_begin(swvi_walker *walker, swvi_arena *arena, const swv_scene *scene,
                             swvi_report *report)
{
    swvi_heap *heap = arena->heap;
    *walker = (swvi_walker){.scene = scene,
                            .report = report,
                            .scalings = SWVI_ARENA_NEW(arena, swvi_scaling, scene->nodes.count),
                            .next_poll = SWVI_PROGRESS_STEP,
                            .shared = {.heap = heap},
                            .frames = {.heap = heap, .item_size = sizeof(swvi_key_time)},
                            .angles = {.heap = heap, .item_size = sizeof(swv_vec3_d)},
                            .members = {.heap = heap, .item_size = sizeof(swvi_driven *)},
                            .room = {.heap = heap, .item_size = 1},
                            .transforms = {.heap = heap, .item_size = sizeof(swv_trs_d)}};
    if (!walker->scalings)
        return SWV_ERR_MEMORY;
    return swvi_reach_init(&walker->reach, arena, scene, SWVI_ALL_DEFORMERS);
}

void swvi_walker_release(swvi_walker *walker)
{
    swvi_arena_release(&walker->shared);
    swvi_array_release(&walker->frames);
    swvi_array_release(&walker->angles);
    swvi_array_release(&walker->members);
    swvi_array_release(&walker->room);
    swvi_array_release(&walker->transforms);
}

/* What one frame of a node or channel counts for against the limit. */
static uint64_t cost_of(const swvi_driven *driven)
{
    return 1 + (driven ? driven->track_count / TRACKS_PER_SAMPLE : 0);
}

static size_t affordable_frames(const swvi_walker *walker, uint64_t cost)
{
    const uint64_t limit = walker->scene->animations.max_samples;
    const uint64_t frames = walker->samples < limit ? (limit - walker->samples) / cost : 0;
    return frames < SIZE_MAX / 1024 ? (size_t)frames : SIZE_MAX / 1024;
}

swv_status swvi_walker_spend(swvi_walker *walker, uint64_t samples)
{
    walker->samples += samples;
    if (walker->samples > walker->scene->animations.max_samples)
        return SWV_ERR_LIMIT;
    if (walker->samples < walker->next_poll)
        return SWV_OK;
    walker->next_poll = walker->samples + SWVI_PROGRESS_STEP;
    walker->progress.next_report = 0;
    return swvi_progress_add(&walker->progress, 0, walker->report);
}

swv_status swvi_walker_blame(const swvi_walker *walker, swv_status status, const char *what,
                             const char *name)
{
    if (status == SWV_OK || status == SWV_ERR_MEMORY || status == SWV_ERR_CANCELLED)
        return status;
    if (status == SWV_ERR_LIMIT)
        return swvi_fail(
            walker->report, status, NULL,
            "%s \"%.*s\": baking its motion needs more than the sample limit of %" PRIu64, what,
            SWVI_SHOW_STRING(name), walker->scene->animations.max_samples);
    return swvi_fail(walker->report, SWV_ERR_NOT_FINITE, NULL,
                     "%s \"%.*s\": its motion overflows and is not finite", what,
                     SWVI_SHOW_STRING(name));
}

static swv_status find_frames(swvi_walker *walker, const swvi_clip *clip, swvi_frame_query query)
{
    query.animation = clip->animation;
    query.span = clip->span;
    SWVI_TRY(swvi_find_frames(&walker->frames, &query));
    size_t cost = 0;
    SWVI_TRY(swvi_add_turn_frames(&cost, &walker->frames, &walker->angles, &query));
    SWVI_TRY(swvi_walker_spend(walker, cost));
    return clip->grid_rate > 0 ? swvi_add_grid_frames(&walker->frames, clip->grid_rate, &query)
                               : SWV_OK;
}

static swv_status make_line(swvi_timeline *out, swvi_walker *walker, const swvi_clip *clip)
{
    if (!swvi_array_reserve(&walker->room, swvi_timeline_size(&walker->frames)))
        return SWV_ERR_MEMORY;
    *out = swvi_timeline_make(walker->room.items, &walker->frames, clip);
    return SWV_OK;
}

/* With no `driven`, it has the start alone. */
static swv_status own_line(swvi_timeline *out, swvi_walker *walker, const swvi_clip *clip,
                           const swvi_driven *driven)
{
    swvi_array *frames = &walker->frames;
    frames->count = 0;
    if (driven) {
        const size_t most = affordable_frames(walker, cost_of(driven));
        SWVI_TRY(find_frames(
            walker, clip, (swvi_frame_query){.members = &driven, .member_count = 1, .most = most}));
    } else {
        SWVI_TRY(swvi_key_times_add(frames, clip->span.start, 0));
        ((swvi_key_time *)frames->items)->on_grid = true;
    }
    return make_line(out, walker, clip);
}

swv_status swvi_walker_add_member(swvi_walker *walker, const swvi_driven *driven)
{
    const swvi_driven **member = (const swvi_driven **)swvi_array_push(&walker->members);
    if (member)
        *member = driven;
    return member ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status find_mixed_frames(swvi_walker *walker, const swvi_clip *clip, uint64_t cost)
{
    return find_frames(walker, clip,
                       (swvi_frame_query){.members = (const swvi_driven **)walker->members.items,
                                          .member_count = walker->members.count,
                                          .is_mixed = true,
                                          .most = affordable_frames(walker, cost)});
}

swv_status swvi_walker_mixed_line(swvi_timeline *out, swvi_walker *walker, const swvi_clip *clip,
                                  uint64_t cost)
{
    SWVI_TRY(find_mixed_frames(walker, clip, cost));
    SWVI_TRY(swvi_walker_spend(walker, walker->frames.count * cost));
    return make_line(out, walker, clip);
}

swv_status swvi_walker_weight_line(swvi_timeline *out, swvi_walker *walker, const swvi_clip *clip,
                                   const swvi_driven *driven)
{
    SWVI_TRY(own_line(out, walker, clip, driven));
    return swvi_walker_spend(walker, out->count * (cost_of(driven) + driven->followers));
}

static swv_status share_line(swvi_walker *walker, const swvi_clip *clip, int32_t leader)
{
    swvi_scaling *scalings = walker->scalings;
    uint64_t cost = cost_of(NULL);
    walker->members.count = 0;
    for (int32_t i = leader; i >= 0; i = scalings[i].next) {
        cost += cost_of(scalings[i].driven);
        if (scalings[i].driven)
            SWVI_TRY(swvi_walker_add_member(walker, scalings[i].driven));
    }
    SWVI_TRY(find_mixed_frames(walker, clip, cost));
    for (int32_t i = leader; i >= 0; i = scalings[i].next)
        if (scalings[i].undone && scalings[i].varies && scalings[i].driven)
            swvi_hold_collapses(&walker->frames, clip->animation, &scalings[i]);
    swvi_timeline *line = SWVI_ARENA_NEW(&walker->shared, swvi_timeline, 1);
    void *room = SWVI_ARENA_NEW(&walker->shared, char, swvi_timeline_size(&walker->frames));
    if (!line || !room)
        return SWV_ERR_MEMORY;
    *line = swvi_timeline_make(room, &walker->frames, clip);
    scalings[leader].line = line;
    return SWV_OK;
}

static bool is_same(swv_vec3_d a, swv_vec3_d b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Whether a rotation is all that changes, and leaves the node's origin in its place. */
static bool only_turns(const swv_animation *animation, const swvi_driven *driven)
{
    const swv_pivot_chain_d *chain = swvi_node_chain(&animation->scene->nodes, driven->target);
    const swv_vec3_d zero = {0, 0, 0};
    bool turns = driven->plain_track_count == 0 && is_same(chain->rotation_pivot, zero) &&
                 is_same(chain->scaling_offset, zero) && is_same(chain->scaling_pivot, zero);
    for (size_t i = 0; turns && i < driven->track_count; i++) {
        const swv_term term = driven->tracks[i].term;
        turns =
            swvi_is_angle(term) || ((term == SWV_TERM_TRANSLATION || term == SWV_TERM_SCALING) &&
                                    swvi_track_is_still(animation, &driven->tracks[i]));
    }
    return turns;
}

static bool is_wanted(const swvi_motion *motion, const swv_animation *animation,
                      swvi_walk_depth depth)
{
    const swvi_scaling *own = motion->own;
    const bool may_shear = own->mode != SWV_INHERIT_PLAIN && !motion->parent->is_even;
    return animation && own->driven &&
           (depth == SWVI_WALK_ALL || may_shear || swvi_sets_geometry(own->driven) ||
            (depth == SWVI_WALK_EXTENTS && !only_turns(animation, own->driven)));
}

/* Whether any departs from the stored one. */
static bool collapse_geometry(swv_trs_d *out, swvi_node_terms *terms, size_t count,
                              const swv_geometric_transform_d *stored)
{
    bool departs = false;
    for (size_t i = 0; i < count; i++) {
        const swv_geometric_transform_d *g = &terms[i].geometric;
        departs |= !is_same(g->translation, stored->translation) ||
                   !is_same(g->rotation_deg, stored->rotation_deg) ||
                   !is_same(g->scaling, stored->scaling);
        terms[i].chain = swvi_geometric_chain(g);
    }
    swv_pivot_chain_to_trs_n_d(out, sizeof *out, &terms->chain, sizeof *terms, count);
    return departs;
}

static swv_status sample_curves(swvi_motion *motion, swvi_walker *walker,
                                const swv_animation *animation)
{
    const swvi_driven *driven = motion->own->driven;
    const swvi_timeline *line = motion->line;
    swv_trs_d *geometry = swvi_sets_geometry(driven) ? motion->local + line->count : NULL;
    for (size_t first = 0; first < line->count; first += BLOCK) {
        const size_t count = line->count - first < BLOCK ? line->count - first : BLOCK;
        swvi_node_terms terms[BLOCK];
        SWVI_TRY(swvi_walker_spend(walker, line->count > 1 ? count * cost_of(driven) : 0));
        swvi_driven_node_at_n(terms, driven, animation, line->times + first, count);
        swv_pivot_chain_to_trs_n_d(motion->local + first, sizeof *motion->local, &terms->chain,
                                   sizeof *terms, count);
        if (geometry && collapse_geometry(geometry + first, terms, count,
                                          swvi_node_geometric(&walker->scene->nodes, motion->node)))
            motion->geometry = geometry;
    }
    return SWV_OK;
}

static swv_status sample(swvi_motion *motion, swvi_walker *walker, const swv_animation *animation)
{
    const swvi_driven *driven = motion->own->driven;
    const size_t count = motion->line->count;
    if (!swvi_array_reserve(&walker->transforms, swvi_sets_geometry(driven) ? 2 * count : count))
        return SWV_ERR_MEMORY;
    motion->local = walker->transforms.items;
    const bool has_curves = driven && driven->track_count > 0;
    SWVI_TRY(has_curves ? sample_curves(motion, walker, animation)
                        : swvi_walker_spend(walker, count > 1 ? count : 0));
    if (!has_curves || walker->scene->nodes.forms[motion->node] != SWV_NODE_FORM_CHAIN) {
        const swv_trs_d stored = swvi_node_local_at(walker->scene, motion->node, (swvi_moment){0});
        for (size_t i = 0; i < count; i++)
            motion->local[i] = stored;
    }
    for (size_t i = 0; driven && driven->plain_track_count > 0 && i < count; i++)
        swvi_apply_plain_tracks(&motion->local[i], driven, motion->line->times[i]);
    return SWV_OK;
}

typedef struct walk {
    swvi_walker *walker;
    const swvi_clip *clip;
    swvi_walk_depth depth;
    swvi_motion_visitor *visit;
    void *user;
} walk;

static swv_status visit_node(const walk *w, uint32_t node)
{
    swvi_walker *walker = w->walker;
    const swv_animation *animation = w->clip->animation;
    const int32_t parent = walker->scene->nodes.parents[node];
    swvi_scaling *own = &walker->scalings[node];
    swvi_timeline line;
    swvi_motion motion = {.node = node,
                          .line = &line,
                          .own = own,
                          .parent = parent < 0 ? own : &walker->scalings[parent]};
    if (own->leader == (int32_t)node)
        SWVI_TRY(share_line(walker, w->clip, own->leader));
    if (own->leader >= 0)
        motion.line = walker->scalings[own->leader].line;
    else
        SWVI_TRY(own_line(&line, walker, w->clip,
                          is_wanted(&motion, animation, w->depth) ? own->driven : NULL));
    SWVI_TRY(sample(&motion, walker, animation));
    if (own->undone)
        SWVI_TRY(swvi_keep_scales(own, &walker->shared, &motion));
    return w->visit(w->user, &motion);
}

swv_status swvi_walk(swvi_walker *walker, const swvi_clip *clip, swvi_walk_depth depth,
                     swvi_motion_visitor *visit, void *user)
{
    swvi_arena_release(&walker->shared);
    if (clip->animation)
        (void)swvi_reach_find(&walker->reach, clip->animation, SIZE_MAX);
    else
        swvi_reach_everything(&walker->reach);
    swvi_plan_scalings(walker, clip->animation);
    const walk w = {walker, clip, depth, visit, user};
    for (size_t i = 0; i < walker->reach.nodes.count; i++) {
        const uint32_t node = walker->reach.nodes.items[i];
        SWVI_TRY(swvi_walker_blame(walker, visit_node(&w, node), "node",
                                   walker->scene->nodes.names[node]));
    }
    return SWV_OK;
}
