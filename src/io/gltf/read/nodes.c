/* The hierarchy and each node's stored transform. */
#include <math.h>

#include "io/gltf/read/parts.h"

typedef struct hierarchy {
    gltf_document *document;
    size_t count;
    swvi_node_outline *outlines;
    const gltf_json **links; /* by node: the entry of `children` that names it */
    /* The first entry that names a node a second time, with that node and the entry's owner. */
    gltf_value extra_link;
    size_t extra_child, extra_parent;
} hierarchy;

static swv_status check_references(size_t *count, const gltf_document *document, gltf_kind kind,
                                   gltf_value list)
{
    size_t index = 0;
    SWVI_TRY(swvi_gltf_array(count, list));
    for (size_t i = 0; i < *count; i++)
        SWVI_TRY(swvi_gltf_reference(&index, document, kind, swvi_gltf_item(list, i)));
    return SWV_OK;
}

static swv_status read_kind(swv_node_kind *kind, const gltf_document *document, gltf_value node)
{
    size_t mesh = GLTF_NONE;
    size_t mesh_count = 0;
    if (document->version == 1)
        SWVI_TRY(
            check_references(&mesh_count, document, GLTF_MESHES, swvi_gltf_member(node, "meshes")));
    else
        SWVI_TRY(swvi_gltf_reference(&mesh, document, GLTF_MESHES, swvi_gltf_member(node, "mesh")));
    if (mesh == GLTF_NONE && mesh_count == 0) {
        *kind = swvi_gltf_member(node, "jointName").json ? SWV_NODE_BONE : SWV_NODE_EMPTY;
        return SWV_OK;
    }
    *kind = SWV_NODE_MESH;
    return document->build->options.flags & SWV_LOAD_SKIP_MESHES
               ? SWV_OK
               : swvi_gltf_check_extensions(document, node);
}

static swv_status mark_joints(hierarchy *tree, gltf_value skin)
{
    const gltf_value joints = swvi_gltf_member(skin, "joints");
    size_t count = 0;
    SWVI_TRY(swvi_gltf_array(&count, joints));
    for (size_t i = 0; i < count; i++) {
        size_t node = 0;
        SWVI_TRY(swvi_gltf_reference(&node, tree->document, GLTF_NODES, swvi_gltf_item(joints, i)));
        if (tree->outlines[node].kind == SWV_NODE_EMPTY)
            tree->outlines[node].kind = SWV_NODE_BONE;
    }
    return SWV_OK;
}

static swv_status link_children(hierarchy *tree, size_t parent)
{
    const gltf_value children =
        swvi_gltf_member(swvi_gltf_at(tree->document, GLTF_NODES, parent), "children");
    size_t count = 0;
    SWVI_TRY(swvi_gltf_array(&count, children));
    for (size_t i = 0; i < count; i++) {
        const gltf_value link = swvi_gltf_item(children, i);
        size_t child = 0;
        SWVI_TRY(swvi_gltf_reference(&child, tree->document, GLTF_NODES, link));
        if (tree->outlines[child].parent < 0) {
            tree->outlines[child].parent = (int32_t)parent;
            tree->links[child] = link.json;
        } else if (!tree->extra_link.json) {
            tree->extra_link = link;
            tree->extra_child = child;
            tree->extra_parent = parent;
        }
    }
    return SWV_OK;
}

static swv_status fail_cycle(const hierarchy *tree, gltf_value link, size_t child)
{
    return swvi_gltf_fail(link, SWV_ERR_CYCLE,
                          "node \"%.*s\" is its own ancestor: the children form a cycle",
                          SWVI_SHOW_STRING(tree->outlines[child].name));
}

/* Climbs from each node until it meets a root or an earlier climb. */
static swv_status check_cycles(const hierarchy *tree)
{
    size_t *climb = SWVI_ARENA_NEW(&tree->document->build->scratch, size_t, tree->count);
    if (!climb)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < tree->count; i++)
        climb[i] = GLTF_NONE;
    for (size_t i = 0; i < tree->count; i++) {
        int32_t at = (int32_t)i;
        for (; at >= 0 && climb[at] == GLTF_NONE; at = tree->outlines[at].parent)
            climb[at] = i;
        if (at >= 0 && climb[at] == i)
            return fail_cycle(tree, (gltf_value){&tree->document->tree, .json = tree->links[at]},
                              (size_t)at);
    }
    return SWV_OK;
}

/* After check_cycles, so that the climb ends. */
static swv_status check_extra_link(const hierarchy *tree)
{
    if (!tree->extra_link.json)
        return SWV_OK;
    for (int32_t at = (int32_t)tree->extra_parent; at >= 0; at = tree->outlines[at].parent)
        if ((size_t)at == tree->extra_child)
            return fail_cycle(tree, tree->extra_link, tree->extra_child);
    const swvi_node_outline *child = &tree->outlines[tree->extra_child];
    return swvi_gltf_fail(
        tree->extra_link, SWV_ERR_FORMAT,
        "node \"%.*s\" is already a child of \"%.*s\"; a node has at most one parent",
        SWVI_SHOW_STRING(child->name), SWVI_SHOW_STRING(tree->outlines[child->parent].name));
}

