// The FBX files of a folder, held in memory so that no disk is timed.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace bench
{

struct Sample {
    std::string path, bytes;
    bool binary = false;
};

// Subfolders included, sorted by path. Throws std::runtime_error if something cannot be read.
std::vector<Sample> read_samples(const std::string &folder);

// 3 times a text file's size or twice a binary file's inflated size, plus 16 MiB.
std::size_t memory_bound(const Sample &sample);

} // namespace bench
