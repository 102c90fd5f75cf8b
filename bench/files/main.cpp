// Loads and evaluates every FBX file of a folder, with Swivel and with assimp.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <optional>
#include <stdexcept>

#include "reader.hpp"

namespace bench
{
namespace
{

#ifdef BENCH_ASSIMP
constexpr Reader peer = read_with_assimp;
constexpr bool has_peer = true;
#else
constexpr Reader peer = nullptr;
constexpr bool has_peer = false;
#endif
constexpr int rounds = 5;
constexpr double mega = 1e6;

struct Case {
    Sample sample;
    bool peer_reads = false, peer_agrees = false;
    std::size_t peak = 0, bound = 0;
};

std::optional<Worlds> peer_worlds(const Sample &sample)
{
    if (!has_peer)
        return std::nullopt;
    try {
        Worlds worlds;
        peer(nullptr, sample, Parts::nodes);
        peer(&worlds, sample, Parts::everything);
        return worlds;
    } catch (const std::runtime_error &) {
        return std::nullopt;
    }
}

// The peer computes in float.
bool close(const Matrix &a, const Matrix &b)
{
    double largest = 1;
    for (const double value : a)
        largest = std::max(largest, std::abs(value));
    return std::equal(a.begin(), a.end(), b.begin(),
                      [&](double x, double y) { return std::abs(x - y) <= 1e-4 * largest; });
}

bool contains(const Worlds &theirs, const Worlds &ours)
{
    return std::all_of(ours.begin(), ours.end(), [&](const auto &node) {
        const auto [first, last] = theirs.equal_range(node.first);
        return std::any_of(first, last,
                           [&](const auto &other) { return close(node.second, other.second); });
    });
}

Case check(Sample sample)
{
    Worlds worlds;
    Worlds from_nodes;
    read_with_swivel(&worlds, sample, Parts::everything);
    read_with_swivel(&from_nodes, sample, Parts::nodes);
    if (worlds != from_nodes)
        throw std::logic_error(sample.path + ": skipping meshes and animation moves a node");
    const std::optional<Worlds> theirs = peer_worlds(sample);
    const std::size_t peak = swivel_peak_memory(sample);
    const std::size_t bound = memory_bound(sample);
    return {std::move(sample), theirs.has_value(), theirs && contains(*theirs, worlds), peak,
            bound};
}

// Each file's best time. A round visits every file once, so none is timed straight after itself.
std::vector<double> best_seconds(Reader reader, const std::vector<Case> &cases, Parts parts)
{
    std::vector<double> best(cases.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < rounds; round++) {
        for (std::size_t i = 0; i < cases.size(); i++) {
            if (reader != read_with_swivel && !cases[i].peer_reads)
                continue;
            const auto start = std::chrono::steady_clock::now();
            reader(nullptr, cases[i].sample, parts);
            const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
            best[i] = std::min(best[i], took.count());
        }
    }
    return best;
}

struct Total {
    std::size_t files = 0;
    double megabytes = 0, seconds = 0;

    void add(const Sample &sample, double took)
    {
        files++;
        megabytes += static_cast<double>(sample.bytes.size()) / mega;
        seconds += took;
    }
};

void print_speed(const char *syntax, const std::vector<Case> &cases, Parts parts)
{
    const std::vector<double> ours = best_seconds(read_with_swivel, cases, parts);
    const std::vector<double> theirs = best_seconds(peer, cases, parts);
    Total all;
    Total shared;
    Total by_peer;
    for (std::size_t i = 0; i < cases.size(); i++) {
        all.add(cases[i].sample, ours[i]);
        if (cases[i].peer_reads) {
            shared.add(cases[i].sample, ours[i]);
            by_peer.add(cases[i].sample, theirs[i]);
        }
    }
    std::printf("%-6s  %-10s  %5zu  %7.1f  %11.0f", syntax,
                parts == Parts::nodes ? "nodes" : "everything", all.files, all.megabytes,
                all.megabytes / all.seconds);
    if (shared.files != 0)
        std::printf("  %9zu  %11.0f  %11.0f  %5.1fx", shared.files,
                    shared.megabytes / shared.seconds, by_peer.megabytes / by_peer.seconds,
                    by_peer.seconds / shared.seconds);
    std::printf("\n");
}

double share_of_bound(const Case &item)
{
    return static_cast<double>(item.peak) / static_cast<double>(item.bound);
}

void print_checks(const char *syntax, const std::vector<Case> &cases)
{
    const Case &worst = *std::max_element(cases.begin(), cases.end(), [](auto &a, auto &b) {
        return share_of_bound(a) < share_of_bound(b);
    });
    std::printf("\n%s: peak memory is at most %.0f%% of the bound (%.1f MB for %s)\n", syntax,
                100 * share_of_bound(worst), static_cast<double>(worst.peak) / mega,
                std::filesystem::path(worst.sample.path).filename().c_str());
    if (has_peer)
        std::printf("%s: assimp gives the same world matrices in %td files\n", syntax,
                    std::count_if(cases.begin(), cases.end(),
                                  [](const Case &item) { return item.peer_agrees; }));
}

void run(const std::string &folder)
{
    std::map<std::string, std::vector<Case>> by_syntax;
    for (Sample &sample : read_samples(folder)) {
        const std::string path = sample.path;
        try {
            Case item = check(std::move(sample));
            by_syntax[item.sample.binary ? "binary" : "text"].push_back(std::move(item));
        } catch (const std::runtime_error &error) {
            (void)std::fprintf(stderr, "left out: %s: %s\n", path.c_str(), error.what());
        }
    }
    if (by_syntax.empty())
        throw std::runtime_error(folder + " holds no FBX file that loads");
    std::printf("syntax  parts       files       MB  Swivel MB/s%s\n",
                has_peer ? "  both read  Swivel MB/s  assimp MB/s   ratio" : "");
    for (const auto &[syntax, cases] : by_syntax)
        for (const Parts parts : {Parts::everything, Parts::nodes})
            print_speed(syntax.c_str(), cases, parts);
    for (const auto &[syntax, cases] : by_syntax)
        print_checks(syntax.c_str(), cases);
}

} // namespace
} // namespace bench

int main(int argc, char **argv)
try {
    const std::string folder = argc == 2 ? argv[1] : "";
    if (!std::filesystem::is_directory(folder)) {
        (void)std::fputs("usage: swivel-bench-files FOLDER\nGive a folder of FBX files.\n", stderr);
        return 2;
    }
    bench::run(folder);
    return 0;
} catch (const std::exception &error) {
    (void)std::fprintf(stderr, "swivel-bench-files: %s\n", error.what());
    return 1;
}
