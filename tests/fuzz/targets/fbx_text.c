/* The fuzz target for FBX text. */
#include "fuzz/targets/mutation.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    rng random = {seed};
    if (rng_below(&random, 6) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    buffer text = {.data = data, .size = size, .capacity = capacity};
    mutate_text(&text, (span){data, size}, '\n', &random);
    return text.size;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed)
{
    buffer text = {.data = out, .capacity = capacity};
    if (splice(&text, 0, 0, (span){data, size}))
        mutate_text(&text, (span){other, other_size}, '\n', &(rng){seed});
    return text.size;
}
