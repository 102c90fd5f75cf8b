#include "scene/build/mesh.h"

#include <swivel/tangent.h>
#include <swivel/vec3.h>

#include "math/vector/packed.h"
#include "support/map.h"
#include "support/sort.h"

swv_scene_mesh *swvi_new_mesh(swvi_arena *arena, const swv_scene_mesh *model)
{
    swvi_mesh *mesh = SWVI_ARENA_NEW(arena, swvi_mesh, 1);
    if (!mesh)
        return NULL;
    *mesh =
        model ? *(const swvi_mesh *)model : (swvi_mesh){.shown = swvi_empty_mesh(""), .scale = 1};
    return &mesh->shown;
}

swv_status swvi_build_list_mesh(swvi_build *build, swv_scene_mesh *mesh)
{
    swvi_meshes *meshes = &build->scene->meshes;
    swv_scene_mesh **items =
        (swv_scene_mesh **)swvi_arena_grow(&build->scene->arena, (void *)meshes->items,
                                           meshes->count, &build->room.meshes, sizeof *items);
    if (!items || !mesh)
        return SWV_ERR_MEMORY;
    items[meshes->count++] = mesh;
    meshes->items = items;
    return SWV_OK;
}

swv_status swvi_build_meshes(swvi_build *build, size_t count)
{
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(swvi_build_list_mesh(build, swvi_new_mesh(&build->scene->arena, NULL)));
    return count > 0 ? swvi_build_columns(build, SWVI_INSTANCES) : SWV_OK;
}

swv_status swvi_build_triangles(swvi_build *build, swv_scene_mesh *mesh, const char *label,
                                swvi_arena *temporary)
{
    const swv_polygons polygons = swvi_mesh_polygons(mesh);
    const size_t scratch_size = swv_polygons_triangulate_scratch_size(&polygons);
    void *scratch = swvi_arena_allocate(temporary, scratch_size, 1);
    mesh->triangle_count = swv_polygons_triangle_count(&polygons);
    uint32_t *corners =
        swvi_arena_allocate(&build->scene->arena, mesh->triangle_count, 3 * sizeof *corners);
    if (!scratch || !corners)
        return SWV_ERR_MEMORY;
    mesh->triangle_corners = corners;
    size_t fanned = 0;
    SWVI_TRY(swv_polygons_triangulate_d(corners, &polygons, mesh->points, sizeof *mesh->points,
                                        scratch, scratch_size, &fanned));
    if (fanned == 0)
        return SWV_OK;
    const swvi_text name = swvi_text_of(label);
    return swvi_warn(&build->report, NULL,
                     "mesh \"%.*s\": triangles may overlap in %zu of its polygons, which are too "
                     "tangled; split them before export",
                     SWVI_SHOW(name), fanned);
}

static swv_vec3_d corner_vector(const swv_mesh_attribute *attribute, size_t corner)
{
    const double *value = attribute->values + attribute->width * attribute->indices[corner];
    return vec3_at(value);
}

swv_status swvi_build_tangents(swvi_build *build, swv_scene_mesh *mesh,
                               const swv_mesh_attribute *directions,
                               const swv_mesh_attribute *bitangents)
{
    swvi_arena *arena = &build->scene->arena;
    swv_mesh_attribute *tangents = SWVI_ARENA_NEW(arena, swv_mesh_attribute, 1);
    swv_tangent_d *values = SWVI_ARENA_NEW(arena, swv_tangent_d, mesh->corner_count);
    uint32_t *indices = SWVI_ARENA_NEW(arena, uint32_t, mesh->corner_count);
    if (!tangents || !values || !indices)
        return SWV_ERR_MEMORY;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        const swv_vec3_d t = corner_vector(directions, c);
        const bool mirrored = bitangents && mesh->normals &&
                              swv_vec3_dot_d(swv_vec3_cross_d(corner_vector(mesh->normals, c), t),
                                             corner_vector(bitangents, c)) < 0;
        values[c] = (swv_tangent_d){t.x, t.y, t.z, mirrored ? -1 : 1};
        indices[c] = c;
    }
    *tangents = (swv_mesh_attribute){.name = directions->name,
                                     .width = 4,
                                     .value_count = mesh->corner_count,
                                     .values = (const double *)values,
                                     .indices = indices};
    mesh->tangents = tangents;
    return SWV_OK;
}

