/* The value types with a lane for each real. With one lane, vectors, quaternions and TRS are the
 * public types themselves. Matrices are columns here; mat_lanes.h converts. */
#ifndef SWIVEL_MATH_TYPES_LANES_H
#define SWIVEL_MATH_TYPES_LANES_H

#include "simd/lane.h"

#if LANE_COUNT == 1
typedef vec3_r lane_vec3;
typedef quat_r lane_quat;
typedef trs_r lane_trs;
#else
typedef struct {
    lane x, y, z;
} lane_vec3;

typedef struct {
    lane x, y, z, w;
} lane_quat;

typedef struct {
    lane_vec3 translation;
    lane_quat rotation;
    lane_vec3 scale;
} lane_trs;
#endif

/* The three columns. */
typedef struct {
    lane_vec3 x, y, z;
} lane_mat3;

typedef struct {
    lane_mat3 linear;
    lane_vec3 translation;
} lane_affine;

typedef struct {
    lane m[16];
} lane_mat4;

#if LANE_COUNT > 1
#include "simd/batch.h"

LANE_LOAD_AND_STORE(vec3, lane_vec3, vec3_r)
LANE_LOAD_AND_STORE(quat, lane_quat, quat_r)
LANE_LOAD_AND_STORE(whole_trs, lane_trs, trs_r)
LANE_LOAD_AND_STORE(mat3, lane_mat3, mat3_r)
LANE_LOAD_AND_STORE(mat4, lane_mat4, mat4_r)

/* Each part comes from chunks of its own, so that a part that goes unused costs nothing. */
LANE_INLINE lane_trs load_trs(const trs_r *base, size_t stride, lane_step at)
{
    if (moves_packed(10))
        return load_whole_trs(base, stride, at);
    const lane_quat head = load_quat((const quat_r *)base, stride, at);
    const lane_quat tail = load_quat((const quat_r *)&base->rotation.w, stride, at);
    return (lane_trs){
        {head.x, head.y, head.z}, load_quat(&base->rotation, stride, at), {tail.y, tail.z, tail.w}};
}

#define store_trs store_whole_trs
#endif

#endif
