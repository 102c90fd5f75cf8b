#include <swivel/vec3.h>

#include "math/vector/alike_lanes.h"

#define COMPONENTWISE_BATCH(name, operation)                                                       \
    BATCH(name, OUT(vec3_r, out), IN(vec3_r, a), IN(vec3_r, b), COUNT)                             \
    {                                                                                              \
        FOR_LANES (at, items) {                                                                    \
            const lane_vec3 left = load_alike(a, a_stride, at, is_flat(items));                    \
            store_alike(out, out_stride, at, is_flat(items),                                       \
                        operation(left, load_alike(b, b_stride, at, is_flat(items))));             \
        }                                                                                          \
    }

COMPONENTWISE_BATCH(swv_vec3_add_n, vec3_add)
COMPONENTWISE_BATCH(swv_vec3_sub_n, vec3_sub)
COMPONENTWISE_BATCH(swv_vec3_mul_n, vec3_mul)

BATCH(swv_vec3_scale_n, OUT(vec3_r, out), IN(vec3_r, v), IN(real, factor), COUNT)
{
    FOR_LANES (at, items) {
        const lane_vec3 factors =
            spread_alike(load_real(factor, factor_stride, at), is_flat(items));
        store_alike(out, out_stride, at, is_flat(items),
                    vec3_mul(load_alike(v, v_stride, at, is_flat(items)), factors));
    }
}

BATCH(swv_vec3_lerp_n, OUT(vec3_r, out), IN(vec3_r, a), IN(vec3_r, b), IN(real, t), COUNT)
{
    FOR_LANES (at, items) {
        const lane_vec3 from = load_alike(a, a_stride, at, is_flat(items));
        const lane_vec3 to = load_alike(b, b_stride, at, is_flat(items));
        const lane_vec3 share = spread_alike(load_real(t, t_stride, at), is_flat(items));
        store_alike(out, out_stride, at, is_flat(items),
                    (lane_vec3){lane_lerp(from.x, to.x, share.x), lane_lerp(from.y, to.y, share.y),
                                lane_lerp(from.z, to.z, share.z)});
    }
}

BATCH_OF(swv_vec3_cross_n, vec3_cross, vec3, vec3, vec3)
BATCH_OF(swv_vec3_dot_n, vec3_dot, real, vec3, vec3)
BATCH_OF(swv_vec3_length_n, vec3_length, real, vec3)
BATCH_OF(swv_vec3_normalize_n, vec3_normalize, vec3, vec3)
