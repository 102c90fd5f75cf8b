/* What the public headers promise of any result. A broken promise aborts, which libFuzzer and Check
 * both report. */
#ifndef SWIVEL_TESTS_FUZZ_PROMISE_H
#define SWIVEL_TESTS_FUZZ_PROMISE_H

#include <swivel/swivel.h>

#define PROMISE(condition) ((condition) ? (void)0 : promise_broken(__FILE__, __LINE__, #condition))

/* For a struct or an array of `count` structs that hold only doubles. */
#define ALL_FINITE(items, count)                                                                   \
    all_finite((const double *)(items), (count) * (sizeof *(items) / sizeof(double)))

/* For the message. */
extern const char *promise_input_name;

_Noreturn void promise_broken(const char *file, int line, const char *what);

bool all_finite(const double *numbers, size_t count);

/* Whether a squared length is 1, to rounding. */
bool is_unit(double squared_length);

/* Not empty, valid UTF-8, and free of control characters. */
bool is_one_line(const char *message);

/* Whether a call succeeded. If it did not, the file is to blame and the error says why. */
bool succeeded(swv_status status, const swv_error *error);

/* Every index is in range, and every number finite. */
void promise_scene(const swv_scene *scene);

#endif
