#include "scene/physics/part.h"

#include <swivel/bake.h>
#include <swivel/convex_hull.h>
#include <swivel/quat.h>
#include <swivel/winding.h>

#include "math/in_double.h"
#include "physics/shape_parts.h"
#include "scene/physics/shells.h"

enum { SEGMENTS = 32 };

typedef struct surface {
    size_t point_count, triangle_count;
    const swv_vec3_d *points;
    const uint32_t *triangles;
} surface;

/* What all the colliders of one mesh share. Each is made when it is first needed. */
typedef struct mesh_surfaces {
    surface own, hull;
    surface solid; /* its own, to be weighed; with no triangles if it encloses nothing */
} mesh_surfaces;

static swv_status keep_corners(surface *out, swvi_arena *arena, const surface *all,
                               uint32_t *places)
{
    uint32_t *triangles = SWVI_ARENA_NEW(arena, uint32_t, 3 * all->triangle_count);
    swv_vec3_d *points = SWVI_ARENA_NEW(arena, swv_vec3_d, all->triangle_count / 2 + 2);
    if (!triangles || !points)
        return SWV_ERR_MEMORY;
    *out = (surface){0, all->triangle_count, points, triangles};
    memset(places, 0, all->point_count * sizeof *places);
    for (size_t i = 0; i < 3 * all->triangle_count; i++) {
        uint32_t *place = &places[all->triangles[i]];
        if (*place == 0) {
            points[out->point_count++] = all->points[all->triangles[i]];
            *place = (uint32_t)out->point_count;
        }
        triangles[i] = *place - 1;
    }
    return SWV_OK;
}

static swv_status wrap_points(surface *out, swvi_arena *arena, swvi_arena *temporary,
                              const swv_vec3_d *points, size_t count)
{
    const size_t size = swv_convex_hull_scratch_size(count);
    void *scratch = SWVI_ARENA_NEW(temporary, uint64_t, size / sizeof(uint64_t));
    uint32_t *triangles = SWVI_ARENA_NEW(temporary, uint32_t, 6 * count);
    if (!scratch || !triangles)
        return SWV_ERR_MEMORY;
    surface all = {count, 0, points, triangles};
    SWVI_TRY(swv_convex_hull_d(triangles, &all.triangle_count, points, sizeof *points, count,
                               scratch, size));
    return keep_corners(out, arena, &all, scratch);
}

/* Engines refuse a flat hull, so each of its points becomes a small cube. */
static swv_status wrap_flat_points(surface *out, swvi_arena *arena, swvi_arena *temporary,
                                   const swv_vec3_d *points, size_t count)
{
    enum { CORNERS = 8 };
    swv_vec3_d size, center, corners[CORNERS];
    SWVI_TRY(swv_shape_box_of_points_d(&size, &center, points, sizeof *points, count, NULL));
    const double largest = vec3_largest_magnitude(size),
                 half = THINNEST * (largest > 0 ? largest : 1);
    SWVI_TRY(swv_shape_hull_d(corners, CORNERS, &(swv_shape_d){.half_extents = {half, half, half}},
                              NULL, 0));
    swv_vec3_d *cubes = swvi_arena_allocate(temporary, count, sizeof corners);
    if (!cubes)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < CORNERS * count; i++)
        cubes[i] = swv_vec3_add_d(points[i / CORNERS], corners[i % CORNERS]);
    return wrap_points(out, arena, temporary, cubes, CORNERS * count);
}

static swv_status make_hull(surface *out, swvi_arena *arena, const swv_vec3_d *points, size_t count)
{
    swvi_arena temporary = {.heap = arena->heap};
    swv_status status = wrap_points(out, arena, &temporary, points, count);
    if (status == SWV_ERR_DEGENERATE)
        status = wrap_flat_points(out, arena, &temporary, points, count);
    swvi_arena_release(&temporary);
    return status;
}

static swv_status take_triangles(mesh_surfaces *out, swvi_arena *arena, const swv_scene_mesh *mesh)
{
    uint32_t *triangles = SWVI_ARENA_NEW(arena, uint32_t, 3 * mesh->triangle_count);
    if (!triangles)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        triangles[i] = mesh->corner_points[mesh->triangle_corners[i]];
    out->own = (surface){mesh->point_count, mesh->triangle_count, mesh->points, triangles};
    out->solid = out->own;
    return swvi_orient_shells(&out->solid.triangles, arena, mesh, triangles);
}

