/* What `swivel colliders` prints, as a table or as JSON. */
#ifndef SWIVEL_CLI_COMMANDS_COLLIDERS_H
#define SWIVEL_CLI_COMMANDS_COLLIDERS_H

#include <swivel/engine.h>
#include <swivel/scene_physics.h>

#include "cli/input.h"

typedef struct cli_collider {
    const swv_collider *stored;
    swv_placed_collider placed;
    swv_engine_shape_d engine; /* class_name is NULL with no --engine, and if it is degenerate */
    swv_quat_d engine_rotation;
} cli_collider;

typedef struct cli_colliders {
    cli_input input;
    const char *engine_name; /* or NULL */
    double gravity;          /* along the up axis, in the output's unit */
    swv_vec3_d gravity_vector;
    size_t count;
    cli_collider *items;
} cli_colliders;

void cli_colliders_print_json(const cli_colliders *list, swvi_sink *out);
void cli_colliders_print_table(const cli_colliders *list, swvi_sink *out);

static inline const char *cli_shape_axis_name(const swv_shape_d *shape)
{
    static const char *const names[] = {"x", "y", "z"};
    return names[shape->axis];
}

static inline bool cli_shape_has_height(const swv_shape_d *shape)
{
    return shape->type == SWV_SHAPE_CAPSULE || shape->type == SWV_SHAPE_CYLINDER ||
           shape->type == SWV_SHAPE_CONE;
}

static inline bool cli_shape_has_radius(const swv_shape_d *shape)
{
    return shape->type == SWV_SHAPE_SPHERE || cli_shape_has_height(shape);
}

#endif
