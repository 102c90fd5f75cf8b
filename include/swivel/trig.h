/** @file
 *  Sine and cosine of whole arrays. */
#ifndef SWIVEL_TRIG_H
#define SWIVEL_TRIG_H

#include "types.h"

SWV_BEGIN_DECLS

/** The sine and cosine of each angle, within 2 epsilon (absolute) for any finite angle.
 *  An infinite or NaN angle gives NaN. */
SWV_API void swv_sincos_n_f(float *sines, size_t sines_stride, float *cosines,
                            size_t cosines_stride, const float *angles, size_t angles_stride,
                            size_t count);
SWV_API void swv_sincos_n_d(double *sines, size_t sines_stride, double *cosines,
                            size_t cosines_stride, const double *angles, size_t angles_stride,
                            size_t count);

/** The same in degrees. Whole multiples of 90, however large, give exactly 0, 1 or -1. */
SWV_API void swv_sincos_deg_n_f(float *sines, size_t sines_stride, float *cosines,
                                size_t cosines_stride, const float *angles_deg,
                                size_t angles_stride, size_t count);
SWV_API void swv_sincos_deg_n_d(double *sines, size_t sines_stride, double *cosines,
                                size_t cosines_stride, const double *angles_deg,
                                size_t angles_stride, size_t count);

SWV_END_DECLS

#endif
