/* The FBX reader, in three layers: records (record.h, from binary.c or text.c), the document of
 * objects and links (document.h), and one file for each part of the scene. */
#ifndef SWIVEL_IO_FBX_FBX_H
#define SWIVEL_IO_FBX_FBX_H

#include <stdbool.h>

#include "scene/build.h"
#include "scene/text.h"

bool swvi_fbx_is_binary(swvi_text head);
bool swvi_fbx_is_text(swvi_text head);
swv_status swvi_fbx_read_binary(swvi_build *build, swvi_text content);
swv_status swvi_fbx_read_text(swvi_build *build, swvi_text content);

#endif
