// The rows that sum Swivel up: they lead the table, --headline picks them and the chart shows them.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace bench
{

inline constexpr std::array<std::string_view, 11> headline_rows{
    "quaternion to Euler", "pivot chain to matrix",
    "Euler to quaternion", "slerp",
    "matrix to TRS",       "TRS to matrix",
    "hierarchy",           "bake positions and normals",
    "transform points",    "skin with 4 weights",
    "quaternion product"};

/// A row's place among the headline rows. All others share the place after the last.
inline std::size_t headline_rank(std::string_view name)
{
    return static_cast<std::size_t>(std::find(headline_rows.begin(), headline_rows.end(), name) -
                                    headline_rows.begin());
}

inline bool is_headline(std::string_view name)
{
    return headline_rank(name) < headline_rows.size();
}

} // namespace bench
