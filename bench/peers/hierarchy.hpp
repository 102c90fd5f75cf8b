// What the rows that evaluate trees share: the right result, and a peer's step.
#pragma once

#include "peers/affine_product.hpp"

namespace bench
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

template <class AnyJob, class Locals, class Parents>
void expect_worlds(AnyJob &job, Locals locals, Parents parents)
{
    job.expect_at([=](std::size_t i) {
        return exact_world(i, parents.items,
                           [&](auto n) { return ref::matrix(ref::of(locals[n])); });
    });
}

template <class Matrix, class Local, class Multiply>
void pose_node(Matrix *world, Local *local, const std::int32_t *parent, std::size_t i,
               Multiply multiply)
{
    Matrix m;
    idiom::compose(m, local[i].translation, local[i].rotation, local[i].scale);
    if (parent[i] < 0)
        world[i] = m;
    else
        multiply(world[i], world[parent[i]], m);
}

} // namespace bench
