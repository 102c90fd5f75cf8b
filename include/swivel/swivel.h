/** @file
 *  All of Swivel. The functions of io.h, pose.h and scene.h are in libswivel_io. */
#ifndef SWIVEL_SWIVEL_H
#define SWIVEL_SWIVEL_H

#include "aim.h"
#include "base.h"
#include "cglm.h"
#include "curve.h"
#include "dual_quat.h"
#include "error.h"
#include "euler.h"
#include "frame.h"
#include "hierarchy.h"
#include "io.h"
#include "mat3.h"
#include "mat4.h"
#include "morph.h"
#include "node.h"
#include "pivot.h"
#include "pivot_frame.h"
#include "polygon.h"
#include "pose.h"
#include "projection.h"
#include "quat.h"
#include "quat_aim.h"
#include "relative.h"
#include "rotation.h"
#include "scene.h"
#include "skin.h"
#include "status.h"
#include "tangent.h"
#include "trig.h"
#include "trs.h"
#include "types.h"
#include "vec3.h"
#include "vertices.h"

#endif
