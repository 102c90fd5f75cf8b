/* What the tests use of POSIX, for Windows. Every file of theirs starts with it. Paths are UTF-8.
 */
#ifndef SWIVEL_TESTS_STANDIN_WINDOWS_POSIX_H
#define SWIVEL_TESTS_STANDIN_WINDOWS_POSIX_H

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define fopen standin_fopen
#define fclose standin_fclose
#define tmpfile standin_tmpfile
#define remove standin_remove
#define mkdir(path, mode) _mkdir(path)
#define pipe(ends) _pipe(ends, 1 << 16, _O_BINARY)

/* MinGW's are too rough for a reference: its sine loses digits of a large angle, and its strtod
 * rounds up just below a power of two. */
#define sinl standin_sinl
#define cosl standin_cosl
#undef strtod
#define strtod(text, end) _strtod_l(text, end, NULL)

long double standin_sinl(long double angle);
long double standin_cosl(long double angle);

FILE *standin_fopen(const char *path, const char *mode);
int standin_fclose(FILE *stream);
FILE *standin_tmpfile(void);
int standin_remove(const char *path);

/* The bytes and their size are there only once the stream is closed. */
FILE *open_memstream(char **bytes, size_t *size);

#endif
