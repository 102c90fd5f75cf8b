// World matrices of one random tree.
#include "peers/affine_product.hpp"

using namespace bench;

namespace
{

/// The product of local_matrix(n) over a node and its ancestors.
template <class Local>
ref::Mat4 exact_world(std::size_t node, const std::int32_t *parent, Local local_matrix)
{
    ref::Mat4 world = local_matrix(node);
    for (std::int32_t above = parent[node]; above >= 0; above = parent[above])
        world = local_matrix(static_cast<std::size_t>(above)) * world;
    return world;
}

} // namespace

BENCH_ROW(hierarchy, "hierarchy")
{
    const auto locals = each(row, random_trs<T>);
    const auto parents = random_tree(row);
    auto job = make_job<T, Mat4<T>>(row, locals, parents);
    job.expect_at([=](std::size_t i) {
        return exact_world(i, parents.items,
                           [&](auto n) { return ref::matrix(ref::of(locals[n])); });
    });
    job.swivel([](std::size_t count, auto *world, auto *local, auto *parent) {
        SWV(swv_hierarchy_world)(world, local, parent, count);
    });
    enter_affine_peers(
        job, [](std::size_t count, auto *world, auto *local, auto *parent, auto multiply) {
            for (std::size_t i = 0; i < count; i++) {
                std::remove_pointer_t<decltype(world)> m;
                idiom::compose(m, local[i].translation, local[i].rotation, local[i].scale);
                if (parent[i] < 0)
                    world[i] = m;
                else
                    multiply(world[i], world[parent[i]], m);
            }
        });
}

BENCH_ROW(hierarchy_from_matrices, "hierarchy from matrices")
{
    const auto locals = each(row, random_affine<T>);
    const auto parents = random_tree(row);
    auto job = make_job<T, Mat4<T>>(row, locals, parents);
    job.expect_at([=](std::size_t i) {
        return exact_world(i, parents.items, [&](auto n) { return ref::of(locals[n]); });
    });
    job.swivel([](std::size_t count, auto *world, auto *local, auto *parent) {
        SWV(swv_hierarchy_world_from_mat4)(world, local, parent, count);
    });
    enter_affine_peers(
        job, [](std::size_t count, auto *world, auto *local, auto *parent, auto multiply) {
            for (std::size_t i = 0; i < count; i++) {
                if (parent[i] < 0)
                    world[i] = local[i];
                else
                    multiply(world[i], world[parent[i]], local[i]);
            }
        });
}
