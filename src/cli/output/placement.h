/* A world matrix as people read it: table cells for position, rotation, scale and marks. */
#ifndef SWIVEL_CLI_OUTPUT_PLACEMENT_H
#define SWIVEL_CLI_OUTPUT_PLACEMENT_H

#include <swivel/mat4.h>

#include "cli/output/table.h"

/* The columns that the cells below fill. */
/* clang-format off */
#define CLI_VECTOR_COLUMNS {4, true}, {2, true}, {2, true}
#define CLI_PLACEMENT_COLUMNS CLI_VECTOR_COLUMNS, CLI_VECTOR_COLUMNS, CLI_VECTOR_COLUMNS, {3, false}
/* clang-format on */

/* Three cells. A coordinate far below the others or `size` is rounding noise, and shown as 0. */
void cli_position_cells(cli_table *table, swv_vec3_d p, double size);

/* Three cells: extrinsic-xyz angles in degrees. */
void cli_rotation_cells(cli_table *table, swv_quat_d rotation);

void cli_placement_titles(cli_table *table);

/* The scale takes the signs of `own_scale` where they fit the matrix; else a mirror is shown on x.
 * A position far below `scene_size` is rounding noise, and shown as 0. */
void cli_placement_cells(cli_table *table, const swv_mat4_d *world, swv_vec3_d own_scale,
                         double scene_size);

#endif
