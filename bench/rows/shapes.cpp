// Collision shapes on nodes, and bodies to and from those.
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

BENCH_ROW(body_poses, "body poses")
{
    auto job = make_job<T, Rigid<T>>(row, each(row, random_rigid_matrix<T>));
    job.expect([](auto m) { return m; }, ref::matrix);
    job.swivel([](std::size_t count, auto *out, auto *world) {
        SWV(swv_body_pose_n)(out, sizeof *out, world, sizeof *world, nullptr, 0, count);
    });
    job.peer(Glm{}, [](auto &out, auto &m) {
        const glm::vec<3, T> y = glm::normalize(glm::vec<3, T>(m[1]));
        const glm::vec<3, T> x = glm::normalize(glm::cross(y, glm::vec<3, T>(m[2])));
        out = {m[3], glm::quat_cast(glm::mat<3, 3, T>(x, y, glm::cross(x, y)))};
    });
    job.peer(Eigen3{}, [](auto &out, auto &m) {
        Eigen::Matrix<T, 3, 3> axes;
        axes.col(1) = m.col(1).template head<3>().normalized();
        axes.col(0) = axes.col(1).cross(m.col(2).template head<3>()).normalized();
        axes.col(2) = axes.col(0).cross(axes.col(1));
        out.position = m.template topRightCorner<3, 1>();
        out.rotation = axes;
    });
}

BENCH_ROW(bodies_to_nodes, "bodies back to nodes")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_rigid<T>), each(row, random_rigid<T>),
                                    each(row, random_affine<T>));
    job.expect([](auto now, auto rest, auto world) {
        return matrix(now) * inverse_of_unsheared(matrix(rest)) * world;
    });
    job.swivel_batch(SWV(swv_body_to_world_n));
    job.peer(Glm{}, [](auto &out, auto &now, auto &rest, auto &world) {
        const auto turn = glm::mat3_cast(now.rotation * glm::conjugate(rest.rotation));
        std::decay_t<decltype(world)> motion(turn);
        motion[3] = {now.position - turn * rest.position, 1};
        out = motion * world;
    });
    job.peer(Eigen3{}, [](auto &out, auto &now, auto &rest, auto &world) {
        Eigen::Matrix<T, 4, 4> motion = Eigen::Matrix<T, 4, 4>::Identity();
        const Eigen::Matrix<T, 3, 3> turn =
            (now.rotation * rest.rotation.conjugate()).toRotationMatrix();
        motion.template topLeftCorner<3, 3>() = turn;
        motion.template topRightCorner<3, 1>() = now.position - turn * rest.position;
        out.noalias() = motion * world;
    });
}
