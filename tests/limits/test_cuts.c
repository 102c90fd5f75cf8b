/* Each sample, cut at every byte. */
#include <string.h>
#include <unistd.h>

#include "cli/folder.h"
#include "io/fixture.h"
#include "limits/calls.h"
#include "limits/samples.h"
#include "limits/watch.h"

typedef struct reading {
    swv_error error;
    bool suspects_cut;
    uint64_t digest; /* of the scene as glTF, which holds all its parts */
} reading;

static reading read_start(const sample *from, size_t size)
{
    const swv_load_options options = watch((swv_load_options){.base_folder = "."});
    reading result = {0};
    swv_scene *scene = NULL;
    const swv_status status = load_copy(&scene, from->file.data, size, &options, &result.error);
    REQUIRE(status == result.error.status && !scene == (status != SWV_OK), "%s", from->name);
    if (scene) {
        const swv_output output = digest_output(&result.digest);
        result.digest += (uint64_t)swv_scene_write_gltf(&output, scene, NULL, NULL);
        for (size_t i = 0; i < swv_scene_warning_count(scene); i++)
            result.suspects_cut |= strstr(swv_scene_warning_at(scene, i), "cut short") != NULL;
    }
    swv_scene_free(scene);
    REQUIRE(watched.live_bytes == 0, "%s cut at %zu: a leak", from->name, size);
    return result;
}

static bool is_blank(const uint8_t *at, const uint8_t *end)
{
    while (at < end && strchr(" \t\r\n", *at))
        at++;
    return at == end;
}

/* FBX text has no end mark, so a cut between two sections can only be suspected. */
static bool may_load(const sample *from, size_t size, const reading *cut, const reading *whole)
{
    if (from->form == FBX_AS_TEXT)
        return cut->digest == whole->digest || (cut->suspects_cut && !whole->suspects_cut);
    return cut->digest == whole->digest && from->form == GLTF_AS_TEXT &&
           is_blank(from->file.data + size, from->file.data + from->file.size);
}

/* Whether the cut leaves too little to tell the format by. */
static bool lacks_signature(const sample *from, size_t size)
{
    if (from->form == FBX_AS_TEXT)
        return !memchr(from->file.data, '{', size);
    return size < (from->form == FBX_AS_BINARY ? 18 : from->form == GLTF_AS_BINARY ? 4 : 1);
}

/* Every exporter writes this section. Only a file typed by hand lacks it, and may lack others. */
static void add_definitions(buffer *file)
{
    static const char section[] = "\nDefinitions: {}";
    put_bytes(file, "", 1);
    file->size--;
    const char *text = (const char *)file->data;
    if (!strstr(text, "\nDefinitions:"))
        REQUIRE(splice(file, (size_t)(strstr(text, "\nObjects:") - text), 0,
                       (span){(const uint8_t *)section, strlen(section)}),
                "no room");
}

static void cut_file(sample *from)
{
    if (from->form == FBX_AS_TEXT)
        add_definitions(&from->file);
    const reading whole = read_start(from, from->file.size);
    REQUIRE(whole.error.status == SWV_OK, "%s: %s", from->name, whole.error.message);
    for (size_t size = 0; size < from->file.size; size++) {
        const reading cut = read_start(from, size);
        const swv_status status = cut.error.status;
        REQUIRE(status == SWV_OK                   ? may_load(from, size, &cut, &whole)
                : status == SWV_ERR_UNKNOWN_FORMAT ? lacks_signature(from, size)
                                                   : status == SWV_ERR_TRUNCATED,
                "%s cut at %zu: status %d, \"%s\"", from->name, size, status, cut.error.message);
    }
}

TEST_LOOP(a_file_cut_at_any_byte_is_never_a_smaller_scene, 0, GLTF_WITH_SIDE_FILE)
{
    for_each_sample((sample_form)_i, cut_file);
}

static void cut_side_file(sample *from)
{
    enum { MOST_PADDING = 3 };
    const reading whole = read_start(from, from->file.size);
    REQUIRE(whole.error.status == SWV_OK, "%s: %s", from->name, whole.error.message);
    REQUIRE(remove(SIDE_PATH) == 0, "no side file");
    const bool is_needed = read_start(from, from->file.size).error.status == SWV_ERR_IO;
    put_binary_file(SIDE_PATH, from->side.data, from->side.size);
    for (size_t size = from->side.size; size-- > 0;) {
        REQUIRE(truncate(SIDE_PATH, (off_t)size) == 0, "cannot cut the side file");
        const reading cut = read_start(from, from->file.size);
        REQUIRE(cut.error.status == SWV_ERR_TRUNCATED ||
                    (cut.digest == whole.digest &&
                     (!is_needed || size + MOST_PADDING >= from->side.size)),
                "%s cut at %zu: \"%s\"", from->name, size, cut.error.message);
    }
}

TEST(a_side_file_cut_at_any_byte_is_refused)
{
    for_each_sample(GLTF_WITH_SIDE_FILE, cut_side_file);
}
