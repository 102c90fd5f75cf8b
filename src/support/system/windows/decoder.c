#include "support/system/decoder.h"

#include <limits.h>
#include <stdlib.h>

#include "support/system/windows/win32.h"

enum { UTF16_LE = 1200, UTF16_BE = 1201, ISO_8859 = 28590 };

/* Windows knows encodings only by number. Here a name has no dashes or underscores. */
static const struct {
    const char *name;
    UINT code_page;
} NAMED[] = {{"utf8", CP_UTF8},  {"utf16le", UTF16_LE}, {"utf16be", UTF16_BE}, {"ascii", 20127},
             {"latin1", 28591},  {"latin2", 28592},     {"latin9", 28605},     {"shiftjis", 932},
             {"sjis", 932},      {"eucjp", 20932},      {"gbk", 936},          {"gb2312", 936},
             {"gb18030", 54936}, {"big5", 950},         {"euckr", 949},        {"koi8r", 20866},
             {"koi8u", 21866},   {"macintosh", 10000},  {"tis620", 874}},
  NUMBERED[] = {{"cp", 0}, {"windows", 0}, {"iso8859", ISO_8859}};

static UINT code_page_of(const char *encoding)
{
    char name[16] = "";
    for (size_t size = 0; *encoding && size + 1 < sizeof name; encoding++)
        if (*encoding != '-' && *encoding != '_')
            name[size++] = *encoding;
    for (size_t i = 0; i < ARRAYSIZE(NAMED); i++)
        if (swvi_text_is_in_any_case(swvi_text_of(name), NAMED[i].name))
            return NAMED[i].code_page;
    for (size_t i = 0; i < ARRAYSIZE(NUMBERED); i++) {
        const swvi_text start = {name, strlen(NUMBERED[i].name)};
        char *end = NULL;
        const UINT number = strtoul(name + start.size, &end, 10);
        if (swvi_text_is_in_any_case(start, NUMBERED[i].name) && number > 0 && *end == '\0')
            return NUMBERED[i].code_page + number;
    }
    return 0;
}

swv_status swvi_decoder_open(swvi_decoder *decoder, const char *encoding)
{
    const UINT page = code_page_of(encoding);
    const bool is_known = page == UTF16_LE || page == UTF16_BE || IsValidCodePage(page);
    *decoder = (swvi_decoder){is_known ? (intptr_t)page : 0};
    return decoder->state ? SWV_OK : SWV_ERR_UNSUPPORTED;
}

void swvi_decoder_close(swvi_decoder *decoder)
{
    decoder->state = 0;
}

/* Takes the units up to any damage. */
static swv_status read_utf16(int *count, wchar_t *units, swvi_text text, bool big_endian)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    const int all = (int)(text.size / 2);
    for (int i = 0; i < all; i++)
        units[i] = (wchar_t)(bytes[2 * i + !big_endian] << 8 | bytes[2 * i + big_endian]);
    for (*count = 0; *count < all; *count += IS_HIGH_SURROGATE(units[*count]) ? 2 : 1) {
        const bool is_high = IS_HIGH_SURROGATE(units[*count]);
        if (is_high && *count + 1 == all)
            return SWV_ERR_TRUNCATED;
        if (is_high != IS_LOW_SURROGATE(units[*count + is_high]))
            return SWV_ERR_FORMAT;
    }
    return text.size % 2 ? SWV_ERR_TRUNCATED : SWV_OK;
}

swv_status swvi_decode(swvi_text *text, swvi_decoder decoder, size_t most_growth, swvi_arena *arena)
{
    const UINT page = (UINT)decoder.state;
    const bool is_utf16 = page == UTF16_LE || page == UTF16_BE;
    if (text->size >= INT_MAX / most_growth)
        return SWV_ERR_MEMORY;
    const int size = (int)text->size;
    wchar_t *units = SWVI_ARENA_NEW(arena, wchar_t, (text->size >> is_utf16) + 1);
    char *to = swvi_arena_allocate(arena, text->size + 1, most_growth);
    if (!units || !to)
        return SWV_ERR_MEMORY;
    int count = 0;
    swv_status status = SWV_OK;
    if (is_utf16)
        status = read_utf16(&count, units, *text, page == UTF16_BE);
    else
        count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, text->data, size, units, size);
    const int written =
        WideCharToMultiByte(CP_UTF8, 0, units, count, to, size * (int)most_growth, NULL, NULL);
    to[written] = '\0';
    *text = (swvi_text){to, (size_t)written};
    return status == SWV_OK && size > 0 && written == 0 ? SWV_ERR_FORMAT : status;
}
