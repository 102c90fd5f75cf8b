// From z-up centimetres to left-handed y-up metres. Every library learns the change at run time:
// the peers as the matrices that it comes to, worked out ahead of the loop.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

constexpr swv_frame_change change{{SWV_AXIS_NEG_X, SWV_AXIS_POS_Z, SWV_AXIS_NEG_Y}, 1, 100};
constexpr ref::Real ratio = 0.01L;

/// The change of axes, times factor.
ref::Mat4 axes(ref::Real factor)
{
    return {{-factor, 0, 0, 0, 0, 0, -factor, 0, 0, factor, 0, 0, 0, 0, 0, 1}};
}

ref::Mat4 way_back()
{
    return {{-1 / ratio, 0, 0, 0, 0, 0, 1 / ratio, 0, 0, -1 / ratio, 0, 0, 0, 0, 0, 1}};
}

ref::Mat4 scale_axes()
{
    return {{1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1}};
}

ref::Mat4 conjugated(const ref::Mat4 &m)
{
    return axes(ratio) * m * way_back();
}

template <class T> Mat4<T> rounded(const ref::Mat4 &exact)
{
    Mat4<T> m{};
    for (std::size_t i = 0; i < exact.size(); i++)
        m.m[i] = static_cast<T>(exact[i]);
    return m;
}

template <class T> auto shared_matrix(Row &row, const ref::Mat4 &exact)
{
    return shared(row, rounded<T>(exact));
}

/// Enters a batch that reads the first input only, with extras ahead of the change.
template <class AnyJob, class Batch, class... Extras>
void enter_swivel(AnyJob &job, Batch batch, Extras... extras)
{
    job.swivel([=](std::size_t count, auto *out, auto *in, auto *.../*matrices*/) {
        batch(out, sizeof *out, in, sizeof *in, count, extras..., &change);
    });
}

template <class M, class V> auto glm_times(const M &m, const V &v)
{
    return m[0] * v.x + m[1] * v.y + m[2] * v.z;
}

template <class M, class Q> Q glm_turn(const M &m, const Q &q)
{
    const auto v = glm_times(m, q);
    return Q(q.w, v.x, v.y, v.z);
}

template <class M, class V> auto eigen_times(const M &m, const V &v)
{
    return (m.template topLeftCorner<3, 3>() * v).eval();
}

template <class T, class Batch, class... Extras>
void triple_row(Row &row, const ref::Mat4 &matrix, Batch batch, Extras... extras)
{
    auto job = make_job<T, Vec3<T>>(row, each(row, random_point<T>), shared_matrix<T>(row, matrix));
    job.expect([matrix](auto v, auto /*rounded*/) { return matrix * v; });
    enter_swivel(job, batch, extras...);
    job.peer(Cglm{}, [](auto &out, auto &v, auto &m) { glm_mat4_mulv3(m.raw, v.raw, 0, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &v, auto &m) { out = glm_times(m, v); });
    job.peer(Eigen3{}, [](auto &out, auto &v, auto &m) { out = eigen_times(m, v); });
}

/// For x, y and z through matrix, and w times sign.
template <class T, class Batch>
void quadruple_row(Row &row, const ref::Mat4 &matrix, T sign, Batch batch)
{
    auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>), shared_matrix<T>(row, matrix),
                                    shared(row, sign));
    job.expect([](auto q, auto m, auto w) {
        const ref::Vec3 v = m * ref::Vec3{q.x, q.y, q.z};
        return ref::Quat{v.x, v.y, v.z, q.w * w};
    });
    enter_swivel(job, batch);
    job.peer(Glm{}, [](auto &out, auto &q, auto &m, T w) {
        out = glm_turn(m, q);
        out.w *= w;
    });
    job.peer(Eigen3{}, [](auto &out, auto &q, auto &m, T w) {
        out.vec() = eigen_times(m, q.vec());
        out.w() = q.w() * w;
    });
}

template <class T> PivotChain<T> random_turning_chain()
{
    PivotChain<T> chain = SWV(swv_pivot_chain_identity)();
    chain.translation = random_point<T>();
    chain.pre_rotation_deg = random_degrees<T>();
    chain.rotation_deg = random_degrees<T>();
    chain.post_rotation_deg = random_degrees<T>();
    return chain;
}

template <class V>
ref::Mat4 euler_matrix(const V &degrees, swv_euler_order order = SWV_EXTRINSIC_XYZ)
{
    return ref::rotation(ref::quat_from_euler(ref::radians(ref::of(degrees)), order));
}

/// For a batch that no peer has, judged by the matrix of each item.
template <class Item, class Generate, class Batch, class Matrix>
void lone_row(Row &row, Generate generate, Batch batch, Matrix matrix)
{
    const auto in = each(row, generate);
    Item *out = row.allocate<Item>(row.count);
    using T = decltype(out->translation.x);
    auto job = make_job<T, Mat4<T>>(row, in);
    row.traffic = 2 * in.traffic();
    job.expect([matrix](const Item &item) { return conjugated(matrix(item)); });
    job.enter(
        swivel_name,
        [=, count = row.count] { batch(out, sizeof *out, in.items, sizeof *out, count, &change); },
        [=](std::size_t i) { return rounded<T>(matrix(out[i])); });
}

} // namespace

BENCH_ROW(reframe_points, "reframe points")
{
    triple_row<T>(row, axes(ratio), SWV(swv_reframe_points_n));
}

BENCH_ROW(reframe_directions, "reframe directions")
{
    triple_row<T>(row, axes(1), SWV(swv_reframe_directions_n));
}

