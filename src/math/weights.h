/* The weights of a mean, as a caller gives them. */
#ifndef SWIVEL_MATH_WEIGHTS_H
#define SWIVEL_MATH_WEIGHTS_H

#include <swivel/status.h>

#include "simd/real.h"

typedef struct {
    const real *values; /* NULL for equal weights */
    size_t stride, count;
    size_t heaviest; /* the first, if several are */
} weight_list;

static inline real weight_at(const weight_list *weights, size_t index)
{
    return weights->values ? *(const real *)item_at(weights->values, weights->stride, index) : 1;
}

/* At most 1, so that no sum overflows or vanishes. */
static inline real relative_weight(const weight_list *weights, size_t index)
{
    return weight_at(weights, index) / weight_at(weights, weights->heaviest);
}

static inline swv_status find_heaviest(weight_list *weights)
{
    real largest = 0;
    for (size_t i = 0; i < weights->count; i++) {
        const real weight = weight_at(weights, i);
        if (!isfinite(weight))
            return SWV_ERR_NOT_FINITE;
        if (weight < 0)
            return SWV_ERR_ARGUMENT;
        if (weight > largest) {
            largest = weight;
            weights->heaviest = i;
        }
    }
    return largest > 0 ? SWV_OK : SWV_ERR_DEGENERATE;
}

#endif
