/* The offsets of morph shapes, from points to vertices. */

#include <swivel/vec3.h>

#include "scene/drawable/drawable.h"
#include "support/sort.h"

typedef struct offset {
    uint32_t point, index;
} offset;

size_t swvi_target_count(const swv_scene_mesh *mesh)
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

static swv_status allocate_target(swv_morph_target_d *target, const swvi_drawable *drawable,
                                  const offset *sorted, size_t offset_count, const bool *has)
{
    size_t room = 1;
    for (size_t i = 0; i < offset_count; i++)
        if (!repeats_point(sorted, i))
            room += drawable->starts[sorted[i].point + 1] - drawable->starts[sorted[i].point];
    swv_vec3_d *deltas[SWVI_MOVED_COUNT];
    for (size_t k = 0; k < SWVI_MOVED_COUNT; k++) {
        deltas[k] = has[k] ? SWVI_ARENA_ZEROED(drawable->arena, swv_vec3_d, room) : NULL;
        if (has[k] && !deltas[k])
            return SWV_ERR_MEMORY;
    }
    *target = (swv_morph_target_d){.position_deltas = deltas[SWVI_POSITION],
                                   .position_deltas_stride = sizeof(swv_vec3_d),
                                   .normal_deltas = deltas[SWVI_NORMAL],
                                   .normal_deltas_stride = sizeof(swv_vec3_d),
                                   .tangent_deltas = deltas[SWVI_TANGENT],
                                   .tangent_deltas_stride = sizeof(swv_vec3_d),
                                   .indices = SWVI_ARENA_ZEROED(drawable->arena, uint32_t, room)};
    return target->indices ? SWV_OK : SWV_ERR_MEMORY;
}

/* Offsets of one point add up. */
static swv_status spread_shape(swv_morph_target_d *target, const swvi_drawable *drawable,
                               const swv_morph_shape *shape, const bool *has)
{
    offset *sorted = SWVI_ARENA_NEW(drawable->arena, offset, shape->count);
    if (!sorted)
        return SWV_ERR_MEMORY;
    for (uint32_t i = 0; i < shape->count; i++)
        sorted[i] = (offset){shape->points ? shape->points[i] : i, i};
    if (shape->points)
        swvi_sort(sorted, shape->count, sizeof *sorted, by_point_then_index);
    SWVI_TRY(allocate_target(target, drawable, sorted, shape->count, has));

    swv_vec3_d *deltas[] = {target->position_deltas, target->normal_deltas, target->tangent_deltas};
    for (size_t i = 0; i < shape->count; i++) {
        swv_vec3_d *sums[SWVI_MOVED_COUNT];
        for (size_t k = 0; k < SWVI_MOVED_COUNT; k++) {
            const swv_vec3_d *given = swvi_shape_deltas(shape, k);
            sums[k] = has[k] ? &deltas[k][target->count] : NULL;
            if (has[k] && given)
                *sums[k] = swv_vec3_add_d(*sums[k], given[sorted[i].index]);
        }
        if (i + 1 < shape->count && repeats_point(sorted, i + 1))
            continue;
        const uint32_t *range = &drawable->starts[sorted[i].point];
        for (uint32_t vertex = range[0]; vertex < range[1]; vertex++, target->count++) {
            ((uint32_t *)target->indices)[target->count] = vertex;
            for (size_t k = 0; k < SWVI_MOVED_COUNT; k++)
                if (has[k])
                    deltas[k][target->count] = *sums[k];
        }
    }
    target->count += target->count == 0;
    return SWV_OK;
}

swv_status swvi_spread_shapes(swvi_drawable *drawable)
{
    drawable->target_count = swvi_target_count(drawable->mesh);
    swv_morph_target_d *targets = drawable->targets =
        SWVI_ARENA_NEW(drawable->arena, swv_morph_target_d, drawable->target_count);
    if (!targets)
        return SWV_ERR_MEMORY;
    const swv_scene_mesh *mesh = drawable->mesh;
    /* Some readers need all of a mesh's targets to have the same attributes. */
    bool has[SWVI_MOVED_COUNT] = {true};
    for (size_t m = 0; mesh->normals && m < mesh->morph_count; m++)
        for (size_t s = 0; s < mesh->morphs[m]->shape_count; s++) {
            has[SWVI_NORMAL] |= mesh->morphs[m]->shapes[s]->normal_deltas != NULL;
            has[SWVI_TANGENT] |= mesh->tangents && mesh->morphs[m]->shapes[s]->tangent_deltas;
        }
    for (size_t m = 0; m < mesh->morph_count; m++)
        for (size_t s = 0; s < mesh->morphs[m]->shape_count; s++)
            SWVI_TRY(spread_shape(targets++, drawable, mesh->morphs[m]->shapes[s], has));
    return SWV_OK;
}
