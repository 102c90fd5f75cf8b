// Eigen as a peer, and the idioms that several rows share.
#pragma once

#include "harness/job.hpp"

#include <Eigen/Geometry>

namespace bench
{

template <class T> struct EigenTypes {
    using Real = T;
    using Vec3 = Eigen::Matrix<T, 3, 1>;
    using Quat = Eigen::Quaternion<T>;
    using Mat3 = Eigen::Matrix<T, 3, 3>;
    using Mat4 = Eigen::Matrix<T, 4, 4>;
};

struct Eigen3 {
    static constexpr const char *name = "Eigen";
    template <class T> using In = Variants<EigenTypes<T>>;
};

namespace idiom
{

template <class T> Eigen::Matrix<T, 3, 1> radians(const Eigen::Matrix<T, 3, 1> &degrees)
{
    return degrees * static_cast<T>(ref::pi / 180);
}

/// Extrinsic XYZ.
template <class T> Eigen::Quaternion<T> quat_from_euler(const Eigen::Matrix<T, 3, 1> &angles)
{
    using Axis = Eigen::Matrix<T, 3, 1>;
    return Eigen::AngleAxis<T>(angles.z(), Axis::UnitZ()) *
           Eigen::AngleAxis<T>(angles.y(), Axis::UnitY()) *
           Eigen::AngleAxis<T>(angles.x(), Axis::UnitX());
}

template <class T>
void scale_columns(Eigen::Matrix<T, 4, 4> &out, const Eigen::Matrix<T, 4, 4> &m,
                   const Eigen::Matrix<T, 3, 1> &scale)
{
    for (int i = 0; i < 3; i++)
        out.col(i) = m.col(i) * scale[i];
    out.col(3) = m.col(3);
}

template <class T>
void compose(Eigen::Matrix<T, 4, 4> &out, const Eigen::Matrix<T, 3, 1> &translation,
             const Eigen::Quaternion<T> &rotation, const Eigen::Matrix<T, 3, 1> &scale)
{
    const Eigen::Matrix<T, 3, 3> axes = rotation.toRotationMatrix();
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++)
            out(row, column) = axes(row, column) * scale[column];
        out(3, column) = 0;
        out(column, 3) = translation[column];
    }
    out(3, 3) = 1;
}

/// Skips the products with b's constant last row.
template <class T>
void multiply_affine(Eigen::Matrix<T, 4, 4> &out, const Eigen::Matrix<T, 4, 4> &a,
                     const Eigen::Matrix<T, 4, 4> &b)
{
    const Eigen::Matrix<T, 4, 4> left = a; // A copy cannot alias out, so it stays in registers.
    const auto column = [&](int i) -> Eigen::Matrix<T, 4, 1> {
        return left.col(0) * b(0, i) + left.col(1) * b(1, i) + left.col(2) * b(2, i);
    };
    for (int i = 0; i < 3; i++)
        out.col(i) = column(i);
    out.col(3) = column(3) + left.col(3);
}

template <class T>
Eigen::Matrix<T, 3, 1> times(const Eigen::Matrix<T, 3, 1> &a, const Eigen::Matrix<T, 3, 1> &b)
{
    return a.cwiseProduct(b);
}

} // namespace idiom
} // namespace bench
