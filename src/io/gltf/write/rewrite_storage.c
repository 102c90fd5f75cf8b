/* Gathers every buffer view, side image and new accessor into the one buffer.
 *
 * A new accessor takes the index of the one it replaces if nothing uses that any more, and new
 * views take those of the views that this frees. So old data goes, and no other index moves. */
#include "io/gltf/document/uri.h"
#include "io/gltf/read/physics_parts.h"
#include "io/gltf/write/rewrite_parts.h"

typedef struct storage {
    gltf_rewrite *rewrite;
    size_t accessor_count, view_count; /* the source's */
    bool *accessor_is_kept, *view_is_free;
    size_t next_view; /* none below it is still free */
} storage;

/* Sets the flag that a reference names, if it is one of the source's. */
static void mark(bool *flags, size_t count, const json_t *reference, bool value)
{
    const double index = json_is_number(reference) ? json_number_value(reference) : -1;
    if (index >= 0 && index < (double)count)
        flags[(size_t)index] = value;
}

static void keep_accessor(const storage *state, const json_t *reference)
{
    mark(state->accessor_is_kept, state->accessor_count, reference, true);
}

static void keep_attributes(const storage *state, json_t *attributes)
{
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at))
        keep_accessor(state, json_object_iter_value(at));
}

static void keep_primitive(const storage *state, json_t *primitive)
{
    const json_t *targets = json_object_get(primitive, "targets");
    keep_accessor(state, json_object_get(primitive, "indices"));
    keep_attributes(state, json_object_get(primitive, "attributes"));
    for (size_t i = 0; i < json_array_size(targets); i++)
        keep_attributes(state, json_array_get(targets, i));
}

static void keep_sampler(const storage *state, json_t *sampler)
{
    keep_accessor(state, json_object_get(sampler, "input"));
    keep_accessor(state, json_object_get(sampler, "output"));
}

static void keep_skin(const storage *state, json_t *skin)
{
    keep_accessor(state, json_object_get(skin, "inverseBindMatrices"));
}

static void keep_instances(const storage *state, json_t *node)
{
    keep_attributes(state, json_object_get(swvi_rewrite_extension(node, "EXT_mesh_gpu_instancing"),
                                           "attributes"));
}

/* Visits the items of a collection or, given `inner`, those of that array in each. */
static void visit(const storage *state, const char *collection, const char *inner,
                  void (*keep)(const storage *, json_t *))
{
    const json_t *items = json_object_get(state->rewrite->root, collection);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const json_t *parts = inner ? json_object_get(item, inner) : NULL;
        if (!inner)
            keep(state, item);
        for (size_t k = 0; k < json_array_size(parts); k++)
            keep(state, json_array_get(parts, k));
    }
}

static void mark_views(const storage *state, const json_t *object, bool is_free)
{
    const json_t *sparse = json_object_get(object, "sparse");
    const json_t *holders[] = {object, json_object_get(sparse, "indices"),
                               json_object_get(sparse, "values")};
    for (size_t i = 0; i < sizeof holders / sizeof *holders; i++)
        mark(state->view_is_free, state->view_count, json_object_get(holders[i], "bufferView"),
             is_free);
}

static void keep_views(const storage *state, json_t *object)
{
    mark_views(state, object, false);
}

static swv_status place_accessor(const storage *state, const gltf_new_accessor *added)
{
    json_t *root = state->rewrite->root;
    size_t index = added->replaces;
    if (index == GLTF_NONE || state->accessor_is_kept[index]) {
        SWVI_TRY(swvi_rewrite_append(&index, root, "accessors", json_incref(added->object)));
    } else {
        json_t *accessors = json_object_get(root, "accessors");
        state->accessor_is_kept[index] = true;
        mark_views(state, json_array_get(accessors, index), true);
        (void)json_array_set(accessors, index, added->object); /* it allocates nothing */
    }
    (void)json_integer_set(added->reference, (json_int_t)index);
    return SWV_OK;
}

