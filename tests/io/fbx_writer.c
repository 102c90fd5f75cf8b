#include "fbx_writer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 13, FIRST_ID = 1000000000 };

static void store(unsigned char *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (unsigned char)(value >> 8 * i);
}

static void put(fbx_writer *w, uint64_t value, size_t size)
{
    if (w->size + size > w->capacity) {
        w->capacity = 2 * (w->size + size);
        unsigned char *grown = realloc(w->bytes, w->capacity);
        if (!grown)
            abort();
        w->bytes = grown;
    }
    store(w->bytes + w->size, value, size);
    w->size += size;
}

static void put_text(fbx_writer *w, const char *text)
{
    for (; *text != '\0'; text++)
        put(w, (unsigned char)*text, 1);
}

static size_t size_of(char type)
{
    return strchr("Iif", type) ? 4 : 8;
}

static void put_number(fbx_writer *w, char type, double value)
{
    const union {
        double real;
        uint64_t bits;
    } wide = {value};
    const union {
        float real;
        uint32_t bits;
    } narrow = {(float)value};
    const bool is_wide = type == 'D' || type == 'd';
    if (w->binary && (is_wide || type == 'f'))
        put(w, is_wide ? wide.bits : narrow.bits, size_of(type));
    else if (w->binary)
        put(w, (uint64_t)(int64_t)value, size_of(type));
    else if (is_wide || type == 'f')
        fprintf(w->stream, "%.*g", is_wide ? 15 : 7, value);
    else
        fprintf(w->stream, "%" PRId64, (int64_t)value);
}

static void put_string(fbx_writer *w, const char *text)
{
    if (!w->binary) {
        fprintf(w->stream, "\"%s\"", text);
        return;
    }
    put(w, strlen(text), 4);
    put_text(w, text);
}

static void start_record(fbx_writer *w, const char *name, size_t value_count)
{
    if (w->binary) {
        w->open[w->depth] = w->size;
        put(w, (uint64_t)value_count << 32, 8);
        put(w, strlen(name) << 32, 5);
        put_text(w, name);
    } else {
        fprintf(w->stream, "%.*s%s: ", w->depth, "\t\t\t\t", name);
    }
    w->depth++;
}

static void end_values(fbx_writer *w, bool has_children)
{
    w->depth -= !has_children;
    if (!w->binary) {
        fputs(has_children ? " {\n" : "\n", w->stream);
        return;
    }
    const size_t start = w->open[w->depth - has_children];
    unsigned char *header = w->bytes + start;
    store(header, w->size, 4);
    store(header + 8, w->size - start - HEADER_SIZE - header[HEADER_SIZE - 1], 4);
}

void fbx_write_record(fbx_writer *w, const char *name, const char *types, ...)
{
    const size_t count = strcspn(types, "{");
    va_list values;
    va_start(values, types);
    start_record(w, name, count);
    for (size_t i = 0; i < count; i++) {
        if (w->binary)
            put(w, (unsigned char)types[i], 1);
        else if (i != 0)
            fputs(types[i] == 'S' ? ", " : ",", w->stream);
        if (types[i] == 'S')
            put_string(w, va_arg(values, const char *));
        else
            put_number(w, types[i],
                       types[i] == 'D' ? va_arg(values, double) : (double)va_arg(values, size_t));
    }
    va_end(values);
    end_values(w, types[count] == '{');
}

static void put_null_record(fbx_writer *w)
{
    for (size_t i = 0; i < HEADER_SIZE; i++)
        put(w, 0, 1);
}

void fbx_write_close(fbx_writer *w)
{
    w->depth--;
    if (w->binary) {
        put_null_record(w);
        store(w->bytes + w->open[w->depth], w->size, 4);
    } else {
        fprintf(w->stream, "%.*s}\n", w->depth, "\t\t\t\t");
    }
}

void fbx_write_array(fbx_writer *w, const char *name, char type, size_t count, fbx_item_fn *item,
                     const void *user)
{
    start_record(w, name, 1);
    if (w->binary) {
        put(w, (unsigned char)type, 1);
        put(w, count, 8); /* and an encoding of 0 */
        put(w, count * size_of(type), 4);
    } else {
        fprintf(w->stream, "*%zu {\na: ", count);
    }
    for (size_t i = 0; i < count; i++) {
        if (!w->binary && i != 0)
            fputs(i % 100 == 0 ? ",\n" : ",", w->stream);
        put_number(w, type, item(i, user));
    }
    if (!w->binary)
        fputs("\n}", w->stream);
    end_values(w, false);
}

fbx_writer fbx_write_begin(FILE *stream, bool binary)
{
    fbx_writer w = {.stream = stream, .binary = binary};
    if (binary) {
        put_text(&w, "Kaydara FBX Binary  ");
        put(&w, 0x1a00, 3);
        put(&w, 7400, 4);
    } else {
        fputs("; FBX 7.4.0 project file\n", stream);
    }
    fbx_write_record(&w, "Objects", "{");
    return w;
}

void fbx_write_connections(fbx_writer *w)
{
    fbx_write_close(w);
    fbx_write_record(w, "Connections", "{");
}

void fbx_write_end(fbx_writer *w)
{
    fbx_write_close(w);
    if (w->binary) {
        put_null_record(w);
        fwrite(w->bytes, 1, w->size, w->stream);
    }
    free(w->bytes);
}

void fbx_write_object(fbx_writer *w, const char *class_name, size_t index, const char *name,
                      const char *subclass)
{
    fbx_write_record(w, class_name, "LSS{", FIRST_ID + index, name, subclass);
}

void fbx_write_link(fbx_writer *w, size_t source, size_t target, const char *property)
{
    fbx_write_record(w, "C", property ? "SLLS" : "SLL", property ? "OP" : "OO", FIRST_ID + source,
                     FIRST_ID + target, property);
}
