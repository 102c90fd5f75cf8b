/* Matching the names that users type, whatever the locale. */
#ifndef SWIVEL_MATH_NAMES_H
#define SWIVEL_MATH_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* Lower case, with '-' for each of the usual separators. */
static inline int name_fold(char c)
{
    if (c == '_' || c == ' ')
        return '-';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* What follows `prefix` (in folded form) at the start of `text`, or NULL if it is not there. */
static inline const char *name_after(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        if (name_fold(*text) != *prefix)
            return NULL;
    }
    return text;
}

static inline bool name_is(const char *text, const char *name)
{
    const char *rest = name_after(text, name);
    return rest && !*rest;
}

#endif
