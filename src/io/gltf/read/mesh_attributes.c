/* Normals, tangents, UV sets and colour sets, each joined across a mesh's primitives. */
#include "io/gltf/document/kept.h"
#include "io/gltf/read/mesh_reader.h"

typedef struct semantic {
    const char *name;
    unsigned types;
    size_t width;  /* in the scene; a missing alpha or sign is 1 */
    double absent; /* each component, where a primitive has no values: a colour is then white */
} semantic;

static const semantic normal = {"NORMAL", GLTF_VEC3, 3, 0},
                      tangent = {"TANGENT", GLTF_VEC3 | GLTF_VEC4, 4, 0},
                      uv = {"TEXCOORD", GLTF_VEC2 | GLTF_VEC3, 2, 0},
                      color = {"COLOR", GLTF_VEC3 | GLTF_VEC4, 4, 1};

/* Where one primitive's values come from, and go. */
typedef struct source {
    gltf_accessor accessor;
    size_t first_value; /* GLTF_NONE if the primitive has none */
    double *values;     /* NULL also if an earlier primitive has the same accessor */
} source;

typedef struct joiner {
    gltf_mesh_reader *reader;
    const semantic *kind;
    source *sources;
    swvi_map seen; /* accessor index to source */
    size_t value_count;
    bool has_gaps, goes_by_point;
} joiner;

static swv_status decode_source(joiner *self, size_t i, gltf_value reference, size_t *mended)
{
    gltf_mesh_reader *reader = self->reader;
    source *from = &self->sources[i];
    gltf_accessor *accessor = &from->accessor;
    SWVI_TRY(swvi_gltf_vertex_accessor(accessor, reader, &reader->primitives[i], reference,
                                       self->kind->types));
    const swvi_text key = {(const char *)&accessor->index, sizeof accessor->index};
    if (!swvi_map_insert(&self->seen, key, i)) {
        from->first_value = self->sources[swvi_map_find(&self->seen, key)].first_value;
        return SWV_OK;
    }
    if (accessor->count > INT32_MAX - self->value_count)
        return swvi_gltf_fail(reference, SWV_ERR_LIMIT, "the mesh has 2^31 values or more");
    accessor->normalized |= self->kind == &color; /* 1.0 has no flag to say so */
    accessor->mended = mended;
    SWVI_TRY(swvi_gltf_accessor_reals(&from->values, &reader->temporary, accessor));
    from->first_value = self->value_count;
    self->value_count += accessor->count;
    return SWV_OK;
}

static swv_status add_source(joiner *self, size_t i, gltf_value reference)
{
    const gltf_document *document = self->reader->document;
    source *from = &self->sources[i];
    size_t mended = 0;
    swvi_flaw flaw;
    *from = (source){.first_value = GLTF_NONE};
    swvi_catch_flaw(&document->build->report, &flaw);
    SWVI_TRY(swvi_end_catch(&document->build->report,
                            reference.json ? decode_source(self, i, reference, &mended) : SWV_OK));
    self->has_gaps |= from->first_value == GLTF_NONE;
    if (!flaw.is_found && mended == 0)
        return SWV_OK;
    const double index = swvi_gltf_number_or(reference, -1);
    if (document->kept && index >= 0 && index < (double)swvi_gltf_count(document, GLTF_ACCESSORS))
        document->kept->flaws[(size_t)index] = flaw.is_found ? GLTF_UNREADABLE : GLTF_NOT_FINITE;
    return flaw.is_found
               ? swvi_gltf_warn(reference, "the attribute is left out: %s", flaw.cause)
               : swvi_gltf_warn(reference, "%zu of its numbers are not finite; 0 is used", mended);
}

static void copy_values(double *values, const semantic *kind, const source *from)
{
    const size_t width = from->accessor.width;
    for (size_t i = 0; i < from->accessor.count; i++) {
        double *value = values + kind->width * (from->first_value + i);
        for (size_t k = 0; k < kind->width; k++)
            value[k] = k < width ? from->values[width * i + k] : 1;
        /* glTF's v runs down the image. Its bitangent points up, so the tangent's sign stays. */
        if (kind == &uv)
            value[1] = 1 - value[1];
    }
}

