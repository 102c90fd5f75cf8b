/* How the nodes and morphs of a clip's file fit those of a character. */
#ifndef SWIVEL_SCENE_EDIT_CLIP_FIT_H
#define SWIVEL_SCENE_EDIT_CLIP_FIT_H

#include "scene/edit/partners.h"
#include "scene/edit/restate.h"

/* Rest poses that differ by less, in radians or as a share of a bone's length, are the same. */
static const double SAME_ANGLE = 0.02, SAME_LENGTH = 0.01;

typedef struct swvi_clip_fit {
    swvi_editor *editor;
    const swv_scene *other;
    int32_t *partners;
    swvi_weight_partners *channel_partners;
    swv_mat4_d frame;       /* from the other scene's world to this one's */
    swv_mat4_d bones, undo; /* the same for a bone's space, and back */
} swvi_clip_fit;

/* Fits the clips of the editor's edit to its scene. */
swv_status swvi_fit_clips(swvi_clip_fit *self, swvi_editor *editor);

/* The way from a node of the clip's file to its partner. `animation` may be NULL. */
swvi_restatement swvi_fit_way(const swvi_clip_fit *self, const swv_animation *animation,
                              int32_t node);

/* `longest` is the length of the character's longest bone. */
bool swvi_rests_differently(const swvi_clip_fit *self, int32_t node, double longest);

/* Whether any animation drives this node of the model, or else this blend channel. */
bool swvi_is_animated(const swv_scene *scene, size_t index, bool is_node);

/* Notes what either side lacks, and the bones that rest differently. */
swv_status swvi_note_misfits(const swvi_clip_fit *self);

#endif
