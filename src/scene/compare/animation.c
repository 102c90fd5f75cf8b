/* Playing two animations side by side, at the frames of both. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "scene/compare/state.h"
#include "support/sort.h"

enum {
    /* These are shared by all the animations. */
    NODE_BUDGET = 16000000,  /* nodes posed */
    NODES_PER_KEY = 64,      /* and so many more for each key that the files store */
    POINT_BUDGET = 60000000, /* points and corners posed */
    ITEMS_PER_NODE = 32,     /* the points that take as long to pose and compare */
    FEWEST_TIMES = 4,
    PROGRESS_PER_ANIMATION = 1 << 24
};

/* Times are on the first side's clock, or that of the only animation. */
typedef struct playback {
    const swv_animation *animations[2];
    double offset; /* to the second side's clock */
    bool has_floats;
    swvi_array frames, times;
    swvi_arena arena;
} playback;

/* Engines play a take from its start, and glTF from 0 unless it has keys before that. */
static double origin_of(const swv_animation *animation)
{
    return animation->plays_from_zero ? fmin(animation->start, 0) : animation->start;
}

static void set_clocks(playback *p)
{
    const swv_animation *a = p->animations[0], *b = p->animations[1];
    p->has_floats = (a && swvi_is_gltf(a->scene)) || (b && swvi_is_gltf(b->scene));
    if (!a || !b || !p->has_floats)
        return;
    const double slack = 1e-3;
    const bool keeps_clock = fabs(a->end - b->end) <= slack;
    p->offset = keeps_clock ? 0 : origin_of(b) - origin_of(a);
}

static double blur_at(const playback *p, double time)
{
    const double own = p->animations[0] && swvi_is_gltf(p->animations[0]->scene) ? fabs(time) : 0;
    return fmax(p->has_floats ? (double)FLT_EPSILON * fmax(fmax(own, fabs(time + p->offset)), 1)
                              : 1e-9,
                1e-12 * fabs(time));
}

static swv_status add_time(playback *p, double time)
{
    const double *times = p->times.items;
    if (p->times.count > 0 && time <= times[p->times.count - 1])
        return SWV_OK;
    double *item = swvi_array_push(&p->times);
    if (!item)
        return SWV_ERR_MEMORY;
    *item = time;
    return SWV_OK;
}

/* Whether a frame is too close to the run of frames before it to be looked at by itself. */
static bool joins_run(const swvi_key_time *frame, const swvi_key_time *first, double blur)
{
    const double width = frame->time - first->time;
    return width <= COMPARE_NEAR * blur ||
           ((frame->jumps || frame[-1].jumps) && width <= COMPARE_BESIDE * blur);
}

/* A run is looked at where an exact clock has it and, if something jumps there, from both sides. */
static swv_status choose_times(playback *p)
{
    const swvi_key_time *frames = p->frames.items;
    for (size_t first = 0, next = 0; first < p->frames.count; first = next) {
        const double blur = blur_at(p, frames[first].time);
        bool jumps = false;
        size_t chosen = first;
        do {
            jumps |= frames[next].jumps != 0;
            chosen = frames[next].on_grid || !frames[chosen].on_grid ? next : chosen;
        } while (++next < p->frames.count && joins_run(&frames[next], &frames[first], blur));
        if (jumps)
            SWVI_TRY(add_time(p, frames[first].time - COMPARE_BESIDE * blur));
        SWVI_TRY(add_time(p, frames[chosen].time));
        if (jumps)
            SWVI_TRY(add_time(p, frames[next - 1].time + COMPARE_BESIDE * blur));
    }
    return SWV_OK;
}

static swv_status pose_excerpts(comparer *c, const playback *p, double time)
{
    c->blur = blur_at(p, time);
    for (int side = 0; side < 2; side++) {
        c->moment.times[side] = side == 0 ? time : time + p->offset;
        SWVI_TRY(swvi_excerpt_play(&c->sides[side].excerpt, compare_held_time(&c->moment, side),
                                   c->report->error));
    }
    return SWV_OK;
}

static size_t affordable(size_t wanted, uint64_t budget, uint64_t cost)
{
    const uint64_t most = FEWEST_TIMES + budget / (cost + 1);
    return wanted > most ? (size_t)most : wanted;
}

/* The index of one of `chosen` items spread over `count`, from the first to the last. */
static size_t spread(size_t index, size_t chosen, size_t count)
{
    return chosen > 1 ? (size_t)((uint64_t)index * (count - 1) / (chosen - 1)) : 0;
}

