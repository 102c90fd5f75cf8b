/* A blend channel for each morph target on each node: nodes that share a mesh morph it apart. */
#include <stdio.h>

#include "io/gltf/read/parts.h"
#include "support/encoding.h"

swv_status swvi_gltf_count_targets(size_t *out, gltf_value mesh)
{
    const gltf_value primitives = swvi_gltf_member(mesh, "primitives");
    size_t primitive_count = 0;
    SWVI_TRY(swvi_gltf_array(&primitive_count, primitives));
    *out = 0;
    for (size_t i = 0; i < primitive_count; i++) {
        size_t count = 0;
        SWVI_TRY(
            swvi_gltf_array(&count, swvi_gltf_member(swvi_gltf_item(primitives, i), "targets")));
        *out = count > *out ? count : *out;
    }
    return SWV_OK;
}

swv_status swvi_gltf_target_name(const char **out, gltf_value mesh, size_t target)
{
    const gltf_value names = swvi_gltf_member(swvi_gltf_member(mesh, "extras"), "targetNames");
    const gltf_value given = swvi_gltf_item(names, target);
    char number[24];
    (void)snprintf(number, sizeof number, "#%zu", target);
    swvi_text name = swvi_text_of(number);
    if (swvi_gltf_type(given) == GLTF_STRING)
        SWVI_TRY(swvi_gltf_string(&name, given));
    *out = swvi_copy_name(&mesh.tree->build->scene->arena, name);
    return *out ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_channels(swvi_build *build, gltf_value node, gltf_value mesh, size_t count)
{
    gltf_value weights = swvi_gltf_member(node, "weights");
    if (!weights.json)
        weights = swvi_gltf_member(mesh, "weights");
    size_t given = 0;
    SWVI_TRY(swvi_gltf_array(&given, weights));
    if (given != 0 && given != count)
        SWVI_TRY(swvi_gltf_warn(weights, "%zu weights for %zu morph targets; missing ones are 0",
                                given, count));
    for (size_t i = 0; i < count; i++) {
        const char *name = NULL;
        double weight = 0;
        SWVI_TRY(swvi_gltf_number(&weight, swvi_gltf_item(weights, i)));
        SWVI_TRY(swvi_gltf_target_name(&name, mesh, i));
        SWVI_TRY(swvi_build_blend_channel(build, name, weight));
    }
    return SWV_OK;
}

/* Sets each node's mesh and its run of channels, and their total. */
static swv_status lay_out(gltf_node_weights *weights, size_t *meshes, size_t *total,
                          const gltf_document *document)
{
    const size_t mesh_count = swvi_gltf_count(document, GLTF_MESHES);
    size_t *targets = SWVI_ARENA_NEW(&document->build->scratch, size_t, mesh_count);
    if (!targets)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < mesh_count; i++)
        SWVI_TRY(swvi_gltf_count_targets(&targets[i], swvi_gltf_at(document, GLTF_MESHES, i)));
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_NODES); i++) {
        const gltf_value mesh = swvi_gltf_member(swvi_gltf_at(document, GLTF_NODES, i), "mesh");
        meshes[i] = GLTF_NONE;
        if (document->version > 1)
            SWVI_TRY(swvi_gltf_reference(&meshes[i], document, GLTF_MESHES, mesh));
        weights[i] = (gltf_node_weights){*total, meshes[i] == GLTF_NONE ? 0 : targets[meshes[i]]};
        if (weights[i].count > UINT32_MAX - *total)
            return swvi_gltf_fail(mesh, SWV_ERR_LIMIT, "the nodes have 2^32 morph weights or more");
        *total += weights[i].count;
    }
    return SWV_OK;
}

swv_status swvi_gltf_read_blend_channels(const gltf_node_weights **out, gltf_document *document)
{
    swvi_build *build = document->build;
    const size_t node_count = swvi_gltf_count(document, GLTF_NODES);
    gltf_node_weights *weights = SWVI_ARENA_NEW(&build->scratch, gltf_node_weights, node_count);
    size_t *meshes = SWVI_ARENA_NEW(&build->scratch, size_t, node_count);
    if (!weights || !meshes)
        return SWV_ERR_MEMORY;
    size_t total = 0;
    SWVI_TRY(lay_out(weights, meshes, &total, document));
    SWVI_TRY(swvi_build_channel_room(build, total));
    for (size_t i = 0; i < node_count; i++)
        if (weights[i].count != 0)
            SWVI_TRY(add_channels(build, swvi_gltf_at(document, GLTF_NODES, i),
                                  swvi_gltf_at(document, GLTF_MESHES, meshes[i]),
                                  weights[i].count));
    *out = weights;
    return SWV_OK;
}
