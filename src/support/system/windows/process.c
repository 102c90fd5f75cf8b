#include "support/system/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

#include "support/system/windows/win32.h"

#include <shellapi.h>

static UINT usual_code_page;

/* They last as long as the process. */
static char **words;
static size_t word_count;

static void restore_console(void)
{
    (void)SetConsoleOutputCP(usual_code_page);
}

/* Adds the word that is the first `size` units of `start`, and then `rest`. */
static bool add_word(const wchar_t *start, int size, const wchar_t *rest)
{
    enum { BYTES_PER_UNIT = 3 };
    const int room = BYTES_PER_UNIT * (size + (int)wcslen(rest)) + 1;
    char **more = realloc(words, (word_count + 2) * sizeof *words);
    words = more ? more : words;
    char *word = more ? malloc((size_t)room) : NULL;
    if (!word)
        return false;
    const int used = WideCharToMultiByte(CP_UTF8, 0, start, size, word, room, NULL, NULL);
    (void)WideCharToMultiByte(CP_UTF8, 0, rest, -1, word + used, room - used, NULL, NULL);
    words[word_count++] = word;
    words[word_count] = NULL;
    return true;
}

static bool names_a_model(const wchar_t *word)
{
    const wchar_t *dot = wcsrchr(word, L'.');
    return dot && (_wcsicmp(dot, L".fbx") == 0 || _wcsicmp(dot, L".glb") == 0 ||
                   _wcsicmp(dot, L".gltf") == 0);
}

/* The shells of Windows leave *.fbx to the program. Other patterns are meant for nodes. */
static bool add_expanded(const wchar_t *word)
{
    const wchar_t *name = word;
    for (const wchar_t *at = word; (at = wcspbrk(at, L"/\\:"));)
        name = ++at;
    WIN32_FIND_DATAW entry;
    HANDLE found = wcspbrk(name, L"*?") && names_a_model(name) ? FindFirstFileW(word, &entry)
                                                               : INVALID_HANDLE_VALUE;
    if (found == INVALID_HANDLE_VALUE)
        return add_word(word, 0, word);
    bool added = true;
    do /* a short name makes *.fbx match a.fbx_old too */
        added =
            !names_a_model(entry.cFileName) || add_word(word, (int)(name - word), entry.cFileName);
    while (added && FindNextFileW(found, &entry));
    (void)FindClose(found);
    return added;
}

/* argv has lost whatever the system's code page lacks. */
char **swvi_process_begin(int argc, char **argv)
{
    (void)argv;
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    usual_code_page = GetConsoleOutputCP();
    if (usual_code_page != 0 && atexit(restore_console) == 0)
        (void)SetConsoleOutputCP(CP_UTF8);

    wchar_t **given = CommandLineToArgvW(GetCommandLineW(), &argc);
    bool added = given && add_word(L"", 0, L""); /* for the program's name */
    for (int i = 1; added && i < argc; i++)
        added = add_expanded(given[i]);
    (void)LocalFree(given);
    return added ? words + 1 : NULL;
}

bool swvi_standard_error_is_terminal(void)
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}
