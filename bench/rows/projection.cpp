// Points through a perspective matrix, to the screen and back.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

/// Its w stays between 2 and 4 over the unit cube.
template <class T> Mat4<T> lens()
{
    return {{1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -2, -1, 0, 0, 2, 3}};
}

ref::Vec3 divided(const ref::Mat4 &m, const ref::Vec3 &point)
{
    return m * point * (1 / (ref::dot({m[3], m[7], m[11]}, point) + m[15]));
}

template <class T> using Viewport = ByPrecision<T, swv_viewport_f, swv_viewport_d>;

template <class Matrix, class Vector> Vector glm_divided(const Matrix &m, const Vector &p)
{
    const auto h = m[0] * p.x + (m[1] * p.y + (m[2] * p.z + m[3]));
    return Vector(h * (1 / h.w));
}

} // namespace

BENCH_ROW(transform_coordinates, "transform points with divide")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared(row, lens<T>()));
    job.expect([](auto point, auto m) { return divided(m, point); });
    job.swivel([](std::size_t count, auto *out, auto *points, auto *m) {
        SWV(swv_mat4_transform_coordinates_n)(out, sizeof *out, points, sizeof *points, count, m);
    });
    job.peer(Glm{}, [](auto &out, auto &p, auto &m) { out = glm_divided(m, p); });
    job.peer(Eigen3{},
             [](auto &out, auto &p, auto &m) { out = (m * p.homogeneous()).eval().hnormalized(); });
}

BENCH_ROW(project, "project to screen")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared(row, lens<T>()));
    job.expect([](auto point, auto m) {
        return (divided(m, point) + ref::Vec3{1, 1, 1}) * ref::Vec3{2, 1.5, 0.5};
    });
    job.swivel([](std::size_t count, auto *out, auto *points, auto *m) {
        SWV(swv_mat4_project_n)
        (out, sizeof *out, points, sizeof *points, count, m, Viewport<T>{0, 0, 4, 3},
         SWV_DEPTH_MINUS_ONE_TO_ONE);
    });
    job.peer(Cglm{}, [](auto &out, auto &p, auto &m) {
        vec4 viewport = {0, 0, 4, 3};
        glm_project(p.raw, m.raw, viewport, out.raw);
    });
    job.peer(Glm{}, [](auto &out, auto &p, auto &m) {
        const std::remove_reference_t<decltype(out)> half(2, 1.5, 0.5);
        out = glm_divided(m, p) * half + half;
    });
}

BENCH_ROW(unproject, "unproject from screen")
{
    const auto on_screen = [] { return random_vec3<T>(0, 1); };
    auto job = make_job<T, Vec3<T>>(row, each(row, on_screen), shared(row, lens<T>()));
    job.expect([](auto point, auto) {
        const ref::Mat4 inverse{{1, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, -0.75, -0.25, 0, 0, 0.5, 0.5}};
        return divided(inverse, point * ref::Vec3{0.5, 1, 2} - ref::Vec3{1, 1, 1});
    });
    job.swivel([](std::size_t count, auto *out, auto *points, auto *m) {
        SWV(swv_mat4_unproject_n)
        (out, sizeof *out, points, sizeof *points, count, m, Viewport<T>{0, 0, 4, 2},
         SWV_DEPTH_MINUS_ONE_TO_ONE);
    });
    job.peer_loop(Glm{}, [](std::size_t count, auto *out, auto *points, auto m) {
        const auto inverse = glm::inverse(m[0]);
        const std::remove_reference_t<decltype(*out)> per_unit(0.5, 1, 2);
        for (std::size_t i = 0; i < count; i++)
            out[i] = glm_divided(inverse, points[i] * per_unit - T{1});
    });
}
