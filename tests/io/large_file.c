#include "large_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 13, FIRST_ID = 1000000000 };

typedef struct writer {
    FILE *stream;
    bool binary;
    unsigned char *bytes; /* a binary file is patched in memory, then written */
    size_t size, capacity;
    size_t open[4];
    int depth;
} writer;

static void store(unsigned char *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (unsigned char)(value >> 8 * i);
}

static void put(writer *w, uint64_t value, size_t size)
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

static void put_text(writer *w, const char *text)
{
    for (; *text != '\0'; text++)
        put(w, (unsigned char)*text, 1);
}

static size_t size_of(char type)
{
    return strchr("Iif", type) ? 4 : 8;
}

static void put_number(writer *w, char type, double value)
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

static void put_string(writer *w, const char *text)
{
    if (!w->binary) {
        fprintf(w->stream, "\"%s\"", text);
        return;
    }
    put(w, strlen(text), 4);
    put_text(w, text);
}

static void start_record(writer *w, const char *name, size_t value_count)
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

static void end_values(writer *w, bool has_children)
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

/* One value per letter: S a string, I and L a size_t, D a double. After a final '{', the records
 * that follow are children, until close_record. */
static void record(writer *w, const char *name, const char *types, ...)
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

static void put_null_record(writer *w)
{
    for (size_t i = 0; i < HEADER_SIZE; i++)
        put(w, 0, 1);
}

static void close_record(writer *w)
{
    w->depth--;
    if (w->binary) {
        put_null_record(w);
        store(w->bytes + w->open[w->depth], w->size, 4);
    } else {
        fprintf(w->stream, "%.*s}\n", w->depth, "\t\t\t\t");
    }
}

static void array(writer *w, const char *name, char type, size_t count, double (*item)(size_t))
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
        put_number(w, type, item(i));
    }
    if (!w->binary)
        fputs("\n}", w->stream);
    end_values(w, false);
}

static writer begin_objects(FILE *stream, bool binary)
{
    writer w = {.stream = stream, .binary = binary};
    if (binary) {
        put_text(&w, "Kaydara FBX Binary  ");
        put(&w, 0x1a00, 3);
        put(&w, 7400, 4);
    } else {
        fputs("; FBX 7.4.0 project file\n", stream);
    }
    record(&w, "Objects", "{");
    return w;
}

static void begin_connections(writer *w)
{
    close_record(w);
    record(w, "Connections", "{");
}

static void finish(writer *w)
{
    close_record(w);
    if (w->binary) {
        put_null_record(w);
        fwrite(w->bytes, 1, w->size, w->stream);
    }
    free(w->bytes);
}

static void open_object(writer *w, const char *class_name, size_t index, const char *subclass)
{
    char name[32];
    snprintf(name, sizeof name, "object%zu", index);
    record(w, class_name, "LSS{", FIRST_ID + index, name, subclass);
}

/* property is NULL for a link to the object itself. */
static void connect(writer *w, size_t source, size_t target, const char *property)
{
    record(w, "C", property ? "SLLS" : "SLL", property ? "OP" : "OO", FIRST_ID + source,
           FIRST_ID + target, property);
}

static double wave(size_t i)
{
    return sin((double)i);
}

static void model(writer *w, size_t index, const char *subclass)
{
    static const char *const terms[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
    open_object(w, "Model", index, subclass);
    record(w, "Version", "I", (size_t)232);
    record(w, "Properties70", "{");
    for (size_t i = 0; i < 3; i++)
        record(w, "P", "SSSSDDD", terms[i], terms[i], "", "A", 1 + wave(index + i) / 2, 1.0, 1.0);
    close_record(w);
    record(w, "Culling", "S", "CullingOff");
    close_record(w);
}

void write_many_nodes(FILE *stream, bool binary, size_t count)
{
    writer w = begin_objects(stream, binary);
    for (size_t i = 0; i < count; i++)
        model(&w, i, "Null");
    begin_connections(&w);
    for (size_t i = 1; i < count; i++)
        connect(&w, i, (i - 1) / 4, NULL);
    finish(&w);
}

static double strip_coordinate(size_t i)
{
    const size_t place[] = {i / 6, i / 3 % 2, 0};
    return (double)place[i % 3] + wave(i) / 8;
}

static double strip_point(size_t corner)
{
    static const size_t offsets[] = {0, 2, 3, 1};
    const size_t point = corner / 4 * 2 + offsets[corner % 4];
    return (double)point;
}

static double strip_entry(size_t corner)
{
    return corner % 4 == 3 ? -1 - strip_point(corner) : strip_point(corner);
}

static void open_layer(writer *w, const char *name, const char *reference)
{
    record(w, name, "I{", (size_t)0);
    record(w, "MappingInformationType", "S", "ByPolygonVertex");
    record(w, "ReferenceInformationType", "S", reference);
}

void write_big_mesh(FILE *stream, bool binary, size_t count)
{
    const size_t points = 2 * count + 2, corners = 4 * count;
    writer w = begin_objects(stream, binary);
    model(&w, 0, "Mesh");
    open_object(&w, "Geometry", 1, "Mesh");
    array(&w, "Vertices", 'd', 3 * points, strip_coordinate);
    array(&w, "PolygonVertexIndex", 'i', corners, strip_entry);
    open_layer(&w, "LayerElementNormal", "Direct");
    array(&w, "Normals", 'd', 3 * corners, wave);
    close_record(&w);
    open_layer(&w, "LayerElementUV", "IndexToDirect");
    array(&w, "UV", 'd', 2 * points, wave);
    array(&w, "UVIndex", 'i', corners, strip_point);
    close_record(&w);
    close_record(&w);
    begin_connections(&w);
    connect(&w, 1, 0, NULL);
    finish(&w);
}

static double frame_ticks(size_t frame)
{
    return (double)frame * 1539538600;
}

static void curve(writer *w, size_t index)
{
    enum { LINEAR = 0x4 };
    open_object(w, "AnimationCurve", index, "");
    array(w, "KeyTime", 'l', KEYS_PER_CURVE, frame_ticks);
    array(w, "KeyValueFloat", 'f', KEYS_PER_CURVE, wave);
    record(w, "KeyAttrFlags", "I", (size_t)LINEAR);
    array(w, "KeyAttrDataFloat", 'f', 4, wave);
    record(w, "KeyAttrRefCount", "I", (size_t)KEYS_PER_CURVE);
    close_record(w);
}

void write_many_curves(FILE *stream, bool binary, size_t count)
{
    const size_t stack = 3 * count, layer = stack + 1;
    writer w = begin_objects(stream, binary);
    open_object(&w, "AnimationStack", stack, "");
    close_record(&w);
    open_object(&w, "AnimationLayer", layer, "");
    close_record(&w);
    for (size_t i = 0; i < stack; i += 3) {
        model(&w, i, "LimbNode");
        open_object(&w, "AnimationCurveNode", i + 1, "");
        close_record(&w);
        curve(&w, i + 2);
    }
    begin_connections(&w);
    connect(&w, layer, stack, NULL);
    for (size_t i = 0; i < stack; i += 3) {
        connect(&w, i + 1, layer, NULL);
        connect(&w, i + 1, i, "Lcl Translation");
        connect(&w, i + 2, i + 1, "d|X");
    }
    finish(&w);
}
