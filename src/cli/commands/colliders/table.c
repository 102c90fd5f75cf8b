#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands/colliders/listing.h"
#include "cli/output/heading.h"
#include "cli/output/number.h"
#include "cli/output/placement.h"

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
    const double half[] = {shape->half_extents.x, shape->half_extents.y, shape->half_extents.z};
    for (int i = 0; shape->type == SWV_SHAPE_PLANE && i < 3; i++) {
        if (i == shape->axis)
            continue;
        add_text(&size, *size.text ? " x " : "");
        add_text(&size, half[i] > 0 ? cli_rounded(2 * half[i]).text : "endless");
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
    else if (collider->mass_kind != SWV_MASS_STATED)
        cli_table_cell(table, collider->mass_kind == SWV_MASS_INFINITE ? "infinite" : "unstated");
    else
        cli_table_number(table, collider->body.mass);
}

static void marks_cell(cli_table *table, const swv_body_part *item)
{
    const swv_placement_d *placement = &item->placed.placement;
    const swv_collision_filter filter = item->collider->body.filter;
    phrase marks = {0};
    if (item->placed.degenerate)
        add_item(&marks, "degenerate");
    else if (!placement->exact)
        add_number(&marks, placement->approximate ? "approximate: within " : "within ",
                   placement->error);
    if (item->collider->is_sampled)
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
    const cli_listing *list = user;
    cli_table_cell(table, "node");
    cli_table_cell(table, list->engine_name ? "class" : "shape");
    cli_table_cell(table, list->engine_name ? "arguments" : "size");
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        cli_table_cell(table, titles[i]);
    cli_table_end_row(table);
    for (size_t i = 0; i < swv_bodies_part_count(list->bodies); i++) {
        const swv_body_part *item = swv_bodies_part(list->bodies, i);
        const swv_rigid_d *pose = &item->placed.placement.pose;
        cli_table_cell(table, cli_input_node_path(&list->input, item->collider->node));
        if (cli_shows_engine(list, item))
            engine_cells(table, &item->engine);
        else
            shape_cells(table, &item->placed);
        cli_position_cells(table, pose->position, item->placed.bounding_box.x);
        cli_rotation_cells(table, cli_shows_engine(list, item) ? cli_engine_rotation(item)
                                                               : pose->rotation);
        mass_cell(table, item->collider);
        marks_cell(table, item);
        cli_table_end_row(table);
    }
}

void cli_print_collider_table(const cli_listing *list, swvi_sink *out)
{
    static const cli_column columns[] = {{0, false},         {3, false},         {2, false},
                                         CLI_VECTOR_COLUMNS, CLI_VECTOR_COLUMNS, {3, true},
                                         {3, false}};
    cli_input_print_heading(&list->input, out);
    if (swv_bodies_count(list->bodies) == 0) {
        swvi_sink_text(out, "No colliders.\n");
        return;
    }
    phrase legend = {0};
    add_number(&legend, "World space; rotations in degrees, extrinsic-xyz; gravity ",
               list->gravity);
    add_text(&legend, " along up");
    if (swv_vec3_length_d(list->gravity_vector) > (1 + 1e-9) * fabs(list->gravity)) {
        add_number(&legend, ", of ", list->gravity_vector.x);
        add_number(&legend, " ", list->gravity_vector.y);
        add_number(&legend, " ", list->gravity_vector.z);
    }
    add_text(&legend, ".\n\n");
    swvi_sink_text(out, legend.text);
    cli_table_print(out, columns, table_rows, list);
}
