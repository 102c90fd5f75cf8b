/* Takes any bytes through libswivel_io, and aborts if the library breaks a promise. */
#ifndef SWIVEL_TESTS_FUZZ_EXERCISE_H
#define SWIVEL_TESTS_FUZZ_EXERCISE_H

#include <stddef.h>
#include <stdint.h>

#include <swivel/status.h>

enum { EXERCISE_VARIANT_COUNT = 64 };

/* Loads and poses the file. The variant picks the options and one further job, such as a bake or a
 * conversion: all of them on each input would leave a fuzzer a tenth of its runs. Returns the
 * status of the load. */
swv_status exercise(const uint8_t *data, size_t size, unsigned variant);

/* The variant that the fuzz targets give this input. Any change to the input picks anew. */
unsigned exercise_variant_of(const uint8_t *data, size_t size);

#endif
