/* A mesh's points and polygons, and what its other steps share. */
#include "io/fbx/mesh/mesh.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "io/fbx/document/value.h"

swvi_text swvi_fbx_mesh_string(const fbx_mesh_reader *reader, const fbx_record *holder,
                               const char *name)
{
    const fbx_value value = swvi_fbx_first_value(reader->file, swvi_fbx_child(holder, name));
    return value.type == FBX_STRING ? value.text : swvi_text_of("");
}

swv_status swvi_fbx_mesh_warn(const fbx_mesh_reader *reader, const fbx_record *place,
                              const char *format, ...)
{
    char cause[SWV_ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    reader->file->build->report.warning_kind = format;
    return swvi_warn(&reader->file->build->report, place->name.data, "mesh \"%.*s\": %s",
                     SWVI_SHOW_STRING(reader->label), cause);
}

size_t swvi_fbx_zero_non_finite(fbx_array reals)
{
    double *values = reals.items;
    size_t count = 0;
    for (size_t i = 0; i < reals.count; i++)
        if (!isfinite(values[i])) {
            values[i] = 0;
            count++;
        }
    return count;
}

static swv_status read_points(const fbx_mesh_reader *reader)
{
    swvi_report *report = &reader->file->build->report;
    const fbx_record *record = swvi_fbx_child(reader->object->record, "Vertices");
    fbx_array numbers;
    SWVI_TRY(swvi_fbx_read_array(&numbers, reader->kept, reader->file, record, FBX_ITEM_DOUBLE));
    if (numbers.count % 3 != 0)
        return swvi_fail(report, SWV_ERR_FORMAT, record->name.data,
                         "mesh \"%.*s\": Vertices has %zu numbers, expected three for each point",
                         SWVI_SHOW_STRING(reader->label), numbers.count);
    if (swvi_fbx_zero_non_finite(numbers) != 0)
        return swvi_fail(report, SWV_ERR_NOT_FINITE, record->name.data,
                         "mesh \"%.*s\": Vertices holds a number that is not finite",
                         SWVI_SHOW_STRING(reader->label));
    reader->mesh->points = numbers.items;
    reader->mesh->point_count = numbers.count / 3;
    return SWV_OK;
}

/* A negative entry i ends a polygon and stands for point -1 - i. Decodes them in place. */
static swv_status split_polygons(const fbx_mesh_reader *reader, const fbx_record *record,
                                 int32_t *corners, size_t count)
{
    swv_scene_mesh *mesh = reader->mesh;
    size_t ends = 0;
    for (size_t c = 0; c < count; c++)
        ends += corners[c] < 0;
    uint32_t *starts = SWVI_ARENA_NEW(reader->kept, uint32_t, ends + 1);
    if (!starts)
        return SWV_ERR_MEMORY;

    size_t polygon = 0;
    starts[0] = 0;
    for (size_t c = 0; c < count; c++) {
        const bool is_last = corners[c] < 0;
        corners[c] = is_last ? -1 - corners[c] : corners[c];
        if ((size_t)corners[c] >= mesh->point_count)
            return swvi_fail(&reader->file->build->report, SWV_ERR_INDEX, record->name.data,
                             "mesh \"%.*s\": polygon %zu has point index %" PRId32
                             ", out of range for %zu points",
                             SWVI_SHOW_STRING(reader->label), polygon, corners[c],
                             mesh->point_count);
        starts[polygon + 1] = (uint32_t)c + 1;
        polygon += is_last;
    }
    mesh->corner_count = count;
    mesh->corner_points = (const uint32_t *)corners;
    mesh->polygon_count = ends;
    mesh->polygon_starts = starts;
    return SWV_OK;
}

swv_status swvi_fbx_read_polygons(const fbx_mesh_reader *reader)
{
    SWVI_TRY(read_points(reader));
    const fbx_record *record = swvi_fbx_child(reader->object->record, "PolygonVertexIndex");
    fbx_array entries;
    SWVI_TRY(swvi_fbx_read_array(&entries, reader->kept, reader->file, record, FBX_ITEM_INT32));
    if (entries.count > INT32_MAX || reader->mesh->point_count > INT32_MAX)
        return swvi_fail(&reader->file->build->report, SWV_ERR_LIMIT,
                         reader->object->record->name.data,
                         "mesh \"%.*s\" has more points or corners than the limit of %" PRId32,
                         SWVI_SHOW_STRING(reader->label), INT32_MAX);
    int32_t *corners = entries.items;
    if (entries.count != 0 && corners[entries.count - 1] >= 0) {
        SWVI_TRY(swvi_fbx_mesh_warn(reader, record,
                                    "the last polygon has no end mark; it ends with the array"));
        corners[entries.count - 1] = -1 - corners[entries.count - 1];
    }
    SWVI_TRY(split_polygons(reader, record, corners, entries.count));
    return swvi_build_triangles(reader->file->build, reader->mesh, reader->label,
                                reader->temporary);
}
