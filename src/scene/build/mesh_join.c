#include "scene/build/mesh_join.h"

#include "scene/build/mesh.h"

typedef struct joiner {
    swv_scene_mesh *out;
    swvi_arena *arena;
    const swv_scene_mesh *parts, *end;
} joiner;

/* Without `from`, the numbers count up from 0. Returns the end of what it wrote. */
static uint32_t *append_shifted(uint32_t *to, const uint32_t *from, size_t count, size_t shift)
{
    for (size_t i = 0; i < count; i++)
        to[i] = (uint32_t)((from ? from[i] : i) + shift);
    return to + count;
}

enum { NORMALS, TANGENTS, UVS, COLORS };

static const swv_mesh_attribute *attribute_of(const swv_scene_mesh *mesh, int kind, size_t set)
{
    if (kind == UVS)
        return set < mesh->uv_set_count ? mesh->uv_sets[set] : NULL;
    if (kind == COLORS)
        return set < mesh->color_set_count ? mesh->color_sets[set] : NULL;
    return kind == NORMALS ? mesh->normals : mesh->tangents;
}

/* The first value is for the parts that have none. */
static swv_status join_attribute(const swv_mesh_attribute **out, const joiner *self, int kind,
                                 size_t set)
{
    swv_mesh_attribute joined = {.value_count = 1};
    for (const swv_scene_mesh *part = self->end; part-- > self->parts;) {
        const swv_mesh_attribute *own = attribute_of(part, kind, set);
        if (own)
            joined = (swv_mesh_attribute){own->name, own->width,
                                          .value_count = joined.value_count + own->value_count};
    }
    if (!joined.name || joined.value_count > INT32_MAX)
        return joined.name ? SWV_ERR_LIMIT : SWV_OK;
    double *values =
        swvi_arena_allocate(self->arena, joined.value_count, joined.width * sizeof *values);
    uint32_t *indices = SWVI_ARENA_ZEROED(self->arena, uint32_t, self->out->corner_count);
    joined.values = values;
    joined.indices = indices;
    *out = SWVI_ARENA_COPY(self->arena, swv_mesh_attribute, &joined, 1);
    if (!values || !indices || !*out)
        return SWV_ERR_MEMORY;
    for (size_t k = 0; k < joined.width; k++)
        values[k] = kind == COLORS;
    size_t count = 1;
    for (const swv_scene_mesh *part = self->parts; part < self->end;
         indices += part++->corner_count) {
        const swv_mesh_attribute *own = attribute_of(part, kind, set);
        if (!own || own->value_count == 0)
            continue;
        append_shifted(indices, own->indices, part->corner_count, count);
        memcpy(values + count * joined.width, own->values,
               own->value_count * joined.width * sizeof *values);
        count += own->value_count;
    }
    return SWV_OK;
}

