#include "cli/commands/rotation/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output/report.h"
#include "support/text/span.h"

#define SPACES " \t\r\n\f\v"
#define QUOTES "\"'`"
#define SEPARATORS SPACES QUOTES ",;|()[]{}<>"

/* What web pages and word processors put in place of '-' and ' '. Each list ends with NULL. */
static const char *const minus_signs[] = {u8"\u2212", u8"\u2013", NULL};
static const char *const odd_spaces[] = {u8"\u00a0", u8"\u2009", u8"\u200b", u8"\u202f",
                                         u8"\u3000", u8"\ufeff", NULL};
static const char *const degree_words[] = {u8"\u00b0", "degrees", "deg", NULL};
static const char *const radian_words[] = {"radians", "rad", NULL};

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

static bool is_among(const char *text, size_t length, const char *const *names)
{
    while (*names && !swvi_text_is_in_any_case((swvi_text){text, length}, *names))
        names++;
    return *names != NULL;
}

/* Only known names, since passing over "sqrt" would change the value. */
static bool skip_type_name(const char **text)
{
    static const char *const spaces[] = {"mathutils.", "numpy.", "np.", "THREE.", NULL};
    static const char *const names[] = {
        "3x3",    "3x4",  "4x4",    "array",  "euler",   "float32",    "float64",
        "mat3",   "mat4", "matrix", "new",    "quat",    "quaternion", "quaternion.euler",
        "tensor", "vec3", "vec4",   "vector", "vector3", "vector4",    NULL};
    const char *at = *text;
    (void)skip_any(&at, spaces);
    const size_t length = word_length(at);
    if (!is_among(at, length, names) && strncmp(at, "dtype=", strlen("dtype=")) != 0)
        return false;
    *text = at + length;
    return true;
}

/* 'XYZ' */
static bool read_order(cli_numbers *out, const char **text)
{
    if (word_length(*text) != 3 || strspn(*text, "XYZ") != 3)
        return false;
    memcpy(out->order, *text, 3);
    *text += 3;
    return true;
}

static bool read_unit(cli_numbers *out, const char **text)
{
    const cli_angle_unit unit = skip_any(text, degree_words)   ? CLI_DEGREES
                                : skip_any(text, radian_words) ? CLI_RADIANS
                                                               : CLI_NO_UNIT;
    out->has_unit[unit] = true;
    return unit != CLI_NO_UNIT;
}

/* "90 deg". A bracket after it would make it a function. */
static bool read_lone_unit(cli_numbers *out, const char **text)
{
    const size_t length = word_length(*text);
    return out->count > 0 && (*text)[length] != '(' &&
           (is_among(*text, length, degree_words) || is_among(*text, length, radian_words)) &&
           read_unit(out, text);
}

/* x:, X=, "x": or Pitch=; or the key of a whole value, which says nothing more. */
static bool read_label(cli_numbers *out, const char **text)
{
    static const char *const keys[] = {
        "m_LocalRotation", "m_LocalEulerAnglesHint", "matrix", "order",
        "rotation",        "RelativeRotation",       NULL};
    static const char *const axes[][2][3] = {
        {{"x"}, {"roll", "r"}}, {{"y"}, {"pitch", "p"}}, {{"z"}, {"yaw", "y"}}, {{"w"}, {NULL}}};
    const size_t length = strcspn(*text, SEPARATORS ":=");
    const char *at = *text + length + strspn(*text + length, QUOTES SPACES);
    size_t axis = 0;
    while (axis < 4 && !is_among(*text, length, axes[axis][out->dialect->is_rotator]))
        axis++;
    if ((*at != ':' && *at != '=') || (axis == 4 && !is_among(*text, length, keys)))
        return false;
    if (axis < 4 && out->count < CLI_MAX_NUMBERS)
        out->labels[out->count] = "xyzw"[axis];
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
    (void)read_unit(out, &rest);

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
    *out = (cli_numbers){.dialect = cli_find_dialect(words, word_count)};
    for (size_t i = 0; i < word_count; i++) {
        const char *text = words[i];
        while (*text)
            if (!skip_separator(&text) && !read_label(out, &text) && !skip_type_name(&text) &&
                !read_order(out, &text) && !read_lone_unit(out, &text) && !read_number(out, &text))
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
