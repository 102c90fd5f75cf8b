// Sets up one row, checks its results and times it.
#pragma once

#include "harness/row.hpp"

#include <map>
#include <optional>

namespace bench
{

/// Swivel on packed arrays, in a row that gives it interleaved ones. It is not a peer.
inline constexpr const char *packed_name = "packed";

enum class Precision { float32, float64 };

const char *precision_name(Precision precision);

struct Measurement {
    std::string name;
    Precision precision;
    /// Each library's best time, and the copy's.
    std::map<std::string, double> ns_per_item;

    [[nodiscard]] std::optional<double> time_of(const std::string &library) const;
    [[nodiscard]] std::optional<std::string> fastest_peer() const;
    /// The fastest peer's time over Swivel's: above 1, Swivel is ahead.
    [[nodiscard]] std::optional<double> ratio() const;
    /// Whether the ratio, to two places, is below 1.
    [[nodiscard]] bool is_behind() const;
    /// Swivel's time over that of the copy or the packed call: above 1, Swivel takes longer.
    [[nodiscard]] std::optional<double> multiple_of(const std::string &bound) const;
};

/// Times a row for about `seconds`. Throws std::runtime_error if any result is wrong.
Measurement measure(const RowDefinition &definition, Precision precision, std::size_t count,
                    double seconds);

} // namespace bench
