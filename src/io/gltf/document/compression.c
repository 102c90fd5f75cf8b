/* Buffer views that meshopt compresses, and primitives that Draco does. */
#include <math.h>

#include "io/decoders.h"
#include "io/gltf/document/accessor.h"

/* Draco holds about this many bytes for each vertex and index while it works. */
enum { DRACO_BYTES_PER_ITEM = 64 };
/* meshopt spends at least a few bits on each group of 16 bytes. */
enum { MOST_MESHOPT_GROWTH = 1024 };

const char *swvi_gltf_packing_of(gltf_value view)
{
    static const char *const names[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (swvi_gltf_extension_of(view, names[i]).json)
            return names[i];
    return NULL;
}

static swv_status unpack_view(swvi_text *out, gltf_document *document, gltf_value packed)
{
    static const char *const modes[] = {"attributes", "triangles", "indices", NULL};
    static const char *const filters[] = {"none",        "octahedral", "quaternion",
                                          "exponential", "color",      NULL};
    enum { FIRST_LATER_CODEC = 0xA1 };
    swvi_meshopt_view view = {0};
    swvi_text bytes;
    SWVI_TRY(swvi_gltf_buffer_range(&bytes, document, packed));
    SWVI_TRY(swvi_gltf_size(&view.count, swvi_gltf_member(packed, "count")));
    SWVI_TRY(swvi_gltf_size(&view.stride, swvi_gltf_member(packed, "byteStride")));
    SWVI_TRY(
        swvi_gltf_choice(&view.mode, modes, "a mode of meshopt", swvi_gltf_member(packed, "mode")));
    SWVI_TRY(swvi_gltf_choice(&view.filter, filters, "a filter of meshopt",
                              swvi_gltf_member(packed, "filter")));
    view.data = bytes.data;
    view.size = bytes.size;
    if ((double)view.count * (double)view.stride > (double)bytes.size * MOST_MESHOPT_GROWTH)
        return swvi_gltf_fail(packed, SWV_ERR_FORMAT, "%zu bytes cannot hold %zu elements",
                              bytes.size, view.count);
    char *data = swvi_arena_allocate(document->tree.arena, view.count, view.stride);
    if (!data)
        return SWV_ERR_MEMORY;
    const bool is_later = view.filter > SWVI_FILTER_EXPONENTIAL;
    if (!is_later && swvi_decoders_at_hand()->meshopt(data, &view) == SWV_OK) {
        *out = (swvi_text){data, view.count * view.stride};
        return SWV_OK;
    }
    if (is_later || (bytes.size > 0 && (unsigned char)*bytes.data == FIRST_LATER_CODEC))
        return swvi_gltf_fail(packed, SWV_ERR_UNSUPPORTED,
                              "it needs a later meshoptimizer than this build has");
    return swvi_gltf_fail(packed, SWV_ERR_FORMAT, "the compressed data is damaged");
}

/* Where the extension is optional, the plain data is there too. */
swv_status swvi_gltf_view_bytes(swvi_text *out, gltf_document *document, gltf_value view)
{
    const char *packing = swvi_gltf_packing_of(view);
    SWVI_TRY(swvi_gltf_check_extensions(document, view));
    if (!packing || !swvi_gltf_is_required(document, packing))
        return swvi_gltf_buffer_range(out, document, view);
    swvi_text *kept = &document->file.views[view.index];
    if (!kept->data)
        SWVI_TRY(unpack_view(kept, document, swvi_gltf_extension_of(view, packing)));
    *out = *kept;
    return SWV_OK;
}

static swv_status keep_accessor(const gltf_accessor *accessor, const double *values,
                                const uint32_t *indices)
{
    const size_t size = gltf_component_size(accessor->component), width = accessor->width;
    const size_t stride = indices ? size : gltf_padded(width * size);
    char *bytes = swvi_arena_zeroed(accessor->document->tree.arena, accessor->count, stride);
    for (size_t i = 0; bytes && i < accessor->count * width; i++) {
        const double value = indices ? indices[i] : values[i];
        char *at = bytes + i / width * stride + i % width * size;
        if (accessor->component == GLTF_FLOAT)
            gltf_store_floats(at, &value, 1);
        else
            gltf_store_integer(at, (uint32_t)(int64_t)fmin(fmax(value, INT32_MIN), UINT32_MAX),
                               size);
    }
    accessor->document->file.accessors[accessor->index] =
        (swvi_text){bytes, accessor->count * stride};
    return bytes ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status run_draco(const swvi_draco_mesh *mesh, gltf_value packed, swvi_heap *heap)
{
    const uint64_t cost =
        !mesh->indices ? 0
                       : DRACO_BYTES_PER_ITEM * (mesh->index_count + (uint64_t)mesh->vertex_count *
                                                                         mesh->attribute_count);
    if (!swvi_heap_charge(heap, cost))
        return SWV_ERR_MEMORY;
    const swv_status status = swvi_decoders_at_hand()->draco(mesh);
    swvi_heap_refund(heap, cost);
    return status != SWV_ERR_FORMAT
               ? status
               : swvi_gltf_fail(packed, status,
                                "the compressed data is damaged, or does not fit its accessors");
}

static swv_status unpack_primitive(gltf_document *document, gltf_value primitive, gltf_value packed,
                                   swvi_arena *arena)
{
    const gltf_value ids = swvi_gltf_member(packed, "attributes"),
                     reference = swvi_gltf_member(packed, "bufferView");
    const size_t count = swvi_gltf_length(ids, GLTF_OBJECT);
    gltf_accessor *accessors = SWVI_ARENA_NEW(arena, gltf_accessor, count), indices;
    swvi_draco_attribute *attributes = SWVI_ARENA_NEW(arena, swvi_draco_attribute, count);
    size_t view = 0;
    swvi_text bytes;
    SWVI_TRY(accessors && attributes ? swvi_gltf_require(reference) : SWV_ERR_MEMORY);
    SWVI_TRY(swvi_gltf_reference(&view, document, GLTF_BUFFER_VIEWS, reference));
    SWVI_TRY(
        swvi_gltf_view_bytes(&bytes, document, swvi_gltf_at(document, GLTF_BUFFER_VIEWS, view)));
    SWVI_TRY(swvi_gltf_accessor(&indices, document, swvi_gltf_member(primitive, "indices"),
                                GLTF_SCALAR));
    if (document->file.accessors[indices.index].data)
        return SWV_OK;
    for (size_t i = 0; i < count; i++) {
        swvi_text name;
        int64_t id = 0;
        SWVI_TRY(swvi_gltf_integer(&id, 0, UINT32_MAX, swvi_gltf_member_at(&name, ids, i)));
        const char *key = swvi_arena_copy_text(arena, name);
        SWVI_TRY(key ? swvi_gltf_accessor(
                           &accessors[i], document,
                           swvi_gltf_member(swvi_gltf_member(primitive, "attributes"), key),
                           GLTF_ANY_TYPE)
                     : SWV_ERR_MEMORY);
        SWVI_TRY(swvi_gltf_accessor_expect(&accessors[i], accessors->count, "vertex"));
        attributes[i] = (swvi_draco_attribute){(uint32_t)id, .width = accessors[i].width};
    }
    swvi_draco_mesh mesh = {bytes.data,    bytes.size, count > 0 ? accessors->count : 0,
                            indices.count, count,      .attributes = attributes};
    SWVI_TRY(run_draco(&mesh, packed, arena->heap));
    for (size_t i = 0; i < count; i++) {
        attributes[i].values =
            swvi_arena_allocate(arena, mesh.vertex_count, attributes[i].width * sizeof(double));
        if (!attributes[i].values)
            return SWV_ERR_MEMORY;
    }
    mesh.indices = SWVI_ARENA_NEW(arena, uint32_t, indices.count);
    uint32_t *const corners = mesh.indices;
    if (!corners)
        return SWV_ERR_MEMORY;
    SWVI_TRY(run_draco(&mesh, packed, arena->heap));
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(keep_accessor(&accessors[i], attributes[i].values, NULL));
    return keep_accessor(&indices, NULL, corners);
}

swv_status swvi_gltf_unpack_primitive(gltf_document *document, gltf_value primitive)
{
    const gltf_value packed = swvi_gltf_extension_of(primitive, GLTF_DRACO);
    if (!swvi_decoders_at_hand()->draco)
        return swvi_gltf_fail(primitive, SWV_ERR_UNSUPPORTED,
                              "its data needs the extension " GLTF_DRACO
                              ", which this build does not read");
    swvi_arena arena = {.heap = document->tree.arena->heap};
    const swv_status status = unpack_primitive(document, primitive, packed, &arena);
    swvi_arena_release(&arena);
    return status;
}
