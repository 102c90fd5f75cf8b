#include <swivel/morph.h>

#include "math/vector/vec3_lanes.h"

KERNEL(swv_morph_add_n)
(vec3_r *out, size_t out_stride, const vec3_r *base, size_t base_stride, const vec3_r *deltas,
 size_t deltas_stride, size_t count, real weight)
{
    const lane factor = lane_splat(weight);
    if (out_stride == sizeof *out && base_stride == sizeof *base &&
        deltas_stride == sizeof *deltas) {
        /* Every coordinate is treated alike, so packed arrays need no transposing. */
        FOR_LANES(at, 3 * count, {
            const lane delta = load_real((const real *)deltas, sizeof(real), at);
            store_real((real *)out, sizeof(real), at,
                       lane_madd(delta, factor, load_real((const real *)base, sizeof(real), at)));
        });
        return;
    }
    FOR_LANES(at, count, {
        const lane_vec3 delta = load_vec3(deltas, deltas_stride, at);
        store_vec3(out, out_stride, at, vec3_madd(delta, factor, load_vec3(base, base_stride, at)));
    });
}
