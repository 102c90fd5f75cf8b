/* When each side of an animation is true: at its frames, and where it goes straight between them.
 */
#include <float.h>
#include <math.h>

#include "scene/compare/state.h"

enum { MOST_FRAMES = 8000000 };

typedef struct compare_cursor {
    const swvi_key_time *frames;
    size_t count;  /* 0 if there are too many to list */
    size_t next;   /* the first that is not before the last time asked about */
    size_t probed; /* the frame that ends the gap that `bends` is about */
    bool bends;
} compare_cursor;

typedef struct finder {
    comparer *c;
    compare_side *side;
    swvi_array frames;
    size_t left; /* frames that may still be listed */
} finder;

/* A jump that is written as two keys. */
static void mark_close_frames(swvi_array *frames, bool are_floats)
{
    swvi_key_time *keys = frames->items;
    for (size_t i = 1; i < frames->count; i++) {
        const double gap = keys[i].time - keys[i - 1].time;
        if (gap < SWVI_SAME_TIME || (are_floats && gap <= 2 * (double)FLT_EPSILON * keys[i].time)) {
            keys[i - 1].jumps |= SWVI_JUMPS_AFTER;
            keys[i].jumps |= SWVI_JUMPS_BEFORE;
        }
    }
}

/* Leaves the list empty if it would cost too much. */
static swv_status list_frames(finder *f, const swv_animation *animation, const swvi_driven *driven)
{
    const swvi_frame_query query = {
        animation, {animation->start, animation->end, 0}, &driven, 1, false, f->left};
    const swv_status status = swvi_afford_keys(&f->side->keys_left, animation, driven)
                                  ? swvi_find_frames(&f->frames, &query)
                                  : SWV_ERR_LIMIT;
    if (status == SWV_ERR_LIMIT) {
        f->c->result->thinned = true;
        f->frames.count = 0;
        f->left /= 2;
        return SWV_OK;
    }
    f->left -= f->frames.count < f->left ? f->frames.count : f->left;
    mark_close_frames(&f->frames, swvi_is_gltf(animation->scene));
    return status;
}

static bool has_frames(const compare_cursor *cursor, const swvi_array *frames)
{
    const swvi_key_time *keys = frames->items;
    for (size_t i = 0; cursor->count == frames->count && i < frames->count; i++)
        if (cursor->frames[i].time != keys[i].time || cursor->frames[i].jumps != keys[i].jumps)
            return false;
    return cursor->count == frames->count;
}

