#include <math.h>

#include "cli/commands/colliders.h"
#include "cli/output/heading.h"

static void write_shape(swvi_json *json, const swv_shape_d *shape)
{
    swvi_json_string(json, "type", swv_shape_type_name(shape->type));
    swvi_json_string(json, "axis", cli_shape_axis_name(shape));
    if (shape->type == SWV_SHAPE_BOX)
        cli_json_vector(json, "half_extents", shape->half_extents);
    if (cli_shape_has_radius(shape))
        swvi_json_double(json, "radius", shape->radius);
    if (cli_shape_has_height(shape))
        swvi_json_double(json, "height", shape->height);
}

static void write_placement(swvi_json *json, const swv_placed_collider *placed)
{
    const swv_placement_d *placement = &placed->placement;
    swvi_json_begin_object(json, "placed");
    cli_json_vector(json, "position", placement->pose.position);
    cli_json_quat(json, "rotation", placement->pose.rotation);
    write_shape(json, &placement->shape);
    swvi_json_bool(json, "exact", placement->exact);
    swvi_json_double(json, "error", placed->degenerate ? (double)NAN : placement->error);
    swvi_json_bool(json, "approximate", placement->approximate);
    swvi_json_bool(json, "degenerate", placed->degenerate);
    swvi_json_bool(json, "mirrored", placement->mirrored);
    swvi_json_doubles(json, "stretch", placement->stretch.m, 9);
    swvi_json_end_object(json);
}

static void write_engine(swvi_json *json, const cli_collider *item)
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
    cli_json_quat(json, "rotation", item->engine_rotation);
    swvi_json_bool(json, "needs_hull", engine->needs_hull);
    swvi_json_end_object(json);
}

static void write_body(swvi_json *json, const cli_input *input, const swv_collider *collider)
{
    swvi_json_string(json, "body", cli_input_node_path(input, collider->body_node));
    swvi_json_double(json, "mass", collider->body.mass);
    swvi_json_bool(json, "static", collider->body.is_static);
    swvi_json_bool(json, "kinematic", collider->is_kinematic);
    swvi_json_integer(json, "groups", collider->body.filter.groups);
    swvi_json_integer(json, "masks", collider->body.filter.masks);
}

static void write_collider(swvi_json *json, const cli_input *input, const cli_collider *item)
{
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "path", cli_input_node_path(input, item->stored->node));
    swvi_json_string(json, "source", swv_collider_source_name(item->stored->source));
    write_shape(json, &item->placed.shape);
    swvi_json_doubles(json, "world", item->placed.world.m, 16);
    cli_json_vector(json, "bounding_box", item->placed.bounding_box);
    write_body(json, input, item->stored);
    swvi_json_bool(json, "sampled", item->stored->is_sampled);
    write_placement(json, &item->placed);
    if (item->engine.class_name)
        write_engine(json, item);
    swvi_json_end_object(json);
}

void cli_colliders_print_json(const cli_colliders *list, swvi_sink *out)
{
    swvi_json json = cli_input_begin_json(&list->input, out);
    swvi_json_double(&json, "gravity", list->gravity);
    cli_json_vector(&json, "gravity_vector", list->gravity_vector);
    if (list->engine_name)
        swvi_json_string(&json, "engine", list->engine_name);
    swvi_json_begin_array(&json, "colliders");
    for (size_t i = 0; i < list->count && !out->failed; i++)
        write_collider(&json, &list->input, &list->items[i]);
    swvi_json_end_array(&json);
    swvi_json_end_object(&json);
}