/* `space` leads from the surface's points to the placement's pose. */
static swv_status give_surface(swv_body_part *part, swvi_part_maker *maker, const surface *s,
                               const swv_mat4_d *space)
{
    maker->items += s->point_count + 3 * (uint64_t)s->triangle_count;
    if (maker->items > maker->joiner.scene->options.max_items)
        return SWV_ERR_LIMIT;
    swv_vec3_d *points = SWVI_ARENA_NEW(maker->arena, swv_vec3_d, s->point_count);
    uint32_t *triangles =
        SWVI_ARENA_COPY(maker->arena, uint32_t, s->triangles, 3 * s->triangle_count);
    if (!points || !triangles)
        return SWV_ERR_MEMORY;
    swv_mat4_transform_points_n_d(points, sizeof *points, s->points, sizeof *points, s->point_count,
                                  space);
    if (swv_bake_flips_winding_d(space) != (maker->options.engine == SWV_ENGINE_GODOT))
        SWVI_TRY(swv_winding_flip(triangles, sizeof *triangles, NULL, s->triangle_count));
    part->point_count = s->point_count;
    part->triangle_count = s->triangle_count;
    part->points = points;
    part->triangles = triangles;
    return points_are_finite(points, s->point_count) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

static double density_of(const swvi_part_maker *maker)
{
    const double unit = swv_pose_frame(maker->joiner.pose).unit_meters;
    return SWV_DEFAULT_DENSITY * unit * unit * unit;
}

static swv_mat4_d stretch_of(const swv_body_part *part)
{
    return swv_mat4_from_mat3_d(&part->placed.placement.stretch, (swv_vec3_d){0, 0, 0});
}

static swv_status fill_from_mesh(swv_body_part *part, swvi_part_maker *maker,
                                 const swv_scene_mesh *mesh)
{
    swvi_arena *scratch = maker->joiner.scratch;
    const bool is_hull = part->collider->shape.type == SWV_SHAPE_CONVEX_HULL;
    bool is_new = false;
    maker->surfaces.arena = scratch;
    maker->surfaces.value_size = sizeof(mesh_surfaces);
    mesh_surfaces *known =
        swvi_catalog_enter(&is_new, &maker->surfaces, (const void *)&mesh, sizeof mesh);
    if (!known)
        return SWV_ERR_MEMORY;
    if (!is_hull && !known->own.points)
        SWVI_TRY(take_triangles(known, scratch, mesh));
    const surface *solid = is_hull || !known->solid.triangles ? &known->hull : &known->solid;
    if (!solid->points)
        SWVI_TRY(make_hull(&known->hull, scratch, mesh->points, mesh->point_count));

    const swv_mat4_d frame = swv_frame_change_to_mat4_d(&maker->change), stretch = stretch_of(part);
    const swv_mat4_d space = swv_mat4_mul_d(&stretch, &frame),
                     world = swv_mat4_mul_d(&part->placed.world, &frame);
    SWVI_TRY(give_surface(part, maker, is_hull ? &known->hull : &known->own, &space));
    return swv_mesh_mass_d(&part->mass, solid->points, sizeof *solid->points, solid->point_count,
                           solid->triangles, solid->triangle_count, &world, density_of(maker));
}

static swv_status fill_from_primitive(swv_body_part *part, swvi_part_maker *maker)
{
    const swv_shape_d thick = shape_thickened(&part->placed.shape);
    SWVI_TRY(swv_shape_mass_d(&part->mass, &thick, &part->placed.world, density_of(maker)));
    const size_t count = swv_shape_hull_count(thick.type, SEGMENTS);
    if (maker->options.skips_points || count == 0 ||
        !(part->engine.needs_hull || part->placed.placement.approximate))
        return SWV_OK;
    swvi_arena temporary = {.heap = maker->arena->heap};
    swv_vec3_d *points = SWVI_ARENA_NEW(&temporary, swv_vec3_d, count);
    const swv_mat4_d stretch = stretch_of(part);
    surface hull = {0};
    swv_status status =
        points ? swv_shape_hull_d(points, count, &thick, NULL, SEGMENTS) : SWV_ERR_MEMORY;
    if (status == SWV_OK)
        status = make_hull(&hull, &temporary, points, count);
    if (status == SWV_OK)
        status = give_surface(part, maker, &hull, &stretch);
    swvi_arena_release(&temporary);
    return status;
}

static swv_status describe_to_engine(swv_body_part *part, swv_engine engine)
{
    const swv_placement_d *placement = &part->placed.placement;
    SWVI_TRY(swv_shape_to_engine_d(&part->engine, &placement->shape, engine));
    if (strcmp(part->engine.class_name, "dCreatePlane") != 0)
        return SWV_OK;
    double *abc = part->engine.parameters[0].values;
    const swv_vec3_d normal =
        swv_quat_rotate_d(placement->pose.rotation, (swv_vec3_d){abc[0], abc[1], abc[2]});
    memcpy(abc, &normal, sizeof normal);
    part->engine.parameters[1].values[0] = swv_vec3_dot_d(normal, placement->pose.position);
    return SWV_OK;
}

/* A KHR collider follows the meshes of the node that it names, or the one that its own node shows.
 */
static swv_status find_posed_mesh(const swv_scene_mesh **mesh, swvi_part_maker *maker,
                                  const swvi_collider *collider)
{
    const swv_collider *shown = &collider->shown;
    const swv_mesh_instance *own = swv_scene_node_mesh(maker->joiner.scene, shown->node);
    const bool is_own = shown->source == SWV_COLLIDER_KHR && own && own->mesh == shown->mesh;
    if (!collider->joins_subtree && !is_own)
        return SWV_OK;
    const swv_status status = swvi_join_subtree(
        mesh, &maker->joiner, collider->joins_subtree ? collider->geometry_node : shown->node,
        collider->joins_subtree);
    return status == SWV_ERR_SINGULAR ? SWV_OK : status;
}

swv_status swvi_fill_part(swv_body_part *part, swvi_part_maker *maker,
                          const swvi_collider *collider)
{
    const swv_scene_mesh *mesh = collider->shown.mesh;
    SWVI_TRY(describe_to_engine(part, maker->options.engine));
    if (!shape_has_vertices(collider->shown.shape.type))
        return fill_from_primitive(part, maker);
    if (maker->options.skips_points || !mesh)
        return SWV_OK;
    SWVI_TRY(find_posed_mesh(&mesh, maker, collider));
    return mesh && mesh->point_count > 0 ? fill_from_mesh(part, maker, mesh) : SWV_OK;
}
