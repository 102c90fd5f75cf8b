/* Recorded vectors in JSON. A missing key or a wrong type fails the test. */
#ifndef SWIVEL_TESTS_SUPPORT_JSON_VECTORS_H
#define SWIVEL_TESTS_SUPPORT_JSON_VECTORS_H

#include "support/reference.h"

#include <jansson.h>

/* Loads a file of the conformance corpus, for the caller to json_decref. Without a corpus it
 * records a skip and returns NULL. */
json_t *vectors_load(const char *relative);

/* An array with at least one element, so that a loop over it checks something. */
const json_t *vectors_list(const json_t *object, const char *key);

const char *vectors_text(const json_t *object, const char *key);
long double vectors_number(const json_t *object, const char *key);
void vectors_numbers(long double *out, size_t count, const json_t *object, const char *key);
ref_vec3 vectors_vec3(const json_t *object, const char *key);
ref_quat vectors_quat(const json_t *object, const char *key);
ref_mat4 vectors_mat4(const json_t *object, const char *key);

#endif
