// Rigid transforms. The peers have no such type, so they hold a vector and a quaternion.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

template <class T> auto pairs_job(Row &row)
{
    return make_job<T, Rigid<T>>(row, each(row, random_rigid<T>), each(row, random_rigid<T>),
                                 each(row, random_fraction<T>));
}

} // namespace

BENCH_ROW(rigid_product, "rigid product")
{
    auto job = make_job<T, Rigid<T>>(row, each(row, random_rigid<T>), each(row, random_rigid<T>));
    job.expect([](auto a, auto b) { return matrix(a) * matrix(b); }, ref::matrix);
    job.swivel_batch(SWV(swv_rigid_mul_n));
    const auto product = [](auto &out, auto &a, auto &b) {
        out.position = a.rotation * b.position + a.position;
        out.rotation = a.rotation * b.rotation;
    };
    job.peer(Glm{}, product);
    job.peer(Eigen3{}, product);
}

BENCH_ROW(rigid_inverse, "rigid inverse")
{
    auto job = make_job<T, Rigid<T>>(row, each(row, random_rigid<T>));
    job.expect([](auto a) { return inverse_of_unsheared(matrix(a)); }, ref::matrix);
    job.swivel_batch(SWV(swv_rigid_inverse_n));
    job.peer(Glm{}, [](auto &out, auto &a) {
        const auto back = glm::conjugate(a.rotation);
        out = {-(back * a.position), back};
    });
    job.peer(Eigen3{}, [](auto &out, auto &a) {
        const auto back = a.rotation.conjugate();
        out = {-(back * a.position), back};
    });
}

BENCH_ROW(rigid_interpolation, "rigid interpolation")
{
    auto job = pairs_job<T>(row);
    job.expect(
        [](auto a, auto b, auto t) {
            return translation(a.translation + (b.translation - a.translation) * t) *
                   rotation(slerp(a.rotation, b.rotation, t));
        },
        ref::matrix);
    job.swivel_batch(SWV(swv_rigid_interpolate_n));
    job.peer(Glm{}, [](auto &out, auto &a, auto &b, T t) {
        out = {glm::mix(a.position, b.position, t), glm::slerp(a.rotation, b.rotation, t)};
    });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b, T t) {
        out = {a.position + (b.position - a.position) * t, a.rotation.slerp(t, b.rotation)};
    });
}

// No peer has this. The reference turns about the line that the motion leaves in place.
BENCH_ROW(rigid_screw, "rigid screw")
{
    auto job = pairs_job<T>(row);
    job.expect(
        [](auto a, auto b, auto t) {
            const ref::Vec3 half =
                logarithm(step_between(conjugate(a.rotation), conjugate(b.rotation))) * -1;
            const ref::Vec3 axis = half * (1 / length(half)), chord = b.translation - a.translation;
            const ref::Vec3 slide = axis * dot(chord, axis), across = chord - slide;
            const ref::Vec3 aside =
                rotation(exponential(axis * (std::acos(ref::Real{0}) / 2))) * across;
            const ref::Vec3 centre =
                a.translation + (across + aside * (1 / std::tan(length(half)))) * 0.5L;
            return translation(centre + slide * t) * rotation(exponential(half * t)) *
                   translation(-centre) * matrix(a);
        },
        ref::matrix);
    job.swivel_batch(SWV(swv_rigid_screw_n));
}

BENCH_ROW(rigid_to_matrix, "rigid to matrix")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_rigid<T>));
    job.expect(ref::matrix);
    job.swivel_batch(SWV(swv_rigid_to_mat4_n));
    const auto compose = [](auto &out, auto &a) {
        idiom::compose(out, a.position, a.rotation, decltype(a.position)(1, 1, 1));
    };
    job.peer(Glm{}, compose);
    job.peer(Eigen3{}, compose);
}

BENCH_ROW(rigid_from_matrix, "matrix to rigid")
{
    auto job = make_job<T, Rigid<T>>(row, each(row, random_rigid_matrix<T>));
    job.expect([](auto m) { return m; }, ref::matrix);
    job.swivel_batch(SWV(swv_rigid_from_mat4_n), nullptr);
    job.peer(Glm{}, [](auto &out, auto &m) { out = {m[3], glm::quat_cast(m)}; });
    job.peer(Eigen3{}, [](auto &out, auto &m) {
        out.position = m.template topRightCorner<3, 1>();
        out.rotation = m.template topLeftCorner<3, 3>();
    });
}

BENCH_ROW(untransform_points, "points back through a TRS")
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared(row, random_trs<T>()));
    job.expect([](auto point, auto trs) { return inverse_of_unsheared(matrix(trs)) * point; });
    job.swivel([](std::size_t count, auto *out, auto *points, auto *trs) {
        SWV(swv_trs_untransform_points_n)(out, sizeof *out, points, sizeof *points, count, trs);
    });
    job.peer_loop(Glm{}, [](std::size_t count, auto *out, auto *points, auto trs) {
        auto back = glm::mat3_cast(glm::conjugate(trs[0].rotation));
        for (int column = 0; column < 3; column++)
            back[column] /= trs[0].scale;
        for (std::size_t i = 0; i < count; i++)
            out[i] = back * (points[i] - trs[0].translation);
    });
    job.peer_loop(Eigen3{}, [](std::size_t count, auto *out, auto *points, auto trs) {
        const Eigen::Matrix<T, 3, 3> back = trs[0].scale.cwiseInverse().asDiagonal() *
                                            trs[0].rotation.conjugate().toRotationMatrix();
        for (std::size_t i = 0; i < count; i++)
            out[i] = back * (points[i] - trs[0].translation);
    });
}

BENCH_ROW(cast, "cast points from the other precision")
{
    using Other = ByPrecision<T, double, float>;
    auto job = make_job<T, Vec3<T>>(row, each(row, random_point<Other>));
    job.expect([](auto point) { return point; });
    job.swivel([](std::size_t count, auto *out, auto *in) {
        SWV(swv_cast_n)(&out->x, sizeof *out, &in->x, sizeof *in, count, 3);
    });
    job.peer(Glm{}, [](auto &out, auto &v) { out = glm::vec<3, Other>(v.x, v.y, v.z); });
    job.peer(Eigen3{}, [](auto &out, auto &v) {
        out = Eigen::Map<const Eigen::Matrix<Other, 3, 1>>(&v.x).template cast<T>();
    });
}
