#include "scene/edit/partners.h"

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
        const size_t node = i % other->count;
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

/* The channel, counted from 1, of a morph on a node of this name, or for "" on any. */
static uint32_t *channel_named(swvi_catalog *channels, const char *node, const char *morph)
{
    const uint64_t key[] = {swvi_hash(swvi_text_of(bare_name(node)), 0),
                            swvi_hash(swvi_text_of(bare_name(morph)), 0)};
    bool is_new = false;
    return swvi_catalog_enter(&is_new, channels, key, sizeof key);
}

/* A morph with no name of its own has "#" and its number, which means something only on its node.
 */
static swv_status visit_morphs(int32_t *partners, swvi_catalog *channels, const swv_scene *scene)
{
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        for (size_t m = 0; instance && m < instance->mesh->morph_count; m++) {
            const char *name = instance->mesh->morphs[m]->name;
            const uint32_t channel = instance->morph_channels[m];
            uint32_t *here = channel_named(channels, scene->nodes.names[node], name);
            uint32_t *anywhere = channel_named(channels, "", name);
            if (!here || !anywhere)
                return SWV_ERR_MEMORY;
            if (partners)
                partners[channel] = (int32_t)(*here != 0 ? *here : *anywhere) - 1;
            else
                *here = channel + 1;
            if (!partners && *anywhere == 0 && *name != '#')
                *anywhere = channel + 1;
        }
    }
    return SWV_OK;
}

swv_status swvi_find_channel_partners(int32_t **out, swvi_arena *arena, const swv_scene *character,
                                      const swv_scene *other)
{
    swvi_catalog channels = {.arena = arena, .value_size = sizeof(uint32_t)};
    *out = no_partners(arena, character->blend_channels.count);
    SWVI_TRY(*out ? visit_morphs(NULL, &channels, other) : SWV_ERR_MEMORY);
    return visit_morphs(*out, &channels, character);
}
