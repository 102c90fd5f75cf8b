/* An empty working folder for a test that writes files. */
#ifndef SWIVEL_TESTS_CLI_FOLDER_H
#define SWIVEL_TESTS_CLI_FOLDER_H

void enter_folder(void);
/* Removes the folder, which must hold nothing but the NULL-terminated `names`. */
void leave_folder(const char *const *names);

void put_file(const char *path, const char *text);
void expect_file(const char *path, const char *text);

#endif
