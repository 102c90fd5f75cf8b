#include "scene/drawable/drawable.h"

#include <math.h>

#include <swivel/mat4.h>
#include <swivel/vec3.h>

static swv_status gather(swvi_drawable *self)
{
    const swv_scene_mesh *mesh = self->mesh;
    swv_vertices_d *vertices = &self->vertices;
    *vertices = (swv_vertices_d){.positions = SWVI_ARENA_NEW(self->arena, swv_vec3_d, self->count),
                                 .positions_stride = sizeof(swv_vec3_d),
                                 .normals_stride = sizeof(swv_vec3_d),
                                 .tangents_stride = sizeof(swv_tangent_d)};
    if (!vertices->positions)
        return SWV_ERR_MEMORY;
    for (size_t point = 0; point < mesh->point_count; point++)
        for (size_t v = self->starts[point]; v < self->starts[point + 1]; v++)
            vertices->positions[v] = mesh->points[point];
    if (!mesh->normals)
        return SWV_OK;
    vertices->normals = (swv_vec3_d *)swvi_drawable_values(self, mesh->normals);
    if (mesh->tangents)
        vertices->tangents = (swv_tangent_d *)swvi_drawable_values(self, mesh->tangents);
    return vertices->normals && (!mesh->tangents || vertices->tangents) ? SWV_OK : SWV_ERR_MEMORY;
}

/* A bake gives directions unit length, and keeps their deltas in proportion. */
static swv_status normalize(const swvi_drawable *self)
{
    const swv_mat4_d identity = swv_mat4_identity_d();
    const swv_bake_mesh_d mesh = {.struct_size = sizeof mesh,
                                  .vertices = self->vertices,
                                  .vertex_count = self->count,
                                  .targets = self->targets,
                                  .target_count = self->target_count};
    return swv_bake_mesh_transform_d(&mesh, &identity);
}

/* The bake leaves a direction at unit length, or zero. */
static bool is_direction(swv_vec3_d v)
{
    return swv_vec3_dot_d(v, v) > 0.5;
}

/* A vertex with a zero normal gets that of one of its faces, or else +y. */
static void replace_zero_normals(const swvi_drawable *self)
{
    const swv_scene_mesh *mesh = self->mesh;
    const swv_vec3_d *positions = self->vertices.positions;
    swv_vec3_d *normals = self->vertices.normals;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangle_corners + i / 3 * 3;
        const uint32_t *of_corner = self->of_corner;
        swv_vec3_d *normal = &normals[of_corner[corners[i % 3]]];
        if (is_direction(*normal))
            continue;
        const swv_vec3_d origin = positions[of_corner[corners[0]]];
        const swv_vec3_d a = swv_vec3_sub_d(positions[of_corner[corners[1]]], origin);
        const swv_vec3_d b = swv_vec3_sub_d(positions[of_corner[corners[2]]], origin);
        *normal = swv_vec3_normalize_d(swv_vec3_cross_d(a, b));
    }
    for (size_t v = 0; v < self->count; v++)
        if (!is_direction(normals[v]))
            normals[v] = (swv_vec3_d){0, 1, 0};
}

static swv_tangent_d valid_tangent(swv_tangent_d tangent, swv_vec3_d normal)
{
    swv_vec3_d along = {tangent.x, tangent.y, tangent.z};
    if (!is_direction(along)) {
        const swv_vec3_d aside =
            fabs(normal.x) < 0.5 ? (swv_vec3_d){1, 0, 0} : (swv_vec3_d){0, 1, 0};
        along = swv_vec3_normalize_d(swv_vec3_cross_d(normal, aside));
    }
    return (swv_tangent_d){along.x, along.y, along.z, tangent.w < 0 ? -1 : 1};
}

swv_status swvi_drawable_make(swvi_drawable *drawable)
{
    const swv_vertices_d *vertices = &drawable->vertices;
    SWVI_TRY(swvi_merge_corners(drawable));
    SWVI_TRY(gather(drawable));
    SWVI_TRY(swvi_spread_shapes(drawable));
    SWVI_TRY(normalize(drawable));
    if (vertices->normals)
        replace_zero_normals(drawable);
    for (size_t v = 0; vertices->normals && vertices->tangents && v < drawable->count; v++)
        vertices->tangents[v] = valid_tangent(vertices->tangents[v], vertices->normals[v]);
    return swvi_list_parts(drawable);
}
