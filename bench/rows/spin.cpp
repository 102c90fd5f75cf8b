// Angular velocity, and limits on turning.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

constexpr float time_step = 0.25F;

template <class T> using Limit = ByPrecision<T, swv_swing_twist_limit_f, swv_swing_twist_limit_d>;

} // namespace

BENCH_ROW(angular_velocity, "angular velocity")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_quat<T>), each(row, random_quat<T>));
    job.expect([](auto a, auto b) {
        return logarithm(step_between(conjugate(a), conjugate(b))) * (-2 / time_step);
    });
    job.swivel_batch(SWV(swv_quat_angular_velocity_n), T{time_step});
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) {
        const auto step = (glm::dot(a, b) < 0 ? -b : b) * glm::conjugate(a);
        out = glm::axis(step) * (glm::angle(step) / T{time_step});
    });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b) {
        const Eigen::AngleAxis<T> step(b * a.conjugate());
        out = step.axis() * (step.angle() / T{time_step});
    });
}

BENCH_ROW(integrate, "integrate angular velocity")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, random_radians<T>));
    job.expect([](auto q, auto velocity) { return exponential(velocity * (time_step / 2)) * q; });
    job.swivel_batch(SWV(swv_quat_integrate_n), T{time_step});
    job.peer(Glm{}, [](auto &out, auto &q, auto &velocity) {
        const T rate = glm::length(velocity);
        out = glm::angleAxis(rate * T{time_step}, velocity / rate) * q;
    });
    job.peer(Eigen3{}, [](auto &out, auto &q, auto &velocity) {
        const T rate = velocity.norm();
        out = Eigen::AngleAxis<T>(rate * T{time_step}, velocity / rate) * q;
    });
}

BENCH_ROW(rotate_towards, "rotate towards")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, random_quat<T>),
                                    each(row, random_fraction<T>));
    job.expect([](auto a, auto b, auto most) {
        return slerp(a, b,
                     std::min<ref::Real>(1, most / (2 * length(logarithm(step_between(a, b))))));
    });
    job.swivel_batch(SWV(swv_quat_rotate_towards_n));
    job.peer(Glm{}, [](auto &out, auto &a, auto &b, T most) {
        const T angle = 2 * std::acos(std::min(T{1}, std::abs(glm::dot(a, b))));
        out = angle <= most ? b : glm::slerp(a, b, most / angle);
    });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b, T most) {
        const T angle = a.angularDistance(b);
        out = angle <= most ? b : a.slerp(most / angle, b);
    });
}

// No peer has this. The twist is about x, and may go a radian either way.
BENCH_ROW(limit, "swing and twist limit")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, [] {
                                        return Limit<T>{{1, 0, 0}, random_fraction<T>(), -1, 1};
                                    }));
    job.expect([](auto q, auto limit) {
        const ref::Real half_twist = std::atan(q.x / q.w);
        const ref::Vec3 half_swing =
            -logarithm(step_between(conjugate(ref::exponential({half_twist, 0, 0})), conjugate(q)));
        return exponential(half_swing *
                           std::min<ref::Real>(1, limit.max_swing / 2 / length(half_swing))) *
               ref::exponential({std::clamp<ref::Real>(half_twist, -0.5L, 0.5L), 0, 0});
    });
    job.swivel_batch(SWV(swv_quat_limit_n));
}
