/* Skin weights as engines want them: positive, one for each joint, and summing to 1 in float. */

#include "scene/drawable/drawable.h"
#include "support/sort.h"

typedef struct influence {
    uint32_t joint;
    double weight;
} influence;

typedef struct mixer {
    const swv_mesh_weights *weights;
    const swvi_joint_map *skin;
    double *sums;     /* by joint; all zero between points */
    influence *items; /* of the last point mixed */
} mixer;

bool swvi_is_weightless(const swv_mesh_weights *weights, size_t point)
{
    for (size_t i = weights->starts[point]; i < weights->starts[point + 1]; i++)
        if (weights->weights[i] > 0)
            return false;
    return true;
}

/* Adds up each joint's weights, and returns how many joints have some. */
static size_t mix(const mixer *self, size_t point)
{
    const swv_mesh_weights *weights = self->weights;
    size_t count = 0;
    for (size_t i = weights->starts[point]; i < weights->starts[point + 1]; i++) {
        if (weights->weights[i] <= 0)
            continue;
        const uint32_t joint = self->skin->joints[weights->joints[i]];
        if (self->sums[joint] == 0)
            self->items[count++].joint = joint;
        self->sums[joint] += weights->weights[i];
    }
    for (size_t i = 0; i < count; i++) {
        self->items[i].weight = self->sums[self->items[i].joint];
        self->sums[self->items[i].joint] = 0;
    }
    if (count == 0)
        self->items[count++] = (influence){self->skin->fallback, 1};
    return count;
}

static int heaviest_first(const void *left, const void *right)
{
    const influence *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->joint > b->joint) - (a->joint < b->joint);
}

/* Engines that read only four then get the heaviest, which also takes up the rounding. */
static void normalize(influence *items, size_t count)
{
    swvi_sort(items, count, sizeof *items, heaviest_first);
    double sum = 0, rest = 1;
    for (size_t i = 0; i < count; i++)
        sum += items[i].weight / items[0].weight;
    for (size_t i = 1; i < count; i++) {
        items[i].weight = (double)(float)(items[i].weight / items[0].weight / sum);
        if (items[i].weight == 0)
            items[i].joint = 0;
        rest -= items[i].weight;
    }
    items[0].weight = (double)(float)rest;
}

static swv_status allocate_sets(swvi_influences *influences, const swvi_drawable *drawable,
                                const mixer *self)
{
    size_t most = 0;
    for (size_t point = 0; point < drawable->mesh->point_count; point++) {
        const size_t count = mix(self, point);
        most = count > most ? count : most;
    }
    influences->set_count = (most + 3) / 4;
    const size_t width = 4 * influences->set_count, count = drawable->count;
    influences->joints = swvi_arena_zeroed(drawable->arena, count, width * sizeof(uint32_t));
    influences->weights = swvi_arena_zeroed(drawable->arena, count, width * sizeof(double));
    if (!influences->joints || !influences->weights)
        return SWV_ERR_MEMORY;
    return SWV_OK;
}

swv_status swvi_drawable_influences(swvi_influences *influences, const swvi_drawable *drawable,
                                    const swvi_joint_map *skin)
{
    const mixer self = {drawable->mesh->weights, skin,
                        SWVI_ARENA_ZEROED(drawable->arena, double, skin->joint_count),
                        SWVI_ARENA_NEW(drawable->arena, influence, skin->joint_count)};
    if (!self.sums || !self.items)
        return SWV_ERR_MEMORY;
    SWVI_TRY(allocate_sets(influences, drawable, &self));
    for (size_t point = 0; point < drawable->mesh->point_count; point++) {
        const size_t count = mix(&self, point);
        normalize(self.items, count);
        for (size_t v = drawable->starts[point]; v < drawable->starts[point + 1]; v++)
            for (size_t i = 0; i < count; i++) {
                const size_t place = 4 * (i / 4 * drawable->count + v) + i % 4;
                influences->joints[place] = self.items[i].joint;
                influences->weights[place] = self.items[i].weight;
            }
    }
    return SWV_OK;
}

size_t swvi_most_weights(const swv_scene_mesh *mesh)
{
    size_t most = 0;
    for (size_t point = 0; point < mesh->point_count; point++) {
        size_t count = 0;
        for (size_t i = mesh->weights->starts[point]; i < mesh->weights->starts[point + 1]; i++)
            count += mesh->weights->weights[i] > 0;
        most = count > most ? count : most;
    }
    return most;
}

swv_status swvi_identity_joints(swvi_joint_map *out, swvi_arena *arena, const swv_scene_mesh *mesh)
{
    size_t count = 1;
    for (size_t i = mesh->weights->starts[0]; i < mesh->weights->starts[mesh->point_count]; i++)
        count = mesh->weights->joints[i] >= count ? (size_t)mesh->weights->joints[i] + 1 : count;
    uint32_t *joints = SWVI_ARENA_NEW(arena, uint32_t, count);
    for (uint32_t j = 0; joints && j < count; j++)
        joints[j] = j;
    *out = (swvi_joint_map){joints, count, count, 0};
    return joints ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_heaviest_weights(swv_mesh_weights *out, swvi_arena *arena,
                                 const swv_scene_mesh *mesh, size_t most)
{
    swvi_joint_map same;
    SWVI_TRY(swvi_identity_joints(&same, arena, mesh));
    const mixer self = {mesh->weights, &same, SWVI_ARENA_ZEROED(arena, double, same.joint_count),
                        SWVI_ARENA_NEW(arena, influence, same.joint_count)};
    const size_t room = mesh->weights->starts[mesh->point_count];
    uint32_t *starts = SWVI_ARENA_ZEROED(arena, uint32_t, mesh->point_count + 1),
             *joints = SWVI_ARENA_NEW(arena, uint32_t, room);
    double *weights = SWVI_ARENA_NEW(arena, double, room);
    if (!self.sums || !self.items || !starts || !joints || !weights)
        return SWV_ERR_MEMORY;
    for (uint32_t point = 0, next = 0; point < mesh->point_count; starts[++point] = next) {
        if (swvi_is_weightless(mesh->weights, point))
            continue;
        size_t count = mix(&self, point);
        swvi_sort(self.items, count, sizeof *self.items, heaviest_first);
        count = count < most ? count : most;
        normalize(self.items, count);
        for (size_t i = 0; i < count; i++, next++) {
            joints[next] = self.items[i].joint;
            weights[next] = self.items[i].weight;
        }
    }
    *out = (swv_mesh_weights){starts, joints, weights, mesh->weights->dual_shares};
    return SWV_OK;
}
