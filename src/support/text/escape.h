/* Writing names from files so that they stay text. The output is always valid UTF-8. */
#ifndef SWIVEL_SUPPORT_TEXT_ESCAPE_H
#define SWIVEL_SUPPORT_TEXT_ESCAPE_H

#include <stdint.h>

#include "support/text/sink.h"

enum { SWVI_ESCAPE_SIZE = 8 };

/* A format's rule for one value of swvi_utf8_next. It writes the replacement to `out`, which has
 * SWVI_ESCAPE_SIZE bytes, and returns its length; or returns 0 to keep a code point as it is. */
typedef size_t swvi_escape_rule(char *out, uint32_t code);

/* Writes \uNNNN and returns its length. */
size_t swvi_escape_utf16_unit(char *out, uint32_t unit);

/* Writes a stray byte as %NN, so that names which differ only in those stay apart. */
size_t swvi_escape_stray(char *out, uint32_t code);

/* For the inside of a JSON string. */
size_t swvi_escape_json(char *out, uint32_t code);

/* For one line of a terminal. A stray byte or an ASCII control becomes \xNN, and any other
 * control \uNNNN. */
size_t swvi_escape_terminal(char *out, uint32_t code);

void swvi_sink_escaped(swvi_sink *sink, const char *text, swvi_escape_rule *rule);

/* The columns that text takes under swvi_escape_terminal. */
size_t swvi_terminal_width(const char *text);

#endif
