/* Reads a file beside a glTF file, and none outside its folder. */
#define _XOPEN_SOURCE 700 /* NOLINT: a feature macro, for realpath */

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/gltf/uri.h"

typedef struct side_file {
    gltf_value uri;
    const char *path; /* relative */
} side_file;

static swv_status fail_io(side_file file, const char *cause)
{
    return swvi_gltf_fail(file.uri, SWV_ERR_IO, "cannot read \"%.128s\": %s", file.path, cause);
}

/* folder has PATH_MAX bytes, and gets no symbolic link. */
static swv_status resolve_folder(char *folder, side_file file)
{
    swvi_build *build = file.uri.tree->build;
    const char *base = build->options.base_folder;
    /* /dev/stdin and its like are streams, not files in a folder. */
    const bool is_stream = !build->path || strcmp(build->path, "/dev/stdin") == 0 ||
                           swvi_text_starts_with(swvi_text_of(build->path), "/dev/fd/");
    if (!base && is_stream)
        return fail_io(file,
                       "a stream or memory has no folder to look in; load the file by its path");
    if (!base) {
        const char *slash = strrchr(build->path, '/');
        base =
            slash ? swvi_arena_copy_text(&build->scratch, swvi_text_between(build->path, slash + 1))
                  : ".";
    }
    if (!base)
        return SWV_ERR_MEMORY;
    return realpath(base, folder) ? SWV_OK : fail_io(file, strerror(errno));
}

/* resolved has PATH_MAX bytes. */
static swv_status resolve(char *resolved, side_file file)
{
    char folder[PATH_MAX];
    char joined[PATH_MAX];
    SWVI_TRY(resolve_folder(folder, file));
    if (snprintf(joined, sizeof joined, "%s/%s", folder, file.path) >= PATH_MAX)
        return fail_io(file, strerror(ENAMETOOLONG));
    if (!realpath(joined, resolved))
        return fail_io(file, strerror(errno));
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(resolved, folder, length) != 0 ||
        (resolved[length] != '/' && resolved[length] != '\0'))
        return swvi_gltf_fail(file.uri, SWV_ERR_FORMAT,
                              "\"%.128s\" leads outside the file's folder through a symbolic link",
                              file.path);
    return SWV_OK;
}

static swv_status read_bytes(swvi_text *out, side_file file, int descriptor, size_t size)
{
    char *bytes = SWVI_ARENA_NEW(&file.uri.tree->build->scratch, char, size);
    if (!bytes)
        return SWV_ERR_MEMORY;
    size_t done = 0;
    while (done < size) {
        const ssize_t got = read(descriptor, bytes + done, size - done);
        if (got == 0)
            break;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return fail_io(file, strerror(errno));
    }
    *out = (swvi_text){bytes, done};
    return SWV_OK;
}

swv_status swvi_gltf_read_side_file(swvi_text *out, gltf_value uri, const char *path, size_t wanted)
{
    const side_file file = {uri, path};
    char resolved[PATH_MAX];
    SWVI_TRY(resolve(resolved, file));
    /* Before opening: that alone can block on a pipe, or set a device going. */
    struct stat facts;
    if (lstat(resolved, &facts) != 0)
        return fail_io(file, strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return fail_io(file, "it is not a regular file");
    const uint64_t size = (uint64_t)facts.st_size, limit = uri.tree->build->options.max_file_bytes;
    if (size > limit)
        return swvi_gltf_fail(uri, SWV_ERR_LIMIT,
                              "\"%.128s\" is larger than the limit of %" PRIu64 " bytes", path,
                              limit);

    const int descriptor =
        open(resolved, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_io(file, strerror(errno));
    const swv_status status =
        read_bytes(out, file, descriptor, size < wanted ? (size_t)size : wanted);
    (void)close(descriptor);
    return status;
}
