/* What swivel colliders prints. */
#ifndef SWIVEL_CLI_COMMANDS_COLLIDERS_LISTING_H
#define SWIVEL_CLI_COMMANDS_COLLIDERS_LISTING_H

#include <swivel/quat.h>
#include <swivel/scene_bodies.h>

#include "cli/input.h"

typedef struct cli_listing {
    cli_input input;
    const char *engine_name; /* or NULL */
    double gravity;          /* along the up axis, in the output's unit */
    swv_vec3_d gravity_vector;
    swv_bodies *bodies;
} cli_listing;

void cli_print_collider_json(const cli_listing *list, swvi_sink *out);
void cli_print_collider_table(const cli_listing *list, swvi_sink *out);

static inline bool cli_shows_engine(const cli_listing *list, const swv_body_part *part)
{
    return list->engine_name && part->engine.class_name;
}

static inline swv_quat_d cli_engine_rotation(const swv_body_part *part)
{
    return swv_quat_mul_d(part->placed.placement.pose.rotation, part->engine.correction);
}

static inline const char *shape_axis_name(const swv_shape_d *shape)
{
    static const char *const names[] = {"x", "y", "z"};
    return names[shape->axis];
}

static inline bool shape_has_height(const swv_shape_d *shape)
{
    return shape->type == SWV_SHAPE_CAPSULE || shape->type == SWV_SHAPE_CYLINDER ||
           shape->type == SWV_SHAPE_CONE;
}

static inline bool shape_has_radius(const swv_shape_d *shape)
{
    return shape->type == SWV_SHAPE_SPHERE || shape_has_height(shape);
}

#endif
