/* Which node, and which animation, of one scene is which of the other. */

#include <swivel/vec3.h>

#include "scene/compare/state.h"
#include "support/sort.h"
#include "support/text/parse.h"
#include "support/text/utf8.h"

enum { MOST_NAMESAKES_TRIED = 256, MOST_WRAPPERS = 4 };

typedef struct entry {
    int32_t index;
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

/* JSON cannot hold a stray byte, so a converter has replaced it: with U+FFFD, or with %NN. */
static uint32_t next_repaired(const char **text)
{
    const char *at = *text;
    if (at[0] == '%' && swvi_hex_digit(at[1]) >= 8 && swvi_hex_digit(at[2]) >= 0) {
        *text += 3;
        return SWVI_REPLACEMENT_CHARACTER;
    }
    const uint32_t code = **text != '\0' ? swvi_utf8_next(text) : 0;
    return code >= SWVI_UTF8_STRAY ? SWVI_REPLACEMENT_CHARACTER : code;
}

static int order_by_name(const entry *a, const entry *b)
{
    for (const char *left = a->name, *right = b->name;;) {
        const uint32_t x = next_repaired(&left), y = next_repaired(&right);
        if (x != y || x == 0)
            return (x > y) - (x < y);
    }
}

static int order_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const int order = order_by_name(a, b);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static directory make_directory(entry *entries, size_t count)
{
    swvi_sort(entries, count, sizeof *entries, order_entries);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (i > 0 && order_by_name(&entries[first], &entries[i]) != 0)
            first = i;
        entries[i].length = entries[i].taken = 0;
        entries[first].length++;
    }
    return (directory){entries, count};
}

/* The entries of this name that have no partner yet, the first few at most; *run is the first of
 * all that have the name. */
