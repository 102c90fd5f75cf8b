/** @file
 *  All of Swivel. */
#ifndef SWIVEL_SWIVEL_H
#define SWIVEL_SWIVEL_H

#include "base.h"
#include "euler.h"
#include "frame.h"
#include "hierarchy.h"
#include "mat3.h"
#include "mat4.h"
#include "pivot.h"
#include "quat.h"
#include "status.h"
#include "trig.h"
#include "trs.h"
#include "types.h"
#include "vec3.h"

#endif