BENCH_ROW(reframe_scales, "reframe scales")
{
    triple_row<T>(row, scale_axes(), SWV(swv_reframe_scales_n));
}

BENCH_ROW(reframe_euler, "reframe Euler angles")
{
    triple_row<T>(row, axes(-1), SWV(swv_reframe_euler_n), SWV_EXTRINSIC_XYZ);
}

BENCH_ROW(reframe_quats, "reframe quaternions")
{
    quadruple_row<T>(row, axes(-1), T{1}, SWV(swv_reframe_quat_n));
}

// The harness has no tangent, so quaternions stand in for the same four numbers.
BENCH_ROW(reframe_tangents, "reframe tangents")
{
    using Tangent = ByPrecision<T, swv_tangent_f, swv_tangent_d>;
    quadruple_row<T>(
        row, axes(1), T{-1}, [](void *out, std::size_t out_stride, const void *in, auto... rest) {
            SWV(swv_reframe_tangents_n)
            (static_cast<Tangent *>(out), out_stride, static_cast<const Tangent *>(in), rest...);
        });
}

BENCH_ROW(reframe_trs, "reframe TRS")
{
    auto job =
        make_job<T, Trs<T>>(row, each(row, random_trs<T>), shared_matrix<T>(row, axes(ratio)),
                            shared_matrix<T>(row, axes(-1)), shared_matrix<T>(row, scale_axes()));
    job.expect([](auto trs, auto... /*matrices*/) { return conjugated(ref::matrix(trs)); },
               ref::matrix);
    enter_swivel(job, SWV(swv_reframe_trs_n));
    job.peer(Glm{}, [](auto &out, auto &trs, auto &points, auto &turns, auto &scales) {
        out.translation = glm_times(points, trs.translation);
        out.rotation = glm_turn(turns, trs.rotation);
        out.scale = glm_times(scales, trs.scale);
    });
    job.peer(Eigen3{}, [](auto &out, auto &trs, auto &points, auto &turns, auto &scales) {
        out.translation = eigen_times(points, trs.translation);
        out.rotation.vec() = eigen_times(turns, trs.rotation.vec());
        out.rotation.w() = trs.rotation.w();
        out.scale = eigen_times(scales, trs.scale);
    });
}

BENCH_ROW(reframe_matrices, "reframe matrices")
{
    auto job =
        make_job<T, Mat4<T>>(row, each(row, random_affine<T>), shared_matrix<T>(row, axes(ratio)),
                             shared_matrix<T>(row, way_back()));
    job.expect([](auto m, auto... /*matrices*/) { return conjugated(m); });
    enter_swivel(job, SWV(swv_reframe_mat4_n));
    job.peer(Cglm{}, [](auto &out, auto &m, auto &c, auto &back) {
        mat4 left;
        glm_mat4_mul(c.raw, m.raw, left);
        glm_mat4_mul(left, back.raw, out.raw);
    });
    job.peer(Glm{}, [](auto &out, auto &m, auto &c, auto &back) { out = c * m * back; });
    job.peer(Eigen3{},
             [](auto &out, auto &m, auto &c, auto &back) { out.noalias() = c * m * back; });
}

BENCH_ROW(reframe_chains, "reframe pivot chains")
{
    lone_row<PivotChain<T>>(
        row, random_turning_chain<T>, SWV(swv_reframe_pivot_chain_n), [](const auto &c) {
            const ref::Quat post = ref::quat_from_euler(ref::radians(ref::of(c.post_rotation_deg)));
            return ref::translation(ref::of(c.translation)) * euler_matrix(c.pre_rotation_deg) *
                   euler_matrix(c.rotation_deg, c.order) * ref::rotation(ref::conjugate(post));
        });
}

BENCH_ROW(reframe_geometric, "reframe geometric transforms")
{
    const auto generate = [] {
        return Geometric<T>{random_point<T>(), random_degrees<T>(), random_scale<T>()};
    };
    lone_row<Geometric<T>>(
        row, generate, SWV(swv_reframe_geometric_transform_n), [](const auto &g) {
            return ref::translation(ref::of(g.translation)) * euler_matrix(g.rotation_deg) *
                   ref::scaling(ref::of(g.scaling));
        });
}

BENCH_ROW(reframe_axials, "reframe axial vectors")
{
    triple_row<T>(row, axes(-1), SWV(swv_reframe_axials_n));
}

BENCH_ROW(reframe_rigid, "reframe rigids")
{
    auto job =
        make_job<T, Rigid<T>>(row, each(row, random_rigid<T>), shared_matrix<T>(row, axes(ratio)),
                              shared_matrix<T>(row, axes(-1)));
    job.expect([](auto rigid, auto, auto) { return conjugated(matrix(rigid)); }, ref::matrix);
    enter_swivel(job, SWV(swv_reframe_rigid_n));
    job.peer(Glm{}, [](auto &out, auto &in, auto &points, auto &turns) {
        out = {glm_times(points, in.position), glm_turn(turns, in.rotation)};
    });
}

// No peer has this.
BENCH_ROW(reframe_dual_quat, "reframe dual quaternions")
{
    const auto matrix_of = [](const DualQuat<T> &dq) {
        return ref::of(SWV(swv_dual_quat_to_mat4)(dq));
    };
    auto job = make_job<T, DualQuat<T>>(row, each(row, [] {
                                            return SWV(swv_dual_quat_from_parts)(random_quat<T>(),
                                                                                 random_point<T>());
                                        }));
    job.expect([=](auto dq) { return conjugated(matrix_of(dq)); }, matrix_of);
    enter_swivel(job, SWV(swv_reframe_dual_quat_n));
}
