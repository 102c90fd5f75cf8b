#include "cli/folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/run.h"

static char folder[sizeof "/tmp/swivel-XXXXXX"];

void enter_folder(void)
{
    memcpy(folder, "/tmp/swivel-XXXXXX", sizeof folder);
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0, "cannot make a folder");
}

void leave_folder(const char *const *names)
{
    for (; *names; names++)
        REQUIRE(remove(*names) == 0, "%s is missing", *names);
    REQUIRE(chdir("/") == 0 && rmdir(folder) == 0, "a stray file is in %s", folder);
}

void put_binary_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
            path);
}

void put_file(const char *path, const char *text)
{
    put_binary_file(path, text, strlen(text));
}

void expect_file(const char *path, const char *text)
{
    char *content = read_whole_file(path);
    REQUIRE(strcmp(content, text) == 0, "%s holds:\n%.500s", path, content);
    free(content);
}
