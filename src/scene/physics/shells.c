#include "scene/physics/shells.h"

#include <swivel/winding.h>

#include "math/in_double.h"
#include "mesh/box.h"
#include "scene/build/mesh.h"
#include "support/catalog.h"

typedef struct shell {
    double volume, gross; /* six times: with the signs of its tetrahedra, and without */
    swv_bounds_d box;
    bool exists;
} shell;

static uint32_t root_of(uint32_t *links, uint32_t point)
{
    while (links[point] != point)
        point = links[point] = links[links[point]];
    return point;
}

/* Points are in one shell if a triangle joins them, or they are in the same place. */
static swv_status link_points(uint32_t *links, swvi_arena *arena, const swv_scene_mesh *mesh,
                              const uint32_t *triangles)
{
    swvi_catalog places = {.arena = arena, .value_size = sizeof(uint32_t)};
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        const swv_vec3_d place = swv_vec3_add_d(mesh->points[i], (swv_vec3_d){0, 0, 0}); /* no -0 */
        bool is_new = false;
        uint32_t *first = swvi_catalog_enter(&is_new, &places, &place, sizeof place);
        if (!first)
            return SWV_ERR_MEMORY;
        links[i] = *first = is_new ? i : *first;
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t root = root_of(links, triangles[i - i % 3]);
        links[root_of(links, triangles[i])] = root;
    }
    return SWV_OK;
}

static void add_triangle(shell *to, swv_vec3_d apex, const swv_vec3_d *points, const uint32_t *of)
{
    swv_vec3_d v[3];
    for (int i = 0; i < 3; i++) {
        const swv_bounds_d point = {points[of[i]], points[of[i]]};
        to->box = to->exists ? to->box : point;
        to->exists = true;
        bounds_join(&to->box, &point);
        v[i] = swv_vec3_sub_d(point.min, apex);
    }
    const double volume = swv_vec3_dot_d(v[0], swv_vec3_cross_d(v[1], v[2]));
    to->volume += volume;
    to->gross += fabs(volume);
}

static bool holds(const swv_bounds_d *outer, const swv_bounds_d *inner)
{
    const swv_vec3_d low = swv_vec3_sub_d(inner->min, outer->min),
                     high = swv_vec3_sub_d(outer->max, inner->max);
    return fmin(fmin(low.x, low.y), low.z) > 0 && fmin(fmin(high.x, high.y), high.z) > 0;
}

static swv_status orient(const uint32_t **out, swvi_arena *arena, swvi_arena *temporary,
                         const swv_scene_mesh *mesh, const uint32_t *triangles)
{
    const double rounding = 1e-9;
    const size_t count = 3 * mesh->triangle_count;
    uint32_t *links = SWVI_ARENA_NEW(temporary, uint32_t, mesh->point_count);
    shell *shells = SWVI_ARENA_ZEROED(temporary, shell, mesh->point_count), *largest = shells;
    uint32_t *turned = SWVI_ARENA_COPY(arena, uint32_t, triangles, count);
    if (!links || !shells || !turned)
        return SWV_ERR_MEMORY;
    SWVI_TRY(link_points(links, temporary, mesh, triangles));
    for (size_t i = 0; i < count; i += 3) {
        const uint32_t root = root_of(links, triangles[i]);
        add_triangle(&shells[root], mesh->points[root], mesh->points, triangles + i);
    }
    for (shell *own = shells; own < shells + mesh->point_count; own++) {
        const double size = vec3_largest_magnitude(swv_vec3_sub_d(own->box.max, own->box.min));
        if (own->exists && !(fabs(own->volume) > rounding * (own->gross + size * size * size)))
            return SWV_OK;
        largest = fabs(own->volume) > fabs(largest->volume) ? own : largest;
    }
    for (size_t i = 0; i < count; i += 3) {
        const shell *own = &shells[root_of(links, triangles[i])];
        if ((own->volume < 0) != (largest->volume < 0) && !holds(&largest->box, &own->box))
            SWVI_TRY(swv_winding_flip(turned + i, sizeof *turned, NULL, 1));
    }
    *out = turned;
    return SWV_OK;
}

swv_status swvi_orient_shells(const uint32_t **out, swvi_arena *arena, const swv_scene_mesh *mesh,
                              const uint32_t *triangles)
{
    *out = NULL;
    if (mesh->triangle_count == 0 || !swvi_mesh_is_closed(mesh))
        return SWV_OK;
    swvi_arena temporary = {.heap = arena->heap};
    const swv_status status = orient(out, arena, &temporary, mesh, triangles);
    swvi_arena_release(&temporary);
    return status;
}
