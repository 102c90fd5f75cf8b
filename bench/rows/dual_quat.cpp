// Dual quaternions. Of the peers, only GLM has them.
#define GLM_ENABLE_EXPERIMENTAL
#include "peers/glm.hpp"

// dual_quaternion.hpp uses length2 without including this.
#include <glm/gtx/quaternion.hpp>

#include <glm/gtx/dual_quaternion.hpp>

using namespace bench;

namespace
{

template <class T> DualQuat<T> random_dual_quat()
{
    return SWV(swv_dual_quat_from_parts)(random_quat<T>(), random_point<T>());
}

ref::Vec3 offset(const ref::Quat &real, const ref::Quat &dual)
{
    const ref::Quat half = dual * conjugate(real);
    return ref::Vec3{half.x, half.y, half.z} * (2 / (real * conjugate(real)).w);
}

ref::Mat4 rigid(const ref::Quat &real, const ref::Quat &dual)
{
    const ref::Quat to_unit{0, 0, 0, 1 / std::sqrt((real * conjugate(real)).w)};
    return translation(offset(real, dual)) * rotation(real * to_unit);
}

constexpr auto matrix_of = [](auto dq) { return rigid(ref::of(dq.real), ref::of(dq.dual)); };

/// GLM's type has Swivel's layout, so these copies compile to nothing.
template <glm::qualifier Q = glm::packed_highp, class Item> auto to_glm(const Item &dq)
{
    using Part = glm::qua<decltype(dq.real.w), Q>;
    return glm::tdualquat<decltype(dq.real.w), Q>(Part(dq.real.w, dq.real.x, dq.real.y, dq.real.z),
                                                  Part(dq.dual.w, dq.dual.x, dq.dual.y, dq.dual.z));
}

template <class T, glm::qualifier Q> DualQuat<T> from_glm(const glm::tdualquat<T, Q> &dq)
{
    return {{dq.real.x, dq.real.y, dq.real.z, dq.real.w},
            {dq.dual.x, dq.dual.y, dq.dual.z, dq.dual.w}};
}

/// The same, packed or aligned as `other` is.
template <class T, int N, glm::qualifier Q>
auto to_glm_like(const DualQuat<T> &dq, const glm::vec<N, T, Q> & /*other*/)
{
    return to_glm<Q>(dq);
}

} // namespace

BENCH_ROW(dual_quat_from_parts, "dual quaternion from parts")
{
    auto job = make_job<T, DualQuat<T>>(row, each(row, random_quat<T>), each(row, random_point<T>));
    job.expect([](auto q, auto t) { return translation(t) * rotation(q); }, matrix_of);
    job.swivel_batch(SWV(swv_dual_quat_from_parts_n));
    job.peer(Glm{}, [](auto &out, auto &q, auto &t) { out = from_glm(glm::tdualquat(q, t)); });
}

BENCH_ROW(dual_quat_translation, "dual quaternion translation")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_dual_quat<T>));
    job.expect([](auto dq) { return offset(ref::of(dq.real), ref::of(dq.dual)); });
    job.swivel_batch(SWV(swv_dual_quat_translation_n));
    job.peer(Glm{}, [](auto &out, auto &dq) {
        const auto half = to_glm(dq).dual * glm::conjugate(to_glm(dq).real);
        out = {2 * half.x, 2 * half.y, 2 * half.z};
    });
}

BENCH_ROW(dual_quat_from_matrix, "matrix to dual quaternion")
{
    const auto random_rigid = [] { return SWV(swv_dual_quat_to_mat4)(random_dual_quat<T>()); };
    auto job = make_job<T, DualQuat<T>>(row, each(row, random_rigid));
    job.expect([](auto m) { return m; }, matrix_of);
    job.swivel_batch(SWV(swv_dual_quat_from_mat4_n), nullptr);
    job.peer(Glm{}, [](auto &out, auto &m) {
        out =
            from_glm(glm::tdualquat<T>(glm::quat_cast(glm::mat<3, 3, T>(m)), glm::vec<3, T>(m[3])));
    });
}

BENCH_ROW(dual_quat_to_matrix, "dual quaternion to matrix")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_dual_quat<T>));
    job.expect(matrix_of);
    job.swivel_batch(SWV(swv_dual_quat_to_mat4_n));
    job.peer(Glm{}, [](auto &out, auto &dq) {
        const auto rows = glm::mat3x4_cast(to_glm(dq));
        for (int i = 0; i < 4; i++)
            out[i] = {rows[0][i], rows[1][i], rows[2][i], i == 3};
    });
}

BENCH_ROW(dual_quat_product, "dual quaternion product")
{
    auto job = make_job<T, DualQuat<T>>(row, each(row, random_dual_quat<T>),
                                        each(row, random_dual_quat<T>));
    job.expect([](auto a, auto b) { return matrix_of(a) * matrix_of(b); }, matrix_of);
    job.swivel_batch(SWV(swv_dual_quat_mul_n));
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) { out = from_glm(to_glm(a) * to_glm(b)); });
}

BENCH_ROW(dual_quat_inverse, "dual quaternion inverse")
{
    auto job = make_job<T, DualQuat<T>>(row, each(row, random_dual_quat<T>));
    job.expect(
        [](auto dq) { return rigid(conjugate(ref::of(dq.real)), conjugate(ref::of(dq.dual))); },
        matrix_of);
    job.swivel_batch(SWV(swv_dual_quat_inverse_n));
    job.peer(Glm{}, [](auto &out, auto &dq) { out = from_glm(glm::inverse(to_glm(dq))); });
}

BENCH_ROW(dual_quat_normalize, "dual quaternion normalise")
{
    auto job = make_job<T, DualQuat<T>>(row, each(row, random_dual_quat<T>));
    job.expect(matrix_of, matrix_of);
    job.swivel_batch(SWV(swv_dual_quat_normalize_n));
    job.peer(Glm{}, [](auto &out, auto &dq) { out = from_glm(glm::normalize(to_glm(dq))); });
}

BENCH_ROW(dual_quat_points, "points by dual quaternions")
{
    auto job =
        make_job<T, Vec3<T>>(row, each(row, random_dual_quat<T>), each(row, random_point<T>));
    job.expect([](auto dq, auto point) { return matrix_of(dq) * point; });
    job.swivel_batch(SWV(swv_dual_quat_transform_point_n));
    job.peer(Glm{}, [](auto &out, auto &dq, auto &point) { out = to_glm_like(dq, point) * point; });
}

BENCH_ROW(dual_quat_nlerp, "dual quaternion nlerp")
{
    auto job =
        make_job<T, DualQuat<T>>(row, each(row, random_dual_quat<T>),
                                 each(row, random_dual_quat<T>), each(row, random_fraction<T>));
    const auto blend = [](auto a, auto b, ref::Real t) {
        const ref::Real s = 1 - t;
        const ref::Real u = std::copysign(t, (ref::of(a.real) * conjugate(ref::of(b.real))).w);
        const auto mix = [&](auto p, auto q) {
            return ref::Quat{p.x * s + q.x * u, p.y * s + q.y * u, p.z * s + q.z * u,
                             p.w * s + q.w * u};
        };
        return rigid(mix(a.real, b.real), mix(a.dual, b.dual));
    };
    job.expect(blend, matrix_of);
    job.swivel_batch(SWV(swv_dual_quat_nlerp_n));
    job.peer(Glm{}, [](auto &out, auto &a, auto &b, auto t) {
        out = from_glm(glm::normalize(glm::lerp(to_glm(a), to_glm(b), t)));
    });
}