static swv_status store_bytes(json_t *view, gltf_rewrite *rewrite, swvi_text bytes)
{
    uint64_t offset = 0;
    SWVI_TRY(swvi_gltf_buffer_append(&offset, &rewrite->buffer, bytes.data, bytes.size));
    SWVI_TRY(swvi_rewrite_set_size(view, "buffer", 0));
    if (offset > 0 || json_object_get(view, "byteOffset"))
        SWVI_TRY(swvi_rewrite_set_size(view, "byteOffset", offset));
    return swvi_rewrite_set_size(view, "byteLength", bytes.size);
}

/* Gives holder a new buffer view. */
static swv_status add_view(json_t *holder, storage *state, swvi_text bytes, unsigned target)
{
    json_t *root = state->rewrite->root, *view = json_object();
    while (state->next_view < state->view_count && !state->view_is_free[state->next_view])
        state->next_view++;
    size_t index = state->next_view;
    if (index == state->view_count)
        SWVI_TRY(swvi_rewrite_append(&index, root, "bufferViews", view));
    else if (json_array_set_new(json_object_get(root, "bufferViews"), state->next_view++, view))
        return SWV_ERR_MEMORY;
    SWVI_TRY(store_bytes(view, state->rewrite, bytes));
    if (target != 0)
        SWVI_TRY(swvi_rewrite_set_size(view, "target", target));
    return swvi_rewrite_set_size(holder, "bufferView", index);
}

static swv_status store_accessor(storage *state, const gltf_new_accessor *added)
{
    if (added->values.size == 0)
        return SWV_OK;
    if (added->sparse_indices.size == 0)
        return add_view(added->object, state, added->values, added->target);
    json_t *sparse = json_pack("{s:I, s:{s:i}, s:{}}", "count",
                               (json_int_t)(added->sparse_indices.size / sizeof(uint32_t)),
                               "indices", "componentType", GLTF_UINT32, "values");
    SWVI_TRY(swvi_rewrite_set(added->object, "sparse", sparse));
    SWVI_TRY(add_view(json_object_get(sparse, "indices"), state, added->sparse_indices, 0));
    return add_view(json_object_get(sparse, "values"), state, added->values, 0);
}

static swv_status carry_range(json_t *out, gltf_rewrite *rewrite, gltf_value range)
{
    swvi_text bytes;
    SWVI_TRY(swvi_gltf_buffer_range(&bytes, &rewrite->document, range));
    return store_bytes(out, rewrite, bytes);
}

/* A view that meshopt compresses names two ranges. Its own may be in a buffer with no data, which
 * only says how much room the decoder needs. */
static swv_status carry_view(gltf_rewrite *rewrite, size_t index)
{
    static const char *const names[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
    const gltf_value view = swvi_gltf_at(&rewrite->document, GLTF_BUFFER_VIEWS, index);
    json_t *out = swvi_rewrite_item(rewrite, GLTF_BUFFER_VIEWS, index);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        gltf_value compressed;
        SWVI_TRY(swvi_gltf_extension(&compressed, view, names[i]));
        if (!compressed.json)
            continue;
        SWVI_TRY(carry_range(swvi_rewrite_extension(out, names[i]), rewrite, compressed));
        if (!swvi_gltf_is_required(&rewrite->document, names[i]))
            continue;
        size_t length = 0;
        SWVI_TRY(swvi_gltf_size(&length, swvi_gltf_member(view, "byteLength")));
        SWVI_TRY(swvi_rewrite_set_size(out, "buffer", 1));
        return swvi_rewrite_set_size(out, "byteOffset",
                                     swvi_gltf_buffer_reserve(&rewrite->buffer, names[i], length));
    }
    SWVI_TRY(swvi_gltf_check_extensions(&rewrite->document, view));
    return carry_range(out, rewrite, view);
}

