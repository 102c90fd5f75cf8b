/* Sorting nodes parents first. Each node is walked over a fixed number of times, however deep. */
#include <swivel/hierarchy.h>

enum { UNSEEN = -1 };

static int32_t find_bad_index(const int32_t *parent, int32_t count)
{
    for (int32_t node = 0; node < count; node++) {
        if (parent[node] < -1 || parent[node] >= count)
            return node;
    }
    return -1;
}

/* Walks up from each node in turn, marking the way with that node's index, until it meets a root
 * or a mark. Meeting its own mark closes a cycle. Returns a node on one, or -1. */
static int32_t find_cycle(int32_t *walk, const int32_t *parent, int32_t count)
{
    for (int32_t node = 0; node < count; node++)
        walk[node] = UNSEEN;
    for (int32_t start = 0; start < count; start++) {
        int32_t node = start;
        for (; node >= 0 && walk[node] == UNSEEN; node = parent[node])
            walk[node] = start;
        if (node >= 0 && walk[node] == start)
            return node;
    }
    return -1;
}

/* Gives each node the next free place, after its ancestors that have none yet. */
static void assign_places(int32_t *place, const int32_t *parent, int32_t count)
{
    for (int32_t node = 0; node < count; node++)
        place[node] = UNSEEN;
    int32_t used = 0;
    for (int32_t start = 0; start < count; start++) {
        for (int32_t node = start; node >= 0 && place[node] == UNSEEN; node = parent[node])
            used++;
        int32_t next = used;
        for (int32_t node = start; node >= 0 && place[node] == UNSEEN; node = parent[node])
            place[node] = --next;
    }
}

static swv_status refuse(swv_status status, int32_t node, size_t *bad_node)
{
    if (bad_node)
        *bad_node = (size_t)node;
    return status;
}

swv_status swv_hierarchy_sort(int32_t *order, int32_t *sorted_parent, int32_t *scratch,
                              const int32_t *parent, size_t count, size_t *bad_node)
{
    if (count > INT32_MAX)
        return SWV_ERR_LIMIT;
    const int32_t nodes = (int32_t)count;
    const int32_t stray = find_bad_index(parent, nodes);
    if (stray >= 0)
        return refuse(SWV_ERR_INDEX, stray, bad_node);
    const int32_t circular = find_cycle(scratch, parent, nodes);
    if (circular >= 0)
        return refuse(SWV_ERR_CYCLE, circular, bad_node);

    int32_t *place = scratch;
    assign_places(place, parent, nodes);
    for (int32_t node = 0; node < nodes; node++) {
        order[place[node]] = node;
        sorted_parent[place[node]] = parent[node] < 0 ? -1 : place[parent[node]];
    }
    return SWV_OK;
}
