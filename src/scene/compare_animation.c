/* Playing two animations side by side: at their keys and between them, within a budget. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "scene/compare_state.h"

enum {
    /* The first two are shared by all the animations. */
    NODE_BUDGET = 8000000,   /* nodes posed */
    POINT_BUDGET = 60000000, /* points and corners posed */
    KEY_BUDGET = 8000000,    /* keys read */
    ITEMS_PER_NODE = 32,     /* the points that take as long to pose and compare */
    FEWEST_TIMES = 4,
    TIMES_FOR_FEW_KEYS = 64,
    PROGRESS_PER_ANIMATION = 1 << 24
};

/* Times are on the first side's clock, or that of the only animation. */
typedef struct playback {
    const swv_animation *animations[2];
    double offsets[2]; /* to each side's own clock */
    double start, end;
    double blur; /* how far rounding to float may have moved a key */
    swvi_array keys, found, times;
} playback;

static bool is_gltf(const swv_animation *animation)
{
    const swv_format format = animation->scene->format;
    return format == SWV_FORMAT_GLTF_BINARY || format == SWV_FORMAT_GLTF_TEXT;
}

static void set_clocks(playback *p)
{
    const swv_animation *a = p->animations[0], *b = p->animations[1];
    if (a && b && a->start < 0 && b->start >= 0 && is_gltf(b))
        p->offsets[1] = -a->start;
    else if (a && b && b->start < 0 && a->start >= 0 && is_gltf(a))
        p->offsets[1] = b->start;
    p->start = (double)INFINITY;
    p->end = -(double)INFINITY;
    for (int side = 0; side < 2; side++) {
        if (!p->animations[side])
            continue;
        p->start = fmin(p->start, p->animations[side]->start - p->offsets[side]);
        p->end = fmax(p->end, p->animations[side]->end - p->offsets[side]);
    }
    const double latest = fmax(fabs(p->start), fabs(p->end)) + fabs(p->offsets[1]);
    p->blur = 4 * (double)FLT_EPSILON * fmax(latest, 1);
}

static swv_status add_keys_of(comparer *c, playback *p, int side)
{
    const swv_animation *animation = p->animations[side];
    size_t read = 0, merged = 0;
    for (size_t i = 0; i < animation->node_count + animation->blend_channel_count; i++) {
        const swvi_driven *driven = i < animation->node_count
                                        ? &animation->nodes[i]
                                        : &animation->blend_channels[i - animation->node_count];
        if (!swvi_afford_keys(&c->sides[side].keys_left, animation, driven)) {
            c->result->thinned = true;
            continue;
        }
        p->found.count = 0;
        const swv_status status =
            swvi_add_key_times(&p->found, animation, driven, animation->start, animation->end);
        read += p->found.count;
        if (status == SWV_ERR_LIMIT || read > KEY_BUDGET) {
            c->result->thinned = true;
            return SWV_OK;
        }
        SWVI_TRY(status);
        const swvi_key_time *found = p->found.items;
        for (size_t k = 0; k < p->found.count; k++)
            SWVI_TRY(
                swvi_key_times_add(&p->keys, found[k].time - p->offsets[side], found[k].jumps));
        if (p->keys.count > 2 * merged) {
            swvi_key_times_merge(&p->keys);
            merged = p->keys.count;
        }
    }
    return SWV_OK;
}

static swv_status add_time(playback *p, double time)
{
    double *item = swvi_array_push(&p->times);
    if (!item)
        return SWV_ERR_MEMORY;
    *item = time;
    return SWV_OK;
}

/* Whether a key is too close to the run of keys before it to be looked at by itself. */
static bool joins_run(const swvi_key_time *key, const swvi_key_time *first, double blur)
{
    const swvi_key_time *previous = key - 1;
    return key->time - (key->jumps || previous->jumps ? previous : first)->time <= 2 * blur;
}

/* A jump is looked at from both sides but never at its instant, which the two files may round
 * differently. */
static swv_status choose_times(playback *p)
{
    const swvi_key_time *keys = p->keys.items;
    const size_t count = p->keys.count;
    const size_t between = (2 + TIMES_FOR_FEW_KEYS / (count + 1)) | 1; /* odd, to have the middle */
    for (size_t first = 0, next = 0; first < count; first = next) {
        bool jumps = false;
        do
            jumps |= keys[next++].jumps;
        while (next < count && joins_run(&keys[next], &keys[first], p->blur));
        const double from = keys[next - 1].time + p->blur;
        SWVI_TRY(add_time(p, keys[first].time - (jumps ? p->blur : 0)));
        if (jumps)
            SWVI_TRY(add_time(p, from));
        const double span = next < count ? keys[next].time - p->blur - from : 0;
        for (size_t i = 0; span > 0 && i < between; i++)
            SWVI_TRY(add_time(p, from + span * (((double)i + 0.5) / (double)between)));
    }
    return SWV_OK;
}

