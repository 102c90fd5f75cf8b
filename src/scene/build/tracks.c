#include "scene/build/tracks.h"

swv_status swvi_list_track(swvi_track_list *list, swvi_build *build, swvi_plain_track track)
{
    swvi_plain_track *items =
        swvi_arena_grow(&build->scratch, list->items, list->count, &list->room, sizeof *items);
    if (!items)
        return SWV_ERR_MEMORY;
    items[list->count++] = track;
    list->items = items;
    build->stored_keys += track.sampler.count;
    return SWV_OK;
}

swv_status swvi_build_tracks(swvi_build *build, swv_animation *animation,
                             const swvi_track_list *added, const uint8_t *given_up)
{
    swvi_arena *arena = &build->scene->arena;
    swvi_track *curved = SWVI_ARENA_NEW(arena, swvi_track, animation->track_count);
    swvi_plain_track *plain =
        swvi_arena_copy(arena, added->items, added->count,
                        added->count + animation->plain_track_count, sizeof *plain);
    if (!curved || !plain)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < animation->track_count; i++) {
        const swvi_track *track = &animation->tracks[i];
        if (!given_up || track->term > SWV_TERM_SCALING ||
            !(given_up[track->target] & SWVI_CHAIN_CURVES))
            curved[count++] = *track;
    }
    animation->tracks = curved;
    animation->track_count = count;
    count = added->count;
    for (size_t i = 0; i < animation->plain_track_count; i++) {
        const swvi_plain_track *track = &animation->plain_tracks[i];
        if (!given_up || swvi_sets_weights(track) ||
            !(given_up[track->target] >> track->sampler.kind & 1))
            plain[count++] = *track;
    }
    return swvi_animation_set_plain_tracks(animation, arena, plain, count);
}
