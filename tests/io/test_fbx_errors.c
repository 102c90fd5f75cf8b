/* Files that must be refused, with the place and the cause. */
#include <string.h>

#include "fixture.h"

static const refusal refusals[] = {
    {"", SWV_ERR_UNKNOWN_FORMAT, "it is empty"},
    {"v 1 2 3\n", SWV_ERR_UNKNOWN_FORMAT, "not an FBX or glTF file"},
    {"version https://git-lfs", SWV_ERR_UNKNOWN_FORMAT, "Git LFS"},
    {"\xef\xbb\xbfKaydara FBX Binary  ", SWV_ERR_UNKNOWN_FORMAT, "was it saved as text?"},
    {"FBXHeaderExtension: { FBXVersion: 5800 }", SWV_ERR_UNSUPPORTED, "line 1: FBX version 5800"},
    {HEADER, SWV_ERR_TRUNCATED, "no Objects section"},
    {HEADER "Objects: {\n", SWV_ERR_TRUNCATED, "line 2: the file is cut short"},
    {HEADER "Objects: { V: *999999 { a: 1 } }", SWV_ERR_TRUNCATED, "count of *999999"},
    {HEADER "Objects: {} }", SWV_ERR_FORMAT, "line 2: found \"}\""},
    {HEADER "Objects: { \x01 }", SWV_ERR_FORMAT, "control character 0x01"},
    {HEADER "Objects: { Model: \"Model::A\" }", SWV_ERR_FORMAT, "an id and a name"},
    {ONE_NODE("") "Connections: { C: \"OO\",1 }", SWV_ERR_FORMAT, "ids of two objects"},
    {ONE_NODE("") "Connections: { C: \"OO\",1,1 }", SWV_ERR_CYCLE, "line 2: node \"A\""},
    {ONE_NODE(P("RotationOrder", "9")), SWV_ERR_FORMAT,
     "line 3: node \"A\": RotationOrder is 9, expected 0 to 6"},
    {ONE_NODE(P("InheritType", "1.5")), SWV_ERR_FORMAT, "InheritType is not an integer"},
    {ONE_NODE(P("Lcl Scaling", "1,1")), SWV_ERR_FORMAT, "too few numbers"},
    {ONE_NODE(P("Lcl Scaling", "1,1,") "1: 1"), SWV_ERR_FORMAT, "too few numbers"},
    {ONE_NODE(P("Lcl Scaling", "1,1,")), SWV_ERR_FORMAT, "too few numbers"},
    {ONE_NODE(P("Lcl Scaling", "1,5,1,1")), SWV_ERR_FORMAT, "decimal commas"},
    {ONE_NODE(P("Lcl Scaling", "1 1 1")), SWV_ERR_FORMAT, "expected a comma"},
    {ONE_NODE(P("Lcl Scaling", "1,x,1")), SWV_ERR_FORMAT, "holds \"x\""},
    {ONE_NODE(P("Lcl Scaling", "1,1.2.\xff,1")), SWV_ERR_FORMAT, "holds \"1.2.\\xff\""},
    {ONE_NODE(P("Lcl Rotation", "0,nan,0")), SWV_ERR_NOT_FINITE, "Lcl Rotation is not finite"},
    {ONE_NODE(P("ScalingPivot", "-1.#INF,0,0")), SWV_ERR_NOT_FINITE, "infinity"},
    {ONE_NODE(P("GeometricScaling", "1,1,1e999")), SWV_ERR_NOT_FINITE, "infinity"},
    {HEADER "Objects: { Model: 1, \"Model::\x1b&lf;\" } Connections: { C: \"OO\",1,1 }",
     SWV_ERR_CYCLE, "node \"\\x1b\\x0a\""},
};

TEST_LOOP(bad_text_is_refused, 0, COUNT_OF(refusals))
{
    check_refused(refusals[_i].text, strlen(refusals[_i].text), NULL, refusals[_i].status,
                  refusals[_i].message);
}

/* Sample 0 is the text rig. */
static void make_sample(binary_file *file, int sample)
{
    rig_binary(file, sample == 1 ? 6100 : 7500, sample == 3);
    if (sample == 0) {
        file->size = strlen(rig_text);
        memcpy(file->bytes, rig_text, file->size);
    }
}

TEST_LOOP(any_damaged_byte_gives_a_scene_or_one_line, 0, 4)
{
    static const unsigned char replacements[] = {0, 1, 0x7f, 0xff, '"', '{', '}', ':', '*', 'd'};
    binary_file file;
    make_sample(&file, _i);
    for (size_t at = 0; at < file.size; at++) {
        const unsigned char original = file.bytes[at];
        for (size_t i = 0; i < COUNT_OF(replacements); i++) {
            file.bytes[at] = replacements[i];
            swv_scene *scene = NULL;
            swv_error error = {0};
            const swv_status status = load_copy(&scene, file.bytes, file.size, NULL, &error);
            REQUIRE(status == SWV_OK ? scene != NULL
                                     : error.message[0] && !strchr(error.message, '\n'),
                    "byte %zu: \"%s\"", at, error.message);
            swv_scene_free(scene);
        }
        file.bytes[at] = original;
    }
}

TEST(a_false_array_count_is_refused_unread)
{
    enum { ARRAY_OFFSET = 27 + 13 + 1 };
    binary_file file;
    binary_begin(&file, 7400, false);
    binary_open(&file, "V", "z", 1, (const double[]){1});
    binary_close(&file);
    binary_close(&file);
    file.bytes[ARRAY_OFFSET + 4] = 0x7f;
    check_refused(file.bytes, file.size, NULL, SWV_ERR_FORMAT, "byte 41: record \"V\"");
}
