#include "harness/row.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

namespace bench
{
namespace
{

constexpr std::size_t cache_line = 64;
constexpr std::size_t page = 4096;
constexpr unsigned char nan_byte = 0xFF;

const RowDefinition *&last_definition() noexcept
{
    static const RowDefinition *last = nullptr;
    return last;
}

} // namespace

void *Row::allocate_bytes(std::size_t size)
{
    // Arrays start at different places in a page, or loads would falsely wait on recent stores.
    const std::size_t offset = blocks.size() * 23 * cache_line % page;
    std::size_t space = page + offset + size;
    void *start = blocks.emplace_back(space, nan_byte).data();
    return static_cast<unsigned char *>(std::align(page, offset + size, start, space)) + offset;
}

RowDefinition::RowDefinition(const char *row_name, void (*for_float)(Row &),
                             void (*for_double)(Row &)) noexcept
    : name(row_name), set_up_float(for_float), set_up_double(for_double), next(last_definition())
{
    last_definition() = this;
}

std::vector<const RowDefinition *> RowDefinition::all()
{
    std::vector<const RowDefinition *> rows;
    for (const RowDefinition *row = last_definition(); row != nullptr; row = row->next)
        rows.push_back(row);
    std::sort(rows.begin(), rows.end(),
              [](const auto *a, const auto *b) { return std::strcmp(a->name, b->name) < 0; });
    return rows;
}

} // namespace bench
