/* Filters that take the jumps out of a track of rotations. Each key depends on the one before, so
 * these are plain loops. */
#include <swivel/euler.h>
#include <swivel/rotation.h>

#include "math/euler/near_lanes.h"
#include "math/finite.h"

void SWV_P(swv_quat_filter_track)(quat_r *out, size_t out_stride, const quat_r *keys,
                                  size_t keys_stride, size_t count)
{
    /* Comparing keys as they were given leaves only the sign for the next step to wait on. */
    quat_r previous = {0, 0, 0, 0};
    real sign = 1;
    for (size_t i = 0; i < count; i++) {
        const quat_r key = *(const quat_r *)item_at(keys, keys_stride, i);
        quat_r *result = item_at(out, out_stride, i);
        const real square = quat_dot(key, key);
        quat_r comparable = key;
        if (UNLIKELY(square_is_extreme(square) || isnan(square))) {
            if (!quat_is_finite(key) || quat_is_zero(key)) {
                *result = key;
                continue;
            }
            comparable = quat_rescue(key, square);
        }
        const real agreement = quat_dot(comparable, previous);
        sign = UNLIKELY(agreement == 0) ? 1 : lane_flip_by(sign, agreement);
        previous = comparable;
        *result = quat_scale(key, sign);
    }
}

static void filter_angles(vec3_r *out, size_t out_stride, const vec3_r *keys, size_t keys_stride,
                          size_t count, swv_euler_order order, angle_unit unit)
{
    const euler_plan plan = euler_plan_of(order);
    vec3_r previous = {0, 0, 0};
    bool started = false;
    for (size_t i = 0; i < count; i++) {
        vec3_r key = *(const vec3_r *)item_at(keys, keys_stride, i);
        if (!euler_order_is_valid(order)) {
            key = (vec3_r){REAL_NAN, REAL_NAN, REAL_NAN};
        } else if (vec3_is_finite(key)) {
            if (started)
                key = euler_nearest(key, previous, plan, unit);
            previous = key;
            started = true;
        }
        *(vec3_r *)item_at(out, out_stride, i) = key;
    }
}

void SWV_P(swv_euler_filter_track)(vec3_r *out, size_t out_stride, const vec3_r *keys,
                                   size_t keys_stride, size_t count, swv_euler_order order)
{
    filter_angles(out, out_stride, keys, keys_stride, count, order, IN_RADIANS);
}

void SWV_P(swv_euler_filter_track_deg)(vec3_r *out, size_t out_stride, const vec3_r *keys_deg,
                                       size_t keys_stride, size_t count, swv_euler_order order)
{
    filter_angles(out, out_stride, keys_deg, keys_stride, count, order, IN_DEGREES);
}
