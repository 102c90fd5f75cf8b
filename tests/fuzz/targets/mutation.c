#include "fuzz/targets/mutation.h"

#include <float.h>
#include <math.h>

#include "fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    (void)exercise(data, size, exercise_variant_of(data, size));
    return 0;
}

double mutate_number(rng *random, double number)
{
    static const double edges[] = {
        0.5,        90,      180,     255,          256,          65535,         65536,
        0x1p31 - 1, 0x1p31,  0x1p32,  0x1p53,       0x1p32 - 1,   0x1p63 - 1024, 0x1p64,
        1e-9,       1e-20,   1e-160,  1e20,         1e154,        1e300,         FLT_MAX,
        FLT_MIN,    DBL_MAX, DBL_MIN, DBL_TRUE_MIN, FLT_TRUE_MIN, INFINITY,      NAN};
    switch (rng_below(random, 10)) {
    case 0:
        return 0;
    case 1:
        return -number;
    case 2:
    case 3:
        return number + rng_sign(random);
    case 4:
        return number * ldexp(1, (int)rng_below(random, 25) - 12);
    case 5:
    case 6:
        return (double)rng_below(random, 9) - 1;
    default:
        return edges[rng_below(random, sizeof edges / sizeof *edges)] *
               (rng_below(random, 4) ? 1 : -1);
    }
}
