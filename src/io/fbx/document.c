#include "io/fbx/document.h"

#include "io/fbx/value.h"

static bool has_ids(const fbx_file *file)
{
    return file->version >= 7000;
}

static bool defines_models(const fbx_file *file, const fbx_record *definitions)
{
    for (const fbx_record *type = fbx_first_child(definitions); type; type = type->next)
        if (swvi_text_is(swvi_fbx_first_value(file, type).text, "Model"))
            return swvi_fbx_first_value(file, swvi_fbx_child(type, "Count")).integer > 0;
    return false;
}

static swv_status fail_missing(const fbx_file *file, const char *section)
{
    swvi_report *report = &file->build->report;
    return swvi_fail(report, SWV_ERR_TRUNCATED, report->source.data + report->source.size - 1,
                     "the file is cut short or damaged: it ends with no %s section", section);
}

/* Text has no end mark, so a cut between sections shows only in what is missing. Exporters write
 * Definitions, Objects, Connections and Takes, in that order; a file typed by hand may omit any. */
static swv_status check_sections(const fbx_file *file)
{
    const fbx_record *definitions = swvi_fbx_child(&file->root, "Definitions");
    const fbx_record *objects = swvi_fbx_child(&file->root, "Objects");
    const bool has_links = swvi_fbx_child(&file->root, "Connections") != NULL;
    const bool has_takes = swvi_fbx_child(&file->root, "Takes") != NULL;
    if (!objects) {
        const bool reaches_end = has_links || has_takes;
        return reaches_end && !defines_models(file, definitions) ? SWV_OK
                                                                 : fail_missing(file, "Objects");
    }
    if (has_links || swvi_fbx_child_count(objects) < 2)
        return SWV_OK;
    if (definitions && !has_takes)
        return fail_missing(file, "Connections");
    return swvi_warn(
        &file->build->report, NULL,
        "the file has no Connections section, so no node has a parent; is it cut short?");
}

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

/* Text stores "Class::name", and binary "name", 0x00, 0x01, "Class". */
static swvi_text strip_class(swvi_text full, fbx_syntax syntax)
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
    if (!has_ids(file)) {
        *key = value->text;
        return value->type == FBX_STRING;
    }
    *key = (swvi_text){(const char *)id, sizeof *id};
    return swvi_fbx_to_integer(id, value);
}

static fbx_class class_of(const fbx_record *record)
{
    return swvi_text_is(record->name, "Model") ? FBX_CLASS_MODEL : FBX_CLASS_OTHER;
}

static swv_status add_object(fbx_document *document, const fbx_record *record)
{
    const fbx_file *file = document->file;
    swvi_report *report = &file->build->report;
    fbx_object *object = &document->objects[document->object_count];
    *object = (fbx_object){.record = record, .class_id = class_of(record), .scene_index = -1};

    fbx_cursor cursor = swvi_fbx_values(file, record);
    const fbx_value identity = swvi_fbx_next_value(&cursor);
    const fbx_value name = has_ids(file) ? swvi_fbx_next_value(&cursor) : identity;
    swvi_text key;
    if (!to_identity(&key, &object->id, file, &identity) || name.type != FBX_STRING) {
        if (object->class_id != FBX_CLASS_MODEL)
            return SWV_OK; /* settings and the like share the section */
        return swvi_fail(report, SWV_ERR_FORMAT, record->name.data,
                         "a Model must start with %s in FBX version %u",
                         has_ids(file) ? "an id and a name" : "a name", (unsigned)file->version);
    }
    object->name = strip_class(name.text, file->syntax);
    object->subclass = swvi_fbx_next_value(&cursor).text;

    const size_t index = document->object_count++;
    const bool is_root_id = has_ids(file) && object->id == 0;
    if (is_root_id || swvi_map_insert(&document->by_identity, key, index) ||
        (!has_ids(file) && object->class_id != FBX_CLASS_MODEL))
        return SWV_OK; /* 6100 exporters repeat the names of lesser objects as a matter of course */
    return swvi_warn(report, record->name.data,
                     "%.*s \"%.*s\" has the %s of an earlier object, which gets the links of both",
                     SWVI_SHOW(record->name), SWVI_SHOW(object->name),
                     has_ids(file) ? "id" : "name");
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
    return !has_ids(file) && object->class_id == FBX_CLASS_MODEL &&
           swvi_text_is(object->name, "Scene");
}

/* Leaves source or target NULL for a link that is to be skipped. */
static swv_status read_link(fbx_link *link, const fbx_document *document, const fbx_record *record)
{
    const fbx_file *file = document->file;
    *link = (fbx_link){.place = record->name.data};
    fbx_cursor cursor = swvi_fbx_values(file, record);
    const swvi_text kind = swvi_fbx_next_value(&cursor).text;
    if (!swvi_text_is(kind, "OO") && !swvi_text_is(kind, "OP"))
        return SWV_OK;

    fbx_object *ends[2];
    for (size_t i = 0; i < 2; i++) {
        const fbx_value value = swvi_fbx_next_value(&cursor);
        swvi_text key;
        int64_t id = 0;
        if (!to_identity(&key, &id, file, &value))
            return swvi_fail(&file->build->report, SWV_ERR_FORMAT, link->place,
                             "a connection must give the %s of two objects",
                             has_ids(file) ? "ids" : "names");
        ends[i] = find_object(document, key);
    }
    link->source = ends[0];
    link->target = ends[1] && !is_named_root(file, ends[1]) ? ends[1] : NULL;
    if (swvi_text_is(kind, "OP"))
        link->property = swvi_fbx_next_value(&cursor).text;
    return SWV_OK;
}

/* Files that were merged or edited may hold a section twice; the lists then run on. */
static const fbx_record *next_section(const fbx_record *section, const char *name)
{
    while (section && !swvi_text_is(section->name, name))
        section = section->next;
    return section;
}

static size_t count_entries(const fbx_file *file, const char *name)
{
    size_t count = 0;
    for (const fbx_record *s = file->root.children; (s = next_section(s, name)); s = s->next)
        count += swvi_fbx_child_count(s);
    return count;
}

static swv_status read_objects(fbx_document *document)
{
    const fbx_file *file = document->file;
    swvi_arena *scratch = &file->build->scratch;
    const size_t most = count_entries(file, "Objects");
    document->objects = SWVI_ARENA_NEW(scratch, fbx_object, most);
    if (!document->objects || !swvi_map_init(&document->by_identity, scratch, most))
        return SWV_ERR_MEMORY;
    for (const fbx_record *s = file->root.children; (s = next_section(s, "Objects")); s = s->next)
        for (const fbx_record *record = s->children; record; record = record->next)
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
    static const char name[] = "Connections";
    const fbx_file *file = document->file;
    fbx_link *links = SWVI_ARENA_NEW(&file->build->scratch, fbx_link, count_entries(file, name));
    if (!links)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    for (const fbx_record *s = file->root.children; (s = next_section(s, name)); s = s->next)
        for (const fbx_record *record = s->children; record; record = record->next)
            SWVI_TRY(read_link(&links[count++], document, record));
    attach_links(links, count);
    return SWV_OK;
}

swv_status swvi_fbx_read_document(fbx_document *document, const fbx_file *file)
{
    *document = (fbx_document){.file = file};
    SWVI_TRY(check_sections(file));
    SWVI_TRY(read_templates(document));
    SWVI_TRY(read_objects(document));
    return read_links(document);
}
