/* JSON text that editors and careless exporters save, and jansson refuses. Only the spelling of
 * strings and spaces is mended: never the structure, and never a number. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_JSON_REPAIR_H
#define SWIVEL_IO_GLTF_DOCUMENT_JSON_REPAIR_H

#include "scene/build/build.h"
#include "support/text/span.h"

/* Gives a mended copy in the scratch arena, with a warning for each kind of fault. *out has no data
 * if there is nothing to mend. `json` points into the report's source. */
swv_status swvi_gltf_repair_json(swvi_text *out, swvi_build *build, swvi_text json);

#endif
