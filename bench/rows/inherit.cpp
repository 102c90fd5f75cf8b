// World matrices of one random tree whose nodes each have a random inherit mode. A node keeps its
// frame (the world matrix before scaling), the scale handed down to it, and that times its own.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

template <class T> using InheritState = ByPrecision<T, swv_inherit_state_f, swv_inherit_state_d>;

template <class T>
ref::Mat4 exact_inherited(std::size_t node, const Trs<T> *local, const std::int32_t *parent,
                          const swv_inherit_mode *mode)
{
    std::vector<std::size_t> path{node};
    while (parent[path.back()] >= 0)
        path.push_back(static_cast<std::size_t>(parent[path.back()]));

    constexpr ref::Vec3 one{1, 1, 1};
    ref::Mat4 frame = ref::scaling(one);
    ref::Vec3 handed = one;
    ref::Vec3 total = one;
    for (auto at = path.rbegin(); at != path.rend(); ++at) {
        const ref::Trs trs = ref::of(local[*at]);
        if (mode[*at] == SWV_INHERIT_PLAIN) {
            frame = frame * ref::scaling(total) * ref::translation(trs.translation);
            handed = one;
        } else {
            frame = frame * ref::translation(total * trs.translation);
            handed = mode[*at] == SWV_INHERIT_CHILD_AXES ? total : handed;
        }
        frame = frame * ref::rotation(trs.rotation);
        total = handed * trs.scale;
    }
    return frame * ref::scaling(total);
}

constexpr auto peer_world = [](std::size_t count, auto *world, auto *local, auto *parent,
                               auto *mode, auto *frame, auto *handed, auto *total) {
    const std::remove_pointer_t<decltype(total)> one{1, 1, 1};
    for (std::size_t i = 0; i < count; i++) {
        const std::int32_t p = parent[i];
        std::remove_pointer_t<decltype(world)> m;
        if (p < 0) {
            idiom::compose(frame[i], local[i].translation, local[i].rotation, one);
            handed[i] = one;
        } else if (mode[i] == SWV_INHERIT_PLAIN) {
            idiom::compose(m, local[i].translation, local[i].rotation, one);
            idiom::multiply_affine(frame[i], world[p], m);
            handed[i] = one;
        } else {
            idiom::compose(m, idiom::times(total[p], local[i].translation), local[i].rotation, one);
            idiom::multiply_affine(frame[i], frame[p], m);
            handed[i] = mode[i] == SWV_INHERIT_CHILD_AXES ? total[p] : handed[p];
        }
        total[i] = idiom::times(handed[i], local[i].scale);
        idiom::scale_columns(world[i], frame[i], total[i]);
    }
};

} // namespace

BENCH_ROW(hierarchy_inherit, "hierarchy, inherit modes")
{
    const auto locals = each(row, random_trs<T>);
    const auto parents = random_tree(row);
    const auto modes = each(row, [] { return random_below(3); });
    auto *state = row.allocate<InheritState<T>>(row.count);
    auto job = make_job<T, Mat4<T>>(row, locals, parents, modes, scratch<Mat4<T>>(row),
                                    scratch<Vec3<T>>(row), scratch<Vec3<T>>(row));
    job.expect_at([=](std::size_t i) {
        return exact_inherited<T>(i, locals.items, parents.items, modes.items);
    });
    job.swivel([state](std::size_t count, auto *world, auto *local, auto *parent, auto *mode,
                       auto... /*peer_scratch*/) {
        SWV(swv_hierarchy_world_inherit)(world, state, local, parent, mode, count);
    });
    job.peer_loop(Cglm{}, peer_world);
    job.peer_loop(Glm{}, peer_world);
    job.peer_loop(Eigen3{}, peer_world);
}
