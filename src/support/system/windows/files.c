#include "support/system/files.h"

#include <ctype.h>
#include <errno.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

#include "support/system/windows/win32.h"

static bool fail_with(int cause)
{
    errno = cause;
    return false;
}

bool swvi_called(bool succeeded)
{
    if (succeeded)
        return true;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return fail_with(ENOENT);
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return fail_with(EACCES);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return fail_with(EEXIST);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return fail_with(ENOSPC);
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return fail_with(ENOMEM);
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return fail_with(ENAMETOOLONG);
    case ERROR_NO_UNICODE_TRANSLATION:
        return fail_with(EILSEQ);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return fail_with(EPIPE);
    default:
        return fail_with(EIO);
    }
}

/* A path that starts with \\?\ may be of any length, and is taken letter for letter. */
bool swvi_widen_path(wide_path *out, const char *path)
{
    enum { ROOM = SWVI_PATH_SIZE - sizeof "\\\\?\\UNC" };
    wide_path given;
    if (*path == '\0')
        return fail_with(ENOENT);
    if (!swvi_called(
            MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, ROOM)))
        return false;
    for (wchar_t *at = given.text; *at; at++)
        *at = *at == L'/' ? L'\\' : *at;
    const wchar_t *prefix = L"", *rest = given.text, *suffix = L"";
    wide_path full;
    if (strncmp(path, "/?/", 3) == 0) {
        prefix = L"\\";
        suffix = path[swvi_volume_size(path)] == '\0' ? L"\\" : L""; /* or it is the device */
    } else if (wcsncmp(given.text, L"\\\\?\\", 4) != 0) {
        const DWORD size = GetFullPathNameW(given.text, ROOM, full.text, NULL);
        if (!swvi_called(size > 0) || (size >= ROOM && !fail_with(ENAMETOOLONG)))
            return false;
        const bool is_device = wcsncmp(full.text, L"\\\\.\\", 4) == 0;
        const bool is_share = !is_device && *full.text == L'\\';
        prefix = is_device ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
        rest = full.text + is_share;
    }
    wcscat(wcscat(wcscpy(out->text, prefix), rest), suffix);
    return true;
}

intptr_t swvi_open_existing(const char *path, DWORD access)
{
    wide_path wide;
    if (!swvi_widen_path(&wide, path))
        return -1;
    HANDLE handle = CreateFileW(wide.text, access, SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return swvi_called(handle != INVALID_HANDLE_VALUE) ? (intptr_t)handle : -1;
}

static bool close_with(intptr_t handle, bool result)
{
    if (handle != -1)
        (void)CloseHandle(handle_of(handle));
    return result;
}

static bool starts_with_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

const char *swvi_file_name(const char *path)
{
    const char *name = starts_with_drive(path) ? path + 2 : path;
    for (const char *at = name; (at = strpbrk(at, "/\\"));)
        name = ++at;
    return name;
}

static bool real_path_of(char out[SWVI_PATH_SIZE], intptr_t handle)
{
    wide_path real;
    const DWORD length = GetFinalPathNameByHandleW(handle_of(handle), real.text, SWVI_PATH_SIZE, 0);
    if (length >= SWVI_PATH_SIZE)
        return fail_with(ENAMETOOLONG);
    if (!swvi_called(length > 0 && WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, real.text + 1,
                                                       -1, out, SWVI_PATH_SIZE, NULL, NULL)))
        return false;
    for (char *at = out; (at = strchr(at, '\\'));)
        *at = at[1] != '\0' ? '/' : '\0';
    return true;
}

bool swvi_real_path(char out[SWVI_PATH_SIZE], const char *path)
{
    const intptr_t handle = swvi_open_existing(path, 0);
    return close_with(handle, handle != -1 && real_path_of(out, handle));
}

const char *swvi_path_anchor(const char *path)
{
    if (starts_with_drive(path) && path[2] == '/')
        return "/?";
    return strncmp(path, "//", 2) == 0 ? "/?/UNC" : NULL;
}

