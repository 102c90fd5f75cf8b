// Interpolation between rotations, and the functions of a quaternion.
#include "peers/peers.hpp"

#include <glm/ext/quaternion_exponential.hpp>

using namespace bench;

namespace
{

ref::Quat unit(const ref::Quat &q)
{
    return q * ref::Quat{0, 0, 0, 1 / std::sqrt((q * conjugate(q)).w)};
}

template <class T> auto interpolation_job(Row &row)
{
    return make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, random_quat<T>),
                                each(row, random_fraction<T>));
}

} // namespace

BENCH_ROW(slerp, "slerp")
{
    auto job = interpolation_job<T>(row);
    job.expect(ref::slerp);
    job.swivel_batch(SWV(swv_quat_slerp_n));
    job.peer(Cglm{},
             [](auto &out, auto &a, auto &b, auto t) { glm_quat_slerp(a.raw, b.raw, t, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &a, auto &b, auto t) { out = glm::slerp(a, b, t); });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b, auto t) { out = a.slerp(t, b); });
}

BENCH_ROW(nlerp, "nlerp")
{
    auto job = interpolation_job<T>(row);
    job.expect([](auto a, auto b, ref::Real t) {
        const ref::Quat step = step_between(a, b);
        return a * unit({step.x * t, step.y * t, step.z * t, (step.w * t) + 1 - t});
    });
    job.swivel_batch(SWV(swv_quat_nlerp_n));
    job.peer(Cglm{},
             [](auto &out, auto &a, auto &b, auto t) { glm_quat_nlerp(a.raw, b.raw, t, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &a, auto &b, auto t) {
        out = glm::normalize(a * (1 - t) + b * std::copysign(t, glm::dot(a, b)));
    });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b, auto t) {
        out.coeffs() =
            (a.coeffs() * (1 - t) + b.coeffs() * std::copysign(t, a.dot(b))).normalized();
    });
}

BENCH_ROW(quat_inverse, "quaternion inverse")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>));
    job.expect([](auto q) { return conjugate(q) * ref::Quat{0, 0, 0, 1 / (q * conjugate(q)).w}; });
    job.swivel_batch(SWV(swv_quat_inverse_n));
    job.peer(Cglm{}, [](auto &out, auto &q) { glm_quat_inv(q.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::inverse(q); });
    job.peer(Eigen3{}, [](auto &out, auto &q) { out = q.inverse(); });
}

BENCH_ROW(quat_angle, "angle between rotations")
{
    auto job = make_job<T, T>(row, each(row, random_quat<T>), each(row, random_quat<T>));
    job.expect([](auto a, auto b) { return 2 * length(logarithm(step_between(a, b))); });
    job.swivel_batch(SWV(swv_quat_angle_between_n));
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) {
        out = 2 * std::acos(std::min<T>(std::abs(glm::dot(a, b)), 1));
    });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b) { out = a.angularDistance(b); });
}

BENCH_ROW(quat_log, "quaternion logarithm")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>));
    job.expect([](auto q) {
        const ref::Vec3 v = logarithm(q);
        return ref::Quat{v.x, v.y, v.z, std::log((q * conjugate(q)).w) / 2};
    });
    job.swivel_batch(SWV(swv_quat_log_n));
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::log(q); });
}

BENCH_ROW(quat_exp, "quaternion exponential")
{
    const auto pure = [] {
        const Vec3<T> v = random_point<T>();
        return Quat<T>{v.x, v.y, v.z, 0};
    };
    auto job = make_job<T, Quat<T>>(row, each(row, pure));
    job.expect([](auto q) { return ref::exponential({q.x, q.y, q.z}); });
    job.swivel_batch(SWV(swv_quat_exp_n));
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::exp(q); });
}
