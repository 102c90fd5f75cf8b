/* Which node, and which animation, of one scene is which of the other. */

#include <swivel/vec3.h>

#include "scene/compare_state.h"
#include "scene/sort.h"
#include "text/utf8.h"

enum { MOST_NAMESAKES_TRIED = 256, REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct entry {
    int32_t parent, index;
    const char *name;
    /* In the first of a run of namesakes: how many they are, and how many have a partner. */
    uint32_t length, taken;
} entry;

typedef struct directory {
    entry *entries;
    size_t count;
} directory;

/* "#3" stands for no name, and its number changes when a file is rewritten. */
static const char *given_name(const char *name)
{
    const bool is_index =
        name[0] == '#' && name[1] != '\0' && name[1 + strspn(name + 1, "0123456789")] == '\0';
    return is_index ? "" : name;
}

/* JSON cannot hold a stray byte, so a converter has replaced it. */
static uint32_t next_repaired(const char **text)
{
    const uint32_t code = **text != '\0' ? swvi_utf8_next(text) : 0;
    return code >= SWVI_UTF8_STRAY ? REPLACEMENT_CHARACTER : code;
}

static int order_by_path(const entry *a, const entry *b)
{
    if (a->parent != b->parent)
        return a->parent < b->parent ? -1 : 1;
    for (const char *left = a->name, *right = b->name;;) {
        const uint32_t x = next_repaired(&left), y = next_repaired(&right);
        if (x != y || x == 0)
            return (x > y) - (x < y);
    }
}

static int order_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const int order = order_by_path(a, b);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static directory make_directory(entry *entries, size_t count)
{
    swvi_sort(entries, count, sizeof *entries, order_entries);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (i > 0 && order_by_path(&entries[first], &entries[i]) != 0)
            first = i;
        entries[first].length++;
    }
    return (directory){entries, count};
}

/* The entries of this path that have no partner yet, the first few at most; *run is the first of
 * all that have the path. */
static directory find_free(entry **run, directory all, int32_t parent, const char *name)
{
    const entry key = {.parent = parent, .name = given_name(name)};
    size_t low = 0;
    for (size_t high = all.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (order_by_path(&all.entries[middle], &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *run = &all.entries[low];
    if (low == all.count || order_by_path(*run, &key) != 0)
        return (directory){0};
    const size_t count = (*run)->length - (*run)->taken;
    return (directory){*run + (*run)->taken,
                       count < MOST_NAMESAKES_TRIED ? count : MOST_NAMESAKES_TRIED};
}

/* Takes one of the free entries, and keeps the others in order. */
static int32_t take(entry *run, directory free_entries, size_t choice)
{
    const int32_t index = free_entries.entries[choice].index;
    for (size_t i = choice; i > 0; i--)
        free_entries.entries[i].index = free_entries.entries[i - 1].index;
    run->taken++;
    return index;
}

/* candidates.count if none is where the node is. */
static size_t first_in_place(const comparer *c, size_t node, directory candidates)
{
    const swv_vec3_d position = compare_position(&c->sides[0], node);
    for (size_t i = 0; i < candidates.count; i++) {
        const swv_vec3_d other =
            compare_position(&c->sides[1], (size_t)candidates.entries[i].index);
        if (swv_vec3_length_d(swv_vec3_sub_d(position, other)) <= c->result->tolerance)
            return i;
    }
    return candidates.count;
}

static void join(int32_t *first, int32_t *second, size_t index, int32_t partner)
{
    first[index] = partner;
    second[partner] = (int32_t)index;
}

static void pair_node(comparer *c, directory others, const entry *own, bool only_in_place)
{
    int32_t *partners = c->sides[0].partners;
    const size_t node = (size_t)own->index;
    if (partners[node] >= 0 || (own->parent >= 0 && partners[own->parent] < 0))
        return;
    entry *run = NULL;
    const directory found =
        find_free(&run, others, own->parent < 0 ? -1 : partners[own->parent], own->name);
    const size_t choice = only_in_place ? first_in_place(c, node, found) : 0;
    if (choice == found.count)
        return;
    join(partners, c->sides[1].partners, node, take(run, found, choice));
    c->result->node_count++;
}

static directory sorted_nodes(entry *entries, const swvi_nodes *nodes)
{
    for (size_t i = 0; i < nodes->count; i++)
        entries[i] = (entry){nodes->parents[i], (int32_t)i, given_name(nodes->names[i]), 0, 0};
    return make_directory(entries, nodes->count);
}

/* Family by family, parents first. Those that stand in the same place choose before the rest. */
static void pair_nodes(comparer *c, entry *entries)
{
    const directory own = sorted_nodes(entries, &c->sides[0].scene->nodes);
    const directory others = sorted_nodes(entries + own.count, &c->sides[1].scene->nodes);
    for (size_t first = 0, end = 0; first < own.count; first = end) {
        for (; end < own.count && entries[end].parent == entries[first].parent; end++)
            pair_node(c, others, &entries[end], true);
        for (size_t i = first; i < end; i++)
            pair_node(c, others, &entries[i], false);
    }
}

/* An animation that drives nothing is not written to glTF, and must not upset the order. */
static bool awaits_partner(const compare_side *side, size_t index)
{
    const swv_animation *animation = &side->scene->animations.items[index];
    return side->animation_partners[index] < 0 && swvi_compare_drives_anything(animation);
}

static void pair_animations(comparer *c, entry *entries)
{
    const swvi_animations *a = &c->sides[0].scene->animations, *b = &c->sides[1].scene->animations;
    int32_t *first = c->sides[0].animation_partners, *second = c->sides[1].animation_partners;
    size_t count = 0;
    for (size_t i = 0; i < b->count; i++)
        if (awaits_partner(&c->sides[1], i))
            entries[count++] = (entry){0, (int32_t)i, given_name(b->items[i].name), 0, 0};
    const directory others = make_directory(entries, count);
    for (size_t i = 0; i < a->count; i++) {
        entry *run = NULL;
        const directory found = find_free(&run, others, 0, a->items[i].name);
        if (found.count > 0 && awaits_partner(&c->sides[0], i))
            join(first, second, i, take(run, found, 0));
    }
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        if (!awaits_partner(&c->sides[0], i))
            i++;
        else if (!awaits_partner(&c->sides[1], j))
            j++;
        else
            join(first, second, i, (int32_t)j);
    }
}

static int32_t *no_partners(swvi_arena *arena, size_t count)
{
    int32_t *partners = SWVI_ARENA_NEW(arena, int32_t, count);
    for (size_t i = 0; partners && i < count; i++)
        partners[i] = -1;
    return partners;
}

swv_status swvi_compare_pair(comparer *c)
{
    for (compare_side *side = c->sides; side < c->sides + 2; side++) {
        side->partners = no_partners(c->scratch, side->scene->nodes.count);
        side->animation_partners = no_partners(c->scratch, side->scene->animations.count);
        if (!side->partners || !side->animation_partners)
            return SWV_ERR_MEMORY;
    }
    const swv_scene *b = c->sides[1].scene;
    const size_t count = c->sides[0].scene->nodes.count + b->nodes.count + b->animations.count;
    entry *entries = SWVI_ARENA_NEW(c->scratch, entry, count);
    if (!entries)
        return SWV_ERR_MEMORY;
    pair_nodes(c, entries);
    pair_animations(c, entries);
    return SWV_OK;
}
