#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/targets/mutation.h"

typedef enum part_kind { NUMBER, STRING, ITEM } part_kind;

static bool is_digit(uint8_t c)
{
    return c >= '0' && c <= '9';
}

static bool is_in_number(uint8_t c)
{
    return is_digit(c) || (c != 0 && strchr("+-.eE", c));
}

static size_t number_end(span text, size_t at)
{
    while (at < text.size && is_in_number(text.data[at]))
        at++;
    return at;
}

static size_t string_end(span text, size_t at)
{
    const uint8_t *quote = memchr(text.data + at + 1, '"', text.size - at - 1);
    return quote ? (size_t)(quote - text.data) + 1 : text.size;
}

/* An item runs from its separator to the next one or to the end of its list, brackets and all. */
static size_t item_end(span text, size_t at)
{
    const uint8_t separator = text.data[at++];
    size_t depth = 0;
    while (at < text.size) {
        const uint8_t c = text.data[at];
        const bool closes = c == '}' || c == ']';
        if (depth == 0 && (closes || c == separator))
            break;
        depth = depth + (c == '{' || c == '[') - closes;
        at = c == '"' ? string_end(text, at) : at + 1;
    }
    return at;
}

/* One such part, each as likely as any other; or an empty one if there is none. */
static span pick(span text, part_kind kind, char separator, rng *random)
{
    span picked = {text.data, 0};
    size_t seen = 0;
    for (size_t at = 0, end = 0; at < text.size; at = end) {
        const uint8_t c = text.data[at];
        const bool is_number = is_digit(c) || c == '-';
        end = is_number ? number_end(text, at) : c == '"' ? string_end(text, at) : at + 1;
        const bool suits = kind == NUMBER ? is_number : c == (kind == STRING ? '"' : separator);
        if (suits && rng_below(random, ++seen) == 0)
            picked = (span){text.data + at, (kind == ITEM ? item_end(text, at) : end) - at};
    }
    return picked;
}

static void replace(buffer *text, span part, span with)
{
    (void)splice(text, (size_t)(part.data - text->data), part.size, with);
}

static void change_number(buffer *text, span part, rng *random)
{
    char digits[32] = {0};
    memcpy(digits, part.data, part.size < sizeof digits ? part.size : sizeof digits - 1);
    const double number = mutate_number(random, strtod(digits, NULL));
    const int size =
        snprintf(digits, sizeof digits,
                 fabs(number) < 1e20 && number == trunc(number) ? "%.0f" : "%.17g", number);
    replace(text, part, (span){(const uint8_t *)digits, (size_t)size});
}

/* Leaves the first and last byte, which are a string's quotes. */
static void change_bytes(buffer *text, span part)
{
    uint8_t bytes[1024];
    if (part.size < 3 || part.size > sizeof bytes / 2)
        return;
    const span inner = {part.data + 1, part.size - 2};
    memcpy(bytes, inner.data, inner.size);
    replace(text, inner, (span){bytes, LLVMFuzzerMutate(bytes, inner.size, sizeof bytes)});
}

void mutate_text(buffer *text, span donor, char separator, rng *random)
{
    static const part_kind kinds[] = {NUMBER, NUMBER, NUMBER, NUMBER, STRING, ITEM, ITEM};
    const part_kind kind = kinds[rng_below(random, sizeof kinds / sizeof *kinds)];
    const span part = pick((span){text->data, text->size}, kind, separator, random);
    const size_t choice = rng_below(random, 8);
    if (choice < 2)
        replace(text, kind == ITEM ? (span){part.data, 0} : part,
                pick(donor, kind, separator, random));
    else if (kind == NUMBER)
        change_number(text, part, random);
    else if (kind == STRING && choice < 5)
        replace(text, part, pick(donor, kind, separator, random));
    else if (kind == STRING || choice == 2)
        change_bytes(text, part);
    else if (choice < 5)
        replace(text, (span){part.data, 0}, part);
    else
        replace(text, part, (span){part.data, 0});
}
