#include "scene/physics/subtree.h"

#include <swivel/bake.h>
#include <swivel/mat4.h>

#include "math/in_double.h"
#include "scene/build/mesh.h"
#include "scene/pose/within.h"

/* Subtrees may lie within one another. This many visits for each node keep the work linear. */
enum { VISITS_PER_NODE = 64 };

typedef struct mesh_part {
    size_t node;
    const swv_scene_mesh *mesh;
    const swv_vec3_d *points;
    swv_mat4_d matrix; /* from those to the root's space */
    bool is_flipped;
} mesh_part;

/* Appends to the points and corners that `joined` has counted so far. */
static swv_status append_part(swv_scene_mesh *joined, swv_vec3_d *points, uint32_t *corner_points,
                              const mesh_part *part)
{
    const swv_scene_mesh *mesh = part->mesh;
    swv_vec3_d *added = points + joined->point_count;
    swv_mat4_transform_points_n_d(added, sizeof *added, part->points, sizeof *added,
                                  mesh->point_count, &part->matrix);
    if (!points_are_finite(added, mesh->point_count))
        return SWV_ERR_NOT_FINITE;
    const bool mirrored = swv_bake_flips_winding_d(&part->matrix) != part->is_flipped;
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

static swv_status join_parts(const swv_scene_mesh **out, swvi_arena *arena, const mesh_part *parts,
                             size_t count)
{
    uint64_t point_count = 0, corner_count = 0;
    for (size_t i = 0; i < count; i++) {
        point_count += parts[i].mesh->point_count;
        corner_count += (uint64_t)3 * parts[i].mesh->triangle_count;
    }
    if (point_count > UINT32_MAX || corner_count > UINT32_MAX)
        return SWV_ERR_LIMIT;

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

static swv_status link_children(swvi_joiner *self)
{
    const swvi_nodes *nodes = &self->scene->nodes;
    self->joined = (swvi_catalog){.arena = self->scratch, .value_size = sizeof(void *)};
    self->first_child = SWVI_ARENA_ZEROED(self->scratch, int32_t, nodes->count);
    self->next_sibling = SWVI_ARENA_ZEROED(self->scratch, int32_t, nodes->count);
    if (!self->first_child || !self->next_sibling)
        return SWV_ERR_MEMORY;
    for (int32_t node = (int32_t)nodes->count; node-- > 0;) {
        if (nodes->parents[node] < 0)
            continue;
        self->next_sibling[node] = self->first_child[nodes->parents[node]];
        self->first_child[nodes->parents[node]] = node;
    }
    return SWV_OK;
}

/* Depth first. Node 0 is no one's child, so it stands for the end. */
static size_t next_below(const swvi_joiner *self, size_t root, size_t node)
{
    if (self->first_child[node] != 0)
        return (size_t)self->first_child[node];
    while (node != root && self->next_sibling[node] == 0)
        node = (size_t)self->scene->nodes.parents[node];
    return node == root ? 0 : (size_t)self->next_sibling[node];
}

static swv_status list_parts(swvi_array *parts, swvi_joiner *self, size_t root,
                             bool with_descendants)
{
    size_t node = root;
    do {
        const swv_mesh_instance *instance = swv_scene_node_mesh(self->scene, node);
        if (++self->visits / VISITS_PER_NODE > self->scene->nodes.count)
            return SWV_ERR_LIMIT;
        mesh_part *part = instance ? swvi_array_push(parts) : NULL;
        if (instance && !part)
            return SWV_ERR_MEMORY;
        if (part)
            *part = (mesh_part){node, instance->mesh, .points = instance->mesh->points};
        node = with_descendants ? next_below(self, root, node) : 0;
    } while (node != 0);
    return SWV_OK;
}

static bool is_deformed(const swvi_joiner *self, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(self->scene, node);
    const double *weights =
        self->pose ? swv_pose_blend_weights(self->pose) : self->scene->blend_channels.weights;
    bool deforms = instance->skin != NULL;
    for (size_t i = 0; i < instance->mesh->morph_count; i++)
        deforms |= weights[instance->morph_channels[i]] != 0;
    return deforms;
}

static swv_status deform(mesh_part *part, const swvi_joiner *self, swvi_arena *temporary)
{
    const size_t size = swv_scene_pose_mesh_scratch_size(self->scene, part->node);
    swv_posed_mesh posed = {.positions =
                                SWVI_ARENA_NEW(temporary, swv_vec3_d, part->mesh->point_count),
                            .scratch = SWVI_ARENA_NEW(temporary, char, size),
                            .scratch_size = size};
    if (!posed.positions || !posed.scratch)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swv_scene_pose_mesh(&posed, self->scene, self->pose, part->node, NULL));
    part->points = posed.positions;
    part->is_flipped = posed.flips_winding;
    return SWV_OK;
}

swv_status swvi_joiner_pose(swvi_joiner *joiner)
{
    if (joiner->pose)
        return SWV_OK;
    swv_pose *stored = NULL;
    SWVI_TRY(swvi_pose_within(&stored, joiner->scratch, joiner->scene));
    SWVI_TRY(swv_pose_evaluate(stored, NULL));
    joiner->pose = stored;
    return SWV_OK;
}

static swv_status place_parts(const swvi_array *parts, swvi_joiner *self, size_t root,
                              swvi_arena *temporary)
{
    SWVI_TRY(swvi_joiner_pose(self));
    swv_frame_change change;
    SWVI_TRY(swv_frame_change_between(&change, self->scene->frame, swv_pose_frame(self->pose)));
    const swv_mat4_d frame = swv_frame_change_to_mat4_d(&change),
                     *world = swv_pose_geometry_world(self->pose);
    swv_mat4_d back = swv_mat4_mul_d(&world[root], &frame);
    SWVI_TRY(swv_mat4_inverse_affine_d(&back, &back));
    for (mesh_part *part = parts->items; part < (mesh_part *)parts->items + parts->count; part++) {
        self->items += part->mesh->point_count + part->mesh->corner_count;
        if (self->items > self->scene->options.max_items)
            return SWV_ERR_LIMIT;
        if (is_deformed(self, part->node)) {
            part->matrix = back;
            SWVI_TRY(deform(part, self, temporary));
        } else {
            part->matrix = swv_mat4_mul_d(&world[part->node], &frame);
            part->matrix =
                part->node == root ? swv_mat4_identity_d() : swv_mat4_mul_d(&back, &part->matrix);
        }
    }
    return SWV_OK;
}

static swv_status join(const swv_scene_mesh **out, swvi_joiner *self, size_t root,
                       const swvi_array *parts)
{
    const mesh_part *first = parts->items;
    if (parts->count <= 1 &&
        (parts->count == 0 || (first->node == root && !is_deformed(self, root)))) {
        *out = parts->count > 0 ? first->mesh : NULL;
        return SWV_OK;
    }
    for (size_t i = 0; i < parts->count; i++) {
        if (first[i].mesh->unavailable) {
            *out = first[i].mesh;
            return SWV_OK;
        }
    }
    swvi_arena temporary = {.heap = self->scratch->heap};
    swv_status status = place_parts(parts, self, root, &temporary);
    if (status == SWV_OK)
        status = join_parts(out, self->arena, first, parts->count);
    swvi_arena_release(&temporary);
    return status;
}

swv_status swvi_join_subtree(const swv_scene_mesh **out, swvi_joiner *joiner, size_t root,
                             bool with_descendants)
{
    if (!joiner->first_child)
        SWVI_TRY(link_children(joiner));
    const size_t key[] = {root, with_descendants};
    bool is_new = false;
    const swv_scene_mesh **known =
        (const swv_scene_mesh **)swvi_catalog_enter(&is_new, &joiner->joined, key, sizeof key);
    if (!known)
        return SWV_ERR_MEMORY;
    swvi_array parts = {.heap = joiner->scratch->heap, .item_size = sizeof(mesh_part)};
    swv_status status = *known ? SWV_OK : list_parts(&parts, joiner, root, with_descendants);
    if (status == SWV_OK && !*known)
        status = join(known, joiner, root, &parts);
    swvi_array_release(&parts);
    if (status == SWV_OK)
        *out = *known;
    return status;
}
