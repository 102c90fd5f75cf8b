#include "harness/chart.hpp"

#include "harness/report.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace bench
{
namespace
{

// Lengths are in pixels.
constexpr double width = 780;
constexpr double margin = 20;
constexpr double bars_left = 220;
constexpr double longest_bar = 330;
constexpr double bars_top = 76;
constexpr double pitch = 28;
constexpr double bar_height = 18;
constexpr double text_baseline = 14;
constexpr double gap = 8;
constexpr double footer_height = 34;

// The chart has its own background, so it is legible even where the page's theme is not the
// browser's.
constexpr const char *style = R"(<style>
text { font: 13px sans-serif; fill: #1f2328 }
.title, .ratio { font-weight: bold } .title { font-size: 17px }
.note { font-size: 12px; fill: #59636e } .end { text-anchor: end }
.card { fill: #fff; stroke: #d1d9e0 } .ahead { fill: #4493f8 } .behind { fill: #db6d28 }
.par { stroke: #1f2328; stroke-dasharray: 3 3 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .note { fill: #9198a1 }
  .card { fill: #0d1117; stroke: #3d444d } .par { stroke: #f0f6fc }
}
</style>
)";

constexpr const char *title = "Times as fast as the best of cglm, GLM and Eigen";

std::string escaped(const std::string &text)
{
    std::string safe;
    for (const char letter : text) {
        if (letter == '&')
            safe += "&amp;";
        else if (letter == '<')
            safe += "&lt;";
        else
            safe += letter;
    }
    return safe;
}

void draw_text(std::ostream &svg, const char *kind, double x, double y, const std::string &text)
{
    svg << R"(<text class=")" << kind << R"(" x=")" << x << R"(" y=")" << y << R"(">)"
        << escaped(text) << "</text>\n";
}

void draw_box(std::ostream &svg, const char *kind, double x, double y, double across, double down)
{
    svg << R"(<rect class=")" << kind << R"(" x=")" << x << R"(" y=")" << y << R"(" width=")"
        << across << R"(" height=")" << down << R"(" rx="3"/>)" << '\n';
}

double ratio_of(const Measurement &measurement)
{
    return measurement.ratio().value_or(0);
}

/// unit is the length of a bar whose ratio is 1.
void draw_bar(std::ostream &svg, const Measurement &measurement, double top, double unit)
{
    const double ratio = ratio_of(measurement);
    const std::string peer = measurement.fastest_peer().value_or("");
    const double y = top + text_baseline;
    draw_text(svg, "end", bars_left - gap, y, measurement.name);
    draw_box(svg, measurement.is_behind() ? "behind" : "ahead", bars_left, top, ratio * unit,
             bar_height);
    draw_text(svg, "ratio", bars_left + std::max(ratio, 1.0) * unit + gap, y,
              two_places(ratio) + "x");
    draw_text(svg, "note end", width - margin, y,
              two_places(measurement.ns_per_item.at(swivel_name)) + " ns, " + peer + ' ' +
                  two_places(measurement.ns_per_item.at(peer)));
}

} // namespace

std::string draw_chart(std::vector<Measurement> measurements, const std::string &conditions)
{
    std::sort(measurements.begin(), measurements.end(),
              [](const auto &a, const auto &b) { return ratio_of(a) > ratio_of(b); });
    while (!measurements.empty() && !measurements.back().ratio())
        measurements.pop_back();
    const double unit =
        longest_bar / std::max(1.0, measurements.empty() ? 0 : ratio_of(measurements.front()));
    const double bottom = bars_top + pitch * static_cast<double>(measurements.size());
    const double height = bottom + footer_height;

    std::ostringstream svg;
    svg << std::setprecision(4) << R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width=")"
        << width << R"(" viewBox="0 0 )" << width << ' ' << height << R"(">)"
        << "\n<title>" << title << "</title>\n"
        << style;
    draw_box(svg, "card", 0.5, 0.5, width - 1, height - 1);
    draw_text(svg, "title", margin, margin + text_baseline, title);
    draw_text(svg, "note", margin, 2 * margin + text_baseline, conditions);
    for (std::size_t i = 0; i < measurements.size(); i++)
        draw_bar(svg, measurements[i], bars_top + pitch * static_cast<double>(i), unit);
    svg << R"(<path class="par" d="M)" << bars_left + unit << ' ' << bars_top - gap << 'V' << bottom
        << R"("/>)" << '\n';
    draw_text(svg, "note", bars_left + unit - gap, bottom + text_baseline, "1x: the fastest peer");
    draw_text(svg, "note end", width - margin, bottom + text_baseline, "time per item");
    svg << "</svg>\n";
    return svg.str();
}

} // namespace bench
