#include <swivel/cast.h>

#include "simd/kernel.h"
#include "simd/lane.h"

typedef REAL_PICK(double, float) other;

/* As many numbers as a register holds in double. */
enum { RUN = LANE_BITS / 64 };
typedef LOOSE_REALS(RUN) run_of_reals;
typedef other run_of_others
    __attribute__((vector_size(RUN * sizeof(other)), aligned(sizeof(other)), may_alias));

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
#pragma GCC unroll 4
        for (; k < width - width % RUN; k += RUN)
            *(run_of_reals *)(to + k) =
                __builtin_convertvector(*(const run_of_others *)(from + k), run_of_reals);
        for (; k < width; k++)
            to[k] = (real)from[k];
    }
}
