/* Small edits of the output's tree. */
#include <math.h>
#include <stdio.h>

#include "io/gltf/document/json_size.h"
#include "io/gltf/write/rewrite_parts.h"

swv_status swvi_rewrite_charge(const gltf_rewrite *rewrite, uint64_t bytes)
{
    return swvi_heap_charge(rewrite->arena->heap, bytes) ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_rewrite_charge_item(const gltf_rewrite *rewrite, json_t *model)
{
    enum { ADDED_BYTES = 2048 };
    return swvi_rewrite_charge(rewrite, swvi_gltf_measure_tree(model) + ADDED_BYTES);
}

swv_status swvi_rewrite_set(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0 ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_rewrite_set_size(json_t *object, const char *key, uint64_t value)
{
    return swvi_rewrite_set(object, key, json_integer((json_int_t)value));
}

swv_status swvi_rewrite_check_finite(gltf_value source, bool is_finite)
{
    return is_finite ? SWV_OK
                     : swvi_gltf_fail(source, SWV_ERR_NOT_FINITE, "overflows in the new unit");
}

swv_status swvi_rewrite_set_numbers(json_t *object, const char *key, const double *values,
                                    size_t count)
{
    json_t *array = json_array();
    SWVI_TRY(swvi_rewrite_set(object, key, array));
    for (size_t i = 0; i < count; i++)
        if (json_array_append_new(array, json_real(values[i])) != 0)
            return SWV_ERR_MEMORY;
    return SWV_OK;
}

swv_status swvi_rewrite_set_vec3(json_t *object, const char *key, swv_vec3_d v)
{
    return swvi_rewrite_set_numbers(object, key, (const double[]){v.x, v.y, v.z}, 3);
}

swv_status swvi_rewrite_set_trs(json_t *object, const char *const keys[3], const swv_trs_d *trs)
{
    const swv_vec3_d t = trs->translation, s = trs->scale;
    const swv_quat_d q = trs->rotation;
    for (size_t i = 0; i < 3; i++)
        (void)json_object_del(object, keys[i]);
    if (t.x != 0 || t.y != 0 || t.z != 0)
        SWVI_TRY(swvi_rewrite_set_vec3(object, keys[0], t));
    if (q.x != 0 || q.y != 0 || q.z != 0)
        SWVI_TRY(
            swvi_rewrite_set_numbers(object, keys[1], (const double[]){q.x, q.y, q.z, q.w}, 4));
    return s.x != 1 || s.y != 1 || s.z != 1 ? swvi_rewrite_set_vec3(object, keys[2], s) : SWV_OK;
}

swv_status swvi_rewrite_append(size_t *index, json_t *object, const char *key, json_t *item)
{
    json_t *array = json_object_get(object, key);
    if (!json_is_array(array) || array->refcount > 1) { /* the source's own must not change */
        array = json_is_array(array) ? json_copy(array) : json_array();
        if (json_object_set_new(object, key, array) != 0)
            array = NULL; /* the append then fails, and releases the item */
    }
    *index = json_array_size(array);
    return json_array_append_new(array, item) == 0 ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status set_scaled(json_t *object, const char *key, gltf_value number, double value,
                             double factor)
{
    if (factor == 1)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_number(&value, number));
    SWVI_TRY(swvi_rewrite_check_finite(number, isfinite(value * factor)));
    return swvi_rewrite_set(object, key, json_real(value * factor));
}

swv_status swvi_rewrite_scale(json_t *object, gltf_value number, double factor)
{
    return number.json ? set_scaled(object, number.key, number, 0, factor) : SWV_OK;
}

swv_status swvi_rewrite_scale_or(json_t *object, gltf_value source, const char *key,
                                 double fallback, double factor)
{
    return set_scaled(object, key, swvi_gltf_member(source, key), fallback, factor);
}

json_t *swvi_rewrite_item(const gltf_rewrite *rewrite, gltf_kind kind, size_t index)
{
    const char *name = rewrite->document.collections[kind].whole.key;
    return json_array_get(json_object_get(rewrite->root, name), index);
}

json_t *swvi_rewrite_extension(json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

gltf_recipe swvi_rewrite_recipe(const char *purpose, size_t item, size_t variant, size_t detail)
{
    gltf_recipe recipe;
    (void)snprintf(recipe.key, sizeof recipe.key, "%s %zu %zu %zu", purpose, item, variant, detail);
    return recipe;
}
