// Prints measurements to standard output, as a Markdown table or as JSON.
#pragma once

#include "harness/measure.hpp"

namespace bench
{

std::string two_places(double number);
/// Swivel's version and target, and the CPU.
std::string describe_machine();

/// The conditions of the run and the table's head. name_width is that of the longest row name.
void print_table_head(std::size_t count, std::size_t name_width);
void print_table_row(const Measurement &measurement, std::size_t name_width);
/// Names the rows in which a peer is faster.
void print_table_foot(const std::vector<Measurement> &measurements);
void print_json(std::size_t count, const std::vector<Measurement> &measurements);

} // namespace bench
