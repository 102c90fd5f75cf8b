#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Progress is reported between pieces. */
enum { PIECE_SIZE = 1 << 22 };

/* A path is read by its descriptor, as a stream of our own would take memory from malloc. */
typedef struct input {
    swvi_build *build;
    FILE *stream; /* or NULL */
    int descriptor;
    uint64_t size; /* 0 if it cannot be told, as for a pipe */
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

bool swvi_read_fully(size_t *got, int descriptor, char *bytes, size_t size)
{
    enum { LARGEST_READ = 1 << 30 }; /* some systems refuse 2 GiB at once */
    for (*got = 0; *got < size;) {
        const size_t rest = size - *got;
        const ssize_t part =
            read(descriptor, bytes + *got, rest < LARGEST_READ ? rest : LARGEST_READ);
        if (part == 0)
            break;
        if (part > 0)
            *got += (size_t)part;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool read_some(size_t *got, input from, char *bytes, size_t size)
{
    if (!from.stream)
        return swvi_read_fully(got, from.descriptor, bytes, size);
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
    const uint64_t size = from.size;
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
    input from = {.build = build, .descriptor = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC)};
    if (from.descriptor < 0)
        return fail_io(build, "open");
    struct stat facts;
    if (fstat(from.descriptor, &facts) == 0 && S_ISREG(facts.st_mode))
        from.size = (uint64_t)facts.st_size;
    const swv_status status = read_all(bytes, format, from);
    (void)close(from.descriptor);
    return status;
}

swv_status swvi_input_read_stream(swvi_array *bytes, const swvi_format **format, swvi_build *build,
                                  FILE *stream)
{
    input from = {.build = build, .stream = stream};
    const long start = ftell(stream);
    if (start >= 0 && fseek(stream, 0, SEEK_END) == 0) {
        const long end = ftell(stream);
        from.size = end > start ? (uint64_t)(end - start) : 0;
        if (fseek(stream, start, SEEK_SET) != 0)
            return fail_io(build, "read");
    }
    return read_all(bytes, format, from);
}
