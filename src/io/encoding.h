/* Text files as editors save them: UTF-8 or UTF-16, with or without a byte order mark. */
#ifndef SWIVEL_IO_ENCODING_H
#define SWIVEL_IO_ENCODING_H

#include <stdbool.h>

#include "scene/memory.h"
#include "scene/text.h"

/* Drops a byte order mark, and turns UTF-16 into UTF-8 in the arena. Other bytes stay as they are.
 * False if out of memory. */
bool swvi_decode_text(swvi_text *text, swvi_arena *arena);

#endif
