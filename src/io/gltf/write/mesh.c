#include "io/gltf/write/mesh.h"

#include <inttypes.h>
#include <stdio.h>

#include "scene/scene.h"

/* Leaves *id alone for a slot with no material. The source's materials are found by name too. */
static swv_status material_of(double *id, gltf_meshes *meshes, const swv_mesh_instance *instance,
                              size_t slot)
{
    if (!instance || slot >= instance->material_count)
        return SWV_OK;
    const char *name = instance->material_names[slot];
    bool is_new = false;
    uint32_t *known = swvi_catalog_enter(&is_new, &meshes->materials, name, strlen(name));
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new) {
        *known = swvi_gltf_out_claim(meshes->out, GLTF_OUT_MATERIALS, GLTF_NONE);
        swvi_gltf_out_name(swvi_gltf_out_open(meshes->out, GLTF_OUT_MATERIALS, *known), name);
        swvi_gltf_out_close(meshes->out, GLTF_OUT_MATERIALS);
        meshes->has_new_materials = true;
    }
    *id = *known;
    return SWV_OK;
}

swv_status swvi_gltf_meshes_begin(gltf_meshes *meshes, gltf_out *out, const gltf_kept *kept)
{
    const swvi_catalog ids = {.arena = &out->arena, .value_size = sizeof(uint32_t)};
    *meshes = (gltf_meshes){out, kept,
                            ids, {.arena = &out->arena, .value_size = sizeof(gltf_geometry)},
                            ids, .arrays = ids};
    for (size_t i = swvi_gltf_source_count(out, GLTF_OUT_MATERIALS); i-- > 0;) {
        const gltf_value stated =
            swvi_gltf_member(swvi_gltf_source_item(out, GLTF_OUT_MATERIALS, i), "name");
        swvi_text name;
        bool is_new = false;
        if (swvi_gltf_type(stated) != GLTF_STRING)
            continue;
        SWVI_TRY(swvi_gltf_string(&name, stated));
        uint32_t *id = swvi_catalog_enter(&is_new, &meshes->materials, name.data, name.size);
        if (!id)
            return SWV_ERR_MEMORY;
        *id = (uint32_t)i;
    }
    return SWV_OK;
}

static void write_attributes(swvi_json *json, const gltf_geometry *geometry)
{
    swvi_json_begin_object(json, "attributes");
    for (size_t a = 0; a < geometry->attribute_count; a++) {
        const gltf_attribute *attribute = &geometry->attributes[a];
        char numbered[sizeof "TEXCOORD_4294967295"];
        (void)snprintf(numbered, sizeof numbered, "%s_%" PRIu32, attribute->semantic,
                       attribute->set);
        swvi_gltf_out_refer(json, attribute->set == GLTF_OUT_NONE ? attribute->semantic : numbered,
                            GLTF_OUT_ACCESSORS, attribute->accessor);
    }
    swvi_json_end_object(json);
}

static void write_primitive(swvi_json *json, const gltf_geometry *geometry, const gltf_part *part,
                            uint32_t material)
{
    swvi_json_begin_object(json, NULL);
    write_attributes(json, geometry);
    swvi_json_integer(json, "mode", part->mode);
    swvi_gltf_out_refer(json, "indices", GLTF_OUT_ACCESSORS, part->indices);
    swvi_gltf_out_refer(json, "material", GLTF_OUT_MATERIALS, material);
    if (geometry->target_count > 0) {
        swvi_json_begin_array(json, "targets");
        for (size_t t = 0; t < geometry->target_count; t++) {
            swvi_json_begin_object(json, NULL);
            for (size_t k = 0; k < SWVI_MOVED_COUNT; k++)
                swvi_gltf_out_refer(json, swvi_gltf_moved_name(k), GLTF_OUT_ACCESSORS,
                                    geometry->targets[t].accessors[k]);
            swvi_json_end_object(json);
        }
        swvi_json_end_array(json);
    }
    swvi_json_end_object(json);
}

static void write_target_names(swvi_json *json, const swv_scene_mesh *mesh)
{
    swvi_json_begin_object(json, "extras");
    swvi_json_begin_array(json, "targetNames");
    for (size_t m = 0; m < mesh->morph_count; m++) {
        const swv_mesh_morph *morph = mesh->morphs[m];
        for (size_t s = 0; s < morph->shape_count; s++)
            swvi_json_string(json, NULL, swvi_target_name(morph, s));
    }
    swvi_json_end_array(json);
    swvi_json_end_object(json);
}