static swv_status join_sets(const swv_mesh_attribute *const **out, const joiner *self, int kind,
                            size_t count)
{
    const swv_mesh_attribute **sets =
        SWVI_ARENA_NEW(self->arena, const swv_mesh_attribute *, count);
    *out = sets;
    for (size_t set = 0; sets && set < count; set++)
        SWVI_TRY(join_attribute(&sets[set], self, kind, set));
    return sets ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status join_polygons(const joiner *self)
{
    swv_scene_mesh *out = self->out;
    swv_vec3_d *points = SWVI_ARENA_NEW(self->arena, swv_vec3_d, out->point_count);
    uint32_t *corners = SWVI_ARENA_NEW(self->arena, uint32_t, out->corner_count);
    uint32_t *starts = SWVI_ARENA_ZEROED(self->arena, uint32_t, out->polygon_count + 1);
    uint32_t *triangles =
        swvi_arena_allocate(self->arena, out->triangle_count, 3 * sizeof *triangles);
    uint32_t *materials = SWVI_ARENA_ZEROED(self->arena, uint32_t, out->polygon_count);
    if (!points || !corners || !starts || !triangles || !materials)
        return SWV_ERR_MEMORY;
    out->points = points;
    out->corner_points = corners;
    out->polygon_starts = starts++;
    out->triangle_corners = triangles;
    out->polygon_materials = materials;
    for (const swv_scene_mesh *part = self->parts; part < self->end;
         materials += part++->polygon_count) {
        const size_t first_corner = (size_t)(corners - out->corner_points);
        corners = append_shifted(corners, part->corner_points, part->corner_count,
                                 (size_t)(points - out->points));
        starts =
            append_shifted(starts, part->polygon_starts + 1, part->polygon_count, first_corner);
        triangles = append_shifted(triangles, part->triangle_corners, 3 * part->triangle_count,
                                   first_corner);
        if (part->polygon_materials)
            append_shifted(materials, part->polygon_materials, part->polygon_count, 0);
        for (size_t i = 0; i < part->point_count; i++)
            *points++ = part->points[i];
    }
    return SWV_OK;
}

swv_status swvi_join_meshes(swv_scene_mesh *out, swvi_arena *arena, const swv_scene_mesh *parts,
                            size_t count)
{
    const joiner self = {out, arena, parts, parts + count};
    *out = swvi_empty_mesh(parts->name);
    for (const swv_scene_mesh *part = parts; part < self.end; part++) {
        out->point_count += part->point_count;
        out->corner_count += part->corner_count;
        out->polygon_count += part->polygon_count;
        out->triangle_count += part->triangle_count;
        out->uv_set_count =
            part->uv_set_count > out->uv_set_count ? part->uv_set_count : out->uv_set_count;
        out->color_set_count = part->color_set_count > out->color_set_count ? part->color_set_count
                                                                            : out->color_set_count;
        if (out->point_count > INT32_MAX || out->corner_count > INT32_MAX)
            return SWV_ERR_LIMIT;
    }
    SWVI_TRY(join_polygons(&self));
    SWVI_TRY(join_attribute(&out->normals, &self, NORMALS, 0));
    SWVI_TRY(join_attribute(&out->tangents, &self, TANGENTS, 0));
    SWVI_TRY(join_sets(&out->uv_sets, &self, UVS, out->uv_set_count));
    return join_sets(&out->color_sets, &self, COLORS, out->color_set_count);
}

static swv_status join_skins(swv_mesh_instance *out, swv_scene_mesh *mesh, swvi_arena *arena,
                             const swv_mesh_instance *parts, size_t count)
{
    size_t joint_count = 0, entries = 0, anchor = 0;
    for (const swv_mesh_instance *part = parts; part < parts + count; part++) {
        joint_count += part->skin ? part->skin->joint_count : 0;
        entries += part->skin ? part->mesh->weights->starts[part->mesh->point_count] : 0;
        anchor = part->skin ? part->skin->anchor : anchor;
    }
    if (joint_count == 0 || joint_count > INT32_MAX || entries > INT32_MAX)
        return joint_count > 0 ? SWV_ERR_LIMIT : SWV_OK;
    uint32_t *nodes = SWVI_ARENA_NEW(arena, uint32_t, joint_count),
             *joints = SWVI_ARENA_NEW(arena, uint32_t, entries);
    uint32_t *starts = SWVI_ARENA_ZEROED(arena, uint32_t, mesh->point_count + 1);
    swv_mat4_d *binds = SWVI_ARENA_NEW(arena, swv_mat4_d, joint_count);
    double *weights = SWVI_ARENA_NEW(arena, double, entries),
           *shares = SWVI_ARENA_ZEROED(arena, double, mesh->point_count);
    out->skin = SWVI_ARENA_COPY(arena, swv_scene_skin,
                                (&(swv_scene_skin){joint_count, nodes, binds, anchor}), 1);
    mesh->weights = SWVI_ARENA_COPY(arena, swv_mesh_weights,
                                    (&(swv_mesh_weights){starts, joints, weights, shares}), 1);
    if (!nodes || !joints || !starts || !binds || !weights || !shares || !out->skin ||
        !mesh->weights)
        return SWV_ERR_MEMORY;
    for (const swv_mesh_instance *part = parts; part < parts + count; part++) {
        const swv_mesh_weights *own = part->skin ? part->mesh->weights : NULL;
        const uint32_t first = *starts;
        for (size_t point = 0; point < part->mesh->point_count; point++) {
            *++starts = first + (own ? own->starts[point + 1] : 0);
            *shares++ = own && own->dual_shares ? own->dual_shares[point] : 0;
        }
        if (!own)
            continue;
        append_shifted(joints + first, own->joints, *starts - first,
                       (size_t)(nodes - out->skin->joint_nodes));
        memcpy(weights + first, own->weights, (*starts - first) * sizeof *weights);
        memcpy(binds + (nodes - out->skin->joint_nodes), part->skin->inverse_binds,
               part->skin->joint_count * sizeof *binds);
        nodes = append_shifted(nodes, part->skin->joint_nodes, part->skin->joint_count, 0);
    }
    return SWV_OK;
}

static const swv_mesh_morph *shift_morph(const swv_mesh_morph *morph, swvi_arena *arena,
                                         size_t first_point)
{
    const swv_morph_shape **shapes =
        SWVI_ARENA_NEW(arena, const swv_morph_shape *, morph->shape_count);
    for (size_t s = 0; shapes && s < morph->shape_count; s++) {
        swv_morph_shape *shape = SWVI_ARENA_COPY(arena, swv_morph_shape, morph->shapes[s], 1);
        uint32_t *points = SWVI_ARENA_NEW(arena, uint32_t, morph->shapes[s]->count);
        if (!shape || !points)
            return NULL;
        append_shifted(points, shape->points, shape->count, first_point);
        shape->points = points;
        shapes[s] = shape;
    }
    const swv_mesh_morph shifted = {morph->name, morph->shape_count, shapes};
    return shapes ? SWVI_ARENA_COPY(arena, swv_mesh_morph, &shifted, 1) : NULL;
}

swv_status swvi_join_deformers(swv_mesh_instance *out, swv_scene_mesh *mesh, swvi_arena *arena,
                               const swv_mesh_instance *parts, size_t count)
{
    size_t room = 0;
    for (size_t i = 0; i < count; i++)
        room += parts[i].mesh->morph_count;
    const swv_mesh_morph **morphs = SWVI_ARENA_NEW(arena, const swv_mesh_morph *, room);
    uint32_t *channels = SWVI_ARENA_NEW(arena, uint32_t, room);
    if (!morphs || !channels)
        return SWV_ERR_MEMORY;
    mesh->morphs = morphs;
    out->morph_channels = channels;
    for (size_t i = 0, first_point = 0; i < count; first_point += parts[i++].mesh->point_count)
        for (size_t m = 0; m < parts[i].mesh->morph_count; m++) {
            channels[mesh->morph_count] = parts[i].morph_channels[m];
            morphs[mesh->morph_count] = shift_morph(parts[i].mesh->morphs[m], arena, first_point);
            if (!morphs[mesh->morph_count++])
                return SWV_ERR_MEMORY;
        }
    return join_skins(out, mesh, arena, parts, count);
}
