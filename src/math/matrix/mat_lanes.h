/* Matrix formulas. */
#ifndef SWIVEL_MATH_MATRIX_MAT_LANES_H
#define SWIVEL_MATH_MATRIX_MAT_LANES_H

#include "math/vector/vec3_lanes.h"

LANE_INLINE lane_vec3 vec3_splat_at(const real *m)
{
    return (lane_vec3){lane_splat(m[0]), lane_splat(m[1]), lane_splat(m[2])};
}

LANE_INLINE lane_mat3 mat3_splat(const mat3_r *m)
{
    return (lane_mat3){vec3_splat_at(m->m), vec3_splat_at(m->m + 3), vec3_splat_at(m->m + 6)};
}

LANE_INLINE lane_affine affine_splat(const mat4_r *m)
{
    return (lane_affine){{vec3_splat_at(m->m), vec3_splat_at(m->m + 4), vec3_splat_at(m->m + 8)},
                         vec3_splat_at(m->m + 12)};
}

/* The entries of a 3x3 and a 4x4 matrix, in order. */
#define MAT3_ENTRIES(a)                                                                            \
    (a).x.x, (a).x.y, (a).x.z, (a).y.x, (a).y.y, (a).y.z, (a).z.x, (a).z.y, (a).z.z
#define COLUMN_ENTRIES(v, last) (v).x, (v).y, (v).z, lane_splat(last)
#define AFFINE_ENTRIES(a)                                                                          \
    COLUMN_ENTRIES((a).linear.x, 0), COLUMN_ENTRIES((a).linear.y, 0),                              \
        COLUMN_ENTRIES((a).linear.z, 0), COLUMN_ENTRIES((a).translation, 1)

#if LANE_COUNT == 1
LANE_INLINE mat3_r mat3_value(lane_mat3 m)
{
    return (mat3_r){{MAT3_ENTRIES(m)}};
}

LANE_INLINE mat4_r affine_value(lane_affine a)
{
    return (mat4_r){{AFFINE_ENTRIES(a)}};
}
#else
typedef mat4_r affine_r, linear_r;

LANE_INLINE lane_affine affine_part(lane_mat4 a)
{
    return (lane_affine){
        {{a.m[0], a.m[1], a.m[2]}, {a.m[4], a.m[5], a.m[6]}, {a.m[8], a.m[9], a.m[10]}},
        {a.m[12], a.m[13], a.m[14]}};
}

LANE_INLINE lane_affine load_affine(const mat4_r *base, size_t stride, lane_step at)
{
    return affine_part(load_mat4(base, stride, at));
}

LANE_INLINE lane_mat3 load_linear(const mat4_r *base, size_t stride, lane_step at)
{
    return load_affine(base, stride, at).linear;
}

LANE_INLINE void store_affine(mat4_r *base, size_t stride, lane_step at, lane_affine a)
{
    store_mat4(base, stride, at, (lane_mat4){{AFFINE_ENTRIES(a)}});
}
#endif

LANE_INLINE lane_vec3 mat3_transform(lane_mat3 m, lane_vec3 v)
{
    return vec3_madd(m.z, v.z, vec3_madd(m.y, v.y, vec3_scale(m.x, v.x)));
}

LANE_INLINE lane_mat3 mat3_mul(lane_mat3 a, lane_mat3 b)
{
    return (lane_mat3){mat3_transform(a, b.x), mat3_transform(a, b.y), mat3_transform(a, b.z)};
}

/* m * diag(scale). */
LANE_INLINE lane_mat3 mat3_scale_columns(lane_mat3 m, lane_vec3 scale)
{
    return (lane_mat3){vec3_scale(m.x, scale.x), vec3_scale(m.y, scale.y),
                       vec3_scale(m.z, scale.z)};
}

LANE_INLINE lane_mat3 mat3_transpose(lane_mat3 m)
{
    return (lane_mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

LANE_INLINE lane mat3_determinant(lane_mat3 m)
{
    return vec3_dot(vec3_cross(m.x, m.y), m.z);
}

LANE_INLINE lane_vec3 affine_transform_point(lane_affine a, lane_vec3 p)
{
    const lane_mat3 m = a.linear;
    return vec3_madd(m.z, p.z, vec3_madd(m.y, p.y, vec3_madd(m.x, p.x, a.translation)));
}

#endif
