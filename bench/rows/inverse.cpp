// Inverses, and what is built on them: normal matrices, and local transforms from world ones.
#include "peers/peers.hpp"

#include <glm/gtc/matrix_inverse.hpp>

using namespace bench;

namespace
{

/// Normal matrices are equal up to a factor. This picks the one that makes the x column unit.
ref::Mat4 unit_x(ref::Mat4 m)
{
    const ref::Real factor = 1 / ref::length({m[0], m[1], m[2]});
    return m * ref::scaling({factor, factor, factor});
}

ref::Mat4 exact_normal_matrix(const ref::Mat4 &m)
{
    const ref::Mat4 inverse = ref::inverse_of_unsheared(m);
    ref::Mat4 transposed = ref::scaling({1, 1, 1});
    for (std::size_t i = 0; i < 9; i++)
        transposed[i / 3 * 4 + i % 3] = inverse[i % 3 * 4 + i / 3];
    return unit_x(transposed);
}

template <class Matrix>
ref::Mat4 exact_local(const Matrix *world, const std::int32_t *parent, std::size_t node)
{
    const ref::Mat4 own = ref::of(world[node]);
    return parent[node] < 0 ? own : ref::inverse_of_unsheared(ref::of(world[parent[node]])) * own;
}

template <class T> Mat3<T> random_linear()
{
    const Mat4<T> m = random_affine<T>();
    return SWV(swv_mat3_from_mat4)(&m);
}

template <class T>
Eigen::Matrix<T, 4, 4> eigen_inverse(const Eigen::Matrix<T, 4, 4> &m, Eigen::TransformTraits kind)
{
    return Eigen::Transform<T, 3, Eigen::Affine>(m).inverse(kind).matrix();
}

} // namespace

BENCH_ROW(matrix_inverse, "matrix inverse")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_affine<T>));
    job.expect(ref::inverse_of_unsheared);
    job.swivel_batch(SWV(swv_mat4_inverse_n));
    job.peer(Cglm{}, [](auto &out, auto &m) { glm_mat4_inv(m.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &m) { out = glm::inverse(m); });
    job.peer(Eigen3{}, [](auto &out, auto &m) { out = m.inverse(); });
}

BENCH_ROW(affine_inverse, "matrix inverse, affine")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_affine<T>));
    job.expect(ref::inverse_of_unsheared);
    job.swivel_batch(SWV(swv_mat4_inverse_affine_n));
    job.peer(Cglm{}, [](auto &out, auto &m) { glm_mat4_inv(m.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &m) { out = glm::affineInverse(m); });
    job.peer(Eigen3{}, [](auto &out, auto &m) { out = m.inverse(); });
    job.peer(Eigen3{}, [](auto &out, auto &m) { out = eigen_inverse(m, Eigen::Affine); });
}

BENCH_ROW(rigid_matrix_inverse, "matrix inverse, rigid")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_rigid_matrix<T>));
    job.expect(ref::inverse_of_unsheared);
    job.swivel_batch(SWV(swv_mat4_inverse_rigid_n));
    job.peer(Cglm{}, [](auto &out, auto &m) {
        out = m;
        glm_inv_tr(out.raw);
    });
    job.peer(Eigen3{}, [](auto &out, auto &m) { out = eigen_inverse(m, Eigen::Isometry); });
}

