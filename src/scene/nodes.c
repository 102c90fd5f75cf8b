#include "scene/nodes.h"

typedef struct blank_node {
    const char *names;
    int32_t parents;
    swv_node_kind kinds;
    swvi_node_role roles;
    uint8_t forms, flags;
    swv_pivot_chain_d chains;
    swv_inherit_mode inherit_modes;
    swv_geometric_transform_d geometric;
    swv_trs_d trs;
    const swv_mat4_d *matrices;
    const swv_scene_camera *cameras;
    swv_light_kind lights;
    swv_mesh_instance instances;
    const swvi_material *const *materials;
    const swvi_beam *beams;
    const swvi_property *properties;
    swvi_gaze gazes;
    swvi_origin origins;
} blank_node;

static const blank_node BLANK = {.names = "",
                                 .parents = -1,
                                 .gazes = {-1, -1, 0},
                                 .forms = SWV_NODE_FORM_TRS,
                                 .chains = {.scaling = {1, 1, 1}, .order = SWV_EXTRINSIC_XYZ},
                                 .inherit_modes = SWV_INHERIT_PLAIN,
                                 .geometric = {.scaling = {1, 1, 1}},
                                 .trs = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};

typedef struct column {
    size_t offset, size;
    const void *blank;
    unsigned bit; /* 0 for one that is always there */
} column;

/* clang-format off */
#define COLUMN(name, bit) {offsetof(swvi_nodes, name), sizeof BLANK.name, &BLANK.name, bit}
static const column COLUMNS[] = {
    COLUMN(names, 0),
    COLUMN(parents, 0),
    COLUMN(kinds, 0),
    COLUMN(roles, 0),
    COLUMN(forms, 0),
    COLUMN(flags, 0),
    COLUMN(chains, SWVI_CHAINS),
    COLUMN(inherit_modes, SWVI_INHERIT_MODES),
    COLUMN(geometric, SWVI_GEOMETRIC),
    COLUMN(trs, SWVI_TRS),
    COLUMN(matrices, SWVI_MATRICES),
    COLUMN(cameras, SWVI_CAMERAS),
    COLUMN(lights, SWVI_LIGHTS),
    COLUMN(instances, SWVI_INSTANCES),
    COLUMN(materials, SWVI_MATERIALS),
    COLUMN(beams, SWVI_BEAMS),
    COLUMN(properties, SWVI_PROPERTIES),
    COLUMN(gazes, SWVI_GAZES),
    COLUMN(origins, SWVI_ORIGINS),
};
/* clang-format on */
static const column *const END = COLUMNS + sizeof COLUMNS / sizeof *COLUMNS;

static char *entries_of(const swvi_nodes *nodes, const column *which)
{
    char *entries;
    memcpy((void *)&entries, (const char *)nodes + which->offset, sizeof entries);
    return entries;
}

static char *allocate(swvi_nodes *nodes, swvi_arena *arena, const column *which)
{
    char *entries = swvi_arena_allocate(arena, nodes->room, which->size);
    memcpy((char *)nodes + which->offset, (const void *)&entries, sizeof entries);
    return entries;
}

bool swvi_nodes_add_columns(swvi_nodes *nodes, swvi_arena *arena, unsigned wanted)
{
    for (const column *which = COLUMNS; which < END; which++) {
        if (entries_of(nodes, which) || (which->bit & ~wanted))
            continue;
        char *entries = allocate(nodes, arena, which);
        if (!entries)
            return false;
        for (size_t i = 0; i < nodes->count; i++)
            memcpy(entries + i * which->size, which->blank, which->size);
    }
    return true;
}

bool swvi_nodes_pick(swvi_nodes *out, swvi_arena *arena, const swvi_nodes *all,
                     const uint32_t *chosen, size_t count, size_t room)
{
    swvi_nodes picked = {.count = count, .room = room};
    for (const column *which = COLUMNS; which < END; which++) {
        const char *from = entries_of(all, which);
        if (!from)
            continue;
        char *to = allocate(&picked, arena, which);
        if (!to)
            return false;
        if (!chosen)
            memcpy(to, from, count * which->size);
        for (size_t i = 0; chosen && i < count; i++)
            memcpy(to + i * which->size, from + chosen[i] * which->size, which->size);
    }
    *out = picked;
    return true;
}

bool swvi_nodes_append_blank(swvi_nodes *nodes, swvi_arena *arena)
{
    const size_t count = nodes->count;
    if (count >= nodes->room &&
        !swvi_nodes_pick(nodes, arena, nodes, NULL, count, count + count / 2 + 4))
        return false;
    if (!swvi_nodes_add_columns(nodes, arena, SWVI_TRS))
        return false;
    for (const column *which = COLUMNS; which < END; which++) {
        char *entries = entries_of(nodes, which);
        if (entries)
            memcpy(entries + count * which->size, which->blank, which->size);
    }
    nodes->count++;
    return true;
}

const swv_pivot_chain_d *swvi_node_chain(const swvi_nodes *nodes, size_t node)
{
    return nodes->chains ? &nodes->chains[node] : &BLANK.chains;
}

const swv_geometric_transform_d *swvi_node_geometric(const swvi_nodes *nodes, size_t node)
{
    return nodes->geometric ? &nodes->geometric[node] : &BLANK.geometric;
}

bool swvi_is_shear_helper(const swvi_nodes *nodes, size_t node)
{
    const char *suffix = strrchr(nodes->names[node], '_');
    return nodes->kinds[node] == SWV_NODE_EMPTY && suffix && strcmp(suffix, SWVI_SHEAR_SUFFIX) == 0;
}

bool swvi_is_geometry_helper(const swvi_nodes *nodes, size_t node)
{
    if (nodes->parents[node] < 0)
        return false;
    const char *own = nodes->names[node], *above = nodes->names[nodes->parents[node]];
    return strncmp(own, above, strlen(above)) == 0 &&
           strcmp(own + strlen(above), SWVI_GEOMETRY_SUFFIX) == 0;
}
