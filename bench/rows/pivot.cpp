// The pivot chain and the geometric transform. The peers fold the chain by hand, to
//   Q = Rpre R Rpost^-1,   t = T + Roff + Rp + Q (Soff + Sp - S Sp - Rp),
// and know the rotation order in advance. Swivel reads it from each item.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

template <class T> PivotChain<T> random_chain()
{
    return {random_point<T>(),   random_point<T>(),   random_point<T>(), random_degrees<T>(),
            random_degrees<T>(), random_degrees<T>(), random_point<T>(), random_point<T>(),
            random_scale<T>(),   SWV_EXTRINSIC_XYZ};
}

template <class T> PivotChain<T> random_chain_in_any_order()
{
    PivotChain<T> chain = random_chain<T>();
    chain.order = random_below(6);
    return chain;
}

template <class T> Geometric<T> random_geometric()
{
    return {random_point<T>(), random_degrees<T>(), random_scale<T>()};
}

template <class V> ref::Quat exact_turn(const V &degrees, swv_euler_order order = SWV_EXTRINSIC_XYZ)
{
    return ref::quat_from_euler(ref::radians(ref::of(degrees)), order);
}

template <class T> ref::Mat4 eleven_matrices(const PivotChain<T> &c)
{
    using namespace ref;
    return translation(of(c.translation)) * translation(of(c.rotation_offset)) *
           translation(of(c.rotation_pivot)) * rotation(exact_turn(c.pre_rotation_deg)) *
           rotation(exact_turn(c.rotation_deg, c.order)) *
           rotation(conjugate(exact_turn(c.post_rotation_deg))) *
           translation(-of(c.rotation_pivot)) * translation(of(c.scaling_offset)) *
           translation(of(c.scaling_pivot)) * scaling(of(c.scaling)) *
           translation(-of(c.scaling_pivot));
}

template <class V> auto turn(const V &degrees)
{
    return idiom::quat_from_euler(idiom::radians(degrees));
}

/// For GLM and Eigen, which have operators.
template <class Types, class Conjugate>
NativeTrs<Types> fold(const NativePivotChain<Types> &c, Conjugate conjugate)
{
    const auto q =
        turn(c.pre_rotation_deg) * turn(c.rotation_deg) * conjugate(turn(c.post_rotation_deg));
    const typename Types::Vec3 arm = c.scaling_offset + c.scaling_pivot -
                                     idiom::times(c.scaling, c.scaling_pivot) - c.rotation_pivot;
    return {c.translation + c.rotation_offset + c.rotation_pivot + q * arm, q, c.scaling};
}

NativeTrs<CglmTypes> fold_cglm(NativePivotChain<CglmTypes> &c)
{
    NativeTrs<CglmTypes> trs{c.translation, turn(c.pre_rotation_deg), c.scaling};
    versors rotation = turn(c.rotation_deg);
    versors post = turn(c.post_rotation_deg);
    glm_quat_conjugate(post.raw, post.raw);
    glm_quat_mul(trs.rotation.raw, rotation.raw, rotation.raw);
    glm_quat_mul(rotation.raw, post.raw, trs.rotation.raw);

    vec3 arm;
    glm_vec3_add(c.scaling_offset.raw, c.scaling_pivot.raw, arm);
    glm_vec3_sub(arm, idiom::times(c.scaling, c.scaling_pivot).raw, arm);
    glm_vec3_sub(arm, c.rotation_pivot.raw, arm);
    glm_quat_rotatev(trs.rotation.raw, arm, arm);
    glm_vec3_addadd(c.rotation_offset.raw, c.rotation_pivot.raw, arm);
    glm_vec3_add(trs.translation.raw, arm, trs.translation.raw);
    return trs;
}

/// Enters the three peers; finish(out, trs) stores each folded chain.
template <class AnyJob, class Finish> void enter_folding_peers(AnyJob &job, Finish finish)
{
    job.peer(Cglm{}, [finish](auto &out, auto &chain) { finish(out, fold_cglm(chain)); });
    job.peer(Glm{}, [finish](auto &out, auto &chain) {
        finish(out, fold(chain, [](const auto &q) { return glm::conjugate(q); }));
    });
    job.peer(Eigen3{}, [finish](auto &out, auto &chain) {
        finish(out, fold(chain, [](const auto &q) { return q.conjugate(); }));
    });
}

} // namespace

BENCH_ROW(pivot_to_matrix, "pivot chain to matrix")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_chain<T>));
    job.expect(eleven_matrices<T>);
    job.swivel_batch(SWV(swv_pivot_chain_to_mat4_n));
    enter_folding_peers(job, [](auto &out, const auto &trs) {
        idiom::compose(out, trs.translation, trs.rotation, trs.scale);
    });
}

BENCH_ROW(pivot_to_trs, "pivot chain to TRS")
{
    auto job = make_job<T, Trs<T>>(row, each(row, random_chain<T>));
    job.expect(eleven_matrices<T>, ref::matrix);
    job.swivel_batch(SWV(swv_pivot_chain_to_trs_n));
    enter_folding_peers(job, [](auto &out, const auto &trs) { out = trs; });
}

BENCH_ROW(pivot_mixed_orders, "pivot chain, mixed orders")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_chain_in_any_order<T>));
    job.expect(eleven_matrices<T>);
    job.swivel_batch(SWV(swv_pivot_chain_to_mat4_n));
}

BENCH_ROW(geometric_to_matrix, "geometric transform")
{
    auto job = make_job<T, Mat4<T>>(row, each(row, random_geometric<T>));
    const auto compose = [](auto &out, auto &g) {
        idiom::compose(out, g.translation, turn(g.rotation_deg), g.scaling);
    };
    job.expect([](auto g) {
        return ref::matrix(
            {ref::of(g.translation), exact_turn(g.rotation_deg), ref::of(g.scaling)});
    });
    job.swivel_batch(SWV(swv_geometric_transform_to_mat4_n));
    job.peer(Cglm{}, compose);
    job.peer(Glm{}, compose);
    job.peer(Eigen3{}, compose);
}
