/* A scene's nodes as an indented tree. */
#ifndef SWIVEL_CLI_OUTPUT_TREE_H
#define SWIVEL_CLI_OUTPUT_TREE_H

#include "cli/input.h"
#include "cli/output/table.h"

typedef struct cli_tree_row {
    size_t node;
    size_t depth; /* 0 for a top-level node */
} cli_tree_row;

/* Every node, each followed by its descendants, for free(). Reports a failure and returns NULL. */
cli_tree_row *cli_tree_rows(const cli_input *input);

/* A cell with the node's name, indented. Deep levels are numbered instead of indented further. */
void cli_tree_cell(cli_table *table, const cli_input *input, cli_tree_row row);

#endif
