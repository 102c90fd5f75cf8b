#include "io/gltf/write/mesh.h"

#include <inttypes.h>
#include <stdio.h>

#include "scene/scene.h"

/* The source's materials are found by name too. With no material, glTF would show white metal. */
static swv_status find_named(const swvi_material **out, gltf_meshes *meshes, const char *name)
{
    bool is_new = false;
    swvi_material *known =
        swvi_catalog_enter(&is_new, &meshes->named_materials, name, strlen(name));
    if (known && is_new)
        *known = swvi_plain_material(name);
    *out = known;
    return known ? SWV_OK : SWV_ERR_MEMORY;
}

/* Hides a collider's mesh in viewers that do not know KHR_node_visibility. */
static const swvi_material UNSEEN = {"Collider", .roughness = 1, .alpha_mode = SWVI_ALPHA_MASK,
                                     .alpha_cutoff = 0.5};

/* Leaves *id alone for a part that has no material in its glTF file, or is only a collider. */
static swv_status material_of(uint32_t *id, gltf_meshes *meshes, const gltf_mesh_use *use,
                              size_t slot)
{
    const bool has_name = use->instance && slot < use->instance->material_count;
    const swvi_material *material = has_name && use->materials ? use->materials[slot] : NULL;
    if (!use->instance || (!has_name && swvi_is_gltf(meshes->out->scene)))
        return SWV_OK;
    if (use->only_collides && !swvi_is_gltf(meshes->out->scene))
        return swvi_gltf_out_material(id, &meshes->looks, &UNSEEN, use->instance->mesh);
    if (!material)
        SWVI_TRY(
            find_named(&material, meshes, has_name ? use->instance->material_names[slot] : ""));
    if (material->origin.number != 0)
        return swvi_gltf_carry_material(id, &meshes->looks,
                                        swvi_gltf_origin_index(material->origin),
                                        use->scale > 0 ? use->scale : meshes->out->length_factor);
    if (has_name && !meshes->has_bare_names &&
        (meshes->out->scene->source.lacks & SWVI_LACKS_MATERIALS)) {
        meshes->has_bare_names = true;
        GLTF_OUT_NOTE(meshes->out, SWV_CONVERT_LEFT_OUT, "materials keep only their names, as %s",
                      meshes->out->scene->format_version == 1 ? "those of glTF 1.0 are shaders"
                                                              : "the file was loaded in part");
    }
    return swvi_gltf_out_material(id, &meshes->looks, material, use->instance->mesh);
}

swv_status swvi_gltf_meshes_begin(gltf_meshes *meshes, gltf_out *out, const gltf_kept *kept)
{
    const swvi_catalog ids = {.arena = &out->arena, .value_size = sizeof(uint32_t)};
    *meshes = (gltf_meshes){
        out,
        kept,
        .named_materials = {.arena = &out->arena, .value_size = sizeof(swvi_material)},
        .geometries = {.arena = &out->arena, .value_size = sizeof(gltf_geometry)},
        .meshes = ids,
        .arrays = ids,
        .verdicts = SWVI_ARENA_ZEROED(&out->arena, uint8_t,
                                      swvi_gltf_source_count(out, GLTF_OUT_ACCESSORS))};
    SWVI_TRY(meshes->verdicts ? swvi_gltf_looks_begin(&meshes->looks, out) : SWV_ERR_MEMORY);
    for (size_t i = swvi_gltf_source_count(out, GLTF_OUT_MATERIALS); i-- > 0;) {
        const gltf_value stated =
            swvi_gltf_member(swvi_gltf_source_item(out, GLTF_OUT_MATERIALS, i), "name");
        swvi_text name;
        bool is_new = false;
        if (swvi_gltf_type(stated) != GLTF_STRING)
            continue;
        SWVI_TRY(swvi_gltf_string(&name, stated));
        swvi_material *named =
            swvi_catalog_enter(&is_new, &meshes->named_materials, name.data, name.size);
        if (!named)
            return SWV_ERR_MEMORY;
        named->origin.number = (uint32_t)i + 1;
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
        uint32_t material = GLTF_OUT_NONE;
        SWVI_TRY(material_of(&material, meshes, &use, geometry->parts[p].slot));
        materials[p] = material;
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
            SWVI_TRY(swvi_gltf_out_geometry(known, meshes->out, mesh, use.skin));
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
