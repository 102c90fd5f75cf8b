#include "limits/samples.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/folder.h"
#include "cli/run.h"
#include "fuzz/binary_form.h"

/* The side file is the body of the GLB, with its padding. False if there is no buffer. */
static bool split_off_buffer(sample *out, const char *text)
{
    enum { JSON_LENGTH_AT = 12, JSON_AT = 20, CHUNK_HEADER_SIZE = 8 };
    const char *uri = strstr(text, "data:application/octet-stream");
    if (!uri)
        return false;
    put_glb(&out->side, text);
    const size_t body = JSON_AT + load_integer(out->side.data + JSON_LENGTH_AT, 4, false) +
                        (out->side.data[4] == 2 ? CHUNK_HEADER_SIZE : 0);
    memmove(out->side.data, out->side.data + body, out->side.size - body);
    out->side.size -= body;
    const char *rest = strchr(uri, '"');
    put_bytes(&out->file, text, (size_t)(uri - text));
    put_bytes(&out->file, SIDE_PATH, strlen(SIDE_PATH));
    put_bytes(&out->file, rest, strlen(rest));
    return true;
}

static bool make_form(sample *out, const char *text)
{
    if (out->form == GLTF_WITH_SIDE_FILE)
        return split_off_buffer(out, text);
    if (out->form == FBX_AS_BINARY)
        put_binary_fbx(&out->file, text);
    else if (out->form == GLTF_AS_BINARY)
        put_glb(&out->file, text);
    else
        put_bytes(&out->file, text, strlen(text));
    return true;
}

static void visit_file(const char *path, sample_form form, bool big_endian, void (*visit)(sample *))
{
    static uint8_t bytes[2][LARGEST_INPUT];
    sample made = {.name = strrchr(path, '/') + 1,
                   .form = form,
                   .file = {.data = bytes[0], .capacity = LARGEST_INPUT, .big_endian = big_endian},
                   .side = {.data = bytes[1], .capacity = LARGEST_INPUT}};
    char *text = read_whole_file(path);
    const bool has_form = make_form(&made, text);
    free(text);
    if (!has_form)
        return;
    REQUIRE(!made.file.overflowed && !made.side.overflowed, "%s is too large", path);
    enter_folder();
    put_binary_file(SAMPLE_PATH, made.file.data, made.file.size);
    put_binary_file(SIDE_PATH, made.side.data, made.side.size);
    visit(&made);
    leave_folder(ARGS(SAMPLE_PATH, SIDE_PATH));
}

void for_each_sample(sample_form form, void (*visit)(sample *))
{
    const char *const *patterns =
        form <= FBX_AS_BINARY
            ? ARGS(SWIVEL_SOURCE_DIR "/examples/*.fbx", SWIVEL_SOURCE_DIR "/tests/fuzz/seeds/*.fbx")
            : ARGS(SWIVEL_SOURCE_DIR "/examples/*.gltf",
                   SWIVEL_SOURCE_DIR "/tests/fuzz/seeds/*.gltf");
    for (; *patterns; patterns++) {
        glob_t found;
        REQUIRE(glob(*patterns, 0, NULL, &found) == 0, "nothing matches %s", *patterns);
        for (size_t i = 0; i < found.gl_pathc; i++)
            visit_file(found.gl_pathv[i], form, form == FBX_AS_BINARY && i % 3 == 2, visit);
        globfree(&found);
    }
}
