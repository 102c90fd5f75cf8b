/* Materials that are new, as glTF's PBR. */
#include <math.h>

#include <swivel/vec3.h>

#include "io/gltf/write/looks.h"

/* A material as one mesh can show it. */
typedef struct fitted {
    const swvi_material *material;
    size_t uv_sets[SWVI_MAP_COUNT]; /* GLTF_NONE for a map that is not used */
} fitted;

/* One of glTF's places for a texture. */
typedef struct slot {
    uint32_t texture;
    const swvi_texture *map;
    size_t uv_set;
    bool has[2];
} slot;

static bool lie_alike(const fitted *self, swvi_map_use first, swvi_map_use second)
{
    const swvi_texture *a = self->material->maps[first], *b = self->material->maps[second];
    return self->uv_sets[first] == self->uv_sets[second] && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1] && a->scale[0] == b->scale[0] &&
           a->scale[1] == b->scale[1] && a->rotation == b->rotation;
}

/* For a slot with one map, both uses are that. */
static swv_status fill_slot(slot *out, gltf_looks *looks, const fitted *self, swvi_map_use first,
                            swvi_map_use second, gltf_packing packing)
{
    const swvi_texture *maps[] = {
        self->uv_sets[first] != GLTF_NONE ? self->material->maps[first] : NULL,
        self->uv_sets[second] != GLTF_NONE ? self->material->maps[second] : NULL};
    bool has_both = false;
    *out = (slot){GLTF_OUT_NONE, maps[!maps[0]], .uv_set = self->uv_sets[maps[0] ? first : second]};
    if (!out->map)
        return SWV_OK;
    if (maps[0] && maps[1] && !lie_alike(self, first, second))
        GLTF_OUT_NOTE(looks->out, SWV_CONVERT_LEFT_OUT,
                      "material \"%.*s\": two maps that share an image in glTF lie differently, "
                      "and both now lie as the first",
                      SWVI_SHOW_STRING(self->material->name));
    const bool needs_no_second = packing == GLTF_WITH_ALPHA || (packing == GLTF_ROUGH_AND_METAL &&
                                                                self->material->metalness <= 0);
    SWVI_TRY(swvi_gltf_out_texture(&out->texture, &has_both, looks, maps,
                                   !maps[1] && needs_no_second ? GLTF_AS_IT_IS : packing));
    out->has[0] = maps[0] && out->texture != GLTF_OUT_NONE;
    out->has[1] = maps[1] && has_both;
    return SWV_OK;
}

/* glTF's v runs down, and so its turns run the other way. Leaves the object open. */
static bool begin_slot(swvi_json *json, gltf_out *out, const char *key, const slot *place)
{
    const swvi_texture *map = place->map;
    if (place->texture == GLTF_OUT_NONE)
        return false;
    swvi_json_begin_object(json, key);
    swvi_gltf_out_refer(json, "index", GLTF_OUT_TEXTURES, place->texture);
    if (place->uv_set > 0)
        swvi_json_integer(json, "texCoord", (int64_t)place->uv_set);
    const double offset[] = {map->offset[0] - map->scale[1] * sin(map->rotation),
                             1 - map->offset[1] - map->scale[1] * cos(map->rotation)};
    if ((offset[0] == 0 && offset[1] == 0 && map->rotation == 0 && map->scale[0] == 1 &&
         map->scale[1] == 1) ||
        !isfinite(offset[0] + offset[1]))
        return true;
    swvi_json_begin_object(json, "extensions");
    swvi_json_begin_object(json, swvi_gltf_out_use(out, "KHR_texture_transform"));
    swvi_json_doubles(json, "offset", offset, 2);
    swvi_json_double(json, "rotation", map->rotation);
    swvi_json_doubles(json, "scale", map->scale, 2);
    swvi_json_end_object(json);
    swvi_json_end_object(json);
    return true;
}

static void write_slot(swvi_json *json, gltf_out *out, const char *key, const slot *place)
{
    if (begin_slot(json, out, key, place))
        swvi_json_end_object(json);
}

static void write_surface(swvi_json *json, gltf_out *out, const swvi_material *material,
                          const slot *color, const slot *finish)
{
    static const char *const modes[] = {[SWVI_ALPHA_MASK] = "MASK", [SWVI_ALPHA_BLEND] = "BLEND"};
    const swv_vec3_d tint = swv_vec3_scale_d(
        color->has[0] ? (swv_vec3_d){1, 1, 1} : material->color, material->color_weight);
    const double opacity = color->has[1] ? 1 : swvi_gltf_unit(material->opacity);
    const swvi_alpha_mode mode =
        material->alpha_mode == SWVI_ALPHA_AS_NEEDED && (color->has[1] || opacity < 1)
            ? SWVI_ALPHA_BLEND
            : material->alpha_mode;
    swvi_json_begin_object(json, "pbrMetallicRoughness");
    swvi_json_doubles(json, "baseColorFactor",
                      (const double[]){swvi_gltf_unit(tint.x), swvi_gltf_unit(tint.y),
                                       swvi_gltf_unit(tint.z), opacity},
                      4);
    write_slot(json, out, "baseColorTexture", color);
    swvi_json_double(json, "roughnessFactor",
                     finish->has[0] ? 1 : swvi_gltf_unit(material->roughness));
    swvi_json_double(json, "metallicFactor",
                     finish->has[1] ? 1 : swvi_gltf_unit(material->metalness));
    write_slot(json, out, "metallicRoughnessTexture", finish);
    swvi_json_end_object(json);
    if (modes[mode])
        swvi_json_string(json, "alphaMode", modes[mode]);
    if (mode == SWVI_ALPHA_MASK)
        swvi_json_double(json, "alphaCutoff", swvi_gltf_unit(material->alpha_cutoff));
    if (material->is_double_sided)
        swvi_json_bool(json, "doubleSided", true);
}

