// Skinning. The peers' weights sum to 1 and their indices go unchecked.
#define GLM_ENABLE_EXPERIMENTAL
#include "peers/skin.hpp"

#include <glm/gtx/dual_quaternion.hpp>

using namespace bench;

namespace
{

template <class T> using DualJoint = ByPrecision<T, swv_dual_joint_f, swv_dual_joint_d>;

template <class T, class Dual>
glm::tdualquat<T> blend(const Dual *duals, const Joints &joints, const Weights<T> &weights)
{
    auto sum = duals[joints[0]] * weights[0];
    for (std::size_t k = 1; k < 4; k++) {
        const auto &dual = duals[joints[k]];
        sum = sum + dual * std::copysign(weights[k], glm::dot(dual.real, duals[joints[0]].real));
    }
    return glm::normalize(sum);
}

template <class T, class Joint> glm::tdualquat<T> to_glm(const Joint &joint)
{
    const auto part = [](auto q) { return glm::qua<T>(q.w, q.x, q.y, q.z); };
    return {part(joint.motion.real), part(joint.motion.dual)};
}

template <class Matrix> void cglm_sum(mat4 sum, Matrix *m, const Joints &j, const Weights<float> &w)
{
    for (int column = 0; column < 4; column++) {
        glm_vec4_scale(m[j[0]].raw[column], w[0], sum[column]);
        for (std::size_t k = 1; k < 4; k++)
            glm_vec4_muladds(m[j[k]].raw[column], w[k], sum[column]);
    }
}

void cglm_point(vec3 out, mat4 sum, const vec3 p)
{
    for (int axis = 0; axis < 3; axis++)
        glm_vec4_muladds(sum[axis], p[axis], sum[3]);
    glm_vec3(sum[3], out);
}

template <class T> auto points_job(Row &row)
{
    const auto points = each(row, random_point<T>);
    const auto joints = each(row, random_joints);
    const auto weights = each(row, random_weights<T>);
    const auto matrices = palette(row, random_affine<T>);
    auto job = make_job<T, Vec3<T>>(row, points, joints, weights, matrices);
    job.expect_at([=](std::size_t i) {
        return exact_skin(points[i], joints[i], weights[i], matrices.items);
    });
    return std::pair(job, skin_of<T>(joints.items, weights.items, matrices.items));
}

template <class AnyJob> void enter_point_peers(AnyJob &job)
{
    job.peer_loop(Eigen3{}, [](std::size_t count, auto *out, auto *p, auto *j, auto *w, auto *m) {
        for (std::size_t i = 0; i < count; i++)
            out[i] = eigen_point(sum_of(m, j[i], w[i]), p[i]);
    });
    job.peer_loop(Glm{}, [](std::size_t count, auto *out, auto *p, auto *j, auto *w, auto *m) {
        for (std::size_t i = 0; i < count; i++)
            out[i] = glm_point(sum_of(m, j[i], w[i]), p[i]);
    });
    job.peer_loop(Cglm{}, [](std::size_t count, auto *out, auto *p, auto *j, auto *w, auto *m) {
        for (std::size_t i = 0; i < count; i++) {
            mat4 sum;
            cglm_sum(sum, m, j[i], w[i]);
            cglm_point(out[i].raw, sum, p[i].raw);
        }
    });
}

/// Joints as a limb has them, within a radian of each other: any average has a clear inverse.
template <class T> Mat4<T> random_joint()
{
    Trs<T> trs = random_trs<T>();
    trs.rotation = SWV(swv_quat_from_rotation_vector)(random_vec3<T>(-0.3, 0.3));
    trs.scale = random_vec3<T>(0.5, 2);
    return SWV(swv_trs_to_mat4)(&trs);
}

} // namespace

BENCH_ROW(skin_linear, "skin with 4 weights")
{
    auto [job, skin] = points_job<T>(row);
    job.swivel([skin = skin](std::size_t count, auto *out, auto *p, auto *...) {
        SWV(swv_skin_points)(out, sizeof *out, p, sizeof *p, count, &skin);
    });
    enter_point_peers(job);
}

BENCH_ROW(skin_prepared, "prepared skin")
{
    auto [job, skin] = points_job<T>(row);
    job.swivel([skin = skin, prepared = prepare<T>(row, skin, row.count)](
                   std::size_t count, auto *out, auto *p, auto *...) {
        const Vertices<T> to{out, sizeof *out, nullptr, 0, nullptr, 0};
        const ConstVertices<T> from{p, sizeof *p, nullptr, 0, nullptr, 0};
        SWV(swv_prepared_skin_vertices)(&to, &from, 0, count, prepared, &skin);
    });
    enter_point_peers(job);
}

