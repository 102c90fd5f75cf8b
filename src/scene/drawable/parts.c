/* Polygons as index lists, one for each material slot and mode. */

#include <swivel/winding.h>

#include "io/gltf/write/accessor.h"
#include "io/gltf/write/geometry.h"
#include "support/sort.h"

/* Consecutive polygons of one slot and mode. */
typedef struct run {
    uint32_t slot, mode;
    const uint32_t *corners;
    size_t count;
} run;

static bool same_part(const run *a, const run *b)
{
    return a->slot == b->slot && a->mode == b->mode;
}

static int by_part_then_place(const void *left, const void *right)
{
    const run *a = left, *b = right;
    if (a->mode != b->mode)
        return a->mode > b->mode ? -1 : 1;
    if (a->slot != b->slot)
        return a->slot < b->slot ? -1 : 1;
    return (a->corners > b->corners) - (a->corners < b->corners);
}

/* `every_corner` counts up from 0, for points and lines to refer to. */
static size_t list_runs(run *runs, const swv_scene_mesh *mesh, const uint32_t *every_corner)
{
    const uint32_t *triangles = mesh->triangle_corners;
    size_t count = 0;
    for (size_t p = 0; p < mesh->polygon_count; p++) {
        const size_t start = mesh->polygon_starts[p], size = mesh->polygon_starts[p + 1] - start;
        run next = {mesh->polygon_materials ? mesh->polygon_materials[p] : 0,
                    size == 1 ? GLTF_MODE_POINTS : GLTF_MODE_LINES, every_corner + start, size};
        if (size >= 3) {
            next = (run){next.slot, GLTF_MODE_TRIANGLES, triangles, 3 * (size - 2)};
            triangles += next.count;
        }
        run *last = count > 0 ? &runs[count - 1] : NULL;
        if (last && same_part(last, &next))
            last->count += next.count;
        else if (size > 0)
            runs[count++] = next;
    }
    return count;
}

static swv_status add_parts(gltf_geometry *geometry, gltf_out *out, const gltf_vertices *vertices,
                            const run *runs, size_t run_count, bool reversed)
{
    const swv_scene_mesh *mesh = vertices->mesh;
    uint32_t *indices =
        SWVI_ARENA_NEW(vertices->arena, uint32_t, 3 * mesh->triangle_count + mesh->corner_count);
    if (!indices)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    for (size_t r = 0; r < run_count; r++) {
        for (size_t i = 0; i < runs[r].count; i++)
            indices[count++] = vertices->of_corner[runs[r].corners[i]];
        if (r + 1 < run_count && same_part(&runs[r], &runs[r + 1]))
            continue;
        if (reversed && runs[r].mode == GLTF_MODE_TRIANGLES)
            SWVI_TRY(swv_winding_flip(indices, sizeof *indices, NULL, count / 3));
        gltf_part *part = &geometry->parts[geometry->part_count++];
        *part = (gltf_part){.slot = runs[r].slot, .mode = runs[r].mode};
        SWVI_TRY(swvi_gltf_out_integers(&part->indices, out, indices, count, GLTF_OUT_INDICES,
                                        (gltf_value){0}));
        count = 0;
    }
    return SWV_OK;
}

swv_status swvi_gltf_out_parts(gltf_geometry *geometry, gltf_out *out,
                               const gltf_vertices *vertices, bool reversed)
{
    const swv_scene_mesh *mesh = vertices->mesh;
    run *runs = SWVI_ARENA_NEW(vertices->arena, run, mesh->polygon_count);
    uint32_t *every_corner = SWVI_ARENA_NEW(vertices->arena, uint32_t, mesh->corner_count);
    if (!runs || !every_corner)
        return SWV_ERR_MEMORY;
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++)
        every_corner[corner] = corner;
    const size_t run_count = list_runs(runs, mesh, every_corner);
    swvi_sort(runs, run_count, sizeof *runs, by_part_then_place);

    size_t part_count = 1;
    for (size_t r = 1; r < run_count; r++)
        part_count += !same_part(&runs[r - 1], &runs[r]);
    geometry->parts = SWVI_ARENA_NEW(&out->arena, gltf_part, part_count);
    if (!geometry->parts)
        return SWV_ERR_MEMORY;
    if (run_count == 0) /* a cloud of points */
        geometry->parts[geometry->part_count++] = (gltf_part){0, GLTF_MODE_POINTS, GLTF_OUT_NONE};
    return add_parts(geometry, out, vertices, runs, run_count, reversed);
}
