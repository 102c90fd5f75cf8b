/* The inside of an animation, and its value for one node or blend channel at a time. */
#ifndef SWIVEL_SCENE_ANIMATION_ANIMATION_H
#define SWIVEL_SCENE_ANIMATION_ANIMATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <swivel/animation.h>
#include <swivel/curve.h>
#include <swivel/frame.h>
#include <swivel/sampler.h>
#include <swivel/stored_keys.h>

#include "scene/origin.h"
#include "support/memory.h"

/* A bit for each term. */
typedef uint32_t swvi_term_set;
#define SWVI_TERM_BIT(term) ((swvi_term_set)1 << (term))
#define SWVI_ALL_TERMS UINT32_MAX

/* One number over time, in seconds. */
typedef struct swvi_signal {
    swv_curve_d curve;
    double constant; /* the value if the curve has no keys */
    bool is_percent; /* both give 100 for a value of 1 */
} swvi_signal;

typedef struct swvi_layer {
    bool is_base; /* it replaces the stored values, whatever its mode and weight */
    bool composes_rotation, composes_scale; /* else they blend per component */
    swv_layer_mode mode;
    swvi_signal weight; /* 1 is full */
} swvi_layer;

typedef struct swvi_track {
    size_t target; /* a node, or a blend channel */
    swv_term term;
    size_t layer;           /* an index into the animation's */
    swvi_signal signals[3]; /* x, y, z; a single number is in the first */
} swvi_track;

/* Replaces a part of a node's local TRS, whatever its form, or, by the sampler's kind, a run of
 * blend channels: one for each number within its stride. */
typedef struct swvi_plain_track {
    size_t target; /* a node, or the first blend channel */
    swv_sampler_d sampler;
    swvi_origin origin;
} swvi_plain_track;

/* All the tracks of one node or blend channel: by term and then by layer, and then plain ones. */
typedef struct swvi_driven {
    size_t target;
    size_t followers; /* how many blend channels after the target share its plain track */
    const swvi_track *tracks;
    const swvi_plain_track *plain_tracks;
    size_t track_count, plain_track_count;
} swvi_driven;

/* For a node's, or NULL. */
static inline bool swvi_sets_geometry(const swvi_driven *node)
{
    return node && node->track_count > 0 &&
           node->tracks[node->track_count - 1].term >= SWV_TERM_GEOMETRIC_TRANSLATION;
}

static inline bool swvi_is_angle(swv_term term)
{
    return term == SWV_TERM_PRE_ROTATION || term == SWV_TERM_ROTATION ||
           term == SWV_TERM_POST_ROTATION || term == SWV_TERM_GEOMETRIC_ROTATION;
}

/* These take NULL. The first says whether keys of its own stand for that channel. */
bool swvi_is_keyed(const swvi_driven *driven, swv_track_kind kind);
const swvi_plain_track *swvi_plain_track_of(const swvi_driven *driven, swv_track_kind kind);

/* The origin of new keys that take that one's place. */
static inline swvi_origin swvi_origin_of_new_keys(const swvi_driven *driven, swv_track_kind kind)
{
    const swvi_plain_track *old = swvi_plain_track_of(driven, kind);
    return (swvi_origin){old ? old->origin.number : 0, SWVI_CHANGED | SWVI_RETIMED};
}

/* Keys of something that moves nothing, such as a material's colour. */
typedef struct swvi_other_track {
    swvi_plain_track keys; /* as a run of weights */
    bool is_length;
    bool is_visibility; /* of its target, a node; the others have none */
} swvi_other_track;

/* Where an animation's keys lie. Curves of one key count only if there are no others. */
typedef struct swvi_key_range {
    double start, end; /* the animation's own if it has no key */
    bool goes_on;      /* some curve keeps moving beyond its keys */
    bool is_cut;       /* some keys move outside the animation's own range */
} swvi_key_range;

