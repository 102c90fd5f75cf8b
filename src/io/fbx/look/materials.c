/* Materials. Each family of shaders has its own names for much the same things. */
#include <math.h>

#include "io/fbx/document/value.h"
#include "io/fbx/look/look.h"

typedef struct family {
    const char *prefix, *marker;
    const char *color, *color_weight, *roughness, *metalness, *emission, *emission_weight;
    const char *opacity, *transparency, *normal_scale;
    const char *maps[SWVI_MAP_COUNT];
    const char *other_maps[SWVI_MAP_COUNT]; /* a second name for each */
    const char *switches[SWVI_MAP_COUNT];   /* without which a map is not used */
} family;

/* clang-format off */
static const family FAMILIES[] = {
    /* 3ds Max: glTF, PBR, OpenPBR and Physical. */
    {"3dsMax|main|", "alphaMode",
     "baseColor", NULL, "roughness", "metalness", "emissionColor", NULL, NULL, NULL, "normal",
     .maps = {"baseColorMap", "AlphaMap", "roughnessMap", "metalnessMap", "emissionMap", "normalMap",
              "ambientOcclusionMap"}},
    {"3dsMax|main|", "useGlossiness",
     "baseColor", NULL, "roughness", "metalness", "emit_color", NULL, NULL, NULL, "bump_map_amt",
     .maps = {"base_color_map", "opacity_map", "roughness_map", "metalness_map", "emit_color_map",
              "norm_map", "ao_map"},
     .other_maps = {[SWVI_MAP_ROUGHNESS] = "glossiness_map"}},
    {"3dsMax|Parameters|", "base_metalness",
     "base_color", "base_weight", "specular_roughness", "base_metalness", "emission_color",
     "emission_weight", "geometry_opacity", "transmission_weight", "bump_map_amt",
     {"base_color_map", "geometry_opacity_map", "specular_roughness_map", "base_metalness_map",
      "emission_color_map", "geometry_normal_map"},
     {[SWVI_MAP_NORMAL] = "bump_map"},
     {"base_color_map_on", "geometry_opacity_map_on", "specular_roughness_map_on",
      "base_metalness_map_on", "emission_color_map_on", "bump_map_on"}},
    {"3dsMax|Parameters|", "roughness_inv",
     "base_color", "base_weight", "roughness", "metalness", "emit_color", "emission", NULL,
     "transparency", "bump_map_amt",
     {"base_color_map", "cutout_map", "roughness_map", "metalness_map", "emit_color_map", "bump_map"},
     .switches = {"base_color_map_on", "cutout_map_on", "roughness_map_on", "metalness_map_on",
                  "emit_color_map_on", "bump_map_on"}},
    /* Maya: Standard Surface with Arnold's, OpenPBR, and Stingray PBS. */
    {"Maya|", "specularRoughness",
     "baseColor", "base", "specularRoughness", "metalness", "emissionColor", "emission", "opacity",
     "transmission",
     .maps = {"baseColor", "opacity", "specularRoughness", "metalness", "emissionColor", "normalCamera"}},
    {"Maya|", "use_color_map",
     "base_color", NULL, "roughness", "metallic", "emissive", "emissive_intensity", "opacity",
     .maps = {"TEX_color_map", NULL, "TEX_roughness_map", "TEX_metallic_map", "TEX_emissive_map",
              "TEX_normal_map", "TEX_ao_map"},
     .switches = {"use_color_map", NULL, "use_roughness_map", "use_metallic_map", "use_emissive_map",
                  "use_normal_map", "use_ao_map"}},
    /* Lambert and Phong, which every other material is written as. */
    {"", NULL,
     "DiffuseColor", "DiffuseFactor", NULL, NULL, "EmissiveColor", "EmissiveFactor", NULL, NULL, "BumpFactor",
     {"DiffuseColor", "TransparentColor", NULL, NULL, "EmissiveColor", "NormalMap"},
     .other_maps = {"DiffuseFactor", "TransparencyFactor"}}};

/* Blender puts its own PBR values in Phong's place. */
static const family BLENDER = {
    "", NULL,
    "DiffuseColor", "DiffuseFactor", NULL, "ReflectionFactor", "EmissiveColor", "EmissiveFactor", NULL, NULL, "BumpFactor",
    {"DiffuseColor", "TransparentColor", "ShininessExponent", "ReflectionFactor", "EmissiveColor", "NormalMap"},
    .other_maps = {"DiffuseFactor", "TransparencyFactor"}};
/* clang-format on */

/* A tool that does not know a shader saves its inputs as the user's, and shows Phong. */
static bool is_shader_input(const fbx_lookup *in, const char *name)
{
    const fbx_record *record = swvi_fbx_look_up(in, name);
    return record && !swvi_fbx_is_users(in->document->file, record);
}

static const family *find_family(fbx_lookup *in)
{
    const family *found = FAMILIES;
    for (in->prefix = found->prefix; found->marker && !is_shader_input(in, found->marker);
         in->prefix = found->prefix)
        found++;
    const swvi_text creator = swvi_fbx_creator(in->document->file);
    const bool is_principled = swvi_text_starts_with(creator, "Blender (") &&
                               !swvi_text_starts_with(creator, "Blender (stable FBX IO) - 2.7");
    return !found->marker && is_principled ? &BLENDER : found;
}

static double mean(swv_vec3_d v)
{
    return v.x / 3 + v.y / 3 + v.z / 3;
}

static swv_vec3_d grey(double level)
{
    return (swv_vec3_d){level, level, level};
}

