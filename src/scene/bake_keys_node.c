#include "scene/bake_keys_node.h"

#include <string.h>

#include <swivel/vec3.h>

/* Residuals up to this come from rounding in the product of the ancestors' scales. */
static const double ROUNDING = 1e-12;

static const swvi_scale_product NO_SCALE = {{1, 1, 1}, -1, true};

static const swvi_term_set SCALING_TERM = SWVI_TERM_BIT(SWVI_TERM_SCALING);
static const swvi_term_set TURNING_TERMS =
    SWVI_TERM_BIT(SWVI_TERM_ROTATION_ORDER) | SWVI_TERM_BIT(SWVI_TERM_PRE_ROTATION) |
    SWVI_TERM_BIT(SWVI_TERM_ROTATION) | SWVI_TERM_BIT(SWVI_TERM_POST_ROTATION);

static bool is_same(swv_vec3_d a, swv_vec3_d b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static swvi_node_terms terms_at(const swvi_node_motion *motion, size_t node, swvi_term_set played,
                                double time)
{
    const swvi_driven *driven = motion->scales[node].driven;
    if (!driven)
        return swvi_node_terms_at(motion->scene, node, (swvi_moment){0});
    return swvi_driven_node_at(driven, played,
                               (swvi_moment){.animation = motion->animation, .time = time});
}

static int32_t next_varying(const void *user, int32_t node)
{
    return ((const swvi_node_motion *)user)->scales[node].inherited.varying;
}

static swv_vec3_d scale_at(const void *user, int32_t node, double time)
{
    return terms_at(user, (size_t)node, SCALING_TERM, time).chain.scaling;
}

static swv_vec3_d product_at(const swvi_node_motion *motion, swvi_scale_product product,
                             double time)
{
    if (product.varying < 0)
        return product.constant;
    const swvi_chain chain = {next_varying, scale_at, motion};
    return swv_vec3_mul_d(product.constant,
                          swvi_chain_product(motion->products, &chain, product.varying, time));
}

static const swvi_node_scales *parent_scales(const swvi_node_motion *motion)
{
    return &motion->scales[motion->scene->nodes.parents[motion->node]];
}

/* A stored matrix may shear, which its keys cannot. */
static void note_matrix_shear(const swvi_node_motion *motion, const swv_mat4_d *matrix)
{
    double residual = 0;
    swv_mat4_to_trs_d(matrix, SWV_MIRROR_NONE, &residual);
    if (residual > ROUNDING) {
        motion->baked->residual = residual;
        motion->baked->residual_time = swv_animation_start(motion->animation);
    }
}

void swvi_node_motion_begin(swvi_node_motion *motion)
{
    const swvi_nodes *nodes = &motion->scene->nodes;
    const size_t node = motion->node;
    swvi_node_scales *own = &motion->scales[node];
    own->driven = motion->animation ? swvi_animation_find_node(motion->animation, node) : NULL;
    if (nodes->matrices && nodes->matrices[node] && !own->driven)
        note_matrix_shear(motion, nodes->matrices[node]);
    own->inherited = NO_SCALE;
    own->chain_times = NULL;
    motion->mode = nodes->parents[node] < 0 ? SWV_INHERIT_PLAIN : nodes->inherit_modes[node];
    if (motion->mode == SWV_INHERIT_COMPENSATE)
        own->inherited = parent_scales(motion)->inherited;
    if (motion->mode == SWV_INHERIT_CHILD_AXES) {
        own->inherited = parent_scales(motion)->total;
        if (own->inherited.uniform)
            motion->mode = SWV_INHERIT_PLAIN;
    }
}

int32_t swvi_node_motion_scaled_by(const swvi_node_motion *motion)
{
    return motion->mode == SWV_INHERIT_PLAIN ? -1 : parent_scales(motion)->total.varying;
}

static void observe_terms(swvi_node_motion *motion, const swvi_node_terms *terms)
{
    if (!motion->sampled)
        motion->first = *terms;
    motion->sampled = true;
    const swv_vec3_d scale = terms->chain.scaling;
    motion->scale_varies |= !is_same(scale, motion->first.chain.scaling);
    motion->scale_stretches |= scale.x != scale.y || scale.y != scale.z;
    const swv_geometric_transform_d *now = &terms->geometric, *first = &motion->first.geometric;
    motion->baked->geometry_moves |= !is_same(now->translation, first->translation) ||
                                     !is_same(now->rotation_deg, first->rotation_deg) ||
                                     !is_same(now->scaling, first->scaling);
}

static swv_trs_d without_inherit(swvi_node_motion *motion, const swv_trs_d *local, double time)
{
    const swvi_node_scales *parent = parent_scales(motion);
    double residual = 0;
    const swv_trs_d plain =
        swv_trs_without_inherit_d(local, motion->mode, product_at(motion, parent->total, time),
                                  product_at(motion, parent->inherited, time), &residual);
    if (residual > ROUNDING && residual > motion->baked->residual) {
        motion->baked->residual = residual;
        motion->baked->residual_time = time;
        motion->baked->undefined = residual >= 1;
    }
    return plain;
}

/* Rotations take most of the samples, so they play only the curves that bear on them. */
static swvi_term_set terms_to_play(const swvi_node_motion *motion)
{
    if (motion->kind != SWV_TRACK_ROTATION)
        return SWVI_ALL_TERMS;
    return motion->mode == SWV_INHERIT_PLAIN ? TURNING_TERMS : TURNING_TERMS | SCALING_TERM;
}

static swv_trs_d chained_node_at(swvi_node_motion *motion, double time)
{
    const swvi_term_set played = terms_to_play(motion);
    const swvi_node_terms terms = terms_at(motion, motion->node, played, time);
    if (played == SWVI_ALL_TERMS)
        observe_terms(motion, &terms);
    const swv_trs_d trs = swv_pivot_chain_to_trs_d(&terms.chain);
    if (motion->mode != SWV_INHERIT_PLAIN && motion->kind != SWV_TRACK_TRANSLATION)
        return without_inherit(motion, &trs, time);
    return trs;
}

void swvi_node_motion_sample(double *value, double time, void *user)
{
    swvi_node_motion *motion = user;
    const swvi_moment moment = {.animation = motion->animation, .time = time};
    swv_trs_d trs = motion->scene->nodes.trs
                        ? swvi_node_local_at(motion->scene, motion->node, moment)
                        : chained_node_at(motion, time);
    trs = swv_reframe_trs_d(&trs, motion->change);
    if (motion->kind == SWV_TRACK_ROTATION)
        memcpy(value, &trs.rotation, sizeof trs.rotation);
    else
        memcpy(value, motion->kind == SWV_TRACK_SCALE ? &trs.scale : &trs.translation,
               sizeof(swv_vec3_d));
}

void swvi_node_motion_end(const swvi_node_motion *motion)
{
    swvi_node_scales *own = &motion->scales[motion->node];
    own->total = own->inherited;
    own->total.uniform &= !motion->scale_stretches;
    if (motion->scale_varies)
        own->total.varying = (int32_t)motion->node;
    else
        own->total.constant = swv_vec3_mul_d(own->total.constant, motion->first.chain.scaling);
}
