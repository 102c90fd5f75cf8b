/* The value of one node or blend channel at a moment: its tracks, layer over layer. */
#include "math/vector/packed.h"
#include "scene/animation/animation.h"
#include "scene/scene.h"

static double signal_at(const swvi_signal *signal, swvi_moment moment)
{
    const double value = signal->curve.count != 0
                             ? swv_curve_limit_d(&signal->curve, moment.time, moment.side)
                             : signal->constant;
    return signal->is_percent ? value / 100 : value;
}

static swv_vec3_d apply_track(swv_vec3_d below, const swvi_track *track, swv_euler_order order,
                              swvi_moment moment)
{
    const swvi_signal *signals = track->signals;
    const swv_vec3_d value = {signal_at(&signals[0], moment), signal_at(&signals[1], moment),
                              signal_at(&signals[2], moment)};
    const swvi_layer *layer = &moment.animation->layers[track->layer];
    if (layer->is_base)
        return value;
    const double weight = signal_at(&layer->weight, moment);
    if (track->term == SWV_TERM_ROTATION && layer->composes_rotation)
        return swv_layer_blend_euler_deg_d(below, value, weight, layer->mode, order);
    if (track->term == SWV_TERM_SCALING && layer->composes_scale)
        return swv_layer_blend_scale_d(below, value, weight, layer->mode);
    return swv_layer_blend_d(below, value, weight, layer->mode);
}

swv_vec3_d swvi_track_value(swv_vec3_d below, const swvi_track *track, swvi_moment moment)
{
    return apply_track(below, track, SWV_EXTRINSIC_XYZ, moment);
}

static double apply_scalar_track(double below, const swvi_track *track, swvi_moment moment)
{
    return swvi_track_value((swv_vec3_d){below, 0, 0}, track, moment).x;
}

/* The library numbers its first six orders as FBX does. Any other, spheric too, plays as XYZ. */
static swv_euler_order to_order(double number)
{
    enum { ORDER_COUNT = 6 };
    return number >= 0 && number < ORDER_COUNT ? (swv_euler_order)number : SWV_EXTRINSIC_XYZ;
}

static swv_vec3_d *vector_of(swvi_node_terms *terms, swv_term term)
{
    static const size_t offsets[] = {
        [SWV_TERM_TRANSLATION] = offsetof(swvi_node_terms, chain.translation),
        [SWV_TERM_ROTATION_OFFSET] = offsetof(swvi_node_terms, chain.rotation_offset),
        [SWV_TERM_ROTATION_PIVOT] = offsetof(swvi_node_terms, chain.rotation_pivot),
        [SWV_TERM_PRE_ROTATION] = offsetof(swvi_node_terms, chain.pre_rotation_deg),
        [SWV_TERM_ROTATION] = offsetof(swvi_node_terms, chain.rotation_deg),
        [SWV_TERM_POST_ROTATION] = offsetof(swvi_node_terms, chain.post_rotation_deg),
        [SWV_TERM_SCALING_OFFSET] = offsetof(swvi_node_terms, chain.scaling_offset),
        [SWV_TERM_SCALING_PIVOT] = offsetof(swvi_node_terms, chain.scaling_pivot),
        [SWV_TERM_SCALING] = offsetof(swvi_node_terms, chain.scaling),
        [SWV_TERM_GEOMETRIC_TRANSLATION] = offsetof(swvi_node_terms, geometric.translation),
        [SWV_TERM_GEOMETRIC_ROTATION] = offsetof(swvi_node_terms, geometric.rotation_deg),
        [SWV_TERM_GEOMETRIC_SCALING] = offsetof(swvi_node_terms, geometric.scaling),
    };
    return (swv_vec3_d *)((char *)terms + offsets[term]);
}

static swvi_node_terms stored_terms(const swv_scene *scene, size_t node)
{
    return (swvi_node_terms){*swvi_node_chain(&scene->nodes, node),
                             *swvi_node_geometric(&scene->nodes, node)};
}

swv_vec3_d swvi_stored_value(const swv_scene *scene, const swvi_track *track)
{
    if (track->term == SWV_TERM_BLEND_WEIGHT)
        return (swv_vec3_d){scene->blend_channels.weights[track->target], 0, 0};
    swvi_node_terms terms = stored_terms(scene, track->target);
    if (track->term == SWV_TERM_ROTATION_ORDER)
        return (swv_vec3_d){terms.chain.order, 0, 0};
    return *vector_of(&terms, track->term);
}

