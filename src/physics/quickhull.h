/* The convex hull of points on a grid. No orientation test can overflow or round. */
#ifndef SWIVEL_PHYSICS_QUICKHULL_H
#define SWIVEL_PHYSICS_QUICKHULL_H

#include <swivel/convex_hull.h>

enum { QUICKHULL_GRID = 1 << 20 };

typedef struct {
    int32_t at[3];              /* from 0 to QUICKHULL_GRID */
    uint32_t next;              /* in a list of points outside a face */
    uint32_t rim_end, rim_face; /* of the horizon's edge that starts here, and the face beyond it */
} quickhull_point;

/* The points start a scratch of swv_convex_hull_scratch_size bytes. Returns the number of
 * triangles, which is 0 for points in a plane. */
size_t swvi_quickhull(uint32_t *triangles, quickhull_point *points, uint32_t count);

#endif
