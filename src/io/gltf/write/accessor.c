#include "io/gltf/write/accessor.h"

#include <math.h>

#include "io/gltf/document/binary.h"
#include "io/gltf/write/carry.h"

enum { WIDEST = 16 };

/* An accessor's data as stored. With no values it is all zeros. */
typedef struct stored {
    gltf_component component;
    swvi_text values, sparse_items;
} stored;

typedef struct known_accessor {
    stored data;
    uint32_t id;
} known_accessor;

void swvi_gltf_out_range(swvi_json *json, uint64_t offset, uint64_t size)
{
    swvi_json_integer(json, "buffer", 0);
    swvi_json_integer(json, "byteOffset", (int64_t)offset);
    swvi_json_integer(json, "byteLength", (int64_t)size);
}

static void describe_view(gltf_out *out, const gltf_out_run *view, gltf_out_target target)
{
    swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_VIEWS, view->view);
    swvi_gltf_out_range(json, view->start, view->size);
    if (target != GLTF_OUT_DATA)
        swvi_json_integer(json, "target", target);
    swvi_gltf_out_close(out, GLTF_OUT_VIEWS);
}

static swv_status extend_run(uint64_t *offset, gltf_out *out, gltf_out_run *run, swvi_text bytes)
{
    SWVI_TRY(swvi_gltf_buffer_append(offset, &out->buffer, bytes.data, bytes.size));
    if (run->size == 0)
        *run = (gltf_out_run){swvi_gltf_out_claim(out, GLTF_OUT_VIEWS, GLTF_NONE), *offset, 0};
    *offset -= run->start;
    run->size = *offset + bytes.size;
    return SWV_OK;
}

void swvi_gltf_out_end_run(gltf_out *out, const gltf_out_run *run)
{
    if (run->size > 0)
        describe_view(out, run, GLTF_OUT_DATA);
}

swv_status swvi_gltf_out_view(uint32_t *view, gltf_out *out, swvi_text bytes,
                              gltf_out_target target)
{
    gltf_out_run own = {0};
    uint64_t offset = 0;
    SWVI_TRY(extend_run(&offset, out, &own, bytes));
    describe_view(out, &own, target);
    *view = own.view;
    return SWV_OK;
}

static swv_status write_view(swvi_json *json, gltf_out *out, swvi_text bytes,
                             gltf_out_target target, gltf_out_run *run)
{
    uint32_t view = 0;
    uint64_t offset = 0;
    SWVI_TRY(run ? extend_run(&offset, out, run, bytes)
                 : swvi_gltf_out_view(&view, out, bytes, target));
    swvi_gltf_out_refer(json, "bufferView", GLTF_OUT_VIEWS, run ? run->view : view);
    if (offset > 0)
        swvi_json_integer(json, "byteOffset", (int64_t)offset);
    return SWV_OK;
}

static swv_status write_sparse(swvi_json *json, gltf_out *out, const stored *data)
{
    swvi_json_begin_object(json, "sparse");
    swvi_json_integer(json, "count", (int64_t)(data->sparse_items.size / sizeof(uint32_t)));
    swvi_json_begin_object(json, "indices");
    SWVI_TRY(write_view(json, out, data->sparse_items, GLTF_OUT_DATA, NULL));
    swvi_json_integer(json, "componentType", GLTF_UINT32);
    swvi_json_end_object(json);
    swvi_json_begin_object(json, "values");
    SWVI_TRY(write_view(json, out, data->values, GLTF_OUT_DATA, NULL));
    swvi_json_end_object(json);
    swvi_json_end_object(json);
    return SWV_OK;
}

static size_t given_count(const gltf_out_floats *floats)
{
    return floats->sparse_items ? floats->sparse_count : floats->count;
}

