/* Building animations, and finding things in them. */
#include "scene/animation/animation.h"

#include <math.h>
#include <stdlib.h>

#include "scene/scene.h"
#include "support/sort.h"

static bool drives_channel(const swvi_track *track)
{
    return track->term == SWV_TERM_BLEND_WEIGHT;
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
    return a->term != b->term ? a->term - b->term : compare(a->layer, b->layer);
}

static int compare_track_pointers(const void *left, const void *right)
{
    const swvi_track *a = *(const swvi_track *const *)left;
    const swvi_track *b = *(const swvi_track *const *)right;
    const int by_role = compare_roles(a, b);
    return by_role != 0 ? by_role : (a > b) - (a < b);
}

static int compare_plain_tracks(const void *left, const void *right)
{
    const swvi_plain_track *a = left, *b = right;
    if (swvi_sets_weights(a) != swvi_sets_weights(b))
        return swvi_sets_weights(a) ? 1 : -1;
    return a->target != b->target ? compare(a->target, b->target)
                                  : a->sampler.kind - b->sampler.kind;
}

/* Ranks put blend channels after nodes, and the end of a list after both. */
static const uint64_t FIRST_CHANNEL_RANK = UINT64_C(1) << 32, LAST_RANK = UINT64_MAX;

static uint64_t rank_of_track(const swv_animation *animation, size_t index)
{
    if (index == animation->track_count)
        return LAST_RANK;
    const swvi_track *track = &animation->tracks[index];
    return track->target + (drives_channel(track) ? FIRST_CHANNEL_RANK : 0);
}

static uint64_t rank_of_plain_track(const swv_animation *animation, size_t index)
{
    if (index == animation->plain_track_count)
        return LAST_RANK;
    const swvi_plain_track *track = &animation->plain_tracks[index];
    return track->target + (swvi_sets_weights(track) ? FIRST_CHANNEL_RANK : 0);
}

static swv_status list_driven(swv_animation *animation, swvi_arena *arena)
{
    const size_t most = animation->track_count + animation->plain_track_count;
    swvi_driven *list = SWVI_ARENA_NEW(arena, swvi_driven, most);
    if (!list)
        return SWV_ERR_MEMORY;
    size_t count = 0, channels = 0;
    for (size_t curved = 0, plain = 0; curved + plain < most;) {
        const uint64_t a = rank_of_track(animation, curved),
                       b = rank_of_plain_track(animation, plain), rank = a < b ? a : b;
        swvi_driven *driven = &list[count++];
        *driven = (swvi_driven){.target = (uint32_t)rank,
                                .tracks = a == rank ? &animation->tracks[curved] : NULL,
                                .plain_tracks = b == rank ? &animation->plain_tracks[plain] : NULL};
        for (; rank_of_track(animation, curved) == rank; curved++)
            driven->track_count++;
        for (; rank_of_plain_track(animation, plain) == rank; plain++)
            driven->plain_track_count++;
        if (rank >= FIRST_CHANNEL_RANK && driven->plain_tracks)
            driven->followers = swvi_sampler_width(&driven->plain_tracks->sampler) - 1;
        channels += rank >= FIRST_CHANNEL_RANK;
    }
    animation->nodes = list;
    animation->node_count = count - channels;
    animation->blend_channels = list + animation->node_count;
    animation->blend_channel_count = channels;
    return SWV_OK;
}

swv_status swvi_animation_set_tracks(swv_animation *animation, swvi_arena *arena,
                                     swvi_arena *scratch, const swvi_track *tracks, size_t count)
{
    const swvi_track **order = SWVI_ARENA_NEW(scratch, const swvi_track *, count);
    swvi_track *sorted = SWVI_ARENA_NEW(arena, swvi_track, count);
    if (!order || !sorted)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        order[i] = &tracks[i];
    swvi_sort((void *)order, count, sizeof *order, compare_track_pointers);
    animation->tracks = sorted;
    animation->track_count = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_roles(order[i - 1], order[i]) != 0)
            sorted[animation->track_count++] = *order[i];
    return list_driven(animation, arena);
}

swv_status swvi_animation_set_plain_tracks(swv_animation *animation, swvi_arena *arena,
                                           swvi_plain_track *tracks, size_t count)
{
    swvi_sort(tracks, count, sizeof *tracks, compare_plain_tracks);
    animation->plain_tracks = tracks;
    animation->plain_track_count = count;
    return list_driven(animation, arena);
}

void swvi_animation_fit_range(swv_animation *animation)
{
    double start = HUGE_VAL, end = -HUGE_VAL;
    for (size_t i = 0; i < 3 * animation->track_count; i++) {
        const swv_curve_d *curve = &animation->tracks[i / 3].signals[i % 3].curve;
        if (curve->count == 0)
            continue;
        start = fmin(start, curve->keys[0].time);
        end = fmax(end, curve->keys[curve->count - 1].time);
    }
    for (size_t i = 0, own = animation->plain_track_count; i < own + animation->other_track_count;
         i++) {
        if (i >= own && !animation->other_tracks[i - own].is_visibility)
            continue;
        const swv_sampler_d *sampler = i < own ? &animation->plain_tracks[i].sampler
                                               : &animation->other_tracks[i - own].keys.sampler;
        start = fmin(start, sampler->times[0]);
        end = fmax(end, sampler->times[sampler->count - 1]);
    }
    if (start <= end)
        animation->start = start;
    animation->end = start <= end ? end : animation->start;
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

static swv_track_kind kind_of_term(swv_term term)
{
    if (term >= SWV_TERM_GEOMETRIC_TRANSLATION) /* which is no channel of the node itself */
        return SWV_TRACK_WEIGHT;
    if (term == SWV_TERM_SCALING)
        return SWV_TRACK_SCALE;
    return swvi_is_angle(term) || term == SWV_TERM_ROTATION_ORDER ? SWV_TRACK_ROTATION
                                                                  : SWV_TRACK_TRANSLATION;
}

const swvi_plain_track *swvi_plain_track_of(const swvi_driven *driven, swv_track_kind kind)
{
    for (size_t i = 0; driven && i < driven->plain_track_count; i++)
        if (driven->plain_tracks[i].sampler.kind == kind)
            return &driven->plain_tracks[i];
    return NULL;
}

bool swvi_is_keyed(const swvi_driven *driven, swv_track_kind kind)
{
    for (size_t i = 0; driven && i < driven->track_count; i++) {
        const swvi_signal *signals = driven->tracks[i].signals;
        if (kind_of_term(driven->tracks[i].term) == kind &&
            signals[0].curve.count + signals[1].curve.count + signals[2].curve.count > 0)
            return true;
    }
    return swvi_plain_track_of(driven, kind) != NULL;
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