static swv_status keep_frames(compare_cursor *cursor, swvi_array *all, const finder *f,
                              double offset, swvi_arena *arena)
{
    const swvi_key_time *found = f->frames.items;
    swvi_key_time *kept = SWVI_ARENA_NEW(arena, swvi_key_time, f->frames.count);
    *cursor = (compare_cursor){.frames = kept, .count = f->frames.count};
    for (size_t i = 0; kept && i < f->frames.count; i++) {
        swvi_key_time *shared = swvi_array_push(all);
        if (!shared)
            return SWV_ERR_MEMORY;
        kept[i] = found[i];
        *shared =
            (swvi_key_time){found[i].time - offset, found[i].jumps, !swvi_is_gltf(f->side->scene)};
    }
    return kept ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status find_all(finder *f, swvi_array *all, const swv_animation *animation,
                           double offset, swvi_arena *arena)
{
    compare_cursor *cursors = f->side->cursors =
        SWVI_ARENA_NEW(arena, compare_cursor, swvi_driven_count(animation));
    if (!cursors)
        return SWV_ERR_MEMORY;
    for (size_t i = 0, merged = 0; i < swvi_driven_count(animation); i++) {
        SWVI_TRY(list_frames(f, animation, swvi_driven_at(animation, i)));
        if (i > 0 && has_frames(&cursors[i - 1], &f->frames))
            cursors[i] = cursors[i - 1];
        else
            SWVI_TRY(keep_frames(&cursors[i], all, f, offset, arena));
        if (all->count > 2 * merged) {
            SWVI_TRY(swvi_key_times_merge(all));
            merged = all->count;
        }
    }
    return swvi_key_times_merge(all);
}

swv_status swvi_compare_find_frames(swvi_array *all, comparer *c, int side, double offset,
                                    swvi_arena *arena)
{
    const swv_animation *animation = c->moment.animations[side];
    finder f = {c, &c->sides[side],
                .frames = {.heap = arena->heap, .item_size = sizeof(swvi_key_time)},
                .left = MOST_FRAMES + (size_t)c->sides[side].scene->animations.key_count};
    const swv_status status = animation ? find_all(&f, all, animation, offset, arena) : SWV_OK;
    swvi_array_release(&f.frames);
    return status;
}

static compare_truth least_true(compare_truth a, compare_truth b)
{
    return a > b ? a : b;
}

/* COMPARE_STRAIGHT if the frame is too far away to tell. The way to a jump is part of the gap. */
static compare_truth truth_near(const swvi_key_time *frame, double time, double blur)
{
    const double distance = fabs(time - frame->time) / blur;
    if (!frame->jumps)
        return distance <= COMPARE_NEAR ? COMPARE_AT_FRAME : COMPARE_STRAIGHT;
    if (distance < COMPARE_BESIDE - 1)
        return COMPARE_IN_JUMP;
    return distance <= 3 * COMPARE_BESIDE && time > frame->time ? COMPARE_AFTER_JUMP
                                                                : COMPARE_STRAIGHT;
}

/* Whether it goes on moving after the jump that it has just made. */
static bool moves_on(const compare_cursor *cursor, const swv_animation *animation,
                     const swvi_driven *driven)
{
    const swvi_frame_query query = {
        .animation = animation, .members = &driven, .member_count = 1, .is_mixed = true};
    return cursor->next > 0 && cursor->next < cursor->count &&
           swvi_bends_between(&query, cursor->frames[cursor->next - 1].time,
                              cursor->frames[cursor->next].time);
}

static compare_truth truth_in_gap(compare_cursor *cursor, const swv_animation *animation,
                                  const swvi_driven *driven)
{
    if (cursor->next == 0 || cursor->next == cursor->count)
        return COMPARE_STRAIGHT;
    const double from = cursor->frames[cursor->next - 1].time,
                 to = cursor->frames[cursor->next].time;
    if (cursor->probed != cursor->next) {
        const swvi_frame_query query = {
            .animation = animation, .members = &driven, .member_count = 1};
        /* Converters may take another way than FBX from one frame to the next, or hold and jump. */
        const bool is_free = !swvi_is_gltf(animation->scene) || cursor->frames[cursor->next].jumps;
        cursor->bends =
            (is_free && to - from <= SWVI_DENSE_GAP) || swvi_bends_between(&query, from, to);
        cursor->probed = cursor->next;
    }
    return cursor->bends ? COMPARE_BETWEEN : COMPARE_STRAIGHT;
}

static bool is_node_of(const swv_animation *animation, const swvi_driven *driven)
{
    return driven == swvi_animation_find_node(animation, driven->target);
}

compare_truth swvi_compare_truth(const comparer *c, int side, const swvi_driven *driven)
{
    if (!driven)
        return COMPARE_STRAIGHT;
    const swv_animation *animation = c->moment.animations[side];
    const size_t index = is_node_of(animation, driven)
                             ? (size_t)(driven - animation->nodes)
                             : animation->node_count + (size_t)(driven - animation->blend_channels);
    compare_cursor *cursor = &c->sides[side].cursors[index];
    const double time = c->moment.times[side];
    while (cursor->next < cursor->count && cursor->frames[cursor->next].time < time)
        cursor->next++;
    compare_truth truth = cursor->count == 0 ? COMPARE_AT_FRAME : COMPARE_STRAIGHT;
    if (cursor->next > 0)
        truth = truth_near(&cursor->frames[cursor->next - 1], time, c->blur);
    if (cursor->next < cursor->count)
        truth = least_true(truth, truth_near(&cursor->frames[cursor->next], time, c->blur));
    if (truth == COMPARE_AFTER_JUMP && moves_on(cursor, animation, driven))
        return COMPARE_PAST_FRAME;
    return truth != COMPARE_STRAIGHT ? truth : truth_in_gap(cursor, animation, driven);
}

/* Of the node together with the helpers around it. */
static compare_truth truth_of_node(bool *is_driven, const comparer *c, int side, size_t node)
{
    const compare_side *own = &c->sides[side];
    compare_truth truth = COMPARE_STRAIGHT;
    *is_driven = false;
    int32_t part = (int32_t)own->holders[node];
    do {
        const swvi_driven *driven =
            swvi_animation_find_node(c->moment.animations[side], (size_t)part);
        truth = least_true(truth, swvi_compare_truth(c, side, driven));
        *is_driven |= driven != NULL;
        part = own->scene->nodes.parents[part];
    } while (part >= 0 && (part == (int32_t)node || own->is_incidental[part]));
    return truth;
}

bool swvi_compare_can_judge_node(const comparer *c, size_t node)
{
    compare_node *own = &c->nodes[node];
    bool is_driven[2];
    for (int side = 0; side < 2; side++)
        own->truths[side] =
            truth_of_node(&is_driven[side], c, side, compare_node_on(c, side, node));
    bool is_viewport = false;
    for (int side = 0; side < 2; side++) {
        const swvi_nodes *nodes = &c->sides[side].scene->nodes;
        const size_t index = compare_node_on(c, side, node);
        is_viewport |= nodes->roles[index] == SWVI_ROLE_VIEWPORT;
        /* What undoes its parent's scale has its parent's frames, and goes straight nowhere. */
        if (own->above < 0 || swvi_node_inherit_mode(nodes, index) == SWV_INHERIT_PLAIN ||
            own->truths[side] != COMPARE_STRAIGHT || !(is_driven[0] || is_driven[1]))
            continue;
        const compare_truth above = c->nodes[own->above].truths[side];
        own->truths[side] = !is_driven[side] && compare_is_frame(above) ? above : COMPARE_BETWEEN;
    }
    return !is_viewport && compare_can_judge(own->truths[0], own->truths[1]);
}
