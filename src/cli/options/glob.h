#ifndef SWIVEL_CLI_OPTIONS_GLOB_H
#define SWIVEL_CLI_OPTIONS_GLOB_H

#include <stdbool.h>

/* Whether the whole of text matches. `*` is any run of characters, slashes included; `?` is one
 * UTF-8 character; `[a-z]` and `[!a-z]` are sets; a backslash makes the next character plain. A `[`
 * that is never closed is plain too. Case matters, and the locale does not. A name
 * pasted as it is, such as Bone[1], matches itself.
 *
 * fnmatch would not do: Windows lacks it, and its `?` is a byte in the C locale. */
bool cli_glob_matches(const char *pattern, const char *text);

#endif
