// Vertex normals of a bumpy grid, which has about two triangles for each vertex.
#include "peers/peers.hpp"

#include <algorithm>
#include <memory>
#include <vector>

using namespace bench;

namespace
{

constexpr std::uint32_t grid_width = 16;
using Indices = std::vector<std::uint32_t>;

Indices grid_indices(std::size_t count)
{
    Indices indices;
    for (std::uint32_t i = 0; i + grid_width + 1 < count; i++) {
        const std::uint32_t above = i + grid_width;
        if (i % grid_width != grid_width - 1)
            indices.insert(indices.end(), {i, i + 1, above + 1, i, above + 1, above});
    }
    return indices;
}

template <class Points>
std::vector<ref::Vec3> exact_normals(const Points &points, const Indices &indices, bool by_area)
{
    std::vector<ref::Vec3> sums(points.count);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const ref::Vec3 a = ref::of(points[indices[i + 1]]) - ref::of(points[indices[i]]);
        const ref::Vec3 b = ref::of(points[indices[i + 2]]) - ref::of(points[indices[i]]);
        const ref::Vec3 n{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
        for (std::size_t k = i; k < i + 3; k++)
            sums[indices[k]] = sums[indices[k]] + n * (by_area ? 1 : 1 / ref::length(n));
    }
    for (ref::Vec3 &sum : sums)
        sum = ref::length(sum) > 0 ? sum * (1 / ref::length(sum)) : sum;
    return sums;
}

template <bool by_area, class Cross, class Normalize>
auto peer_normals(const std::shared_ptr<Indices> &mesh, Cross cross, Normalize normalize)
{
    return [=](std::size_t count, auto *out, auto *points) {
        using Vector = std::remove_pointer_t<decltype(out)>;
        std::fill_n(out, count, Vector(0, 0, 0));
        for (auto face = mesh->cbegin(), end = mesh->cend(); face != end; face += 3) {
            Vector n = cross(points[face[1]] - points[face[0]], points[face[2]] - points[face[0]]);
            if constexpr (!by_area)
                n = normalize(n);
            for (int k = 0; k < 3; k++)
                out[face[k]] += n;
        }
        for (std::size_t i = 0; i < count; i++)
            out[i] = normalize(out[i]);
    };
}

template <class T, bool by_area, class Compute> void normals_row(Row &row, Compute compute)
{
    std::uint32_t next = 0;
    const auto points = each(row, [&next] {
        const std::uint32_t line = next / grid_width;
        return Vec3<T>{static_cast<T>(next++ % grid_width), static_cast<T>(line),
                       random_fraction<T>()};
    });
    const auto mesh = std::make_shared<Indices>(grid_indices(row.count));
    auto job = make_job<T, Vec3<T>>(row, points);
    job.expect_at(
        [exact = exact_normals(points, *mesh, by_area)](std::size_t i) { return exact[i]; });
    job.swivel([=](std::size_t count, auto *out, auto *in) {
        swv_normals_options options{};
        options.weight = by_area ? SWV_NORMAL_WEIGHT_AREA : SWV_NORMAL_WEIGHT_FACE;
        compute(out, sizeof *out, in, sizeof *in, count, mesh->data(), sizeof(std::uint32_t),
                mesh->size(), &options, nullptr, 0);
    });
    job.peer_loop(Glm{},
                  peer_normals<by_area>(
                      mesh, [](const auto &a, const auto &b) { return glm::cross(a, b); },
                      [](const auto &v) { return glm::dot(v, v) > 0 ? v / glm::length(v) : v; }));
    job.peer_loop(Eigen3{}, peer_normals<by_area>(
                                mesh, [](const auto &a, const auto &b) { return a.cross(b); },
                                [](const auto &v) { return v.normalized(); }));
}

} // namespace

BENCH_ROW(normals_by_face, "vertex normals by face")
{
    normals_row<T, false>(row, SWV(swv_triangles_normals));
}

BENCH_ROW(normals_by_area, "vertex normals by area")
{
    normals_row<T, true>(row, SWV(swv_triangles_normals));
}