struct swv_animation {
    const swv_scene *scene;
    const char *name;
    double start, end;
    double frame_origin;  /* the time of one of the scene's frames */
    bool plays_from_zero; /* a pause before its start is a part of it */
    bool is_sampled;      /* it has a key at each frame, for a conversion to thin */
    bool is_trimmed;      /* its keys beyond start and end are not wanted */
    bool has_authored;
    swvi_key_range authored;
    const swvi_layer *layers;
    /* Each list has the nodes' tracks and then the blend channels', by rising target. */
    const swvi_track *tracks;
    const swvi_plain_track *plain_tracks;
    size_t track_count, plain_track_count;
    /* The same tracks, by what they drive. */
    const swvi_driven *nodes, *blend_channels;
    size_t node_count, blend_channel_count;
    const swvi_other_track *other_tracks;
    size_t other_track_count;
    swvi_origin origin;
};

static inline bool swvi_sets_weights(const swvi_plain_track *track)
{
    return track->sampler.kind == SWV_TRACK_WEIGHT;
}

/* The numbers in one of its values. */
static inline size_t swvi_sampler_width(const swv_sampler_d *sampler)
{
    return sampler->values_stride / sizeof(double);
}

static inline swv_sampler_d swvi_sampler_of(const swv_track_d *keys)
{
    return (swv_sampler_d){keys->times,
                           keys->values,
                           swv_track_width(keys->kind) * sizeof(double),
                           keys->count,
                           keys->kind,
                           keys->stepped ? SWV_INTERPOLATION_STEP : SWV_INTERPOLATION_LINEAR};
}

/* The values and tangents in one of its keys. */
static inline size_t swvi_sampler_parts(const swv_sampler_d *sampler)
{
    return sampler->interpolation == SWV_INTERPOLATION_CUBIC ? 3 : 1;
}

static inline size_t swvi_driven_count(const swv_animation *animation)
{
    return animation->node_count + animation->blend_channel_count;
}

/* Its nodes, then its blend channels. */
static inline const swvi_driven *swvi_driven_at(const swv_animation *animation, size_t index)
{
    return index < animation->node_count
               ? &animation->nodes[index]
               : &animation->blend_channels[index - animation->node_count];
}

typedef struct swvi_animations {
    size_t count;
    swv_animation *items;
    const swv_animation *parts; /* glTF 1.0's own, which the items join; found by name alone */
    size_t part_count;
    double frames_per_second; /* as the file states, or 0 */
    bool lost_curves;         /* the reader has dropped or cut some, with a warning */
    double key_count;         /* that drive something; a shared key counts once */
    double most_key_reads; /* for one pass over all of them, as many tracks may share their keys */
    uint64_t max_samples;  /* as in swv_load_options, with the default worked out */
    double most_repeated_keys; /* that its cycles may add to one curve */
} swvi_animations;

/* Gives the animation a sorted copy of these tracks. Of several for one term of one target in one
 * layer, the first counts. */
swv_status swvi_animation_set_tracks(swv_animation *animation, swvi_arena *arena,
                                     swvi_arena *scratch, const swvi_track *tracks, size_t count);

/* The same for plain tracks, which have keys and packed values. They are sorted in place and must
 * outlive the animation. No two may set the same thing. */
swv_status swvi_animation_set_plain_tracks(swv_animation *animation, swvi_arena *arena,
                                           swvi_plain_track *tracks, size_t count);

/* Makes its range that of its keys. */
void swvi_animation_fit_range(swv_animation *animation);

/* What the track replaces; a single number is in x. */
swv_vec3_d swvi_stored_value(const swv_scene *scene, const swvi_track *track);

/* NULL if the animation is NULL, or leaves that one alone. */
const swvi_driven *swvi_animation_find_node(const swv_animation *animation, size_t node);
const swvi_driven *swvi_animation_find_channel(const swv_animation *animation, size_t channel);

/* When to evaluate. A NULL animation gives the stored values. */
typedef struct swvi_moment {
    const swv_animation *animation;
    double time;
    swv_curve_side side;
} swvi_moment;

typedef struct swvi_node_terms {
    swv_pivot_chain_d chain;
    swv_geometric_transform_d geometric;
} swvi_node_terms;

/* A geometric transform is a chain with three terms. */
static inline swv_pivot_chain_d swvi_geometric_chain(const swv_geometric_transform_d *geometric)
{
    return (swv_pivot_chain_d){.translation = geometric->translation,
                               .rotation_deg = geometric->rotation_deg,
                               .scaling = geometric->scaling,
                               .order = SWV_EXTRINSIC_XYZ};
}

