#include "scene/build/build.h"

#include <inttypes.h>

static bool allocate_nodes(swvi_nodes *nodes, swvi_arena *arena, size_t count)
{
    *nodes = (swvi_nodes){
        .count = count,
        .names = SWVI_ARENA_NEW(arena, const char *, count),
        .kinds = SWVI_ARENA_NEW(arena, swv_node_kind, count),
        .roles = SWVI_ARENA_ZEROED(arena, swvi_node_role, count),
        .chains = SWVI_ARENA_NEW(arena, swv_pivot_chain_d, count),
        .inherit_modes = SWVI_ARENA_NEW(arena, swv_inherit_mode, count),
        .geometric = SWVI_ARENA_NEW(arena, swv_geometric_transform_d, count),
    };
    return nodes->names && nodes->kinds && nodes->roles && nodes->chains && nodes->inherit_modes &&
           nodes->geometric;
}

/* The nodes, parents first: each one's outline, and its parent's place in this order. */
typedef struct sorted_nodes {
    int32_t *outlines, *parents;
    size_t count;
} sorted_nodes;

static swv_status sort_nodes(sorted_nodes *out, swvi_build *build,
                             const swvi_node_outline *outlines, size_t count)
{
    *out = (sorted_nodes){SWVI_ARENA_NEW(&build->scratch, int32_t, count),
                          SWVI_ARENA_NEW(&build->scene->arena, int32_t, count), count};
    int32_t *parents = SWVI_ARENA_NEW(&build->scratch, int32_t, count);
    int32_t *scratch = SWVI_ARENA_NEW(&build->scratch, int32_t, count);
    if (!out->outlines || !out->parents || !parents || !scratch)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        parents[i] = outlines[i].parent;

    size_t bad = 0;
    const swv_status status =
        swv_hierarchy_sort(out->outlines, out->parents, scratch, parents, count, &bad);
    if (status == SWV_OK)
        return SWV_OK;
    return swvi_fail(&build->report, status, outlines[bad].place, "node \"%.*s\": %s",
                     SWVI_SHOW_STRING(outlines[bad].name),
                     status == SWV_ERR_CYCLE ? "its parent links form a cycle"
                                             : "its parent does not exist");
}

static swv_status check_depth(swvi_build *build, sorted_nodes nodes,
                              const swvi_node_outline *outlines)
{
    const uint64_t limit = build->options.max_hierarchy_depth;
    uint32_t *depths = SWVI_ARENA_NEW(&build->scratch, uint32_t, nodes.count);
    if (!depths)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < nodes.count; i++) {
        const swvi_node_outline *outline = &outlines[nodes.outlines[i]];
        depths[i] = nodes.parents[i] < 0 ? 1 : depths[nodes.parents[i]] + 1;
        if (depths[i] > limit)
            return swvi_fail(&build->report, SWV_ERR_LIMIT, outline->place,
                             "node \"%.*s\": the hierarchy is deeper than the limit of %" PRIu64,
                             SWVI_SHOW_STRING(outline->name), limit);
    }
    return SWV_OK;
}

swv_status swvi_build_nodes(swvi_build *build, swvi_node_outline *outlines, size_t count)
{
    if (count > INT32_MAX)
        return swvi_fail(&build->report, SWV_ERR_LIMIT, NULL,
                         "the file has more nodes than the limit of %" PRId32, INT32_MAX);
    sorted_nodes sorted;
    SWVI_TRY(sort_nodes(&sorted, build, outlines, count));
    SWVI_TRY(check_depth(build, sorted, outlines));
    swvi_nodes *nodes = &build->scene->nodes;
    if (!allocate_nodes(nodes, &build->scene->arena, count))
        return SWV_ERR_MEMORY;
    nodes->parents = sorted.parents;
    for (size_t i = 0; i < count; i++) {
        swvi_node_outline *outline = &outlines[sorted.outlines[i]];
        outline->node = (int32_t)i;
        nodes->names[i] = outline->name;
        nodes->kinds[i] = outline->kind;
    }
    return SWV_OK;
}

swv_status swvi_build_plain_nodes(swvi_build *build)
{
    swvi_nodes *nodes = &build->scene->nodes;
    nodes->trs = SWVI_ARENA_NEW(&build->scene->arena, swv_trs_d, nodes->count);
    nodes->matrices = SWVI_ARENA_NEW(&build->scene->arena, const swv_mat4_d *, nodes->count);
    if (!nodes->trs || !nodes->matrices)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < nodes->count; i++) {
        nodes->trs[i] = swv_trs_identity_d();
        nodes->matrices[i] = NULL;
        nodes->chains[i] = swv_pivot_chain_identity_d();
        nodes->inherit_modes[i] = SWV_INHERIT_PLAIN;
        nodes->geometric[i] = (swv_geometric_transform_d){.scaling = {1, 1, 1}};
    }
    return SWV_OK;
}

swv_status swvi_build_node_matrix(swvi_build *build, size_t node, const swv_mat4_d *affine)
{
    swv_mat4_d *copy = SWVI_ARENA_NEW(&build->scene->arena, swv_mat4_d, 1);
    if (!copy)
        return SWV_ERR_MEMORY;
    *copy = *affine;
    build->scene->nodes.matrices[node] = copy;
    build->scene->nodes.trs[node] = swv_mat4_to_trs_d(affine, SWV_MIRROR_NONE, NULL);
    return SWV_OK;
}

swv_status swvi_build_blend_channels(swvi_build *build, size_t capacity)
{
    if (capacity > INT32_MAX)
        return swvi_fail(&build->report, SWV_ERR_LIMIT, NULL,
                         "the file has more blend channels than the limit of %" PRId32, INT32_MAX);
    swvi_blend_channels *channels = &build->scene->blend_channels;
    channels->names = SWVI_ARENA_NEW(&build->scene->arena, const char *, capacity);
    channels->weights = SWVI_ARENA_NEW(&build->scene->arena, double, capacity);
    return channels->names && channels->weights ? SWV_OK : SWV_ERR_MEMORY;
}
