#include <math.h>
#include <string.h>

#include "support/test.h"
#include "support/text/escape.h"
#include "support/text/json.h"

typedef struct capture {
    swvi_sink sink;
    char text[4 * SWVI_SINK_BUFFER_SIZE];
    size_t size, calls;
} capture;

static bool keep(void *user, const void *bytes, size_t size)
{
    capture *into = user;
    into->calls++;
    if (size >= sizeof into->text - into->size)
        return false;
    memcpy(into->text + into->size, bytes, size);
    into->size += size;
    return true;
}

static swvi_sink *start(capture *into)
{
    memset(into, 0, sizeof *into);
    swvi_sink_init(&into->sink, keep, into);
    return &into->sink;
}

static void expect_text(capture *from, const char *expected)
{
    ck_assert(swvi_sink_flush(&from->sink));
    ck_assert_str_eq(from->text, expected);
}

TEST(sink_keeps_the_order_of_small_and_large_writes)
{
    static char large[SWVI_SINK_BUFFER_SIZE + 1];
    memset(large, 'b', sizeof large);
    capture out;
    swvi_sink_char(start(&out), 'a');
    swvi_sink_bytes(&out.sink, large, sizeof large);
    swvi_sink_repeat(&out.sink, 'c', sizeof large);
    ck_assert(swvi_sink_flush(&out.sink));
    ck_assert_int_eq(out.text[0], 'a');
    ck_assert_uint_eq(strspn(out.text + 1, "b"), sizeof large);
    ck_assert_uint_eq(strspn(out.text + 1 + sizeof large, "c"), sizeof large);
}

TEST(sink_stops_at_the_first_failure)
{
    capture out;
    swvi_sink_repeat(start(&out), 'a', 2 * sizeof out.text);
    ck_assert(!swvi_sink_flush(&out.sink));
    ck_assert_uint_eq(out.calls, 4);
}

static const struct {
    const char *text, *json, *terminal;
    size_t width;
} escapes[] = {
    {"a\"b\\", "a\\\"b\\\\", "a\"b\\", 4},
    {"\n\x1b\x7f", "\\u000a\\u001b\\u007f", "\\x0a\\x1b\\x7f", 12},
    {"é骨😀", "é骨😀", "é骨😀", 5},
    {"e\xcc\x81", "e\xcc\x81", "e\xcc\x81", 1},                       /* combining accent */
    {"\xc2\x9b\xe2\x80\xa8", "\\u009b\\u2028", "\\u009b\\u2028", 12}, /* CSI, line separator */
    {"\xe9t", "%E9t", "\\xe9t", 5},                                   /* Latin-1 */
    {"\xc0\xa2", "%C0%A2", "\\xc0\\xa2", 8},                          /* overlong quote */
    {"\xed\xa0\x80", "%ED%A0%80", "\\xed\\xa0\\x80", 12},             /* surrogate */
    {"\xe9\xaa", "%E9%AA", "\\xe9\\xaa", 8},                          /* cut short */
    {"\xf4\x90\x80\x80", "%F4%90%80%80", "\\xf4\\x90\\x80\\x80", 16}};

TEST_LOOP(names_stay_text, 0, COUNT_OF(escapes))
{
    capture out;
    swvi_sink_escaped(start(&out), escapes[_i].text, swvi_escape_json);
    expect_text(&out, escapes[_i].json);
    swvi_sink_escaped(start(&out), escapes[_i].text, swvi_escape_terminal);
    expect_text(&out, escapes[_i].terminal);
    ck_assert_uint_eq(swvi_terminal_width(escapes[_i].text), escapes[_i].width);
}

static void write_sample(swvi_json json)
{
    const double numbers[] = {0.5, NAN};
    swvi_json_begin_object(&json, NULL);
    swvi_json_begin_array(&json, "none");
    swvi_json_end_array(&json);
    swvi_json_begin_array(&json, "some");
    swvi_json_integer(&json, NULL, -1);
    swvi_json_bool(&json, NULL, true);
    swvi_json_doubles(&json, NULL, numbers, 2);
    swvi_json_end_array(&json);
    swvi_json_string(&json, "a", "b");
    swvi_json_end_object(&json);
}

TEST(json_is_compact_or_in_lines)
{
    capture out;
    write_sample(swvi_json_start(start(&out), 0));
    expect_text(&out, "{\"none\":[],\"some\":[-1,true,[0.5,null]],\"a\":\"b\"}");
    write_sample(swvi_json_start(start(&out), 1));
    expect_text(&out,
                "{\n  \"none\": [],\n  \"some\": [-1, true, [0.5, null]],\n  \"a\": \"b\"\n}\n");
}
