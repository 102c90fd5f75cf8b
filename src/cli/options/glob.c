#include "cli/options/glob.h"

#include <string.h>

#include "support/text/utf8.h"

static uint32_t next_plain(const char **pattern)
{
    if ((*pattern)[0] == '\\' && (*pattern)[1] != '\0')
        (*pattern)++;
    return swvi_utf8_next(pattern);
}

/* `set` points past the '['. Returns what follows the set, or NULL if it is never closed. */
static const char *match_set(bool *matches, const char *set, uint32_t code)
{
    const bool negated = *set == '!' || *set == '^';
    bool found = false;
    set += negated;
    do { /* a leading ']' is a member */
        if (*set == '\0')
            return NULL;
        const uint32_t first = next_plain(&set);
        uint32_t last = first;
        if (set[0] == '-' && set[1] != ']' && set[1] != '\0') {
            set++;
            last = next_plain(&set);
        }
        found = found || (code >= first && code <= last);
    } while (*set != ']');
    *matches = found != negated;
    return set + 1;
}

/* Matches one character, and moves *pattern past the item that stands for it. */
static bool match_one(const char **pattern, uint32_t code)
{
    bool matches = true;
    const char *rest = NULL;
    if (**pattern == '?')
        rest = *pattern + 1;
    else if (**pattern == '[')
        rest = match_set(&matches, *pattern + 1, code);
    if (!rest)
        return **pattern != '\0' && next_plain(pattern) == code;
    *pattern = rest;
    return matches;
}

bool cli_glob_matches(const char *pattern, const char *text)
{
    if (strcmp(pattern, text) == 0)
        return true;
    /* Only the last star ever needs to take more, so the time is at most pattern x text. */
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (!match_one(&pattern, swvi_utf8_next(&text))) {
            if (!after_star)
                return false;
            swvi_utf8_next(&star_end);
            pattern = after_star;
            text = star_end;
        }
    }
    while (*pattern == '*')
        pattern++;
    return *pattern == '\0';
}
