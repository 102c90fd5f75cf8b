#include "cli/output/placement.h"

#include <math.h>

#include <swivel/euler.h>
#include <swivel/trs.h>

#include "math/in_double.h"

/* Exporters work in single precision, so a quarter turn leaves this much in the wrong component. */
static const double float_noise = 2e-7;
static const double double_noise = 1e-13;
static const double visible_shear = 1e-5;
static const double steps_per_degree = 1000;

void cli_placement_titles(cli_table *table)
{
    static const char *const titles[] = {"position x", "rotation x", "scale x"};
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++) {
        cli_table_cell(table, titles[i]);
        cli_table_cell(table, "y");
        cli_table_cell(table, "z");
    }
}

static void vector_cells(cli_table *table, swv_vec3_d v, double noise)
{
    cli_table_number(table, fabs(v.x) < noise ? 0 : v.x);
    cli_table_number(table, fabs(v.y) < noise ? 0 : v.y);
    cli_table_number(table, fabs(v.z) < noise ? 0 : v.z);
}

void cli_position_cells(cli_table *table, swv_vec3_d p, double size)
{
    const double largest = vec3_largest_magnitude(p);
    vector_cells(table, p, fmax(largest * float_noise, size * double_noise));
}

static void angle_cell(cli_table *table, double degrees)
{
    const double rounded = round(degrees * steps_per_degree) / steps_per_degree;
    cli_table_number(table, rounded == -180 ? 180 : rounded);
}

void cli_rotation_cells(cli_table *table, swv_quat_d rotation)
{
    const swv_vec3_d degrees = swv_quat_to_euler_deg_d(rotation, SWV_EXTRINSIC_XYZ);
    angle_cell(table, degrees.x);
    angle_cell(table, degrees.y);
    angle_cell(table, degrees.z);
}

static const char *marks(swv_vec3_d scale, double shear)
{
    const bool mirrored = ((scale.x < 0) + (scale.y < 0) + (scale.z < 0)) % 2 == 1;
    if (shear > visible_shear)
        return mirrored ? "shear, mirror" : "shear";
    return mirrored ? "mirror" : "";
}

void cli_placement_cells(cli_table *table, const swv_mat4_d *world, swv_vec3_d own_scale,
                         double scene_size)
{
    double shear = 0;
    const swv_trs_d trs = swv_mat4_to_trs_d(world, mirror_of_scale(own_scale), &shear);
    cli_position_cells(table, trs.translation, scene_size);
    cli_rotation_cells(table, trs.rotation);
    vector_cells(table, trs.scale, 0);
    cli_table_cell(table, marks(trs.scale, shear));
}
