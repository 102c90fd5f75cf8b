#define _GNU_SOURCE /* NOLINT: the C library's own switch for O_TMPFILE */

#include "support/system/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { MAX_LINKS = 40, MAX_NAME_ATTEMPTS = 1000, SHORT_NAME_SIZE = 64, MAX_DESCRIPTOR_DIGITS = 9 };

static bool check(swvi_whole_file *file, bool succeeded)
{
    if (!succeeded)
        file->error = errno;
    return succeeded;
}

/* Makes `out`, which may be `path`, the place that `name` means in the folder of `path`. */
static bool path_beside(char *out, const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    const size_t folder_size = slash && name[0] != '/' ? (size_t)(slash - path) + 1 : 0;
    const size_t name_size = strlen(name) + 1;
    if (folder_size + name_size > SWVI_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(out, path, folder_size);
    memcpy(out + folder_size, name, name_size);
    return true;
}

/* The descriptor that a name such as /dev/fd/1 stands for, or -1. */
static int named_descriptor(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0)
            continue;
        const char *number = path + strlen(folders[i]);
        const size_t digits = strspn(number, "0123456789");
        if (digits > 0 && digits <= MAX_DESCRIPTOR_DIGITS && number[digits] == '\0')
            return (int)strtol(number, NULL, 10);
    }
    return -1;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char *path)
{
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[SWVI_PATH_SIZE + 1];
        const ssize_t size = named_descriptor(path) < 0 ? readlink(path, link, SWVI_PATH_SIZE) : -1;
        if (size < 0)
            return true;
        link[size] = '\0';
        if (!path_beside(path, path, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* A file without a name leaves nothing behind even if the process is killed. Not every system or
 * file system has them. */
static bool create_unnamed(swvi_whole_file *file, mode_t mode)
{
#ifdef O_TMPFILE
    char folder[SWVI_PATH_SIZE];
    if (access("/proc/self/fd", X_OK) == 0 && path_beside(folder, file->target, "."))
        file->handle = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
#else
    (void)mode;
#endif
    return file->handle >= 0;
}

/* Links the open file to `path`, or creates it there if none is open. */
static bool claim_name(swvi_whole_file *file, const char *path, mode_t mode)
{
    if (file->handle < 0) {
        file->handle = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        return file->handle >= 0;
    }
    char link[SHORT_NAME_SIZE];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", (int)file->handle);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static bool name_temporary(swvi_whole_file *file, mode_t mode)
{
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        char name[SHORT_NAME_SIZE];
        (void)snprintf(name, sizeof name, ".swivel-%ld-%d.tmp", (long)getpid(), attempt);
        if (path_beside(file->temporary, file->target, name) &&
            claim_name(file, file->temporary, mode))
            return true;
        if (errno != EEXIST)
            break;
    }
    file->temporary[0] = '\0';
    return false;
}

static bool create_temporary(swvi_whole_file *file, mode_t mode)
{
    return create_unnamed(file, mode) || name_temporary(file, mode);
}

/* An ACL is an attribute too. Without it, the group would get the rights of the ACL's mask, so a
 * failure to copy that one counts. One that the folder hands down is dropped. */
static bool copy_attributes(const swvi_whole_file *file)
{
#ifdef __linux__
    static const char acl[] = "system.posix_acl_access";
    enum { LONGEST = 65536 };
    char names[LONGEST], value[LONGEST];
    const ssize_t size = listxattr(file->target, names, sizeof names);
    (void)fremovexattr((int)file->handle, acl);
    for (ssize_t at = 0; at < size; at += (ssize_t)strlen(names + at) + 1) {
        const ssize_t length = getxattr(file->target, names + at, value, sizeof value);
        if ((length < 0 ||
             fsetxattr((int)file->handle, names + at, value, (size_t)length, 0) != 0) &&
            strcmp(names + at, acl) == 0)
            return false;
    }
#else
    (void)file;
#endif
    return true;
}

static bool create_replacement(swvi_whole_file *file, const struct stat *old)
{
    if (faccessat(AT_FDCWD, file->target, W_OK, AT_EACCESS) != 0 || !create_temporary(file, 0600))
        return false;
    /* Only root may give a file away, and some file systems have no modes: neither is a reason to
     * lose the output. */
    const bool keeps_group = fchown((int)file->handle, old->st_uid, old->st_gid) == 0 ||
                             fchown((int)file->handle, (uid_t)-1, old->st_gid) == 0;
    if (!copy_attributes(file))
        return false;
    /* Another group gets no more than everyone had. */
    const mode_t mode = old->st_mode & 0777;
    (void)fchmod((int)file->handle, keeps_group ? mode : mode & (0707 | mode << 3));
    return true;
}

static bool open_target(swvi_whole_file *file)
{
    struct stat old;
    const int named = named_descriptor(file->target);
    if (named < 0 && stat(file->target, &old) != 0)
        return errno == ENOENT && file->target[0] != '\0' && create_temporary(file, 0666);
    if (named < 0 && S_ISREG(old.st_mode))
        return create_replacement(file, &old);
    file->direct = true;
    file->handle = named >= 0 ? fcntl(named, F_DUPFD_CLOEXEC, 0)
                              : open(file->target, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return file->handle >= 0;
}

bool swvi_whole_file_open(swvi_whole_file *file, const char *path)
{
    *file = (swvi_whole_file){.handle = -1};
    return check(file, path_beside(file->target, "", path) && follow_links(file->target) &&
                           open_target(file));
}

bool swvi_whole_file_write(void *user, const void *bytes, size_t size)
{
    swvi_whole_file *file = user;
    for (size_t done = 0; done < size;) {
        const ssize_t written = write((int)file->handle, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return check(file, false);
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool swvi_whole_file_sync(swvi_whole_file *file)
{
    /* A full disk may show only here. EINVAL means that the file system has no such call. */
    return file->direct || check(file, fsync((int)file->handle) == 0 || errno == EINVAL);
}

bool swvi_whole_file_commit(swvi_whole_file *file)
{
    if (file->direct)
        return true;
    if (!check(file, (file->temporary[0] != '\0' || name_temporary(file, 0)) &&
                         rename(file->temporary, file->target) == 0))
        return false;
    file->temporary[0] = '\0';
    return true;
}

void swvi_whole_file_close(swvi_whole_file *file)
{
    if (file->handle >= 0)
        (void)close((int)file->handle);
    if (file->temporary[0] != '\0')
        (void)unlink(file->temporary);
}
