#include "io/gltf/document/json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include <swivel/quat.h>

#include "math/names.h"
#include "math/vector/packed.h"
#include "support/text/parse.h"

gltf_value swvi_gltf_root(const gltf_tree *tree)
{
    return (gltf_value){.tree = tree, .json = tree->slots};
}

/* What lies below an absent value keeps that value's path: it is the first thing missing. */
static gltf_value below(gltf_value container, const gltf_json *json, const char *key, size_t index)
{
    if (!container.json)
        return container;
    const bool is_null = json && container.tree->text[json->start] == 'n';
    return (gltf_value){container.tree, is_null ? NULL : json, container.json, key, index};
}

static swvi_text plain_key(const gltf_tree *tree, const gltf_json *key)
{
    return (swvi_text){tree->text + key->start + 1, key->link - key->start - 2};
}

static const gltf_json *find_member(gltf_value object, swvi_text key)
{
    const gltf_json *header = &object.tree->slots[object.json->link], *members = header + 2;
    if (header[1].map) {
        const size_t found = swvi_map_find(header[1].map, key);
        return found != SWVI_MAP_ABSENT ? &members[2 * found + 1] : NULL;
    }
    for (size_t i = header->length; i-- > 0;)
        if (swvi_text_equal(plain_key(object.tree, &members[2 * i]), key))
            return &members[2 * i + 1];
    return NULL;
}

gltf_value swvi_gltf_member(gltf_value object, const char *key)
{
    const bool is_object = swvi_gltf_type(object) == GLTF_OBJECT;
    return below(object, is_object ? find_member(object, swvi_text_of(key)) : NULL, key, 0);
}

gltf_value swvi_gltf_item(gltf_value array, size_t index)
{
    const bool is_there = index < swvi_gltf_length(array, GLTF_ARRAY);
    return below(array, is_there ? &array.tree->slots[array.json->link + 1 + index] : NULL, NULL,
                 index);
}

gltf_value swvi_gltf_member_at(swvi_text *key, gltf_value object, size_t index)
{
    const gltf_json *header = &object.tree->slots[object.json->link];
    const gltf_json *value = &header[3 + 2 * index];
    *key = header[1].map ? header[1].map->keys[index] : plain_key(object.tree, value - 1);
    return (gltf_value){object.tree, find_member(object, *key) == value ? value : NULL, object.json,
                        NULL, index};
}

swvi_text swvi_gltf_source_text(const gltf_tree *tree, const gltf_json *json)
{
    const char *start = tree->text + json->start;
    const bool is_container = *start == GLTF_OBJECT || *start == GLTF_ARRAY;
    return swvi_text_between(start, tree->text +
                                        (is_container ? tree->slots[json->link].end : json->link));
}

swv_status swvi_gltf_require(gltf_value value)
{
    return value.json ? SWV_OK : swvi_gltf_fail(value, SWV_ERR_FORMAT, "missing, but required");
}

swv_status swvi_gltf_object(gltf_value value)
{
    return !value.json || swvi_gltf_type(value) == GLTF_OBJECT
               ? SWV_OK
               : swvi_gltf_fail_type(value, "an object");
}

swv_status swvi_gltf_array(size_t *count, gltf_value value)
{
    *count = swvi_gltf_length(value, GLTF_ARRAY);
    if (value.json && swvi_gltf_type(value) != GLTF_ARRAY)
        return swvi_gltf_fail_type(value, "an array");
    for (size_t i = 0; i < *count; i++)
        if (!swvi_gltf_item(value, i).json)
            return swvi_gltf_fail(swvi_gltf_item(value, i), SWV_ERR_FORMAT,
                                  "expected a value, found null");
    return SWV_OK;
}

swv_status swvi_gltf_boolean(bool *out, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    if (swvi_gltf_type(value) != 't' && swvi_gltf_type(value) != 'f')
        return swvi_gltf_fail_type(value, "true or false");
    *out = swvi_gltf_type(value) == 't';
    return SWV_OK;
}

double swvi_gltf_number_or(gltf_value value, double otherwise)
{
    double number = 0;
    return swvi_gltf_type(value) == GLTF_NUMBER &&
                   swvi_parse_real(&number, swvi_gltf_source_text(value.tree, value.json)) &&
                   isfinite(number)
               ? number
               : otherwise;
}

swv_status swvi_gltf_number(double *out, gltf_value value)
{
    if (!value.json)
        return SWV_OK;
    if (swvi_gltf_type(value) != GLTF_NUMBER)
        return swvi_gltf_fail_type(value, "a number");
    *out = swvi_gltf_number_or(value, HUGE_VAL);
    return isfinite(*out)
               ? SWV_OK
               : swvi_gltf_fail(value, SWV_ERR_FORMAT, "the number is too large for a double");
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
    if (swvi_gltf_type(value) != GLTF_NUMBER)
        return swvi_gltf_fail_type(value, "a whole number");
    double number = 0;
    SWVI_TRY(swvi_gltf_number(&number, value));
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
    if (swvi_gltf_type(value) != GLTF_STRING)
        return swvi_gltf_fail_type(value, "a string");
    *out = swvi_gltf_decode_string(value.tree, value.json, &value.tree->build->scratch);
    return out->data ? SWV_OK : SWV_ERR_MEMORY;
}

bool swvi_gltf_is(gltf_value value, const char *text)
{
    return swvi_gltf_type(value) == GLTF_STRING &&
           swvi_text_is(plain_key(value.tree, value.json), text);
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
        if (text.size == strlen(names[i]) && name_after(text.data, names[i])) {
            *out = i;
            return SWV_OK;
        }
    }
    return swvi_gltf_fail(value, SWV_ERR_FORMAT, "unknown value \"%.*s\"; expected %s",
                          SWVI_SHOW(text), expected);
}
