#include <swivel/trig.h>

#include "simd/dispatch.h"
#include "simd/real.h"

void SWV_P(swv_sincos_n)(real *sines, size_t sines_stride, real *cosines, size_t cosines_stride,
                         const real *angles, size_t angles_stride, size_t count)
{
    DISPATCH(swv_sincos_n)
    (sines, sines_stride, cosines, cosines_stride, angles, angles_stride, count);
}

void SWV_P(swv_sincos_deg_n)(real *sines, size_t sines_stride, real *cosines, size_t cosines_stride,
                             const real *angles_deg, size_t angles_stride, size_t count)
{
    DISPATCH(swv_sincos_deg_n)
    (sines, sines_stride, cosines, cosines_stride, angles_deg, angles_stride, count);
}
