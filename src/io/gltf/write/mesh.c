#include "io/gltf/write/mesh.h"

#include <inttypes.h>
#include <stdio.h>

#include <swivel/scene_physics.h>

swv_status swvi_gltf_meshes_begin(gltf_meshes *meshes, gltf_out *out, const swv_scene *scene)
{
    size_t uses = swv_scene_collider_count(scene), materials = 0;
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        uses += instance != NULL;
        materials += instance ? instance->material_count : 0;
    }
    *meshes = (gltf_meshes){.out = out,
                            .geometry_items = SWVI_ARENA_NEW(&out->arena, gltf_geometry, uses)};
    const bool fits = meshes->geometry_items &&
                      swvi_map_init(&meshes->materials.map, &out->arena, materials) &&
                      swvi_map_init(&meshes->geometries.map, &out->arena, uses) &&
                      swvi_map_init(&meshes->meshes.map, &out->arena, uses);
    return fits ? SWV_OK : SWV_ERR_MEMORY;
}

/* Gives the key's number, and returns whether it is new. Its bytes must last. */
static bool enter(uint32_t *number, gltf_catalog *catalog, const void *key, size_t size)
{
    const swvi_text text = {key, size};
    const bool is_new = swvi_map_insert(&catalog->map, text, catalog->count);
    *number = (uint32_t)(is_new ? catalog->count++ : swvi_map_find(&catalog->map, text));
    return is_new;
}

swv_status swvi_gltf_shared_geometry(const gltf_geometry **geometry, gltf_meshes *meshes,
                                     const gltf_geometry_source *source)
{
    typedef struct geometry_key {
        uint64_t mesh, skin, reversed;
        double matrix[16];
    } geometry_key;
    geometry_key *key = SWVI_ARENA_NEW(&meshes->out->arena, geometry_key, 1);
    if (!key)
        return SWV_ERR_MEMORY;
    *key = (geometry_key){(uintptr_t)source->mesh, (uintptr_t)source->skin, source->reversed, {0}};
    for (size_t i = 0; i < 16; i++)
        key->matrix[i] = source->matrix.m[i] + 0.0; /* the sum makes both zeros alike */
    uint32_t number = 0;
    const bool is_new = enter(&number, &meshes->geometries, key, sizeof *key);
    gltf_geometry *item = &meshes->geometry_items[number];
    *geometry = item;
    return is_new ? swvi_gltf_out_geometry(item, meshes->out, source) : SWV_OK;
}

static uint32_t material_of(gltf_meshes *meshes, const swv_mesh_instance *instance, size_t slot)
{
    uint32_t number = GLTF_OUT_NONE;
    if (!instance || slot >= instance->material_count)
        return number;
    const char *name = instance->material_names[slot];
    if (enter(&number, &meshes->materials, name, strlen(name))) {
        swvi_json *json = swvi_gltf_out_item(NULL, meshes->out, GLTF_OUT_MATERIALS);
        swvi_gltf_out_name(json, name);
        swvi_json_end_object(json);
    }
    return number;
}

static void write_attributes(swvi_json *json, const gltf_geometry *geometry)
{
    swvi_json_begin_object(json, "attributes");
    for (size_t a = 0; a < geometry->attribute_count; a++) {
        const gltf_attribute *attribute = &geometry->attributes[a];
        char numbered[sizeof "TEXCOORD_4294967295"];
        (void)snprintf(numbered, sizeof numbered, "%s_%" PRIu32, attribute->semantic,
                       attribute->set);
        swvi_json_integer(json, attribute->set == GLTF_OUT_NONE ? attribute->semantic : numbered,
                          attribute->accessor);
    }
    swvi_json_end_object(json);
}

static void write_primitive(swvi_json *json, const gltf_geometry *geometry, const gltf_part *part,
                            uint32_t material)
{
    swvi_json_begin_object(json, NULL);
    write_attributes(json, geometry);
    swvi_json_integer(json, "mode", part->mode);
    swvi_gltf_out_index(json, "indices", part->indices);
    swvi_gltf_out_index(json, "material", material);
    if (geometry->target_count > 0) {
        swvi_json_begin_array(json, "targets");
        for (size_t t = 0; t < geometry->target_count; t++) {
            swvi_json_begin_object(json, NULL);
            swvi_gltf_out_index(json, "POSITION", geometry->targets[t].positions);
            swvi_gltf_out_index(json, "NORMAL", geometry->targets[t].normals);
            swvi_json_end_object(json);
        }
        swvi_json_end_array(json);
    }
    swvi_json_end_object(json);
}

/* The full shape has its morph's name, which is what animators see; in-betweens have their own. */
static void write_target_names(swvi_json *json, const swv_scene_mesh *mesh)
{
    swvi_json_begin_object(json, "extras");
    swvi_json_begin_array(json, "targetNames");
    for (size_t m = 0; m < mesh->morph_count; m++) {
        const swv_mesh_morph *morph = mesh->morphs[m];
        for (size_t s = 0; s < morph->shape_count; s++)
            swvi_json_string(json, NULL,
                             s + 1 == morph->shape_count ? morph->name : morph->shapes[s]->name);
    }
    swvi_json_end_array(json);
    swvi_json_end_object(json);
}

swv_status swvi_gltf_shared_mesh(uint32_t *index, gltf_meshes *meshes,
                                 const gltf_geometry *geometry, gltf_mesh_use use)
{
    /* The key: the geometry's first accessor, which is its own, its materials and its weights. */
    const size_t weight_count = use.weights ? geometry->target_count : 0;
    const size_t length = 1 + geometry->part_count + weight_count;
    double *key = SWVI_ARENA_NEW(&meshes->out->arena, double, length);
    if (!key)
        return SWV_ERR_MEMORY;
    double *materials = key + 1, *weights = materials + geometry->part_count;
    key[0] = geometry->attributes[0].accessor;
    for (size_t p = 0; p < geometry->part_count; p++)
        materials[p] = material_of(meshes, use.instance, geometry->parts[p].slot);
    for (size_t t = 0; t < weight_count; t++)
        weights[t] = use.weights[t];
    if (!enter(index, &meshes->meshes, key, length * sizeof *key))
        return SWV_OK;

    swvi_json *json = swvi_gltf_out_item(NULL, meshes->out, GLTF_OUT_MESHES);
    swvi_gltf_out_name(json, geometry->mesh->name);
    swvi_json_begin_array(json, "primitives");
    for (size_t p = 0; p < geometry->part_count; p++)
        write_primitive(json, geometry, &geometry->parts[p], (uint32_t)materials[p]);
    swvi_json_end_array(json);
    if (weight_count > 0)
        swvi_json_doubles(json, "weights", weights, weight_count);
    if (geometry->target_count > 0)
        write_target_names(json, geometry->mesh);
    swvi_json_end_object(json);
    return swvi_gltf_out_check_range(meshes->out, "morph weights", weights, weight_count);
}
