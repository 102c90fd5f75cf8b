/* A mesh's blend shapes: Shape records of its own, then the channels of BlendShape deformers. */
#include <swivel/vec3.h>

#include "io/fbx/document/value.h"
#include "io/fbx/mesh/mesh.h"

typedef struct morph_list {
    const fbx_mesh_reader *reader;
    size_t count;
    const swv_mesh_morph **morphs;
    uint32_t *channels;
} morph_list;

/* Keeps the offsets of points that exist. normals may be NULL. */
static size_t keep_offsets(uint32_t *points, swv_vec3_d *offsets, swv_vec3_d *normals, size_t count,
                           size_t point_count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (points[i] < point_count) {
            if (normals)
                normals[kept] = normals[i];
            points[kept] = points[i];
            offsets[kept++] = offsets[i];
        }
    return kept;
}

/* Most exporters write zeros here. */
static swv_status read_normals(swv_vec3_d **out, const fbx_mesh_reader *reader,
                               const fbx_record *record, size_t count)
{
    fbx_array numbers;
    SWVI_TRY(
        fbx_mesh_array(&numbers, reader, reader->temporary, record, "Normals", FBX_ITEM_DOUBLE));
    bool turns = false;
    (void)swvi_fbx_zero_non_finite(numbers);
    for (size_t i = 0; reader->mesh->normals && numbers.count == 3 * count && i < numbers.count;
         i++)
        turns |= ((const double *)numbers.items)[i] != 0;
    *out = turns ? SWVI_ARENA_COPY(reader->kept, swv_vec3_d, numbers.items, count) : NULL;
    return *out || !turns ? SWV_OK : SWV_ERR_MEMORY;
}

static void scale_offsets(swv_vec3_d *offsets, const double *percents, size_t count)
{
    for (size_t i = 0; i < count; i++)
        offsets[i] = swv_vec3_scale_d(offsets[i], percents[i] / 100);
}

/* percents counts only if it has an entry for each offset. */
static swv_status read_shape(swv_morph_shape *shape, const fbx_mesh_reader *reader,
                             const fbx_record *record, swvi_text name, fbx_array percents)
{
    fbx_array points, numbers;
    SWVI_TRY(fbx_mesh_array(&points, reader, reader->kept, record, "Indexes", FBX_ITEM_INT32));
    SWVI_TRY(fbx_mesh_array(&numbers, reader, reader->kept, record, "Vertices", FBX_ITEM_DOUBLE));
    if (numbers.count != 3 * points.count)
        SWVI_TRY(swvi_fbx_mesh_warn(
            reader, record,
            "shape \"%.*s\" has %zu Indexes but %zu numbers in Vertices; the excess is left out",
            SWVI_SHOW(name), points.count, numbers.count));
    const size_t count = points.count < numbers.count / 3 ? points.count : numbers.count / 3;
    swv_vec3_d *normals = NULL;
    SWVI_TRY(read_normals(&normals, reader, record, count));
    if (percents.count == count)
        scale_offsets(numbers.items, percents.items, count);
    if (swvi_fbx_zero_non_finite(numbers) != 0)
        SWVI_TRY(swvi_fbx_mesh_warn(reader, record,
                                    "shape \"%.*s\" has offsets that are not finite; 0 is used",
                                    SWVI_SHOW(name)));
    *shape = (swv_morph_shape){.name = swvi_fbx_copy_string(reader->kept, reader->file, name),
                               .full_weight = 1,
                               .count = keep_offsets(points.items, numbers.items, normals, count,
                                                     reader->mesh->point_count),
                               .points = points.items,
                               .position_deltas = numbers.items,
                               .normal_deltas = normals};
    if (!shape->name)
        return SWV_ERR_MEMORY;
    if (shape->count == count)
        return SWV_OK;
    return swvi_fbx_mesh_warn(
        reader, record, "shape \"%.*s\" has an index out of range for %zu points (%zu left out)",
        SWVI_SHOW(name), reader->mesh->point_count, count - shape->count);
}

static swv_status add_morph(morph_list *list, size_t channel, const swv_morph_shape *shapes,
                            size_t count)
{
    swvi_build *build = list->reader->file->build;
    swv_mesh_morph *morph = SWVI_ARENA_NEW(list->reader->kept, swv_mesh_morph, 1);
    if (!morph)
        return SWV_ERR_MEMORY;
    morph->name = build->scene->blend_channels.names[channel];
    list->morphs[list->count] = morph;
    list->channels[list->count++] = (uint32_t)channel;
    return swvi_build_morph(morph, build, shapes, count);
}

