/* Turns of half a circle or more between two frames, which slerp would take the other way. */
#include <math.h>

#include <swivel/quat.h>
#include <swivel/vec3.h>

#include "scene/keys/frames.h"

/* In degrees: the most that needs no frame within it, the parts of one that does, and the steps in
 * which its path is followed. */
static const double LONGEST_TURN = 170, PART_OF_TURN = 110, PATH_STEP = 15;
/* A step is evaluated alone, which takes as long as so many frames of a batch. */
enum { STEP_COST = 4 };
static const double DEGREE = 3.14159265358979323846 / 180;

typedef struct turner {
    swvi_array *frames;
    size_t count; /* of frames, before any was added */
    const swv_vec3_d *angles;
    const swvi_frame_query *query;
    const swvi_driven *driven;
    swv_term term;
    double steps;
} turner;

static double time_at(const turner *t, size_t frame)
{
    return ((const swvi_key_time *)t->frames->items)[frame].time;
}

/* A span is named by the frame that ends it. */
static swv_vec3_d change_over(const turner *t, size_t span)
{
    return swv_vec3_sub_d(t->angles[span], t->angles[span - 1]);
}

static bool is_dense(const turner *t, size_t span)
{
    return span > 0 && span < t->count && time_at(t, span) - time_at(t, span - 1) <= SWVI_DENSE_GAP;
}

static bool continues(const turner *t, size_t span, swv_vec3_d change)
{
    return is_dense(t, span) &&
           swv_vec3_dot_d(change_over(t, span), change) >= swv_vec3_dot_d(change, change) / 4;
}

/* Angles that were baked frame by frame leap where they pass 180 degrees or gimbal lock. Nobody saw
 * the node spin there. A real spin goes on in the span before or after. */
static bool is_wrap(const turner *t, size_t span)
{
    const swv_vec3_d change = change_over(t, span);
    return is_dense(t, span) && (is_dense(t, span - 1) || is_dense(t, span + 1)) &&
           !continues(t, span - 1, change) && !continues(t, span + 1, change);
}

static swv_quat_d rotation_at(const turner *t, double time)
{
    const swvi_moment moment = {.animation = t->query->animation, .time = time};
    swvi_node_terms terms = swvi_driven_node_at(t->driven, SWVI_ALL_TERMS, moment);
    if (t->term == SWV_TERM_GEOMETRIC_ROTATION)
        terms.chain = swvi_geometric_chain(&terms.geometric);
    return swv_pivot_chain_to_trs_d(&terms.chain).rotation;
}

/* Follows the node through the span, short of any jump at its ends. */
static swv_status split_span(turner *t, size_t span, double most_turn)
{
    const double from = time_at(t, span - 1), length = time_at(t, span) - from;
    const double steps = ceil(most_turn / PATH_STEP);
    const size_t known = t->frames->count;
    t->steps += steps;
    if (!(t->steps * STEP_COST <= (double)t->query->most))
        return SWV_ERR_LIMIT;
    swv_quat_d last = rotation_at(t, from + length * 1e-6);
    double whole = 0, part = 0;
    for (size_t step = 1; (double)step <= steps; step++) {
        const double time = from + length * fmin((double)step / steps, 1 - 1e-6);
        const swv_quat_d now = rotation_at(t, time);
        const double turn = swv_quat_angle_between_d(last, now) / DEGREE;
        last = now;
        whole += turn;
        part += turn;
        if (part >= PART_OF_TURN && (double)step < steps) {
            SWVI_TRY(swvi_key_times_add(t->frames, time, 0));
            part = 0;
        }
    }
    if (whole <= LONGEST_TURN)
        t->frames->count = known;
    return SWV_OK;
}

static swv_status follow_track(turner *t, swvi_array *angles, const swvi_track *track)
{
    t->count = t->frames->count;
    t->term = track->term;
    if (!swvi_array_reserve(angles, t->count))
        return SWV_ERR_MEMORY;
    t->angles = angles->items;
    for (size_t axis = 0; axis < 3; axis++)
        swv_curve_evaluate_n_d((double *)angles->items + axis, sizeof(swv_vec3_d), t->frames->items,
                               sizeof(swvi_key_time), t->count, &track->signals[axis].curve);
    for (size_t span = 1; span < t->count; span++) {
        const swv_vec3_d change = change_over(t, span);
        const double most_turn = fabs(change.x) + fabs(change.y) + fabs(change.z);
        if (most_turn > LONGEST_TURN && time_at(t, span) - time_at(t, span - 1) > SWVI_SAME_TIME &&
            !is_wrap(t, span))
            SWVI_TRY(split_span(t, span, most_turn));
    }
    return t->frames->count > t->count ? swvi_key_times_merge(t->frames) : SWV_OK;
}

swv_status swvi_add_turn_frames(size_t *cost, swvi_array *frames, swvi_array *angles,
                                const swvi_frame_query *query)
{
    turner t = {.frames = frames, .query = query};
    for (size_t i = 0; i < query->member_count; i++) {
        t.driven = query->members[i];
        for (size_t k = 0; k < t.driven->track_count; k++)
            if (swvi_is_angle(t.driven->tracks[k].term))
                SWVI_TRY(follow_track(&t, angles, &t.driven->tracks[k]));
    }
    *cost = (size_t)t.steps * STEP_COST;
    return SWV_OK;
}
