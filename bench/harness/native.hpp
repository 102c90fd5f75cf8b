// Items in a peer's own types, and copies between those and Swivel's. None of this is timed.
#pragma once

#include "harness/types.hpp"

#include <algorithm>
#include <cstring>

namespace bench
{

template <class Types> struct NativeTrs {
    typename Types::Vec3 translation;
    typename Types::Quat rotation;
    typename Types::Vec3 scale;
};

template <class Types> struct NativeRigid {
    typename Types::Vec3 position;
    typename Types::Quat rotation;
};

template <class Types> struct NativePivotChain {
    typename Types::Vec3 translation, rotation_offset, rotation_pivot;
    typename Types::Vec3 pre_rotation_deg, rotation_deg, post_rotation_deg;
    typename Types::Vec3 scaling_offset, scaling_pivot, scaling;
};

template <class Types> struct NativeGeometric {
    typename Types::Vec3 translation, rotation_deg, scaling;
};

/// Finds the type that follows Item in a list of (Swivel type, peer type) pairs, or else Item.
template <class Item, class... Pairs> struct Lookup {
    using Type = Item;
};
template <class Item, class Key, class Value, class... Rest>
struct Lookup<Item, Key, Value, Rest...> {
    using Type =
        std::conditional_t<std::is_same_v<Item, Key>, Value, typename Lookup<Item, Rest...>::Type>;
};

/// A peer's type for one of Swivel's. Types names the peer's Real, Vec3, Quat, Mat3 and Mat4.
// clang-format off
template <class Types, class Item, class T = typename Types::Real>
using Native = typename Lookup<Item,
    Vec3<T>,       typename Types::Vec3,
    Quat<T>,       typename Types::Quat,
    Mat3<T>,       typename Types::Mat3,
    Mat4<T>,       typename Types::Mat4,
    Trs<T>,        NativeTrs<Types>,
    Rigid<T>,      NativeRigid<Types>,
    PivotChain<T>, NativePivotChain<Types>,
    Geometric<T>,  NativeGeometric<Types>>::Type;
// clang-format on

/// Every library holds a vector, quaternion or matrix as a plain array in Swivel's order, though
/// some pad its end, and Eigen's constructors hide from the compiler that bytes may be copied.
template <class To, class From> void convert(To &to, const From &from)
{
    void *destination = &to;
    const void *source = &from;
    std::memset(destination, 0, sizeof to);
    std::memcpy(destination, source, std::min(sizeof to, sizeof from));
}

template <class To, class From> void convert_trs(To &to, const From &from)
{
    convert(to.translation, from.translation);
    convert(to.rotation, from.rotation);
    convert(to.scale, from.scale);
}

template <class Types, class From> void convert(NativeTrs<Types> &to, const From &from)
{
    convert_trs(to, from);
}

template <class To, class Types> void convert(To &to, const NativeTrs<Types> &from)
{
    convert_trs(to, from);
}

template <class Types, class From> void convert(NativeRigid<Types> &to, const From &from)
{
    convert(to.position, from.position);
    convert(to.rotation, from.rotation);
}

template <class To, class Types> void convert(To &to, const NativeRigid<Types> &from)
{
    convert(to.position, from.position);
    convert(to.rotation, from.rotation);
}

template <class Types, class From> void convert(NativePivotChain<Types> &to, const From &from)
{
    convert(to.translation, from.translation);
    convert(to.rotation_offset, from.rotation_offset);
    convert(to.rotation_pivot, from.rotation_pivot);
    convert(to.pre_rotation_deg, from.pre_rotation_deg);
    convert(to.rotation_deg, from.rotation_deg);
    convert(to.post_rotation_deg, from.post_rotation_deg);
    convert(to.scaling_offset, from.scaling_offset);
    convert(to.scaling_pivot, from.scaling_pivot);
    convert(to.scaling, from.scaling);
}

template <class Types, class From> void convert(NativeGeometric<Types> &to, const From &from)
{
    convert(to.translation, from.translation);
    convert(to.rotation_deg, from.rotation_deg);
    convert(to.scaling, from.scaling);
}

} // namespace bench
