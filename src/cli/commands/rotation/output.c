#include "cli/commands/rotation/output.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <swivel/rotation.h>
#include <swivel/vec3.h>

#include "cli/output/json.h"
#include "cli/output/report.h"
#include "cli/output/table.h"
#include "support/text/number.h"

/* Enough to read a float back exactly. */
enum { SHOWN_DIGITS = 9, LINE_SIZE = 120 };

static const double rounding_noise = 1e-13;
/* Within this many degrees of the lock, the outer angles magnify an error 500 times or more. */
static const double near_lock_degrees = 0.1;

typedef struct euler_form {
    const char *order;
    swv_vec3_d degrees, radians;
    bool locked;
} euler_form;

static euler_form euler_of(swv_quat_d q, swv_euler_order order)
{
    euler_form form = {.order = swv_euler_order_name(order)};
    form.degrees = swv_quat_to_euler_lock_deg_d(q, order, &form.locked);
    form.radians = swv_quat_to_euler_lock_d(q, order, NULL);
    return form;
}

static double degrees_from_lock(const euler_form *form)
{
    const char *letters = strchr(form->order, '-') + 1;
    const double angles[] = {form->degrees.x, form->degrees.y, form->degrees.z};
    if (letters[0] == letters[2])
        return 90 - fabs(angles[1] - 90);
    return 90 - fabs(angles[letters[1] - 'x']);
}

static const char *lock_note(const euler_form *form)
{
    if (form->locked)
        return "gimbal lock: other angles give this too";
    return degrees_from_lock(form) < near_lock_degrees ? "near gimbal lock" : "";
}

static void number_row(cli_table *table, const char *title, const char *layout,
                       const double *values, size_t count, const char *note)
{
    cli_table_cell(table, title);
    cli_table_cell(table, layout);
    for (size_t i = 0; i < 4; i++) {
        char text[SWVI_NUMBER_SIZE] = "";
        if (i < count)
            swvi_format_rounded(text, fabs(values[i]) < rounding_noise ? 0 : values[i],
                                SHOWN_DIGITS);
        cli_table_cell(table, text);
    }
    cli_table_cell(table, note);
    cli_table_end_row(table);
}

static void vector_row(cli_table *table, const char *title, const char *layout, swv_vec3_d v,
                       const char *note)
{
    number_row(table, title, layout, (const double[]){v.x, v.y, v.z}, 3, note);
}

static void axis_angle_row(cli_table *table, const char *title, const char *layout,
                           swv_axis_angle_d turn)
{
    number_row(table, title, layout,
               (const double[]){turn.axis.x, turn.axis.y, turn.axis.z, turn.angle}, 4, "");
}

static void euler_rows(cli_table *table, swv_quat_d q, swv_euler_order order)
{
    const euler_form form = euler_of(q, order);
    char title[LINE_SIZE];
    snprintf(title, sizeof title, "euler %s", form.order);
    vector_row(table, title, "degrees", form.degrees, lock_note(&form));
    vector_row(table, "", "radians", form.radians, "");
}

static void table_rows(cli_table *table, const void *user)
{
    const cli_rotation_report *report = user;
    const swv_quat_d q = report->rotation.quat;
    number_row(table, "quat", "x y z w", (const double[]){q.x, q.y, q.z, q.w}, 4, "");
    number_row(table, "quat-wxyz", "w x y z", (const double[]){q.w, q.x, q.y, q.z}, 4, "");
    for (swv_euler_order order = 0; order < SWV_EULER_ORDER_COUNT; order++)
        if (report->all_orders || order == report->order)
            euler_rows(table, q, order);

    const swv_axis_angle_d turn = swv_quat_to_axis_angle_deg_d(q);
    axis_angle_row(table, "axis-angle", "degrees", turn);
    axis_angle_row(table, "", "radians", swv_quat_to_axis_angle_d(q));
    vector_row(table, "rotvec", "degrees", swv_vec3_scale_d(turn.axis, turn.angle), "");
    vector_row(table, "", "radians", swv_quat_to_rotation_vector_d(q), "");

    const swv_mat3_d m = swv_quat_to_mat3_d(q);
    for (size_t row = 0; row < 3; row++)
        vector_row(table, row == 0 ? "matrix" : "", row == 0 ? "rows" : "",
                   (swv_vec3_d){m.m[row], m.m[3 + row], m.m[6 + row]}, "");
}

void cli_print_rotation(swvi_sink *out, const cli_rotation_report *report)
{
    static const cli_column columns[] = {{0, false}, {2, false}, {3, true}, {2, true},
                                         {2, true},  {2, true},  {3, false}};
    for (size_t i = 0; i < report->rotation.warning_count; i++)
        cli_note("warning: %s", report->rotation.warnings[i]);

    char line[LINE_SIZE];
    snprintf(line, sizeof line, "Read as %s.\n", report->rotation.read_as);
    swvi_sink_text(out, line);
    if (report->reframed) {
        snprintf(line, sizeof line, "Shown in the frame right %s, up %s, front %s.\n",
                 swv_axis_name(report->frame.right), swv_axis_name(report->frame.up),
                 swv_axis_name(report->frame.front));
        swvi_sink_text(out, line);
    }
    swvi_sink_char(out, '\n');
    cli_table_print(out, columns, table_rows, report);
}

static void write_euler(swvi_json *json, const char *key, swv_quat_d q, swv_euler_order order)
{
    const euler_form form = euler_of(q, order);
    swvi_json_begin_object(json, key);
    swvi_json_string(json, "order", form.order);
    cli_json_vector(json, "degrees", form.degrees);
    cli_json_vector(json, "radians", form.radians);
    swvi_json_bool(json, "gimbal_lock", form.locked);
    swvi_json_end_object(json);
}

static void write_turn(swvi_json *json, swv_quat_d q)
{
    const swv_axis_angle_d turn = swv_quat_to_axis_angle_deg_d(q);
    swvi_json_begin_object(json, "axis_angle");
    cli_json_vector(json, "axis", turn.axis);
    swvi_json_double(json, "degrees", turn.angle);
    swvi_json_double(json, "radians", swv_quat_to_axis_angle_d(q).angle);
    swvi_json_end_object(json);
    swvi_json_begin_object(json, "rotation_vector");
    cli_json_vector(json, "degrees", swv_vec3_scale_d(turn.axis, turn.angle));
    cli_json_vector(json, "radians", swv_quat_to_rotation_vector_d(q));
    swvi_json_end_object(json);
}

void cli_print_rotation_json(swvi_sink *out, const cli_rotation_report *report)
{
    swvi_json json = cli_begin_json(out, report->frame);
    swvi_json_begin_array(&json, "warnings");
    for (size_t i = 0; i < report->rotation.warning_count; i++)
        swvi_json_string(&json, NULL, report->rotation.warnings[i]);
    swvi_json_end_array(&json);

    const swv_quat_d q = report->rotation.quat;
    cli_json_quat(&json, "quat", q);
    write_euler(&json, "euler", q, report->order);
    if (report->all_orders) {
        swvi_json_begin_array(&json, "all_orders");
        for (swv_euler_order order = 0; order < SWV_EULER_ORDER_COUNT; order++)
            write_euler(&json, NULL, q, order);
        swvi_json_end_array(&json);
    }
    write_turn(&json, q);
    const swv_mat3_d mat3 = swv_quat_to_mat3_d(q);
    const swv_mat4_d mat4 = swv_quat_to_mat4_d(q);
    swvi_json_doubles(&json, "mat3", mat3.m, 9);
    swvi_json_doubles(&json, "mat4", mat4.m, 16);
    swvi_json_end_object(&json);
}
