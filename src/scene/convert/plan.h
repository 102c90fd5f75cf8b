/* What the nodes of a plain scene become in another frame, whatever format is written.
 *
 * With C the change of frame, a node's new world matrix is C * world * data^-1, so whatever is put
 * through `data` stays in its place. For vertices put through a matrix V, such as `mesh`, a joint's
 * inverse bind matrix becomes joint.data * inverse_bind * G * V^-1, with G as in swv_scene_skin.
 * Where V mirrors, triangles must be reversed. */
#ifndef SWIVEL_SCENE_CONVERT_PLAN_H
#define SWIVEL_SCENE_CONVERT_PLAN_H

#include <swivel/convert.h>
#include <swivel/keys.h>
#include <swivel/mat4.h>

#include "scene/convert/plain.h"

/* From a node's old local TRS to its new one. Each part is linear in the same part alone. */
typedef struct swvi_key_map {
    swv_mat4_d translation, scale; /* neither has an offset */
    swv_quat_d before, after;      /* on either side of the reframed rotation */
} swvi_key_map;

typedef struct swvi_plan_node {
    swv_trs_d local; /* stored pose, in the output's frame; within float's range */
    swv_mat4_d data; /* from the old node space to the new one: invertible, with no offset */
    swv_mat4_d mesh; /* data times the stored geometric transform */
    swvi_key_map keys;
    bool unchanged; /* data is the identity, and the source's transform and keys stand */
} swvi_plan_node;

/* It points into itself, so it must not be copied. */
typedef struct swvi_plan {
    swvi_plain plain;
    const swv_scene *scene;      /* the plain one, whose numbers all else here goes by */
    swv_convert_options options; /* with the default frame filled in */
    swv_frame_change change;     /* C, for lengths and for what is in world space */
    swvi_plan_node *nodes;
    /* The writer uses these too. The arena is released with the plan. */
    swvi_notes *notes;
    swvi_report report;
    swvi_heap heap;
    swvi_arena arena;
} swvi_plan;

/* Exactly, so that whatever would go through it can stay as it is. */
static inline bool swvi_is_identity(const swv_mat4_d *matrix)
{
    const swv_mat4_d identity = swv_mat4_identity_d();
    for (size_t i = 0; i < sizeof identity.m / sizeof *identity.m; i++)
        if (matrix->m[i] != identity.m[i])
            return false;
    return true;
}

/* Release the plan whether or not this succeeds. SWV_ERR_MEMORY comes with no message. */
swv_status swvi_plan_make(swvi_plan *plan, const swv_scene *scene,
                          const swv_convert_options *options, swv_error *error);
/* Sends the notes too. */
void swvi_plan_release(swvi_plan *plan);

/* convert_nodes.c: chooses each node's new space. */
swv_status swvi_plan_place_nodes(swvi_plan *plan);
swv_trs_d swvi_key_map_trs(const swvi_key_map *map, const swv_trs_d *trs);

/* Takes one translation, rotation or scale of a node, or a cubic tangent of one, from the source's
 * frame and spaces to the output's, in place. Nothing is normalised. */
void swvi_plan_map_key(double *value, const swvi_plan *plan, size_t node, swv_track_kind kind);

/* As swvi_note. node may be -1. */
void swvi_plan_note(const swvi_plan *plan, swv_convert_note_kind kind, int32_t node,
                    const char *format, ...) SWVI_PRINTF(4);

#endif
