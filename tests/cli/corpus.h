/* The files of the FBX corpus, each with its entry in expected.json. */
#ifndef SWIVEL_TESTS_CLI_CORPUS_H
#define SWIVEL_TESTS_CLI_CORPUS_H

#include <jansson.h>
#include <stdbool.h>

/* Tests run in parts, so that each stays within the time limit under the sanitizers. */
enum { CORPUS_PARTS = 8, CORPUS_PATH_SIZE = 4096 };

/* Records a skip if there is no corpus. */
void corpus_for_each(int part, void (*check)(const json_t *expected, const char *path));

/* `out` has CORPUS_PATH_SIZE bytes. */
void corpus_path(char *out, const char *name);

bool corpus_has_tag(const json_t *expected, const char *tag);

#endif
