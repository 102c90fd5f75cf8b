/* From some encoding to UTF-8. */
#ifndef SWIVEL_SUPPORT_SYSTEM_DECODER_H
#define SWIVEL_SUPPORT_SYSTEM_DECODER_H

#include "support/memory.h"
#include "support/text/span.h"

/* All zero stands for none. */
typedef struct swvi_decoder {
    intptr_t state;
} swvi_decoder;

/* Fails, with no message, for memory or with SWV_ERR_UNSUPPORTED. */
swv_status swvi_decoder_open(swvi_decoder *decoder, const char *encoding);
void swvi_decoder_close(swvi_decoder *decoder);

/* Replaces *text by a terminated one in the arena, at most `most_growth` times as long. It fails
 * for memory, with SWV_ERR_TRUNCATED if the text ends within a character, and with SWV_ERR_FORMAT
 * for other damage. Of damaged UTF-16, *text is what comes before. */
swv_status swvi_decode(swvi_text *text, swvi_decoder decoder, size_t most_growth,
                       swvi_arena *arena);

#endif
