// swivel-bench-scaling: runs the commands on generated scenes of growing size.
#include "harness/words.hpp"
#include "table.hpp"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace bench
{
namespace
{

constexpr const char *usage = R"(Usage: swivel-bench-scaling [OPTION]...
Writes scenes of N/100, N/10 and N items, runs each swivel command on them and checks its output.
Prints the CPU time and peak memory, each with its growth from the size before.

  --shape LIST    only these shapes, with commas between them
  --format LIST   only these of fbx, fbx-text, glb and gltf
  --command LIST  only these of world, bake, colliders, convert, diff, check, explain and draw;
                  world-json, which is world --json, runs only if it is named
  --largest N     lower each shape's N to this, at least 1000
  --seconds N     the CPU time after which a command fails (default 300)
  --brief         one row for each shape and format, with the figures at N
  --help          print this text

Exit status: 0 done, 1 a wrong result or an unwritable file, 2 bad usage.
Example: swivel-bench-scaling --shape wide,mesh --format fbx --largest 100000

Shapes, and their N:
)";

// An empty choice means all.
using Choice = std::vector<std::string>;

struct Options {
    Choice shapes, formats, commands{all_commands.begin(), all_commands.end() - 1};
    std::size_t largest = SIZE_MAX, seconds = 300;
    bool brief = false, help = false;
};

const char *name_of(const char *command)
{
    return command;
}

template <typename Item> const char *name_of(const Item &item)
{
    return item.name;
}

template <typename Items>
Choice parse_choice(const std::string &option, const std::string &text, const Items &known)
{
    Choice choice;
    std::istringstream list(text + ',');
    for (std::string name; std::getline(list, name, ',');)
        choice.push_back(name);
    const auto unknown = std::find_if(choice.begin(), choice.end(), [&](const std::string &name) {
        return std::none_of(known.begin(), known.end(),
                            [&](const auto &item) { return name == name_of(item); });
    });
    if (unknown != choice.end())
        throw std::invalid_argument(option + " does not take \"" + *unknown + "\"; see --help");
    return choice;
}

Options parse_options(const std::vector<std::string> &words)
{
    Options options;
    for (std::size_t i = 0; i < words.size(); i++) {
        const std::string &word = words[i];
        const auto value = [&] { return ++i < words.size() ? words[i] : std::string(); };
        if (word == "--shape")
            options.shapes = parse_choice(word, value(), all_shapes());
        else if (word == "--format")
            options.formats = parse_choice(word, value(), all_formats);
        else if (word == "--command")
            options.commands = parse_choice(word, value(), all_commands);
        else if (word == "--largest")
            options.largest = parse_positive(word, value());
        else if (word == "--seconds")
            options.seconds = parse_positive(word, value());
        else if (word == "--brief")
            options.brief = true;
        else if (word == "--help" || word == "-h")
            options.help = true;
        else
            throw std::invalid_argument("unknown option " + word + "; see --help");
    }
    if (options.largest < 1000)
        throw std::invalid_argument("--largest takes at least 1000");
    return options;
}

void print_help()
{
    std::printf("%s", usage);
    for (const Shape &shape : all_shapes())
        std::printf("  %-9s  %8zu %-8s  %s\n", shape.name, shape.full_size, shape.unit,
                    shape.description);
}

bool is_chosen(const Choice &choice, const char *name)
{
    return choice.empty() || std::find(choice.begin(), choice.end(), name) != choice.end();
}

Group measure(const Shape &shape, const Format &format, const Options &options)
{
    Group group{shape, format, std::min(shape.full_size, options.largest), {}};
    for (const std::string &command : options.commands)
        group.series.push_back({command, {}});
    for (const std::size_t size : {group.largest / 100, group.largest / 10, group.largest}) {
        Trial trial(shape, format, size, options.seconds);
        for (Series &series : group.series) {
            if (series.failed())
                continue;
            series.results.push_back(trial.run(series.command));
            if (series.failed())
                (void)std::fprintf(stderr, "%s of %zu %s, %s, %s: %s\n", shape.name, size,
                                   shape.unit, format.name, series.command.c_str(),
                                   series.results.back().fault.c_str());
        }
    }
    return group;
}

bool can_hold(const Format &format, const Shape &shape)
{
    return format.write == write_gltf || std::strcmp(shape.name, "colliders") != 0;
}

// False if a command failed.
bool run(const Options &options)
{
    throw_on_interrupt();
    if (options.brief)
        print_brief_head(options.commands);
    else
        print_full_head();
    bool failed = false;
    for (const Shape &shape : all_shapes()) {
        for (const Format &format : all_formats) {
            if (!is_chosen(options.shapes, shape.name) ||
                !is_chosen(options.formats, format.name) || !can_hold(format, shape))
                continue;
            const Group group = measure(shape, format, options);
            (options.brief ? print_brief_row : print_full_rows)(group);
            failed |=
                std::any_of(group.series.begin(), group.series.end(), std::mem_fn(&Series::failed));
        }
    }
    return !failed;
}

int fail(const std::exception &error, int status)
{
    (void)std::fprintf(stderr, "swivel-bench-scaling: %s\n", error.what());
    return status;
}

} // namespace
} // namespace bench

int main(int argc, char **argv)
try {
    const bench::Options options = bench::parse_options(bench::split_words(argc, argv));
    if (!options.help)
        return bench::run(options) ? 0 : 1;
    bench::print_help();
    return 0;
} catch (const std::invalid_argument &error) {
    return bench::fail(error, 2);
} catch (const std::exception &error) {
    return bench::fail(error, 1);
}
