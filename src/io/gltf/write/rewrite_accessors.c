/* The accessors that take the place of transformed ones. */
#include <float.h>
#include <math.h>

#include "io/gltf/write/rewrite_parts.h"

enum { WIDEST = 16 };

json_t *swvi_rewrite_made(const gltf_rewrite *rewrite, const gltf_recipe *recipe)
{
    return json_object_get(rewrite->made, recipe->key);
}

/* The source's name, extras and extensions stay; all that describes its numbers goes. */
static json_t *blank_object(const gltf_rewrite *rewrite, size_t replaces)
{
    static const char *const stale[] = {"bufferView", "byteOffset", "normalized",
                                        "sparse",     "min",        "max"};
    if (replaces == GLTF_NONE)
        return json_object();
    /* json_copy would silently leave out a member that it has no memory for. */
    json_t *object = json_deep_copy(swvi_rewrite_item(rewrite, GLTF_ACCESSORS, replaces));
    for (size_t i = 0; i < sizeof stale / sizeof *stale; i++)
        (void)json_object_del(object, stale[i]);
    return object;
}

/* *out lasts until the next one is added. Its JSON belongs to rewrite->made. */
static swv_status add(gltf_new_accessor **out, gltf_rewrite *rewrite, const gltf_recipe *recipe,
                      size_t replaces)
{
    SWVI_TRY(
        swvi_rewrite_charge_item(rewrite, swvi_rewrite_item(rewrite, GLTF_ACCESSORS, replaces)));
    const gltf_recipe keep = swvi_rewrite_recipe("accessor", rewrite->accessors.count, 0, 0);
    gltf_new_accessor *added = *out = swvi_array_push(&rewrite->accessors);
    if (!added)
        return SWV_ERR_MEMORY;
    /* Until it is placed, its number is unlike any other. */
    const json_int_t number = -(json_int_t)rewrite->accessors.count;
    *added = (gltf_new_accessor){.replaces = replaces, .reference = json_integer(number)};
    SWVI_TRY(swvi_rewrite_set(rewrite->made, recipe->key, added->reference));
    added->object = blank_object(rewrite, replaces);
    return swvi_rewrite_set(rewrite->made, keep.key, added->object);
}

static swv_status describe(json_t *object, gltf_component component, const char *type, size_t count)
{
    SWVI_TRY(swvi_rewrite_set_size(object, "componentType", component));
    SWVI_TRY(swvi_rewrite_set_size(object, "count", count));
    return swvi_rewrite_set(object, "type", json_string(type));
}

static bool is_zero(const double *element, size_t width)
{
    for (size_t k = 0; k < width; k++)
        if (element[k] != 0)
            return false;
    return true;
}

static size_t given_count(gltf_new_floats floats)
{
    return floats.changes ? floats.changes->count : floats.like->count;
}

static uint32_t element_at(gltf_new_floats floats, size_t i)
{
    return floats.changes ? floats.changes->elements[i] : (uint32_t)i;
}

/* An accessor with no buffer view, as morph targets often are, stays sparse. */
static swv_status store_elements(gltf_new_accessor *out, swvi_arena *arena, gltf_new_floats floats)
{
    const gltf_accessor *like = floats.like;
    const size_t width = like->width;
    const bool is_sparse = like->object.json && !swvi_gltf_member(like->object, "bufferView").json;
    size_t kept = 0;
    for (size_t i = 0; i < given_count(floats); i++)
        kept += !is_sparse || !is_zero(floats.values + i * width, width);
    char *values = swvi_arena_allocate(arena, kept, width * sizeof(float));
    char *indices = swvi_arena_allocate(arena, is_sparse ? kept : 0, sizeof(uint32_t));
    if (!values || !indices)
        return SWV_ERR_MEMORY;
    out->values = (swvi_text){values, kept * width * sizeof(float)};
    out->sparse_indices = (swvi_text){indices, is_sparse ? kept * sizeof(uint32_t) : 0};
    for (size_t i = 0; i < given_count(floats); i++) {
        const double *element = floats.values + i * width;
        if (is_sparse && is_zero(element, width))
            continue;
        values = gltf_store_floats(values, element, width);
        if (is_sparse)
            indices = gltf_store_integer(indices, element_at(floats, i), sizeof(uint32_t));
    }
    return SWV_OK;
}

static swv_status set_bounds(json_t *object, gltf_new_floats floats)
{
    const size_t count = given_count(floats), width = floats.like->width;
    const bool has_zeros = count < floats.like->count;
    double min[WIDEST] = {0}, max[WIDEST] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < width; k++) {
            const double stored = (double)(float)floats.values[i * width + k];
            min[k] = (i == 0 && !has_zeros) || stored < min[k] ? stored : min[k];
            max[k] = (i == 0 && !has_zeros) || stored > max[k] ? stored : max[k];
        }
    SWVI_TRY(swvi_rewrite_set_numbers(object, "min", min, width));
    return swvi_rewrite_set_numbers(object, "max", max, width);
}

swv_status swvi_rewrite_add_floats(json_t *holder, const char *key, gltf_rewrite *rewrite,
                                   const gltf_recipe *recipe, gltf_new_floats floats)
{
    const gltf_accessor *like = floats.like;
    for (size_t i = 0; i < given_count(floats) * like->width; i++)
        if (!(fabs(floats.values[i]) <= (double)FLT_MAX))
            return swvi_gltf_fail(like->use, SWV_ERR_NOT_FINITE,
                                  "element %zu would be too large for a float",
                                  (size_t)element_at(floats, i / like->width));
    static const char *const types[] = {[GLTF_SCALAR] = "SCALAR",
                                        [GLTF_VEC2] = "VEC2",
                                        [GLTF_VEC3] = "VEC3",
                                        [GLTF_VEC4] = "VEC4",
                                        [GLTF_MAT4] = "MAT4"};
    gltf_new_accessor *added = NULL;
    SWVI_TRY(add(&added, rewrite, recipe, like->index));
    added->target = floats.target;
    SWVI_TRY(describe(added->object, GLTF_FLOAT, types[like->type], like->count));
    SWVI_TRY(store_elements(added, rewrite->arena, floats));
    if (like->count > 0 && (floats.needs_bounds || swvi_gltf_member(like->object, "min").json))
        SWVI_TRY(set_bounds(added->object, floats));
    swvi_arena_release(&rewrite->temporary);
    return swvi_rewrite_set(holder, key, json_incref(added->reference));
}

swv_status swvi_rewrite_add_indices(json_t *primitive, gltf_rewrite *rewrite,
                                    const gltf_recipe *recipe, size_t replaces,
                                    const uint32_t *indices, size_t count)
{
    const size_t size = gltf_index_size(indices, count);
    char *bytes = swvi_arena_allocate(rewrite->arena, count, size);
    if (!bytes)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        gltf_store_integer(bytes + i * size, indices[i], size);
    gltf_new_accessor *added = NULL;
    SWVI_TRY(add(&added, rewrite, recipe, replaces));
    added->target = GLTF_INDEX_TARGET;
    added->values = (swvi_text){bytes, count * size};
    SWVI_TRY(describe(added->object, gltf_index_component(size), "SCALAR", count));
    swvi_arena_release(&rewrite->temporary);
    return swvi_rewrite_set(primitive, "indices", json_incref(added->reference));
}
