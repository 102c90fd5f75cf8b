#include "support/system/whole_file.h"

#include <errno.h>
#include <string.h>

#include "support/system/windows/win32.h"

enum { MAX_NAME_ATTEMPTS = 1000, LARGEST_ACCESS_LIST = 1 << 16 };

static bool check(swvi_whole_file *file, bool succeeded)
{
    if (!succeeded)
        file->error = errno;
    return succeeded;
}

/* A marked file goes when it is closed, so nothing stays behind even if the process is killed. */
static bool mark_for_removal(const swvi_whole_file *file, bool removed)
{
    FILE_DISPOSITION_INFO mark = {removed};
    return swvi_called(SetFileInformationByHandle(handle_of(file->handle), FileDispositionInfo,
                                                  &mark, sizeof mark));
}

static bool create_temporary(swvi_whole_file *file, SECURITY_ATTRIBUTES *rights)
{
    const int folder_size = (int)(swvi_file_name(file->target) - file->target);
    wide_path wide;
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        /* Threads differ too, as a name that is marked for removal cannot be told from a refusal.
         */
        errno = ENAMETOOLONG;
        if (snprintf(file->temporary, SWVI_PATH_SIZE, "%.*s.swivel-%lu-%d.tmp", folder_size,
                     file->target, GetCurrentThreadId(), attempt) >= SWVI_PATH_SIZE ||
            !swvi_widen_path(&wide, file->temporary))
            break;
        file->handle = (intptr_t)CreateFileW(wide.text, GENERIC_WRITE | DELETE, 0, rights,
                                             CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        if (swvi_called(file->handle != -1))
            return mark_for_removal(file, true);
        if (errno != EEXIST)
            break;
    }
    file->temporary[0] = '\0';
    return false;
}

/* The new file gets the old one's access list, where the file system has them. */
static bool create_replacement(swvi_whole_file *file)
{
    const swvi_file old = {swvi_open_existing(file->target, FILE_WRITE_DATA | READ_CONTROL), 0};
    if (old.handle == -1)
        return false;
    uint64_t list[LARGEST_ACCESS_LIST / sizeof(uint64_t)];
    SECURITY_ATTRIBUTES rights = {sizeof rights, list, FALSE};
    DWORD size = 0;
    const bool has_list = GetKernelObjectSecurity(handle_of(old.handle), DACL_SECURITY_INFORMATION,
                                                  list, sizeof list, &size);
    swvi_file_close(old);
    return create_temporary(file, has_list ? &rights : NULL);
}

static bool open_target(swvi_whole_file *file, const char *path)
{
    const swvi_path_kind kind = swvi_kind_of(path);
    if (kind == SWVI_REGULAR)
        return swvi_real_path(file->target, path) && create_replacement(file);
    if (kind == SWVI_PIPE_OR_DEVICE) {
        file->direct = true;
        file->handle = swvi_open_existing(path, GENERIC_WRITE);
        return file->handle != -1;
    }
    if (kind == SWVI_FOLDER)
        errno = EISDIR;
    if (errno != ENOENT || *swvi_file_name(path) == '\0')
        return false;
    errno = ENAMETOOLONG;
    return snprintf(file->target, SWVI_PATH_SIZE, "%s", path) < SWVI_PATH_SIZE &&
           create_temporary(file, NULL);
}

bool swvi_whole_file_open(swvi_whole_file *file, const char *path)
{
    *file = (swvi_whole_file){.handle = -1};
    return check(file, open_target(file, path));
}

bool swvi_whole_file_write(void *user, const void *bytes, size_t size)
{
    swvi_whole_file *file = user;
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written)
        if (!swvi_called(WriteFile(handle_of(file->handle), (const char *)bytes + done,
                                   piece_of(size - done), &written, NULL)))
            return check(file, false);
    return true;
}

bool swvi_whole_file_sync(swvi_whole_file *file)
{
    return file->direct || check(file, swvi_called(FlushFileBuffers(handle_of(file->handle))));
}

static void close_handle(swvi_whole_file *file)
{
    swvi_file_close((swvi_file){file->handle, 0});
    file->handle = -1;
}

bool swvi_whole_file_commit(swvi_whole_file *file)
{
    if (file->direct)
        return true;
    wide_path from, to;
    if (!check(file, swvi_widen_path(&from, file->temporary) &&
                         swvi_widen_path(&to, file->target) && mark_for_removal(file, false)))
        return false;
    close_handle(file);
    if (!check(file, swvi_called(MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING))))
        return false;
    file->temporary[0] = '\0';
    return true;
}

void swvi_whole_file_close(swvi_whole_file *file)
{
    wide_path wide;
    close_handle(file);
    if (file->temporary[0] != '\0' && swvi_widen_path(&wide, file->temporary))
        (void)DeleteFileW(wide.text);
}
