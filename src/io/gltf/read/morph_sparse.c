/* A morph target that the file stores sparsely stays sparse: spelled out, many of them would take
 * their count times the mesh's size. */
#include "io/gltf/read/mesh_reader.h"
#include "support/sort.h"

static const char *const attribute_names[] = {"POSITION", "NORMAL", "TANGENT"};
enum { ATTRIBUTE_COUNT = sizeof attribute_names / sizeof *attribute_names };
/* A target that changes a greater share of the points is about as small, and faster, when dense. */
enum { POINTS_PER_CHANGE = 4 };

typedef struct change {
    uint32_t point, attribute;
    const double *delta;
} change;

typedef struct gatherer {
    gltf_mesh_reader *reader;
    swvi_arena values;
    swvi_array changes;
    bool has[ATTRIBUTE_COUNT];
    bool is_dense;
} gatherer;

static swv_status gather_attribute(gatherer *self, const gltf_primitive *primitive,
                                   gltf_value reference, uint32_t attribute)
{
    gltf_accessor accessor;
    SWVI_TRY(swvi_gltf_vertex_accessor(&accessor, self->reader, primitive, reference, GLTF_VEC3));
    gltf_changes found = {0};
    const size_t room = self->reader->mesh->point_count / POINTS_PER_CHANGE - self->changes.count;
    SWVI_TRY(swvi_gltf_accessor_changes(&found, &self->values, &accessor, room));
    self->has[attribute] = true;
    self->is_dense = !found.values;
    for (size_t i = 0; found.values && i < found.count; i++) {
        change *added = swvi_array_push(&self->changes);
        if (!added)
            return SWV_ERR_MEMORY;
        *added = (change){(uint32_t)primitive->first_point + found.elements[i], attribute,
                          found.values + 3 * i};
    }
    return SWV_OK;
}

static swv_status gather(gatherer *self, size_t index)
{
    for (size_t i = 0; i < self->reader->primitive_count && !self->is_dense; i++) {
        const gltf_primitive *primitive = &self->reader->primitives[i];
        if (!primitive->owns_points)
            continue;
        const gltf_value target =
            swvi_gltf_item(swvi_gltf_member(primitive->object, "targets"), index);
        SWVI_TRY(swvi_gltf_object(target));
        for (uint32_t a = 0; a < ATTRIBUTE_COUNT && !self->is_dense; a++) {
            const gltf_value reference = swvi_gltf_member(target, attribute_names[a]);
            if (reference.json)
                SWVI_TRY(gather_attribute(self, primitive, reference, a));
        }
    }
    return SWV_OK;
}

/* Changes of one point and attribute lie in one array, in the file's order. The last one counts. */
static int by_point(const void *left, const void *right)
{
    const change *a = left, *b = right;
    if (a->point != b->point)
        return a->point < b->point ? -1 : 1;
    if (a->attribute != b->attribute)
        return a->attribute < b->attribute ? -1 : 1;
    return (a->delta > b->delta) - (a->delta < b->delta);
}

static bool starts_point(const change *changes, size_t i)
{
    return i == 0 || changes[i].point != changes[i - 1].point;
}

static swv_status build_shape(swv_morph_shape *shape, const gatherer *self)
{
    swvi_arena *kept = self->reader->kept;
    change *changes = self->changes.items;
    swvi_sort(changes, self->changes.count, sizeof *changes, by_point);
    size_t count = 0;
    for (size_t i = 0; i < self->changes.count; i++)
        count += starts_point(changes, i);

    uint32_t *points = SWVI_ARENA_NEW(kept, uint32_t, count);
    if (!points)
        return SWV_ERR_MEMORY;
    swv_vec3_d *deltas[ATTRIBUTE_COUNT] = {0};
    for (size_t a = 0; a < ATTRIBUTE_COUNT; a++) {
        if (a > 0 && !self->has[a])
            continue;
        deltas[a] = SWVI_ARENA_NEW(kept, swv_vec3_d, count);
        if (!deltas[a])
            return SWV_ERR_MEMORY;
        memset(deltas[a], 0, count * sizeof *deltas[a]);
    }
    for (size_t i = 0, taken = 0; i < self->changes.count; i++) {
        if (starts_point(changes, i))
            points[taken++] = changes[i].point;
        memcpy(&deltas[changes[i].attribute][taken - 1], changes[i].delta, sizeof(swv_vec3_d));
    }
    shape->count = count;
    shape->points = points;
    shape->position_deltas = deltas[0];
    shape->normal_deltas = deltas[1];
    shape->tangent_deltas = deltas[2];
    return SWV_OK;
}

swv_status swvi_gltf_read_sparse_shape(swv_morph_shape *shape, gltf_mesh_reader *reader,
                                       size_t index)
{
    swvi_heap *heap = reader->kept->heap;
    gatherer self = {.reader = reader,
                     .values = {.heap = heap},
                     .changes = {.heap = heap, .item_size = sizeof(change)}};
    swv_status status = gather(&self, index);
    if (status == SWV_OK && !self.is_dense)
        status = build_shape(shape, &self);
    swvi_array_release(&self.changes);
    swvi_arena_release(&self.values);
    return status;
}
