#include "cli/corpus.h"

#include <stdio.h>
#include <string.h>

#include "cli/run.h"

static void path_in(char *out, const char *folder, const char *name)
{
    char relative[CORPUS_PATH_SIZE];
    snprintf(relative, sizeof relative, "%s/%s", folder, name);
    REQUIRE(conformance_path(out, CORPUS_PATH_SIZE, relative), "%s is missing", name);
}

void corpus_path(char *out, const char *name)
{
    path_in(out, "fbx", name);
}

static void for_each_in(const char *folder, int part, corpus_check *check)
{
    char path[CORPUS_PATH_SIZE];
    if (!conformance_path(path, sizeof path, folder))
        return;
    path_in(path, folder, "expected.json");
    json_t *corpus = json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL);
    const json_t *files = json_object_get(corpus, "files");
    ck_assert_uint_ge(json_array_size(files), CORPUS_PARTS);
    for (size_t i = (size_t)part; i < json_array_size(files); i += CORPUS_PARTS) {
        const json_t *expected = json_array_get(files, i);
        path_in(path, folder, text_at(expected, "file"));
        check(expected, path);
    }
    json_decref(corpus);
}

void corpus_for_each(int part, corpus_check *check)
{
    for_each_in("fbx", part, check);
}

void corpus_for_each_gltf(int part, corpus_check *check)
{
    for_each_in("gltf", part, check);
}

bool corpus_has_tag(const json_t *expected, const char *tag)
{
    const json_t *tags = json_object_get(expected, "tags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (strcmp(json_string_value(json_array_get(tags, i)), tag) == 0)
            return true;
    return false;
}
