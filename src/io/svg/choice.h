/* Which nodes a picture shows, and so which of them set its scale. */
#ifndef SWIVEL_IO_SVG_CHOICE_H
#define SWIVEL_IO_SVG_CHOICE_H

#include <swivel/bounds.h>
#include <swivel/draw.h>

#include "scene/mesh/walk.h"

/* A node's claim to set the scale, from the least. */
typedef uint8_t swvi_claim;
enum {
    SWVI_CLAIM_NONE,  /* outside the part, or a viewport camera: nothing of it is drawn */
    SWVI_CLAIM_STAGE, /* a camera, a light, or the target or mount of one */
    SWVI_CLAIM_EMPTY,
    SWVI_CLAIM_MODEL /* always drawn */
};

typedef struct swvi_choice {
    swvi_claim *claims; /* by node */
    size_t *shown;      /* the nodes that get a mark, parents first */
    bool *is_shown;     /* by node */
    size_t shown_count, far_count;
} swvi_choice;

/* Fills the claims, in the walk's arena. Fails with SWV_ERR_ARGUMENT for a node out of range. */
swv_status swvi_choose_part(swvi_choice *out, swvi_mesh_walk *walk,
                            const swv_draw_options *options);

/* Fills the rest. `bounds` comes in around the part's meshes and colliders, and grows to hold the
 * nodes that are shown. `marks` has, by node, the box around its origin and pivots. */
swv_status swvi_choose_marks(swvi_choice *choice, swv_bounds_d *bounds, swvi_mesh_walk *walk,
                             const swv_bounds_d *marks);

#endif
