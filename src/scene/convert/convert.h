/* A scene as plain TRS nodes with plain keys, in another frame. */
#ifndef SWIVEL_SCENE_CONVERT_CONVERT_H
#define SWIVEL_SCENE_CONVERT_CONVERT_H

#include <swivel/bounds.h>

#include "scene/build/build.h"
#include "scene/notes.h"

typedef struct swvi_conversion {
    swv_convert_options options; /* with the default frame filled in */
    swv_frame_change change;
    swv_scene *scene;           /* the result */
    const uint32_t *source_of;  /* by its node; for a helper, the node that it serves */
    const uint32_t *aimed_from; /* the same for the scene that the passes start from, or NULL */
    swvi_notes notes;
    double weight_tolerance;
    double largest_size; /* as in swvi_sizes, where a tolerance was given */
    bool rounds;         /* some number has to become a float that was none */
} swvi_conversion;

/* Release the conversion whatever the result. That sends its notes, and frees its scene. */
swv_status swvi_convert(swvi_conversion *conversion, const swv_scene *source,
                        const swv_convert_options *options, swv_error *error);
void swvi_conversion_release(swvi_conversion *conversion);

/* The source's node for one of the scene that the passes start from. */
static inline int32_t swvi_source_node(const swvi_conversion *conversion, size_t node)
{
    return (int32_t)(conversion->aimed_from ? conversion->aimed_from[node] : node);
}

/* For swvi_note: a note on a node of the result, or -1. */
static inline swv_convert_note swvi_note_on(const swvi_conversion *conversion,
                                            swv_convert_note_kind kind, int32_t node)
{
    return (swv_convert_note){.kind = kind,
                              .node = node < 0 ? -1 : (int32_t)conversion->source_of[node]};
}

#define SWVI_CONVERSION_NOTE(conversion, kind, node, ...)                                          \
    swvi_note(&(conversion)->notes, swvi_note_on(conversion, kind, (int32_t)(node)), __VA_ARGS__)

/* By mesh; and by node, whether it or a child has keys. NULL if out of memory. */
swv_bounds_d *swvi_mesh_boxes(swvi_arena *arena, const swv_scene *scene);
bool *swvi_keyed_or_above(swvi_arena *arena, const swv_scene *scene);

/* Whether a node's mesh was no glTF's, and would lose its shape in floats. */
bool swvi_has_far_mesh(swv_vec3_d *centre, const swv_scene *scene, size_t node,
                       const swv_bounds_d *boxes, const swvi_conversion *conversion);

/* Its two passes, each on a build begun from the last scene. */

/* Leaves no pivots, inherit modes, matrices or curves. Helpers are added where TRS cannot hold a
 * pose, and viewport cameras and empty takes are left out. */
swv_status swvi_make_plain(swvi_build *build, swvi_conversion *conversion);

/* Changes the frame, turns cameras and lights, and folds in geometric transforms and roots. */
swv_status swvi_reframe(swvi_build *build, swvi_conversion *conversion);
/* A step of that. */
swv_status swvi_fit_skins(swvi_build *build, swvi_conversion *conversion);

/* KHR and OMI give a shape or a joint an offset by putting it on a child. */
swv_status swvi_offset_physics(swvi_build *build, swvi_conversion *conversion);

#endif
