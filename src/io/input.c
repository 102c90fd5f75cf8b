#include "io/input.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "support/system/files.h"

/* Progress is reported between pieces. */
enum { PIECE_SIZE = 1 << 22 };

typedef struct input {
    swvi_build *build;
    FILE *stream;   /* or NULL */
    swvi_file file; /* of a stream, only the size */
} input;

swv_status swvi_input_check_size(swvi_build *build, uint64_t size)
{
    if (size <= build->options.max_file_bytes)
        return SWV_OK;
    return swvi_fail(&build->report, SWV_ERR_LIMIT, NULL,
                     "the file is larger than the limit of %" PRIu64 " bytes",
                     build->options.max_file_bytes);
}

static swv_status fail_io(swvi_build *build, const char *action)
{
    return swvi_fail(&build->report, SWV_ERR_IO, NULL, "cannot %s the file: %s", action,
                     strerror(errno));
}

static bool read_some(size_t *got, input from, char *bytes, size_t size)
{
    if (!from.stream)
        return swvi_file_read(got, from.file, bytes, size);
    *got = fread(bytes, 1, size, from.stream);
    return !ferror(from.stream);
}

/* Reads until bytes holds `wanted` of them, or the input ends. */
static swv_status fill(swvi_array *bytes, input from, uint64_t wanted)
{
    /* One byte past the limit is enough to know that the file is too large. */
    if (wanted > from.build->options.max_file_bytes)
        wanted = from.build->options.max_file_bytes + 1;
    if (!swvi_array_reserve(bytes, wanted < SIZE_MAX ? (size_t)wanted : SIZE_MAX))
        return SWV_ERR_MEMORY;
    for (size_t got = PIECE_SIZE; got == PIECE_SIZE && bytes->count < bytes->capacity;) {
        const size_t room = bytes->capacity - bytes->count;
        if (!read_some(&got, from, (char *)bytes->items + bytes->count,
                       room < PIECE_SIZE ? room : PIECE_SIZE))
            return fail_io(from.build, "read");
        bytes->count += got;
        SWVI_TRY(swvi_stages_reach(&from.build->stages, bytes->count, &from.build->report));
    }
    return swvi_input_check_size(from.build, bytes->count);
}

static swv_status read_all(swvi_array *bytes, const swvi_format **format, input from)
{
    const uint64_t size = from.file.size;
    swvi_stages_begin(&from.build->stages, SWVI_READING_SHARE, size);
    SWVI_TRY(fill(bytes, from,
                  size != 0 && size < SWVI_FORMAT_HEAD_SIZE ? size + 1 : SWVI_FORMAT_HEAD_SIZE));
    SWVI_TRY(swvi_input_check_size(from.build, size));
    SWVI_TRY(swvi_format_recognise(format, from.build, (swvi_text){bytes->items, bytes->count}));
    while (bytes->count == bytes->capacity)
        SWVI_TRY(fill(bytes, from, size >= bytes->count ? size + 1 : (uint64_t)bytes->count * 2));
    return SWV_OK;
}

swv_status swvi_input_read_file(swvi_array *bytes, const swvi_format **format, swvi_build *build,
                                const char *path)
{
    input from = {.build = build};
    if (!swvi_file_open(&from.file, path))
        return fail_io(build, "open");
    const swv_status status = read_all(bytes, format, from);
    swvi_file_close(from.file);
    return status;
}

swv_status swvi_input_read_stream(swvi_array *bytes, const swvi_format **format, swvi_build *build,
                                  FILE *stream)
{
    input from = {.build = build, .stream = stream};
    if (!swvi_stream_size_left(&from.file.size, stream))
        return fail_io(build, "read");
    return read_all(bytes, format, from);
}