/* Corners with no value take an extra one at the end. */
static const uint32_t *index_corners(const joiner *self)
{
    const gltf_mesh_reader *reader = self->reader;
    const uint32_t *points = reader->mesh->corner_points;
    if (self->goes_by_point)
        return points;
    uint32_t *indices = SWVI_ARENA_NEW(reader->kept, uint32_t, reader->mesh->corner_count);
    for (size_t i = 0; indices && i < reader->primitive_count; i++) {
        const gltf_primitive *primitive = &reader->primitives[i];
        const size_t first = self->sources[i].first_value;
        const size_t end = primitive->first_corner + primitive->corner_count;
        for (size_t c = primitive->first_corner; c < end; c++)
            indices[c] =
                (uint32_t)(first == GLTF_NONE ? self->value_count
                                              : points[c] - primitive->first_point + first);
    }
    return indices;
}

static swv_status join(const swv_mesh_attribute **out, const joiner *self)
{
    const gltf_mesh_reader *reader = self->reader;
    const size_t width = self->kind->width, count = self->value_count + self->has_gaps;
    swv_mesh_attribute *attribute = SWVI_ARENA_NEW(reader->kept, swv_mesh_attribute, 1);
    double *values = swvi_arena_allocate(reader->kept, count, width * sizeof *values);
    const uint32_t *indices = index_corners(self);
    if (!attribute || !values || !indices)
        return SWV_ERR_MEMORY;
    for (size_t i = width * self->value_count; i < width * count; i++)
        values[i] = self->kind->absent;
    for (size_t i = 0; i < reader->primitive_count; i++)
        if (self->sources[i].values)
            copy_values(values, self->kind, &self->sources[i]);
    *attribute = (swv_mesh_attribute){"", width, count, values, indices};
    *out = attribute;
    return SWV_OK;
}

/* Leaves *out alone if no primitive has the set. */
static swv_status read_set(const swv_mesh_attribute **out, gltf_mesh_reader *reader,
                           const semantic *kind, size_t set)
{
    const size_t count = reader->primitive_count;
    joiner self = {.reader = reader,
                   .kind = kind,
                   .sources = SWVI_ARENA_NEW(&reader->temporary, source, count),
                   .goes_by_point = true};
    if (!self.sources || !swvi_map_init(&self.seen, &reader->temporary, count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        gltf_primitive *primitive = &reader->primitives[i];
        char key[GLTF_ATTRIBUTE_KEY_SIZE];
        SWVI_TRY(
            add_source(&self, i, swvi_gltf_attribute(key, primitive->object, kind->name, set)));
        if (kind == &normal || kind == &tangent)
            *(kind == &normal ? &primitive->first_normal : &primitive->first_tangent) =
                self.sources[i].first_value;
        self.goes_by_point &= self.sources[i].first_value == primitive->first_point;
    }
    return self.value_count != 0 ? join(out, &self) : SWV_OK;
}

static bool has_set(const gltf_mesh_reader *reader, const semantic *kind, size_t set)
{
    char key[GLTF_ATTRIBUTE_KEY_SIZE];
    for (size_t i = 0; i < reader->primitive_count; i++)
        if (swvi_gltf_attribute(key, reader->primitives[i].object, kind->name, set).json)
            return true;
    return false;
}

static swv_status read_sets(const swv_mesh_attribute *const **out, size_t *count,
                            gltf_mesh_reader *reader, const semantic *kind)
{
    /* A primitive has no more sets than attributes, and sets are numbered without gaps. */
    size_t capacity = 0;
    for (size_t i = 0; i < reader->primitive_count; i++)
        capacity += swvi_gltf_length(swvi_gltf_member(reader->primitives[i].object, "attributes"),
                                     GLTF_OBJECT);
    const swv_mesh_attribute **sets =
        SWVI_ARENA_NEW(reader->kept, const swv_mesh_attribute *, capacity);
    if (!sets)
        return SWV_ERR_MEMORY;
    *out = sets;
    *count = 0;
    for (size_t set = 0; has_set(reader, kind, set); set++) {
        sets[*count] = NULL;
        SWVI_TRY(read_set(&sets[*count], reader, kind, set));
        *count += sets[*count] != NULL;
    }
    return SWV_OK;
}

swv_status swvi_gltf_read_attributes(gltf_mesh_reader *reader)
{
    swv_scene_mesh *mesh = reader->mesh;
    SWVI_TRY(read_set(&mesh->normals, reader, &normal, 0));
    SWVI_TRY(read_set(&mesh->tangents, reader, &tangent, 0));
    SWVI_TRY(read_sets(&mesh->uv_sets, &mesh->uv_set_count, reader, &uv));
    return read_sets(&mesh->color_sets, &mesh->color_set_count, reader, &color);
}
