/* From one track for each blend channel to one track for all of a node's morph targets. */
#ifndef SWIVEL_SCENE_KEYS_MORPH_KEYS_H
#define SWIVEL_SCENE_KEYS_MORPH_KEYS_H

#include "scene/scene.h"

/* The weight of each of a mesh's targets, in-betweens included, from that of each morph. */
swv_status swvi_target_weights(double *targets, const swv_scene_mesh *mesh,
                               const double *morph_weights, double *scratch);

/* Keys for all the morph targets of a node, as engines animate them together. There are none if the
 * animation, whose keys are baked, drives none of the node's morphs. */
swv_status swvi_morph_keys(swv_sampler_d *out, swvi_arena *arena, const swv_animation *animation,
                           const swv_mesh_instance *instance, double tolerance);

/* The times of those keys. */
typedef struct swvi_morph_times {
    float *times;
    size_t count;
    bool stepped;
} swvi_morph_times;

/* Drops the times without which every track keeps within the tolerance. tracks is by the mesh's
 * morph, with NULL for one that is still. */
swv_status swvi_thin_morph_times(swvi_morph_times *keys, swvi_arena *arena,
                                 const swv_scene_mesh *mesh, const swv_track_f *const *tracks,
                                 double tolerance);

#endif
