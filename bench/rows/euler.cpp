// Euler angles, in extrinsic XYZ: the one order that every peer has.
#include "peers/peers.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/euler_angles.hpp>

using namespace bench;

namespace
{

template <class T> Eigen::Matrix<T, 3, 1> eigen_euler(const Eigen::Quaternion<T> &q)
{
    return q.toRotationMatrix().eulerAngles(2, 1, 0).reverse();
}

template <class T> constexpr T degrees_per_radian = static_cast<T>(180 / ref::pi);

enum class Unit { radians, degrees };

template <Unit unit, class Angles> auto to_radians(const Angles &angles)
{
    if constexpr (unit == Unit::degrees)
        return idiom::radians(angles);
    else
        return angles;
}

template <Unit unit, class T, class Angles> void from_radians(Angles &angles)
{
    if constexpr (unit == Unit::radians)
        return;
    else if constexpr (std::is_same_v<Angles, vec3s>)
        glm_vec3_scale(angles.raw, degrees_per_radian<T>, angles.raw);
    else
        angles *= degrees_per_radian<T>;
}

template <Unit unit>
ref::Quat rotation_of(const ref::Vec3 &angles, swv_euler_order order = SWV_EXTRINSIC_XYZ)
{
    return ref::quat_from_euler(unit == Unit::degrees ? ref::radians(angles) : angles, order);
}

template <Unit unit, class T> Vec3<T> random_angles()
{
    return unit == Unit::degrees ? random_degrees<T>() : random_radians<T>();
}

template <Unit unit, class T, class Matrix, class Batch>
void matrix_from_euler(Row &row, Batch batch)
{
    auto job = make_job<T, Matrix>(row, each(row, random_angles<unit, T>));
    job.expect([](auto angles) { return ref::rotation(rotation_of<unit>(angles)); });
    job.swivel_batch(batch, SWV_EXTRINSIC_XYZ);
    job.peer(Cglm{}, [](auto &out, auto &angles) {
        vec3s radians = to_radians<unit>(angles);
        if constexpr (std::is_same_v<Matrix, Mat4<T>>) {
            glm_euler_zyx(radians.raw, out.raw);
        } else {
            mat4 whole;
            glm_euler_zyx(radians.raw, whole);
            glm_mat4_pick3(whole, out.raw);
        }
    });
    job.peer(Glm{}, [](auto &out, auto &angles) {
        const auto radians = to_radians<unit>(angles);
        out = std::decay_t<decltype(out)>(glm::eulerAngleZYX(radians.z, radians.y, radians.x));
    });
}

template <Unit unit, class T, class Matrix, class Batch> void matrix_to_euler(Row &row, Batch batch)
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_rotation_matrix<T, Matrix>));
    job.expect([](auto m) { return m; },
               [](auto angles) { return ref::rotation(rotation_of<unit>(angles)); });
    job.swivel_batch(batch, SWV_EXTRINSIC_XYZ);
    job.peer(Cglm{}, [](auto &out, auto &m) {
        mat4 inverse = GLM_MAT4_IDENTITY_INIT;
        for (int i = 0; i < 9; i++)
            inverse[i / 3][i % 3] = m.raw[i % 3][i / 3];
        glm_euler_angles(inverse, out.raw);
        glm_vec3_negate(out.raw);
        from_radians<unit, T>(out);
    });
    job.peer(Glm{}, [](auto &out, auto &m) {
        glm::extractEulerAngleZYX(glm::mat<4, 4, T>(m), out.z, out.y, out.x);
        from_radians<unit, T>(out);
    });
}

template <Unit unit, class T, class Batch> void reorder(Row &row, Batch batch)
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_angles<unit, T>));
    job.expect([](auto angles) { return rotation_of<unit>(angles, SWV_EXTRINSIC_ZXY); },
               [](auto angles) { return rotation_of<unit>(angles); });
    job.swivel_batch(batch, SWV_EXTRINSIC_ZXY, SWV_EXTRINSIC_XYZ);
    job.peer(Glm{}, [](auto &out, auto &angles) {
        const auto radians = to_radians<unit>(angles);
        glm::extractEulerAngleZYX(glm::eulerAngleYXZ(radians.y, radians.x, radians.z), out.z, out.y,
                                  out.x);
        from_radians<unit, T>(out);
    });
}

/// No peer has this, so GLM's angles go through the usual choice between the two solutions.
template <Unit unit, class T, class Batch> void nearest(Row &row, Batch batch)
{
    auto job =
        make_job<T, Vec3<T>>(row, each(row, random_quat<T>), each(row, random_angles<unit, T>));
    job.expect([](auto q, auto /*previous*/) { return q; },
               [](auto angles) { return rotation_of<unit>(angles); });
    job.swivel_batch(batch, SWV_EXTRINSIC_XYZ);
    job.peer(Glm{}, [](auto &out, auto &q, auto &previous) {
        constexpr T half = unit == Unit::degrees ? 180 : static_cast<T>(ref::pi);
        const auto wind = [&](auto angles) {
            for (int i = 0; i < 3; i++)
                angles[i] += 2 * half * std::rint((previous[i] - angles[i]) * (1 / (2 * half)));
            return angles;
        };
        auto angles = glm::eulerAngles(q);
        from_radians<unit, T>(angles);
        const auto same = wind(angles);
        const auto other =
            wind(decltype(angles)(angles.x + half, half - angles.y, angles.z + half));
        const auto to_same = same - previous;
        const auto to_other = other - previous;
        out = glm::dot(to_other, to_other) < glm::dot(to_same, to_same) ? other : same;
    });
}

} // namespace

