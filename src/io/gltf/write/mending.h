/* What a sloppy source needs for the output to be valid. */
#ifndef SWIVEL_IO_GLTF_WRITE_MENDING_H
#define SWIVEL_IO_GLTF_WRITE_MENDING_H
#include "io/gltf/write/accessor.h"

/* Whether an accessor lacks its bounds or, for floats, states others than these values have. */
bool swvi_gltf_has_wrong_bounds(gltf_out *out, gltf_value reference, const double *values,
                                size_t width, size_t count);

/* Whether some item's first `length` numbers are not a unit vector, as a validator counts that. */
bool swvi_gltf_has_long_vectors(const double *values, size_t stride, size_t length, size_t count);

/* Writes an accessor again as floats, with 0 for numbers that are not finite. */
swv_status swvi_gltf_out_finite(uint32_t *id, gltf_out *out, gltf_value reference, bool clamps);

/* Whether its first colour set goes beyond 0 to 1. */
bool swvi_gltf_has_bright_colors(const swv_scene_mesh *mesh);

/* Whether the points have a weight below zero, a joint twice, or a sum that is not 1. */
bool swvi_gltf_has_sloppy_weights(const swv_mesh_weights *weights, size_t count);

#endif