BENCH_ROW(matrix3_inverse, "matrix inverse, 3x3")
{
    auto job = make_job<T, Mat3<T>>(row, each(row, random_linear<T>));
    job.expect(ref::inverse_of_unsheared);
    job.swivel_batch(SWV(swv_mat3_inverse_n));
    job.peer(Cglm{}, [](auto &out, auto &m) { glm_mat3_inv(m.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &m) { out = glm::inverse(m); });
    job.peer(Eigen3{}, [](auto &out, auto &m) { out = m.inverse(); });
}

BENCH_ROW(normal_matrix, "normal matrix")
{
    auto job = make_job<T, Mat3<T>>(row, each(row, random_affine<T>));
    job.expect(exact_normal_matrix, unit_x);
    job.swivel_batch(SWV(swv_mat4_normal_matrix_n));
    job.peer(Glm{}, [](auto &out, auto &m) { out = glm::inverseTranspose(glm::mat<3, 3, T>(m)); });
    job.peer(Eigen3{}, [](auto &out, auto &m) {
        out = m.template topLeftCorner<3, 3>().inverse().transpose();
    });
}

BENCH_ROW(transform_normals, "transform normals")
{
    auto job =
        make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared(row, random_affine<T>()));
    job.expect([](auto normal, auto m) {
        const ref::Vec3 along = exact_normal_matrix(m) * normal;
        return along * (1 / ref::length(along));
    });
    job.swivel([](std::size_t count, auto *out, auto *normals, auto *m) {
        SWV(swv_mat4_transform_normals_n)(out, sizeof *out, normals, sizeof *normals, count, m);
    });
    job.peer_loop(Glm{}, [](std::size_t count, auto *out, auto *normals, auto m) {
        const auto matrix = glm::inverseTranspose(glm::mat<3, 3, T>(m[0]));
        for (std::size_t i = 0; i < count; i++)
            out[i] = glm::normalize(matrix * glm::vec<3, T>(normals[i]));
    });
    job.peer_loop(Eigen3{}, [](std::size_t count, auto *out, auto *normals, auto m) {
        const auto matrix = m[0].template topLeftCorner<3, 3>().inverse().transpose().eval();
        for (std::size_t i = 0; i < count; i++)
            out[i] = (matrix * normals[i]).normalized();
    });
}

BENCH_ROW(hierarchy_locals, "hierarchy, world to local")
{
    const auto worlds = each(row, random_affine<T>);
    const auto parents = random_tree(row);
    auto job = make_job<T, Mat4<T>>(row, worlds, parents);
    job.expect_at([=](std::size_t i) { return exact_local(worlds.items, parents.items, i); });
    job.swivel([](std::size_t count, auto *local, auto *world, auto *parent) {
        SWV(swv_hierarchy_local_mat4)(local, world, parent, count);
    });
    job.peer_loop(Glm{}, [](std::size_t count, auto *local, auto *world, auto *parent) {
        for (std::size_t i = 0; i < count; i++)
            local[i] = parent[i] < 0 ? world[i] : glm::affineInverse(world[parent[i]]) * world[i];
    });
    job.peer_loop(Eigen3{}, [](std::size_t count, auto *local, auto *world, auto *parent) {
        for (std::size_t i = 0; i < count; i++) {
            if (parent[i] < 0)
                local[i] = world[i];
            else
                local[i].noalias() = world[parent[i]].inverse() * world[i];
        }
    });
}

// The worlds are rigid, so that no local transform shears.
BENCH_ROW(hierarchy_local_trs, "hierarchy, world to local TRS")
{
    const auto worlds = each(row, random_rigid_matrix<T>);
    const auto parents = random_tree(row);
    auto job = make_job<T, Trs<T>>(row, worlds, parents);
    job.expect_at([=](std::size_t i) { return exact_local(worlds.items, parents.items, i); },
                  ref::matrix);
    job.swivel([](std::size_t count, auto *local, auto *world, auto *parent) {
        SWV(swv_hierarchy_local)(local, world, parent, count, nullptr, nullptr);
    });
    job.peer_loop(Glm{}, [](std::size_t count, auto *local, auto *world, auto *parent) {
        for (std::size_t i = 0; i < count; i++) {
            const auto m =
                parent[i] < 0 ? world[i] : glm::affineInverse(world[parent[i]]) * world[i];
            const glm::mat<3, 3, T> axes(m);
            const glm::vec<3, T> scale(std::copysign(glm::length(axes[0]), glm::determinant(axes)),
                                       glm::length(axes[1]), glm::length(axes[2]));
            local[i].translation = m[3];
            local[i].rotation = glm::quat_cast(
                glm::mat<3, 3, T>(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z));
            local[i].scale = scale;
        }
    });
}