/* One node or blend channel alone, driven or not, in the scene's own frame. */
swvi_node_terms swvi_node_terms_at(const swv_scene *scene, size_t node, swvi_moment moment);
swv_trs_d swvi_node_local_at(const swv_scene *scene, size_t node, swvi_moment moment);
double swvi_blend_weight_at(const swv_scene *scene, size_t channel, swvi_moment moment);

/* A node's stored matrix, or NULL. The TRS of an animated node replaces it. */
const swv_mat4_d *swvi_matrix_in_force(const swv_scene *scene, size_t node, swvi_moment moment);

/* The terms and the weight with no search, for an entry of moment.animation's own lists. Terms that
 * are not `played` keep their stored values. */
swvi_node_terms swvi_driven_node_at(const swvi_driven *node, swvi_term_set played,
                                    swvi_moment moment);
double swvi_driven_weight_at(const swvi_driven *driven, size_t channel, swvi_moment moment);

/* All of a node's terms at many times, by batches of its curves. */
void swvi_driven_node_at_n(swvi_node_terms *out, const swvi_driven *node,
                           const swv_animation *animation, const double *times, size_t count);

/* What one track that is no rotation of the chain makes of the value below its layer. */
swv_vec3_d swvi_track_value(swv_vec3_d below, const swvi_track *track, swvi_moment moment);

/* Overwrites the parts of a plain TRS that the node's plain tracks set. */
void swvi_apply_plain_tracks(swv_trs_d *local, const swvi_driven *node, double time);

/* What a value may do at a key time. */
enum {
    SWVI_JUMPS_BEFORE = 1, /* it comes from elsewhere */
    SWVI_JUMPS_AFTER = 2,  /* it goes on from elsewhere */
    SWVI_JUMPS_HELD = 4,   /* baking is to hold the frame before until then */
    SWVI_JUMPS_ON_TIME = 8 /* it is a sampler's key, which allows for rounding already */
};

typedef struct swvi_key_time {
    double time;
    uint8_t jumps;
    bool on_grid; /* of a resampling */
} swvi_key_time;

/* For an array of swvi_key_time: appends one; sorts it and merges equal times, in linear time for
 * two rising runs. Both fail only with SWV_ERR_MEMORY. */
swv_status swvi_key_times_add(swvi_array *times, double time, uint8_t jumps);
swv_status swvi_key_times_merge(swvi_array *times);

/* Visits each curve with keys that bears on the node or channel, layer weights too. */
typedef swv_status swvi_curve_visitor(void *user, const swv_curve_d *curve);
swv_status swvi_visit_curves(const swv_animation *animation, const swvi_driven *driven,
                             swvi_curve_visitor *visit, void *user);

swvi_key_range swvi_animation_key_range(const swv_animation *animation);

/* For a pass that samples an animation: the result keeps the range of the author's keys. */
static inline void swvi_keep_key_range(swv_animation *out, const swv_animation *source)
{
    out->authored = swvi_animation_key_range(source);
    out->has_authored = true;
}

/* Fails with SWV_ERR_ARGUMENT, saying why. */
swv_status swvi_check_timing(const swv_timing *timing, swvi_report *report);

/* Appends to times, an array of swvi_key_time, the key times from start to end of every curve that
 * bears on the node or channel: layer weights and extrapolated cycles too. Then sorts the whole
 * array and merges equal times, so several calls give a union. Fails with SWV_ERR_MEMORY, or with
 * SWV_ERR_LIMIT where cycles would pass most_repeated_keys. */
swv_status swvi_add_key_times(swvi_array *times, const swv_animation *animation,
                              const swvi_driven *driven, double start, double end);

/* Takes the keys that the node or channel plays from *left, which starts at most_key_reads. False
 * if there are not that many. */
bool swvi_afford_keys(double *left, const swv_animation *animation, const swvi_driven *driven);

/* Sets the limits of a scene's animations, once all are read. A max_samples of 0 is the default. */
void swvi_limit_animations(swvi_animations *animations, uint64_t stored_keys, uint64_t max_samples);

#endif
