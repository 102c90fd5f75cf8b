/** @file
 *  All of Swivel: core.h, and the functions of libswivel_io, which are marked SWV_IO_API. In a
 *  build without that library, this header is core.h alone. */
#ifndef SWIVEL_SWIVEL_H
#define SWIVEL_SWIVEL_H

#include "core.h"

#include "animation.h"
#include "baked_keys.h"
#include "builder.h"
#include "check.h"
#include "compare.h"
#include "convert.h"
#include "draw.h"
#include "edit.h"
#include "error.h"
#include "explain.h"
#include "io.h"
#include "output.h"
#include "pose.h"
#include "scene.h"
#include "scene_bake.h"
#include "scene_bodies.h"
#include "scene_mesh.h"
#include "scene_physics.h"
#include "stored_keys.h"

#endif
