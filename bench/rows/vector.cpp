// Vector algebra.
#include "peers/peers.hpp"

using namespace bench;

namespace
{

template <class T, class Out, class... More> auto job_on_vector(Row &row, More... more)
{
    return make_job<T, Out>(row, each(row, random_point<T>), more...);
}

template <class T, class Out, class... More> auto job_on_pair(Row &row, More... more)
{
    return job_on_vector<T, Out>(row, each(row, random_point<T>), more...);
}

/// For a formula that the reference, GLM and Eigen all spell the same.
template <class AnyJob, class Formula> void use_everywhere(AnyJob &job, Formula formula)
{
    const auto step = [formula](auto &out, auto &...in) { out = formula(in...); };
    job.expect(formula);
    job.peer(Glm{}, step);
    job.peer(Eigen3{}, step);
}

} // namespace

BENCH_ROW(vector_add, "vector add")
{
    auto job = job_on_pair<T, Vec3<T>>(row);
    job.swivel_batch(SWV(swv_vec3_add_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { glm_vec3_add(a.raw, b.raw, out.raw); });
    use_everywhere(job, [](const auto &a, const auto &b) { return a + b; });
}

BENCH_ROW(vector_subtract, "vector subtract")
{
    auto job = job_on_pair<T, Vec3<T>>(row);
    job.swivel_batch(SWV(swv_vec3_sub_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { glm_vec3_sub(a.raw, b.raw, out.raw); });
    use_everywhere(job, [](const auto &a, const auto &b) { return a - b; });
}

BENCH_ROW(vector_scale, "vector scale")
{
    auto job = job_on_vector<T, Vec3<T>>(row, each(row, random_fraction<T>));
    job.swivel_batch(SWV(swv_vec3_scale_n));
    job.peer(Cglm{}, [](auto &out, auto &v, T factor) { glm_vec3_scale(v.raw, factor, out.raw); });
    use_everywhere(job, [](const auto &v, T factor) { return v * factor; });
}

BENCH_ROW(vector_lerp, "vector lerp")
{
    auto job = job_on_pair<T, Vec3<T>>(row, each(row, random_fraction<T>));
    job.swivel_batch(SWV(swv_vec3_lerp_n));
    job.peer(Cglm{},
             [](auto &out, auto &a, auto &b, T t) { glm_vec3_lerp(a.raw, b.raw, t, out.raw); });
    use_everywhere(job, [](const auto &a, const auto &b, T t) { return a + (b - a) * t; });
}

BENCH_ROW(vector_multiply, "vector multiply")
{
    auto job = job_on_pair<T, Vec3<T>>(row);
    const auto multiply = [](auto &out, auto &a, auto &b) { out = idiom::times(a, b); };
    job.expect([](auto a, auto b) { return a * b; });
    job.swivel_batch(SWV(swv_vec3_mul_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { glm_vec3_mul(a.raw, b.raw, out.raw); });
    job.peer(Glm{}, multiply);
    job.peer(Eigen3{}, multiply);
}

BENCH_ROW(vector_dot, "vector dot")
{
    auto job = job_on_pair<T, T>(row);
    job.expect(ref::dot);
    job.swivel_batch(SWV(swv_vec3_dot_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { out = glm_vec3_dot(a.raw, b.raw); });
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) { out = glm::dot(a, b); });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b) { out = a.dot(b); });
}

BENCH_ROW(vector_cross, "vector cross")
{
    auto job = job_on_pair<T, Vec3<T>>(row);
    job.expect([](auto a, auto b) {
        const ref::Quat product = ref::Quat{a.x, a.y, a.z, 0} * ref::Quat{b.x, b.y, b.z, 0};
        return ref::Vec3{product.x, product.y, product.z};
    });
    job.swivel_batch(SWV(swv_vec3_cross_n));
    job.peer(Cglm{}, [](auto &out, auto &a, auto &b) { glm_vec3_cross(a.raw, b.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &a, auto &b) { out = glm::cross(a, b); });
    job.peer(Eigen3{}, [](auto &out, auto &a, auto &b) { out = a.cross(b); });
}

BENCH_ROW(vector_length, "vector length")
{
    auto job = job_on_vector<T, T>(row);
    job.expect(ref::length);
    job.swivel_batch(SWV(swv_vec3_length_n));
    job.peer(Cglm{}, [](auto &out, auto &v) { out = glm_vec3_norm(v.raw); });
    job.peer(Glm{}, [](auto &out, auto &v) { out = glm::length(v); });
    job.peer(Eigen3{}, [](auto &out, auto &v) { out = v.norm(); });
}

BENCH_ROW(vector_normalize, "vector normalise")
{
    auto job = job_on_vector<T, Vec3<T>>(row);
    job.expect([](auto v) { return v * (1 / ref::length(v)); });
    job.swivel_batch(SWV(swv_vec3_normalize_n));
    job.peer(Cglm{}, [](auto &out, auto &v) { glm_vec3_normalize_to(v.raw, out.raw); });
    job.peer(Glm{}, [](auto &out, auto &v) { out = glm::normalize(v); });
    job.peer(Eigen3{}, [](auto &out, auto &v) { out = v.normalized(); });
}
