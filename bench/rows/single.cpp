// Loops of single calls, beside cglm's inline functions. cglm has no double.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

/// Keeps the compiler from vectorising across items, which a lone call could not be either.
template <class Step> auto one_at_a_time(Step step)
{
    return [step](std::size_t count, auto *out, auto... in) {
        for (std::size_t i = 0; i < count; i++) {
            step(out[i], in[i]...);
            asm volatile("");
        }
    };
}

/// Enters Swivel and cglm, each as step(out item, input items...) in the same loop.
template <class Job, class Ours, class Theirs> void compare(Job &job, Ours ours, Theirs theirs)
{
    job.swivel([ours](std::size_t count, auto *out, auto *...in) {
        run_loop(one_at_a_time(ours), count, out, in...);
    });
    job.peer_loop(Cglm{}, one_at_a_time(theirs));
}

} // namespace

BENCH_ROW(single_from_euler, "single Euler to quaternion")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_radians<T>));
    job.expect([](auto angles) { return ref::quat_from_euler(angles); });
    compare(
        job,
        [](auto &out, auto &angles) { out = SWV(swv_quat_from_euler)(angles, SWV_EXTRINSIC_XYZ); },
        [](auto &out, auto &angles) { out = idiom::quat_from_euler(angles); });
}

BENCH_ROW(single_to_euler, "single quaternion to Euler")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_quat<T>));
    job.expect([](auto q) { return q; }, [](auto angles) { return ref::quat_from_euler(angles); });
    compare(
        job, [](auto &out, auto &q) { out = SWV(swv_quat_to_euler)(q, SWV_EXTRINSIC_XYZ); },
        [](auto &out, auto &q) { idiom::quat_to_euler(out, q); });
}

BENCH_ROW(single_slerp, "single slerp")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, random_quat<T>),
                                    each(row, random_fraction<T>));
    job.expect(ref::slerp);
    compare(
        job, [](auto &out, auto &a, auto &b, auto t) { out = SWV(swv_quat_slerp)(a, b, t); },
        [](auto &out, auto &a, auto &b, auto t) { glm_quat_slerp(a.raw, b.raw, t, out.raw); });
}

BENCH_ROW(single_quat_product, "single quaternion product")
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), each(row, random_quat<T>));
    job.expect([](auto a, auto b) { return a * b; });
    compare(
        job, [](auto &out, auto &a, auto &b) { out = SWV(swv_quat_mul)(a, b); },
        [](auto &out, auto &a, auto &b) { glm_quat_mul(a.raw, b.raw, out.raw); });
}

BENCH_ROW(single_rotate, "single rotate vector")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_quat<T>), each(row, random_point<T>));
    job.expect([](auto q, auto v) { return ref::rotation(q) * v; });
    compare(
        job, [](auto &out, auto &q, auto &v) { out = SWV(swv_quat_rotate)(q, v); },
        [](auto &out, auto &q, auto &v) { glm_quat_rotatev(q.raw, v.raw, out.raw); });
}

BENCH_ROW(single_trs_to_matrix, "single TRS to matrix")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_trs<T>));
    job.expect(ref::matrix);
    compare(
        job, [](auto &out, auto &trs) { out = SWV(swv_trs_to_mat4)(&trs); },
        [](auto &out, auto &trs) {
            idiom::compose(out, trs.translation, trs.rotation, trs.scale);
        });
}

BENCH_ROW(single_matrix_to_trs, "single matrix to TRS")
{
    auto job = make_job<T, Trs<T>>(row, each(row, random_affine<T>));
    job.expect([](auto m) { return m; }, ref::matrix);
    compare(
        job, [](auto &out, auto &m) { out = SWV(swv_mat4_to_trs)(&m, SWV_MIRROR_X, nullptr); },
        [](auto &out, auto &m) { idiom::decompose(out.translation, out.rotation, out.scale, m); });
}

BENCH_ROW(single_matrix_product, "single matrix product")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_affine<T>), each(row, random_affine<T>));
    job.expect([](auto a, auto b) { return a * b; });
    compare(
        job, [](auto &out, auto &a, auto &b) { out = SWV(swv_mat4_mul)(&a, &b); },
        [](auto &out, auto &a, auto &b) { glm_mat4_mul(a.raw, b.raw, out.raw); });
}

BENCH_ROW(single_inverse, "single matrix inverse")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_affine<T>));
    job.expect(ref::inverse_of_unsheared);
    compare(
        job, [](auto &out, auto &m) { static_cast<void>(SWV(swv_mat4_inverse)(&out, &m)); },
        [](auto &out, auto &m) { glm_mat4_inv(m.raw, out.raw); });
}

BENCH_ROW(single_point, "single transform point")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_affine<T>), each(row, random_point<T>));
    job.expect([](auto m, auto point) { return m * point; });
    compare(
        job, [](auto &out, auto &m, auto &p) { out = SWV(swv_mat4_transform_point)(&m, p); },
        [](auto &out, auto &m, auto &p) { glm_mat4_mulv3(m.raw, p.raw, 1, out.raw); });
}
