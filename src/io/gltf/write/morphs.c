/* The offsets of morph shapes, from points to vertices. */

#include <swivel/vec3.h>

#include "io/gltf/write/geometry.h"
#include "support/sort.h"

typedef struct offset {
    uint32_t point, index;
} offset;

size_t swvi_gltf_target_count(const swv_scene_mesh *mesh)
{
    size_t count = 0;
    for (size_t m = 0; m < mesh->morph_count; m++)
        count += mesh->morphs[m]->shape_count;
    return count;
}

static int by_point_then_index(const void *left, const void *right)
{
    const offset *a = left, *b = right;
    if (a->point != b->point)
        return a->point < b->point ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static bool repeats_point(const offset *sorted, size_t i)
{
    return i > 0 && sorted[i].point == sorted[i - 1].point;
}

static swv_status allocate_target(swv_morph_target_d *target, const gltf_vertices *vertices,
                                  const offset *sorted, size_t offset_count, bool with_normals)
{
    size_t room = 1;
    for (size_t i = 0; i < offset_count; i++)
        if (!repeats_point(sorted, i))
            room += vertices->starts[sorted[i].point + 1] - vertices->starts[sorted[i].point];
    *target = (swv_morph_target_d){
        .position_deltas = SWVI_ARENA_NEW(vertices->arena, swv_vec3_d, room),
        .position_deltas_stride = sizeof(swv_vec3_d),
        .normal_deltas = with_normals ? SWVI_ARENA_NEW(vertices->arena, swv_vec3_d, room) : NULL,
        .normal_deltas_stride = sizeof(swv_vec3_d),
        .indices = SWVI_ARENA_NEW(vertices->arena, uint32_t, room)};
    return target->position_deltas && target->indices && (target->normal_deltas || !with_normals)
               ? SWV_OK
               : SWV_ERR_MEMORY;
}

static void append(swv_morph_target_d *target, uint32_t vertex, swv_vec3_d move, swv_vec3_d turn)
{
    ((uint32_t *)target->indices)[target->count] = vertex;
    target->position_deltas[target->count] = move;
    if (target->normal_deltas)
        target->normal_deltas[target->count] = turn;
    target->count++;
}

/* Offsets of one point add up. */
static swv_status spread_shape(swv_morph_target_d *target, const gltf_vertices *vertices,
                               const swv_morph_shape *shape, bool with_normals)
{
    static const swv_vec3_d zero = {0};
    offset *sorted = SWVI_ARENA_NEW(vertices->arena, offset, shape->count);
    if (!sorted)
        return SWV_ERR_MEMORY;
    for (uint32_t i = 0; i < shape->count; i++)
        sorted[i] = (offset){shape->points ? shape->points[i] : i, i};
    if (shape->points)
        swvi_sort(sorted, shape->count, sizeof *sorted, by_point_then_index);
    SWVI_TRY(allocate_target(target, vertices, sorted, shape->count, with_normals));

    swv_vec3_d move = zero, turn = zero;
    for (size_t i = 0; i < shape->count; i++) {
        if (shape->position_deltas)
            move = swv_vec3_add_d(move, shape->position_deltas[sorted[i].index]);
        if (shape->normal_deltas)
            turn = swv_vec3_add_d(turn, shape->normal_deltas[sorted[i].index]);
        if (i + 1 < shape->count && repeats_point(sorted, i + 1))
            continue;
        const uint32_t *range = &vertices->starts[sorted[i].point];
        for (uint32_t vertex = range[0]; vertex < range[1]; vertex++)
            append(target, vertex, move, turn);
        move = turn = zero;
    }
    if (target->count == 0)
        append(target, 0, zero, zero);
    return SWV_OK;
}

static bool morphs_normals(const swv_scene_mesh *mesh)
{
    for (size_t m = 0; mesh->normals && m < mesh->morph_count; m++)
        for (size_t s = 0; s < mesh->morphs[m]->shape_count; s++)
            if (mesh->morphs[m]->shapes[s]->normal_deltas)
                return true;
    return false;
}

swv_status swvi_gltf_spread_shapes(swv_morph_target_d *targets, const gltf_vertices *vertices)
{
    const swv_scene_mesh *mesh = vertices->mesh;
    /* Some readers need all of a mesh's targets to have the same attributes. */
    const bool with_normals = morphs_normals(mesh);
    for (size_t m = 0; m < mesh->morph_count; m++)
        for (size_t s = 0; s < mesh->morphs[m]->shape_count; s++)
            SWVI_TRY(spread_shape(targets++, vertices, mesh->morphs[m]->shapes[s], with_normals));
    return SWV_OK;
}
