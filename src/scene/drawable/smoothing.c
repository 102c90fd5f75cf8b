/* Normals for a mesh that only says which of its edges are smooth. */
#include <swivel/normals.h>

#include "scene/drawable/drawable.h"
#include "support/sort.h"

typedef struct edge {
    uint64_t points;     /* the lower and the higher */
    uint32_t corners[2]; /* at those */
    uint32_t groups;
} edge;

static int by_points(const void *left, const void *right)
{
    const edge *a = left, *b = right;
    return (a->points > b->points) - (a->points < b->points);
}

static uint32_t leader_of(uint32_t *leaders, uint32_t corner)
{
    while (leaders[corner] != corner)
        corner = leaders[corner] = leaders[leaders[corner]];
    return corner;
}

static void list_edges(edge *edges, const swv_scene_mesh *mesh)
{
    for (size_t p = 0; p < mesh->polygon_count; p++)
        for (uint32_t c = mesh->polygon_starts[p]; c < mesh->polygon_starts[p + 1]; c++) {
            const uint32_t next =
                c + 1 < mesh->polygon_starts[p + 1] ? c + 1 : mesh->polygon_starts[p];
            const bool rises = mesh->corner_points[c] < mesh->corner_points[next];
            const uint32_t low = rises ? c : next, high = rises ? next : c;
            edges[c] = (edge){(uint64_t)mesh->corner_points[low] << 32 | mesh->corner_points[high],
                              {low, high},
                              mesh->polygon_smoothing ? mesh->polygon_smoothing[p]
                                                      : mesh->edge_smoothing[c]};
        }
}

swv_status swvi_smoothed_normals(swv_mesh_attribute *out, swvi_arena *arena,
                                 const swv_scene_mesh *mesh)
{
    const size_t count = mesh->corner_count;
    edge *edges = SWVI_ARENA_NEW(arena, edge, count);
    uint32_t *leaders = SWVI_ARENA_NEW(arena, uint32_t, count);
    swv_vec3_d *points = SWVI_ARENA_NEW(arena, swv_vec3_d, count),
               *normals = SWVI_ARENA_NEW(arena, swv_vec3_d, count);
    if (!edges || !leaders || !points || !normals)
        return SWV_ERR_MEMORY;
    for (uint32_t c = 0; c < count; c++) {
        leaders[c] = c;
        points[c] = mesh->points[mesh->corner_points[c]];
    }
    list_edges(edges, mesh);
    swvi_sort(edges, count, sizeof *edges, by_points);
    for (size_t i = 1; i < count; i++)
        for (size_t k = 0; k < 2 && edges[i].points == edges[i - 1].points &&
                           (edges[i].groups & edges[i - 1].groups);
             k++) {
            const uint32_t leader = leader_of(leaders, edges[i - 1].corners[k]);
            leaders[leader_of(leaders, edges[i].corners[k])] = leader;
        }
    for (uint32_t c = 0; c < count; c++)
        leaders[c] = leader_of(leaders, c);
    *out = (swv_mesh_attribute){"", 3, count, (const double *)normals, leaders};
    const swv_polygons polygons = {leaders, mesh->polygon_starts, mesh->polygon_count, count};
    return swv_polygons_normals_d(normals, sizeof *normals, points, sizeof *points, &polygons,
                                  &(swv_normals_options){.weight = SWV_NORMAL_WEIGHT_ANGLE}, NULL,
                                  0);
}