static swv_status write_mesh(gltf_out *out, uint32_t id, const gltf_geometry *geometry,
                             const double *materials, const double *weights)
{
    swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_MESHES, id);
    swvi_gltf_out_name(json, geometry->mesh->name);
    swvi_json_begin_array(json, "primitives");
    for (size_t p = 0; p < geometry->part_count; p++)
        write_primitive(json, geometry, &geometry->parts[p], (uint32_t)materials[p]);
    swvi_json_end_array(json);
    if (weights && geometry->target_count > 0)
        swvi_json_doubles(json, "weights", weights, geometry->target_count);
    if (geometry->target_count > 0)
        write_target_names(json, geometry->mesh);
    swvi_gltf_out_close(out, GLTF_OUT_MESHES);
    return swvi_gltf_out_check_range(out, "morph weights", weights,
                                     weights ? geometry->target_count : 0);
}

swv_status swvi_gltf_out_geometry_mesh(uint32_t *id, gltf_meshes *meshes,
                                       const gltf_geometry *geometry, gltf_mesh_use use)
{
    /* The key: the address of the geometry's parts, which are its own, its materials and its
     * weights. */
    const size_t weight_count = use.weights ? geometry->target_count : 0;
    const size_t length = 1 + geometry->part_count + weight_count;
    double *key = SWVI_ARENA_ZEROED(&meshes->out->arena, double, length);
    if (!key)
        return SWV_ERR_MEMORY;
    double *materials = key + 1;
    memcpy(key, (const void *)&geometry->parts, sizeof(void *));
    for (size_t p = 0; p < geometry->part_count; p++) {
        materials[p] = GLTF_OUT_NONE;
        SWVI_TRY(material_of(&materials[p], meshes, use.instance, geometry->parts[p].slot));
    }
    for (size_t t = 0; t < weight_count; t++)
        materials[geometry->part_count + t] = use.weights[t];
    bool is_new = false;
    uint32_t *known = swvi_catalog_enter(&is_new, &meshes->meshes, key, length * sizeof *key);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new)
        *known = swvi_gltf_out_claim(meshes->out, GLTF_OUT_MESHES, GLTF_NONE);
    *id = *known;
    return is_new ? write_mesh(meshes->out, *id, geometry, materials, use.weights) : SWV_OK;
}

swv_status swvi_gltf_out_mesh(uint32_t *id, gltf_meshes *meshes, const swv_scene_mesh *mesh,
                              gltf_mesh_use use)
{
    const size_t index = swvi_gltf_origin_index(swvi_mesh_origin(mesh));
    const uintptr_t key[] = {(uintptr_t)mesh, (uintptr_t)use.skin};
    bool is_new = false;
    void *known = swvi_catalog_enter(
        &is_new, index != GLTF_NONE ? &meshes->meshes : &meshes->geometries, key, sizeof key);
    if (!known)
        return SWV_ERR_MEMORY;
    if (index == GLTF_NONE) {
        if (is_new)
            SWVI_TRY(swvi_gltf_out_geometry(known, meshes->out, mesh, use.skin, false));
        return swvi_gltf_out_geometry_mesh(id, meshes, known, use);
    }
    if (is_new)
        SWVI_TRY(swvi_gltf_carry_mesh(known, meshes, index, mesh, use.skin));
    *id = *(uint32_t *)known;
    return SWV_OK;
}

swv_status swvi_gltf_out_spare_meshes(gltf_meshes *meshes, const swv_scene *scene,
                                      swvi_progress *progress)
{
    gltf_out *out = meshes->out;
    uint32_t id = 0;
    for (size_t i = 0; i < scene->meshes.count; i++) {
        const swv_scene_mesh *mesh = scene->meshes.items[i];
        const size_t index = swvi_gltf_origin_index(swvi_mesh_origin(mesh));
        if (index != GLTF_NONE && !swvi_gltf_out_is_claimed(out, GLTF_OUT_MESHES, index))
            SWVI_TRY(swvi_gltf_carry_mesh(&id, meshes, index, mesh, NULL));
        SWVI_TRY(swvi_progress_add(progress, mesh->point_count, out->report));
    }
    for (size_t i = 0; out->keeps_numbers && i < swvi_gltf_source_count(out, GLTF_OUT_MESHES); i++)
        if (!swvi_gltf_out_is_claimed(out, GLTF_OUT_MESHES, i))
            SWVI_TRY(swvi_gltf_carry_mesh(&id, meshes, i, NULL, NULL));
    return SWV_OK;
}