BENCH_ROW(euler_to_quat, "Euler to quaternion")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_radians<T>));
    const auto from_euler = [](auto &out, auto &angles) { out = idiom::quat_from_euler(angles); };
    job.expect([](auto angles) { return ref::quat_from_euler(angles); });
    job.swivel_batch(SWV(swv_quat_from_euler_n), SWV_EXTRINSIC_XYZ);
    job.peer(Cglm{}, from_euler);
    job.peer(Glm{}, from_euler);
    job.peer(Eigen3{}, from_euler);
}

BENCH_ROW(degrees_to_quat, "Euler to quaternion, degrees")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_degrees<T>));
    const auto from_degrees = [](auto &out, auto &degrees) {
        out = idiom::quat_from_euler(idiom::radians(degrees));
    };
    job.expect([](auto degrees) { return ref::quat_from_euler(ref::radians(degrees)); });
    job.swivel_batch(SWV(swv_quat_from_euler_deg_n), SWV_EXTRINSIC_XYZ);
    job.peer(Cglm{}, from_degrees);
    job.peer(Glm{}, from_degrees);
    job.peer(Eigen3{}, from_degrees);
}

BENCH_ROW(quat_to_euler, "quaternion to Euler")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_quat<T>));
    job.expect([](auto q) { return q; }, [](auto angles) { return ref::quat_from_euler(angles); });
    job.swivel_batch(SWV(swv_quat_to_euler_n), SWV_EXTRINSIC_XYZ);
    job.peer(Cglm{}, [](auto &out, auto &q) { idiom::quat_to_euler(out, q); });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::eulerAngles(q); });
    job.peer(Eigen3{}, [](auto &out, auto &q) { out = eigen_euler(q); });
}

BENCH_ROW(quat_to_degrees, "quaternion to Euler, degrees")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_quat<T>));
    job.expect([](auto q) { return q; },
               [](auto degrees) { return ref::quat_from_euler(ref::radians(degrees)); });
    job.swivel_batch(SWV(swv_quat_to_euler_deg_n), SWV_EXTRINSIC_XYZ);
    job.peer(Cglm{}, [](auto &out, auto &q) {
        idiom::quat_to_euler(out, q);
        glm_vec3_scale(out.raw, 180 / GLM_PIf, out.raw);
    });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::degrees(glm::eulerAngles(q)); });
    job.peer(Eigen3{},
             [](auto &out, auto &q) { out = eigen_euler(q) * static_cast<T>(180 / ref::pi); });
}

BENCH_ROW(euler_to_mat3, "Euler to 3x3")
{
    matrix_from_euler<Unit::radians, T, Mat3<T>>(row, SWV(swv_mat3_from_euler_n));
}

BENCH_ROW(mat3_to_euler, "3x3 to Euler")
{
    matrix_to_euler<Unit::radians, T, Mat3<T>>(row, SWV(swv_mat3_to_euler_n));
}

BENCH_ROW(euler_to_mat4, "Euler to 4x4")
{
    matrix_from_euler<Unit::radians, T, Mat4<T>>(row, SWV(swv_mat4_from_euler_n));
}

BENCH_ROW(mat4_to_euler, "4x4 to Euler")
{
    matrix_to_euler<Unit::radians, T, Mat4<T>>(row, SWV(swv_mat4_to_euler_n));
}

BENCH_ROW(reorder_euler, "Euler to another order")
{
    reorder<Unit::radians, T>(row, SWV(swv_euler_reorder_n));
}

BENCH_ROW(nearest_euler, "nearest Euler angles")
{
    nearest<Unit::radians, T>(row, SWV(swv_quat_to_euler_near_n));
}

BENCH_ROW(degrees_to_mat3, "Euler to 3x3, degrees")
{
    matrix_from_euler<Unit::degrees, T, Mat3<T>>(row, SWV(swv_mat3_from_euler_deg_n));
}

BENCH_ROW(mat3_to_degrees, "3x3 to Euler, degrees")
{
    matrix_to_euler<Unit::degrees, T, Mat3<T>>(row, SWV(swv_mat3_to_euler_deg_n));
}

BENCH_ROW(degrees_to_mat4, "Euler to 4x4, degrees")
{
    matrix_from_euler<Unit::degrees, T, Mat4<T>>(row, SWV(swv_mat4_from_euler_deg_n));
}

BENCH_ROW(mat4_to_degrees, "4x4 to Euler, degrees")
{
    matrix_to_euler<Unit::degrees, T, Mat4<T>>(row, SWV(swv_mat4_to_euler_deg_n));
}

BENCH_ROW(reorder_degrees, "Euler to another order, degrees")
{
    reorder<Unit::degrees, T>(row, SWV(swv_euler_reorder_deg_n));
}

BENCH_ROW(nearest_degrees, "nearest Euler angles, degrees")
{
    nearest<Unit::degrees, T>(row, SWV(swv_quat_to_euler_near_deg_n));
}
