#include "io/gltf/write/geometry.h"

#include <math.h>

#include <swivel/mat4.h>
#include <swivel/vec3.h>

#include "io/gltf/write/accessor.h"

typedef struct builder {
    gltf_geometry *geometry;
    gltf_out *out;
    gltf_vertices vertices;
    swv_vertices_d baked;
    swv_morph_target_d *targets;
} builder;

static uint32_t *new_attribute(gltf_geometry *geometry, const char *semantic, size_t set)
{
    gltf_attribute *attribute = &geometry->attributes[geometry->attribute_count++];
    *attribute = (gltf_attribute){.semantic = semantic, .set = (uint32_t)set};
    return &attribute->accessor;
}

static swv_status add_attribute(const builder *self, const char *semantic, size_t set,
                                const void *values, size_t width)
{
    const gltf_out_floats floats = {.what = "mesh",
                                    .values = values,
                                    .width = width,
                                    .count = self->vertices.count,
                                    .target = GLTF_OUT_VERTICES,
                                    .with_bounds = values == self->baked.positions};
    return swvi_gltf_out_floats(new_attribute(self->geometry, semantic, set), self->out, &floats);
}

/* glTF ignores tangents where there are no normals. */
static swv_status gather(builder *self)
{
    const gltf_vertices *vertices = &self->vertices;
    const swv_scene_mesh *mesh = vertices->mesh;
    swv_vertices_d *baked = &self->baked;
    *baked = (swv_vertices_d){.positions_stride = sizeof(swv_vec3_d),
                              .normals_stride = sizeof(swv_vec3_d),
                              .tangents_stride = sizeof(swv_tangent_d)};
    baked->positions = SWVI_ARENA_NEW(vertices->arena, swv_vec3_d, vertices->count);
    self->targets =
        SWVI_ARENA_NEW(vertices->arena, swv_morph_target_d, self->geometry->target_count);
    if (!baked->positions || !self->targets)
        return SWV_ERR_MEMORY;
    for (size_t point = 0; point < mesh->point_count; point++)
        for (size_t v = vertices->starts[point]; v < vertices->starts[point + 1]; v++)
            baked->positions[v] = mesh->points[point];
    if (mesh->normals) {
        baked->normals = (swv_vec3_d *)swvi_gltf_vertex_values(vertices, mesh->normals);
        if (mesh->tangents)
            baked->tangents = (swv_tangent_d *)swvi_gltf_vertex_values(vertices, mesh->tangents);
        if (!baked->normals || (mesh->tangents && !baked->tangents))
            return SWV_ERR_MEMORY;
    }
    return swvi_gltf_spread_shapes(self->targets, vertices);
}

/* A bake gives directions unit length, and keeps their deltas in proportion. */
static swv_status normalize(const builder *self)
{
    const swv_mat4_d identity = swv_mat4_identity_d();
    const swv_bake_mesh_d mesh = {.struct_size = sizeof mesh,
                                  .vertices = self->baked,
                                  .vertex_count = self->vertices.count,
                                  .targets = self->targets,
                                  .target_count = self->geometry->target_count};
    const swv_status status = swv_bake_mesh_transform_d(&mesh, &identity);
    if (status == SWV_OK)
        return SWV_OK;
    return swvi_fail(self->out->report, status, NULL, "node \"%.*s\": cannot bake its mesh: %s",
                     SWVI_SHOW_STRING(self->out->node_name), swv_status_text(status));
}

/* The bake leaves a direction at unit length, or zero. */
static bool is_direction(swv_vec3_d v)
{
    return swv_vec3_dot_d(v, v) > 0.5;
}

/* glTF has no zero normal. A vertex that lacks one gets that of one of its faces, or else +y. */
static void replace_zero_normals(const builder *self, bool reversed)
{
    const swv_scene_mesh *mesh = self->vertices.mesh;
    const swv_vec3_d *positions = self->baked.positions;
    swv_vec3_d *normals = self->baked.normals;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangle_corners + i / 3 * 3;
        const uint32_t *of_corner = self->vertices.of_corner;
        swv_vec3_d *normal = &normals[of_corner[corners[i % 3]]];
        if (is_direction(*normal))
            continue;
        const swv_vec3_d origin = positions[of_corner[corners[0]]];
        const swv_vec3_d a = swv_vec3_sub_d(positions[of_corner[corners[1]]], origin);
        const swv_vec3_d b = swv_vec3_sub_d(positions[of_corner[corners[2]]], origin);
        *normal = swv_vec3_normalize_d(reversed ? swv_vec3_cross_d(b, a) : swv_vec3_cross_d(a, b));
    }
    for (size_t v = 0; v < self->vertices.count; v++)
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

static swv_status add_directions(const builder *self, bool reversed)
{
    const swv_vertices_d *baked = &self->baked;
    if (!baked->normals)
        return SWV_OK;
    replace_zero_normals(self, reversed);
    SWVI_TRY(add_attribute(self, "NORMAL", GLTF_OUT_NONE, baked->normals, 3));
    if (!baked->tangents)
        return SWV_OK;
    for (size_t v = 0; v < self->vertices.count; v++)
        baked->tangents[v] = valid_tangent(baked->tangents[v], baked->normals[v]);
    return add_attribute(self, "TANGENT", GLTF_OUT_NONE, baked->tangents, 4);
}

