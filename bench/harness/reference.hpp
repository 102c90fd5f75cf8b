// Textbook formulas in long double that every result is checked against. They call no library.
#pragma once

#include "harness/types.hpp"

#include <array>

namespace bench::ref
{

using Real = long double;

inline constexpr double pi = 3.14159265358979323846;

struct Vec3 {
    Real x, y, z;
};
struct Quat {
    Real x, y, z, w;
};
/// Column-major.
struct Mat4 : std::array<Real, 16> {
};
struct Trs {
    Vec3 translation;
    Quat rotation;
    Vec3 scale;
};

/// Widens one of Swivel's values. Anything with no ref:: type passes through.
template <class Item> Item of(const Item &item)
{
    return item;
}
Vec3 of(const swv_vec3_f &v);
Vec3 of(const swv_vec3_d &v);
Quat of(const swv_quat_f &q);
Quat of(const swv_quat_d &q);
/// A 3x3 matrix becomes the upper left of a 4x4 one.
Mat4 of(const swv_mat3_f &m);
Mat4 of(const swv_mat3_d &m);
Mat4 of(const swv_mat4_f &m);
Mat4 of(const swv_mat4_d &m);
Trs of(const swv_trs_f &trs);
Trs of(const swv_trs_d &trs);
/// With a scale of 1.
Trs of(const swv_rigid_f &rigid);
Trs of(const swv_rigid_d &rigid);

Vec3 operator-(const Vec3 &v);
Vec3 operator+(const Vec3 &a, const Vec3 &b);
Vec3 operator-(const Vec3 &a, const Vec3 &b);
Vec3 operator*(const Vec3 &v, Real factor);
/// Component by component.
Vec3 operator*(const Vec3 &a, const Vec3 &b);
Quat operator*(const Quat &a, const Quat &b);
Mat4 operator*(const Mat4 &a, const Mat4 &b);
/// Transforms a point.
Vec3 operator*(const Mat4 &m, const Vec3 &point);

Real dot(const Vec3 &a, const Vec3 &b);
Real length(const Vec3 &v);
Vec3 radians(const Vec3 &degrees);
Quat conjugate(const Quat &q);
/// Takes the six extrinsic orders with three different axes.
Quat quat_from_euler(const Vec3 &angles, swv_euler_order order = SWV_EXTRINSIC_XYZ);
/// Of the two quaternions that take a to b, the one that turns less.
Quat step_between(const Quat &a, const Quat &b);
Vec3 logarithm(const Quat &q);
Quat exponential(const Vec3 &v);
Quat slerp(const Quat &a, const Quat &b, Real t);

Mat4 translation(const Vec3 &offset);
Mat4 rotation(const Quat &q);
Mat4 scaling(const Vec3 &factors);
Mat4 matrix(const Trs &trs);
/// For a matrix whose columns are perpendicular, as those of random_affine are.
Mat4 inverse_of_unsheared(const Mat4 &m);

/// The largest difference, relative to the largest expected number if that is above 1.
/// NaN gives infinity. q and -q are equal.
Real error(Real result, Real expected);
Real error(const Vec3 &result, const Vec3 &expected);
Real error(const Quat &result, const Quat &expected);
Real error(const Mat4 &result, const Mat4 &expected);

} // namespace bench::ref
