// World matrices of one random tree.
#include "peers/hierarchy.hpp"

using namespace bench;

BENCH_ROW(hierarchy, "hierarchy")
{
    const auto locals = each(row, random_trs<T>);
    const auto parents = random_tree(row);
    auto job = make_job<T, Mat4<T>>(row, locals, parents);
    expect_worlds(job, locals, parents);
    job.swivel([](std::size_t count, auto *world, auto *local, auto *parent) {
        SWV(swv_hierarchy_world)(world, local, parent, count);
    });
    enter_affine_peers(
        job, [](std::size_t count, auto *world, auto *local, auto *parent, auto multiply) {
            for (std::size_t i = 0; i < count; i++)
                pose_node(world, local, parent, i, multiply);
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
