/* A record's values, one at a time and the same for both syntaxes. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_VALUE_H
#define SWIVEL_IO_FBX_DOCUMENT_VALUE_H

#include <stdbool.h>
#include <stdint.h>

#include "io/fbx/document/record.h"

typedef enum fbx_value_type {
    FBX_NO_VALUE, /* the list has ended */
    FBX_INTEGER,  /* also a bare letter, as its character code */
    FBX_REAL,
    FBX_STRING,
    FBX_ARRAY, /* see array.h */
    FBX_WORD   /* text that is none of the above */
} fbx_value_type;

typedef struct fbx_value {
    fbx_value_type type;
    int64_t integer; /* also the stated count of an array in the text syntax */
    double real;     /* set for integers too */
    /* A string as stored; in the text syntax, any value's spelling. Never NULL, as a name is read
     * from whatever value stands in its place. */
    swvi_text text;
} fbx_value;

typedef struct fbx_cursor {
    const char *at, *end; /* a text list may stop before end, at a name or a brace */
    fbx_syntax syntax;
} fbx_cursor;

static inline fbx_value fbx_no_value(void)
{
    return (fbx_value){.type = FBX_NO_VALUE, .text = {"", 0}};
}

static inline fbx_value fbx_integer_value(int64_t integer)
{
    return (fbx_value){
        .type = FBX_INTEGER, .integer = integer, .real = (double)integer, .text = {"", 0}};
}

static inline fbx_value fbx_real_value(double real)
{
    return (fbx_value){.type = FBX_REAL, .real = real, .text = {"", 0}};
}

static inline bool fbx_is_number(const fbx_value *value)
{
    return value->type == FBX_INTEGER || value->type == FBX_REAL;
}

/* A NULL record has no values. */
fbx_cursor swvi_fbx_values(const fbx_file *file, const fbx_record *record);

fbx_value swvi_fbx_next_value(fbx_cursor *cursor);
fbx_value swvi_fbx_first_value(const fbx_file *file, const fbx_record *record);

/* How many values remain. Converts no text. */
size_t swvi_fbx_count_values(fbx_cursor cursor);

/* True for an integer, and for a real that is one. */
bool swvi_fbx_to_integer(int64_t *out, const fbx_value *value);

/* A terminated copy of a stored string, with the text syntax's entities decoded. NULL if out of
 * memory. */
char *swvi_fbx_copy_string(swvi_arena *arena, const fbx_file *file, swvi_text stored);

#endif
