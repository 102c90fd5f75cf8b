#include "scene/build/build.h"

#include <inttypes.h>

#include "math/frame/y_up.h"
#include "support/options.h"

static uint64_t or_default(uint64_t value, uint64_t fallback)
{
    return value != 0 ? value : fallback;
}

static swv_status take_options(swvi_build *build, const swv_load_options *given)
{
    swv_load_options *options = &build->options;
    SWVI_TRY(SWVI_COPY_OPTIONS(options, &build->report, swv_load_options, given, frame));
    if (swv_frame_check(swv_frame_or(options->frame, frame_y_up(1))) != SWV_OK)
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "swv_load_options.frame needs three different axes and a positive unit");
    if (!options->allocator.allocate != !options->allocator.release)
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "the allocator needs both allocate and release, or neither");
    const swv_load_flags skips = SWV_LOAD_SKIP_MESHES | SWV_LOAD_SKIP_ANIMATION |
                                 SWV_LOAD_SKIP_PHYSICS | SWV_LOAD_SKIP_BROKEN_MESHES;
    if ((options->flags & SWV_LOAD_KEEP_SOURCE) && (options->flags & skips))
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "swv_load_options.flags both keeps the source and skips a part of it");
    if (options->flags & ~(skips | SWV_LOAD_KEEP_SOURCE))
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "swv_load_options.flags has a bit that is no SWV_LOAD_ value");
    options->max_nesting_depth = (uint32_t)or_default(options->max_nesting_depth, 256);
    options->max_hierarchy_depth = or_default(options->max_hierarchy_depth, 4096);
    options->max_file_bytes = or_default(options->max_file_bytes, UINT64_C(4) << 30);
    options->max_memory_bytes = or_default(options->max_memory_bytes, UINT64_C(8) << 30);
    options->max_items = or_default(options->max_items, 500000000);
    return SWV_OK;
}

static swv_status copy_lists(swv_scene *scene)
{
    swvi_arena *arena = &scene->arena;
    swvi_meshes *meshes = &scene->meshes;
    swvi_physics *physics = &scene->physics;
    swvi_animations *animations = &scene->animations;
    meshes->items = SWVI_ARENA_COPY(arena, swv_scene_mesh *, meshes->items, meshes->count);
    meshes->spare_skins =
        SWVI_ARENA_COPY(arena, swvi_spare_skin, meshes->spare_skins, meshes->spare_skin_count);
    physics->colliders = SWVI_ARENA_COPY(arena, swvi_collider, physics->colliders, physics->count);
    physics->bodies = SWVI_ARENA_COPY(arena, swvi_rigid_body, physics->bodies, physics->body_count);
    physics->joints = SWVI_ARENA_COPY(arena, swvi_joint, physics->joints, physics->joint_count);
    animations->items = SWVI_ARENA_COPY(arena, swv_animation, animations->items, animations->count);
    if (!meshes->items || !meshes->spare_skins || !physics->colliders || !physics->bodies ||
        !physics->joints || !animations->items)
        return SWV_ERR_MEMORY;
    animations->part_count = 0;
    for (size_t i = 0; i < animations->count; i++)
        animations->items[i].scene = scene;
    return SWV_OK;
}

swv_status swvi_build_begin(swvi_build *build, const swv_scene *base,
                            const swv_load_options *options, swv_error *error)
{
    *build = (swvi_build){.report = {.error = error}};
    if (base)
        build->options = base->options;
    else
        SWVI_TRY(take_options(build, options));
    /* A copy of the base's heap goes on from its count, which threads could not share. */
    swvi_heap heap =
        base ? base->heap
             : swvi_heap_make(build->options.allocator, build->options.max_memory_bytes);
    swv_scene *scene = build->scene = swvi_scene_create(&heap, base);
    if (!scene)
        return swvi_heap_fail(&heap, &build->report);
    build->stages.observer = build->options.progress;
    build->scratch.heap = &scene->heap;
    build->report.warnings = &scene->warnings;
    scene->options = build->options;
    scene->options.base_folder = scene->options.asset_root = NULL;
    scene->options.encoding = scene->options.scene = NULL;
    scene->options.progress = (swv_progress){0};
    if (!base)
        return SWV_OK;
    build->stored_keys = (uint64_t)base->animations.key_count;
    return copy_lists(scene);
}

swv_status swvi_build_end(swv_scene **out, swvi_build *build, swv_status status)
{
    swv_scene *scene = build->scene;
    if (!scene)
        return status;
    if (status == SWV_ERR_MEMORY)
        status = swvi_heap_fail(&scene->heap, &build->report);
    swvi_arena_release(&build->scratch);
    swvi_decoder_close(&build->names);
    if (status != SWV_OK) {
        swv_scene_free(scene);
        return status;
    }
    swvi_limit_animations(&scene->animations, build->stored_keys, build->options.max_samples);
    *out = scene;
    return SWV_OK;
}

swv_status swvi_build_channel_room(swvi_build *build, size_t more)
{
    swvi_blend_channels *channels = &build->scene->blend_channels;
    swvi_arena *arena = &build->scene->arena;
    const size_t count = channels->count, room = count + (more > count ? more : count);
    if (more > INT32_MAX - count)
        return swvi_fail(&build->report, SWV_ERR_LIMIT, NULL,
                         "the file has more blend channels than the limit of %" PRId32, INT32_MAX);
    if (count + more <= build->room.channels)
        return SWV_OK;
    const char **names = (const char **)swvi_arena_copy(arena, (const void *)channels->names, count,
                                                        room, sizeof *names);
    double *weights = swvi_arena_copy(arena, channels->weights, count, room, sizeof *weights);
    if (!names || !weights)
        return SWV_ERR_MEMORY;
    *channels = (swvi_blend_channels){count, names, weights};
    build->room.channels = room;
    return SWV_OK;
}

swv_status swvi_build_blend_channel(swvi_build *build, const char *name, double weight)
{
    swvi_blend_channels *channels = &build->scene->blend_channels;
    SWVI_TRY(swvi_build_channel_room(build, 1));
    channels->names[channels->count] = name;
    channels->weights[channels->count++] = weight;
    return SWV_OK;
}

swv_status swvi_build_animation(swv_animation **out, swvi_build *build, const char *name)
{
    swv_scene *scene = build->scene;
    swvi_animations *animations = &scene->animations;
    swv_animation *items = swvi_arena_grow(&scene->arena, animations->items, animations->count,
                                           &build->room.animations, sizeof *items);
    if (!items)
        return SWV_ERR_MEMORY;
    animations->items = items;
    *out = &items[animations->count++];
    **out = (swv_animation){.scene = scene, .name = name};
    return SWV_OK;
}
