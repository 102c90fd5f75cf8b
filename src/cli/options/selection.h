/* --node GLOB */
#ifndef SWIVEL_CLI_OPTIONS_SELECTION_H
#define SWIVEL_CLI_OPTIONS_SELECTION_H

#include "cli/input.h"

extern const cli_option cli_option_node;

/* For each node, its index among those that match, or -1; for free(). A NULL glob matches all. If
 * a glob matches none, or memory runs out, it reports that and returns NULL. */
int32_t *cli_select_nodes(const cli_input *input, const char *glob);

/* cli_input_afford_text for the paths of those nodes, or with a NULL index of all. */
bool cli_afford_paths(const cli_input *input, const int32_t *index);

#endif
