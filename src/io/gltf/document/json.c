#include "io/gltf/document/json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include <swivel/quat.h>

#include "math/names.h"
#include "math/vector/packed.h"

gltf_value swvi_gltf_root(const gltf_tree *tree)
{
    return (gltf_value){.tree = tree, .json = tree->root};
}

/* What lies below an absent value keeps that value's path: it is the first thing missing. */
static gltf_value below(gltf_value container, json_t *json, const char *key, size_t index)
{
    if (!container.json)
        return container;
    return (gltf_value){container.tree, json_is_null(json) ? NULL : json, container.json, key,
                        index};
}

gltf_value swvi_gltf_member(gltf_value object, const char *key)
{
    return below(object, json_object_get(object.json, key), key, 0);
}

gltf_value swvi_gltf_item(gltf_value array, size_t index)
{
    return below(array, json_array_get(array.json, index), NULL, index);
}

swv_status swvi_gltf_require(gltf_value value)
{
    return value.json ? SWV_OK : swvi_gltf_fail(value, SWV_ERR_FORMAT, "missing, but required");
}

swv_status swvi_gltf_object(gltf_value value)
{
    return !value.json || json_is_object(value.json) ? SWV_OK
                                                     : swvi_gltf_fail_type(value, "an object");
}

swv_status swvi_gltf_array(size_t *count, gltf_value value)
{
    *count = json_array_size(value.json);
    if (value.json && !json_is_array(value.json))
        return swvi_gltf_fail_type(value, "an array");
    for (size_t i = 0; i < *count; i++)
        if (json_is_null(json_array_get(value.json, i)))
            return swvi_gltf_fail(swvi_gltf_item(value, i), SWV_ERR_FORMAT,
                                  "expected a value, found null");
    return SWV_OK;
}

swv_status swvi_gltf_boolean(bool *out, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    if (!json_is_boolean(value.json))
        return swvi_gltf_fail_type(value, "true or false");
    *out = json_is_true(value.json);
    return SWV_OK;
}

swv_status swvi_gltf_number(double *out, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    if (!json_is_number(value.json))
        return swvi_gltf_fail_type(value, "a number");
    *out = json_number_value(value.json);
    return SWV_OK;
}

swv_status swvi_gltf_numbers(double *out, size_t count, gltf_value value)
{
    size_t found = 0;
    SWVI_TRY(swvi_gltf_array(&found, value));
    if (value.json && found != count)
        return swvi_gltf_fail(value, SWV_ERR_FORMAT, "expected %zu numbers, found %zu", count,
                              found);
    for (size_t i = 0; i < found; i++)
        SWVI_TRY(swvi_gltf_number(&out[i], swvi_gltf_item(value, i)));
    return SWV_OK;
}

swv_status swvi_gltf_integer(int64_t *out, int64_t min, int64_t max, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    if (!json_is_number(value.json))
        return swvi_gltf_fail_type(value, "a whole number");
    const double number = json_number_value(value.json);
    if (number != floor(number))
        return swvi_gltf_fail(value, SWV_ERR_FORMAT, "expected a whole number, found a fraction");
    if (number < (double)min || number > (double)max)
        return swvi_gltf_fail(value, SWV_ERR_FORMAT,
                              "out of range; expected a whole number from %" PRId64 " to %" PRId64,
                              min, max);
    *out = (int64_t)number;
    return SWV_OK;
}

swv_status swvi_gltf_size(size_t *out, gltf_value value)
{
    const int64_t largest = sizeof(size_t) < sizeof(int64_t) ? INT32_MAX : INT64_C(1) << 53;
    int64_t number = 0;
    SWVI_TRY(swvi_gltf_integer(&number, 0, largest, value));
    if (value.json)
        *out = (size_t)number;
    return SWV_OK;
}

swv_status swvi_gltf_string(swvi_text *out, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    if (!json_is_string(value.json))
        return swvi_gltf_fail_type(value, "a string");
    *out = (swvi_text){json_string_value(value.json), json_string_length(value.json)};
    return SWV_OK;
}

swv_status swvi_gltf_vec3(swv_vec3_d *out, gltf_value value)
{
    double v[3] = {0};
    SWVI_TRY(swvi_gltf_numbers(v, 3, value));
    if (value.json)
        *out = vec3_at(v);
    return SWV_OK;
}

swv_status swvi_gltf_quat(swv_quat_d *out, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    double q[4] = {0};
    SWVI_TRY(swvi_gltf_numbers(q, 4, value));
    *out = swv_quat_normalize_d(quat_at(q));
    if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
        return swvi_gltf_warn(value, "the quaternion is zero; taken as no rotation");
    return SWV_OK;
}

swv_status swvi_gltf_mat4(swv_mat4_d *out, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    double *m = out->m;
    SWVI_TRY(swvi_gltf_numbers(m, 16, value));
    /* Exporters that invert in single precision leave this much in the bottom row. */
    const double noise = 1e-5;
    const bool affine = fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) <= noise;
    m[3] = m[7] = m[11] = 0;
    m[15] = 1;
    return affine ? SWV_OK
                  : swvi_gltf_warn(value, "the bottom row is not 0, 0, 0, 1 and is ignored; "
                                          "is the matrix written row by row?");
}

swv_status swvi_gltf_extension(gltf_value *out, gltf_value object, const char *name)
{
    const gltf_value extensions = swvi_gltf_member(object, "extensions");
    SWVI_TRY(swvi_gltf_object(extensions));
    *out = swvi_gltf_member(extensions, name);
    return swvi_gltf_object(*out);
}

swv_status swvi_gltf_magnitude(double *out, gltf_value value)
{
    SWVI_TRY(swvi_gltf_number(out, value));
    return *out < 0 ? swvi_gltf_fail(value, SWV_ERR_FORMAT, "is negative; expected 0 or more")
                    : SWV_OK;
}

swv_status swvi_gltf_choice(int32_t *out, const char *const *names, const char *expected,
                            gltf_value value)
{
    swvi_text text = {0};
    SWVI_TRY(swvi_gltf_string(&text, value));
    if (!text.data)
        return SWV_OK;
    for (int32_t i = 0; names[i]; i++) {
        if (text.size == strlen(names[i]) && name_is(text.data, names[i])) {
            *out = i;
            return SWV_OK;
        }
    }
    return swvi_gltf_fail(value, SWV_ERR_FORMAT, "unknown value \"%.*s\"; expected %s",
                          SWVI_SHOW(text), expected);
}
