#include "support/system/decoder.h"

#include <errno.h>
#include <iconv.h>

static iconv_t converter_of(swvi_decoder decoder)
{
    return (iconv_t)decoder.state; /* NOLINT(performance-no-int-to-ptr) */
}

swv_status swvi_decoder_open(swvi_decoder *decoder, const char *encoding)
{
    const intptr_t converter = (intptr_t)iconv_open("UTF-8", encoding);
    *decoder = (swvi_decoder){converter != -1 ? converter : 0};
    return decoder->state ? SWV_OK : errno == EINVAL ? SWV_ERR_UNSUPPORTED : SWV_ERR_MEMORY;
}

void swvi_decoder_close(swvi_decoder *decoder)
{
    if (decoder->state)
        (void)iconv_close(converter_of(*decoder));
    decoder->state = 0;
}

swv_status swvi_decode(swvi_text *text, swvi_decoder decoder, size_t most_growth, swvi_arena *arena)
{
    char *from = (char *)text->data,
         *start = swvi_arena_allocate(arena, text->size + 1, most_growth);
    char *to = start;
    size_t left = text->size, room = most_growth * left;
    if (!start)
        return SWV_ERR_MEMORY;
    (void)iconv(converter_of(decoder), NULL, NULL, NULL, NULL);
    const bool is_valid = iconv(converter_of(decoder), &from, &left, &to, &room) != SIZE_MAX;
    *to = '\0';
    *text = swvi_text_between(start, to);
    return is_valid ? SWV_OK : errno == EINVAL ? SWV_ERR_TRUNCATED : SWV_ERR_FORMAT;
}
