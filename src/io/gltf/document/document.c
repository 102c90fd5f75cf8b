#include "io/gltf/document/document.h"

#include <stdio.h>

#include "io/gltf/document/container.h"
#include "support/encoding.h"

static const char *const collection_names[GLTF_KIND_COUNT] = {
    [GLTF_ACCESSORS] = "accessors", [GLTF_ANIMATIONS] = "animations",
    [GLTF_BUFFERS] = "buffers",     [GLTF_BUFFER_VIEWS] = "bufferViews",
    [GLTF_CAMERAS] = "cameras",     [GLTF_MATERIALS] = "materials",
    [GLTF_MESHES] = "meshes",       [GLTF_NODES] = "nodes",
    [GLTF_SCENES] = "scenes",       [GLTF_SKINS] = "skins"};

swv_status swvi_gltf_collect(gltf_collection *out, gltf_value whole)
{
    swvi_arena *scratch = &whole.tree->build->scratch;
    const bool keyed = json_is_object(whole.json);
    *out = (gltf_collection){.whole = whole, .count = json_object_size(whole.json)};
    if (!keyed)
        SWVI_TRY(swvi_gltf_array(&out->count, whole));
    out->items = SWVI_ARENA_NEW(scratch, gltf_value, out->count);
    if (!out->items || (keyed && !swvi_map_init(&out->ids, scratch, out->count)))
        return SWV_ERR_MEMORY;

    void *member = json_object_iter(whole.json);
    for (size_t i = 0; i < out->count; i++) {
        gltf_value *item = &out->items[i];
        if (keyed) {
            *item = swvi_gltf_member(whole, json_object_iter_key(member));
            swvi_map_insert(&out->ids, swvi_text_of(item->key), i);
            member = json_object_iter_next(whole.json, member);
        } else {
            *item = swvi_gltf_item(whole, i);
        }
        if (!json_is_object(item->json))
            return swvi_gltf_fail_type(*item, "an object");
    }
    return SWV_OK;
}

static const char *collection_name(const gltf_collection *collection)
{
    return collection->whole.key ? collection->whole.key : "the list";
}

static swv_status find_id(size_t *index, const gltf_collection *collection, gltf_value reference)
{
    swvi_text id = {0};
    SWVI_TRY(swvi_gltf_string(&id, reference));
    const size_t found = collection->count ? swvi_map_find(&collection->ids, id) : SWVI_MAP_ABSENT;
    if (found == SWVI_MAP_ABSENT)
        return swvi_gltf_fail(reference, SWV_ERR_INDEX, "there is no \"%.*s\" in %s", SWVI_SHOW(id),
                              collection_name(collection));
    *index = found;
    return SWV_OK;
}

swv_status swvi_gltf_find(size_t *index, const gltf_collection *collection, gltf_value reference)
{
    if (!reference.json)
        return SWV_OK;
    if (collection->count ? json_is_object(collection->whole.json) : json_is_string(reference.json))
        return find_id(index, collection, reference);
    size_t found = 0;
    SWVI_TRY(swvi_gltf_size(&found, reference));
    if (found >= collection->count)
        return swvi_gltf_fail(reference, SWV_ERR_INDEX, "index %zu is out of range; %s has %zu",
                              found, collection_name(collection), collection->count);
    *index = found;
    return SWV_OK;
}

swv_status swvi_gltf_reference(size_t *index, const gltf_document *document, gltf_kind kind,
                               gltf_value reference)
{
    return swvi_gltf_find(index, &document->collections[kind], reference);
}

