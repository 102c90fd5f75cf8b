// Swivel's types and functions by precision, so that a row is written once for float and double.
#pragma once

#include <swivel/swivel.h>

#include <type_traits>

namespace bench
{

template <class T, class Float, class Double>
using ByPrecision = std::conditional_t<std::is_same_v<T, float>, Float, Double>;

template <class T> using Vec3 = ByPrecision<T, swv_vec3_f, swv_vec3_d>;
template <class T> using Quat = ByPrecision<T, swv_quat_f, swv_quat_d>;
template <class T> using Mat3 = ByPrecision<T, swv_mat3_f, swv_mat3_d>;
template <class T> using Mat4 = ByPrecision<T, swv_mat4_f, swv_mat4_d>;
template <class T> using Trs = ByPrecision<T, swv_trs_f, swv_trs_d>;
template <class T> using Rigid = ByPrecision<T, swv_rigid_f, swv_rigid_d>;
template <class T> using DualQuat = ByPrecision<T, swv_dual_quat_f, swv_dual_quat_d>;
template <class T> using TrsBlock = ByPrecision<T, swv_trs_block_f, swv_trs_block_d>;
template <class T> using PivotChain = ByPrecision<T, swv_pivot_chain_f, swv_pivot_chain_d>;
template <class T>
using Geometric = ByPrecision<T, swv_geometric_transform_f, swv_geometric_transform_d>;

template <class T, class Float, class Double>
constexpr auto by_precision([[maybe_unused]] Float for_float, [[maybe_unused]] Double for_double)
{
    if constexpr (std::is_same_v<T, float>)
        return for_float;
    else
        return for_double;
}

} // namespace bench

/// The _f or _d form of a Swivel function, for the precision T in scope.
#define SWV(name) bench::by_precision<T>(name##_f, name##_d)
