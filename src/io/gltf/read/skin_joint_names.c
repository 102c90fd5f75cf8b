/* glTF 1.0 names a skin's joints. Copies of a skeleton repeat the names, and a node's `skeletons`
 * say which copy it means. */

#include "io/gltf/read/skin.h"
#include "support/sort.h"

typedef struct named_node {
    size_t name;
    uint32_t rank, node;
} named_node;

/* Ranks number the scene's nodes depth first, so that a subtree is a range of them. */
typedef struct gltf_joint_index {
    uint32_t *ranks, *ends; /* by scene node */
    swvi_map names;
    named_node *nodes; /* by name, then rank */
    size_t count;
} joint_index;

static void rank_nodes(const joint_index *index, const swvi_nodes *nodes)
{
    uint32_t *sizes = index->ranks, next_root = 0;
    for (size_t i = 0; i < nodes->count; i++)
        sizes[i] = 1;
    for (size_t i = nodes->count; i-- > 0;)
        if (nodes->parents[i] >= 0)
            sizes[nodes->parents[i]] += sizes[i];
    /* A node's end grows as its children take their ranges. */
    for (size_t i = 0; i < nodes->count; i++) {
        uint32_t *next = nodes->parents[i] < 0 ? &next_root : &index->ends[nodes->parents[i]];
        const uint32_t rank = *next;
        *next += sizes[i];
        index->ranks[i] = rank;
        index->ends[i] = rank + 1;
    }
}

static int compare_nodes(const void *left, const void *right)
{
    const named_node *a = left, *b = right;
    if (a->name != b->name)
        return a->name < b->name ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static swv_status index_joints(gltf_skin_reader *reader)
{
    const gltf_document *document = reader->document;
    swvi_arena *arena = &document->build->scratch;
    const size_t count = swvi_gltf_count(document, GLTF_NODES);
    joint_index *index = SWVI_ARENA_NEW(arena, joint_index, 1);
    if (!index)
        return SWV_ERR_MEMORY;
    *index = (joint_index){.ranks = SWVI_ARENA_NEW(arena, uint32_t, count),
                           .ends = SWVI_ARENA_NEW(arena, uint32_t, count),
                           .nodes = SWVI_ARENA_NEW(arena, named_node, count)};
    if (!index->ranks || !index->ends || !index->nodes ||
        !swvi_map_init(&index->names, arena, count))
        return SWV_ERR_MEMORY;
    rank_nodes(index, &document->build->scene->nodes);
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = (uint32_t)document->scene_nodes[i];
        swvi_text name = {0};
        SWVI_TRY(swvi_gltf_string(
            &name, swvi_gltf_member(swvi_gltf_at(document, GLTF_NODES, i), "jointName")));
        if (!name.data)
            continue;
        const size_t id =
            swvi_map_insert(&index->names, name, i) ? i : swvi_map_find(&index->names, name);
        index->nodes[index->count++] = (named_node){id, index->ranks[node], node};
    }
    swvi_sort(index->nodes, index->count, sizeof *index->nodes, compare_nodes);
    reader->joints = index;
    return SWV_OK;
}

/* The first node of that name with a rank from begin up to end, or NULL. */
static const named_node *find_between(const joint_index *index, size_t name, uint32_t begin,
                                      uint32_t end)
{
    const named_node wanted = {.name = name, .rank = begin};
    size_t low = 0, high = index->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_nodes(&index->nodes[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const named_node *found = &index->nodes[low];
    return low < index->count && found->name == name && found->rank < end ? found : NULL;
}

/* A joint under none of the skeletons is the first of its name in the scene. */
static swv_status find_joint(uint32_t *out, const gltf_skin_reader *reader, gltf_value value,
                             gltf_value skeletons, size_t root_count)
{
    const joint_index *index = reader->joints;
    swvi_text text = {0};
    SWVI_TRY(swvi_gltf_string(&text, value));
    const size_t name = swvi_map_find(&index->names, text);
    const named_node *first = find_between(index, name, 0, UINT32_MAX), *found = NULL;
    if (!first)
        return swvi_gltf_fail(value, SWV_ERR_INDEX, "no node has the jointName \"%.*s\"",
                              SWVI_SHOW(text));
    const bool repeats = find_between(index, name, first->rank + 1, UINT32_MAX) != NULL;
    for (size_t i = 0; repeats && !found && i < root_count; i++) {
        size_t root = GLTF_NONE;
        SWVI_TRY(
            swvi_gltf_reference(&root, reader->document, GLTF_NODES, swvi_gltf_item(skeletons, i)));
        const int32_t node = reader->document->scene_nodes[root];
        found = find_between(index, name, index->ranks[node], index->ends[node]);
    }
    *out = (found ? found : first)->node;
    return SWV_OK;
}

swv_status swvi_gltf_find_joints(uint32_t *out, size_t count, gltf_skin_reader *reader,
                                 gltf_value names, gltf_value skeletons)
{
    size_t root_count = 0;
    SWVI_TRY(swvi_gltf_array(&root_count, skeletons));
    if (!reader->joints)
        SWVI_TRY(index_joints(reader));
    for (size_t j = 0; j < count; j++)
        SWVI_TRY(find_joint(&out[j], reader, swvi_gltf_item(names, j), skeletons, root_count));
    return SWV_OK;
}
