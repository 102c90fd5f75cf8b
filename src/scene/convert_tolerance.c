/* From a distance in world space to a tolerance for each node's local keys. */
#include <float.h>
#include <math.h>

#include "math/in_double.h"
#include "scene/convert_parts.h"

/* Poses looked at, to learn how large things get. */
enum { SAMPLE_COUNT = 9 };
/* A node's three tracks share its part, and as much again is left for what the samples miss. */
static const double TRACK_SHARE = 1.0 / 6;
/* Bounds that keep a scale of zero from asking for keys without end. */
static const double MOST_GROWTH = 1e3, LEAST_SCALE = 1e-4;

typedef struct leverage {
    double stored_stretch, stretch; /* the longest axis of its world matrix: stored, and ever */
    double reach, reach_now;        /* how far away the points that it moves can be */
    swv_vec3_d scale;               /* its largest local scales */
    uint32_t driven_above;          /* driven nodes from the top down to it, itself included */
    uint32_t driven_below;          /* the most on any way down from it */
} leverage;

static double stretch_of(const swv_mat4_d *world)
{
    double longest = 0;
    for (size_t column = 0; column < 3; column++) {
        const double *axis = world->m + 4 * column;
        longest = fmax(longest, swv_vec3_length_d(vec3_at(axis)));
    }
    return longest;
}

static void observe_pose(leverage *levers, const swvi_excerpt *excerpt, double scene_size)
{
    const swvi_nodes *nodes = &excerpt->scene->nodes;
    const swv_mat4_d *world = swv_pose_world(excerpt->pose);
    const swv_trs_d *local = swv_pose_local(excerpt->pose);
    for (size_t i = nodes->count; i-- > 0;) {
        leverage *lever = &levers[i];
        const double stretch = stretch_of(&world[i]);
        const double growth = stretch > lever->stored_stretch
                                  ? fmin(stretch / lever->stored_stretch, MOST_GROWTH)
                                  : 1;
        const double reach = fmax(lever->reach_now, growth * scene_size);
        lever->reach_now = 0;
        lever->reach = fmax(lever->reach, reach);
        lever->stretch = fmax(lever->stretch, stretch);
        lever->scale = (swv_vec3_d){fmax(lever->scale.x, fabs(local[i].scale.x)),
                                    fmax(lever->scale.y, fabs(local[i].scale.y)),
                                    fmax(lever->scale.z, fabs(local[i].scale.z))};
        const int32_t parent = nodes->parents[i];
        if (parent < 0)
            continue;
        const swv_vec3_d link = swv_vec3_sub_d(swv_mat4_translation_d(&world[i]),
                                               swv_mat4_translation_d(&world[parent]));
        /* The scene's size is counted once, at the far end. */
        levers[parent].reach_now = fmax(levers[parent].reach_now, reach + swv_vec3_length_d(link));
    }
}

/* Errors add up along a chain of driven nodes. */
static void count_driven(leverage *levers, const swvi_nodes *nodes, const swv_animation *animation)
{
    for (size_t i = 0; i < nodes->count; i++) {
        const int32_t parent = nodes->parents[i];
        levers[i].driven_above = (parent < 0 ? 0 : levers[parent].driven_above) +
                                 swv_animation_drives_node(animation, i);
    }
    for (size_t i = nodes->count; i-- > 0;) {
        const int32_t parent = nodes->parents[i];
        const uint32_t driven = levers[i].driven_below + swv_animation_drives_node(animation, i);
        if (parent >= 0 && driven > levers[parent].driven_below)
            levers[parent].driven_below = driven;
    }
}

static swv_trs_tolerance tolerance_of(const leverage *lever, double parent_stretch, double distance)
{
    const double share =
        TRACK_SHARE * distance / fmax(1, (double)lever->driven_above + lever->driven_below);
    const double angle = share / lever->reach;
    const swv_vec3_d s = lever->scale;
    const double smallest = fmin(s.x, fmin(s.y, s.z)), largest = fmax(s.x, fmax(s.y, s.z));
    /* Lengths that overflow or vanish give 0, which would mean the default, or NaN. */
    return (swv_trs_tolerance){
        fmax(share / (parent_stretch > 0 ? parent_stretch : 1), DBL_MIN), fmax(angle, DBL_MIN),
        fmax(angle * fmax(smallest / fmax(1, largest), LEAST_SCALE), DBL_MIN)};
}

static swv_status measure(leverage *levers, const swvi_planner *planner,
                          const swvi_excerpt *excerpt)
{
    const swvi_nodes *nodes = &excerpt->scene->nodes;
    const swv_animation *animation = excerpt->animation;
    swv_error *error = planner->plan->report.error;
    SWVI_TRY(swvi_excerpt_rest(excerpt, error));
    for (size_t i = 0; i < nodes->count; i++)
        levers[i] = (leverage){.stored_stretch = stretch_of(&swv_pose_world(excerpt->pose)[i])};
    observe_pose(levers, excerpt, planner->size);
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const double part = (double)i / (SAMPLE_COUNT - 1);
        SWVI_TRY(swvi_excerpt_play(excerpt, (1 - part) * animation->start + part * animation->end,
                                   error));
        observe_pose(levers, excerpt, planner->size);
    }
    count_driven(levers, nodes, animation);
    return SWV_OK;
}

swv_status swvi_plan_share_tolerance(swv_trs_tolerance *out, const swvi_planner *planner,
                                     const swvi_excerpt *excerpt)
{
    swvi_plan *plan = planner->plan;
    const swvi_nodes *nodes = &excerpt->scene->nodes;
    swvi_arena scratch = {.heap = &plan->heap};
    leverage *levers = SWVI_ARENA_NEW(&scratch, leverage, nodes->count);
    const swv_status status = levers ? measure(levers, planner, excerpt) : SWV_ERR_MEMORY;
    for (size_t i = 0; status == SWV_OK && i < nodes->count; i++) {
        const int32_t parent = nodes->parents[i];
        out[i] = tolerance_of(&levers[i], parent < 0 ? 1 : levers[parent].stretch,
                              plan->relative_tolerance * planner->size);
    }
    swvi_arena_release(&scratch);
    return status;
}
