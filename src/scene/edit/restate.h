/* Giving nodes new local transforms, at rest and in every frame. All the steps on nodes come to
 * this. */
#ifndef SWIVEL_SCENE_EDIT_RESTATE_H
#define SWIVEL_SCENE_EDIT_RESTATE_H

#include "scene/edit/editor.h"

/* The new local matrix is before * (top to against)^-1 * (top to from) * after, with the paths
 * taken in the scene that is sampled. */
typedef struct swvi_restatement {
    int32_t from, top, against;
    swv_mat4_d before, after;
    swv_vec3_d signs; /* times those of the old scale, they are what the new one should have */
    bool keeps_mode; /* the path is the node's own transform, and it goes on inheriting as it did */
    bool aims;       /* it and its parent point at their targets; the paths are not used */
    bool has_rest;   /* the caller has stored the new rest pose, which is a TRS or a chain */
} swvi_restatement;

/* Shear up to this share of a matrix is rounding in the file. */
#define SWVI_NEGLIGIBLE_SHEAR 2e-6

/* One that changes nothing. */
swvi_restatement swvi_restatement_of(const swv_scene *scene, size_t node);

/* Fails, with no message, for an `against` with no inverse or a result that is not finite. */
swv_status swvi_restated_trs(swv_trs_d *out, double *shear, const swvi_editor *editor,
                             const swvi_restatement *how, swvi_moment moment);

/* Fills the editor's matrices and transforms by frame, and gives the worst shear. The line is empty
 * if the animation has no part in it. Failures have no message. */
swv_status swvi_sample_restated(swvi_timeline *line, double *shear, swvi_editor *editor,
                                const swvi_restatement *how, const swvi_clip *clip);

swv_status swvi_restate_begin(swvi_editor *editor);
swv_status swvi_restate(swvi_editor *editor, const swvi_restatement *how);

/* Keeps in place the children that undid a scale which has changed, takes what nodes hold to their
 * new spaces, and sorts the nodes. spaces is NULL, or as for swvi_respace. */
swv_status swvi_restate_end(swvi_editor *editor, const swv_mat4_d *const *spaces);

#endif
