/* Lists a mesh's primitives, and gives each a run of points. */
#include <stdio.h>

#include "io/gltf/read/mesh_reader.h"

gltf_value swvi_gltf_attribute(char *key, gltf_value primitive, const char *name, size_t set)
{
    const gltf_value attributes = swvi_gltf_member(primitive, "attributes");
    const gltf_value plain = swvi_gltf_member(attributes, name);
    if (set == 0 && plain.json)
        return plain;
    (void)snprintf(key, GLTF_ATTRIBUTE_KEY_SIZE, "%s_%zu", name, set);
    return swvi_gltf_member(attributes, key);
}

swv_status swvi_gltf_vertex_accessor(gltf_accessor *out, const gltf_mesh_reader *reader,
                                     const gltf_primitive *primitive, gltf_value reference,
                                     unsigned types)
{
    SWVI_TRY(swvi_gltf_accessor(out, reader->document, reference, types));
    return swvi_gltf_accessor_expect(out, primitive->positions.count, "position");
}

swv_status swvi_gltf_shared_reals(const double **out, const gltf_mesh_reader *reader,
                                  const gltf_accessor *accessor)
{
    if (!reader->decoded[accessor->index]) {
        double *values = NULL;
        SWVI_TRY(swvi_gltf_accessor_reals(&values, reader->kept, accessor));
        reader->decoded[accessor->index] = values;
    }
    *out = reader->decoded[accessor->index];
    return SWV_OK;
}

swv_status swvi_gltf_fill_points(const swv_vec3_d **points, gltf_mesh_reader *reader,
                                 const gltf_primitive *primitive, gltf_value reference)
{
    const size_t point_count = reader->mesh->point_count;
    gltf_accessor accessor;
    SWVI_TRY(swvi_gltf_vertex_accessor(&accessor, reader, primitive, reference, GLTF_VEC3));
    if (accessor.count == point_count) {
        const double *shared = NULL;
        SWVI_TRY(swvi_gltf_shared_reals(&shared, reader, &accessor));
        *points = (const swv_vec3_d *)shared;
        return SWV_OK;
    }
    double *values = NULL;
    SWVI_TRY(swvi_gltf_accessor_reals(&values, &reader->temporary, &accessor));
    swv_vec3_d *all =
        *points ? (swv_vec3_d *)*points : SWVI_ARENA_ZEROED(reader->kept, swv_vec3_d, point_count);
    if (!all)
        return SWV_ERR_MEMORY;
    memcpy(all + primitive->first_point, values, accessor.count * sizeof *all);
    *points = all;
    return SWV_OK;
}

/* Without a buffer view, Draco holds the only data, whether or not it was declared required. */
static swv_status unpack(gltf_document *document, const gltf_primitive *primitive)
{
    const gltf_value accessor = primitive->positions.object;
    if (swvi_gltf_extension_of(accessor, "WEB3D_quantized_attributes").json)
        return swvi_gltf_fail(primitive->object, SWV_ERR_UNSUPPORTED,
                              "its data needs WEB3D_quantized_attributes, which is not read; "
                              "export again without it");
    const bool is_packed = swvi_gltf_extension_of(primitive->object, GLTF_DRACO).json &&
                           !swvi_gltf_member(accessor, "bufferView").json;
    return is_packed ? swvi_gltf_unpack_primitive(document, primitive->object) : SWV_OK;
}

/* A primitive with no positions draws nothing, and is left out. */
static swv_status add_primitive(gltf_mesh_reader *reader, gltf_value object)
{
    const gltf_value attributes = swvi_gltf_member(object, "attributes");
    const gltf_value positions = swvi_gltf_member(attributes, "POSITION");
    SWVI_TRY(swvi_gltf_object(object));
    SWVI_TRY(swvi_gltf_check_extensions(reader->document, object));
    SWVI_TRY(swvi_gltf_object(attributes));
    if (!positions.json)
        return swvi_gltf_warn(object, "has no POSITION, and is left out");
    gltf_primitive *primitive = &reader->primitives[reader->primitive_count];
    *primitive = (gltf_primitive){.object = object};
    SWVI_TRY(swvi_gltf_accessor(&primitive->positions, reader->document, positions, GLTF_VEC3));
    reader->primitive_count += primitive->positions.count != 0;
    return unpack(reader->document, primitive);
}

static gltf_value primitives_of(const gltf_mesh_reader *reader, size_t mesh)
{
    return swvi_gltf_member(swvi_gltf_at(reader->document, GLTF_MESHES, mesh), "primitives");
}

