#include <swivel/mat4.h>

#include "math/matrix/mat4_columns.h"
#include "math/matrix/mat_lanes.h"

KERNEL(swv_mat4_transpose_n)
(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *(mat4_r *)item_at(out, out_stride, i) = SWV_P(swv_mat4_transpose)(item_at(m, m_stride, i));
}

KERNEL(swv_mat4_mul_n)
(mat4_r *out, size_t out_stride, const mat4_r *a, size_t a_stride, const mat4_r *b, size_t b_stride,
 size_t count)
{
    for (size_t i = 0; i < count; i++)
        mat4_mul(item_at(out, out_stride, i), item_at(a, a_stride, i), item_at(b, b_stride, i));
}

KERNEL(swv_mat4_transform_points_n)
(vec3_r *out, size_t out_stride, const vec3_r *points, size_t points_stride, size_t count,
 const mat4_r *affine)
{
    if (count == 0)
        return;
    if (out_stride != sizeof *out) {
        /* Between other attributes, moving points onto lanes and back costs more than it saves. */
        const mat4_columns m = columns_load(affine);
        _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++)
        {
            const vec3_r *p = item_at(points, points_stride, i);
            column_store_xyz(item_at(out, out_stride, i), columns_point(m, p->x, p->y, p->z));
        }
        return;
    }
    const lane_affine a = affine_splat(affine);
    FOR_LANES(at, count, {
        const lane_vec3 point = load_vec3(points, points_stride, at);
        store_vec3(out, out_stride, at, affine_transform_point(a, point));
    });
}

KERNEL(swv_mat4_transform_directions_n)
(vec3_r *out, size_t out_stride, const vec3_r *directions, size_t directions_stride, size_t count,
 const mat4_r *affine)
{
    if (count == 0)
        return;
    const lane_mat3 linear = affine_splat(affine).linear;
    FOR_LANES(at, count, {
        const lane_vec3 direction = load_vec3(directions, directions_stride, at);
        store_vec3(out, out_stride, at, mat3_transform(linear, direction));
    });
}
