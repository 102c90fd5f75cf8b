/* Euler angles to and from matrices, axes and other orders. Each goes by way of a quaternion, which
 * is accurate at gimbal lock and exact at right angles. */
#include <swivel/euler.h>
#include <swivel/rotation.h>

#include "math/block.h"
#include "math/euler/orders.h"
#include "simd/real.h"

/* The quaternions between the two halves of a batch stay in the first-level cache. */
enum { BLOCK = 128 };

typedef void from_euler_batch(quat_r *, size_t, const vec3_r *, size_t, size_t, swv_euler_order);
typedef void to_euler_batch(vec3_r *, size_t, const quat_r *, size_t, size_t, swv_euler_order);

static void reorder(vec3_r *out, size_t out_stride, const vec3_r *angles, size_t angles_stride,
                    size_t count, swv_euler_order from, swv_euler_order to,
                    from_euler_batch *to_quats, to_euler_batch *to_angles)
{
    quat_r block[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        to_quats(block, sizeof *block, item_at(angles, angles_stride, first), angles_stride, size,
                 from);
        to_angles(item_at(out, out_stride, first), out_stride, block, sizeof *block, size, to);
    }
}

static void mat3_from_angles(mat3_r *out, size_t out_stride, const vec3_r *angles,
                             size_t angles_stride, size_t count, swv_euler_order order,
                             from_euler_batch *to_quats)
{
    quat_r block[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        to_quats(block, sizeof *block, item_at(angles, angles_stride, first), angles_stride, size,
                 order);
        SWV_P(swv_quat_to_mat3_n)
        (item_at(out, out_stride, first), out_stride, block, sizeof *block, size);
    }
}

static void mat3_to_angles(vec3_r *out, size_t out_stride, const mat3_r *m, size_t m_stride,
                           size_t count, swv_euler_order order, to_euler_batch *to_angles)
{
    quat_r block[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        SWV_P(swv_quat_from_mat3_n)
        (block, sizeof *block, item_at(m, m_stride, first), m_stride, size);
        to_angles(item_at(out, out_stride, first), out_stride, block, sizeof *block, size, order);
    }
}

static void mat4_from_angles(mat4_r *out, size_t out_stride, const vec3_r *angles,
                             size_t angles_stride, size_t count, swv_euler_order order,
                             from_euler_batch *to_quats)
{
    quat_r block[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        to_quats(block, sizeof *block, item_at(angles, angles_stride, first), angles_stride, size,
                 order);
        SWV_P(swv_quat_to_mat4_n)
        (item_at(out, out_stride, first), out_stride, block, sizeof *block, size);
    }
}

static void mat4_to_angles(vec3_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                           size_t count, swv_euler_order order, to_euler_batch *to_angles)
{
    quat_r block[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        SWV_P(swv_quat_from_mat4_n)
        (block, sizeof *block, item_at(m, m_stride, first), m_stride, size);
        to_angles(item_at(out, out_stride, first), out_stride, block, sizeof *block, size, order);
    }
}

vec3_r SWV_P(swv_euler_reorder)(vec3_r angles, swv_euler_order from, swv_euler_order to)
{
    return SWV_P(swv_quat_to_euler)(SWV_P(swv_quat_from_euler)(angles, from), to);
}

void SWV_P(swv_euler_reorder_n)(vec3_r *out, size_t out_stride, const vec3_r *angles,
                                size_t angles_stride, size_t count, swv_euler_order from,
                                swv_euler_order to)
{
    reorder(out, out_stride, angles, angles_stride, count, from, to, SWV_P(swv_quat_from_euler_n),
            SWV_P(swv_quat_to_euler_n));
}

vec3_r SWV_P(swv_euler_reorder_deg)(vec3_r angles_deg, swv_euler_order from, swv_euler_order to)
{
    return SWV_P(swv_quat_to_euler_deg)(SWV_P(swv_quat_from_euler_deg)(angles_deg, from), to);
}

void SWV_P(swv_euler_reorder_deg_n)(vec3_r *out, size_t out_stride, const vec3_r *angles_deg,
                                    size_t angles_stride, size_t count, swv_euler_order from,
                                    swv_euler_order to)
{
    reorder(out, out_stride, angles_deg, angles_stride, count, from, to,
            SWV_P(swv_quat_from_euler_deg_n), SWV_P(swv_quat_to_euler_deg_n));
}

mat3_r SWV_P(swv_mat3_from_euler)(vec3_r angles, swv_euler_order order)
{
    return SWV_P(swv_quat_to_mat3)(SWV_P(swv_quat_from_euler)(angles, order));
}

void SWV_P(swv_mat3_from_euler_n)(mat3_r *out, size_t out_stride, const vec3_r *angles,
                                  size_t angles_stride, size_t count, swv_euler_order order)
{
    mat3_from_angles(out, out_stride, angles, angles_stride, count, order,
                     SWV_P(swv_quat_from_euler_n));
}

