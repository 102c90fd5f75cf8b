/* Converts a glTF 2.0 file by editing its own JSON, so that the rest of it is carried over. */
#ifndef SWIVEL_IO_GLTF_WRITE_REWRITE_H
#define SWIVEL_IO_GLTF_WRITE_REWRITE_H

#include "scene/convert/plan.h"

/* The plan's scene must have kept its source. */
swv_status swvi_gltf_rewrite(const swv_output *output, swvi_plan *plan);

#endif
