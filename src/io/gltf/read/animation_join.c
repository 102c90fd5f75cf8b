/* glTF 1.0 has no clips: exporters write an animation for each node or channel, and viewers play
 * them all. Two that drive the same thing cannot both show, so the later one is another take. */
#include <stdio.h>

#include "io/gltf/read/parts.h"

/* Translation, rotation and scale: 1.0 has no weights. */
enum { KIND_COUNT = 3 };

/* Animations that play together. */
typedef struct take {
    const swv_animation *first;
    size_t part_count, track_count;
    swvi_plain_track *tracks;
} take;

static size_t slot_of(const swvi_plain_track *track)
{
    return track->target * KIND_COUNT + (size_t)track->sampler.kind;
}

/* The first take after all those that drive one of the part's targets. free_takes has that for each
 * node and kind. */
static size_t place_part(take *takes, size_t *free_takes, const swv_animation *part)
{
    const swvi_plain_track *tracks = part->plain_tracks;
    const size_t count = part->plain_track_count;
    size_t index = 0;
    for (size_t i = 0; i < count; i++)
        if (free_takes[slot_of(&tracks[i])] > index)
            index = free_takes[slot_of(&tracks[i])];
    for (size_t i = 0; i < count; i++)
        free_takes[slot_of(&tracks[i])] = index + 1;
    if (takes[index].part_count++ == 0)
        takes[index].first = part;
    takes[index].track_count += count;
    return index;
}

static void add_tracks(take *to, const swv_animation *part)
{
    for (size_t i = 0; i < part->plain_track_count; i++)
        to->tracks[to->track_count++] = part->plain_tracks[i];
}

/* A name of its own, so that each part's name still finds that part. NULL if out of memory. */
static const char *name_take(swvi_arena *arena, const take *joined, size_t take_count)
{
    if (joined->part_count == 1)
        return joined->first->name;
    if (take_count == 1)
        return "all";
    char name[SWVI_LONGEST_SHOWN + sizeof "+18446744073709551615"];
    (void)snprintf(name, sizeof name, "%.*s+%zu", SWVI_SHOW_STRING(joined->first->name),
                   joined->part_count - 1);
    return swvi_arena_copy_text(arena, swvi_text_of(name));
}

static swv_status gather_tracks(take *takes, size_t count, const size_t *places, swv_scene *scene)
{
    for (size_t i = 0; i < count; i++) {
        takes[i].tracks = SWVI_ARENA_NEW(&scene->arena, swvi_plain_track, takes[i].track_count);
        if (!takes[i].tracks)
            return SWV_ERR_MEMORY;
        takes[i].track_count = 0;
    }
    for (size_t i = 0; i < scene->animations.part_count; i++)
        add_tracks(&takes[places[i]], &scene->animations.parts[i]);
    return SWV_OK;
}

static swv_status set_animations(swv_scene *scene, const take *takes, size_t count)
{
    swv_animation *items = SWVI_ARENA_NEW(&scene->arena, swv_animation, count);
    if (!items)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        items[i] = (swv_animation){.scene = scene,
                                   .name = name_take(&scene->arena, &takes[i], count),
                                   .plays_from_zero = true};
        if (!items[i].name)
            return SWV_ERR_MEMORY;
        SWVI_TRY(swvi_animation_set_plain_tracks(&items[i], &scene->arena, takes[i].tracks,
                                                 takes[i].track_count));
        swvi_animation_fit_range(&items[i]);
    }
    scene->animations.items = items;
    scene->animations.count = count;
    return SWV_OK;
}

swv_status swvi_gltf_join_animations(swvi_build *build)
{
    swv_scene *scene = build->scene;
    swvi_animations *animations = &scene->animations;
    animations->parts = animations->items;
    animations->part_count = animations->count;
    take *takes = SWVI_ARENA_ZEROED(&build->scratch, take, animations->part_count);
    size_t *places = SWVI_ARENA_NEW(&build->scratch, size_t, animations->part_count);
    size_t *free_takes =
        SWVI_ARENA_ZEROED(&build->scratch, size_t, scene->nodes.count * KIND_COUNT);
    if (!takes || !places || !free_takes)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < animations->part_count; i++) {
        places[i] = place_part(takes, free_takes, &animations->parts[i]);
        count += places[i] == count;
    }
    SWVI_TRY(gather_tracks(takes, count, places, scene));
    return set_animations(scene, takes, count);
}
