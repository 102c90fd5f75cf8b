#include "standin/windows/posix.h"

#include <glob.h>
#include <windows.h>

#include "support/test.h"

#undef fclose
#undef sinl
#undef cosl

__float128 sinq(__float128 angle);
__float128 cosq(__float128 angle);

enum { LARGE_ANGLE = 16 };

long double standin_sinl(long double angle)
{
    return fabsl(angle) < LARGE_ANGLE ? sinl(angle) : (long double)sinq(angle);
}

long double standin_cosl(long double angle)
{
    return fabsl(angle) < LARGE_ANGLE ? cosl(angle) : (long double)cosq(angle);
}

enum { PATH_SIZE = 1024, MOST_STREAMS = 8 };

typedef struct wide {
    wchar_t text[PATH_SIZE];
} wide;

static wide widen(const char *text)
{
    wide result;
    ck_assert(MultiByteToWideChar(CP_UTF8, 0, text, -1, result.text, PATH_SIZE));
    return result;
}

FILE *standin_fopen(const char *path, const char *mode)
{
    return _wfopen(widen(path).text, widen(mode).text);
}

int standin_remove(const char *path)
{
    return _wremove(widen(path).text) == 0 ? 0 : _wrmdir(widen(path).text);
}

/* With the C library's own, two processes can get the same name. */
FILE *standin_tmpfile(void)
{
    static int count;
    char name[PATH_SIZE];
    (void)snprintf(name, sizeof name, "swivel-%d-%d.tmp", getpid(), count++);
    return fopen(name, "w+bD");
}

static struct memory_stream {
    FILE *stream;
    char **bytes;
    size_t *size;
} streams[MOST_STREAMS];

static struct memory_stream *entry_of(const FILE *stream)
{
    for (size_t i = 0; i < MOST_STREAMS; i++)
        if (streams[i].stream == stream)
            return &streams[i];
    return NULL;
}

FILE *open_memstream(char **bytes, size_t *size)
{
    struct memory_stream *entry = entry_of(NULL);
    ck_assert_ptr_nonnull(entry);
    *entry = (struct memory_stream){tmpfile(), bytes, size};
    return entry->stream;
}

int standin_fclose(FILE *stream)
{
    struct memory_stream *entry = entry_of(stream);
    if (entry) {
        const size_t size = *entry->size = (size_t)ftell(stream);
        *entry->bytes = calloc(size + 1, 1);
        rewind(stream);
        ck_assert(*entry->bytes && fread(*entry->bytes, 1, size, stream) == size);
        entry->stream = NULL;
    }
    return fclose(stream);
}

static void add_matches(glob_t *found, const char *pattern)
{
    const char *wild = strpbrk(pattern, "*?");
    if (!wild) {
        found->gl_pathv =
            realloc(found->gl_pathv, (found->gl_pathc + 1) * sizeof(char *)); /* NOLINT */
        ck_assert_ptr_nonnull(found->gl_pathv);
        found->gl_pathv[found->gl_pathc++] = strdup(pattern);
        return;
    }
    const char *name = wild, *rest = wild + strcspn(wild, "/");
    while (name > pattern && name[-1] != '/')
        name--;
    char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%.*s", (int)(rest - pattern), pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen(path).text, &entry);
    for (bool has = search != INVALID_HANDLE_VALUE; has; has = FindNextFileW(search, &entry)) {
        char match[PATH_SIZE / 2];
        ck_assert(WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, match, sizeof match, 0, 0));
        (void)snprintf(path, sizeof path, "%.*s%s%s", (int)(name - pattern), pattern, match, rest);
        if (*match != '.')
            add_matches(found, path);
    }
    (void)FindClose(search);
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found)
{
    (void)flags, (void)on_error;
    *found = (glob_t){0};
    add_matches(found, pattern);
    return found->gl_pathc == 0;
}

void globfree(glob_t *found)
{
    for (size_t i = 0; i < found->gl_pathc; i++)
        free(found->gl_pathv[i]);
    free(found->gl_pathv);
}
