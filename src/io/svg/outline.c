#include "io/svg/outline.h"

#include <math.h>

#include <swivel/vec3.h>

enum { TURN_STEPS = 32, QUARTER_STEPS = TURN_STEPS / 4 };

static const double STEP_ANGLE = 6.283185307179586 / TURN_STEPS;
static const swv_vec3_d UNIT_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* The points centre + u cos(angle) + v sin(angle). */
typedef struct circle {
    swv_vec3_d centre, u, v;
} circle;

static swv_vec3_d point_on(circle c, int step)
{
    const double angle = step * STEP_ANGLE;
    return swv_vec3_add_d(c.centre, swv_vec3_add_d(swv_vec3_scale_d(c.u, cos(angle)),
                                                   swv_vec3_scale_d(c.v, sin(angle))));
}

static void draw_arc(swvi_pen pen, circle c, int steps)
{
    for (int step = 0; step < steps; step++)
        pen.line(pen.user, point_on(c, step), point_on(c, step + 1));
}

swv_vec3_d swvi_box_corner(swv_vec3_d half, unsigned bits)
{
    return (swv_vec3_d){bits & 1 ? half.x : -half.x, bits & 2 ? half.y : -half.y,
                        bits & 4 ? half.z : -half.z};
}

static void draw_box(swvi_pen pen, swv_vec3_d half)
{
    for (unsigned corner = 0; corner < 8; corner++)
        for (unsigned bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit))
                pen.line(pen.user, swvi_box_corner(half, corner),
                         swvi_box_corner(half, corner | bit));
}

static void draw_dome(swvi_pen pen, circle rim, swv_vec3_d rise)
{
    draw_arc(pen, (circle){rim.centre, rim.u, rise}, TURN_STEPS / 2);
    draw_arc(pen, (circle){rim.centre, rim.v, rise}, TURN_STEPS / 2);
}

/* Two rims joined by four lines. A cone's upper rim is a point, a capsule has a dome on each, and
 * a sphere is a capsule whose rims coincide. */
static void draw_round_shape(swvi_pen pen, const swv_shape_d *shape)
{
    const bool is_sphere = shape->type == SWV_SHAPE_SPHERE;
    const bool has_domes = is_sphere || shape->type == SWV_SHAPE_CAPSULE;
    const double radius = shape->radius;
    const double reach = is_sphere ? 0 : shape->height / 2 - (has_domes ? radius : 0);
    const swv_vec3_d axis = UNIT_AXES[shape->axis];
    const circle lower = {swv_vec3_scale_d(axis, -reach),
                          swv_vec3_scale_d(UNIT_AXES[(shape->axis + 1) % 3], radius),
                          swv_vec3_scale_d(UNIT_AXES[(shape->axis + 2) % 3], radius)};
    circle upper = shape->type == SWV_SHAPE_CONE ? (circle){0} : lower;
    upper.centre = swv_vec3_scale_d(axis, reach);

    draw_arc(pen, lower, TURN_STEPS);
    draw_arc(pen, upper, TURN_STEPS);
    for (int step = 0; step < TURN_STEPS; step += QUARTER_STEPS)
        pen.line(pen.user, point_on(lower, step), point_on(upper, step));
    if (has_domes) {
        draw_dome(pen, lower, swv_vec3_scale_d(axis, -radius));
        draw_dome(pen, upper, swv_vec3_scale_d(axis, radius));
    }
}

/* One unit each way stands for no end. */
static void draw_plane(swvi_pen pen, const swv_shape_d *shape)
{
    double half[] = {shape->half_extents.x, shape->half_extents.y, shape->half_extents.z};
    for (int i = 0; i < 3; i++)
        half[i] = i != shape->axis && half[i] == 0 ? 1 : half[i];
    draw_box(pen, (swv_vec3_d){half[0], half[1], half[2]});
}

void swvi_outline_shape(swvi_pen pen, const swv_shape_d *shape)
{
    if (shape->type == SWV_SHAPE_PLANE)
        draw_plane(pen, shape);
    else if (shape->type == SWV_SHAPE_BOX || shape->type == SWV_SHAPE_CONVEX_HULL ||
             shape->type == SWV_SHAPE_MESH)
        draw_box(pen, shape->half_extents);
    else
        draw_round_shape(pen, shape);
}

void swvi_outline_polygon(swvi_pen pen, const swv_scene_mesh *mesh, size_t polygon,
                          const swv_vec3_d *positions)
{
    const uint32_t first = mesh->polygon_starts[polygon], end = mesh->polygon_starts[polygon + 1];
    for (uint32_t corner = first; corner < end; corner++)
        pen.line(pen.user, positions[mesh->corner_points[corner]],
                 positions[mesh->corner_points[corner + 1 < end ? corner + 1 : first]]);
}
