// swivel-bench: picks rows from the command line, measures them and prints the results.
#include "harness/chart.hpp"
#include "harness/headline.hpp"
#include "harness/report.hpp"
#include "harness/words.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <stdexcept>

namespace bench
{
namespace
{

constexpr const char *usage = R"(Usage: swivel-bench [OPTION]... [FILTER]...
Times Swivel beside cglm, GLM and Eigen, and checks every result.
Runs the rows whose name contains any FILTER, in any case; with none, all rows.

  --headline                only the headline rows
  --count N                 items in a batch (default 1024)
  --precision float|double  only this precision (default both)
  --milliseconds N          time spent measuring each row (default 300)
  --json                    print one JSON object instead of the table
  --chart FILE              also draw the headline rows as SVG, in float if measured
  --list                    print the names of the rows
  --help                    print this text

./dev bench also takes --baseline or --avx2, to hold both sides to those instructions,
--files FOLDER, for FBX loading, and --scaling, for the command on scenes of growing size.
Exit status: 0 done, 1 a wrong result, no memory or an unwritable file, 2 bad usage.
Example: swivel-bench --headline --precision float --count 2000000
)";

struct Options {
    std::vector<std::string> filters;
    std::vector<Precision> precisions{Precision::float32, Precision::float64};
    std::size_t count = 1024;
    std::size_t milliseconds = 300;
    std::string chart_path;
    bool headline = false;
    bool json = false;
    bool list = false;
    bool help = false;
};

Precision parse_precision(const std::string &text)
{
    for (const Precision precision : {Precision::float32, Precision::float64})
        if (text == precision_name(precision))
            return precision;
    throw std::invalid_argument("--precision takes float or double, not \"" + text + '"');
}

std::string parse_path(const std::string &option, const std::string &text)
{
    if (text.empty() || text.front() == '-')
        throw std::invalid_argument(option + " takes the name of a file");
    return text;
}

Options parse_options(const std::vector<std::string> &words)
{
    Options options;
    for (std::size_t i = 0; i < words.size(); i++) {
        const std::string &word = words[i];
        const auto value = [&] { return ++i < words.size() ? words[i] : std::string(); };
        if (word == "--count")
            options.count = parse_positive(word, value());
        else if (word == "--milliseconds")
            options.milliseconds = parse_positive(word, value());
        else if (word == "--precision")
            options.precisions = {parse_precision(value())};
        else if (word == "--chart")
            options.chart_path = parse_path(word, value());
        else if (word == "--headline")
            options.headline = true;
        else if (word == "--json")
            options.json = true;
        else if (word == "--list")
            options.list = true;
        else if (word == "--help" || word == "-h")
            options.help = true;
        else if (word.rfind('-', 0) == 0)
            throw std::invalid_argument("unknown option " + word + "; see --help");
        else
            options.filters.push_back(word);
    }
    return options;
}

bool matches(const std::string &name, const std::string &filter)
{
    const auto same_letter = [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    };
    return std::search(name.begin(), name.end(), filter.begin(), filter.end(), same_letter) !=
           name.end();
}

std::vector<const RowDefinition *> select_rows(const Options &options)
{
    const std::vector<std::string> &filters = options.filters;
    std::vector<const RowDefinition *> rows;
    for (const RowDefinition *row : RowDefinition::all()) {
        if (options.headline && !is_headline(row->name))
            continue;
        const auto picks_row = [row](const auto &filter) { return matches(row->name, filter); };
        if (filters.empty() || std::any_of(filters.begin(), filters.end(), picks_row))
            rows.push_back(row);
    }
    if (rows.empty())
        throw std::invalid_argument("no row matches; --list prints their names");
    std::stable_sort(rows.begin(), rows.end(), [](const auto *a, const auto *b) {
        return headline_rank(a->name) < headline_rank(b->name);
    });
    if (!options.chart_path.empty() && !is_headline(rows.front()->name))
        throw std::invalid_argument("--chart needs a headline row; --headline --list names them");
    return rows;
}

void write_chart(const std::vector<Measurement> &measurements, const Options &options)
{
    const Precision precision = options.precisions.front();
    std::vector<Measurement> shown;
    for (const Measurement &measurement : measurements)
        if (measurement.precision == precision && is_headline(measurement.name))
            shown.push_back(measurement);
    std::ofstream file(options.chart_path);
    file << draw_chart(shown, describe_machine() + ", " + precision_name(precision) + ", " +
                                  std::to_string(options.count) + " items, one thread");
    if (!file.flush())
        throw std::runtime_error("cannot write " + options.chart_path);
}

void measure_rows(const std::vector<const RowDefinition *> &rows, const Options &options)
{
    std::size_t name_width = 0;
    for (const RowDefinition *row : rows)
        name_width = std::max(name_width, std::strlen(row->name));
    if (!options.json)
        print_table_head(options.count, name_width);

    const double seconds = static_cast<double>(options.milliseconds) / 1000;
    std::vector<Measurement> measurements;
    for (const Precision precision : options.precisions) {
        for (const RowDefinition *row : rows) {
            measurements.push_back(measure(*row, precision, options.count, seconds));
            if (!options.json)
                print_table_row(measurements.back(), name_width);
        }
    }
    if (options.json)
        print_json(options.count, measurements);
    else
        print_table_foot(measurements);
    if (!options.chart_path.empty())
        write_chart(measurements, options);
}

void run(const Options &options)
{
    if (options.help) {
        std::cout << usage;
    } else if (options.list) {
        for (const RowDefinition *row : select_rows(options))
            std::cout << row->name << '\n';
    } else {
        measure_rows(select_rows(options), options);
    }
}

int fail(const char *message, int status)
{
    std::cerr << "swivel-bench: " << message << '\n';
    return status;
}

} // namespace
} // namespace bench

int main(int argc, char **argv)
{
#ifdef BENCH_TARGET
    setenv("SWIVEL_SIMD", BENCH_TARGET, 1);
#endif
    try {
        bench::run(bench::parse_options(bench::split_words(argc, argv)));
        return 0;
    } catch (const std::invalid_argument &error) {
        return bench::fail(error.what(), 2);
    } catch (const std::bad_alloc &) {
        return bench::fail("out of memory; try a smaller --count", 1);
    } catch (const std::exception &error) {
        return bench::fail(error.what(), 1);
    }
}
