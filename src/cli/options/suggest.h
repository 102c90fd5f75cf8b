/* "Did you mean ...?" Start from {.typed = word}, offer each candidate, then read `best`. */
#ifndef SWIVEL_CLI_OPTIONS_SUGGEST_H
#define SWIVEL_CLI_OPTIONS_SUGGEST_H

#include <stddef.h>

typedef struct cli_suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} cli_suggestion;

void cli_suggest(cli_suggestion *suggestion, const char *candidate);

#endif
