// Inputs and the reference for rows that skin points.
#pragma once

#include "harness/inputs.hpp"

#include <algorithm>
#include <array>

namespace bench
{

inline constexpr std::size_t joint_count = 64;

template <class T> using Skin = ByPrecision<T, swv_skin_f, swv_skin_d>;
using Joints = std::array<std::uint16_t, 4>;
template <class T> using Weights = std::array<T, 4>;

inline Joints random_joints()
{
    Joints joints{};
    for (auto &joint : joints)
        joint = static_cast<std::uint16_t>(random_below(joint_count));
    return joints;
}

/// They sum to 1 and the first is the heaviest, so the peers need neither divide nor search.
template <class T> Weights<T> random_weights()
{
    const Vec3<T> light = random_vec3<T>(0, 0.2);
    return {1 - light.x - light.y - light.z, light.x, light.y, light.z};
}

/// One item for each joint.
template <class Generate> auto palette(Row &row, Generate generate)
{
    return several(row, joint_count, generate);
}

template <class T>
Skin<T> skin_of(const Joints *joints, const Weights<T> *weights, const Mat4<T> *matrices)
{
    Skin<T> skin{};
    skin.struct_size = sizeof skin;
    skin.joint_size = sizeof(Joints::value_type);
    skin.joints = joints;
    skin.joints_stride = sizeof *joints;
    skin.weights = weights->data();
    skin.weights_stride = sizeof *weights;
    skin.influences = 4;
    skin.matrices = matrices;
    skin.joint_count = joint_count;
    return skin;
}

template <class T> auto *prepare(Row &row, const Skin<T> &skin, std::size_t count)
{
    const std::size_t size = SWV(swv_prepared_skin_size)(&skin, count);
    auto *prepared = static_cast<ByPrecision<T, swv_prepared_skin_f, swv_prepared_skin_d> *>(
        static_cast<void *>(row.allocate<unsigned char>(size)));
    SWV(swv_prepare_skin)(prepared, size, &skin, count);
    return prepared;
}

template <class T> using Vertices = ByPrecision<T, swv_vertices_f, swv_vertices_d>;
template <class T> using ConstVertices = ByPrecision<T, swv_const_vertices_f, swv_const_vertices_d>;

template <class T>
ref::Vec3 exact_skin(const Vec3<T> &point, const Joints &joints, const Weights<T> &weights,
                     const Mat4<T> *matrices)
{
    ref::Vec3 sum{};
    for (std::size_t k = 0; k < 4; k++)
        sum = sum + ref::of(matrices[joints[k]]) * ref::of(point) * weights[k];
    return sum;
}

} // namespace bench
