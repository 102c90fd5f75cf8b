/* A streaming JSON writer. Every value takes its key, which is NULL in an array and at the top.
 * The caller pairs each begin with its end. */
#ifndef SWIVEL_SUPPORT_TEXT_JSON_H
#define SWIVEL_SUPPORT_TEXT_JSON_H

#include <stdint.h>

#include "support/text/sink.h"

typedef struct swvi_json {
    swvi_sink *sink;
    size_t line_depth;
    size_t depth;
    bool has_items;    /* of the innermost open object or array */
    bool has_key;      /* the next value's is written */
    bool has_overflow; /* a number became null */
} swvi_json;

/* Items up to line_depth deep get a line each, and the text ends in a newline; 0 gives the most
 * compact text. */
swvi_json swvi_json_start(swvi_sink *sink, size_t line_depth);

void swvi_json_begin_object(swvi_json *json, const char *key);
void swvi_json_end_object(swvi_json *json);
void swvi_json_begin_array(swvi_json *json, const char *key);
void swvi_json_end_array(swvi_json *json);

/* Writes what goes before a value, which the caller then puts in the sink as JSON. */
void swvi_json_begin_value(swvi_json *json, const char *key);

/* Says that what was put in the sink so is a key. Its value then takes none. */
void swvi_json_end_key(swvi_json *json);

/* Any bytes will do: those that are not UTF-8 become %NN. */
void swvi_json_string(swvi_json *json, const char *key, const char *text);
void swvi_json_integer(swvi_json *json, const char *key, int64_t value);
void swvi_json_bool(swvi_json *json, const char *key, bool value);

/* Reads back exactly. JSON has no infinity or NaN: they become null. */
void swvi_json_double(swvi_json *json, const char *key, double value);

/* An array of numbers, on one line at any depth. */
void swvi_json_doubles(swvi_json *json, const char *key, const double *values, size_t count);

#endif
