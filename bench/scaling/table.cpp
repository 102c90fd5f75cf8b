#include "table.hpp"

#include <algorithm>

namespace bench
{
namespace
{

using Measure = double Outcome::*;

std::string with_commas(std::size_t number)
{
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3)
        text.insert(end - 3, ",");
    return text;
}

double growth(const Series &series, std::size_t step, Measure measure)
{
    return series.results[step].outcome.*measure / series.results[step - 1].outcome.*measure;
}

void print_steps(const Series &series, Measure measure, int decimals)
{
    for (std::size_t step = 0; step < size_count; step++) {
        if (step + series.failed() >= series.results.size()) {
            std::printf(" %-13s |", "failed");
            continue;
        }
        std::printf(" %7.*f", decimals, series.results[step].outcome.*measure);
        if (step > 0)
            std::printf(" x%-4.1f", growth(series, step, measure));
        std::printf(" |");
    }
}

void print_rule(std::size_t text_columns, std::size_t number_columns)
{
    for (std::size_t i = 0; i < text_columns + number_columns; i++)
        std::printf(i < text_columns ? "|---" : "|--:");
    std::printf("|\n");
}

} // namespace

void print_full_head()
{
    std::printf("| Shape | Format | Command | N | CPU s, N/100 | N/10 | N "
                "| Peak MB, N/100 | N/10 | N |\n");
    print_rule(3, 1 + 2 * size_count);
}

void print_full_rows(const Group &group)
{
    for (const Series &series : group.series) {
        std::printf("| %-9s | %-8s | %-9s | %10s |", group.shape.name, group.format.name,
                    series.command.c_str(), with_commas(group.largest).c_str());
        print_steps(series, &Outcome::seconds, 3);
        print_steps(series, &Outcome::megabytes, 0);
        std::printf("\n");
    }
}

void print_brief_head(const std::vector<std::string> &commands)
{
    std::printf("| Shape | Format | N |");
    for (const std::string &command : commands)
        std::printf(" %s |", command.c_str());
    std::printf(" Most MB |\n");
    print_rule(2, commands.size() + 2);
}

void print_brief_row(const Group &group)
{
    std::printf("| %s | %s | %s |", group.shape.name, group.format.name,
                with_commas(group.largest).c_str());
    double peak = 0;
    double steepest = 0;
    for (const Series &series : group.series) {
        if (series.failed()) {
            std::printf(" failed |");
            continue;
        }
        const Outcome &last = series.results.back().outcome;
        std::printf(" %.2f x%.0f |", last.seconds,
                    growth(series, size_count - 1, &Outcome::seconds));
        peak = std::max(peak, last.megabytes);
        steepest = std::max(steepest, growth(series, size_count - 1, &Outcome::megabytes));
    }
    std::printf(" %.0f x%.0f |\n", peak, steepest);
}

} // namespace bench
