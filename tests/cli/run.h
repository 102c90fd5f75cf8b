/* Runs the swivel command as a user would. What these functions return lasts until the next run. */
#ifndef SWIVEL_TESTS_CLI_RUN_H
#define SWIVEL_TESTS_CLI_RUN_H

#include <jansson.h>

#include "support/test.h"

#define RIG SWIVEL_SOURCE_DIR "/examples/rig.fbx"
#define ARM SWIVEL_SOURCE_DIR "/examples/arm.fbx"

/* A NULL-terminated list of arguments. */
#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct run_result {
    int status;
    char *out, *err;
} run_result;

/* ./dev windows runs these tests on the command for Windows, through the script that
 * SWIVEL_WINDOWS_CLI names. Otherwise this is NULL. */
const char *windows_command(void);

/* With that command it records a skip, and the caller returns. */
bool skips_on_windows(const char *reason);

/* `input` is the text on standard input, or NULL for none. */
run_result run_swivel(const char *const *arguments, const char *input);

/* The same, with standard output going to the file at `path`. */
run_result run_swivel_into(const char *path, const char *const *arguments);

/* The same, with standard input coming from a stream, which it closes. */
run_result run_swivel_from(FILE *in, const char *const *arguments);

/* The output of a run that must succeed with nothing on standard error. */
const char *run_text(const char *const *arguments, const char *input);
json_t *run_json(const char *const *arguments, const char *input);

/* A JSON object that lasts until the next one is parsed, here or by run_json. */
json_t *parse_output(const char *text);

/* Requires status 2, no output, and one line on standard error that holds `part`. */
void expect_error(run_result result, const char *part);

/* A file's content, for free(). */
char *read_whole_file(const char *path);

void expect_contains(const char *text, const char *part);

/* The largest difference between two lists of numbers, over max(1, the largest expected). */
double relative_error(const json_t *actual, const json_t *expected);

/* A member's text, or "" where it is no string. */
const char *text_at(const json_t *object, const char *key);

#endif
