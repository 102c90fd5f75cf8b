/** @file
 *  Blend shapes, also called morph targets. They apply before the skin, in the mesh's own space.
 *  Deltas of normals add like those of positions; normalise the sum after the last shape. */
#ifndef SWIVEL_MORPH_H
#define SWIVEL_MORPH_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** base + weight * delta, for a shape that has a delta for every vertex. */
SWV_API void swv_morph_add_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *base,
                               size_t base_stride, const swv_vec3_f *deltas, size_t deltas_stride,
                               size_t count, float weight);
SWV_API void swv_morph_add_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *base,
                               size_t base_stride, const swv_vec3_d *deltas, size_t deltas_stride,
                               size_t count, double weight);

/** Adds weight * deltas[i] to points[indices[i]], for each i below delta_count. Indices may repeat
 *  and come in any order. Fails with SWV_ERR_INDEX if one is not below point_count, and with
 *  SWV_ERR_NOT_FINITE if weight is not finite. */
SWV_API swv_status swv_morph_add_sparse_f(swv_vec3_f *points, size_t points_stride,
                                          size_t point_count, const uint32_t *indices,
                                          const swv_vec3_f *deltas, size_t deltas_stride,
                                          size_t delta_count, float weight);
SWV_API swv_status swv_morph_add_sparse_d(swv_vec3_d *points, size_t points_stride,
                                          size_t point_count, const uint32_t *indices,
                                          const swv_vec3_d *deltas, size_t deltas_stride,
                                          size_t delta_count, double weight);

/** The weights of the count shapes of one channel with in-betweens, when the channel is at value.
 *
 *  Shape i is fully on at full_values[i], in any order and in value's unit, and the unchanged mesh
 *  is at 0. The two around value share a weight of 1; past either end the nearest two extrapolate.
 *  Where several are at one value the last shape counts, and if all are at 0 none has weight.
 *  Fails with SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_morph_in_between_weights_f(float *weights, const float *full_values,
                                                  size_t count, float value);
SWV_API swv_status swv_morph_in_between_weights_d(double *weights, const double *full_values,
                                                  size_t count, double value);

SWV_END_DECLS

#endif
