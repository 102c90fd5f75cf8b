/* Seeded random numbers, the same on every platform, that favour the values where code goes wrong.
 */
#ifndef SWIVEL_TESTS_SUPPORT_RANDOM_H
#define SWIVEL_TESTS_SUPPORT_RANDOM_H

#include "support/reference.h"

#include <stddef.h>
#include <stdint.h>

/* Any state is a good seed: `rng random = {1};` */
typedef struct rng {
    uint64_t state;
} rng;

uint64_t rng_next(rng *random);
size_t rng_below(rng *random, size_t end);
double rng_uniform(rng *random, double low, double high);
double rng_sign(rng *random);

/* Either sign, with a magnitude spread evenly over the exponents from 2^low to 2^high. */
double rng_magnitude(rng *random, int low, int high);

/* Within two turns. Often a multiple of 90, close to one, or tiny. */
double rng_degrees(rng *random);

/* Within 4 of zero. Often 1, negative or 0. */
double rng_scale(rng *random);

/* Each part within `extent` of zero. */
ref_vec3 rng_vec3(rng *random, double extent);

/* A unit quaternion of either sign. Often the identity, a half turn, or close to one of them. */
ref_quat rng_quat(rng *random);

#endif