static void play_track(swvi_node_terms *terms, const swvi_track *track, swvi_moment moment)
{
    if (track->term == SWV_TERM_ROTATION_ORDER) {
        terms->chain.order = to_order(apply_scalar_track(terms->chain.order, track, moment));
    } else {
        swv_vec3_d *vector = vector_of(terms, track->term);
        *vector = apply_track(*vector, track, terms->chain.order, moment);
    }
}

swvi_node_terms swvi_driven_node_at(const swvi_driven *node, swvi_term_set played,
                                    swvi_moment moment)
{
    swvi_node_terms terms = stored_terms(moment.animation->scene, node->target);
    for (size_t i = 0; i < node->track_count; i++)
        if (played & SWVI_TERM_BIT(node->tracks[i].term))
            play_track(&terms, &node->tracks[i], moment);
    return terms;
}

static void play_base_track_n(swvi_node_terms *out, const swvi_track *track, const double *times,
                              size_t count)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const swvi_signal *signal = &track->signals[axis];
        if (signal->curve.count != 0)
            swv_curve_evaluate_n_d((double *)vector_of(out, track->term) + axis, sizeof *out, times,
                                   sizeof *times, count, &signal->curve);
        else
            for (size_t i = 0; i < count; i++)
                ((double *)vector_of(&out[i], track->term))[axis] = signal->constant;
    }
}

void swvi_driven_node_at_n(swvi_node_terms *out, const swvi_driven *node,
                           const swv_animation *animation, const double *times, size_t count)
{
    const swvi_node_terms stored = stored_terms(animation->scene, node->target);
    for (size_t i = 0; i < count; i++)
        out[i] = stored;
    for (size_t k = 0; k < node->track_count; k++) {
        const swvi_track *track = &node->tracks[k];
        if (animation->layers[track->layer].is_base && track->term != SWV_TERM_ROTATION_ORDER)
            play_base_track_n(out, track, times, count);
        else
            for (size_t i = 0; i < count; i++)
                play_track(&out[i], track, (swvi_moment){.animation = animation, .time = times[i]});
    }
}

swvi_node_terms swvi_node_terms_at(const swv_scene *scene, size_t node, swvi_moment moment)
{
    const swvi_driven *driven = swvi_animation_find_node(moment.animation, node);
    return driven ? swvi_driven_node_at(driven, SWVI_ALL_TERMS, moment) : stored_terms(scene, node);
}

void swvi_apply_plain_tracks(swv_trs_d *local, const swvi_driven *node, double time)
{
    for (size_t i = 0; i < node->plain_track_count; i++) {
        const swv_sampler_d *sampler = &node->plain_tracks[i].sampler;
        double v[4] = {0};
        swv_sampler_evaluate_d(v, sampler, time);
        if (sampler->kind == SWV_TRACK_ROTATION)
            local->rotation = quat_at(v);
        else if (sampler->kind == SWV_TRACK_SCALE)
            local->scale = vec3_at(v);
        else
            local->translation = vec3_at(v);
    }
}

const swv_mat4_d *swvi_matrix_in_force(const swv_scene *scene, size_t node, swvi_moment moment)
{
    const swv_mat4_d *matrix = swv_scene_node_matrix(scene, node);
    return matrix && !swvi_animation_find_node(moment.animation, node) ? matrix : NULL;
}

swv_trs_d swvi_node_local_at(const swv_scene *scene, size_t node, swvi_moment moment)
{
    const swvi_driven *driven = swvi_animation_find_node(moment.animation, node);
    swv_trs_d local;
    if (scene->nodes.forms[node] == SWV_NODE_FORM_CHAIN) {
        const swvi_node_terms terms = swvi_node_terms_at(scene, node, moment);
        local = swv_pivot_chain_to_trs_d(&terms.chain);
    } else {
        local = scene->nodes.trs[node];
    }
    if (driven)
        swvi_apply_plain_tracks(&local, driven, moment.time);
    return local;
}

double swvi_driven_weight_at(const swvi_driven *driven, size_t channel, swvi_moment moment)
{
    double weight = moment.animation->scene->blend_channels.weights[channel];
    for (size_t i = 0; i < driven->track_count; i++)
        weight = apply_scalar_track(weight, &driven->tracks[i], moment);
    if (driven->plain_track_count != 0) {
        swv_sampler_d sampler = driven->plain_tracks->sampler;
        sampler.values += channel - driven->target;
        swv_sampler_evaluate_d(&weight, &sampler, moment.time);
    }
    return weight;
}

double swvi_blend_weight_at(const swv_scene *scene, size_t channel, swvi_moment moment)
{
    const swvi_driven *driven = swvi_animation_find_channel(moment.animation, channel);
    return driven ? swvi_driven_weight_at(driven, channel, moment)
                  : scene->blend_channels.weights[channel];
}
