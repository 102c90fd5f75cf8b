// The job that is timed: load a file, work out every node's world matrix, and free it all.
#pragma once

#include <array>
#include <map>
#include <string>

#include "sample.hpp"

namespace bench
{

enum class Parts { everything, nodes };

using Matrix = std::array<double, 16>;             // column-major
using Worlds = std::multimap<std::string, Matrix>; // by node name

// Each throws std::runtime_error if it refuses the file. worlds is null in a timed run.
using Reader = void (*)(Worlds *worlds, const Sample &sample, Parts parts);
void read_with_swivel(Worlds *worlds, const Sample &sample, Parts parts);
void read_with_assimp(Worlds *worlds, const Sample &sample, Parts parts);

// The most bytes that Swivel holds while it loads everything from the path, the file's included.
std::size_t swivel_peak_memory(const Sample &sample);

} // namespace bench
