// Many instances of one random skeleton. An item is one node of one instance. The peers always work
// on ordinary structs, one instance after another.
#include "peers/hierarchy.hpp"

using namespace bench;

namespace
{

template <class T> using AffineBlock = ByPrecision<T, swv_affine_block_f, swv_affine_block_d>;

/// 32, or the nearest number below that divides the row's items.
std::size_t skeleton_size(std::size_t items)
{
    std::size_t nodes = 32;
    while (items % nodes != 0)
        nodes--;
    return nodes;
}

template <class T> struct Crowd {
    explicit Crowd(Row &row)
        : nodes(skeleton_size(row.count)), instances(row.count / nodes),
          locals(each(row, random_trs<T>)), parents(random_tree(row)),
          packed(row.allocate<TrsBlock<T>>(SWV_CROWD_BLOCKS(nodes, instances))),
          posed(row.allocate<AffineBlock<T>>(SWV_CROWD_BLOCKS(nodes, instances)))
    {
        // The reference sees one forest: the first tree, repeated.
        for (std::size_t i = nodes; i < row.count; i++) {
            const std::int32_t above = parents[i - nodes];
            parents.items[i] = above < 0 ? -1 : above + static_cast<std::int32_t>(nodes);
        }
    }

    /// A job with the reference and the peers entered.
    auto job(Row &row) const
    {
        auto made = make_job<T, Mat4<T>>(row, locals);
        expect_worlds(made, locals, parents);
        enter_affine_peers(made, [size = nodes, parent = parents.items](
                                     std::size_t count, auto *world, auto *local, auto multiply) {
            for (std::size_t first = 0; first < count; first += size)
                for (std::size_t i = 0; i < size; i++)
                    pose_node(world + first, local + first, parent, i, multiply);
        });
        return made;
    }

    [[nodiscard]] Mat4<T> world(std::size_t item) const
    {
        const std::size_t instance = item / nodes;
        const auto &block = posed[instance / SWV_CROWD_WIDTH * nodes + item % nodes];
        Mat4<T> m{};
        for (std::size_t entry = 0; entry < 12; entry++)
            m.m[entry / 3 * 4 + entry % 3] = block.m[entry][instance % SWV_CROWD_WIDTH];
        m.m[15] = 1;
        return m;
    }

    std::size_t nodes, instances;
    Input<Trs<T>, Use::each> locals;
    Input<std::int32_t, Use::each> parents;
    TrsBlock<T> *packed;
    AffineBlock<T> *posed;
};

} // namespace

BENCH_ROW(crowd_blocks, "crowd, blocks in and out")
{
    const Crowd<T> c(row);
    SWV(swv_crowd_pack)(c.packed, c.locals.items, c.nodes, c.instances);
    c.job(row).enter(
        swivel_name,
        [c] {
            SWV(swv_crowd_world)
            (c.posed, c.packed, c.parents.items, c.nodes, c.instances);
        },
        [c](std::size_t item) { return c.world(item); });
    row.traffic = SWV_CROWD_BLOCKS(c.nodes, c.instances) * (sizeof *c.packed + sizeof *c.posed);
}

// Converts a block's worth of instances at a time, so that the blocks stay in the cache.
BENCH_ROW(crowd_structs, "crowd, with pack and unpack")
{
    const Crowd<T> c(row);
    c.job(row).swivel([c](std::size_t /*count*/, auto *world, auto *local) {
        for (std::size_t first = 0; first < c.instances; first += SWV_CROWD_WIDTH) {
            const std::size_t some = std::min<std::size_t>(SWV_CROWD_WIDTH, c.instances - first);
            SWV(swv_crowd_pack)(c.packed, local + first * c.nodes, c.nodes, some);
            SWV(swv_crowd_world)(c.posed, c.packed, c.parents.items, c.nodes, some);
            SWV(swv_crowd_unpack)(world + first * c.nodes, c.posed, c.nodes, some);
        }
    });
}
