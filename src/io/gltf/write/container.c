#include "io/gltf/write/container.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "io/gltf/document/binary.h"
#include "support/progress.h"
#include "support/text/base64.h"
#include "support/text/number.h"

enum { ALIGNMENT = 4, GLB_VERSION = 2 };
enum { BUFFERS_TEXT_SIZE = 64, END_TEXT_SIZE = 160 };

typedef struct gltf_out_piece {
    struct gltf_out_piece *next;
    const uint8_t *bytes;
    size_t size;
} gltf_out_piece;

typedef struct container {
    swvi_text open_json;             /* all but the closing brace */
    char buffers[BUFFERS_TEXT_SIZE]; /* the member, up to the end of byteLength; or empty */
    char buffers_end[END_TEXT_SIZE]; /* from the brace that closes buffer 0; or empty */
    const gltf_out_buffer *buffer;
    swvi_progress progress; /* in bytes of the buffer */
} container;

static const char data_uri[] = ",\"uri\":\"data:application/octet-stream;base64,";

static uint64_t aligned(uint64_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static swv_status fail_too_large(swvi_report *report)
{
    return swvi_fail(report, SWV_ERR_LIMIT, NULL,
                     "the output would be larger than 4 GiB; split the scene");
}

swv_status swvi_gltf_buffer_append(uint64_t *offset, gltf_out_buffer *buffer, const void *bytes,
                                   size_t size)
{
    if (size > UINT32_MAX || buffer->size + aligned(size) > UINT32_MAX)
        return fail_too_large(buffer->report);
    gltf_out_piece *piece = SWVI_ARENA_NEW(buffer->arena, gltf_out_piece, 1);
    if (!piece)
        return SWV_ERR_MEMORY;
    *piece = (gltf_out_piece){.bytes = bytes, .size = size};
    *(buffer->last ? &buffer->last->next : &buffer->first) = piece;
    buffer->last = piece;
    *offset = buffer->size;
    buffer->size += aligned(size);
    return SWV_OK;
}

uint64_t swvi_gltf_buffer_reserve(gltf_out_buffer *buffer, const char *extension, size_t size)
{
    const uint64_t offset = buffer->decoded_size;
    buffer->decoder = extension;
    buffer->decoded_size += aligned(size);
    return offset;
}

bool swvi_gltf_collect_text(void *array, const void *bytes, size_t size)
{
    swvi_array *text = array;
    if (size > text->capacity - text->count && !swvi_array_reserve(text, 2 * text->count + size))
        return false;
    memcpy((char *)text->items + text->count, bytes, size);
    text->count += size;
    return true;
}

static void write_word(swvi_sink *sink, uint64_t word)
{
    for (int shift = 0; shift < 32; shift += 8)
        swvi_sink_char(sink, (char)(uint8_t)(word >> shift));
}

static uint64_t glb_json_size(const container *file)
{
    return (uint64_t)file->open_json.size + strlen(file->buffers) + strlen(file->buffers_end) +
           strlen("}");
}

static uint64_t glb_size(const container *file)
{
    const uint64_t data = file->buffer->size;
    return GLTF_GLB_HEADER_SIZE + GLTF_CHUNK_HEADER_SIZE + aligned(glb_json_size(file)) +
           (data > 0 ? GLTF_CHUNK_HEADER_SIZE + data : 0);
}

static swv_status count_written(container *file, const gltf_out_piece *piece)
{
    return swvi_progress_add(&file->progress, aligned(piece->size), file->buffer->report);
}

static swv_status write_glb(swvi_sink *sink, void *user)
{
    container *file = user;
    const uint64_t json_size = glb_json_size(file);
    swvi_sink_text(sink, "glTF");
    write_word(sink, GLB_VERSION);
    write_word(sink, glb_size(file));
    write_word(sink, aligned(json_size));
    swvi_sink_text(sink, "JSON");
    swvi_sink_bytes(sink, file->open_json.data, file->open_json.size);
    swvi_sink_text(sink, file->buffers);
    swvi_sink_text(sink, file->buffers_end);
    swvi_sink_char(sink, '}');
    swvi_sink_repeat(sink, ' ', (size_t)(aligned(json_size) - json_size));
    if (file->buffer->size == 0)
        return SWV_OK;
    write_word(sink, file->buffer->size);
    swvi_sink_bytes(sink, "BIN", sizeof "BIN");
    for (const gltf_out_piece *piece = file->buffer->first; piece; piece = piece->next) {
        swvi_sink_bytes(sink, piece->bytes, piece->size);
        swvi_sink_repeat(sink, '\0', (size_t)(aligned(piece->size) - piece->size));
        SWVI_TRY(count_written(file, piece));
    }
    return SWV_OK;
}

/* Writes the `count` bytes, 1 to 3, that are in the low bits of `group`. */
static void write_base64_group(swvi_sink *sink, uint32_t group, unsigned count)
{
    static const char digits[] = SWVI_BASE64_DIGITS;
    const uint32_t bits = group << (8 * (3 - count));
    for (unsigned i = 0; i <= count; i++)
        swvi_sink_char(sink, digits[(bits >> (18 - 6 * i)) & 63]);
    if (count < 3)
        swvi_sink_repeat(sink, '=', 3 - count);
}

static swv_status write_base64(swvi_sink *sink, container *file)
{
    uint32_t group = 0;
    unsigned count = 0;
    for (const gltf_out_piece *piece = file->buffer->first; piece && !sink->failed;
         piece = piece->next) {
        for (size_t i = 0; i < aligned(piece->size); i++) {
            group = group << 8 | (i < piece->size ? piece->bytes[i] : 0U);
            if (++count == 3) {
                write_base64_group(sink, group, count);
                count = 0;
            }
        }
        SWVI_TRY(count_written(file, piece));
    }
    if (count > 0)
        write_base64_group(sink, group, count);
    return SWV_OK;
}

static uint64_t gltf_size(const container *file)
{
    return file->open_json.size + sizeof file->buffers + sizeof file->buffers_end +
           sizeof data_uri + (file->buffer->size + 2) / 3 * 4;
}

static swv_status write_gltf(swvi_sink *sink, void *user)
{
    container *file = user;
    swvi_sink_bytes(sink, file->open_json.data, file->open_json.size);
    if (file->buffer->size > 0) {
        swvi_sink_text(sink, file->buffers);
        swvi_sink_text(sink, data_uri);
        SWVI_TRY(write_base64(sink, file));
        swvi_sink_char(sink, '"');
        swvi_sink_text(sink, file->buffers_end);
    }
    swvi_sink_text(sink, "\n}\n");
    return SWV_OK;
}

static swvi_text without_closing_brace(swvi_text json)
{
    while (json.size > 0 && json.data[--json.size] != '}')
        continue;
    while (json.size > 0 && json.data[json.size - 1] == '\n')
        json.size--;
    return json;
}

swv_status swvi_gltf_write_container(const swv_output *output, bool binary, swvi_text json,
                                     const gltf_out_buffer *buffer, swv_progress observer)
{
    static const char start[] = ",\n  \"buffers\":[{\"byteLength\":";
    _Static_assert(sizeof start + SWVI_NUMBER_SIZE <= BUFFERS_TEXT_SIZE, "room for any length");
    container file = {.open_json = without_closing_brace(json),
                      .buffer = buffer,
                      .progress = {.observer = observer, .total = buffer->size}};
    if (buffer->size > 0) {
        memcpy(file.buffers, start, sizeof start);
        swvi_format_integer(file.buffers + sizeof start - 1, (int64_t)buffer->size);
        memcpy(file.buffers_end, "}]", sizeof "}]");
        if (buffer->decoder)
            (void)snprintf(file.buffers_end, sizeof file.buffers_end,
                           "},{\"byteLength\":%" PRIu64
                           ",\"extensions\":{\"%s\":{\"fallback\":true}}}]",
                           buffer->decoded_size, buffer->decoder);
    }
    if ((binary ? glb_size(&file) : gltf_size(&file)) > UINT32_MAX)
        return fail_too_large(buffer->report);
    return swvi_output_write(output, binary ? write_glb : write_gltf, &file, observer,
                             buffer->report);
}
