#include "harness/measure.hpp"

#include "harness/inputs.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>
#include <sstream>
#include <stdexcept>
#include <sys/resource.h>

namespace bench
{
namespace
{

using Clock = std::chrono::steady_clock;

/// Long enough to hide the clock's cost, short enough that many samples are never interrupted.
constexpr double sample_seconds = 20e-6;
constexpr int fewest_rounds = 3;
constexpr int most_warming_calls = 8;
/// A call that takes longer gains nothing from warming.
constexpr double long_call_seconds = 10e-3;
/// The long double reference costs up to a thousand times what it checks.
constexpr std::size_t most_checked_items = 16384;

double seconds_since(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

double time_calls(const Contender &contender, std::size_t calls)
{
    const Clock::time_point start = Clock::now();
    for (std::size_t call = 0; call < calls; call++)
        contender.run();
    return seconds_since(start);
}

long interruptions()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nivcsw;
}

/// Leaves out time given to other processes, which would count most against the slowest library.
double time_one_call(const Contender &contender)
{
    const long before = interruptions();
    const std::clock_t start = std::clock();
    const double elapsed = time_calls(contender, 1);
    const double used = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return interruptions() == before ? elapsed : used;
}

/// Restores the cache and the branch predictor after the others' turns. The predictor takes several
/// calls to learn a peer's way through libm.
void warm(const Contender &contender, std::size_t count)
{
    const double call_seconds = 1e-9 * contender.ns_per_item * static_cast<double>(count);
    for (int call = 1; call <= most_warming_calls && call * call_seconds < long_call_seconds;
         call++)
        contender.run();
}

/// Gives each contender a sample in turn, so that a slow spell of the machine hits them all.
void time_contenders(Row &row, double seconds)
{
    std::vector<std::size_t> calls(row.contenders.size(), 1);
    const Clock::time_point start = Clock::now();
    for (int round = 0; round < fewest_rounds || seconds_since(start) < seconds; round++) {
        for (std::size_t i = 0; i < calls.size(); i++) {
            Contender &contender = row.contenders[i];
            warm(contender, row.count);
            double elapsed =
                calls[i] == 1 ? time_one_call(contender) : time_calls(contender, calls[i]);
            while (elapsed < sample_seconds) {
                calls[i] *= 2;
                elapsed = time_calls(contender, calls[i]);
            }
            const double ns = 1e9 * elapsed / static_cast<double>(calls[i] * row.count);
            contender.ns_per_item = std::min(contender.ns_per_item, ns);
        }
    }
}

void check_results(Row &row, const std::string &label, double epsilon)
{
    if (!row.check)
        throw std::runtime_error(label + ": the row has no reference to check against");
    for (const Contender &contender : row.contenders)
        contender.run();
    // An odd step visits every SIMD lane, and the last item is in the batch's tail.
    const std::size_t step = ((row.count + most_checked_items - 1) / most_checked_items) | 1U;
    for (std::size_t i = 0; i < row.count; i += step)
        row.check(i);
    row.check(row.count - 1);
    for (const Contender &contender : row.contenders) {
        // A peer only has to compute the same thing: cglm's slerp of a close pair is 200 epsilon
        // off.
        const double allowed = row.tolerance * epsilon * (contender.library == swivel_name ? 1 : 8);
        if (contender.worst_error > allowed) {
            std::ostringstream message;
            message << label << ": " << contender.library << " is wrong by "
                    << contender.worst_error << ", and " << allowed << " is allowed";
            throw std::runtime_error(message.str());
        }
    }
}

/// A memcpy whose reads and writes add up to the job's.
void enter_copy(Row &row)
{
    const std::size_t size = row.traffic / 2;
    const char *from = row.allocate<char>(size);
    char *to = row.allocate<char>(size);
    row.contenders.push_back({copy_name, [=] { std::memcpy(to, from, size); }, nullptr});
}

} // namespace

const char *precision_name(Precision precision)
{
    return precision == Precision::float32 ? "float" : "double";
}

std::optional<double> Measurement::time_of(const std::string &library) const
{
    const auto found = ns_per_item.find(library);
    return found == ns_per_item.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> Measurement::fastest_peer() const
{
    std::optional<std::string> fastest;
    for (const auto &[library, ns] : ns_per_item) {
        const bool is_peer =
            library != swivel_name && library != copy_name && library != packed_name;
        if (is_peer && (!fastest || ns < ns_per_item.at(*fastest)))
            fastest = library;
    }
    return fastest;
}

std::optional<double> Measurement::ratio() const
{
    const std::optional<std::string> peer = fastest_peer();
    const std::optional<double> swivel = time_of(swivel_name);
    return peer && swivel ? std::optional(ns_per_item.at(*peer) / *swivel) : std::nullopt;
}

bool Measurement::is_behind() const
{
    return ratio().value_or(1) < 0.995;
}

std::optional<double> Measurement::multiple_of(const std::string &bound) const
{
    const std::optional<double> swivel = time_of(swivel_name);
    const std::optional<double> other = time_of(bound);
    return swivel && other ? std::optional(*swivel / *other) : std::nullopt;
}

Measurement measure(const RowDefinition &definition, Precision precision, std::size_t count,
                    double seconds)
{
    const bool is_float = precision == Precision::float32;
    Row row(count);
    reseed();
    (is_float ? definition.set_up_float : definition.set_up_double)(row);
    check_results(row, std::string(definition.name) + " in " + precision_name(precision),
                  is_float ? double{std::numeric_limits<float>::epsilon()}
                           : std::numeric_limits<double>::epsilon());
    enter_copy(row);
    time_contenders(row, seconds);

    Measurement result{definition.name, precision, {}};
    for (const Contender &contender : row.contenders) {
        double &best =
            result.ns_per_item.try_emplace(contender.library, contender.ns_per_item).first->second;
        best = std::min(best, contender.ns_per_item);
    }
    return result;
}

} // namespace bench
