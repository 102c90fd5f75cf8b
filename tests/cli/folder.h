/* An empty working folder for a test that writes files. */
#ifndef SWIVEL_TESTS_CLI_FOLDER_H
#define SWIVEL_TESTS_CLI_FOLDER_H

#include <stddef.h>

void enter_folder(void);
/* Removes the folder, which must hold nothing but the NULL-terminated `names`. */
void leave_folder(const char *const *names);

void put_binary_file(const char *path, const void *bytes, size_t size);
void put_file(const char *path, const char *text);
void expect_file(const char *path, const char *text);

#endif
