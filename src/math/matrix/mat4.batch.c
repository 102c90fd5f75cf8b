#include <swivel/mat4.h>

#include "math/matrix/mat4_columns.h"
#include "math/matrix/mat_lanes.h"
#include "math/vector/unordered_lanes.h"

BATCH(swv_mat4_transpose_n, OUT(mat4_r, out), IN(mat4_r, m), COUNT)
{
    /* Whole lines of floats at once measure slower than halves, once they leave the first cache. */
    HAND_ON_IF(SWV_REAL_BITS == 32, swv_mat4_transpose_n, out, out_stride, m, m_stride, items.end);
    FOR_ITEMS (i, items)
        mat4_transpose(item_at(out, out_stride, i), item_at(m, m_stride, i));
}

BATCH(swv_mat4_mul_n, OUT(mat4_r, out), IN(mat4_r, a), IN(mat4_r, b), COUNT)
{
    FOR_ITEMS (i, items)
        mat4_mul(item_at(out, out_stride, i), item_at(a, a_stride, i), item_at(b, b_stride, i));
}

/* In four lanes of float, one shuffle of a load spreads a coordinate over the places that it has in
 * a register of packed points. That is less than sorting them onto lanes and back. */
#define SPREADS_POINTS (LANE_COUNT == 4 && CHUNK == 4)

#if SPREADS_POINTS

LANE_INLINE lane cycled(const real *xyz, int part)
{
    const lane c = lane_load(xyz);
    return lane_permute(c, c, (LANE_INDEX + (real_bits)part * LANE_COUNT) % 3);
}

LANE_INLINE void transform_spread(vec3_r *out, const vec3_r *in, lane_range items,
                                  const mat4_r *affine, bool translates)
{
    const mat4_r m = *affine;
    FOR_LANES (at, items) {
        lane parts[3];
        LANE_UNROLL
        for (int part = 0; part < 3; part++) {
            lane sum = cycled(m.m + 12, part);
            LANE_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                const lane two = lane_load(&in[at.first + (size_t)part].x + axis);
                const lane spread = lane_permute(two, two, (LANE_INDEX + (real_bits)part) / 3 * 3);
                const lane factors = cycled(m.m + 4 * axis, part);
                sum = axis > 0 || translates ? lane_madd(factors, spread, sum)
                                             : (lane)(factors * spread);
            }
            parts[part] = sum;
        }
        LANE_UNROLL
        for (int part = 0; part < 3; part++)
            lane_store(&out[at.first].x + part * LANE_COUNT, parts[part]);
    }
}
#endif

BATCH(swv_mat4_transform_points_n, OUT(vec3_r, out), IN(vec3_r, points), COUNT,
      ARG(const mat4_r *, affine))
{
    if (out_stride != sizeof *out) {
        /* Between other attributes, moving points onto lanes and back costs more than it saves. */
        const mat4_columns m = columns_load(affine);
        FOR_ITEMS (i, items) {
            const vec3_r *p = item_at(points, points_stride, i);
            column_store_xyz(item_at(out, out_stride, i), columns_point(m, p->x, p->y, p->z));
        }
        return;
    }
#if SPREADS_POINTS
    if (items.whole) {
        transform_spread(out, points, items, affine, true);
        return;
    }
#endif
    const lane_affine a = affine_splat(affine);
    FOR_LANES (at, items) {
        const lane_vec3 point = load_unordered(points, points_stride, at, is_flat(items));
        store_unordered(out, out_stride, at, is_flat(items), affine_transform_point(a, point));
    }
}

BATCH(swv_mat4_transform_directions_n, OUT(vec3_r, out), IN(vec3_r, directions), COUNT,
      ARG(const mat4_r *, affine))
{
#if SPREADS_POINTS
    if (items.whole) {
        transform_spread(out, directions, items, affine, false);
        return;
    }
#endif
    const lane_mat3 linear = affine_splat(affine).linear;
    FOR_LANES (at, items) {
        const lane_vec3 direction =
            load_unordered(directions, directions_stride, at, is_flat(items));
        store_unordered(out, out_stride, at, is_flat(items), mat3_transform(linear, direction));
    }
}
