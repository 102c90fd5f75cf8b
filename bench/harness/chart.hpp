// Draws ratios to the fastest peer as an SVG bar chart.
#pragma once

#include "harness/measure.hpp"

namespace bench
{

/// One bar for each measurement that has a peer, longest first, under a line of conditions.
std::string draw_chart(std::vector<Measurement> measurements, const std::string &conditions);

} // namespace bench
