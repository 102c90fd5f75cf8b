/* Awkward names, in every place that has one, through every output. The outputs are read by
 * jansson, iconv, xmllint and the tests' own OBJ reader. */
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/folder.h"
#include "cli/obj.h"
#include "cli/run.h"
#include "fuzz/binary_form.h"

#define BYTES(text) text, sizeof(text) - 1
#define FFFD "\xef\xbf\xbd"

typedef struct name {
    const char *bytes;
    size_t size;
    const char *json, *shown, *obj; /* what each output holds; NULL for the bytes themselves */
} name;

/* NOLINTBEGIN(misc-misleading-bidirectional) */
static const name names[] = {
    {BYTES("a\"b'c"), NULL, NULL, NULL},
    {BYTES("a\\n\\"), NULL, NULL, "a_n_"},
    {BYTES("%s%n%d"), NULL, NULL, NULL},
    {BYTES("a/b #c"), NULL, NULL, "a/b__c"},
    {BYTES("</title><a>]]>&lt;"), NULL, NULL, NULL},
    {BYTES("a\nforged\r"), NULL, "a\\x0aforged\\x0d", "a_forged_"},
    {BYTES("\t\b\x7f\x1b[2J\a"), NULL, "\\x09\\x08\\x7f\\x1b[2J\\x07", "____[2J_"},
    {BYTES("a\0z\0\0"), "a" FFFD "z", "a" FFFD "z", "a" FFFD "z"},
    {BYTES("\xc2\x9bm\xc2\x85"), NULL, "\\u009bm\\u0085", "_m_"},
    {BYTES("\xe2\x80\xaex\xe2\x81\xa6\xe2\x80\xa8"), NULL, "\\u202ex\\u2066\\u2028", "_x__"},
    {BYTES(u8"\u9aa8\U0001f9b4e\u0301"), NULL, NULL, NULL},
    {BYTES("x\xef\xbf\xbe\xef\xbf\xbf"), NULL, NULL, NULL},
    {BYTES("Caf\xe9\x80"), "Caf%E9%80", "Caf\\xe9\\x80", "Caf%E9%80"},
    {BYTES("\x8d\x9c\x95\\"), "%8D%9C%95\\", "\\x8d\\x9c\\x95\\", "%8D%9C%95_"}, /* Shift-JIS */
    {BYTES("\xed\xa0\x80\xc0\xaf"), "%ED%A0%80%C0%AF", "\\xed\\xa0\\x80\\xc0\\xaf",
     "%ED%A0%80%C0%AF"},
};
/* NOLINTEND(misc-misleading-bidirectional) */

/* In these texts ' stands for " and ~ for the name. Each has a warning, a finding and a note. */
static const char fbx[] =
    "FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\nModel: 1, 'Model::~', 'Mesh' {\n"
    "Properties70: { P: 'Lcl Scaling','','','',2,1,1 } }\n"
    "Material: 1, 'Material::~', '' {}\nMaterial: 11, 'Material::~', '' {}\n"
    "Geometry: 2, 'Geometry::~', 'Mesh' { Vertices: *9 {a: 0,0,0, 1,0,0, 0,1,0}\n"
    "PolygonVertexIndex: *3 {a: 0,1,-3}\nLayerElementMaterial: 0 { MappingInformationType: "
    "'AllSame'\n"
    "ReferenceInformationType: 'IndexToDirect'\nMaterials: *1 {a: 0} } }\n"
    "Deformer: 3, 'Deformer::~', 'BlendShape' {}\n"
    "Deformer: 4, 'SubDeformer::~', 'BlendShapeChannel' {}\n"
    "Geometry: 5, 'Geometry::~', 'Shape' { Indexes: *1 {a: 1}\nVertices: *3 {a: 0,0,4} }\n"
    "AnimationStack: 7, 'AnimStack::~', '' {}\nAnimationLayer: 8, 'AnimLayer::~', '' {}\n"
    "AnimationCurveNode: 9, 'AnimCurveNode::R', '' {}\n"
    "AnimationCurve: 10, 'AnimCurve::', '' { KeyTime: *2 {a: -46186158000,0}\nKeyValueFloat: *2 "
    "{a: 170,-170}\n"
    "KeyAttrFlags: *1 {a: 4}\nKeyAttrDataFloat: *4 {a: 0,0,0,0}\nKeyAttrRefCount: *1 {a: 2} }\n}\n"
    "Connections: { C: 'OO',1,0 C: 'OO',2,1 C: 'OO',11,1 C: 'OO',3,2 C: 'OO',4,3 C: 'OO',5,4\n"
    "C: 'OO',8,7 C: 'OO',9,8 C: 'OP',9,1,'Lcl Rotation' C: 'OP',10,9,'d|X' }\n";

