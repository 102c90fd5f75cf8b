/** @file
 *  The attributes of a mesh's vertices that a transform changes, in the caller's arrays. */
#ifndef SWIVEL_VERTICES_H
#define SWIVEL_VERTICES_H

#include "tangent.h"
#include "types.h"

/** Arrays to write. Each is NULL, or follows the rules of a batch, with its stride in bytes. */
typedef struct swv_vertices_f {
    swv_vec3_f *positions;
    size_t positions_stride;
    swv_vec3_f *normals;
    size_t normals_stride;
    swv_tangent_f *tangents;
    size_t tangents_stride;
} swv_vertices_f;

typedef struct swv_vertices_d {
    swv_vec3_d *positions;
    size_t positions_stride;
    swv_vec3_d *normals;
    size_t normals_stride;
    swv_tangent_d *tangents;
    size_t tangents_stride;
} swv_vertices_d;

/** Arrays to read, as swv_vertices_f has those to write. */
typedef struct swv_const_vertices_f {
    const swv_vec3_f *positions;
    size_t positions_stride;
    const swv_vec3_f *normals;
    size_t normals_stride;
    const swv_tangent_f *tangents;
    size_t tangents_stride;
} swv_const_vertices_f;

typedef struct swv_const_vertices_d {
    const swv_vec3_d *positions;
    size_t positions_stride;
    const swv_vec3_d *normals;
    size_t normals_stride;
    const swv_tangent_d *tangents;
    size_t tangents_stride;
} swv_const_vertices_d;

#endif
