#include "cli/commands/rotation/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/output/report.h"

#define SPACES " \t\r\n\f\v"
#define QUOTES "\"'`"
#define SEPARATORS SPACES QUOTES ",;|()[]{}<>"

/* What web pages and word processors put in place of '-' and ' '. Each list ends with NULL. */
static const char *const minus_signs[] = {u8"\u2212", u8"\u2013", NULL};
static const char *const odd_spaces[] = {u8"\u00a0", u8"\u2009", u8"\u200b", u8"\u202f",
                                         u8"\u3000", u8"\ufeff", NULL};
static const char degree_sign[] = u8"\u00b0";

static bool skip(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool skip_any(const char **text, const char *const *prefixes)
{
    while (*prefixes && !skip(text, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

static bool skip_separator(const char **text)
{
    const size_t length = strspn(*text, SEPARATORS);
    *text += length;
    return length > 0 || skip_any(text, odd_spaces);
}

static size_t word_length(const char *text)
{
    const char *at = text;
    size_t length = 0;
    while (*at && !skip_separator(&at))
        at = text + ++length;
    return length;
}

/* Only known names, since passing over "radians" or "sqrt" would change the value. */
static bool skip_type_name(const char **text)
{
    static const char *const names[] = {
        "array", "euler",      "mat3",   "mat4", "matrix", "np.array", "np.float32", "np.float64",
        "quat",  "quaternion", "tensor", "vec3", "vec4",   "vector",   "vector3",    "vector4"};
    const size_t length = word_length(*text);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strlen(names[i]) == length && strncasecmp(*text, names[i], length) == 0) {
            *text += length;
            return true;
        }
    }
    return false;
}

/* x:, X= or "x": */
static bool read_label(cli_numbers *out, const char **text)
{
    const char *at = *text;
    const char letter = (char)tolower((unsigned char)*at);
    if (letter == '\0' || !strchr("xyzw", letter))
        return false;
    at += 1 + strspn(at + 1, QUOTES SPACES);
    if (*at != ':' && *at != '=')
        return false;
    if (out->count < CLI_MAX_NUMBERS)
        out->labels[out->count] = letter;
    *text = at + 1;
    return true;
}

/* The command never leaves the C locale, so strtod reads a decimal point. */
static bool read_number(cli_numbers *out, const char **text)
{
    const size_t length = word_length(*text);
    const char *start = *text;
    const double sign = skip_any(&start, minus_signs) ? -1 : 1;
    const bool signed_twice = sign < 0 && (*start == '-' || *start == '+');
    char *end;
    const double value = sign * strtod(start, &end);
    const char *rest = end + (*end == 'f' || *end == 'F');
    out->has_degree_sign |= skip(&rest, degree_sign);

    const bool is_number = end != start && !signed_twice && rest == *text + length;
    if (!is_number || !isfinite(value)) {
        cli_fail("\"%.*s\" is not a %snumber", (int)length, *text, is_number ? "finite " : "");
        return false;
    }
    if (out->count < CLI_MAX_NUMBERS)
        out->values[out->count] = value;
    out->count++;
    out->has_comma_between_digits |= rest[0] == ',' && isdigit((unsigned char)rest[1]);
    *text = rest;
    return true;
}

bool cli_read_numbers(cli_numbers *out, char *const *words, size_t word_count)
{
    *out = (cli_numbers){0};
    for (size_t i = 0; i < word_count; i++) {
        const char *text = words[i];
        out->looks_like_blender |= strstr(text, "Quaternion((") != NULL;
        while (*text)
            if (!skip_separator(&text) && !skip_type_name(&text) && !read_label(out, &text) &&
                !read_number(out, &text))
                return false;
    }
    return true;
}

bool cli_order_numbers(cli_numbers *numbers, const char *letters)
{
    const cli_numbers given = *numbers;
    static const char no_labels[sizeof given.labels];
    if (memcmp(given.labels, no_labels, sizeof no_labels) == 0)
        return true;
    if (letters[0] == '\0') {
        cli_fail("this notation takes its numbers without labels");
        return false;
    }
    for (size_t i = 0; letters[i]; i++) {
        const char *label = memchr(given.labels, letters[i], strlen(letters));
        if (!label) {
            cli_fail("no number is labelled %c; label all of them or none", letters[i]);
            return false;
        }
        numbers->values[i] = given.values[label - given.labels];
    }
    return true;
}
