#include "cli/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *case_path(const char *name)
{
    enum { KEPT = 8 };
    static char paths[KEPT][1024];
    static size_t count;
    char *path = paths[count++ % KEPT];
    snprintf(path, sizeof *paths, "%s/tests/cases/files/%s", SWIVEL_SOURCE_DIR, name);
    return path;
}

json_t *json_at(const json_t *json, const char *path)
{
    while (*path != '\0') {
        char key[64];
        const size_t length = strcspn(path, "/");
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        json = json_is_array(json) ? json_array_get(json, strtoul(key, NULL, 10))
                                   : json_object_get(json, key);
        path += length + (path[length] == '/');
    }
    return (json_t *)json;
}

static bool is_near(const json_t *actual, const json_t *wanted)
{
    const double number = json_number_value(wanted);
    return json_is_number(wanted)
               ? json_is_number(actual) &&
                     fabs(json_number_value(actual) - number) <= 1e-6 * fmax(1, fabs(number))
               : json_equal(actual, wanted);
}

void expect_json(const json_t *json, const char *path, const char *text)
{
    char *quoted = strdup(text);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    json_t *wanted = json_loads(quoted, JSON_DECODE_ANY, NULL);
    const json_t *actual = json_at(json, path);
    bool is_same = json_array_size(wanted) > 0 ? json_array_size(actual) == json_array_size(wanted)
                                               : is_near(actual, wanted);
    for (size_t i = 0; i < json_array_size(wanted); i++)
        is_same = is_same && is_near(json_array_get(actual, i), json_array_get(wanted, i));
    REQUIRE(is_same, "%s is %s, not %s", path, json_dumps(actual, JSON_ENCODE_ANY), text);
    json_decref(wanted);
    free(quoted);
}

json_t *json_named(const json_t *list, const char *name)
{
    size_t i = 0;
    while (i < json_array_size(list) && strcmp(text_at(json_array_get(list, i), "name"), name) != 0)
        i++;
    REQUIRE(i < json_array_size(list), "nothing is named %s", name);
    return json_array_get(list, i);
}

static json_t *written;
static unsigned char *buffer;

static void decode_buffer(const char *uri)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char *to = buffer = realloc(buffer, strlen(uri) + 1);
    unsigned bits = 0, count = 0;
    for (const char *at = uri + strcspn(uri, ","); *at != '\0' && *++at != '\0' && *at != '=';) {
        bits = bits << 6 | (unsigned)(strchr(digits, *at) - digits);
        if ((count += 6) >= 8)
            *to++ = (unsigned char)(bits >> (count -= 8));
    }
}

json_t *written_by(const char *const *arguments)
{
    const run_result result = run_swivel(arguments, NULL);
    REQUIRE(result.status == 0, "%s", result.err);
    json_decref(written);
    written = json_load_file("out.gltf", JSON_ALLOW_NUL, NULL);
    REQUIRE(written, "out.gltf is not JSON");
    decode_buffer(text_at(json_at(written, "buffers/0"), "uri"));
    return written;
}

static size_t size_at(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

const unsigned char *view_bytes(size_t *size, const json_t *view)
{
    const json_t *range =
        json_array_get(json_at(written, "bufferViews"), (size_t)json_integer_value(view));
    *size = size_at(range, "byteLength");
    return buffer + size_at(range, "byteOffset");
}

const float *accessor_floats(const json_t *accessor)
{
    const json_t *item =
        json_array_get(json_at(written, "accessors"), (size_t)json_integer_value(accessor));
    return (const float *)(view_bytes(&(size_t){0}, json_at(item, "bufferView")) +
                           size_at(item, "byteOffset"));
}
