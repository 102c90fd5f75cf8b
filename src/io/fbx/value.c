#include "io/fbx/value.h"

#include <math.h>

#include "io/fbx/binary.h"
#include "io/fbx/token.h"
#include "io/number.h"

static bool is_letter(char c)
{
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

static fbx_value convert_word(swvi_text word)
{
    fbx_value value = {.type = FBX_WORD};
    if (swvi_parse_integer(&value.integer, word)) {
        value = fbx_integer_value(value.integer);
        /* As a real, "-0" keeps its sign and a number from 2^63 up does not wrap. */
        if ((word.data[0] == '-') != (value.integer < 0))
            (void)swvi_parse_real(&value.real, word);
    } else if (swvi_parse_real(&value.real, word)) {
        value.type = FBX_REAL;
    } else if (word.size == 1 && is_letter(word.data[0])) {
        value = fbx_integer_value(word.data[0]);
    } else if (word.data[0] == '*' && word.size > 1) {
        value.type = FBX_ARRAY;
        (void)swvi_parse_integer(&value.integer, (swvi_text){word.data + 1, word.size - 1});
    }
    value.text = word;
    return value;
}

static fbx_token next_value_token(fbx_cursor *cursor)
{
    fbx_token token;
    do
        token = fbx_next_token(&cursor->at, cursor->end);
    while (token.type == FBX_TOKEN_COMMA);
    return token;
}

fbx_value swvi_fbx_next_value(fbx_cursor *cursor)
{
    fbx_value value = {.type = FBX_NO_VALUE};
    if (cursor->syntax != FBX_TEXT) {
        if (cursor->at < cursor->end)
            cursor->at = swvi_fbx_binary_value(&value, cursor->at, cursor->syntax);
        return value;
    }
    const fbx_token token = next_value_token(cursor);
    if (token.type == FBX_TOKEN_STRING)
        return (fbx_value){.type = FBX_STRING, .text = token.text};
    return token.type == FBX_TOKEN_WORD ? convert_word(token.text) : value;
}

fbx_value swvi_fbx_first_value(const fbx_file *file, const fbx_record *record)
{
    fbx_cursor cursor = fbx_values(file, record);
    return swvi_fbx_next_value(&cursor);
}

size_t swvi_fbx_count_values(fbx_cursor cursor)
{
    size_t count = 0;
    if (cursor.syntax == FBX_TEXT)
        while (next_value_token(&cursor).type != FBX_TOKEN_END)
            count++;
    else
        while (swvi_fbx_next_value(&cursor).type != FBX_NO_VALUE)
            count++;
    return count;
}

bool swvi_fbx_to_integer(int64_t *out, const fbx_value *value)
{
    if (value->type == FBX_INTEGER)
        *out = value->integer;
    else if (value->type == FBX_REAL && fabs(value->real) < 0x1p63 &&
             value->real == trunc(value->real))
        *out = (int64_t)value->real;
    else
        return false;
    return true;
}

/* Reads one character of a text that is not empty, and returns its stored length. */
static size_t decode_character(char *out, swvi_text text)
{
    static const struct {
        const char *spelling;
        char character;
    } entities[] = {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    *out = text.data[0];
    for (size_t i = 0; *out == '&' && i < sizeof entities / sizeof *entities; i++) {
        if (swvi_text_starts_with(text, entities[i].spelling)) {
            *out = entities[i].character;
            return strlen(entities[i].spelling);
        }
    }
    return 1;
}

char *swvi_fbx_copy_string(swvi_arena *arena, const fbx_file *file, swvi_text stored)
{
    char *copy = swvi_arena_copy_text(arena, stored);
    if (!copy || file->syntax != FBX_TEXT)
        return copy;
    size_t length = 0;
    for (size_t at = 0; at < stored.size; length++)
        at += decode_character(&copy[length], (swvi_text){stored.data + at, stored.size - at});
    copy[length] = '\0';
    return copy;
}
