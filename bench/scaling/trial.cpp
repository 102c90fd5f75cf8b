#include "trial.hpp"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace bench
{
namespace
{

// A short run is at the mercy of page faults and other load, so it is repeated.
constexpr int most_runs = 3;
constexpr double enough_seconds = 2;

Facts facts_of(const Scene &scene)
{
    Facts facts;
    facts.nodes = scene.nodes.size();
    facts.animations = scene.animations.size();
    for (const Node &node : scene.nodes) {
        facts.meshes += node.mesh.has_value();
        facts.vertices += node.mesh ? scene.meshes[*node.mesh].points() : 0;
        facts.colliders += node.collides;
        facts.mirrored += node.mirrored;
    }
    for (auto above = scene.nodes.back().parent; above; above = scene.nodes[*above].parent)
        facts.last_depth++;
    return facts;
}

bool write_files(const Scene &scene, const Format &format, const std::string &scene_path,
                 const std::string &facts_path)
{
    std::FILE *stream = std::fopen(scene_path.c_str(), "wb");
    if (!stream)
        return false;
    format.write(stream, scene, format.binary);
    const bool written = std::ferror(stream) == 0;
    const Facts facts = facts_of(scene);
    std::ofstream file(facts_path, std::ios::binary);
    return std::fclose(stream) == 0 && written &&
           file.write(reinterpret_cast<const char *>(&facts), sizeof facts).flush();
}

struct Tally {
    std::size_t count = 0, sum = 0;
};

// How often a mark occurs, and the sum of the numbers that follow it.
Tally tally(const std::string &path, const std::string &mark)
{
    Tally found;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        for (std::size_t at = line.find(mark); at != std::string::npos; at = line.find(mark, at)) {
            at += mark.size();
            found.count++;
            found.sum += std::strtoull(&line[at], nullptr, 10);
        }
    }
    return found;
}

std::string expect(const char *what, std::size_t found, std::size_t expected)
{
    return found == expected ? ""
                             : std::to_string(found) + ' ' + what + ", expected " +
                                   std::to_string(expected) + ". ";
}

std::string first_line(const std::string &path)
{
    std::ifstream file(path);
    std::string line;
    std::getline(file, line);
    return line;
}

} // namespace

Trial::Folder::Folder() : path_(std::filesystem::temp_directory_path() / "swivel-scaling-XXXXXX")
{
    if (!mkdtemp(path_.data()))
        throw std::runtime_error("cannot make " + path_);
}

Trial::Folder::~Folder()
{
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string Trial::Folder::operator/(const char *name) const
{
    return path_ + '/' + name;
}

Trial::Trial(const Shape &shape, const Format &format, std::size_t size, std::size_t most_seconds)
    : most_seconds_(most_seconds)
{
    const auto write = [&] {
        return write_files(shape.make(size), format, folder_ / "scene", folder_ / "facts") ? 0 : 1;
    };
    if (run_apart(write).status != 0 ||
        !std::ifstream(folder_ / "facts", std::ios::binary)
             .read(reinterpret_cast<char *>(&facts_), sizeof facts_))
        throw std::runtime_error("cannot write " + folder_ / "scene");
}

// `world` and `explain` print text: the paths in their JSON grow with the square of the depth.
std::vector<std::string> Trial::arguments(const std::string &command) const
{
    if (command == "world-json")
        return {BENCH_COMMAND, "world", folder_ / "scene", "--json"};
    std::vector<std::string> words{BENCH_COMMAND, command, folder_ / "scene"};
    if (command == "bake" || command == "draw" || command == "convert")
        words.insert(words.end(), {"-o", folder_ / (command == "convert" ? "copy.glb" : "made")});
    if (command == "diff")
        words.push_back(folder_ / "copy.glb");
    if (command == "explain")
        words.push_back('@' + std::to_string(facts_.nodes - 1));
    if (command != "world" && command != "explain" && command != "convert" && command != "draw")
        words.emplace_back("--json");
    if (facts_.animations > 0 && command != "convert" && command != "diff" && command != "check")
        words.emplace_back("--time=0.1");
    return words;
}

// `diff` vouches for what `convert` wrote.
std::string Trial::check_output(const std::string &command) const
{
    const auto printed = [&](const char *mark) { return tally(folder_ / "output", mark); };
    if (command == "world")
        return expect("rows", printed("node").count + printed("twin").count - 2, facts_.nodes);
    if (command == "world-json")
        return expect("nodes", printed("\"parent\":").count, facts_.nodes);
    if (command == "bake")
        return expect("vertices", printed("\"vertices\":").sum, facts_.vertices);
    if (command == "colliders")
        return expect("colliders", printed("\"placed\":").count, facts_.colliders);
    if (command == "diff")
        return expect("nodes", printed("\"nodes\":").sum, facts_.nodes) +
               expect("meshes", printed("\"meshes\":").sum, facts_.meshes) +
               expect("animations", printed("\"animations\":").sum, facts_.animations);
    if (command == "check")
        return expect("findings", printed("\"kind\":").count, facts_.mirrored);
    if (command == "explain")
        return expect("translations", printed("T  translation").count, facts_.last_depth);
    if (command == "draw")
        return expect("pictures", tally(folder_ / "made", "</svg>").count, 1);
    return "";
}

Result Trial::run_only(const std::string &command) const
{
    const Outcome outcome =
        run_program(arguments(command), folder_ / "output", folder_ / "errors", most_seconds_);
    if (outcome.status == 128 + SIGKILL || outcome.status == 128 + SIGXCPU)
        return {outcome, "out of time or memory"};
    if (outcome.status != (command == "check" && facts_.mirrored > 0 ? 1 : 0))
        return {outcome,
                "status " + std::to_string(outcome.status) + ' ' + first_line(folder_ / "errors")};
    return {outcome, check_output(command)};
}

Result Trial::run(const std::string &command)
{
    if (command == "diff" && !converted_)
        run_only("convert");
    converted_ |= command == "convert" || command == "diff";
    Result best = run_only(command);
    double spent = best.outcome.seconds;
    for (int runs = 1; runs < most_runs && spent < enough_seconds && best.fault.empty(); runs++) {
        const Result again = run_only(command);
        spent += again.outcome.seconds;
        if (!again.fault.empty() || again.outcome.seconds < best.outcome.seconds)
            best = again;
    }
    return best;
}

} // namespace bench
