/* The examples and the fuzzers' seeds, in each form that a file can take. */
#ifndef SWIVEL_TESTS_LIMITS_SAMPLES_H
#define SWIVEL_TESTS_LIMITS_SAMPLES_H

#include "fuzz/bytes.h"

#define SAMPLE_PATH "sample"
#define SIDE_PATH "side.bin"

/* The glTF samples are of both versions, and the FBX ones of several, in both byte orders. */
typedef enum sample_form {
    FBX_AS_TEXT,
    FBX_AS_BINARY,
    GLTF_AS_TEXT,
    GLTF_AS_BINARY,
    GLTF_WITH_SIDE_FILE,
    SAMPLE_FORM_COUNT
} sample_form;

typedef struct sample {
    const char *name;
    sample_form form;
    buffer file, side;
} sample;

/* Visits each sample of a form, while it is in the working folder under the two paths above. */
void for_each_sample(sample_form form, void (*visit)(sample *));

#endif
