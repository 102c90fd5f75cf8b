#include <swivel/trig.h>

#include "simd/batch.h"
#include "simd/trig_lanes.h"

BATCH(swv_sincos_n, OUT(real, sines), OUT(real, cosines), IN(real, angles), COUNT)
{
    FOR_LANES (at, items) {
        const lane_sincos result = lane_sincos_rad(load_real(angles, angles_stride, at));
        store_real(sines, sines_stride, at, result.sin);
        store_real(cosines, cosines_stride, at, result.cos);
    }
}

BATCH(swv_sincos_deg_n, OUT(real, sines), OUT(real, cosines), IN(real, angles_deg), COUNT)
{
    FOR_LANES (at, items) {
        const lane_sincos result = lane_sincos_deg(load_real(angles_deg, angles_deg_stride, at));
        store_real(sines, sines_stride, at, result.sin);
        store_real(cosines, cosines_stride, at, result.cos);
    }
}
