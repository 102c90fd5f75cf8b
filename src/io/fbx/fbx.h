/* The FBX reader. docs/architecture.md has a table of its layers. */
#ifndef SWIVEL_IO_FBX_FBX_H
#define SWIVEL_IO_FBX_FBX_H

#include <stdbool.h>

#include "scene/build/build.h"
#include "support/text/span.h"

bool swvi_fbx_is_binary(swvi_text head);
bool swvi_fbx_is_text(swvi_text head);
swv_status swvi_fbx_read_binary(swvi_build *build, swvi_text content);
swv_status swvi_fbx_read_text(swvi_build *build, swvi_text content);

#endif
