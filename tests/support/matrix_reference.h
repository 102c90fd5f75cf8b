/* Long double references for inverses, projections and decompositions. */
#ifndef SWIVEL_TESTS_SUPPORT_MATRIX_REFERENCE_H
#define SWIVEL_TESTS_SUPPORT_MATRIX_REFERENCE_H

#include "support/reference.h"

/* By expansion along the first row. */
long double ref_mat4_determinant(ref_mat4 m);
/* By Cramer's rule. */
ref_mat4 ref_mat4_adjugate_inverse(ref_mat4 m);
/* With the divide by w. */
ref_vec3 ref_mat4_coordinates(ref_mat4 m, ref_vec3 point);
/* |actual - expected| / |expected| over the 3x3 parts, in the Frobenius norm. */
long double ref_linear_residual(ref_mat4 actual, ref_mat4 expected);
/* The rotation about z by an angle in degrees. */
ref_quat ref_turn_z(long double degrees);

#endif
