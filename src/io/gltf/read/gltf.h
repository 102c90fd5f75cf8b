/* The glTF reader: 1.0 and 2.0, text and binary. */
#ifndef SWIVEL_IO_GLTF_READ_GLTF_H
#define SWIVEL_IO_GLTF_READ_GLTF_H

#include "io/gltf/document/container.h"
#include "scene/build/build.h"

swv_status swvi_gltf_read(swvi_build *build, swvi_text content);

#endif
