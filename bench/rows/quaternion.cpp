// Quaternion algebra.
#include "peers/peers.hpp"

using namespace bench;

BENCH_ROW(quat_product, "quaternion product")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, random_quat<T>));
    const auto product = [](auto &out, auto &a, auto &b) { out = a * b; };
    job.expect([](auto a, auto b) { return a * b; });
    job.swivel_batch(SWV(swv_quat_mul_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { glm_quat_mul(a.raw, b.raw, out.raw); });
    job.peer(Glm{}, product);
    job.peer(Eigen3{}, product);
}

BENCH_ROW(rotate_vectors, "rotate vectors")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_quat<T>), each(row, random_point<T>));
    const auto rotate = [](auto &out, auto &q, auto &v) { out = q * v; };
    job.expect([](auto q, auto v) { return ref::rotation(q) * v; });
    job.swivel_batch(SWV(swv_quat_rotate_n));
    job.peer(Cglm{}, [](auto &out, auto &q, auto &v) { glm_quat_rotatev(q.raw, v.raw, out.raw); });
    job.peer(Glm{}, rotate);
    job.peer(Eigen3{}, rotate);
}

BENCH_ROW(quat_conjugate, "quaternion conjugate")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>));
    job.expect(ref::conjugate);
    job.swivel_batch(SWV(swv_quat_conjugate_n));
    job.peer(Cglm{}, [](auto &out, auto &q) { glm_quat_conjugate(q.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::conjugate(q); });
    job.peer(Eigen3{}, [](auto &out, auto &q) { out = q.conjugate(); });
}

BENCH_ROW(quat_normalize, "quaternion normalise")
{
    const auto any_length = [] {
        const Vec3<T> v = random_point<T>();
        return Quat<T>{v.x, v.y, v.z, random_real<T>(0.1, 2)};
    };
    auto job = make_job<T, Quat<T>>(row, each(row, any_length));
    job.expect([](auto q) { return q * ref::Quat{0, 0, 0, 1 / std::sqrt((q * conjugate(q)).w)}; });
    job.swivel_batch(SWV(swv_quat_normalize_n));
    job.peer(Cglm{}, [](auto &out, auto &q) { glm_quat_normalize_to(q.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &q) { out = glm::normalize(q); });
    job.peer(Eigen3{}, [](auto &out, auto &q) { out = q.normalized(); });
}
