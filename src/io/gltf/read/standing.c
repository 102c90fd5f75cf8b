/* How each node stands in its file: in the chosen scene or not, hidden, or pinned by an extension
 * that is not known. */
#include <stdio.h>

#include "io/gltf/read/parts.h"
#include "support/catalog.h"

static uint8_t *flags_of(const gltf_document *document, size_t index)
{
    return &document->build->scene->nodes.flags[document->scene_nodes[index]];
}

static swv_status find_named_scene(size_t *out, const gltf_document *document, const char *wanted)
{
    const size_t count = swvi_gltf_count(document, GLTF_SCENES);
    char list[256] = "";
    for (size_t i = 0; i < 2 * count; i++) {
        const gltf_value scene = swvi_gltf_at(document, GLTF_SCENES, i < count ? i : i - count);
        const char *name = NULL;
        char number[sizeof "18446744073709551615"];
        (void)snprintf(number, sizeof number, "%zu", scene.index);
        SWVI_TRY(swvi_gltf_name(&name, scene));
        *out = i < count ? i : i - count;
        if (strcmp(i < count ? name : number, wanted) == 0)
            return SWV_OK;
        if (i < count)
            (void)snprintf(list + strlen(list), sizeof list - strlen(list), "%s \"%.*s\"",
                           i > 0 ? "," : "; it has", SWVI_SHOW_STRING(name));
    }
    return swvi_fail(&document->build->report, SWV_ERR_NOT_FOUND, NULL,
                     "the file has no scene \"%.*s\"%s", SWVI_SHOW_STRING(wanted), list);
}

static swv_status choose_scene(const gltf_document *document)
{
    const swvi_nodes *nodes = &document->build->scene->nodes;
    const char *wanted = document->build->options.scene;
    size_t index = GLTF_NONE;
    if (!wanted)
        SWVI_TRY(swvi_gltf_reference(&index, document, GLTF_SCENES,
                                     swvi_gltf_member(document->root, "scene")));
    else if (strcmp(wanted, "all") != 0)
        SWVI_TRY(find_named_scene(&index, document, wanted));
    if (index == GLTF_NONE)
        return SWV_OK;
    if (wanted && document->kept)
        document->kept->chosen_scene = index;
    const gltf_value roots = swvi_gltf_member(swvi_gltf_at(document, GLTF_SCENES, index), "nodes");
    for (size_t node = 0; node < nodes->count; node++)
        nodes->flags[node] |= SWVI_OUTSIDE;
    for (size_t i = 0; i < swvi_gltf_length(roots, GLTF_ARRAY); i++) {
        SWVI_TRY(swvi_gltf_reference(&index, document, GLTF_NODES, swvi_gltf_item(roots, i)));
        *flags_of(document, index) &= (uint8_t)~SWVI_OUTSIDE;
    }
    for (size_t node = 0; node < nodes->count; node++)
        if (nodes->parents[node] >= 0 && !(nodes->flags[nodes->parents[node]] & SWVI_OUTSIDE))
            nodes->flags[node] &= (uint8_t)~SWVI_OUTSIDE;
    return SWV_OK;
}

/* Those on nodes and meshes are entered in `seen`. The others count only if they are not there. */
static swv_status find_unknown(bool *found, swvi_catalog *seen, gltf_value object, bool is_global)
{
    const gltf_value extensions = swvi_gltf_member(object, "extensions");
    for (size_t i = 0; i < swvi_gltf_length(extensions, GLTF_OBJECT); i++) {
        swvi_text name;
        bool is_new = false;
        (void)swvi_gltf_member_at(&name, extensions, i);
        if (swvi_gltf_traits(name) & GLTF_IS_KNOWN)
            continue;
        if (!swvi_catalog_enter(&is_new, seen, name.data, name.size))
            return SWV_ERR_MEMORY;
        *found |= is_new || !is_global;
    }
    return SWV_OK;
}

