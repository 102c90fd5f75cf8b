// Work in a child process, and what it cost.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench
{

struct Outcome {
    int status = 0;     // the exit status, or 128 and the signal that ended it
    double seconds = 0; // of CPU, in the program and in the kernel
    double megabytes = 0;
};

// From then on SIGINT and SIGTERM end the child and throw, so that large files are removed.
void throw_on_interrupt();

// A child's peak memory starts at its parent's size, so whatever is large is done through this.
Outcome run_apart(const std::function<int()> &work);

// Standard output and error go to files. The program is ended after so many seconds of CPU.
Outcome run_program(std::vector<std::string> words, const std::string &output,
                    const std::string &errors, std::size_t seconds);

} // namespace bench
