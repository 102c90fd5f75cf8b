/* The materials of the source, which change only for their lengths, or to be valid. */
#include <math.h>

#include "io/gltf/write/carry.h"
#include "io/gltf/write/looks.h"

static void write_length(swvi_json *json, gltf_value volume, const char *key, double factor)
{
    const double length = swvi_gltf_number_or(swvi_gltf_member(volume, key), (double)NAN) * factor;
    if (isfinite(length))
        swvi_json_double(json, key, length);
}

static bool is_out_of_range(gltf_value factor)
{
    for (size_t i = 0; i <= swvi_gltf_length(factor, GLTF_ARRAY); i++) {
        const double value = swvi_gltf_number_or(i > 0 ? swvi_gltf_item(factor, i - 1) : factor, 0);
        if (value != swvi_gltf_unit(value))
            return true;
    }
    return false;
}

static const char *const FACTORS[] = {"emissiveFactor", "baseColorFactor", "metallicFactor",
                                      "roughnessFactor"};
enum { FACTOR_COUNT = sizeof FACTORS / sizeof *FACTORS };

static bool has_factors_out_of_range(gltf_value object)
{
    bool found = false;
    for (size_t i = 0; i < FACTOR_COUNT; i++)
        found |= is_out_of_range(swvi_gltf_member(object, FACTORS[i]));
    return found;
}

/* Copies an object's members but for two, with its factors between 0 and 1. */
static void carry_clamped(swvi_json *json, gltf_value object, const char *but, const char *nor)
{
    const char *keys[FACTOR_COUNT + 2] = {[FACTOR_COUNT] = but, nor};
    for (size_t i = 0; i < FACTOR_COUNT; i++) {
        const gltf_value factor = swvi_gltf_member(object, FACTORS[i]);
        const size_t count = swvi_gltf_length(factor, GLTF_ARRAY);
        double values[4];
        if (!is_out_of_range(factor) || count > 4)
            continue;
        keys[i] = FACTORS[i];
        for (size_t k = 0; k < count; k++)
            values[k] = swvi_gltf_unit(swvi_gltf_number_or(swvi_gltf_item(factor, k), 0));
        if (count > 0)
            swvi_json_doubles(json, keys[i], values, count);
        else
            swvi_json_double(json, keys[i], swvi_gltf_unit(swvi_gltf_number_or(factor, 0)));
    }
    swvi_gltf_carry(json, object, keys, FACTOR_COUNT + 2);
}

static const char VOLUME[] = "KHR_materials_volume", SURFACE[] = "pbrMetallicRoughness";

/* A volume's thickness is in its mesh's space, and its attenuation in the world's. */
static void rewrite_material(gltf_out *out, uint32_t id, gltf_value source, double scale)
{
    const gltf_value volume = swvi_gltf_extension_of(source, VOLUME),
                     surface = swvi_gltf_member(source, SURFACE);
    swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_MATERIALS, id);
    carry_clamped(json, source, SURFACE, volume.json ? "extensions" : NULL);
    if (surface.json) {
        swvi_json_begin_object(json, SURFACE);
        carry_clamped(json, surface, NULL, NULL);
        swvi_json_end_object(json);
    }
    if (volume.json) {
        swvi_json_begin_object(json, "extensions");
        GLTF_CARRY_BUT(json, swvi_gltf_member(source, "extensions"), VOLUME);
        swvi_json_begin_object(json, VOLUME);
        GLTF_CARRY_BUT(json, volume, "thicknessFactor", "attenuationDistance");
        write_length(json, volume, "thicknessFactor", scale);
        write_length(json, volume, "attenuationDistance", out->length_factor);
        swvi_json_end_object(json);
        swvi_json_end_object(json);
    }
    swvi_gltf_out_close(out, GLTF_OUT_MATERIALS);
}

swv_status swvi_gltf_carry_material(uint32_t *id, gltf_looks *looks, size_t index, double scale)
{
    gltf_out *out = looks->out;
    const gltf_value source = swvi_gltf_source_item(out, GLTF_OUT_MATERIALS, index);
    const bool has_volume = swvi_gltf_extension_of(source, VOLUME).json;
    const double key[] = {(double)index, has_volume ? scale : 1};
    bool is_new = false;
    *id = (uint32_t)index;
    if (!has_volume && !has_factors_out_of_range(source) &&
        !has_factors_out_of_range(swvi_gltf_member(source, SURFACE)))
        return SWV_OK;
    uint32_t *known = swvi_catalog_enter(&is_new, &looks->rewritten, key, sizeof key);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new) {
        *known = swvi_gltf_out_claim(out, GLTF_OUT_MATERIALS, index);
        if (*known == index)
            looks->scales[index] = scale;
        rewrite_material(out, *known, source, scale);
    }
    *id = *known;
    return SWV_OK;
}
