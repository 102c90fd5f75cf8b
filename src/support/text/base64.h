/* Base64, as data URIs and FBX text have it. */
#ifndef SWIVEL_SUPPORT_TEXT_BASE64_H
#define SWIVEL_SUPPORT_TEXT_BASE64_H

#include <stdbool.h>
#include <stddef.h>

#define SWVI_BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* In place. Takes the URL-safe alphabet too, line breaks, and missing padding. */
bool swvi_decode_base64(char *text, size_t *size);

#endif
