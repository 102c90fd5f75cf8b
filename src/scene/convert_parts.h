/* The steps that make a plan, in their order. */
#ifndef SWIVEL_SCENE_CONVERT_PARTS_H
#define SWIVEL_SCENE_CONVERT_PARTS_H

#include <swivel/baked_keys.h>
#include <swivel/pose.h>

#include "scene/convert_plan.h"
#include "scene/excerpt.h"

/* What the stored pose and the animations show of a node as a plain child, in the output's frame.
 */
typedef struct swvi_node_facts {
    swv_trs_d stored;
    double stored_residual;
    /* The worst that TRS could not hold, as in swv_baked_node, and where. */
    double residual, residual_time;
    const swv_animation *residual_animation;
    bool undefined, geometry_moves;
    bool moves;     /* some animation departs from `stored` */
    bool deforms;   /* in its rotation or scale */
    bool stretches; /* in the proportions of its scale */
    bool has_children, has_collider;
} swvi_node_facts;

typedef struct swvi_planner {
    swvi_plan *plan;
    swvi_arena scratch;
    swv_pose *pose;
    swvi_node_facts *facts;  /* by node */
    double negligible;       /* a relative error too small to matter */
    double size;             /* the scene's, in the output's unit; set where keys are baked */
    double raised_tolerance; /* what is used for one that floats cannot meet; else 0 */
} swvi_planner;

static inline bool swvi_plan_bakes_keys(const swvi_plan *plan)
{
    return !plan->scene->source.content.data && plan->scene->animations.count > 0;
}

/* Fills the facts, and the plan's animations with keys that are reframed but not yet mapped. */
swv_status swvi_plan_survey(swvi_planner *planner);
/* Chooses each node's new space, and reports what TRS cannot hold. */
swv_status swvi_plan_place_nodes(swvi_planner *planner);
/* Takes the keys to those spaces, and makes each animation last as long as its source. */
swv_status swvi_plan_finish_tracks(const swvi_planner *planner);

/* Shares out the distance allowed in world space, as a tolerance for the local keys of each node
 * of the excerpt. */
swv_status swvi_plan_share_tolerance(swv_trs_tolerance *out, const swvi_planner *planner,
                                     const swvi_excerpt *excerpt);

/* Copies baked keys as floats, with room for one more key. */
swv_status swvi_plan_copy_track(swv_track_f *out, swvi_plan *plan, const swv_track_d *baked,
                                double delay);

/* Whether separating the keys has pushed one further than a jump would. */
bool swvi_plan_is_crowded(const swv_track_f *copy, const swv_track_d *baked, double delay);

/* How far the copy of a translation misses a key at its true time, which float cannot hold. Zero
 * at a jump, which has no value at its instant. */
swv_vec3_d swvi_plan_cut_corner(const swv_track_f *copy, const swv_track_d *path, size_t key,
                                double delay);

/* Evaluates the planner's pose at the stored values, in the output's frame. */
swv_status swvi_plan_pose_stored(const swvi_planner *planner);

/* One value, already in the output's frame, in place. */
void swvi_key_map_apply(double *value, const swvi_key_map *map, swv_track_kind kind);
swv_trs_d swvi_key_map_trs(const swvi_key_map *map, const swv_trs_d *trs);

/* Sends the note as "CAUSE: off by 5% at 1 s of animation "Walk"EFFECT". */
void swvi_plan_report_inexact(const swvi_plan *plan, swv_convert_note note, const char *cause,
                              const char *effect);

#endif
