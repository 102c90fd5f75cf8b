// Sine and cosine together, into two arrays. All three peers call the C library, so one is timed.
#include "peers/glm.hpp"

using namespace bench;

namespace
{

/// An item is checked as the point (cosine, sine, 0).
template <class T, class Batch> void set_up_sincos(Row &row, Batch batch, ref::Real half_turn)
{
    const std::size_t count = row.count;
    const ref::Real to_radians = std::acos(ref::Real{-1}) / half_turn;
    const auto angles = each(row, [=] { return static_cast<T>(half_turn * uniform(-1, 1)); });
    auto job = make_job<T, Vec3<T>>(row, angles);
    row.traffic = 3 * count * sizeof(T);
    job.expect([=](T a) {
        return ref::Vec3{std::cos(a * to_radians), std::sin(a * to_radians), 0};
    });

    const auto enter = [&](const char *library, auto fill) {
        T *sines = row.allocate<T>(count);
        T *cosines = row.allocate<T>(count);
        job.enter(
            library, [=] { fill(sines, cosines); },
            [=](std::size_t i) {
                return Vec3<T>{cosines[i], sines[i], 0};
            });
    };
    enter(swivel_name, [=](T *sines, T *cosines) {
        batch(sines, sizeof(T), cosines, sizeof(T), angles.items, sizeof(T), count);
    });
    enter(Glm::name, [=, factor = static_cast<T>(to_radians)](T *sines, T *cosines) {
        for (std::size_t i = 0; i < count; i++) {
            const T radians = angles[i] * factor;
            sines[i] = glm::sin(radians);
            cosines[i] = glm::cos(radians);
        }
    });
}

} // namespace

BENCH_ROW(sincos_radians, "sine and cosine")
{
    set_up_sincos<T>(row, SWV(swv_sincos_n), std::acos(ref::Real{-1}));
}

BENCH_ROW(sincos_degrees, "sine and cosine, degrees")
{
    set_up_sincos<T>(row, SWV(swv_sincos_deg_n), 180);
}
