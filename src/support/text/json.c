#include "support/text/json.h"

#include <math.h>

#include "support/text/escape.h"
#include "support/text/number.h"

swvi_json swvi_json_start(swvi_sink *sink, size_t line_depth)
{
    return (swvi_json){.sink = sink, .line_depth = line_depth};
}

static void new_line(swvi_json *json, size_t depth)
{
    swvi_sink_char(json->sink, '\n');
    swvi_sink_repeat(json->sink, ' ', 2 * depth);
}

static void separator(swvi_json *json, char mark)
{
    swvi_sink_char(json->sink, mark);
    if (json->line_depth > 0)
        swvi_sink_char(json->sink, ' ');
}

static void quoted(swvi_json *json, const char *text)
{
    swvi_sink_char(json->sink, '"');
    swvi_sink_escaped(json->sink, text, swvi_escape_json);
    swvi_sink_char(json->sink, '"');
}

static void number(swvi_json *json, double value)
{
    json->has_overflow |= !isfinite(value);
    if (isfinite(value))
        swvi_sink_double(json->sink, value);
    else
        swvi_sink_text(json->sink, "null");
}

void swvi_json_begin_value(swvi_json *json, const char *key)
{
    if (json->has_key) {
        json->has_key = false;
    } else if (json->depth > 0 && json->depth <= json->line_depth) {
        if (json->has_items)
            swvi_sink_char(json->sink, ',');
        new_line(json, json->depth);
    } else if (json->has_items) {
        separator(json, ',');
    }
    json->has_items = true;
    if (key) {
        quoted(json, key);
        separator(json, ':');
    }
}

void swvi_json_end_key(swvi_json *json)
{
    separator(json, ':');
    json->has_key = true;
}

static void begin_container(swvi_json *json, const char *key, char bracket)
{
    swvi_json_begin_value(json, key);
    swvi_sink_char(json->sink, bracket);
    json->depth++;
    json->has_items = false;
}

static void end_container(swvi_json *json, char bracket)
{
    if (json->has_items && json->depth <= json->line_depth)
        new_line(json, json->depth - 1);
    swvi_sink_char(json->sink, bracket);
    json->depth--;
    json->has_items = true;
    if (json->depth == 0 && json->line_depth > 0)
        new_line(json, 0);
}

void swvi_json_begin_object(swvi_json *json, const char *key)
{
    begin_container(json, key, '{');
}

void swvi_json_end_object(swvi_json *json)
{
    end_container(json, '}');
}

void swvi_json_begin_array(swvi_json *json, const char *key)
{
    begin_container(json, key, '[');
}

void swvi_json_end_array(swvi_json *json)
{
    end_container(json, ']');
}

void swvi_json_string(swvi_json *json, const char *key, const char *text)
{
    swvi_json_begin_value(json, key);
    quoted(json, text);
}

void swvi_json_integer(swvi_json *json, const char *key, int64_t value)
{
    swvi_json_begin_value(json, key);
    swvi_sink_integer(json->sink, value);
}

void swvi_json_bool(swvi_json *json, const char *key, bool value)
{
    swvi_json_begin_value(json, key);
    swvi_sink_text(json->sink, value ? "true" : "false");
}

void swvi_json_double(swvi_json *json, const char *key, double value)
{
    swvi_json_begin_value(json, key);
    number(json, value);
}

void swvi_json_doubles(swvi_json *json, const char *key, const double *values, size_t count)
{
    swvi_json_begin_value(json, key);
    swvi_sink_char(json->sink, '[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            separator(json, ',');
        number(json, values[i]);
    }
    swvi_sink_char(json->sink, ']');
}
