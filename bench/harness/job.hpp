// What a row is written with. A job turns input arrays into one output array:
//
//     BENCH_ROW(quat_product, "quaternion product")
//     {
//         auto job = make_job<T, Quat<T>>(row, each(row, random_quat<T>),
//                                         each(row, random_quat<T>));
//         job.expect([](auto a, auto b) { return a * b; });
//         job.swivel_batch(SWV(swv_quat_mul_n));
//         job.peer(Glm{}, [](auto &out, auto &a, auto &b) { out = a * b; });
//     }
//
// Functions given to a job run after the row's body has returned, so they capture by value.
#pragma once

#include "harness/inputs.hpp"
#include "harness/native.hpp"
#include "harness/reference.hpp"
#include "harness/row.hpp"

#include <tuple>

namespace bench
{

/// A peer's sets of types in one precision: none if it lacks it, several to try each.
template <class... Types> struct Variants {
};

/// The timed loop. flatten inlines the peer into it, and __restrict lets it be vectorised.
template <class Loop, class Out, class... Views>
[[gnu::noinline, gnu::flatten]] void run_loop(Loop loop, std::size_t count, Out *__restrict out,
                                              Views... views)
{
    loop(count, out, views...);
}

template <class T, class Out, class... Inputs> class Job
{
  public:
    explicit Job(Row &owner, Inputs... arrays) : row(owner), inputs(arrays...)
    {
        row.traffic = (arrays.traffic() + ... + (row.count * sizeof(Out)));
    }

    /// reference(input items...) gives the right result. It takes and returns ref:: types.
    template <class Reference> void expect(Reference reference)
    {
        expect(reference, [](const auto &result) { return result; });
    }

    /// For results that are not unique, as Euler angles: compares meaning(result) instead.
    template <class Reference, class Meaning> void expect(Reference reference, Meaning meaning)
    {
        const auto at_index = [reference, arrays = inputs](std::size_t i) {
            return std::apply([&](auto... in) { return reference(ref::of(in[i])...); }, arrays);
        };
        expect_at(at_index, meaning);
    }

    /// For results that depend on other items: reference(index) gives the right one.
    template <class Reference> void expect_at(Reference reference)
    {
        expect_at(reference, [](const auto &result) { return result; });
    }

    template <class Reference, class Meaning> void expect_at(Reference reference, Meaning meaning)
    {
        row.check = [reference, meaning, &contenders = row.contenders](std::size_t i) {
            const auto expected = reference(i);
            for (Contender &contender : contenders) {
                Out result{};
                contender.read(&result, i);
                const ref::Real error = ref::error(meaning(ref::of(result)), expected);
                contender.worst_error = std::max(contender.worst_error, error);
            }
        };
    }

    /// Enters Swivel as call(count, out, input pointers...).
    template <class Call> void swivel(Call call)
    {
        Out *out = row.allocate<Out>(row.count);
        const auto run = [call, out, count = row.count, arrays = inputs] {
            std::apply([&](auto... in) { call(count, out, in.items...); }, arrays);
        };
        enter(swivel_name, run, items_of(out));
    }

    /// Enters a batch of the usual shape: out, stride, each input and its stride, count, extras.
    template <class Batch, class... Extras> void swivel_batch(Batch batch, Extras... extras)
    {
        swivel([=](std::size_t count, Out *out, auto *...in) {
            std::apply(batch,
                       std::tuple_cat(std::tuple(out, sizeof(Out)), std::tuple(in, sizeof *in)...,
                                      std::tuple(count, extras...)));
        });
    }

    /// Enters a peer as step(out item, input items...), on its own types, inlined into a loop.
    template <class Peer, class Step> void peer(Peer library, Step step)
    {
        peer_loop(library, [step](std::size_t count, auto *out, auto &...in) {
            for (std::size_t i = 0; i < count; i++)
                step(out[i], in[i]...);
        });
    }

    /// Enters a peer that has its own loop(count, out, input arrays...).
    template <class Peer, class Loop> void peer_loop(Peer /*library*/, Loop loop)
    {
        enter_variants(Peer::name, loop, typename Peer::template In<T>{});
    }

    /// Enters anything else, such as a call with two outputs: run() does the job, and
    /// result(index) then gives one item, as Out or a peer's type for it.
    template <class Result>
    void enter(const char *library, std::function<void()> run, Result result)
    {
        const auto read = [result](void *to, std::size_t i) {
            convert(*static_cast<Out *>(to), result(i));
        };
        row.contenders.push_back({library, std::move(run), read});
    }

  private:
    template <class Loop, class... Types>
    void enter_variants([[maybe_unused]] const char *library, [[maybe_unused]] Loop loop,
                        Variants<Types...> /*variants*/)
    {
        (enter_variant<Types>(library, loop, std::index_sequence_for<Inputs...>{}), ...);
    }

    template <class Types, class Loop, std::size_t... input>
    void enter_variant(const char *library, Loop loop, std::index_sequence<input...> /*inputs*/)
    {
        enter_peer<Types>(library, loop, native<Types>(std::get<input>(inputs))...);
    }

    template <class Types, class Loop, class... Arrays>
    void enter_peer(const char *library, Loop loop, Arrays... arrays)
    {
        auto *out = row.allocate<Native<Types, Out>>(row.count);
        const auto run = [=, count = row.count] { run_loop(loop, count, out, arrays.view()...); };
        enter(library, run, items_of(out));
    }

    /// A peer's private copy of an input, in its own type.
    template <class Types, class Item, Use use> auto native(Input<Item, use> input)
    {
        auto *items = row.allocate<Native<Types, Item>>(input.count);
        for (std::size_t i = 0; i < input.count; i++)
            convert(items[i], input.items[i]);
        return Input<Native<Types, Item>, use>{items, input.count};
    }

    template <class Item> static auto items_of(const Item *array)
    {
        return [array](std::size_t i) -> const Item & { return array[i]; };
    }

    Row &row;
    std::tuple<Inputs...> inputs;
};

/// A job in precision T that writes row.count items of Swivel's type Out.
template <class T, class Out, class... Inputs> auto make_job(Row &row, Inputs... inputs)
{
    return Job<T, Out, Inputs...>(row, inputs...);
}

} // namespace bench
