// What the benchmark programs share in reading a command line.
#pragma once

#include <charconv>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench
{

// The arguments, with "--name=value" as two words.
inline std::vector<std::string> split_words(int argc, char **argv)
{
    std::vector<std::string> words;
    for (int i = 1; i < argc; i++) {
        const std::string word = argv[i];
        const std::size_t equals = word.rfind("--", 0) == 0 ? word.find('=') : std::string::npos;
        words.push_back(word.substr(0, equals));
        if (equals != std::string::npos)
            words.push_back(word.substr(equals + 1));
    }
    return words;
}

inline std::size_t parse_positive(const std::string &option, const std::string &text)
{
    int number = 0;
    const char *end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end || number < 1)
        throw std::invalid_argument(option + " takes a whole number from 1 to 2147483647, not \"" +
                                    text + '"');
    return static_cast<std::size_t>(number);
}

} // namespace bench
