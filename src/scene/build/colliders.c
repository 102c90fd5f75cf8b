#include "scene/build/colliders.h"

#include <math.h>

#include <swivel/bake.h>
#include <swivel/mat4.h>

#include "math/in_double.h"
#include "scene/build/mesh.h"

enum { SEGMENTS = 32 };

swvi_collider swvi_new_collider(swv_collider_source source, size_t node)
{
    return (swvi_collider){.shown = {.source = source,
                                     .node = node,
                                     .body_node = node,
                                     .body = swv_body_default_d(),
                                     .shape = {.type = SWV_SHAPE_BOX, .axis = SWV_SHAPE_AXIS_Y},
                                     .offset = swv_mat4_identity_d()},
                           .placement = swv_mat4_identity_d()};
}

swv_status swvi_build_collider(swvi_build *build, const swvi_collider *collider)
{
    swvi_physics *physics = &build->scene->physics;
    swvi_collider *items = swvi_arena_grow(&build->scene->arena, physics->colliders, physics->count,
                                           &build->room.colliders, sizeof *items);
    if (!items)
        return SWV_ERR_MEMORY;
    physics->colliders = items;
    const size_t last = physics->count++;
    const size_t place = swvi_is_shown(collider) ? physics->collider_count++ : last;
    if (place != last)
        items[last] = items[place];
    items[place] = *collider;
    return SWV_OK;
}

static void join_body(swv_collider *collider, const swvi_rigid_body *body)
{
    collider->body_node = body ? body->node : collider->node;
    collider->body.mass = body ? body->mass : swv_body_default_d().mass;
    collider->body.is_static = !body || body->is_static;
    collider->is_kinematic = body && body->is_kinematic;
}

swv_status swvi_build_join_bodies(swvi_build *build)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    const swvi_physics *physics = &build->scene->physics;
    for (swv_collider_source source = SWV_COLLIDER_KHR;
         physics->count > 0 && source <= SWV_COLLIDER_OMI; source++) {
        const swvi_rigid_body **bodies =
            SWVI_ARENA_ZEROED(&build->scratch, const swvi_rigid_body *, nodes->count);
        if (!bodies)
            return SWV_ERR_MEMORY;
        for (size_t i = 0; i < physics->body_count; i++)
            if (physics->bodies[i].source == source)
                bodies[physics->bodies[i].node] = &physics->bodies[i];
        for (size_t node = 0; node < nodes->count; node++)
            if (!bodies[node] && nodes->parents[node] >= 0)
                bodies[node] = bodies[nodes->parents[node]];
        for (size_t i = 0; i < physics->count; i++)
            if (physics->colliders[i].shown.source == source)
                join_body(&physics->colliders[i].shown, bodies[physics->colliders[i].shown.node]);
    }
    return SWV_OK;
}

swv_vec3_d swvi_solid_size(const swvi_solid *solid)
{
    if (solid->type == SWVI_SOLID_BOX || solid->type == SWVI_SOLID_PLANE)
        return solid->size;
    const double width = 2 * fmax(solid->top_radius, solid->bottom_radius);
    return (swv_vec3_d){width, solid->length + (solid->type == SWVI_SOLID_CYLINDER ? 0 : width),
                        width};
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

static swv_status sample_hull(const swv_scene_mesh **out, swvi_arena *arena,
                              const swvi_solid *solid)
{
    /* A cone of no height is a disc. */
    const swv_shape_type end =
        solid->type == SWVI_SOLID_CAPSULE ? SWV_SHAPE_SPHERE : SWV_SHAPE_CONE;
    const size_t each = swv_shape_hull_count(end, SEGMENTS);
    swv_scene_mesh *mesh = swvi_new_mesh(arena, NULL);
    swv_vec3_d *points = SWVI_ARENA_NEW(arena, swv_vec3_d, 2 * each);
    if (!mesh || !points)
        return SWV_ERR_MEMORY;
    mesh->points = points;
    mesh->point_count = 2 * each;
    *out = mesh;
    SWVI_TRY(sample_end(points, each, end, solid->top_radius, solid->length / 2));
    return sample_end(points + each, each, end, solid->bottom_radius, -solid->length / 2);
}

static swv_shape_type type_of(const swvi_solid *solid)
{
    if (solid->type == SWVI_SOLID_BOX || solid->type == SWVI_SOLID_PLANE)
        return SWV_SHAPE_BOX;
    if (solid->type == SWVI_SOLID_SPHERE)
        return SWV_SHAPE_SPHERE;
    const bool has_caps = solid->type == SWVI_SOLID_CAPSULE;
    if (solid->top_radius == solid->bottom_radius)
        return has_caps ? SWV_SHAPE_CAPSULE : SWV_SHAPE_CYLINDER;
    return has_caps || fmin(solid->top_radius, solid->bottom_radius) > 0 ? SWV_SHAPE_CONVEX_HULL
                                                                         : SWV_SHAPE_CONE;
}

swv_status swvi_show_solid(swvi_collider *collider, swvi_arena *arena)
{
    const swvi_solid *solid = &collider->solid;
    const swv_shape_type type = type_of(solid);
    swv_collider *shown = &collider->shown;
    shown->bounding_box = swvi_solid_size(solid);
    shown->offset = collider->placement;
    shown->is_sampled = type == SWV_SHAPE_CONVEX_HULL;
    if (type == SWV_SHAPE_CONE && solid->bottom_radius == 0) /* a half turn about x */
        for (size_t i = 4; i < 12; i++)
            shown->offset.m[i] = 0 - shown->offset.m[i];
    if (shown->is_sampled && !shown->mesh)
        SWVI_TRY(sample_hull(&shown->mesh, arena, solid));
    return swv_shape_fit_d(&shown->shape, type, SWV_SHAPE_AXIS_Y, shown->bounding_box);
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
    swv_scene_mesh *joined = swvi_new_mesh(arena, NULL);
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
