#include "io/fbx/document/document.h"

#include "io/fbx/document/sections.h"
#include "io/fbx/document/value.h"

static swv_status read_templates(fbx_document *document)
{
    const fbx_file *file = document->file;
    swvi_arena *scratch = &file->build->scratch;
    const fbx_record *definitions = swvi_fbx_child(&file->root, "Definitions");
    const size_t most = swvi_fbx_child_count(definitions);
    document->template_records = SWVI_ARENA_NEW(scratch, const fbx_record *, most);
    if (!document->template_records || !swvi_map_init(&document->templates, scratch, most))
        return SWV_ERR_MEMORY;

    size_t count = 0;
    for (const fbx_record *type = fbx_first_child(definitions); type; type = type->next) {
        const fbx_record *found = swvi_fbx_child(type, "PropertyTemplate");
        const swvi_text class_name = swvi_fbx_first_value(file, type).text;
        if (found && swvi_map_insert(&document->templates, class_name, count))
            document->template_records[count++] = found;
    }
    return SWV_OK;
}

const fbx_record *swvi_fbx_template(const fbx_document *document, swvi_text class_name)
{
    const size_t index = swvi_map_find(&document->templates, class_name);
    return index != SWVI_MAP_ABSENT ? document->template_records[index] : NULL;
}

swvi_text swvi_fbx_creator(const fbx_file *file)
{
    const fbx_record *creator =
        swvi_fbx_child(swvi_fbx_child(&file->root, "FBXHeaderExtension"), "Creator");
    return swvi_fbx_first_value(file, creator ? creator : swvi_fbx_child(&file->root, "Creator"))
        .text;
}

swvi_text swvi_fbx_strip_class(swvi_text full, fbx_syntax syntax)
{
    const char *separator = syntax == FBX_TEXT ? "::" : "\0\1";
    for (size_t i = 0; i + 2 <= full.size; i++)
        if (memcmp(full.data + i, separator, 2) == 0)
            return syntax == FBX_TEXT ? (swvi_text){full.data + i + 2, full.size - i - 2}
                                      : (swvi_text){full.data, i};
    return full;
}

/* The key of by_identity: a 6100 object's full name, or else the bytes of *id, which this sets.
 * False if the value is not what the version calls for. */
static bool to_identity(swvi_text *key, int64_t *id, const fbx_file *file, const fbx_value *value)
{
    if (!fbx_is_7x00(file)) {
        *key = value->text;
        return value->type == FBX_STRING;
    }
    *key = (swvi_text){(const char *)id, sizeof *id};
    return swvi_fbx_to_integer(id, value);
}

static swv_status add_object(fbx_document *document, const fbx_record *record)
{
    const fbx_file *file = document->file;
    swvi_report *report = &file->build->report;
    fbx_object *object = &document->objects[document->object_count];
    *object = (fbx_object){
        .record = record, .is_model = swvi_text_is(record->name, "Model"), .scene_index = -1};

    fbx_cursor cursor = swvi_fbx_values(file, record);
    const fbx_value identity = swvi_fbx_next_value(&cursor);
    const fbx_value name = fbx_is_7x00(file) ? swvi_fbx_next_value(&cursor) : identity;
    swvi_text key;
    if (!to_identity(&key, &object->id, file, &identity) || name.type != FBX_STRING) {
        if (!object->is_model)
            return SWV_OK; /* settings and the like share the section */
        return swvi_fail(report, SWV_ERR_FORMAT, record->name.data,
                         "a Model must start with %s in FBX version %u",
                         fbx_is_7x00(file) ? "an id and a name" : "a name",
                         (unsigned)file->version);
    }
    object->name = swvi_fbx_strip_class(name.text, file->syntax);
    object->subclass = swvi_fbx_next_value(&cursor).text;

    const size_t index = document->object_count++;
    const bool is_root_id = fbx_is_7x00(file) && object->id == 0;
    if (is_root_id || swvi_map_insert(&document->by_identity, key, index) ||
        (!fbx_is_7x00(file) && !object->is_model))
        return SWV_OK; /* 6100 exporters repeat the names of lesser objects as a matter of course */
    return swvi_warn(report, record->name.data,
                     "%.*s \"%.*s\" has the %s of an earlier object, which gets the links of both",
                     SWVI_SHOW(record->name), SWVI_SHOW(object->name),
                     fbx_is_7x00(file) ? "id" : "name");
}

/* NULL for the root, and for anything else that is not an object. */
static fbx_object *find_object(const fbx_document *document, swvi_text key)
{
    const size_t index = swvi_map_find(&document->by_identity, key);
    return index != SWVI_MAP_ABSENT ? &document->objects[index] : NULL;
}

/* 6100 calls the root "Scene", even if a Model has that name too. */
static bool is_named_root(const fbx_file *file, const fbx_object *object)
{
    return !fbx_is_7x00(file) && object->is_model && swvi_text_is(object->name, "Scene");
}

