#include "io/gltf/document/accessor.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    size_t width;
} shapes[] = {
    {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}; /* by bit of gltf_type */

enum { SHAPE_COUNT = sizeof shapes / sizeof *shapes };

/* Elements in a buffer. */
typedef struct run {
    gltf_component component;
    size_t count, width, stride;
    const unsigned char *data; /* NULL for zeros */
} run;

/* An accessor's elements, and the sparse ones that replace some of them. */
typedef struct storage {
    run dense, sparse_indices, sparse_values;
} storage;

static bool is_unsigned(gltf_component component)
{
    return component == GLTF_UINT8 || component == GLTF_UINT16 || component == GLTF_UINT32;
}

static swv_status read_component_type(gltf_component *out, gltf_value object)
{
    const gltf_value value = swvi_gltf_member(object, "componentType");
    size_t code = 0;
    SWVI_TRY(swvi_gltf_require(value));
    SWVI_TRY(swvi_gltf_size(&code, value));
    if ((code < GLTF_INT8 || code > GLTF_UINT16) && code != GLTF_UINT32 && code != GLTF_FLOAT)
        return swvi_gltf_fail(value, SWV_ERR_FORMAT, "is %zu, expected 5120 to 5123, 5125 or 5126",
                              code);
    *out = (gltf_component)code;
    return SWV_OK;
}

static swv_status read_count(size_t *out, gltf_value object, size_t max)
{
    const gltf_value value = swvi_gltf_member(object, "count");
    int64_t count = 0;
    SWVI_TRY(swvi_gltf_require(value));
    SWVI_TRY(swvi_gltf_integer(&count, 0, (int64_t)max, value));
    *out = (size_t)count;
    return SWV_OK;
}

static swv_status read_type(gltf_accessor *accessor, unsigned types)
{
    const gltf_value value = swvi_gltf_member(accessor->object, "type");
    swvi_text name = {0};
    SWVI_TRY(swvi_gltf_require(value));
    SWVI_TRY(swvi_gltf_string(&name, value));
    const char *wanted = "";
    for (unsigned i = 0; i < SHAPE_COUNT; i++) {
        if (!(types >> i & 1))
            continue;
        wanted = shapes[i].name;
        if (swvi_text_is(name, wanted)) {
            accessor->type = (gltf_type)(1U << i);
            accessor->width = shapes[i].width;
            return SWV_OK;
        }
    }
    return swvi_gltf_fail(accessor->use, SWV_ERR_FORMAT,
                          "its accessor's type is \"%.*s\", expected %s%s", SWVI_SHOW(name),
                          types & (types - 1) ? "one such as " : "", wanted);
}

swv_status swvi_gltf_accessor(gltf_accessor *out, gltf_document *document, gltf_value reference,
                              unsigned types)
{
    *out = (gltf_accessor){.document = document, .use = reference};
    SWVI_TRY(swvi_gltf_require(reference));
    SWVI_TRY(swvi_gltf_reference(&out->index, document, GLTF_ACCESSORS, reference));
    out->object = swvi_gltf_at(document, GLTF_ACCESSORS, out->index);
    SWVI_TRY(read_type(out, types));
    SWVI_TRY(read_component_type(&out->component, out->object));
    SWVI_TRY(swvi_gltf_boolean(&out->normalized, swvi_gltf_member(out->object, "normalized")));
    return read_count(&out->count, out->object, UINT32_MAX);
}

swv_status swvi_gltf_accessor_expect(const gltf_accessor *accessor, size_t count, const char *what)
{
    if (accessor->count == count)
        return SWV_OK;
    return swvi_gltf_fail(accessor->use, SWV_ERR_FORMAT,
                          "its accessor has %zu elements, expected %zu: one for each %s",
                          accessor->count, count, what);
}

static swv_status read_stride(run *elements, gltf_value holder, size_t element_size)
{
    const gltf_value value = swvi_gltf_member(holder, "byteStride");
    size_t stride = 0;
    SWVI_TRY(swvi_gltf_size(&stride, value));
    if (stride == 0)
        return SWV_OK;
    if (stride < element_size)
        return swvi_gltf_fail(value, SWV_ERR_FORMAT, "is %zu, less than an element's %zu bytes",
                              stride, element_size);
    elements->stride = stride;
    return SWV_OK;
}

/* Points a packed run at the bytes that an object's bufferView and byteOffset name. */
static swv_status locate(run *elements, gltf_document *document, gltf_value object, bool strided)
{
    const gltf_value reference = swvi_gltf_member(object, "bufferView");
    size_t index = GLTF_NONE, offset = 0;
    swvi_text bytes = {0};
    SWVI_TRY(swvi_gltf_require(reference));
    SWVI_TRY(swvi_gltf_reference(&index, document, GLTF_BUFFER_VIEWS, reference));
    SWVI_TRY(swvi_gltf_size(&offset, swvi_gltf_member(object, "byteOffset")));
    const gltf_value view = swvi_gltf_at(document, GLTF_BUFFER_VIEWS, index);
    SWVI_TRY(swvi_gltf_view_bytes(&bytes, document, view));

    const size_t size = elements->width * gltf_component_size(elements->component);
    if (strided)
        SWVI_TRY(read_stride(elements, document->version == 1 ? object : view, size));
    if (elements->count == 0)
        return SWV_OK;
    const size_t steps = elements->count - 1;
    if (offset > bytes.size || size > bytes.size - offset ||
        (steps > 0 && elements->stride > (bytes.size - offset - size) / steps))
        return swvi_gltf_fail(object, SWV_ERR_INDEX,
                              "%zu elements, %zu bytes apart from offset %zu, are out of range for "
                              "a buffer view of %zu bytes",
                              elements->count, elements->stride, offset, bytes.size);
    elements->data = (const unsigned char *)bytes.data + offset;
    return SWV_OK;
}

/* Only MAT2 and MAT3 pad their columns, and nothing that is read has those types. */
static run packed_run(const gltf_accessor *accessor)
{
    return (run){accessor->component, accessor->count, accessor->width,
                 accessor->width * gltf_component_size(accessor->component), NULL};
}

static inline double number_at(const unsigned char *bytes, gltf_component component)
{
    if (component <= GLTF_UINT8)
        return component == GLTF_INT8 ? (int8_t)bytes[0] : bytes[0];
    uint32_t bits = bytes[0] | (uint32_t)bytes[1] << 8;
    if (component <= GLTF_UINT16)
        return component == GLTF_INT16 ? (int16_t)bits : (int32_t)bits;
    bits |= (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    float real;
    memcpy(&real, &bits, sizeof real);
    return component == GLTF_FLOAT ? (double)real : (double)bits;
}

static uint32_t index_at(const run *indices, size_t i)
{
    if (!indices->data)
        return 0;
    return (uint32_t)number_at(indices->data + i * indices->stride, indices->component);
}

static swv_status locate_sparse_indices(run *out, const gltf_accessor *accessor, gltf_value object,
                                        size_t count)
{
    *out = (run){.count = count, .width = 1};
    SWVI_TRY(swvi_gltf_require(object));
    SWVI_TRY(swvi_gltf_object(object));
    SWVI_TRY(read_component_type(&out->component, object));
    if (!is_unsigned(out->component))
        return swvi_gltf_fail(object, SWV_ERR_FORMAT, "componentType must be 5121, 5123 or 5125");
    out->stride = gltf_component_size(out->component);
    SWVI_TRY(locate(out, accessor->document, object, false));
    for (size_t i = 0; i < count; i++)
        if (index_at(out, i) >= accessor->count)
            return swvi_gltf_fail(object, SWV_ERR_INDEX,
                                  "index %zu is out of range for %zu elements",
                                  (size_t)index_at(out, i), accessor->count);
    return SWV_OK;
}

static swv_status locate_sparse(storage *out, const gltf_accessor *accessor, gltf_value sparse)
{
    const gltf_value values = swvi_gltf_member(sparse, "values");
    out->sparse_values = packed_run(accessor);
    SWVI_TRY(swvi_gltf_object(sparse));
    SWVI_TRY(read_count(&out->sparse_values.count, sparse, accessor->count));
    SWVI_TRY(locate_sparse_indices(&out->sparse_indices, accessor,
                                   swvi_gltf_member(sparse, "indices"), out->sparse_values.count));
    SWVI_TRY(swvi_gltf_require(values));
    SWVI_TRY(swvi_gltf_object(values));
    return locate(&out->sparse_values, accessor->document, values, false);
}

/* Zeros take no bytes, but very many make sense only beside data of that size, as a morph target's
 * do beside its mesh. */
static swv_status check_zero_count(const gltf_accessor *accessor)
{
    enum { ALWAYS_PLAUSIBLE = 1 << 24 };
    gltf_document *document = accessor->document;
    uint64_t most = ALWAYS_PLAUSIBLE;
    for (size_t i = 0; accessor->count > most && i < swvi_gltf_count(document, GLTF_BUFFERS); i++) {
        swvi_text buffer;
        SWVI_TRY(swvi_gltf_buffer(&buffer, document, i));
        most += buffer.size;
    }
    if (accessor->count <= most)
        return SWV_OK;
    return swvi_gltf_fail(accessor->object, SWV_ERR_LIMIT,
                          "%zu elements have no buffer view; the limit is 2^24 more than the bytes "
                          "in the file's buffers",
                          accessor->count);
}

static swv_status locate_storage(storage *out, const gltf_accessor *accessor)
{
    const gltf_value object = accessor->object, sparse = swvi_gltf_member(object, "sparse");
    *out = (storage){.dense = packed_run(accessor)};
    swvi_build *build = accessor->document->build;
    SWVI_TRY(swvi_stages_add(&build->stages, accessor->count, &build->report));
    SWVI_TRY(swvi_gltf_check_extensions(accessor->document, object));
    const swvi_text unpacked = accessor->document->file.accessors[accessor->index];
    if (unpacked.size > 0) {
        out->dense.data = (const unsigned char *)unpacked.data;
        out->dense.stride = unpacked.size / accessor->count;
    } else if (accessor->document->version == 1 || swvi_gltf_member(object, "bufferView").json)
        SWVI_TRY(locate(&out->dense, accessor->document, object, true));
    else
        SWVI_TRY(check_zero_count(accessor));
    return sparse.json ? locate_sparse(out, accessor, sparse) : SWV_OK;
}

static inline void decode_element(double *out, const run *elements, size_t i)
{
    const size_t size = gltf_component_size(elements->component);
    if (!elements->data) {
        memset(out, 0, elements->width * sizeof *out);
        return;
    }
    const unsigned char *element = elements->data + i * elements->stride;
    for (size_t k = 0; k < elements->width; k++)
        out[k] = number_at(element + k * size, elements->component);
}

/* The lowest signed value means -1, as does the one above it. */
static void normalize(double *values, size_t count, gltf_component component)
{
    const size_t bits = 8 * gltf_component_size(component) - (is_unsigned(component) ? 0 : 1);
    const double largest = (double)((UINT64_C(1) << bits) - 1);
    for (size_t i = 0; i < count; i++)
        values[i] = values[i] < -largest ? -1 : values[i] / largest;
}

/* Checks or normalises the values of count elements: those listed, or else the first ones. */
static swv_status finish(double *values, size_t count, const uint32_t *elements,
                         const gltf_accessor *accessor)
{
    const size_t width = accessor->width;
    if (accessor->component != GLTF_FLOAT) {
        if (accessor->normalized)
            normalize(values, count * width, accessor->component);
        return SWV_OK;
    }
    for (size_t i = 0; i < count * width; i++)
        if (!isfinite(values[i]) && accessor->mended) {
            values[i] = 0;
            ++*accessor->mended;
        } else if (!isfinite(values[i]))
            return swvi_gltf_fail(accessor->object, SWV_ERR_NOT_FINITE,
                                  "element %zu holds a number that is not finite",
                                  elements ? elements[i / width] : i / width);
    return SWV_OK;
}

swv_status swvi_gltf_accessor_reals(double **out, swvi_arena *arena, const gltf_accessor *accessor)
{
    const size_t count = accessor->count, width = accessor->width;
    storage stored;
    SWVI_TRY(locate_storage(&stored, accessor));
    double *values = swvi_arena_allocate(arena, count, width * sizeof *values);
    if (!values)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        decode_element(values + width * i, &stored.dense, i);
    for (size_t i = 0; i < stored.sparse_values.count; i++)
        decode_element(values + width * index_at(&stored.sparse_indices, i), &stored.sparse_values,
                       i);
    *out = values;
    return finish(values, count, NULL, accessor);
}

swv_status swvi_gltf_accessor_changes(gltf_changes *out, swvi_arena *arena,
                                      const gltf_accessor *accessor, size_t most)
{
    storage stored;
    SWVI_TRY(locate_storage(&stored, accessor));
    const size_t count = stored.sparse_values.count, width = accessor->width;
    if (stored.dense.data || count > most)
        return SWV_OK;
    *out = (gltf_changes){count, SWVI_ARENA_NEW(arena, uint32_t, count),
                          swvi_arena_allocate(arena, count, width * sizeof(double))};
    if (!out->elements || !out->values)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        out->elements[i] = index_at(&stored.sparse_indices, i);
        decode_element(out->values + width * i, &stored.sparse_values, i);
    }
    return finish(out->values, count, out->elements, accessor);
}

swv_status swvi_gltf_accessor_indices(uint32_t **out, swvi_arena *arena,
                                      const gltf_accessor *accessor)
{
    if (!is_unsigned(accessor->component) || accessor->type != GLTF_SCALAR)
        return swvi_gltf_fail(accessor->use, SWV_ERR_FORMAT,
                              "its accessor must hold scalars of componentType 5121, 5123 or 5125");
    storage stored;
    SWVI_TRY(locate_storage(&stored, accessor));
    uint32_t *indices = SWVI_ARENA_NEW(arena, uint32_t, accessor->count);
    if (!indices)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < accessor->count; i++)
        indices[i] = index_at(&stored.dense, i);
    for (size_t i = 0; i < stored.sparse_values.count; i++)
        indices[index_at(&stored.sparse_indices, i)] = index_at(&stored.sparse_values, i);
    *out = indices;
    return SWV_OK;
}

