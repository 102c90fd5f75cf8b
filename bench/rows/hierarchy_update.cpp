// One random tree in which every 20th node changes, and its subtree with it. An item is a node of
// the whole tree. The peers skip clean nodes too. Flags start all set, so the first run fills every
// matrix, and each run ends by setting those of the next.
#include "peers/hierarchy.hpp"

using namespace bench;

BENCH_ROW(hierarchy_update, "hierarchy update, 5% flagged")
{
    const auto locals = each(row, random_trs<T>);
    const auto parents = random_tree(row);
    const auto flags = each(row, [] { return std::uint8_t{1}; });
    const auto changes =
        each(row, [node = 0]() mutable { return static_cast<std::uint8_t>(++node % 20 == 0); });
    auto job = make_job<T, Mat4<T>>(row, locals, parents, flags, changes);
    expect_worlds(job, locals, parents);
    job.swivel(
        [](std::size_t count, auto *world, auto *local, auto *parent, auto *dirty, auto *changed) {
            SWV(swv_hierarchy_update)(world, dirty, local, parent, count);
            std::copy_n(changed, count, dirty);
        });
    enter_affine_peers(job, [](std::size_t count, auto *world, auto *local, auto *parent,
                               auto *dirty, auto *changed, auto multiply) {
        for (std::size_t i = 0; i < count; i++) {
            if (dirty[i] || (parent[i] >= 0 && dirty[parent[i]])) {
                dirty[i] = 1;
                pose_node(world, local, parent, i, multiply);
            }
        }
        std::copy_n(changed, count, dirty);
    });
}