/* Each side holds still outside its own range. */
static compare_moment moment_at(const playback *p, double time)
{
    compare_moment moment = {.animations = {p->animations[0], p->animations[1]}};
    for (int side = 0; side < 2; side++)
        moment.times[side] =
            fmin(fmax(time + p->offsets[side], swv_animation_start(p->animations[side])),
                 swv_animation_end(p->animations[side]));
    return moment;
}

static size_t affordable(comparer *c, size_t wanted, uint64_t budget, uint64_t cost)
{
    const uint64_t most = FEWEST_TIMES + budget / (cost + 1);
    c->result->thinned |= wanted > most;
    return wanted > most ? (size_t)most : wanted;
}

/* The index of one of `chosen` items spread over `count`, from the first to the last. */
static size_t spread(size_t index, size_t chosen, size_t count)
{
    return chosen > 1 ? (size_t)((uint64_t)index * (count - 1) / (chosen - 1)) : 0;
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
}

static swv_status pose_excerpts(comparer *c, compare_moment moment)
{
    c->moment = moment;
    for (int side = 0; side < 2; side++)
        SWVI_TRY(swvi_excerpt_play(&c->sides[side].excerpt, moment.times[side], c->report->error));
    return SWV_OK;
}

static swv_status play(comparer *c, playback *p)
{
    set_clocks(p);
    SWVI_TRY(swvi_key_times_add(&p->keys, p->start, false));
    SWVI_TRY(swvi_key_times_add(&p->keys, p->end, false));
    for (int side = 0; side < 2; side++)
        SWVI_TRY(
            swvi_excerpt_choose(&c->sides[side].excerpt, p->animations[side], c->report->error));
    watch_what_moves(c);
    for (int side = 0; side < 2; side++)
        if (p->animations[side])
            SWVI_TRY(add_keys_of(c, p, side));
    swvi_key_times_merge(&p->keys);
    SWVI_TRY(choose_times(p));

    const double *times = p->times.items;
    const size_t count = affordable(c, p->times.count, NODE_BUDGET, c->cost_of_all.things);
    const size_t with_meshes = affordable(c, count, POINT_BUDGET, c->cost_of_all.points);
    for (size_t i = 0, meshes_done = 0; i < count && !c->lone_animation_matters; i++) {
        SWVI_TRY(pose_excerpts(c, moment_at(p, times[spread(i, count, p->times.count)])));
        swvi_compare_nodes(c);
        if (i == spread(meshes_done, with_meshes, count)) {
            SWVI_TRY(swvi_compare_meshes(c));
            meshes_done++;
        }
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
                  .keys = {.heap = heap, .item_size = sizeof(swvi_key_time)},
                  .found = {.heap = heap, .item_size = sizeof(swvi_key_time)},
                  .times = {.heap = heap, .item_size = sizeof(double)}};
    c->playing_alone = !a || !b;
    c->lone_animation_matters = false;
    c->result->animation_count += !c->playing_alone;
    const swv_status status = play(c, &p);
    swvi_array_release(&p.keys);
    swvi_array_release(&p.found);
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
           swvi_compare_drives_anything(&side->scene->animations.items[index]);
}

static size_t playback_count(const comparer *c)
{
    const swvi_animations *a = &c->sides[0].scene->animations, *b = &c->sides[1].scene->animations;
    size_t count = 0;
    for (size_t i = 0; i < a->count; i++)
        count += swvi_compare_drives_anything(&a->items[i]);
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
    const uint64_t most_things = scene->max_items / ITEMS_PER_NODE;
    const swvi_reach_cost cost = swvi_reach_total_cost(
        &side->excerpt.reach, most_things < SIZE_MAX ? (size_t)most_things : SIZE_MAX);
    if (cost.things > most_things || cost.points > scene->max_items)
        return swvi_fail(c->report, SWV_ERR_LIMIT, NULL,
                         "counted for each animation that moves them, the nodes and meshes pass "
                         "the limit of %" PRIu64 " items",
                         scene->max_items);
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
        if (swvi_compare_drives_anything(&a->items[i]))
            SWVI_TRY(compare_pair(c, &a->items[i], partner < 0 ? NULL : &b->items[partner]));
    }
    for (size_t i = 0; i < b->count; i++)
        if (plays_alone(&c->sides[1], i))
            SWVI_TRY(compare_pair(c, NULL, &b->items[i]));
    return SWV_OK;
}