static swv_status list_primitives(gltf_mesh_reader *reader, const size_t *meshes, size_t mesh_count)
{
    size_t total = 0, count = 0;
    for (size_t m = 0; m < mesh_count; m++) {
        SWVI_TRY(swvi_gltf_array(&count, primitives_of(reader, meshes[m])));
        total += count;
    }
    reader->primitive_count = 0;
    reader->primitives = SWVI_ARENA_NEW(&reader->temporary, gltf_primitive, total);
    if (!reader->primitives)
        return SWV_ERR_MEMORY;
    for (size_t m = 0; m < mesh_count; m++) {
        const gltf_value primitives = primitives_of(reader, meshes[m]);
        SWVI_TRY(swvi_gltf_array(&count, primitives));
        for (size_t i = 0; i < count; i++)
            SWVI_TRY(add_primitive(reader, swvi_gltf_item(primitives, i)));
    }
    return SWV_OK;
}

static swv_status append_accessor(size_t **end, const gltf_document *document, gltf_value reference)
{
    **end = GLTF_NONE;
    return swvi_gltf_reference((*end)++, document, GLTF_ACCESSORS, reference);
}

/* The indices of every accessor that the scene stores by point, as the bytes of a key. */
static swv_status point_key(swvi_text *out, gltf_mesh_reader *reader,
                            const gltf_primitive *primitive)
{
    static const char *const offsets[] = {"POSITION", "NORMAL", "TANGENT"};
    const gltf_document *document = reader->document;
    const gltf_value object = primitive->object, targets = swvi_gltf_member(object, "targets");
    const char *joints = swvi_gltf_joints_name(document),
               *weights = swvi_gltf_weights_name(document);
    char name[GLTF_ATTRIBUTE_KEY_SIZE];
    size_t set_count = 0, target_count = 0;
    while (swvi_gltf_attribute(name, object, joints, set_count).json)
        set_count++;
    SWVI_TRY(swvi_gltf_array(&target_count, targets));
    size_t *key = SWVI_ARENA_NEW(&reader->temporary, size_t, 2 + 2 * set_count + 3 * target_count);
    if (!key)
        return SWV_ERR_MEMORY;
    size_t *end = key;
    *end++ = primitive->positions.index;
    *end++ = set_count;
    for (size_t set = 0; set < set_count; set++) {
        SWVI_TRY(append_accessor(&end, document, swvi_gltf_attribute(name, object, joints, set)));
        SWVI_TRY(append_accessor(&end, document, swvi_gltf_attribute(name, object, weights, set)));
    }
    for (size_t i = 0; i < 3 * target_count; i++)
        SWVI_TRY(append_accessor(&end, document,
                                 swvi_gltf_member(swvi_gltf_item(targets, i / 3), offsets[i % 3])));
    *out = swvi_text_between((const char *)key, (const char *)end);
    return SWV_OK;
}

static swv_status assign_runs(gltf_mesh_reader *reader)
{
    swv_scene_mesh *mesh = reader->mesh;
    swvi_map owners;
    if (!swvi_map_init(&owners, &reader->temporary, reader->primitive_count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < reader->primitive_count; i++) {
        gltf_primitive *primitive = &reader->primitives[i];
        swvi_text key = {0};
        SWVI_TRY(point_key(&key, reader, primitive));
        primitive->owns_points = swvi_map_insert(&owners, key, i);
        if (!primitive->owns_points) {
            primitive->first_point = reader->primitives[swvi_map_find(&owners, key)].first_point;
            continue;
        }
        if (primitive->positions.count > INT32_MAX - mesh->point_count)
            return swvi_gltf_fail(primitive->positions.use, SWV_ERR_LIMIT,
                                  "the mesh has 2^31 points or more");
        primitive->first_point = mesh->point_count;
        mesh->point_count += primitive->positions.count;
    }
    return SWV_OK;
}

swv_status swvi_gltf_read_points(gltf_mesh_reader *reader, const size_t *meshes, size_t count)
{
    SWVI_TRY(list_primitives(reader, meshes, count));
    SWVI_TRY(assign_runs(reader));
    for (size_t i = 0; i < reader->primitive_count; i++) {
        const gltf_primitive *primitive = &reader->primitives[i];
        if (primitive->owns_points)
            SWVI_TRY(swvi_gltf_fill_points(&reader->mesh->points, reader, primitive,
                                           primitive->positions.use));
    }
    return SWV_OK;
}
