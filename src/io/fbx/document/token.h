/* The tokens of the text syntax. Inline, because a load spends most of its time here. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_TOKEN_H
#define SWIVEL_IO_FBX_DOCUMENT_TOKEN_H

#include <stdbool.h>
#include <string.h>

#include "support/text/span.h"

typedef enum fbx_token_type {
    FBX_TOKEN_WORD, /* a name, a number, a bare letter or an array's "*count" */
    FBX_TOKEN_BLANK,
    FBX_TOKEN_COMMENT,
    FBX_TOKEN_STRING,
    FBX_TOKEN_COMMA,
    FBX_TOKEN_COLON,
    FBX_TOKEN_OPEN,
    FBX_TOKEN_CLOSE,
    FBX_TOKEN_CONTROL,
    FBX_TOKEN_UNCLOSED_STRING,
    FBX_TOKEN_END
} fbx_token_type;

typedef struct fbx_token {
    fbx_token_type type;
    swvi_text text; /* a string's, without its quotes */
} fbx_token;

/* The type of token that a byte starts. */
static inline fbx_token_type fbx_token_type_of(char c)
{
    enum { X = FBX_TOKEN_CONTROL, B = FBX_TOKEN_BLANK };
    // clang-format off
    static const unsigned char types[256] = {
        X, X, X, X, X, X, X, X, X, B, B, B, B, B, X, X,
        X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X,
        [' '] = B, [';'] = FBX_TOKEN_COMMENT, ['"'] = FBX_TOKEN_STRING, [','] = FBX_TOKEN_COMMA,
        [':'] = FBX_TOKEN_COLON, ['{'] = FBX_TOKEN_OPEN, ['}'] = FBX_TOKEN_CLOSE,
        /* A no-break space, in UTF-8 or Latin-1, as in text that was copied from a web page. */
        [0xC2] = B, [0xA0] = B};
    // clang-format on
    return (fbx_token_type)types[(unsigned char)c];
}

/* Skips white space and comments. */
static inline const char *fbx_skip_blanks(const char *at, const char *end)
{
    while (at < end) {
        const fbx_token_type type = fbx_token_type_of(*at);
        if (type == FBX_TOKEN_BLANK)
            at++;
        else if (type == FBX_TOKEN_COMMENT)
            while (at < end && *at != '\n' && *at != '\r')
                at++;
        else
            break;
    }
    return at;
}

/* NULL if there is none. Most strings are a property's flags, too short to be worth a call. */
static inline const char *fbx_find_quote(const char *at, const char *end)
{
    if (end - at >= 2 && (at[0] == '"' || at[1] == '"'))
        return at + (at[0] != '"');
    return memchr(at, '"', (size_t)(end - at));
}

/* Reads the token after any blanks, and moves *cursor past it. */
static inline fbx_token fbx_next_token(const char **cursor, const char *end)
{
    const char *start = fbx_skip_blanks(*cursor, end);
    *cursor = end;
    if (start == end)
        return (fbx_token){FBX_TOKEN_END, {end, 0}};

    const fbx_token_type type = fbx_token_type_of(*start);
    const char *at = start + 1;
    if (type == FBX_TOKEN_STRING) {
        const char *quote = fbx_find_quote(at, end);
        if (!quote)
            return (fbx_token){FBX_TOKEN_UNCLOSED_STRING, {start, 1}};
        *cursor = quote + 1;
        return (fbx_token){type, swvi_text_between(at, quote)};
    }
    if (type == FBX_TOKEN_WORD)
        while (at < end && fbx_token_type_of(*at) == FBX_TOKEN_WORD)
            at++;
    *cursor = at;
    return (fbx_token){type, swvi_text_between(start, at)};
}

#endif
