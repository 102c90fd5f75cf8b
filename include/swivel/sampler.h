/** @file
 *  Step, linear and cubic-spline keys of whole vectors and quaternions, as in glTF. */
#ifndef SWIVEL_SAMPLER_H
#define SWIVEL_SAMPLER_H

#include "curve.h"
#include "keys.h"

SWV_BEGIN_DECLS

/** A view of keys that the caller owns. Times never fall; two equal ones make a jump.
 *
 *  A key has one value, of swv_track_width(kind) numbers. With SWV_INTERPOLATION_CUBIC it has
 *  three: the in-tangent, the value and the out-tangent, tangents being per unit of time. */
typedef struct swv_sampler_f {
    const float *times;
    const float *values;
    size_t values_stride; /**< Bytes from one value or tangent to the next. */
    size_t count;         /**< Of keys. */
    swv_track_kind kind;
    swv_interpolation interpolation;
} swv_sampler_f;

typedef struct swv_sampler_d {
    const double *times;
    const double *values;
    size_t values_stride;
    size_t count;
    swv_track_kind kind;
    swv_interpolation interpolation;
} swv_sampler_d;

/** Writes the value at a time, in O(log count). The first and last values hold beyond the ends, and
 *  a sampler without keys writes nothing. A value that is no interpolation counts as linear.
 *
 *  Linear rotations blend by slerp, the shorter way round, and cubic ones per component. Either
 *  way the result is normalised; a zero quaternion gives the identity. */
SWV_API void swv_sampler_evaluate_f(float *value, const swv_sampler_f *sampler, float time);
SWV_API void swv_sampler_evaluate_d(double *value, const swv_sampler_d *sampler, double time);

SWV_END_DECLS

#endif