mat3_r SWV_P(swv_mat3_from_euler_deg)(vec3_r angles_deg, swv_euler_order order)
{
    return SWV_P(swv_quat_to_mat3)(SWV_P(swv_quat_from_euler_deg)(angles_deg, order));
}

void SWV_P(swv_mat3_from_euler_deg_n)(mat3_r *out, size_t out_stride, const vec3_r *angles_deg,
                                      size_t angles_stride, size_t count, swv_euler_order order)
{
    mat3_from_angles(out, out_stride, angles_deg, angles_stride, count, order,
                     SWV_P(swv_quat_from_euler_deg_n));
}

vec3_r SWV_P(swv_mat3_to_euler)(const mat3_r *m, swv_euler_order order)
{
    return SWV_P(swv_quat_to_euler)(SWV_P(swv_quat_from_mat3)(m), order);
}

void SWV_P(swv_mat3_to_euler_n)(vec3_r *out, size_t out_stride, const mat3_r *m, size_t m_stride,
                                size_t count, swv_euler_order order)
{
    mat3_to_angles(out, out_stride, m, m_stride, count, order, SWV_P(swv_quat_to_euler_n));
}

vec3_r SWV_P(swv_mat3_to_euler_deg)(const mat3_r *m, swv_euler_order order)
{
    return SWV_P(swv_quat_to_euler_deg)(SWV_P(swv_quat_from_mat3)(m), order);
}

void SWV_P(swv_mat3_to_euler_deg_n)(vec3_r *out, size_t out_stride, const mat3_r *m,
                                    size_t m_stride, size_t count, swv_euler_order order)
{
    mat3_to_angles(out, out_stride, m, m_stride, count, order, SWV_P(swv_quat_to_euler_deg_n));
}

mat4_r SWV_P(swv_mat4_from_euler)(vec3_r angles, swv_euler_order order)
{
    return SWV_P(swv_quat_to_mat4)(SWV_P(swv_quat_from_euler)(angles, order));
}

void SWV_P(swv_mat4_from_euler_n)(mat4_r *out, size_t out_stride, const vec3_r *angles,
                                  size_t angles_stride, size_t count, swv_euler_order order)
{
    mat4_from_angles(out, out_stride, angles, angles_stride, count, order,
                     SWV_P(swv_quat_from_euler_n));
}

mat4_r SWV_P(swv_mat4_from_euler_deg)(vec3_r angles_deg, swv_euler_order order)
{
    return SWV_P(swv_quat_to_mat4)(SWV_P(swv_quat_from_euler_deg)(angles_deg, order));
}

void SWV_P(swv_mat4_from_euler_deg_n)(mat4_r *out, size_t out_stride, const vec3_r *angles_deg,
                                      size_t angles_stride, size_t count, swv_euler_order order)
{
    mat4_from_angles(out, out_stride, angles_deg, angles_stride, count, order,
                     SWV_P(swv_quat_from_euler_deg_n));
}

vec3_r SWV_P(swv_mat4_to_euler)(const mat4_r *m, swv_euler_order order)
{
    return SWV_P(swv_quat_to_euler)(SWV_P(swv_quat_from_mat4)(m), order);
}

void SWV_P(swv_mat4_to_euler_n)(vec3_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                                size_t count, swv_euler_order order)
{
    mat4_to_angles(out, out_stride, m, m_stride, count, order, SWV_P(swv_quat_to_euler_n));
}

vec3_r SWV_P(swv_mat4_to_euler_deg)(const mat4_r *m, swv_euler_order order)
{
    return SWV_P(swv_quat_to_euler_deg)(SWV_P(swv_quat_from_mat4)(m), order);
}

void SWV_P(swv_mat4_to_euler_deg_n)(vec3_r *out, size_t out_stride, const mat4_r *m,
                                    size_t m_stride, size_t count, swv_euler_order order)
{
    mat4_to_angles(out, out_stride, m, m_stride, count, order, SWV_P(swv_quat_to_euler_deg_n));
}

static swv_status axes_to_angles(vec3_r *out, vec3_r x, vec3_r y, vec3_r z, swv_euler_order order,
                                 real *residual, vec3_r (*to_angles)(quat_r, swv_euler_order))
{
    if (!euler_order_is_valid(order))
        return SWV_ERR_ARGUMENT;
    quat_r q;
    const swv_status status = SWV_P(swv_quat_from_axes)(&q, x, y, z, residual);
    if (status == SWV_OK)
        *out = to_angles(q, order);
    return status;
}

swv_status SWV_P(swv_euler_from_axes)(vec3_r *out, vec3_r x, vec3_r y, vec3_r z,
                                      swv_euler_order order, real *residual)
{
    return axes_to_angles(out, x, y, z, order, residual, SWV_P(swv_quat_to_euler));
}

swv_status SWV_P(swv_euler_from_axes_deg)(vec3_r *out, vec3_r x, vec3_r y, vec3_r z,
                                          swv_euler_order order, real *residual)
{
    return axes_to_angles(out, x, y, z, order, residual, SWV_P(swv_quat_to_euler_deg));
}
