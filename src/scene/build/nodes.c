#include <inttypes.h>

#include "scene/build/build.h"
#include "scene/build/renumber.h"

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

static swv_status check_count(swvi_build *build, size_t count)
{
    return count <= INT32_MAX
               ? SWV_OK
               : swvi_fail(&build->report, SWV_ERR_LIMIT, NULL,
                           "the file has more nodes than the limit of %" PRId32, INT32_MAX);
}

swv_status swvi_build_nodes(swvi_build *build, swvi_node_outline *outlines, size_t count,
                            swv_node_form form)
{
    sorted_nodes sorted;
    SWVI_TRY(check_count(build, count));
    SWVI_TRY(sort_nodes(&sorted, build, outlines, count));
    SWVI_TRY(check_depth(build, sorted, outlines));
    swvi_nodes *nodes = &build->scene->nodes;
    *nodes = (swvi_nodes){.count = count, .room = count, .parents = sorted.parents};
    SWVI_TRY(swvi_build_columns(build, form == SWV_NODE_FORM_CHAIN
                                           ? SWVI_CHAINS | SWVI_INHERIT_MODES | SWVI_GEOMETRIC
                                           : SWVI_TRS));
    for (size_t i = 0; i < count; i++) {
        swvi_node_outline *outline = &outlines[sorted.outlines[i]];
        outline->node = (int32_t)i;
        nodes->names[i] = outline->name;
        nodes->kinds[i] = outline->kind;
        nodes->forms[i] = (uint8_t)form;
    }
    return SWV_OK;
}

swv_status swvi_build_columns(swvi_build *build, unsigned wanted)
{
    swvi_nodes *nodes = &build->scene->nodes;
    swvi_arena *arena = &build->scene->arena;
    if (nodes->room < nodes->count &&
        !swvi_nodes_pick(nodes, arena, nodes, NULL, nodes->count, nodes->count))
        return SWV_ERR_MEMORY;
    return swvi_nodes_add_columns(nodes, arena, wanted) ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_build_node(size_t *node, swvi_build *build, const char *name, int32_t parent)
{
    swvi_nodes *nodes = &build->scene->nodes;
    *node = nodes->count;
    SWVI_TRY(check_count(build, nodes->count + 1));
    if (!swvi_nodes_append_blank(nodes, &build->scene->arena))
        return SWV_ERR_MEMORY;
    nodes->names[*node] = name;
    nodes->parents[*node] = parent;
    return SWV_OK;
}

swv_status swvi_build_helper(size_t *node, swvi_build *build, size_t model, const char *suffix,
                             int32_t parent)
{
    const char *own = build->scene->nodes.names[model];
    const size_t length = strlen(own), more = strlen(suffix) + 1;
    char *name = swvi_arena_copy(&build->scene->arena, own, length, length + more, 1);
    if (!name)
        return SWV_ERR_MEMORY;
    memcpy(name + length, suffix, more);
    SWVI_TRY(swvi_build_node(node, build, name, parent));
    swvi_node_role *roles = build->scene->nodes.roles;
    roles[*node] = roles[model] == SWVI_ROLE_VIEWPORT ? SWVI_ROLE_VIEWPORT : SWVI_ROLE_NONE;
    build->scene->nodes.flags[*node] = build->scene->nodes.flags[model] & SWVI_OUTSIDE;
    return SWV_OK;
}

swv_status swvi_build_node_trs(swvi_build *build, size_t node, const swv_trs_d *trs)
{
    swvi_nodes *nodes = &build->scene->nodes;
    if (!nodes->trs || nodes->room == 0)
        SWVI_TRY(swvi_build_columns(build, SWVI_TRS));
    nodes->forms[node] = SWV_NODE_FORM_TRS;
    nodes->trs[node] = *trs;
    swvi_node_mark(nodes, node, SWVI_CHANGED);
    return SWV_OK;
}

swv_status swvi_build_node_matrix(swvi_build *build, size_t node, const swv_mat4_d *affine)
{
    swvi_nodes *nodes = &build->scene->nodes;
    const swv_trs_d nearest = swv_mat4_to_trs_d(affine, SWV_MIRROR_NONE, NULL);
    SWVI_TRY(swvi_build_columns(build, SWVI_MATRICES));
    SWVI_TRY(swvi_build_node_trs(build, node, &nearest));
    nodes->forms[node] = SWV_NODE_FORM_MATRIX;
    nodes->matrices[node] = SWVI_ARENA_COPY(&build->scene->arena, swv_mat4_d, affine, 1);
    return nodes->matrices[node] ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status sort_again(sorted_nodes *out, swvi_build *build)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    swvi_node_outline *outlines = SWVI_ARENA_NEW(&build->scratch, swvi_node_outline, nodes->count);
    if (!outlines)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < nodes->count; i++)
        outlines[i] = (swvi_node_outline){.name = nodes->names[i], .parent = nodes->parents[i]};
    SWVI_TRY(sort_nodes(out, build, outlines, nodes->count));
    return check_depth(build, *out, outlines);
}

swv_status swvi_build_settle(const uint32_t **order, swvi_build *build)
{
    swvi_nodes *nodes = &build->scene->nodes;
    sorted_nodes sorted;
    SWVI_TRY(sort_again(&sorted, build));
    uint32_t *kept = SWVI_ARENA_NEW(&build->scratch, uint32_t, nodes->count);
    int32_t *places = SWVI_ARENA_NEW(&build->scratch, int32_t, nodes->count);
    if (!kept || !places)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    bool moves = false;
    for (size_t i = 0; i < nodes->count; i++) {
        const int32_t node = sorted.outlines[i];
        places[node] = nodes->roles[node] == SWVI_ROLE_REMOVED ? -1 : (int32_t)count;
        if (places[node] >= 0)
            kept[count++] = (uint32_t)node;
        moves |= places[node] != node;
    }
    if (order)
        *order = kept;
    if (!moves)
        return SWV_OK;
    if (!swvi_nodes_pick(nodes, &build->scene->arena, nodes, kept, count, count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        if (nodes->parents[i] >= 0)
            nodes->parents[i] = places[nodes->parents[i]];
    return swvi_renumber(build, places);
}

swv_status swvi_build_hide_whole_trees(swvi_build *build)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    bool *has_shown_child = SWVI_ARENA_ZEROED(&build->scratch, bool, nodes->count);
    for (size_t node = nodes->count; has_shown_child && node-- > 0;) {
        if ((nodes->flags[node] & SWVI_HIDDEN_ALONE) && !has_shown_child[node])
            nodes->flags[node] ^= SWVI_HIDDEN_ALONE | SWVI_HIDDEN;
        if (nodes->parents[node] >= 0 && !(nodes->flags[node] & SWVI_HIDDEN))
            has_shown_child[nodes->parents[node]] = true;
    }
    return has_shown_child ? SWV_OK : SWV_ERR_MEMORY;
}
