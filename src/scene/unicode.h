/* UTF-8, one code point at a time. */
#ifndef SWIVEL_SCENE_UNICODE_H
#define SWIVEL_SCENE_UNICODE_H

#include <stddef.h>
#include <stdint.h>

#include "scene/text.h"

/* Reads the first code point of a text that is not empty. Returns its length, or 0 if invalid. */
size_t swvi_utf8_decode(uint32_t *out, swvi_text text);

/* Writes 1 to 4 bytes and returns how many. */
size_t swvi_utf8_encode(char *out, uint32_t code_point);

#endif