static swv_status outline_nodes(hierarchy *tree)
{
    const gltf_document *document = tree->document;
    for (size_t i = 0; i < tree->count; i++) {
        const gltf_value node = swvi_gltf_at(document, GLTF_NODES, i);
        tree->outlines[i] = (swvi_node_outline){.parent = -1};
        SWVI_TRY(swvi_gltf_name(&tree->outlines[i].name, node));
        SWVI_TRY(read_kind(&tree->outlines[i].kind, document, node));
    }
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_SKINS); i++)
        SWVI_TRY(mark_joints(tree, swvi_gltf_at(document, GLTF_SKINS, i)));
    for (size_t i = 0; i < tree->count; i++)
        SWVI_TRY(link_children(tree, i));
    SWVI_TRY(check_cycles(tree));
    return check_extra_link(tree);
}

/* To the validator's tolerance. */
static bool is_unit(gltf_value rotation)
{
    double q[4] = {0}, sum = 0, largest = 0;
    (void)swvi_gltf_numbers(q, 4, rotation);
    for (size_t i = 0; i < 4; i++) {
        sum += q[i] * q[i];
        largest = fmax(largest, fabs(q[i]));
    }
    return largest <= 1 && fabs(sqrt(sum) - 1) < GLTF_UNIT_TOLERANCE;
}

static swv_status read_transform(swvi_build *build, size_t node, gltf_value source)
{
    const gltf_value translation = swvi_gltf_member(source, "translation");
    const gltf_value rotation = swvi_gltf_member(source, "rotation");
    const gltf_value scale = swvi_gltf_member(source, "scale");
    const gltf_value matrix = swvi_gltf_member(source, "matrix");
    swv_trs_d *trs = &build->scene->nodes.trs[node];
    SWVI_TRY(swvi_gltf_vec3(&trs->translation, translation));
    SWVI_TRY(swvi_gltf_quat(&trs->rotation, rotation));
    SWVI_TRY(swvi_gltf_vec3(&trs->scale, scale));
    if (rotation.json && !is_unit(rotation)) {
        build->scene->nodes.flags[node] |= SWVI_WAS_SLOPPY;
        swvi_node_mark(&build->scene->nodes, node, SWVI_CHANGED);
    }
    if (!matrix.json)
        return SWV_OK;
    if (translation.json || rotation.json || scale.json)
        SWVI_TRY(swvi_gltf_warn(
            matrix, "the node also has a translation, rotation or scale; the matrix alone counts"));
    swv_mat4_d affine;
    SWVI_TRY(swvi_gltf_mat4(&affine, matrix));
    return swvi_build_node_matrix(build, node, &affine);
}

static swv_status check_scenes(const gltf_document *document)
{
    size_t count = 0;
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_SCENES); i++)
        SWVI_TRY(
            check_references(&count, document, GLTF_NODES,
                             swvi_gltf_member(swvi_gltf_at(document, GLTF_SCENES, i), "nodes")));
    gltf_value scene;
    return swvi_gltf_default_scene(&scene, document);
}

static swv_status keep_origins(const hierarchy *tree)
{
    const gltf_document *document = tree->document;
    const swvi_nodes *nodes = &document->build->scene->nodes;
    uint32_t *tops = document->kept->tops;
    SWVI_TRY(swvi_build_columns(document->build, SWVI_ORIGINS));
    for (size_t i = 0; i < tree->count; i++)
        nodes->origins[tree->outlines[i].node] = swvi_gltf_origin(document, i);
    for (size_t node = 0; node < tree->count; node++) {
        const uint32_t index = nodes->origins[node].number - 1;
        const int32_t parent = tree->outlines[index].parent;
        tops[index] = parent < 0 ? index : tops[parent];
    }
    return SWV_OK;
}

swv_status swvi_gltf_read_nodes(gltf_document *document)
{
    swvi_build *build = document->build;
    const size_t count = swvi_gltf_count(document, GLTF_NODES);
    hierarchy tree = {.document = document,
                      .count = count,
                      .outlines = SWVI_ARENA_NEW(&build->scratch, swvi_node_outline, count),
                      .links = SWVI_ARENA_NEW(&build->scratch, const gltf_json *, count)};
    document->scene_nodes = SWVI_ARENA_NEW(&build->scratch, int32_t, count);
    if (!tree.outlines || !tree.links || !document->scene_nodes)
        return SWV_ERR_MEMORY;
    SWVI_TRY(outline_nodes(&tree));
    SWVI_TRY(swvi_build_nodes(build, tree.outlines, count, SWV_NODE_FORM_TRS));
    if (document->kept)
        SWVI_TRY(keep_origins(&tree));
    for (size_t i = 0; i < count; i++) {
        document->scene_nodes[i] = tree.outlines[i].node;
        SWVI_TRY(swvi_gltf_node_done(document));
        SWVI_TRY(read_transform(build, (size_t)tree.outlines[i].node,
                                swvi_gltf_at(document, GLTF_NODES, i)));
    }
    return check_scenes(document);
}
