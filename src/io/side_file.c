#include "io/side_file.h"

#include <errno.h>
#include <inttypes.h>

#include "io/foreign.h"
#include "support/system/files.h"

/* Each is a real path. */
enum { NAMED_FOLDER, REAL_FOLDER, ASSET_ROOT, ROOT_COUNT };
typedef struct roots {
    char paths[ROOT_COUNT][SWVI_PATH_SIZE];
    bool has[ROOT_COUNT];
} roots;

void swvi_use_slashes(char *path)
{
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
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

/* /dev/stdin and its like are streams, not files in a folder. */
static bool resolve_folder_of(char *out, const char *path)
{
    char folder[SWVI_PATH_SIZE];
    if (!path || strcmp(path, "/dev/stdin") == 0 || strcmp(path, "/dev/stdout") == 0 ||
        swvi_text_starts_with(swvi_text_of(path), "/dev/fd/"))
        return false;
    (void)snprintf(folder, sizeof folder, "%.*s", (int)(swvi_file_name(path) - path), path);
    return swvi_real_path(out, *folder ? folder : ".");
}

static void find_roots(roots *out, const swvi_source *source)
{
    char real[SWVI_PATH_SIZE];
    out->has[NAMED_FOLDER] = source->base_folder
                                 ? swvi_real_path(out->paths[NAMED_FOLDER], source->base_folder)
                                 : resolve_folder_of(out->paths[NAMED_FOLDER], source->path);
    out->has[REAL_FOLDER] = out->has[NAMED_FOLDER] && !source->base_folder &&
                            swvi_real_path(real, source->path) &&
                            resolve_folder_of(out->paths[REAL_FOLDER], real) &&
                            strcmp(out->paths[NAMED_FOLDER], out->paths[REAL_FOLDER]) != 0;
    out->has[ASSET_ROOT] =
        source->asset_root && swvi_real_path(out->paths[ASSET_ROOT], source->asset_root);
}

/* By the text alone, as URIs are resolved. False if it is too long. */
static bool join(char *out, const char *folder, const char *path)
{
    const char *anchor = swvi_path_anchor(path);
    size_t size = (size_t)snprintf(out, SWVI_PATH_SIZE, "%s", anchor ? anchor : folder);
    while (*path != '\0') {
        const swvi_text part = {path, strcspn(path, "/")};
        if (size + part.size + 2 > SWVI_PATH_SIZE)
            return false;
        if (swvi_text_is(part, ".."))
            size = size > 0 ? (size_t)(strrchr(out, '/') - out) : 0;
        else if (part.size > 0 && !swvi_text_is(part, "."))
            size += (size_t)snprintf(out + size, SWVI_PATH_SIZE - size, "/%.*s", (int)part.size,
                                     part.data);
        out[size] = '\0';
        path += part.size + (path[part.size] == '/');
    }
    return true;
}

/* The root that holds a path, or NULL. */
static const char *root_of(const roots *all, const char *path)
{
    for (int i = 0; i < ROOT_COUNT; i++) {
        const size_t length = all->has[i] ? strlen(all->paths[i]) : 0;
        if (all->has[i] && strncmp(path, all->paths[i], length) == 0 &&
            (path[length] == '/' || path[length] == '\0'))
            return all->paths[i];
    }
    return NULL;
}

/* Respells `name`, the last part of the path, as its folder has it. Returns how many entries fit.
 */
static size_t match_entry(const roots *all, char *path, char *name)
{
    char folder[SWVI_PATH_SIZE];
    name[-1] = '\0';
    const bool is_inside =
        swvi_real_path(folder, name - 1 == path ? "/" : path) && root_of(all, folder);
    name[-1] = '/';
    return is_inside ? swvi_respell(name, folder) : 0;
}

static swv_status match_case(char *path, const roots *all, swvi_side_file *file)
{
    for (char *end = path + strlen(root_of(all, path)); *end == '/';) {
        char *name = end + 1;
        end = name + strcspn(name, "/");
        const char after = *end;
        *end = '\0';
        const size_t count =
            swvi_kind_of(path) == SWVI_ABSENT && errno == ENOENT ? match_entry(all, path, name) : 1;
        *end = after;
        if (count != 1)
            return fail_io(file, count == 0
                                     ? strerror(ENOENT)
                                     : "several files have that name in another letter case");
    }
    return SWV_OK;
}

static swv_status read_bytes(swvi_text *out, swvi_side_file *file, swvi_file opened, size_t wanted)
{
    if (opened.size > file->scene->options.max_file_bytes)
        return swvi_fail(&file->report, SWV_ERR_LIMIT, NULL,
                         "\"%.128s\" is larger than the limit of %" PRIu64 " bytes", file->path,
                         file->scene->options.max_file_bytes);
    const size_t most = wanted > SWVI_LFS_HEAD_SIZE ? wanted : SWVI_LFS_HEAD_SIZE;
    const size_t size = opened.size < most ? (size_t)opened.size : most;
    char *bytes = SWVI_ARENA_NEW(file->arena, char, size);
    if (!bytes)
        return SWV_ERR_MEMORY;
    size_t got = 0;
    if (!swvi_file_read(&got, opened, bytes, size))
        return fail_errno(file);
    const char *pointer = swvi_describe_lfs_pointer((swvi_text){bytes, got});
    if (pointer)
        return fail_io(file, pointer);
    *out = (swvi_text){bytes, got < wanted ? got : wanted};
    return SWV_OK;
}

static swv_status read_from(swvi_text *out, const roots *all, const char *folder,
                            swvi_side_file *file, size_t wanted)
{
    char joined[SWVI_PATH_SIZE], real[SWVI_PATH_SIZE];
    if (!join(joined, folder, file->path))
        return fail_io(file, strerror(ENAMETOOLONG));
    if ((!swvi_path_anchor(file->path) && swvi_is_absolute(file->path)) || !root_of(all, joined))
        return swvi_fail(&file->report, SWV_ERR_FORMAT, NULL,
                         "\"%.128s\" is outside the file's folder%s", file->path,
                         strstr(file->path, "://")
                             ? ", and Swivel reads nothing from the network"
                             : "; --asset-root names a folder that it may lie under");
    SWVI_TRY(match_case(joined, all, file));
    if (!swvi_real_path(real, *joined ? joined : "/"))
        return fail_errno(file);
    const char *root = root_of(all, real);
    if (!root)
        return swvi_fail(&file->report, SWV_ERR_FORMAT, NULL,
                         "\"%.128s\" leads outside the file's folder through a symbolic link; "
                         "--asset-root names a folder that it may lie under",
                         file->path);
    swvi_file opened;
    if (!swvi_file_open_confined(&opened, real, strlen(root)))
        return errno == EINVAL ? fail_io(file, "it is not a regular file") : fail_errno(file);
    const swv_status status = read_bytes(out, file, opened, wanted);
    swvi_file_close(opened);
    return status;
}

swv_status swvi_read_side_file(swvi_text *out, swvi_side_file *file, size_t wanted)
{
    const swvi_source *source = &file->scene->source;
    roots all;
    find_roots(&all, source);
    const int first = file->from_asset_root ? ASSET_ROOT : NAMED_FOLDER;
    if (source->asset_root && !all.has[ASSET_ROOT])
        return fail_io(file, "the asset root cannot be found");
    if (!all.has[first])
        return fail_io(
            file, source->base_folder || source->path
                      ? "the model's folder cannot be found"
                      : "a stream or memory has no folder to look in; load the file by its path");
    const swv_status status = read_from(out, &all, all.paths[first], file, wanted);
    if ((status != SWV_ERR_IO && status != SWV_ERR_FORMAT) || first != NAMED_FOLDER ||
        !all.has[REAL_FOLDER])
        return status;
    if (file->report.error)
        *file->report.error->message = '\0';
    return read_from(out, &all, all.paths[REAL_FOLDER], file, wanted);
}

swv_status swvi_side_path_from(const char **out, const swvi_side_file *file, const char *output)
{
    roots all;
    char target[SWVI_PATH_SIZE], folder[SWVI_PATH_SIZE];
    find_roots(&all, &file->scene->source);
    *out = NULL;
    if (!all.has[NAMED_FOLDER] || swvi_is_absolute(file->path) ||
        !resolve_folder_of(folder, output) ||
        !join(target, all.paths[all.has[REAL_FOLDER] ? REAL_FOLDER : NAMED_FOLDER], file->path))
        return SWV_OK;
    size_t shared = strlen(folder), climbs = 0;
    for (; shared > 0 && (strncmp(target, folder, shared) != 0 || target[shared] != '/'); climbs++)
        while (folder[--shared] != '/')
            continue;
    if (shared < swvi_volume_size(folder))
        return SWV_OK;
    const char *rest = target + shared + (target[shared] == '/');
    char *path = SWVI_ARENA_NEW(file->arena, char, 3 * climbs + strlen(rest) + 1);
    if (!path)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < 3 * climbs; i++)
        path[i] = "../"[i % 3];
    memcpy(path + 3 * climbs, rest, strlen(rest) + 1);
    *out = path;
    return SWV_OK;
}
