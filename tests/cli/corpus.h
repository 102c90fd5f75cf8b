/* The files of the FBX and glTF corpora, each with its entry in expected.json. */
#ifndef SWIVEL_TESTS_CLI_CORPUS_H
#define SWIVEL_TESTS_CLI_CORPUS_H

#include <jansson.h>
#include <stdbool.h>

/* Tests run in parts, so that each stays within the time limit under the sanitizers. */
enum { CORPUS_PARTS = 8, CORPUS_PATH_SIZE = 4096 };

typedef void corpus_check(const json_t *expected, const char *path);

/* The FBX files, and the glTF files. Each records a skip if there is no corpus. */
void corpus_for_each(int part, corpus_check *check);
void corpus_for_each_gltf(int part, corpus_check *check);

/* `out` has CORPUS_PATH_SIZE bytes. */
void corpus_path(char *out, const char *name);

bool corpus_has_tag(const json_t *expected, const char *tag);

#endif
