/* Errors and warnings that start with a JSON path. */
#include <stdarg.h>
#include <stdio.h>

#include "io/gltf/document/json.h"

enum { PATH_SIZE = 256, DEEPEST_PATH = 32 };

/* One level of a walk down the tree. */
typedef struct step {
    json_t *container;
    void *member; /* the iterator, in an object */
    size_t index;
} step;

static step enter(json_t *container)
{
    return (step){container, json_object_iter(container), 0};
}

static void advance(step *at)
{
    at->member = json_object_iter_next(at->container, at->member);
    at->index++;
}

/* jansson keeps no links upwards, so this searches. Returns how many steps lead to target. */
static size_t find_steps(step *steps, json_t *root, const json_t *target)
{
    size_t depth = root == target ? 0 : 1;
    steps[0] = enter(root);
    while (depth > 0) {
        step *at = &steps[depth - 1];
        json_t *child = at->member ? json_object_iter_value(at->member)
                                   : json_array_get(at->container, at->index);
        if (!child) {
            if (--depth > 0)
                advance(&steps[depth - 1]);
        } else if (child == target) {
            break;
        } else if (depth < DEEPEST_PATH && (json_is_object(child) || json_is_array(child))) {
            steps[depth++] = enter(child);
        } else {
            advance(at);
        }
    }
    return depth;
}

static void append_step(char *path, const char *key, size_t index)
{
    const size_t length = strlen(path);
    if (key)
        (void)snprintf(path + length, PATH_SIZE - length, "%s%.*s", length ? "." : "",
                       SWVI_SHOW_STRING(key));
    else
        (void)snprintf(path + length, PATH_SIZE - length, "[%zu]", index);
}

static void describe(char *line, gltf_value value, const char *format, va_list arguments)
{
    char path[PATH_SIZE] = "";
    if (value.parent) {
        step steps[DEEPEST_PATH];
        const size_t depth = find_steps(steps, value.tree->root, value.parent);
        for (size_t i = 0; i < depth; i++)
            append_step(path, json_object_iter_key(steps[i].member), steps[i].index);
        append_step(path, value.key, value.index);
    }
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
    if (!swvi_goes_untold(report, status))
        describe(line, value, format, arguments);
    va_end(arguments);
    return swvi_fail(report, status, NULL, "%s", line);
}

swv_status swvi_gltf_warn(gltf_value value, const char *format, ...)
{
    swvi_report *report = &value.tree->build->report;
    char line[SWV_ERROR_MESSAGE_SIZE] = "";
    /* Each path costs a search, so none is made for a warning that will be left out. */
    if (report->warnings->count < SWVI_MAX_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        describe(line, value, format, arguments);
        va_end(arguments);
    }
    return swvi_warn(report, NULL, "%s", line);
}

swv_status swvi_gltf_fail_type(gltf_value value, const char *expected)
{
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    if (!value.json)
        return swvi_gltf_fail(value, SWV_ERR_FORMAT, "missing; expected %s", expected);
    return swvi_gltf_fail(value, SWV_ERR_FORMAT, "expected %s, found %s", expected,
                          found[json_typeof(value.json)]);
}
