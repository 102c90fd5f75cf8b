/* Polygons as index lists, one for each material slot and size. */

#include "scene/drawable/drawable.h"
#include "support/sort.h"

/* Consecutive polygons of one slot and size. */
typedef struct run {
    uint32_t slot, size;
    const uint32_t *corners;
    size_t count;
} run;

static bool same_part(const run *a, const run *b)
{
    return a->slot == b->slot && a->size == b->size;
}

static int by_part_then_place(const void *left, const void *right)
{
    const run *a = left, *b = right;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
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
        run next = {mesh->polygon_materials ? mesh->polygon_materials[p] : 0, (uint32_t)size,
                    every_corner + start, size};
        if (size >= 3) {
            next = (run){next.slot, 3, triangles, 3 * (size - 2)};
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

static swv_status add_parts(swvi_drawable *drawable, const run *runs, size_t run_count)
{
    const swv_scene_mesh *mesh = drawable->mesh;
    uint32_t *indices =
        SWVI_ARENA_NEW(drawable->arena, uint32_t, 3 * mesh->triangle_count + mesh->corner_count);
    if (!indices)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    for (size_t r = 0; r < run_count; r++) {
        for (size_t i = 0; i < runs[r].count; i++)
            indices[count++] = drawable->of_corner[runs[r].corners[i]];
        if (r + 1 < run_count && same_part(&runs[r], &runs[r + 1]))
            continue;
        drawable->parts[drawable->part_count++] =
            (swvi_draw_part){runs[r].slot, runs[r].size, indices, count};
        indices += count;
        count = 0;
    }
    return SWV_OK;
}

swv_status swvi_list_parts(swvi_drawable *drawable)
{
    const swv_scene_mesh *mesh = drawable->mesh;
    run *runs = SWVI_ARENA_NEW(drawable->arena, run, mesh->polygon_count);
    uint32_t *every_corner = SWVI_ARENA_NEW(drawable->arena, uint32_t, mesh->corner_count);
    if (!runs || !every_corner)
        return SWV_ERR_MEMORY;
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++)
        every_corner[corner] = corner;
    const size_t run_count = list_runs(runs, mesh, every_corner);
    swvi_sort(runs, run_count, sizeof *runs, by_part_then_place);

    size_t part_count = 1;
    for (size_t r = 1; r < run_count; r++)
        part_count += !same_part(&runs[r - 1], &runs[r]);
    drawable->parts = SWVI_ARENA_NEW(drawable->arena, swvi_draw_part, part_count);
    if (!drawable->parts)
        return SWV_ERR_MEMORY;
    if (run_count == 0) /* a cloud of points */
        drawable->parts[drawable->part_count++] = (swvi_draw_part){.polygon_size = 1};
    return add_parts(drawable, runs, run_count);
}