/* Those of the numbers as rounded, which validators compare exactly. */
static void write_bounds(swvi_json *json, const gltf_out_floats *floats)
{
    const size_t given = given_count(floats);
    double min[WIDEST], max[WIDEST];
    for (size_t k = 0; k < floats->width; k++) {
        double low = given < floats->count ? 0 : floats->values[k], high = low;
        for (size_t i = 0; i < given; i++) {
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

static swv_status describe(uint32_t *id, gltf_out *out, const gltf_out_floats *shape,
                           const stored *data)
{
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const size_t index = swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, shape->replaces);
    const gltf_value source = swvi_gltf_source_item(out, GLTF_OUT_ACCESSORS, index);
    *id = swvi_gltf_out_wish(out, GLTF_OUT_ACCESSORS, index);
    swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_ACCESSORS, *id);
    GLTF_CARRY_BUT(json, source, "type", "componentType", "count", "bufferView", "byteOffset",
                   "normalized", "sparse", "min", "max");
    swvi_json_string(json, "type", types[shape->width]);
    swvi_json_integer(json, "componentType", data->component);
    swvi_json_integer(json, "count", (int64_t)shape->count);
    if (data->sparse_items.size > 0)
        SWVI_TRY(write_sparse(json, out, data));
    else if (data->values.size > 0)
        SWVI_TRY(write_view(json, out, data->values, shape->target, shape->run));
    if (shape->with_bounds || (shape->values && swvi_gltf_member(source, "min").json))
        write_bounds(json, shape);
    swvi_gltf_out_close(out, GLTF_OUT_ACCESSORS);
    return SWV_OK;
}

static swv_status keep(swvi_text *bytes, gltf_out *out)
{
    bytes->data = SWVI_ARENA_COPY(&out->arena, char, bytes->data, bytes->size);
    return bytes->data ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add(uint32_t *id, gltf_out *out, const gltf_out_floats *shape, const stored *data)
{
    const uint64_t key[] = {swvi_hash(data->values, swvi_hash(data->sparse_items, 0)),
                            swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, shape->replaces),
                            shape->count, shape->width << 1 | shape->with_bounds,
                            (uint64_t)shape->target << 16 | data->component};
    bool is_new = false;
    out->accessors.arena = &out->arena;
    out->accessors.value_size = sizeof(known_accessor);
    known_accessor *known = swvi_catalog_enter(&is_new, &out->accessors, key, sizeof key);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new || !swvi_text_equal(known->data.values, data->values) ||
        !swvi_text_equal(known->data.sparse_items, data->sparse_items)) {
        known->data = *data;
        SWVI_TRY(keep(&known->data.values, out));
        SWVI_TRY(keep(&known->data.sparse_items, out));
        SWVI_TRY(describe(&known->id, out, shape, &known->data));
    }
    *id = known->id;
    return SWV_OK;
}

/* Not every reader takes sparse accessors, so they are kept for where they save much, or the
 * source had one. */
static bool is_worth_sparse(const gltf_out_floats *floats)
{
    enum { LEAST_COUNT = 256, LEAST_SAVING = 4 };
    return floats->sparse_items &&
           (floats->replaces.json ||
            (floats->count >= LEAST_COUNT && floats->sparse_count <= floats->count / LEAST_SAVING));
}

swv_status swvi_gltf_out_floats(uint32_t *accessor, gltf_out *out, const gltf_out_floats *floats)
{
    const size_t given = given_count(floats), width = floats->width;
    const size_t item_size = floats->as_bytes ? width : width * sizeof(float);
    const bool is_sparse = is_worth_sparse(floats);
    const size_t size = (is_sparse ? given : floats->count) * item_size;
    const size_t items_size = is_sparse ? given * sizeof(uint32_t) : 0;
    SWVI_TRY(swvi_gltf_out_check_range(out, floats->what, floats->values, given * width));
    if (!swvi_array_reserve(&out->bytes, size + items_size + 1))
        return SWV_ERR_MEMORY;
    char *values = out->bytes.items, *items = values + size;
    if (floats->sparse_items)
        memset(values, 0, size);
    for (size_t i = 0; i < given; i++) {
        char *to =
            values + item_size * (floats->sparse_items && !is_sparse ? floats->sparse_items[i] : i);
        if (is_sparse)
            gltf_store_integer(items + i * sizeof(uint32_t), floats->sparse_items[i],
                               sizeof(uint32_t));
        if (!floats->as_bytes)
            gltf_store_floats(to, floats->values + i * width, width);
        for (size_t k = 0; floats->as_bytes && k < width; k++)
            gltf_store_integer(
                to + k, (uint32_t)fmin(fmax(floats->values[i * width + k], 0), UINT8_MAX), 1);
    }
    const stored data = {
        floats->as_bytes ? GLTF_UINT8 : GLTF_FLOAT, {values, size}, {items, items_size}};
    return add(accessor, out, floats, &data);
}

swv_status swvi_gltf_out_integers(uint32_t *accessor, gltf_out *out, const uint32_t *values,
                                  size_t count, gltf_out_target target, gltf_value replaces)
{
    const gltf_out_floats shape = {.width = target == GLTF_OUT_INDICES ? 1 : 4,
                                   .count = count,
                                   .target = target,
                                   .replaces = replaces};
    const size_t total = count * shape.width, size = gltf_index_size(values, total);
    if (!swvi_array_reserve(&out->bytes, total * size))
        return SWV_ERR_MEMORY;
    char *bytes = out->bytes.items;
    for (size_t i = 0; i < total; i++)
        gltf_store_integer(bytes + i * size, values[i], size);
    const stored data = {gltf_index_component(size), {bytes, total * size}, {bytes, 0}};
    return add(accessor, out, &shape, &data);
}

uint32_t swvi_gltf_keep_accessor(gltf_out *out, gltf_value reference)
{
    const size_t index = swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, reference);
    if (index != GLTF_NONE && !swvi_gltf_out_is_claimed(out, GLTF_OUT_ACCESSORS, index))
        swvi_gltf_out_claim(out, GLTF_OUT_ACCESSORS, index);
    return (uint32_t)index;
}
