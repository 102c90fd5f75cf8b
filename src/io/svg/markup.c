#include "io/svg/markup.h"

#include <math.h>

#include "support/text/escape.h"
#include "support/text/number.h"
#include "support/text/utf8.h"

void swvi_svg_number(swvi_sink *sink, double value)
{
    char text[SWVI_NUMBER_SIZE];
    swvi_sink_bytes(sink, text, swvi_format_rounded(text, value, 4));
}

void swvi_svg_length(swvi_sink *sink, double meters)
{
    static const struct {
        double meters;
        const char *name;
    } units[] = {{1000, " km"}, {1, " m"}, {0.01, " cm"}, {0.001, " mm"}};
    size_t i = 0;
    while (i + 1 < sizeof units / sizeof *units && meters < units[i].meters * 0.99995)
        i++;
    swvi_svg_number(sink, meters / units[i].meters);
    swvi_sink_text(sink, units[i].name);
}

static void write_pixel(swvi_sink *sink, const char *before, swvi_pixel p, const char *between)
{
    swvi_sink_text(sink, before);
    swvi_sink_double(sink, round(p.x * 10) / 10);
    swvi_sink_text(sink, between);
    swvi_sink_double(sink, round(p.y * 10) / 10);
}

void swvi_svg_begin_path(swvi_sink *sink, const char *style)
{
    swvi_sink_text(sink, "<path ");
    swvi_sink_text(sink, style);
    swvi_sink_text(sink, " fill='none' d='");
}

void swvi_svg_line(swvi_sink *sink, swvi_pixel from, swvi_pixel to)
{
    write_pixel(sink, "M", from, " ");
    write_pixel(sink, "L", to, " ");
}

void swvi_svg_end_path(swvi_sink *sink)
{
    swvi_sink_text(sink, "'/>\n");
}

void swvi_svg_begin_circle(swvi_sink *sink, const char *style, swvi_pixel centre)
{
    swvi_sink_text(sink, "<circle ");
    swvi_sink_text(sink, style);
    write_pixel(sink, " cx='", centre, "' cy='");
    swvi_sink_text(sink, "'>");
}

void swvi_svg_begin_text(swvi_sink *sink, const char *style, swvi_pixel baseline)
{
    swvi_sink_text(sink, "<text ");
    swvi_sink_text(sink, style);
    write_pixel(sink, " x='", baseline, "' y='");
    swvi_sink_text(sink, "'>");
}

void swvi_svg_text(swvi_sink *sink, const char *style, swvi_pixel baseline, const char *words)
{
    swvi_svg_begin_text(sink, style, baseline);
    swvi_sink_text(sink, words);
    swvi_sink_text(sink, "</text>\n");
}

/* For what XML gives a meaning to, or forbids although it is no control. */
static const char *xml_replacement(uint32_t code)
{
    switch (code) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case 0xFFFE:
    case 0xFFFF:
        return "&#xFFFD;";
    default:
        return NULL;
    }
}

size_t swvi_svg_name(swvi_sink *sink, const char *name, size_t max_columns)
{
    size_t columns = 0;
    while (*name) {
        if (columns >= max_columns) {
            if (sink)
                swvi_sink_text(sink, "&#x2026;");
            return columns + 1;
        }
        const char *start = name;
        char escape[SWVI_ESCAPE_SIZE];
        const uint32_t code = swvi_utf8_next(&name);
        const size_t length = swvi_escape_terminal(escape, code);
        /* A combining mark counts too, so that the limit bounds the bytes. */
        columns += length > 0 ? length : swvi_unicode_width(code) == 2 ? 2 : 1;
        if (!sink)
            continue;
        if (length > 0)
            swvi_sink_bytes(sink, escape, length);
        else if (xml_replacement(code))
            swvi_sink_text(sink, xml_replacement(code));
        else
            swvi_sink_bytes(sink, start, (size_t)(name - start));
    }
    return columns;
}
