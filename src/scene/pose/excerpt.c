#include "scene/pose/excerpt.h"

#include <string.h>

#include "scene/pose/within.h"

swv_status swvi_excerpt_begin(swvi_excerpt *excerpt, swvi_arena *arena, const swv_scene *scene,
                              swv_pose *whole_pose, swvi_deformers deformers)
{
    *excerpt = (swvi_excerpt){.whole_pose = whole_pose, .arena = {.heap = arena->heap}};
    return swvi_reach_init(&excerpt->reach, arena, scene, deformers);
}

static bool copy_nodes(swvi_nodes *out, swvi_arena *arena, const swvi_reach *reach)
{
    const size_t count = reach->nodes.count;
    if (!swvi_nodes_pick(out, arena, &reach->scene->nodes, reach->nodes.items, count, count))
        return false;
    out->instances = NULL; /* their skins and morphs go by the whole scene's numbers */
    for (size_t i = 0; i < count; i++)
        if (out->parents[i] >= 0)
            out->parents[i] = (int32_t)swvi_reach_node_place(reach, (size_t)out->parents[i]);
    return true;
}

static bool copy_channels(swvi_blend_channels *out, swvi_arena *arena, const swvi_reach *reach)
{
    const swvi_blend_channels *all = &reach->scene->blend_channels;
    const size_t count = reach->channels.count;
    *out = (swvi_blend_channels){count, SWVI_ARENA_NEW(arena, const char *, count),
                                 SWVI_ARENA_NEW(arena, double, count)};
    if (!out->names || !out->weights)
        return false;
    for (size_t i = 0; i < count; i++) {
        out->names[i] = all->names[reach->channels.items[i]];
        out->weights[i] = all->weights[reach->channels.items[i]];
    }
    return true;
}

typedef uint32_t place_fn(const swvi_reach *reach, size_t target);

/* The tracks are shared: evaluation takes their target from the swvi_driven. */
static swvi_driven *copy_driven(swvi_excerpt *excerpt, const swvi_driven *driven, size_t count,
                                place_fn *place)
{
    swvi_driven *copy = SWVI_ARENA_NEW(&excerpt->arena, swvi_driven, count);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = driven[i];
        copy[i].target = place(&excerpt->reach, driven[i].target);
    }
    return copy;
}

static bool copy_animation(swvi_excerpt *excerpt, const swv_animation *source)
{
    swv_animation *copy = &excerpt->small_animation;
    *copy = *source;
    copy->scene = &excerpt->small_scene;
    copy->other_track_count = 0;
    copy->nodes = copy_driven(excerpt, source->nodes, source->node_count, swvi_reach_node_place);
    copy->blend_channels = copy_driven(excerpt, source->blend_channels, source->blend_channel_count,
                                       swvi_reach_channel_place);
    return copy->nodes && copy->blend_channels;
}

static swv_status make_small_scene(swvi_excerpt *excerpt, const swv_animation *animation)
{
    const swv_scene *whole = excerpt->reach.scene;
    swv_scene *small = &excerpt->small_scene;
    *small = (swv_scene){.format = whole->format,
                         .frame = whole->frame,
                         .offset = whole->offset,
                         .animations = whole->animations};
    small->animations.count = 0;
    if (!copy_nodes(&small->nodes, &excerpt->arena, &excerpt->reach) ||
        !copy_channels(&small->blend_channels, &excerpt->arena, &excerpt->reach) ||
        !copy_animation(excerpt, animation))
        return SWV_ERR_MEMORY;
    excerpt->scene = small;
    excerpt->animation = &excerpt->small_animation;
    return swvi_pose_within(&excerpt->pose, &excerpt->arena, small);
}

swv_status swvi_excerpt_choose(swvi_excerpt *excerpt, const swv_animation *animation,
                               swv_error *error)
{
    swvi_reach *reach = &excerpt->reach;
    const swv_scene *whole = reach->scene;
    SWVI_TRY(swvi_excerpt_rest(excerpt, error));
    swvi_excerpt_release(excerpt);
    (void)swvi_reach_find(reach, animation, SIZE_MAX);
    if (!animation)
        return SWV_OK;
    if (2 * reach->found.count < swvi_reach_thing_count(whole))
        return make_small_scene(excerpt, animation);
    swvi_reach_everything(reach);
    excerpt->scene = whole;
    excerpt->animation = animation;
    excerpt->pose = excerpt->whole_pose;
    return SWV_OK;
}

static swv_status evaluate(const swvi_excerpt *excerpt, const swv_animation *animation, double time,
                           swv_error *error)
{
    if (!excerpt->pose)
        return SWV_OK;
    const swv_pose_options options = {
        .frame = swv_pose_frame(excerpt->whole_pose), .animation = animation, .time = time};
    SWVI_TRY(swv_pose_evaluate_with(excerpt->pose, &options, error));
    if (excerpt->pose != excerpt->whole_pose)
        swvi_pose_scatter(excerpt->whole_pose, excerpt->pose, excerpt->reach.nodes,
                          excerpt->reach.channels);
    return SWV_OK;
}

swv_status swvi_excerpt_play(const swvi_excerpt *excerpt, double time, swv_error *error)
{
    return evaluate(excerpt, excerpt->animation, time, error);
}

swv_status swvi_excerpt_rest(const swvi_excerpt *excerpt, swv_error *error)
{
    return evaluate(excerpt, NULL, 0, error);
}

void swvi_excerpt_release(swvi_excerpt *excerpt)
{
    swvi_arena_release(&excerpt->arena);
    excerpt->scene = NULL;
    excerpt->animation = NULL;
    excerpt->pose = NULL;
}