swv_status swvi_gltf_accessor_bytes(swvi_text *out, gltf_document *document, gltf_value object)
{
    gltf_accessor accessor = {.document = document, .use = object, .object = object};
    SWVI_TRY(read_type(&accessor, GLTF_ANY_TYPE));
    SWVI_TRY(read_component_type(&accessor.component, object));
    SWVI_TRY(read_count(&accessor.count, object, UINT32_MAX));
    run elements = packed_run(&accessor);
    const size_t size = elements.stride;
    SWVI_TRY(locate(&elements, document, object, true));
    if (elements.stride == size)
        *out = (swvi_text){(const char *)elements.data, elements.count * size};
    return SWV_OK;
}

void swvi_gltf_begin_decoding(const gltf_document *document)
{
    uint64_t total = (uint64_t)GLTF_NODE_WORK * swvi_gltf_count(document, GLTF_NODES);
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_ACCESSORS); i++) {
        const gltf_value accessor = swvi_gltf_at(document, GLTF_ACCESSORS, i);
        const double count = swvi_gltf_number_or(swvi_gltf_member(accessor, "count"), 0);
        total += count > 0 && count <= UINT32_MAX ? (uint64_t)count : 0;
    }
    swvi_stages_begin(&document->build->stages, SWVI_DECODING_SHARE, total);
}
