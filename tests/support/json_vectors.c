#include "support/json_vectors.h"

#include "support/test.h"

json_t *vectors_load(const char *relative)
{
    char path[4096];
    if (!conformance_path(path, sizeof path, relative))
        return NULL;
    json_error_t error;
    json_t *root = json_load_file(path, 0, &error);
    REQUIRE(root, "%s:%d: %s", path, error.line, error.text);
    return root;
}

const json_t *vectors_list(const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    REQUIRE(json_array_size(list) > 0, "\"%s\" is not a list with elements", key);
    return list;
}

const char *vectors_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    REQUIRE(text, "\"%s\" is not a string", key);
    return text;
}

static long double number_of(const json_t *value, const char *key)
{
    REQUIRE(json_is_number(value), "\"%s\" lacks a number", key);
    return json_number_value(value);
}

long double vectors_number(const json_t *object, const char *key)
{
    return number_of(json_object_get(object, key), key);
}

void vectors_numbers(long double *out, size_t count, const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    REQUIRE(json_array_size(list) == count, "\"%s\" is not a list of %zu", key, count);
    for (size_t i = 0; i < count; i++)
        out[i] = number_of(json_array_get(list, i), key);
}

ref_vec3 vectors_vec3(const json_t *object, const char *key)
{
    long double v[3];
    vectors_numbers(v, COUNT_OF(v), object, key);
    return (ref_vec3){v[0], v[1], v[2]};
}

ref_quat vectors_quat(const json_t *object, const char *key)
{
    long double q[4];
    vectors_numbers(q, COUNT_OF(q), object, key);
    return (ref_quat){q[0], q[1], q[2], q[3]};
}

ref_mat4 vectors_mat4(const json_t *object, const char *key)
{
    ref_mat4 m;
    vectors_numbers(m.m, COUNT_OF(m.m), object, key);
    return m;
}