/* Exporters disagree on how the two transparencies combine, and most state the result too. */
static void read_phong(swvi_material *out, const fbx_lookup *in)
{
    const swvi_text model =
        swvi_fbx_first_value(in->document->file, swvi_fbx_child(in->object->record, "ShadingModel"))
            .text;
    const double transparency = swvi_fbx_number(in, "TransparencyFactor", 0) *
                                mean(swvi_fbx_triple(in, "TransparentColor", grey(0)));
    const double exponent =
        swvi_fbx_number(in, "Shininess", swvi_fbx_number(in, "ShininessExponent", 0));
    if (!swvi_fbx_look_up(in, "DiffuseColor"))
        out->color = swvi_fbx_triple(in, "Diffuse", out->color);
    out->opacity = swvi_fbx_number(in, "Opacity", 1 - transparency);
    out->roughness =
        swvi_text_is_in_any_case(model, "lambert") ? 1 : 1 - sqrt(fmax(exponent, 0)) / 10;
}

static void read_numbers(swvi_material *out, const fbx_lookup *in, const family *names)
{
    enum { MEANS_GLOSS = 1 };
    out->color = swvi_fbx_triple(in, names->color, grey(0.8));
    out->color_weight = swvi_fbx_number(in, names->color_weight, 1);
    out->metalness = swvi_fbx_number(in, names->metalness, 0);
    out->emission = swvi_fbx_triple(in, names->emission, grey(0));
    out->emission_weight = swvi_fbx_number(in, names->emission_weight, 1) *
                           swvi_fbx_number(in, "emission_luminance", 1);
    out->normal_scale = swvi_fbx_number(in, names->normal_scale, 1);
    if (!names->marker) {
        read_phong(out, in);
        return;
    }
    out->opacity = mean(swvi_fbx_triple(in, names->opacity, grey(1))) *
                   (1 - swvi_fbx_number(in, names->transparency, 0));
    out->maps_gloss = swvi_fbx_number(in, "useGlossiness",
                                      swvi_fbx_number(in, "roughness_inv", 0)) == MEANS_GLOSS;
    const double stated =
        swvi_fbx_number(in, names->roughness, swvi_fbx_number(in, "glossiness", 0.5));
    out->roughness = out->maps_gloss ? 1 - stated : stated;
    const double mode = swvi_fbx_number(
        in, "alphaMode", swvi_fbx_number(in, "use_opacity_map", 0) != 0 ? SWVI_ALPHA_BLEND : 0);
    out->alpha_mode = mode >= SWVI_ALPHA_OPAQUE && mode <= SWVI_ALPHA_BLEND ? (swvi_alpha_mode)mode
                                                                            : SWVI_ALPHA_AS_NEEDED;
    out->alpha_cutoff = swvi_fbx_number(in, "alphaCutoff", 0.5);
    out->is_double_sided = swvi_fbx_number(in, "DoubleSided", 0) != 0;
}

/* SWVI_MAP_COUNT for a property that glTF has no map for. */
static size_t use_of(const fbx_lookup *in, const family *names, swvi_text property)
{
    size_t use = 0;
    while (use < SWVI_MAP_COUNT && !swvi_fbx_is_named(in, property, names->maps[use]) &&
           !swvi_fbx_is_named(in, property, names->other_maps[use]))
        use++;
    return use;
}

/* Stingray links its default environment to every material. */
static bool is_environment(const fbx_lookup *in, swvi_text property)
{
    return swvi_fbx_is_named(in, property, "TEX_global_diffuse_cube") ||
           swvi_fbx_is_named(in, property, "TEX_global_specular_cube") ||
           swvi_fbx_is_named(in, property, "TEX_brdf_lut");
}

static swv_status read_maps(swvi_material *out, const fbx_look_reader *reader, const fbx_lookup *in,
                            const family *names)
{
    bool is_off[SWVI_MAP_COUNT + 1] = {0};
    for (size_t use = 0; use < SWVI_MAP_COUNT; use++)
        is_off[use] = swvi_fbx_number(in, names->switches[use], 1) == 0;
    for (const fbx_link *link = in->object->incoming; link; link = link->next_incoming) {
        const size_t use = use_of(in, names, link->property);
        const swvi_texture *texture = NULL;
        if (!is_off[use] && swvi_text_starts_with(link->property, in->prefix) &&
            !is_environment(in, link->property))
            SWVI_TRY(swvi_fbx_read_texture(&texture, &out->has_other_maps, reader, link->source));
        if (!texture) {
            out->has_other_maps |=
                use < SWVI_MAP_COUNT && !is_off[use] && fbx_has_class(link->source, "Texture");
            continue;
        }
        const swvi_texture *rival = use < SWVI_MAP_COUNT ? out->maps[use] : NULL;
        out->has_other_maps |= use == SWVI_MAP_COUNT || (rival && rival->image != texture->image);
        if (use < SWVI_MAP_COUNT &&
            (!rival || swvi_fbx_is_named(in, link->property, names->maps[use])))
            out->maps[use] = texture;
    }
    return SWV_OK;
}

swv_status swvi_fbx_read_material(swvi_material **out, const fbx_look_reader *reader,
                                  const fbx_object *object)
{
    const fbx_file *file = reader->document->file;
    swvi_arena *arena = &file->build->scene->arena;
    void **made = &reader->made[object - reader->document->objects];
    *out = *made;
    if (*out)
        return SWV_OK;
    const char *name = swvi_fbx_copy_string(arena, file, object->name);
    *made = *out = SWVI_ARENA_NEW(arena, swvi_material, 1);
    if (!name || !*out)
        return SWV_ERR_MEMORY;
    fbx_lookup in = {reader->document, object, ""};
    const family *names = find_family(&in);
    **out = swvi_plain_material(name);
    read_numbers(*out, &in, names);
    return read_maps(*out, reader, &in, names);
}
