/* From stored bytes to text: files as editors save them, in UTF-8 or UTF-16 and with or without a
 * byte order mark, and the names in them. */
#ifndef SWIVEL_SUPPORT_ENCODING_H
#define SWIVEL_SUPPORT_ENCODING_H

#include <stdbool.h>
#include <stdint.h>

#include "support/system/decoder.h"

/* Drops a byte order mark, and turns UTF-16 into UTF-8 in the arena. Other bytes stay as they are.
 * Fails, with no message, for memory, where the system cannot convert UTF-16, or with
 * SWV_ERR_FORMAT where that is damaged: *text is then what comes before the damage. */
swv_status swvi_decode_text(swvi_text *text, swvi_arena *arena);

/* Leaves a text alone if it is UTF-8, or is not in that encoding. Fails only for memory. */
swv_status swvi_decode_unless_utf8(swvi_text *text, swvi_decoder decoder, swvi_arena *arena);

/* Drops the NULs and Ctrl-Zs with which some programs end a text. */
swvi_text swvi_trim_padding(swvi_text text);

/* A terminated copy, or NULL. NULs at the end are padding; one inside becomes U+FFFD, so that what
 * follows it still tells names apart. */
char *swvi_copy_name(swvi_arena *arena, swvi_text name);

#endif
