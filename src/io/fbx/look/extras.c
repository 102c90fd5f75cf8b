/* What users attach to nodes, and what a file has that no scene holds. */
#include "io/fbx/document/array.h"
#include "io/fbx/document/property.h"
#include "io/fbx/look/look.h"
#include "support/catalog.h"

/* Exporters mark these as a user's, on every node. */
static bool is_bookkeeping(swvi_text name)
{
    static const char *const names[] = {
        "currentUVSet", "lockInfluenceWeights", "MaxHandle", "filmboxTypeID", "IsNull", "fbxID"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (swvi_text_is(name, names[i]))
            return true;
    return swvi_text_starts_with(name, "mr displacement") ||
           swvi_text_starts_with(name, "mrFBXASC032displacement");
}

static swv_status read_property(swvi_property *out, const fbx_file *file, const fbx_record *record)
{
    swvi_arena *arena = &file->build->scene->arena;
    fbx_cursor cursor = swvi_fbx_values(file, record);
    const swvi_text name = swvi_fbx_next_value(&cursor).text,
                    type = swvi_fbx_next_value(&cursor).text;
    if (!swvi_fbx_is_users(file, record) || is_bookkeeping(name))
        return SWV_OK;
    const swvi_text text =
        swvi_fbx_property_text(&(fbx_properties){.file = file, .found = &record}, 0);
    const bool is_text = swvi_text_is(type, "KString") || swvi_text_is(type, "charptr") ||
                         swvi_text_is(type, "DateTime");
    const size_t count = swvi_fbx_property_numbers(out->numbers, 4, file, record);
    if (!is_text && count == 0)
        return SWV_OK;
    /* A number may be followed by its least and greatest value. */
    const bool is_vector = swvi_text_starts_with(type, "Vector") ||
                           swvi_text_starts_with(type, "Color") ||
                           swvi_text_starts_with(type, "Lcl");
    out->count = is_vector ? count : 1;
    out->is_switch = swvi_text_is_in_any_case(type, "bool");
    out->name = swvi_fbx_copy_string(arena, file, name);
    out->text = is_text ? swvi_fbx_copy_string(arena, file, text) : NULL;
    return out->name && (out->text || !is_text) ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status read_model(const fbx_file *file, const fbx_object *model, swvi_catalog *names)
{
    swv_scene *scene = file->build->scene;
    swvi_property *last = NULL;
    for (const fbx_record *record = fbx_first_child(swvi_fbx_property_list(model->record)); record;
         record = record->next) {
        swvi_property property = {0};
        bool is_new = false;
        SWVI_TRY(read_property(&property, file, record));
        const fbx_object **owner =
            property.name ? (const fbx_object **)swvi_catalog_enter(&is_new, names, property.name,
                                                                    strlen(property.name))
                          : &model;
        if (!owner)
            return SWV_ERR_MEMORY;
        if (*owner == model)
            continue;
        *owner = model;
        swvi_property *kept = SWVI_ARENA_COPY(&scene->arena, swvi_property, &property, 1);
        SWVI_TRY(kept ? swvi_build_columns(file->build, SWVI_PROPERTIES) : SWV_ERR_MEMORY);
        *(last ? &last->next : &scene->nodes.properties[model->scene_index]) = kept;
        last = kept;
    }
    return SWV_OK;
}

swv_status swvi_fbx_read_user_properties(const fbx_document *document)
{
    swvi_catalog names = {.arena = &document->file->build->scratch, .value_size = sizeof(void *)};
    for (size_t i = 0; i < document->object_count; i++)
        if (document->objects[i].is_model)
            SWVI_TRY(read_model(document->file, &document->objects[i], &names));
    return SWV_OK;
}

static bool has_looks(const fbx_object *object)
{
    return fbx_has_class(object, "Material") || fbx_has_class(object, "Texture") ||
           fbx_is_a(object, "NodeAttribute", "Camera") ||
           fbx_is_a(object, "NodeAttribute", "Light");
}

static bool drives_looks(const fbx_object *curve)
{
    const fbx_link *link = curve->outgoing ? curve->outgoing->target->outgoing : NULL;
    for (int i = 0; link && i < 4; i++, link = link->next_outgoing)
        if (has_looks(link->target))
            return true;
    return false;
}

/* Exporters that bake give every property a curve. */
static swv_status find_keys_of_looks(const fbx_file *file, const fbx_object *curve)
{
    swvi_build *build = file->build;
    swvi_arena arena = {.heap = build->scratch.heap};
    fbx_array values = {0};
    swvi_flaw flaw;
    swvi_catch_flaw(&build->report, &flaw);
    const swv_status status = swvi_end_catch(
        &build->report,
        swvi_fbx_read_array(&values, &arena, file, swvi_fbx_child(curve->record, "KeyValueFloat"),
                            FBX_ITEM_DOUBLE));
    for (size_t i = 1; status == SWV_OK && !flaw.is_found && i < values.count; i++)
        if (((const double *)values.items)[i] != *(const double *)values.items)
            build->scene->source.lacks |= SWVI_LACKS_LOOK_KEYS;
    swvi_arena_release(&arena);
    return status;
}

swv_status swvi_fbx_find_losses(const fbx_document *document)
{
    const swvi_build *build = document->file->build;
    unsigned *lacks = &build->scene->source.lacks;
    for (const fbx_object *object = document->objects;
         object < document->objects + document->object_count; object++) {
        if (fbx_has_class(object, "Constraint"))
            *lacks |= SWVI_LACKS_CONSTRAINTS;
        else if (fbx_is_a(object, "Deformer", "VertexCacheDeformer"))
            *lacks |= SWVI_LACKS_CACHES;
        else if (!(build->options.flags & SWV_LOAD_SKIP_ANIMATION) &&
                 fbx_has_class(object, "AnimationCurve") && drives_looks(object))
            SWVI_TRY(find_keys_of_looks(document->file, object));
    }
    return SWV_OK;
}
