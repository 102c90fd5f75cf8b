// World matrices of collision shapes, each on a random node.
#include "peers/affine_product.hpp"

using namespace bench;

BENCH_ROW(shapes_on_nodes, "shapes on nodes")
{
    const auto offsets = each(row, random_affine<T>);
    const auto worlds = each(row, random_affine<T>);
    const auto nodes = each(row, [&] { return random_below(row.count); });
    auto job = make_job<T, Mat4<T>>(row, offsets, nodes, worlds);
    job.expect_at([=](std::size_t i) {
        return ref::of(worlds[static_cast<std::size_t>(nodes[i])]) * ref::of(offsets[i]);
    });
    job.swivel([](std::size_t count, auto *out, auto *offset, auto *node, auto *world) {
        SWV(swv_shapes_world)(out, offset, node, count, world, count);
    });
    enter_affine_peers(job, [](std::size_t count, auto *out, auto *offset, auto *node, auto *world,
                               auto multiply) {
        for (std::size_t i = 0; i < count; i++)
            multiply(out[i], world[node[i]], offset[i]);
    });
}
