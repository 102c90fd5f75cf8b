/* Numbers as text, the same in every locale.
 *
 * Magnitudes from 1e-5 up to 1e15 are written plainly ("0.25", "100") and others with an exponent
 * ("1.5e-7"), so no reader meets an integer that it cannot hold. Both zeros are "0". The values
 * that are not finite are "nan", "inf" and "-inf". */
#ifndef SWIVEL_SUPPORT_TEXT_NUMBER_H
#define SWIVEL_SUPPORT_TEXT_NUMBER_H

#include <stdint.h>

#include "support/text/sink.h"

enum { SWVI_NUMBER_SIZE = 32 };

/* Each writes a terminated string to `out`, of SWVI_NUMBER_SIZE bytes, and returns its length. */

/* The fewest digits that read back exactly. */
size_t swvi_format_double(char *out, double value);

/* For people: those digits rounded, half away from zero, to at most `digits` (1 to 17). */
size_t swvi_format_rounded(char *out, double value, int digits);

size_t swvi_format_integer(char *out, int64_t value);

void swvi_sink_double(swvi_sink *sink, double value);
void swvi_sink_integer(swvi_sink *sink, int64_t value);

#endif
