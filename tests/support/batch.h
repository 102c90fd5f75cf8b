/* Checks the contract that every `_n` function shares. Whether its results are right is for
 * another test.
 *
 *     static void run_normalize(const batch_call *call)
 *     {
 *         swv_quat_normalize_n_f(BATCH_OUT(call, 0), BATCH_IN(call, 0), call->count);
 *     }
 *     check_batch_contract(&(batch_spec){.run = run_normalize, .scalar_size = sizeof(float),
 *         .out_size = {sizeof(swv_quat_f)}, .in = {{sizeof(swv_quat_f), fill_quat}}});
 */
#ifndef SWIVEL_TESTS_SUPPORT_BATCH_H
#define SWIVEL_TESTS_SUPPORT_BATCH_H

#include "support/random.h"
#include "support/test.h"

#include <stddef.h>

enum {
    BATCH_MAX_OUTPUTS = 3,
    BATCH_MAX_INPUTS = 4,
    BATCH_MAX_ITEM = 256,
    BATCH_MAX_COUNT = UNLESS_EMULATED(50, 36)
};

typedef struct batch_array {
    void *data;
    size_t stride;
} batch_array;

typedef struct batch_call {
    batch_array out[BATCH_MAX_OUTPUTS], in[BATCH_MAX_INPUTS];
    size_t count;
    const void *context;
} batch_call;

/* Each stands for two arguments: the pointer and its stride. */
#define BATCH_OUT(call, index) (call)->out[index].data, (call)->out[index].stride
#define BATCH_IN(call, index) (call)->in[index].data, (call)->in[index].stride

typedef struct batch_input {
    size_t size;
    /* Writes one random item. Rare paths are checked as far as it takes them. */
    void (*fill)(void *item, rng *random);
} batch_input;

/* Both lists end at the first size of 0. */
typedef struct batch_spec {
    void (*run)(const batch_call *call);
    size_t scalar_size;
    size_t out_size[BATCH_MAX_OUTPUTS];
    batch_input in[BATCH_MAX_INPUTS];
    const void *context; /* handed to `run`, for arguments that are not arrays */
} batch_spec;

/* Runs every count from 0 to 40: packed, with gaps, aligned only as the scalar is, with each input
 * repeated, with each output in the place of each input, against guard pages at either end and
 * with a guard page between items. Every result must have the bits that the item gets in a batch
 * of its own, and no other byte may change. A count of 0 also runs with NULL pointers. */
void check_batch_contract(const batch_spec *spec);

#endif
