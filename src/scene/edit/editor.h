/* The steps of swv_scene_edit. Each reads the old scene, and changes a build that began as its
 * copy. Until the step's end, nodes keep their numbers and helpers follow them. */
#ifndef SWIVEL_SCENE_EDIT_EDITOR_H
#define SWIVEL_SCENE_EDIT_EDITOR_H

#include <swivel/edit.h>

#include "math/frame/axes.h"
#include "math/vector/packed.h"
#include "scene/edit/paths.h"
#include "scene/notes.h"

typedef struct swvi_editor {
    swvi_build *build;
    const swv_scene *old;
    const swv_edit *edit;
    swvi_notes notes;
    void *user;                      /* the step's own */
    bool *is_chosen;                 /* by node, or by animation */
    const swv_pose *rest;            /* of the old scene */
    swvi_paths paths;                /* of the old scene, or of the one whose clips are added */
    swvi_array matrices, transforms; /* by frame */
    /* For the steps on nodes. */
    swvi_clip *clips;        /* by animation */
    swvi_track_list *tracks; /* by animation: its new ones */
    uint8_t *given_up;       /* by node, as for swvi_build_tracks */
    int32_t *new_nodes;      /* as in swv_edit */
    uint8_t *changes;        /* by node */
} swvi_editor;

enum {
    SWVI_NOW_PLAIN = 1,     /* it hands down another scale */
    SWVI_CHANGED_WITHIN = 2 /* its space, or the place of something below it */
};

#define SWVI_EDIT_NOTE(editor, note_kind, ...)                                                     \
    swvi_note(&(editor)->notes, (swv_convert_note){.kind = (note_kind), .node = -1}, __VA_ARGS__)

/* Fails with a message that names an old node. */
static inline swv_status swvi_refuse_node(const swvi_editor *editor, swv_status status, size_t node,
                                          const char *why)
{
    return swvi_fail(&editor->build->report, status, NULL, "node \"%.*s\": %s",
                     SWVI_SHOW_STRING(editor->old->nodes.names[node]), why);
}

static inline swv_vec3_d swvi_up_of(const swv_scene *scene)
{
    double up[3] = {0};
    up[axis_index(scene->frame.up)] = axis_sign(scene->frame.up);
    return vec3_at(up);
}

/* -1 is what the top-level nodes lie in. */
swv_mat4_d swvi_rest_world(const swvi_editor *editor, int32_t node);

/* Unchooses the nodes that lie below a chosen one. */
swv_status swvi_choose_topmost(swvi_editor *editor);

typedef swv_status swvi_edit_step(swvi_editor *editor);

/* Runs a step, with no check of the edit. */
swv_status swvi_edit_apply(swv_scene **out, const swv_scene *scene, const swv_edit *edit,
                           swvi_edit_step *step, void *user, swv_error *error);

swv_status swvi_edit_move(swvi_editor *editor);
swv_status swvi_edit_freeze(swvi_editor *editor);
swv_status swvi_edit_pivot(swvi_editor *editor);
swv_status swvi_edit_parent(swvi_editor *editor);
swv_status swvi_edit_remove(swvi_editor *editor);
swv_status swvi_edit_add_clips(swvi_editor *editor);
swv_status swvi_edit_trim(swvi_editor *editor);
swv_status swvi_edit_rename(swvi_editor *editor);
swv_status swvi_edit_drop(swvi_editor *editor);
swv_status swvi_edit_in_place(swvi_editor *editor);

/* After a step that has scaled nodes, and removed none. */
swv_status swvi_resize_physics(const swvi_editor *editor);

#endif
