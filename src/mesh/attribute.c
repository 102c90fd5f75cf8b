/* From an attribute's mapping to one value for each corner. */
#include <swivel/polygon.h>

#include "math/struct_size.h"
#include "mesh/key_sort.h"
#include "mesh/scratch.h"

#include <stdbool.h>

enum { NO_VALUE = -1 };

static size_t slot_count(const swv_polygons *polygons, const swv_attribute_layout *layout)
{
    switch (layout->mapping) {
    case SWV_MAPPING_BY_VERTEX:
        return polygons->point_count;
    case SWV_MAPPING_BY_POLYGON_VERTEX:
        return swv_polygons_corner_count(polygons);
    case SWV_MAPPING_BY_POLYGON:
        return polygons->polygon_count;
    case SWV_MAPPING_BY_EDGE:
        return layout->edge_count;
    case SWV_MAPPING_ALL_SAME:
        return polygons->polygon_count > 0 ? 1 : 0;
    default:
        return 0;
    }
}

static size_t stored_slots(const swv_attribute_layout *layout)
{
    return layout->indices ? layout->index_count : layout->value_count;
}

static bool is_below(int32_t index, size_t count)
{
    return index >= 0 && (size_t)index < count;
}

static int32_t slot_value(const swv_attribute_layout *layout, size_t slot)
{
    if (slot >= stored_slots(layout))
        return NO_VALUE;
    const int32_t value = layout->indices ? layout->indices[slot] : (int32_t)slot;
    return is_below(value, layout->value_count) ? value : NO_VALUE;
}

static swv_attribute_report find_faults(const swv_polygons *polygons,
                                        const swv_attribute_layout *layout)
{
    swv_attribute_report report = {.slot_count = slot_count(polygons, layout)};
    if (report.slot_count > stored_slots(layout))
        report.missing_slots = report.slot_count - stored_slots(layout);
    for (size_t i = 0; layout->indices && i < report.slot_count - report.missing_slots; i++)
        if (layout->indices[i] != NO_VALUE && !is_below(layout->indices[i], layout->value_count))
            report.bad_indices++;
    for (size_t i = 0; layout->mapping == SWV_MAPPING_BY_EDGE && i < layout->edge_count; i++)
        if (!is_below(layout->edges[i], swv_polygons_corner_count(polygons)))
            report.bad_edges++;
    return report;
}

static keyed_item *take_edges(scratch_arena *arena, const swv_attribute_layout *layout)
{
    const size_t count = layout->mapping == SWV_MAPPING_BY_EDGE ? layout->edge_count : 0;
    return scratch_take(arena, count, 2 * sizeof(keyed_item));
}

size_t swv_attribute_scratch_size(const swv_attribute_layout *layout)
{
    scratch_arena arena = {0};
    take_edges(&arena, layout);
    return arena.used;
}

static int32_t edge_value(const swv_attribute_layout *layout, const keyed_item *edges, size_t count,
                          uint64_t key)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (edges[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && edges[low].key == key ? slot_value(layout, edges[low].item) : NO_VALUE;
}

static void resolve_by_edge(int32_t *values, const swv_polygons *polygons,
                            const swv_attribute_layout *layout, keyed_item *edges)
{
    const uint32_t *points = polygons->corner_points;
    const size_t corner_count = swv_polygons_corner_count(polygons);
    /* Until its value is known, a corner's output holds the point at which its edge ends. */
    uint32_t *ends = (uint32_t *)values;
    for (size_t i = 0; i < polygons->polygon_count; i++)
        for (uint32_t c = polygons->starts[i]; c < polygons->starts[i + 1]; c++)
            ends[c] = points[c + 1 < polygons->starts[i + 1] ? c + 1 : polygons->starts[i]];

    size_t count = 0;
    for (size_t i = 0; edges && i < layout->edge_count; i++) {
        const int32_t c = layout->edges[i];
        if (is_below(c, corner_count))
            edges[count++] = (keyed_item){.key = edge_key(points[c], ends[c]), .item = (uint32_t)i};
    }
    swvi_sort_by_key(edges, count);
    for (size_t c = 0; c < corner_count; c++)
        values[c] = edge_value(layout, edges, count, edge_key(points[c], ends[c]));
    /* Two edges may join the same points. The corner that an edge names has that very edge. */
    for (size_t i = 0; i < count; i++)
        values[layout->edges[edges[i].item]] = slot_value(layout, edges[i].item);
}

static size_t corner_slot(const swv_polygons *polygons, swv_mapping mapping, size_t polygon,
                          size_t corner)
{
    switch (mapping) {
    case SWV_MAPPING_BY_VERTEX:
        return polygons->corner_points[corner];
    case SWV_MAPPING_BY_POLYGON_VERTEX:
        return corner;
    case SWV_MAPPING_BY_POLYGON:
        return polygon;
    case SWV_MAPPING_ALL_SAME:
        return 0;
    default:
        return SIZE_MAX;
    }
}

swv_status swv_attribute_resolve(int32_t *corner_values, const swv_polygons *polygons,
                                 const swv_attribute_layout *layout, void *scratch,
                                 size_t scratch_size, swv_attribute_report *report)
{
    if (!struct_size_fits(layout, sizeof *layout) || layout->mapping < SWV_MAPPING_NONE ||
        layout->mapping > SWV_MAPPING_ALL_SAME || layout->value_count > INT32_MAX)
        return SWV_ERR_ARGUMENT;
    if (report && report->struct_size != 0 && report->struct_size < sizeof *report)
        return SWV_ERR_ARGUMENT;
    const swv_status status = swv_polygons_check(polygons);
    if (status != SWV_OK)
        return status;
    if (scratch_size < swv_attribute_scratch_size(layout))
        return SWV_ERR_CAPACITY;
    swv_attribute_report faults = find_faults(polygons, layout);
    if (report) {
        faults.struct_size = report->struct_size;
        *report = faults;
    } else if (faults.missing_slots > 0 || faults.bad_indices > 0 || faults.bad_edges > 0) {
        return SWV_ERR_INDEX;
    }

    if (layout->mapping == SWV_MAPPING_BY_EDGE) {
        scratch_arena arena = {.base = scratch};
        resolve_by_edge(corner_values, polygons, layout, take_edges(&arena, layout));
        return SWV_OK;
    }
    for (size_t i = 0; i < polygons->polygon_count; i++)
        for (size_t c = polygons->starts[i]; c < polygons->starts[i + 1]; c++)
            corner_values[c] = slot_value(layout, corner_slot(polygons, layout->mapping, i, c));
    return SWV_OK;
}
