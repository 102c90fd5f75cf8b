#include <swivel/morph.h>

#include "math/finite.h"
#include "math/vector/vec3_lanes.h"
#include "mesh/index_array.h"

swv_status SWV_P(swv_morph_add_sparse)(vec3_r *points, size_t points_stride, size_t point_count,
                                       const uint32_t *indices, const vec3_r *deltas,
                                       size_t deltas_stride, size_t delta_count, real weight)
{
    if (!isfinite(weight))
        return SWV_ERR_NOT_FINITE;
    if (!swvi_indices_are_below(indices, sizeof *indices, delta_count, point_count))
        return SWV_ERR_INDEX;
    for (size_t i = 0; i < delta_count; i++) {
        vec3_r *point = item_at(points, points_stride, indices[i]);
        *point = vec3_madd(*(const vec3_r *)item_at(deltas, deltas_stride, i), weight, *point);
    }
    return SWV_OK;
}

/* A place on a channel. The unchanged mesh has the index one past the shapes. */
typedef struct {
    real value;
    size_t shape;
    bool found;
} morph_stop;

/* The nearest stop strictly beyond `from`, upwards for a direction of 1 and downwards for -1. */
static morph_stop next_stop(const real *full_values, size_t count, real from, real direction)
{
    morph_stop best = {0, count, direction * from < 0};
    for (size_t i = 0; i < count; i++) {
        const real reach = direction * full_values[i];
        if (reach > direction * from && (!best.found || reach <= direction * best.value))
            best = (morph_stop){full_values[i], i, true};
    }
    return best;
}

swv_status SWV_P(swv_morph_in_between_weights)(real *weights, const real *full_values, size_t count,
                                               real value)
{
    if (!isfinite(value) || !reals_are_finite(full_values, count))
        return SWV_ERR_NOT_FINITE;
    morph_stop high = next_stop(full_values, count, value, 1);
    if (!high.found)
        high = next_stop(full_values, count, (real)INFINITY, -1);
    morph_stop low = next_stop(full_values, count, high.value, -1);
    if (!low.found) {
        low = high;
        high = next_stop(full_values, count, low.value, 1);
    }

    for (size_t i = 0; i < count; i++)
        weights[i] = 0;
    if (!high.found)
        return SWV_OK;
    const real span = high.value - low.value;
    if (low.shape < count)
        weights[low.shape] = (high.value - value) / span;
    if (high.shape < count)
        weights[high.shape] = (value - low.value) / span;
    return SWV_OK;
}
