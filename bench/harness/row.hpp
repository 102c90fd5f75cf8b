// One line of the table: the contenders that do a job, their memory, and how to check them.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace bench
{

/// One way to do a row's job. A library may enter several; its fastest is reported.
struct Contender {
    std::string library;
    std::function<void()> run;
    /// Writes one result, as Swivel's type, to out. Empty for the copy, which has no results.
    std::function<void(void *out, std::size_t index)> read;
    double ns_per_item = std::numeric_limits<double>::infinity();
    long double worst_error = 0;
};

inline constexpr const char *swivel_name = "Swivel";
inline constexpr const char *copy_name = "copy";

class Row
{
  public:
    explicit Row(std::size_t item_count) : count(item_count)
    {
    }

    /// An array that lives as long as the row. It starts as NaN, so an unwritten result fails.
    template <class Item> Item *allocate(std::size_t items)
    {
        return static_cast<Item *>(allocate_bytes(items * sizeof(Item)));
    }

    std::size_t count;
    /// Bytes that the job reads and writes in all, which sets the copy bound.
    std::size_t traffic = 0;
    /// The largest error accepted, in units of the precision's epsilon.
    double tolerance = 128;
    std::vector<Contender> contenders;
    /// Compares one item of every contender with the reference, and updates its worst_error.
    std::function<void(std::size_t index)> check;

  private:
    void *allocate_bytes(std::size_t size);

    std::vector<std::vector<unsigned char>> blocks;
};

/// A row's name, and the functions that set it up in each precision.
struct RowDefinition {
    RowDefinition(const char *row_name, void (*for_float)(Row &),
                  void (*for_double)(Row &)) noexcept;

    /// Every definition in the program, by name.
    static std::vector<const RowDefinition *> all();

    const char *name;
    void (*set_up_float)(Row &);
    void (*set_up_double)(Row &);
    const RowDefinition *next;
};

} // namespace bench

/// Defines and registers a row. The body that follows sees `Row &row` and the precision `T`.
#define BENCH_ROW(id, name)                                                                        \
    template <class T> static void id(bench::Row &row);                                            \
    static const bench::RowDefinition id##_definition(name, &(id<float>), &(id<double>));          \
    template <class T> static void id(bench::Row &row)