size_t swvi_volume_size(const char *real)
{
    size_t size = 0;
    for (int parts = strncmp(real, "/?/UNC/", 7) == 0 ? 4 : 2; parts > 0 && real[size]; parts--)
        size += 1 + strcspn(real + size + 1, "/");
    return size;
}

static swvi_path_kind kind_of_handle(BY_HANDLE_FILE_INFORMATION *facts, HANDLE handle)
{
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, facts))
        return SWVI_PIPE_OR_DEVICE;
    return facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SWVI_FOLDER : SWVI_REGULAR;
}

/* A device is known by its name, as opening a pipe to look at it would use up the connection. */
static swvi_path_kind look_at(BY_HANDLE_FILE_INFORMATION *facts, const char *path)
{
    wide_path wide;
    if (swvi_widen_path(&wide, path) && wide.text[2] == L'.' && wide.text[5] != L':')
        return SWVI_PIPE_OR_DEVICE;
    const intptr_t handle = swvi_open_existing(path, FILE_READ_ATTRIBUTES);
    const swvi_path_kind kind =
        handle != -1 ? kind_of_handle(facts, handle_of(handle)) : SWVI_ABSENT;
    close_with(handle, true);
    return kind;
}

swvi_path_kind swvi_kind_of(const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    return look_at(&facts, path);
}

bool swvi_is_same_file(const char *path, const char *other)
{
    BY_HANDLE_FILE_INFORMATION a, b;
    return look_at(&a, path) == SWVI_REGULAR &&
           (other ? look_at(&b, other) : kind_of_handle(&b, GetStdHandle(STD_INPUT_HANDLE))) ==
               SWVI_REGULAR &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

bool swvi_make_folder(const char *path)
{
    wide_path wide;
    return swvi_widen_path(&wide, path) && swvi_called(CreateDirectoryW(wide.text, NULL));
}

size_t swvi_respell(char *name, const char *folder)
{
    (void)name, (void)folder;
    return 0;
}

static swvi_path_kind open_to_read(swvi_file *out, const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    *out = (swvi_file){swvi_open_existing(path, GENERIC_READ), 0};
    const swvi_path_kind kind =
        out->handle != -1 ? kind_of_handle(&facts, handle_of(out->handle)) : SWVI_ABSENT;
    if (kind == SWVI_REGULAR)
        out->size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return kind;
}

bool swvi_file_open(swvi_file *out, const char *path)
{
    const swvi_path_kind kind = open_to_read(out, path);
    return kind == SWVI_FOLDER ? close_with(out->handle, fail_with(EISDIR)) : kind != SWVI_ABSENT;
}

/* Windows says where an open file really is, which must be where it was expected. */
bool swvi_file_open_confined(swvi_file *out, const char *real, size_t root_size)
{
    char found[SWVI_PATH_SIZE];
    const swvi_path_kind kind = open_to_read(out, real);
    (void)root_size;
    return kind != SWVI_ABSENT &&
           (((kind == SWVI_REGULAR || fail_with(EINVAL)) && real_path_of(found, out->handle) &&
             (strcmp(found, real) == 0 || fail_with(EACCES))) ||
            close_with(out->handle, false));
}

bool swvi_file_read(size_t *got, swvi_file file, char *bytes, size_t size)
{
    DWORD part = 1;
    for (*got = 0; *got < size && part > 0; *got += part)
        if (!ReadFile(handle_of(file.handle), bytes + *got, piece_of(size - *got), &part, NULL))
            return swvi_called(GetLastError() == ERROR_BROKEN_PIPE); /* which is how pipes end */
    return true;
}

void swvi_file_close(swvi_file file)
{
    close_with(file.handle, true);
}

/* Seeking in a pipe reports no error here, and drops what was buffered. */
bool swvi_stream_size_left(uint64_t *out, FILE *stream)
{
    HANDLE handle = handle_of(_get_osfhandle(_fileno(stream)));
    LARGE_INTEGER end;
    *out = 0;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileSizeEx(handle, &end)) {
        const int64_t start = _ftelli64(stream);
        *out = start >= 0 && end.QuadPart > start ? (uint64_t)(end.QuadPart - start) : 0;
    }
    return true;
}
