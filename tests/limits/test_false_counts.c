/* A huge number in each place of each sample, whether or not it is a count. None may cost memory.
 */
#include <ctype.h>
#include <string.h>

#include "io/fixture.h"
#include "limits/samples.h"
#include "limits/watch.h"

static void require_little_memory(const sample *from, const buffer *file, size_t at)
{
    /* So low that a count which is believed shows as this limit, and the test stays small. */
    const swv_load_options options = watch((swv_load_options){.max_memory_bytes = 1 << 20});
    swv_scene *scene = NULL;
    swv_error error = {0};
    const swv_status status = load_copy(&scene, file->data, file->size, &options, &error);
    swv_scene_free(scene);
    REQUIRE(status == SWV_OK || (status != SWV_ERR_MEMORY && error.message[0] != '\0' &&
                                 !strstr(error.message, "memory limit")),
            "%s, byte %zu: status %d, \"%s\"", from->name, at, status, error.message);
    REQUIRE(watched.live_bytes == 0, "%s, byte %zu: a leak", from->name, at);
}

static void falsify_fields(sample *from)
{
    static const uint32_t counts[] = {30000000, UINT32_MAX};
    buffer *file = &from->file;
    const size_t end = from->form == GLTF_AS_BINARY ? 20 : file->size;
    for (size_t at = 0; at + 4 <= end; at++) {
        const uint64_t original = load_integer(file->data + at, 4, file->big_endian);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            store_integer(file, at, counts[i], 4);
            require_little_memory(from, file, at);
        }
        store_integer(file, at, original, 4);
    }
}

TEST(no_field_of_a_binary_file_is_believed)
{
    for_each_sample(FBX_AS_BINARY, falsify_fields);
    for_each_sample(GLTF_AS_BINARY, falsify_fields);
}

static void falsify_numbers(sample *from)
{
    static const char *const counts[] = {"30000000", "4294967295", "4611686018427387904"};
    static uint8_t bytes[LARGEST_INPUT];
    const uint8_t *text = from->file.data;
    for (size_t at = 1; at < from->file.size; at++) {
        size_t end = at;
        while (end < from->file.size && isdigit(text[end]))
            end++;
        const bool starts_number = end > at && strchr(" ,*[", text[at - 1]);
        for (size_t i = 0; starts_number && i < COUNT_OF(counts); i++) {
            buffer file = {.data = bytes, .capacity = sizeof bytes};
            put_bytes(&file, text, at);
            put_bytes(&file, counts[i], strlen(counts[i]));
            put_bytes(&file, text + end, from->file.size - end);
            require_little_memory(from, &file, at);
        }
    }
}

TEST(no_number_of_a_text_file_is_believed)
{
    for_each_sample(FBX_AS_TEXT, falsify_numbers);
    for_each_sample(GLTF_AS_TEXT, falsify_numbers);
}
