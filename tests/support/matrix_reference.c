#include "support/matrix_reference.h"

#include <math.h>

static long double cofactor(const ref_mat4 *m, int row, int column)
{
    ref_vec3 rest[3];
    for (int i = 0; i < 3; i++) {
        const int first = 4 * (i + (i >= column));
        rest[i] = (ref_vec3){m->m[first + (row <= 0)], m->m[first + 1 + (row <= 1)],
                             m->m[first + 2 + (row <= 2)]};
    }
    const long double minor = ref_vec3_dot(ref_vec3_cross(rest[0], rest[1]), rest[2]);
    return (row + column) % 2 ? -minor : minor;
}

long double ref_mat4_determinant(ref_mat4 m)
{
    long double sum = 0;
    for (int i = 0; i < 16; i += 4)
        sum += m.m[i] * cofactor(&m, 0, i / 4);
    return sum;
}

ref_mat4 ref_mat4_adjugate_inverse(ref_mat4 m)
{
    const long double determinant = ref_mat4_determinant(m);
    ref_mat4 inverse;
    for (int i = 0; i < 16; i++)
        inverse.m[i] = cofactor(&m, i / 4, i % 4) / determinant;
    return inverse;
}

ref_vec3 ref_mat4_coordinates(ref_mat4 m, ref_vec3 point)
{
    const long double w = ref_vec3_dot((ref_vec3){m.m[3], m.m[7], m.m[11]}, point) + m.m[15];
    return ref_vec3_scale(ref_mat4_point(m, point), 1 / w);
}

long double ref_linear_residual(ref_mat4 actual, ref_mat4 expected)
{
    long double error = 0, norm = 0;
    for (int i = 0; i < 12; i++) {
        if (i % 4 == 3)
            continue;
        error = hypotl(error, actual.m[i] - expected.m[i]);
        norm = hypotl(norm, expected.m[i]);
    }
    return error == 0 ? 0 : error / norm;
}

ref_quat ref_turn_z(long double degrees)
{
    return ref_quat_from_axis_angle((ref_vec3){0, 0, 1}, ref_radians(degrees));
}
