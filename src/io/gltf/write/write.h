/* glTF 2.0 from what a scene holds, whatever its source. */
#ifndef SWIVEL_IO_GLTF_WRITE_WRITE_H
#define SWIVEL_IO_GLTF_WRITE_WRITE_H

#include "scene/convert/plan.h"

/* Fails as swv_scene_write_gltf does. SWV_ERR_MEMORY comes with no message. */
swv_status swvi_gltf_write(const swv_output *output, swvi_plan *plan);

#endif
