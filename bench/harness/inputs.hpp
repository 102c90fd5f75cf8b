// Seeded inputs: the kinds of array that a job takes, and generators of their items.
#pragma once

#include "harness/reference.hpp"
#include "harness/row.hpp"

#include <cstdint>

namespace bench
{

enum class Use { each, shared, scratch };

/// One value that reads like an array. It is held by value, so a loop keeps it in registers.
template <class Item> struct Repeated {
    Item item;

    Item &operator[](std::size_t /*index*/)
    {
        return item;
    }
};

template <class Item, Use use> struct Input {
    Item *items;
    std::size_t count;

    const Item &operator[](std::size_t index) const
    {
        return items[use == Use::shared ? 0 : index];
    }

    [[nodiscard]] std::size_t traffic() const
    {
        return use == Use::scratch ? 0 : count * sizeof(Item);
    }

    /// What a peer's loop indexes.
    [[nodiscard]] auto view() const
    {
        if constexpr (use == Use::shared)
            return Repeated<Item>{*items};
        else
            return items;
    }
};

/// Restarts the random sequence, so that a row's inputs do not depend on which rows ran before.
void reseed();
double uniform(double low, double high);
/// 0 to bound - 1.
std::int32_t random_below(std::size_t bound);

/// count results of generate(), in order.
template <class Generate> auto several(Row &row, std::size_t count, Generate generate)
{
    using Item = decltype(generate());
    const Input<Item, Use::each> input{row.allocate<Item>(count), count};
    for (std::size_t i = 0; i < count; i++)
        input.items[i] = generate();
    return input;
}

/// One for each item of the row.
template <class Generate> auto each(Row &row, Generate generate)
{
    return several(row, row.count, generate);
}

/// One value for all items.
template <class Item> auto shared(Row &row, const Item &value)
{
    const Input<Item, Use::shared> input{row.allocate<Item>(1), 1};
    *input.items = value;
    return input;
}

/// Working memory, one Item for each item of the row. The copy bound does not count it.
template <class Item> auto scratch(Row &row)
{
    return Input<Item, Use::scratch>{row.allocate<Item>(row.count), row.count};
}

/// Parent indices of one random tree: each node hangs under any earlier one.
Input<std::int32_t, Use::each> random_tree(Row &row);

template <class T> T random_real(double low, double high)
{
    return static_cast<T>(uniform(low, high));
}

template <class T> T random_fraction()
{
    return random_real<T>(0, 1);
}

template <class T> Vec3<T> random_vec3(double low, double high)
{
    return {random_real<T>(low, high), random_real<T>(low, high), random_real<T>(low, high)};
}

template <class T> Vec3<T> random_point()
{
    return random_vec3<T>(-1, 1);
}

template <class T> Vec3<T> random_scale()
{
    return random_vec3<T>(0.8, 1.25);
}

template <class T> Vec3<T> random_radians()
{
    return random_vec3<T>(-ref::pi, ref::pi);
}

template <class T> Vec3<T> random_degrees()
{
    return random_vec3<T>(-180, 180);
}

/// A unit quaternion at least 10 degrees from XYZ gimbal lock, where some peers go wrong.
template <class T> Quat<T> random_quat()
{
    const ref::Vec3 degrees{uniform(-180, 180), uniform(-80, 80), uniform(-180, 180)};
    const ref::Quat q = ref::quat_from_euler(ref::radians(degrees));
    return {static_cast<T>(q.x), static_cast<T>(q.y), static_cast<T>(q.z), static_cast<T>(q.w)};
}

/// The Mat3 or Mat4 of a random_quat.
template <class T, class Matrix> Matrix random_rotation_matrix()
{
    constexpr std::size_t side = std::is_same_v<Matrix, Mat3<T>> ? 3 : 4;
    const ref::Mat4 exact = ref::rotation(ref::of(random_quat<T>()));
    Matrix rounded{};
    for (std::size_t i = 0; i < side * side; i++)
        rounded.m[i] = static_cast<T>(exact[4 * (i / side) + i % side]);
    return rounded;
}

template <class T> Trs<T> random_trs()
{
    return {random_point<T>(), random_quat<T>(), random_scale<T>()};
}

template <class T> Rigid<T> random_rigid()
{
    return {random_point<T>(), random_quat<T>()};
}

template <class T> Mat4<T> random_rigid_matrix()
{
    const Rigid<T> rigid = random_rigid<T>();
    return SWV(swv_rigid_to_mat4)(&rigid);
}

/// Translation, rotation and positive scale, without shear.
template <class T> Mat4<T> random_affine()
{
    const ref::Mat4 exact = ref::matrix(ref::of(random_trs<T>()));
    Mat4<T> rounded{};
    for (std::size_t i = 0; i < exact.size(); i++)
        rounded.m[i] = static_cast<T>(exact[i]);
    return rounded;
}

} // namespace bench
