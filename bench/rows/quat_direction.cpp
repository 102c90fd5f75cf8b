// Rotations from directions. Peers normalise the vectors where their functions ask for that.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

ref::Vec3 direction(const ref::Vec3 &v)
{
    return v * (1 / length(v));
}

ref::Vec3 vector_product(const ref::Vec3 &a, const ref::Vec3 &b)
{
    const ref::Quat product = ref::Quat{a.x, a.y, a.z, 0} * ref::Quat{b.x, b.y, b.z, 0};
    return {product.x, product.y, product.z};
}

ref::Quat unit_quat(const ref::Vec3 &v, ref::Real w)
{
    const ref::Real size = std::hypot(length(v), w);
    return {v.x / size, v.y / size, v.z / size, w / size};
}

} // namespace

BENCH_ROW(shortest_arc, "shortest arc")
{
    // At least 15 degrees from opposite, near which the peers lose their accuracy.
    const auto raised = [] {
        const Vec3<T> v = random_point<T>();
        return Vec3<T>{v.x, random_real<T>(0.2, 1), v.z};
    };
    auto job = make_job<T, Quat<T>>(row, each(row, raised), each(row, raised));
    job.expect([](auto a, auto b) {
        return unit_quat(vector_product(a, b), length(a) * length(b) + dot(a, b));
    });
    job.swivel_batch(SWV(swv_quat_shortest_arc_n));
    job.peer(Cglm{}, [](auto &out, auto a, auto b) {
        glm_vec3_normalize(a.raw);
        glm_vec3_normalize(b.raw);
        glm_quat_from_vecs(a.raw, b.raw, out.raw);
    });
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) { out = {a, b}; });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b) { out.setFromTwoVectors(a, b); });
}

BENCH_ROW(look_at, "look-at")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_point<T>), each(row, random_point<T>));
    const auto axes = [](auto forward, auto up) {
        const ref::Vec3 z = -direction(forward);
        const ref::Vec3 x = direction(vector_product(up, z));
        const ref::Vec3 y = vector_product(z, x);
        return ref::Mat4{{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
    };
    job.expect(axes, [](auto q) { return ref::rotation(q); });
    job.swivel_batch(SWV(swv_quat_look_at_n), Vec3<T>{0, 0, -1}, Vec3<T>{0, 1, 0});
    job.peer(Cglm{}, [](auto &out, auto &to, auto &up) { glm_quat_for(to.raw, up.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &to, auto &up) {
        out = glm::quatLookAtRH(glm::normalize(to), up);
    });
}

BENCH_ROW(swing_twist, "swing and twist")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, random_point<T>),
                                    scratch<Quat<T>>(row));
    job.expect([](auto q, auto axis, auto /*twist*/) {
        const ref::Vec3 along = direction(axis);
        return q * conjugate(unit_quat(along * dot(along, {q.x, q.y, q.z}), q.w));
    });
    job.swivel([](std::size_t count, auto *swing, auto *q, auto *axis, auto *twist) {
        SWV(swv_quat_swing_twist_n)
        (swing, sizeof *swing, twist, sizeof *twist, q, sizeof *q, axis, sizeof *axis, count);
    });
    job.peer(Eigen3{}, [](auto &swing, auto &q, auto &axis, auto &twist) {
        auto part = q;
        part.vec() = axis * (axis.dot(q.vec()) / axis.squaredNorm());
        // With AVX-512, GCC 12 miscompiles the test for zero in normalize(), and divides only x.
        part.coeffs() /= part.norm();
        swing = q * part.conjugate();
        twist = part;
    });
}