static int rising(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Only what either animation moves can come to differ. */
static void watch_what_moves(comparer *c)
{
    const swvi_reach *first = &c->sides[0].excerpt.reach, *second = &c->sides[1].excerpt.reach;
    swvi_indices *watched = &c->watched;
    watched->count = 0;
    for (size_t i = 0; i < first->nodes.count; i++)
        if (c->sides[0].partners[first->nodes.items[i]] >= 0)
            watched->items[watched->count++] = first->nodes.items[i];
    for (size_t i = 0; i < second->nodes.count; i++) {
        const int32_t node = c->sides[1].partners[second->nodes.items[i]];
        if (node >= 0 && swvi_reach_node_place(first, (size_t)node) == SWVI_OUT_OF_REACH)
            watched->items[watched->count++] = (uint32_t)node;
    }
    swvi_sort(watched->items, watched->count, sizeof *watched->items, rising);
}

static uint64_t node_budget(const comparer *c)
{
    const double keys =
        c->sides[0].scene->animations.key_count + c->sides[1].scene->animations.key_count;
    return NODE_BUDGET + NODES_PER_KEY * (uint64_t)keys;
}

static swv_status play(comparer *c, playback *p)
{
    set_clocks(p);
    c->moment = (compare_moment){.animations = {p->animations[0], p->animations[1]}};
    for (int side = 0; side < 2; side++) {
        const double offset = side == 0 ? 0 : p->offset;
        SWVI_TRY(
            swvi_excerpt_choose(&c->sides[side].excerpt, p->animations[side], c->report->error));
        if (!p->animations[side])
            continue;
        SWVI_TRY(swvi_key_times_add(&p->frames, p->animations[side]->start - offset, 0));
        SWVI_TRY(swvi_key_times_add(&p->frames, p->animations[side]->end - offset, 0));
        SWVI_TRY(swvi_compare_find_frames(&p->frames, c, side, offset, &p->arena));
    }
    watch_what_moves(c);
    SWVI_TRY(choose_times(p));

    const double *times = p->times.items;
    const size_t count = affordable(p->times.count, node_budget(c), c->cost_of_all.things);
    const size_t with_meshes = affordable(count, POINT_BUDGET, c->cost_of_all.points);
    c->result->thinned |= count < p->times.count;
    for (size_t i = 0, meshes_done = 0; i < count && !c->lone_animation_matters; i++) {
        const bool all_meshes = i == spread(meshes_done, with_meshes, count);
        SWVI_TRY(pose_excerpts(c, p, times[spread(i, count, p->times.count)]));
        swvi_compare_nodes(c);
        SWVI_TRY(swvi_compare_meshes(c, all_meshes));
        meshes_done += all_meshes;
        c->result->time_count++;
        SWVI_TRY(swvi_progress_add(&c->progress, PROGRESS_PER_ANIMATION / (count + 1), c->report));
    }
    return SWV_OK;
}

/* An animation with no partner is played against the other side's stored values: if it keeps to
 * those, nothing is missing there. */
static swv_status compare_pair(comparer *c, const swv_animation *a, const swv_animation *b)
{
    swvi_heap *heap = c->scratch->heap;
    playback p = {.animations = {a, b},
                  .frames = {.heap = heap, .item_size = sizeof(swvi_key_time)},
                  .times = {.heap = heap, .item_size = sizeof(double)},
                  .arena = {.heap = heap}};
    c->playing_alone = !a || !b;
    c->lone_animation_matters = false;
    c->result->animation_count += !c->playing_alone;
    const swv_status status = play(c, &p);
    swvi_arena_release(&p.arena);
    swvi_array_release(&p.frames);
    swvi_array_release(&p.times);
    if (status != SWV_OK || !c->lone_animation_matters)
        return status;
    swv_difference *difference = swvi_compare_add(c, SWV_DIFFERENCE_LONE_ANIMATION);
    if (!difference)
        return SWV_ERR_MEMORY;
    difference->side = a ? 0 : 1;
    difference->animations[0] = a;
    difference->animations[1] = b;
    return SWV_OK;
}

static bool plays_alone(const compare_side *side, size_t index)
{
    return side->animation_partners[index] < 0 &&
           !swv_animation_is_empty(&side->scene->animations.items[index]);
}

static size_t playback_count(const comparer *c)
{
    const swvi_animations *a = &c->sides[0].scene->animations, *b = &c->sides[1].scene->animations;
    size_t count = 0;
    for (size_t i = 0; i < a->count; i++)
        count += !swv_animation_is_empty(&a->items[i]);
    for (size_t i = 0; i < b->count; i++)
        count += plays_alone(&c->sides[1], i);
    return count;
}

uint64_t swvi_compare_animation_work(const comparer *c)
{
    return (uint64_t)playback_count(c) * PROGRESS_PER_ANIMATION;
}

/* However far the times are thinned, each animation is posed a few times. */
static swv_status prepare_side(comparer *c, compare_side *side)
{
    const swv_scene *scene = side->scene;
    side->keys_left = scene->animations.most_key_reads;
    SWVI_TRY(swvi_excerpt_begin(&side->excerpt, c->scratch, scene, side->pose, SWVI_ALL_DEFORMERS));
    const uint64_t most_things = scene->options.max_items / ITEMS_PER_NODE;
    const swvi_reach_cost cost = swvi_reach_total_cost(
        &side->excerpt.reach, most_things < SIZE_MAX ? (size_t)most_things : SIZE_MAX);
    if (cost.things > most_things || cost.points > scene->options.max_items)
        return swvi_fail(c->report, SWV_ERR_LIMIT, NULL,
                         "counted for each animation that moves them, the nodes and meshes pass "
                         "the limit of %" PRIu64 " items",
                         scene->options.max_items);
    c->cost_of_all.things += cost.things;
    c->cost_of_all.points += cost.points;
    return SWV_OK;
}

swv_status swvi_compare_animations(comparer *c)
{
    const swvi_animations *a = &c->sides[0].scene->animations, *b = &c->sides[1].scene->animations;
    if (playback_count(c) == 0)
        return SWV_OK;
    SWVI_TRY(prepare_side(c, &c->sides[0]));
    SWVI_TRY(prepare_side(c, &c->sides[1]));
    for (size_t i = 0; i < a->count; i++) {
        const int32_t partner = c->sides[0].animation_partners[i];
        if (!swv_animation_is_empty(&a->items[i]))
            SWVI_TRY(compare_pair(c, &a->items[i], partner < 0 ? NULL : &b->items[partner]));
    }
    for (size_t i = 0; i < b->count; i++)
        if (plays_alone(&c->sides[1], i))
            SWVI_TRY(compare_pair(c, NULL, &b->items[i]));
    return SWV_OK;
}
