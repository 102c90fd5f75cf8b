#include "scene/compare/cloud.h"

#include <math.h>

#include <swivel/vec3.h>

#include "mesh/box.h"

enum { LEAF_SIZE = 16, MAX_DEPTH = 64 };

typedef struct cell {
    size_t index, begin, end;
} cell;

bool swvi_cloud_init(swvi_cloud *cloud, swvi_arena *arena, size_t capacity)
{
    size_t leaves = 1;
    while (leaves * LEAF_SIZE < capacity)
        leaves *= 2;
    *cloud = (swvi_cloud){.points = SWVI_ARENA_NEW(arena, swv_vec3_d, capacity),
                          .order = SWVI_ARENA_NEW(arena, uint32_t, capacity),
                          .cells = SWVI_ARENA_NEW(arena, swv_bounds_d, 2 * leaves)};
    return cloud->points && cloud->order && cloud->cells;
}

static size_t middle_of(cell c)
{
    return c.begin + (c.end - c.begin) / 2;
}

static cell half_of(cell c, bool upper)
{
    return upper ? (cell){2 * c.index + 1, middle_of(c), c.end}
                 : (cell){2 * c.index, c.begin, middle_of(c)};
}

static double coordinate(const swvi_cloud *cloud, size_t place, int axis)
{
    const swv_vec3_d *p = &cloud->points[cloud->order[place]];
    if (axis == 0)
        return p->x;
    return axis == 1 ? p->y : p->z;
}

static void swap(uint32_t *order, size_t i, size_t j)
{
    const uint32_t kept = order[i];
    order[i] = order[j];
    order[j] = kept;
}

/* Quickselect with scattered pivots, in three ways so that equal coordinates cost one pass. */
static void split_at_median(swvi_cloud *cloud, cell c, int axis)
{
    const size_t middle = middle_of(c);
    for (uint64_t state = c.index; c.end - c.begin > 1;) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const double pivot = coordinate(cloud, c.begin + (state >> 32) % (c.end - c.begin), axis);
        size_t below = c.begin, above = c.end;
        for (size_t i = below; i < above;) {
            const double value = coordinate(cloud, i, axis);
            if (value < pivot)
                swap(cloud->order, below++, i++);
            else if (value > pivot)
                swap(cloud->order, --above, i);
            else
                i++;
        }
        if (middle < below)
            c.end = below;
        else if (middle >= above)
            c.begin = above;
        else
            return;
    }
}

static int longest_side(const swv_bounds_d *box)
{
    const swv_vec3_d extent = swv_vec3_sub_d(box->max, box->min);
    if (extent.x >= extent.y && extent.x >= extent.z)
        return 0;
    return extent.y >= extent.z ? 1 : 2;
}

static void build_tree(swvi_cloud *cloud)
{
    for (size_t i = 0; i < cloud->count; i++)
        cloud->order[i] = (uint32_t)i;
    cell stack[MAX_DEPTH] = {{1, 0, cloud->count}};
    for (size_t depth = 1; depth > 0;) {
        const cell c = stack[--depth];
        swv_bounds_d *box = &cloud->cells[c.index];
        box->min = box->max = cloud->points[cloud->order[c.begin]];
        for (size_t i = c.begin; i < c.end; i++)
            bounds_include(box, cloud->points[cloud->order[i]]);
        if (c.end - c.begin <= LEAF_SIZE)
            continue;
        split_at_median(cloud, c, longest_side(box));
        stack[depth++] = half_of(c, true);
        stack[depth++] = half_of(c, false);
    }
    cloud->has_tree = true;
}

static double squared_distance(swv_vec3_d a, swv_vec3_d b)
{
    const swv_vec3_d offset = swv_vec3_sub_d(a, b);
    return swv_vec3_dot_d(offset, offset);
}

static double squared_distance_to_cell(const swvi_cloud *cloud, cell c, swv_vec3_d p)
{
    return squared_distance(p, bounds_nearest(&cloud->cells[c.index], p));
}

/* Lowers `best`, a squared distance, until it is `enough` or the least. */
static double search(const swvi_cloud *cloud, swv_vec3_d point, double best, double enough,
                     uint32_t *nearest)
{
    cell stack[MAX_DEPTH] = {{1, 0, cloud->count}};
    for (size_t depth = 1; depth > 0 && best > enough;) {
        const cell c = stack[--depth];
        if (squared_distance_to_cell(cloud, c, point) >= best)
            continue;
        if (c.end - c.begin > LEAF_SIZE) {
            const bool upper_first = squared_distance_to_cell(cloud, half_of(c, true), point) <
                                     squared_distance_to_cell(cloud, half_of(c, false), point);
            stack[depth++] = half_of(c, !upper_first);
            stack[depth++] = half_of(c, upper_first);
            continue;
        }
        for (size_t i = c.begin; i < c.end; i++) {
            const double squared = squared_distance(point, cloud->points[cloud->order[i]]);
            if (squared < best) {
                best = squared;
                *nearest = cloud->order[i];
            }
        }
    }
    return best;
}

double swvi_cloud_distance(swvi_cloud *cloud, swv_vec3_d point, double enough, uint32_t *guess)
{
    if (*guess >= cloud->count)
        *guess = 0;
    const double squared = squared_distance(point, cloud->points[*guess]);
    if (squared <= enough * enough)
        return sqrt(squared);
    if (!cloud->has_tree)
        build_tree(cloud);
    return sqrt(search(cloud, point, squared, enough * enough, guess));
}

/* Only a point that beats the record needs a full search (Taha and Hanbury, 2015). A coarse pass
 * first sets a record that few will beat. */
double swvi_cloud_gap(const swvi_cloud *from, swvi_cloud *to, double tolerance, uint32_t *guesses)
{
    static const size_t strides[] = {4099, 67, 1};
    double gap = 0, enough = tolerance;
    for (size_t pass = 0; pass < sizeof strides / sizeof *strides; pass++) {
        for (size_t i = 0; i < from->count; i += strides[pass]) {
            const double distance = swvi_cloud_distance(to, from->points[i], enough, &guesses[i]);
            if (distance > enough) {
                gap = distance;
                enough = 1.001 * distance;
            }
        }
    }
    return gap;
}
