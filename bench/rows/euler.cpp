// Euler angles, in extrinsic XYZ: the one order that every peer has.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

/// cglm extracts intrinsic XYZ, which for the inverse rotation is the wanted angles negated.
void cglm_euler(vec3s &out, versors &q)
{
    mat4 inverse;
    glm_quat_mat4t(q.raw, inverse);
    glm_euler_angles(inverse, out.raw);
    glm_vec3_negate(out.raw);
}

template <class T> Eigen::Matrix<T, 3, 1> eigen_euler(const Eigen::Quaternion<T> &q)
{
    return q.toRotationMatrix().eulerAngles(2, 1, 0).reverse();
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
    job.peer(Cglm{}, [](auto &out, auto &q) { cglm_euler(out, q); });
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
        cglm_euler(out, q);
        glm_vec3_scale(out.raw, 180 / GLM_PIf, out.raw);
    });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::degrees(glm::eulerAngles(q)); });
    job.peer(Eigen3{},
             [](auto &out, auto &q) { out = eigen_euler(q) * static_cast<T>(180 / ref::pi); });
}
