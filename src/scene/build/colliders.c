#include "scene/build/colliders.h"

#include <math.h>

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
                           .placement = swv_mat4_identity_d(),
                           .body_source = swvi_is_named(source) ? SWV_COLLIDER_BLENDER : source};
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
    collider->mass_kind = body ? body->mass_kind : SWV_MASS_UNSTATED;
    collider->has_center_of_mass = body && body->has_center;
    collider->center_of_mass = body ? body->center_of_mass : (swv_vec3_d){0, 0, 0};
    collider->body.is_static = !body || body->is_static;
    collider->is_kinematic = body && body->is_kinematic;
}

swv_status swvi_build_join_bodies(swvi_build *build)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    const swvi_physics *physics = &build->scene->physics;
    if (physics->count == 0)
        return SWV_OK;
    swvi_collider *const end = physics->colliders + physics->count;
    for (swvi_collider *collider = physics->colliders; collider < end; collider++) {
        if (swvi_is_named(collider->shown.source)) {
            collider->body_source = SWV_COLLIDER_BLENDER;
            join_body(&collider->shown, NULL);
        }
    }
    for (swv_collider_source source = SWV_COLLIDER_KHR; source <= SWV_COLLIDER_OMI; source++) {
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
        for (swvi_collider *collider = physics->colliders; collider < end; collider++) {
            const swvi_rigid_body *body = bodies[collider->shown.node];
            if (body && swvi_is_named(collider->shown.source))
                collider->body_source = source;
            if (collider->body_source == source)
                join_body(&collider->shown, body);
        }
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
        return solid->type == SWVI_SOLID_BOX ? SWV_SHAPE_BOX : SWV_SHAPE_PLANE;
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
