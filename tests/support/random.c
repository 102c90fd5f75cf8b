#include "support/random.h"

#include <math.h>

/* SplitMix64, by Steele, Lea and Flood (2014). */
uint64_t rng_next(rng *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

size_t rng_below(rng *random, size_t end)
{
    return (size_t)(rng_next(random) % end);
}

double rng_uniform(rng *random, double low, double high)
{
    return low + (high - low) * ldexp((double)(rng_next(random) >> 11U), -53);
}

double rng_sign(rng *random)
{
    return rng_below(random, 2) ? 1 : -1;
}

double rng_magnitude(rng *random, int low, int high)
{
    const int exponent = (int)floor(rng_uniform(random, low, high));
    const double sign = rng_sign(random);
    return sign * ldexp(rng_uniform(random, 1, 2), exponent);
}

double rng_degrees(rng *random)
{
    const double right_angle = 90 * ((double)rng_below(random, 9) - 4);
    switch (rng_below(random, 8)) {
    case 0:
        return right_angle;
    case 1:
        return right_angle + rng_magnitude(random, -40, 0);
    case 2:
        return rng_magnitude(random, -40, 0);
    default:
        return rng_uniform(random, -720, 720);
    }
}

double rng_scale(rng *random)
{
    switch (rng_below(random, 16)) {
    case 0:
        return 0;
    case 1:
    case 2:
        return 1;
    case 3:
    case 4:
        return rng_uniform(random, -4, -0.25);
    default:
        return rng_uniform(random, 0.25, 4);
    }
}

ref_vec3 rng_vec3(rng *random, double extent)
{
    ref_vec3 v;
    v.x = rng_uniform(random, -extent, extent);
    v.y = rng_uniform(random, -extent, extent);
    v.z = rng_uniform(random, -extent, extent);
    return v;
}

ref_quat rng_quat(rng *random)
{
    static const ref_vec3 coordinate_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const ref_vec3 axis =
        rng_below(random, 8) ? rng_vec3(random, 1) : coordinate_axes[rng_below(random, 3)];
    return ref_quat_from_axis_angle(axis, ref_radians(rng_degrees(random)));
}
