// Matrix algebra, and matrices applied to points and directions.
#include "peers/peers.hpp"

using namespace bench;

BENCH_ROW(matrix_product, "matrix product")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_affine<T>), each(row, random_affine<T>));
    job.expect([](auto a, auto b) { return a * b; });
    job.swivel_batch(SWV(swv_mat4_mul_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { glm_mat4_mul(a.raw, b.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) { out = a * b; });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b) { out.noalias() = a * b; });
}

BENCH_ROW(transform_points, "transform points")
{
    auto job =
        make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared(row, random_affine<T>()));
    job.expect([](auto point, auto m) { return m * point; });
    job.swivel([](std::size_t count, auto *out, auto *points, auto *m) {
        SWV(swv_mat4_transform_points_n)(out, sizeof *out, points, sizeof *points, count, m);
    });
    job.peer(Cglm{}, [](auto &out, auto &p, auto &m) { glm_mat4_mulv3(m.raw, p.raw, 1, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &p, auto &m) {
        out = m[0] * p.x + (m[1] * p.y + (m[2] * p.z + m[3]));
    });
    job.peer(Eigen3{}, [](auto &out, auto &p, auto &m) {
        out.noalias() = m.template topLeftCorner<3, 3>() * p + m.col(3).template head<3>();
    });
    job.peer(Eigen3{}, [](auto &out, auto &p, auto &m) {
        out = (m * p.homogeneous()).eval().template head<3>();
    });
}

BENCH_ROW(transform_directions, "transform directions")
{
    auto job =
        make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared(row, random_affine<T>()));
    job.expect([](auto v, auto m) { return m * v - m * ref::Vec3{}; });
    job.swivel([](std::size_t count, auto *out, auto *v, auto *m) {
        SWV(swv_mat4_transform_directions_n)(out, sizeof *out, v, sizeof *v, count, m);
    });
    job.peer(Cglm{}, [](auto &out, auto &v, auto &m) { glm_mat4_mulv3(m.raw, v.raw, 0, out.raw); });
    job.peer(Glm{},
             [](auto &out, auto &v, auto &m) { out = m[0] * v.x + m[1] * v.y + m[2] * v.z; });
    job.peer(Eigen3{}, [](auto &out, auto &v, auto &m) {
        out.noalias() = m.template topLeftCorner<3, 3>() * v;
    });
}

BENCH_ROW(matrix3_product, "matrix product, 3x3")
{
    const auto random_mat3 = [] {
        Mat3<T> m{};
        std::generate(std::begin(m.m), std::end(m.m), random_fraction<T>);
        return m;
    };
    auto job = make_job<T, Mat3<T>>(row, each(row, random_mat3), each(row, random_mat3));
    job.expect([](auto a, auto b) { return a * b; });
    job.swivel_batch(SWV(swv_mat3_mul_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { glm_mat3_mul(a.raw, b.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) { out = a * b; });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b) { out.noalias() = a * b; });
}

BENCH_ROW(matrix_transpose, "matrix transpose")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_affine<T>));
    job.expect([](auto m) {
        ref::Mat4 transposed{};
        for (std::size_t i = 0; i < m.size(); i++)
            transposed[i] = m[i % 4 * 4 + i / 4];
        return transposed;
    });
    job.swivel_batch(SWV(swv_mat4_transpose_n));
    job.peer(Cglm{}, [](auto &out, auto &m) { glm_mat4_transpose_to(m.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &m) { out = glm::transpose(m); });
    job.peer(Eigen3{}, [](auto &out, auto &m) { out = m.transpose(); });
    job.peer(Eigen3{}, [](auto &out, auto &m) {
        out = m.transpose();
        asm volatile(""); // Stops gcc vectorising across items, which is slower in double.
    });
}
