// Products, inverses and blends of TRS. Scales are uniform, which is all that the peers get right.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

template <class T> Trs<T> random_similarity()
{
    Trs<T> trs = random_trs<T>();
    trs.scale.y = trs.scale.z = trs.scale.x;
    return trs;
}

/// Halfway, slerp is the sum of the two rotations, brought to unit length.
ref::Mat4 halfway(const ref::Trs &a, const ref::Trs &b)
{
    const ref::Quat p = a.rotation;
    const ref::Quat q = b.rotation;
    const ref::Real cosine = (ref::conjugate(p) * q).w;
    const ref::Real own = 1 / std::sqrt(2 + 2 * std::abs(cosine));
    const ref::Real other = std::copysign(own, cosine);
    const ref::Quat middle{own * p.x + other * q.x, own * p.y + other * q.y,
                           own * p.z + other * q.z, own * p.w + other * q.w};
    return ref::matrix({(a.translation + b.translation) * 0.5, middle, (a.scale + b.scale) * 0.5});
}

} // namespace

BENCH_ROW(trs_product, "TRS product")
{
    auto job = make_job<T, Trs<T>>(row, each(row, random_similarity<T>), each(row, random_trs<T>));
    job.expect([](auto a, auto b) { return ref::matrix(a) * ref::matrix(b); }, ref::matrix);
    job.swivel_batch(SWV(swv_trs_mul_n), nullptr);
    const auto product = [](auto &out, auto &a, auto &b) {
        out.translation = a.translation + a.rotation * idiom::times(a.scale, b.translation);
        out.rotation = a.rotation * b.rotation;
        out.scale = idiom::times(a.scale, b.scale);
    };
    job.peer(Glm{}, product);
    job.peer(Eigen3{}, product);
}

BENCH_ROW(trs_inverse, "TRS inverse")
{
    auto job = make_job<T, Trs<T>>(row, each(row, random_similarity<T>));
    job.expect(
        [](auto trs) {
            const ref::Vec3 scale = ref::Vec3{1, 1, 1} * (1 / trs.scale.x);
            return ref::matrix({{}, ref::conjugate(trs.rotation), scale}) *
                   ref::translation(-trs.translation);
        },
        ref::matrix);
    job.swivel_batch(SWV(swv_trs_inverse_n), nullptr);
    job.peer(Glm{}, [](auto &out, auto &trs) {
        out.scale = T{1} / trs.scale;
        out.rotation = glm::conjugate(trs.rotation);
        out.translation = -out.scale * (out.rotation * trs.translation);
    });
    job.peer(Eigen3{}, [](auto &out, auto &trs) {
        out.scale = trs.scale.cwiseInverse();
        out.rotation = trs.rotation.conjugate();
        out.translation = -out.scale.cwiseProduct(out.rotation * trs.translation);
    });
}

BENCH_ROW(trs_interpolate, "TRS interpolation")
{
    auto job = make_job<T, Trs<T>>(row, each(row, random_trs<T>), each(row, random_trs<T>),
                                   each(row, [] { return T{0.5}; }));
    job.expect([](auto a, auto b, auto) { return halfway(a, b); }, ref::matrix);
    job.swivel_batch(SWV(swv_trs_interpolate_n));
    job.peer(Glm{}, [](auto &out, auto &a, auto &b, auto &t) {
        out.translation = glm::mix(a.translation, b.translation, t);
        out.rotation = glm::slerp(a.rotation, b.rotation, t);
        out.scale = glm::mix(a.scale, b.scale, t);
    });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b, auto &t) {
        out.translation = a.translation + (b.translation - a.translation) * t;
        out.rotation = a.rotation.slerp(t, b.rotation);
        out.scale = a.scale + (b.scale - a.scale) * t;
    });
}

BENCH_ROW(trs_points, "transform points by TRS")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared(row, random_trs<T>()));
    job.expect([](auto point, auto trs) { return ref::matrix(trs) * point; });
    job.swivel([](std::size_t count, auto *out, auto *points, auto *trs) {
        SWV(swv_trs_transform_points_n)(out, sizeof *out, points, sizeof *points, count, trs);
    });
    job.peer(Glm{}, [](auto &out, auto &p, auto &trs) {
        const auto axes = glm::mat3_cast(trs.rotation);
        out = axes[0] * trs.scale.x * p.x +
              (axes[1] * trs.scale.y * p.y + (axes[2] * trs.scale.z * p.z + trs.translation));
    });
}
