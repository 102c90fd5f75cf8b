#include "io/gltf/document/json_repair.h"

#include "support/encoding.h"
#include "support/text/escape.h"
#include "support/text/parse.h"
#include "support/text/utf8.h"

typedef enum fault { STRAY_BYTE, RAW_CONTROL, BAD_ESCAPE, ODD_SPACE, FAULT_COUNT } fault;

static const char *const warnings[FAULT_COUNT] = {
    [STRAY_BYTE] = "a string is not UTF-8; such bytes are read as Windows-1252",
    [RAW_CONTROL] = "a string holds a line break or other control with no escape; it is kept",
    [BAD_ESCAPE] = "a string holds \\u0000 or half a surrogate pair; it is read as U+FFFD",
    [ODD_SPACE] = "a no-break space is read as a space"};

enum { ESCAPE_SIZE = sizeof "\\u0000" - 1, NOT_AN_ESCAPE = -1 };

typedef struct mender {
    swvi_text rest;
    char *out; /* NULL while measuring */
    size_t size;
    const char *first[FAULT_COUNT];
    bool found;
} mender;

static void exchange(mender *m, size_t taken, const char *bytes, size_t size)
{
    if (m->out)
        memcpy(m->out + m->size, bytes, size);
    m->size += size;
    m->rest = (swvi_text){m->rest.data + taken, m->rest.size - taken};
}

static void keep(mender *m, size_t size)
{
    size = size < m->rest.size ? size : m->rest.size;
    exchange(m, size, m->rest.data, size);
}

static void note(mender *m, fault kind)
{
    m->found = true;
    if (!m->first[kind])
        m->first[kind] = m->rest.data;
}

static void replace(mender *m, fault kind, size_t taken, uint32_t code)
{
    char escape[SWVI_ESCAPE_SIZE];
    note(m, kind);
    exchange(m, taken, escape, swvi_escape_utf16_unit(escape, code));
}

/* The value of a \uXXXX at that offset. */
static int32_t escaped_unit(swvi_text text, size_t at)
{
    if (text.size < at + ESCAPE_SIZE || memcmp(text.data + at, "\\u", 2) != 0)
        return NOT_AN_ESCAPE;
    int32_t unit = 0;
    for (size_t i = 2; i < ESCAPE_SIZE; i++) {
        const int digit = swvi_hex_digit(text.data[at + i]);
        if (digit < 0)
            return NOT_AN_ESCAPE;
        unit = unit * 16 + digit;
    }
    return unit;
}

static void mend_escape(mender *m)
{
    const int32_t unit = escaped_unit(m->rest, 0);
    if (unit == NOT_AN_ESCAPE)
        keep(m, 2);
    else if (swvi_is_surrogate_pair((uint32_t)unit, (uint32_t)escaped_unit(m->rest, ESCAPE_SIZE)))
        keep(m, (size_t)2 * ESCAPE_SIZE);
    else if (unit == 0 || swvi_is_surrogate((uint32_t)unit))
        replace(m, BAD_ESCAPE, ESCAPE_SIZE, SWVI_REPLACEMENT_CHARACTER);
    else
        keep(m, ESCAPE_SIZE);
}

/* A raw NUL stays, as the mark of a damaged file. */
static void mend_character(mender *m)
{
    char bytes[5] = {0};
    memcpy(bytes, m->rest.data, m->rest.size < 4 ? m->rest.size : 4);
    const char *next = bytes;
    const uint32_t code = swvi_utf8_next(&next);
    if (code >= SWVI_UTF8_STRAY)
        replace(m, STRAY_BYTE, 1, swvi_from_windows_1252((unsigned char)bytes[0]));
    else if (code > 0 && code < ' ')
        replace(m, RAW_CONTROL, 1, code);
    else
        keep(m, (size_t)(next - bytes));
}

static void mend(mender *m)
{
    static const char no_break_space[] = "\xC2\xA0";
    bool in_string = false;
    while (m->rest.size > 0) {
        const char c = m->rest.data[0];
        if (c == '"') {
            in_string = !in_string;
            keep(m, 1);
        } else if (in_string) {
            (c == '\\' ? mend_escape : mend_character)(m);
        } else if (swvi_text_starts_with(m->rest, no_break_space)) {
            note(m, ODD_SPACE);
            exchange(m, sizeof no_break_space - 1, " ", 1);
        } else {
            keep(m, 1);
        }
    }
}

swv_status swvi_gltf_repair_json(swvi_text *out, swvi_build *build, swvi_text json)
{
    mender measured = {.rest = json};
    mend(&measured);
    *out = (swvi_text){0};
    if (!measured.found)
        return SWV_OK;
    mender m = {.rest = json, .out = SWVI_ARENA_NEW(&build->scratch, char, measured.size)};
    if (!m.out)
        return SWV_ERR_MEMORY;
    mend(&m);
    for (size_t kind = 0; kind < FAULT_COUNT; kind++)
        if (m.first[kind])
            SWVI_TRY(swvi_warn(&build->report, m.first[kind], "%s", warnings[kind]));
    *out = (swvi_text){m.out, m.size};
    return SWV_OK;
}
