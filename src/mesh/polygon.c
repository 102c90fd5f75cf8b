#include <swivel/polygon.h>

#include "mesh/ear_clip.h"
#include "mesh/index_array.h"

swv_status swv_polygons_check(const swv_polygons *polygons)
{
    if (polygons->polygon_count == 0)
        return SWV_OK;
    if (polygons->starts[0] != 0 || !swvi_offsets_ascend(polygons->starts, polygons->polygon_count))
        return SWV_ERR_UNSORTED;
    if (!swvi_indices_are_below(polygons->corner_points, sizeof(uint32_t),
                                swv_polygons_corner_count(polygons), polygons->point_count))
        return SWV_ERR_INDEX;
    return SWV_OK;
}

size_t swv_polygons_corner_count(const swv_polygons *polygons)
{
    return polygons->polygon_count > 0 ? polygons->starts[polygons->polygon_count] : 0;
}

static size_t polygon_size(const swv_polygons *polygons, size_t polygon)
{
    const uint32_t first = polygons->starts[polygon];
    const uint32_t end = polygons->starts[polygon + 1];
    return end > first ? end - first : 0;
}

size_t swv_polygons_triangle_count(const swv_polygons *polygons)
{
    size_t count = 0;
    for (size_t i = 0; i < polygons->polygon_count; i++)
        if (polygon_size(polygons, i) > 2)
            count += polygon_size(polygons, i) - 2;
    return count;
}

size_t swv_polygons_triangulate_scratch_size(const swv_polygons *polygons)
{
    size_t largest = 0;
    for (size_t i = 0; i < polygons->polygon_count; i++)
        if (polygon_size(polygons, i) > largest)
            largest = polygon_size(polygons, i);
    scratch_arena arena = {0};
    if (largest > 4)
        swvi_outline_take(&arena, (uint32_t)largest);
    return arena.used;
}
