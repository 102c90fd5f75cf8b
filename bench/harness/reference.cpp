#include "harness/reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

namespace bench::ref
{
namespace
{

template <class T> Mat4 widen(const T *columns, std::size_t size)
{
    Mat4 wide = scaling({1, 1, 1});
    for (std::size_t column = 0; column < size; column++)
        std::copy_n(columns + size * column, size, &wide[4 * column]);
    return wide;
}

template <std::size_t size>
Real largest_error(const std::array<Real, size> &result, const std::array<Real, size> &expected)
{
    Real difference = 0;
    Real magnitude = 1;
    for (std::size_t i = 0; i < size; i++) {
        if (!std::isfinite(result[i] - expected[i]))
            return std::numeric_limits<Real>::infinity();
        difference = std::max(difference, std::abs(result[i] - expected[i]));
        magnitude = std::max(magnitude, std::abs(expected[i]));
    }
    return difference / magnitude;
}

/// Two equal steps keep the argument within pi / 4, where long double sine is many times faster.
Quat turn_about(char axis, const Vec3 &angles)
{
    const Vec3 direction{Real(axis == 'x'), Real(axis == 'y'), Real(axis == 'z')};
    const Real quarter = dot(direction, angles) / 4;
    const Vec3 v = direction * std::sin(quarter);
    const Quat step{v.x, v.y, v.z, std::cos(quarter)};
    return step * step;
}

} // namespace

Vec3 of(const swv_vec3_f &v)
{
    return {v.x, v.y, v.z};
}

Vec3 of(const swv_vec3_d &v)
{
    return {v.x, v.y, v.z};
}

Quat of(const swv_quat_f &q)
{
    return {q.x, q.y, q.z, q.w};
}

Quat of(const swv_quat_d &q)
{
    return {q.x, q.y, q.z, q.w};
}

Mat4 of(const swv_mat3_f &m)
{
    return widen(m.m, 3);
}

Mat4 of(const swv_mat3_d &m)
{
    return widen(m.m, 3);
}

Mat4 of(const swv_mat4_f &m)
{
    return widen(m.m, 4);
}

Mat4 of(const swv_mat4_d &m)
{
    return widen(m.m, 4);
}

Trs of(const swv_trs_f &trs)
{
    return {of(trs.translation), of(trs.rotation), of(trs.scale)};
}

Trs of(const swv_trs_d &trs)
{
    return {of(trs.translation), of(trs.rotation), of(trs.scale)};
}

Trs of(const swv_rigid_f &rigid)
{
    return {of(rigid.position), of(rigid.rotation), {1, 1, 1}};
}

Trs of(const swv_rigid_d &rigid)
{
    return {of(rigid.position), of(rigid.rotation), {1, 1, 1}};
}

Vec3 operator-(const Vec3 &v)
{
    return {-v.x, -v.y, -v.z};
}

Vec3 operator+(const Vec3 &a, const Vec3 &b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

Vec3 operator-(const Vec3 &a, const Vec3 &b)
{
    return a + -b;
}

Vec3 operator*(const Vec3 &v, Real factor)
{
    return {v.x * factor, v.y * factor, v.z * factor};
}

Vec3 operator*(const Vec3 &a, const Vec3 &b)
{
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

Quat operator*(const Quat &a, const Quat &b)
{
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Mat4 operator*(const Mat4 &a, const Mat4 &b)
{
    Mat4 product{};
    for (std::size_t column = 0; column < 4; column++)
        for (std::size_t row = 0; row < 4; row++)
            for (std::size_t k = 0; k < 4; k++)
                product[4 * column + row] += a[4 * k + row] * b[4 * column + k];
    return product;
}

Vec3 operator*(const Mat4 &m, const Vec3 &point)
{
    const Mat4 moved = m * translation(point);
    return {moved[12], moved[13], moved[14]};
}

Real dot(const Vec3 &a, const Vec3 &b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Real length(const Vec3 &v)
{
    return std::sqrt(dot(v, v));
}

Vec3 radians(const Vec3 &degrees)
{
    return degrees * (std::acos(Real{-1}) / 180);
}

Quat conjugate(const Quat &q)
{
    return {-q.x, -q.y, -q.z, q.w};
}

Quat quat_from_euler(const Vec3 &angles, swv_euler_order order)
{
    constexpr std::array<std::string_view, 6> axes{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    Quat q{0, 0, 0, 1};
    for (const char axis : axes.at(static_cast<std::size_t>(order)))
        q = turn_about(axis, angles) * q;
    return q;
}

Quat step_between(const Quat &a, const Quat &b)
{
    const Quat step = conjugate(a) * b;
    return step * Quat{0, 0, 0, std::copysign(1.0L, step.w)};
}

Vec3 logarithm(const Quat &q)
{
    const Vec3 v{q.x, q.y, q.z};
    return v * (std::atan2(length(v), q.w) / length(v));
}

Quat exponential(const Vec3 &v)
{
    const Vec3 part = v * (std::sin(length(v)) / length(v));
    return {part.x, part.y, part.z, std::cos(length(v))};
}

Quat slerp(const Quat &a, const Quat &b, Real t)
{
    return a * exponential(logarithm(step_between(a, b)) * t);
}

Mat4 translation(const Vec3 &offset)
{
    return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, offset.x, offset.y, offset.z, 1}};
}

Mat4 rotation(const Quat &q)
{
    const Quat x = q * Quat{1, 0, 0, 0} * conjugate(q);
    const Quat y = q * Quat{0, 1, 0, 0} * conjugate(q);
    const Quat z = q * Quat{0, 0, 1, 0} * conjugate(q);
    return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
}

Mat4 scaling(const Vec3 &factors)
{
    return {{factors.x, 0, 0, 0, 0, factors.y, 0, 0, 0, 0, factors.z, 0, 0, 0, 0, 1}};
}

Mat4 matrix(const Trs &trs)
{
    return translation(trs.translation) * rotation(trs.rotation) * scaling(trs.scale);
}

Mat4 inverse_of_unsheared(const Mat4 &m)
{
    Mat4 linear = scaling({1, 1, 1});
    for (std::size_t column = 0; column < 3; column++) {
        const Vec3 axis{m[4 * column], m[4 * column + 1], m[4 * column + 2]};
        for (std::size_t row = 0; row < 3; row++)
            linear[4 * row + column] = m[4 * column + row] / dot(axis, axis);
    }
    return linear * translation({-m[12], -m[13], -m[14]});
}

Real error(Real result, Real expected)
{
    return largest_error<1>({result}, {expected});
}

Real error(const Vec3 &result, const Vec3 &expected)
{
    return largest_error<3>({result.x, result.y, result.z}, {expected.x, expected.y, expected.z});
}

Real error(const Quat &result, const Quat &expected)
{
    const std::array<Real, 4> wanted{expected.x, expected.y, expected.z, expected.w};
    return std::min(largest_error({result.x, result.y, result.z, result.w}, wanted),
                    largest_error({-result.x, -result.y, -result.z, -result.w}, wanted));
}

Real error(const Mat4 &result, const Mat4 &expected)
{
    return largest_error(result, expected);
}

} // namespace bench::ref
