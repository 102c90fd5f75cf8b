/* The fuzz target for glTF, as JSON and as GLB. */
#include <string.h>

#include "fuzz/targets/mutation.h"

/* Both versions have the file's length, the JSON's and the JSON itself at these offsets. */
enum { FILE_LENGTH = 8, JSON_LENGTH = 12, JSON = 20 };

static bool is_glb(span file)
{
    return file.size >= JSON && memcmp(file.data, "glTF", 4) == 0 &&
           load_integer(file.data + JSON_LENGTH, 4, false) <= file.size - JSON;
}

static span json_of(span file)
{
    return is_glb(file) ? (span){file.data + JSON, load_integer(file.data + JSON_LENGTH, 4, false)}
                        : file;
}

static void mutate_json_chunk(buffer *file, span donor, rng *random)
{
    static uint8_t bytes[LARGEST_INPUT];
    const span old = json_of((span){file->data, file->size});
    buffer json = {.data = bytes, .capacity = sizeof bytes};
    if (!splice(&json, 0, 0, old))
        return;
    mutate_text(&json, donor, ',', random);
    while (json.size > 0 && json.data[json.size - 1] == ' ')
        json.size--;
    (void)splice(&json, json.size, 0, (span){(const uint8_t *)"   ", -json.size % 4});
    if (!splice(file, JSON, old.size, (span){json.data, json.size}))
        return;
    store_integer(file, FILE_LENGTH, file->size, 4);
    store_integer(file, JSON_LENGTH, json.size, 4);
}

/* Takes four bytes after the JSON for a float, or one of them for a small integer. */
static void mutate_body(buffer *file, rng *random)
{
    const size_t start = JSON + json_of((span){file->data, file->size}).size;
    if (file->size - start < sizeof(float))
        return;
    const size_t at = start + 4 * rng_below(random, (file->size - start) / 4);
    if (rng_below(random, 4) == 0)
        file->data[at + rng_below(random, 4)] = (uint8_t)(rng_below(random, 10) - 1);
    else
        store_number(file, at, 'f',
                     mutate_number(random, load_number(file->data + at, 'f', false)));
}

static size_t mutate(buffer file, span donor, rng *random)
{
    if (!is_glb((span){file.data, file.size}))
        mutate_text(&file, json_of(donor), ',', random);
    else if (rng_below(random, 3) == 0)
        mutate_body(&file, random);
    else
        mutate_json_chunk(&file, json_of(donor), random);
    return file.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    rng random = {seed};
    if (rng_below(&random, 6) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    return mutate((buffer){.data = data, .size = size, .capacity = capacity}, (span){data, size},
                  &random);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed)
{
    buffer file = {.data = out, .capacity = capacity};
    if (!splice(&file, 0, 0, (span){data, size}))
        return 0;
    return mutate(file, (span){other, other_size}, &(rng){seed});
}
