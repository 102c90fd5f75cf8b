/* Object names in OBJ, which has no quoting. */
#ifndef SWIVEL_IO_OBJ_NAMES_H
#define SWIVEL_IO_OBJ_NAMES_H

#include <swivel/scene.h>

#include "support/memory.h"
#include "support/text/sink.h"

/* For each node with a mesh, whether an earlier one has its name. NULL if out of memory. */
const bool *swvi_obj_find_repeated_names(swvi_arena *arena, const swv_scene *scene);

/* Writes a node's name as one word. Some readers merge objects of one name, so a name that is
 * repeated, empty or already ends in '@' and digits gets the node's index. */
void swvi_obj_write_name(swvi_sink *sink, const swv_scene *scene, size_t node, bool repeated);

#endif
