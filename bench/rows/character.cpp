// A whole character. An item is one character: two clips sampled, a blend, world matrices and the
// palette, and then its skin. The characters share their working memory, as those of one job would,
// and each keeps one joint or vertex to be checked.
#include "harness/clip.hpp"
#include "peers/pose.hpp"
#include "peers/skin.hpp"

using namespace bench;

namespace
{

constexpr std::size_t vertex_count = 1024;

/// Hips, spine, head and face, two arms with five fingers each, and two legs, in the order of a
/// file.
std::vector<std::int32_t> humanoid()
{
    std::vector<std::int32_t> parent;
    const auto chain = [&](std::int32_t above, int length) {
        for (int i = 0; i < length; i++) {
            parent.push_back(above);
            above = static_cast<std::int32_t>(parent.size()) - 1;
        }
        return above;
    };
    const std::int32_t hips = chain(-1, 1), chest = chain(hips, 3), head = chain(chest, 2);
    chain(head, 1);
    chain(head, 1);
    for (int side = 0; side < 2; side++) {
        const std::int32_t hand = chain(chest, 4);
        for (int finger = 0; finger < 5; finger++)
            chain(hand, finger == 0 ? 3 : 4);
    }
    chain(hips, 5);
    chain(hips, 5);
    return parent;
}

template <class Item> auto working(Row &row, std::size_t count)
{
    return Input<Item, Use::scratch>{row.allocate<Item>(count), count};
}

template <class T> struct Characters {
    explicit Characters(Row &row)
        : moments(each(row, [] { return random_vec3<T>(0, 0.999); })),
          walk(random_frames<T>(row, joint_count)), run(random_frames<T>(row, joint_count)),
          parents(palette(
              row, [all = humanoid(), next = std::size_t{0}]() mutable { return all.at(next++); })),
          binds(palette(row, [] { return SWV(swv_mat4_from_translation)(random_point<T>()); })),
          locals(working<Trs<T>>(row, 3 * joint_count)),
          matrices(working<Mat4<T>>(row, 2 * joint_count)), clips{prepare_clip<T>(row, walk.items,
                                                                                  joint_count),
                                                                  prepare_clip<T>(row, run.items,
                                                                                  joint_count)},
          poses(row.allocate<TrsBlock<T>>(2 * SWV_BLOCKS(joint_count)))
    {
        allow_clip_error<T>(row);
    }

    template <class Out, class... More> auto job(Row &row, More... more) const
    {
        return make_job<T, Out>(row, moments, walk, run, parents, binds, locals, matrices, more...);
    }

    [[nodiscard]] ref::Mat4 exact_entry(std::size_t character, std::size_t joint) const
    {
        const auto sample = [](const auto &frames, ref::Real time, std::size_t j) {
            const auto [first, t] = frame_at(time, joint_count);
            return exact_blend(ref::of(frames[first + j]), ref::of(frames[first + joint_count + j]),
                               t, ref::slerp);
        };
        const Vec3<T> at = moments[character];
        return exact_world(joint, parents.items,
                           [&](std::size_t j) {
                               return matrix(exact_blend(sample(walk, at.x, j),
                                                         sample(run, at.y, j), at.z, exact_nlerp));
                           }) *
               ref::of(binds[joint]);
    }

    /// Returns the palette.
    const Mat4<T> *pose(const Vec3<T> &at) const
    {
        TrsBlock<T> *other = poses + SWV_BLOCKS(joint_count);
        Mat4<T> *world = matrices.items, *entries = world + joint_count;
        SWV(swv_clip_sample)(poses, clips[0], at.x, SWV_WRAP_LOOP);
        SWV(swv_clip_sample)(other, clips[1], at.y, SWV_WRAP_LOOP);
        const ByPrecision<T, swv_pose_layer_f, swv_pose_layer_d> layer{other, at.z, nullptr};
        SWV(swv_joints_blend)(poses, poses, &layer, 1, joint_count);
        SWV(swv_joints_world)(world, poses, parents.items, joint_count, nullptr);
        const ByPrecision<T, swv_binding_f, swv_binding_d> binding{binds.items, nullptr,
                                                                   joint_count};
        SWV(swv_palette_mat4)(entries, world, joint_count, &binding);
        return entries;
    }

    Input<Vec3<T>, Use::each> moments; // the two clips' times, and the second's weight
    Input<Trs<T>, Use::each> walk, run;
    Input<std::int32_t, Use::each> parents;
    Input<Mat4<T>, Use::each> binds;
    Input<Trs<T>, Use::scratch> locals;
    Input<Mat4<T>, Use::scratch> matrices;
    std::array<const ByPrecision<T, swv_clip_f, swv_clip_d> *, 2> clips;
    TrsBlock<T> *poses;
};

/// Returns the palette.
template <class Vector, class Local, class Matrix>
Matrix *peer_pose(const Vector &at, Local *walk, Local *run, std::int32_t *parent, Matrix *binds,
                  Local *locals, Matrix *world)
{
    const auto sample = [](Local *out, const Local *frames, auto time) {
        const auto [first, t] = frame_at(time, joint_count);
        idiom::blend<false>(out, frames + first, frames + first + joint_count, t, joint_count);
    };
    const auto multiply = [](auto &out, auto &a, auto &b) { idiom::multiply_affine(out, a, b); };
    sample(locals + joint_count, walk, at[0]);
    sample(locals + 2 * joint_count, run, at[1]);
    idiom::blend<true>(locals, locals + joint_count, locals + 2 * joint_count, at[2], joint_count);
    for (std::size_t j = 0; j < joint_count; j++)
        pose_node(world, locals, parent, j, multiply);
    for (std::size_t j = 0; j < joint_count; j++)
        multiply(world[joint_count + j], world[j], binds[j]);
    return world + joint_count;
}

} // namespace

