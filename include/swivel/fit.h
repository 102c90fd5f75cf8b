/** @file
 *  The transform that best takes one set of points to another. */
#ifndef SWIVEL_FIT_H
#define SWIVEL_FIT_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** What a fit may do. None mirrors. */
typedef int32_t swv_fit_kind;
enum {
    SWV_FIT_ROTATION = 0,  /**< Turn about the origin, as for directions (Wahba, 1965). */
    SWV_FIT_RIGID = 1,     /**< Turn and move (Kabsch, 1976). */
    SWV_FIT_SIMILARITY = 2 /**< Turn, move and scale evenly (Umeyama, 1991). */
};

/** The transform that minimises the weighted sum of the squared distances from each transformed
 *  point of `from` to its partner in `to`. Strides are in bytes, and NULL makes the weights equal.
 *  distance, unless NULL, receives the root of the weighted mean of those squares.
 *
 *  Where the points lie on a line, many rotations fit as well, and this is the one that turns
 *  least. Where those of `from` coincide, the scale is 1. Sums are in double in both precisions.
 *
 *  Fails with SWV_ERR_NOT_FINITE, with SWV_ERR_ARGUMENT for a negative weight or a value that is no
 *  kind, or with SWV_ERR_DEGENERATE if no weight is positive. */
SWV_API swv_status swv_fit_points_f(swv_trs_f *out, swv_fit_kind kind, const swv_vec3_f *from,
                                    size_t from_stride, const swv_vec3_f *to, size_t to_stride,
                                    const float *weights, size_t weights_stride, size_t count,
                                    float *distance);
SWV_API swv_status swv_fit_points_d(swv_trs_d *out, swv_fit_kind kind, const swv_vec3_d *from,
                                    size_t from_stride, const swv_vec3_d *to, size_t to_stride,
                                    const double *weights, size_t weights_stride, size_t count,
                                    double *distance);

SWV_END_DECLS

#endif
