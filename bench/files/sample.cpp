#include "sample.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace bench
{
namespace
{

bool is_fbx(const std::filesystem::directory_entry &entry)
{
    std::string extension = entry.path().extension().string();
    for (char &c : extension)
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return extension == ".fbx" && entry.is_regular_file();
}

Sample read_sample(const std::filesystem::directory_entry &entry)
{
    Sample sample{entry.path().string(), std::string(entry.file_size(), '\0')};
    std::ifstream stream(entry.path(), std::ios::binary);
    if (!stream.read(sample.bytes.data(), static_cast<std::streamsize>(sample.bytes.size())))
        throw std::runtime_error("cannot read " + sample.path);
    sample.binary = sample.bytes.rfind("Kaydara FBX Binary", 0) == 0;
    return sample;
}

// Walks the records of a binary file that is known to load.
class Inflation
{
  public:
    explicit Inflation(const std::string &bytes) : bytes_(bytes)
    {
    }

    std::size_t size()
    {
        const std::size_t width = take(4) >= 7500 ? 8 : 4;
        std::size_t total = bytes_.size();
        for (std::size_t section_end = 0; at_ + 3 * width < bytes_.size();) {
            const bool top_level = at_ >= section_end;
            const std::size_t end = take(width);
            if (top_level && end == 0)
                break;
            section_end = std::max(section_end, end);
            take(width); // the number of values
            const std::size_t values_size = take(width);
            const std::size_t name_size = take(1);
            const std::size_t values = at_ += name_size;
            if (values_size != 0)
                total += array_growth();
            at_ = values + values_size;
        }
        return total;
    }

  private:
    static constexpr std::size_t byte_order_at = 22;

    std::size_t take(std::size_t size)
    {
        const bool big_endian = bytes_.at(byte_order_at) != 0;
        std::size_t value = 0;
        for (std::size_t i = 0; i < size; i++)
            value = value << 8U |
                    static_cast<unsigned char>(bytes_.at(at_ + (big_endian ? i : size - 1 - i)));
        at_ += size;
        return value;
    }

    // An array is its record's only value.
    std::size_t array_growth()
    {
        const std::size_t type = take(1);
        if (type < 'a')
            return 0;
        const std::size_t narrow_size = type == 'f' || type == 'i' ? 4 : 1;
        const std::size_t inflated = take(4) * (type == 'd' || type == 'l' ? 8 : narrow_size);
        take(4); // the encoding
        return inflated - std::min(inflated, take(4));
    }

    const std::string &bytes_;
    std::size_t at_ = byte_order_at + 1;
};

} // namespace

std::vector<Sample> read_samples(const std::string &folder)
{
    std::vector<Sample> samples;
    for (const auto &entry : std::filesystem::recursive_directory_iterator(folder))
        if (is_fbx(entry))
            samples.push_back(read_sample(entry));
    std::sort(samples.begin(), samples.end(),
              [](const Sample &a, const Sample &b) { return a.path < b.path; });
    return samples;
}

std::size_t memory_bound(const Sample &sample)
{
    const std::size_t allowance = std::size_t{16} << 20U;
    return allowance +
           (sample.binary ? 2 * Inflation(sample.bytes).size() : 3 * sample.bytes.size());
}

} // namespace bench