BENCH_ROW(character_pose, "character pose")
{
    row.count = std::min(row.count, joint_count);
    const Characters<T> all(row);
    auto job = all.template job<Mat4<T>>(row);
    job.expect_at([all](std::size_t i) { return all.exact_entry(i, i); });
    job.swivel([all](std::size_t count, auto *out, auto *at, auto *...) {
        for (std::size_t i = 0; i < count; i++)
            out[i] = all.pose(at[i])[i];
    });
    const auto peer = [](std::size_t count, auto *out, auto *at, auto *...arrays) {
        for (std::size_t i = 0; i < count; i++)
            out[i] = peer_pose(at[i], arrays...)[i];
    };
    job.peer_loop(Glm{}, peer);
    job.peer_loop(Eigen3{}, peer);
}

// The check is of a position plus its normal.
BENCH_ROW(character_frame, "character frame")
{
    row.count = std::min(row.count, joint_count);
    const Characters<T> all(row);
    const auto points = several(row, vertex_count, random_point<T>),
               normals = several(row, vertex_count, random_point<T>);
    const auto joints = several(row, vertex_count, random_joints);
    const auto weights = several(row, vertex_count, random_weights<T>);
    auto job = all.template job<Vec3<T>>(row, points, normals, joints, weights,
                                         working<Vec3<T>>(row, 2 * vertex_count));
    constexpr std::size_t apart = vertex_count / joint_count;
    job.expect_at([=](std::size_t i) {
        const std::size_t v = apart * i;
        ref::Mat4 sum{};
        for (std::size_t k = 0; k < 4; k++) {
            const ref::Mat4 entry = all.exact_entry(i, joints[v][k]);
            for (std::size_t e = 0; e < sum.size(); e++)
                sum[e] += entry[e] * weights[v][k];
        }
        const glm::mat<3, 3, ref::Real> linear(sum[0], sum[1], sum[2], sum[4], sum[5], sum[6],
                                               sum[8], sum[9], sum[10]);
        const auto n =
            glm::normalize(glm::vec<3, ref::Real>(normals[v].x, normals[v].y, normals[v].z) *
                           glm::inverse(linear));
        return sum * ref::of(points[v]) + ref::Vec3{n.x, n.y, n.z};
    });
    const Skin<T> skin = skin_of<T>(joints.items, weights.items, nullptr);
    job.swivel([=, prepared = prepare<T>(row, skin, vertex_count)](std::size_t count, auto *out,
                                                                   auto *at, auto *...arrays) {
        Vec3<T> *moved = std::get<sizeof...(arrays) - 1>(std::tuple(arrays...)),
                *turned = moved + vertex_count;
        const Vertices<T> to{moved, sizeof *moved, turned, sizeof *turned, nullptr, 0};
        const ConstVertices<T> from{points.items,  sizeof *moved, normals.items,
                                    sizeof *moved, nullptr,       0};
        Skin<T> posed = skin;
        for (std::size_t i = 0; i < count; i++) {
            posed.matrices = all.pose(at[i]);
            SWV(swv_prepared_skin_vertices)(&to, &from, 0, vertex_count, prepared, &posed);
            out[i] = SWV(swv_vec3_add)(moved[apart * i], turned[apart * i]);
        }
    });
    const auto peer = [](std::size_t count, auto *out, auto *at, auto *walk, auto *run,
                         auto *parent, auto *binds, auto *locals, auto *world, auto *p, auto *n,
                         auto *j, auto *w, auto *moved) {
        for (std::size_t i = 0; i < count; i++) {
            idiom::skin_with_normals(vertex_count, moved + vertex_count, p, n, j, w,
                                     peer_pose(at[i], walk, run, parent, binds, locals, world),
                                     moved);
            out[i] = moved[apart * i] + moved[vertex_count + apart * i];
        }
    };
    job.peer_loop(Glm{}, peer);
    job.peer_loop(Eigen3{}, peer);
}
