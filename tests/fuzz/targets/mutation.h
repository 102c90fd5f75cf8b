/* Changes to a file that keep its syntax whole. Nearly every change of a few bytes is refused by
 * the parser, so by themselves libFuzzer's would seldom reach a scene. */
#ifndef SWIVEL_TESTS_FUZZ_TARGETS_MUTATION_H
#define SWIVEL_TESTS_FUZZ_TARGETS_MUTATION_H

#include "fuzz/bytes.h"
#include "support/random.h"

/* libFuzzer's side. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed);

/* A number near this one, or one where code goes wrong. It may be infinite or NaN. */
double mutate_number(rng *random, double number);

/* Changes a number, a string or an item of FBX text, whose separator is '\n', or of JSON, whose
 * separator is ','. What is put in comes from the donor, which may be the text itself. */
void mutate_text(buffer *text, span donor, char separator, rng *random);

#endif
