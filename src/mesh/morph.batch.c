#include <swivel/morph.h>

#include "math/vector/alike_lanes.h"

BATCH(swv_morph_add_n, OUT(vec3_r, out), IN(vec3_r, base), IN(vec3_r, deltas), COUNT,
      ARG(real, weight))
{
    FOR_LANES (at, items) {
        const lane_vec3 delta = load_alike(deltas, deltas_stride, at, is_flat(items));
        store_alike(out, out_stride, at, is_flat(items),
                    vec3_madd(delta, lane_splat(weight),
                              load_alike(base, base_stride, at, is_flat(items))));
    }
}
