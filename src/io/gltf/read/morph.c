/* Morph targets: each is a morph of one shape. */
#include "io/gltf/read/mesh_reader.h"
#include "io/gltf/read/parts.h"

static swv_status read_offsets(const swv_vec3_d **out, gltf_mesh_reader *reader,
                               const gltf_primitive *primitive, gltf_value target, const char *name)
{
    const gltf_value reference = swvi_gltf_member(target, name);
    return reference.json ? swvi_gltf_fill_points(out, reader, primitive, reference) : SWV_OK;
}

static swv_status read_dense_shape(swv_morph_shape *shape, gltf_mesh_reader *reader, size_t index)
{
    for (size_t i = 0; i < reader->primitive_count; i++) {
        const gltf_primitive *primitive = &reader->primitives[i];
        const gltf_value target =
            swvi_gltf_item(swvi_gltf_member(primitive->object, "targets"), index);
        if (!primitive->owns_points)
            continue;
        SWVI_TRY(swvi_gltf_object(target));
        SWVI_TRY(read_offsets(&shape->position_deltas, reader, primitive, target, "POSITION"));
        SWVI_TRY(read_offsets(&shape->normal_deltas, reader, primitive, target, "NORMAL"));
        SWVI_TRY(read_offsets(&shape->tangent_deltas, reader, primitive, target, "TANGENT"));
    }
    if (shape->position_deltas)
        return SWV_OK;
    shape->position_deltas = SWVI_ARENA_ZEROED(reader->kept, swv_vec3_d, shape->count);
    return shape->position_deltas ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_gltf_read_morphs(gltf_mesh_reader *reader, gltf_value mesh)
{
    size_t count = 0;
    SWVI_TRY(swvi_gltf_count_targets(&count, mesh));
    swv_morph_shape *shapes = SWVI_ARENA_NEW(reader->kept, swv_morph_shape, count);
    swv_mesh_morph *morphs = SWVI_ARENA_NEW(reader->kept, swv_mesh_morph, count);
    const swv_mesh_morph **list = SWVI_ARENA_NEW(reader->kept, const swv_mesh_morph *, count);
    if (!shapes || !morphs || !list)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        shapes[i] = (swv_morph_shape){.full_weight = 1, .count = reader->mesh->point_count};
        SWVI_TRY(swvi_gltf_target_name(&shapes[i].name, mesh, i));
        SWVI_TRY(swvi_gltf_read_sparse_shape(&shapes[i], reader, i));
        if (!shapes[i].points)
            SWVI_TRY(read_dense_shape(&shapes[i], reader, i));
        morphs[i].name = shapes[i].name;
        SWVI_TRY(swvi_build_morph(&morphs[i], reader->document->build, &shapes[i], 1));
        list[i] = &morphs[i];
    }
    reader->mesh->morphs = list;
    reader->mesh->morph_count = count;
    return SWV_OK;
}
