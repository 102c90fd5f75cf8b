#include "io/svg/wire.h"

#include <swivel/vec3.h>

enum { AXIS_BITS = 21, LAST_CELL = (1 << AXIS_BITS) - 1 };

static uint64_t cell_along(double coordinate)
{
    const double cell = (coordinate + 1) / 2 * LAST_CELL;
    return cell >= LAST_CELL ? LAST_CELL : cell > 0 ? (uint64_t)cell : 0;
}

static uint64_t cell_of(const swvi_wire *wire, swv_vec3_d p)
{
    return cell_along(p.x) | cell_along(p.y) << AXIS_BITS | cell_along(p.z) << 2 * AXIS_BITS |
           wire->merged_bits;
}

static swvi_text cells_as_key(const uint64_t *cells, size_t count)
{
    return (swvi_text){(const char *)cells, count * sizeof *cells};
}

swv_status swvi_wire_init(swvi_wire *wire, swvi_arena *arena, size_t max_count)
{
    *wire = (swvi_wire){.edges = SWVI_ARENA_NEW(arena, swvi_wire_edge, max_count + 1),
                        .max_count = max_count};
    return wire->edges && swvi_map_init(&wire->known, arena, max_count + 1) ? SWV_OK
                                                                            : SWV_ERR_MEMORY;
}

static void keep_if_new(swvi_wire *wire, swv_vec3_d a, swv_vec3_d b)
{
    const uint64_t from = cell_of(wire, a), to = cell_of(wire, b);
    swvi_wire_edge *edge = &wire->edges[wire->count];
    *edge =
        from <= to ? (swvi_wire_edge){{from, to}, {a, b}} : (swvi_wire_edge){{to, from}, {b, a}};
    if (swvi_map_insert(&wire->known, cells_as_key(edge->cells, 2), wire->count))
        wire->count++;
}

/* Doubles the cells along one axis, in turn. Old cells lie wholly within new ones, so the edges
 * that were kept stand for those that were dropped. The last step leaves one cell and one edge. */
static void coarsen(swvi_wire *wire)
{
    const size_t count = wire->count;
    const unsigned step = wire->coarsenings++;
    wire->merged_bits |= (uint64_t)1 << (step % 3 * AXIS_BITS + step / 3);
    wire->count = 0;
    swvi_map_clear(&wire->known);
    for (size_t i = 0; i < count; i++)
        keep_if_new(wire, wire->edges[i].ends[0], wire->edges[i].ends[1]);
}

void swvi_wire_add(swvi_wire *wire, swv_vec3_d a, swv_vec3_d b)
{
    keep_if_new(wire, a, b);
    while (wire->count > wire->max_count)
        coarsen(wire);
}

typedef struct cluster {
    swv_vec3_d sum;
    double count;
} cluster;

swv_status swvi_wire_finish(swvi_wire *wire, swvi_arena *arena)
{
    if (wire->coarsenings == 0)
        return SWV_OK;
    const size_t end_count = 2 * wire->count;
    cluster *clusters = SWVI_ARENA_NEW(arena, cluster, end_count);
    swvi_map by_cell;
    if (!clusters || !swvi_map_init(&by_cell, arena, end_count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < end_count; i++) {
        const swvi_wire_edge *edge = &wire->edges[i / 2];
        const swvi_text key = cells_as_key(&edge->cells[i % 2], 1);
        clusters[i] = (cluster){0};
        cluster *own =
            &clusters[swvi_map_insert(&by_cell, key, i) ? i : swvi_map_find(&by_cell, key)];
        *own = (cluster){swv_vec3_add_d(own->sum, edge->ends[i % 2]), own->count + 1};
    }
    for (size_t i = 0; i < end_count; i++) {
        swvi_wire_edge *edge = &wire->edges[i / 2];
        const cluster *own =
            &clusters[swvi_map_find(&by_cell, cells_as_key(&edge->cells[i % 2], 1))];
        edge->ends[i % 2] = swv_vec3_scale_d(own->sum, 1 / own->count);
    }
    return SWV_OK;
}
