#include "cli/options/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_WORD = 63 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, each counting 1. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][MAX_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(row[j - 1], above[j]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void cli_suggest(cli_suggestion *suggestion, const char *candidate)
{
    const char *typed = suggestion->typed + strspn(suggestion->typed, "-");
    const char *word = candidate + strspn(candidate, "-");
    const size_t typed_length = strlen(typed), word_length = strlen(word);
    if (typed_length == 0 || typed_length > MAX_WORD || word_length > MAX_WORD)
        return;

    const size_t distance = edit_distance(typed, typed_length, word, word_length);
    /* A single letter is one edit from too many words: "-o" does not mean "--to". */
    const bool is_close = (typed_length > 1 && distance <= (word_length + 1) / 3) ||
                          strncmp(typed, word, typed_length) == 0;
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