static bool is_root(const fbx_file *file, const fbx_value *value, int64_t id)
{
    return fbx_is_7x00(file)
               ? id == 0
               : swvi_text_is(swvi_fbx_strip_class(value->text, file->syntax), "Scene");
}

static bool bears_on_poses(const fbx_object *object)
{
    static const char *const classes[] = {"Model",          "Geometry",       "Deformer",
                                          "AnimationStack", "AnimationLayer", "AnimationCurveNode",
                                          "AnimationCurve"};
    for (size_t i = 0; object && i < sizeof classes / sizeof *classes; i++)
        if (fbx_has_class(object, classes[i]))
            return true;
    return false;
}

/* Leaves source or target NULL for a link that is to be skipped. *broken tells whether that is a
 * loss: its kind is unknown, or it ties a part of the scene to something that the file lacks. */
static swv_status read_link(fbx_link *link, bool *broken, const fbx_document *document,
                            const fbx_record *record)
{
    const fbx_file *file = document->file;
    *link = (fbx_link){.place = record->name.data};
    fbx_cursor cursor = swvi_fbx_values(file, record);
    const swvi_text kind = swvi_fbx_next_value(&cursor).text;
    if (!swvi_text_is(kind, "OO") && !swvi_text_is(kind, "OP")) {
        *broken = !swvi_text_is(kind, "PO") && !swvi_text_is(kind, "PP");
        return SWV_OK;
    }

    fbx_object *ends[2];
    bool dangles = false;
    for (size_t i = 0; i < 2; i++) {
        const fbx_value value = swvi_fbx_next_value(&cursor);
        swvi_text key;
        int64_t id = 0;
        if (!to_identity(&key, &id, file, &value))
            return swvi_fail(&file->build->report, SWV_ERR_FORMAT, link->place,
                             "a connection must give the %s of two objects",
                             fbx_is_7x00(file) ? "ids" : "names");
        ends[i] = find_object(document, key);
        dangles |= !ends[i] && !is_root(file, &value, id);
    }
    if (swvi_text_is(kind, "OP"))
        link->property = swvi_fbx_next_value(&cursor).text;
    /* A curve whose object is missing moved nothing, but a missing curve or layer may have. */
    const bool loses_keys = dangles && ends[1] &&
                            (swvi_text_starts_with(ends[1]->record->name, "Animation") ||
                             (ends[1]->is_model && swvi_text_starts_with(link->property, "Lcl ")));
    file->build->scene->animations.lost_curves |= loses_keys;
    *broken = loses_keys || (dangles && swvi_text_is(kind, "OO") &&
                             (bears_on_poses(ends[0]) || bears_on_poses(ends[1])));
    link->source = ends[0];
    link->target = ends[1] && !is_named_root(file, ends[1]) ? ends[1] : NULL;
    return SWV_OK;
}

static swv_status read_objects(fbx_document *document)
{
    const fbx_file *file = document->file;
    swvi_arena *scratch = &file->build->scratch;
    const size_t most = swvi_fbx_entry_count(file, "Objects");
    document->objects = SWVI_ARENA_NEW(scratch, fbx_object, most);
    if (!document->objects || !swvi_map_init(&document->by_identity, scratch, most))
        return SWV_ERR_MEMORY;
    FBX_FOR_ENTRIES (record, file, "Objects")
        SWVI_TRY(add_object(document, record));
    return SWV_OK;
}

/* Prepending from the last link to the first leaves every list in file order. */
static void attach_links(fbx_link *links, size_t count)
{
    while (count-- > 0) {
        fbx_link *link = &links[count];
        if (!link->source || !link->target)
            continue;
        link->next_outgoing = link->source->outgoing;
        link->next_incoming = link->target->incoming;
        link->source->outgoing = link->target->incoming = link;
    }
}

static swv_status read_links(const fbx_document *document)
{
    const fbx_file *file = document->file;
    fbx_link *links =
        SWVI_ARENA_NEW(&file->build->scratch, fbx_link, swvi_fbx_entry_count(file, "Connections"));
    if (!links)
        return SWV_ERR_MEMORY;
    size_t count = 0, broken_count = 0;
    const char *first_broken = NULL;
    FBX_FOR_ENTRIES (record, file, "Connections") {
        bool broken = false;
        SWVI_TRY(read_link(&links[count++], &broken, document, record));
        if (broken && broken_count++ == 0)
            first_broken = record->name.data;
    }
    attach_links(links, count);
    if (broken_count == 0)
        return SWV_OK;
    return swvi_warn(&file->build->report, first_broken,
                     "a connection names a missing object or is of no known kind (%zu left out); "
                     "part of the scene may be lost",
                     broken_count);
}

swv_status swvi_fbx_read_document(fbx_document *document, const fbx_file *file)
{
    *document = (fbx_document){.file = file};
    SWVI_TRY(swvi_fbx_check_sections(file));
    SWVI_TRY(read_templates(document));
    SWVI_TRY(read_objects(document));
    return read_links(document);
}

bool swvi_fbx_is_from_blender(const fbx_file *file)
{
    return swvi_text_starts_with(swvi_fbx_creator(file), "Blender");
}
