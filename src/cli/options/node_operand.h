/* The NODE operand: a name, a path, or "@" and an index. */
#ifndef SWIVEL_CLI_OPTIONS_NODE_OPERAND_H
#define SWIVEL_CLI_OPTIONS_NODE_OPERAND_H

#include "cli/input.h"

/* Finds the one node that text means. If there is none or several, reports candidates and returns
 * false. */
bool cli_find_one_node(size_t *node, const cli_input *input, const char *text);

#endif
