/* A span of bytes that belongs to someone else and has no terminator. */
#ifndef SWIVEL_SUPPORT_TEXT_SPAN_H
#define SWIVEL_SUPPORT_TEXT_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct swvi_text {
    const char *data;
    size_t size;
} swvi_text;

/* The two arguments of "%.*s", cut so that a long name cannot crowd the cause out of a message. */
#define SWVI_SHOW(text) swvi_text_shown_size(text), (text).data
#define SWVI_SHOW_STRING(string) swvi_string_shown_size(string), (string)

enum { SWVI_LONGEST_SHOWN = 64 };

/* The cut falls between characters of UTF-8, whose later bytes are 10xxxxxx. */
static inline int swvi_text_shown_size(swvi_text text)
{
    enum { MOST_LATER_BYTES = 3 };
    if (text.size <= SWVI_LONGEST_SHOWN)
        return (int)text.size;
    int size = SWVI_LONGEST_SHOWN;
    while (size > SWVI_LONGEST_SHOWN - MOST_LATER_BYTES && (text.data[size] & 0xC0) == 0x80)
        size--;
    return size;
}

static inline int swvi_string_shown_size(const char *string)
{
    size_t size = 0;
    while (size <= SWVI_LONGEST_SHOWN && string[size] != '\0')
        size++;
    return swvi_text_shown_size((swvi_text){string, size});
}

static inline swvi_text swvi_text_of(const char *string)
{
    return (swvi_text){string, strlen(string)};
}

static inline swvi_text swvi_text_between(const char *begin, const char *end)
{
    return (swvi_text){begin, (size_t)(end - begin)};
}

static inline bool swvi_text_equal(swvi_text a, swvi_text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool swvi_text_is(swvi_text text, const char *string)
{
    return swvi_text_equal(text, swvi_text_of(string));
}

static inline bool swvi_text_starts_with(swvi_text text, const char *prefix)
{
    const size_t size = strlen(prefix);
    return text.size >= size &&
           swvi_text_equal((swvi_text){text.data, size}, (swvi_text){prefix, size});
}

/* ASCII only, whatever the locale. */
static inline bool swvi_text_equal_in_any_case(swvi_text a, swvi_text b)
{
    for (size_t i = 0; a.size == b.size && i < a.size; i++) {
        const int lower = a.data[i] | ' ';
        if (a.data[i] != b.data[i] && (lower != (b.data[i] | ' ') || lower < 'a' || lower > 'z'))
            return false;
    }
    return a.size == b.size;
}

static inline bool swvi_text_is_in_any_case(swvi_text text, const char *other)
{
    return swvi_text_equal_in_any_case(text, swvi_text_of(other));
}

#endif
