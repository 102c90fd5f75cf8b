/* The estimates of jansson's memory, against what it takes from a malloc like glibc's. */
#include <stdlib.h>
#include <string.h>

#include "io/gltf/document/json_size.h"
#include "io/ledger.h"
#include "support/test.h"

static ledger book;

/* A header of 8 bytes, rounded up to 16, and at least 32. */
static void *allocate(size_t size)
{
    size_t *block = malloc(2 * sizeof *block + size);
    block[0] = size < 24 ? 32 : (size + 23) / 16 * 16;
    (void)ledger_admit(&book, block[0]);
    return block + 2;
}

static void release(void *bytes)
{
    size_t *block = (size_t *)bytes - 2;
    ledger_release(&book, block, block[0]);
}

/* A text is its start, its item so many times, and its end. An @ makes each key differ. */
static const struct {
    const char *start, *item, *end;
} shapes[] = {
    {"[", "0,", "0]"},
    {"[", "{},", "{}]"},
    {"[", "[],", "[]]"},
    {"[", "\"\",", "\"\"]"},
    {"[", "[0],", "0]"},
    {"[", "{\"\":0},", "0]"},
    {"{", "\"@\":0,", "\"\":0}"},
    {"{", "\"@\":\"\",", "\"\":0}"},
    {"[\"", "a", "\"]"},
    {"{\"", "a", "\":0}"},
    {"[0.", "1", "]"},
    {"[\"", "\\n", "\"]"},
};

static size_t make_text(char *out, int shape, int count)
{
    char *at = stpcpy(out, shapes[shape].start);
    for (int i = 0; i < count; i++)
        for (const char *c = shapes[shape].item; *c; c++)
            at += *c == '@' ? sprintf(at, "%d", i) : sprintf(at, "%c", *c);
    return (size_t)(stpcpy(at, shapes[shape].end) - out);
}

static void require_estimates_hold(int shape, int count)
{
    static char text[1 << 17];
    const size_t length = make_text(text, shape, count);
    swvi_build build = {.options.max_nesting_depth = 8};
    gltf_json_size size;
    ck_assert_int_eq(swvi_gltf_measure_text(&size, &build, (swvi_text){text, length}), SWV_OK);
    book = (ledger){0};
    json_t *tree = json_loadb(text, length, 0, NULL);
    REQUIRE(tree && book.peak_bytes <= size.tree_bytes + size.parser_bytes &&
                book.live_bytes <= size.tree_bytes,
            "%d items: %zu bytes held, and %zu at most", count, book.live_bytes, book.peak_bytes);
    const size_t held = book.live_bytes;
    json_t *copy = json_deep_copy(tree);
    REQUIRE(book.live_bytes - held <= swvi_gltf_measure_tree(tree), "a copy of %d items", count);
    json_decref(copy);
    json_decref(tree);
}

/* Tables and buffers are emptiest just after they double. */
TEST_LOOP(the_estimate_of_json_memory_is_never_too_low, 0, COUNT_OF(shapes))
{
    json_set_alloc_funcs(allocate, release);
    for (int power = 4; power <= 8192; power *= 2)
        for (int count = power - 3; count <= power + 1; count++)
            require_estimates_hold(_i, count);
}
