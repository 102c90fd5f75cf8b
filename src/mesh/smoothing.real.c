#include "mesh/smoothing.h"

#include "math/vector/vec3_lanes.h"

#define NO_SLOT UINT32_MAX

/* Where more faces than this meet at one edge, each is compared with only this many others. */
enum { EDGE_PARTNERS = 16 };

static uint64_t coordinate_key(const face_list *mesh, uint32_t vertex, int axis)
{
    const real *position = item_at(mesh->positions, mesh->stride, vertex);
    return position[axis] == 0 ? 0 : lane_to_bits(position[axis]);
}

static bool same_position(const face_list *mesh, uint32_t a, uint32_t b)
{
    for (int axis = 0; axis < 3; axis++)
        if (coordinate_key(mesh, a, axis) != coordinate_key(mesh, b, axis))
            return false;
    return true;
}

static void weld(const smoothing *work, const face_list *mesh)
{
    keyed_item *sorted = work->sorted;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        sorted[i] = (keyed_item){.item = i};
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < mesh->vertex_count; i++)
            sorted[i].key = coordinate_key(mesh, sorted[i].item, axis);
        swvi_sort_by_key(sorted, mesh->vertex_count);
    }
    for (size_t i = 1; i < mesh->vertex_count; i++)
        if (same_position(mesh, sorted[i - 1].item, sorted[i].item))
            work->places[sorted[i].item] = work->places[sorted[i - 1].item];
}

static uint32_t find_group(uint32_t *groups, uint32_t slot)
{
    while (groups[slot] != slot) {
        groups[slot] = groups[groups[slot]];
        slot = groups[slot];
    }
    return slot;
}

static void join(uint32_t *groups, uint32_t a, uint32_t b)
{
    a = find_group(groups, a);
    b = find_group(groups, b);
    groups[a > b ? a : b] = a > b ? b : a;
}

typedef struct {
    smoothing work;
    const face_list *mesh;
    bool per_corner;
} grouping;

static uint32_t slot_of(const grouping *g, uint32_t corner)
{
    return g->per_corner ? corner : corner_vertex(g->mesh, corner);
}

static uint32_t place_of(const grouping *g, uint32_t corner)
{
    return g->work.places[corner_vertex(g->mesh, corner)];
}

static void join_by_place(const grouping *g, size_t slot_count)
{
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        const uint32_t place = g->per_corner ? place_of(g, slot) : g->work.places[slot];
        if (g->work.place_slots[place] == NO_SLOT)
            g->work.place_slots[place] = slot;
        g->work.groups[slot] = g->work.place_slots[place];
    }
}

static bool is_zero(vec3_r v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* Lists the edges of the faces that have an area: item is the corner where an edge starts, and
 * owner the face's place in face_normals. corner_groups holds each corner's successor meanwhile. */
static size_t list_edges(const grouping *g)
{
    const smoothing *work = &g->work;
    size_t count = 0;
    for (size_t face = 0; face < g->mesh->face_count; face++) {
        const uint32_t first = (uint32_t)face_start(g->mesh, face);
        const uint32_t end = (uint32_t)face_start(g->mesh, face + 1);
        if (end - first < 3 || is_zero(work->face_normals[first / 3]))
            continue;
        for (uint32_t corner = first; corner < end; corner++) {
            const uint32_t next = corner + 1 < end ? corner + 1 : first;
            const uint32_t from = place_of(g, corner);
            const uint32_t to = place_of(g, next);
            work->corner_groups[corner] = next;
            work->place_slots[from] = slot_of(g, corner);
            if (from == to)
                join(work->groups, slot_of(g, corner), slot_of(g, next));
            else
                work->sorted[count++] = (keyed_item){edge_key(from, to), corner, first / 3};
        }
    }
    return count;
}

static void join_edges(const grouping *g, uint32_t a, uint32_t b)
{
    const uint32_t *next = g->work.corner_groups;
    const bool same_way = place_of(g, a) == place_of(g, b);
    join(g->work.groups, slot_of(g, a), slot_of(g, same_way ? b : next[b]));
    join(g->work.groups, slot_of(g, next[a]), slot_of(g, same_way ? next[b] : b));
}

static void join_across_smooth_edges(const grouping *g, double sharp_angle)
{
    /* The chord between unit normals resolves small angles, which their dot product does not. */
    const real chord = (real)(2 * sin(fmin(sharp_angle, (double)REAL_PI) / 2)) + 8 * REAL_EPSILON;
    SWV_P(swvi_face_unit_normals)(g->work.face_normals, g->mesh);
    const size_t count = list_edges(g);
    const keyed_item *edges = g->work.sorted;
    const vec3_r *normals = g->work.face_normals;
    swvi_sort_by_key(g->work.sorted, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count && j <= i + EDGE_PARTNERS && edges[j].key == edges[i].key;
             j++) {
            const vec3_r gap = vec3_sub(normals[edges[i].owner], normals[edges[j].owner]);
            if (vec3_dot(gap, gap) <= chord * chord)
                join_edges(g, edges[i].item, edges[j].item);
        }
    }
}

/* A slot that only faces without area use takes the normal of another at its place. */
static void adopt_bare_slots(const grouping *g, size_t slot_count)
{
    uint32_t *is_covered = (uint32_t *)g->work.sorted;
    const uint32_t *next = g->work.corner_groups;
    for (uint32_t corner = 0; corner < g->mesh->corner_count; corner++)
        is_covered[slot_of(g, corner)] = 0;
    for (uint32_t corner = 0; corner < g->mesh->corner_count; corner++)
        is_covered[slot_of(g, corner)] |= next[corner] != NO_SLOT;
    for (uint32_t corner = 0; corner < g->mesh->corner_count; corner++) {
        const uint32_t donor = g->work.place_slots[place_of(g, corner)];
        if (!is_covered[slot_of(g, corner)] && donor < slot_count)
            join(g->work.groups, slot_of(g, corner), donor);
    }
}

void SWV_P(swvi_find_smoothing_groups)(const smoothing *work, const face_list *mesh,
                                       const swv_normals_options *options)
{
    const grouping g = {*work, mesh, options->per_corner};
    const size_t slot_count = options->per_corner ? mesh->corner_count : mesh->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        work->places[i] = i;
        work->place_slots[i] = NO_SLOT;
    }
    if (options->weld)
        weld(work, mesh);
    if (options->keep_sharp_edges && mesh->corner_count >= 3) {
        for (uint32_t slot = 0; slot < slot_count; slot++)
            work->groups[slot] = slot;
        for (size_t corner = 0; corner < mesh->corner_count; corner++)
            work->corner_groups[corner] = NO_SLOT;
        join_across_smooth_edges(&g, options->sharp_angle);
        if (options->weld || options->per_corner)
            adopt_bare_slots(&g, slot_count);
    } else {
        join_by_place(&g, slot_count);
    }
    for (uint32_t slot = 0; slot < slot_count; slot++)
        work->groups[slot] = find_group(work->groups, slot);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++)
        work->corner_groups[corner] = work->groups[slot_of(&g, corner)];
}
