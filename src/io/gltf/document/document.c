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

static swv_status collect_by_id(gltf_collection *out, gltf_value whole)
{
    swvi_arena *scratch = &whole.tree->build->scratch;
    const size_t most = swvi_gltf_length(whole, GLTF_OBJECT);
    out->items = SWVI_ARENA_NEW(scratch, gltf_value, most);
    if (!out->items || !swvi_map_init(&out->ids, scratch, most))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < most; i++) {
        swvi_text id;
        gltf_value item = swvi_gltf_member_at(&id, whole, i);
        item.key = swvi_arena_copy_text(scratch, id);
        if (!item.key)
            return SWV_ERR_MEMORY;
        if (item.json && swvi_map_insert(&out->ids, id, out->count))
            out->items[out->count++] = item;
    }
    return SWV_OK;
}

swv_status swvi_gltf_collect(gltf_collection *out, gltf_value whole)
{
    *out = (gltf_collection){.whole = whole};
    SWVI_TRY(swvi_gltf_type(whole) == GLTF_OBJECT ? collect_by_id(out, whole)
                                                  : swvi_gltf_array(&out->count, whole));
    for (size_t i = 0; i < out->count; i++)
        SWVI_TRY(swvi_gltf_object(swvi_gltf_collected(out, i)));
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
    if (collection->count ? collection->items != NULL : swvi_gltf_type(reference) == GLTF_STRING)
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
        const gltf_value collection = swvi_gltf_member(document->root, collection_names[kind]);
        if (swvi_gltf_type(collection) == GLTF_OBJECT) {
            document->version = 1;
            return SWV_OK;
        }
        is_gltf |= collection.json != NULL;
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

    double number = 0;
    if (swvi_gltf_type(version) == GLTF_NUMBER)
        SWVI_TRY(swvi_gltf_number(&number, version));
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
        if (document->version == 2 && swvi_gltf_length(whole, GLTF_OBJECT) > 0)
            return swvi_gltf_fail_type(whole, "an array");
        SWVI_TRY(swvi_gltf_collect(&document->collections[kind], whole));
    }
    return SWV_OK;
}

static swvi_text *copy_parts(gltf_document *document, const swvi_text *parts, size_t count)
{
    swvi_arena *arena = document->tree.arena;
    return parts ? SWVI_ARENA_COPY(arena, swvi_text, parts, count)
                 : SWVI_ARENA_ZEROED(arena, swvi_text, count);
}

static swv_status read_outline(gltf_document *document)
{
    gltf_file *file = &document->file;
    document->root = swvi_gltf_root(&document->tree);
    SWVI_TRY(swvi_gltf_object(document->root));
    SWVI_TRY(read_version(document));
    SWVI_TRY(read_collections(document));
    const gltf_value images = swvi_gltf_member(document->root, "images");
    file->buffers = copy_parts(document, file->buffers, swvi_gltf_count(document, GLTF_BUFFERS));
    file->images = copy_parts(document, file->images, swvi_gltf_length(images, GLTF_ARRAY));
    file->views = copy_parts(document, file->views, swvi_gltf_count(document, GLTF_BUFFER_VIEWS));
    file->accessors =
        copy_parts(document, file->accessors, swvi_gltf_count(document, GLTF_ACCESSORS));
    if (!file->buffers || !file->images || !file->views || !file->accessors)
        return SWV_ERR_MEMORY;
    return swvi_gltf_list_required(document);
}

swv_status swvi_gltf_open(gltf_document *document, swvi_build *build, swvi_arena *arena,
                          swvi_text content)
{
    *document = (gltf_document){.build = build, .tree = {.build = build, .arena = arena}};
    swvi_text json = {0};
    SWVI_TRY(swvi_gltf_split(&json, &document->file.body, content, &build->report));
    const char *stored = json.data;
    SWVI_TRY(swvi_decode_unless_utf8(&json, build->names, arena));
    if (json.data != stored)
        build->report.source = json;
    SWVI_TRY(swvi_gltf_parse_json(&document->tree, json));
    document->file.text = document->tree.text;
    document->file.slots = document->tree.slots;
    return read_outline(document);
}

swv_status swvi_gltf_reopen(gltf_document *document, swvi_build *build, const gltf_file *file)
{
    *document = (gltf_document){
        .build = build, .tree = {build, &build->scratch, file->text, file->slots}, .file = *file};
    return read_outline(document);
}