/* Each lower level of detail takes the node's place under its parent. */
static void pin_levels(const gltf_document *document, size_t index)
{
    const swvi_nodes *nodes = &document->build->scene->nodes;
    const gltf_value ids = swvi_gltf_member(
        swvi_gltf_extension_of(swvi_gltf_at(document, GLTF_NODES, index), "MSFT_lod"), "ids");
    const int32_t parent = nodes->parents[document->scene_nodes[index]];
    for (size_t i = 0; i < swvi_gltf_length(ids, GLTF_ARRAY); i++) {
        const double id = swvi_gltf_number_or(swvi_gltf_item(ids, i), -1);
        if (id >= 0 && id < (double)nodes->count)
            *flags_of(document, (size_t)id) |=
                parent >= 0 && nodes->parents[document->scene_nodes[(size_t)id]] < 0
                    ? SWVI_PINNED | SWVI_PINNED_LOCAL
                    : SWVI_PINNED;
        if (parent >= 0)
            nodes->flags[parent] |= SWVI_PINNED;
    }
}

static swv_status find_pinned_meshes(bool *pinned, swvi_catalog *seen,
                                     const gltf_document *document)
{
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_MESHES); i++) {
        const gltf_value mesh = swvi_gltf_at(document, GLTF_MESHES, i),
                         primitives = swvi_gltf_member(mesh, "primitives");
        SWVI_TRY(find_unknown(&pinned[i], seen, mesh, false));
        for (size_t p = 0; p < swvi_gltf_length(primitives, GLTF_ARRAY); p++)
            SWVI_TRY(find_unknown(&pinned[i], seen, swvi_gltf_item(primitives, p), false));
    }
    return SWV_OK;
}

/* An extension of the whole file that no node or mesh has may refer to any node. */
static swv_status pin_nodes(const gltf_document *document)
{
    const size_t count = swvi_gltf_count(document, GLTF_NODES),
                 mesh_count = swvi_gltf_count(document, GLTF_MESHES);
    swvi_catalog seen = {.arena = &document->build->scratch, .value_size = 1};
    bool *meshes = SWVI_ARENA_ZEROED(seen.arena, bool, mesh_count), pins_all = false;
    SWVI_TRY(meshes ? find_pinned_meshes(meshes, &seen, document) : SWV_ERR_MEMORY);
    for (size_t i = 0; i < count; i++) {
        const gltf_value node = swvi_gltf_at(document, GLTF_NODES, i);
        const double mesh = swvi_gltf_number_or(swvi_gltf_member(node, "mesh"), -1);
        bool is_pinned = mesh >= 0 && mesh < (double)mesh_count && meshes[(size_t)mesh];
        SWVI_TRY(find_unknown(&is_pinned, &seen, node, false));
        if (is_pinned) {
            *flags_of(document, i) |= SWVI_PINNED;
            pin_levels(document, i);
        }
    }
    SWVI_TRY(find_unknown(&pins_all, &seen, document->root, true));
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_SCENES); i++)
        SWVI_TRY(find_unknown(&pins_all, &seen, swvi_gltf_at(document, GLTF_SCENES, i), true));
    for (size_t i = 0; pins_all && i < count; i++)
        *flags_of(document, i) |= SWVI_PINNED;
    return SWV_OK;
}

swv_status swvi_gltf_read_standing(const gltf_document *document)
{
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_NODES); i++) {
        bool is_visible = true;
        SWVI_TRY(swvi_gltf_boolean(
            &is_visible,
            swvi_gltf_member(
                swvi_gltf_extension_of(swvi_gltf_at(document, GLTF_NODES, i), GLTF_VISIBILITY),
                "visible")));
        *flags_of(document, i) |= is_visible ? 0 : SWVI_HIDDEN;
    }
    SWVI_TRY(swvi_gltf_vec3(
        &document->build->scene->offset,
        swvi_gltf_member(swvi_gltf_extension_of(document->root, GLTF_RTC), "center")));
    SWVI_TRY(choose_scene(document));
    return document->kept ? pin_nodes(document) : SWV_OK;
}
