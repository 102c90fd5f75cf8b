/* The meshes that hulls and mesh colliders are made from. */
#include <swivel/mat4.h>
#include <swivel/trs.h>

#include "io/gltf/read/physics.h"

/* Subtrees may lie within one another. This many visits for each node keep the work linear. */
enum { VISITS_PER_NODE = 64 };

typedef struct gltf_subtree {
    bool is_read;
    const swv_scene_mesh *mesh;
} gltf_subtree;

typedef struct visit {
    size_t node;
    swv_mat4_d matrix; /* to the subtree's root */
} visit;

typedef struct walk {
    gltf_physics *physics;
    swvi_array pending; /* of visit */
    swvi_array parts;   /* of swvi_mesh_part */
} walk;

swv_status swvi_gltf_collider_mesh(const swv_scene_mesh **out, const gltf_document *document,
                                   gltf_value reference)
{
    size_t index = GLTF_NONE;
    SWVI_TRY(swvi_gltf_require(reference));
    SWVI_TRY(swvi_gltf_reference(&index, document, GLTF_MESHES, reference));
    *out = swv_scene_mesh_at(document->build->scene, index);
    return SWV_OK;
}

static swv_mat4_d local_matrix(const gltf_document *document, size_t node)
{
    const swvi_nodes *nodes = &document->build->scene->nodes;
    const int32_t index = document->scene_nodes[node];
    return nodes->forms[index] == SWV_NODE_FORM_MATRIX ? *nodes->matrices[index]
                                                       : swv_trs_to_mat4_d(&nodes->trs[index]);
}

static swv_status visit_node(walk *state, const visit *at)
{
    const gltf_document *document = state->physics->document;
    const gltf_value node = swvi_gltf_at(document, GLTF_NODES, at->node);
    const gltf_value mesh = swvi_gltf_member(node, "mesh");
    if (mesh.json) {
        swvi_mesh_part *part = swvi_array_push(&state->parts);
        if (!part)
            return SWV_ERR_MEMORY;
        part->matrix = at->matrix;
        SWVI_TRY(swvi_gltf_collider_mesh(&part->mesh, document, mesh));
    }
    const gltf_value children = swvi_gltf_member(node, "children");
    size_t count;
    SWVI_TRY(swvi_gltf_array(&count, children));
    while (count > 0) {
        visit *child = swvi_array_push(&state->pending);
        if (!child)
            return SWV_ERR_MEMORY;
        SWVI_TRY(swvi_gltf_reference(&child->node, document, GLTF_NODES,
                                     swvi_gltf_item(children, --count)));
        const swv_mat4_d local = local_matrix(document, child->node);
        child->matrix = swv_mat4_mul_d(&at->matrix, &local);
    }
    return SWV_OK;
}

static swv_status gather_parts(walk *state, size_t root, gltf_value reference)
{
    gltf_physics *physics = state->physics;
    visit at = {root, swv_mat4_identity_d()};
    for (;;) {
        if (++physics->subtree_visits / VISITS_PER_NODE >
            swvi_gltf_count(physics->document, GLTF_NODES))
            return swvi_gltf_fail(reference, SWV_ERR_LIMIT,
                                  "too many colliders take their geometry from nested nodes");
        SWVI_TRY(visit_node(state, &at));
        if (state->pending.count == 0)
            return SWV_OK;
        at = ((const visit *)state->pending.items)[--state->pending.count];
    }
}

static swv_status join_parts(const swv_scene_mesh **out, const walk *state, size_t root,
                             gltf_value reference)
{
    const gltf_document *document = state->physics->document;
    const swvi_mesh_part *parts = state->parts.items;
    if (state->parts.count == 0)
        return swvi_gltf_fail(reference, SWV_ERR_FORMAT,
                              "node %zu and its descendants have no mesh", root);
    const bool is_roots_own =
        state->parts.count == 1 &&
        swvi_gltf_member(swvi_gltf_at(document, GLTF_NODES, root), "mesh").json;
    if (is_roots_own || !parts->mesh) {
        *out = parts->mesh;
        return SWV_OK;
    }
    const swv_status status =
        swvi_build_joined_mesh(out, document->build, parts, state->parts.count);
    if (status == SWV_OK || status == SWV_ERR_MEMORY)
        return status;
    return swvi_gltf_fail(reference, status, "its meshes cannot be joined: %s",
                          swv_status_text(status));
}

swv_status swvi_gltf_subtree_mesh(swvi_collider *collider, gltf_physics *physics,
                                  gltf_value reference)
{
    const gltf_document *document = physics->document;
    size_t root = GLTF_NONE;
    SWVI_TRY(swvi_gltf_reference(&root, document, GLTF_NODES, reference));
    if (!physics->subtrees)
        physics->subtrees = SWVI_ARENA_ZEROED(&document->build->scratch, gltf_subtree,
                                              swvi_gltf_count(document, GLTF_NODES));
    if (!physics->subtrees)
        return SWV_ERR_MEMORY;

    gltf_subtree *subtree = &physics->subtrees[root];
    swv_status status = SWV_OK;
    if (!subtree->is_read) {
        swvi_heap *heap = &document->build->scene->heap;
        walk state = {.physics = physics,
                      .pending = {.heap = heap, .item_size = sizeof(visit)},
                      .parts = {.heap = heap, .item_size = sizeof(swvi_mesh_part)}};
        status = gather_parts(&state, root, reference);
        if (status == SWV_OK)
            status = join_parts(&subtree->mesh, &state, root, reference);
        swvi_array_release(&state.pending);
        swvi_array_release(&state.parts);
        subtree->is_read = status == SWV_OK;
    }
    collider->shown.mesh = subtree->mesh;
    collider->joins_subtree = true;
    collider->geometry_node = (size_t)document->scene_nodes[root];
    return status;
}
