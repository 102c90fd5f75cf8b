/* The pieces of SVG that a picture is made of. Positions are pixels, with y counting downwards. */
#ifndef SWIVEL_IO_SVG_MARKUP_H
#define SWIVEL_IO_SVG_MARKUP_H

#include "support/text/sink.h"

typedef struct swvi_pixel {
    double x, y;
} swvi_pixel;

/* A rounded number, or a length in metres with the metric unit that suits it. */
void swvi_svg_number(swvi_sink *sink, double value);
void swvi_svg_length(swvi_sink *sink, double meters);

/* A path is a style, which is trusted attributes, and then any number of lines. */
void swvi_svg_begin_path(swvi_sink *sink, const char *style);
void swvi_svg_line(swvi_sink *sink, swvi_pixel from, swvi_pixel to);
void swvi_svg_end_path(swvi_sink *sink);

/* The caller writes the content, and ends the element. */
void swvi_svg_begin_circle(swvi_sink *sink, const char *style, swvi_pixel centre);
void swvi_svg_begin_text(swvi_sink *sink, const char *style, swvi_pixel baseline);

/* A whole text element, of trusted words. */
void swvi_svg_text(swvi_sink *sink, const char *style, swvi_pixel baseline, const char *words);

/* Writes any bytes as character data, spelled as in the terminal, and cut short with an ellipsis
 * past max_columns. Returns the columns taken; with a NULL sink it only measures. */
size_t swvi_svg_name(swvi_sink *sink, const char *name, size_t max_columns);

#endif
