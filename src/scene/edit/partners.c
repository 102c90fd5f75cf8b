#include "scene/edit/partners.h"

#include "scene/drawable/drawable.h"
#include "support/catalog.h"

/* Without "Rig:" or "Rig|". Some exporters drop or replace the colon of Mixamo's. */
static const char *bare_name(const char *name)
{
    static const char mixamo[] = "mixamorig";
    const char *bare = name;
    for (const char *at = name; *at != '\0'; at++)
        if ((*at == ':' || *at == '|') && at[1] != '\0')
            bare = at + 1;
    if (strncmp(bare, mixamo, strlen(mixamo)) == 0)
        bare += strlen(mixamo) + strspn(bare + strlen(mixamo), "0123456789_");
    return bare;
}

typedef struct namesake {
    int32_t node;
    bool is_bone, is_shared;
} namesake;

static namesake *namesake_of(bool *is_new, swvi_catalog *names, const char *name, bool is_bare)
{
    name = is_bare ? bare_name(name) : name;
    return swvi_catalog_enter(is_new, names, name, strlen(name));
}

/* A bone comes before any other node of its name. */
static swv_status pair_nodes(int32_t *partners, bool *is_taken, swvi_arena *arena,
                             const swvi_nodes *own, const swvi_nodes *other, bool is_bare)
{
    swvi_catalog names = {.arena = arena, .value_size = sizeof(namesake)};
    bool is_new = false;
    for (size_t node = 0; node < own->count; node++) {
        namesake *known = namesake_of(&is_new, &names, own->names[node], is_bare);
        const bool is_bone = own->kinds[node] == SWV_NODE_BONE;
        if (!known)
            return SWV_ERR_MEMORY;
        if (is_new || is_bone > known->is_bone)
            *known = (namesake){(int32_t)node, is_bone, false};
        else
            known->is_shared |= is_bone == known->is_bone;
    }
    for (size_t i = 0; i < 2 * other->count; i++) {
        const size_t node = i < other->count ? i : i - other->count;
        if (partners[node] != SWVI_NO_PARTNER ||
            (other->kinds[node] == SWV_NODE_BONE) != (i < other->count))
            continue;
        namesake *known = namesake_of(&is_new, &names, other->names[node], is_bare);
        if (!known)
            return SWV_ERR_MEMORY;
        if (is_new)
            known->node = SWVI_NO_PARTNER;
        if (known->node == SWVI_NO_PARTNER || is_taken[known->node])
            continue;
        partners[node] = known->is_shared ? SWVI_SEVERAL_PARTNERS : known->node;
        is_taken[known->node] = !known->is_shared;
    }
    return SWV_OK;
}

static int32_t *no_partners(swvi_arena *arena, size_t count)
{
    int32_t *partners = SWVI_ARENA_NEW(arena, int32_t, count);
    for (size_t i = 0; partners && i < count; i++)
        partners[i] = SWVI_NO_PARTNER;
    return partners;
}

swv_status swvi_find_node_partners(int32_t **out, swvi_arena *arena, const swv_scene *character,
                                   const swv_scene *other)
{
    bool *is_taken = SWVI_ARENA_ZEROED(arena, bool, character->nodes.count);
    *out = no_partners(arena, other->nodes.count);
    if (!is_taken || !*out)
        return SWV_ERR_MEMORY;
    SWVI_TRY(pair_nodes(*out, is_taken, arena, &character->nodes, &other->nodes, false));
    return pair_nodes(*out, is_taken, arena, &character->nodes, &other->nodes, true);
}

/* One shape of the other scene's, on a node of this name, or for "" on any. */
static swvi_weight_source *source_named(swvi_catalog *sources, const char *node, const char *shape)
{
    const uint64_t key[] = {swvi_hash(swvi_text_of(bare_name(node)), 0),
                            swvi_hash(swvi_text_of(bare_name(shape)), 0)};
    bool is_new = false;
    return swvi_catalog_enter(&is_new, sources, key, sizeof key);
}

/* A morph with no name of its own has "#" and its number, which means something only on its node.
 */
static swv_status list_sources(swvi_catalog *sources, const char *node, const swv_mesh_morph *morph,
                               uint32_t channel)
{
    for (size_t s = morph->shape_count; s-- > 0;) {
        const char *name = swvi_target_name(morph, s);
        swvi_weight_source *here = source_named(sources, node, name),
                           *anywhere = source_named(sources, "", name);
        if (!here || !anywhere)
            return SWV_ERR_MEMORY;
        const swvi_weight_source own = {morph, channel, (uint32_t)s, 1};
        if (!here->morph ||
            (s + 1 == morph->shape_count && here->shape + 1 < here->morph->shape_count))
            *here = own;
        if (!anywhere->morph && *name != '#')
            *anywhere = own;
    }
    return SWV_OK;
}

/* Where one scene has a morph's in-betweens as morphs of their own, their weights are converted. */
static swv_status find_sources(swvi_weight_partners *out, swvi_catalog *sources, const char *node,
                               const swv_mesh_morph *morph)
{
    swvi_weight_source *found =
        SWVI_ARENA_NEW(sources->arena, swvi_weight_source, morph->shape_count);
    *out = (swvi_weight_partners){found, 0};
    for (size_t s = morph->shape_count; found && s-- > 0;) {
        const char *name = swvi_target_name(morph, s);
        const swvi_weight_source *here = source_named(sources, node, name),
                                 *anywhere = source_named(sources, "", name);
        if (!here || !anywhere)
            return SWV_ERR_MEMORY;
        swvi_weight_source source = here->morph ? *here : *anywhere;
        if (!source.morph)
            continue;
        if (source.morph->shape_count == morph->shape_count && s + 1 == morph->shape_count) {
            found[out->count++] = (swvi_weight_source){NULL, source.channel, 0, 1};
            break;
        }
        source.factor = morph->shapes[s]->full_weight;
        found[out->count++] = source;
    }
    return found ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status visit_morphs(swvi_weight_partners *partners, swvi_catalog *sources,
                               const swv_scene *scene)
{
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        const char *name = scene->nodes.names[node];
        for (size_t m = 0; instance && m < instance->mesh->morph_count; m++) {
            const swv_mesh_morph *morph = instance->mesh->morphs[m];
            const uint32_t channel = instance->morph_channels[m];
            SWVI_TRY(partners ? find_sources(&partners[channel], sources, name, morph)
                              : list_sources(sources, name, morph, channel));
        }
    }
    return SWV_OK;
}

swv_status swvi_find_channel_partners(swvi_weight_partners **out, swvi_arena *arena,
                                      const swv_scene *character, const swv_scene *other)
{
    swvi_catalog sources = {.arena = arena, .value_size = sizeof(swvi_weight_source)};
    *out = SWVI_ARENA_ZEROED(arena, swvi_weight_partners, character->blend_channels.count);
    SWVI_TRY(*out ? visit_morphs(NULL, &sources, other) : SWV_ERR_MEMORY);
    return visit_morphs(*out, &sources, character);
}
