#include "io/gltf/write/geometry.h"

#include <math.h>

#include "io/gltf/write/accessor.h"

typedef struct builder {
    gltf_geometry *geometry;
    gltf_out *out;
    swvi_drawable drawable;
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
                                    .count = self->drawable.count,
                                    .target = GLTF_OUT_VERTICES,
                                    .with_bounds = values == self->drawable.vertices.positions};
    return swvi_gltf_out_floats(new_attribute(self->geometry, semantic, set), self->out, &floats);
}

/* glTF's v runs down from the image's top. */
static swv_status add_uv_set(const builder *self, size_t set)
{
    double *uvs = swvi_drawable_values(&self->drawable, self->drawable.mesh->uv_sets[set]);
    if (!uvs)
        return SWV_ERR_MEMORY;
    for (size_t v = 0; v < self->drawable.count; v++)
        uvs[2 * v + 1] = 1 - uvs[2 * v + 1];
    return add_attribute(self, "TEXCOORD", set, uvs, 2);
}

/* glTF keeps the first set, which tints the material, linear and between 0 and 1. */
static swv_status add_color_set(const builder *self, size_t set)
{
    double *colors = swvi_drawable_values(&self->drawable, self->drawable.mesh->color_sets[set]);
    if (!colors)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; set == 0 && i < 4 * self->drawable.count; i++) {
        const double c = fmin(fmax(colors[i], 0), 1);
        const bool is_srgb = self->out->scene->source.has_srgb_colors && i % 4 < 3;
        colors[i] = !is_srgb ? c : c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
    }
    return add_attribute(self, "COLOR", set, colors, 4);
}

static swv_status add_influences(const builder *self, const swvi_influences *influences)
{
    const size_t count = self->drawable.count;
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
    const swv_vec3_d *deltas[SWVI_MOVED_COUNT] = {target->position_deltas, target->normal_deltas,
                                                  target->tangent_deltas};
    for (size_t k = 0; k < SWVI_MOVED_COUNT; k++) {
        const gltf_out_floats floats = {"morphs",
                                        (const double *)deltas[k],
                                        3,
                                        self->drawable.count,
                                        GLTF_OUT_VERTICES,
                                        .with_bounds = k == SWVI_POSITION,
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
    geometry->parts = SWVI_ARENA_NEW(arena, gltf_part, geometry->part_count);
    return geometry->attributes && geometry->targets && geometry->parts ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_part(gltf_part *out, const builder *self, const swvi_draw_part *part)
{
    static const uint32_t modes[] = {GLTF_MODE_POINTS, GLTF_MODE_LINES, GLTF_MODE_TRIANGLES};
    *out = (gltf_part){part->slot, modes[part->polygon_size - 1], GLTF_OUT_NONE};
    return part->indices
               ? swvi_gltf_out_integers(&out->indices, self->out, part->indices, part->index_count,
                                        GLTF_OUT_INDICES, (gltf_value){0})
               : SWV_OK;
}

static swv_status build(builder *self, const swvi_joint_map *skin)
{
    const swvi_drawable *drawable = &self->drawable;
    const swv_vertices_d *vertices = &drawable->vertices;
    gltf_geometry *geometry = self->geometry;
    swvi_influences influences = {0};
    *geometry = (gltf_geometry){.mesh = drawable->mesh,
                                .part_count = drawable->part_count,
                                .target_count = drawable->target_count};
    if (skin)
        SWVI_TRY(swvi_drawable_influences(&influences, drawable, skin));
    SWVI_TRY(allocate_lists(geometry, &self->out->arena, influences.set_count));

    SWVI_TRY(add_attribute(self, "POSITION", GLTF_OUT_NONE, vertices->positions, 3));
    if (vertices->normals)
        SWVI_TRY(add_attribute(self, "NORMAL", GLTF_OUT_NONE, vertices->normals, 3));
    if (vertices->tangents)
        SWVI_TRY(add_attribute(self, "TANGENT", GLTF_OUT_NONE, vertices->tangents, 4));
    for (size_t set = 0; set < drawable->mesh->uv_set_count; set++)
        SWVI_TRY(add_uv_set(self, set));
    for (size_t set = 0; set < drawable->mesh->color_set_count; set++)
        SWVI_TRY(add_color_set(self, set));
    SWVI_TRY(add_influences(self, &influences));
    for (size_t t = 0; t < geometry->target_count; t++)
        SWVI_TRY(add_target(&geometry->targets[t], self, &drawable->targets[t]));
    for (size_t p = 0; p < geometry->part_count; p++)
        SWVI_TRY(add_part(&geometry->parts[p], self, &drawable->parts[p]));
    return SWV_OK;
}

swv_status swvi_gltf_out_geometry(gltf_geometry *geometry, gltf_out *out,
                                  const swv_scene_mesh *mesh, const swvi_joint_map *skin)
{
    swvi_arena scratch = {.heap = out->arena.heap};
    swv_scene_mesh shaded = *mesh;
    swv_mesh_attribute normals;
    builder self = {geometry, out, {&shaded, .arena = &scratch}};
    swv_status status = SWV_OK;
    if (!mesh->normals && (mesh->polygon_smoothing || mesh->edge_smoothing)) {
        status = swvi_smoothed_normals(&normals, &scratch, mesh);
        shaded.normals = &normals;
    }
    if (status == SWV_OK)
        status = swvi_drawable_make(&self.drawable);
    if (status == SWV_OK)
        status = build(&self, skin);
    else if (status != SWV_ERR_MEMORY)
        swvi_fail(out->report, status, NULL, "node \"%.*s\": cannot bake its mesh: %s",
                  SWVI_SHOW_STRING(out->node_name), swv_status_text(status));
    geometry->mesh = mesh;
    swvi_arena_release(&scratch);
    return status;
}
