#include <swivel/cast.h>

#include "simd/kernel.h"
#include "simd/lane.h"

typedef REAL_PICK(double, float) other;

/* Of a constant length, so that compilers convert it in whole registers. */
enum { RUN = LANE_COUNT };

LANE_INLINE void cast_run(real *restrict to, const other *restrict from)
{
    LANE_UNROLL
    for (int k = 0; k < RUN; k++)
        to[k] = (real)from[k];
}

KERNEL(swv_cast_n, ARG(real *, out), ARG(size_t, out_stride), ARG(const other *, in),
       ARG(size_t, in_stride), ARG(size_t, count), ARG(size_t, width))
{
    if (count > 0 && out_stride == width * sizeof *out && in_stride == width * sizeof *in) {
        width *= count;
        count = 1;
    }
    for (size_t i = 0; i < count; i++) {
        real *to = item_at(out, out_stride, i);
        const other *from = item_at(in, in_stride, i);
        size_t k = 0;
        _Pragma("GCC unroll 4") for (; width - k >= RUN; k += RUN) cast_run(to + k, from + k);
        for (; k < width; k++)
            to[k] = (real)from[k];
    }
}