static swv_status read_own_shapes(morph_list *list, size_t channel)
{
    const fbx_mesh_reader *reader = list->reader;
    for (const fbx_record *record = reader->object->record->children; record;
         record = record->next) {
        if (!swvi_text_is(record->name, "Shape"))
            continue;
        swv_morph_shape *shape = SWVI_ARENA_NEW(reader->kept, swv_morph_shape, 1);
        if (!shape)
            return SWV_ERR_MEMORY;
        SWVI_TRY(read_shape(shape, reader, record, swvi_fbx_first_value(reader->file, record).text,
                            (fbx_array){0}));
        SWVI_TRY(add_morph(list, channel++, shape, 1));
    }
    return SWV_OK;
}

static swv_status read_channel(morph_list *list, const fbx_object *channel)
{
    const fbx_mesh_reader *reader = list->reader;
    fbx_array percents;
    SWVI_TRY(fbx_mesh_array(&percents, reader, reader->temporary, channel->record, "FullWeights",
                            FBX_ITEM_DOUBLE));
    if (swvi_fbx_zero_non_finite(percents) != 0) {
        percents.count = 0;
        SWVI_TRY(swvi_fbx_mesh_warn(
            reader, channel->record,
            "blend channel \"%.*s\" has FullWeights that are not finite; 100 is used",
            SWVI_SHOW(channel->name)));
    }
    size_t count = 0;
    for (const fbx_link *link = channel->incoming; link; link = link->next_incoming)
        count += fbx_is_a(link->source, "Geometry", "Shape");
    swv_morph_shape *shapes = SWVI_ARENA_NEW(reader->kept, swv_morph_shape, count);
    if (!shapes)
        return SWV_ERR_MEMORY;

    /* FullWeights has a percentage for each shape; from Blender, for each offset. */
    size_t i = 0;
    for (const fbx_link *link = channel->incoming; link; link = link->next_incoming) {
        if (!fbx_is_a(link->source, "Geometry", "Shape"))
            continue;
        SWVI_TRY(read_shape(&shapes[i], reader, link->source->record, link->source->name,
                            reader->from_blender ? percents : (fbx_array){0}));
        if (!reader->from_blender && i < percents.count)
            shapes[i].full_weight = ((const double *)percents.items)[i] / 100;
        i++;
    }
    return add_morph(list, (size_t)channel->scene_index, shapes, count);
}

/* Counts the channels of the mesh's deformers or, once the list has room, reads them. */
static swv_status visit_channels(morph_list *list)
{
    for (const fbx_link *link = list->reader->object->incoming; link; link = link->next_incoming) {
        if (!fbx_is_a(link->source, "Deformer", "BlendShape"))
            continue;
        for (const fbx_link *inner = link->source->incoming; inner; inner = inner->next_incoming) {
            if (!fbx_is_a(inner->source, "Deformer", "BlendShapeChannel"))
                continue;
            if (list->morphs)
                SWVI_TRY(read_channel(list, inner->source));
            else
                list->count++;
        }
    }
    return SWV_OK;
}

swv_status swvi_fbx_read_morphs(const fbx_mesh_reader *reader)
{
    const fbx_own_shapes *own = swvi_fbx_own_shapes(reader->channels, reader->object);
    if (!own)
        return SWV_OK;
    morph_list counted = {.reader = reader, .count = own->count};
    SWVI_TRY(visit_channels(&counted));
    morph_list list = {.reader = reader,
                       .morphs =
                           SWVI_ARENA_NEW(reader->kept, const swv_mesh_morph *, counted.count),
                       .channels = SWVI_ARENA_NEW(reader->kept, uint32_t, counted.count)};
    if (!list.morphs || !list.channels)
        return SWV_ERR_MEMORY;
    SWVI_TRY(read_own_shapes(&list, own->first_channel));
    SWVI_TRY(visit_channels(&list));
    reader->mesh->morph_count = list.count;
    reader->mesh->morphs = list.morphs;
    reader->shared->morph_channels = list.channels;
    return SWV_OK;
}
