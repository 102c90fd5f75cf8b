/* Nearest points in a set, by a k-d tree that is built only when a guess fails. */
#ifndef SWIVEL_SCENE_COMPARE_CLOUD_H
#define SWIVEL_SCENE_COMPARE_CLOUD_H

#include <swivel/bounds.h>

#include "support/memory.h"

typedef struct swvi_cloud {
    swv_vec3_d *points; /* the caller's to fill, before swvi_cloud_reset */
    size_t count;
    bool has_tree;
    uint32_t *order;     /* each cell of the tree is a run of these indices */
    swv_bounds_d *cells; /* cell i has the children 2i and 2i + 1; the root is 1 */
} swvi_cloud;

/* False if out of memory. */
bool swvi_cloud_init(swvi_cloud *cloud, swvi_arena *arena, size_t capacity);

static inline void swvi_cloud_reset(swvi_cloud *cloud, size_t count)
{
    cloud->count = count;
    cloud->has_tree = false;
}

/* The distance to the nearest point, or to any that is within `enough`. *guess, which may be out of
 * range, is tried first and becomes that point. The cloud is not empty. */
double swvi_cloud_distance(swvi_cloud *cloud, swv_vec3_d point, double enough, uint32_t *guess);

/* The farthest that a point of `from` is from all of `to`, to 0.1%; or 0 if that is within the
 * tolerance. There is a guess for each point of `from`. */
double swvi_cloud_gap(const swvi_cloud *from, swvi_cloud *to, double tolerance, uint32_t *guesses);

#endif
