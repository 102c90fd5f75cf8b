/* KHR and OMI filters, which name systems, as groups and masks.
 *
 * A filter's audience is the set of filters that accept it. Each group stands for one audience, and
 * those that are in it have its bit in their masks. A filter is in every group whose audience lies
 * within its own, and gets a new group only if those do not make up all of it. */
#include "io/gltf/read/physics.h"
#include "scene/physics/named.h"
#include "support/sort.h"

enum { MOST_FILTERS = 1024, WORDS = MOST_FILTERS / 64, GROUPS = 32 };
enum { OWN, ONLY, NEVER, LISTS };

/* The last filter, counted from 1, that had a system in each of its lists. */
typedef struct system_marks {
    size_t in[LISTS];
} system_marks;

typedef struct filter {
    system_marks **systems[LISTS];
    size_t counts[LISTS];
    bool is_exclusive; /* it has a list of the only ones that it meets */
    uint64_t audience[WORDS];
    size_t audience_size, number;
    swv_collision_filter bits;
} filter;

typedef struct filter_set {
    const gltf_document *document;
    gltf_collection stored;
    swvi_catalog systems, by_text;
    filter **by_index, *all[MOST_FILTERS];
    size_t count; /* it may pass MOST_FILTERS */
} filter_set;

static swv_status read_filter(filter *out, filter_set *set, gltf_value stored)
{
    static const char *const keys[] = {"collisionSystems", "collideWithSystems",
                                       "notCollideWithSystems"};
    SWVI_TRY(swvi_gltf_object(stored));
    for (int list = 0; list < LISTS; list++) {
        const gltf_value names = swvi_gltf_member(stored, keys[list]);
        SWVI_TRY(swvi_gltf_array(&out->counts[list], names));
        out->systems[list] = SWVI_ARENA_NEW(set->systems.arena, system_marks *, out->counts[list]);
        if (!out->systems[list])
            return SWV_ERR_MEMORY;
        for (size_t i = 0; i < out->counts[list]; i++) {
            swvi_text name = {"", 0};
            bool is_new = false;
            SWVI_TRY(swvi_gltf_string(&name, swvi_gltf_item(names, i)));
            out->systems[list][i] =
                swvi_catalog_enter(&is_new, &set->systems, name.data, name.size);
            if (!out->systems[list][i])
                return SWV_ERR_MEMORY;
        }
    }
    out->is_exclusive = swvi_gltf_member(stored, keys[ONLY]).json != NULL;
    return SWV_OK;
}

/* Exporters write a copy for each collider, so those with the same text are one. */
static swv_status find_filter(filter **out, filter_set *set, gltf_value reference)
{
    size_t index = set->stored.count;
    if (reference.json && swvi_gltf_number_or(reference, 0) != -1)
        SWVI_TRY(swvi_gltf_find(&index, &set->stored, reference));
    if (!set->by_index[index]) {
        const gltf_value stored =
            index < set->stored.count ? swvi_gltf_collected(&set->stored, index) : (gltf_value){0};
        const swvi_text text =
            stored.json ? swvi_gltf_source_text(stored.tree, stored.json) : swvi_text_of("{}");
        bool is_new = false;
        filter *found = set->by_index[index] =
            swvi_catalog_enter(&is_new, &set->by_text, text.data, text.size);
        if (!found)
            return SWV_ERR_MEMORY;
        if (is_new && (found->number = set->count++) < MOST_FILTERS)
            set->all[found->number] = found;
        if (is_new)
            SWVI_TRY(read_filter(found, set, stored));
    }
    *out = set->by_index[index];
    return SWV_OK;
}

/* The judge's lists must have been marked. All of the other's systems must be among its only ones,
 * and not all among those that it never meets. */
static bool accepts(const filter *judge, const filter *other)
{
    size_t only = 0, never = 0;
    const size_t count = other->counts[OWN];
    for (size_t i = 0; i < count; i++) {
        only += other->systems[OWN][i]->in[ONLY] == judge->number + 1;
        never += other->systems[OWN][i]->in[NEVER] == judge->number + 1;
    }
    return count == 0 ? !judge->is_exclusive
                      : never < count && (only == count || !judge->is_exclusive);
}

