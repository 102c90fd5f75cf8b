// Vertex buffers as a renderer holds them, beside Swivel's own time on packed arrays.
#include "harness/job.hpp"
#include "harness/measure.hpp"
#include "harness/skin.hpp"

using namespace bench;

namespace
{

/// 32 bytes in float.
template <class T> struct Vertex {
    Vec3<T> position, normal;
    std::array<T, 2> uv;
};

/// 48 bytes in float.
template <class T> struct SkinnedVertex {
    Vec3<T> position, normal;
    Joints joints;
    Weights<T> weights;
};

template <class T> Vertex<T> random_vertex()
{
    return {random_point<T>(), random_point<T>(), {}};
}

template <class T> SkinnedVertex<T> random_skinned_vertex()
{
    return {random_point<T>(), random_point<T>(), random_joints(), random_weights<T>()};
}

/// One attribute of every vertex, wherever it lies.
template <class Item> struct Stream {
    Item *first;
    std::size_t stride;
};

/// Gives a call its attributes in place, inside the vertices.
struct Interleaved {
    template <class V, class Item> Stream<Item> operator()(V *vertices, Item V::*attribute) const
    {
        return {&(vertices->*attribute), sizeof(V)};
    }
};

/// Gives a call a packed copy of each attribute.
struct Packed {
    Row &row;

    template <class V, class Item> Stream<Item> operator()(V *vertices, Item V::*attribute) const
    {
        const auto next = [&] { return (vertices++)->*attribute; };
        return {each(row, next).items, sizeof(Item)};
    }
};

/// Enters prepare(layout, positions out, vertices out), which returns the call, in both layouts.
template <class T, class In, class Reference, class Prepare>
void compare_layouts(Row &row, In vertices, Reference reference, Prepare prepare)
{
    auto job = make_job<T, Vec3<T>>(row, vertices);
    row.traffic = vertices.traffic() + row.count * sizeof(Vertex<T>);
    job.expect(reference);

    auto *out = row.allocate<Vertex<T>>(row.count);
    const auto packed = Packed{row}(out, &Vertex<T>::position);
    job.enter(packed_name, prepare(Packed{row}, packed, out),
              [packed](std::size_t i) { return packed.first[i]; });
    job.enter(swivel_name, prepare(Interleaved{}, Interleaved{}(out, &Vertex<T>::position), out),
              [out](std::size_t i) { return out[i].position; });
}

} // namespace

BENCH_ROW(interleaved_points, "interleaved points")
{
    const auto vertices = each(row, random_vertex<T>);
    const Mat4<T> matrix = random_affine<T>();
    const auto exact = [=](auto v) { return ref::of(matrix) * ref::of(v.position); };
    compare_layouts<T>(row, vertices, exact, [=](auto layout, auto to, auto * /*out*/) {
        const auto from = layout(vertices.items, &Vertex<T>::position);
        return [=] {
            SWV(swv_mat4_transform_points_n)
            (to.first, to.stride, from.first, from.stride, vertices.count, &matrix);
        };
    });
}

BENCH_ROW(interleaved_bake, "interleaved bake")
{
    const auto vertices = each(row, random_vertex<T>);
    const Mat4<T> matrix = random_affine<T>();
    const auto exact = [=](auto v) { return ref::of(matrix) * ref::of(v.position); };
    compare_layouts<T>(row, vertices, exact, [=](auto layout, auto baked, auto *out) {
        const auto baked_normals = layout(out, &Vertex<T>::normal);
        const auto points = layout(vertices.items, &Vertex<T>::position);
        const auto normals = layout(vertices.items, &Vertex<T>::normal);
        const ByPrecision<T, swv_vertices_f, swv_vertices_d> to{
            baked.first, baked.stride, baked_normals.first, baked_normals.stride, nullptr, 0};
        const ByPrecision<T, swv_const_vertices_f, swv_const_vertices_d> from{
            points.first, points.stride, normals.first, normals.stride, nullptr, 0};
        return [=] { SWV(swv_bake_vertices_n)(&to, &from, vertices.count, &matrix); };
    });
}

BENCH_ROW(interleaved_skin, "interleaved skin")
{
    const auto vertices = each(row, random_skinned_vertex<T>);
    const Mat4<T> *matrices = palette(row, random_affine<T>).items;
    const auto exact = [=](auto v) {
        return exact_skin(v.position, v.joints, v.weights, matrices);
    };
    compare_layouts<T>(row, vertices, exact, [=](auto layout, auto to, auto * /*out*/) {
        const auto from = layout(vertices.items, &SkinnedVertex<T>::position);
        const auto joints = layout(vertices.items, &SkinnedVertex<T>::joints);
        const auto weights = layout(vertices.items, &SkinnedVertex<T>::weights);
        Skin<T> skin = skin_of<T>(joints.first, weights.first, matrices);
        skin.joints_stride = joints.stride;
        skin.weights_stride = weights.stride;
        return [=] {
            SWV(swv_skin_points)
            (to.first, to.stride, from.first, from.stride, vertices.count, &skin);
        };
    });
}
