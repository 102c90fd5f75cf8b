#ifndef SWIVEL_CLI_OPTIONS_GLOB_H
#define SWIVEL_CLI_OPTIONS_GLOB_H

#include <stdbool.h>

/* Whether the whole of text matches. `*` is any run of characters, slashes included; `?` is one
 * UTF-8 character; `[a-z]` and `[!a-z]` are sets; a backslash makes the next character plain. A `[`
 * that is never closed is plain too. Case matters, and the locale does not. */
bool cli_glob_matches(const char *pattern, const char *text);

#endif
