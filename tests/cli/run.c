#include "cli/run.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 32 };

static run_result last_result;
static json_t *last_json;

static char *read_and_close(FILE *file)
{
    REQUIRE(fseek(file, 0, SEEK_END) == 0, "cannot seek in the output");
    const size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    rewind(file);
    REQUIRE(text && fread(text, 1, size, file) == size, "cannot read the output");
    fclose(file);
    return text;
}

char *read_whole_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "cannot open %s", path);
    return read_and_close(file);
}

const char *windows_command(void)
{
    return getenv("SWIVEL_WINDOWS_CLI");
}

bool skips_on_windows(const char *reason)
{
    if (windows_command())
        test_skip(reason);
    return windows_command() != NULL;
}

static int spawn(const char *const *arguments, FILE *in, FILE *out, FILE *err)
{
    const char *argv[MAX_ARGUMENTS + 2] = {windows_command() ? windows_command() : SWIVEL_CLI};
    for (size_t i = 0; i < MAX_ARGUMENTS && arguments[i]; i++)
        argv[i + 1] = arguments[i];
    const pid_t child = fork();
    if (child == 0) {
        dup2(fileno(in), STDIN_FILENO);
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        execv(argv[0], (char *const *)argv);
        _exit(127);
    }
    int status = 0;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child, "cannot run %s", argv[0]);
    REQUIRE(WIFEXITED(status), "swivel died of signal %d", WTERMSIG(status));
    return WEXITSTATUS(status);
}

static FILE *stream_of(const char *text)
{
    FILE *stream = tmpfile();
    REQUIRE(stream && fputs(text ? text : "", stream) >= 0, "cannot store the command's input");
    rewind(stream);
    return stream;
}

static run_result run_between(FILE *in, FILE *out, const char *const *arguments)
{
    FILE *err = tmpfile();
    REQUIRE(in && out && err, "cannot open the command's streams");
    const int status = spawn(arguments, in, out, err);
    fclose(in);
    free(last_result.out);
    free(last_result.err);
    last_result = (run_result){status, read_and_close(out), read_and_close(err)};
    return last_result;
}

run_result run_swivel(const char *const *arguments, const char *input)
{
    return run_between(stream_of(input), tmpfile(), arguments);
}

run_result run_swivel_into(const char *path, const char *const *arguments)
{
    return run_between(stream_of(NULL), fopen(path, "w+"), arguments);
}

run_result run_swivel_from(FILE *in, const char *const *arguments)
{
    return run_between(in, tmpfile(), arguments);
}

const char *run_text(const char *const *arguments, const char *input)
{
    const run_result result = run_swivel(arguments, input);
    REQUIRE(result.status == 0 && !*result.err, "status %d: %.900s", result.status, result.err);
    return result.out;
}

json_t *parse_output(const char *text)
{
    json_error_t error;
    json_decref(last_json);
    last_json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    REQUIRE(json_is_object(last_json), "line %d is not JSON: %s", error.line, error.text);
    return last_json;
}

json_t *run_json(const char *const *arguments, const char *input)
{
    return parse_output(run_text(arguments, input));
}

void expect_contains(const char *text, const char *part)
{
    REQUIRE(strstr(text, part), "no \"%s\" in:\n%.2000s", part, text);
}

void expect_error(run_result result, const char *part)
{
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    ck_assert_ptr_eq(strstr(result.err, "swivel: "), result.err);
    ck_assert_pstr_eq(strchr(result.err, '\n'), "\n");
    expect_contains(result.err, part);
}

double relative_error(const json_t *actual, const json_t *expected)
{
    const size_t count = json_array_size(expected);
    double difference = 0, size = 1;
    REQUIRE(count > 0 && json_array_size(actual) == count, "expected %zu numbers", count);
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(actual, i);
        const double wanted = json_number_value(json_array_get(expected, i));
        REQUIRE(json_is_number(item), "item %zu is not a number", i);
        difference = fmax(difference, fabs(json_number_value(item) - wanted));
        size = fmax(size, fabs(wanted));
    }
    return difference / size;
}

const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
