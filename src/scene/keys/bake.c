/* Which helpers a scene needs, and its stored pose with them. */
#include "scene/keys/bake.h"

#include "math/in_double.h"
#include "scene/pose/within.h"

/* Shear up to this share of the tolerance needs no helper. */
static const double SHEAR_SHARE = 0.3;

swv_status swvi_baker_measure(swvi_baker *baker)
{
    if (baker->sizes.nodes)
        return SWV_OK;
    const swv_scene *scene = baker->walker.scene;
    swvi_arena scratch = {.heap = baker->arena.heap};
    swv_pose *pose = NULL;
    swv_status status = swvi_pose_within(&pose, &scratch, scene);
    if (status == SWV_OK)
        status = swv_pose_evaluate(pose, baker->walker.report->error);
    if (status == SWV_OK)
        status = swvi_measure_sizes(&baker->sizes, &baker->arena, scene, pose);
    swvi_arena_release(&scratch);
    return status;
}

swv_status swvi_baker_begin(swvi_baker *baker, swvi_heap *heap, const swv_scene *scene,
                            swvi_report *report)
{
    baker->arena = (swvi_arena){.heap = heap};
    baker->fitted = (swvi_array){.heap = heap, .item_size = sizeof(double)};
    baker->split = (swvi_array){.heap = heap, .item_size = sizeof(swv_trs_d)};
    baker->tracks = (swvi_array){.heap = heap, .item_size = sizeof(swvi_baked_track)};
    SWVI_TRY(swvi_walker_begin(&baker->walker, &baker->arena, scene, report));
    baker->needs = SWVI_ARENA_ZEROED(&baker->arena, swvi_node_needs, scene->nodes.count);
    if (!baker->needs)
        return SWV_ERR_MEMORY;
    return baker->options.distance > 0 ? swvi_baker_measure(baker) : SWV_OK;
}

void swvi_baker_release(swvi_baker *baker)
{
    swvi_walker_release(&baker->walker);
    swvi_array_release(&baker->fitted);
    swvi_array_release(&baker->split);
    swvi_array_release(&baker->tracks);
    swvi_arena_release(&baker->arena);
}

swvi_clip swvi_baker_clip(const swvi_baker *baker, const swv_animation *animation)
{
    const swv_timing *timing = &baker->options.timing;
    return (swvi_clip){animation, swv_animation_span(animation, timing), timing->frames_per_second,
                       baker->as_floats};
}

typedef struct surveying {
    swvi_baker *baker;
    swvi_clip clip;
} surveying;

static swv_status survey_node(void *user, const swvi_motion *motion)
{
    const surveying *b = user;
    swvi_node_needs *needs = &b->baker->needs[motion->node];
    const bool inherits = motion->own->mode != SWV_INHERIT_PLAIN;
    const size_t count = inherits && !motion->parent->is_even ? motion->line->count : 1;
    for (size_t i = 0; i < count; i++) {
        double shear = 0;
        (void)swvi_nearest_local(&shear, b->baker->walker.scene, motion, i);
        if (shear <= needs->shear)
            continue;
        needs->shear = shear;
        needs->shear_time = motion->line->times[i];
        needs->shear_animation = b->clip.animation;
    }
    if (inherits && motion->parent->vanishes) {
        needs->undoes_zero = true;
        needs->zero_time = motion->parent->vanish_time;
    }
    needs->has_helper =
        needs->shear > SHEAR_SHARE * swvi_relative_tolerance(b->baker, motion->node);
    needs->has_geometry |= motion->geometry != NULL;
    return SWV_OK;
}

swv_status swvi_baker_survey(swvi_baker *baker, const swv_animation *animation)
{
    surveying b = {.baker = baker, .clip = swvi_baker_clip(baker, animation)};
    return swvi_walk(&baker->walker, &b.clip, SWVI_WALK_SHEAR, survey_node, &b);
}

swv_status swvi_baker_split(const swv_trs_d *parts[SWVI_PART_COUNT], swvi_baker *baker,
                            const swvi_motion *motion)
{
    const swvi_node_needs *needs = &baker->needs[motion->node];
    const size_t count = motion->line->count;
    parts[SWVI_PART_HELPER] = NULL;
    parts[SWVI_PART_NODE] = motion->local;
    parts[SWVI_PART_GEOMETRY] = needs->has_geometry ? motion->geometry : NULL;
    if (!needs->has_helper && motion->own->mode == SWV_INHERIT_PLAIN)
        return SWV_OK;
    if (!swvi_array_reserve(&baker->split, 2 * count))
        return SWV_ERR_MEMORY;
    swv_trs_d *nodes = baker->split.items, *helpers = nodes + count;
    parts[SWVI_PART_NODE] = nodes;
    parts[SWVI_PART_HELPER] = needs->has_helper ? helpers : NULL;
    for (size_t i = 0; i < count; i++) {
        double shear = 0;
        if (needs->has_helper)
            SWVI_TRY(swvi_split_local(&helpers[i], &nodes[i], baker->walker.scene, motion, i));
        else
            nodes[i] = swvi_nearest_local(&shear, baker->walker.scene, motion, i);
    }
    return SWV_OK;
}

static swv_status store_node(void *user, const swvi_motion *motion)
{
    swvi_baker *baker = user;
    const swvi_nodes *nodes = &baker->walker.scene->nodes;
    const swv_trs_d *parts[SWVI_PART_COUNT];
    SWVI_TRY(swvi_baker_split(parts, baker, motion));
    const swv_pivot_chain_d chain = swvi_geometric_chain(swvi_node_geometric(nodes, motion->node));
    swv_trs_d geometry;
    if (baker->needs[motion->node].has_geometry) {
        geometry = swv_pivot_chain_to_trs_d(&chain);
        parts[SWVI_PART_GEOMETRY] = &geometry;
    }
    for (int part = 0; part < SWVI_PART_COUNT; part++) {
        if (!parts[part])
            continue;
        if (!baker->stored[part])
            baker->stored[part] = SWVI_ARENA_NEW(&baker->arena, swv_trs_d, nodes->count);
        if (!baker->stored[part])
            return SWV_ERR_MEMORY;
        if (!trs_is_finite(parts[part]))
            return SWV_ERR_NOT_FINITE;
        baker->stored[part][motion->node] = *parts[part];
    }
    return SWV_OK;
}

swv_status swvi_baker_pose_stored(swvi_baker *baker)
{
    return swvi_walk(&baker->walker, &(swvi_clip){0}, SWVI_WALK_ALL, store_node, baker);
}
