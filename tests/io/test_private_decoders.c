/* Numbers and arrays, below the public API. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "fixture.h"
#include "io/fbx/document/array.h"
#include "io/fbx/document/binary.h"
#include "io/fbx/document/text.h"
#include "support/random.h"
#include "support/text/parse.h"

static void check_against_strtod(const char *text)
{
    double value = NAN;
    REQUIRE(swvi_parse_real(&value, swvi_text_of(text)) && value == strtod(text, NULL),
            "%s gave %a", text, value);
}

TEST(reals_round_as_strtod_does)
{
    rng random = {1};
    char text[1024];
    for (int i = 0; i < 200000; i++) {
        const int exponent = i % 8 ? i % 151 - 150 : i % 2099 - 1140;
        snprintf(text, sizeof text, "%.*g", 1 + i % 23, ldexp((double)rng_next(&random), exponent));
        check_against_strtod(text);
    }
    /* Ties, and a tie that only a far digit breaks. */
    for (int i = 0; i < 20000; i++) {
        uint64_t tie = rng_next(&random) >> 10 | UINT64_C(1) << 53 | 1;
        for (int k = 0; k < i % 4; k++)
            tie *= 5;
        snprintf(text, sizeof text, "%" PRIu64 "e-%d", tie + (uint64_t)(i % 3) - 1, i % 4);
        check_against_strtod(text);
    }
    check_against_strtod("9007199254740993");
    check_against_strtod("4503599627370496.5");
    check_against_strtod("4503599627370497.5");
    snprintf(text, sizeof text, "9007199254740993.%0900d", 1);
    check_against_strtod(text);
    check_against_strtod("1e-99999999999999999999999");
}

TEST(malformed_numbers_are_refused)
{
    static const char *const texts[] = {"", "-", ".", "1e", "1e+", "e5", "1.2.3", "0x10", "--1"};
    double real = 0;
    int64_t integer = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert(!swvi_parse_real(&real, swvi_text_of(texts[i])) &&
                  !swvi_parse_integer(&integer, swvi_text_of(texts[i])));
    ck_assert(!swvi_parse_integer(&integer, swvi_text_of("18446744073709551616")));
    ck_assert(swvi_parse_integer(&integer, swvi_text_of("-9223372036854775808")));
    ck_assert(integer == INT64_MIN);
}

/* Records named "V" hold 1, -2 and 300; those named "Bad" must be refused. */
static void check_arrays(swvi_text content, swv_status (*parse)(fbx_file *, swvi_text))
{
    swvi_heap heap = swvi_heap_make((swv_allocator){0}, UINT64_MAX);
    swvi_build build = {.options.max_nesting_depth = 4, .scratch.heap = &heap};
    fbx_file file = {.build = &build};
    ck_assert_int_eq(parse(&file, content), SWV_OK);
    ck_assert_uint_gt(swvi_fbx_child_count(&file.root), 3);
    for (const fbx_record *record = file.root.children; record; record = record->next) {
        fbx_array array;
        swv_status status =
            swvi_fbx_read_array(&array, &build.scratch, &file, record, FBX_ITEM_INT32);
        ck_assert_int_eq(status, swvi_text_is(record->name, "V") ? SWV_OK : SWV_ERR_FORMAT);
        if (status != SWV_OK)
            continue;
        ck_assert_uint_eq(array.count, 3);
        ck_assert_mem_eq(array.items, ((int32_t[]){1, -2, 300}), 3 * sizeof(int32_t));
        status = swvi_fbx_read_array(&array, &build.scratch, &file, record, FBX_ITEM_DOUBLE);
        ck_assert_int_eq(status, SWV_OK);
        ck_assert_mem_eq(array.items, ((double[]){1, -2, 300}), 3 * sizeof(double));
    }
    swvi_arena_release(&build.scratch);
    ck_assert_uint_eq(heap.used, 0);
}

TEST(text_arrays_decode)
{
    check_arrays(swvi_text_of("; FBX 7.4.0\nV: *3 { a: 1,-2,\n3e2 }\nV: ,1.0 ; c\n,-2,300,\n"
                              "Bad: *2 { a: 1 } Bad: 1.5 Bad: 3000000000 Bad: \"s\""),
                 swvi_fbx_parse_text);
}

TEST_LOOP(binary_arrays_decode, 0, 2)
{
    static const double items[] = {1, -2, 300};
    static const char *const types[] = {"d", "i", "f", "z", "y"};
    binary_file file;
    binary_begin(&file, 7400, _i);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        binary_open(&file, "V", types[i], 3, items);
        binary_close(&file);
    }
    binary_open(&file, "V", "DIL", 1.0, -2, 300);
    binary_close(&file);
    binary_open(&file, "Bad", "y", 3, items);
    file.bytes[file.size - 1] ^= 1; /* the checksum */
    binary_close(&file);
    binary_close(&file);
    check_arrays((swvi_text){(const char *)file.bytes, file.size}, swvi_fbx_parse_binary);
}