/* glTF's v runs down from the image's top. */
static swv_status add_uv_set(const builder *self, size_t set)
{
    double *uvs = swvi_gltf_vertex_values(&self->vertices, self->vertices.mesh->uv_sets[set]);
    if (!uvs)
        return SWV_ERR_MEMORY;
    for (size_t v = 0; v < self->vertices.count; v++)
        uvs[2 * v + 1] = 1 - uvs[2 * v + 1];
    return add_attribute(self, "TEXCOORD", set, uvs, 2);
}

/* glTF keeps the first set, which tints the material, between 0 and 1. */
static swv_status add_color_set(const builder *self, size_t set)
{
    double *colors = swvi_gltf_vertex_values(&self->vertices, self->vertices.mesh->color_sets[set]);
    if (!colors)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; set == 0 && i < 4 * self->vertices.count; i++)
        colors[i] = fmin(fmax(colors[i], 0), 1);
    return add_attribute(self, "COLOR", set, colors, 4);
}

static swv_status add_influences(const builder *self, const gltf_influences *influences)
{
    const size_t count = self->vertices.count;
    for (size_t set = 0; set < influences->set_count; set++) {
        SWVI_TRY(swvi_gltf_out_integers(new_attribute(self->geometry, "JOINTS", set), self->out,
                                        influences->joints + 4 * count * set, count,
                                        GLTF_OUT_VERTICES, (gltf_value){0}));
        SWVI_TRY(add_attribute(self, "WEIGHTS", set, influences->weights + 4 * count * set, 4));
    }
    return SWV_OK;
}

static swv_status add_target(gltf_target *accessors, const builder *self,
                             const swv_morph_target_d *target)
{
    const swv_vec3_d *deltas[GLTF_MOVED_COUNT] = {target->position_deltas, target->normal_deltas,
                                                  target->tangent_deltas};
    for (size_t k = 0; k < GLTF_MOVED_COUNT; k++) {
        const gltf_out_floats floats = {"morphs",
                                        (const double *)deltas[k],
                                        3,
                                        self->vertices.count,
                                        GLTF_OUT_VERTICES,
                                        .with_bounds = k == GLTF_POSITION,
                                        .sparse_items = target->indices,
                                        .sparse_count = target->count};
        accessors->accessors[k] = GLTF_OUT_NONE;
        if (deltas[k])
            SWVI_TRY(swvi_gltf_out_floats(&accessors->accessors[k], self->out, &floats));
    }
    return SWV_OK;
}

static swv_status allocate_lists(gltf_geometry *geometry, swvi_arena *arena, size_t weight_sets)
{
    const swv_scene_mesh *mesh = geometry->mesh;
    const size_t most = 3 + mesh->uv_set_count + mesh->color_set_count + 2 * weight_sets;
    geometry->attributes = SWVI_ARENA_NEW(arena, gltf_attribute, most);
    geometry->targets = SWVI_ARENA_NEW(arena, gltf_target, geometry->target_count);
    return geometry->attributes && geometry->targets ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status build(builder *self, const gltf_geometry_source *source)
{
    const bool reversed = source->reversed;
    gltf_geometry *geometry = self->geometry;
    gltf_influences influences = {0};
    SWVI_TRY(swvi_gltf_merge_corners(&self->vertices));
    SWVI_TRY(gather(self));
    SWVI_TRY(normalize(self));
    if (source->skin)
        SWVI_TRY(swvi_gltf_spread_weights(&influences, &self->vertices, source->skin));
    SWVI_TRY(allocate_lists(geometry, &self->out->arena, influences.set_count));

    SWVI_TRY(add_attribute(self, "POSITION", GLTF_OUT_NONE, self->baked.positions, 3));
    SWVI_TRY(add_directions(self, reversed));
    for (size_t set = 0; set < source->mesh->uv_set_count; set++)
        SWVI_TRY(add_uv_set(self, set));
    for (size_t set = 0; set < source->mesh->color_set_count; set++)
        SWVI_TRY(add_color_set(self, set));
    SWVI_TRY(add_influences(self, &influences));
    for (size_t t = 0; t < geometry->target_count; t++)
        SWVI_TRY(add_target(&geometry->targets[t], self, &self->targets[t]));
    return swvi_gltf_out_parts(geometry, self->out, &self->vertices, reversed);
}

swv_status swvi_gltf_out_geometry(gltf_geometry *geometry, gltf_out *out,
                                  const gltf_geometry_source *source)
{
    swvi_arena scratch = {.heap = out->arena.heap};
    builder self = {
        .geometry = geometry, .out = out, .vertices = {.mesh = source->mesh, .arena = &scratch}};
    *geometry =
        (gltf_geometry){.mesh = source->mesh, .target_count = swvi_gltf_target_count(source->mesh)};
    const swv_status status = build(&self, source);
    swvi_arena_release(&scratch);
    return status;
}
