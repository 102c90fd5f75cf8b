// Baking, blend shapes and bounds.
#include "peers/peers.hpp"

#include <glm/gtc/matrix_inverse.hpp>

using namespace bench;

BENCH_ROW(bake_mesh, "bake positions and normals")
{
    const auto points = each(row, random_point<T>);
    const auto normals = each(row, random_point<T>);
    const auto matrix = shared(row, random_affine<T>());
    // The job's output is the positions; the row "transform normals" checks the same normals.
    auto job = make_job<T, Vec3<T>>(row, points, normals, matrix, scratch<Vec3<T>>(row));
    row.traffic += normals.traffic();
    job.expect_at([=](std::size_t i) { return ref::of(matrix[0]) * ref::of(points[i]); });
    job.swivel([](std::size_t count, auto *out, auto *p, auto *n, auto *m, auto *out_normals) {
        const ByPrecision<T, swv_vertices_f, swv_vertices_d> to{
            out, sizeof *out, out_normals, sizeof *out, nullptr, 0};
        const ByPrecision<T, swv_const_vertices_f, swv_const_vertices_d> from{
            p, sizeof *p, n, sizeof *n, nullptr, 0};
        SWV(swv_bake_vertices_n)(&to, &from, count, m);
    });
    job.peer_loop(Glm{}, [](std::size_t count, auto *out, auto *p, auto *n, auto shared_matrix,
                            auto *__restrict out_normals) {
        const auto m = shared_matrix[0];
        const auto normal_matrix = glm::inverseTranspose(glm::mat<3, 3, T>(m));
        for (std::size_t i = 0; i < count; i++)
            out[i] = m[0] * p[i].x + (m[1] * p[i].y + (m[2] * p[i].z + m[3]));
        for (std::size_t i = 0; i < count; i++)
            out_normals[i] = glm::normalize(normal_matrix * glm::vec<3, T>(n[i]));
    });
    job.peer_loop(Eigen3{}, [](std::size_t count, auto *out, auto *p, auto *n, auto shared_matrix,
                               auto *__restrict out_normals) {
        const Eigen::Matrix<T, 3, 3> linear = shared_matrix[0].template topLeftCorner<3, 3>();
        const Eigen::Matrix<T, 3, 1> offset = shared_matrix[0].col(3).template head<3>();
        const Eigen::Matrix<T, 3, 3> normal_matrix = linear.inverse().transpose();
        for (std::size_t i = 0; i < count; i++)
            out[i].noalias() = linear * p[i] + offset;
        for (std::size_t i = 0; i < count; i++) {
            const Eigen::Matrix<T, 3, 1> turned = normal_matrix * n[i];
            out_normals[i] = turned * (1 / turned.norm()); // normalized() would branch on zero.
        }
    });
    job.peer_loop(Cglm{}, [](std::size_t count, auto *out, auto *p, auto *n, auto shared_matrix,
                             auto *__restrict out_normals) {
        auto m = shared_matrix[0];
        mat3 normal_matrix;
        glm_mat4_pick3t(m.raw, normal_matrix);
        glm_mat3_inv(normal_matrix, normal_matrix);
        for (std::size_t i = 0; i < count; i++)
            glm_mat4_mulv3(m.raw, p[i].raw, 1, out[i].raw);
        for (std::size_t i = 0; i < count; i++) {
            vec3 turned;
            glm_mat3_mulv(normal_matrix, n[i].raw, turned);
            glm_vec3_scale(turned, 1 / glm_vec3_norm(turned), out_normals[i].raw);
        }
    });
}

BENCH_ROW(morph_add, "add a blend shape")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_point<T>), each(row, random_point<T>));
    job.expect([](auto base, auto delta) { return base + delta * 0.375L; });
    job.swivel_batch(SWV(swv_morph_add_n), T(0.375));
    const auto add = [](auto &out, auto &base, auto &delta) { out = base + delta * T(0.375); };
    job.peer(Glm{}, add);
    job.peer(Eigen3{}, add);
}

// The box's size stands for every item's result.
BENCH_ROW(bounds, "bounds of points")
{
    const auto points = each(row, random_point<T>);
    glm::vec<3, T> low(1), high(-1);
    for (std::size_t i = 0; i < row.count; i++) {
        low = glm::min(low, {points[i].x, points[i].y, points[i].z});
        high = glm::max(high, {points[i].x, points[i].y, points[i].z});
    }
    auto job = make_job<T, Vec3<T>>(row, points);
    row.traffic = points.traffic();
    job.expect_at([size = high - low](std::size_t) { return ref::Vec3{size.x, size.y, size.z}; });
    auto *sizes = row.allocate<Vec3<T>>(2);
    job.enter(
        swivel_name,
        [=] {
            const auto box = SWV(swv_bounds_of_points)(points.items, sizeof(Vec3<T>), points.count);
            sizes[0] = SWV(swv_vec3_sub)(box.max, box.min);
        },
        [=](std::size_t) { return sizes[0]; });
    job.enter(
        Eigen3::name,
        [=] {
            Eigen::AlignedBox<T, 3> box;
            for (std::size_t i = 0; i < points.count; i++)
                box.extend(Eigen::Map<const Eigen::Matrix<T, 3, 1>>(&points[i].x));
            sizes[1] = {box.sizes().x(), box.sizes().y(), box.sizes().z()};
        },
        [=](std::size_t) { return sizes[1]; });
}
