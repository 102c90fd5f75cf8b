#include <swivel/trig.h>

#include "simd/batch.h"
#include "simd/trig_lanes.h"

KERNEL(swv_sincos_n)
(real *sines, size_t sines_stride, real *cosines, size_t cosines_stride, const real *angles,
 size_t angles_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_sincos result = lane_sincos_rad(load_real(angles, angles_stride, at));
        store_real(sines, sines_stride, at, result.sin);
        store_real(cosines, cosines_stride, at, result.cos);
    });
}

KERNEL(swv_sincos_deg_n)
(real *sines, size_t sines_stride, real *cosines, size_t cosines_stride, const real *angles_deg,
 size_t angles_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_sincos result = lane_sincos_deg(load_real(angles_deg, angles_stride, at));
        store_real(sines, sines_stride, at, result.sin);
        store_real(cosines, cosines_stride, at, result.cos);
    });
}
