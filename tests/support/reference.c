#include "support/reference.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>

static const ref_vec3 unit_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

long double ref_radians(long double degrees)
{
    return fmodl(degrees, 720) * (REF_PI / 180);
}

ref_vec3 ref_vec3_radians(ref_vec3 degrees)
{
    return (ref_vec3){ref_radians(degrees.x), ref_radians(degrees.y), ref_radians(degrees.z)};
}

ref_vec3 ref_vec3_add(ref_vec3 a, ref_vec3 b)
{
    return (ref_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

ref_vec3 ref_vec3_scale(ref_vec3 v, long double factor)
{
    return (ref_vec3){v.x * factor, v.y * factor, v.z * factor};
}

ref_vec3 ref_vec3_cross(ref_vec3 a, ref_vec3 b)
{
    return (ref_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

long double ref_vec3_dot(ref_vec3 a, ref_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

long double ref_vec3_length(ref_vec3 v)
{
    return sqrtl(ref_vec3_dot(v, v));
}

long double ref_vec3_distance(ref_vec3 a, ref_vec3 b)
{
    return ref_vec3_length(ref_vec3_add(a, ref_vec3_scale(b, -1)));
}

static ref_vec3 vector_part(ref_quat q)
{
    return (ref_vec3){q.x, q.y, q.z};
}

ref_quat ref_quat_from_axis_angle(ref_vec3 axis, long double angle)
{
    const ref_vec3 v = ref_vec3_scale(axis, sinl(angle / 2) / ref_vec3_length(axis));
    return (ref_quat){v.x, v.y, v.z, cosl(angle / 2)};
}

ref_quat ref_quat_mul(ref_quat a, ref_quat b)
{
    const ref_vec3 u = vector_part(a);
    const ref_vec3 v = vector_part(b);
    const ref_vec3 scaled = ref_vec3_add(ref_vec3_scale(v, a.w), ref_vec3_scale(u, b.w));
    const ref_vec3 sum = ref_vec3_add(scaled, ref_vec3_cross(u, v));
    return (ref_quat){sum.x, sum.y, sum.z, a.w * b.w - ref_vec3_dot(u, v)};
}

ref_quat ref_quat_conjugate(ref_quat q)
{
    return (ref_quat){-q.x, -q.y, -q.z, q.w};
}

long double ref_quat_length(ref_quat q)
{
    return hypotl(ref_vec3_length(vector_part(q)), q.w);
}

ref_vec3 ref_quat_rotate(ref_quat q, ref_vec3 v)
{
    const ref_quat pure = {v.x, v.y, v.z, 0};
    const ref_quat turned = ref_quat_mul(ref_quat_mul(q, pure), ref_quat_conjugate(q));
    return ref_vec3_scale(vector_part(turned), 1 / ref_quat_mul(q, ref_quat_conjugate(q)).w);
}

long double ref_rotation_error(ref_quat a, ref_quat b)
{
    const ref_quat between = ref_quat_mul(ref_quat_conjugate(a), b);
    if (ref_quat_length(between) == 0)
        return NAN; /* a zero quaternion is no rotation, and must not pass for a perfect one */
    return 2 * atan2l(ref_vec3_length(vector_part(between)), fabsl(between.w));
}

static int axis_of(char letter)
{
    return tolower((unsigned char)letter) - 'x';
}

int ref_euler_slot(const char *letters, int position)
{
    return letters[0] == letters[2] ? position : axis_of(letters[position]);
}

ref_vec3 ref_euler_from_listed(const long double listed[3], const char *letters)
{
    long double stored[3] = {0};
    for (int position = 0; position < 3; position++)
        stored[ref_euler_slot(letters, position)] = listed[position];
    return (ref_vec3){stored[0], stored[1], stored[2]};
}

typedef struct axis_turn {
    int axis;
    long double angle;
} axis_turn;

/* The factor at `place`, counted from the left of the product. */
static axis_turn euler_factor(ref_vec3 angles, const char *letters, int place)
{
    const bool intrinsic = isupper((unsigned char)letters[0]);
    const int position = intrinsic ? place : 2 - place;
    const long double stored[3] = {angles.x, angles.y, angles.z};
    return (axis_turn){axis_of(letters[position]), stored[ref_euler_slot(letters, position)]};
}

ref_quat ref_quat_from_euler(ref_vec3 angles, const char *letters)
{
    ref_quat product = {0, 0, 0, 1};
    for (int place = 0; place < 3; place++) {
        const axis_turn turn = euler_factor(angles, letters, place);
        product = ref_quat_mul(product, ref_quat_from_axis_angle(unit_axes[turn.axis], turn.angle));
    }
    return product;
}

static ref_mat4 axis_rotation(axis_turn turn)
{
    const int from = (turn.axis + 1) % 3;
    const int towards = (turn.axis + 2) % 3;
    ref_mat4 r = ref_mat4_identity();
    r.m[4 * from + from] = r.m[4 * towards + towards] = cosl(turn.angle);
    r.m[4 * from + towards] = sinl(turn.angle);
    r.m[4 * towards + from] = -r.m[4 * from + towards];
    return r;
}

ref_mat4 ref_mat4_from_euler(ref_vec3 angles, const char *letters)
{
    ref_mat4 factors[3];
    for (int place = 0; place < 3; place++)
        factors[place] = axis_rotation(euler_factor(angles, letters, place));
    return ref_mat4_product(factors, 3);
}

static void set_column(ref_mat4 *m, size_t column, ref_vec3 v)
{
    m->m[4 * column] = v.x;
    m->m[4 * column + 1] = v.y;
    m->m[4 * column + 2] = v.z;
}

ref_mat4 ref_mat4_identity(void)
{
    return ref_mat4_scaling((ref_vec3){1, 1, 1});
}

ref_mat4 ref_mat4_translation(ref_vec3 offset)
{
    ref_mat4 m = ref_mat4_identity();
    set_column(&m, 3, offset);
    return m;
}

ref_mat4 ref_mat4_scaling(ref_vec3 scale)
{
    return (ref_mat4){{[0] = scale.x, [5] = scale.y, [10] = scale.z, [15] = 1}};
}

ref_mat4 ref_mat4_shear(ref_vec3 shear)
{
    return (ref_mat4){{1, 0, 0, 0, shear.x, 1, 0, 0, shear.y, shear.z, 1, 0, 0, 0, 0, 1}};
}

ref_mat4 ref_mat4_from_quat(ref_quat q)
{
    ref_mat4 m = ref_mat4_identity();
    for (size_t column = 0; column < 3; column++)
        set_column(&m, column, ref_quat_rotate(q, unit_axes[column]));
    return m;
}

ref_mat4 ref_mat4_from_trs(ref_vec3 translation, ref_quat rotation, ref_vec3 scale)
{
    const ref_mat4 factors[] = {ref_mat4_translation(translation), ref_mat4_from_quat(rotation),
                                ref_mat4_scaling(scale)};
    return ref_mat4_product(factors, 3);
}

ref_mat4 ref_mat4_transpose(ref_mat4 m)
{
    ref_mat4 transposed;
    for (int i = 0; i < 16; i++)
        transposed.m[i] = m.m[4 * (i % 4) + i / 4];
    return transposed;
}

ref_mat4 ref_mat4_mul(ref_mat4 a, ref_mat4 b)
{
    ref_mat4 product = {{0}};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int k = 0; k < 4; k++)
                product.m[4 * column + row] += a.m[4 * k + row] * b.m[4 * column + k];
    return product;
}

ref_mat4 ref_mat4_product(const ref_mat4 *factors, size_t count)
{
    ref_mat4 product = factors[0];
    for (size_t i = 1; i < count; i++)
        product = ref_mat4_mul(product, factors[i]);
    return product;
}

ref_vec3 ref_mat4_point(ref_mat4 m, ref_vec3 point)
{
    const ref_mat4 moved = ref_mat4_mul(m, ref_mat4_translation(point));
    return (ref_vec3){moved.m[12], moved.m[13], moved.m[14]};
}

ref_mat4 ref_mat4_round(ref_mat4 m)
{
    for (int i = 0; i < 16; i++)
        m.m[i] = roundl(m.m[i]);
    return m;
}

long double ref_mat4_error(ref_mat4 actual, ref_mat4 expected)
{
    long double worst = 0;
    long double size = 1;
    for (int i = 0; i < 16; i++) {
        const long double difference = fabsl(actual.m[i] - expected.m[i]);
        if (isnan(difference))
            return NAN;
        worst = fmaxl(worst, difference);
        size = fmaxl(size, fabsl(expected.m[i]));
    }
    return worst / size;
}
