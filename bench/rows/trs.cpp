// Between matrices and translation, rotation and scale.
#include "peers/peers.hpp"

using namespace bench;

BENCH_ROW(trs_to_matrix, "TRS to matrix")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_trs<T>));
    const auto compose = [](auto &out, auto &trs) {
        idiom::compose(out, trs.translation, trs.rotation, trs.scale);
    };
    job.expect(ref::matrix);
    job.swivel_batch(SWV(swv_trs_to_mat4_n));
    job.peer(Cglm{}, compose);
    job.peer(Glm{}, compose);
    job.peer(Eigen3{}, compose);
}

// glm::decompose and Eigen's computeRotationScaling solve harder problems and are far slower, so
// those two peers do just this job: column lengths, the mirror test and the quaternion.
BENCH_ROW(matrix_to_trs, "matrix to TRS")
{
    auto job = make_job<T, Trs<T>>(row, each(row, random_affine<T>));
    job.expect([](auto m) { return m; }, ref::matrix);
    job.swivel_batch(SWV(swv_mat4_to_trs_n), SWV_MIRROR_X, nullptr);
    job.peer(Cglm{}, [](auto &out, auto &m) {
        idiom::decompose(out.translation, out.rotation, out.scale, m);
    });
    job.peer(Glm{}, [](auto &out, auto &m) {
        glm::mat<3, 3, T> axes(m[0], m[1], m[2]);
        out.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
        if (glm::determinant(axes) < 0)
            out.scale.x = -out.scale.x;
        for (int i = 0; i < 3; i++)
            axes[i] *= 1 / out.scale[i];
        out.rotation = glm::quat_cast(axes);
        out.translation = m[3];
    });
    job.peer(Eigen3{}, [](auto &out, auto &m) {
        const Eigen::Matrix<T, 3, 3> axes = m.template topLeftCorner<3, 3>();
        out.scale = axes.colwise().norm();
        if (axes.determinant() < 0)
            out.scale.x() = -out.scale.x();
        out.rotation = (axes * out.scale.cwiseInverse().asDiagonal()).eval();
        out.translation = m.col(3).template head<3>();
    });
}
