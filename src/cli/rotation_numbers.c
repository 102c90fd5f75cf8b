#include "cli/rotation_numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/report.h"

#define SPACES " \t\r\n"
#define SEPARATORS SPACES ",;|()[]{}<>"

static const char minus_sign[] = "\xe2\x88\x92";
static const char degree_sign[] = "\xc2\xb0";

static bool skip(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

/* Only known names, since passing over "radians" or "sqrt" would change the value. */
static bool skip_type_name(const char **text)
{
    static const char *const names[] = {"array",  "euler",  "mat3",       "mat4",
                                        "matrix", "quat",   "quaternion", "vec3",
                                        "vec4",   "vector", "vector3",    "vector4"};
    const size_t length = strcspn(*text, SEPARATORS);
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
    const char *at = *text + strspn(*text, "\"'");
    const char letter = (char)tolower((unsigned char)*at);
    if (letter == '\0' || !strchr("xyzw", letter))
        return false;
    at += 1 + strspn(at + 1, "\"'" SPACES);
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
    const size_t length = strcspn(*text, SEPARATORS);
    const char *start = *text;
    const double sign = skip(&start, minus_sign) ? -1 : 1;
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
    *text = rest;
    return true;
}

bool cli_read_numbers(cli_numbers *out, char *const *words, size_t word_count)
{
    *out = (cli_numbers){0};
    for (size_t i = 0; i < word_count; i++) {
        const char *text = words[i];
        out->looks_like_blender |= strstr(text, "Quaternion((") != NULL;
        while (*(text += strspn(text, SEPARATORS)))
            if (!skip_type_name(&text) && !read_label(out, &text) && !read_number(out, &text))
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