/* Sets starts[p + 1] to where the entries of point p begin, and returns their total. */
static uint64_t count_weights(uint32_t *starts, size_t point_count, const swvi_joint_points *joints,
                              size_t joint_count)
{
    memset(starts, 0, (point_count + 1) * sizeof *starts);
    uint64_t total = 0;
    for (const swvi_joint_points *joint = joints; joint < joints + joint_count; joint++)
        for (size_t i = 0; i < joint->count; i++)
            if (joint->weights[i] != 0) {
                starts[joint->points[i] + 1]++;
                total++;
            }
    uint32_t start = 0;
    for (size_t p = 1; p <= point_count; p++) {
        const uint32_t count = starts[p];
        starts[p] = start;
        start += count;
    }
    return total;
}

swv_status swvi_build_weights(swv_mesh_weights *out, swvi_build *build, size_t point_count,
                              const swvi_joint_points *joints, size_t joint_count)
{
    swvi_arena *arena = &build->scene->arena;
    uint32_t *starts = SWVI_ARENA_NEW(arena, uint32_t, point_count + 1);
    if (!starts)
        return SWV_ERR_MEMORY;
    const uint64_t total = count_weights(starts, point_count, joints, joint_count);
    if (total > UINT32_MAX)
        return swvi_fail(&build->report, SWV_ERR_LIMIT, NULL, "a skin has 2^32 weights or more");
    uint32_t *indices = SWVI_ARENA_NEW(arena, uint32_t, (size_t)total);
    double *weights = SWVI_ARENA_NEW(arena, double, (size_t)total);
    if (!indices || !weights)
        return SWV_ERR_MEMORY;

    /* Filling a point moves its cursor to its end, which is the next point's start. */
    for (size_t j = 0; j < joint_count; j++)
        for (size_t i = 0; i < joints[j].count; i++)
            if (joints[j].weights[i] != 0) {
                const uint32_t entry = starts[joints[j].points[i] + 1]++;
                indices[entry] = (uint32_t)j;
                weights[entry] = joints[j].weights[i];
            }
    *out = (swv_mesh_weights){.starts = starts, .joints = indices, .weights = weights};
    return SWV_OK;
}

/* Ties keep the file's order. */
static int compare_shapes(const void *left, const void *right)
{
    const swv_morph_shape *a = *(const swv_morph_shape *const *)left;
    const swv_morph_shape *b = *(const swv_morph_shape *const *)right;
    if (a->full_weight != b->full_weight)
        return a->full_weight < b->full_weight ? -1 : 1;
    return (a > b) - (a < b);
}

swv_status swvi_build_morph(swv_mesh_morph *morph, swvi_build *build, const swv_morph_shape *shapes,
                            size_t count)
{
    const swv_morph_shape **sorted =
        SWVI_ARENA_NEW(&build->scene->arena, const swv_morph_shape *, count);
    if (!sorted)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &shapes[i];
    swvi_sort((void *)sorted, count, sizeof *sorted, compare_shapes);
    morph->shapes = sorted;
    morph->shape_count = count;
    return SWV_OK;
}

/* By position, as a seam splits points and leaves no gap. */
static uint64_t position_hash(swv_vec3_d p)
{
    const double numbers[] = {p.x + 0.0, p.y + 0.0, p.z + 0.0}; /* -0 would have other bytes */
    return swvi_hash((swvi_text){(const char *)numbers, sizeof numbers}, 0);
}

static uint64_t edge_hash(uint64_t from, uint64_t to)
{
    return swvi_hash((swvi_text){(const char *)&to, sizeof to}, from);
}

/* Closed, each edge is walked as often in one direction as in the other, so their hashes cancel. */
bool swvi_mesh_is_closed(const swv_scene_mesh *mesh)
{
    uint64_t sum = 0;
    for (size_t p = 0; p < mesh->polygon_count; p++) {
        const size_t first = mesh->polygon_starts[p], end = mesh->polygon_starts[p + 1];
        uint64_t from = end > first ? position_hash(mesh->points[mesh->corner_points[end - 1]]) : 0;
        for (size_t corner = first; corner < end; corner++) {
            const uint64_t to = position_hash(mesh->points[mesh->corner_points[corner]]);
            sum += edge_hash(from, to) - edge_hash(to, from);
            from = to;
        }
    }
    return sum == 0;
}
