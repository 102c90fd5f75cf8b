/* Looking into JSON, and into the glTF files that the command writes. */
#ifndef SWIVEL_TESTS_CLI_DOCUMENT_H
#define SWIVEL_TESTS_CLI_DOCUMENT_H
#include "cli/run.h"

#define CASE(name) case_path(name)

/* A file of tests/cases/files, or with "../" of another folder. The last few paths stay valid. */
const char *case_path(const char *name);

/* Follows a path such as "nodes/0/mesh". NULL if there is nothing. */
json_t *json_at(const json_t *json, const char *path);

/* Requires what is there to be this text, in which ' stands for ". Numbers may differ by 1e-6. */
void expect_json(const json_t *json, const char *path, const char *text);

/* The item of a list with this name, which must be there. */
json_t *json_named(const json_t *list, const char *name);

/* Runs a command that writes `out.gltf`, and reads that. It lasts until the next call. */
json_t *written_by(const char *const *arguments);

/* The bytes of a buffer view of that file, or of the one that an accessor starts. */
const unsigned char *view_bytes(size_t *size, const json_t *view);
const float *accessor_floats(const json_t *accessor);

#endif
