#include "harness/report.hpp"

#include <swivel/swivel.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace bench
{
namespace
{

constexpr std::array<const char *, 4> libraries{swivel_name, "cglm", "GLM", "Eigen"};
constexpr int cell_width = 7;

std::string cpu_name()
{
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        if (line.rfind("model name", 0) == 0 && colon != std::string::npos)
            return line.substr(colon + 2);
    }
    return "unknown CPU";
}

std::string cell(std::optional<double> number, const char *suffix = "")
{
    return number ? two_places(*number) + suffix : "-";
}

void print_line(const std::string &name, std::size_t name_width,
                const std::vector<std::string> &cells)
{
    std::cout << "| " << std::left << std::setw(static_cast<int>(name_width)) << name << std::right;
    for (const std::string &text : cells)
        std::cout << " | " << std::setw(cell_width) << text;
    std::cout << " |\n" << std::flush;
}

void print_json_row(const Measurement &measurement)
{
    std::cout << R"(    {"name": )" << std::quoted(measurement.name) << R"(, "precision": )"
              << std::quoted(precision_name(measurement.precision)) << R"(, "ns_per_item": {)";
    const char *separator = "";
    for (const auto &[library, ns] : measurement.ns_per_item) {
        std::cout << separator << std::quoted(library) << ": " << ns;
        separator = ", ";
    }
    if (const std::optional<double> ratio = measurement.ratio())
        std::cout << R"(}, "fastest_peer": )" << std::quoted(*measurement.fastest_peer())
                  << R"(, "ratio": )" << *ratio << '}';
    else
        std::cout << R"(}, "fastest_peer": null, "ratio": null})";
}

/// A row is level if its ratio, to two places, is 1.
void print_tally(const std::vector<Measurement> &measurements)
{
    std::size_t ahead = 0, level = 0, behind = 0;
    double lowest = std::numeric_limits<double>::infinity();
    for (const Measurement &measurement : measurements) {
        const std::optional<double> ratio = measurement.ratio();
        if (!ratio || measurement.name.rfind("single", 0) == 0)
            continue;
        (measurement.is_behind() ? behind : two_places(*ratio) == "1.00" ? level : ahead)++;
        lowest = std::min(lowest, *ratio);
    }
    if (ahead + level + behind > 0)
        std::cout << "\nBatch rows: " << ahead << " ahead, " << level << " level and " << behind
                  << " behind. The lowest ratio is " << two_places(lowest) << "x.\n";
}

} // namespace

std::string two_places(double number)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(2) << number;
    return text.str();
}

std::string describe_machine()
{
    return std::string("Swivel ") + swv_version() + " (" + swv_simd_target() + ") on " + cpu_name();
}

void print_table_head(std::size_t count, std::size_t name_width)
{
    std::cout << describe_machine() << "; peers built by " << BENCH_COMPILER << " with "
              << BENCH_PEER_FLAGS << ".\n"
              << "Nanoseconds per item, " << count
              << " items. Ratio: the fastest peer's time over Swivel's.\n\n";
    std::vector<std::string> titles{"Type"};
    titles.insert(titles.end(), libraries.begin(), libraries.end());
    titles.insert(titles.end(), {"Fastest", "Ratio", "Copy", "/Copy", "/Packed"});
    print_line("Row", name_width, titles);
    print_line(std::string(name_width, '-'), name_width,
               std::vector(titles.size(), std::string(cell_width - 1, '-') + ':'));
}

void print_table_row(const Measurement &measurement, std::size_t name_width)
{
    std::vector<std::string> cells{precision_name(measurement.precision)};
    for (const char *library : libraries)
        cells.push_back(cell(measurement.time_of(library)));
    cells.insert(cells.end(), {measurement.fastest_peer().value_or("-"),
                               cell(measurement.ratio(), "x"), cell(measurement.time_of(copy_name)),
                               cell(measurement.multiple_of(copy_name), "x"),
                               cell(measurement.multiple_of(packed_name), "x")});
    print_line(measurement.name, name_width, cells);
}

void print_table_foot(const std::vector<Measurement> &measurements)
{
    print_tally(measurements);
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        std::string lost;
        for (const Measurement &measurement : measurements)
            if (measurement.precision == precision && measurement.is_behind())
                lost += (lost.empty() ? "" : "; ") + measurement.name;
        if (!lost.empty())
            std::cout << "\nBehind a peer in " << precision_name(precision) << ": " << lost
                      << ".\n";
    }
}

void print_json(std::size_t count, const std::vector<Measurement> &measurements)
{
    std::cout << "{\n  \"version\": " << std::quoted(swv_version())
              << ",\n  \"simd_target\": " << std::quoted(swv_simd_target())
              << ",\n  \"cpu\": " << std::quoted(cpu_name())
              << ",\n  \"compiler\": " << std::quoted(BENCH_COMPILER)
              << ",\n  \"peer_flags\": " << std::quoted(BENCH_PEER_FLAGS)
              << ",\n  \"count\": " << count << ",\n  \"rows\": [";
    const char *separator = "\n";
    for (const Measurement &measurement : measurements) {
        std::cout << separator;
        print_json_row(measurement);
        separator = ",\n";
    }
    std::cout << "\n  ]\n}\n";
}

} // namespace bench