static const char gltf[] =
    "{'asset':{'version':'2.0'},'extensionsUsed':['~'],'extensionsRequired':['~'],"
    "'scenes':[{'nodes':[0]}],'materials':[{'name':'~'}],"
    "'nodes':[{'name':'~','mesh':0,'scale':[2,1,1],'extensions':{'BLENDER_physics':"
    "{'collisionShapes':[{'shapeType':'SPHERE','boundingBox':[1,1,1]}]}}}],"
    "'meshes':[{'name':'~','extras':{'targetNames':['~']},'primitives':[{'material':0,"
    "'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}]}],"
    "'animations':[{'name':'~','samplers':[{'input':1,'output':0}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3},"
    "{'bufferView':0,'byteOffset':4,'componentType':5126,'type':'SCALAR','count':3}],"
    "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36,"
    "'uri':'data:;base64,AAAAAAAAAAAAAIA/AAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}";

static void put_name(FILE *file, const name *n, bool as_json)
{
    for (size_t i = 0; i < n->size; i++) {
        const unsigned char c = (unsigned char)n->bytes[i];
        if (as_json && (c < ' ' || c == '"' || c == '\\'))
            fprintf(file, "\\u%04x", c);
        else if (c == '"')
            fputs("&quot;", file);
        else
            fputc(c, file);
    }
}

static void put_scene(const char *path, const char *text, const name *n)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file, "cannot write the scene");
    for (const char *at = text; *at; at++) {
        if (*at == '~')
            put_name(file, n, text[0] == '{');
        else
            fputc(*at == '\'' ? '"' : *at, file);
    }
    fclose(file);
}

/* Text cannot hold every name, so the binary is made with a stand-in of the same size. */
static void put_binary_scene(const char *path, const name *n)
{
    static const char stand_in[] = "~~~~~~~~~~~~~~~~~~~~~~~~";
    static uint8_t bytes[LARGEST_INPUT];
    ck_assert_uint_lt(n->size, sizeof stand_in);
    put_scene(path, fbx, &(name){.bytes = stand_in, .size = n->size});
    char *text = read_whole_file(path);
    buffer file = {.data = bytes, .capacity = sizeof bytes};
    put_binary_fbx(&file, text);
    free(text);
    for (size_t at = 0; at + n->size <= file.size; at++)
        if (memcmp(bytes + at, stand_in, n->size) == 0)
            memcpy(bytes + at, n->bytes, n->size);
    put_binary_file(path, bytes, file.size);
}

enum { AS_TEXT_FBX, AS_GLTF, AS_BINARY_FBX, FORM_COUNT };

