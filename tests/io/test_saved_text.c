/* Text as editors, other systems and downloads leave it. */
#include <stdio.h>
#include <stdlib.h>

#include "gltf_fixture.h"

#define BYTES(text) text, sizeof(text) - 1
#define FFFD "\xef\xbf\xbd"
#define NAMED(name) V2("'nodes':[{'name':'" name "'}]")

typedef struct saved_form {
    const char *mark, *line_end, *indent;
    size_t unit_size, low_byte;
    const char *tail;
    size_t tail_size;
} saved_form;

static const saved_form forms[] = {
    {"", "\r\n", "\t", 1, 0, BYTES("")},
    {"", "\r", " ", 1, 0, BYTES("\r\r")},
    {"", "\r\r\n", " ", 1, 0, BYTES("\x1a")},
    {"", "\n", "\xc2\xa0", 1, 0, BYTES("\n\0\0\0")},
    {"\xef\xbb\xbf", " \t\n\n", " ", 1, 0, BYTES("\r\n\x1a")},
    {"\xff\xfe", "\r\n", " ", 2, 0, BYTES("\x1a\0")},
    {"\xfe\xff", "\n", " ", 2, 1, BYTES("\0\0")},
    {"", "\n", " ", 2, 0, BYTES("")},
};

static void put_units(FILE *out, const char *text, size_t size, const saved_form *form)
{
    for (size_t i = 0; i < size; i++)
        for (size_t byte = 0; byte < form->unit_size; byte++)
            fputc(byte == form->low_byte ? text[i] : 0, out);
}

/* Each comma outside a comment or a string starts a line too, as a tool that wraps might have it.
 */
static void save_again(FILE *out, FILE *in, const saved_form *form)
{
    bool in_comment = false, in_string = false;
    fputs(form->mark, out);
    for (int next = fgetc(in); next != EOF; next = fgetc(in)) {
        const char c = (char)next;
        in_comment = c == ';' || (in_comment && c != '\n');
        in_string ^= c == '"' && !in_comment;
        if (c == '\n' || (c == ',' && !in_comment && !in_string)) {
            put_units(out, form->line_end, strlen(form->line_end), form);
            put_units(out, form->indent, strlen(form->indent), form);
        }
        if (c != '\n')
            put_units(out, &c, 1, form);
    }
    fwrite(form->tail, 1, form->tail_size, out);
}

static swv_scene *load_saved_again(const char *path, const saved_form *form)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *in = fopen(path, "rb"), *out = open_memstream(&bytes, &size);
    REQUIRE(in && out, "cannot copy %s", path);
    save_again(out, in, form);
    fclose(in);
    fclose(out);
    swv_scene *scene = load_bytes(bytes, size);
    free(bytes);
    return scene;
}

static const struct {
    const char *path;
    size_t node_count;
} samples[] = {{SWIVEL_SOURCE_DIR "/examples/rig.fbx", 10},
               {SWIVEL_SOURCE_DIR "/examples/arm.fbx", 3},
               {SWIVEL_SOURCE_DIR "/examples/stack.gltf", 6}};

TEST_LOOP(an_example_is_the_same_scene_however_it_is_saved, 0, COUNT_OF(forms) * COUNT_OF(samples))
{
    const char *path = samples[_i / COUNT_OF(forms)].path;
    swv_scene *plain = NULL, *saved = load_saved_again(path, &forms[_i % COUNT_OF(forms)]);
    ck_assert_int_eq(swv_scene_load_file(&plain, path, NULL, NULL), SWV_OK);
    ck_assert_uint_eq(swv_scene_node_count(saved), samples[_i / COUNT_OF(forms)].node_count);
    const swv_compare_options exactly = {.tolerance = 1e-12};
    swv_comparison *comparison = NULL;
    ck_assert_int_eq(swv_scene_compare(&comparison, plain, saved, &exactly, NULL), SWV_OK);
    ck_assert_uint_eq(comparison->difference_count, 0);
    swv_comparison_free(comparison);
    swv_scene_free(plain);
    swv_scene_free(saved);
}

