/* swivel colliders: physics shapes in world space. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swivel/engine.h>
#include <swivel/quat.h>
#include <swivel/scene_physics.h>

#include "cli/input.h"
#include "cli/options/arguments.h"
#include "cli/output/heading.h"
#include "cli/output/json.h"
#include "cli/output/number.h"
#include "cli/output/placement.h"
#include "cli/output/report.h"

typedef struct listed_collider {
    const swv_collider *stored;
    swv_placed_collider placed;
    swv_engine_shape_d engine; /* class_name is NULL with no --engine, and if it is degenerate */
    swv_quat_d engine_rotation;
} listed_collider;

typedef struct listing {
    cli_input input;
    const char *engine_name; /* or NULL */
    double gravity;          /* along the up axis, in the output's unit */
    swv_vec3_d gravity_vector;
    size_t count;
    listed_collider *items;
} listing;

static const char *shape_axis_name(const swv_shape_d *shape)
{
    static const char *const names[] = {"x", "y", "z"};
    return names[shape->axis];
}

static bool shape_has_height(const swv_shape_d *shape)
{
    return shape->type == SWV_SHAPE_CAPSULE || shape->type == SWV_SHAPE_CYLINDER ||
           shape->type == SWV_SHAPE_CONE;
}

static bool shape_has_radius(const swv_shape_d *shape)
{
    return shape->type == SWV_SHAPE_SPHERE || shape_has_height(shape);
}