swv_status swvi_gltf_name(const char **out, gltf_value item)
{
    const gltf_value given = swvi_gltf_member(item, "name");
    swvi_text name = {"", 0};
    SWVI_TRY(swvi_gltf_string(&name, given));
    swvi_arena *arena = &item.tree->build->scene->arena;
    *out = swvi_copy_name(arena, name);
    if (*out && **out == '\0') {
        char number[sizeof "#18446744073709551615"];
        (void)snprintf(number, sizeof number, "#%zu", item.index);
        *out = swvi_copy_name(arena, swvi_text_of(item.key ? item.key : number));
    }
    return *out ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_gltf_default_scene(gltf_value *out, const gltf_document *document)
{
    size_t index = 0;
    SWVI_TRY(swvi_gltf_reference(&index, document, GLTF_SCENES,
                                 swvi_gltf_member(document->root, "scene")));
    *out = swvi_gltf_count(document, GLTF_SCENES) > 0
               ? swvi_gltf_at(document, GLTF_SCENES, index)
               : swvi_gltf_item(document->collections[GLTF_SCENES].whole, 0);
    return SWV_OK;
}

/* Early 1.0 files state no version, and are known by their collections. */
static swv_status infer_version(gltf_document *document, gltf_value version)
{
    bool is_gltf = swvi_gltf_member(document->root, "asset").json != NULL;
    for (size_t kind = 0; kind < GLTF_KIND_COUNT; kind++) {
        const json_t *collection = swvi_gltf_member(document->root, collection_names[kind]).json;
        if (json_is_object(collection)) {
            document->version = 1;
            return SWV_OK;
        }
        is_gltf |= collection != NULL;
    }
    if (is_gltf)
        return swvi_gltf_fail(version, SWV_ERR_FORMAT, "missing; glTF 2.0 requires asset.version");
    return swvi_gltf_fail(document->root, SWV_ERR_UNKNOWN_FORMAT,
                          "not an FBX or glTF file: it is JSON, but has no \"asset\"");
}

static swv_status read_version(gltf_document *document)
{
    const gltf_value asset = swvi_gltf_member(document->root, "asset");
    const gltf_value version = swvi_gltf_member(asset, "version");
    SWVI_TRY(swvi_gltf_object(asset));
    if (!version.json)
        return infer_version(document, version);

    const double number = json_number_value(version.json);
    swvi_text text = swvi_text_of(number >= 1 && number < 2 ? "1" : "2");
    if (number < 1 || number >= 3)
        SWVI_TRY(swvi_gltf_string(&text, version));
    if ((text.data[0] != '1' && text.data[0] != '2') || (text.size > 1 && text.data[1] != '.'))
        return swvi_gltf_fail(version, SWV_ERR_UNSUPPORTED,
                              "glTF \"%.*s\" is not read; expected 1.0 or 2.x", SWVI_SHOW(text));
    document->version = text.data[0] - '0';

    const gltf_value least = swvi_gltf_member(asset, "minVersion");
    text = swvi_text_of("2.0");
    SWVI_TRY(swvi_gltf_string(&text, least));
    if (!swvi_text_is(text, "2.0") && !swvi_text_is(text, "2") &&
        !swvi_text_starts_with(text, "1."))
        return swvi_gltf_fail(least, SWV_ERR_UNSUPPORTED,
                              "the file needs glTF \"%.*s\"; versions up to 2.0 are read",
                              SWVI_SHOW(text));
    return SWV_OK;
}

static swv_status read_collections(gltf_document *document)
{
    for (size_t kind = 0; kind < GLTF_KIND_COUNT; kind++) {
        const gltf_value whole = swvi_gltf_member(document->root, collection_names[kind]);
        if (document->version == 2 && json_object_size(whole.json) > 0)
            return swvi_gltf_fail_type(whole, "an array");
        SWVI_TRY(swvi_gltf_collect(&document->collections[kind], whole));
    }
    const size_t count = swvi_gltf_count(document, GLTF_BUFFERS);
    document->buffers = SWVI_ARENA_NEW(&document->build->scratch, swvi_text, count);
    if (!document->buffers)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        document->buffers[i] = (swvi_text){0};
    return SWV_OK;
}

swv_status swvi_gltf_open(gltf_document *document, swvi_build *build, swvi_text content)
{
    *document = (gltf_document){.build = build, .tree = {.build = build}};
    SWVI_TRY(swvi_gltf_parse(document, content));
    document->root = swvi_gltf_root(&document->tree);
    SWVI_TRY(swvi_gltf_object(document->root));
    SWVI_TRY(read_version(document));
    SWVI_TRY(read_collections(document));
    SWVI_TRY(swvi_gltf_check_buffer_uris(document));
    return swvi_gltf_list_required(document);
}

void swvi_gltf_close(gltf_document *document)
{
    json_decref(document->tree.root);
    swvi_heap_refund(&document->build->scene->heap, document->tree_bytes);
}
