#include <math.h>

#include "cli/commands/colliders/listing.h"
#include "cli/output/heading.h"
#include "cli/output/json.h"

static void write_shape(swvi_json *json, const swv_shape_d *shape)
{
    swvi_json_string(json, "type", swv_shape_type_name(shape->type));
    swvi_json_string(json, "axis", shape_axis_name(shape));
    if (shape->type == SWV_SHAPE_BOX || shape->type == SWV_SHAPE_PLANE)
        cli_json_vector(json, "half_extents", shape->half_extents);
    if (shape_has_radius(shape))
        swvi_json_double(json, "radius", shape->radius);
    if (shape_has_height(shape))
        swvi_json_double(json, "height", shape->height);
}

static void write_surface(swvi_json *json, const swv_body_part *part)
{
    swvi_json_begin_array(json, "points");
    for (size_t i = 0; i < part->point_count; i++)
        cli_json_vector(json, NULL, part->points[i]);
    swvi_json_end_array(json);
    swvi_json_begin_array(json, "triangles");
    for (const uint32_t *t = part->triangles; t < part->triangles + 3 * part->triangle_count;
         t += 3)
        swvi_json_doubles(json, NULL, (const double[]){t[0], t[1], t[2]}, 3);
    swvi_json_end_array(json);
}

static void write_pose(swvi_json *json, const swv_rigid_d *pose)
{
    cli_json_vector(json, "position", pose->position);
    cli_json_quat(json, "rotation", pose->rotation);
}

static void write_placement(swvi_json *json, const swv_body_part *part)
{
    const swv_placed_collider *placed = &part->placed;
    const swv_placement_d *placement = &placed->placement;
    swvi_json_begin_object(json, "placed");
    write_pose(json, &placement->pose);
    write_shape(json, &placement->shape);
    swvi_json_bool(json, "exact", placement->exact);
    swvi_json_double(json, "error", placed->degenerate ? (double)NAN : placement->error);
    swvi_json_bool(json, "approximate", placement->approximate);
    swvi_json_bool(json, "degenerate", placed->degenerate);
    swvi_json_bool(json, "mirrored", placement->mirrored);
    swvi_json_doubles(json, "stretch", placement->stretch.m, 9);
    if (part->points)
        write_surface(json, part);
    swvi_json_end_object(json);
}

static void write_engine(swvi_json *json, const swv_body_part *item)
{
    const swv_engine_shape_d *engine = &item->engine;
    swvi_json_begin_object(json, "engine");
    swvi_json_string(json, "class", engine->class_name);
    swvi_json_begin_object(json, "parameters");
    for (size_t i = 0; i < engine->parameter_count; i++) {
        const swv_engine_parameter_d *parameter = &engine->parameters[i];
        if (parameter->count == 1)
            swvi_json_double(json, parameter->name, parameter->values[0]);
        else
            swvi_json_doubles(json, parameter->name, parameter->values, parameter->count);
    }
    swvi_json_end_object(json);
    cli_json_quat(json, "correction", engine->correction);
    cli_json_quat(json, "rotation", cli_engine_rotation(item));
    swvi_json_bool(json, "needs_hull", engine->needs_hull);
    swvi_json_end_object(json);
}

static void write_settings(swvi_json *json, const cli_listing *list, const swv_body_part *part)
{
    static const char *const mass_kinds[] = {"stated", "unstated", "infinite"};
    const swv_collider *collider = part->collider;
    swv_frame_change change;
    swvi_json_string(json, "body", cli_input_node_path(&list->input, collider->body_node));
    swvi_json_integer(json, "body_index", (int64_t)part->body);
    swvi_json_double(json, "mass", collider->body.mass);
    swvi_json_string(json, "mass_kind", mass_kinds[collider->mass_kind]);
    if (collider->has_center_of_mass &&
        swv_frame_change_between(&change, swv_scene_frame(list->input.scene),
                                 swv_pose_frame(list->input.pose)) == SWV_OK)
        cli_json_vector(json, "center_of_mass",
                        swv_reframe_point_d(collider->center_of_mass, &change));
    swvi_json_bool(json, "static", collider->body.is_static);
    swvi_json_bool(json, "kinematic", collider->is_kinematic);
    swvi_json_integer(json, "groups", collider->body.filter.groups);
    swvi_json_integer(json, "masks", collider->body.filter.masks);
}

static void write_solid(swvi_json *json, const swv_mass_d *mass)
{
    swvi_json_begin_object(json, "solid");
    swvi_json_double(json, "volume", mass->volume);
    swvi_json_double(json, "mass", mass->mass);
    cli_json_vector(json, "center", mass->center);
    swvi_json_doubles(json, "inertia", mass->inertia.m, 9);
    swvi_json_end_object(json);
}

static void write_collider(swvi_json *json, const cli_listing *list, const swv_body_part *part)
{
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "path", cli_input_node_path(&list->input, part->collider->node));
    swvi_json_string(json, "source", swv_collider_source_name(part->collider->source));
    write_shape(json, &part->placed.shape);
    if (part->placed.shape.type == SWV_SHAPE_PLANE)
        swvi_json_bool(json, "double_sided", part->collider->is_double_sided);
    swvi_json_doubles(json, "world", part->placed.world.m, 16);
    cli_json_vector(json, "bounding_box", part->placed.bounding_box);
    write_settings(json, list, part);
    swvi_json_bool(json, "sampled", part->collider->is_sampled);
    write_placement(json, part);
    swvi_json_begin_object(json, "in_body");
    write_pose(json, &part->in_body);
    swvi_json_end_object(json);
    write_solid(json, &part->mass);
    if (cli_shows_engine(list, part))
        write_engine(json, part);
    swvi_json_end_object(json);
}

static void write_body(swvi_json *json, const cli_input *input, const swv_placed_body *body)
{
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "path", cli_input_node_path(input, body->node));
    swvi_json_double(json, "volume", body->volume);
    swvi_json_double(json, "mass", body->mass);
    cli_json_vector(json, "center_of_mass", body->pose.position);
    cli_json_quat(json, "principal_axes", body->pose.rotation);
    cli_json_vector(json, "principal_moments", body->moments);
    swvi_json_end_object(json);
}

void cli_print_collider_json(const cli_listing *list, swvi_sink *out)
{
    swvi_json json = cli_input_begin_json(&list->input, out);
    swvi_json_double(&json, "gravity", list->gravity);
    cli_json_vector(&json, "gravity_vector", list->gravity_vector);
    if (list->engine_name)
        swvi_json_string(&json, "engine", list->engine_name);
    swvi_json_begin_array(&json, "colliders");
    for (size_t i = 0; i < swv_bodies_part_count(list->bodies) && !out->failed; i++)
        write_collider(&json, list, swv_bodies_part(list->bodies, i));
    swvi_json_end_array(&json);
    swvi_json_begin_array(&json, "bodies");
    for (size_t i = 0; i < swv_bodies_count(list->bodies) && !out->failed; i++)
        write_body(&json, &list->input, swv_bodies_at(list->bodies, i));
    swvi_json_end_array(&json);
    swvi_json_end_object(&json);
}
