#include "io/fbx/document/value.h"

#include <math.h>

#include "io/fbx/document/binary.h"
#include "io/fbx/document/token.h"
#include "support/encoding.h"
#include "support/text/parse.h"

static bool is_letter(char c)
{
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

/* The numbers stay in locals: a struct that is filled by parts and then copied stalls the CPU. */
static fbx_value convert_word(swvi_text word)
{
    int64_t integer = 0;
    double real = 0;
    fbx_value_type type = FBX_WORD;
    if (swvi_parse_integer(&integer, word)) {
        type = FBX_INTEGER;
        real = (double)integer;
        /* As a real, "-0" keeps its sign and a number from 2^63 up does not wrap. */
        if ((word.data[0] == '-') != (integer < 0))
            (void)swvi_parse_real(&real, word);
    } else if (swvi_parse_real(&real, word)) {
        type = FBX_REAL;
    } else if (word.size == 1 && is_letter(word.data[0])) {
        type = FBX_INTEGER;
        integer = (unsigned char)word.data[0];
        real = (double)integer;
    } else if (word.data[0] == '*' && word.size > 1) {
        type = FBX_ARRAY;
        (void)swvi_parse_integer(&integer, (swvi_text){word.data + 1, word.size - 1});
    }
    return (fbx_value){type, integer, real, word};
}

fbx_cursor swvi_fbx_values(const fbx_file *file, const fbx_record *record)
{
    if (!record)
        return (fbx_cursor){file->end, file->end, file->syntax};
    if (file->syntax != FBX_TEXT) {
        const swvi_text values = swvi_fbx_binary_values(file, record);
        return (fbx_cursor){values.data, values.data + values.size, file->syntax};
    }
    const char *name_end = record->name.data + record->name.size;
    const char *colon = fbx_skip_blanks(name_end + (*name_end == '"'), file->end);
    return (fbx_cursor){colon + 1, file->end, FBX_TEXT};
}

/* A word, a string, or FBX_TOKEN_END once a brace or the next record's name is reached. */
static inline fbx_token next_value_token(fbx_cursor *cursor)
{
    const char *at = cursor->at;
    const char *end = cursor->end;
    fbx_token token;
    do
        token = fbx_next_token(&at, end);
    while (token.type == FBX_TOKEN_COMMA);

    if (token.type == FBX_TOKEN_WORD || token.type == FBX_TOKEN_STRING) {
        at = fbx_skip_blanks(at, end);
        if (at == end || *at != ':') {
            cursor->at = at < end && *at == ',' ? at + 1 : end;
            return token;
        }
    }
    cursor->at = end;
    return (fbx_token){FBX_TOKEN_END, {end, 0}};
}

fbx_value swvi_fbx_next_value(fbx_cursor *cursor)
{
    if (cursor->at >= cursor->end)
        return fbx_no_value();
    if (cursor->syntax != FBX_TEXT) {
        fbx_value value;
        cursor->at = swvi_fbx_binary_value(&value, cursor->at, cursor->syntax);
        return value;
    }
    const fbx_token token = next_value_token(cursor);
    if (token.type == FBX_TOKEN_WORD)
        return convert_word(token.text);
    if (token.type == FBX_TOKEN_STRING)
        return (fbx_value){.type = FBX_STRING, .text = token.text};
    return fbx_no_value();
}

fbx_value swvi_fbx_first_value(const fbx_file *file, const fbx_record *record)
{
    fbx_cursor cursor = swvi_fbx_values(file, record);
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
    const char first = text.data[0];
    for (size_t i = 0; first == '&' && i < sizeof entities / sizeof *entities; i++) {
        if (swvi_text_starts_with(text, entities[i].spelling)) {
            *out = entities[i].character;
            return strlen(entities[i].spelling);
        }
    }
    *out = first;
    return 1;
}

char *swvi_fbx_copy_string(swvi_arena *arena, const fbx_file *file, swvi_text stored)
{
    if (swvi_decode_unless_utf8(&stored, file->build->names, &file->build->scratch) != SWV_OK)
        return NULL;
    char *copy = swvi_copy_name(arena, stored);
    if (!copy || file->syntax != FBX_TEXT)
        return copy;
    stored = swvi_text_of(copy);
    size_t length = 0;
    for (size_t at = 0; at < stored.size; length++)
        at += decode_character(&copy[length], (swvi_text){stored.data + at, stored.size - at});
    copy[length] = '\0';
    return copy;
}
