#include "io/obj/names.h"

#include <string.h>

#include <swivel/scene_mesh.h>

#include "support/sort.h"
#include "support/text/escape.h"
#include "support/text/number.h"
#include "support/text/utf8.h"

typedef struct named_node {
    const char *name;
    size_t node;
} named_node;

/* A space would end the name, '#' start a comment, and a backslash join the next line. */
static size_t escape_name(char *out, uint32_t code)
{
    if (code >= SWVI_UTF8_STRAY)
        return swvi_escape_stray(out, code);
    *out = '_';
    return swvi_unicode_is_control(code) || code == ' ' || code == '#' || code == '\\';
}

static int compare_as_written(const char *a, const char *b)
{
    const char *texts[] = {a, b}, *at[] = {a, b}, *ends[] = {a, b};
    char escapes[2][SWVI_ESCAPE_SIZE];
    for (;; at[0]++, at[1]++) {
        for (size_t i = 0; i < 2; i++) {
            if (at[i] != ends[i] || *texts[i] == '\0')
                continue;
            const char *start = texts[i];
            const size_t length = escape_name(escapes[i], swvi_utf8_next(&texts[i]));
            at[i] = length > 0 ? escapes[i] : start;
            ends[i] = length > 0 ? escapes[i] + length : texts[i];
        }
        const int first = at[0] != ends[0] ? (unsigned char)*at[0] : 0;
        const int second = at[1] != ends[1] ? (unsigned char)*at[1] : 0;
        if (first != second || first == 0)
            return first - second;
    }
}

static int by_name_then_node(const void *left, const void *right)
{
    const named_node *a = left, *b = right;
    const int order = compare_as_written(a->name, b->name);
    return order != 0 ? order : (a->node > b->node) - (a->node < b->node);
}

const bool *swvi_obj_find_repeated_names(swvi_arena *arena, const swv_scene *scene)
{
    const size_t node_count = swv_scene_node_count(scene);
    named_node *sorted = SWVI_ARENA_NEW(arena, named_node, node_count);
    bool *repeated = SWVI_ARENA_NEW(arena, bool, node_count);
    if (!sorted || !repeated)
        return NULL;
    size_t count = 0;
    for (size_t node = 0; node < node_count; node++)
        if (swv_scene_node_mesh(scene, node))
            sorted[count++] = (named_node){swv_scene_node_name(scene, node), node};
    swvi_sort(sorted, count, sizeof *sorted, by_name_then_node);
    for (size_t i = 0; i < count; i++)
        repeated[sorted[i].node] =
            i > 0 && compare_as_written(sorted[i - 1].name, sorted[i].name) == 0;
    return repeated;
}

/* Whether the name ends as a numbered one does, which it might then equal. */
static bool looks_numbered(const char *name)
{
    const char *mark = strrchr(name, '@');
    return mark && mark[1] != '\0' && mark[1 + strspn(mark + 1, "0123456789")] == '\0';
}

void swvi_obj_write_name(swvi_sink *sink, const swv_scene *scene, size_t node, bool repeated)
{
    const char *name = swv_scene_node_name(scene, node);
    swvi_sink_escaped(sink, name, escape_name);
    if (repeated || *name == '\0' || looks_numbered(name)) {
        swvi_sink_char(sink, '@');
        swvi_sink_integer(sink, (int64_t)node);
    }
}
