#define _XOPEN_SOURCE 700 /* NOLINT: a feature macro, for realpath */

#include "io/side_file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/confined_file.h"
#include "io/foreign.h"
#include "io/input.h"

bool swvi_path_stays_inside(const char *path)
{
    if (path[0] == '/' || path[strcspn(path, ":/")] == ':')
        return false;
    size_t depth = 0;
    while (*path != '\0') {
        const swvi_text part = {path, strcspn(path, "/")};
        if (swvi_text_is(part, "..")) {
            if (depth-- == 0)
                return false;
        } else if (part.size > 0 && !swvi_text_is(part, ".")) {
            depth++;
        }
        path += part.size + (path[part.size] == '/');
    }
    return true;
}

static swv_status fail_io(swvi_side_file *file, const char *cause)
{
    return swvi_fail(&file->report, SWV_ERR_IO, NULL, "cannot read \"%.128s\": %s", file->path,
                     cause);
}

static swv_status fail_errno(swvi_side_file *file)
{
    return errno == ENOMEM ? SWV_ERR_MEMORY : fail_io(file, strerror(errno));
}

/* folder has PATH_MAX bytes, and gets no symbolic link. */
static swv_status resolve_folder(char *folder, swvi_side_file *file)
{
    swvi_build *build = file->build;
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
    return realpath(base, folder) ? SWV_OK : fail_errno(file);
}

/* Rewrites the path from the folder, with no symbolic link and no "..". out has PATH_MAX bytes. */
static swv_status resolve_below(char *out, const char *folder, swvi_side_file *file)
{
    char joined[PATH_MAX];
    if (snprintf(joined, sizeof joined, "%s/%s", folder, file->path) >= PATH_MAX)
        return fail_io(file, strerror(ENAMETOOLONG));
    if (!realpath(joined, out))
        return fail_errno(file);
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(out, folder, length) != 0 || (out[length] != '/' && out[length] != '\0'))
        return swvi_fail(&file->report, SWV_ERR_FORMAT, NULL,
                         "\"%.128s\" leads outside the file's folder through a symbolic link",
                         file->path);
    const char *below = out + length + (out[length] == '/');
    memmove(out, below, strlen(below) + 1);
    return SWV_OK;
}

static swv_status read_bytes(swvi_text *out, swvi_side_file *file, swvi_confined_file opened,
                             size_t wanted)
{
    swvi_build *build = file->build;
    if (opened.size > build->options.max_file_bytes)
        return swvi_fail(&file->report, SWV_ERR_LIMIT, NULL,
                         "\"%.128s\" is larger than the limit of %" PRIu64 " bytes", file->path,
                         build->options.max_file_bytes);
    const size_t most = wanted > SWVI_LFS_HEAD_SIZE ? wanted : SWVI_LFS_HEAD_SIZE;
    const size_t size = opened.size < most ? (size_t)opened.size : most;
    char *bytes = SWVI_ARENA_NEW(file->arena, char, size);
    if (!bytes)
        return SWV_ERR_MEMORY;
    size_t got = 0;
    if (!swvi_read_fully(&got, opened.descriptor, bytes, size))
        return fail_errno(file);
    const char *pointer = swvi_describe_lfs_pointer((swvi_text){bytes, got});
    if (pointer)
        return fail_io(file, pointer);
    *out = (swvi_text){bytes, got < wanted ? got : wanted};
    return SWV_OK;
}

swv_status swvi_read_side_file(swvi_text *out, swvi_side_file *file, size_t wanted)
{
    char folder[PATH_MAX], below[PATH_MAX];
    SWVI_TRY(resolve_folder(folder, file));
    SWVI_TRY(resolve_below(below, folder, file));
    swvi_confined_file opened;
    if (!swvi_confined_file_open(&opened, folder, below))
        return errno == EINVAL ? fail_io(file, "it is not a regular file") : fail_errno(file);
    const swv_status status = read_bytes(out, file, opened, wanted);
    (void)close(opened.descriptor);
    return status;
}
