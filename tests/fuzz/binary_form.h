/* The binary forms of the seeds, which are kept as text so that they can be read and edited. */
#ifndef SWIVEL_TESTS_FUZZ_BINARY_FORM_H
#define SWIVEL_TESTS_FUZZ_BINARY_FORM_H

#include "fuzz/bytes.h"

/* The same records, in the version that the text states and the buffer's byte order. Every other
 * array is compressed. */
void put_binary_fbx(buffer *out, const char *text);

/* A GLB of the version that the text states, whose body is the data URI of the first buffer. */
void put_glb(buffer *out, const char *text);

#endif