// The job's output is the normals; the row above checks the same positions. The peers use
// cofactors too, and do not look for joints that mirror.
BENCH_ROW(skin_prepared_normals, "prepared skin with normals")
{
    const auto points = each(row, random_point<T>);
    const auto normals = each(row, random_point<T>);
    const auto joints = each(row, random_joints);
    const auto weights = each(row, random_weights<T>);
    const auto matrices = palette(row, random_joint<T>);
    auto job = make_job<T, Vec3<T>>(row, points, normals, joints, weights, matrices,
                                    scratch<Vec3<T>>(row));
    job.expect_at([=](std::size_t i) {
        const auto axis = [&](T x, T y, T z) {
            const auto moved = [&](Vec3<T> p) {
                return exact_skin(p, joints[i], weights[i], matrices.items);
            };
            const ref::Vec3 v = moved({x, y, z}) + moved({0, 0, 0}) * -1;
            return glm::vec<3, ref::Real>(v.x, v.y, v.z);
        };
        const glm::mat<3, 3, ref::Real> m(axis(1, 0, 0), axis(0, 1, 0), axis(0, 0, 1));
        const auto n = glm::normalize(
            glm::vec<3, ref::Real>(normals[i].x, normals[i].y, normals[i].z) * glm::inverse(m));
        return ref::Vec3{n.x, n.y, n.z};
    });
    const Skin<T> skin = skin_of<T>(joints.items, weights.items, matrices.items);
    job.swivel([skin, prepared = prepare<T>(row, skin, row.count)](std::size_t count, auto *out,
                                                                   auto *p, auto *n, auto *, auto *,
                                                                   auto *, auto *moved) {
        const Vertices<T> to{moved, sizeof *moved, out, sizeof *out, nullptr, 0};
        const ConstVertices<T> from{p, sizeof *p, n, sizeof *n, nullptr, 0};
        SWV(swv_prepared_skin_vertices)(&to, &from, 0, count, prepared, &skin);
    });
    const auto skin_all = [](auto... arrays) { idiom::skin_with_normals(arrays...); };
    job.peer_loop(Eigen3{}, skin_all);
    job.peer_loop(Glm{}, skin_all);
    job.peer_loop(Cglm{}, [](std::size_t count, auto *out, auto *p, auto *n, auto *j, auto *w,
                             auto *m, auto *__restrict moved) {
        for (std::size_t i = 0; i < count; i++) {
            mat4 sum;
            cglm_sum(sum, m, j[i], w[i]);
            cglm_point(moved[i].raw, sum, p[i].raw);
            vec3 turned = {0, 0, 0}, cofactors;
            for (int axis = 0; axis < 3; axis++) {
                glm_vec3_cross(sum[(axis + 1) % 3], sum[(axis + 2) % 3], cofactors);
                glm_vec3_muladds(cofactors, n[i].raw[axis], turned);
            }
            glm_vec3_scale(turned, 1 / glm_vec3_norm(turned), out[i].raw);
        }
    });
}

// The joints are rigid, since GLM blends no scale.
BENCH_ROW(skin_dual, "dual-quaternion skin")
{
    const auto points = each(row, random_point<T>);
    const auto joints = each(row, random_joints);
    const auto weights = each(row, random_weights<T>);
    const auto matrices = palette(row, [] {
        const Trs<T> rigid{random_point<T>(), random_quat<T>(), {1, 1, 1}};
        return SWV(swv_trs_to_mat4)(&rigid);
    });
    auto *duals = row.allocate<DualJoint<T>>(joint_count);
    SWV(swv_dual_joint_from_mat4_n)
    (duals, sizeof *duals, matrices.items, sizeof(Mat4<T>), joint_count);
    auto *theirs = row.allocate<glm::tdualquat<T>>(joint_count);
    auto *exact = row.allocate<glm::tdualquat<ref::Real>>(joint_count);
    std::transform(duals, duals + joint_count, theirs, to_glm<T, DualJoint<T>>);
    std::transform(duals, duals + joint_count, exact, to_glm<ref::Real, DualJoint<T>>);

    auto job = make_job<T, Vec3<T>>(row, points, joints, weights);
    job.expect_at([=](std::size_t i) {
        const Weights<ref::Real> w{weights[i][0], weights[i][1], weights[i][2], weights[i][3]};
        const auto p = blend(exact, joints[i], w) *
                       glm::vec<3, ref::Real>(points[i].x, points[i].y, points[i].z);
        return ref::Vec3{p.x, p.y, p.z};
    });
    job.swivel([=](std::size_t count, auto *out, auto *p, auto *j, auto *w) {
        Skin<T> skin = skin_of<T>(j, w, matrices.items);
        skin.dual_joints = duals;
        SWV(swv_skin_points)(out, sizeof *out, p, sizeof *p, count, &skin);
    });
    job.peer(Glm{}, [=](auto &out, auto &p, auto &j, auto &w) {
        out = blend(theirs, j, w) * glm::vec<3, T>(p);
    });
}
