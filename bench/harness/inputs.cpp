#include "harness/inputs.hpp"

#include <cmath>

namespace bench
{
namespace
{

std::uint64_t &random_state()
{
    static std::uint64_t state = 0;
    return state;
}

} // namespace

void reseed()
{
    random_state() = 0;
}

double uniform(double low, double high)
{
    // Knuth's MMIX generator: unlike <random>'s distributions, the same on every platform.
    std::uint64_t &state = random_state();
    state = state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * std::ldexp(static_cast<double>(state >> 11U), -53);
}

std::int32_t random_below(std::size_t bound)
{
    return static_cast<std::int32_t>(uniform(0, static_cast<double>(bound)));
}

Input<std::int32_t, Use::each> random_tree(Row &row)
{
    return each(row, [node = std::size_t{0}]() mutable {
        const std::size_t earlier = node++;
        return earlier == 0 ? -1 : random_below(earlier);
    });
}

} // namespace bench