static void expect_plain_text(const char *text)
{
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    char *in = (char *)text;
    for (size_t left = strlen(text); left > 0;) {
        wchar_t c = 0;
        char *out = (char *)&c;
        size_t room = sizeof c;
        iconv(decoder, &in, &left, &out, &room);
        REQUIRE(room == 0, "not UTF-8: %.900s", text);
        const bool acts = (c < ' ' && c != '\n') || (c >= 0x7f && c <= 0x9f) ||
                          (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        REQUIRE(!acts, "U+%04X in: %.900s", (unsigned)c, text);
    }
    iconv_close(decoder);
    REQUIRE(!strstr(text, "\nforged"), "a name starts a line: %.900s", text);
}

static run_result run_plain(int status, const char *const *arguments)
{
    const run_result result = run_swivel(arguments, NULL);
    REQUIRE(result.status == status, "%s: status %d: %s", arguments[0], result.status, result.err);
    expect_plain_text(result.out);
    expect_plain_text(result.err);
    return result;
}

/* A scene in a file, and what its name becomes. */
typedef struct subject {
    const char *file, *json, *shown, *obj;
} subject;

static const char *or_else(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

/* Each name is tried in each form, and as the file's name where it can be one. */
static subject begin_subject(int index)
{
    const name *n = &names[index / FORM_COUNT];
    const bool is_gltf = index % FORM_COUNT == AS_GLTF;
    const char *file = strlen(n->bytes) == n->size && !strchr(n->bytes, '/') && !windows_command()
                           ? n->bytes
                           : "plain";
    enter_folder();
    if (index % FORM_COUNT == AS_BINARY_FBX)
        put_binary_scene(file, n);
    else
        put_scene(file, is_gltf ? gltf : fbx, n);
    return (subject){file, or_else(n->json, n->bytes), or_else(n->shown, n->bytes),
                     or_else(n->obj, n->bytes)};
}

/* Wine is slow to start, and the names take the same code there. */
#define FOR_EACH_NAME(test)                                                                        \
    TEST_LOOP(test, 0, FORM_COUNT *(windows_command() ? 1 : COUNT_OF(names)))

static const char arm[] = ARM;

/* The file's name must not be what passes for the node's. */
static const char *after_first_line(const char *text)
{
    return text + strcspn(text, "\n");
}

FOR_EACH_NAME(names_stay_text_in_the_terminal)
{
    const subject s = begin_subject(_i);
    const run_result world = run_plain(0, ARGS("world", s.file));
    expect_contains(after_first_line(world.out), s.shown);
    expect_contains(world.err, "warning: ");
    expect_contains(after_first_line(run_plain(0, ARGS("bake", s.file, "--time=0")).out), s.shown);
    expect_contains(after_first_line(run_plain(0, ARGS("explain", s.file, "@0")).out), s.shown);
    expect_contains(after_first_line(run_plain(1, ARGS("check", s.file)).out), s.shown);
    expect_contains(after_first_line(run_plain(1, ARGS("diff", s.file, arm)).out), s.shown);
    run_plain(0, ARGS("colliders", s.file));
    run_plain(0, ARGS("convert", s.file, "-o", "/dev/null"));
    leave_folder(ARGS(s.file));
}

static void expect_refusal(const char *const *arguments, const char *part)
{
    expect_error(run_plain(2, arguments), part);
}

FOR_EACH_NAME(names_stay_one_line_in_errors)
{
    const subject s = begin_subject(_i);
    expect_refusal(ARGS("world", s.file, "--animation", "none"), s.shown);
    expect_refusal(ARGS("explain", s.file, "none"), s.shown);
    expect_refusal(ARGS("world", arm, "--node", s.file), "no node matches");
    expect_refusal(ARGS("world", arm, "--to", s.file), "unknown preset");
    expect_refusal(ARGS("rotation", "quat", s.file), "is not a number");
    expect_refusal(ARGS(s.file), "unknown command");
    put_scene("bad",
              _i % FORM_COUNT == AS_GLTF
                  ? "{'asset':{'version':'2.0'},'nodes':[{'name':'~','children':[0]}]}"
                  : "Objects: { Model: 1, 'Model::~' { Properties70: {\n"
                    "P: 'RotationOrder','','','',9 } } }",
              &names[_i / FORM_COUNT]);
    expect_refusal(ARGS("world", "bad"), s.shown);
    leave_folder(ARGS(s.file, "bad"));
}

static const json_t *first_of(const json_t *object, const char *list)
{
    return json_array_get(json_object_get(object, list), 0);
}

static const json_t *json_of(int status, const char *const *arguments)
{
    return parse_output(run_plain(status, arguments).out);
}

static void expect_path(const json_t *object, const subject *s)
{
    const char *path = text_at(object, "path");
    ck_assert_int_eq(path[0], '/');
    ck_assert_str_eq(path + 1, s->json);
}

FOR_EACH_NAME(names_read_back_from_json)
{
    const subject s = begin_subject(_i);
    const json_t *root = json_of(0, ARGS("world", s.file, "--time=0", "--json"));
    ck_assert_str_eq(text_at(root, "animation"), s.json);
    ck_assert_str_eq(text_at(first_of(root, "nodes"), "name"), s.json);
    expect_path(first_of(json_of(0, ARGS("bake", s.file, "--json")), "meshes"), &s);
    expect_path(json_of(0, ARGS("explain", s.file, "@0", "--json")), &s);
    expect_path(first_of(json_of(1, ARGS("diff", s.file, arm, "--json")), "differences"), &s);
    root = json_of(1, ARGS("check", s.file, "--json"));
    expect_path(first_of(first_of(root, "files"), "findings"), &s);
    root = json_of(0, ARGS("convert", s.file, "-o", "/dev/null", "--json"));
    ck_assert_str_eq(text_at(first_of(root, "animations"), "name"), s.json);
    if (_i % FORM_COUNT == AS_GLTF)
        expect_path(first_of(json_of(0, ARGS("colliders", s.file, "--json")), "colliders"), &s);
    leave_folder(ARGS(s.file));
    root = json_of(2, ARGS("check", s.file, "--json"));
    expect_contains(text_at(first_of(root, "files"), "error"), "cannot open");
}

/* A glTF source's strings are carried over whole, NULs too. */
static void expect_written_name(const json_t *string, int index, const subject *s)
{
    const name *n = &names[index / FORM_COUNT];
    const bool has_nul = strlen(json_string_value(string)) != json_string_length(string);
    if (has_nul)
        ck_assert_mem_eq(json_string_value(string), n->bytes, n->size);
    else
        ck_assert_str_eq(json_string_value(string), s->json);
}

/* What is carried over keeps its bytes, with any mark that turns the direction of writing. */
static json_t *read_gltf(const char *path, bool is_carried)
{
    char *text = read_whole_file(path);
    if (!is_carried)
        expect_plain_text(text);
    json_t *root = json_loads(text, JSON_ALLOW_NUL, NULL);
    REQUIRE(root, "not JSON: %.900s", text);
    free(text);
    return root;
}

FOR_EACH_NAME(names_read_back_from_written_gltf)
{
    static const char *const lists[] = {"nodes", "meshes", "materials", "animations"};
    const subject s = begin_subject(_i);
    run_plain(0, ARGS("convert", s.file, "-o", "a.gltf"));
    run_plain(0, ARGS("diff", s.file, "a.gltf"));
    json_t *root = read_gltf("a.gltf", _i % FORM_COUNT == AS_GLTF);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        expect_written_name(json_object_get(first_of(root, lists[i]), "name"), _i, &s);
    expect_written_name(
        first_of(json_object_get(first_of(root, "meshes"), "extras"), "targetNames"), _i, &s);
    json_decref(root);

    run_plain(0, ARGS("bake", s.file, "-o", "a.gltf"));
    root = read_gltf("a.gltf", _i % FORM_COUNT == AS_GLTF);
    ck_assert_str_eq(text_at(first_of(root, "nodes"), "name"), s.json);
    json_decref(root);
    leave_folder(ARGS(s.file, "a.gltf"));
}

FOR_EACH_NAME(names_stay_one_word_in_obj)
{
    const subject s = begin_subject(_i);
    const char *text = run_plain(0, ARGS("bake", s.file, "-o", "-")).out;
    const obj_file obj = obj_parse(text);
    ck_assert_uint_eq(obj.face_count, 1);
    free(obj.corners);
    char word[64], next[8];
    expect_contains(text, "\no ");
    ck_assert_int_eq(sscanf(strstr(text, "\no "), " o %63s %7s", word, next), 2);
    ck_assert_str_eq(next, "v");
    ck_assert_ptr_null(strpbrk(word, "#\\"));
    if (*s.obj)
        ck_assert_str_eq(word, s.obj);
    leave_folder(ARGS(s.file));
}

/* The text of the first dot's title, or NULL if there is no xmllint. */
static char *tooltip_in_svg(void)
{
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command */
    const int status =
        system("xmllint --nonet --xpath 'string(//*[name()=\"circle\"]/*)' a.svg >a.txt");
    if (WEXITSTATUS(status) == 127)
        return NULL;
    REQUIRE(status == 0, "xmllint refuses the picture");
    char *text = read_whole_file("a.txt");
    text[strcspn(text, "\n")] = '\0';
    return text;
}

FOR_EACH_NAME(names_stay_text_in_svg)
{
    const subject s = begin_subject(_i);
    put_file("a.svg", run_plain(0, ARGS("draw", s.file, "--time=0", "-o", "-")).out);
    char *tooltip = tooltip_in_svg();
    if (tooltip) /* XML has no U+FFFE or U+FFFF */
        expect_contains(tooltip, strstr(s.shown, "\xef\xbf\xbe") ? "x" FFFD FFFD : s.shown);
    else
        test_skip("xmllint is not installed");
    free(tooltip);
    leave_folder(ARGS(s.file, "a.svg", "a.txt"));
}

TEST(a_message_cuts_a_long_name_between_characters)
{
#define FIVE u8"\u9aa8\u9aa8\u9aa8\u9aa8\u9aa8"
    const run_result result = run_swivel(
        ARGS("world", "-"), "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"children\":[0],"
                            "\"name\":\"" FIVE FIVE FIVE FIVE FIVE "\"}]}");
    expect_error(result, "\"" FIVE FIVE FIVE FIVE u8"\u9aa8\" is its own ancestor");
}
