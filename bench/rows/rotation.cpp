// Quaternions to and from matrices, axis and angle, and rotation vectors.
#include "peers/peers.hpp"

#include <cmath>

using namespace bench;

namespace
{

template <class T> using AxisAngle = ByPrecision<T, swv_axis_angle_f, swv_axis_angle_d>;

constexpr double radians_per_degree = ref::pi / 180;

ref::Quat turn_about(const ref::Vec3 &axis, ref::Real angle)
{
    const ref::Vec3 v = axis * (std::sin(angle / 2) / ref::length(axis));
    return {v.x, v.y, v.z, std::cos(angle / 2)};
}

ref::Quat turn_by(const ref::Vec3 &rotation_vector)
{
    return turn_about(rotation_vector, ref::length(rotation_vector));
}

template <class T, class Matrix, class Batch> auto matrix_to_quat(Row &row, Batch batch)
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_rotation_matrix<T, Matrix>));
    job.expect([](auto m) { return m; }, ref::rotation);
    job.swivel_batch(batch);
    job.peer(Glm{}, [](auto &out, auto &m) { out = glm::quat_cast(m); });
    job.peer(Eigen3{}, [](auto &out, auto &m) { out = m.template topLeftCorner<3, 3>(); });
    return job;
}

/// `unit` is the angles' unit in radians. The axes have any length, so the peers normalise too.
template <class T, class Batch> void axis_angle_to_quat(Row &row, Batch batch, double unit)
{
    const auto random_angle = [unit] { return random_real<T>(-ref::pi / unit, ref::pi / unit); };
    auto job = make_job<T, Quat<T>>(row, each(row, random_point<T>), each(row, random_angle));
    job.expect([unit](auto axis, auto angle) { return turn_about(axis, angle * unit); });
    job.swivel_batch(batch);
    const auto factor = static_cast<T>(unit);
    job.peer(Cglm{}, [factor](auto &out, auto &axis, auto angle) {
        glm_quatv(out.raw, angle * factor, axis.raw);
    });
    job.peer(Glm{}, [factor](auto &out, auto &axis, auto angle) {
        out = glm::angleAxis(angle * factor, glm::normalize(axis));
    });
    job.peer(Eigen3{}, [factor](auto &out, auto &axis, auto angle) {
        out = Eigen::AngleAxis<T>(angle * factor, axis.normalized());
    });
}

template <class T, class Batch> void quat_to_axis_angle(Row &row, Batch batch, double unit)
{
    auto job = make_job<T, AxisAngle<T>>(row, each(row, random_quat<T>));
    job.expect([](auto q) { return q; },
               [unit](auto turn) { return turn_about(ref::of(turn.axis), turn.angle * unit); });
    job.swivel_batch(batch);
    const auto factor = static_cast<T>(1 / unit);
    job.peer(Glm{}, [factor](auto &out, auto &q) {
        const auto axis = glm::axis(q);
        out = {{axis.x, axis.y, axis.z}, glm::angle(q) * factor};
    });
    job.peer(Eigen3{}, [factor](auto &out, auto &q) {
        const Eigen::AngleAxis<T> turn(q);
        out = {{turn.axis().x(), turn.axis().y(), turn.axis().z()}, turn.angle() * factor};
    });
}

} // namespace

BENCH_ROW(quat_to_mat3, "quaternion to 3x3")
{
    auto job = make_job<T, Mat3<T>>(row, each(row, random_quat<T>));
    job.expect(ref::rotation);
    job.swivel_batch(SWV(swv_quat_to_mat3_n));
    job.peer(Cglm{}, [](auto &out, auto &q) { glm_quat_mat3(q.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::mat3_cast(q); });
    job.peer(Eigen3{}, [](auto &out, auto &q) { out = q.toRotationMatrix(); });
}

BENCH_ROW(quat_to_mat4, "quaternion to 4x4")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_quat<T>));
    job.expect(ref::rotation);
    job.swivel_batch(SWV(swv_quat_to_mat4_n));
    job.peer(Cglm{}, [](auto &out, auto &q) { glm_quat_mat4(q.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::mat4_cast(q); });
    job.peer(Eigen3{}, [](auto &out, auto &q) {
        using Vector = Eigen::Matrix<T, 3, 1>;
        idiom::compose<T>(out, Vector::Zero(), q, Vector::Ones());
    });
}

BENCH_ROW(mat3_to_quat, "3x3 to quaternion")
{
    auto job = matrix_to_quat<T, Mat3<T>>(row, SWV(swv_quat_from_mat3_n));
    job.peer(Cglm{}, [](auto &out, auto &m) { glm_mat3_quat(m.raw, out.raw); });
}

BENCH_ROW(mat4_to_quat, "4x4 to quaternion")
{
    auto job = matrix_to_quat<T, Mat4<T>>(row, SWV(swv_quat_from_mat4_n));
    job.peer(Cglm{}, [](auto &out, auto &m) { glm_mat4_quat(m.raw, out.raw); });
}

BENCH_ROW(axis_radians_to_quat, "axis and angle to quaternion")
{
    axis_angle_to_quat<T>(row, SWV(swv_quat_from_axis_angle_n), 1);
}

BENCH_ROW(axis_degrees_to_quat, "axis and angle to quaternion, degrees")
{
    axis_angle_to_quat<T>(row, SWV(swv_quat_from_axis_angle_deg_n), radians_per_degree);
}

BENCH_ROW(quat_to_axis_radians, "quaternion to axis and angle")
{
    quat_to_axis_angle<T>(row, SWV(swv_quat_to_axis_angle_n), 1);
}

BENCH_ROW(quat_to_axis_degrees, "quaternion to axis and angle, degrees")
{
    quat_to_axis_angle<T>(row, SWV(swv_quat_to_axis_angle_deg_n), radians_per_degree);
}

BENCH_ROW(rotation_vector_to_quat, "rotation vector to quaternion")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_point<T>));
    job.expect(turn_by);
    job.swivel_batch(SWV(swv_quat_from_rotation_vector_n));
    job.peer(Cglm{}, [](auto &out, auto &v) { glm_quatv(out.raw, glm_vec3_norm(v.raw), v.raw); });
    job.peer(Glm{}, [](auto &out, auto &v) {
        const T angle = glm::length(v);
        out = glm::angleAxis(angle, v / angle);
    });
    job.peer(Eigen3{},
             [](auto &out, auto &v) { out = Eigen::AngleAxis<T>(v.norm(), v.normalized()); });
}

BENCH_ROW(quat_to_rotation_vector, "quaternion to rotation vector")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_quat<T>));
    job.expect([](auto q) { return q; }, turn_by);
    job.swivel_batch(SWV(swv_quat_to_rotation_vector_n));
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::axis(q) * glm::angle(q); });
    job.peer(Eigen3{}, [](auto &out, auto &q) {
        const Eigen::AngleAxis<T> turn(q);
        out = turn.axis() * turn.angle();
    });
}
