/* The lines that show a mesh or a collision shape. */
#ifndef SWIVEL_IO_SVG_OUTLINE_H
#define SWIVEL_IO_SVG_OUTLINE_H

#include <swivel/scene_mesh.h>
#include <swivel/shape.h>

typedef struct swvi_pen {
    void (*line)(void *user, swv_vec3_d from, swv_vec3_d to);
    void *user;
} swvi_pen;

/* No primitive takes more lines than this. */
enum { SWVI_OUTLINE_MAX_LINES = 160 };

/* Bits 0, 1 and 2 choose the positive side of x, y and z. */
swv_vec3_d swvi_box_corner(swv_vec3_d half, unsigned bits);

/* In the shape's own space. A hull or mesh gives the box of its half extents. */
void swvi_outline_shape(swvi_pen pen, const swv_shape_d *shape);

/* One line per corner, with the mesh's points at `positions`. */
void swvi_outline_polygon(swvi_pen pen, const swv_scene_mesh *mesh, size_t polygon,
                          const swv_vec3_d *positions);

#endif
