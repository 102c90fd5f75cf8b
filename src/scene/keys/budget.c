/* From a distance in the world to what each node's keys may be off by.
 *
 * Errors add up down a chain. So each node takes an even share of what its ancestors have left,
 * and hands down what it does not use. */
#include <math.h>

#include <swivel/compare.h>

#include "math/in_double.h"
#include "mesh/box.h"
#include "scene/keys/bake.h"

/* The rest is for shear that is too slight for a helper, and for rounding to floats. */
static const double THINNING_SHARE = 0.5;
/* A node that moves nothing of its own may be given anything to carry, so its size is taken to be
 * that of its motion, within these bounds in metres. */
static const double LEAST_GUESS = 0.01, MOST_GUESS = 1;
/* Several blend shapes add up, and their weights are thinned again where they share their times. */
static const double WEIGHT_SHARE = 1.0 / 16;

static const swvi_extent WORLD = {
    .basis = 1, .stretch = 1, .left = {.distance = HUGE_VAL, .angle = HUGE_VAL}};

static const swvi_extent *parent_extent(const swvi_baker *baker, size_t node)
{
    const int32_t parent = baker->walker.scene->nodes.parents[node];
    return parent < 0 ? &WORLD : &baker->extents[parent];
}

/* A radius measured with the stored geometric transform, as that moves. */
static double moving_radius(double radius, const swvi_motion *motion, swv_vec3_d stored_scale)
{
    const double stored = vec3_largest_magnitude(stored_scale);
    double growth = 1, shift = 0;
    for (size_t i = 0; i < motion->line->count; i++) {
        const swv_trs_d *geometry = &motion->geometry[i];
        shift = larger_of(shift, swv_vec3_length_d(geometry->translation));
        if (stored > 0)
            growth = larger_of(growth, vec3_largest_magnitude(geometry->scale) / stored);
    }
    return growth * (radius + 2 * shift);
}

static swv_status measure_node(void *user, const swvi_motion *motion)
{
    swvi_baker *baker = user;
    const swvi_extent *parent = parent_extent(baker, motion->node);
    swv_bounds_d positions = bounds_empty();
    double scale = 0, link_squared = 0;
    for (size_t i = 0; i < motion->line->count; i++) {
        const swv_trs_d *local = &motion->local[i];
        const swv_vec3_d total = swv_vec3_mul_d(swvi_inherited_scale(motion, i), local->scale);
        scale = larger_of(scale, vec3_largest_magnitude(total));
        link_squared =
            larger_of(link_squared, swv_vec3_dot_d(local->translation, local->translation));
        bounds_include(&positions, local->translation);
    }
    double radius = baker->sizes.nodes[motion->node].radius;
    if (motion->geometry)
        radius =
            moving_radius(radius, motion,
                          swvi_node_geometric(&baker->walker.scene->nodes, motion->node)->scaling);
    const double basis =
        motion->own->mode == SWV_INHERIT_COMPENSATE ? parent->basis : parent->stretch;
    baker->extents[motion->node] = (swvi_extent){
        .basis = basis,
        .stretch = basis * scale,
        .link_stretch =
            baker->needs[motion->node].has_helper ? fmax(basis, parent->stretch) : parent->stretch,
        .link = parent->stretch * sqrt(link_squared),
        .path = parent->stretch * bounds_diagonal(&positions),
        .lever = basis * scale * radius,
        .is_moved = parent->is_moved || motion->own->driven};
    return SWV_OK;
}

swv_status swvi_measure_extents(swvi_baker *baker, const swvi_clip *clip)
{
    swvi_walker *walker = &baker->walker;
    SWVI_TRY(swvi_walk(walker, clip, SWVI_WALK_EXTENTS, measure_node, baker));
    for (size_t i = walker->reach.nodes.count; i-- > 0;) {
        const uint32_t node = walker->reach.nodes.items[i];
        if (walker->scene->nodes.parents[node] < 0)
            continue;
        const swvi_extent *own = &baker->extents[node];
        swvi_extent *parent = &baker->extents[walker->scene->nodes.parents[node]];
        const uint32_t movers = own->movers_below + (walker->scalings[node].driven ||
                                                     walker->scalings[node].leader >= 0);
        parent->lever = fmax(parent->lever, own->link + own->lever);
        parent->movers_below = movers > parent->movers_below ? movers : parent->movers_below;
    }
    return SWV_OK;
}

double swvi_size_of(const swvi_baker *baker, size_t node)
{
    const double size = baker->sizes.nodes[node].size;
    return size > 0 ? size : MOST_GUESS * baker->sizes.metre;
}

double swvi_relative_tolerance(const swvi_baker *baker, size_t node)
{
    return baker->options.distance > 0 ? baker->options.distance / swvi_size_of(baker, node)
                                       : SWV_DEFAULT_RELATIVE_TOLERANCE;
}

double swvi_weight_tolerance(const swvi_baker *baker)
{
    const double distance = baker->options.distance, morph = baker->sizes.largest_morph;
    if (baker->options.weight_tolerance > 0)
        return baker->options.weight_tolerance;
    return WEIGHT_SHARE *
           (distance > 0 && morph > 0 ? fmin(distance / morph, 1) : SWV_DEFAULT_RELATIVE_TOLERANCE);
}

swvi_allowance swvi_take_share(swvi_baker *baker, size_t node)
{
    swvi_extent *own = &baker->extents[node];
    const double metre = baker->sizes.metre;
    double size = swvi_size_of(baker, node);
    own->left = parent_extent(baker, node)->left;
    if (baker->options.distance == 0) {
        if (baker->sizes.nodes[node].size == 0)
            size = fmin(fmax(own->lever + own->path, LEAST_GUESS * metre), size);
        own->left.angle = fmin(own->left.angle, THINNING_SHARE * SWV_DEFAULT_RELATIVE_TOLERANCE);
    }
    own->left.distance =
        fmin(own->left.distance, THINNING_SHARE * swvi_relative_tolerance(baker, node) * size);
    own->lever = fmax(own->lever, size);
    const double movers = 1 + (double)own->movers_below;
    return (swvi_allowance){own->left.distance / movers, own->left.angle / movers};
}
