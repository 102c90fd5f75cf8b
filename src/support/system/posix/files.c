#define _GNU_SOURCE /* NOLINT: the C library's own switch for POSIX, and for O_PATH */

#include "support/system/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/text/span.h"

_Static_assert(PATH_MAX <= SWVI_PATH_SIZE, "realpath fills up to PATH_MAX bytes");

const char *swvi_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool swvi_real_path(char out[SWVI_PATH_SIZE], const char *path)
{
    if (!realpath(path, out))
        return false;
    if (strcmp(out, "/") == 0)
        *out = '\0';
    return true;
}

const char *swvi_path_anchor(const char *path)
{
    return *path == '/' ? "" : NULL;
}

size_t swvi_volume_size(const char *real)
{
    (void)real;
    return 0;
}

swvi_path_kind swvi_kind_of(const char *path)
{
    struct stat facts;
    return stat(path, &facts) != 0  ? SWVI_ABSENT
           : S_ISREG(facts.st_mode) ? SWVI_REGULAR
           : S_ISDIR(facts.st_mode) ? SWVI_FOLDER
                                    : SWVI_PIPE_OR_DEVICE;
}

bool swvi_is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && S_ISREG(a.st_mode) &&
           (other ? stat(other, &b) : fstat(STDIN_FILENO, &b)) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool swvi_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

size_t swvi_respell(char *name, const char *folder)
{
    DIR *entries = opendir(*folder ? folder : "/");
    size_t count = 0;
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (swvi_text_is_in_any_case(swvi_text_of(name), entry->d_name) && count++ == 0)
            memcpy(name, entry->d_name, strlen(name));
    if (entries)
        (void)closedir(entries);
    return count;
}

bool swvi_file_open(swvi_file *out, const char *path)
{
    struct stat facts;
    const int descriptor = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    const bool has_size =
        descriptor >= 0 && fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    *out = (swvi_file){descriptor, has_size ? (uint64_t)facts.st_size : 0};
    return descriptor >= 0;
}

/* Passing through a folder should need no right to list it. */
#if defined(O_PATH)
enum { PASS_THROUGH = O_PATH | O_DIRECTORY | O_CLOEXEC };
#elif defined(O_SEARCH)
enum { PASS_THROUGH = O_SEARCH | O_DIRECTORY | O_CLOEXEC };
#else
enum { PASS_THROUGH = O_RDONLY | O_DIRECTORY | O_CLOEXEC };
#endif

static void close_keeping_errno(int descriptor)
{
    const int cause = errno;
    (void)close(descriptor);
    errno = cause;
}

static bool is_regular(const struct stat *facts)
{
    if (!S_ISREG(facts->st_mode))
        errno = EINVAL;
    return S_ISREG(facts->st_mode);
}

/* It looks before, as opening alone can set a device going, and again at what it really got. */
static bool open_regular(swvi_file *out, int folder, const char *name)
{
    struct stat facts;
    if (fstatat(folder, name, &facts, AT_SYMLINK_NOFOLLOW) != 0 || !is_regular(&facts))
        return false;
    const int descriptor =
        openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    if (fstat(descriptor, &facts) != 0 || !is_regular(&facts)) {
        close_keeping_errno(descriptor);
        return false;
    }
    *out = (swvi_file){descriptor, (uint64_t)facts.st_size};
    return true;
}

bool swvi_file_open_confined(swvi_file *out, const char *real, size_t root_size)
{
    char root[SWVI_PATH_SIZE], *below = root + root_size + (real[root_size] == '/');
    memcpy(root, real, strlen(real) + 1);
    root[root_size] = '\0';
    int at = open(*root ? root : "/", PASS_THROUGH);
    for (char *slash = strchr(below, '/'); slash && at >= 0; slash = strchr(below, '/')) {
        *slash = '\0';
        const int inner = openat(at, below, PASS_THROUGH | O_NOFOLLOW);
        close_keeping_errno(at);
        at = inner;
        below = slash + 1;
    }
    if (at < 0)
        return false;
    const bool opened = open_regular(out, at, *below != '\0' ? below : ".");
    close_keeping_errno(at);
    return opened;
}

bool swvi_file_read(size_t *got, swvi_file file, char *bytes, size_t size)
{
    enum { LARGEST_READ = 1 << 30 }; /* some systems refuse 2 GiB at once */
    for (*got = 0; *got < size;) {
        const size_t rest = size - *got;
        const ssize_t part =
            read((int)file.handle, bytes + *got, rest < LARGEST_READ ? rest : LARGEST_READ);
        if (part == 0)
            break;
        if (part > 0)
            *got += (size_t)part;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

void swvi_file_close(swvi_file file)
{
    (void)close((int)file.handle);
}

bool swvi_stream_size_left(uint64_t *out, FILE *stream)
{
    const long start = ftell(stream);
    *out = 0;
    if (start < 0 || fseek(stream, 0, SEEK_END) != 0)
        return true;
    const long end = ftell(stream);
    *out = end > start ? (uint64_t)(end - start) : 0;
    return fseek(stream, start, SEEK_SET) == 0;
}
