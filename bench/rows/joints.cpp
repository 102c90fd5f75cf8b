// The steps of a pose, one by one. An item is a joint. Swivel's poses are blocks, and the peers'
// are arrays of TRS.
#include "harness/clip.hpp"
#include "peers/pose.hpp"

using namespace bench;

namespace
{

constexpr float weight = 0.375F;

template <class T> using Layer = ByPrecision<T, swv_pose_layer_f, swv_pose_layer_d>;
template <class T> using Binding = ByPrecision<T, swv_binding_f, swv_binding_d>;

template <class T> TrsBlock<T> *blocks_of(Row &row, const Trs<T> *joints)
{
    auto *blocks = row.allocate<TrsBlock<T>>(SWV_BLOCKS(row.count));
    SWV(swv_blocks_pack)(blocks, joints, row.count);
    return blocks;
}

/// Enters call(pose), which writes blocks.
template <class T, class AnyJob, class Call> void enter_pose(Row &row, AnyJob &job, Call call)
{
    auto *pose = row.allocate<TrsBlock<T>>(SWV_BLOCKS(row.count));
    job.enter(
        swivel_name, [=] { call(pose); },
        [pose](std::size_t i) { return SWV(swv_blocks_get)(pose, i); });
}

/// A job on two poses, in which Swivel is call(out, first, second, count).
template <class T, class Call> auto two_poses(Row &row, Call call)
{
    const auto a = each(row, random_trs<T>), b = each(row, random_trs<T>);
    auto job = make_job<T, Trs<T>>(row, a, b);
    enter_pose<T>(row, job,
                  [call, first = blocks_of<T>(row, a.items), second = blocks_of<T>(row, b.items),
                   count = row.count](auto *out) { call(out, first, second, count); });
    return job;
}

template <class T, class Call> auto one_layer(Row &row, Call call)
{
    return two_poses<T>(row, [call](auto *out, auto *base, auto *pose, std::size_t count) {
        const Layer<T> layer{pose, weight, nullptr};
        call(out, base, &layer, 1, count);
    });
}

/// Swivel is call(palette, world, count, binding), and meaning(entry) is the matrix of an entry.
template <class T, class Entry, class Call, class Meaning>
auto palette_job(Row &row, Call call, Meaning meaning)
{
    auto job = make_job<T, Entry>(row, each(row, random_rigid_matrix<T>),
                                  each(row, random_rigid_matrix<T>));
    job.expect([](auto world, auto bind) { return world * bind; }, meaning);
    job.swivel([call](std::size_t count, auto *out, auto *world, auto *binds) {
        const Binding<T> binding{binds, nullptr, count};
        call(out, world, count, &binding);
    });
    return job;
}

} // namespace

BENCH_ROW(clip_sample, "sample a clip")
{
    row.count = std::min<std::size_t>(row.count, 16384);
    constexpr float time = 0.31F;
    const auto frames = random_frames<T>(row, row.count);
    auto job = make_job<T, Trs<T>>(row, frames);
    row.traffic = 3 * row.count * sizeof(Trs<T>);
    allow_clip_error<T>(row);
    job.expect_at(
        [=, joints = row.count](std::size_t j) {
            const auto [first, t] = frame_at<ref::Real>(time, joints);
            return matrix(exact_blend(ref::of(frames[first + j]),
                                      ref::of(frames[first + joints + j]), t, ref::slerp));
        },
        ref::matrix);
    enter_pose<T>(row, job, [clip = prepare_clip<T>(row, frames.items, row.count)](auto *pose) {
        SWV(swv_clip_sample)(pose, clip, time, SWV_WRAP_LOOP);
    });
    const auto peer = [](std::size_t count, auto *out, auto *all) {
        const auto [first, t] = frame_at<T>(time, count);
        idiom::blend<false>(out, all + first, all + first + count, t, count);
    };
    job.peer_loop(Glm{}, peer);
    job.peer_loop(Eigen3{}, peer);
}

BENCH_ROW(joints_blend, "blend two poses")
{
    auto job = one_layer<T>(row, SWV(swv_joints_blend));
    job.expect([](auto a, auto b) { return matrix(exact_blend(a, b, weight, exact_nlerp)); },
               ref::matrix);
    const auto peer = [](std::size_t count, auto *out, auto *a, auto *b) {
        idiom::blend<true>(out, a, b, T{weight}, count);
    };
    job.peer_loop(Glm{}, peer);
    job.peer_loop(Eigen3{}, peer);
}

