/** @file
 *  The tangent of a mesh's vertex. */
#ifndef SWIVEL_TANGENT_H
#define SWIVEL_TANGENT_H

#include "base.h"

/** A direction along the surface, and a sign: the bitangent is w * cross(normal, tangent). */
typedef struct swv_tangent_f {
    float x, y, z, w;
} swv_tangent_f;

typedef struct swv_tangent_d {
    double x, y, z, w;
} swv_tangent_d;

#endif
