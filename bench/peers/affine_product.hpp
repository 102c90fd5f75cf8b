// The peers of a row that multiplies affine matrices.
#pragma once

#include "peers/peers.hpp"

namespace bench
{

/// Enters each peer with loop(count, out, inputs..., multiply) for each product it has.
template <class AnyJob, class Loop> void enter_affine_peers(AnyJob &job, Loop loop)
{
    const auto with = [loop](auto multiply) {
        return [=](auto... arguments) { loop(arguments..., multiply); };
    };
    const auto affine =
        with([](auto &out, auto &a, auto &b) { idiom::multiply_affine(out, a, b); });
    job.peer_loop(Cglm{}, affine);
    job.peer_loop(Glm{}, affine);
    job.peer_loop(Eigen3{}, affine);
    job.peer_loop(Eigen3{}, with([](auto &out, auto &a, auto &b) { out.noalias() = a * b; }));
}

} // namespace bench
