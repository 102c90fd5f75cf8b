/* Textbook formulas in long double, to judge Swivel by. They call nothing in Swivel.
 * Where long double is no wider than double, test.c skips the _d tests. */
#ifndef SWIVEL_TESTS_SUPPORT_REFERENCE_H
#define SWIVEL_TESTS_SUPPORT_REFERENCE_H

#include <stddef.h>

#define REF_PI 3.14159265358979323846264338327950288L

typedef struct ref_vec3 {
    long double x, y, z;
} ref_vec3;

typedef struct ref_quat {
    long double x, y, z, w;
} ref_quat;

/* Column-major: m[4 * column + row]. */
typedef struct ref_mat4 {
    long double m[16];
} ref_mat4;

/* Drops whole turns first, so that huge angles keep their accuracy. */
long double ref_radians(long double degrees);
ref_vec3 ref_vec3_radians(ref_vec3 degrees);

ref_vec3 ref_vec3_add(ref_vec3 a, ref_vec3 b);
ref_vec3 ref_vec3_scale(ref_vec3 v, long double factor);
ref_vec3 ref_vec3_cross(ref_vec3 a, ref_vec3 b);
long double ref_vec3_dot(ref_vec3 a, ref_vec3 b);
long double ref_vec3_length(ref_vec3 v);
long double ref_vec3_distance(ref_vec3 a, ref_vec3 b);

/* The axis may have any length but zero. */
ref_quat ref_quat_from_axis_angle(ref_vec3 axis, long double angle);
ref_quat ref_quat_mul(ref_quat a, ref_quat b);
ref_quat ref_quat_conjugate(ref_quat q);
long double ref_quat_length(ref_quat q);
/* q v q* / |q|^2, so q may have any length but zero. */
ref_vec3 ref_quat_rotate(ref_quat q, ref_vec3 v);

/* The angle between two rotations, in radians, whatever their signs and lengths. */
long double ref_rotation_error(ref_quat a, ref_quat b);

/* An Euler order is spelled as in SciPy: "XYZ" is intrinsic, Rx Ry Rz, and "xyz" is extrinsic,
 * Rz Ry Rx. Angles are in radians and stored as Swivel does: by axis, or by letter where an axis
 * repeats. */
ref_quat ref_quat_from_euler(ref_vec3 angles, const char *letters);
ref_mat4 ref_mat4_from_euler(ref_vec3 angles, const char *letters);
/* Which part of the stored angles (0 is x) belongs to letters[position]. */
int ref_euler_slot(const char *letters, int position);
/* Stores three angles that are listed in the order of the letters. */
ref_vec3 ref_euler_from_listed(const long double listed[3], const char *letters);

ref_mat4 ref_mat4_identity(void);
ref_mat4 ref_mat4_translation(ref_vec3 offset);
ref_mat4 ref_mat4_scaling(ref_vec3 scale);
/* Maya's: adds xy times y and xz times z to x, and yz times z to y. */
ref_mat4 ref_mat4_shear(ref_vec3 shear);
ref_mat4 ref_mat4_from_quat(ref_quat q);
ref_mat4 ref_mat4_from_trs(ref_vec3 translation, ref_quat rotation, ref_vec3 scale);
ref_mat4 ref_mat4_transpose(ref_mat4 m);
ref_mat4 ref_mat4_mul(ref_mat4 a, ref_mat4 b);
/* factors[0] * factors[1] * ... */
ref_mat4 ref_mat4_product(const ref_mat4 *factors, size_t count);
/* Ignores the last row. */
ref_vec3 ref_mat4_point(ref_mat4 m, ref_vec3 point);
/* Each entry rounded to a whole number: the ideal of a matrix made of right angles. */
ref_mat4 ref_mat4_round(ref_mat4 m);

/* The largest difference of two entries, over the larger of 1 and the largest entry expected.
 * NaN if any entry is. */
long double ref_mat4_error(ref_mat4 actual, ref_mat4 expected);

#endif
