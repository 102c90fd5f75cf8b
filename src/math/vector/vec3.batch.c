#include <swivel/vec3.h>

#include "math/vector/vec3_lanes.h"

LANE_INLINE lane_vec3 load_unsorted(const vec3_r *v)
{
    const real *from = (const real *)v;
    return (lane_vec3){lane_load(from), lane_load(from + LANE_COUNT),
                       lane_load(from + 2 * LANE_COUNT)};
}

/* An operation that treats x, y and z alike need not tell them apart, so packed vectors go through
 * it as they lie in memory, with no shuffles. */
LANE_INLINE void componentwise(lane_vec3 (*operation)(lane_vec3, lane_vec3), vec3_r *out,
                               size_t out_stride, const vec3_r *a, size_t a_stride, const vec3_r *b,
                               size_t b_stride, size_t count)
{
    size_t done = 0;
    if (out_stride == sizeof *out && a_stride == sizeof *a && b_stride == sizeof *b) {
        for (; done + LANE_COUNT <= count; done += LANE_COUNT) {
            const vec3_fields result = {
                operation(load_unsorted(a + done), load_unsorted(b + done))};
            LANE_UNROLL
            for (int i = 0; i < 3; i++)
                lane_store((real *)(out + done) + i * LANE_COUNT, result.fields[i]);
        }
    }
    FOR_LANES(rest, count - done, {
        const lane_step at = {done + rest.first, rest.live};
        store_vec3(out, out_stride, at,
                   operation(load_vec3(a, a_stride, at), load_vec3(b, b_stride, at)));
    });
}

KERNEL(swv_vec3_add_n)
(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride, const vec3_r *b, size_t b_stride,
 size_t count)
{
    componentwise(vec3_add, out, out_stride, a, a_stride, b, b_stride, count);
}

KERNEL(swv_vec3_sub_n)
(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride, const vec3_r *b, size_t b_stride,
 size_t count)
{
    componentwise(vec3_sub, out, out_stride, a, a_stride, b, b_stride, count);
}

KERNEL(swv_vec3_mul_n)
(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride, const vec3_r *b, size_t b_stride,
 size_t count)
{
    componentwise(vec3_mul, out, out_stride, a, a_stride, b, b_stride, count);
}

KERNEL(swv_vec3_cross_n)
(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride, const vec3_r *b, size_t b_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   vec3_cross(load_vec3(a, a_stride, at), load_vec3(b, b_stride, at)));
    });
}

KERNEL(swv_vec3_scale_n)
(vec3_r *out, size_t out_stride, const vec3_r *v, size_t v_stride, const real *factor,
 size_t factor_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane factors = load_real(factor, factor_stride, at);
        store_vec3(out, out_stride, at, vec3_scale(load_vec3(v, v_stride, at), factors));
    });
}

KERNEL(swv_vec3_dot_n)
(real *out, size_t out_stride, const vec3_r *a, size_t a_stride, const vec3_r *b, size_t b_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        store_real(out, out_stride, at,
                   vec3_dot(load_vec3(a, a_stride, at), load_vec3(b, b_stride, at)));
    });
}

KERNEL(swv_vec3_lerp_n)
(vec3_r *out, size_t out_stride, const vec3_r *a, size_t a_stride, const vec3_r *b, size_t b_stride,
 const real *t, size_t t_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_vec3 from = load_vec3(a, a_stride, at);
        const lane_vec3 to = load_vec3(b, b_stride, at);
        store_vec3(out, out_stride, at, vec3_lerp(from, to, load_real(t, t_stride, at)));
    });
}

KERNEL(swv_vec3_length_n)
(real *out, size_t out_stride, const vec3_r *v, size_t v_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_real(out, out_stride, at, vec3_length(load_vec3(v, v_stride, at))); });
}

KERNEL(swv_vec3_normalize_n)
(vec3_r *out, size_t out_stride, const vec3_r *v, size_t v_stride, size_t count)
{
    FOR_LANES(at, count,
              { store_vec3(out, out_stride, at, vec3_normalize(load_vec3(v, v_stride, at))); });
}
