/* Building animations, and finding things in them. */
#include "scene/animation/animation.h"

#include <math.h>
#include <stdlib.h>

#include "scene/scene.h"
#include "support/sort.h"

static bool drives_channel(const swvi_track *track)
{
    return track->term == SWVI_TERM_BLEND_WEIGHT;
}

static int compare(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_targets(const swvi_track *a, const swvi_track *b)
{
    const int by_kind = compare(drives_channel(a), drives_channel(b));
    return by_kind != 0 ? by_kind : compare(a->target, b->target);
}

static int compare_roles(const swvi_track *a, const swvi_track *b)
{
    const int by_target = compare_targets(a, b);
    if (by_target != 0)
        return by_target;
    return a->term != b->term ? compare(a->term, b->term) : compare(a->layer, b->layer);
}

static int compare_track_pointers(const void *left, const void *right)
{
    const swvi_track *a = *(const swvi_track *const *)left;
    const swvi_track *b = *(const swvi_track *const *)right;
    const int by_role = compare_roles(a, b);
    return by_role != 0 ? by_role : (a > b) - (a < b);
}

static void take_range_of_keys(swv_animation *animation, const swvi_track *tracks, size_t count)
{
    double start = HUGE_VAL, end = -HUGE_VAL;
    for (const swvi_track *track = tracks; track < tracks + count; track++) {
        for (size_t i = 0; i < 3; i++) {
            const swv_curve_d *curve = &track->signals[i].curve;
            if (curve->count == 0)
                continue;
            start = fmin(start, curve->keys[0].time);
            end = fmax(end, curve->keys[curve->count - 1].time);
        }
    }
    if (start <= end)
        animation->start = start;
    animation->end = start <= end ? end : animation->start;
}

swv_status swvi_animation_set_tracks(swv_animation *animation, swvi_arena *arena,
                                     swvi_arena *scratch, const swvi_track *tracks, size_t count)
{
    const swvi_track **order = SWVI_ARENA_NEW(scratch, const swvi_track *, count);
    swvi_track *sorted = SWVI_ARENA_NEW(arena, swvi_track, count);
    swvi_driven *driven = SWVI_ARENA_NEW(arena, swvi_driven, count);
    if (!order || !sorted || !driven)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        order[i] = &tracks[i];
    swvi_sort((void *)order, count, sizeof *order, compare_track_pointers);

    size_t kept = 0, targets = 0, channels = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && compare_roles(order[i - 1], order[i]) == 0)
            continue;
        if (i == 0 || compare_targets(order[i - 1], order[i]) != 0) {
            driven[targets++] = (swvi_driven){.target = order[i]->target, .tracks = &sorted[kept]};
            channels += drives_channel(order[i]);
        }
        sorted[kept++] = *order[i];
        driven[targets - 1].track_count++;
    }
    animation->nodes = driven;
    animation->node_count = targets - channels;
    animation->blend_channels = driven + animation->node_count;
    animation->blend_channel_count = channels;
    if (animation->end <= animation->start)
        take_range_of_keys(animation, sorted, kept);
    return SWV_OK;
}

static int compare_to_driven(const void *target, const void *driven)
{
    const size_t index = *(const size_t *)target;
    const swvi_driven *run = driven;
    return index < run->target ? -1 : index - run->target > run->followers;
}

static const swvi_driven *find_driven(const swvi_driven *list, size_t count, size_t target)
{
    return count != 0 ? bsearch(&target, list, count, sizeof *list, compare_to_driven) : NULL;
}

const swvi_driven *swvi_animation_find_node(const swv_animation *animation, size_t node)
{
    return animation ? find_driven(animation->nodes, animation->node_count, node) : NULL;
}

const swvi_driven *swvi_animation_find_channel(const swv_animation *animation, size_t channel)
{
    if (!animation)
        return NULL;
    return find_driven(animation->blend_channels, animation->blend_channel_count, channel);
}

size_t swv_scene_animation_count(const swv_scene *scene)
{
    return scene->animations.count;
}

const swv_animation *swv_scene_animation_at(const swv_scene *scene, size_t index)
{
    return index < scene->animations.count ? &scene->animations.items[index] : NULL;
}

const swv_animation *swv_scene_find_animation(const swv_scene *scene, const char *name)
{
    for (size_t i = 0; name && i < scene->animations.count; i++)
        if (strcmp(scene->animations.items[i].name, name) == 0)
            return &scene->animations.items[i];
    for (size_t i = 0; name && i < scene->animations.part_count; i++)
        if (strcmp(scene->animations.parts[i].name, name) == 0)
            return &scene->animations.parts[i];
    return NULL;
}

const char *swv_animation_name(const swv_animation *animation)
{
    return animation ? animation->name : "";
}

double swv_animation_start(const swv_animation *animation)
{
    return animation ? animation->start : 0;
}

double swv_animation_end(const swv_animation *animation)
{
    return animation ? animation->end : 0;
}

bool swv_animation_drives_node(const swv_animation *animation, size_t node)
{
    return swvi_animation_find_node(animation, node) != NULL;
}