static void write_shape(swvi_json *json, const swv_shape_d *shape)
{
    swvi_json_string(json, "type", swv_shape_type_name(shape->type));
    swvi_json_string(json, "axis", shape_axis_name(shape));
    if (shape->type == SWV_SHAPE_BOX)
        cli_json_vector(json, "half_extents", shape->half_extents);
    if (shape_has_radius(shape))
        swvi_json_double(json, "radius", shape->radius);
    if (shape_has_height(shape))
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

static void write_engine(swvi_json *json, const listed_collider *item)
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

static void write_collider(swvi_json *json, const cli_input *input, const listed_collider *item)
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

static void print_json(const listing *list, swvi_sink *out)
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

/* A cell's text, in the making. */
typedef struct phrase {
    char text[256];
} phrase;

static void add_text(phrase *cell, const char *text)
{
    const size_t used = strlen(cell->text);
    snprintf(cell->text + used, sizeof cell->text - used, "%s", text);
}

static void add_number(phrase *cell, const char *before, double value)
{
    add_text(cell, before);
    add_text(cell, cli_rounded(value).text);
}

static void add_item(phrase *cell, const char *text)
{
    add_text(cell, *cell->text ? ", " : "");
    add_text(cell, text);
}

static void shape_cells(cli_table *table, const swv_placed_collider *placed)
{
    const swv_shape_d *shape = &placed->placement.shape;
    phrase type = {0}, size = {0};
    add_text(&type, swv_shape_type_name(shape->type));
    if (shape->type == SWV_SHAPE_BOX) {
        const swv_vec3_d sides = swv_shape_size_d(shape);
        add_number(&size, "", sides.x);
        add_number(&size, " x ", sides.y);
        add_number(&size, " x ", sides.z);
    }
    if (shape_has_radius(shape))
        add_number(&size, "radius ", shape->radius);
    if (shape_has_height(shape)) {
        add_number(&size, ", height ", shape->height);
        add_text(&type, " ");
        add_text(&type, shape_axis_name(shape));
    }
    cli_table_cell(table, type.text);
    cli_table_cell(table, placed->degenerate ? "" : size.text);
}

static void engine_cells(cli_table *table, const swv_engine_shape_d *engine)
{
    phrase arguments = {0};
    for (size_t i = 0; i < engine->parameter_count; i++) {
        add_item(&arguments, engine->parameters[i].name);
        for (size_t j = 0; j < engine->parameters[i].count; j++)
            add_number(&arguments, " ", engine->parameters[i].values[j]);
    }
    cli_table_cell(table, engine->class_name);
    cli_table_cell(table, arguments.text);
}

static void mass_cell(cli_table *table, const swv_collider *collider)
{
    if (collider->body.is_static)
        cli_table_cell(table, collider->is_kinematic ? "kinematic" : "static");
    else
        cli_table_number(table, collider->body.mass);
}

static void marks_cell(cli_table *table, const listed_collider *item)
{
    const swv_placement_d *placement = &item->placed.placement;
    const swv_collision_filter filter = item->stored->body.filter;
    phrase marks = {0};
    if (item->placed.degenerate)
        add_item(&marks, "degenerate");
    else if (!placement->exact)
        add_number(&marks, placement->approximate ? "approximate: within " : "within ",
                   placement->error);
    if (item->stored->is_sampled)
        add_item(&marks, "sampled");
    if (item->engine.needs_hull)
        add_item(&marks, "needs a hull");
    if (filter.groups != 1 || filter.masks != 1) {
        char bits[48];
        snprintf(bits, sizeof bits, "groups 0x%lx, masks 0x%lx", (unsigned long)filter.groups,
                 (unsigned long)filter.masks);
        add_item(&marks, bits);
    }
    cli_table_cell(table, marks.text);
}

static void table_rows(cli_table *table, const void *user)
{
    static const char *const titles[] = {"position x", "y", "z", "rotation x", "y", "z", "mass"};
    const listing *list = user;
    cli_table_cell(table, "node");
    cli_table_cell(table, list->engine_name ? "class" : "shape");
    cli_table_cell(table, list->engine_name ? "arguments" : "size");
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        cli_table_cell(table, titles[i]);
    cli_table_end_row(table);
    for (size_t i = 0; i < list->count; i++) {
        const listed_collider *item = &list->items[i];
        const swv_rigid_d *pose = &item->placed.placement.pose;
        cli_table_cell(table, cli_input_node_path(&list->input, item->stored->node));
        if (item->engine.class_name)
            engine_cells(table, &item->engine);
        else
            shape_cells(table, &item->placed);
        cli_position_cells(table, pose->position, item->placed.bounding_box.x);
        cli_rotation_cells(table, item->engine.class_name ? item->engine_rotation : pose->rotation);
        mass_cell(table, item->stored);
        marks_cell(table, item);
        cli_table_end_row(table);
    }
}

static void print_table(const listing *list, swvi_sink *out)
{
    static const cli_column columns[] = {{0, false},         {3, false},         {2, false},
                                         CLI_VECTOR_COLUMNS, CLI_VECTOR_COLUMNS, {3, true},
                                         {3, false}};
    cli_input_print_heading(&list->input, out);
    if (list->count == 0) {
        swvi_sink_text(out, "No colliders.\n");
        return;
    }
    phrase legend = {0};
    add_number(&legend, "World space; rotations in degrees, extrinsic-xyz; gravity ",
               list->gravity);
    add_text(&legend, " along up.\n\n");
    swvi_sink_text(out, legend.text);
    cli_table_print(out, columns, table_rows, list);
}

#define ENGINE_NAMES "bullet, jolt, physx, ode, godot or rapier"

static const char *engine_at(size_t index)
{
    return swv_engine_name((swv_engine)index);
}

static const cli_option option_engine = {.name = "--engine",
                                         .value_name = "NAME",
                                         .help = "print this engine's classes and arguments",
                                         .value_at = engine_at};

static swv_status find_gravity(listing *list)
{
    const swv_frame frame = swv_pose_frame(list->input.pose);
    const double meters = swv_scene_gravity(list->input.scene);
    list->gravity = meters / frame.unit_meters;
    return swv_gravity_vector_d(&list->gravity_vector, meters, frame);
}

static swv_status describe_to_engine(listed_collider *item, swv_engine engine)
{
    const swv_placement_d *placement = &item->placed.placement;
    const swv_status status = swv_shape_to_engine_d(&item->engine, &placement->shape, engine);
    item->engine_rotation = swv_quat_mul_d(placement->pose.rotation, item->engine.correction);
    return status;
}

/* All are placed before any is printed, so that a failure leaves no half-written output. */
static bool place_all(listing *list, swv_engine engine)
{
    const cli_input *input = &list->input;
    const size_t all = swv_scene_collider_count(input->scene);
    list->items = calloc(all > 0 ? all : 1, sizeof *list->items);
    swv_error error = {0};
    swv_status status = list->items ? find_gravity(list) : SWV_ERR_MEMORY;
    for (size_t i = 0; i < all && status == SWV_OK; i++) {
        if (!swv_scene_node_is_chosen(input->scene, swv_scene_collider_at(input->scene, i)->node))
            continue;
        listed_collider *item = &list->items[list->count++];
        item->stored = swv_scene_collider_at(input->scene, i);
        status = swv_scene_place_collider(&item->placed, input->scene, input->pose, i, &error);
        if (status == SWV_OK && list->engine_name && !item->placed.degenerate)
            status = describe_to_engine(item, engine);
    }
    return cli_input_succeeded(input, status, &error);
}

static bool afford_paths(const listing *list)
{
    const size_t *sizes = list->input.path_sizes;
    uint64_t spent = 0;
    for (size_t i = 0; i < list->count; i++) {
        const swv_collider *collider = list->items[i].stored;
        if (!cli_input_afford_text(&list->input, &spent,
                                   sizes[collider->node] + sizes[collider->body_node]))
            return false;
    }
    return true;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    const char *typed = cli_value(arguments, &option_engine);
    swv_engine engine = SWV_ENGINE_BULLET;
    if (typed && swv_engine_parse(&engine, typed) != SWV_OK)
        return cli_fail("--engine: unknown engine \"%s\"; expected " ENGINE_NAMES, typed);

    listing list = {.engine_name = typed ? swv_engine_name(engine) : NULL};
    if (!cli_input_open(&list.input, arguments->operands[0], arguments, CLI_NEEDS_PHYSICS))
        return CLI_ERROR;
    const bool placed = place_all(&list, engine) && afford_paths(&list);
    if (placed && cli_given(arguments, &cli_option_json))
        print_json(&list, out);
    else if (placed)
        print_table(&list, out);
    free(list.items);
    cli_input_close(&list.input);
    return placed ? CLI_DONE : CLI_ERROR;
}

const cli_command cli_command_colliders = {
    .name = "colliders",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "physics shapes in world space",
    .description =
        "Prints each collider of a glTF file as a physics engine takes it: a position, a rotation\n"
        "and dimensions. Shapes that a stretched or sheared node leaves inexact are marked. With\n"
        "--engine it prints that engine's class and arguments. A FILE of - is standard input.\n",
    .options = {&option_engine, CLI_TIME_OPTIONS, CLI_FRAME_OPTIONS, &cli_option_json,
                CLI_INPUT_OPTIONS},
    .examples = {{"swivel colliders stack.gltf", "pose and size of every shape"},
                 {"swivel colliders stack.gltf --engine jolt", "as Jolt's constructors take them"},
                 {"swivel colliders stack.gltf --to unreal --json", "in Unreal's axes and unit"}},
    .run = run,
};
