#include "cli/output/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/text/number.h"

enum { INDENT = 2, MAX_INDENTED_DEPTH = 16 };

typedef struct branch {
    size_t descendants;
    size_t next_row; /* where its next child goes */
    size_t child_depth;
} branch;

/* Parents come before their children, so one pass up sizes each subtree and one down places it. */
static void place_rows(cli_tree_row *rows, branch *branches, const cli_input *input)
{
    for (size_t node = input->node_count; node-- > 0;) {
        const int32_t parent = swv_scene_node_parent(input->scene, node);
        if (parent >= 0)
            branches[parent].descendants += 1 + branches[node].descendants;
    }
    branch top = {0};
    for (size_t node = 0; node < input->node_count; node++) {
        const int32_t parent = swv_scene_node_parent(input->scene, node);
        branch *above = parent < 0 ? &top : &branches[parent];
        rows[above->next_row] = (cli_tree_row){node, above->child_depth};
        branches[node].next_row = above->next_row + 1;
        branches[node].child_depth = above->child_depth + 1;
        above->next_row += 1 + branches[node].descendants;
    }
}

cli_tree_row *cli_tree_rows(const cli_input *input)
{
    branch *branches = cli_input_per_node(input, sizeof *branches);
    cli_tree_row *rows = branches ? cli_input_per_node(input, sizeof *rows) : NULL;
    if (rows)
        place_rows(rows, branches, input);
    free(branches);
    return rows;
}

void cli_tree_cell(cli_table *table, const cli_input *input, cli_tree_row row)
{
    char prefix[INDENT * MAX_INDENTED_DEPTH + SWVI_NUMBER_SIZE];
    const size_t indent =
        INDENT * (row.depth < MAX_INDENTED_DEPTH ? row.depth : MAX_INDENTED_DEPTH);
    memset(prefix, ' ', indent);
    prefix[indent] = '\0';
    if (row.depth > MAX_INDENTED_DEPTH)
        snprintf(prefix + indent, sizeof prefix - indent, "[%zu] ", row.depth);
    const char *name = swv_scene_node_name(input->scene, row.node);
    cli_table_prefixed_cell(table, prefix, *name ? name : "(unnamed)");
}
