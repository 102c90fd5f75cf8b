#include "large_file.h"

#include <math.h>

#include "fbx_writer.h"

typedef struct formula {
    double (*item)(size_t);
} formula;

static double formula_item(size_t index, const void *user)
{
    return ((const formula *)user)->item(index);
}

static void array(fbx_writer *w, const char *name, char type, size_t count, double (*item)(size_t))
{
    fbx_write_array(w, name, type, count, formula_item, &(formula){item});
}

static void open_object(fbx_writer *w, const char *class_name, size_t index, const char *subclass)
{
    char name[32];
    snprintf(name, sizeof name, "object%zu", index);
    fbx_write_object(w, class_name, index, name, subclass);
}

static double wave(size_t i)
{
    return sin((double)i);
}

static void model(fbx_writer *w, size_t index, const char *subclass)
{
    static const char *const terms[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
    open_object(w, "Model", index, subclass);
    fbx_write_record(w, "Version", "I", (size_t)232);
    fbx_write_record(w, "Properties70", "{");
    for (size_t i = 0; i < 3; i++)
        fbx_write_record(w, "P", "SSSSDDD", terms[i], terms[i], "", "A", 1 + wave(index + i) / 2,
                         1.0, 1.0);
    fbx_write_close(w);
    fbx_write_record(w, "Culling", "S", "CullingOff");
    fbx_write_close(w);
}

void write_many_nodes(FILE *stream, bool binary, size_t count)
{
    fbx_writer w = fbx_write_begin(stream, binary);
    for (size_t i = 0; i < count; i++)
        model(&w, i, "Null");
    fbx_write_connections(&w);
    for (size_t i = 1; i < count; i++)
        fbx_write_link(&w, i, (i - 1) / 4, NULL);
    fbx_write_end(&w);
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

static void open_layer(fbx_writer *w, const char *name, const char *reference)
{
    fbx_write_record(w, name, "I{", (size_t)0);
    fbx_write_record(w, "MappingInformationType", "S", "ByPolygonVertex");
    fbx_write_record(w, "ReferenceInformationType", "S", reference);
}

void write_big_mesh(FILE *stream, bool binary, size_t count)
{
    const size_t points = 2 * count + 2, corners = 4 * count;
    fbx_writer w = fbx_write_begin(stream, binary);
    model(&w, 0, "Mesh");
    open_object(&w, "Geometry", 1, "Mesh");
    array(&w, "Vertices", 'd', 3 * points, strip_coordinate);
    array(&w, "PolygonVertexIndex", 'i', corners, strip_entry);
    open_layer(&w, "LayerElementNormal", "Direct");
    array(&w, "Normals", 'd', 3 * corners, wave);
    fbx_write_close(&w);
    open_layer(&w, "LayerElementUV", "IndexToDirect");
    array(&w, "UV", 'd', 2 * points, wave);
    array(&w, "UVIndex", 'i', corners, strip_point);
    fbx_write_close(&w);
    fbx_write_close(&w);
    fbx_write_connections(&w);
    fbx_write_link(&w, 1, 0, NULL);
    fbx_write_end(&w);
}

static double frame_ticks(size_t frame)
{
    return (double)frame * 1539538600;
}

static void curve(fbx_writer *w, size_t index, size_t count, fbx_item_fn *value, const void *user)
{
    enum { LINEAR = 0x4 };
    open_object(w, "AnimationCurve", index, "");
    array(w, "KeyTime", 'l', count, frame_ticks);
    fbx_write_array(w, "KeyValueFloat", 'f', count, value, user);
    fbx_write_record(w, "KeyAttrFlags", "I", (size_t)LINEAR);
    array(w, "KeyAttrDataFloat", 'f', 4, wave);
    fbx_write_record(w, "KeyAttrRefCount", "I", count);
    fbx_write_close(w);
}

void write_many_curves(FILE *stream, bool binary, size_t count)
{
    const size_t stack = 3 * count, layer = stack + 1;
    fbx_writer w = fbx_write_begin(stream, binary);
    open_object(&w, "AnimationStack", stack, "");
    fbx_write_close(&w);
    open_object(&w, "AnimationLayer", layer, "");
    fbx_write_close(&w);
    for (size_t i = 0; i < stack; i += 3) {
        model(&w, i, "LimbNode");
        open_object(&w, "AnimationCurveNode", i + 1, "");
        fbx_write_close(&w);
        curve(&w, i + 2, KEYS_PER_CURVE, formula_item, &(formula){wave});
    }
    fbx_write_connections(&w);
    fbx_write_link(&w, layer, stack, NULL);
    for (size_t i = 0; i < stack; i += 3) {
        fbx_write_link(&w, i + 1, layer, NULL);
        fbx_write_link(&w, i + 1, i, "Lcl Translation");
        fbx_write_link(&w, i + 2, i + 1, "d|X");
    }
    fbx_write_end(&w);
}

static double ramp(size_t key, const void *end)
{
    return (double)key * *(const double *)end;
}

void write_many_clips(FILE *stream, size_t count, double last_end)
{
    static const char *const classes[] = {"AnimationStack", "AnimationLayer", "AnimationCurveNode"};
    fbx_writer w = fbx_write_begin(stream, true);
    for (size_t node = 0, stack = count; node < count; node++, stack += 4) {
        open_object(&w, "Model", node, "Null");
        fbx_write_close(&w);
        for (size_t i = 0; i < 3; i++) {
            open_object(&w, classes[i], stack + i, "");
            fbx_write_close(&w);
        }
        curve(&w, stack + 3, 2, ramp, &(double){node + 1 < count ? 1 : last_end});
    }
    fbx_write_connections(&w);
    for (size_t node = 0, stack = count; node < count; node++, stack += 4) {
        if (node > 0)
            fbx_write_link(&w, node, (node - 1) / 4, NULL);
        fbx_write_link(&w, stack + 1, stack, NULL);
        fbx_write_link(&w, stack + 2, stack + 1, NULL);
        fbx_write_link(&w, stack + 2, node, "Lcl Translation");
        fbx_write_link(&w, stack + 3, stack + 2, "d|X");
    }
    fbx_write_end(&w);
}