static directory find_free(entry **run, directory all, const char *name)
{
    const entry key = {.name = given_name(name)};
    size_t low = 0;
    for (size_t high = all.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (order_by_name(&all.entries[middle], &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *run = &all.entries[low];
    if (low == all.count || order_by_name(*run, &key) != 0)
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
    free_entries.entries[0].index = index;
    run->taken++;
    return index;
}

/* candidates.count if none is where the node is. */
static size_t first_in_place(const comparer *c, size_t node, directory candidates)
{
    const swv_vec3_d position = compare_position(&c->sides[0], node);
    const double tolerance =
        swvi_compare_tolerance(c, swvi_compare_node_size(c, node), swv_vec3_length_d(position));
    for (size_t i = 0; i < candidates.count; i++) {
        const swv_vec3_d other =
            compare_position(&c->sides[1], (size_t)candidates.entries[i].index);
        if (swv_vec3_length_d(swv_vec3_sub_d(position, other)) <= tolerance)
            return i;
    }
    return candidates.count;
}

static void join(int32_t *first, int32_t *second, size_t index, int32_t partner)
{
    first[index] = partner;
    second[partner] = (int32_t)index;
}

static int32_t *no_partners(swvi_arena *arena, size_t count)
{
    int32_t *partners = SWVI_ARENA_NEW(arena, int32_t, count);
    for (size_t i = 0; partners && i < count; i++)
        partners[i] = -1;
    return partners;
}

/* The children of two partners, or the top-level nodes, while they look for partners. */
typedef struct family {
    comparer *c;
    int32_t *first_children[2], *next_siblings[2]; /* by node; the top level comes after the last */
    entry *entries[2], *spare;
    size_t counts[2];
} family;

static void add_children(entry *entries, size_t *count, const family *f, int side, size_t parent)
{
    const swvi_nodes *nodes = &f->c->sides[side].scene->nodes;
    for (int32_t i = f->first_children[side][parent]; i >= 0; i = f->next_siblings[side][i])
        entries[(*count)++] = (entry){.index = i, .name = given_name(nodes->names[i])};
}

/* The outermost of the wrappers through which a node was found, or -1. */
static int32_t wrapper_of(const compare_side *side, int32_t node)
{
    const int32_t *parents = side->scene->nodes.parents;
    int32_t wrapper = -1;
    for (node = parents[node]; node >= 0 && side->partners[node] < 0; node = parents[node])
        wrapper =
            side->is_incidental[node] && swvi_is_shear_helper(&side->scene->nodes, (size_t)node)
                ? wrapper
                : node;
    return wrapper;
}

static bool is_added_by_converter(const char *name)
{
    return strcmp(name, "RootNode") == 0 || strcmp(name, "SkinRoot") == 0;
}

/* Where each side has a wrapper of its own, it is more likely a group that was renamed. */
static bool look_through_wrappers(comparer *c, const int32_t pair[2])
{
    bool is_group = true;
    for (int side = 0; side < 2; side++) {
        const int32_t wrapper = wrapper_of(&c->sides[side], pair[side]);
        is_group &=
            wrapper >= 0 && !is_added_by_converter(c->sides[side].scene->nodes.names[wrapper]);
    }
    for (int side = 0; side < 2 && !is_group; side++) {
        compare_side *own = &c->sides[side];
        const int32_t *parents = own->scene->nodes.parents;
        for (int32_t i = parents[pair[side]]; i >= 0 && own->partners[i] < 0; i = parents[i])
            own->is_incidental[i] = true;
    }
    return !is_group;
}

static void pair_node(comparer *c, directory others, const entry *own, bool only_in_place)
{
    const size_t node = (size_t)own->index;
    if (c->sides[0].partners[node] >= 0)
        return;
    entry *run = NULL;
    const directory found = find_free(&run, others, own->name);
    const size_t choice = only_in_place ? first_in_place(c, node, found) : 0;
    if (choice == found.count ||
        !look_through_wrappers(c, (const int32_t[]){own->index, found.entries[choice].index}))
        return;
    join(c->sides[0].partners, c->sides[1].partners, node, take(run, found, choice));
    c->result->node_count++;
}

/* Drops those that have a partner and, if it `opens`, puts its children in the place of each that
 * may be a wrapper. False if it has opened none. */
static bool unwrap(family *f, int side, bool opens)
{
    const compare_side *own = &f->c->sides[side];
    size_t count = 0;
    bool found = false;
    for (size_t i = 0; i < f->counts[side]; i++) {
        const size_t node = (size_t)f->entries[side][i].index;
        if (own->partners[node] >= 0)
            continue;
        const bool may_wrap = opens && own->scene->nodes.kinds[node] == SWV_NODE_EMPTY &&
                              f->first_children[side][node] >= 0;
        if (may_wrap)
            add_children(f->spare, &count, f, side, node);
        else
            f->spare[count++] = f->entries[side][i];
        found |= may_wrap;
    }
    memcpy(f->entries[side], f->spare, count * sizeof *f->spare);
    f->counts[side] = count;
    return found;
}

static bool has_unpaired(const family *f, int side)
{
    for (size_t i = 0; i < f->counts[side]; i++)
        if (f->c->sides[side].partners[f->entries[side][i].index] < 0)
            return true;
    return false;
}

/* Those that stand in the same place choose before the rest. */
static void pair_members(family *f)
{
    const directory others = make_directory(f->entries[1], f->counts[1]);
    for (size_t i = 0; i < f->counts[0]; i++)
        pair_node(f->c, others, &f->entries[0][i], true);
    for (size_t i = 0; i < f->counts[0]; i++)
        pair_node(f->c, others, &f->entries[0][i], false);
}

/* What one side has too many of may be in the other's way, and may itself be the partner of
 * something further down. So each side is unwrapped alone first, and then both. */
static void pair_family(family *f, const size_t parents[2])
{
    static const bool unwraps[][2] = {{false, true}, {true, false}, {true, true}};
    for (size_t way = 0; way < sizeof unwraps / sizeof *unwraps; way++) {
        for (int side = 0; side < 2; side++) {
            f->counts[side] = 0;
            add_children(f->entries[side], &f->counts[side], f, side, parents[side]);
        }
        if (way == 0)
            pair_members(f);
        for (int depth = 0; depth < MOST_WRAPPERS; depth++) {
            if (depth == 0 && (!has_unpaired(f, 0) || !has_unpaired(f, 1)))
                return;
            bool found = false;
            for (int side = 0; side < 2; side++)
                found |= unwrap(f, side, unwraps[way][side]);
            if (!found)
                break;
            pair_members(f);
        }
    }
}

/* The children of a helper for shear count as its parent's. */
static swv_status link_children(family *f, int side)
{
    const swvi_nodes *nodes = &f->c->sides[side].scene->nodes;
    int32_t *first = f->first_children[side] = no_partners(f->c->scratch, nodes->count + 1);
    int32_t *next = f->next_siblings[side] = SWVI_ARENA_NEW(f->c->scratch, int32_t, nodes->count);
    f->entries[side] = SWVI_ARENA_NEW(f->c->scratch, entry, nodes->count);
    if (!first || !next || !f->entries[side])
        return SWV_ERR_MEMORY;
    bool *is_helper = f->c->sides[side].is_incidental;
    for (size_t node = 0; node < nodes->count; node++)
        if (nodes->parents[node] >= 0 && swvi_is_shear_helper(nodes, (size_t)nodes->parents[node]))
            is_helper[nodes->parents[node]] = true;
    for (size_t node = nodes->count; node-- > 0;) {
        if (is_helper[node])
            continue;
        int32_t above = nodes->parents[node];
        while (above >= 0 && is_helper[above])
            above = nodes->parents[above];
        const size_t parent = above < 0 ? nodes->count : (size_t)above;
        next[node] = first[parent];
        first[parent] = (int32_t)node;
    }
    return SWV_OK;
}

static bool is_spare_leaf(const family *f, int side, size_t node)
{
    const compare_side *own = &f->c->sides[side];
    const int32_t parent = own->scene->nodes.parents[node];
    return own->partners[node] < 0 && f->first_children[side][node] < 0 && parent >= 0 &&
           own->partners[parent] >= 0;
}

/* A shape that had to turn is on an empty child, and one that shears on a grandchild. */
static void look_through_holders(compare_side *own, int32_t leaf)
{
    const swvi_nodes *nodes = &own->scene->nodes;
    int32_t above = nodes->parents[leaf];
    if (above >= 0 && own->partners[above] < 0 && strcmp(nodes->names[above], "Shear") == 0)
        above = nodes->parents[above];
    if (above < 0 || own->partners[above] < 0 || own->partners[leaf] >= 0 ||
        nodes->kinds[leaf] != SWV_NODE_EMPTY)
        return;
    for (; leaf != above; leaf = nodes->parents[leaf])
        own->is_incidental[leaf] = true;
}

/* A child may carry the mesh that its parent's partner has itself, or a collider. */
static void find_helper_children(const family *f, int side)
{
    compare_side *own = &f->c->sides[side];
    const compare_side *other = &f->c->sides[1 - side];
    const swvi_nodes *nodes = &own->scene->nodes;
    for (size_t node = 0; node < nodes->count; node++) {
        own->is_incidental[node] |=
            own->partners[node] < 0 && nodes->roles[node] == SWVI_ROLE_VIEWPORT;
        const size_t parent = (size_t)nodes->parents[node];
        if (is_spare_leaf(f, side, node) && swv_scene_node_mesh(own->scene, node) &&
            !compare_instance(own, parent) &&
            swv_scene_node_mesh(other->scene, (size_t)own->partners[parent])) {
            own->holders[parent] = (uint32_t)node;
            own->is_incidental[node] = true;
        }
    }
    for (size_t i = 0; i < own->scene->physics.count; i++) {
        const size_t node = own->scene->physics.colliders[i].shown.node;
        if (f->first_children[side][node] < 0)
            look_through_holders(own, (int32_t)node);
    }
}

static swv_status pair_nodes(comparer *c, entry *spare)
{
    family f = {.c = c, .spare = spare};
    SWVI_TRY(link_children(&f, 0));
    SWVI_TRY(link_children(&f, 1));
    const size_t count = c->sides[0].scene->nodes.count;
    pair_family(&f, (const size_t[]){count, c->sides[1].scene->nodes.count});
    for (size_t node = 0; node < count; node++)
        if (c->sides[0].partners[node] >= 0)
            pair_family(&f, (const size_t[]){node, compare_node_on(c, 1, node)});
    find_helper_children(&f, 0);
    find_helper_children(&f, 1);
    return SWV_OK;
}

/* An animation that drives nothing is not written to glTF, and must not upset the order. */
static bool awaits_partner(const compare_side *side, size_t index)
{
    const swv_animation *animation = &side->scene->animations.items[index];
    return side->animation_partners[index] < 0 && !swv_animation_is_empty(animation);
}

static void pair_animations(comparer *c, entry *entries)
{
    const swvi_animations *a = &c->sides[0].scene->animations, *b = &c->sides[1].scene->animations;
    int32_t *first = c->sides[0].animation_partners, *second = c->sides[1].animation_partners;
    size_t count = 0;
    for (size_t i = 0; i < b->count; i++)
        if (awaits_partner(&c->sides[1], i))
            entries[count++] = (entry){.index = (int32_t)i, .name = given_name(b->items[i].name)};
    const directory others = make_directory(entries, count);
    for (size_t i = 0; i < a->count; i++) {
        entry *run = NULL;
        const directory found = find_free(&run, others, a->items[i].name);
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

swv_status swvi_compare_pair(comparer *c)
{
    for (compare_side *side = c->sides; side < c->sides + 2; side++) {
        side->partners = no_partners(c->scratch, side->scene->nodes.count);
        side->animation_partners = no_partners(c->scratch, side->scene->animations.count);
        side->is_incidental = SWVI_ARENA_ZEROED(c->scratch, bool, side->scene->nodes.count);
        side->holders = SWVI_ARENA_NEW(c->scratch, uint32_t, side->scene->nodes.count);
        if (!side->partners || !side->animation_partners || !side->is_incidental || !side->holders)
            return SWV_ERR_MEMORY;
        for (uint32_t node = 0; node < side->scene->nodes.count; node++)
            side->holders[node] = node;
    }
    const swv_scene *b = c->sides[1].scene;
    const size_t count = c->sides[0].scene->nodes.count + b->nodes.count + b->animations.count;
    entry *entries = SWVI_ARENA_NEW(c->scratch, entry, count);
    if (!entries)
        return SWV_ERR_MEMORY;
    pair_animations(c, entries);
    return pair_nodes(c, entries);
}
