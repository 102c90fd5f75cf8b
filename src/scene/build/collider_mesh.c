#include "scene/build/collider_mesh.h"

#include <math.h>

#include <swivel/bake.h>
#include <swivel/mat4.h>

#include "math/in_double.h"
#include "scene/build/mesh.h"

enum { SEGMENTS = 32 };

static swv_scene_mesh *new_mesh(swvi_arena *arena)
{
    swv_scene_mesh *mesh = SWVI_ARENA_NEW(arena, swv_scene_mesh, 1);
    if (mesh)
        *mesh = swvi_empty_mesh("");
    return mesh;
}

swv_vec3_d swvi_taper_size(const swvi_taper *taper)
{
    const double width = 2 * fmax(taper->top_radius, taper->bottom_radius);
    return (swv_vec3_d){width, taper->length + (taper->has_caps ? width : 0), width};
}

static swv_status sample_end(swv_vec3_d *points, size_t count, swv_shape_type type, double radius,
                             double y)
{
    const swv_shape_d end = {.type = type, .axis = SWV_SHAPE_AXIS_Y, .radius = radius};
    SWVI_TRY(swv_shape_hull_d(points, count, &end, NULL, SEGMENTS));
    for (size_t i = 0; i < count; i++)
        points[i].y += y;
    return SWV_OK;
}

swv_status swvi_build_tapered_hull(swv_collider *collider, swvi_build *build,
                                   const swvi_taper *taper)
{
    /* A cone of no height is a disc. */
    const swv_shape_type end = taper->has_caps ? SWV_SHAPE_SPHERE : SWV_SHAPE_CONE;
    const size_t each = swv_shape_hull_count(end, SEGMENTS);
    swv_scene_mesh *mesh = new_mesh(&build->scene->arena);
    swv_vec3_d *points = SWVI_ARENA_NEW(&build->scene->arena, swv_vec3_d, 2 * each);
    if (!mesh || !points)
        return SWV_ERR_MEMORY;
    SWVI_TRY(sample_end(points, each, end, taper->top_radius, taper->length / 2));
    SWVI_TRY(sample_end(points + each, each, end, taper->bottom_radius, -taper->length / 2));
    mesh->points = points;
    mesh->point_count = 2 * each;

    collider->bounding_box = swvi_taper_size(taper);
    collider->mesh = mesh;
    collider->is_sampled = true;
    return swv_shape_fit_d(&collider->shape, SWV_SHAPE_CONVEX_HULL, SWV_SHAPE_AXIS_Y,
                           collider->bounding_box);
}

/* Appends to the points and corners that `joined` has counted so far. */
static swv_status append_part(swv_scene_mesh *joined, swv_vec3_d *points, uint32_t *corner_points,
                              const swvi_mesh_part *part)
{
    const swv_scene_mesh *mesh = part->mesh;
    swv_vec3_d *added = points + joined->point_count;
    swv_mat4_transform_points_n_d(added, sizeof *added, mesh->points, sizeof *added,
                                  mesh->point_count, &part->matrix);
    if (!points_are_finite(added, mesh->point_count))
        return SWV_ERR_NOT_FINITE;
    const bool mirrored = swv_bake_flips_winding_d(&part->matrix);
    const size_t corners = 3 * mesh->triangle_count;
    for (size_t i = 0; i < corners; i++) {
        const uint32_t corner = mesh->triangle_corners[mirrored ? corners - 1 - i : i];
        corner_points[joined->corner_count++] =
            (uint32_t)joined->point_count + mesh->corner_points[corner];
    }
    joined->point_count += mesh->point_count;
    return SWV_OK;
}

/* Makes each three corners a polygon and a triangle. */
static swv_status list_triangles(swv_scene_mesh *mesh, swvi_arena *arena)
{
    const size_t count = mesh->corner_count / 3;
    uint32_t *starts = SWVI_ARENA_NEW(arena, uint32_t, count + 1);
    uint32_t *corners = SWVI_ARENA_NEW(arena, uint32_t, mesh->corner_count);
    if (!starts || !corners)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i <= count; i++)
        starts[i] = (uint32_t)(3 * i);
    for (size_t i = 0; i < mesh->corner_count; i++)
        corners[i] = (uint32_t)i;
    mesh->polygon_count = mesh->triangle_count = count;
    mesh->polygon_starts = starts;
    mesh->triangle_corners = corners;
    return SWV_OK;
}

swv_status swvi_build_joined_mesh(const swv_scene_mesh **out, swvi_build *build,
                                  const swvi_mesh_part *parts, size_t count)
{
    uint64_t point_count = 0, corner_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (parts[i].mesh->unavailable) {
            *out = parts[i].mesh;
            return SWV_OK;
        }
        point_count += parts[i].mesh->point_count;
        corner_count += (uint64_t)3 * parts[i].mesh->triangle_count;
    }
    if (point_count > UINT32_MAX || corner_count > UINT32_MAX)
        return SWV_ERR_LIMIT;

    swvi_arena *arena = &build->scene->arena;
    swv_scene_mesh *joined = new_mesh(arena);
    swv_vec3_d *points = SWVI_ARENA_NEW(arena, swv_vec3_d, (size_t)point_count);
    uint32_t *corner_points = SWVI_ARENA_NEW(arena, uint32_t, (size_t)corner_count);
    if (!joined || !points || !corner_points)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(append_part(joined, points, corner_points, &parts[i]));
    joined->points = points;
    joined->corner_points = corner_points;
    SWVI_TRY(list_triangles(joined, arena));
    *out = joined;
    return SWV_OK;
}