static const struct {
    const char *text, *name;
} odd_strings[] = {
    {NAMED("\x93 Caf\xe9\x94 \xc3\xa9"), "\x93 Caf\xe9\x94 \xc3\xa9"},
    {NAMED("a\\ud800\\ud83e\\uddb4\\uDC00"), "a" FFFD "\xf0\x9f\xa6\xb4" FFFD},
    {NAMED("\\\\ud800\\'\tb\r\n"), "\\ud800\"\tb\r\n"},
    {V2("\n'extras':{'\\u0000':1},'nodes':[{'name':'A'}]"), "A"},
};

TEST_LOOP(gltf_strings_keep_their_bytes, 0, COUNT_OF(odd_strings))
{
    swv_scene *scene = load_gltf(odd_strings[_i].text);
    ck_assert_str_eq(swv_scene_node_name(scene, 0), odd_strings[_i].name);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    swv_scene_free(scene);
}

TEST(gltf_with_odd_strings_is_refused_cut_anywhere)
{
    const gltf_file file = gltf_text(NAMED("\xe9\\ud800\\ud83e\\uddb4\n\xf0\x9f\xa6\xb4\\\\"));
    swv_scene *scene = NULL;
    for (size_t size = 0; size < file.size; size++)
        ck_assert_int_ne(load_copy(&scene, file.bytes, size, NULL, NULL), SWV_OK);
}

TEST(base64_may_be_wrapped_with_real_line_breaks)
{
    check_one_point(load_gltf(ONE_POINT(",'uri':'data:;base64,YW\r\n  Jj\n'")));
}

TEST(fbx_numbers_are_read_as_windows_prints_them)
{
    swv_scene *scene = load_text(
        ONE_NODE(P("Far", "1.#INF00,1.#QNAN0,-1.#IND00") P("Lcl Scaling", "2E+000,5.0e-001,1.E1")));
    const swv_vec3_d scaling = swv_scene_node_chain(scene, 0)->scaling;
    ck_assert(scaling.x == 2 && scaling.y == 0.5 && scaling.z == 10);
    swv_scene_free(scene);
}

TEST(an_unusual_space_does_not_hide_a_record)
{
    check_refused(BYTES(HEADER u8"Objects: {\n\u3000Model: 1, \"Model::A\" }"), NULL,
                  SWV_ERR_FORMAT, "line 3: the record's name");
    check_refused(BYTES(HEADER u8"Objects: { Model\u200b: 1, \"Model::A\" }"), NULL, SWV_ERR_FORMAT,
                  "unusual space");
}

#define UNIT(values)                                                                               \
    HEADER "GlobalSettings: { Properties70: {" P("UnitScaleFactor", values) "} } Objects: {}"

TEST(a_decimal_comma_is_not_taken_for_two_numbers)
{
    check_refused(BYTES(UNIT("2,54")), NULL, SWV_ERR_FORMAT, "decimal commas");
    swv_scene *scene = load_text(UNIT("50,0,100"));
    ck_assert_double_eq(swv_scene_frame(scene).unit_meters, 0.5);
    swv_scene_free(scene);
}

static const struct {
    const char *bytes;
    size_t size;
    const char *cause;
} foreign[] = {
    {BYTES("version https://git-lfs.github.com/spec/v1\r\noid sha256:00\r\n"), "git lfs pull"},
    {BYTES("\x1f\x8b\x08\0"), "gzip"},
    {BYTES("PK\x03\x04\x14\0"), "zip archive"},
    {BYTES("7z\xbc\xaf\x27\x1c"), "7z archive"},
    {BYTES("\xfd\x37zXZ\0"), "xz"},
    {BYTES("\n\n<!DOCTYPE html>"), "web page"},
    {BYTES("\xef\xbb\xbf<?xml"), "XML"},
    {BYTES("// a scene\n{}"), "comment"},
    {BYTES("```json\n{}\n```"), "Markdown"},
    {BYTES("\xff\xfe\0\0{\0\0\0"), "UTF-32"},
    {BYTES(" \r\n"), "empty"},
};

TEST_LOOP(a_foreign_file_is_named, 0, COUNT_OF(foreign))
{
    check_refused(foreign[_i].bytes, foreign[_i].size, NULL, SWV_ERR_UNKNOWN_FORMAT,
                  foreign[_i].cause);
}
