/* Data URIs and side files. Every file named here is within the test's own temporary folder. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gltf_fixture.h"
#include "support/system/files.h"

/* "model" is the glTF file's folder; the name of "model2" starts with it. */
static const char *const folders[] = {"model", "model/sub", "model2"};
static const char *const files[] = {"model/a b.bin", "model/100%.bin", "model/\xC3\xA9.bin",
                                    "model/sub/a.bin", "model2/a.bin"};
static const char lfs_pointer[] = "version https://git-lfs.github.com/spec/v1\nsize 3\n";

static void write_file(const char *path, const char *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    REQUIRE(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0, "%s", path);
}

/* Wine makes neither. */
#ifndef _WIN32
#define HAS_LINKS_AND_PIPES
static const char *const links[][2] = {{"model/in.bin", "sub/a.bin"},
                                       {"model/out.bin", "../model2/a.bin"},
                                       {"model/out", "../model2"},
                                       {"model/loop.bin", "loop.bin"}};
#endif

static char root[1024];

static void enter_tree(void)
{
    (void)snprintf(root, sizeof root, "/tmp/swivel-uris-%ld", (long)getpid());
    REQUIRE(mkdir(root, 0700) == 0 && chdir(root) == 0 && getcwd(root, sizeof root), "no folder");
    for (char *at = root; (at = strchr(at, '\\'));)
        *at = '/';
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        ck_assert_int_eq(mkdir(folders[i], 0700), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_file(files[i], "abc", 3);
    write_file("model/lfs.bin", lfs_pointer, strlen(lfs_pointer));
#ifdef HAS_LINKS_AND_PIPES
    for (size_t i = 0; i < COUNT_OF(links); i++)
        ck_assert_int_eq(symlink(links[i][1], links[i][0]), 0);
    ck_assert_int_eq(mkfifo("model/pipe.bin", 0600), 0);
#endif
}

static void leave_tree(void)
{
    ck_assert_int_eq(remove("model/lfs.bin"), 0);
#ifdef HAS_LINKS_AND_PIPES
    ck_assert_int_eq(remove("model/pipe.bin"), 0);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        ck_assert_int_eq(remove(links[i][0]), 0);
#endif
    for (size_t i = 0; i < COUNT_OF(files); i++)
        ck_assert_int_eq(remove(files[i]), 0);
    for (size_t i = COUNT_OF(folders); i-- > 0;)
        ck_assert_int_eq(remove(folders[i]), 0);
    REQUIRE(chdir("..") == 0 && remove(root) == 0, "%s is left behind", root);
}

/* An @ in the URI stands for the temporary folder's absolute path. */
static swv_status load_with_uri(swv_scene **scene, const char *uri, swv_error *error)
{
    char text[2048];
    enter_tree();
    const size_t head = strcspn(uri, "@");
    snprintf(text, sizeof text, ONE_POINT(",'uri':'%.*s%s%s'"), (int)head, uri,
             uri[head] ? root : "", uri[head] ? uri + head + 1 : "");
    const gltf_file file = gltf_text(text);
    write_file("model/a.gltf", file.bytes, file.size);
    const swv_status status = swv_scene_load_file(scene, "model/a.gltf", NULL, error);
    ck_assert_int_eq(remove("model/a.gltf"), 0);
    leave_tree();
    return status;
}

static const char *const good_uris[] = {"data:application/octet-stream;base64,YWJj",
                                        "DATA:;BASE64,YW\\nJjZA",
                                        "data:;base64,YWJjZA%3D%3D",
                                        "data:,a%62c",
                                        "a b.bin",
                                        "a%20b.bin",
                                        "100%.bin",
                                        "100%25.bin",
                                        "\xC3\xA9.bin",
                                        "%c3%A9.bin",
                                        "./sub/a.bin",
                                        "sub\\\\a.bin",
                                        "sub/../a b.bin",
#ifdef HAS_LINKS_AND_PIPES
                                        "in.bin",
#endif
                                        "SUB/A.bin"};

TEST_LOOP(gltf_uris_reach_their_data, 0, COUNT_OF(good_uris))
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    REQUIRE(load_with_uri(&scene, good_uris[_i], &error) == SWV_OK, "%s", error.message);
    check_one_point(scene);
}

static const struct {
    const char *uri, *cause;
} bad_uris[] = {
    {"../model2/a.bin", "is outside"},
    {"sub/../../model2/a.bin", "is outside"},
    {"%2e%2e%2fmodel2/a.bin", "is outside"},
    {"..\\\\model2\\\\a.bin", "is outside"},
    {"@/model2/a.bin", "is outside"},
    {"file://@/model2/a.bin", "is outside"},
#ifdef HAS_LINKS_AND_PIPES
    {"out.bin", "symbolic link"},
    {"out/a.bin", "symbolic link"},
    {"pipe.bin", "not a regular file"},
    {"loop.bin", "cannot read"},
#endif
    {"NUL", "cannot read"},
    {"sub", "not a regular file"},
    {".", "not a regular file"},
    {"lfs.bin", "Git LFS pointer"},
    {"absent.bin", "absent.bin"},
    {"in.bin%00.png", "NUL"},
    {"", "empty"},
    {"data:;base64", "no comma"},
    {"data:;base64,YW*j", "not valid base64"},
    {"data:;base64,YWI=", "only 2"},
};

TEST_LOOP(gltf_uris_are_refused_with_path_and_cause, 0, COUNT_OF(bad_uris))
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    ck_assert_int_ne(load_with_uri(&scene, bad_uris[_i].uri, &error), SWV_OK);
    REQUIRE(strstr(error.message, "buffers[0].") && strstr(error.message, bad_uris[_i].cause), "%s",
            error.message);
}

TEST(gltf_in_memory_reaches_no_side_file)
{
    const gltf_file file = gltf_text(ONE_POINT(",'uri':'a.bin'"));
    check_refused(file.bytes, file.size, NULL, SWV_ERR_IO, "no folder");
}

#ifdef HAS_LINKS_AND_PIPES

static bool opens_below_model(const char *below)
{
    char path[2048];
    snprintf(path, sizeof path, "%s/model/%s", root, below);
    swvi_file file;
    const bool opened = swvi_file_open_confined(&file, path, strlen(root) + strlen("/model"));
    if (opened)
        swvi_file_close(file);
    return opened;
}

/* As when a file or a folder becomes a link just after its path was checked. */
TEST(opening_a_side_file_follows_no_link)
{
    enter_tree();
    ck_assert(opens_below_model("sub/a.bin"));
    ck_assert(!opens_below_model("out.bin"));
    ck_assert(!opens_below_model("out/a.bin"));
    leave_tree();
}

#endif
