/* Errors and warnings that start with a JSON path. */
#include <stdarg.h>
#include <stdio.h>

#include "io/gltf/document/json.h"

enum { PATH_SIZE = 256 };

static void append_step(char *path, const swvi_text *key, size_t index)
{
    const size_t length = strlen(path);
    if (key)
        (void)snprintf(path + length, PATH_SIZE - length, "%s%.*s", length ? "." : "",
                       SWVI_SHOW(*key));
    else
        (void)snprintf(path + length, PATH_SIZE - length, "[%zu]", index);
}

/* The item or member of a container within whose text the target starts. */
static const gltf_json *step_towards(char *path, gltf_value container, const gltf_json *target)
{
    const bool is_object = swvi_gltf_type(container) == GLTF_OBJECT;
    const gltf_json *header = &container.tree->slots[container.json->link];
    const gltf_json *values = header + (is_object ? 3 : 1);
    const size_t stride = is_object ? 2 : 1;
    size_t low = 0;
    for (size_t high = header->length; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(values[stride * middle].start <= target->start ? &low : &high) = middle;
    }
    swvi_text key;
    if (is_object)
        (void)swvi_gltf_member_at(&key, container, low);
    append_step(path, is_object ? &key : NULL, low);
    return &values[stride * low];
}

static void describe(char *line, gltf_value value, const char *format, va_list arguments)
{
    char path[PATH_SIZE] = "";
    const gltf_json *target = value.json ? value.json : value.parent;
    for (gltf_value at = swvi_gltf_root(value.tree); target && at.json != target;)
        at.json = step_towards(path, at, target);
    if (!value.json && value.parent)
        append_step(path, value.key ? &(swvi_text){value.key, strlen(value.key)} : NULL,
                    value.index);
    const size_t length = (size_t)snprintf(line, PATH_SIZE + 2, "%s%s", path, *path ? ": " : "");
    (void)vsnprintf(line + length, SWV_ERROR_MESSAGE_SIZE - length, format, arguments);
}

_Static_assert(PATH_SIZE + 2 < SWV_ERROR_MESSAGE_SIZE, "a path must leave room for the cause");

swv_status swvi_gltf_fail(gltf_value value, swv_status status, const char *format, ...)
{
    swvi_report *report = &value.tree->build->report;
    char line[SWV_ERROR_MESSAGE_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    describe(line, value, format, arguments);
    va_end(arguments);
    return swvi_fail(report, status, NULL, "%s", line);
}

swv_status swvi_gltf_warn(gltf_value value, const char *format, ...)
{
    swvi_report *report = &value.tree->build->report;
    char line[SWV_ERROR_MESSAGE_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    describe(line, value, format, arguments);
    va_end(arguments);
    report->warning_kind = format;
    return swvi_warn(report, NULL, "%s", line);
}

swv_status swvi_gltf_fail_type(gltf_value value, const char *expected)
{
    static const char types[] = {GLTF_OBJECT, GLTF_ARRAY, GLTF_STRING, GLTF_NUMBER,
                                 't',         'f',        'n',         '\0'};
    static const char *const found[] = {"an object", "an array", "a string", "a number",
                                        "true",      "false",    "null"};
    if (!value.json)
        return swvi_gltf_fail(value, SWV_ERR_FORMAT, "missing; expected %s", expected);
    return swvi_gltf_fail(value, SWV_ERR_FORMAT, "expected %s, found %s", expected,
                          found[strchr(types, swvi_gltf_type(value)) - types]);
}
