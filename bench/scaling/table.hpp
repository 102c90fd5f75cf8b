// The results as Markdown tables.
#pragma once

#include "trial.hpp"

namespace bench
{

// One command on one shape, at sizes that grow tenfold. It ends early at a fault.
struct Series {
    std::string command;
    std::vector<Result> results;

    bool failed() const
    {
        return !results.empty() && !results.back().fault.empty();
    }
};

constexpr std::size_t size_count = 3;

struct Group {
    const Shape &shape;
    const Format &format;
    std::size_t largest;
    std::vector<Series> series;
};

// A row for each command, with every size.
void print_full_head();
void print_full_rows(const Group &group);

// One row, with the largest size.
void print_brief_head(const std::vector<std::string> &commands);
void print_brief_row(const Group &group);

} // namespace bench
