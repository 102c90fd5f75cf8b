#define _GNU_SOURCE /* NOLINT: the C library's own switch for O_PATH */

#include "io/confined_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
static bool open_regular(swvi_confined_file *out, int folder, const char *name)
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
    *out = (swvi_confined_file){descriptor, (uint64_t)facts.st_size};
    return true;
}

bool swvi_confined_file_open(swvi_confined_file *out, const char *folder, char *below)
{
    int at = open(folder, PASS_THROUGH);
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
