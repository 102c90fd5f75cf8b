/** @file
 *  The value types, and the conventions that hold everywhere.
 *
 *  Vectors are columns, so a * b applies b first. Angles are radians unless a name has _deg.
 *  Every type and function has a float (_f) and a double (_d) form. Structs are plain, naturally
 *  aligned, and never change. Lengths and times are in any one unit, unless a comment names one.
 *  A pointer may be NULL only where a comment says so.
 *
 *  A function whose name has _n is a batch over count items, on SIMD lanes:
 *  - Each array comes with its stride in bytes. Pointers and strides need only the scalar's
 *    alignment. Packed arrays are fastest.
 *  - An input stride of 0 repeats one value. An output stride is at least the item's size.
 *  - The output may be an input itself where their strides are equal, and must not otherwise
 *    overlap one.
 *  - No byte outside the items is touched. With a count of 0, pointers may be NULL.
 *  - Where an item can fail by itself, the batch does all the others, and returns how many failed.
 *  - An item's result does not depend on its place, the count or the strides. It may differ in the
 *    last bits from the single call's, and between SIMD targets. */
#ifndef SWIVEL_TYPES_H
#define SWIVEL_TYPES_H

#include "base.h"

/** A point, a direction, a scale or three Euler angles. */
typedef struct swv_vec3_f {
    float x, y, z;
} swv_vec3_f;

typedef struct swv_vec3_d {
    double x, y, z;
} swv_vec3_d;

/** A Hamilton quaternion, with the scalar part last. q and -q are the same rotation. */
typedef struct swv_quat_f {
    float x, y, z, w;
} swv_quat_f;

typedef struct swv_quat_d {
    double x, y, z, w;
} swv_quat_d;

/** A column-major 3x3 matrix: m[3 * column + row]. */
typedef struct swv_mat3_f {
    float m[9];
} swv_mat3_f;

typedef struct swv_mat3_d {
    double m[9];
} swv_mat3_d;

/** A column-major 4x4 matrix: m[4 * column + row], with the translation at 12, 13 and 14. */
typedef struct swv_mat4_f {
    float m[16];
} swv_mat4_f;

typedef struct swv_mat4_d {
    double m[16];
} swv_mat4_d;

/** The transform T * R * S: scale first, then rotate, then translate. */
typedef struct swv_trs_f {
    swv_vec3_f translation;
    swv_quat_f rotation;
    swv_vec3_f scale;
} swv_trs_f;

typedef struct swv_trs_d {
    swv_vec3_d translation;
    swv_quat_d rotation;
    swv_vec3_d scale;
} swv_trs_d;

#endif