static void find_audiences(const filter_set *set)
{
    for (size_t j = 0; j < set->count; j++) {
        const filter *judge = set->all[j];
        for (int list = ONLY; list < LISTS; list++)
            for (size_t i = 0; i < judge->counts[list]; i++)
                judge->systems[list][i]->in[list] = j + 1;
        for (size_t i = 0; i < set->count; i++) {
            const bool is_accepted = accepts(judge, set->all[i]);
            set->all[i]->audience[j / 64] |= (uint64_t)is_accepted << j % 64;
            set->all[i]->audience_size += is_accepted;
        }
    }
}

static int by_audience_size(const void *left, const void *right)
{
    const filter *a = *(filter *const *)left, *b = *(filter *const *)right;
    if (a->audience_size != b->audience_size)
        return a->audience_size < b->audience_size ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* Returns whether those groups make up its whole audience. */
static bool join_groups(filter *member, const filter *const *groups, size_t count)
{
    uint64_t covered[WORDS] = {0};
    for (size_t g = 0; g < count; g++) {
        bool is_within = true;
        for (size_t w = 0; w < WORDS; w++)
            is_within &= !(groups[g]->audience[w] & ~member->audience[w]);
        for (size_t w = 0; is_within && w < WORDS; w++)
            covered[w] |= groups[g]->audience[w];
        member->bits.groups |= (uint32_t)is_within << g;
    }
    return memcmp(covered, member->audience, sizeof covered) == 0;
}

static bool assign_bits(filter_set *set)
{
    const filter *groups[GROUPS];
    size_t count = 0;
    find_audiences(set);
    swvi_sort((void *)set->all, set->count, sizeof *set->all, by_audience_size);
    for (size_t i = 0; i < set->count; i++) {
        if (join_groups(set->all[i], groups, count))
            continue;
        if (count == GROUPS)
            return false;
        set->all[i]->bits.groups |= 1U << count;
        groups[count++] = set->all[i];
    }
    for (size_t i = 0; i < set->count; i++) {
        filter *judge = set->all[i];
        for (size_t g = 0; g < count; g++)
            judge->bits.masks |=
                (uint32_t)(groups[g]->audience[judge->number / 64] >> judge->number % 64 & 1) << g;
    }
    return true;
}

swv_status swvi_gltf_set_filters(const gltf_document *document, swv_collider_source source,
                                 const gltf_value *references)
{
    swvi_physics *physics = &document->build->scene->physics;
    swvi_arena *scratch = &document->build->scratch;
    if (!references)
        return SWV_OK;
    const gltf_value stored = swvi_gltf_member(
        swvi_gltf_extension_of(document->root, swvi_gltf_dialect(source)->body_extension),
        "collisionFilters");
    filter_set set = {document, .systems = {.arena = scratch, .value_size = sizeof(system_marks)},
                      .by_text = {.arena = scratch, .value_size = sizeof(filter)}};
    SWVI_TRY(swvi_gltf_collect(&set.stored, stored));
    set.by_index = SWVI_ARENA_ZEROED(scratch, filter *, set.stored.count + 1);
    filter **found = SWVI_ARENA_ZEROED(scratch, filter *, physics->collider_count);
    if (!set.by_index || !found)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < physics->collider_count; i++)
        if (physics->colliders[i].shown.source == source)
            SWVI_TRY(find_filter(&found[i], &set, references[i]));
    filter *plain = NULL;
    if (set.count > 0 && swvi_may_name_colliders(&document->build->scene->nodes))
        SWVI_TRY(find_filter(&plain, &set, (gltf_value){0}));
    const bool fits = set.count <= MOST_FILTERS && assign_bits(&set);
    for (size_t i = 0; i < physics->collider_count; i++)
        if (found[i])
            physics->colliders[i].shown.body.filter =
                fits ? found[i]->bits : (swv_collision_filter){0};
    physics->has_plain_filter |= plain != NULL;
    physics->plain_filter = plain ? plain->bits : physics->plain_filter;
    physics->has_too_many_groups |= !fits;
    return fits ? SWV_OK : swvi_gltf_warn(stored, "32 bits cannot hold these as groups and masks");
}
