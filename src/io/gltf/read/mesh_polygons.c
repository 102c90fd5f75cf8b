/* Unrolls lists, strips, loops and fans into polygons of one, two or three corners. */
#include "io/gltf/read/mesh_reader.h"

typedef enum draw_mode { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, STRIP, FAN } draw_mode;

typedef struct drawing {
    draw_mode mode;
    uint32_t *indices; /* NULL to take the vertices in order */
    size_t index_count, polygon_count;
    bool restarts;
} drawing;

static size_t polygon_size(draw_mode mode)
{
    return mode == POINTS ? 1 : mode < TRIANGLES ? 2 : 3;
}

static bool is_list(draw_mode mode)
{
    return mode == POINTS || mode == LINES || mode == TRIANGLES;
}

static size_t count_polygons(draw_mode mode, size_t index_count)
{
    const size_t size = polygon_size(mode);
    if (is_list(mode) || index_count < size)
        return index_count / size;
    return mode == LINE_LOOP ? index_count : index_count - size + 1;
}

/* Which of the indices a polygon's corner takes, in the specification's order. */
static size_t index_of_corner(const drawing *draw, size_t polygon, size_t corner)
{
    if (is_list(draw->mode))
        return polygon * polygon_size(draw->mode) + corner;
    if (draw->mode == FAN)
        return corner == 2 ? 0 : polygon + corner + 1;
    if (draw->mode == STRIP && polygon % 2 != 0 && corner != 0)
        return polygon + 3 - corner;
    return polygon + corner == draw->index_count ? 0 : polygon + corner;
}

/* Makes a list of the strips, loops or fans between the marks. */
static swv_status unroll_runs(drawing *draw, swvi_arena *arena, uint32_t mark)
{
    const size_t size = polygon_size(draw->mode);
    uint32_t *list = swvi_arena_allocate(arena, draw->index_count, size * sizeof *list);
    size_t count = 0;
    for (size_t start = 0, end = 0; list && start < draw->index_count; start = ++end) {
        while (end < draw->index_count && draw->indices[end] != mark)
            end++;
        const drawing run = {draw->mode, draw->indices + start, end - start,
                             count_polygons(draw->mode, end - start), false};
        for (size_t i = 0; i < size * run.polygon_count; i++)
            list[count++] = run.indices[index_of_corner(&run, i / size, i % size)];
    }
    *draw = (drawing){size == 2 ? LINES : TRIANGLES, list, count, .restarts = true};
    return list ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status read_indices(drawing *draw, gltf_document *document, swvi_arena *arena,
                               gltf_value reference, size_t vertex_count)
{
    gltf_accessor accessor;
    SWVI_TRY(swvi_gltf_accessor(&accessor, document, reference, GLTF_SCALAR));
    SWVI_TRY(swvi_gltf_accessor_indices(&draw->indices, arena, &accessor));
    const uint32_t mark = UINT32_MAX >> (32 - 8 * gltf_component_size(accessor.component));
    draw->index_count = accessor.count;
    for (size_t i = 0; i < accessor.count; i++)
        if (draw->indices[i] == mark && !is_list(draw->mode))
            draw->restarts = true;
        else if (draw->indices[i] >= vertex_count)
            return swvi_gltf_fail(reference, SWV_ERR_INDEX,
                                  "element %zu is %zu, out of range for %zu vertices", i,
                                  (size_t)draw->indices[i], vertex_count);
    return draw->restarts ? unroll_runs(draw, arena, mark) : SWV_OK;
}

static swv_status open_drawing(drawing *draw, gltf_document *document, swvi_arena *arena,
                               gltf_value primitive, size_t vertex_count)
{
    const gltf_value indices = swvi_gltf_member(primitive, "indices");
    int64_t mode = TRIANGLES;
    SWVI_TRY(swvi_gltf_integer(&mode, POINTS, FAN, swvi_gltf_member(primitive, "mode")));
    *draw = (drawing){.mode = (draw_mode)mode, .index_count = vertex_count};
    if (indices.json)
        SWVI_TRY(read_indices(draw, document, arena, indices, vertex_count));
    draw->polygon_count = count_polygons(draw->mode, draw->index_count);
    return SWV_OK;
}

static swv_status read_drawing(drawing *draw, gltf_mesh_reader *reader, gltf_primitive *primitive)
{
    const gltf_value object = primitive->object;
    SWVI_TRY(open_drawing(draw, reader->document, &reader->temporary, object,
                          primitive->positions.count));
    swv_scene_mesh *mesh = reader->mesh;
    const size_t size = polygon_size(draw->mode);
    if (draw->polygon_count > (INT32_MAX - mesh->corner_count) / size)
        return swvi_gltf_fail(object, SWV_ERR_LIMIT, "the mesh has 2^31 corners or more");
    primitive->restarts = draw->restarts;
    primitive->first_corner = mesh->corner_count;
    primitive->corner_count = draw->polygon_count * size;
    mesh->corner_count += primitive->corner_count;
    mesh->polygon_count += draw->polygon_count;
    if (primitive->corner_count < draw->index_count)
        return swvi_gltf_warn(object, "the last %zu vertices complete no shape, and are not drawn",
                              draw->index_count - primitive->corner_count);
    return SWV_OK;
}

/* starts[0] is already the primitive's first corner. */
static void unroll(uint32_t *corners, uint32_t *starts, const drawing *draw, size_t first_point)
{
    const size_t size = polygon_size(draw->mode);
    uint32_t end = starts[0];
    for (size_t polygon = 0; polygon < draw->polygon_count; polygon++) {
        for (size_t corner = 0; corner < size; corner++) {
            const size_t i = index_of_corner(draw, polygon, corner);
            corners[end++] = (uint32_t)(first_point + (draw->indices ? draw->indices[i] : i));
        }
        starts[polygon + 1] = end;
    }
}

swv_status swvi_gltf_read_polygons(gltf_mesh_reader *reader)
{
    swv_scene_mesh *mesh = reader->mesh;
    drawing *draws = SWVI_ARENA_NEW(&reader->temporary, drawing, reader->primitive_count);
    if (!draws)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < reader->primitive_count; i++)
        SWVI_TRY(read_drawing(&draws[i], reader, &reader->primitives[i]));
    uint32_t *corners = SWVI_ARENA_NEW(reader->kept, uint32_t, mesh->corner_count);
    uint32_t *starts = SWVI_ARENA_NEW(reader->kept, uint32_t, mesh->polygon_count + 1);
    if (!corners || !starts)
        return SWV_ERR_MEMORY;
    mesh->corner_points = corners;
    mesh->polygon_starts = starts;
    starts[0] = 0;
    for (size_t i = 0; i < reader->primitive_count; i++) {
        unroll(corners, starts, &draws[i], reader->primitives[i].first_point);
        starts += draws[i].polygon_count;
    }
    return swvi_build_triangles(reader->document->build, mesh, mesh->name, &reader->temporary);
}
