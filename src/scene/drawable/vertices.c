/* A mesh's corners merged into vertices. */
#include "scene/drawable/drawable.h"

#include <string.h>

#include "support/map.h"

static size_t attribute_count(const swv_scene_mesh *mesh)
{
    return 2 + mesh->uv_set_count + mesh->color_set_count;
}

/* NULL for absent normals or tangents. */
static const swv_mesh_attribute *attribute_at(const swv_scene_mesh *mesh, size_t index)
{
    if (index < 2)
        return index == 0 ? mesh->normals : mesh->tangents;
    index -= 2;
    return index < mesh->uv_set_count ? mesh->uv_sets[index]
                                      : mesh->color_sets[index - mesh->uv_set_count];
}

static bool splits_points(const swv_scene_mesh *mesh, const swv_mesh_attribute *attribute)
{
    return attribute && attribute->indices != mesh->corner_points;
}

static size_t key_width(const swv_scene_mesh *mesh)
{
    size_t width = 1;
    for (size_t a = 0; a < attribute_count(mesh); a++)
        if (splits_points(mesh, attribute_at(mesh, a)))
            width += attribute_at(mesh, a)->width;
    return width;
}

static void fill_key(uint32_t *key, const swv_scene_mesh *mesh, size_t corner)
{
    *key++ = mesh->corner_points[corner];
    for (size_t a = 0; a < attribute_count(mesh); a++) {
        const swv_mesh_attribute *attribute = attribute_at(mesh, a);
        if (!splits_points(mesh, attribute))
            continue;
        const double *values = attribute->values + attribute->width * attribute->indices[corner];
        for (size_t k = 0; k < attribute->width; k++) {
            const float value = (float)values[k] + 0.0F; /* the sum makes both zeros alike */
            memcpy(key++, &value, sizeof value);
        }
    }
}

/* Most corners are like the first at their point, and so need no hashing. Those get that corner,
 * and the others, which are counted, get SWVI_NO_CORNER. */
static swv_status match_first_at_point(uint32_t *firsts, size_t *unmatched,
                                       const swv_scene_mesh *mesh, swvi_arena *arena)
{
    const size_t width = key_width(mesh);
    uint32_t *by_point = SWVI_ARENA_NEW(arena, uint32_t, mesh->point_count);
    uint32_t *keys = SWVI_ARENA_NEW(arena, uint32_t, 2 * width);
    if (!by_point || !keys)
        return SWV_ERR_MEMORY;
    for (uint32_t corner = (uint32_t)mesh->corner_count; corner-- > 0;)
        by_point[mesh->corner_points[corner]] = corner;
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        firsts[corner] = by_point[mesh->corner_points[corner]];
        if (width == 1 || firsts[corner] == corner)
            continue;
        fill_key(keys, mesh, corner);
        fill_key(keys + width, mesh, firsts[corner]);
        if (memcmp(keys, keys + width, width * sizeof *keys) != 0) {
            firsts[corner] = SWVI_NO_CORNER;
            ++*unmatched;
        }
    }
    return SWV_OK;
}

/* Gives each corner the first corner that is like it. */
static swv_status find_first_alike(uint32_t *firsts, const swv_scene_mesh *mesh, swvi_arena *arena)
{
    size_t unmatched = 0;
    SWVI_TRY(match_first_at_point(firsts, &unmatched, mesh, arena));
    const size_t width = key_width(mesh);
    uint32_t *keys = swvi_arena_allocate(arena, unmatched, width * sizeof *keys);
    uint32_t *owners = SWVI_ARENA_NEW(arena, uint32_t, unmatched);
    swvi_map seen;
    if (!keys || !owners || !swvi_map_init(&seen, arena, unmatched))
        return SWV_ERR_MEMORY;
    for (uint32_t corner = 0, count = 0; corner < mesh->corner_count; corner++) {
        if (firsts[corner] != SWVI_NO_CORNER)
            continue;
        uint32_t *key = keys + count * width;
        const swvi_text text = {(const char *)key, width * sizeof *key};
        fill_key(key, mesh, corner);
        if (swvi_map_insert(&seen, text, count))
            firsts[corner] = owners[count++] = corner;
        else
            firsts[corner] = owners[swvi_map_find(&seen, text)];
    }
    return SWV_OK;
}

/* A counting sort by point. of_corner comes with each corner's first alike. */
static swv_status number_vertices(swvi_drawable *drawable)
{
    const swv_scene_mesh *mesh = drawable->mesh;
    uint32_t *next = SWVI_ARENA_ZEROED(drawable->arena, uint32_t, mesh->point_count);
    if (!next)
        return SWV_ERR_MEMORY;
    for (size_t corner = 0; corner < mesh->corner_count; corner++)
        next[mesh->corner_points[corner]] += drawable->of_corner[corner] == corner;
    for (size_t point = 0; point < mesh->point_count; point++) {
        const uint32_t start = (uint32_t)drawable->count;
        drawable->count += next[point] > 0 ? next[point] : 1;
        drawable->starts[point] = next[point] = start;
    }
    drawable->starts[mesh->point_count] = (uint32_t)drawable->count;
    drawable->corners = SWVI_ARENA_NEW(drawable->arena, uint32_t, drawable->count);
    if (!drawable->corners || drawable->count >= SWVI_NO_CORNER)
        return SWV_ERR_MEMORY;
    for (size_t vertex = 0; vertex < drawable->count; vertex++)
        drawable->corners[vertex] = SWVI_NO_CORNER;
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        const uint32_t first = drawable->of_corner[corner];
        const uint32_t vertex =
            first == corner ? next[mesh->corner_points[corner]]++ : drawable->of_corner[first];
        drawable->of_corner[corner] = vertex;
        drawable->corners[vertex] = first;
    }
    return SWV_OK;
}

swv_status swvi_merge_corners(swvi_drawable *drawable)
{
    const swv_scene_mesh *mesh = drawable->mesh;
    drawable->starts = SWVI_ARENA_NEW(drawable->arena, uint32_t, mesh->point_count + 1);
    drawable->of_corner = SWVI_ARENA_NEW(drawable->arena, uint32_t, mesh->corner_count);
    if (!drawable->starts || !drawable->of_corner)
        return SWV_ERR_MEMORY;
    swvi_arena keys = {.heap = drawable->arena->heap};
    const swv_status status = find_first_alike(drawable->of_corner, mesh, &keys);
    swvi_arena_release(&keys);
    return status == SWV_OK ? number_vertices(drawable) : status;
}

double *swvi_drawable_values(const swvi_drawable *drawable, const swv_mesh_attribute *attribute)
{
    const size_t width = attribute->width, size = width * sizeof(double);
    double *values = swvi_arena_allocate(drawable->arena, drawable->count, size);
    for (size_t vertex = 0; values && vertex < drawable->count; vertex++) {
        const uint32_t corner = drawable->corners[vertex];
        if (corner == SWVI_NO_CORNER)
            memset(values + width * vertex, 0, size);
        else
            memcpy(values + width * vertex, attribute->values + width * attribute->indices[corner],
                   size);
    }
    return values;
}
