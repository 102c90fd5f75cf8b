#include "io/gltf/write/accessor.h"

#include <string.h>

#include "io/gltf/document/binary.h"

enum { MAX_BOUNDED_WIDTH = 4 };

static void describe_view(uint32_t *view, gltf_out *out, uint64_t offset, uint64_t size,
                          gltf_out_target target)
{
    swvi_json *json = swvi_gltf_out_item(view, out, GLTF_OUT_VIEWS);
    swvi_json_integer(json, "buffer", 0);
    swvi_json_integer(json, "byteOffset", (int64_t)offset);
    swvi_json_integer(json, "byteLength", (int64_t)size);
    if (target != GLTF_OUT_DATA)
        swvi_json_integer(json, "target", target);
    swvi_json_end_object(json);
}

static swv_status add_view(uint32_t *view, gltf_out *out, const uint8_t *bytes, size_t size,
                           gltf_out_target target)
{
    uint64_t offset = 0;
    SWVI_TRY(swvi_gltf_buffer_append(&offset, &out->buffer, bytes, size));
    describe_view(view, out, offset, size, target);
    return SWV_OK;
}

static swv_status add_integer_view(uint32_t *view, gltf_out *out, const uint32_t *values,
                                   size_t count, size_t size, gltf_out_target target)
{
    uint8_t *bytes = swvi_arena_allocate(&out->arena, count, size);
    if (!bytes)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        gltf_store_integer(bytes + i * size, values[i], size);
    return add_view(view, out, bytes, count * size, target);
}

/* `stored` items have a value. Item i goes to places[i] among `count`, or to i with no places. */
static swv_status add_float_view(uint32_t *view, gltf_out *out, const gltf_out_floats *floats,
                                 size_t stored, const uint32_t *places, gltf_out_target target)
{
    const size_t width = floats->width, item_size = width * sizeof(float);
    const size_t count = places ? floats->count : stored;
    uint8_t *bytes = swvi_arena_allocate(&out->arena, count, item_size);
    if (!bytes)
        return SWV_ERR_MEMORY;
    if (places)
        memset(bytes, 0, count * item_size);
    for (size_t i = 0; i < stored; i++)
        gltf_store_floats(bytes + (places ? places[i] : i) * item_size, floats->values + i * width,
                          width);
    return add_view(view, out, bytes, count * item_size, target);
}

static swvi_json *begin_accessor(uint32_t *accessor, gltf_out *out, gltf_component component,
                                 size_t width, size_t count)
{
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    swvi_json *json = swvi_gltf_out_item(accessor, out, GLTF_OUT_ACCESSORS);
    swvi_json_string(json, "type", types[width]);
    swvi_json_integer(json, "componentType", component);
    swvi_json_integer(json, "count", (int64_t)count);
    return json;
}

/* Those of the numbers as rounded, which validators compare exactly. */
static void write_bounds(swvi_json *json, const gltf_out_floats *floats, size_t stored)
{
    double min[MAX_BOUNDED_WIDTH], max[MAX_BOUNDED_WIDTH];
    for (size_t k = 0; k < floats->width; k++) {
        double low = stored < floats->count ? 0 : floats->values[k], high = low;
        for (size_t i = 0; i < stored; i++) {
            const double value = floats->values[i * floats->width + k];
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        min[k] = (double)(float)low;
        max[k] = (double)(float)high;
    }
    swvi_json_doubles(json, "min", min, floats->width);
    swvi_json_doubles(json, "max", max, floats->width);
}

static swv_status write_sparse(swvi_json *json, gltf_out *out, const gltf_out_floats *floats)
{
    uint32_t items = 0, values = 0;
    SWVI_TRY(add_integer_view(&items, out, floats->sparse_items, floats->sparse_count,
                              sizeof(uint32_t), GLTF_OUT_DATA));
    SWVI_TRY(add_float_view(&values, out, floats, floats->sparse_count, NULL, GLTF_OUT_DATA));
    swvi_json_begin_object(json, "sparse");
    swvi_json_integer(json, "count", (int64_t)floats->sparse_count);
    swvi_json_begin_object(json, "indices");
    swvi_json_integer(json, "bufferView", items);
    swvi_json_integer(json, "componentType", GLTF_UINT32);
    swvi_json_end_object(json);
    swvi_json_begin_object(json, "values");
    swvi_json_integer(json, "bufferView", values);
    swvi_json_end_object(json);
    swvi_json_end_object(json);
    return SWV_OK;
}

/* Not every reader takes sparse accessors, so they are kept for where they save much. */
static bool is_worth_sparse(const gltf_out_floats *floats)
{
    enum { LEAST_COUNT = 256, LEAST_SAVING = 4 };
    return floats->sparse_items && floats->count >= LEAST_COUNT &&
           floats->sparse_count <= floats->count / LEAST_SAVING;
}

swv_status swvi_gltf_out_floats(uint32_t *accessor, gltf_out *out, const gltf_out_floats *floats)
{
    const size_t stored = floats->sparse_items ? floats->sparse_count : floats->count;
    SWVI_TRY(swvi_gltf_out_check_range(out, floats->what, floats->values, stored * floats->width));
    swvi_json *json = begin_accessor(accessor, out, GLTF_FLOAT, floats->width, floats->count);
    if (is_worth_sparse(floats)) {
        SWVI_TRY(write_sparse(json, out, floats));
    } else {
        uint32_t view = 0;
        SWVI_TRY(add_float_view(&view, out, floats, stored, floats->sparse_items, floats->target));
        swvi_json_integer(json, "bufferView", view);
    }
    if (floats->with_bounds)
        write_bounds(json, floats, stored);
    swvi_json_end_object(json);
    return SWV_OK;
}

swv_status swvi_gltf_out_in_run(uint32_t *accessor, gltf_out *out, gltf_out_run *run,
                                const gltf_out_floats *floats, const void *bytes)
{
    const size_t size = floats->count * floats->width * sizeof(float);
    uint64_t offset = 0;
    SWVI_TRY(swvi_gltf_buffer_append(&offset, &out->buffer, bytes, size));
    if (run->size == 0)
        *run = (gltf_out_run){swvi_gltf_out_count(out, GLTF_OUT_VIEWS), offset, 0};
    swvi_json *json = begin_accessor(accessor, out, GLTF_FLOAT, floats->width, floats->count);
    swvi_json_integer(json, "bufferView", run->view);
    if (run->size > 0)
        swvi_json_integer(json, "byteOffset", (int64_t)run->size);
    if (floats->with_bounds)
        write_bounds(json, floats, floats->count);
    swvi_json_end_object(json);
    run->size += size;
    return SWV_OK;
}

void swvi_gltf_out_end_run(gltf_out *out, const gltf_out_run *run)
{
    if (run->size > 0)
        describe_view(NULL, out, run->start, run->size, GLTF_OUT_DATA);
}

swv_status swvi_gltf_out_integers(uint32_t *accessor, gltf_out *out, const uint32_t *values,
                                  size_t count, gltf_out_target target)
{
    const size_t width = target == GLTF_OUT_INDICES ? 1 : 4;
    const size_t size = gltf_index_size(values, count * width);
    uint32_t view = 0;
    SWVI_TRY(add_integer_view(&view, out, values, count * width, size, target));
    swvi_json *json = begin_accessor(accessor, out, gltf_index_component(size), width, count);
    swvi_json_integer(json, "bufferView", view);
    swvi_json_end_object(json);
    return SWV_OK;
}