static const char *media_type(swvi_text bytes)
{
    static const struct {
        size_t offset;
        const char *signature, *type;
    } known[] = {{0, "\x89PNG", "image/png"},   {0, "\xFF\xD8\xFF", "image/jpeg"},
                 {8, "WEBP", "image/webp"},     {0, "\xABKTX 20", "image/ktx2"},
                 {4, "ftypavif", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"},
                 {0, "GIF8", "image/gif"},      {0, "BM", "image/bmp"}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        const size_t offset = known[i].offset;
        if (bytes.size > offset &&
            swvi_text_starts_with((swvi_text){bytes.data + offset, bytes.size - offset},
                                  known[i].signature))
            return known[i].type;
    }
    return NULL;
}

/* An image that cannot be embedded keeps its URI. The cause is a note, and no error. */
static swv_status embed_image(json_t *out, storage *state, gltf_value image)
{
    const gltf_value uri = swvi_gltf_member(image, "uri");
    if (!json_is_string(uri.json) || swvi_gltf_is_data_uri(json_string_value(uri.json)))
        return SWV_OK;
    swvi_report *report = &state->rewrite->document.build->report;
    swv_error *error = report->error, cause = {0};
    swvi_text bytes = {0};
    report->error = &cause;
    swv_status status = swvi_gltf_read_uri(&bytes, uri, SIZE_MAX);
    const char *type = media_type(bytes);
    if (!type && bytes.size > 0)
        type = json_string_value(swvi_gltf_member(image, "mimeType").json);
    if (status == SWV_OK && !type)
        status = swvi_gltf_fail(uri, SWV_ERR_FORMAT, "the file is in no known image format");
    report->error = error;
    if (status == SWV_ERR_MEMORY)
        return status;
    if (status != SWV_OK) {
        swvi_plan_note(state->rewrite->plan, SWV_CONVERT_LEFT_OUT, -1,
                       "%s; the image keeps its URI", cause.message);
        return SWV_OK;
    }
    (void)json_object_del(out, "uri");
    SWVI_TRY(swvi_rewrite_set(out, "mimeType", json_string(type)));
    return add_view(out, state, bytes, 0);
}

static void drop_old_buffers(const gltf_rewrite *rewrite)
{
    for (size_t i = 0; i < swvi_gltf_count(&rewrite->document, GLTF_BUFFERS); i++)
        if (json_object_get(swvi_rewrite_item(rewrite, GLTF_BUFFERS, i), "extras"))
            swvi_plan_note(rewrite->plan, SWV_CONVERT_LEFT_OUT, -1,
                           "buffers[%zu]: its extras are left out, as the buffers are merged", i);
    (void)json_object_del(rewrite->root, "buffers");
}

static swv_status fill_buffer(storage *state)
{
    gltf_rewrite *rewrite = state->rewrite;
    const gltf_new_accessor *added = rewrite->accessors.items;
    for (size_t i = 0; i < rewrite->accessors.count; i++)
        SWVI_TRY(store_accessor(state, &added[i]));
    const gltf_value images = swvi_gltf_member(rewrite->document.root, "images");
    for (size_t i = 0; i < json_array_size(images.json); i++)
        SWVI_TRY(embed_image(json_array_get(json_object_get(rewrite->root, "images"), i), state,
                             swvi_gltf_item(images, i)));
    for (size_t i = 0; i < state->view_count; i++)
        if (i >= state->next_view || !state->view_is_free[i])
            SWVI_TRY(carry_view(rewrite, i));
    drop_old_buffers(rewrite);
    return SWV_OK;
}

swv_status swvi_rewrite_storage(gltf_rewrite *rewrite)
{
    const gltf_document *document = &rewrite->document;
    storage state = {.rewrite = rewrite,
                     .accessor_count = swvi_gltf_count(document, GLTF_ACCESSORS),
                     .view_count = swvi_gltf_count(document, GLTF_BUFFER_VIEWS)};
    state.accessor_is_kept =
        SWVI_ARENA_ZEROED(&document->build->scratch, bool, state.accessor_count);
    state.view_is_free = SWVI_ARENA_ZEROED(&document->build->scratch, bool, state.view_count);
    if (!state.accessor_is_kept || !state.view_is_free)
        return SWV_ERR_MEMORY;
    visit(&state, "meshes", "primitives", keep_primitive);
    visit(&state, "animations", "samplers", keep_sampler);
    visit(&state, "skins", NULL, keep_skin);
    visit(&state, "nodes", NULL, keep_instances);
    const gltf_new_accessor *added = rewrite->accessors.items;
    for (size_t i = 0; i < rewrite->accessors.count; i++)
        SWVI_TRY(place_accessor(&state, &added[i]));
    visit(&state, "accessors", NULL, keep_views);
    visit(&state, "images", NULL, keep_views);
    return fill_buffer(&state);
}
