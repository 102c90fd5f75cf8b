/* What the files of this folder share. */
#ifndef SWIVEL_SUPPORT_SYSTEM_WINDOWS_WIN32_H
#define SWIVEL_SUPPORT_SYSTEM_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "support/system/files.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct wide_path {
    wchar_t text[SWVI_PATH_SIZE];
} wide_path;

static inline HANDLE handle_of(intptr_t handle)
{
    return (HANDLE)handle; /* NOLINT(performance-no-int-to-ptr) */
}

/* The form that Windows takes at any length. */
bool swvi_widen_path(wide_path *out, const char *path);

/* Passes on the result of a call of Windows, and sets errno if it failed. */
bool swvi_called(bool succeeded);

/* Opens what exists, be it a folder. Returns -1 if it cannot. */
intptr_t swvi_open_existing(const char *path, DWORD access);

/* ReadFile and WriteFile count in 32 bits. */
static inline DWORD piece_of(size_t size)
{
    enum { LARGEST_PIECE = 1 << 30 };
    return size < LARGEST_PIECE ? (DWORD)size : LARGEST_PIECE;
}

#endif
