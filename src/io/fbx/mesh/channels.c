#include "io/fbx/mesh/channels.h"

#include "io/fbx/document/property.h"

static const swvi_text weight_name = {FBX_PROPERTY_NAME("DeformPercent")};

static bool is_channel(const fbx_object *object)
{
    return fbx_is_a(object, "Deformer", "BlendShapeChannel");
}

static size_t count_channels(const fbx_object *object)
{
    if (!swvi_text_is(object->subclass, "Mesh"))
        return is_channel(object);
    size_t count = 0;
    for (const fbx_record *record = object->record->children; record; record = record->next)
        count += swvi_text_is(record->name, "Shape");
    return count;
}

static swv_status add_channel(const fbx_file *file, swvi_text name)
{
    swv_scene *scene = file->build->scene;
    const char *copy = swvi_fbx_copy_string(&scene->arena, file, name);
    return copy ? swvi_build_blend_channel(file->build, copy, 0) : SWV_ERR_MEMORY;
}

/* From the property of that name in holder, if there is one, or else from fallback. */
static swv_status read_weight(const fbx_file *file, size_t channel, swvi_text name,
                              const fbx_record *holder, const fbx_record *fallback)
{
    const swvi_blend_channels *channels = &file->build->scene->blend_channels;
    const fbx_properties properties = {.file = file,
                                       .owner_kind = "blend channel",
                                       .owner_name = channels->names[channel],
                                       .names = &name,
                                       .count = 1,
                                       .found = &fallback};
    swvi_fbx_find_properties(&properties, holder);
    double percent = 0;
    SWVI_TRY(swvi_fbx_property_reals(&percent, 1, &properties, 0));
    channels->weights[channel] = percent / 100;
    return SWV_OK;
}

static swv_status read_channel_object(const fbx_file *file, fbx_object *object)
{
    const size_t channel = file->build->scene->blend_channels.count;
    object->scene_index = (int32_t)channel;
    SWVI_TRY(add_channel(file, object->name));
    return read_weight(file, channel, weight_name, object->record,
                       swvi_fbx_child(object->record, weight_name.data));
}

static swv_status read_own_shapes(fbx_own_shapes *shapes, const fbx_file *file,
                                  const fbx_object *holder)
{
    *shapes = (fbx_own_shapes){.first_channel = file->build->scene->blend_channels.count};
    const size_t count = count_channels(holder);
    if (count == 0)
        return SWV_OK;
    if (!swvi_map_init(&shapes->by_name, &file->build->scratch, count))
        return SWV_ERR_MEMORY;
    for (const fbx_record *record = holder->record->children; record; record = record->next) {
        if (!swvi_text_is(record->name, "Shape"))
            continue;
        const swvi_text name = swvi_fbx_first_value(file, record).text;
        SWVI_TRY(add_channel(file, name));
        (void)swvi_map_insert(&shapes->by_name, name, shapes->count++);
    }
    const fbx_record *list = swvi_fbx_property_list(holder->record);
    for (const fbx_record *record = fbx_first_child(list); record; record = record->next) {
        const swvi_text name = swvi_fbx_first_value(file, record).text;
        const size_t shape = swvi_map_find(&shapes->by_name, name);
        if (shape != SWVI_MAP_ABSENT)
            SWVI_TRY(read_weight(file, shapes->first_channel + shape, name, NULL, record));
    }
    return SWV_OK;
}

swv_status swvi_fbx_read_channels(fbx_channels *out, fbx_document *document)
{
    const fbx_file *file = document->file;
    *out = (fbx_channels){.objects = document->objects};
    if (file->build->options.flags & SWV_LOAD_SKIP_MESHES)
        return SWV_OK;
    size_t count = 0;
    for (size_t i = 0; i < document->object_count; i++)
        count += count_channels(&document->objects[i]);
    if (count == 0)
        return SWV_OK;

    out->by_object = SWVI_ARENA_NEW(&file->build->scratch, fbx_own_shapes, document->object_count);
    if (!out->by_object)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < document->object_count; i++) {
        fbx_object *object = &document->objects[i];
        out->by_object[i] = (fbx_own_shapes){0};
        SWVI_TRY(is_channel(object) ? read_channel_object(file, object)
                                    : read_own_shapes(&out->by_object[i], file, object));
    }
    return SWV_OK;
}

const fbx_own_shapes *swvi_fbx_own_shapes(const fbx_channels *channels, const fbx_object *object)
{
    return channels->by_object ? &channels->by_object[object - channels->objects] : NULL;
}

int32_t swvi_fbx_find_channel(const fbx_channels *channels, const fbx_object *object,
                              swvi_text property)
{
    if (is_channel(object))
        return swvi_text_equal(property, weight_name) ? object->scene_index : -1;
    const fbx_own_shapes *shapes = swvi_fbx_own_shapes(channels, object);
    const size_t shape =
        shapes && shapes->count != 0 ? swvi_map_find(&shapes->by_name, property) : SWVI_MAP_ABSENT;
    return shape != SWVI_MAP_ABSENT ? (int32_t)(shapes->first_channel + shape) : -1;
}
