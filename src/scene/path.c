/* Node paths. They are built on demand: stored, they would take the depth times the node count. */
#include <string.h>

#include "scene/scene.h"

static size_t path_length(const swvi_nodes *nodes, int32_t node)
{
    size_t length = 0;
    for (; node >= 0; node = nodes->parents[node])
        length += 1 + strlen(nodes->names[node]);
    return length;
}

size_t swv_scene_node_path(char *out, size_t capacity, const swv_scene *scene, size_t node)
{
    const swvi_nodes *nodes = &scene->nodes;
    const int32_t leaf = node < nodes->count ? (int32_t)node : -1;
    const size_t length = path_length(nodes, leaf);
    if (capacity == 0)
        return length;

    const size_t kept = length < capacity ? length : capacity - 1;
    size_t start = length;
    for (int32_t at = leaf; at >= 0; at = nodes->parents[at]) {
        const size_t size = strlen(nodes->names[at]);
        start -= 1 + size;
        if (start < kept) {
            const size_t room = kept - start - 1;
            out[start] = '/';
            memcpy(out + start + 1, nodes->names[at], size < room ? size : room);
        }
    }
    out[kept] = '\0';
    return length;
}

/* Compares from the leaf up, because a name may itself contain '/'. */
static bool has_path(const swvi_nodes *nodes, int32_t node, swvi_text path)
{
    for (; node >= 0; node = nodes->parents[node]) {
        const swvi_text name = swvi_text_of(nodes->names[node]);
        if (name.size >= path.size)
            return false;
        path.size -= 1 + name.size;
        const char *part = path.data + path.size;
        if (part[0] != '/' || memcmp(part + 1, name.data, name.size) != 0)
            return false;
    }
    return path.size == 0;
}

swv_status swv_scene_find_node(size_t *node, const swv_scene *scene, const char *name_or_path)
{
    if (!node || !scene || !name_or_path)
        return SWV_ERR_ARGUMENT;
    const swvi_nodes *nodes = &scene->nodes;
    const swvi_text path = swvi_text_of(name_or_path);
    size_t found = 0;
    while (found < nodes->count && strcmp(nodes->names[found], name_or_path) != 0)
        found++;
    if (found == nodes->count) {
        found = 0;
        while (found < nodes->count && !has_path(nodes, (int32_t)found, path))
            found++;
    }
    if (found == nodes->count)
        return SWV_ERR_NOT_FOUND;
    *node = found;
    return SWV_OK;
}