static void write_emission(swvi_json *json, gltf_out *out, const swvi_material *material,
                           const slot *glow)
{
    const swv_vec3_d light = swv_vec3_scale_d(
        glow->has[0] ? (swv_vec3_d){1, 1, 1} : material->emission, material->emission_weight);
    const double strongest = fmax(light.x, fmax(light.y, light.z)), strength = fmax(strongest, 1);
    write_slot(json, out, "emissiveTexture", glow);
    if (strongest <= 0 || !isfinite(strongest))
        return;
    swvi_gltf_out_vector(json, "emissiveFactor",
                         (swv_vec3_d){swvi_gltf_unit(light.x / strength),
                                      swvi_gltf_unit(light.y / strength),
                                      swvi_gltf_unit(light.z / strength)});
    if (strength == 1)
        return;
    swvi_json_begin_object(json, "extensions");
    swvi_json_begin_object(json, swvi_gltf_out_use(out, "KHR_materials_emissive_strength"));
    swvi_json_double(json, "emissiveStrength", strength);
    swvi_json_end_object(json);
    swvi_json_end_object(json);
}

static swv_status write_material(uint32_t *id, gltf_looks *looks, const fitted *self)
{
    const swvi_material *material = self->material;
    gltf_out *out = looks->out;
    slot color, finish, single[SWVI_MAP_COUNT];
    SWVI_TRY(fill_slot(&color, looks, self, SWVI_MAP_COLOR, SWVI_MAP_OPACITY, GLTF_WITH_ALPHA));
    SWVI_TRY(fill_slot(&finish, looks, self, SWVI_MAP_ROUGHNESS, SWVI_MAP_METALNESS,
                       material->maps_gloss ? GLTF_GLOSS_AND_METAL : GLTF_ROUGH_AND_METAL));
    for (swvi_map_use use = SWVI_MAP_EMISSION; use < SWVI_MAP_COUNT; use++)
        SWVI_TRY(fill_slot(&single[use], looks, self, use, use, GLTF_AS_IT_IS));
    if (material->has_other_maps)
        GLTF_OUT_NOTE(out, SWV_CONVERT_LEFT_OUT,
                      "material \"%.*s\": maps that glTF has no place for, such as procedural, "
                      "bump, specular "
                      "or a second layer, are left out",
                      SWVI_SHOW_STRING(material->name));
    *id = swvi_gltf_out_claim(out, GLTF_OUT_MATERIALS, GLTF_NONE);
    swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_MATERIALS, *id);
    swvi_gltf_out_name(json, material->name);
    write_surface(json, out, material, &color, &finish);
    write_emission(json, out, material, &single[SWVI_MAP_EMISSION]);
    write_slot(json, out, "occlusionTexture", &single[SWVI_MAP_OCCLUSION]);
    if (begin_slot(json, out, "normalTexture", &single[SWVI_MAP_NORMAL])) {
        swvi_json_double(json, "scale", material->normal_scale);
        swvi_json_end_object(json);
    }
    swvi_gltf_out_close(out, GLTF_OUT_MATERIALS);
    return SWV_OK;
}

/* A name that the mesh lacks, such as "default", means its first set. */
static size_t find_uv_set(const swv_scene_mesh *mesh, const char *name)
{
    for (size_t set = 0; set < mesh->uv_set_count; set++)
        if (strcmp(mesh->uv_sets[set]->name, name) == 0)
            return set;
    return 0;
}

swv_status swvi_gltf_out_material(uint32_t *id, gltf_looks *looks, const swvi_material *material,
                                  const swv_scene_mesh *mesh)
{
    fitted self = {.material = material};
    for (size_t use = 0; use < SWVI_MAP_COUNT; use++) {
        bool is_found = false;
        if (material->maps[use] && mesh->uv_set_count > 0)
            SWVI_TRY(swvi_gltf_find_map(&is_found, looks, material->maps[use]));
        else if (material->maps[use])
            GLTF_OUT_NOTE(looks->out, SWV_CONVERT_LEFT_OUT,
                          "mesh \"%.*s\": it has no UVs, so it gets no textures",
                          SWVI_SHOW_STRING(looks->out->node_name));
        self.uv_sets[use] = is_found ? find_uv_set(mesh, material->maps[use]->uv_set) : GLTF_NONE;
    }
    bool is_new = false;
    uint32_t *known = swvi_catalog_enter(&is_new, &looks->materials, &self, sizeof self);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new)
        SWVI_TRY(write_material(known, looks, &self));
    *id = *known;
    return SWV_OK;
}
