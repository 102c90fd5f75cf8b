/* POSIX's glob, with * and ? alone. */
#ifndef SWIVEL_TESTS_STANDIN_WINDOWS_GLOB_H
#define SWIVEL_TESTS_STANDIN_WINDOWS_GLOB_H

#include <stddef.h>

typedef struct glob_t {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;

int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