BENCH_ROW(joints_make_additive, "make an additive pose")
{
    auto job = two_poses<T>(row, SWV(swv_joints_make_additive));
    job.expect(
        [](auto to, auto from) {
            const ref::Vec3 ratio{to.scale.x / from.scale.x, to.scale.y / from.scale.y,
                                  to.scale.z / from.scale.z};
            return ref::matrix({to.translation - from.translation,
                                step_between(from.rotation, to.rotation), ratio});
        },
        ref::matrix);
    job.peer(Glm{}, [](auto &out, auto &to, auto &from) {
        out = {to.translation - from.translation, glm::conjugate(from.rotation) * to.rotation,
               to.scale / from.scale};
    });
    job.peer(Eigen3{}, [](auto &out, auto &to, auto &from) {
        out = {to.translation - from.translation, from.rotation.conjugate() * to.rotation,
               to.scale.cwiseQuotient(from.scale)};
    });
}

BENCH_ROW(joints_add, "add a pose")
{
    auto job = one_layer<T>(row, SWV(swv_joints_add));
    job.expect(
        [](auto base, auto change) {
            const ref::Trs part =
                exact_blend({{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, change, weight, ref::slerp);
            return ref::matrix({base.translation + part.translation, base.rotation * part.rotation,
                                base.scale * part.scale});
        },
        ref::matrix);
    job.peer(Glm{}, [](auto &out, auto &base, auto &change) {
        const auto turn =
            glm::slerp(decltype(base.rotation)(1, 0, 0, 0), change.rotation, T{weight});
        out = {base.translation + change.translation * T{weight}, base.rotation * turn,
               base.scale * (change.scale * T{weight} + T{1 - weight})};
    });
}

BENCH_ROW(joints_world, "pose to world matrices")
{
    const auto locals = each(row, random_trs<T>);
    const auto parents = random_tree(row);
    auto job = make_job<T, Mat4<T>>(row, locals, parents);
    expect_worlds(job, locals, parents);
    job.swivel([pose = blocks_of<T>(row, locals.items)](std::size_t count, auto *world,
                                                        auto * /*locals*/, auto *parent) {
        SWV(swv_joints_world)(world, pose, parent, count, nullptr);
    });
    enter_affine_peers(
        job, [](std::size_t count, auto *world, auto *local, auto *parent, auto multiply) {
            for (std::size_t i = 0; i < count; i++)
                pose_node(world, local, parent, i, multiply);
        });
}

BENCH_ROW(palette_columns, "palette of 4x4 matrices")
{
    auto job = palette_job<T, Mat4<T>>(row, SWV(swv_palette_mat4), [](auto m) { return m; });
    enter_affine_peers(job,
                       [](std::size_t count, auto *out, auto *world, auto *binds, auto multiply) {
                           for (std::size_t i = 0; i < count; i++)
                               multiply(out[i], world[i], binds[i]);
                       });
}

BENCH_ROW(palette_rows, "palette of 3x4 matrices")
{
    auto job = palette_job<T, ByPrecision<T, swv_mat3x4_f, swv_mat3x4_d>>(
        row, SWV(swv_palette_mat3x4), [](auto rows) {
            ref::Mat4 m = ref::scaling({1, 1, 1});
            for (std::size_t k = 0; k < 12; k++)
                m[k % 4 * 4 + k / 4] = rows.m[k];
            return m;
        });
    job.peer(Eigen3{}, [](auto &out, auto &world, auto &bind) {
        Eigen::Matrix<T, 4, 4> entry;
        idiom::multiply_affine(entry, world, bind);
        Eigen::Map<Eigen::Matrix<T, 3, 4, Eigen::RowMajor>>{out.m} = entry.template topRows<3>();
    });
}

BENCH_ROW(palette_duals, "palette of dual quaternions")
{
    const auto call = [](auto... arguments) { SWV(swv_palette_dual_quat)(arguments..., nullptr); };
    auto job = palette_job<T, DualQuat<T>>(row, call, [](auto dq) {
        const ref::Quat half = ref::of(dq.dual) * conjugate(ref::of(dq.real));
        return ref::translation({2 * half.x, 2 * half.y, 2 * half.z}) * rotation(ref::of(dq.real));
    });
    job.peer(Glm{}, [](auto &out, auto &world, auto &bind) {
        auto entry = world;
        idiom::multiply_affine(entry, world, bind);
        const auto q = glm::quat_cast(entry);
        const auto dual = decltype(q)(0, entry[3].x / 2, entry[3].y / 2, entry[3].z / 2) * q;
        out = {{q.x, q.y, q.z, q.w}, {dual.x, dual.y, dual.z, dual.w}};
    });
}
